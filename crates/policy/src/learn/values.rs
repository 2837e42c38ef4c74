//! The part of a value that may be written in a profile: its class, and never the value of a person.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

// A word alone does not show whether it is a setting or somebody's name, nor a number whether it is a sum
// or an id. So the argument's name must say so.
const SETTINGS: &str = "action category channel class currency encoding env environment format kind level \
                        method mode op operation permission plan priority region role scope severity sort \
                        status tier type unit visibility 类型 状态 币种 模式";
const AMOUNTS: &str = "amount budget cost count days discount duration fee hours limit max minutes nights \
                       num percent price qty quantity replicas seconds shares size sum timeout total 金额 数量";
const IDENTIFIERS: &str = "id ids code number no date time";
const PATHS: &str = "cwd dir directory file filename filepath files folder path paths 路径";
/// The folders whose children are named after people.
const HOMES: &str = "home users user u customers clients patients people";

/// The words of an argument's name, in lower case.
pub(crate) struct Name(Vec<String>);

impl Name {
    pub fn new(name: &str) -> Self {
        let mut spaced = String::new();
        for (before, letter) in " ".chars().chain(name.chars()).zip(name.chars()) {
            spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
            spaced.extend(letter.to_lowercase());
        }
        Self(spaced.split(|c: char| !c.is_alphanumeric()).map(str::to_owned).collect())
    }

    fn has(&self, words: &str) -> bool {
        self.0.iter().any(|word| is_among(word, words))
    }

    fn ends_with(&self, words: &str) -> bool {
        self.0.last().is_some_and(|word| is_among(word, words))
    }
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

pub(crate) fn mail_domain(value: &Value) -> Option<String> {
    static ADDRESS: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"^[^@,;\s]+@([A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+)$").ok());
    captured(&ADDRESS, value)
}

/// A link's scheme, host and port.
pub(crate) fn site(value: &Value) -> Option<String> {
    static LINK: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"^((?i-u:https?)://[A-Za-z0-9.-]+(?::[0-9]+)?)(?:[/?#]|$)").ok());
    captured(&LINK, value)
}

fn captured(regex: &Option<Regex>, value: &Value) -> Option<String> {
    // The longest that a host's name can be, with a scheme and a port.
    const MOST_BYTES: usize = 270;
    let found = regex.as_ref()?.captures(value.as_str()?)?.get(1)?.as_str();
    (found.len() <= MOST_BYTES).then(|| found.to_ascii_lowercase())
}

/// The folder at this depth that holds a path.
pub(crate) fn folder(name: &Name, value: &Value, depth: usize) -> Option<String> {
    let path = value.as_str().filter(|path| name.has(PATHS) || path.starts_with('/'))?;
    let parts: Vec<&str> = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let (folders, within) = parts.split_at_checked(depth)?;
    let is_personal = folders.iter().rev().skip(1).any(|parent| is_among(parent, HOMES));
    let is_plain = folders.iter().all(|&folder| folder == "~" || is_word(folder));
    let root = if path.starts_with('/') { "/" } else { "" };
    (is_plain && !is_personal && !within.is_empty() && !within.contains(&".."))
        .then(|| format!("{root}{}", folders.join("/")))
}

/// As JSON: a flag, a value that the tool's schema lists, or a setting.
pub(crate) fn choice(name: &Name, value: &Value, declared: &[Value]) -> Option<String> {
    let is_setting = |text| is_word(text) && (declared.contains(value) || name.ends_with(SETTINGS));
    (value.is_boolean() || value.as_str().is_some_and(is_setting)).then(|| value.to_string())
}

pub(crate) fn amount(name: &Name, value: &Value) -> Option<f64> {
    value.as_f64().filter(|amount| *amount >= 0.0 && name.has(AMOUNTS) && !name.ends_with(IDENTIFIERS))
}

/// Short, and with too few digits to be an id.
fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.len() <= 32
        && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
        && text.chars().filter(|c| c.is_numeric()).count() <= 2
}
