//! Numbers that are written in Chinese.

/// Up to 99, as in `三`, `十二` or `四十五`.
pub fn chinese_number(written: &str) -> Option<u32> {
    let digit = |text: &str| match text {
        "两" => Some(2),
        _ => (1..)
            .zip("一二三四五六七八九".chars())
            .find(|&(_, c)| text.chars().eq([c]))
            .map(|(value, _)| value),
    };
    match written.split_once('十') {
        Some((tens, units)) => {
            let or = |text: &str, absent| if text.is_empty() { Some(absent) } else { digit(text) };
            Some(10 * or(tens, 1)? + or(units, 0)?)
        }
        None => digit(written),
    }
}
