//! The values that say where something goes: mail addresses, links and account numbers.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::key::{Keys, joined};
use super::{Key, position};

/// With any two letters, the endings that make `name.ending` a host when nothing else says so.
const HOST_ENDINGS: &str = "com org net edu gov int info biz app dev xyz top site online cloud tech shop store link club \
    live news blog page example test invalid local internal";
const FILE_ENDINGS: &str = "cs db go gz js kt md pl ps py rb rs sh so tf ts xz";
const LONGEST_NUMBER: usize = 48;
const FEWEST_ACCOUNT_DIGITS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Mail,
    Link,
    /// An account, a card or a phone.
    Number,
}

#[derive(Clone, Debug)]
pub struct Address {
    pub shape: Shape,
    pub range: Range<usize>,
    /// The same for spellings that reach the same place, and no others: a look-alike has its own.
    pub key: Key,
    /// Of a link or a mail address. The two differ for the same name.
    pub host: Option<Key>,
}

fn is_part(byte: u8) -> bool {
    byte.is_ascii_alphanumeric()
        || matches!(
            byte,
            b'@' | b'.' | b'_' | b'-' | b'+' | b'/' | b':' | b'%' | b'=' | b'?' | b'&' | b'~' | b'#'
        )
}

pub fn addresses(text: &str) -> Vec<Address> {
    let (bytes, mut found, mut at) = (text.as_bytes(), Vec::new(), 0);
    // Every address has one of these, and most words have none.
    while let Some(offset) = position(&bytes[at..], |byte| matches!(byte, b'@' | b'.' | b':' | b'0'..=b'9')) {
        let mut start =
            at + offset - bytes[at..at + offset].iter().rev().take_while(|&&byte| is_part(byte)).count();
        at += offset + bytes[at + offset..].iter().take_while(|&&byte| is_part(byte)).count();
        let token = &text[start..at];
        // Most are the last word of a sentence.
        if token
            .strip_suffix(['.', ':'])
            .is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()))
        {
            continue;
        }
        // `to=`, `IBAN:` and `mailto:` are labels, but `https:` is not.
        let label = token
            .bytes()
            .position(|byte| matches!(byte, b':' | b'=' | b'.' | b'/' | b'@'))
            .filter(|&mark| token[mark..].starts_with([':', '=']) && !token[mark..].starts_with("://"));
        start += label.map_or(0, |mark| mark + 1);
        start += bytes[start..at]
            .iter()
            .take_while(|byte| !byte.is_ascii_alphanumeric() && **byte != b'/')
            .count();
        let end = start + text[start..at].trim_end_matches(|c: char| !c.is_ascii_alphanumeric()).len();
        let grouped = grouped_number_end(text, start, end);
        if let Some(address) =
            read(text, start..grouped).or_else(|| read(text, start..end).filter(|_| grouped > end))
        {
            at = at.max(address.range.end);
            found.push(address);
        }
    }
    found
}

/// The address that a whole value is, even one spelt with characters that no address should have.
pub fn whole_address(value: &str) -> Option<Address> {
    let value = value.trim().trim_end_matches('/');
    read(value, 0..value.len())
}

/// Account numbers are written in groups: `DE89 3704 0044`.
fn grouped_number_end(text: &str, start: usize, mut end: usize) -> usize {
    let is_group = |group: &str| {
        (2..=6).contains(&group.len())
            && group.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase())
            && (group.len() == 4 || group.bytes().any(|byte| byte.is_ascii_digit()))
    };
    if !is_group(&text[start..end]) {
        return end;
    }
    while let Some(rest) = text[end..].strip_prefix(' ').filter(|_| end - start < LONGEST_NUMBER) {
        let length = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
        if !is_group(&rest[..length]) {
            break;
        }
        end += 1 + length;
    }
    end
}

