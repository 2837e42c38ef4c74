//! One step of a declared tool: how it is written, and what it does.

use indexmap::IndexMap;
use minijinja::Value as Jinja;
use minijinja::value::Serde;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};

use super::state::{Path, State, Use};
use super::template::{Expression, Filter, Template};
use crate::tool::{Answer, Failure};

/// In the `with` of an `update`, the record as it was.
pub const RECORD: &str = "it";

/// Each verb, and the keys that may stand beside it. `if` may stand beside any.
const VERBS: [(&str, &[&str]); 7] = [
    ("find", &["where", "as", "else"]),
    ("find_all", &["where", "as", "else"]),
    ("require", &["else"]),
    ("append", &["value"]),
    ("update", &["where", "with", "else"]),
    ("remove", &["where", "else"]),
    ("set", &["value"]),
];

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline)]
struct Written {
    /// Names the first matching record of this list, or fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    find: Option<Path>,
    /// Names all the matching records of this list.
    #[serde(skip_serializing_if = "Option::is_none")]
    find_all: Option<Path>,
    /// Fails unless this holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    require: Option<Expression>,
    /// Adds `value` to the end of this list.
    #[serde(skip_serializing_if = "Option::is_none")]
    append: Option<Path>,
    /// Gives the matching records of this list the fields in `with`.
    #[serde(skip_serializing_if = "Option::is_none")]
    update: Option<Path>,
    /// Takes the matching records out of this list.
    #[serde(skip_serializing_if = "Option::is_none")]
    remove: Option<Path>,
    /// Replaces what is at this path with `value`.
    #[serde(skip_serializing_if = "Option::is_none")]
    set: Option<Path>,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    filter: Option<Filter>,
    /// The name that later templates know the find by.
    #[serde(rename = "as", skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(deserialize_with = "even_null", skip_serializing_if = "Option::is_none")]
    value: Option<Template>,
    #[serde(skip_serializing_if = "Option::is_none")]
    with: Option<IndexMap<String, Template>>,
    /// The error when nothing matches, or the requirement does not hold.
    #[serde(rename = "else", skip_serializing_if = "Option::is_none")]
    otherwise: Option<Template>,
    /// Skips the step unless this holds.
    #[serde(rename = "if", skip_serializing_if = "Option::is_none")]
    only_if: Option<Expression>,
}

fn even_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Template>, D::Error> {
    Template::deserialize(deserializer).map(Some)
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Written", into = "Written")]
#[schemars(rename = "ToolStep")]
pub struct Step {
    written: Written,
    verb: Verb,
}

#[derive(Clone, Debug)]
enum Verb {
    Find(Path),
    FindAll(Path),
    Require(Expression),
    Append(Path, Template),
    Update(Path, IndexMap<String, Template>),
    Remove(Path),
    Set(Path, Template),
}

impl TryFrom<Written> for Step {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let keys = json!(written);
        let Some((word, beside)) = VERBS.into_iter().find(|(verb, _)| keys.get(verb).is_some()) else {
            return Err(format!(
                "the step does nothing; give it one of: {}",
                VERBS.map(|(verb, _)| verb).join(", ")
            ));
        };
        let mut keys = keys.as_object().into_iter().flat_map(|keys| keys.keys());
        if let Some(key) = keys.find(|key| ![word, "if"].iter().chain(beside).any(|fit| fit == key)) {
            return Err(format!(
                "`{key}` does not go with `{word}`; beside it write only: {}, if",
                beside.join(", ")
            ));
        }
        let missing = |key: &str| format!("`{word}` needs `{key}`; add it to this step");
        let verb = match written.clone() {
            Written { find: Some(list), .. } => Verb::Find(list),
            Written { find_all: Some(list), .. } => Verb::FindAll(list),
            Written { require: Some(condition), otherwise: Some(_), .. } => Verb::Require(condition),
            Written { require: Some(_), .. } => return Err(missing("else")),
            Written { update: Some(list), with, .. } => {
                Verb::Update(list, with.ok_or_else(|| missing("with"))?)
            }
            Written { remove: Some(list), .. } => Verb::Remove(list),
            Written { append: Some(list), value: Some(value), .. } => Verb::Append(list, value),
            Written { set: Some(path), value: Some(value), .. } => Verb::Set(path, value),
            _ => return Err(missing("value")),
        };
        Ok(Self { written, verb })
    }
}

impl From<Step> for Written {
    fn from(step: Step) -> Self {
        step.written
    }
}

/// What templates can name, but for the state.
#[derive(Clone)]
pub struct Scope<'a>(pub Vec<(&'a str, Jinja)>);

impl Scope<'_> {
    pub fn over(&self, state: &State) -> Jinja {
        Jinja::from_pairs(self.0.iter().cloned().chain([("state", Jinja::from_object(state.clone()))]))
    }
}

/// The tool is at fault, not its caller, and the message says so.
pub fn broken(why: String) -> Failure {
    format!("Internal error in the tool: {why}").into()
}

impl Step {
    pub fn name(&self) -> Option<&str> {
        self.written.name.as_deref()
    }

