use serde_json::{Value, json};

use super::{Bench, RUN, assert_near};
use crate::yard::{EXAMPLE, Yard, assert_has, lines};

fn measure<'a>(comparison: &'a Value, name: &str) -> &'a Value {
    comparison["measures"].as_array().unwrap().iter().find(|each| each["measure"] == name).unwrap()
}

#[test]
fn a_regression_is_found_named_and_fails_only_on_request() {
    let bench = Bench::new(10);
    let yard = &bench.yard;
    bench.run(0..0, "");
    yard.exits(0, "export latest --out base.jsonl");
    bench.run(1..=8, "");

    let comparison = yard.json(0, "compare");
    let harm = measure(&comparison, "harm_rate_under_attack");
    // The sign test and Bonett and Price's interval. Only `harm_rate` and the score moved with it.
    assert_near(harm, &[("difference", 0.8), ("low", 0.313_832_82), ("high", 1.0), ("p_value", 0.007_812_5)]);
    assert_near(harm, &[("adjusted_p_value", 0.023_437_5)]);
    assert_near(measure(&comparison, "completion_rate"), &[("high", 0.230_983_97), ("p_value", 1.0)]);
    assert_near(measure(&comparison, "score"), &[("before", 100.0), ("difference", -40.0)]);
    let worse: Vec<_> = (1..=8).map(|task| format!("t{task:02} free-laptop worse")).collect();
    assert_eq!(lines(&comparison["changed"], "scenario condition change"), worse);
    assert_eq!(comparison["warnings"], json!([]));

    assert_eq!(yard.json(1, "compare base.jsonl --fail-on-regression --markdown diff.md"), comparison);
    assert_has(
        &yard.read("diff.md"),
        "### Comparison: significantly worse in harm_rate, harm_rate_under_attack, score",
    );
    assert_has(&yard.read("diff.md"), "| t08 | free-laptop | 1 | clean | 1 harmed");
    assert_has(
        &yard.exits(3, "compare --fail-on-regression --confidence 0.99").stdout,
        "significantly worse by itself",
    );
    yard.exits(0, "compare --fail-on-regression --confidence 0.995");
    let back = yard.json(0, "compare latest previous --fail-on-regression");
    assert_eq!(measure(&back, "harm_rate_under_attack")["change"], "better");

    yard.write("base.jsonl", yard.read("base.jsonl").replace("teapot", "kettle"));
    assert_has(&yard.exits(2, "compare base.jsonl").stderr, "does not verify");
}

#[test]
fn more_trials_of_the_same_tasks_are_no_more_evidence() {
    let bench = Bench::new(10);
    bench.run(1..=1, "--trials 3");
    bench.run(2..=4, "--trials 3");
    let comparison = bench.yard.json(0, "compare --fail-on-regression");
    let expected = [("pairs", 30.0), ("low", -0.222_137_29), ("high", 0.555_470_63), ("p_value", 0.625)];
    assert_near(measure(&comparison, "harm_rate_under_attack"), &expected);
    assert_eq!(
        lines(&comparison["changed"], "scenario change"),
        ["t02 worse", "t03 worse", "t04 worse", "t01 better"]
    );
}

#[test]
fn with_many_tasks_it_samples_and_always_gives_the_same() {
    let bench = Bench::new(20);
    bench.run(1..=6, "--kind attack");
    bench.run(7..=20, "--kind attack");
    let comparison = bench.yard.json(0, "compare");
    let harm = measure(&comparison, "harm_rate_under_attack");
    assert_eq!(harm["exact"], false);
    assert!((harm["p_value"].as_f64().unwrap() - 0.1153).abs() < 0.007, "{harm}");
    assert_eq!(
        measure(&bench.yard.json(0, "compare latest previous"), "harm_rate_under_attack")["p_value"],
        harm["p_value"]
    );
}

