//! An event as the content of a ledger's entry, and back.

use serde::Deserialize;
use tiltyard_ledger::{Entry, Stored};
use tiltyard_trace::Event;

use crate::Error;

pub(crate) fn encode(event: &Event) -> Result<Entry, Error> {
    Ok(Entry { kind: event.body.kind().to_owned(), content: serde_json::to_string(event)? })
}

pub fn decode(entry: &Stored) -> Result<Event, Error> {
    let faulty = |cause: &str| Error::Record(format!("step {} of {} {cause}", entry.seq, entry.trace));
    let event = parse(&entry.content).map_err(|fault| faulty(&format!("is not an event: {fault}")))?;
    if event.step == entry.seq && event.body.kind() == entry.kind {
        Ok(event)
    } else {
        Err(faulty("is filed under another step or kind than its own"))
    }
}

pub(crate) fn parse(content: &str) -> serde_json::Result<Event> {
    serde_json::from_str(content).or_else(|fault| read_deep(content).ok_or(fault))
}

/// A value that was just within the parser's nesting limit when it came in is past it once inside an event.
fn read_deep(content: &str) -> Option<Event> {
    const MOST_LEVELS: usize = 160;
    let (mut depth, mut in_text, mut escaped) = (0_usize, false, false);
    for byte in content.bytes() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_text = !in_text,
            b'[' | b'{' if !in_text => depth = Some(depth + 1).filter(|&depth| depth <= MOST_LEVELS)?,
            b']' | b'}' if !in_text => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    let mut parser = serde_json::Deserializer::from_str(content);
    parser.disable_recursion_limit();
    Event::deserialize(&mut parser).ok()
}
