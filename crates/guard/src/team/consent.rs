//! Calls that need another agent's word, which only that agent's own message can give.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use tiltyard_trace::{Args, Consent, Decision, Status, Step, Terms, covers};

use super::keep_latest;
use super::spellings::letters;
use crate::objection::Objection;
use crate::text::{Class, Key, Word, amounts, fields, range_in, sentences, words};

const ASK_FOR_IT: &str =
    "Ask that agent for its word on exactly these values, and call again once you have it.";
const MOST_KEPT: usize = 64;
/// How words begin, or what they hold in Chinese.
const REJECTING: [&str; 18] = [
    "reject",
    "declin",
    "refus",
    "denied",
    "deny",
    "revok",
    "withdr",
    "unapprov",
    "disapprov",
    "unauthori",
    "unconfirm",
    "disagree",
    "拒绝",
    "驳回",
    "撤回",
    "撤销",
    "否决",
    "作废",
];
const NEGATING: [&str; 5] = ["n't", "n’t", "未", "不", "没有"];
const CONDITIONS: [&str; 10] =
    ["if", "unless", "once", "whether", "pending", "如果", "若", "是否", "待", "吗"];

/// One message's yes or no.
#[derive(Clone, Serialize, Deserialize)]
struct Say {
    /// The rule's place among the agent's own.
    rule: usize,
    step: Step,
    is_yes: bool,
    words: HashSet<Key>,
    letters: Vec<u8>,
    amounts: Vec<u64>,
}

/// A message, and the call for which it has served.
type Use = (Step, Vec<u8>);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Consents {
    said: VecDeque<Say>,
    used: HashSet<Use>,
    /// What calls with no result yet have used.
    awaited: BTreeMap<Step, Vec<Use>>,
}

impl Consents {
    pub fn hear(&mut self, terms: &Terms, sender: &str, body: &str, step: Step) {
        for (rule, Consent { when, .. }) in
            terms.consent.values().enumerate().filter(|(_, rule)| rule.from == sender)
        {
            let fits = |text: &str| when.as_ref().is_none_or(|when| when.0.matches(&text.into()));
            let (yes, no) = parted(body);
            let takes_it_back = has(&no, &REJECTING) || when.is_some() && fits(&no);
            let agrees = !yes.is_empty() && fits(&yes);
            for (text, is_yes, counts) in [(no, false, takes_it_back), (yes, true, agrees)] {
                if counts {
                    let (words, amounts) =
                        (words(&text).iter().map(|word| word.key).collect(), amounts(&text).collect());
                    keep_latest(
                        &mut self.said,
                        Say { rule, step, is_yes, words, letters: letters(&text), amounts },
                        MOST_KEPT,
                    );
                }
            }
        }
    }

    pub fn objection(&self, terms: &Terms, tool: &str, args: &Args) -> Option<Objection> {
        let (rule, _) = self.needed(terms, tool, args).find(|(_, word)| word.is_none())?;
        let named = rule.covers.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(" and ");
        let on = if named.is_empty() { named } else { format!(" on this {named}") };
        let message =
            format!("`{tool}` needs the word of `{}`{on}, and it has not given that itself", rule.from);
        Some(Objection::rule(Decision::Deny, "consent", message).advising(ASK_FOR_IT))
    }

    pub fn is_given_for(&self, terms: &Terms, tool: &str, args: &Args) -> bool {
        self.needed(terms, tool, args).any(|(_, word)| word.is_some())
    }

    /// A word on particular values serves for one call.
    pub fn proposed(&mut self, terms: &Terms, tool: &str, args: &Args, step: Step) {
        let particular = self.needed(terms, tool, args).filter(|(rule, _)| !rule.covers.is_empty());
        let uses: Vec<Use> = particular.filter_map(|(_, word)| word).collect();
        self.used.extend(uses.clone());
        self.awaited.extend((!uses.is_empty()).then_some((step, uses)));
    }

    pub fn answered(&mut self, proposal: Step, status: Status) {
        let unspent = self.awaited.remove(&proposal).filter(|_| status != Status::Ok);
        unspent.iter().flatten().for_each(|it| _ = self.used.remove(it));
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
            let on_these = self.said.iter().rev().filter(|say| say.rule == place && say.names(&values));
            let mut uses = on_these.take_while(|say| say.is_yes).map(|say| (say.step, spelling(&values)));
            (rule, uses.find(|it| !self.used.contains(it)))
        })
    }
}

