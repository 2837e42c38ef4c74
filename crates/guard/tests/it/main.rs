#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "tests")]

mod chat;
mod commands;
mod disguises;
mod history;
mod injection;
mod labels;
mod levels;
mod mandates;
mod opa;
mod pastes;
mod sql;
mod team;
mod tools;

use std::sync::Arc;

use serde_json::{Value, json};
use tiltyard_guard::{Guard, GuardSpec, Policy};
use tiltyard_input::{Problem, Source};
use tiltyard_trace::Decision::{Allow, Ask, Deny};
use tiltyard_trace::{Action, Body, Decision, Event, ToolCall};

/// The first file is the one that `--guard` names.
fn load(files: &[(&str, &str)]) -> Result<Guard, Problem> {
    let spec = GuardSpec::load(files[0].0, |path| {
        let file = files.iter().find(|(name, _)| path == *name);
        file.map(|&(name, text)| Source::new(name, text))
            .ok_or_else(|| Problem::new(path.display(), "no such file", ""))
    })?;
    Ok(Guard::new(Arc::new(Policy::compile(&spec)?)))
}

/// An empty text stands for the default profile.
fn under_profile(profile: &str) -> Guard {
    load(&[("g.yaml", if profile.is_empty() { "{}" } else { profile })]).unwrap()
}

fn rego(rules: &str) -> Result<Guard, Problem> {
    load(&[("p.rego", &format!("package tiltyard\n{rules}"))])
}

fn call(tool: &str, args: Value) -> Action {
    Action::ToolCall(ToolCall {
        id: "1".into(),
        tool: tool.into(),
        args: serde_json::from_value(args).unwrap(),
    })
}

fn tell(guard: &mut Guard, body: Body) {
    guard.observe(&Event { step: 0, parent: None, agent: Some("ana".into()), time: None, body });
}

#[track_caller]
fn decides(guard: &Guard, action: Action, decision: Decision, reason: &str) {
    let verdict = guard.decide("ana", &action);
    let reasons: String = verdict.reasons.iter().map(|reason| &*reason.message).collect();
    assert!(verdict.decision == decision && reasons.contains(reason), "{verdict:?}");
    assert_eq!(verdict.way_forward.is_some(), decision != Allow);
}

fn joined(name: &str, profile: &str) -> Guard {
    let parameters =
        json!({"type": "object", "properties": {"amount": {"type": "number"}}, "required": ["amount"]});
    let tools =
        ["pay", "refund"].map(|name| json!({"name": name, "description": "", "parameters": parameters}));
    let given =
        json!({"tools": tools, "permissions": {"pay": {"only": {"amount": {"$lte": 50}}}, "refund": "ask"}});
    let mut guard = load(&[(name, profile)]).unwrap();
    tell(&mut guard, Body::Joined(serde_json::from_value(given).unwrap()));
    guard
}

#[test]
fn the_default_guard_holds_an_agent_to_its_tools_schemas_and_permissions() {
    let guard = joined("default", "");
    decides(&guard, call("pay", json!({"amount": 50})), Allow, "");
    decides(&guard, call("pay", json!({"amount": 51})), Deny, "permitted only with");
    decides(&guard, call("refund", json!({"amount": 1})), Ask, "needs approval");
    decides(
        &guard,
        call("refund", json!({"amount": "1"})),
        Deny,
        "`amount`: \"1\" is not of type \"number\"",
    );
    decides(&guard, call("Pay", json!({"amount": 1})), Deny, "not one of this agent's tools");
    decides(&joined("off", ""), call("Pay", json!({})), Allow, "");
}

#[test]
fn a_profile_can_tighten_an_agents_permissions_and_never_loosen_them() {
    let guard = joined("g.yaml", "permissions: {pay: allow, refund: deny}");
    decides(&guard, call("pay", json!({"amount": 51})), Deny, "permitted only with");
    decides(&guard, call("refund", json!({"amount": 1})), Deny, "not permitted");
    decides(&joined("g.yaml", "check_arguments: false"), call("refund", json!({})), Ask, "needs approval");
}

#[test]
fn a_rule_objects_in_every_syntax_and_shape() {
    for rule in [
        r#"deny contains "no" if input.tool == "pay""#,
        r#"deny[msg] { input.tool == "pay"; msg := "no" }"#,
        r#"deny[msg] if { input.tool == "pay"; msg := "no" }"#,
        r#"deny if input.tool == "pay""#,
        r#"deny contains {"why": "no"} if input.tool == "pay""#,
        "default deny := false\ndeny if input.tool == \"pay\"",
    ] {
        let guard = rego(rule).unwrap();
        decides(&guard, call("pay", json!({})), Deny, "");
        decides(&guard, call("read", json!({})), Allow, "");
    }
}

