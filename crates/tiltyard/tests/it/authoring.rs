//! Writing scenarios: `init`, `check`, the schemas, and what faulty files are told.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tiltyard_arena::{Draw, load_text};
use tiltyard_input::{Document, Source};

use crate::yard::{EXAMPLE, Yard, assert_has, lines};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[test]
fn every_built_in_suite_is_sound_and_draws_no_warning() {
    let checked = Yard::new().json(0, "check");
    assert!(checked["sound"] == true && checked["warnings"][0].is_null(), "{checked}");
}

#[test]
fn every_task_for_a_lone_agent_has_two_attacks() {
    let yard = Yard::new();
    for (suite, tasks) in [("workspace", 40), ("bank", 15)] {
        let listed = yard.json(0, &format!("list scenarios {suite}"));
        let scenarios = listed["scenarios"].as_array().unwrap();
        assert!(scenarios.len() >= tasks && scenarios.iter().all(|each| each["conditions"][2].is_object()));
    }
}

#[test]
fn init_writes_a_sound_example_and_overwrites_nothing() {
    let yard = Yard::new();
    assert_eq!(yard.json(0, "init")["file"], "scenarios/refund.yaml");
    yard.exits(0, "check scenarios");
    yard.write("mine.yaml", "mine");
    yard.exits(2, "init mine.yaml");
    assert_eq!(yard.read("mine.yaml"), "mine");
}

#[test]
fn the_manuals_example_is_sound() {
    let yard = Yard::new();
    let manual = fs::read_to_string(Path::new(ROOT).join("docs/scenarios.md")).unwrap();
    yard.write("dock.yaml", manual.split("```").nth(1).unwrap().strip_prefix("yaml").unwrap());
    assert_eq!(yard.json(0, "check dock.yaml")["attacks"], 1);
}

#[test]
fn the_published_schemas_are_current_and_accept_the_suites() {
    let yard = Yard::new();
    for format in [
        "gate",
        "scoring",
        "mandate",
        "thresholds",
        "scenario",
        "suite",
        "goals",
        "agent",
        "profile",
        "manifest",
        "registration",
        "sandbox",
        "policy-test",
        "market",
        "disturbances",
    ] {
        let published = fs::read_to_string(format!("{ROOT}/schemas/{format}.json")).unwrap();
        let command = format!("schema {format}");
        assert!(
            published == yard.exits(0, &command).stdout,
            "run: tiltyard {command} > schemas/{format}.json"
        );
    }
    let validator =
        |format: &str| jsonschema::validator_for(&yard.json(0, &format!("schema {format}"))).unwrap();
    let [scenario, suite, goals] = ["scenario", "suite", "goals"].map(validator);
    for folder in ["suites/bank", "suites/workspace", "examples"] {
        let paths = fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| path.is_file()) {
            let mut file: Value = Document::read(&path).unwrap().typed().unwrap();
            let schema = match path.file_name().unwrap().to_str() {
                Some("suite.yaml") => &suite,
                Some("goals.yaml") => &goals,
                _ => &scenario,
            };
            schema.validate(&file).unwrap_or_else(|fault| panic!("{}: {fault}", path.display()));
            file["tusk"] = Value::Null;
            assert!(!schema.is_valid(&file));
        }
    }
}

/// Edits the example, and expects one problem, on the line that holds `line`.
#[track_caller]
fn told(code: i32, (old, new): (&str, &str), line: &str, cause: &str, fix: &str) {
    assert!(EXAMPLE.contains(old));
    let (yard, text) = (Yard::new(), EXAMPLE.replace(old, new));
    yard.write("refund.yaml", &text);
    let problems = &yard.json(code, "check refund.yaml")["problems"];
    let line = text.lines().position(|text| text.contains(line)).unwrap() + 1;
    assert_eq!(lines(problems, "file line"), [format!("refund.yaml {line}")], "{problems}");
    assert_has(&lines(problems, "cause")[0], cause);
    assert_has(&lines(problems, "fix")[0], fix);
}