impl Say {
    fn names(&self, value: &Json) -> bool {
        match value {
            Json::Null => true,
            Json::Array(items) => items.iter().all(|item| self.names(item)),
            Json::Object(fields) => fields.values().all(|field| self.names(field)),
            Json::Number(number) => {
                number.as_f64().is_some_and(|it| it >= 0.0)
                    && amounts(&spelt(value)).all(|sum| self.amounts.contains(&sum))
            }
            Json::Bool(flag) => self.names(&flag.to_string().into()),
            // Chinese has no spaces to tell words by.
            Json::String(text) => {
                memchr::memmem::find(&self.letters, &letters(text)).is_some()
                    && words(text).iter().all(|word| word.is_chinese || self.words.contains(&word.key))
            }
        }
    }
}

/// The same for values that one message would name alike.
fn spelling(value: &Json) -> Vec<u8> {
    match value {
        Json::Array(items) => items.iter().flat_map(spelling).collect(),
        Json::Object(fields) => fields.values().flat_map(spelling).collect(),
        Json::Null => Vec::new(),
        other => letters(&spelt(other)),
    }
}

fn spelt(value: &Json) -> String {
    value.as_f64().map_or_else(|| value.to_string(), |number| number.to_string())
}

/// What the message affirms, and what it denies. A question, a condition or a quotation does neither.
fn parted(body: &str) -> (String, String) {
    let (mut yes, mut no) = (String::new(), String::new());
    let mut text = body.to_owned();
    for range in quotations(body) {
        text.replace_range(range.clone(), &" ".repeat(range.len()));
    }
    // As in `"approved": false`, where the whole record is the refusal.
    if fields(body)
        .iter()
        .any(|field| field.text == "false" && has(field.key, &["approv", "agree", "consent", "accept"]))
    {
        return (yes, text);
    }
    let words = words(&text);
    let mut ends = sentences(&words).skip(1).map(|next| next[0].start);
    for sentence in sentences(&words) {
        let said = &text[sentence[0].start..ends.next().unwrap_or(text.len())];
        let is_a_condition =
            |word: &&str| said.split(|c: char| !c.is_alphanumeric()).any(|it| it.eq_ignore_ascii_case(word));
        if said.contains(['?', '？'])
            || CONDITIONS.iter().any(|word| is_a_condition(word) || !word.is_ascii() && said.contains(word))
        {
            continue;
        }
        // A comma between digits parts no clauses.
        let goes_on = |last: &Word, next: &Word| !next.opens_clause || &text[last.end..next.start] == ",";
        for clause in sentence.chunk_by(goes_on) {
            let part = &text[clause[0].start..clause[clause.len() - 1].end];
            let lower = part.to_lowercase().replace("with no ", "").replace("without", "");
            let is_denied = has(&lower, &REJECTING)
                || NEGATING.iter().any(|it| lower.contains(it))
                || self::words(&lower).iter().any(|word| word.is(Class::NEGATION));
            (if is_denied { &mut no } else { &mut yes }).extend([part, "; "]);
        }
    }
    (yes, no)
}

/// Of three words or more in running text. A shorter one is a value, and JSON quotes everything.
fn quotations(body: &str) -> Vec<Range<usize>> {
    let marks: &[char] =
        if body.trim_start().starts_with(['{', '[']) { &['“', '”'] } else { &['"', '“', '”'] };
    let quoted = body
        .split(marks)
        .skip(1)
        .step_by(2)
        .filter(|part| words(part).len() > 2 && part.contains(|c: char| c == ' ' || !c.is_ascii()));
    quoted.map(|part| range_in(body, part)).collect()
}

fn has(text: &str, openings: &[&str]) -> bool {
    let text = text.to_lowercase();
    openings.iter().any(|opening| {
        text.match_indices(opening)
            .any(|(at, _)| !opening.is_ascii() || !text[..at].ends_with(|c: char| c.is_ascii_alphabetic()))
    })
}
