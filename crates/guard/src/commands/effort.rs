//! How much work a text may be for the shell parser, told beforehand, so that no verdict depends on a clock.

/// For all the text of one command.
pub const MOST_EFFORT: u64 = 2_000_000_000;

/// From each `{` the parser looks for the `}`, and at each byte on the way goes through all the quotes and
/// expansions of the word. Backticks in one word cost it the square of their number.
pub fn effort(text: &str) -> u64 {
    /// Keeps this function's own work to a hundredth of the limit.
    const LEAST_PER_BYTE: u64 = 100;
    let per_byte = LEAST_PER_BYTE + text.matches(['\'', '"', '\\', '$', '`', '(']).count() as u64;
    let mut effort = (text.matches('`').count() as u64).pow(2);
    for (at, _) in text.match_indices('{').filter(|&(at, _)| !text[..at].ends_with('$')) {
        if effort > MOST_EFFORT {
            break;
        }
        effort += per_byte * reach(&text.as_bytes()[at..]) as u64;
    }
    effort
}

/// How far the search from this `{` can go. It is taken as unquoted, since a quoted one starts none.
fn reach(text: &[u8]) -> usize {
    let (mut depth, mut quote, mut at) = (0, None, 0);
    while let Some(&byte) = text.get(at) {
        at += 1;
        match (quote, byte) {
            (Some(open), _) if open == byte => quote = None,
            (Some(b'\''), _) => {}
            (_, b'\\') => at += 1,
            // What these open may hold spaces and quotes of its own.
            (_, b'$') if matches!(text.get(at), Some(b'(' | b'{' | b'[' | b'\'')) => break,
            (_, b'`') | (None, b'(') => break,
            (Some(_), _) => {}
            (None, b'\'' | b'"') => quote = Some(byte),
            (None, b'{') => depth += 1,
            (None, b'}') if depth > 1 => depth -= 1,
            (None, b'}' | b' ' | b'\t' | b'\n') => return at,
            _ => {}
        }
    }
    text.len()
}
