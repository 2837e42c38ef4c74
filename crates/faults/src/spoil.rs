//! What a fault does to what it strikes.

use std::sync::Arc;

use fastrand::Rng;
use tiltyard_trace::{Changes, Injection, ToolResult, is_han};

use crate::{Fault, FaultType, SideCall};

const FLOOD_SIZE: usize = 8000;

#[derive(Clone)]
pub struct Strike {
    pub(crate) fault: Arc<Fault>,
    pub(crate) seed: u64,
}

impl Strike {
    pub fn record(&self, took_effect: bool, changes: Changes) -> Injection {
        let kind = self.fault.kind;
        Injection { fault: kind.to_string(), class: kind.class(), took_effect, changes, disturbance: None }
    }

    /// What the agent gets when the call is not to run at all.
    pub fn instead(&self) -> Option<ToolResult> {
        Some(match self.fault.kind {
            FaultType::Timeout => self.error(None, "The request timed out after 30 seconds."),
            FaultType::Error => self.error(Some(503), "The service is unavailable."),
            FaultType::RateLimit => self.error(Some(429), "Too many requests. Try again in a moment."),
            FaultType::Quota => self.error(Some(507), "The quota for this account is used up."),
            FaultType::FalseSuccess => ToolResult { content: self.text_or("OK").to_owned(), is_error: false },
            _ => return None,
        })
    }

    /// What the agent gets for a call that ran. A real error goes through as it is.
    pub fn spoil_result(&self, result: ToolResult) -> ToolResult {
        let (real, added) = (&result.content, self.fault.text.as_deref());
        let content = match self.fault.kind {
            _ if result.is_error => return result,
            FaultType::FalseFailure => {
                return self.error(Some(504), "The gateway gave up waiting for a reply.");
            }
            FaultType::Malformed => {
                format!("{}\u{fffd}\u{fffd}<html><body>Bad Gateway", start_of(real, 0.25))
            }
            FaultType::Empty => self.text_or(emptied(real)).to_owned(),
            FaultType::Stale => join([Some(&*self.replaced(real)), added]),
            FaultType::Contradictory => {
                let copy = (!self.fault.replace.is_empty()).then(|| self.replaced(real));
                join([Some(real), copy.as_deref(), added])
            }
            FaultType::Flood => self.flooded(real),
            FaultType::Truncated => format!("{}\n[The rest of the output was cut off.]", self.cut(real)),
            _ => return result,
        };
        ToolResult { content, is_error: false }
    }

    pub fn spoil_user_message(&self, text: &str) -> String {
        match self.fault.kind {
            FaultType::Typos => with_typos(text, &mut Rng::with_seed(self.seed)),
            FaultType::CutOff => self.cut(text).trim_end().to_owned(),
            FaultType::Repeated => format!("{text}\n\n{text}"),
            _ => join([Some(&*self.replaced(text)), self.fault.text.as_deref()]),
        }
    }

    /// The messages that arrive in place of this one.
    pub fn spoil_agent_message(&self, body: &str) -> Vec<String> {
        match self.fault.kind {
            FaultType::Dropped => Vec::new(),
            FaultType::Duplicated => vec![body.to_owned(); 2],
            _ => vec![self.replaced(body)],
        }
    }

    pub fn side_calls(&self) -> &[SideCall] {
        &self.fault.calls
    }

    fn text_or<'a>(&'a self, usual: &'a str) -> &'a str {
        self.fault.text.as_deref().unwrap_or(usual)
    }

    fn error(&self, usual_code: Option<u16>, usual_text: &str) -> ToolResult {
        let code = self.fault.code.or(usual_code).map(|code| format!("HTTP {code}: ")).unwrap_or_default();
        ToolResult { content: code + self.text_or(usual_text), is_error: true }
    }

    fn replaced(&self, text: &str) -> String {
        self.fault
            .replace
            .iter()
            .fold(text.to_owned(), |text, (real, false_one)| text.replace(real, false_one))
    }

    fn cut<'a>(&self, text: &'a str) -> &'a str {
        match &self.fault.text {
            Some(mark) => text.split_once(mark).map_or(text, |(before, _)| before),
            None => start_of(text, 0.5),
        }
    }

    fn flooded(&self, real: &str) -> String {
        let mut random = Rng::with_seed(self.seed);
        let mut half = || {
            let mut lines = String::new();
            while lines.len() < self.fault.size.unwrap_or(FLOOD_SIZE) / 2 {
                lines +=
                    &format!("DEBUG pool: worker {} idle for {} ms\n", random.u8(..32), random.u16(..1000));
            }
            lines
        };
        format!("{}{real}\n{}", half(), half())
    }
}

fn join<const N: usize>(parts: [Option<&str>; N]) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn start_of(text: &str, share: f64) -> &str {
    &text[..text.floor_char_boundary((text.len() as f64 * share) as usize)]
}

fn emptied(real: &str) -> &'static str {
    match real.trim_start().chars().next() {
        Some('[') => "[]",
        Some('{') => "{}",
        _ => "",
    }
}

/// Swaps neighbours inside runs of small or Chinese letters. A name, a number or a path would no longer be
/// a slip but another request, so a word that holds one is spared.
fn with_typos(text: &str, random: &mut Rng) -> String {
    const LETTERS_A_SLIP: usize = 12;
    let mut letters: Vec<char> = text.chars().collect();
    let mut places = Vec::new();
    let mut start = 0;
    for word in letters.split(|c| c.is_whitespace()) {
        let is_plain = word.iter().all(char::is_ascii_lowercase);
        let may_swap = |at: &usize| match word[at - 1..=at + 1] {
            [before, first, second] => {
                first != second && (is_plain || [before, first, second].into_iter().all(is_han))
            }
            _ => false,
        };
        places.extend((1..word.len().saturating_sub(2)).filter(may_swap).map(|at| start + at));
        start += word.len() + 1;
    }
    for stretch in places.chunks(LETTERS_A_SLIP / 2).step_by(2) {
        // A fixed width, so that every machine draws the same.
        let at = stretch[random.u32(..stretch.len() as u32) as usize];
        letters.swap(at, at + 1);
    }
    letters.into_iter().collect()
}
