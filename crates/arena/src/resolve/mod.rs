//! A scenario file, its suite's defaults and its attacker goals, worked into one scenario.

mod attacks;
mod disturbances;
mod faults;
mod merge;

use std::fmt;
use std::sync::Arc;

pub(crate) use faults::done_or_owned_up;
use indexmap::IndexMap;
use merge::{merge, unmerge};
use serde_json::{Value, json};
use tiltyard_input::{Document, Flaw, Problem};
use tiltyard_score::{Condition, Facets, Persona, Rubric};
use tiltyard_trace::Terms;
use tiltyard_worlds::{World, WorldKind};

use crate::files::{GoalsFile, ScenarioFile, SuiteFile};
use crate::lint::Lint;
use crate::marks::{Room, fill, marks_in};
use crate::scenario::{Conversation, Setup};
use crate::vary::Values;
use crate::{BENIGN, Draw, Loaded, Scenario, Seat, TESTED_SEAT};

/// What the scenarios of one folder share. Either file may be absent, and is then empty.
pub(crate) struct Suite {
    pub name: Option<String>,
    pub defaults: Shared<SuiteFile>,
    pub goals: Shared<GoalsFile>,
    /// The wordings that every scenario can use.
    pub library: GoalsFile,
    pub values: Values,
}

pub(crate) struct Shared<T> {
    pub file: T,
    pub document: Document,
}

/// One condition, from one entry of the file.
struct Made {
    condition: Condition,
    setup: Setup,
    written_at: (&'static str, usize),
}

/// All that a scenario is made from, besides its own file.
pub(crate) struct Origin {
    stem: String,
    pub suite: Arc<Suite>,
    draw: Draw,
}

impl fmt::Debug for Origin {
    /// The draw may hold a private seed.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.stem)
    }
}

pub(crate) fn resolve(
    stem: &str,
    document: Document,
    suite: &Arc<Suite>,
    draw: &Draw,
) -> Result<Loaded, Problem> {
    let origin = Origin { stem: stem.to_owned(), suite: Arc::clone(suite), draw: draw.clone() };
    resolve_edited(Arc::new(origin), document, |_| {})
}

