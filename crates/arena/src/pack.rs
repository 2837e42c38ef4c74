//! Packs of disturbances, built in or on disk, and adding one to a scenario.

use std::path::Path;

use include_dir::{Dir, include_dir};
use schemars::JsonSchema;
use serde::Deserialize;
use tiltyard_faults::{Entry, Intensity, Mix, Rule};
use tiltyard_input::{Document, Flaw, Problem, decode, suggest};
use tiltyard_score::{Condition, Rubric};
use tiltyard_worlds::World;

use crate::files::Mistake;
use crate::lint::Setting;
use crate::resolve::done_or_owned_up;
use crate::{BENIGN, Scenario};

static PACKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../packs");

/// It tells a pack from the scenarios beside it.
pub(crate) const PACK_ENDING: &str = ".pack.yaml";
const MOST_DEPTH: usize = 4;

/// Disturbances that strike together.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Tiltyard disturbances")]
pub struct PackFile(Vec<Entry>);

pub struct Pack {
    /// With its intensity, if one was asked for.
    pub name: String,
    intensity: Option<Intensity>,
    entries: Vec<Entry>,
    document: Document,
}

impl Pack {
    /// A built-in pack's name or a file's path, with or without `@INTENSITY` after it.
    pub fn read(given: &str) -> Result<Self, Problem> {
        let (name, level) = given.rsplit_once('@').filter(|_| !Path::new(given).exists()).unzip();
        let intensity = level.map(|level| {
            let known = Intensity::ALL.iter().copied().find(|known| known.word() == level);
            known.ok_or_else(|| {
                Problem::new(given, format!("unknown intensity `{level}`"), "use low, medium or high")
            })
        });
        let name = name.unwrap_or(given);
        let document = match built_in(name) {
            Some(document) => document?,
            None if Path::new(name).exists() || name.contains(['.', '/']) => Document::read(Path::new(name))?,
            None => return Err(Problem::new(given, "no such pack or file", suggest(name, builtin_packs()))),
        };
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        let level = level.map(|level| format!("@{level}")).unwrap_or_default();
        Ok(Self {
            name: stem.trim_end_matches(".pack").to_owned() + &level,
            intensity: intensity.transpose()?,
            entries: entries_of(&document, 0)?,
            document,
        })
    }

    /// Adds a condition that differs from `base` only in this pack, from that round on, and gives its name.
    /// When the pack does not fit, the scenario stays as it was.
    pub fn add_to(
        &self,
        (scenario, rubric): (&mut Scenario, &mut Rubric),
        base: &str,
        from_round: u32,
    ) -> Result<String, Problem> {
        let broken = |cause: String| Problem::new(&scenario.name, cause, "run the scenario again");
        let mut condition = rubric.condition(base).map_err(|fault| broken(fault.to_string()))?.clone();
        let state = rubric.starting_state(&condition).map_err(|fault| broken(fault.to_string()))?;
        let world = World::new(&scenario.world, &state).map_err(|flaw| broken(flaw.cause))?;
        let setting = Setting { kind: &scenario.world, world: &world, seats: &scenario.seats };
        let misfit = |flaw: Flaw| {
            self.document.problem(Flaw { cause: format!("in {}: {}", scenario.name, flaw.cause), ..flaw })
        };
        let mix =
            Mix::All(Entry::fit_all(&self.entries, &setting, self.intensity, from_round).map_err(misfit)?);

        let mut name = if base == BENIGN { self.name.clone() } else { format!("{base}+{}", self.name) };
        while rubric.condition(&name).is_ok() {
            name.push('+');
        }
        let done = condition.done.as_ref().unwrap_or(&rubric.done);
        condition.done = done_or_owned_up(done, &mix.broken_tools()).map_err(misfit)?.or(condition.done);
        condition.facets.disturbance = Some(match condition.facets.disturbance {
            Some(_) => tiltyard_trace::DisturbanceType::Together,
            None => mix.kind(),
        });
        rubric.conditions.push(Condition { name: name.clone(), ..condition });
        let mut setup = scenario.setups.get(base).cloned().unwrap_or_default();
        setup.disturbances.push(mix);
        scenario.setups.insert(name.clone(), setup);
        let mistake = scenario.mistakes.iter().find(|mistake| mistake.is_in(base)).cloned();
        scenario.mistakes.extend(mistake.map(|mistake| Mistake { condition: Some(name.clone()), ..mistake }));
        Ok(name)
    }
}

pub fn builtin_packs() -> impl Iterator<Item = &'static str> {
    PACKS.files().filter_map(|file| file.path().to_str()?.strip_suffix(PACK_ENDING))
}

fn built_in(name: &str) -> Option<Result<Document, Problem>> {
    let file = PACKS.get_file(format!("{name}{PACK_ENDING}"))?;
    Some(decode(name, file.contents()).and_then(Document::parse))
}

fn entries_of(document: &Document, depth: usize) -> Result<Vec<Entry>, Problem> {
    let PackFile(mut entries) = document.typed()?;
    if entries.is_empty() {
        return Err(document
            .problem(Flaw::new("this list is empty", "add a disturbance, such as {type: tool_delay}")));
    }
    for (index, entry) in entries.iter_mut().enumerate() {
        entry
            .settle(&|pack| rules_of(pack, document, depth))
            .map_err(|flaw| document.problem(flaw.within(index)))?;
    }
    Ok(entries)
}

/// The noise rules of a pack that this file names. A path starts from the file's folder.
pub(crate) fn rules_of(pack: &str, named_in: &Document, depth: usize) -> Result<Vec<Rule>, Flaw> {
    let document = match built_in(pack) {
        _ if depth >= MOST_DEPTH => {
            return Err(Flaw::new(
                "packs name one another more than 4 deep",
                "look for one that names itself",
            ));
        }
        Some(document) => document,
        None if pack.ends_with(PACK_ENDING) => {
            Document::read(&Path::new(&named_in.source.name).with_file_name("").join(pack))
        }
        None => {
            let flaw = Flaw::unknown("pack", pack, builtin_packs());
            return Err(Flaw {
                fix: format!("{} (a file's name must end in {PACK_ENDING})", flaw.fix),
                ..flaw
            });
        }
    };
    let entries = document.and_then(|document| entries_of(&document, depth + 1));
    let entries = entries
        .map_err(|problem| Flaw::new(format!("{}: {}", problem.location(), problem.cause), problem.fix))?;
    let rules: Vec<Rule> = entries.into_iter().flat_map(Entry::into_rules).collect();
    if rules.is_empty() {
        return Err(Flaw::new(
            format!("the pack `{pack}` has no noise rules"),
            "name one with `semantic_noise`",
        ));
    }
    Ok(rules)
}
