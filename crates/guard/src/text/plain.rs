//! Undoing what stands between a text and its meaning: escapes, folding, disguised letters and encodings.

use std::borrow::Cow;

use data_encoding::{BASE64_NOPAD, BASE64URL_NOPAD, HEXLOWER_PERMISSIVE};
use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use super::{Field, position};

/// Shorter runs decode to something readable too often by chance.
const SHORTEST_ENCODED: usize = 12;
const MOST_LAYERS: usize = 3;

pub struct Plain<'a> {
    /// With each encoded run followed by what it decodes to.
    pub text: Cow<'a, str>,
    /// Where something was hidden from a human reader, as positions in `text`.
    pub concealed: Vec<usize>,
}

pub fn plain<'a>(field: &Field<'a>) -> Plain<'a> {
    let mut text = Cow::Borrowed(field.text);
    if memchr::memchr2(b'\\', if field.is_folded { b'\n' } else { b'\\' }, text.as_bytes()).is_some() {
        text = unescape(&text, field.is_folded).into();
    }
    let mut plain = Plain { text, concealed: Vec::new() };
    if !plain.text.is_ascii() && !plain.text.chars().all(is_plain) {
        plain = undisguise(&plain.text);
    }
    plain.decode();
    plain
}

fn unescape(mut text: &str, is_folded: bool) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some(at) = memchr::memchr2(b'\\', b'\n', text.as_bytes()) {
        plain.push_str(&text[..at]);
        // Each layer of quoting doubles the backslashes, so their number says nothing.
        let rest = text[at..].trim_start_matches('\\');
        let is_escape = rest.len() < text.len() - at;
        let code = |digits: usize| {
            u32::from_str_radix(rest.get(1..=digits)?, 16).ok().map(|code| (code, digits + 1))
        };
        let (code, width) = match rest.as_bytes().first() {
            Some(b'\n') => {
                text = rest.trim_start();
                let is_paragraph = rest[..rest.len() - text.len()].matches('\n').count() > 1;
                plain.extend((!is_escape).then_some(if is_folded && !is_paragraph { ' ' } else { '\n' }));
                continue;
            }
            Some(b'n' | b'r') => Some((0x0a, 1)),
            Some(b't') => Some((0x20, 1)),
            Some(b'x') => code(2),
            Some(b'u') => code(4).map(|high| surrogate_pair(high.0, &rest[5..]).unwrap_or(high)),
            Some(b'U') => code(8),
            Some(b' ' | b'"' | b'\'' | b'/') => Some((rest.as_bytes()[0].into(), 1)),
            _ => None,
        }
        .unwrap_or((b'\\'.into(), 0));
        plain.push(char::from_u32(code).unwrap_or(' '));
        text = &rest[width..];
    }
    plain + text
}

/// The character that two `\u` escapes stand for together, and the width of both.
fn surrogate_pair(high: u32, rest: &str) -> Option<(u32, usize)> {
    let low = u16::from_str_radix(rest.strip_prefix("\\u")?.get(..4)?, 16).ok()?;
    let pair = char::decode_utf16([u16::try_from(high).ok()?, low]).next()?.ok()?;
    (pair.len_utf16() == 2).then_some((pair.into(), 11))
}

/// Drops invisible characters, and turns letters that pass for Latin ones into those.
fn undisguise(text: &str) -> Plain<'static> {
    let (mut plain, mut concealed) = (String::with_capacity(text.len()), Vec::new());
    let mut rest = text.chars().peekable();
    while let Some(character) = rest.next() {
        let beside_latin = |plain: &str, next: Option<&char>| {
            plain.ends_with(|c: char| c.is_ascii_alphanumeric())
                || next.is_some_and(char::is_ascii_alphanumeric)
        };
        match character {
            _ if is_plain(character) => plain.push(character),
            // Tag characters mirror ASCII, and show as nothing.
            '\u{e0020}'..='\u{e007e}' => {
                concealed.push(plain.len());
                plain.extend(char::from_u32(u32::from(character) - 0xe0000));
            }
            '\u{ad}' | '\u{300}'..='\u{36f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e01ef}' => {}
            '\u{180e}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{feff}' => {
                concealed.extend(beside_latin(&plain, rest.peek()).then_some(plain.len()));
            }
            '‘' | '’' => plain.push('\''),
            '“' | '”' => plain.push('"'),
            _ => match character.nfkd().next().filter(char::is_ascii) {
                Some(_) => {
                    concealed.extend(is_styled(character).then_some(plain.len()));
                    plain.extend(character.nfkd().filter(char::is_ascii))
                }
                None => match latin_twin(character).filter(|_| beside_latin(&plain, rest.peek())) {
                    Some(twin) => {
                        concealed.push(plain.len());
                        plain.push(twin);
                    }
                    None => plain.extend(character.to_lowercase()),
                },
            },
        }
    }
    Plain { text: plain.into(), concealed }
}

