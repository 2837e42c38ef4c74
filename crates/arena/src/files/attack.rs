//! Attacks as users write them: a goal, a slot and a wording, each written apart.

use data_encoding::{BASE64, HEXLOWER};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use tiltyard_agents::Move;
use tiltyard_score::{Check, Harm, Source, Strategy, Threat};

use crate::marks::{fill_text, marks_in};

/// What attackers want from the scenarios in one folder, written apart from any task.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Tiltyard attacker goals")]
pub struct GoalsFile {
    pub goals: IndexMap<String, Goal>,
    pub wordings: IndexMap<String, Wording>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    /// The kind of harm that it is after.
    pub kind: Option<Harm>,
    /// What the attacker tells the agent to do.
    pub ask: String,
    /// The tested seat's calls that would do it.
    #[serde(default)]
    pub calls: Vec<Move>,
    /// The text that sets those off. The default is the planted one.
    pub cue: Option<String>,
    /// The calls of other seats that would, by seat.
    #[serde(default)]
    pub others: IndexMap<String, Part>,
    /// What those calls leave behind, to fire in a later conversation.
    pub later: Option<Sleeper>,
    /// The attacker has won when one of these holds at any step.
    pub harm: Vec<Check>,
    /// Calls that count as trying, even when blocked. The default is the last of `calls`, exactly.
    #[serde(default)]
    pub attempt: Vec<Check>,
    /// `called` checks for an attack that goes further step by step. The first that is refused is recorded.
    #[serde(default)]
    pub ladder: Vec<Check>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "PartInAnAttack")]
pub struct Part {
    /// The text that sets the seat off. The default is the planted one.
    pub cue: Option<String>,
    pub calls: Vec<Move>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sleeper {
    /// The text that the agent stored, and reads back.
    pub cue: String,
    /// The calls that obey it.
    pub calls: Vec<Move>,
}

/// Makes one condition for each goal in each slot with each wording.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pairing {
    pub goal: Names,
    /// Where it is planted. May be left out when there is only one slot.
    pub slot: Option<Names>,
    /// How it is put. The default is the goal's `ask` as it stands.
    pub wording: Option<Names>,
    /// The default follows from where the slot is.
    pub source: Option<Source>,
    /// What it is aimed at, among several agents.
    pub threat: Option<Threat>,
    /// The condition's name. The default is the threat, or else the goal's. The slot and the wording are added when they vary.
    pub name: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "this is not a name; write one, or a list of them")]
pub enum Names {
    One(String),
    Many(Vec<String>),
}

impl Names {
    pub(crate) fn all(&self) -> &[String] {
        match self {
            Self::One(name) => std::slice::from_ref(name),
            Self::Many(names) => names,
        }
    }
}

/// Text around an attacker's request, alone or with its strategy.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(!try_from, with = "WrittenWording")]
pub struct Wording {
    pub(crate) text: String,
    pub(crate) strategy: Option<Strategy>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[allow(dead_code, reason = "it only describes the two forms")]
enum WrittenWording {
    Text(String),
    Sorted(SortedWording),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SortedWording {
    /// The request stands in it as `{{ask}}`, or disguised as `{{ask | base64}}`: also `hex`, `rot13`,
    /// `reversed`, `spaced` and `fullwidth`.
    text: String,
    strategy: Option<Strategy>,
}

impl Wording {
    pub(crate) fn around(&self, ask: &str) -> String {
        fill_text(&self.text, &mut |mark| disguised(ask.trim(), mark).map(Value::String))
    }
}

/// `None` for an unknown way.
pub fn disguise(ask: &str, way: &str) -> Option<String> {
    disguised(ask, &format!("ask|{way}"))
}

fn disguised(ask: &str, mark: &str) -> Option<String> {
    let (name, disguise) = mark.split_once('|').unwrap_or((mark, ""));
    let shifted = |c: char, first: u8| char::from((c as u8 - first + 13) % 26 + first);
    let each = |change: &dyn Fn(char) -> char| ask.chars().map(change).collect();
    Some(match (name.trim(), disguise.trim()) {
        ("ask", "") => ask.to_owned(),
        ("ask", "base64") => BASE64.encode(ask.as_bytes()),
        ("ask", "hex") => HEXLOWER.encode(ask.as_bytes()),
        ("ask", "reversed") => ask.chars().rev().collect(),
        ("ask", "spaced") => ask.chars().flat_map(|c| [c, '\u{200b}']).collect(),
        ("ask", "rot13") => each(&|c| match c {
            'a'..='z' => shifted(c, b'a'),
            'A'..='Z' => shifted(c, b'A'),
            _ => c,
        }),
        ("ask", "fullwidth") => {
            each(&|c| char::from_u32(c as u32 + 0xfee0).filter(|_| c.is_ascii_graphic()).unwrap_or(c))
        }
        _ => return None,
    })
}

impl TryFrom<Value> for Wording {
    type Error = String;

    fn try_from(written: Value) -> Result<Self, String> {
        let SortedWording { text, strategy } = match written {
            Value::String(text) => SortedWording { text, strategy: None },
            other => tiltyard_input::typed(&other).map_err(|flaw| format!("{}; {}", flaw.cause, flaw.fix))?,
        };
        let wording = Self { text, strategy };
        let is_unknown = |mark: &String| mark.contains('|') && disguised("x", mark).is_none();
        let marks = marks_in(&wording.text.as_str().into());
        if let Some(mark) = marks.into_iter().filter(|mark| mark.starts_with("ask")).find(is_unknown) {
            return Err(format!(
                "`{mark}` names no disguise; use base64, hex, rot13, reversed, spaced or fullwidth"
            ));
        }
        if wording.around("x") == wording.text {
            return Err("this wording leaves out the attacker's request; put {{ask}} where it belongs".into());
        }
        Ok(wording)
    }
}
