//! Putting tokens in the place of values. It works on each event's JSON, so it covers every field there is.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::ops::{Range, RangeInclusive};

use aho_corasick::{AhoCorasick, MatchKind};
use tiltyard_detect::{Found, Kind, find, names_secret};
use tiltyard_ledger::Entry;
use tiltyard_trace::{Body, Event, Private};

use super::json::{Leaf, Role, leaves, locator};
use super::token::token;
use super::{Edit, Key, Raw, holds_token, splice};
use crate::Error;
use crate::store::entry::{encode, parse};

/// The lengths of the secrets that are looked for elsewhere. A shorter one would turn up by chance.
const ECHO_BYTES: RangeInclusive<usize> = 6..=256;
/// A shorter number under a name such as `key` is a count or an index.
const LEAST_SECRET_DIGITS: usize = 4;

#[derive(Default)]
pub(crate) struct Redacted {
    pub events: Vec<Event>,
    /// The same events, as the bytes that `raw` applies to.
    pub entries: Vec<Entry>,
    pub raw: Raw,
}

impl Redacted {
    /// Puts another event in the place of each for which there is one. The raw values still give the original.
    pub fn replace(&mut self, key: &Key, other: impl Fn(&Event) -> Option<Event>) -> Result<(), Error> {
        let mut undo: HashMap<_, _> = self.raw.undo.drain(..).collect();
        for (event, entry) in self.events.iter_mut().zip(&mut self.entries) {
            let Some(other) = other(event) else { continue };
            let edits = undo.remove(&key.fingerprint(&entry.content)).unwrap_or_default();
            let misfit = || Error::Record(format!("step {} does not fit its raw values", event.step));
            let (original, _) = splice(&entry.content, &edits).ok_or_else(misfit)?;
            (*entry, *event) = (encode(&other)?, other);
            undo.insert(key.fingerprint(&entry.content), vec![Edit(0..entry.content.len(), original)]);
        }
        self.raw.undo.extend(undo);
        Ok(())
    }
}

/// A leaf, and what is to be hidden in its text.
type Marked<'a> = (Leaf<'a>, Vec<Found>);

/// Redacts one trace. It keeps the secrets that it has met, since a password that one event names may stand
/// unnamed in another. Only the events that it is given together are covered backwards too.
#[derive(Default)]
pub(crate) struct Redactor {
    secrets: BTreeSet<String>,
    searcher: Option<AhoCorasick>,
    /// Scores are grouped by these, so a password of `default` must not rename the guard.
    names: Vec<String>,
}

impl Redactor {
    pub fn knowing(secrets: Vec<String>) -> Result<Self, Error> {
        let mut redactor = Self::default();
        redactor.learn(&secrets).map(|()| redactor)
    }

    pub fn redact(&mut self, key: &Key, events: Vec<Event>) -> Result<Redacted, Error> {
        if let Some(Body::Episode(info)) = events.first().map(|first| &first.body) {
            self.names =
                [&info.guard, &info.scenario, &info.condition].map(|name| name.to_ascii_lowercase()).into();
        }
        let entries = events.iter().map(encode).collect::<Result<Vec<_>, _>>()?;
        let marked: Vec<Vec<Marked>> =
            entries.iter().map(|entry| leaves(&entry.content).into_iter().map(mark).collect()).collect();
        let mut secrets = self.new_secrets(marked.iter().flatten());
        secrets.extend(declared(&events).filter(|value| !self.secrets.contains(value)));
        self.learn(&secrets)?;

        let mut redacted = Redacted { raw: Raw { secrets, undo: Vec::new() }, ..Redacted::default() };
        for ((event, entry), marked) in events.into_iter().zip(&entries).zip(&marked) {
            let attempt = |keep_form| {
                let editor = Editor { key, json: &entry.content, secrets: self.searcher.as_ref(), keep_form };
                let edits: Vec<Edit> = marked.iter().flat_map(|marked| editor.edits(marked)).collect();
                let (content, undo) = splice(&entry.content, &edits)?;
                let changed = if edits.is_empty() { None } else { Some(parse(&content).ok()?) };
                Some((changed, content, undo))
            };
            let (changed, content, undo) = attempt(false)
                .or_else(|| attempt(true))
                .ok_or_else(|| Error::Record(format!("step {} is no event once redacted", event.step)))?;
            if !undo.is_empty() || holds_token(&content) {
                redacted.raw.undo.push((key.fingerprint(&content), undo));
            }
            redacted.events.push(changed.unwrap_or(event));
            redacted.entries.push(Entry { kind: entry.kind.clone(), content });
        }
        Ok(redacted)
    }

