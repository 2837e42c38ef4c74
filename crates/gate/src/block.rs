//! Results in words, written once for a terminal and for Markdown.

/// Its text is raw: whoever shows it makes it safe.
pub enum Block {
    Heading(String),
    Text(String),
    /// The first row is the heading.
    Table(Vec<Vec<String>>),
}

impl Block {
    pub(crate) fn table(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let heading = heading.iter().map(|&title| title.to_owned()).collect();
        Self::Table([heading].into_iter().chain(rows).collect())
    }
}

pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// To four places at most.
pub(crate) fn rounded(number: f64) -> String {
    format!("{number:.4}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
