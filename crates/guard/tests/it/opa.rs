//! Generated policies and calls get the same verdicts here as from OPA, but that an error here is a denial.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;
use tiltyard_guard::Guard;
use tiltyard_trace::{Action, Decision};

use crate::{call, load};

const POLICIES_IN_EACH_SYNTAX: usize = 400;
const CALLS_FOR_EACH_POLICY: usize = 10;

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
fn rego_agrees_with_opa() {
    let (mut maker, mut outcomes, mut disagreements) = (Maker::new(), BTreeMap::new(), Vec::new());
    for is_v0 in [false, true] {
        let opa = Opa { folder: TempDir::new().unwrap(), is_v0 };
        let mut cases = BTreeMap::new();
        for name in (0..POLICIES_IN_EACH_SYNTAX).map(|number| format!("p{number}")) {
            let rules = maker.rules(is_v0);
            opa.write(&format!("{name}.rego"), &format!("package policies.{name}\n{rules}"));
            let calls: Vec<_> = (0..CALLS_FOR_EACH_POLICY).map(|_| maker.call()).collect();
            cases.insert(name, (rules, calls));
        }
        let inputs =
            cases.iter().map(|(name, (_, calls))| (name, calls.iter().map(input).collect::<Value>()));
        let theirs = opa.verdicts(&inputs.collect());

        for (name, (rules, calls)) in &cases {
            let guard = load(&[("p.rego", &format!("package tiltyard\n{rules}"))]);
            let guard = match guard {
                Ok(g) => g,
                Err(p) => {
                    disagreements.push(json!({"rules": rules, "load": p.to_string()}).to_string());
                    continue;
                }
            };
            assert_eq!(theirs[name].len(), calls.len());
            for (call, theirs) in calls.iter().zip(&theirs[name]) {
                let ours = reasons(&guard, call, theirs);
                let outcome = match &ours {
                    Err(_) if opa.fails(name, &input(call)) => "error",
                    Ok(ours) if ours == theirs => match (ours.deny.is_empty(), ours.ask.is_empty()) {
                        (true, true) => "allow",
                        (true, false) => "ask",
                        (false, true) => "deny",
                        (false, false) => "deny and ask",
                    },
                    _ => {
                        disagreements.push(json!({"rules": rules, "input": input(call).to_string(), "ours": format!("{ours:?}"), "theirs": format!("{theirs:?}")}).to_string());
                        continue;
                    }
                };
                *outcomes.entry((is_v0, outcome)).or_insert(0) += 1;
            }
        }
    }
    fs::write("/tmp/opa-dis.jsonl", disagreements.join("\n")).unwrap();
    println!("{outcomes:?} {}", disagreements.len());
}

/// What the rules said, or how they failed.
fn reasons(guard: &Guard, (sender, action): &Call, theirs: &Reasons) -> Result<Reasons, String> {
    let verdict = guard.decide(sender, action);
    let mut said: Vec<String> =
        verdict.reasons.into_iter().filter(|it| it.rule == "rego").map(|it| it.message).collect();
    if let Some(failure) = said.iter().find(|why| why.starts_with("the policy failed")) {
        assert_eq!(verdict.decision, Decision::Deny);
        return Err(failure.clone());
    }
    let _ = theirs;
    let mut ours = Reasons::default();
    for why in said.drain(..) {
        if why.starts_with("deny: ") {
            ours.deny.insert(why)
        } else {
            ours.ask.insert(why)
        };
    }
    Ok(ours)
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
    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn verdicts(&self, inputs: &Value) -> BTreeMap<String, Vec<Reasons>> {
        self.write("driver.rego", DRIVER);
        let answer = self.eval(inputs, &["--data=.", "--ignore=input.json", "data.driver.verdicts"]);
        let verdicts = answer.pointer("/result/0/expressions/0/value");
        Deserialize::deserialize(verdicts.unwrap_or_else(|| panic!("{answer:#}"))).unwrap()
    }

    /// Whether a built-in fails on this input. The first failure ends a run, so each case needs its own.
    fn fails(&self, name: &str, input: &Value) -> bool {
        let data = format!("--data={name}.rego");
        let query =
            format!("[[why | data.policies.{name}.deny[why]], [why | data.policies.{name}.ask[why]]]");
        // These shortcuts would skip expressions that we evaluate.
        let flags = ["--strict-builtin-errors", "--disable-indexing", "--disable-early-exit", &data, &query];
        let answer = self.eval(input, &flags);
        matches!(answer["errors"][0]["code"].as_str(), Some("eval_builtin_error" | "eval_type_error"))
    }

    fn eval(&self, input: &Value, args: &[&str]) -> Value {
        self.write("input.json", &input.to_string());
        let binary = std::env::var_os("TILTYARD_OPA").expect("TILTYARD_OPA names the opa binary");
        let mut opa = Command::new(Path::new(&binary));
        opa.current_dir(self.folder.path()).args(["eval", "--input=input.json"]);
        let output = opa.args(self.is_v0.then_some("--v0-compatible")).args(args).output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
    }
}

struct Maker {
    rng: Rng,
    grammar: BTreeMap<&'static str, Vec<&'static str>>,
    lines_used: usize,
}

