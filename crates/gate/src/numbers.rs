//! Rounding: in a comparison, a sentence or a cell.

/// Figures this near each other are the same but for rounding.
pub(crate) const ROUNDING: f64 = 1e-9;

/// To four places at most, or to six for what is as small as an episode's cost can be.
pub(crate) fn rounded(number: f64) -> String {
    to_places(number, if number.abs() < 0.001 { 6 } else { 4 })
}

/// With no zeros at its end, and no sign on a zero. `places` is above 0.
pub(crate) fn to_places(number: f64, places: usize) -> String {
    match format!("{number:.places$}").trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        digits => digits.to_owned(),
    }
}
