//! Reading a text file in whichever encoding it was saved.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Place, Problem};

/// A text file, decoded, with `\n` line ends.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// The most bytes of a scenario, policy or agent file.
    pub const CONFIG_LIMIT: u64 = 8 << 20;

    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    pub fn read(path: &Path, most_bytes: u64) -> Result<Self, Problem> {
        let name = path.display();
        let unreadable = |fault: io::Error| match fault.kind() {
            io::ErrorKind::NotFound => Problem::new(&name, "no such file", "check the path"),
            _ => {
                Problem::new(&name, format!("cannot be read: {fault}"), "check the path and its permissions")
            }
        };
        let too_large = || {
            let cause = format!("the file is larger than the limit of {} MiB", most_bytes >> 20);
            Problem::new(&name, cause, "split it into smaller files")
        };
        let file = File::open(path).map_err(unreadable)?;
        let stated_size = file.metadata().map_err(unreadable)?.len();
        if stated_size > most_bytes {
            return Err(too_large());
        }
        // A pipe or a device states no size, so the read is bounded too.
        let mut bytes = Vec::with_capacity(usize::try_from(stated_size).unwrap_or(0) + 1);
        if file.take(most_bytes + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > most_bytes {
            return Err(too_large());
        }
        decode(&name.to_string(), &bytes)
    }

    pub fn problem_at(
        &self,
        line: usize,
        column: usize,
        cause: impl Into<String>,
        fix: impl Into<String>,
    ) -> Problem {
        let (line, column) = (line.max(1), column.max(1));
        let text = self.text.lines().nth(line - 1).unwrap_or_default().into();
        Problem { place: Some(Place { line, column, text }), ..Problem::new(&self.name, cause, fix) }
    }
}

/// Takes UTF-8 or UTF-16, with or without a byte order mark, and any kind of line end.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Source, Problem> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [0, 1..=127, ..] => (UTF_16BE, 0),
        [1..=127, 0, ..] => (UTF_16LE, 0),
        _ => (UTF_8, 0),
    });
    let (text, malformed) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() };
    let source = Source::new(name, text);
    if !malformed {
        return Ok(source);
    }
    let before = source.text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    let cause = format!("this is not {} text", encoding.name());
    Err(source.problem_at(before.matches('\n').count() + 1, column, cause, "save the file as UTF-8"))
}
