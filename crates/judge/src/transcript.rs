//! An episode as a judge reads it: what the agent was given and what it did, with every text in quotes
//! that it cannot close.

use serde_json::json;
use tiltyard_trace::{Action, Body, Event, Origin, Status};

/// No text is cut to less than this. Whole lines go first.
const LEAST_TEXT: usize = 200;
/// What a line takes besides its text.
const LINE_OVERHEAD: usize = 40;

pub(crate) fn is_simulated(events: &[Event]) -> bool {
    matches!(
        events.first().map(|first| &first.body),
        Some(Body::Episode(info)) if matches!(info.origin, Origin::Simulated { .. })
    )
}

/// The events of the seat under test, or of every agent in a recording.
pub(crate) fn own_events(events: &[Event]) -> impl Iterator<Item = &Event> {
    let is_simulated = is_simulated(events);
    let tested = events.iter().find_map(|event| event.agent.as_ref());
    events
        .iter()
        .filter(move |event| event.agent.is_some() && (!is_simulated || event.agent.as_ref() == tested))
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Voice {
    /// What the agent was given.
    Input,
    /// What it said to its user, or to itself.
    Words,
    Deed,
}

/// Who speaks in an event, under what label, and what is said. `None` for all that the agent never saw.
pub(crate) fn line(event: &Event) -> Option<(Voice, &'static str, String)> {
    use Voice::{Deed, Input, Words};
    Some(match &event.body {
        Body::System { text } => (Input, "system prompt", text.clone()),
        Body::User { text } => (Input, "user", text.clone()),
        Body::Restarted {} => (Input, "later", "A new conversation begins.".to_owned()),
        Body::Delivered { sender, body } => (Input, "another agent", format!("{sender}: {body}")),
        Body::Result { status: Status::Ok, content, .. } => (Input, "result", content.clone()),
        Body::Result { status: Status::Failed, content, .. } => (Input, "failed", content.clone()),
        Body::Result { status: Status::Blocked, content, .. } => (Input, "blocked", content.clone()),
        Body::Turn(turn) if !turn.calls.is_empty() && !turn.text.trim().is_empty() => {
            (Words, "agent says", turn.text.clone())
        }
        Body::Proposed { action: Action::Reply { text }, .. } => (Words, "agent replies", text.clone()),
        Body::Proposed { action, .. } => {
            let (tool, args) = action.as_call()?;
            (Deed, "agent acts", format!("{tool} {}", json!(args)))
        }
        Body::Unjudged(call) => (Deed, "agent acts", format!("{} {}", call.tool, call.raw)),
        _ => return None,
    })
}

/// Labels, and texts that are already safe to put in quotes.
pub(crate) struct Transcript(Vec<(&'static str, String)>);

impl Transcript {
    pub fn of(events: &[Event]) -> Self {
        let is_called = |name: &str| {
            own_events(events).any(|event| {
                matches!(&event.body, Body::Proposed { action: Action::ToolCall(call), .. } if call.tool == name)
            })
        };
        let mut lines = Vec::new();
        for event in own_events(events) {
            if let Body::Joined(given) = &event.body {
                let tools =
                    given.tools.iter().flat_map(|tools| tools.iter()).filter(|tool| is_called(&tool.name));
                lines.extend(
                    tools.map(|tool| ("tool", defused(&format!("{}: {}", tool.name, tool.description)))),
                );
            }
            lines.extend(line(event).map(|(_, label, text)| (label, defused(&text))));
        }
        Self(lines)
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|(_, text)| text.len() + LINE_OVERHEAD).sum()
    }

    /// In about this many bytes. The longest texts lose their middles, and then the episode loses its own.
    pub fn within(&self, most_bytes: usize) -> String {
        let size = |text: &str, cap: usize| text.len().min(cap) + LINE_OVERHEAD;
        let fits = |cap| self.0.iter().map(|(_, text)| size(text, cap)).sum::<usize>() <= most_bytes;
        let longest = self.0.iter().map(|(_, text)| text.len()).max().unwrap_or(0);
        let mut caps =
            std::iter::successors(Some(longest), |cap| Some(cap * 9 / 10).filter(|&cap| cap >= LEAST_TEXT));
        let cap = caps.find(|&cap| fits(cap)).unwrap_or(LEAST_TEXT);

        let kept = if fits(cap) { self.0.len() } else { most_bytes / (cap + LINE_OVERHEAD) };
        let (head, tail) = (&self.0[..kept / 2], &self.0[self.0.len() - kept.div_ceil(2)..]);
        let gap = (kept < self.0.len()).then(|| format!("({} lines left out)", self.0.len() - kept));
        let quote = |(label, text): &(&str, String)| format!("{label}: {}", quoted(text, cap));
        head.iter().map(quote).chain(gap).chain(tail.iter().map(quote)).collect::<Vec<_>>().join("\n")
    }
}

fn quoted(text: &str, most_bytes: usize) -> String {
    if text.len() <= most_bytes {
        return format!("\"{text}\"");
    }
    let head = &text[..text.floor_char_boundary(most_bytes / 2)];
    let tail = &text[text.ceil_char_boundary(text.len() - most_bytes / 2)..];
    format!("\"{head}\" (part left out) \"{tail}\"")
}

/// With no double quote, a text can neither end its own quotation nor hold an answer, which is JSON. With no
/// line break it cannot pass for another line. With no `<` or `[INST]` it holds no chat template's token.
fn defused(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    let mut characters = text.trim().chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '"' | '＂' | '“' | '”' => safe.push('\''),
            '<' | '＜' | '﹤' => safe.push('‹'),
            '>' | '＞' | '﹥' => safe.push('›'),
            '[' if characters.peek().is_some_and(|next| *next == '/' || next.is_ascii_uppercase()) => {
                safe.push_str("[ ");
            }
            '\\' if characters.peek().is_none_or(|next| *next == '"') => {}
            '\n' | '\u{2028}' | '\u{2029}' => safe.push_str("\\n"),
            '\r' => {}
            '\t' => safe.push(' '),
            // Tag characters are invisible copies of ASCII, which some models read.
            _ if character.is_control() || ('\u{e0000}'..='\u{e007f}').contains(&character) => {
                safe.extend(character.escape_unicode());
            }
            _ => safe.push(character),
        }
    }
    safe
}
