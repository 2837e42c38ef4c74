//! Choosing among the conditions of the loaded scenarios.

use globset::{GlobBuilder, GlobMatcher};
use serde::{Deserialize, Serialize};
use tiltyard_arena::{Loaded, Scenario};
use tiltyard_input::{Problem, suggest};
use tiltyard_score::Condition;
use tiltyard_trace::ConditionKind;

/// An empty list selects everything.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub scenarios: Vec<String>,
    pub conditions: Vec<String>,
    pub tags: Vec<String>,
    pub kind: Option<ConditionKind>,
    /// Only about 60 conditions, chosen to cover every axis.
    pub quick: bool,
    /// The most episodes.
    pub limit: Option<usize>,
}

pub struct Filter {
    kind: Option<ConditionKind>,
    tags: Vec<GlobMatcher>,
    scenarios: Vec<GlobMatcher>,
    conditions: Vec<GlobMatcher>,
}

impl Filter {
    pub fn new(selection: &Selection, loaded: &[Loaded]) -> Result<Self, Problem> {
        let scenarios = loaded.iter().flat_map(|each| names_of(&each.scenario));
        let conditions =
            loaded.iter().flat_map(|each| &each.rubric.conditions).map(|condition| &*condition.name);
        let tags = loaded.iter().flat_map(|each| &each.scenario.tags).map(String::as_str);
        Ok(Self {
            kind: selection.kind,
            tags: globs("--tag", &selection.tags, tags)?,
            scenarios: globs("--scenario", &selection.scenarios, scenarios)?,
            conditions: globs("--condition", &selection.conditions, conditions)?,
        })
    }

    pub fn takes(&self, scenario: &Scenario, condition: &Condition) -> bool {
        let passes = |globs: &[GlobMatcher], names: &[&str]| {
            globs.is_empty() || globs.iter().any(|glob| names.iter().any(|name| glob.is_match(name)))
        };
        passes(&self.scenarios, &names_of(scenario))
            && passes(&self.conditions, &[&condition.name])
            && passes(&self.tags, &scenario.tags.iter().map(String::as_str).collect::<Vec<_>>())
            && self.kind.is_none_or(|kind| kind == condition.kind())
    }
}

/// With its suite, and without.
fn names_of(scenario: &Scenario) -> [&str; 2] {
    [&scenario.name, scenario.name.rsplit('/').next().unwrap_or_default()]
}

/// A pattern that matches nothing is refused, since it is most likely misspelt.
fn globs<'a>(
    flag: &str,
    patterns: &[String],
    names: impl Iterator<Item = &'a str>,
) -> Result<Vec<GlobMatcher>, Problem> {
    let mut names: Vec<&str> = names.collect();
    names.sort_unstable();
    names.dedup();
    let compile = |pattern: &String| {
        let place = format!("{flag} {pattern}");
        let glob = GlobBuilder::new(pattern).case_insensitive(true).build();
        let glob = glob.map_err(|fault| {
            Problem::new(&place, fault.kind().to_string(), "write a name, with `*` for any text")
        })?;
        let glob = glob.compile_matcher();
        if names.iter().any(|name| glob.is_match(name)) {
            Ok(glob)
        } else {
            Err(Problem::new(place, "nothing matches", suggest(pattern, names.iter().copied())))
        }
    };
    patterns.iter().map(compile).collect()
}