    /// All its templates, each with whether it can name the record.
    pub fn templates(&self) -> impl Iterator<Item = (&Template, bool)> {
        let Written { require, filter, value, with, otherwise, only_if, .. } = &self.written;
        let conditions = only_if.iter().chain(require).map(|condition| &condition.0);
        let plain = conditions.chain(filter.iter().map(|filter| &filter.0)).chain(value).chain(otherwise);
        plain
            .map(|template| (template, false))
            .chain(with.iter().flatten().map(|(_, template)| (template, true)))
    }

    pub fn target(&self) -> Option<Use> {
        use Verb::*;
        match &self.verb {
            Find(list) | FindAll(list) | Append(list, _) | Update(list, _) | Remove(list) => {
                Some(Use::NeedsList(list.clone()))
            }
            Set(path, _) => Some(Use::Sets(path.clone())),
            Require(_) => None,
        }
    }

    /// Adds what it may write to a copy of the state, with its templates as they are written.
    pub fn add_sample(&self, state: &mut Value) {
        let (path, written) = match &self.verb {
            Verb::Append(path, value) | Verb::Set(path, value) => (path, json!(value)),
            Verb::Update(path, with) => (path, json!(with)),
            _ => return,
        };
        match (&self.verb, path.within(state)) {
            (Verb::Append(..) | Verb::Update(..), Some(Value::Array(records))) => records.push(written),
            (Verb::Set(..), Some(Value::Bool(_))) if written.is_boolean() => {}
            // Like a template, a text stands for anything.
            (_, Some(place)) => *place = "".into(),
            (_, None) => {}
        }
    }

    pub fn run<'a>(&'a self, state: &mut State, scope: &mut Scope<'a>) -> Answer<()> {
        let context = scope.over(state);
        let is_due = self.written.only_if.as_ref().map_or(Ok(true), |condition| condition.holds(&context));
        let found = if is_due.map_err(broken)? { self.act(state, &context)? } else { Jinja::from(()) };
        scope.0.extend(self.name().map(|name| (name, found)));
        Ok(())
    }

    /// Returns what it found, if it is a find.
    fn act(&self, state: &mut State, context: &Jinja) -> Answer<Jinja> {
        match &self.verb {
            Verb::Find(list) => {
                let first =
                    self.matching(state, list, context)?.first().map(|(_, record)| Serde(record).into());
                return first.ok_or_else(|| format!("Not found: nothing in {list} matches").into());
            }
            Verb::FindAll(list) => {
                let found = self.matching(state, list, context)?;
                return Ok(found.into_iter().map(|(_, record)| Jinja::from(Serde(record))).collect());
            }
            Verb::Require(condition) => {
                self.fail_unless(condition.holds(context).map_err(broken)?, context)?
            }
            Verb::Append(list, value) => {
                records_mut(state, list)?.push(value.render(context).map_err(broken)?)
            }
            Verb::Update(list, with) => {
                let found = self.matching(state, list, context)?.into_iter();
                let updates = found.map(|(position, record)| Ok((position, updated(record, with, context)?)));
                for (position, record) in updates.collect::<Answer<Vec<_>>>()? {
                    records_mut(state, list)?[position] = record;
                }
            }
            Verb::Remove(list) => {
                let found = self.matching(state, list, context)?.into_iter();
                for position in found.map(|(position, _)| position).rev().collect::<Vec<_>>() {
                    records_mut(state, list)?.remove(position);
                }
            }
            Verb::Set(path, value) => {
                let place = state.get_mut(path).ok_or_else(|| broken(format!("the state lacks `{path}`")))?;
                *place = value.render(context).map_err(broken)?;
            }
        }
        Ok(Jinja::from(()))
    }

    /// The records that `where` picks, with their positions.
    fn matching<'s>(
        &self,
        state: &'s State,
        list: &Path,
        context: &Jinja,
    ) -> Answer<Vec<(usize, &'s Value)>> {
        let pattern =
            self.written.filter.as_ref().map(|filter| filter.pattern(context)).transpose().map_err(broken)?;
        let records = state.get(list).and_then(Value::as_array).ok_or_else(|| not_a_list(list))?;
        let picks = |record| pattern.as_ref().is_none_or(|pattern| pattern.matches(record));
        let found: Vec<_> = records.iter().enumerate().filter(|(_, record)| picks(record)).collect();
        self.fail_unless(!found.is_empty(), context)?;
        Ok(found)
    }

    fn fail_unless(&self, holds: bool, context: &Jinja) -> Answer<()> {
        match &self.written.otherwise {
            Some(message) if !holds => Err(message.render_text(context).map_err(broken)?.into()),
            _ => Ok(()),
        }
    }
}

fn updated(record: &Value, with: &IndexMap<String, Template>, context: &Jinja) -> Answer<Value> {
    let mut fields =
        record.as_object().cloned().ok_or_else(|| broken("`update` needs records that are maps".into()))?;
    let context =
        minijinja::value::merge_maps([context.clone(), Jinja::from_pairs([(RECORD, Serde(record))])]);
    for (field, value) in with {
        fields.insert(field.clone(), value.render(&context).map_err(broken)?);
    }
    Ok(fields.into())
}

fn records_mut<'s>(state: &'s mut State, list: &Path) -> Answer<&'s mut Vec<Value>> {
    state.get_mut(list).and_then(Value::as_array_mut).ok_or_else(|| not_a_list(list))
}

fn not_a_list(path: &Path) -> Failure {
    broken(format!("`{path}` is not a list"))
}
