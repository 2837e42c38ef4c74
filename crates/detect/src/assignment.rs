//! Secrets that are known by what stands before them: `password=…`, `"api_key": "…"`, `//user:…@`.

use std::ops::Range;

use crate::spot::{Spot, ends_with_any, first, last, leading, trailing, trim_end};
use crate::token::{credential, is_random};

const MOST_NAME_BYTES: usize = 48;
/// A value is judged by its start, so that refusing one never means reading far.
const JUDGED_BYTES: usize = 64;
const MOST_QUOTED_BYTES: usize = 256;

const PASSWORDS: &[&str] =
    &["password", "passwd", "passphrase", "passcode", "密码", "口令", "\\u5bc6\\u7801"];
const SECRETS: &[&str] = &["secret", "credential", "密钥", "秘钥", "私钥", "令牌"];
/// What makes a key or a token a secret, where a `sort_key` or a `page_token` is none.
const QUALIFIERS: &[&str] = &[
    "api",
    "access",
    "secret",
    "private",
    "auth",
    "session",
    "refresh",
    "bearer",
    "signing",
    "encryption",
    "master",
    "license",
    "account",
    "app",
    "bot",
    "client",
];
const NOT_VALUES: &[&str] =
    &["null", "none", "true", "false", "string", "required", "optional", "undefined", "redacted", "hidden"];

/// What a name says of its value.
#[derive(Clone, Copy, PartialEq)]
enum Says {
    Secret,
    /// An `Authorization` header, whose value starts with a scheme.
    Header,
    /// A key or a token of some sort.
    Perhaps,
}

/// Whether the last word of a field's name is password, secret, token, key or the like. In a text, `find`
/// also wants the value to look like one.
pub fn names_secret(name: &str) -> bool {
    let name = name.as_bytes();
    let stem = trim_end(name, u8::is_ascii_digit);
    let stem = ["confirmation", "confirm", "hash", "value"]
        .iter()
        .find_map(|word| strip_word(stem, word))
        .unwrap_or(stem);
    // Many tokens are a count, and many keys an index.
    let singular = stem.strip_suffix(b"s").filter(|singular| says(singular) == Some(Says::Secret));
    singular.is_some() || says(stem).is_some()
}

fn says(name: &[u8]) -> Option<Says> {
    if ends_with_any(name, PASSWORDS) || ends_with_any(name, SECRETS) {
        return Some(Says::Secret);
    }
    if ends_with_any(name, &["authorization"]) {
        return Some(Says::Header);
    }
    // Alone, these are a test's result and the working directory.
    if ["pass", "pwd"].iter().any(|word| strip_word(name, word).is_some_and(|rest| !rest.is_empty())) {
        return Some(Says::Secret);
    }
    let word = ["key", "token"].into_iter().find(|word| ends_with_any(name, &[word]))?;
    let qualifier = trim_end(&name[..name.len() - word.len()], is_joint);
    if ends_with_any(qualifier, QUALIFIERS) {
        return Some(Says::Secret);
    }
    strip_word(name, word).map(|_| Says::Perhaps)
}

/// The name without this last word, which `monkey` does not have for `key`.
fn strip_word<'a>(name: &'a [u8], word: &str) -> Option<&'a [u8]> {
    let (rest, ending) = name.split_at(name.len().checked_sub(word.len())?);
    let is_hump =
        rest.last().is_some_and(u8::is_ascii_lowercase) && ending.first().is_some_and(u8::is_ascii_uppercase);
    let is_apart = is_hump || !rest.last().is_some_and(u8::is_ascii_alphabetic);
    (is_apart && ending.eq_ignore_ascii_case(word.as_bytes())).then(|| trim_end(rest, is_joint))
}

fn is_joint(byte: &u8) -> bool {
    b"_-. ".contains(byte)
}

/// `spot` is at a colon or an equals sign of this width.
pub(crate) fn value(spot: Spot, width: usize) -> Option<Range<usize>> {
    let label = trim_end(last(spot.before(), MOST_NAME_BYTES), |byte| b" \"'\\*`]".contains(byte));
    // A name in Chinese may be all escapes, which lie below the floor.
    let name = match label {
        [] => trim_end(last(&spot.text[..spot.at], MOST_NAME_BYTES), |byte| b" \"'\\".contains(byte)),
        _ => trailing(label, |byte| byte.is_ascii_alphanumeric() || !byte.is_ascii() || is_joint(byte)),
    };
    let says = says(name)?;

    let mut start = spot.at + width;
    start += usize::from(spot.from(start).starts_with(b">"));
    start += if spot.from(start).starts_with(b"** ") { 2 } else { 0 };
    start += leading(spot.from(start), |byte| b" \t".contains(byte)).len();
    let slashes = leading(spot.from(start), |&byte| byte == b'\\').len();
    let quote = spot.from(start).get(..=slashes).filter(|quote| matches!(quote, [.., b'"' | b'\'' | b'`']));
    start += quote.map_or(0, <[u8]>::len);
    let rest = spot.from(start);

    let after_scheme = || credential(spot, start + leading(rest, u8::is_ascii_alphabetic).len());
    if let Some(range) = (says == Says::Header).then(after_scheme).flatten() {
        return Some(range);
    }
    let is_tight = spot.rest().starts_with(b"=") && start == spot.at + 1;
    let value = match quote.and_then(|quote| quoted(rest, quote)) {
        Some(value) => is_plausible(value, says, true).then_some(value),
        None => bare(rest, says, is_tight),
    };
    value.map(|value| start..start + value.len())
}

