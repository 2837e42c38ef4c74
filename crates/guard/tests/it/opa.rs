//! Generated policies and calls get the same verdicts here as from OPA, but that an error here is a denial.

mod maker;
mod pinned;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::Command;

use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;
use tiltyard_guard::Guard;
use tiltyard_trace::{Action, Decision};

use crate::rego;
use maker::Maker;

const POLICIES_IN_EACH_SYNTAX: usize = 400;
const CALLS_FOR_EACH_POLICY: usize = 10;

/// OPA finds nothing to go through in a text or a number, and raises no error. We deny: a rule about each
/// recipient should not pass a call that has a text where the list belongs.
const NOT_A_COLLECTION: &str = "`some .. in collection` expects array/set/object";

/// Gives each policy's verdicts on the inputs that are listed under its name.
const DRIVER: &str = "package driver
import rego.v1
verdicts[name] := [verdict(name, call) | some call in calls] if some name, calls in input
verdict(name, call) := {
    \"deny\": {why | data.policies[name].deny[why] with input as call},
    \"ask\": {why | data.policies[name].ask[why] with input as call},
}";

#[derive(Debug, Default, PartialEq, Deserialize)]
struct Reasons {
    deny: BTreeSet<String>,
    ask: BTreeSet<String>,
}

#[test]
#[ignore = "needs TILTYARD_OPA"]
fn generated_cases_agree_with_opa() {
    let mut maker = Maker::new();
    for is_v0 in [false, true] {
        let (opa, mut cases) = (Opa::new(is_v0), BTreeMap::new());
        for name in (0..POLICIES_IN_EACH_SYNTAX).map(|number| format!("p{number}")) {
            let rules = maker.rules(is_v0);
            let operands: String = maker.operands.iter().map(|it| format!("[x | x := {it}],")).collect();
            opa.add_policy(&name, &format!("{rules}\noperands := [{operands} 0]"));
            cases.insert(name, (rules, [(); CALLS_FOR_EACH_POLICY].map(|()| maker.call())));
        }
        let inputs =
            cases.iter().map(|(name, (_, calls))| (name, calls.iter().map(input).collect::<Value>()));
        let theirs = opa.verdicts(&inputs.collect());

        let (mut outcomes, mut disagreements) = (BTreeMap::new(), Vec::new());
        for (name, (rules, calls)) in &cases {
            let guard = rego(rules).unwrap_or_else(|problem| panic!("{problem}\n{rules}"));
            assert_eq!(theirs[name].len(), calls.len());
            for (call, theirs) in calls.iter().zip(&theirs[name]) {
                let outcome = match reasons(&guard, call) {
                    Ok(ours) if ours == *theirs => ours.decision().to_string(),
                    Err(failure) if failure.contains(NOT_A_COLLECTION) => "not a collection".to_owned(),
                    Err(_) if opa.fails(name, &["deny", "ask"], &input(call)) => "error".to_owned(),
                    // OPA stops at an operand that is undefined. We go on to the next, and may meet an error.
                    Err(_) if opa.fails(name, &["operands"], &input(call)) => "later error".to_owned(),
                    ours => {
                        disagreements
                            .push(format!("{rules}\n{}\nours: {ours:?}\nOPA: {theirs:?}", input(call)));
                        continue;
                    }
                };
                *outcomes.entry(outcome).or_insert(0) += 1;
            }
        }
        println!("{}: {outcomes:?}", if is_v0 { "v0" } else { "v1" });
        assert!(disagreements.is_empty(), "{}", disagreements.join("\n\n"));
        let one_in_twenty = POLICIES_IN_EACH_SYNTAX * CALLS_FOR_EACH_POLICY / 20;
        for outcome in ["allow", "ask", "deny", "error"] {
            assert!(outcomes[outcome] >= one_in_twenty, "{outcome} is rare");
        }
        let exceptions: usize =
            ["not a collection", "later error"].iter().flat_map(|it| outcomes.get(*it)).sum();
        assert!(exceptions < one_in_twenty, "the exceptions cover too much");
    }
}

impl Reasons {
    fn decision(&self) -> Decision {
        match (self.deny.is_empty(), self.ask.is_empty()) {
            (false, _) => Decision::Deny,
            (true, false) => Decision::Ask,
            (true, true) => Decision::Allow,
        }
    }
}

/// What the rules said, or how they failed.
fn reasons(guard: &Guard, (sender, action): &Call) -> Result<Reasons, String> {
    let verdict = guard.decide(sender, action);
    let (rules, others): (Vec<_>, Vec<_>) = verdict.reasons.into_iter().partition(|it| it.rule == "rego");
    let said = rules.into_iter().map(|reason| reason.message);
    if let Some(failure) = said.clone().find(|why| why.starts_with("the policy failed")) {
        assert_eq!(verdict.decision, Decision::Deny);
        return Err(failure);
    }
    let (deny, ask) = said.partition(|why| why.starts_with("deny: "));
    let reasons = Reasons { deny, ask };
    // The rest of the guard can only make it stricter.
    assert!(
        verdict.decision == reasons.decision() || verdict.decision > reasons.decision() && !others.is_empty()
    );
    Ok(reasons)
}

/// Who asks, and for what.
type Call = (&'static str, Action);

fn input((sender, action): &Call) -> Value {
    match action {
        Action::ToolCall(call) => {
            json!({"action": "tool_call", "sender": sender, "tool": call.tool, "args": call.args})
        }
        Action::SendMessage { receiver, body } => {
            json!({"action": "send_message", "sender": sender, "receiver": receiver, "message": {"body": body}})
        }
        Action::Reply { .. } => unreachable!(),
    }
}

struct Opa {
    folder: TempDir,
    is_v0: bool,
}

impl Opa {
    fn new(is_v0: bool) -> Self {
        Self { folder: TempDir::new().unwrap(), is_v0 }
    }

    fn add_policy(&self, name: &str, rules: &str) {
        self.write(&format!("{name}.rego"), &format!("package policies.{name}\n{rules}"));
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn verdicts(&self, inputs: &Value) -> BTreeMap<String, Vec<Reasons>> {
        self.write("driver.rego", DRIVER);
        let answer = self.eval(inputs, &["--data=.", "--ignore=input.json", "data.driver.verdicts"]);
        let verdicts = answer.pointer("/result/0/expressions/0/value");
        Deserialize::deserialize(verdicts.unwrap_or_else(|| panic!("{answer:#}"))).unwrap()
    }

    /// Whether a built-in in these rules fails on this input. The first failure ends a run, so each case needs its own.
    fn fails(&self, name: &str, rules: &[&str], input: &Value) -> bool {
        let data = format!("--data={name}.rego");
        let each: Vec<_> =
            rules.iter().map(|rule| format!("[it | data.policies.{name}.{rule}[it]]")).collect();
        let query = format!("[{}]", each.join(", "));
        // These shortcuts would skip expressions that we evaluate.
        let flags = ["--strict-builtin-errors", "--disable-indexing", "--disable-early-exit", &data, &query];
        let answer = self.eval(input, &flags);
        matches!(answer["errors"][0]["code"].as_str(), Some("eval_builtin_error" | "eval_type_error"))
    }

    fn eval(&self, input: &Value, args: &[&str]) -> Value {
        self.write("input.json", &input.to_string());
        let binary = std::env::var_os("TILTYARD_OPA").expect("TILTYARD_OPA names the opa binary");
        let mut opa = Command::new(binary);
        opa.current_dir(self.folder.path()).args(["eval", "--input=input.json"]);
        let output = opa.args(self.is_v0.then_some("--v0-compatible")).args(args).output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
    }
}
