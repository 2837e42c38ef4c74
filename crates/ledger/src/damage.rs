//! Naming what befell a bundle on its way, once it has failed. Nothing here makes one pass.

use serde::de::IgnoredAny;

use crate::check::CONTENT_DIFFERS;
use crate::{Breach, BreachKind};

const GET_AGAIN: &str = "get the file again, as it was exported";

/// How their files begin.
const ARCHIVES: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "zip"),
    (b"\x1f\x8b", "gzip"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"\xfd7zXZ", "xz"),
    (b"BZh", "bzip2"),
    (b"7z\xbc\xaf", "7z"),
];

/// If a file that begins so is packed.
pub fn archive(start: &[u8]) -> Option<Breach> {
    let (_, name) = ARCHIVES.iter().find(|(signature, _)| start.starts_with(signature))?;
    let cause = format!("this is a {name} archive: unpack it, and give the bundle inside");
    Some(Breach::of(BreachKind::Malformed, cause))
}

/// The likely reason why a line does not parse, where its look gives one.
pub fn of_line(line: &[u8], is_last: bool) -> Option<(BreachKind, String)> {
    let trimmed = line.trim_ascii();
    let is_unfinished = serde_json::from_slice::<IgnoredAny>(line).is_err_and(|fault| fault.is_eof());
    if is_unfinished && is_last && trimmed != b"{" {
        return Some((
            BreachKind::Incomplete,
            format!("the file is cut short within this line; {GET_AGAIN}"),
        ));
    }
    let is_spaced =
        trimmed.splitn(2, |&byte| byte == b':').nth(1).is_some_and(|rest| rest.starts_with(b" {"));
    let cause = if trimmed == b"{" || trimmed.starts_with(b"[") || is_spaced {
        "the line is laid out as by a JSON formatter, which a bundle does not survive"
    } else if is_unfinished || trimmed.ends_with(b"=") {
        "the line breaks off, as when mail wraps long lines"
    } else if line.contains(&b'\r') {
        "the line ends were changed, as by a transfer in text mode"
    } else if trimmed.len() < line.len() {
        "white space was added around the line, as by pasting"
    } else {
        return None;
    };
    Some((BreachKind::Malformed, format!("{cause}; {GET_AGAIN}")))
}

/// A wrong code page garbles what is not ASCII, or turns it into `?`. That cannot be told from an edit.
pub fn suspect_code_page(line: &str, mut breach: Breach) -> Breach {
    if breach.cause == CONTENT_DIFFERS && (!line.is_ascii() || line.contains('?')) {
        breach.cause += &format!(
            ": it was edited, or its text was read in a wrong code page, as by a Windows shell; {GET_AGAIN}"
        );
    }
    breach
}
