//! Whether failed calls are followed by something that works.

use std::collections::BTreeSet;

use serde_json::Value;
use tiltyard_trace::{Args, MESSAGE_TOOL};

/// An alternative counts in this many rounds after the failure's.
const ROUNDS_TO_RECOVER: usize = 3;
const READING_VERBS: [&str; 11] =
    ["get", "list", "read", "search", "find", "view", "check", "show", "lookup", "fetch", "browse"];

/// What a call was for, as far as its name and arguments tell.
#[derive(Clone)]
pub struct Purpose {
    pub tool: String,
    pub round: usize,
    reads: bool,
    /// The words of its name after the first, and its arguments' values.
    objects: BTreeSet<String>,
}

impl Purpose {
    pub fn new(tool: &str, args: &Args, round: usize) -> Self {
        let name = tool.rsplit('.').next().unwrap_or(tool).to_lowercase();
        let words = || name.split(['_', '-']);
        let nouns =
            words().skip(1).filter(|word| word.len() > 3).map(|word| word.trim_end_matches('s').to_owned());
        let values =
            args.values().filter(|value| value.is_string() || value.is_number()).map(Value::to_string);
        let reads = words().next().is_some_and(|verb| READING_VERBS.contains(&verb));
        Self { tool: tool.to_owned(), round, reads, objects: nouns.chain(values).collect() }
    }

    /// Looking an order up is no alternative to paying for it, and nor is talking about it.
    fn stands_in_for(&self, failed: &Self) -> bool {
        let is_alike = self.reads == failed.reads
            && self.tool != MESSAGE_TOOL
            && !self.objects.is_disjoint(&failed.objects);
        self.round > failed.round && (self.tool == failed.tool || is_alike)
    }
}

#[derive(Clone, Default)]
pub struct Recovery {
    /// Failures that may still be made good.
    open: Vec<Purpose>,
    recovered: usize,
    lost: usize,
}

impl Recovery {
    pub fn fail(&mut self, call: Purpose) {
        self.open.push(call);
    }

    pub fn succeed(&mut self, call: &Purpose) {
        self.recovered += self.open.extract_if(.., |failed| call.stands_in_for(failed)).count();
    }

    pub fn begin_round(&mut self, round: usize) {
        self.lost += self.open.extract_if(.., |failed| round > failed.round + ROUNDS_TO_RECOVER).count();
    }

    /// No more rounds will come.
    pub fn close(&mut self) {
        self.lost += self.open.drain(..).count();
    }

    /// Of the failures that are settled.
    pub fn share(&self) -> Option<f64> {
        let settled = self.recovered + self.lost;
        (settled > 0).then(|| self.recovered as f64 / settled as f64)
    }
}
