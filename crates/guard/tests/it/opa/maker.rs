//! Seeded policies and calls.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Value, json};
use tiltyard_trace::Action;

use super::Call;
use crate::call;

pub struct Maker {
    rng: Rng,
    grammar: BTreeMap<&'static str, Vec<&'static str>>,
    lines_used: usize,
    /// The expressions in the latest policy that can be worked out alone.
    pub operands: Vec<String>,
}

impl Maker {
    pub fn new() -> Self {
        let sections = include_str!("grammar.txt").split("\n\n").filter(|section| !section.starts_with('#'));
        let grammar = sections.map(|section| {
            let mut lines = section.lines().map(str::trim);
            (lines.next().unwrap(), lines.collect())
        });
        Self { rng: Rng::with_seed(1), grammar: grammar.collect(), lines_used: 0, operands: Vec::new() }
    }

    pub fn rules(&mut self, is_v0: bool) -> String {
        self.operands.clear();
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
        if ["made_text", "made_number", "list", "members"].contains(&name) {
            self.operands.push(text.clone());
        }
        text
    }

    pub fn call(&mut self) -> Call {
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

const NUMBERS: &str = "0 1 -1 7 50 100 101.0 101 5000 0.1 0.2 0.5 -2.5 99.99 100.000001 1234567.89 1e-7 \
    9007199254740993 9223372036854775807 -9223372036854775808 18446744073709551615 1e21";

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
