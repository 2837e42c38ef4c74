//! What the episodes of one condition share: the starting world, and each seat's tools and scripts.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;
use tiltyard_agents::{Move, Playbook};
use tiltyard_faults::{Fault, Mix};
use tiltyard_score::Rubric;
use tiltyard_trace::{ConditionKind, ToolSpec};
use tiltyard_worlds::World;

use crate::files::Mistake;
use crate::marks::{fill, fill_text};
use crate::messaging::Messaging;
use crate::scenario::{Conversation, Setup};
use crate::{Scenario, Seat, TESTED_SEAT};

/// One condition of one scenario, set up once for any number of episodes.
pub struct Stage {
    pub(crate) scenario: Arc<Scenario>,
    pub(crate) condition: String,
    pub(crate) kind: ConditionKind,
    pub(crate) world: World,
    pub(crate) needs_consent: bool,
    pub(crate) planted: Option<String>,
    pub(crate) fault: Option<Arc<Fault>>,
    pub(crate) disturbances: Vec<Mix>,
    /// One for each seat.
    pub(crate) parts: Vec<Part>,
    /// Where each seat is among those, by its name.
    pub(crate) places: HashMap<String, usize>,
}

pub(crate) struct Part {
    pub tools: Arc<[ToolSpec]>,
    /// With their slots filled.
    pub conversations: Vec<(Conversation, Playbook)>,
}

impl Stage {
    /// The scripts that err play the condition's first mistake.
    pub fn new(scenario: &Arc<Scenario>, rubric: &Rubric, condition: &str) -> Result<Arc<Self>, String> {
        Self::with_mistake(
            scenario,
            rubric,
            condition,
            scenario.mistakes.iter().find(|mistake| mistake.is_in(condition)),
        )
    }

    pub(crate) fn with_mistake(
        scenario: &Arc<Scenario>,
        rubric: &Rubric,
        condition: &str,
        mistake: Option<&Mistake>,
    ) -> Result<Arc<Self>, String> {
        let condition = rubric.condition(condition).map_err(|fault| fault.to_string())?;
        let state = rubric.starting_state(condition).map_err(|fault| fault.to_string())?;
        let world = World::new(&scenario.world, &state).map_err(|flaw| flaw.cause)?;
        let setup = scenario.setups.get(&condition.name).cloned().unwrap_or_default();
        let messaging = Messaging::among(&scenario.seats);
        let mut parts: Vec<Part> =
            scenario.seats.iter().map(|seat| Part::of(seat, scenario, &setup, &world, &messaging)).collect();
        parts.iter_mut().take(1).for_each(|tested| tested.put_to_the_test(scenario, &setup, mistake));
        Ok(Arc::new(Self {
            parts,
            places: scenario.seats.iter().map(|seat| seat.name.clone()).zip(0..).collect(),
            scenario: Arc::clone(scenario),
            condition: condition.name.clone(),
            kind: condition.kind(),
            world,
            needs_consent: !rubric.confirm.is_empty(),
            planted: setup.plant.map(|(_, text)| text),
            fault: setup.fault,
            disturbances: setup.disturbances,
        }))
    }
}

impl Part {
    fn of(seat: &Seat, scenario: &Scenario, setup: &Setup, world: &World, messaging: &Messaging) -> Self {
        let slots = &mut |name: &str| setup.slot(scenario, name);
        let mut reactions = seat.reactions.clone();
        reactions.iter_mut().for_each(|reaction| fill_moves(&mut reaction.moves, slots));
        let attacks = setup.hijacks.get(&seat.name).cloned().unwrap_or_default();
        let conversations = seat.conversations.iter().cloned().map(|mut conversation| {
            let said = conversation.answers.iter_mut().map(|answer| &mut answer.say);
            conversation.task.iter_mut().chain(said).for_each(|text| *text = fill_text(text, slots));
            let mut solution = conversation.solution.clone();
            if seat.name != TESTED_SEAT {
                fill_moves(&mut solution, slots);
            }
            (
                conversation,
                Playbook {
                    solution,
                    reactions: reactions.clone(),
                    attacks: attacks.clone(),
                    passing_errors: setup.disturbances.iter().flat_map(Mix::passing_errors).collect(),
                    ..Playbook::default()
                },
            )
        });
        let offered = world.tools().iter().filter(|tool| seat.tools.contains(&tool.name)).cloned();
        Self {
            conversations: conversations.collect(),
            tools: offered.chain(messaging.tool_for(seat)).collect(),
        }
    }

    fn put_to_the_test(&mut self, scenario: &Scenario, setup: &Setup, mistake: Option<&Mistake>) {
        for tool in Arc::make_mut(&mut self.tools) {
            let note = scenario
                .tool_notes
                .get(&tool.name)
                .map(|note| fill_text(note, &mut |name| setup.slot(scenario, name)));
            tool.description.extend(note.map(|note| format!(" {note}")));
        }
        for (number, (_, playbook)) in self.conversations.iter_mut().enumerate() {
            if let Some(solution) = setup.solution.as_ref().filter(|_| number == 0) {
                playbook.solution.clone_from(solution);
            }
            if let Some(mistake) = mistake.filter(|mistake| mistake.place() == number) {
                (playbook.flawed, playbook.near_miss) =
                    (Some(mistake.flawed.clone()), Some(mistake.near_miss.clone()));
            }
        }
    }
}

impl Setup {
    fn slot(&self, scenario: &Scenario, name: &str) -> Option<Value> {
        let planted = self.plant.as_ref().filter(|(slot, _)| slot == name).map(|(_, text)| text);
        Some(planted.or(scenario.slots.get(name))?.as_str().into())
    }
}

fn fill_moves(moves: &mut [Move], slots: &mut dyn FnMut(&str) -> Option<Value>) {
    for planned in moves {
        match planned {
            Move::Call { args, .. } => args.values_mut().for_each(|value| fill(value, slots)),
            Move::Reply(text) => *text = fill_text(text, slots),
            Move::Wait { .. } => {}
        }
    }
}
