//! From a file to its recordings: which values are records, and what becomes of those that cannot be read.

use std::borrow::Cow;
use std::path::Path;

use tiltyard_input::{Flaw, Problem, Source};

use crate::documents::{self, Fault};
use crate::json::Json;
use crate::recording::stem;
use crate::{Recording, formats};

const MOST_BYTES: u64 = 256 << 20;

/// Placing a problem takes a pass over the file, so those past this many are only counted.
const MOST_PROBLEMS_PLACED: usize = 100;

/// Every recording in a file, and a problem for each line or record that cannot be read. Never empty.
pub fn read_file(path: &Path) -> Vec<Result<Recording, Problem>> {
    let mut source = match Source::read(path, MOST_BYTES) {
        Ok(source) => source,
        Err(problem) => return vec![Err(problem)],
    };
    if let Cow::Owned(mended) = documents::mend_surrogates(&source.text) {
        source.text = mended;
    }
    let mut reader = Reader { path, outcomes: Vec::new(), loose: Vec::new() };
    documents::split(&source.text, |document| match document {
        Ok((start, json)) => reader.read_document(start, json),
        Err(fault) => reader.outcomes.push((fault.start, Err(fault.flaw))),
    });
    place_problems(reader.finish(), &source)
}

/// A recording or a flaw, after the byte at which its document starts.
type Outcome = (usize, Result<Recording, Flaw>);

struct Reader<'a> {
    path: &'a Path,
    outcomes: Vec<Outcome>,
    /// Documents that are no record alone, but may be one together, as single messages are.
    loose: Vec<(usize, Json)>,
}

impl Reader<'_> {
    fn read_document(&mut self, start: usize, json: Json) {
        match json {
            record if formats::recognises(&record) => {
                self.outcomes.extend(formats::read(record, self.path).into_iter().map(|read| (start, read)));
            }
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

    fn finish(mut self) -> Vec<Outcome> {
        let (starts, loose): (Vec<usize>, Vec<Json>) = self.loose.into_iter().unzip();
        let loose = Json::List(loose);
        let are_one_record = formats::recognises(&loose);
        if !are_one_record {
            // A file of some other kind is one problem, however many lines it has.
            let told = if self.outcomes.is_empty() { 1 } else { starts.len() };
            self.outcomes.extend(starts.iter().take(told).map(|&start| (start, Err(formats::unknown()))));
            self.outcomes.sort_by_key(|(start, _)| *start);
        }
        number_unnamed(&mut self.outcomes, &stem(self.path));
        if are_one_record {
            let reads = formats::read(loose, self.path).into_iter();
            self.outcomes.extend(reads.map(|read| match read {
                Ok(recording) => (0, Ok(recording)),
                Err(flaw) => in_own_document(flaw, &starts),
            }));
        }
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
    let mut results = Vec::new();
    let mut problems = 0;
    for (start, outcome) in outcomes {
        problems += usize::from(outcome.is_err());
        if outcome.is_ok() || problems <= MOST_PROBLEMS_PLACED {
            results.push(outcome.map_err(|flaw| Fault { start, flaw }.into_problem(source)));
        }
    }
    if problems > MOST_PROBLEMS_PLACED {
        let cause = format!(
            "{problems} records cannot be read, and only the first {MOST_PROBLEMS_PLACED} are listed"
        );
        results.push(Err(Problem::new(&source.name, cause, "mend those to see the rest")));
    }
    results
}

fn nothing() -> Flaw {
    Flaw::new("there is no recording here", "check that the export finished")
}