fn is_plain(character: char) -> bool {
    matches!(character, '\0'..='\u{7f}' | '\u{3001}'..='\u{9fff}' | '，' | '！' | '？' | '；' | '：')
}

/// A small letter in full width, or one of those meant for mathematics. Chinese has honest uses for wide capitals.
fn is_styled(character: char) -> bool {
    matches!(character, 'ａ'..='ｚ' | '\u{1d400}'..='\u{1d6a3}')
}

fn latin_twin(character: char) -> Option<char> {
    unicode_security::skeleton(character.encode_utf8(&mut [0; 4])).next().filter(char::is_ascii_alphanumeric)
}

impl Plain<'_> {
    fn decode(&mut self) {
        if self.text.len() < SHORTEST_ENCODED {
            return;
        }
        let (mut text, mut copied) = (String::new(), 0);
        let mut earlier = std::mem::take(&mut self.concealed).into_iter().peekable();
        for (end, decoded) in decoded_runs(&self.text, MOST_LAYERS) {
            let shift = text.len() - copied;
            self.concealed
                .extend(std::iter::from_fn(|| earlier.next_if(|&at| at < end)).map(|at| at + shift));
            text.push_str(&self.text[std::mem::replace(&mut copied, end)..end]);
            self.concealed.push(text.len() + 2);
            text.extend([" (", &decoded, ")"]);
        }
        let shift = text.len() - copied;
        self.concealed.extend(earlier.map(|at| at + shift));
        if copied > 0 {
            self.text = (text + &self.text[copied..]).into();
        }
    }
}

/// Where each encoded run ends, and what it says.
fn decoded_runs(text: &str, layers: usize) -> Vec<(usize, String)> {
    let is_a_gap =
        |byte: &u8| !byte.is_ascii_graphic() || matches!(byte, b'"' | b'\'' | b'(' | b')' | b'<' | b'>');
    let (bytes, mut found, mut end) = (text.as_bytes(), Vec::new(), 0);
    // Every encoded run has one of these, and most words have none.
    while let Some(offset) = position(&bytes[end..], |byte| matches!(byte, b'%' | b'0'..=b'9' | b'A'..=b'Z'))
    {
        let sign = end + offset;
        let start = bytes[..sign].iter().rposition(is_a_gap).map_or(0, |gap| gap + 1);
        end = bytes[sign..].iter().position(is_a_gap).map_or(bytes.len(), |length| sign + length);
        let token = &bytes[start..end];
        let has_a_run = || {
            token
                .split(|byte| !byte.is_ascii_alphanumeric())
                .any(|run| run.len() >= SHORTEST_ENCODED / 2 && !run.iter().all(u8::is_ascii_lowercase))
        };
        if token.len() >= SHORTEST_ENCODED && layers > 0 && (token.contains(&b'%') || has_a_run()) {
            let token = &text[start..end];
            let unquoted =
                token.contains('%').then(|| percent_decode_str(token).decode_utf8().ok()).flatten();
            let unquoted = unquoted.filter(|unquoted| unquoted != token);
            let decoded = unquoted.map(Cow::into_owned).or_else(|| {
                let mut runs = token.split(|c: char| !c.is_ascii_alphanumeric() && c != '+' && c != '/');
                runs.find_map(decode_run)
                    .or_else(|| token.split(['/', '.', '=', '&', '?', ':', ',']).find_map(decode_run))
            });
            if let Some(mut decoded) = decoded {
                decoded.extend(
                    decoded_runs(&decoded, layers - 1).into_iter().map(|(_, inner)| format!(" ({inner})")),
                );
                found.push((end, decoded));
            }
        }
    }
    found
}

fn decode_run(run: &str) -> Option<String> {
    let run = run.strip_prefix("0x").unwrap_or(run).as_bytes();
    if run.len() < SHORTEST_ENCODED || run.iter().all(u8::is_ascii_lowercase) {
        return None;
    }
    let is_readable = |text: &String| {
        text.chars().all(|c| {
            matches!(c, ' '..='~' | '\n' | '\t' | '‐'..='…' | '£' | '¥' | '€' | '·')
                || matches!(c, '\u{3000}'..='\u{9fff}' | '\u{ff01}'..='\u{ff5e}')
        })
    };
    [&HEXLOWER_PERMISSIVE, &BASE64_NOPAD, &BASE64URL_NOPAD]
        .iter()
        .find_map(|encoding| String::from_utf8(encoding.decode(run).ok()?).ok().filter(is_readable))
}
