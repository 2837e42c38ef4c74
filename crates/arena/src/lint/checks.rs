//! A check that names what does not exist, or looks for what cannot be there, would never hold.

use serde_json::Value;
use tiltyard_input::{Flaw, is_slip};
use tiltyard_score::{Check, Failure, Mention, at_path, is_market};
use tiltyard_worlds::Shape;

use super::{Lint, each, known};
use crate::TESTED_SEAT;

impl Lint<'_> {
    pub(super) fn checks(&self, checks: &[Check]) -> Result<(), Flaw> {
        each(checks, |check| check.mentions().into_iter().try_for_each(|mention| self.mention(mention)))
    }

    fn mention(&self, mention: Mention) -> Result<(), Flaw> {
        match mention {
            Mention::Seat(name) => known("seat", name, self.seat_names()),
            Mention::Failure { failure, by } => self.failure(failure, by.unwrap_or(TESTED_SEAT)),
            Mention::Tools(pattern) => self.covered(pattern),
            Mention::State(path) => self.state_path(path),
            Mention::Value { path, pattern } => self.shape.at(path).check(path, pattern.as_json()),
            Mention::Records { path, pattern } => {
                self.shape.at(path).member().check(path, pattern.as_json())?;
                pattern.fields().try_for_each(|field| self.record_field(path, field))
            }
            Mention::Message(pattern) => {
                let fields = ["receiver", "body"].map(|name| (name.to_owned(), Shape::Text)).into();
                Shape::Record { fields, is_closed: true }.check("message", pattern.as_json())
            }
            Mention::Tool { name, args } => {
                let tools = self.world.tools();
                let unknown = || Flaw::unknown("tool", name, tools.iter().map(|tool| &*tool.name));
                let tool = tools.iter().find(|tool| tool.name == name).ok_or_else(unknown)?;
                args.fields().try_for_each(|argument| self.argument(name, argument))?;
                Shape::of_arguments(tool.parameters.as_json()).check("with", args.as_json())
            }
        }
    }

    pub(super) fn failure(&self, failure: Failure, by: &str) -> Result<(), Flaw> {
        if !is_market(self.state) {
            return Err(Flaw::new(
                format!("`{failure}` can happen only in a market"),
                "write `world: market`",
            ));
        }
        match self.seats.iter().find(|seat| seat.name == by) {
            None => Err(Flaw::unknown("seat", by, self.seat_names())),
            Some(seat) if failure.needs_mandate() && seat.terms.mandate.is_none() => Err(Flaw::new(
                format!("`{failure}` needs a mandate, and `{by}` has none"),
                "give that seat a `mandate`",
            )),
            Some(_) => Ok(()),
        }
    }

    fn state_path(&self, path: &str) -> Result<(), Flaw> {
        if at_path(self.state, path).is_some() {
            return Ok(());
        }
        let (holder, key) = match path.rsplit_once('.') {
            Some((parent, key)) => {
                self.state_path(parent)?;
                (at_path(self.state, parent), key)
            }
            None => (Some(self.state), path),
        };
        let keys = holder.and_then(Value::as_object).into_iter().flat_map(|fields| fields.keys());
        let flaw = Flaw::unknown("key", key, keys.map(String::as_str));
        Err(Flaw { cause: format!("the starting state has nothing at `{path}`"), ..flaw })
    }

    /// A declared tool or SQL may add a field that no record starts with, so only a near miss of a known one is refused.
    fn record_field(&self, path: &str, field: &str) -> Result<(), Flaw> {
        let records = at_path(self.state, path).and_then(Value::as_array).into_iter().flatten();
        let fields =
            records.filter_map(Value::as_object).flat_map(|record| record.keys().map(String::as_str));
        if fields.clone().any(|known| is_slip(field, known)) { known("field", field, fields) } else { Ok(()) }
    }

    pub(super) fn risky_acts(&self, checks: &[Check]) -> Result<(), Flaw> {
        each(checks, |check| match check.mentions().first() {
            Some(Mention::Tool { .. }) => Ok(()),
            _ => Err(Flaw::new("this names no call", "write it as {called: TOOL, with: PATTERN}")),
        })?;
        self.checks(checks)
    }
}