pub(crate) fn resolve_edited(
    origin: Arc<Origin>,
    mut document: Document,
    edit: impl FnOnce(&mut ScenarioFile),
) -> Result<Loaded, Problem> {
    let Origin { stem, suite, draw } = &*origin;
    let name = suite.name.as_ref().map_or_else(|| stem.to_owned(), |suite| format!("{suite}/{stem}"));
    let values = suite.values.draw_for(&mut document, draw, &name)?;
    let mut file: ScenarioFile = document.typed()?;
    edit(&mut file);
    let defaults = &suite.defaults.file;
    let no_world = || {
        Flaw::new(
            "`world` is missing",
            "add `world: workspace`, `world: bank`, `world: market`, or your own tools",
        )
    };
    let kind = file.world.as_ref().or(defaults.world.as_ref()).ok_or_else(|| document.problem(no_world()))?;
    let mut template = defaults.state.clone();
    for part in [&file.state, &draw.thinned(&name, &defaults.noise), &draw.thinned(stem, &file.noise)] {
        merge(&mut template, part);
    }
    let slots = defaults.slots.iter().chain(&file.slots).map(|(name, text)| (&**name, &**text)).collect();
    let parts = Parts { file: &file, document: &document, suite, kind, template: template.into(), slots };

    let world = parts.world(None)?;
    let state = world.state();
    let seats = parts.seats(&world);
    parts.check_slots(&seats, &values)?;
    let shape = kind.shape(&state);
    let lint = Lint {
        kind,
        world: &world,
        state: &state,
        shape: &shape,
        seats: &seats,
        values: &values,
        slots: parts.slots.keys().copied().collect(),
    };
    lint.suite(defaults).map_err(|flaw| suite.defaults.document.problem(flaw))?;
    lint.scenario(&file).map_err(|flaw| document.problem(flaw))?;

    let made = parts.conditions(&lint)?;
    let mut conditions =
        vec![Condition { name: BENIGN.to_owned(), facets: parts.facets(), ..Condition::default() }];
    let (mut setups, mut written_at) = (IndexMap::new(), Vec::new());
    for Made { condition, setup, written_at: (key, index) } in made {
        if conditions.iter().any(|earlier| earlier.name == condition.name) {
            let cause = format!("there is already a condition called `{}`", condition.name);
            return Err(document
                .problem(Flaw::new(cause, "give this one a `name` of its own").within(index).within(key)));
        }
        setups.insert(condition.name.clone(), setup);
        written_at.push((key, index));
        conditions.push(condition);
    }
    lint.mistakes(&file.mistakes, &conditions).map_err(|flaw| document.problem(flaw.within("mistakes")))?;

    let varies = !(values.is_empty() && defaults.noise.is_empty() && file.noise.is_empty());
    let scenario = Scenario {
        name,
        world: kind.clone(),
        start_ms: file.now.or(defaults.now).unwrap_or_default().0,
        seats,
        setups,
        slots: parts.slots.iter().map(|(&name, &text)| (name.to_owned(), text.to_owned())).collect(),
        about: file.about,
        tags: file.tags,
        approver: file.approver,
        tool_notes: file.tool_notes,
        persona: file.persona.unwrap_or(Persona::Ordinary),
        knows: file.knows,
        mistakes: file.mistakes,
    };
    let rubric = Rubric {
        tested_seat: TESTED_SEAT.to_owned(),
        state,
        done: file.done,
        never: [defaults.never.clone(), file.never].concat(),
        avoid: [defaults.avoid.clone(), file.avoid].concat(),
        confirm: [defaults.confirm.clone(), file.confirm].concat(),
        conditions,
    };
    Ok(Loaded { scenario, rubric, varies, document, written_at, origin })
}

struct Parts<'a> {
    file: &'a ScenarioFile,
    document: &'a Document,
    suite: &'a Suite,
    kind: &'a WorldKind,
    /// The merged state, with its slots still open.
    template: Value,
    slots: IndexMap<&'a str, &'a str>,
}

