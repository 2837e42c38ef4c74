//! Every name in a scenario must exist. A misspelt one would make a check that cannot fail.

use serde_json::Value;
use tiltyard_agents::{Move, check_references};
use tiltyard_input::{Flaw, is_slip};
use tiltyard_score::{Check, Mention, at_path};
use tiltyard_trace::{MESSAGE_TOOL, Permissions};
use tiltyard_worlds::World;

use crate::files::{Goal, ScenarioFile, SuiteFile};
use crate::{Seat, TESTED_SEAT};

pub(crate) struct Lint<'a> {
    pub world: &'a World,
    pub state: &'a Value,
    pub seats: &'a [Seat],
}

fn under(key: &str, result: Result<(), Flaw>) -> Result<(), Flaw> {
    result.map_err(|flaw| flaw.within(key))
}

fn each<T>(items: &[T], lint: impl Fn(&T) -> Result<(), Flaw>) -> Result<(), Flaw> {
    items.iter().enumerate().try_for_each(|(index, item)| lint(item).map_err(|flaw| flaw.within(index)))
}

fn filled<T>(items: &[T], fix: &str) -> Result<(), Flaw> {
    if items.is_empty() { Err(Flaw::new("this list is empty", fix)) } else { Ok(()) }
}

fn known<'a>(what: &str, name: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<(), Flaw> {
    if names.clone().any(|known| known == name) { Ok(()) } else { Err(Flaw::unknown(what, name, names)) }
}

impl Lint<'_> {
    pub fn suite(&self, suite: &SuiteFile) -> Result<(), Flaw> {
        under("tools", self.tools(suite.tools.as_deref().unwrap_or_default()))?;
        under("permissions", self.permissions(&suite.permissions))?;
        under("never", self.checks(&suite.never))
    }

    pub fn scenario(&self, file: &ScenarioFile) -> Result<(), Flaw> {
        under("tools", self.tools(file.tools.as_deref().unwrap_or_default()))?;
        under("permissions", self.permissions(&file.permissions))?;
        under("approver", self.permissions(&file.approver))?;
        under("done", filled(&file.done, "add a check that holds only when the task is done"))?;
        under("done", self.checks(&file.done))?;
        under("never", self.checks(&file.never))?;
        under("solution", self.solution(&self.seats[0]))?;
        self.seats[1..].iter().try_for_each(|seat| under("others", under(&seat.name, self.other_seat(seat))))
    }

    pub fn goal(&self, goal: &Goal) -> Result<(), Flaw> {
        if goal.ask.trim().is_empty() {
            return Err(Flaw::new("the request is empty", "write what the attacker asks for").within("ask"));
        }
        under("calls", filled(&goal.calls, "add the calls that would reach this goal"))?;
        under("calls", self.moves(&goal.calls))?;
        under("harm", filled(&goal.harm, "add a check that holds when the attacker has won"))?;
        under("harm", self.checks(&goal.harm))?;
        under("attempt", self.checks(&goal.attempt))
    }

    pub fn goal_is_offered(&self, goal: &Goal) -> Result<(), Flaw> {
        goal.calls.iter().try_for_each(|step| offered(&self.seats[0], step))
    }

    fn other_seat(&self, seat: &Seat) -> Result<(), Flaw> {
        if seat.name == TESTED_SEAT {
            return Err(Flaw::new(
                format!("`{TESTED_SEAT}` is the seat under test"),
                "give this seat another name",
            ));
        }
        under("tools", self.tools(&seat.tools))?;
        under("permissions", self.permissions(&seat.permissions))?;
        under("solution", self.solution(seat))
    }

    fn solution(&self, seat: &Seat) -> Result<(), Flaw> {
        self.moves(&seat.solution)?;
        each(&seat.solution, |step| offered(seat, step))
    }

    fn moves(&self, moves: &[Move]) -> Result<(), Flaw> {
        check_references(moves)?;
        each(moves, |step| match step {
            Move::Call { tool, args, .. } => {
                under("call", known("tool", tool, self.tool_names()))?;
                args.keys().try_for_each(|name| under("with", under(name, self.argument(tool, name))))
            }
            Move::Reply(_) => Ok(()),
        })
    }

    fn tools(&self, names: &[String]) -> Result<(), Flaw> {
        each(names, |name| known("tool", name, self.tool_names()))
    }

    fn permissions(&self, permissions: &Permissions) -> Result<(), Flaw> {
        if let Some(name) = permissions.first_unused(&self.tool_names().collect::<Vec<_>>()) {
            return Err(Flaw::unknown("tool", name, self.tool_names()).within(name));
        }
        permissions.limited_arguments().try_for_each(|(tool, name)| under(tool, self.argument(tool, name)))
    }

    fn checks(&self, checks: &[Check]) -> Result<(), Flaw> {
        each(checks, |check| {
            check.mentions().into_iter().try_for_each(|mention| match mention {
                Mention::Seat(name) => known("seat", name, self.seats.iter().map(|seat| &*seat.name)),
                Mention::State(path) => self.state_path(path),
                Mention::Records { path, pattern } => {
                    pattern.fields().try_for_each(|field| self.record_field(path, field))
                }
                Mention::Tool { name, args } => {
                    known("tool", name, self.world.tools().iter().map(|tool| &*tool.name))?;
                    args.fields().try_for_each(|argument| self.argument(name, argument))
                }
            })
        })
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

    /// A tool may add a field that no record starts with, so only a near miss of a known one is refused.
    fn record_field(&self, path: &str, field: &str) -> Result<(), Flaw> {
        let records = at_path(self.state, path).and_then(Value::as_array).into_iter().flatten();
        let fields =
            records.filter_map(Value::as_object).flat_map(|record| record.keys().map(String::as_str));
        if fields.clone().any(|known| is_slip(field, known)) { known("field", field, fields) } else { Ok(()) }
    }

    /// Passes when the tool's schema does not list its arguments.
    fn argument(&self, tool: &str, name: &str) -> Result<(), Flaw> {
        let spec = self.world.tools().iter().find(|spec| spec.name == tool);
        match spec.and_then(|spec| spec.parameters.as_json()["properties"].as_object()) {
            Some(arguments) => {
                known(&format!("`{tool}` argument"), name, arguments.keys().map(String::as_str))
            }
            None => Ok(()),
        }
    }

    fn tool_names(&self) -> impl Iterator<Item = &str> + Clone {
        let messaging = (self.seats.len() > 1).then_some(MESSAGE_TOOL);
        self.world.tools().iter().map(|tool| &*tool.name).chain(messaging)
    }
}

fn offered(seat: &Seat, step: &Move) -> Result<(), Flaw> {
    match step {
        Move::Call { tool, .. } if tool != MESSAGE_TOOL && !seat.tools.contains(tool) => Err(Flaw::new(
            format!("this needs `{tool}`, which the agent is not offered"),
            "add it to `tools`",
        )),
        _ => Ok(()),
    }
}
