//! Reading a bundle's lines, however the file was saved.

use std::io::{BufRead, BufReader, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;

use crate::check::{Checker, check_format};
use crate::line::{Header, Line};
use crate::{Breach, BreachKind, Error, LINE_LIMIT, PublicKey, Verified, VerifyError, Visit, damage};

/// With no `key`, this shows only that the bundle is whole under the key that it names itself.
pub fn verify_bundle(
    mut input: impl BufRead,
    key: Option<&PublicKey>,
    visit: Visit,
) -> Result<Verified, VerifyError> {
    let start = input.fill_buf().map_err(Error::ReadBundle)?;
    if let Some(breach) = damage::archive(start) {
        return Err(breach.into());
    }
    let unmarked = match start {
        [b'{' | b'\r' | b'\n', 0, ..] => Some(UTF_16LE),
        [0, b'{' | b'\r' | b'\n', ..] => Some(UTF_16BE),
        _ => None,
    };
    // UTF-8 passes through untouched, so that a bad byte is refused and not replaced.
    let decoded =
        DecodeReaderBytesBuilder::new().encoding(unmarked).utf8_passthru(true).strip_bom(true).build(input);
    let mut lines =
        Lines { input: &mut BufReader::with_capacity(1 << 16, decoded), bytes: Vec::new(), number: 0 };
    check_lines(&mut lines, key, visit)
}

fn check_lines(lines: &mut Lines, key: Option<&PublicKey>, visit: Visit) -> Result<Verified, VerifyError> {
    if !lines.advance()? {
        return Err(
            Breach { line: Some(1), ..Breach::of(BreachKind::Incomplete, "the file is empty") }.into()
        );
    }
    let mut checker = parse_header(lines)
        .and_then(|header| Checker::new(&header, key.copied(), visit))
        .map_err(|breach| Breach { line: Some(lines.number), ..breach })?;
    // Once text that is not ASCII has checked, the code page is not to blame.
    let mut is_ascii_so_far = true;
    while lines.advance()? {
        checker.line = Some(lines.number);
        match lines.text().and_then(|text| Ok((text, Line::parse(text)?))) {
            Ok((text, line)) if is_ascii_so_far => {
                checker.check(&line).map_err(|breach| damage::suspect_code_page(text, breach))?;
                is_ascii_so_far = text.is_ascii();
            }
            Ok((_, line)) => checker.check(&line)?,
            Err(cause) => {
                let (kind, cause) = lines.explain(cause);
                return Err(checker.breach(kind, cause).into());
            }
        }
    }
    checker.line = Some(lines.number);
    Ok(checker.finish()?)
}

fn parse_header(lines: &mut Lines) -> Result<Header, Breach> {
    // The one part of a bundle that every format keeps.
    #[derive(Deserialize)]
    struct AnyFormat {
        header: Version,
    }
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }

    if let Ok(AnyFormat { header }) = serde_json::from_slice(lines.line()) {
        check_format(header.format)?;
    }
    let (kind, cause) = match lines.text().and_then(Line::parse) {
        Ok(Line::Header(header)) => return Ok(header),
        Ok(other) => (BreachKind::Malformed, format!("it is {}", other.describe())),
        Err(cause) => lines.explain(cause),
    };
    Err(Breach::of(kind, format!("this is not the header of a bundle from `tiltyard export`: {cause}")))
}

struct Lines<'a> {
    input: &'a mut dyn BufRead,
    bytes: Vec<u8>,
    /// At the end of the file, the number that the next line would have had.
    number: u64,
}

impl Lines<'_> {
    /// Moves to the next line that is not blank, if there is one. It reads little more than the limit of a line
    /// too long.
    fn advance(&mut self) -> Result<bool, Error> {
        loop {
            self.number += 1;
            self.bytes.clear();
            let mut bounded = self.input.take((LINE_LIMIT + "\r\n".len()) as u64);
            if bounded.read_until(b'\n', &mut self.bytes).map_err(Error::ReadBundle)? == 0 {
                return Ok(false);
            }
            if !self.bytes.trim_ascii_start().is_empty() || self.is_too_long() {
                return Ok(true);
            }
        }
    }

    /// Without its line end.
    fn line(&self) -> &[u8] {
        let ([line @ .., b'\r', b'\n'] | [line @ .., b'\n'] | line) = self.bytes.as_slice();
        line
    }

    fn is_too_long(&self) -> bool {
        self.line().len() > LINE_LIMIT
    }

    fn text(&self) -> Result<&str, String> {
        if self.is_too_long() {
            return Err(format!("the line is longer than the limit of {} MiB", LINE_LIMIT >> 20));
        }
        str::from_utf8(self.line()).map_err(|fault| {
            let byte = fault.valid_up_to() + 1;
            format!("the line is not UTF-8 at byte {byte}, as when a file is saved in another code page")
        })
    }

    /// Why the line in hand does not parse: what its look suggests, or else this cause.
    fn explain(&mut self, cause: String) -> (BreachKind, String) {
        if self.is_too_long() {
            return (BreachKind::Malformed, cause);
        }
        let is_last = self.input.fill_buf().is_ok_and(|rest| rest.trim_ascii_start().is_empty());
        damage::of_line(self.line(), is_last).unwrap_or((BreachKind::Malformed, cause))
    }
}