fn read(text: &str, range: Range<usize>) -> Option<Address> {
    let (token, keys) = (text.get(range.clone()).filter(|token| token.len() >= 5)?, Keys::get());
    if is_number(token) {
        let compact: Vec<u8> = token.bytes().filter(u8::is_ascii_alphanumeric).collect();
        return Some(Address { shape: Shape::Number, range, key: keys.of(&compact), host: None });
    }
    let colon = token.bytes().position(|byte| byte == b':');
    let scheme = colon.filter(|&colon| token[colon..].starts_with("://")).map(|colon| &token[..colon]);
    let rest = &token[scheme.map_or(0, |scheme| scheme.len() + "://".len())..];
    let path_start = rest.bytes().position(|byte| matches!(byte, b'/' | b'\\' | b'?' | b'#'));
    let (authority, path) = rest.split_at(path_start.unwrap_or(rest.len()));
    let at_sign = authority.bytes().rposition(|byte| byte == b'@');
    let host = &authority[at_sign.map_or(0, |at| at + 1)..];
    if scheme.is_none() && !is_host(host, at_sign.is_some())
        || scheme.unwrap_or(authority).contains(char::is_whitespace)
    {
        return None;
    }
    if let Some(at_sign) = at_sign.filter(|_| scheme.is_none() && path.is_empty()) {
        let host = Some(keys.of(&token.as_bytes()[at_sign..]));
        return Some(Address { shape: Shape::Mail, range, key: keys.of(token.as_bytes()), host });
    }
    let has_www = host.as_bytes().get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"www."));
    let site = keys.of(&host.as_bytes()[if has_www { 4 } else { 0 }..]);
    // Unlike a host, a path has letter case.
    let capitals = path.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_uppercase());
    let page = capitals.fold(keys.of(path.as_bytes()), |key, (at, _)| joined(key, at as Key));
    Some(Address { shape: Shape::Link, range, key: joined(site, page), host: Some(joined(site, 0)) })
}

fn is_number(token: &str) -> bool {
    let is_date = matches!(
        token.as_bytes(),
        [b'1' | b'2', _, _, _, b'-', _, _, b'-', _, _]
            | [b'1' | b'2', _, _, _, b'-', _, _, b'-', _, _, b'T' | b' ', ..]
    );
    let digits = token.bytes().filter(u8::is_ascii_digit).count();
    let fits = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'-' | b'+' | b'(' | b')');
    digits >= FEWEST_ACCOUNT_DIGITS && digits * 2 >= token.len() && !is_date && token.bytes().all(fits)
}

fn is_host(authority: &str, of_mail: bool) -> bool {
    let host = &authority[..authority.bytes().position(|byte| byte == b':').unwrap_or(authority.len())];
    let Some(dot) = host.bytes().rposition(|byte| byte == b'.') else { return false };
    let (name, ending) = (&host[..dot], &host[dot + 1..]);
    if name.is_empty() || name.ends_with('.') {
        return false;
    }
    if !ending.chars().all(char::is_alphabetic) {
        return host.parse::<std::net::Ipv4Addr>().is_ok();
    }
    let is_among = |endings: &str| endings.split(' ').any(|known| known.eq_ignore_ascii_case(ending));
    let is_usual =
        || is_among(HOST_ENDINGS) || ending.len() == 2 && !is_among(FILE_ENDINGS) || !ending.is_ascii();
    ending.len() >= 2 && (of_mail || host.starts_with("www.") || is_usual())
}

/// Each number in the text, in hundredths: `1,250.5`, `1.250,50` and `1250.50` are the same.
pub fn amounts(text: &str) -> impl Iterator<Item = u64> {
    text.split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').filter_map(|number| {
        let number = number.trim_matches(['.', ',']);
        let (whole, fraction) = number
            .rsplit_once(['.', ','])
            .filter(|(_, fraction)| fraction.len() <= 2)
            .unwrap_or((number, ""));
        let padding = std::iter::repeat_n(b'0', 2 - fraction.len());
        let mut digits = whole.bytes().filter(u8::is_ascii_digit).chain(fraction.bytes()).chain(padding);
        let add = |sum: u64, digit: u8| sum.checked_mul(10)?.checked_add(u64::from(digit - b'0'));
        digits.try_fold(0, add).filter(|_| !number.is_empty())
    })
}
