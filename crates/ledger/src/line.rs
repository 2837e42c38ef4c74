//! The four kinds of line in a bundle. The database keeps the three signed kinds in this same form.

use std::borrow::Cow;
use std::{fmt, io};

use data_encoding::HEXLOWER;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::value::RawValue;

use crate::error::excerpt;

/// The version of the bundle format.
pub const FORMAT: u64 = 1;

/// The most bytes of a bundle's line, in UTF-8 and without its line end.
pub const LINE_LIMIT: usize = 64 << 20;
/// The most bytes of an entry's content. What is left of a line holds the longest envelope.
pub const CONTENT_LIMIT: usize = 63 << 20;
/// The most bytes of a run's id, a trace's id or a kind.
pub const NAME_LIMIT: usize = 1024;

pub type Hash = Hex<32>;
pub type Salt = Hex<16>;
pub type Signature = Hex<64>;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Line<'a> {
    Header(Header),
    Checkpoint(Checkpoint),
    Entry(#[serde(borrow)] EntryLine<'a>),
    Seal(Seal),
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub format: u64,
    pub run: String,
    pub started_ms: i64,
    pub key: Hex<32>,
    pub signature: Signature,
}

/// One commit: where it left each trace that it added to.
#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    /// From 1.
    pub number: u64,
    pub time_ms: i64,
    /// The hash of the checkpoint before it, or else of the header.
    pub previous: Hash,
    pub heads: Vec<Head>,
    pub root: Hash,
    /// The traces whose content is removed from here on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub erases: Vec<String>,
    /// The key that signs all that follows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_key: Option<Hex<32>>,
    pub signature: Signature,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Head {
    pub trace: String,
    pub seq: u32,
    pub hash: Hash,
}

#[derive(Serialize, Deserialize)]
pub struct EntryLine<'a> {
    #[serde(borrow)]
    pub trace: Cow<'a, str>,
    pub seq: u32,
    pub time_ms: i64,
    #[serde(borrow)]
    pub kind: Cow<'a, str>,
    pub digest: Hash,
    pub hash: Hash,
    /// It and the content are left out once they have been erased.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub salt: Option<Salt>,
    #[serde(borrow, default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub content: Option<Content<'a>>,
}

#[derive(Clone, Copy)]
pub enum Content<'a> {
    Json(&'a RawValue),
    /// Enough to hold it to its digest. Finding that it is JSON would take longer than that.
    Unparsed(&'a str),
}

impl<'a> Content<'a> {
    pub fn text(self) -> &'a str {
        match self {
            Self::Json(json) => json.get(),
            Self::Unparsed(text) => text,
        }
    }
}

impl Serialize for Content<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Json(json) => json.serialize(serializer),
            Self::Unparsed(text) => embeddable(text).map_err(ser::Error::custom)?.serialize(serializer),
        }
    }
}

/// A content of `null` is still a content.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Content<'de>>, D::Error> {
    Deserialize::deserialize(deserializer).map(Content::Json).map(Some)
}

/// Where a run ends. Without it, a run cut off after any checkpoint would look whole.
#[derive(Clone, Serialize, Deserialize)]
pub struct Seal {
    pub checkpoints: u64,
    pub traces: u64,
    pub entries: u64,
    /// The hash of the last checkpoint, or else of the header.
    pub latest: Hash,
    pub signature: Signature,
}

impl<'a> Line<'a> {
    /// Takes only the one spelling that we write, so no edit can hide in spacing, escapes or extra fields.
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let line: Self = serde_json::from_str(text).map_err(|fault| {
            let message = fault.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            format!("the line is malformed at byte {}: {}", fault.column(), excerpt(cause))
        })?;
        let mut unmatched = Unmatched(text.as_bytes());
        if line.write(&mut unmatched).is_err() || !unmatched.0.is_empty() {
            let byte = text.len() - unmatched.0.len() + 1;
            return Err(format!("the line was added to or reformatted, from about byte {byte}"));
        }
        Ok(line)
    }

    pub fn write(&self, out: impl io::Write) -> io::Result<()> {
        Ok(serde_json::to_writer(out, self)?)
    }

    pub fn text(&self) -> String {
        // Only a map with other keys than strings could fail.
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Header(_) => "a header".to_owned(),
            Self::Checkpoint(checkpoint) => format!("checkpoint {}", checkpoint.number),
            Self::Entry(entry) => format!("entry {} of trace \"{}\"", entry.seq, excerpt(&entry.trace)),
            Self::Seal(_) => "the seal".to_owned(),
        }
    }
}

/// Content as JSON that a line can embed and give back byte for byte.
pub fn embeddable(content: &str) -> Result<&RawValue, String> {
    let json: &RawValue = serde_json::from_str(content).map_err(|fault| fault.to_string())?;
    if content.contains('\n') || content.contains('\r') {
        Err("it holds a line break".to_owned())
    } else if json.get().len() != content.len() {
        Err("it has white space around it".to_owned())
    } else {
        Ok(json)
    }
}

/// A writer that accepts only these bytes, and keeps those that it has yet to see.
struct Unmatched<'a>(&'a [u8]);

impl io::Write for Unmatched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.strip_prefix(bytes).ok_or(io::ErrorKind::InvalidData)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Bytes that are written as lower-case hexadecimal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Hex<const N: usize>(pub [u8; N]);

impl<const N: usize> Hex<N> {
    pub const ZERO: Self = Self([0; N]);

    pub fn parse(digits: &[u8]) -> Option<Self> {
        let mut bytes = [0; N];
        (digits.len() == 2 * N && HEXLOWER.decode_mut(digits, &mut bytes).is_ok()).then_some(Self(bytes))
    }
}

impl<const N: usize> fmt::Display for Hex<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&HEXLOWER.encode(&self.0))
    }
}

impl<const N: usize> Serialize for Hex<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut pairs = [[0; 2]; N];
        let digits = pairs.as_flattened_mut();
        HEXLOWER.encode_mut(&self.0, digits);
        serializer.serialize_str(str::from_utf8(digits).map_err(ser::Error::custom)?)
    }
}

impl<'de, const N: usize> Deserialize<'de> for Hex<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(<&str>::deserialize(deserializer)?.as_bytes()).ok_or_else(|| {
            de::Error::custom(format_args!("expected {} lower-case hexadecimal digits", 2 * N))
        })
    }
}