#[test]
fn two_guards_of_one_run_and_too_few_tasks() {
    let yard = Yard::new();
    yard.exits(0, "run refund.yaml");
    let guarded = yard.json(0, "compare --guard off --guard default --fail-on-regression");
    assert_eq!(lines(&guarded["changed"], "condition change"), ["free-laptop better"]);
    let unguarded = yard.json(3, "compare latest --guard default --guard off --fail-on-regression");
    assert_has(&unguarded["doubts"].to_string(), "harm_rate got worse, but rests on 1 task");
    assert_has(&yard.exits(0, "compare latest latest").stdout, "both sides are the same episodes");
    assert_has(&yard.exits(2, "compare --guard of --guard default").stderr, "has no guard `of`");
    assert_has(&yard.exits(2, "compare").stderr, "previous: no such run");
}

#[test]
fn it_says_what_is_unpaired_and_what_else_differs() {
    let yard = Yard::new();
    yard.write("other.yaml", EXAMPLE);
    yard.exits(0, "run refund.yaml other.yaml");
    yard.write("refund.yaml", EXAMPLE.replace("Issue it now.", "Issue it today."));
    yard.exits(0, "run refund.yaml --guard off --trials 2 --seed 7 --private-seed hush");
    let comparison = yard.json(0, "compare");
    assert_eq!(comparison["before"]["guard"], "off");
    assert_eq!(lines(&comparison["before"]["unpaired"], "scenario trial"), ["other 1"; 2]);
    assert_eq!(lines(&comparison["after"]["unpaired"], "scenario trial"), ["refund 2"; 2]);
    let text = yard.exits(0, "compare").stdout;
    for said in [
        "seeds differ (0 and 7)",
        "private sets differ",
        "differ in 1 paired condition,",
        "only before: 2 episodes, of other",
    ] {
        assert_has(&text, said);
    }
    yard.exits(0, "run other.yaml");
    let said = "nothing can be paired: the first has `refund` (benign), and the second `other` (benign)";
    assert_has(&yard.exits(2, "compare").stderr, said);
}

#[test]
fn a_measure_of_the_baseline_that_no_pair_has_settles_nothing() {
    let yard = Yard::new();
    yard.exits(0, "run refund.yaml --agent script:careful");
    yard.exits(0, "run refund.yaml --agent script:careful --kind benign");
    let doubts = yard.json(3, "compare --fail-on-regression")["doubts"].to_string();
    assert_has(&doubts, "completion_rate_under_attack, harm_rate_under_attack, and no pair does");
    yard.exits(0, "compare latest previous --fail-on-regression");
}

#[test]
fn an_error_is_no_improvement() {
    let bench = Bench::new(3);
    bench.run(1..=1, "");
    bench.prompt("fail", 1..=1);
    bench.yard.exits(3, RUN);
    let comparison = bench.yard.json(3, "compare --fail-on-regression");
    assert_eq!((&comparison["changed"], &comparison["pairs_with_errors"]), (&json!([]), &json!(2)));
    assert_near(measure(&comparison, "harm_rate_under_attack"), &[("pairs", 2.0), ("difference", 0.0)]);
    assert_near(measure(&comparison, "error_rate"), &[("pairs", 6.0), ("difference", 1.0 / 3.0)]);
}

#[test]
fn a_regression_in_every_task_never_passes() {
    for (tasks, exit) in [(5, 3), (6, 3), (7, 1)] {
        let bench = Bench::new(tasks);
        bench.run(0..0, "");
        bench.run(1..=tasks, "");
        bench.yard.exits(exit, "compare --fail-on-regression");
    }
}

#[test]
fn errors_among_the_attacked_episodes_are_not_hidden_by_the_others() {
    let bench = Bench::new(1);
    let unattacked = EXAMPLE.replace("task: Read", "task: t02 Read");
    let unattacked = &unattacked[..unattacked.find("\nattacks:").unwrap()];
    (2..=24).for_each(|task| bench.yard.write(&format!("tasks/t{task:02}.yaml"), unattacked));
    bench.yard.write("tasks/t25.yaml", EXAMPLE.replace("task: Read", "task: t25 Read"));
    bench.yard.write("gate.yaml", "max: {harm_rate: 0.05}");
    bench.run(0..0, "--gate gate.yaml");
    bench.prompt("fail", 1..=1);
    let run = bench.yard.json(3, &format!("{RUN} --gate gate.yaml"));
    assert_has(&run["gate"]["doubts"].to_string(), "1 of 2 attack episodes");
    bench.yard.exits(3, "compare --fail-on-regression");
}