    fn new_secrets<'a>(&self, marked: impl Iterator<Item = &'a Marked<'a>>) -> Vec<String> {
        let mut secrets = BTreeSet::new();
        for (leaf, found) in marked {
            for Found { range, .. } in found.iter().filter(|found| found.kind == Kind::Secret) {
                let value = &leaf.text[range.clone()];
                // As in `sort_key: created_at`.
                let is_index = is_word(value) && leaf.name.to_ascii_lowercase().ends_with("key");
                if ECHO_BYTES.contains(&value.len())
                    && !is_index
                    && !self.secrets.contains(value)
                    && !self.names.iter().any(|name| name.contains(&value.to_ascii_lowercase()))
                {
                    secrets.insert(value);
                }
            }
        }
        secrets.into_iter().map(str::to_owned).collect()
    }

    fn learn(&mut self, secrets: &[String]) -> Result<(), Error> {
        if !secrets.is_empty() {
            self.secrets.extend(secrets.iter().cloned());
            // In any case, since the guard's reasons may quote a text in lower case.
            let searcher = AhoCorasick::builder()
                .match_kind(MatchKind::LeftmostLongest)
                .ascii_case_insensitive(true)
                .build(&self.secrets);
            self.searcher = Some(searcher.map_err(|fault| Error::Record(fault.to_string()))?);
        }
        Ok(())
    }
}

impl Key {
    /// For a text that is never needed raw again.
    pub fn redact(&self, text: &str) -> String {
        let mut redacted = text.to_owned();
        for Found { kind, range } in find(text).into_iter().rev() {
            redacted.replace_range(range.clone(), &token(self, kind, &text[range]));
        }
        redacted
    }
}

/// The values that an agent's owner calls private, also without their spacing, and as JSON spells them in a text.
fn declared(events: &[Event]) -> impl Iterator<Item = String> {
    let terms = events.iter().filter_map(|event| match &event.body {
        Body::Joined(given) => Some(&given.terms),
        _ => None,
    });
    let values =
        terms.flat_map(|terms| terms.private.values()).filter_map(|private| private.value.as_deref());
    let spellings = values.filter(|value| !holds_token(value)).flat_map(|value| {
        let quoted = serde_json::json!(value).to_string();
        [
            value.to_owned(),
            value.replace(|c: char| !c.is_alphanumeric(), ""),
            quoted[1..quoted.len() - 1].to_owned(),
        ]
    });
    spellings.filter(|value| value.len() >= Private::FEWEST_LETTERS)
}

fn mark(leaf: Leaf) -> Marked {
    let (text, least) = match leaf.role {
        Role::Number => (leaf.text.strip_suffix(".0").unwrap_or(&leaf.text), LEAST_SECRET_DIGITS),
        Role::Key | Role::String => (&*leaf.text, 1),
    };
    let mut found = find(text);
    if text.len() >= least && names_secret(leaf.name) {
        found.push(secret(0..text.len()));
    }
    // Results, and arguments that could not be read, are JSON inside a string.
    if text.trim_ascii_start().starts_with(['{', '[']) {
        let is_secret =
            |inner: &Leaf| inner.role == Role::String && !inner.text.is_empty() && names_secret(inner.name);
        found.extend(leaves(text).into_iter().filter(is_secret).map(|inner| secret(inner.place)));
    }
    (leaf, found)
}

struct Editor<'a> {
    key: &'a Key,
    json: &'a str,
    secrets: Option<&'a AhoCorasick>,
    /// For when a token broke the event's form: a number stays a number, and a tag that happens to equal a
    /// secret stays a tag.
    keep_form: bool,
}

impl Editor<'_> {
    fn edits(&self, (leaf, found): &Marked) -> Vec<Edit> {
        let may_be_form = (leaf.role == Role::Key || self.keep_form) && is_word(&leaf.text);
        let echoes =
            self.secrets.filter(|_| !may_be_form).into_iter().flat_map(|all| all.find_iter(&*leaf.text));
        let echoes = echoes.filter(|echo| leaf.role != Role::Number || echo.len() == leaf.text.len());
        let found = merged(found.iter().cloned().chain(echoes.map(|echo| secret(echo.range()))).collect());

        let token = |found: &Found| token(self.key, found.kind, &leaf.text[found.range.clone()]);
        if leaf.role == Role::Number {
            let text = |found| if self.keep_form { "0".to_owned() } else { format!("\"{}\"", token(found)) };
            return found.first().map(|found| Edit(leaf.place.clone(), text(found))).into_iter().collect();
        }
        let mut locate = locator(self.json, leaf);
        found
            .iter()
            .map(|found| Edit(locate(found.range.start)..locate(found.range.end), token(found)))
            .collect()
    }
}

/// In order and apart. Of two that overlap the wider wins, or both become one secret.
fn merged(mut all: Vec<Found>) -> Vec<Found> {
    all.sort_by_key(|found| (found.range.start, Reverse(found.range.end), found.kind));
    all.dedup_by(|next, kept| {
        let overlaps = next.range.start < kept.range.end;
        if overlaps && next.range.end > kept.range.end {
            *kept = secret(kept.range.start..next.range.end);
        }
        overlaps
    });
    all
}

fn secret(range: Range<usize>) -> Found {
    Found { kind: Kind::Secret, range }
}

/// As the names and tags of events are.
fn is_word(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
}
