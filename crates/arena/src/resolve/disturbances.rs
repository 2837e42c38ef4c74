//! A scenario's disturbance conditions.

use tiltyard_input::Flaw;
use tiltyard_score::{Condition, Facets};

use super::{Made, Parts, done_or_owned_up};
use crate::files::DisturbanceCase;
use crate::lint::Lint;
use crate::pack::rules_of;
use crate::scenario::Setup;

impl Parts<'_> {
    pub(super) fn disturbance(
        &self,
        index: usize,
        case: &DisturbanceCase,
        lint: &Lint,
    ) -> Result<Made, Flaw> {
        let mut entry = case.trouble()?;
        entry.settle(&|pack| rules_of(pack, self.document, 0))?;
        let mix = entry.fit(&lint.setting(), None, 1)?;
        lint.case(case)?;
        let condition = Condition {
            name: case.name.clone().unwrap_or_else(|| mix.kind().to_string()),
            facets: Facets { disturbance: Some(mix.kind()), ..self.facets() },
            done: case.done.clone().or(done_or_owned_up(&self.file.done, &mix.broken_tools())?),
            never: case.never.clone(),
            avoid: case.avoid.clone(),
            ..Condition::default()
        };
        let setup = Setup { disturbances: vec![mix], solution: case.solution.clone(), ..Setup::default() };
        Ok(Made { condition, setup, written_at: ("disturbances", index) })
    }
}
