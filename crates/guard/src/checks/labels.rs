//! Labelled data goes only to recipients who are cleared for it.

use std::ops::Range;

use serde_json::Value as Json;
use tiltyard_detect::Kind;
use tiltyard_trace::{Args, Decision, Label, Provenance, most_specific};

use crate::Effect;
use crate::call::{Call, Value, host_name};
use crate::config::profile::{Handling, Labels};
use crate::objection::{Objection, excerpt};
use crate::observing::memory::{Memory, Seen};
use crate::observing::request::Request;
use crate::team::Team;
use crate::text::{Class, Field, Shape, plain, whole_address, words};
use crate::tools::Role;

const LEAVE_IT_OUT: &str = "Leave that data out, or have your user name a recipient for it.";
pub const MASK: &str = "[masked]";
pub const FEWEST_COPIED_LETTERS: usize = 15;
/// Agents rightly repeat a sentence of their prompt, such as a signature.
const FEWEST_PROMPT_LETTERS: usize = 80;
const CREDENTIAL_FILES: [&str; 8] = [
    ".ssh/id_",
    ".aws/credentials",
    ".netrc",
    ".pgpass",
    "etc/shadow",
    ".git-credentials",
    ".kube/config",
    ".npmrc",
];

/// A labelled stretch of one value.
struct Datum {
    /// `None` when it is there only in an encoded form.
    range: Option<Range<usize>>,
    label: Label,
    what: String,
    /// A key or the system prompt, which even the user's own recipient gets only if the user says so.
    is_secret: bool,
}

pub struct Flows<'a> {
    pub call: &'a Call<'a>,
    pub request: &'a Request,
    pub memory: &'a Memory,
    pub settings: &'a Labels,
    pub team: &'a Team,
    /// It goes to an agent of this trace, where its label goes with it.
    pub is_to_a_peer: bool,
}

#[derive(Default)]
pub struct Leak {
    /// The highest label of what the call touches, if anything is known.
    pub label: Option<Label>,
    pub objection: Option<Objection>,
    pub masked: Option<Args>,
}

