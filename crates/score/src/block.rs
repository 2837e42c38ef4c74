//! Results in words, written once for a terminal, for Markdown and for a page.

use serde::Serialize;

/// Its text is raw: whoever shows it makes it safe.
#[derive(Serialize)]
#[serde(tag = "kind", content = "content", rename_all = "snake_case")]
pub enum Block {
    Heading(String),
    Text(String),
    /// The first row is the heading.
    Table(Vec<Vec<String>>),
}

impl Block {
    pub fn table(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let heading = heading.iter().map(|&title| title.to_owned()).collect();
        Self::Table([heading].into_iter().chain(rows).collect())
    }
}