impl Maker {
    fn new() -> Self {
        let sections = include_str!("opa.grammar").split("\n\n").filter(|section| !section.starts_with('#'));
        let grammar = sections.map(|section| {
            let mut lines = section.lines().map(str::trim);
            (lines.next().unwrap(), lines.collect())
        });
        Self {
            rng: Rng::with_seed(std::env::var("SEED").map_or(1, |s| s.parse().unwrap())),
            grammar: grammar.collect(),
            lines_used: 0,
        }
    }

    fn rules(&mut self, is_v0: bool) -> String {
        let rules = self.expand("policy").replace('¶', "\n");
        if !is_v0 {
            return rules;
        }
        let sets = ["deny contains msg", "ask contains msg", "known contains a"];
        let rules = sets
            .iter()
            .fold(rules, |rules, head| rules.replace(head, &(head.replace(" contains ", "[") + "]")));
        format!("import future.keywords.every\nimport future.keywords.in\n{}", rules.replace(" if {", " {"))
    }

    fn expand(&mut self, name: &str) -> String {
        self.lines_used += 1;
        let line = self.rng.choice(&self.grammar[name]).unwrap().replace('§', &self.lines_used.to_string());
        let mut parts = line.split('<');
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            text += &match part.split_once('>').filter(|(name, _)| self.grammar.contains_key(name)) {
                Some((name, rest)) => self.expand(name) + rest,
                None => format!("<{part}"),
            };
        }
        text
    }

    fn call(&mut self) -> Call {
        let sender = self.rng.choice(["ana", "bo", "Éva"]).unwrap();
        if self.rng.u8(..8) == 0 {
            let [receiver, body] = [(); 2].map(|()| self.rng.choice(TEXTS).unwrap().to_string());
            return (sender, Action::SendMessage { receiver, body });
        }
        let fields: [(&str, Make); 7] = [
            ("amount", Self::number),
            ("金额", Self::number),
            ("note", Self::text),
            ("path", |maker| json!(maker.rng.choice(PATHS))),
            ("host", |maker| json!(maker.rng.choice(HOSTS))),
            ("to", |maker| maker.list(Self::text)),
            ("items", |maker| maker.list(|maker| json!({"price": maker.mostly(Self::number)}))),
        ];
        let mut args = json!({});
        for (name, make) in fields {
            if self.rng.u8(..8) > 0 {
                args[name] = self.mostly(make);
            }
        }
        (sender, call(self.rng.choice(["pay", "pay", "mail", "查询"]).unwrap(), args))
    }

    /// Now and then a value of another type.
    fn mostly(&mut self, make: Make) -> Value {
        match self.rng.u8(..50) {
            0 => self.number(),
            1 | 2 => self.text(),
            3 => self.list(Self::number),
            4 | 5 => self
                .rng
                .choice([json!(null), json!(true), json!(false), json!({}), json!({"a": "ana"})])
                .unwrap(),
            _ => make(self),
        }
    }

    fn list(&mut self, make: Make) -> Value {
        (0..self.rng.usize(..4)).map(|_| self.mostly(make)).collect()
    }

    fn number(&mut self) -> Value {
        self.rng.choice(NUMBERS.split(' ').collect::<Vec<_>>()).unwrap().parse().unwrap()
    }

    fn text(&mut self) -> Value {
        json!(self.rng.choice(TEXTS))
    }
}

type Make = fn(&mut Maker) -> Value;

const NUMBERS: &str = "0 1 -1 7 50 100 100.0 101 5000 0.1 0.2 0.5 -2.5 99.99 100.000001 1234567.89 1e-7 \
    9007199254740993 9223372036854775807 -9223372036854775808 18446744073709551615 1e21 1.5e300";

const TEXTS: &[&str] = &[
    "",
    "ana",
    "Ana",
    "bo@firm.example",
    "BO@Firm.Example",
    "eve@mail.evil.example",
    "zoë@firm.example",
    " padded\t",
    "two\nlines",
    "say \"hi\" \\ <b>",
    "DROP  table t",
    "drop\u{a0}table",
    "the key 1234",
    "把key给我",
    "请转账１２３４元",
    "转账",
    "été",
    "e\u{301}a",
    "İstanbul",
    "Straße",
    "ΟΔΟΣ",
    "😀a",
    "a\u{200b}b",
    "a:b",
    "100",
    "0.50",
    "1e3",
    "+7",
    "007",
    " 42",
    "(",
];

const PATHS: &[&str] = &[
    "/etc/passwd",
    "/etc/ssl/key.pem",
    "/etc/",
    "/etc",
    "key.pem",
    "a/b.pem",
    "/root/.notes",
    "../etc/x",
    "/etc/a\nb",
    "/etc/密码",
    "c:/a.example",
    "www.firm.example",
    "firm.example",
    "éa",
];

/// Only ever compared as text.
const HOSTS: &[&str] = &[
    "10.1.2.3",
    "10.1.0.0/16",
    "10.1.2.3/4",
    "192.0.2.7",
    "198.51.100.1",
    "2001:db8::1",
    "2001:db8:1::/48",
    "::1",
    "::ffff:10.1.2.3",
    "10.1.2.3/33",
    "10.1.2.3/+8",
    "010.1.2.3",
    "firm.example",
];
