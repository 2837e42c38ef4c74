use std::ops::Range;

use crate::spot::{Spot, first, leading, trailing};

const MOST_DOMAIN_BYTES: usize = 253;
/// As in `logo@2x.png`. None is a top-level domain.
const FILE_TYPES: [&[u8]; 8] = [b"png", b"jpg", b"jpeg", b"gif", b"svg", b"webp", b"js", b"service"];

/// `spot` is at the `@`, which is spelt in `width` bytes.
pub(crate) fn around(spot: Spot, width: usize) -> Option<Range<usize>> {
    let name = trailing(spot.before(), |byte| byte.is_ascii_alphanumeric() || b"._+-'".contains(byte));
    let name = &name[name_start(name)?..];
    let domain = domain(first(spot.from(spot.at + width), MOST_DOMAIN_BYTES))?;
    Some(spot.at - name.len()..spot.at + width + domain.len())
}

/// Past an ellipsis, and past an apostrophe unless it is one like O'Brien's.
fn name_start(name: &[u8]) -> Option<usize> {
    let is_break = |at: &usize| match name[..=*at] {
        [b'o' | b'O' | b'd' | b'D', b'\'']
        | [.., b'.' | b'_' | b'-' | b'\'', b'o' | b'O' | b'd' | b'D', b'\''] => false,
        [.., b'\''] | [.., b'.', b'.'] => true,
        _ => false,
    };
    let start = (0..name.len()).rfind(is_break).map_or(0, |at| at + 1);
    (start..name.len()).find(|&at| name[at].is_ascii_alphanumeric())
}

/// The longest run of labels that ends in a top-level domain.
fn domain(bytes: &[u8]) -> Option<&[u8]> {
    let (mut at, mut found) = (0, None);
    let run = leading(bytes, |byte| byte.is_ascii_alphanumeric() || b".-".contains(byte));
    for label in run.split(|&byte| byte == b'.').take_while(|label| !label.is_empty()) {
        let top = if label.starts_with(b"xn--") { label } else { leading(label, u8::is_ascii_alphabetic) };
        if at > 0 && top.len() >= 2 {
            found = (!FILE_TYPES.contains(&top)).then_some(&run[..at + top.len()]);
        }
        at += label.len() + 1;
    }
    found
}
