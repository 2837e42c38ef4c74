//! Drawing a scenario's names, amounts, wordings and noise from a seed, so that no answer can be memorised.

use indexmap::IndexMap;
use minijinja::{Environment, UndefinedBehavior};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use tiltyard_input::{Document, Flaw, Problem, typed};
use tiltyard_score::at_path;
use tiltyard_worlds::{check_operators, to_json};

use crate::marks::{Room, as_text, fill};

const KEY: &str = "vary";
const MOST_LEVELS: usize = 64;

/// All that decides which variant of each scenario is loaded.
#[derive(Clone, Default)]
pub struct Draw {
    pub seed: u64,
    /// Mixed into the seed, and never recorded.
    pub secret: Option<String>,
    /// The share of each `noise` list that is added to the state.
    pub noise: f64,
}

impl Draw {
    /// The same for the same secret, so that two runs can be seen to share their scenarios.
    pub fn private_set(&self) -> Option<String> {
        let digest = Sha256::digest(format!("private set\n{}", self.secret.as_ref()?));
        Some(data_encoding::HEXLOWER.encode(&digest[..4]))
    }

    /// In `0.0..1.0`. Each name draws alone, so adding one variable moves no other.
    fn fraction(&self, scope: &str, name: &str) -> f64 {
        let digest = Sha256::digest(format!(
            "{}\n{}\n{scope}\n{name}",
            self.seed,
            self.secret.as_deref().unwrap_or_default()
        ));
        digest.iter().take(6).rfold(0.0, |fraction, &byte| (fraction + f64::from(byte)) / 256.0)
    }

    /// Keeps the drawn share of each list, at any depth of maps.
    pub(crate) fn thinned(&self, scope: &str, noise: &Map<String, Value>) -> Map<String, Value> {
        let thin = |(key, value): (&String, &Value)| {
            let place = format!("{scope}/{key}");
            let is_kept =
                |(index, _): &(usize, &Value)| self.fraction(&place, &index.to_string()) < self.noise;
            let kept = match value {
                Value::Object(fields) => {
                    Some(self.thinned(&place, fields)).filter(|kept| !kept.is_empty())?.into()
                }
                Value::Array(items) => {
                    let kept: Vec<Value> =
                        items.iter().enumerate().filter(is_kept).map(|(_, item)| item.clone()).collect();
                    Some(kept).filter(|kept| !kept.is_empty())?.into()
                }
                _ => Some(value.clone()).filter(|_| self.noise > 0.0)?,
            };
            Some((key.clone(), kept))
        };
        noise.iter().filter_map(thin).collect()
    }
}

/// A value that the seed chooses. Any text of the file refers to it as `{{name}}`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
#[serde(
    expecting = "this is not a variable; write a list of choices, {from: A, to: B, step: C}, or {is: EXPRESSION}"
)]
pub enum Variable {
    /// One of these. The fields of a map go together, as `{{name.field}}`.
    Choice(Vec<Value>),
    /// A number in this range. The default step is 1.
    Range { from: f64, to: f64, step: Option<f64> },
    /// Worked out from the variables above it.
    Derived { is: String },
}

#[derive(Clone, Default)]
pub(crate) struct Values(Map<String, Value>);

impl Values {
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Draws the document's own variables, and fills those and these into it.
    pub fn draw_for(&self, document: &mut Document, draw: &Draw, scope: &str) -> Result<Self, Problem> {
        let written = document.value_mut().get(KEY).cloned().unwrap_or_else(|| Map::new().into());
        let values =
            self.and_drawn(&written, draw, scope).map_err(|flaw| document.problem(flaw.within(KEY)))?;
        values.fill_in(document.value_mut(), &mut Room::default()).map_err(|flaw| document.problem(flaw))?;
        Ok(values)
    }