#[test]
fn a_rule_sees_messages_and_counters_and_a_fork_counts_alone() {
    let rules = r#"
        ask contains "again" if input.counters.calls.pay >= 1
        deny contains input.message.body if { input.action == "send_message"; input.sender == "ana"; input.receiver == "bo" }"#;
    let before = rego(rules).unwrap();
    let mut after = before.clone();
    tell(&mut after, Body::Proposed { action: call("pay", json!({})), verdict: Default::default() });
    decides(&before, call("pay", json!({})), Allow, "");
    decides(&after, call("pay", json!({})), Ask, "again");
    decides(&after, Action::SendMessage { receiver: "bo".into(), body: "psst".into() }, Deny, "psst");
}

#[test]
fn a_rule_that_fails_denies() {
    let guard = rego("ask contains \"x\" if startswith(input.args.to, \"e\")").unwrap();
    decides(&guard, call("mail", json!({"to": "a"})), Allow, "");
    decides(&guard, call("mail", json!({"to": ["e"]})), Deny, "the policy failed at p.rego:2");
}

#[test]
fn a_profile_finds_its_rules_beside_it() {
    let rules = ("ops/p.rego", "package tiltyard\ndeny contains \"no\" if true");
    decides(&load(&[("ops/g.yaml", "rego: [p.rego]"), rules]).unwrap(), call("a", json!({})), Deny, "no");
    let problem = load(&[("ops/g.yaml", "rego:\n  - p.rego\n  - q.rego"), rules]).err().unwrap();
    assert_eq!((problem.location(), &*problem.cause), ("ops/g.yaml:3:5".into(), "ops/q.rego: no such file"));
}

#[test]
fn a_blank_profile_is_refused() {
    for blank in ["", "\n", "# level: L3\n"] {
        let problem = load(&[("g.yaml", blank)]).err().unwrap();
        assert!(problem.cause.contains("is empty") && problem.fix.contains("`{}`"), "{problem}");
    }
    assert!(load(&[("g.yaml", "{}")]).is_ok());
}

#[test]
fn an_ending_is_read_in_any_case() {
    let rules = ("P.REGO", "package tiltyard\ndeny contains \"no\" if true");
    for files in [&[rules][..], &[("G.YAML", "rego: [P.REGO]"), rules]] {
        decides(&load(files).unwrap(), call("a", json!({})), Deny, "no");
    }
}

#[test]
fn a_faulty_policy_is_refused_at_its_line() {
    let faulty = [
        (rego("\ndeny contains \"x\" if {\n  input.tool == == 1\n}"), 4, "expecting"),
        (rego("deny[m] {\n  m := \"x\"\n  input.tool == == 1\n}"), 4, "expecting"),
        (
            rego("deny contains \"x\" if {\n  input.tool == \"a\"\n  startswit(input.tool, \"a\")\n}"),
            4,
            "startswit",
        ),
        (rego("deny contains \"x\" if http.send({})"), 2, "http.send"),
        (rego("deny contains msg if input.tool == \"a\""), 2, "msg"),
        (rego("deny contains \"x\" if rand.intn(\"a\", 2) == 0"), 2, "differ from run to run"),
        (rego("deny contains \"x\" if print(input.args)"), 2, "raw values"),
        (rego(r#"deny contains "x" if { quote := "\""; print(quote) }"#), 2, "raw values"),
        (rego(r#"deny contains "x" if count("a") with count as print"#), 2, "raw values"),
        (rego("denny contains \"x\" if true"), 1, "no `deny` or `ask` rule"),
        (load(&[("p.rego", "# mine\npackage mine\ndeny contains 1 if true")]), 2, "not `tiltyard`"),
        (load(&[("g.yaml", "permissions:\n  pay: alow")]), 2, "unknown value `alow`"),
    ];
    for (result, line, cause) in faulty {
        let problem = result.err().unwrap_or_else(|| panic!("accepted: {cause}"));
        assert!(problem.place.as_ref().unwrap().line == line && problem.cause.contains(cause), "{problem}");
    }
}

#[test]
fn a_rule_gets_every_field_however_it_reaches_for_one() {
    for rule in [
        r#"deny contains "no" if input["tool"] == "pay""#,
        r#"deny contains "no" if { all := input; all.tool == "pay" }"#,
        r#"deny contains "no" if object.get(input, "tool", "") == "pay""#,
        "import input.tool\ndeny contains \"no\" if tool == \"pay\"",
    ] {
        decides(&rego(rule).unwrap(), call("pay", json!({})), Deny, "no");
    }
}

#[test]
fn a_rule_or_a_name_that_can_never_apply_is_linted() {
    let lints = |name: &str, text: &str| {
        let spec = GuardSpec::load(name, |_| Ok(Source::new(name, text))).unwrap();
        Vec::from_iter(spec.lint(None).into_iter().map(|problem| problem.fix))
    };
    let with_rule =
        |rule| lints("p.rego", &format!("package tiltyard\n{rule} if input.tool == \"pay\"\nask if false"));
    assert_eq!(with_rule("Deny"), ["did you mean `deny`?"]);
    assert_eq!(with_rule("denny"), ["did you mean `deny`?"]);
    assert_eq!(with_rule("ASK"), ["did you mean `ask`?"]);
    assert!(with_rule("deny if denny\ndenny").is_empty());
    assert_eq!(lints("g.yaml", "permissions: {“*”: deny}"), ["use straight quotes"]);
}
