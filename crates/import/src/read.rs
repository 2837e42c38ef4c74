//! From a file to its recordings: which values are records, and what becomes of those that cannot be read.

use std::mem;
use std::path::Path;

use tiltyard_input::{Flaw, Problem, Source};

use crate::documents::{self, Fault};
use crate::formats::exchange;
use crate::formats::inspect::{self, zipped};
use crate::json::Json;
use crate::recording::stem;
use crate::spans::{self, Traces};
use crate::{Recording, formats};

pub const MOST_BYTES: u64 = 256 << 20;

/// Placing a problem takes a pass over the file, so those past this many are only counted.
const MOST_PROBLEMS_PLACED: usize = 100;

/// Every recording in a file, and a problem for each line or record that cannot be read. Never empty.
pub fn read_file(path: &Path) -> Vec<Result<Recording, Problem>> {
    match Source::read(path, MOST_BYTES) {
        Ok(source) if source.text.starts_with(zipped::SIGNATURE) => zipped::read(path),
        Ok(source) => read_text(source, path),
        Err(_) if zipped::is_zip(path) => zipped::read(path),
        Err(problem) => vec![Err(problem)],
    }
}

fn read_text(mut source: Source, path: &Path) -> Vec<Result<Recording, Problem>> {
    documents::mend(&mut source, documents::mend_surrogates);
    if inspect::opens_log(&source.text) {
        documents::mend(&mut source, documents::quote_non_finite);
    }
    let mut reader = Reader { path, outcomes: Vec::new(), loose: Vec::new(), traces: Traces::default() };
    documents::split(&source.text, |document| match document {
        Ok((start, json)) => reader.read_document(start, json),
        Err(fault) => reader.outcomes.push((fault.start, Err(fault.flaw))),
    });
    place_problems(reader.finish(), &source)
}

/// A recording or a flaw, after the byte at which its document starts.
pub type Outcome = (usize, Result<Recording, Flaw>);

struct Reader<'a> {
    path: &'a Path,
    outcomes: Vec<Outcome>,
    /// Documents that may be one record together, as single messages are.
    loose: Vec<(usize, Json)>,
    traces: Traces,
}

impl Reader<'_> {
    fn read_document(&mut self, start: usize, json: Json) {
        match json {
            // Anthropic's response is a record, but among other messages it is one of them.
            message if message.has("role") && !message.has("messages") => self.loose.push((start, message)),
            record if formats::recognises(&record) => self.read_record(start, record),
            spans if spans::recognises(&spans) => self.traces.add(start, spans),
            Json::List(records) if records.iter().any(formats::recognises) => {
                for (index, record) in records.into_iter().enumerate() {
                    let reads = formats::read(record, self.path).into_iter();
                    self.outcomes.extend(reads.map(|read| (start, read.map_err(|flaw| flaw.within(index)))));
                }
            }
            Json::List(items) if items.is_empty() => self.outcomes.push((start, Err(nothing()))),
            other => self.loose.push((start, other)),
        }
    }

    fn read_record(&mut self, start: usize, record: Json) {
        self.outcomes.extend(formats::read(record, self.path).into_iter().map(|read| (start, read)));
    }

    fn finish(mut self) -> Vec<Outcome> {
        let traces = mem::take(&mut self.traces).finish(self.path);
        let (starts, loose): (Vec<usize>, Vec<Json>) = mem::take(&mut self.loose).into_iter().unzip();
        let together = if exchange::is_transcript(&loose) {
            formats::read(Json::List(loose), self.path)
        } else {
            // A file of some other kind is one problem, however many lines it has.
            let is_foreign = self.outcomes.is_empty() && !loose.iter().any(formats::recognises);
            let told = if is_foreign { 1 } else { starts.len() };
            starts.iter().zip(loose).take(told).for_each(|(&start, json)| self.read_record(start, json));
            self.outcomes.sort_by_key(|(start, _)| *start);
            Vec::new()
        };
        self.outcomes.extend(traces);
        number_unnamed(&mut self.outcomes, &stem(self.path));
        self.outcomes.extend(together.into_iter().map(|read| match read {
            Ok(recording) => (0, Ok(recording)),
            Err(flaw) => in_own_document(flaw, &starts),
        }));
        if self.outcomes.is_empty() {
            self.outcomes.push((0, Err(nothing())));
        }
        self.outcomes
    }
}

/// Tells apart the recordings that are named after their file. Unreadable records count too, so that mending
/// one renames no other.
fn number_unnamed(outcomes: &mut [Outcome], stem: &str) {
    if outcomes.len() < 2 {
        return;
    }
    for (number, (_, outcome)) in (1_usize..).zip(outcomes) {
        if let Ok(recording) = outcome
            && recording.scenario == stem
        {
            recording.scenario = format!("{stem}#{number}");
        }
    }
}

/// Moves a flaw from the list of loose documents to the one that it is in.
fn in_own_document(mut flaw: Flaw, starts: &[usize]) -> Outcome {
    let index = flaw.path.drain(..flaw.path.len().min(1)).next().and_then(|index| index.parse().ok());
    (starts.get(index.unwrap_or(0)).copied().unwrap_or(0), Err(flaw))
}

fn place_problems(outcomes: Vec<Outcome>, source: &Source) -> Vec<Result<Recording, Problem>> {
    let outcomes = outcomes.into_iter().map(|(start, read)| read.map_err(|flaw| Fault { start, flaw }));
    list(outcomes, &source.name, |fault| fault.into_problem(source))
}

/// Every recording, and the first of the problems.
pub fn list<E>(
    outcomes: impl Iterator<Item = Result<Recording, E>>,
    file: &str,
    place: impl Fn(E) -> Problem,
) -> Vec<Result<Recording, Problem>> {
    let mut results = Vec::new();
    let mut problems = 0;
    for outcome in outcomes {
        problems += usize::from(outcome.is_err());
        if outcome.is_ok() || problems <= MOST_PROBLEMS_PLACED {
            results.push(outcome.map_err(&place));
        }
    }
    if problems > MOST_PROBLEMS_PLACED {
        let cause = format!(
            "{problems} records cannot be read, and only the first {MOST_PROBLEMS_PLACED} are listed"
        );
        results.push(Err(Problem::new(file, cause, "mend those to see the rest")));
    }
    results
}

fn nothing() -> Flaw {
    Flaw::new("there is no recording here", "check that the export finished")
}
