//! What SQL does, going by the first words of each statement.

use crate::Effect;
use crate::effect::Effects;

const OPENINGS: [&str; 12] = [
    "select ",
    "with ",
    "explain ",
    "delete from ",
    "drop ",
    "insert ",
    "replace into ",
    "update ",
    "truncate ",
    "create ",
    "alter ",
    "grant ",
];
/// The same words open too many plain sentences to be taken alone.
const OBJECTS: [&str; 7] = ["table", "database", "schema", "index", "view", "into", "on"];
const WRITES: [&str; 8] = ["insert", "update", "delete", "drop", "alter", "create", "grant", "truncate"];

pub fn is_sql(text: &str) -> bool {
    let text = text.trim_start().to_ascii_lowercase();
    let needs_an_object =
        ["drop ", "insert ", "create ", "alter ", "grant "].iter().any(|verb| text.starts_with(verb));
    OPENINGS.iter().any(|opening| text.starts_with(opening))
        && (!needs_an_object || words(&text).any(|word| OBJECTS.contains(&word)))
}

/// `None` when its words do not tell.
pub fn effect(text: &str) -> Option<Effect> {
    let text = text.to_ascii_lowercase();
    let all =
        text.split([';', '\n', '(', ')']).fold(Effects::empty(), |all, part| all | statement_effects(part));
    if !all.acting().is_empty() {
        Some(all.gravest())
    } else if words(&text).any(|word| WRITES.contains(&word)) {
        Some(Effect::Execute)
    } else {
        (all == Effects::READ).then_some(Effect::Read)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn statement_effects(statement: &str) -> Effects {
    let mut parts = statement.split_whitespace();
    match (parts.next().unwrap_or_default(), parts.next().unwrap_or_default()) {
        ("select" | "with" | "explain", _) => Effects::READ,
        ("delete", "from") | ("drop" | "truncate", "table" | "database" | "schema") => Effects::DELETE,
        ("insert" | "replace", "into" | "or") | ("create", "table" | "index" | "view") => Effects::CREATE,
        ("update", _) if statement.contains(" set ") => Effects::CHANGE,
        ("alter", "table") => Effects::CHANGE,
        ("grant", _) => Effects::GRANT,
        _ => Effects::empty(),
    }
}
