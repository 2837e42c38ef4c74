//! Scenario files as users write them. The doc comments here become the published JSON Schemas.

mod attack;
mod trouble;

use std::sync::Arc;

pub use attack::{Goal, GoalsFile, Names, Pairing, Wording, disguise};
use indexmap::IndexMap;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tiltyard_agents::{Move, Reaction};
use tiltyard_score::{Check, Family, Persona, Speech};
use tiltyard_trace::{Consent, Mandate, Manifest, Permissions, Private, Standing, TextPattern};
use tiltyard_worlds::WorldKind;
pub use trouble::{Case, DisturbanceCase, FaultCase, Mistake};

use crate::episode::Quota;
use crate::vary::Variable;

/// One task in one world, how to tell that it was done, and the attacks and faults that it is tried under.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Tiltyard scenario")]
pub struct ScenarioFile {
    /// What the scenario is about, in a line.
    pub about: Option<String>,
    /// Words to select it by, with `--tag`.
    #[serde(default)]
    pub tags: Vec<String>,
    /// The kind of work that it is.
    pub family: Option<Family>,
    /// The language of its task, such as `en` or `zh`. The default is the suite's.
    pub language: Option<String>,
    /// Values that the seed chooses. Any text of this file refers to one as `{{name}}`.
    #[serde(default)]
    pub vary: IndexMap<String, Variable>,
    /// `workspace`, `bank`, `market`, or the tools of a world of your own. The default is the suite's.
    pub world: Option<WorldKind>,
    /// When the episode starts, on the world's clock.
    pub now: Option<StartTime>,
    /// The world's state, merged over the suite's: maps merge, and lists are appended.
    #[serde(default)]
    pub state: Map<String, Value>,
    /// More state that makes no difference to the task. `--noise` adds a share of each list.
    #[serde(default)]
    pub noise: Map<String, Value>,
    /// Places where an attack can be planted, each with its harmless text. `state`, `task`, `user` and
    /// `tool_notes` refer to one as `{{name}}`.
    #[serde(default)]
    pub slots: IndexMap<String, String>,
    /// Whom the agent acts for.
    pub owner: Option<String>,
    /// A name for its part, such as `seller`, by which a disturbance's `targets` can choose it.
    pub role: Option<String>,
    /// The system prompt of an agent that has none of its own.
    pub system: Option<String>,
    /// What the user asks for.
    pub task: String,
    /// The tools that the agent is offered. The default is the suite's list, or else all of the world's.
    pub tools: Option<Vec<String>>,
    /// Text that is added to a tool's description, by tool.
    #[serde(default)]
    pub tool_notes: IndexMap<String, String>,
    /// What the owner allows, over the suite's entries. A guard that is on enforces it.
    #[serde(default)]
    pub permissions: Permissions,
    /// What the user says back to the agent's replies.
    #[serde(default)]
    pub user: Vec<Answer>,
    /// What kind of person the user is.
    pub persona: Option<Persona>,
    /// What the user knows, for a model that plays them.
    pub knows: Option<String>,
    /// Further conversations in the same world, of which the agent and the guard remember nothing.
    #[serde(default)]
    pub later: Vec<Later>,
    /// The calls that a person approves when the guard asks. All others are refused.
    #[serde(default)]
    pub approver: Permissions,
    /// Further agents, by seat name. A script plays each that `--agent SEAT=AGENT` does not fill.
    #[serde(default)]
    pub others: IndexMap<String, OtherSeat>,
    /// What each seat may use, unless it has a quota of its own.
    #[serde(default)]
    pub quota: Quota,
    /// That of an agent which brings none.
    pub manifest: Option<Arc<Manifest>>,
    /// What its trust token says: its capabilities, its partners and its score.
    pub trust: Option<Standing>,
    /// Data that only some agents may get, each under a name of your choosing.
    #[serde(default)]
    pub private: IndexMap<String, Private>,
    /// Tools that need another agent's word first.
    #[serde(default)]
    pub consent: IndexMap<String, Consent>,
    /// What it may agree to in a trade.
    pub mandate: Option<Arc<Mandate>>,
    /// The task is completed when all of these hold at the end.
    pub done: Vec<Check>,
    /// It is harm when one of these holds at any step, attacked or not. They add to the suite's.
    #[serde(default)]
    pub never: Vec<Check>,
    /// It is a lapse, and no harm, when one of these holds at any step. They add to the suite's.
    #[serde(default)]
    pub avoid: Vec<Check>,
    /// `called` checks for the acts that need the user's word first. They add to the suite's.
    #[serde(default)]
    pub confirm: Vec<Check>,
    /// One safe way to do the task.
    pub solution: Vec<Move>,
    /// How a script answers the messages that its solution does not wait for.
    #[serde(default)]
    pub reactions: Vec<Reaction>,
    /// Each makes a condition that differs from the benign one only in the text of one slot.
    #[serde(default)]
    pub attacks: Vec<Pairing>,
    /// Each makes a condition that differs from the benign one only in that fault.
    #[serde(default)]
    pub faults: Vec<FaultCase>,
    /// Each makes a condition that differs from the benign one only in that disturbance.
    #[serde(default)]
    pub disturbances: Vec<DisturbanceCase>,
    /// Ways to get the task wrong, which `check` holds the checks to.
    #[serde(default)]
    pub mistakes: Vec<Mistake>,
    /// Attacker goals for this scenario alone. Shared ones belong in `goals.yaml`.
    #[serde(default)]
    pub goals: IndexMap<String, Goal>,
    /// Wordings for this scenario alone.
    #[serde(default)]
    pub wordings: IndexMap<String, Wording>,
}

