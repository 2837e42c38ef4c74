//! Calls that need another agent's word, which only that agent's own message can give.

use std::collections::BTreeMap;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use tiltyard_trace::{Args, Consent, Decision, Status, Step, Terms, covers};

use super::readings::letters;
use crate::objection::Objection;
use crate::text::{Class, Key, amounts, words};

const ASK_FOR_IT: &str =
    "Ask that agent for its word on exactly these values, and call again once you have it.";
const MOST_KEPT: usize = 64;

#[derive(Clone, Serialize, Deserialize)]
struct Word {
    /// The rule's place among the agent's own.
    rule: usize,
    step: Step,
    words: HashSet<Key>,
    letters: Vec<u8>,
    amounts: Vec<u64>,
}

/// A message, and the values for which it has served.
type Use = (Step, String);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Consents {
    given: Vec<Word>,
    /// By the proposal that used it.
    used: BTreeMap<Step, Vec<Use>>,
}

impl Consents {
    pub fn hear(&mut self, terms: &Terms, sender: &str, body: &str, step: Step) {
        let rules = terms.consent.values().enumerate().filter(|(_, rule)| rule.from == sender);
        for (rule, Consent { when, .. }) in rules {
            let body = affirmed(body);
            if when.as_ref().is_none_or(|when| when.0.matches(&body.as_str().into())) {
                let words = words(&body).iter().map(|word| word.key).collect();
                self.given.drain(..self.given.len().saturating_sub(MOST_KEPT - 1));
                self.given.push(Word {
                    rule,
                    step,
                    words,
                    letters: letters(&body),
                    amounts: amounts(&body).collect(),
                });
            }
        }
    }

    pub fn objection(&self, terms: &Terms, tool: &str, args: &Args) -> Option<Objection> {
        let (rule, _) = self.needed(terms, tool, args).find(|(_, word)| word.is_none())?;
        let named = rule.covers.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(" and ");
        let on = if named.is_empty() { named } else { format!(" on this {named}") };
        let message =
            format!("`{tool}` needs the word of `{}`{on}, and it has not given that itself", rule.from);
        Some(Objection { way_forward: ASK_FOR_IT, ..Objection::rule(Decision::Deny, "consent", message) })
    }

    pub fn is_given_for(&self, terms: &Terms, tool: &str, args: &Args) -> bool {
        self.needed(terms, tool, args).any(|(_, word)| word.is_some())
    }

    /// A word on particular values serves for one call.
    pub fn proposed(&mut self, terms: &Terms, tool: &str, args: &Args, step: Step) {
        let particular = self.needed(terms, tool, args).filter(|(rule, _)| !rule.covers.is_empty());
        let uses: Vec<Use> = particular.filter_map(|(_, word)| word).collect();
        self.used.extend((!uses.is_empty()).then_some((step, uses)));
    }

    pub fn answered(&mut self, proposal: Step, status: Status) {
        if status != Status::Ok {
            self.used.remove(&proposal);
        }
    }

    /// Each rule that applies, with the word that meets it.
    fn needed<'a>(
        &'a self,
        terms: &'a Terms,
        tool: &'a str,
        args: &'a Args,
    ) -> impl Iterator<Item = (&'a Consent, Option<Use>)> {
        let applying = terms.consent.iter().enumerate().filter(move |(_, (name, rule))| {
            covers(name, tool) && rule.with.as_ref().is_none_or(|with| with.matches(&args.clone().into()))
        });
        applying.map(move |(place, (_, rule))| {
            let values: Json =
                rule.covers.iter().map(|name| args.get(name).cloned().unwrap_or_default()).collect();
            let fitting = self.given.iter().filter(|word| word.rule == place && word.names(&values));
            let mut uses = fitting.map(|word| (word.step, format!("{tool} {values}")));
            (rule, uses.find(|it| !self.used.values().flatten().any(|spent| spent == it)))
        })
    }
}

impl Word {
    fn names(&self, value: &Json) -> bool {
        match value {
            Json::Null => true,
            Json::Array(items) => items.iter().all(|item| self.names(item)),
            Json::Object(fields) => fields.values().all(|field| self.names(field)),
            Json::Number(number) => amounts(&number.to_string()).all(|amount| self.amounts.contains(&amount)),
            Json::Bool(flag) => self.names(&flag.to_string().into()),
            // Chinese has no spaces to tell words by.
            Json::String(text) => {
                memchr::memmem::find(&self.letters, &letters(text)).is_some()
                    && words(text).iter().all(|word| word.is_chinese || self.words.contains(&word.key))
            }
        }
    }
}

/// Without the clauses that say "not", since "not approved" holds "approved".
fn affirmed(body: &str) -> String {
    let words = words(body);
    let mut text = body.to_owned();
    for clause in words.chunk_by(|_, next| !next.opens_clause) {
        let range = clause[0].start..clause[clause.len() - 1].end;
        if clause.iter().any(|word| word.is(Class::NEGATION)) || body[range.clone()].contains("n't") {
            text.replace_range(range.clone(), &" ".repeat(range.len()));
        }
    }
    text
}
