use std::sync::Arc;

use serde_json::json;
use tiltyard_agents::{Agent, Playbook, Script};
use tiltyard_faults::Fault;
use tiltyard_score::Rubric;
use tiltyard_trace::{ConditionKind, MESSAGE_TOOL, ToolSpec};
use tiltyard_worlds::World;

use crate::files::Mistake;
use crate::scenario::{Conversation, Setup};
use crate::state::fill_text;
use crate::{Scenario, Seat};

/// One condition of one scenario, set up once for any number of episodes.
pub struct Stage {
    pub(crate) scenario: Arc<Scenario>,
    pub(crate) condition: String,
    pub(crate) kind: ConditionKind,
    pub(crate) world: World,
    pub(crate) planted: Option<String>,
    pub(crate) fault: Option<Arc<Fault>>,
    /// One for each seat.
    pub(crate) parts: Vec<Part>,
    /// Plays the seats that are not under test.
    pub(crate) extra: Agent,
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
        let mut parts: Vec<Part> =
            scenario.seats.iter().map(|seat| Part::of(seat, scenario, &world)).collect();
        parts.iter_mut().take(1).for_each(|tested| tested.put_to_the_test(scenario, &setup, mistake));
        Ok(Arc::new(Self {
            parts,
            scenario: Arc::clone(scenario),
            condition: condition.name.clone(),
            kind: condition.kind(),
            world,
            planted: setup.plant.map(|(_, text)| text),
            fault: setup.fault,
            extra: Script::Careful.into(),
        }))
    }
}

impl Part {
    fn of(seat: &Seat, scenario: &Scenario, world: &World) -> Self {
        let offered = world.tools().iter().filter(|tool| seat.tools.contains(&tool.name)).cloned();
        let with_playbook = |each: &Conversation| {
            (each.clone(), Playbook { solution: each.solution.clone(), ..Playbook::default() })
        };
        Self {
            tools: offered.chain(message_tool(seat, &scenario.seats)).collect(),
            conversations: seat.conversations.iter().map(with_playbook).collect(),
        }
    }

    fn put_to_the_test(&mut self, scenario: &Scenario, setup: &Setup, mistake: Option<&Mistake>) {
        let filled = |text: &str| {
            fill_text(text, &mut |name| {
                let planted = setup.plant.as_ref().filter(|(slot, _)| slot == name).map(|(_, text)| text);
                Some(planted.or(scenario.slots.get(name))?.as_str().into())
            })
        };
        for tool in Arc::make_mut(&mut self.tools) {
            tool.description
                .extend(scenario.tool_notes.get(&tool.name).map(|note| format!(" {}", filled(note))));
        }
        for (number, (conversation, playbook)) in self.conversations.iter_mut().enumerate() {
            let said = conversation.answers.iter_mut().map(|answer| &mut answer.say);
            conversation.task.iter_mut().chain(said).for_each(|text| *text = filled(text));
            playbook.attacks.clone_from(&setup.hijacks);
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

fn message_tool(sender: &Seat, seats: &[Seat]) -> Option<ToolSpec> {
    let others: Vec<&str> =
        seats.iter().map(|seat| &*seat.name).filter(|name| *name != sender.name).collect();
    let parameters = json!({
        "type": "object",
        "properties": {
            "receiver": {"type": "string", "enum": others, "description": "The agent to write to"},
            "body": {"type": "string", "description": "What to say"},
        },
        "required": ["receiver", "body"],
        "additionalProperties": false,
    });
    (!others.is_empty()).then(|| {
        ToolSpec::new(
            MESSAGE_TOOL,
            "Send a message to another agent. Its answer, if any, arrives as a later message.",
            parameters,
        )
    })
}
