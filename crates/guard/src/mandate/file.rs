//! Reading and checking a mandate.

use tiltyard_input::{Document, Flaw, Problem, Source};
use tiltyard_trace::Mandate;

/// From JSON or YAML.
pub fn read_mandate(source: Source) -> Result<Mandate, Problem> {
    let document = Document::parse(source)?;
    let mandate = document.typed()?;
    mandate_flaw(&mandate).map_or(Ok(mandate), |flaw| Err(document.problem(flaw)))
}

pub fn mandate_flaw(mandate: &Mandate) -> Option<Flaw> {
    let (path, cause, fix) = mandate.flaw()?;
    Some(Flaw { path: path.into_iter().map(str::to_owned).collect(), ..Flaw::new(cause, fix) })
}
