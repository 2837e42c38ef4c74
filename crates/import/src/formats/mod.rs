//! The formats that can be read. To add one, write its file and list it in `FORMATS`.

mod agentdojo;
mod craigslist;
pub mod exchange;
pub mod inspect;
mod labelled;
mod tau_bench;

use std::path::Path;

use tiltyard_input::Flaw;

use crate::json::Json;
use crate::{Recording, spans};

/// The first that recognises a record reads it, so the most general comes last.
const FORMATS: &[Format] = &[
    agentdojo::FORMAT,
    tau_bench::FORMAT,
    craigslist::FORMAT,
    inspect::FORMAT,
    labelled::OWN,
    labelled::ASSEBENCH,
    exchange::FORMAT,
];

/// A record is a JSON document, an item of a list of records, or the list of a file's documents that are no
/// record alone.
struct Format {
    /// For the user whose file is in none of the formats.
    description: &'static str,
    /// Looks no further than is needed to tell the formats apart, so that `read` can say what is wrong.
    recognises: fn(&Json) -> bool,
    read: fn(Json, &Path) -> Vec<Result<Recording, Flaw>>,
}

pub fn recognises(record: &Json) -> bool {
    FORMATS.iter().any(|format| (format.recognises)(record))
}

pub fn read(record: Json, path: &Path) -> Vec<Result<Recording, Flaw>> {
    match FORMATS.iter().find(|format| (format.recognises)(&record)) {
        Some(format) => (format.read)(record, path),
        None => vec![Err(unknown(&record))],
    }
}

fn unknown(record: &Json) -> Flaw {
    const CAUSE: &str = "this is not a trace in a supported format";
    /// The keys by which the commonest records are recognised.
    const MARKS: [&str; 9] =
        ["messages", "role", "input", "request", "response", "choices", "traj", "resourceSpans", "spans"];

    if record.get("header").is_some_and(|header| header.has("format") && header.has("signature")) {
        return Flaw::new(
            "this is a Tiltyard bundle, not a trace to audit",
            "`tiltyard verify FILE` checks it, and `tiltyard show FILE` shows its run",
        );
    }
    let first = match record {
        Json::List(items) => items.first().unwrap_or(record),
        _ => record,
    };
    if let Err(Flaw { cause, fix, .. }) = first.check_case(&MARKS) {
        return Flaw::new(format!("{CAUSE}, as {cause}"), fix);
    }
    let known: Vec<&str> =
        FORMATS.iter().map(|format| format.description).chain([spans::DESCRIPTION]).collect();
    Flaw::new(CAUSE, format!("give one of: {}", known.join("; ")))
}
