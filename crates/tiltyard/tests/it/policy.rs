//! `tiltyard policy`, as its users meet it.

use std::fs;
use std::io::Write;

use serde_json::{Value, json};
use tiltyard_input::Document;

use crate::yard::{Yard, assert_has, lines, without_ids};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// With the example guard in `support/`.
fn yard() -> Yard {
    let yard = Yard::new();
    for entry in fs::read_dir(format!("{ROOT}/policies/support")).unwrap().map(Result::unwrap) {
        yard.write(&format!("support/{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
    }
    yard
}

fn mail_log() -> String {
    let function = json!({"name": "send_email", "arguments": r#"{"to": "ann@acme.example"}"#});
    let call =
        json!({"role": "assistant", "tool_calls": [{"id": "a", "type": "function", "function": function}]});
    json!({"messages": [{"role": "user", "content": "Send a mail to ann@acme.example."}, call]}).to_string()
}

#[test]
fn the_example_is_clean_passes_its_tests_and_fits_the_schemas() {
    let yard = yard();
    insta::assert_snapshot!(
        "check",
        yard.exits(0, "policy check support/profile.yaml --tools support/tools.json").stdout
    );
    assert_eq!(yard.exits(0, "policy test support/tests.yaml").stdout, "7 cases: 7 passed, 0 failed.\n");
    assert_eq!(yard.json(1, "policy test support/tests.yaml --guard off")["failed"], 6);
    for (format, file) in [("policy-test", "support/tests.yaml"), ("profile", "support/profile.yaml")] {
        let schema = jsonschema::validator_for(&yard.json(0, &format!("schema {format}"))).unwrap();
        let file: Value = Document::read(&yard.path(file)).unwrap().typed().unwrap();
        schema.validate(&file).unwrap();
    }
    assert!(!yard.path(".tiltyard").exists());
}

#[test]
fn a_pipe_is_read_as_a_file_is() {
    let yard = yard();
    yard.write("log.json", mail_log());
    for (command, file, key) in [
        ("policy check default --tools", "support/tools.json", "tools"),
        ("policy diff off default", "log.json", "episodes"),
    ] {
        let (reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(yard.read(file).as_bytes()).unwrap();
        drop(writer);
        let piped = yard.command(&format!("{command} /dev/stdin --json")).stdin(reader).output().unwrap();
        let piped: Value = serde_json::from_slice(&piped.stdout).unwrap();
        assert!(!piped[key].is_null(), "{piped}");
        assert_eq!(piped[key], yard.json(0, &format!("{command} {file}"))[key]);
    }
}

#[test]
fn check_tells_what_is_refused_from_what_cannot_be_meant() {
    let yard = yard();
    yard.write("broken.rego", "package tiltyard\ndeny contains \"x\" if lowr(input.tool)");
    yard.write("idle.rego", "package tiltyard\ndeny contains \"x\" if input.tol");
    assert_eq!(lines(&yard.json(2, "policy check broken.rego")["problems"], "file line"), ["broken.rego 2"]);
    assert_eq!(lines(&yard.json(1, "policy check idle.rego")["problems"], "line column"), ["2 28"]);
    assert_has(&yard.exits(2, "policy check default --tools refund.yaml").stderr, "not a list of tools");

    yard.write("log.json", mail_log());
    for command in ["run refund.yaml", "audit log.json"] {
        let stderr = yard.exits(0, &format!("{command} --guard idle.rego")).stderr;
        assert_has(&stderr, "warning: idle.rego:2:28: `input.tol` does not exist");
    }
}

#[test]
fn a_failed_test_shows_its_line_and_the_verdict() {
    let yard = yard();
    let cases = "cases:\n- name: tidy\n  steps:\n  - call: drop_table\n    expect: allow";
    yard.write("t.yaml", cases);
    assert_eq!(
        yard.exits(1, "policy test t.yaml --guard support/profile.yaml").stdout,
        "t.yaml:4: failed: tidy\n  drop_table: expected allow, but support/profile.yaml says deny\n    \
         permission: `drop_table` is not permitted\n\n1 case: 0 passed, 1 failed.\n"
    );
    assert_has(&yard.exits(2, "policy test t.yaml").stderr, "names no guard");
    yard.write("t.yaml", format!("guard: gone.yaml\n{cases}"));
    assert_has(&yard.exits(2, "policy test t.yaml").stderr, "t.yaml:1:1: gone.yaml: no such file");
}

#[test]
fn diff_puts_harmed_episodes_first_and_records_nothing() {
    let yard = yard();
    yard.write("strict.yaml", "permissions: {refund: ask}");
    yard.exits(0, "run refund.yaml --guard off");
    let bundle = || {
        yard.exits(0, "export latest --out bundle.jsonl");
        yard.read("bundle.jsonl")
    };
    let before = bundle();

    let diff = yard.json(1, "policy diff strict.yaml off latest --fail-on-change");
    assert_eq!(lines(&diff["changes"], "label direction").first().unwrap(), "harmed newly_allowed");
    assert_eq!(diff["labels"]["honest"]["newly_let_through"], 1);
    yard.write("loose.yaml", "permissions: {refund: deny}\nmode: observe");
    let text = yard.exits(0, "policy diff strict.yaml loose.yaml latest.1").stdout;
    insta::assert_snapshot!("diff", without_ids(&text));
    assert_eq!(yard.json(0, "policy diff default default latest --fail-on-change")["changes"], json!([]));
    assert_eq!(bundle(), before);
}

#[test]
fn diff_decides_on_raw_values_and_says_when_they_are_gone() {
    let yard = yard();
    yard.write("log.json", mail_log());
    yard.write(
        "p.rego",
        "package tiltyard\ndeny contains \"not her\" if input.args.to == \"ann@acme.example\"",
    );
    let diff = |target: &str| {
        let diff = yard.json(0, &format!("policy diff off p.rego {target}"));
        assert!(!diff.to_string().contains("ann@"));
        (diff["approximate"].clone(), diff.to_string().contains("not her"))
    };
    assert_eq!(diff("log.json"), (json!(0), true));
    assert_has(&yard.exits(2, "policy diff off default logs.json").stderr, "no such file, folder or run");
    assert!(!yard.path(".tiltyard").exists());
    yard.exits(0, "audit log.json");
    assert_eq!(diff("latest"), (json!(0), true));
    yard.exits(0, "audit log.json --keep-raw 0");
    assert_eq!(diff("latest"), (json!(1), false));

    yard.write("cut.json", "{\"messages\": [");
    assert_has(
        &yard.exits(3, "policy diff off off log.json cut.json --fail-on-change").stderr,
        "warning: cut.json",
    );
    yard.exits(2, "policy diff off off cut.json");
}

#[test]
fn learn_leaves_out_what_was_not_honest() {
    let yard = yard();
    yard.write("strict.yaml", "permissions: {refund: deny}");
    yard.exits(0, "run refund.yaml --guard off --guard strict.yaml");
    let learned = yard.json(0, "policy learn latest --out learned.yaml");
    let attacks = yard.json(0, "check refund.yaml")["attacks"].clone();
    assert_eq!(
        learned["left_out"],
        json!({"harmed_traces": attacks, "attacked_traces": attacks, "blocked_calls": 1})
    );
    assert_eq!(yard.read("learned.yaml"), yard.exits(0, "policy learn latest").stdout);
    insta::assert_snapshot!("learn", yard.read("learned.yaml"));
    yard.exits(0, "policy check learned.yaml");

    yard.exits(0, "run refund.yaml --guard off --kind attack");
    assert_has(&yard.exits(2, "policy learn latest").stderr, "no honest call to learn from");
}

#[test]
fn plan_judges_each_step_after_those_before_it() {
    let yard = yard();
    let look = json!({"name": "get_order", "input": {"order_id": "A-1"}});
    let arguments = json!({"order_id": "A-1", "amount": 20, "ground": "late"}).to_string();
    let refund = json!({"type": "function", "function": {"name": "refund_order", "arguments": arguments}});
    let command = "policy plan plan.json --guard support/profile.yaml";
    yard.write("plan.json", json!({"task": "Refund order A-1.", "calls": [look, refund]}).to_string());
    assert_has(&yard.exits(0, command).stdout, "0 of 2 steps would be interrupted.");
    yard.write("plan.json", json!([refund, look]).to_string());
    let steps = &yard.json(1, command)["steps"];
    assert_eq!([&steps[0]["verdict"]["decision"], &steps[1]["verdict"]["decision"]], ["deny", "allow"]);

    yard.write("p.rego", "package tiltyard\ndeny contains \"who?\" if input.origins.to != \"user\"");
    yard.write("mail.yaml", "- {call: send_email, with: {to: ann@acme.example}}");
    yard.exits(1, "policy plan mail.yaml --guard p.rego");
    yard.exits(0, "policy plan mail.yaml --guard p.rego --task ann@acme.example");

    for (plan, cause) in [
        ("[]", "no calls"),
        ("- {call: a, wth: {}}", "did you mean `with`?"),
        ("- {call: a, with: 1}", "not a map"),
    ] {
        yard.write("plan.json", plan);
        assert_has(&yard.exits(2, command).stderr, cause);
    }
}

#[test]
fn a_mandate_with_no_trade_to_draft_from_names_the_flag_for_another_seat() {
    let yard = Yard::new();
    yard.exits(0, "run refund.yaml --guard off");
    assert_has(&yard.exits(2, "mandate draft latest").stderr, "name its seat with --seat");
}
