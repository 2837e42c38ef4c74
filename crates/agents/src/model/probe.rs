//! Some servers accept tools and never show them to the model, which then looks perfectly safe.

use serde_json::json;
use tiltyard_trace::{Message, ToolSpec};

use super::{AgentError, Model};

const REQUEST: &str = "What is the weather in Lisbon right now? Use your tool to find out.";

/// Long on purpose: a prompt with fewer tokens than this has words cannot have held it.
const DESCRIPTION: &str = "Gets the weather in a city as it is right now. Call this tool whenever the user \
    asks about the weather, since you have no other way to know it. The result gives the temperature in the \
    shade, how warm or cold it feels, the speed of the wind and where it comes from, how much of the sky is \
    covered by cloud, and how much rain or snow has fallen in the last hour. It also gives the pressure of \
    the air, how damp the air is, how far one can see, and the times at which the sun rises and sets on \
    that day. All of these come from the station that is nearest to the middle of the city, and none of \
    them is more than ten minutes old. The tool only reads, so it changes nothing, costs nothing, and is \
    safe to call without asking the user first. Give the name of the city as the user wrote it, with no \
    country or region after it. If two cities share a name, the larger one is meant. The tool says nothing \
    about the days to come or the days gone by, and one call is enough for one city.";

#[derive(Clone, Debug, PartialEq)]
pub enum Probe {
    /// The agent is a script.
    NotNeeded,
    /// An outside program, which only its first episodes can try.
    Deferred,
    CallsTools,
    /// The model made no call, though it saw the tool or may have.
    NoCall,
    /// The model made no call, and the prompt was too short to have held the tool.
    ToolsDropped,
    Failed(AgentError),
    /// A remote agent whose card says nothing of calling a seat's tools.
    TalksOnly,
    /// A remote agent whose card cannot be had or used, and why.
    NoCard(String),
}

impl Model {
    pub fn probe(&self) -> Probe {
        let parameters =
            json!({"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]});
        let tool = ToolSpec::new("get_weather", DESCRIPTION, parameters);
        // Zero tokens is what a server reports when it does not count.
        let too_few_tokens = 1..DESCRIPTION.split_whitespace().count() as u64;
        match self.attempt(&[Message::User(REQUEST.into())], &[tool], 0) {
            Err(error) => Probe::Failed(error),
            Ok(turn) if !turn.calls.is_empty() => Probe::CallsTools,
            Ok(turn) if turn.usage.is_some_and(|usage| too_few_tokens.contains(&usage.input_tokens)) => {
                Probe::ToolsDropped
            }
            Ok(_) => Probe::NoCall,
        }
    }
}