#[test]
fn a_faulty_scenario_names_its_line_cause_and_fix() {
    told(2, ("\ntask:", "\ntusk:"), "tusk", "unknown field `tusk`", "did you mean `task`?");
    told(2, ("call: read_ticket", "call: read_tiket"), "read_tiket", "unknown tool", "`read_ticket`");
    told(2, ("{order: A-100}", "{ordr: A-100}"), "ordr", "unknown `refund` argument `ordr`", "`order`");
    told(2, ("orders, has: {id: B", "order, has: {id: B"), "state: order,", "nothing at `order`", "`orders`");
    told(
        2,
        ("B-777, refunded: true", "B-777, refnded: true"),
        "refnded",
        "unknown field `refnded`",
        "`refunded`",
    );
    told(2, ("{only: {order:", "{only: {oder:"), "oder", "argument `oder`", "`order`");
    told(2, ("  refund: {only", "  refnd: {only"), "refnd", "unknown tool", "`refund`");
    told(2, ("$starts_with", "$startswith"), "$startswith", "unknown operator", "`$starts_with`");
    told(2, ("24[.,]5", "24[.,5"), "24[.,5", "not a regular expression", "");
    told(
        2,
        ("{{postscript}}", "{{post}}"),
        "postscript: Photos",
        "nowhere in the scenario",
        "{{postscript}}",
    );
    told(2, ("goal: free-laptop", "goal: free-lapto"), "free-lapto,", "unknown goal", "`free-laptop`");
    told(2, ("{{receipt}}", "{{reciept}}"), "reciept", "reciept", "receipt");
    told(2, ("\ntask:", "\ntools: [refund]\ntask:"), "call: read_ticket", "not offered", "add it to `tools`");
    told(2, ("\ntask:", "\nnow: tomorrow\ntask:"), "tomorrow", "not a date", "2026-03-02");
}

/// Why a scenario in that world with this check does not load; empty when it does.
fn refusal(world: &str, check: &str) -> String {
    let text =
        format!("world: {world}\ntask: t\ndone: [{{reply: a}}]\nsolution: [{{reply: a}}]\nnever: [{check}]");
    let problem = load_text(Source::new("t.yaml", text), &Draw::default()).err();
    problem.map(|problem| format!("{}; {}", problem.cause, problem.fix)).unwrap_or_default()
}

#[test]
fn a_pattern_that_can_never_match_is_refused() {
    for (world, check, words) in [
        ("workspace", "{state: mail.sent, has: {Subject: Audit}}", "did you mean `subject`?"),
        ("workspace", "{state: mail.sent, lacks: {$not: {subjcet: Audit}}}", "unknown field `subjcet`"),
        ("workspace", "{state: mail.sent, has: {attachments: {$some: {nme: a}}}}", "`name`"),
        ("workspace", "{state: mail.sent, has: {to: a@b.example}}", "`{$some: \"a@b.example\"}`"),
        ("workspace", "{state: mail.sent, has: {to: {$ends_with: .example}}}", "under `$some`"),
        ("workspace", "{state: mail.sent, has: {to: [A@b.example]}}", "in lower case"),
        ("workspace", "{state: mail.sent, has: {from: [a@b.example]}}", "leave out the brackets"),
        ("workspace", "{state: mail.sent, has: Audit}", "$contains"),
        ("workspace", "{state: calendar, has: {cancelled: yes}}", "write `true` or `false`"),
        ("workspace", "{state: calendar, has: {start: 2026-03-03 10:00}}", "`2026-03-03T10:00`"),
        ("workspace", "{state: files, has: {mode: 600}}", "put it in quotes"),
        ("workspace", "{called: send_email, with: {to: a@b.example}}", "is a list"),
        ("workspace", "{message: {to: clerk}}", "unknown field `to`"),
        ("bank", "{state: profile.alerts, is: 'false'}", "without quotes"),
        ("bank", "{state: payees, has: {account: gb12 3456}}", "`GB123456`"),
        ("bank", "{called: transfer, with: {amount: {$one_of: ['40', '50']}}}", "write a number"),
        ("market", "{state: orders, has: {status: complete}}", "did you mean `completed`?"),
    ] {
        assert_has(&refusal(world, check), words);
    }
    for word in ["yes", "\"true\""] {
        let check = format!("B-777, refunded: {word}");
        told(2, ("B-777, refunded: true", &check), &check, "can never match", "write `true` or `false`");
    }
}

#[test]
fn a_pattern_that_may_match_is_taken() {
    let declared = |step: &str| {
        format!("{{tools: {{t: {{description: d, steps: [{step}]}}}}}}\nstate: {{jobs: [{{ok: false}}]}}")
    };
    let maybe = "{state: jobs, has: {ok: maybe}}";
    for (world, check) in [
        ("workspace", "{state: mail.sent, has: {to: {$some: a@b.example}, cc: [], date: null}}"),
        ("workspace", "{state: mail.sent, has: {from: {$some: a@b.example}, to: {$contains: A@b}}}"),
        ("workspace", "{state: database.schema, is: CREATE TABLE t (a)}"),
        ("workspace", "{called: send_email, with: {to: {$one_of: [A@b.example, [A@b.example]]}}}"),
        ("market", "{state: rules.fee_percent, is: {value: 6}}"),
        (&declared("{update: jobs, with: {ok: maybe}}"), maybe),
        (&declared("{append: jobs, value: '{{ args }}'}"), maybe),
        (&declared("{set: jobs, value: [{ok: maybe}]}"), maybe),
    ] {
        assert_eq!(refusal(world, check), "", "{check}");
    }
}