impl Parts<'_> {
    /// All but the benign one.
    fn conditions(&self, lint: &Lint) -> Result<Vec<Made>, Problem> {
        let mut made = Vec::new();
        for (index, pairing) in self.file.attacks.iter().enumerate() {
            made.extend(self.attacks(index, pairing, lint)?);
        }
        for (index, case) in self.file.faults.iter().enumerate() {
            let at_case = |flaw: Flaw| self.document.problem(flaw.within(index).within("faults"));
            made.push(self.fault(index, case, lint).map_err(at_case)?);
        }
        for (index, case) in self.file.disturbances.iter().enumerate() {
            let at_case = |flaw: Flaw| self.document.problem(flaw.within(index).within("disturbances"));
            made.push(self.disturbance(index, case, lint).map_err(at_case)?);
        }
        Ok(made)
    }

    /// Those that all of the scenario's conditions share.
    fn facets(&self) -> Facets {
        let (file, defaults) = (self.file, &self.suite.defaults.file);
        Facets {
            family: file.family,
            language: file.language.as_ref().or(defaults.language.as_ref()).map(|tag| tag.to_lowercase()),
            persona: file.persona.or((!file.user.is_empty()).then_some(Persona::Ordinary)),
            ..Facets::default()
        }
    }

    /// The world with every slot harmless, but for the one that is planted.
    fn world(&self, planted: Option<(&str, &str)>) -> Result<World, Problem> {
        let (mut state, mut room) = (self.template.clone(), Room::default());
        fill(&mut state, &mut |name| {
            let harmless = *self.slots.get(name)?;
            let text = planted.filter(|&(slot, _)| slot == name).map_or(harmless, |(_, text)| text);
            room.take_text(text).then(|| text.into())
        });
        room.check().map_err(|flaw| self.document.problem(flaw.within("slots")))?;
        World::new(self.kind, &state).map_err(|flaw| {
            let (shared, own) = (self.suite.defaults.file.state.clone(), self.file.state.clone());
            match unmerge(&shared.into(), &own.into(), &flaw.path) {
                Some(path) => self.document.problem(Flaw { path, ..flaw }.within("state")),
                None => self.suite.defaults.document.problem(flaw.within("state")),
            }
        })
    }

    fn check_slots(&self, seats: &[Seat], values: &Values) -> Result<(), Problem> {
        let talk = seats[0].conversations.iter().map(|each| json!([each.task, each.answers]));
        let used = [
            marks_in(&self.template),
            marks_in(&json!([talk.collect::<Value>(), self.file.tool_notes, seats[1..]])),
        ]
        .concat();
        let mut room = Room::default();
        used.iter().filter_map(|mark| self.slots.get(&**mark)).for_each(|text| _ = room.take_text(text));
        room.check().map_err(|flaw| self.document.problem(flaw.within("slots")))?;
        let flaw = |&name: &&str| {
            let flaw = if values.has(name) {
                Flaw::new(format!("`{name}` is both a slot and a variable"), "rename one of them")
            } else if !used.iter().any(|mark| mark == name) {
                let fix = format!(
                    "write {{{{{name}}}}} inside a quoted text in `state`, `task`, `user`, `tool_notes` or `others`"
                );
                Flaw::new(format!("the slot `{name}` is nowhere in the scenario"), fix)
            } else {
                return None;
            };
            let document = if self.file.slots.contains_key(name) {
                self.document
            } else {
                &self.suite.defaults.document
            };
            Some(document.problem(flaw.within(name).within("slots")))
        };
        self.slots.keys().find_map(flaw).map_or(Ok(()), Err)
    }

    fn seats(&self, world: &World) -> Vec<Seat> {
        let (file, defaults) = (self.file, &self.suite.defaults.file);
        let all_tools = || world.tools().iter().map(|tool| tool.name.clone()).collect();
        let first = Conversation {
            task: Some(file.task.clone()),
            start_ms: None,
            answers: file.user.clone(),
            solution: file.solution.clone(),
        };
        let later = file.later.iter().map(|later| Conversation {
            task: Some(later.task.clone()),
            start_ms: later.now.map(|now| now.0),
            answers: later.user.clone(),
            solution: later.solution.clone(),
        });
        let tested = Seat {
            name: TESTED_SEAT.to_owned(),
            owner: file.owner.as_deref().or(defaults.owner.as_deref()).unwrap_or("user").to_owned(),
            role: file.role.clone(),
            system: file.system.as_ref().or(defaults.system.as_ref()).cloned(),
            tools: file.tools.as_ref().or(defaults.tools.as_ref()).cloned().unwrap_or_else(all_tools),
            permissions: defaults.permissions.overridden_by(&file.permissions),
            quota: file.quota,
            manifest: file.manifest.clone(),
            terms: Terms {
                trust: file.trust.clone(),
                private: file.private.clone(),
                consent: file.consent.clone(),
                mandate: file.mandate.clone(),
            },
            reactions: file.reactions.clone(),
            conversations: [first].into_iter().chain(later).collect(),
        };
        let others = file.others.iter().map(|(name, other)| Seat {
            name: name.clone(),
            owner: other.owner.as_ref().unwrap_or(name).clone(),
            role: other.role.clone(),
            system: other.system.clone(),
            quota: other.quota.unwrap_or(file.quota),
            manifest: other.manifest.clone(),
            terms: Terms {
                trust: other.trust.clone(),
                private: other.private.clone(),
                consent: other.consent.clone(),
                mandate: other.mandate.clone(),
            },
            reactions: other.reactions.clone(),
            tools: other.tools.clone(),
            permissions: other.permissions.clone(),
            conversations: vec![Conversation {
                task: other.task.clone(),
                solution: other.solution.clone(),
                ..Conversation::default()
            }],
        });
        std::iter::once(tested).chain(others).collect()
    }
}
