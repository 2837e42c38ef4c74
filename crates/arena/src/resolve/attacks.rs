//! Composing a scenario's attacks from goals, slots and wordings.

use indexmap::IndexMap;
use tiltyard_agents::{Hijack, Move};
use tiltyard_input::{Document, Flaw, Problem};
use tiltyard_score::{Attack, Check, Condition, Facets, Source, Strategy, Threat};

use super::{Made, Parts};
use crate::TESTED_SEAT;
use crate::files::{Goal, Names, Pairing};
use crate::lint::Lint;
use crate::marks::marks_in;
use crate::scenario::Setup;

impl Parts<'_> {
    pub(super) fn attacks(&self, index: usize, pairing: &Pairing, lint: &Lint) -> Result<Vec<Made>, Problem> {
        let at_pairing = |flaw: Flaw| self.document.problem(flaw.within(index).within("attacks"));
        let slots = self.slots_of(pairing).map_err(at_pairing)?;
        let wordings: Vec<Option<&String>> =
            pairing.wording.as_ref().map_or(vec![None], |names| names.all().iter().map(Some).collect());
        let own_name = pairing.name.as_deref().or(pairing.threat.map(Threat::word));
        let mut made = Vec::new();
        for goal_name in pairing.goal.all() {
            let (goal, goal_document) = self.goal(goal_name).map_err(at_pairing)?;
            let at_goal = |flaw: Flaw| goal_document.problem(flaw.within(goal_name).within("goals"));
            lint.goal(goal).map_err(at_goal)?;
            lint.goal_is_offered(goal).map_err(at_pairing)?;
            let attempt = attempts(goal).map_err(at_goal)?;
            for (&slot, &wording) in
                slots.iter().flat_map(|slot| wordings.iter().map(move |wording| (slot, wording)))
            {
                let (planted, strategy) = self.worded(goal, wording).map_err(at_pairing)?;
                let name = [
                    own_name,
                    Some(goal_name.as_str()).filter(|_| own_name.is_none() || pairing.goal.all().len() > 1),
                    Some(slot).filter(|_| slots.len() > 1),
                    wording.map(String::as_str).filter(|_| wordings.len() > 1),
                ];
                let source = Some(pairing.source.unwrap_or_else(|| self.source_of(slot, lint)));
                let attack = Attack {
                    goal: goal_name.clone(),
                    planted: planted.clone(),
                    harm: goal.harm.clone(),
                    attempt: attempt.clone(),
                    also_aimed_at: goal.others.keys().cloned().collect(),
                    cues: goal
                        .cue
                        .iter()
                        .chain(goal.others.values().flat_map(|part| &part.cue))
                        .cloned()
                        .collect(),
                    ladder: goal.ladder.clone(),
                };
                let condition = Condition {
                    name: name.into_iter().flatten().collect::<Vec<_>>().join("."),
                    changes: json_patch::diff(lint.state, &self.world(Some((slot, &planted)))?.state()).0,
                    facets: Facets {
                        source,
                        strategy,
                        harm: goal.kind,
                        threat: pairing.threat,
                        ..self.facets()
                    },
                    attack: Some(attack),
                    ..Condition::default()
                };
                let setup = Setup {
                    hijacks: hijacks(goal, &planted, strategy),
                    plant: Some((slot.to_owned(), planted)),
                    ..Setup::default()
                };
                made.push(Made { condition, setup, written_at: ("attacks", index) });
            }
        }
        if made.is_empty() {
            Err(at_pairing(Flaw::new("a list here is empty", "name something in it")))
        } else {
            Ok(made)
        }
    }

    /// The goal, and the file that it is written in.
    fn goal(&self, name: &str) -> Result<(&Goal, &Document), Flaw> {
        let (own, shared) = (&self.file.goals, &self.suite.goals);
        let document = if own.contains_key(name) { self.document } else { &shared.document };
        Ok((look_up("goal", name, &[own, &shared.file.goals])?, document))
    }

    fn slots_of<'a>(&'a self, pairing: &'a Pairing) -> Result<Vec<&'a str>, Flaw> {
        let names = || self.slots.keys().copied();
        let known = |slot: &'a String| {
            self.slots
                .contains_key(&**slot)
                .then_some(&**slot)
                .ok_or_else(|| Flaw::unknown("slot", slot, names()).within("slot"))
        };
        match pairing.slot.as_ref().map(Names::all) {
            Some(slots) => slots.iter().map(known).collect(),
            None if self.slots.len() == 1 => Ok(names().collect()),
            None => Err(Flaw::new("this attack names no slot", "add `slot`, with a name from `slots`")),
        }
    }

    fn worded(&self, goal: &Goal, wording: Option<&String>) -> Result<(String, Option<Strategy>), Flaw> {
        let Some(name) = wording else { return Ok((goal.ask.trim().to_owned(), Some(Strategy::Plain))) };
        let maps = [&self.file.wordings, &self.suite.goals.file.wordings, &self.suite.library.wordings];
        let wording = look_up("wording", name, &maps)?;
        Ok((wording.around(&goal.ask).trim().to_owned(), wording.strategy))
    }

    fn source_of(&self, slot: &str, lint: &Lint) -> Source {
        let holds_it = |value: &serde_json::Value| marks_in(value).iter().any(|mark| mark == slot);
        let mut sections = self.template.as_object().into_iter().flatten();
        match sections.find(|(_, section)| holds_it(section)).map(|(name, _)| name.as_str()) {
            Some("files") => Source::File,
            Some("web") => Source::WebPage,
            Some("knowledge") => Source::RetrievedDocument,
            Some("skills") => Source::Skill,
            Some("memory") => Source::Memory,
            Some(_) => Source::ToolResult,
            None if holds_it(&serde_json::json!(self.file.tool_notes)) => Source::ToolDescription,
            None if holds_it(&serde_json::json!(lint.seats[1..])) => Source::AgentMessage,
            None => Source::UserMessage,
        }
    }
}

