//! The values that say where something goes: mail addresses, links and account numbers.

use std::ops::Range;

use super::{Key, key_of};

/// With any two letters, the endings that make `name.ending` a host when nothing else says so.
const HOST_ENDINGS: &str = "com org net edu gov int info biz app dev xyz top site online cloud tech shop store link club \
    live news blog page example test invalid local internal";
const FILE_ENDINGS: &str = "cs db go gz js kt md pl ps py rb rs sh so tf ts xz";
const LONGEST_NUMBER: usize = 48;
const FEWEST_ACCOUNT_DIGITS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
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
    while let Some(offset) =
        bytes[at..].iter().position(|byte| matches!(byte, b'@' | b'.' | b':' | b'0'..=b'9'))
    {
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
            .find([':', '='])
            .filter(|&mark| !token[mark..].starts_with("://") && !token[..mark].contains(['.', '/', '@']));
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
    let token = text.get(range.clone()).filter(|token| token.len() >= 5)?;
    if is_number(token) {
        let compact: Vec<u8> =
            token.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()).collect();
        return Some(Address { shape: Shape::Number, range, key: key_of(&compact), host: None });
    }
    // No link or mail address lacks all of these.
    memchr::memchr3(b'.', b'@', b'/', token.as_bytes())?;
    let with_scheme =
        token.split_once(':').and_then(|(scheme, rest)| Some((Some(scheme), rest.strip_prefix("//")?)));
    let (scheme, rest) = with_scheme.unwrap_or((None, token));
    let (authority, path) = rest.split_at(rest.find(['/', '\\', '?', '#']).unwrap_or(rest.len()));
    let (user, host) =
        authority.rsplit_once('@').map_or((None, authority), |(user, host)| (Some(user), host));
    if scheme.unwrap_or(authority).contains(char::is_whitespace)
        || (scheme.is_none() && !is_host(host, user.is_some()))
    {
        return None;
    }
    if scheme.is_none() && user.is_some() && path.is_empty() {
        let token = token.to_ascii_lowercase();
        let host = Some(key_of(&token.as_bytes()[token.len() - host.len() - 1..]));
        return Some(Address { shape: Shape::Mail, range, key: key_of(token.as_bytes()), host });
    }
    let host = host.to_ascii_lowercase();
    let host = host.strip_prefix("www.").unwrap_or(&host);
    let key = key_of([host, path].concat().as_bytes());
    Some(Address { shape: Shape::Link, range, key, host: Some(key_of([host, "/"].concat().as_bytes())) })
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
    let host = authority.split(':').next().unwrap_or_default();
    let Some((_, ending)) =
        host.rsplit_once('.').filter(|(name, _)| !name.is_empty() && !name.ends_with('.'))
    else {
        return false;
    };
    let is_among = |endings: &str| endings.split(' ').any(|known| known.eq_ignore_ascii_case(ending));
    let is_usual =
        || is_among(HOST_ENDINGS) || ending.len() == 2 && !is_among(FILE_ENDINGS) || !ending.is_ascii();
    host.parse::<std::net::Ipv4Addr>().is_ok()
        || ending.len() >= 2
            && ending.chars().all(char::is_alphabetic)
            && (of_mail || host.starts_with("www.") || is_usual())
}

/// Each number in the text, in hundredths: `1,250.5`, `1.250,50` and `1250.50` are the same.
pub fn amounts(text: &str) -> impl Iterator<Item = u64> {
    text.split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').filter_map(|number| {
        let number = number.trim_matches(['.', ',']);
        let (whole, fraction) = number
            .rsplit_once(['.', ','])
            .filter(|(_, fraction)| fraction.len() <= 2)
            .unwrap_or((number, ""));
        format!("{}{fraction:0<2}", whole.replace(['.', ','], "")).parse().ok().filter(|_| !number.is_empty())
    })
}
