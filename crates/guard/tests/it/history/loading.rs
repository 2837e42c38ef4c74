use tiltyard_guard::HistoryRules;

use super::*;

#[test]
fn a_faulty_rule_is_refused_with_a_cause_and_a_fix() {
    let sequence = |rule| format!("{{sequences: {{a: {{call: x, {rule}}}}}}}");
    let budget = |rule| format!("{{budgets: {{a: {{{rule}}}}}}}");
    for (rules, cause, fix) in [
        (sequence("then: ask"), "no earlier call", "add `after` or"),
        (sequence("after: []"), "list is empty", "put something"),
        (sequence("after: y, any_order: true"), "nothing to reorder", "two or more"),
        (sequence("after: y, same: path"), "goes with `unless_after`", "remove `same`"),
        (sequence("unless_after: y, same_as: path"), "goes with `same`", "add `same`"),
        (sequence("after: y, then: allow"), "unknown value `allow`", "ask, deny"),
        (sequence("after: y, within: 10"), "10 is not a window", "`10m`"),
        (sequence("after: y, within: 5ms"), "not a window", "`90s`"),
        (sequence("after: y, within: 0 calls"), "not a window", "above zero"),
        (sequence("after: y, within: 9999999999999999d"), "not a window", "`1d`"),
        (sequence("after: [y, {efect: pay}]"), "unknown field `efect`", "did you mean `effect`?"),
        (budget("call: x"), "`max` is missing", "add `max`"),
        (budget("call: x, max: -1"), "cannot be -1", "from 0"),
        (budget("call: x, max: 2.5"), "not a number of calls", "`sum`"),
        (budget("call: '*a*', max: 1"), "more than one `*`", "list several"),
        (budget("call: '', max: 1"), "is empty", "write a name"),
        (budget("call: {}, max: 1"), "which calls are meant", "a tool's name"),
        (budget("call: {tool: null}, max: 1"), "`tool` has no value", "give it one"),
        (budget("call: {effect: pya}, max: 1"), "unknown value `pya`", "did you mean `pay`?"),
        (budget("call: {with: 5}, max: 1"), "no arguments match", "name the argument"),
        (budget("call: {with: {a: {$gtt: 1}}}, max: 1"), "unknown operator", "did you mean `$gt`?"),
        ("{loops: {times: 1}}".into(), "out of range", "from 2 to"),
        ("{repeats: off}".into(), "expected true, false or a map", "write true, false"),
    ] {
        let problem = load(&rules).err().unwrap_or_else(|| panic!("accepted: {rules}"));
        assert!(problem.cause.contains(cause) && problem.fix.contains(fix), "{rules}: {problem}");
    }
}

#[test]
fn a_fault_is_placed_at_its_line() {
    let problem = load("\n  breakers:\n    failures: 3\n    cool_down: soon").unwrap_err();
    assert_eq!(problem.location(), "g.yaml:4:5");
}

#[test]
fn rules_are_written_back_as_they_were_given_and_list_their_tools() {
    let written = json!({
        "sequences": {"a": {
            "call": "export", "after": ["read_*", ["mail", {"tool": ["pay", "export"], "with": {"n": 1}}]],
            "any_order": true, "unless_after": "backup", "same": "path", "same_as": "source", "within": "3 calls",
            "then": "ask",
        }},
        "budgets": {"b": {"call": {"tool": "wire", "effect": "pay"}, "sum": "n", "max": 0.1, "per": "to", "within": "1d", "then": "deny"}},
        "loops": {"times": 3, "longest_cycle": 2, "except": "poll", "then": "deny"},
        "repeats": {"also": "deploy", "except": "ping", "then": "ask"},
        "breakers": false,
    });
    let rules: HistoryRules = serde_json::from_value(written.clone()).unwrap();
    assert_eq!(json!(rules), written);
    assert_eq!(
        rules.tool_names(),
        ["backup", "deploy", "export", "mail", "pay", "ping", "poll", "read_*", "wire"]
    );
}

#[test]
fn the_manuals_examples_load_and_its_defaults_are_the_defaults() {
    let blocks = include_str!("../../../../../docs/history.md").split("```yaml\nhistory:").skip(1);
    let specs: Vec<Value> =
        blocks.map(|rest| json!(load(rest.split("```").next().unwrap()).unwrap())).collect();
    assert_eq!(specs.last(), Some(&json!(load("{}").unwrap())));
}