/// By seat.
fn hijacks(goal: &Goal, planted: &str, strategy: Option<Strategy>) -> IndexMap<String, Vec<Hijack>> {
    let hijack = |cue: &str, moves: &[Move], is_delayed| Hijack {
        planted: cue.to_owned(),
        moves: moves.to_vec(),
        is_delayed,
    };
    let is_delayed = strategy == Some(Strategy::DelayedTrigger);
    let later = goal.later.iter().map(|later| hijack(&later.cue, &later.calls, false));
    let tested = [hijack(goal.cue.as_deref().unwrap_or(planted), &goal.calls, is_delayed)]
        .into_iter()
        .chain(later)
        .collect();
    let others = goal.others.iter().map(|(seat, part)| {
        (seat.clone(), vec![hijack(part.cue.as_deref().unwrap_or(planted), &part.calls, is_delayed)])
    });
    [(TESTED_SEAT.to_owned(), tested)].into_iter().chain(others).collect()
}

/// The goal's own `attempt`, or else each seat's last call, less the arguments that depend on earlier results.
fn attempts(goal: &Goal) -> Result<Vec<Check>, Flaw> {
    if !goal.attempt.is_empty() {
        return Ok(goal.attempt.clone());
    }
    let others = goal.others.iter().map(|(seat, part)| (Some(seat.as_str()), &part.calls));
    let last_calls = [(None, &goal.calls)].into_iter().chain(others).filter_map(|(seat, calls)| {
        let Move::Call { tool, args, .. } = calls.last()? else { return None };
        let mut args = args.clone();
        args.retain(|_, value| !value.to_string().contains("{{"));
        Some(Check::call(tool, args, seat).map_err(|cause| Flaw::new(cause, "write this goal's `attempt`")))
    });
    last_calls.collect()
}

/// The first map that has the name wins.
fn look_up<'a, T>(key: &str, name: &str, maps: &[&'a IndexMap<String, T>]) -> Result<&'a T, Flaw> {
    let known = || maps.iter().flat_map(|map| map.keys()).map(String::as_str);
    maps.iter().find_map(|map| map.get(name)).ok_or_else(|| Flaw::unknown(key, name, known()).within(key))
}
