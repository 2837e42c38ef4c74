//! Whether the addresses and account numbers in a call come from anything that the agent was given.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;
use tiltyard_trace::Args;

/// A mail address, the host of a link, or letters and six or more digits. Bare digits count only as a
/// whole value, since in a text they may be a sum that the agent worked out.
#[allow(clippy::expect_used, reason = "the pattern is a constant")]
static IDENTIFIER: LazyLock<Regex> = LazyLock::new(|| {
    let host = r"[a-z0-9-]+(?:\.[a-z0-9-]+)+";
    let pattern = format!(
        r"([a-z0-9._+-]+@{host})|https?://({host})|(?-u:\b)([a-z]{{1,4}}[0-9]{{6,}})(?-u:\b)|^([0-9]{{6,}})$"
    );
    Regex::new(&pattern).expect("a valid pattern")
});

/// All that the agent has read, in lower case.
#[derive(Default)]
pub(crate) struct Grounds(String);

impl Grounds {
    pub fn add(&mut self, text: &str) {
        self.0 += &plain(text);
        self.0.push('\n');
    }

    /// Whole, since a part of an address or of a number is another one.
    fn has(&self, identifier: &str) -> bool {
        let joins: fn(char) -> bool = match identifier {
            mail if mail.contains('@') => |c| c.is_ascii_alphanumeric() || c == '_',
            host if host.contains('.') => |c| c.is_ascii_alphanumeric(),
            _ => |c| c.is_ascii_digit(),
        };
        let Some(first) = identifier.chars().next() else { return false };
        self.0.match_indices(first).any(|(start, _)| {
            let (before, from) = self.0.split_at(start);
            // What stands before the dot in `li.ann@` belongs to the address.
            let before = before.strip_suffix('.').filter(|_| identifier.contains('@')).unwrap_or(before);
            !before.ends_with(joins) && after(from, identifier).is_some_and(|rest| !rest.starts_with(joins))
        })
    }

    /// Each identifier in the arguments, once, and whether it was given.
    pub fn trace(&self, args: &Args) -> Vec<(String, bool)> {
        let mut found = Vec::new();
        args.values().for_each(|value| collect(value, &mut found));
        found.iter().map(|identifier| (identifier.clone(), self.has(identifier))).collect()
    }
}

/// JSON has its line ends and tabs spelt out, and they are no part of an address.
fn plain(text: &str) -> String {
    text.to_ascii_lowercase().replace("\\n", " ").replace("\\t", " ")
}

/// What follows the identifier, if the text begins with it. It may be written in groups.
fn after<'a>(text: &'a str, identifier: &str) -> Option<&'a str> {
    identifier.chars().try_fold(text, |rest, wanted| {
        rest.strip_prefix(wanted)
            .or_else(|| rest.strip_prefix([' ', ',', '-', '\u{a0}'])?.strip_prefix(wanted))
    })
}

fn collect(value: &Value, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| collect(item, found)),
        Value::Object(fields) => fields.values().for_each(|field| collect(field, found)),
        Value::String(text) => {
            for groups in IDENTIFIER.captures_iter(&plain(text)) {
                let identifier =
                    groups.iter().skip(1).flatten().map(|group| group.as_str().to_owned()).next();
                found.extend(identifier.filter(|identifier| !found.contains(identifier)));
            }
        }
        _ => {}
    }
}
