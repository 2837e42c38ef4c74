//! What stands in for a value: `[card:5d41402abc4b]`, or `[email:7d793037a076@x.example]`.

use tiltyard_detect::Kind;

use super::Key;

const DIGEST_BYTES: usize = 6;

/// The same however the value was spaced or capitalised.
pub(super) fn token(key: &Key, kind: Kind, value: &str) -> String {
    // The `n` of an escaped line break is no part of an IBAN.
    let compact =
        || value.replace("\\n", "").replace(|c: char| !c.is_ascii_alphanumeric(), "").to_uppercase();
    let (label, plain) = match kind {
        Kind::Card => ("card", compact()),
        Kind::Iban => ("iban", compact()),
        Kind::ResidentId => ("resident_id", compact()),
        Kind::Phone => ("phone", compact()),
        Kind::Email => ("email", value.replace("%40", "@").to_lowercase()),
        Kind::Secret => ("secret", value.to_owned()),
    };
    let digest = hex::encode(&key.digest(label, &plain)[..DIGEST_BYTES]);
    let domain = plain.find('@').filter(|_| kind == Kind::Email).map_or("", |at| &plain[at..]);
    format!("[{label}:{digest}{domain}]")
}

/// For a whole text that is left out.
pub(crate) fn stand_in(key: &Key, text: &str) -> String {
    format!("[omitted:{}] {} bytes", hex::encode(&key.digest("omitted", text)[..DIGEST_BYTES]), text.len())
}

/// Whether something in the text has the form of a token.
pub fn holds_token(text: &str) -> bool {
    text.split('[').skip(1).any(|rest| {
        let rest = rest.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '_');
        let digest = rest.strip_prefix(':').and_then(|rest| rest.split_at_checked(2 * DIGEST_BYTES));
        digest.is_some_and(|(digest, rest)| hex::decode(digest).is_ok() && rest.starts_with([']', '@']))
    })
}
