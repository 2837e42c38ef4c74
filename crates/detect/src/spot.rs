//! Looking both ways from one place in a text, by bytes.

/// A place in a text, from which a detector looks both ways.
#[derive(Clone, Copy)]
pub(crate) struct Spot<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// Nothing looks back past this, the end of an escape or a value. The `n` of `\n` is no part of the next word.
    pub floor: usize,
}

impl<'a> Spot<'a> {
    pub fn before(self) -> &'a [u8] {
        self.text.get(self.floor..self.at).unwrap_or_default()
    }

    pub fn rest(self) -> &'a [u8] {
        self.from(self.at)
    }

    pub fn from(self, at: usize) -> &'a [u8] {
        self.text.get(at..).unwrap_or_default()
    }

    pub fn starts_word(self) -> bool {
        !self.before().last().is_some_and(u8::is_ascii_alphanumeric)
    }
}

/// The bytes at the start that pass the test.
pub(crate) fn leading(bytes: &[u8], test: impl Fn(&u8) -> bool) -> &[u8] {
    &bytes[..bytes.iter().take_while(|byte| test(byte)).count()]
}

/// The bytes at the end that pass the test.
pub(crate) fn trailing(bytes: &[u8], test: impl Fn(&u8) -> bool) -> &[u8] {
    &bytes[trim_end(bytes, test).len()..]
}

pub(crate) fn trim_end(bytes: &[u8], test: impl Fn(&u8) -> bool) -> &[u8] {
    &bytes[..bytes.len() - bytes.iter().rev().take_while(|byte| test(byte)).count()]
}

pub(crate) fn first(bytes: &[u8], most: usize) -> &[u8] {
    bytes.get(..most).unwrap_or(bytes)
}

pub(crate) fn last(bytes: &[u8], most: usize) -> &[u8] {
    &bytes[bytes.len().saturating_sub(most)..]
}

/// Whether it ends with one of these, in any case.
pub(crate) fn ends_with_any(bytes: &[u8], endings: &[&str]) -> bool {
    endings.iter().any(|ending| last(bytes, ending.len()).eq_ignore_ascii_case(ending.as_bytes()))
}

/// The width of the white space at the start, if it is one space or the place where YAML folded a line.
pub(crate) fn space(bytes: &[u8]) -> Option<usize> {
    const MOST_WIDTH: usize = 64;
    let slashes = |bytes| leading(bytes, |&byte| byte == b'\\').len();
    match bytes {
        [b' ', ..] => Some(1),
        // A no-break space.
        [0xc2, 0xa0, ..] => Some(2),
        [b'\\' | b'\n', ..] => {
            let bytes = first(bytes, MOST_WIDTH);
            let (b'n' | b'\n', line) = bytes[slashes(bytes)..].split_first()? else { return None };
            let words = &line[leading(line, |&byte| byte == b' ').len()..];
            // In double quotes, the space that the fold stands for is written `\ `.
            let rest = words[slashes(words)..].strip_prefix(b" ").unwrap_or(words);
            (words.len() < line.len()).then_some(bytes.len() - rest.len())
        }
        _ => None,
    }
}
