//! A limit on the values in JSON, which its size alone does not give.

use serde::de::DeserializeOwned;

/// The most values in one message, or in JSON that a message holds as text.
pub const VALUE_LIMIT: usize = 2_000_000;

/// `None` if it does not read, or holds too many values.
pub fn read_counted<T: DeserializeOwned>(json: impl AsRef<[u8]>) -> Option<T> {
    check_count(json.as_ref(), VALUE_LIMIT).ok()?;
    serde_json::from_slice(json.as_ref()).ok()
}

/// Refuses a text of more than so many values, before it is read. Each takes two bytes to write, or next to none
/// when compressed, and up to a hundred in memory.
pub fn check_count(json: &[u8], most_values: usize) -> Result<(), String> {
    if json.len() <= most_values {
        return Ok(());
    }
    let (mut values, mut is_quoted, mut at) = (0, false, 0);
    while at < json.len() && values <= most_values {
        match json[at] {
            b'\\' => at += 1,
            b'"' => is_quoted = !is_quoted,
            b',' | b'[' | b'{' if !is_quoted => values += 1,
            _ => {}
        }
        at += 1;
    }
    if values > most_values { Err(format!("more than the limit of {most_values} values")) } else { Ok(()) }
}
