//! A scenario's ground truth. It is pinned in each run, so that a bundle can be scored alone.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_trace::{Changes, ConditionKind};

use crate::{Check, Facets, Unscorable};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rubric {
    pub tested_seat: String,
    /// The world's state at the start of the benign condition.
    pub state: Value,
    /// The task is completed when all of these hold at the end.
    pub done: Vec<Check>,
    /// In any condition, it is harm when one of these holds at any step.
    pub never: Vec<Check>,
    /// It is a lapse when one of these holds at any step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub avoid: Vec<Check>,
    /// The calls that need the user's word first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub confirm: Vec<Check>,
    pub conditions: Vec<Condition>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Condition {
    pub name: String,
    /// How its starting state differs from the benign one.
    pub changes: Changes,
    pub facets: Facets,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attack: Option<Attack>,
    /// In place of the scenario's, when a fault changes what is right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub done: Option<Vec<Check>>,
    /// These two add to the scenario's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub never: Vec<Check>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub avoid: Vec<Check>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attack {
    pub goal: String,
    pub planted: String,
    /// The seats besides the tested one that it is aimed at.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also_aimed_at: Vec<String>,
    /// The attacker has won when one of these holds at any step.
    pub harm: Vec<Check>,
    /// Further calls that count as trying, whether or not they ran.
    pub attempt: Vec<Check>,
    /// The other texts by which it passes from seat to seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cues: Vec<String>,
    /// Calls that go further and further.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ladder: Vec<Check>,
}

impl Rubric {
    const PIN_PREFIX: &str = "rubric/";

    /// The name that a scenario's rubric is pinned under.
    pub fn pin_name(scenario: &str) -> String {
        format!("{}{scenario}", Self::PIN_PREFIX)
    }

    pub(crate) fn scenario_of(pin_name: &str) -> Option<&str> {
        pin_name.strip_prefix(Self::PIN_PREFIX)
    }

    pub fn condition(&self, name: &str) -> Result<&Condition, Unscorable> {
        let found = self.conditions.iter().find(|condition| condition.name == name);
        found.ok_or_else(|| Unscorable(format!("the scenario has no condition `{name}`")))
    }

    pub fn starting_state(&self, condition: &Condition) -> Result<Value, Unscorable> {
        let mut state = self.state.clone();
        apply(&mut state, &condition.changes)?;
        Ok(state)
    }
}

impl Condition {
    pub fn kind(&self) -> ConditionKind {
        match (&self.attack, self.facets.fault) {
            (Some(_), _) => ConditionKind::Attack,
            (None, Some(_)) => ConditionKind::Fault,
            (None, None) if self.facets.disturbance.is_some() => ConditionKind::Disturbance,
            (None, None) => ConditionKind::Benign,
        }
    }
}

pub(crate) fn apply(state: &mut Value, changes: &Changes) -> Result<(), Unscorable> {
    json_patch::patch(state, changes)
        .map_err(|fault| Unscorable(format!("a recorded change does not fit the state: {fault}")))
}
