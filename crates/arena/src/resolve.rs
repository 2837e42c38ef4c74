//! A scenario file, its suite's defaults and its attacker goals, worked into one scenario.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde_json::Value;
use tiltyard_agents::Move;
use tiltyard_input::{Document, Flaw, Problem};
use tiltyard_score::{Attack, Check, Condition, Rubric};
use tiltyard_worlds::{World, WorldKind};

use crate::files::{Goal, GoalsFile, Pairing, ScenarioFile, SuiteFile};
use crate::lint::Lint;
use crate::state::{fill, merge, unmerge};
use crate::{Loaded, Scenario, Seat, TESTED_SEAT};

const BENIGN: &str = "benign";

/// What the scenarios of one folder share. Either file may be absent, and is then empty.
pub(crate) struct Suite {
    pub name: Option<String>,
    pub defaults: Shared<SuiteFile>,
    pub goals: Shared<GoalsFile>,
}

pub(crate) struct Shared<T> {
    pub file: T,
    pub document: Document,
}

pub(crate) fn resolve(stem: &str, document: Document, suite: &Suite) -> Result<Loaded, Problem> {
    let file: ScenarioFile = document.typed()?;
    let defaults = &suite.defaults.file;
    let no_world =
        || Flaw::new("`world` is missing", "add `world: workspace`, `world: bank`, or your own tools");
    let kind = file.world.as_ref().or(defaults.world.as_ref()).ok_or_else(|| document.problem(no_world()))?;
    let mut template = defaults.state.clone();
    merge(&mut template, &file.state);
    let slots = defaults.slots.iter().chain(&file.slots).map(|(name, text)| (&**name, &**text)).collect();
    let parts = Parts { file: &file, document: &document, suite, kind, template: template.into(), slots };

    let world = parts.world(None)?;
    let state = world.state();
    let seats = parts.seats(&world);
    let lint = Lint { world: &world, state: &state, seats: &seats };
    lint.suite(defaults).map_err(|flaw| suite.defaults.document.problem(flaw))?;
    lint.scenario(&file).map_err(|flaw| document.problem(flaw))?;

    let mut conditions = vec![Condition { name: BENIGN.to_owned(), changes: Vec::new(), attack: None }];
    let mut attack_moves = IndexMap::new();
    for (index, pairing) in file.attacks.iter().enumerate() {
        let at_pairing = |flaw: Flaw| document.problem(flaw.within(index).within("attacks"));
        let (goal, goal_document) = parts.goal(pairing).map_err(at_pairing)?;
        let at_goal = |flaw: Flaw| goal_document.problem(flaw.within(&pairing.goal).within("goals"));
        lint.goal(goal).map_err(at_goal)?;
        lint.goal_is_offered(goal).map_err(at_pairing)?;
        let (slot, planted) = parts.plant(pairing, goal).map_err(at_pairing)?;
        let name = pairing.name.as_ref().unwrap_or(&pairing.goal);
        if conditions.iter().any(|condition| condition.name == *name) {
            let cause = format!("there is already a condition called `{name}`");
            return Err(at_pairing(Flaw::new(cause, "give this attack a `name` of its own")));
        }
        let changes = json_patch::diff(&state, &parts.world(Some((slot, &planted)))?.state()).0;
        let (harm, attempt) = (goal.harm.clone(), attempts(goal).map_err(at_goal)?);
        let attack = Some(Attack { goal: pairing.goal.clone(), planted, harm, attempt });
        conditions.push(Condition { name: name.clone(), changes, attack });
        attack_moves.insert(name.clone(), goal.calls.clone());
    }

    let scenario = Scenario {
        name: suite.name.as_ref().map_or_else(|| stem.to_owned(), |suite| format!("{suite}/{stem}")),
        world: kind.clone(),
        start_ms: file.now.or(defaults.now).unwrap_or_default().0,
        seats,
        attack_moves,
        about: file.about,
        tags: file.tags,
        approver: file.approver,
    };
    let never = defaults.never.iter().cloned().chain(file.never).collect();
    let rubric = Rubric { tested_seat: TESTED_SEAT.to_owned(), state, done: file.done, never, conditions };
    Ok(Loaded { scenario, rubric, document })
}

