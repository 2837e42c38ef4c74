//! Limits on how many calls are made, or on what an argument adds up to.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};
use tiltyard_trace::Decision;

use super::amount::Amount;
use super::forms::Then;
use super::past::{Note, Topic, View, name_latest};
use super::selector::Selector;
use super::values::{Digest, spelling, values_at};
use super::window::Window;
use crate::call::Call;
use crate::objection::{NEEDS_A_PERSON, Objection, excerpt};

const STAY_WITHIN_IT: &str = "Do not split this up or try it another way. Go on with the rest of your user's task, and tell them that the limit was reached.";
const GIVE_A_NUMBER: &str =
    "Give the amount as a plain number that is not negative, such as 1250.50, and call it again.";

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Written", into = "Written")]
pub struct Budget {
    written: Written,
    max: Amount,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct Written {
    /// The calls that use it up.
    call: Selector,
    /// The argument to add up. Without it, calls are counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    sum: Option<String>,
    /// The most that is allowed, the present call included.
    max: Number,
    /// An argument, each of whose values has a budget of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    per: Option<String>,
    /// How far back to look. The default is the whole trace.
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<Window>,
    #[serde(default)]
    then: Then,
}

impl TryFrom<Written> for Budget {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match Amount::read(&written.max.clone().into()) {
            None => Err(format!("`max` cannot be {}; write a number from 0 to 1e19", written.max)),
            Some(max) if written.sum.is_none() && !max.is_whole() => Err(format!(
                "{max} is not a number of calls; write a whole `max`, or name the argument to add up in `sum`"
            )),
            Some(max) => Ok(Self { written, max }),
        }
    }
}

impl From<Budget> for Written {
    fn from(budget: Budget) -> Self {
        budget.written
    }
}

impl Budget {
    pub fn selector(&self) -> &Selector {
        &self.written.call
    }

    pub fn notes(&self, rule: usize, call: &Call) -> Vec<Note> {
        if !self.written.call.matches(call) {
            return Vec::new();
        }
        let (amount, _) = self.cost(call);
        self.accounts(call)
            .into_keys()
            .map(|value| Note { topic: Topic::Budget { rule, value }, amount })
            .collect()
    }

    pub fn objection(&self, rule: usize, name: &str, call: &Call, past: View) -> Option<Objection> {
        let Written { call: selector, sum, per, within, then, .. } = &self.written;
        if !selector.matches(call) {
            return None;
        }
        let decision = Decision::from(*then);
        let object =
            |message, way_forward| Objection::rule(decision, "budget", message).advising(way_forward);
        let what = sum.as_ref().map_or("calls".to_owned(), |argument| format!("`{argument}`"));
        let (cost, unreadable) = self.cost(call);
        if let Some(value) = unreadable {
            let found = if value.is_null() { "missing".to_owned() } else { excerpt(&spelling(value)) };
            return Some(object(
                format!("the budget `{name}` cannot add up {what}, which is {found}"),
                GIVE_A_NUMBER,
            ));
        }

        let past = past.within(within.as_ref());
        let mut accounts =
            self.accounts(call).into_iter().map(|(value, whose)| (Topic::Budget { rule, value }, whose));
        let (topic, whose) = accounts.find(|&(topic, _)| past.sum(topic) + cost > self.max)?;
        let mut message = format!("the budget `{name}` limits {what} to {}", self.max);
        if let Some(per) = per {
            message += &format!(" for `{per}` {}", excerpt(&spelling(whose)));
        }
        message += &format!(
            "{}, and this call would make it {}",
            Window::clause(within.as_ref()),
            past.sum(topic) + cost
        );
        if let earlier @ [_, ..] = past.entries(topic) {
            message += &format!(" with {}", name_latest(earlier));
        }
        Some(object(message, if decision == Decision::Ask { NEEDS_A_PERSON } else { STAY_WITHIN_IT }))
    }

    /// What the call uses up as far as can be read, and the first amount that cannot be.
    fn cost<'a>(&self, call: &Call<'a>) -> (Amount, Option<&'a Value>) {
        let Some(argument) = &self.written.sum else { return (Amount::ONE, None) };
        let (mut cost, mut unreadable) = (Amount::ZERO, None);
        for value in values_at(call.args, argument) {
            match Amount::read(value) {
                Some(amount) => cost = cost + amount,
                None => unreadable = unreadable.or(Some(value)),
            }
        }
        (cost, unreadable)
    }

    /// Each value of `per` that the call is charged to.
    fn accounts<'a>(&self, call: &Call<'a>) -> IndexMap<Option<Digest>, &'a Value> {
        let Some(per) = &self.written.per else { return [(None, &Value::Null)].into() };
        // Respelling a recipient must not open a new budget.
        let account = |value: &Value| match value {
            Value::Null => None,
            Value::Object(_) => Some(Digest::of_value(value)),
            _ => Some(Digest::of(spelling(value).to_lowercase().replace(|c: char| !c.is_alphanumeric(), ""))),
        };
        values_at(call.args, per).into_iter().map(|value| (account(value), value)).collect()
    }
}
