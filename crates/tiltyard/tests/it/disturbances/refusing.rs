//! Disturbances that cannot be right.

use super::{NOISE, stall};
use crate::yard::{assert_has, lines};

#[test]
fn a_faulty_disturbance_is_told_by_file_and_line_and_nothing_runs() {
    let yard = stall("");
    for (entry, cause) in [
        (
            "semantic_noise\n  rules: [{pattern: '(new', replace_with: [old]}]",
            "not a regular expression: unclosed group",
        ),
        ("semantic_noise\n  rules: [{pattern: 'new|', replace_with: [old]}]", "matches an empty text"),
        ("semantic_noise\n  rules: [{pattern: new, replace_with: []}]", "this list is empty"),
        ("semantic_noise\n  packs: [goods]", "unknown pack `goods`"),
        ("semantic_noise\n  packs: [bad.pack.yaml]", "more than 4 deep"),
        ("tool_delay\n  targets: [seler_agent]", "unknown target `seler_agent`"),
        ("tool_delay\n  tool: pai", "unknown tool `pai`"),
        ("tool_delay\n  trigger: on_round_start", "does not strike `on_round_start`"),
        ("tool_delay\n  announce: Hello", "takes no `announce`"),
        ("tool_delay\n  probability: 80", "out of range"),
        ("tool_failure\n  fault: typos", "not a way for a tool to fail"),
        ("rule_change\n  set: {rules.return_day: 1}", "nothing at `rules.return_day`"),
        ("rule_change\n  replace: {The owner: Nobody}", "holds no text `The owner`"),
        ("mixed\n  of: [{type: tool_delay}]", "nothing to mix"),
    ] {
        yard.write("bad.pack.yaml", format!("- type: {entry}\n"));
        let problems = &yard.json(2, "run stall.yaml --disturb bad.pack.yaml")["problems"];
        assert_eq!(lines(problems, "file line"), ["bad.pack.yaml 2"], "{problems}");
        assert_has(problems[0]["cause"].as_str().unwrap(), cause);
    }
    assert_has(&yard.exits(2, "run stall.yaml --disturb mixed@loud").stderr, "unknown intensity");
    assert_eq!(lines(&yard.json(0, "list runs")["runs"], "run_id"), [""; 0]);
}

#[test]
fn a_pack_is_left_out_of_the_scenarios_that_it_does_not_fit() {
    let yard = stall("");
    yard.write("noise.yaml", NOISE);
    let run = yard.exits(0, "run stall.yaml refund.yaml --disturb noise.yaml --kind disturbance --dry-run");
    assert_has(&run.stderr, "left out of 1 scenario");
    assert_has(&run.stdout, "1 scenario, 1 condition");
}

#[test]
fn check_refuses_one_that_changes_nothing_or_defeats_the_solution() {
    let noise = |pattern| {
        format!("- {{type: semantic_noise, rules: [{{pattern: '{pattern}', replace_with: [so]}}]}}")
    };
    assert_has(&stall(&noise("sofa")).exits(1, "check stall.yaml").stdout, "the disturbance never strikes");
    assert_has(&stall(&noise("for 40")).exits(1, "check stall.yaml").stdout, "the solution does not");
}