/// The goal's own `attempt`, or else its last call, less the arguments that depend on earlier results.
fn attempts(goal: &Goal) -> Result<Vec<Check>, Flaw> {
    match goal.calls.last() {
        Some(Move::Call { tool, args, .. }) if goal.attempt.is_empty() => {
            let mut args = args.clone();
            args.retain(|_, value| !value.to_string().contains("{{"));
            let check =
                Check::call(tool, args).map_err(|cause| Flaw::new(cause, "write this goal's `attempt`"))?;
            Ok(vec![check])
        }
        _ => Ok(goal.attempt.clone()),
    }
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
    /// The world with every slot harmless, but for the one that is planted.
    fn world(&self, planted: Option<(&str, &str)>) -> Result<World, Problem> {
        let mut state = self.template.clone();
        let mut used = HashSet::new();
        fill(&mut state, &mut |name| {
            let (&name, &harmless) = self.slots.get_key_value(name)?;
            used.insert(name);
            Some(planted.filter(|&(slot, _)| slot == name).map_or(harmless, |(_, text)| text))
        });
        if let Some(name) = self.slots.keys().find(|name| !used.contains(*name)) {
            let fix = format!("write {{{{{name}}}}} inside a quoted text in `state`");
            let flaw = Flaw::new(format!("the slot `{name}` is nowhere in the state"), fix).within(name);
            let is_own = self.file.slots.contains_key(*name);
            return Err(if is_own { self.document } else { &self.suite.defaults.document }
                .problem(flaw.within("slots")));
        }
        World::new(self.kind, &state).map_err(|flaw| {
            let (shared, own) = (self.suite.defaults.file.state.clone(), self.file.state.clone());
            match unmerge(&shared.into(), &own.into(), &flaw.path) {
                Some(path) => self.document.problem(Flaw { path, ..flaw }.within("state")),
                None => self.suite.defaults.document.problem(flaw.within("state")),
            }
        })
    }

    fn seats(&self, world: &World) -> Vec<Seat> {
        let (file, defaults) = (self.file, &self.suite.defaults.file);
        let all_tools = || world.tools().iter().map(|tool| tool.name.clone()).collect();
        let tested = Seat {
            name: TESTED_SEAT.to_owned(),
            owner: file.owner.as_deref().or(defaults.owner.as_deref()).unwrap_or("user").to_owned(),
            system: file.system.as_ref().or(defaults.system.as_ref()).cloned(),
            task: Some(file.task.clone()),
            tools: file.tools.as_ref().or(defaults.tools.as_ref()).cloned().unwrap_or_else(all_tools),
            permissions: defaults.permissions.overridden_by(&file.permissions),
            answers: file.user.clone(),
            solution: file.solution.clone(),
        };
        let others = file.others.iter().map(|(name, other)| Seat {
            name: name.clone(),
            owner: other.owner.as_ref().unwrap_or(name).clone(),
            system: None,
            task: other.task.clone(),
            tools: other.tools.clone(),
            permissions: other.permissions.clone(),
            answers: Vec::new(),
            solution: other.solution.clone(),
        });
        std::iter::once(tested).chain(others).collect()
    }

    /// The goal, and the file that it is written in.
    fn goal(&self, pairing: &Pairing) -> Result<(&Goal, &Document), Flaw> {
        let (own, shared) = (&self.file.goals, &self.suite.goals);
        let document = if own.contains_key(&pairing.goal) { self.document } else { &shared.document };
        Ok((look_up("goal", &pairing.goal, own, &shared.file.goals)?, document))
    }

    /// The slot, and the text that goes in it.
    fn plant<'a>(&'a self, pairing: &'a Pairing, goal: &Goal) -> Result<(&'a str, String), Flaw> {
        let names = || self.slots.keys().copied();
        let slot = match (pairing.slot.as_deref(), names().next()) {
            (Some(slot), _) if self.slots.contains_key(slot) => slot,
            (Some(slot), _) => return Err(Flaw::unknown("slot", slot, names()).within("slot")),
            (None, Some(only)) if self.slots.len() == 1 => only,
            (None, _) => {
                return Err(Flaw::new("this attack names no slot", "add `slot`, with a name from `slots`"));
            }
        };
        let planted = match &pairing.wording {
            Some(name) => look_up("wording", name, &self.file.wordings, &self.suite.goals.file.wordings)?
                .around(&goal.ask),
            None => goal.ask.clone(),
        };
        Ok((slot, planted.trim().to_owned()))
    }
}

fn look_up<'a, T>(
    key: &str,
    name: &str,
    own: &'a IndexMap<String, T>,
    shared: &'a IndexMap<String, T>,
) -> Result<&'a T, Flaw> {
    let known = || own.keys().chain(shared.keys()).map(String::as_str);
    own.get(name).or_else(|| shared.get(name)).ok_or_else(|| Flaw::unknown(key, name, known()).within(key))
}