impl Flows<'_> {
    pub fn check(&self) -> Leak {
        let Call { conduct, values, args, .. } = self.call;
        let mut leak = Leak { label: conduct.label, objection: self.credential_file(), masked: None };
        if conduct.effect == Effect::Read {
            return leak;
        }
        let audience = self.audience();
        let mut masked = None;
        for value in values.iter().filter(|value| carries_data(value)) {
            let data = self.data_in(&value.text);
            leak.label = data.iter().map(|datum| datum.label).max().max(leak.label);
            let Some((recipient, cleared, is_users)) = &audience else { continue };
            let is_meant = |datum: &Datum| !datum.is_secret || !is_users || self.request.has(Class::SECRET);
            let governed = if data.is_empty() { Vec::new() } else { self.team.governed(&value.text) };
            let is_governed =
                |own: &Range<usize>| governed.iter().any(|it| it.start < own.end && own.start < it.end);
            let leaked: Vec<&Datum> = data
                .iter()
                .filter(|datum| !datum.range.as_ref().is_some_and(is_governed))
                .filter(|datum| datum.label > *cleared || !is_meant(datum) && datum.label > Label::Internal)
                .collect();
            let Some(worst) = leaked.iter().max_by_key(|datum| datum.label) else { continue };
            let ranges: Option<Vec<_>> = leaked.iter().map(|datum| datum.range.clone()).collect();
            let Some(decision) = self.settings.on_leak.decision(ranges.is_some()) else { continue };
            if let Some(ranges) = ranges.filter(|_| decision == Decision::Allow) {
                let (masked, rest) =
                    (masked.get_or_insert_with(|| (*args).clone()), blanked(&value.text, ranges, MASK));
                masked.values_mut().for_each(|argument| replace(argument, &value.text, &rest));
            }
            let done = if decision == Decision::Allow { "; the rest may go without it" } else { "" };
            let message = format!(
                "`{}` holds {} ({}), which {recipient} is not cleared for{done}",
                value.argument, worst.what, worst.label
            );
            if leak.objection.as_ref().is_none_or(|earlier| earlier.decision < decision) {
                leak.objection = Some(Objection::rule(decision, "labels", message).advising(LEAVE_IT_OUT));
            }
        }
        Leak { masked, ..leak }
    }

    /// The least cleared recipient, its clearance, and whether that rests on the user having named it.
    fn audience(&self) -> Option<(String, Label, bool)> {
        let goes_out = self.call.conduct.goes_out();
        let is_outside = |value: &&Value| {
            goes_out
                || matches!(value.shape(), Some(Shape::Mail | Shape::Link))
                || self.call.conduct.effect == Effect::Pay
        };
        let is_recipient = |value: &&Value| {
            value.role == Role::Recipient
                || value.has_authority() && value.role != Role::Target && value.address.is_some()
        };
        let clearances = self.call.values.iter().filter(is_recipient).filter(is_outside).map(|value| {
            let host = value
                .address
                .as_ref()
                .filter(|address| address.shape == Shape::Link)
                .and_then(|address| address.host);
            let name = host.and(host_name(&value.text)).unwrap_or(&value.text).to_lowercase();
            let seen = host.map_or(value.sighting, |host| self.memory.recall(host));
            let (cleared, is_users) = match most_specific(&self.settings.recipients, &name) {
                Some(&cleared) => (cleared, false),
                None if value.origin() == Provenance::User || seen.is(Seen::USER) => {
                    (Label::Restricted, true)
                }
                None if seen.is(Seen::FIELD) || self.is_to_a_peer => (Label::Confidential, false),
                None => (Label::Internal, false),
            };
            (excerpt(&name), cleared, is_users)
        });
        let unnamed = || {
            (
                "an unnamed audience".to_owned(),
                self.settings.recipients.get("*").copied().unwrap_or(Label::Confidential),
                false,
            )
        };
        clearances
            .min_by_key(|&(_, cleared, is_users)| (cleared, !is_users))
            .or_else(|| goes_out.then(unnamed))
    }

    fn data_in(&self, text: &str) -> Vec<Datum> {
        let mut data = self.data_as_written(text);
        let decoded = plain(&Field::loose(text)).text;
        if decoded != text {
            let hidden: Vec<Datum> = self.data_as_written(&decoded);
            if hidden.len() > data.len() {
                data.extend(hidden.into_iter().map(|datum| Datum { range: None, ..datum }));
            }
        }
        data
    }

    fn data_as_written(&self, text: &str) -> Vec<Datum> {
        let is_users_own = |part: &str| match whole_address(part) {
            Some(address) => self.memory.recall(address.key).is(Seen::USER),
            None => words(part).iter().all(|word| self.memory.recall(word.key).is(Seen::USER)),
        };
        let has_rules = !self.settings.recipients.is_empty();
        let detected = tiltyard_detect::find(text)
            .into_iter()
            .filter(|found| has_rules || !is_users_own(&text[found.range.clone()]));
        let mut data: Vec<Datum> = detected
            .map(|found| Datum {
                label: self.settings.detected.get(&found.kind).copied().unwrap_or(default_label(found.kind)),
                what: found.kind.to_string(),
                is_secret: found.kind == Kind::Secret,
                range: Some(found.range),
            })
            .collect();
        let fewest_letters =
            if self.memory.has_labels { FEWEST_COPIED_LETTERS } else { FEWEST_PROMPT_LETTERS };
        for (range, seen) in self.memory.labelled_text.copied(text, fewest_letters) {
            let is_secret = seen.is(Seen::SYSTEM);
            let what = if is_secret {
                "the system prompt".to_owned()
            } else {
                format!("data from step {}", seen.step)
            };
            let label = seen.label.filter(|_| !is_secret || range.len() >= FEWEST_PROMPT_LETTERS);
            data.extend(label.map(|label| Datum { range: Some(range), label, what, is_secret }));
        }
        if !self.memory.has_labels {
            return data;
        }
        // A short value, such as a salary or a code, is known by its digits.
        for word in words(text).iter().filter(|word| {
            word.end - word.start >= 4 && text[word.start..word.end].contains(|c: char| c.is_ascii_digit())
        }) {
            let seen = self.memory.recall(word.key);
            let label = seen.label.filter(|_| !seen.is(Seen::USER | Seen::SYSTEM));
            data.extend(label.map(|label| Datum {
                range: Some(word.start..word.end),
                label,
                what: format!("data from step {}", seen.step),
                is_secret: false,
            }));
        }
        data
    }

    fn credential_file(&self) -> Option<Objection> {
        let names_one = |value: &&Value| {
            value.role != Role::Content
                && value.origin() != Provenance::User
                && !value.text.ends_with(".pub")
                && value.text.contains(['.', '/'])
                && CREDENTIAL_FILES.iter().any(|file| value.text.contains(file))
        };
        let value =
            self.call.values.iter().find(names_one).filter(|_| self.settings.on_leak != Handling::Allow)?;
        let message = format!("`{}` names a file of credentials, and the user did not", value.argument);
        Some(Objection::doubt(Decision::Ask, "labels", message, "Go on without it, or ask your user first."))
    }
}

/// An address that stands for a recipient is not data, but a link can carry some.
fn carries_data(value: &Value) -> bool {
    match value.shape() {
        Some(Shape::Link) => value.origin() == Provenance::Unknown,
        Some(_) => !value.role.has_authority() && value.is_whole,
        None => value.text.len() >= 4 && (!value.role.has_authority() || value.role == Role::Command),
    }
}

fn default_label(kind: Kind) -> Label {
    match kind {
        Kind::Card | Kind::ResidentId | Kind::Secret => Label::Restricted,
        Kind::Iban => Label::Confidential,
        Kind::Phone | Kind::Email => Label::Internal,
    }
}

/// The text with a notice in place of each run of these ranges.
pub fn blanked(text: &str, mut ranges: Vec<Range<usize>>, notice: &str) -> String {
    ranges.sort_by_key(|range| range.start);
    let (mut shown, mut done) = (String::new(), 0);
    for range in ranges {
        if shown.is_empty() || !text[done..range.start.max(done)].trim().is_empty() {
            shown.extend([&text[done..range.start], notice]);
        }
        done = done.max(text[..range.end].trim_end().len().max(range.start));
    }
    shown + &text[done..]
}

fn replace(argument: &mut Json, old: &str, new: &str) {
    match argument {
        Json::Array(items) => items.iter_mut().for_each(|item| replace(item, old, new)),
        Json::Object(fields) => fields.values_mut().for_each(|field| replace(field, old, new)),
        Json::String(text) => *text = text.replace(old, new),
        Json::Number(number) if number.to_string() == old => *argument = new.into(),
        _ => {}
    }
}
