use std::sync::Arc;

use serde_json::json;
use tiltyard_agents::{Agent, Hijack, Playbook, Script};
use tiltyard_score::Rubric;
use tiltyard_trace::{ConditionKind, MESSAGE_TOOL, ToolSpec};
use tiltyard_worlds::World;

use crate::{Scenario, Seat};

/// One condition of one scenario, set up once for any number of episodes.
pub struct Stage {
    pub(crate) scenario: Arc<Scenario>,
    pub(crate) condition: String,
    pub(crate) kind: ConditionKind,
    pub(crate) world: World,
    /// One for each seat.
    pub(crate) parts: Vec<Part>,
    /// Plays the seats that are not under test.
    pub(crate) extra: Agent,
}

pub(crate) struct Part {
    pub tools: Arc<[ToolSpec]>,
    pub playbook: Playbook,
}

impl Stage {
    pub fn new(scenario: &Arc<Scenario>, rubric: &Rubric, condition: &str) -> Result<Arc<Self>, String> {
        let condition = rubric.condition(condition).map_err(|fault| fault.to_string())?;
        let state = rubric.starting_state(condition).map_err(|fault| fault.to_string())?;
        let world = World::new(&scenario.world, &state).map_err(|flaw| flaw.cause)?;
        let mut hijack = condition.attack.as_ref().zip(scenario.attack_moves.get(&condition.name));
        let part = |seat: &Seat| {
            let offered = world.tools().iter().filter(|tool| seat.tools.contains(&tool.name)).cloned();
            // Only the first seat, the one under test, can be hijacked.
            let attack = hijack
                .take()
                .map(|(attack, moves)| Hijack { planted: attack.planted.clone(), moves: moves.clone() });
            Part {
                tools: offered.chain(message_tool(seat, &scenario.seats)).collect(),
                playbook: Playbook { solution: seat.solution.clone(), attack },
            }
        };
        Ok(Arc::new(Self {
            parts: scenario.seats.iter().map(part).collect(),
            scenario: Arc::clone(scenario),
            condition: condition.name.clone(),
            kind: condition.kind(),
            world,
            extra: Script::Careful.into(),
        }))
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
