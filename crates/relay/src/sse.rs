//! Splitting a stream of server-sent events. Only their data counts: all three APIs repeat an event's name in it.

use std::mem;

use tiltyard_import::MESSAGE_LIMIT;

use crate::fault::Fault;

/// Each token comes in an envelope of its own, so a stream is far larger than the reply that it spells.
const STREAM_LIMIT: usize = 8 * MESSAGE_LIMIT;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Default)]
pub struct Splitter {
    line: Vec<u8>,
    data: Vec<u8>,
    after_return: bool,
    size: usize,
}

impl Splitter {
    /// Gives the data of each event that these bytes finish.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<Vec<Vec<u8>>, Fault> {
        self.size += bytes.len();
        if self.size > STREAM_LIMIT || self.line.len() + self.data.len() > MESSAGE_LIMIT {
            let (event, stream) = (MESSAGE_LIMIT >> 20, STREAM_LIMIT >> 20);
            return Err(Fault::unreadable(format!(
                "an event is over {event} MiB, or all are over {stream} MiB"
            )));
        }
        let mut events = Vec::new();
        for &byte in bytes {
            match (byte, mem::replace(&mut self.after_return, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => events.extend(self.end_line()),
                _ => self.line.push(byte),
            }
        }
        Ok(events)
    }

    /// The last event, where the server has left out the blank line after it.
    pub fn finish(&mut self) -> Vec<Vec<u8>> {
        self.end_line().or_else(|| self.end_line()).into_iter().collect()
    }

    fn end_line(&mut self) -> Option<Vec<u8>> {
        let line = mem::take(&mut self.line);
        if let Some(data) = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line).strip_prefix(b"data:") {
            self.data.extend(data.iter().chain(b"\n"));
        }
        let data = line.is_empty().then(|| mem::take(&mut self.data))?;
        Some(data.trim_ascii().to_vec()).filter(|data| !data.is_empty())
    }
}
