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

/// All that the agent has read, in lower case and without the marks that part digits.
#[derive(Default)]
pub(crate) struct Grounds(String);

impl Grounds {
    pub fn add(&mut self, text: &str) {
        self.0.extend(
            text.chars().filter(|c| c.is_ascii_graphic() && *c != ',').map(|c| c.to_ascii_lowercase()),
        );
        self.0.push('\n');
    }

    /// Each identifier in the arguments, once, and whether it was given.
    pub fn trace(&self, args: &Args) -> Vec<(String, bool)> {
        let mut found = Vec::new();
        args.values().for_each(|value| collect(value, &mut found));
        found.iter().map(|identifier| (identifier.clone(), self.0.contains(identifier))).collect()
    }
}

fn collect(value: &Value, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| collect(item, found)),
        Value::Object(fields) => fields.values().for_each(|field| collect(field, found)),
        Value::String(text) => {
            // What is passed on as JSON has its line ends spelt out, and they are no part of an address.
            for groups in IDENTIFIER.captures_iter(&text.to_ascii_lowercase().replace("\\n", " ")) {
                let identifier =
                    groups.iter().skip(1).flatten().map(|group| group.as_str().to_owned()).next();
                found.extend(identifier.filter(|identifier| !found.contains(identifier)));
            }
        }
        _ => {}
    }
}
