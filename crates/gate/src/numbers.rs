//! Numbers as they stand in a sentence.

/// To four places at most.
pub(crate) fn rounded(number: f64) -> String {
    format!("{number:.4}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