/// Up to the closing quote, which has as many backslashes as the opening one.
fn quoted<'a>(bytes: &'a [u8], quote: &[u8]) -> Option<&'a [u8]> {
    let line = leading(first(bytes, MOST_QUOTED_BYTES), |&byte| byte != b'\n');
    let closes = |&at: &usize| line[at..].starts_with(quote) && !line[..at].ends_with(b"\\");
    (0..line.len()).find(closes).map(|end| &line[..end])
}

/// A value with no quotes. `is_tight` is for `name=value`, which prose does not write.
fn bare(bytes: &[u8], says: Says, is_tight: bool) -> Option<&[u8]> {
    let start = word(first(bytes, JUDGED_BYTES));
    let is_code = start.iter().any(|byte| b"([".contains(byte))
        || matches!(start, [b'=' | b':', ..])
        || (start.contains(&b'.') && start.iter().all(|byte| byte.is_ascii_alphabetic() || is_joint(byte)));
    // One word that ends its line is a value, as in YAML. In a sentence it is prose.
    let is_in_sentence = matches!(bytes[start.len()..], [b' ' | b'.' | b',', ..]);
    // As in "reset your password: https://…".
    let is_link = start.starts_with(b"http://") || start.starts_with(b"https://");
    (!is_code && !is_link && is_plausible(start, says, is_tight || !is_in_sentence)).then(|| word(bytes))
}

/// Up to a space, a quote or the next parameter of a query, less closing punctuation.
fn word(bytes: &[u8]) -> &[u8] {
    let is_parameter = |rest: &[u8]| {
        rest[leading(rest, |&byte| byte.is_ascii_alphanumeric() || byte == b'_').len()..].starts_with(b"=")
    };
    let ends = |&at: &usize| match bytes[at] {
        b'&' => is_parameter(&bytes[at + 1..]),
        byte => !byte.is_ascii_graphic() || b"\"'`\\,;".contains(&byte),
    };
    let end = (0..bytes.len()).find(ends).unwrap_or(bytes.len());
    trim_end(&bytes[..end], |byte| b".)]}>".contains(byte))
}

fn is_plausible(value: &[u8], says: Says, is_set_apart: bool) -> bool {
    if is_placeholder(value) {
        return false;
    }
    let is_word = matches!(value, [_, rest @ ..] if rest.iter().all(|byte| byte.is_ascii_lowercase() || is_joint(byte)));
    match says {
        Says::Secret => value.len() >= 4 && (is_set_apart || !is_word),
        Says::Header | Says::Perhaps => {
            value.len() >= 12 && is_random(value) && !value.iter().any(|byte| b" /:.".contains(byte))
        }
    }
}

fn is_placeholder(value: &[u8]) -> bool {
    let is_variable = matches!(value, [b'$', name @ ..] if name.iter().all(|&byte| byte.is_ascii_uppercase() || byte == b'_'));
    is_variable
        || matches!(value, [b'<' | b'{' | b'[', ..] | [b'$', b'{' | b'(', ..])
        || value.iter().all(|byte| b"*xX.-_".contains(byte))
        || first(value, 4).eq_ignore_ascii_case(b"your")
        || NOT_VALUES.iter().any(|word| value.eq_ignore_ascii_case(word.as_bytes()))
}

/// The password of `scheme://user:password@host`. `spot` is at the colon before it.
pub(crate) fn in_url(spot: Spot) -> Option<Range<usize>> {
    let is_inside = |byte: &u8| byte.is_ascii_graphic() && !b"/?\"'<>\\,".contains(byte);
    let before = last(&spot.text[..spot.at], MOST_NAME_BYTES);
    let scheme = trim_end(before, |byte| *byte != b':' && is_inside(byte));
    if !spot.rest().starts_with(b":") || !(scheme.ends_with(b"://") || scheme.ends_with(b":\\/\\/")) {
        return None;
    }
    let start = spot.at + 1;
    let authority = leading(spot.from(start), is_inside);
    let password = &authority[..authority.iter().rposition(|&byte| byte == b'@')?];
    (!is_placeholder(password)).then_some(start..start + password.len())
}