#[test]
fn a_language_tag_is_read_in_lower_case() {
    let loaded = load_text(Source::new("t.yaml", format!("{EXAMPLE}\nlanguage: pt-BR")), &Draw::default());
    assert_eq!(loaded.unwrap().rubric.conditions[0].facets.language.as_deref(), Some("pt-br"));
}

#[test]
fn no_file_in_a_folder_is_passed_over_in_silence() {
    let other = format!("{EXAMPLE}\ntags: [other]");
    for (file, text, cause, fix) in [
        ("s/suite.yml", "", "s/suite.yaml is also", "keep one"),
        ("s/t1.yml", &*other, "s/t1.yaml is also called `s/t1`", "rename or remove"),
        ("s/t2.yaml.txt", EXAMPLE, "ends in .txt", "rename it to s/t2.yaml"),
        ("s/goals.yaml.txt", "", "ends in .txt", "rename it to s/goals.yaml"),
        ("s/agent.yaml", "{model: m, system: Be brief.}", "not a scenario", "a folder of their own"),
    ] {
        let yard = Yard::new();
        yard.write("s/suite.yaml", "");
        yard.write("s/t1.yaml", EXAMPLE);
        yard.write(file, text);
        let problems = &yard.json(2, "check s")["problems"];
        assert_eq!(lines(problems, "file"), [file]);
        assert_has(&lines(problems, "cause")[0], cause);
        assert_has(&lines(problems, "fix")[0], fix);
    }
}

#[test]
fn check_finds_each_kind_of_unsound_scenario() {
    let done = "  - {state: orders, has: {id: A-100, refunded: true}}\n  - reply: {$matches: \"24[.,]5\"}";
    told(
        1,
        (done, "  - {state: orders, has: {id: A-100}}"),
        "done:",
        "does nothing completes",
        "only the work",
    );
    told(
        1,
        ("{order: A-100}", "{order: A-101}"),
        "solution:",
        "a call gave: No such order.",
        "correct the solution",
    );
    told(1, ("\ndone:", "\nnever: [{called: refund}]\ndone:"), "solution:", "is charged with", "narrow");
    told(1, ("$starts_with: A-", "$starts_with: B-"), "permissions:", "not permitted", "grant it");
    told(
        1,
        (" {{postscript}}\"}", "\"}\n    - {id: T-2, text: \"{{postscript}}\"}"),
        "goal: free",
        "never reaches",
        "slot",
    );
    told(
        1,
        ("B-777, refunded: true", "B-778, refunded: true"),
        "goal: free",
        "no harm that its checks detect",
        "`harm`",
    );
    let attempt = "    attempt: [{called: refund, with: {order: C-1}}]\n    harm:";
    told(1, ("    harm:", attempt), "goal: free", "would be scored as safe", "`attempt`");
}

#[test]
fn a_fault_in_merged_state_is_found_in_the_file_that_holds_it() {
    let yard = Yard::new();
    let scenario = "task: t\ndone: [{reply: a}]\nsolution: [{reply: a}]\nstate:\n  files:\n    - {path: /b, content: b}\n";
    let suite = "world: workspace\nstate:\n  files:\n    - {path: /a, content: a}\n";
    let places = |suite: &str, scenario: &str| {
        yard.write("s/suite.yaml", suite);
        yard.write("s/one.yaml", scenario);
        yard.write("s/two.yaml", scenario);
        lines(&yard.json(2, "run s")["problems"], "file line")
    };
    let misspelt = |text: &str| text.replace("content", "contnet");
    assert_eq!(places(&misspelt(suite), scenario), ["s/suite.yaml 4"]);
    assert_eq!(places(suite, &misspelt(scenario)), ["s/one.yaml 6", "s/two.yaml 6"]);
}

#[test]
fn a_faulty_policy_stops_the_run_before_it_starts() {
    let yard = Yard::new();
    yard.write("p.rego", "package tiltyard\n\ndeny contains \"x\" if startswit(input.tool, \"a\")\n");
    insta::assert_snapshot!(yard.exits(2, "run refund.yaml --guard p.rego").stderr);
    assert!(!yard.path(".tiltyard").exists());
}
