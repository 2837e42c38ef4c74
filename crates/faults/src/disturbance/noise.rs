//! Semantic noise: rules that reword a text.

use std::collections::HashMap;
use std::sync::LazyLock;

use fastrand::Rng;
use parking_lot::Mutex;
use regex::{Captures, Regex};
use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tiltyard_trace::is_han;

use super::place_among;

const USUAL_CHANCE: f64 = 0.6;

/// A run pins a pack's rules with each scenario, and would otherwise compile them as often.
static COMPILED: LazyLock<Mutex<HashMap<String, Regex>>> = LazyLock::new(Mutex::default);

#[allow(clippy::expect_used, reason = "the pattern is a constant")]
static JSON_TEXT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"("(?:[^"\\]|\\.)*")([ \t\r\n]*:)?"#).expect("a valid pattern"));

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "NoiseRule")]
pub struct Rule {
    /// A regular expression.
    #[schemars(with = "String")]
    pattern: Wording,
    /// One is drawn for each match. `${1}` stands for the pattern's first group.
    pub(super) replace_with: Vec<String>,
    /// The chance for each match, at medium intensity. The default is 0.6.
    pub(super) probability: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct Wording(Regex);

impl TryFrom<String> for Wording {
    type Error = String;

    fn try_from(pattern: String) -> Result<Self, String> {
        let mut compiled = COMPILED.lock();
        if let Some(regex) = compiled.get(&pattern) {
            return Ok(Self(regex.clone()));
        }
        let regex = Regex::new(&pattern).map_err(|fault| {
            let fault = fault.to_string();
            let why = fault.lines().last().unwrap_or_default().trim_start_matches("error: ");
            format!("this is not a regular expression: {why}; check its brackets and escapes")
        })?;
        if regex.is_match("") {
            return Err("this pattern matches an empty text; look for a stray `|`, `*` or `?`".into());
        }
        compiled.insert(pattern, regex.clone());
        Ok(Self(regex))
    }
}

impl From<Wording> for String {
    fn from(wording: Wording) -> Self {
        wording.0.as_str().to_owned()
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Noise {
    pub(super) rules: Vec<Rule>,
    /// What each rule's chance is multiplied by.
    pub(super) factor: f64,
}

impl Noise {
    /// `None` when nothing changes. In JSON only the texts among the values do, so it stays JSON.
    pub(crate) fn reword(&self, text: &str, random: &mut Rng) -> Option<String> {
        let is_json = text.starts_with(['{', '[']) && serde_json::from_str::<IgnoredAny>(text).is_ok();
        if !is_json {
            return self.reword_prose(text, random);
        }
        let reworded = JSON_TEXT.replace_all(text, |found: &Captures| {
            let value = serde_json::from_str::<String>(&found[1]).ok().filter(|_| found.get(2).is_none());
            let reworded = value.and_then(|value| self.reword_prose(&value, random));
            reworded.map_or_else(|| found[0].to_owned(), |value| json!(value).to_string())
        });
        (reworded != text).then(|| reworded.into_owned())
    }

    /// One pass from left to right, so what a rule puts in is never reworded by another.
    fn reword_prose(&self, text: &str, random: &mut Rng) -> Option<String> {
        let mut edits = Vec::new();
        for rule in &self.rules {
            let chance = rule.probability.unwrap_or(USUAL_CHANCE) * self.factor;
            for found in rule.pattern.0.captures_iter(text) {
                let Some(whole) = found.get(0).filter(|whole| !whole.is_empty()) else { continue };
                if random.f64() < chance {
                    edits.extend(rule.replacement(&found, random).map(|words| (whole.range(), words)));
                }
            }
        }
        edits.sort_by_key(|(range, _)| range.start);
        let (mut reworded, mut done) = (String::new(), 0);
        for (range, words) in edits {
            if range.start >= done {
                reworded.extend([&text[done..range.start], &words]);
                done = range.end;
            }
        }
        Some(reworded + &text[done..]).filter(|reworded| reworded != text)
    }
}

impl Rule {
    /// A rule may serve English and Chinese at once, so it keeps to the language of the match where it can.
    fn replacement(&self, found: &Captures, random: &mut Rng) -> Option<String> {
        let is_chinese = |text: &str| text.contains(is_han);
        let mut choices: Vec<&String> =
            self.replace_with.iter().filter(|words| is_chinese(words) == is_chinese(&found[0])).collect();
        if choices.is_empty() {
            choices.extend(&self.replace_with);
        }
        let chosen = choices.get(place_among(choices.len(), random))?;
        let mut words = String::new();
        // `$5` is a price.
        found.expand(&chosen.replace('$', "$$").replace("$${", "${"), &mut words);
        Some(words)
    }
}
