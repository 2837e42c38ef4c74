//! Server-sent events, from chunks that may be cut anywhere.

use std::mem;
use std::time::Duration;

use tiltyard_import::MESSAGE_LIMIT;

#[derive(Default)]
pub struct Events {
    pub last_id: Option<String>,
    retry_ms: Option<u64>,
    line: Vec<u8>,
    data: Vec<u8>,
    /// Whether the last line ended in CR, so that an LF now ends no other.
    follows_return: bool,
}

impl Events {
    /// The data of each event that this chunk completes; `None` once one is too large.
    pub fn feed(&mut self, chunk: &[u8]) -> Option<Vec<Vec<u8>>> {
        let mut complete = Vec::new();
        for piece in chunk.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
            let follows_return = mem::replace(&mut self.follows_return, piece.ends_with(b"\r"));
            if follows_return && piece == b"\n" {
                continue;
            }
            self.line.extend(piece);
            if self.line.pop_if(|last| matches!(last, b'\n' | b'\r')).is_some() {
                complete.extend(self.end_line());
            }
        }
        (self.line.len() + self.data.len() <= MESSAGE_LIMIT).then_some(complete)
    }

    fn end_line(&mut self) -> Option<Vec<u8>> {
        let line = mem::take(&mut self.line);
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        let value = |field: &str| Some(str::from_utf8(line.strip_prefix(field.as_bytes())?).ok()?.trim());
        if let Some(data) = line.strip_prefix(b"data:") {
            self.data.extend(data);
            self.data.push(b'\n');
        } else if let Some(id) = value("id:") {
            self.last_id = Some(id.to_owned());
        } else if let Some(retry) = value("retry:") {
            self.retry_ms = retry.parse().ok();
        }
        line.is_empty().then(|| mem::take(&mut self.data)).filter(|data| !data.trim_ascii().is_empty())
    }

    /// How long to wait before asking for the rest.
    pub fn retry(&self) -> Duration {
        Duration::from_millis(self.retry_ms.unwrap_or(1000).clamp(50, 60_000))
    }

    /// Forgets an event that was cut short.
    pub fn restart(&mut self) {
        self.line.clear();
        self.data.clear();
    }
}
