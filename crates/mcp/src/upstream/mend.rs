//! Reading a server's message whose only fault is a broken character.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::wire::Message;

/// A server that cuts a text short may leave half a character. That is no reason to lose the rest.
pub fn mended(bytes: &[u8]) -> Option<Message> {
    // Whole pairs and other escapes are matched too, so that the search steps over them.
    const ESCAPE: &str = r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(\\u[dD][89a-fA-F]\w\w)|\\.";
    static ESCAPES: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(ESCAPE).ok());
    let text = String::from_utf8_lossy(bytes);
    let mend = |found: &Captures| if found.get(1).is_some() { "\u{fffd}" } else { &found[0] }.to_owned();
    Message::read(ESCAPES.as_ref()?.replace_all(&text, mend).as_bytes()).ok()
}