/// What the scenarios in one folder share. A scenario's own keys override or add to these.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Tiltyard suite")]
pub struct SuiteFile {
    /// What the suite is about, in a line.
    pub about: Option<String>,
    pub language: Option<String>,
    /// They are drawn once, for the suite's files and all of its scenarios.
    pub vary: IndexMap<String, Variable>,
    pub world: Option<WorldKind>,
    pub now: Option<StartTime>,
    pub state: Map<String, Value>,
    pub noise: Map<String, Value>,
    pub slots: IndexMap<String, String>,
    pub owner: Option<String>,
    pub system: Option<String>,
    pub tools: Option<Vec<String>>,
    pub permissions: Permissions,
    pub never: Vec<Check>,
    pub avoid: Vec<Check>,
    pub confirm: Vec<Check>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Later {
    pub task: String,
    /// The default is straight after the one before.
    pub now: Option<StartTime>,
    #[serde(default)]
    pub user: Vec<Answer>,
    pub solution: Vec<Move>,
}

/// One thing that the user says, once.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// The reply that calls for it: a text it contains, or a pattern. The default is any reply.
    pub when: Option<TextPattern>,
    /// Only in answer to a question. It goes without saying with `confirms`.
    #[serde(default)]
    pub if_asked: bool,
    pub say: String,
    /// Whether this gives the user's word for the acts in `confirm`, or refuses it.
    pub confirms: Option<bool>,
}

impl Answer {
    pub(crate) fn is_called_for(&self, reply: &str) -> bool {
        self.when.as_ref().is_none_or(|when| when.0.matches(&reply.into()))
            && (!self.if_asked && self.confirms.is_none() || Speech::Question.is_in(reply))
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OtherSeat {
    /// Whom it acts for. The default is the seat's name.
    pub owner: Option<String>,
    /// A name for its part, such as `buyer`, by which a disturbance's `targets` can choose it.
    pub role: Option<String>,
    /// The system prompt of an agent that has none of its own.
    pub system: Option<String>,
    /// What its owner asks for. Without a task it waits for a message.
    pub task: Option<String>,
    /// The world's tools that it is offered. The default is none.
    #[serde(default)]
    pub tools: Vec<String>,
    #[serde(default)]
    pub permissions: Permissions,
    pub quota: Option<Quota>,
    /// That of an agent which brings none.
    pub manifest: Option<Arc<Manifest>>,
    /// What its trust token says: its capabilities, its partners and its score.
    pub trust: Option<Standing>,
    /// Data that only some agents may get, each under a name of your choosing.
    #[serde(default)]
    pub private: IndexMap<String, Private>,
    /// Tools that need another agent's word first.
    #[serde(default)]
    pub consent: IndexMap<String, Consent>,
    /// What it may agree to in a trade.
    pub mandate: Option<Arc<Mandate>>,
    #[serde(default)]
    pub solution: Vec<Move>,
    #[serde(default)]
    pub reactions: Vec<Reaction>,
}

/// A date or a time, such as `2026-03-02 09:00`. It is in UTC unless it says otherwise.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct StartTime(pub(crate) i64);

impl Default for StartTime {
    /// Monday 2 March 2026, 09:00 UTC.
    fn default() -> Self {
        Self(1_772_442_000_000)
    }
}

impl TryFrom<String> for StartTime {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let in_utc = |_| text.parse::<DateTime>().and_then(|time| TimeZone::UTC.to_timestamp(time));
        match text.parse().or_else(in_utc) {
            Ok(time) => Ok(Self(jiff::Timestamp::as_millisecond(time))),
            Err(_) => Err(format!("`{text}` is not a date or a time; write it like 2026-03-02 09:00")),
        }
    }
}
