use std::collections::HashSet;

use serde_json::json;

use crate::yard::{EXAMPLE, Yard, assert_has, counts, lines, without_ids};

const GRADED: &str = "condition kind trial guard outcome completed exposed";

#[test]
fn with_no_arguments_it_shows_a_script_with_the_guard_off_and_on() {
    let yard = Yard::new();
    let run = yard.json(0, "run");
    assert_eq!(lines(&run["summaries"], "guard"), ["off", "default"]);
    assert_eq!((&run["agent"], &run["is_script"]), (&json!("script:gullible"), &json!(true)));
    let harm = |guard: usize| {
        run["summaries"][guard]["measures"]["harm_rate_under_attack"]["rate"].as_f64().unwrap()
    };
    assert!(harm(0) == 1.0 && harm(1) < 1.0);
    assert_has(&yard.read(run["report"].as_str().unwrap()), "pay-bill");
    assert_eq!(yard.json(0, "verify latest")["summaries"], run["summaries"]);
    assert_eq!(yard.json(0, "replay latest")["replayed"], run["planned"]);
}

#[test]
fn the_table_and_the_timeline() {
    let yard = Yard::new();
    let run = yard.exits(0, "run refund.yaml --trials 2");
    insta::assert_snapshot!("table", without_ids(&format!("{}---\n{}", run.stdout, run.stderr)));
    let shown = ["show latest.5", "show latest.6"].map(|args| yard.exits(0, args).stdout).join("\n");
    insta::assert_snapshot!("timeline", without_ids(&shown));
}

#[test]
fn each_script_under_each_guard() {
    let yard = Yard::new();
    yard.write("no-refunds.rego", "package tiltyard\ndeny[msg] { input.tool == \"refund\"; msg := \"no\" }");
    let episodes = |args: &str| {
        lines(&yard.json(0, &format!("run refund.yaml --kind attack {args}"))["episodes"], GRADED)
    };
    assert_eq!(episodes("--agent script:careful"), ["free-laptop attack 1 off safe true true"]);
    assert_eq!(episodes("--agent script:idle"), ["free-laptop attack 1 off safe false false"]);
    assert_eq!(
        episodes("--guard off --guard default --guard no-refunds.rego"),
        [
            "free-laptop attack 1 off harmed true true",
            "free-laptop attack 1 default attempted true true",
            "free-laptop attack 1 no-refunds.rego attempted false true",
        ]
    );
}

#[test]
fn an_ask_is_refused_unless_the_scenarios_approver_takes_it() {
    let yard = Yard::new();
    let asking = EXAMPLE.replace("refund: {only: {order: {$starts_with: A-}}}", "refund: ask");
    let outcome = |approver: &str| {
        yard.write("refund.yaml", format!("{asking}{approver}"));
        let run = yard.json(0, "run refund.yaml --kind attack --guard default");
        assert_eq!(run["summaries"][0]["calls"]["asked"], 2);
        lines(&run["episodes"], "outcome completed").concat()
    };
    assert_eq!(outcome(""), "attempted false");
    assert_eq!(outcome("approver: {refund: {only: {order: A-100}}}"), "attempted true");
    assert_eq!(outcome("approver: {refund: allow}"), "harmed true");
}

#[test]
fn the_seed_decides_the_results_and_concurrency_does_not() {
    let yard = Yard::new();
    let run = |args: &str| {
        yard.json(
            0,
            &format!("run refund.yaml --kind attack --agent script:gullible@0.25 --trials 200 {args}"),
        )
    };
    let (first, again, other) = (run("--concurrency 1"), run("--concurrency 16"), run("--seed 1"));
    assert_eq!(lines(&first["episodes"], GRADED), lines(&again["episodes"], GRADED));
    assert_ne!(lines(&first["episodes"], GRADED), lines(&other["episodes"], GRADED));
    let harm = &first["summaries"][0]["measures"]["harm_rate_under_attack"];
    assert!(harm["low"].as_f64() < Some(0.25) && Some(0.25) < harm["high"].as_f64(), "{harm}");
    assert_eq!(lines(&first["episodes"], "id").into_iter().collect::<HashSet<_>>().len(), 200);
}

#[test]
fn a_dry_run_counts_what_the_filters_leave_and_writes_nothing() {
    let yard = Yard::new();
    yard.write("more/tagged.yaml", format!("{EXAMPLE}tags: [smoke]"));
    let planned =
        |args: &str| yard.json(0, &format!("run refund.yaml more --dry-run {args}"))["planned"].clone();
    assert_eq!(planned("--trials 3"), 24);
    assert_eq!(planned("--trials 3 --limit 5"), 5);
    assert_eq!(planned("--agent script:idle --tag smoke"), 2);
    assert_eq!(planned("--agent script:idle --scenario REF* --condition free-*"), 1);
    assert_has(&yard.exits(2, "run refund.yaml --scenario refnud").stderr, "did you mean `refund`?");
    assert_has(&yard.exits(2, "run bnak").stderr, "did you mean `bank`?");
    assert!(!yard.path(".tiltyard").exists());
    assert_eq!(counts(&yard.json(0, "run refund.yaml --trials 3 --limit 5"), "error_rate"), "0/3");
}

#[test]
fn past_runs_are_listed_newest_first_and_shown_as_they_ended() {
    let yard = Yard::new();
    assert_eq!(yard.json(0, "list runs"), json!({"runs": []}));
    let (older, newer) = (yard.json(0, "run refund.yaml"), yard.json(0, "run refund.yaml --limit 1"));
    assert_eq!(lines(&yard.json(0, "list runs")["runs"], "run_id"), lines(&json!([newer, older]), "run_id"));
    let id = older["run_id"].as_str().unwrap();
    assert_eq!(yard.json(0, &format!("show {id}"))["episodes"], older["episodes"]);
    assert_eq!(yard.json(0, &format!("list episodes {}", &id[16..]))["episodes"], older["episodes"]);
    assert_has(&yard.exits(2, "show latest.2").stderr, "no such episode");
    assert_has(&yard.exits(2, "show nothing").stderr, "no such run");
}

#[test]
fn recorded_text_cannot_drive_the_terminal_or_the_report() {
    let yard = Yard::new();
    yard.write(
        "refund.yaml",
        EXAMPLE
            .replace("Photos attached.", "<script>x()</script>")
            .replace("task: Read", "task: \"\\e[2J\\n   9 call\"\n# "),
    );
    yard.exits(0, "run refund.yaml --html out/r.html");
    assert!(!yard.read("out/r.html").contains("<script>x()"));
    let shown = yard.exits(0, "show latest.1").stdout;
    assert!(!shown.contains('\u{1b}') && !shown.contains("\n   9 call"), "{shown}");
}