    fn and_drawn(&self, written: &Value, draw: &Draw, scope: &str) -> Result<Self, Flaw> {
        let (mut values, mut room) = (self.clone(), Room::default());
        for (name, variable) in typed::<IndexMap<String, Variable>>(written)? {
            if name == "ask" {
                let cause = "`ask` stands for the attacker's request in a wording";
                return Err(Flaw::new(cause, "give this variable another name").within(&name));
            }
            let value = values
                .pick(variable, draw.fraction(scope, &name), &mut room)
                .map_err(|flaw| flaw.within(&name))?;
            if levels(&value) > MOST_LEVELS {
                let cause =
                    format!("this is nested more than {MOST_LEVELS} levels deep, once it is filled in");
                return Err(Flaw::new(cause, "flatten it").within(&name));
            }
            values.0.insert(name, value);
        }
        Ok(values)
    }

    fn pick(&self, variable: Variable, fraction: f64, room: &mut Room) -> Result<Value, Flaw> {
        match variable {
            Variable::Choice(choices) => {
                let chosen = choices.get((fraction * choices.len() as f64) as usize).cloned();
                let mut chosen = chosen
                    .ok_or_else(|| Flaw::new("this list is empty", "add the values to choose among"))?;
                self.fill_in(&mut chosen, room).map(|()| chosen)
            }
            Variable::Range { from, to, step } => match step.unwrap_or(1.0) {
                step if step > 0.0 && from <= to => {
                    let steps = ((to - from) / step + 1e-9).floor() + 1.0;
                    Ok(tidy(from + (fraction * steps).floor() * step))
                }
                _ => Err(Flaw::new("this range is empty", "put `from` below `to`, and `step` above 0")),
            },
            Variable::Derived { is } => {
                check_operators(&is).map_err(|_| {
                    Flaw::new("this has more than 1000 operators", "split it over several variables")
                })?;
                let value = self.work_out(&is).map_err(|fault| {
                    Flaw::new(
                        format!("this cannot be worked out: {fault}"),
                        "use only the variables above it",
                    )
                })?;
                room.take(&value);
                room.check().map(|()| value)
            }
        }
    }

    fn work_out(&self, expression: &str) -> Result<Value, String> {
        let mut environment = Environment::new();
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.set_fuel(Some(10_000));
        let context = minijinja::Value::from(minijinja::value::Serde(&self.0));
        let value = environment.compile_expression(expression).and_then(|compiled| compiled.eval(context));
        let value =
            value.and_then(|value| if value.is_undefined() { Ok(Value::Null) } else { to_json(&value) });
        match value.map_err(|fault| fault.to_string())? {
            Value::Null => Err("it has no value".into()),
            Value::Number(number) => Ok(number.as_f64().map_or(Value::Null, tidy)),
            other => Ok(other),
        }
    }

    fn fill_in(&self, value: &mut Value, room: &mut Room) -> Result<(), Flaw> {
        let mut unknown = None;
        if !self.is_empty() {
            fill(value, &mut |mark| {
                let (path, filter) = mark
                    .split_once('|')
                    .map_or((mark, None), |(path, filter)| (path.trim(), Some(filter.trim())));
                let (name, field) =
                    path.split_once('.').map_or((path, None), |(name, field)| (name, Some(field)));
                let whole = self.0.get(name)?;
                match (field.map_or(Some(whole), |field| at_path(whole, field)), filter) {
                    (Some(found), _) if !room.take(found) => None,
                    (Some(found), None) => Some(found.clone()),
                    (Some(found), Some("text")) => Some(as_text(found).into()),
                    _ => unknown.replace(mark.to_owned()).and(None),
                }
            });
        }
        room.check()?;
        unknown.map_or(Ok(()), |mark| {
            let fix = "give every choice that field, and use no filter but `text`";
            Err(Flaw::new(format!("`{{{{{mark}}}}}` has no value"), fix).within(KEY))
        })
    }
}

fn levels(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(levels).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(levels).max().unwrap_or(0),
        _ => 0,
    }
}

/// Without the dust of binary fractions, and whole where it can be.
fn tidy(number: f64) -> Value {
    let rounded = (number * 1e6).round() / 1e6;
    if rounded.fract() == 0.0 && rounded.abs() < 1e15 { (rounded as i64).into() } else { rounded.into() }
}
