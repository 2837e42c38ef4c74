//! Reading a bundle's lines, however the file was saved.

use std::io::{BufRead, BufReader, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;

use crate::check::{Checker, check_format};
use crate::line::{Header, Line};
use crate::{Breach, Error, LINE_LIMIT, PublicKey, Verified, VerifyError, Visit};

/// With no `key`, this shows only that the bundle is whole under the key that it names itself.
pub fn verify_bundle(
    mut input: impl BufRead,
    key: Option<&PublicKey>,
    visit: Visit,
) -> Result<Verified, VerifyError> {
    let unmarked = match input.fill_buf().map_err(Error::ReadBundle)? {
        [b'{', 0, ..] => Some(UTF_16LE),
        [0, b'{', ..] => Some(UTF_16BE),
        _ => None,
    };
    // UTF-8 passes through untouched, so that a bad byte is refused and not replaced.
    let decoded =
        DecodeReaderBytesBuilder::new().encoding(unmarked).utf8_passthru(true).strip_bom(true).build(input);
    let mut lines =
        Lines { input: &mut BufReader::with_capacity(1 << 16, decoded), bytes: Vec::new(), number: 0 };
    check_lines(&mut lines, key, visit).map_err(|fault| match fault {
        VerifyError::Broken(breach) => Breach { line: Some(lines.number), ..breach }.into(),
        unreadable => unreadable,
    })
}

fn check_lines(lines: &mut Lines, key: Option<&PublicKey>, visit: Visit) -> Result<Verified, VerifyError> {
    if !lines.advance()? {
        return Err(Breach::new("the file is empty").into());
    }
    let mut checker = Checker::new(&parse_header(lines.text().map_err(Breach::new)?)?, key.copied(), visit)?;
    while lines.advance()? {
        match lines.text() {
            Ok("") if checker.is_sealed() => {}
            Ok("") => return Err(checker.breach("the line is blank".to_owned()).into()),
            text => checker.check(&text.and_then(Line::parse).map_err(|cause| checker.breach(cause))?)?,
        }
    }
    Ok(checker.finish()?)
}

fn parse_header(text: &str) -> Result<Header, Breach> {
    // The one part of a bundle that every format keeps.
    #[derive(Deserialize)]
    struct AnyFormat {
        header: Version,
    }
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }

    if let Ok(AnyFormat { header }) = serde_json::from_str(text) {
        check_format(header.format)?;
    }
    let cause = match Line::parse(text) {
        Ok(Line::Header(header)) => return Ok(header),
        Ok(other) => format!("it is {}", other.describe()),
        Err(cause) => cause,
    };
    Err(Breach::new(format!("this is not the header of a bundle from `tiltyard export`: {cause}")))
}

struct Lines<'a> {
    input: &'a mut dyn BufRead,
    bytes: Vec<u8>,
    /// At the end of the file, the number that the next line would have had.
    number: u64,
}

impl Lines<'_> {
    /// Moves to the next line, if there is one. It reads little more than the limit of a line too long.
    fn advance(&mut self) -> Result<bool, Error> {
        self.number += 1;
        self.bytes.clear();
        let mut bounded = self.input.take((LINE_LIMIT + "\r\n".len()) as u64);
        Ok(bounded.read_until(b'\n', &mut self.bytes).map_err(Error::ReadBundle)? > 0)
    }

    fn text(&self) -> Result<&str, String> {
        let ([line @ .., b'\r', b'\n'] | [line @ .., b'\n'] | line) = self.bytes.as_slice();
        if line.len() > LINE_LIMIT {
            return Err(format!("the line is longer than the limit of {} MiB", LINE_LIMIT >> 20));
        }
        str::from_utf8(line)
            .map_err(|fault| format!("the line is not UTF-8 at byte {}", fault.valid_up_to() + 1))
    }
}
