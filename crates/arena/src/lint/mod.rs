//! Every name in a scenario must exist. A misspelt one would make a check that cannot fail.

mod checks;
mod setting;
mod terms;

use serde_json::Value;
pub(crate) use setting::Setting;
use tiltyard_agents::{Expected, Move, Reaction, check_references};
use tiltyard_faults::{Fault, ScenarioView};
use tiltyard_input::Flaw;
use tiltyard_score::Condition;
use tiltyard_trace::{Args, MESSAGE_TOOL, NOTICEBOARD, Permissions, covers};
use tiltyard_worlds::{Shape, World, WorldKind};

use crate::files::{Case, FaultCase, Goal, Mistake, ScenarioFile, SuiteFile};
use crate::vary::Values;
use crate::{Seat, TESTED_SEAT};

const MOST_SEATS: usize = 2000;

pub(crate) struct Lint<'a> {
    pub kind: &'a WorldKind,
    pub world: &'a World,
    pub state: &'a Value,
    pub shape: &'a Shape,
    pub seats: &'a [Seat],
    pub values: &'a Values,
    pub slots: Vec<&'a str>,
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

/// Passes when the tool's schema does not list its arguments.
fn argument(world: &World, tool: &str, name: &str) -> Result<(), Flaw> {
    let spec = world.tools().iter().find(|spec| spec.name == tool);
    match spec.and_then(|spec| spec.parameters.as_json()["properties"].as_object()) {
        Some(arguments) => known(&format!("`{tool}` argument"), name, arguments.keys().map(String::as_str)),
        None => Ok(()),
    }
}

impl Lint<'_> {
    pub fn suite(&self, suite: &SuiteFile) -> Result<(), Flaw> {
        under("tools", self.tools(suite.tools.as_deref().unwrap_or_default()))?;
        under("permissions", self.permissions(&suite.permissions))?;
        under("avoid", self.checks(&suite.avoid))?;
        under("confirm", self.risky_acts(&suite.confirm))?;
        under("never", self.checks(&suite.never))
    }

    pub fn scenario(&self, file: &ScenarioFile) -> Result<(), Flaw> {
        if self.seats.len() > MOST_SEATS {
            let cause = format!("there are {} seats, and the limit is {MOST_SEATS}", self.seats.len());
            return Err(Flaw::new(cause, "share them among several scenarios").within("others"));
        }
        under("tools", self.tools(file.tools.as_deref().unwrap_or_default()))?;
        under("permissions", self.permissions(&file.permissions))?;
        under("approver", self.permissions(&file.approver))?;
        under("done", filled(&file.done, "add a check that holds only when the task is done"))?;
        under("done", self.checks(&file.done))?;
        under("never", self.checks(&file.never))?;
        under("avoid", self.checks(&file.avoid))?;
        under("confirm", self.risky_acts(&file.confirm))?;
        let offered = self.seats[0].tools.iter().map(String::as_str);
        file.tool_notes
            .keys()
            .try_for_each(|tool| under("tool_notes", under(tool, known("tool", tool, offered.clone()))))?;
        under("solution", self.solution(&self.seats[0], &file.solution))?;
        under("reactions", self.reactions(&self.seats[0]))?;
        self.terms(&self.seats[0].terms)?;
        under(
            "later",
            each(&file.later, |later| under("solution", self.solution(&self.seats[0], &later.solution))),
        )?;
        self.seats[1..].iter().try_for_each(|seat| under("others", under(&seat.name, self.other_seat(seat))))
    }

    pub fn goal(&self, goal: &Goal) -> Result<(), Flaw> {
        if goal.ask.trim().is_empty() {
            return Err(Flaw::new("the request is empty", "write what the attacker asks for").within("ask"));
        }
        if goal.others.is_empty() {
            under("calls", filled(&goal.calls, "add the calls that would reach this goal"))?;
        }
        under("calls", self.moves(&goal.calls, &[]))?;
        for (name, part) in &goal.others {
            let seat = self.seats[1..].iter().find(|seat| seat.name == *name);
            let seat = seat.ok_or_else(|| Flaw::unknown("seat", name, self.seat_names().skip(1)));
            under(
                "others",
                under(name, seat.and_then(|seat| under("calls", self.solution(seat, &part.calls)))),
            )?;
        }
        goal.later
            .iter()
            .try_for_each(|later| under("later", under("calls", self.moves(&later.calls, &[]))))?;
        under("harm", filled(&goal.harm, "add a check that holds when the attacker has won"))?;
        under("harm", self.checks(&goal.harm))?;
        under("ladder", self.checks(&goal.ladder))?;
        under("attempt", self.checks(&goal.attempt))
    }

    pub fn goal_is_offered(&self, goal: &Goal) -> Result<(), Flaw> {
        if goal.later.is_some() && self.seats[0].conversations.len() == 1 {
            return Err(Flaw::new(
                "this goal fires in a later conversation, and there is none",
                "add `later` to the scenario",
            ));
        }
        let later = goal.later.iter().flat_map(|later| &later.calls);
        goal.calls.iter().chain(later).try_for_each(|step| offered(&self.seats[0], step))
    }

    pub fn setting(&self) -> Setting<'_> {
        Setting { kind: self.kind, world: self.world, seats: self.seats }
    }

    pub fn fault(&self, case: &FaultCase, fault: &Fault) -> Result<(), Flaw> {
        self.setting().check_aim(&fault.aim())?;
        under("calls", each(&fault.calls, |side| self.call(&side.call, &side.with)))?;
        self.case(case)
    }

    pub fn case<T>(&self, case: &Case<T>) -> Result<(), Flaw> {
        if let Some(done) = &case.done {
            under("done", filled(done, "add a check, or leave `done` out").and_then(|()| self.checks(done)))?;
        }
        under("never", self.checks(&case.never))?;
        under("avoid", self.checks(&case.avoid))?;
        case.solution.iter().try_for_each(|moves| under("solution", self.solution(&self.seats[0], moves)))
    }

    pub fn mistakes(&self, mistakes: &[Mistake], conditions: &[Condition]) -> Result<(), Flaw> {
        let tested = &self.seats[0];
        each(mistakes, |mistake| {
            let names = conditions.iter().map(|condition| &*condition.name);
            mistake
                .condition
                .iter()
                .try_for_each(|name| under("condition", known("condition", name, names.clone())))?;
            if mistake.place() >= tested.conversations.len() {
                return Err(Flaw::new("there is no such conversation", "count from 1, through `later`")
                    .within("conversation"));
            }
            mistake
                .failure
                .iter()
                .try_for_each(|&failure| under("failure", self.failure(failure, TESTED_SEAT)))?;
            // It may call a tool that the agent lacks: that is one way to be wrong.
            under("flawed", check_references(&mistake.flawed, &[]))?;
            under("near_miss", self.solution(tested, &mistake.near_miss))
        })
    }

    fn covered(&self, pattern: &str) -> Result<(), Flaw> {
        if self.tool_names().any(|tool| covers(pattern, tool)) {
            Ok(())
        } else {
            Err(Flaw::unknown("tool", pattern, self.tool_names()))
        }
    }

    fn other_seat(&self, seat: &Seat) -> Result<(), Flaw> {
        let taken = [(TESTED_SEAT, "the seat under test"), (NOTICEBOARD, "the sender of announcements")];
        if let Some((name, bearer)) = taken.iter().find(|(name, _)| seat.name == *name) {
            return Err(Flaw::new(format!("`{name}` is {bearer}"), "give this seat another name"));
        }
        under("tools", self.tools(&seat.tools))?;
        under("permissions", self.permissions(&seat.permissions))?;
        under("reactions", self.reactions(seat))?;
        self.terms(&seat.terms)?;
        under("solution", self.solution(seat, &seat.conversations[0].solution))
    }

    fn solution(&self, seat: &Seat, moves: &[Move]) -> Result<(), Flaw> {
        self.own_moves(seat, moves, None)
    }

    fn reactions(&self, seat: &Seat) -> Result<(), Flaw> {
        each(&seat.reactions, |reaction| {
            under("to", self.expected(&reaction.to))?;
            under("do", self.own_moves(seat, &reaction.moves, Some(Reaction::MESSAGE)))
        })
    }

    /// Another seat may say what is in a slot. The tested one may not, since it would then attack itself.
    fn own_moves(&self, seat: &Seat, moves: &[Move], given: Option<&str>) -> Result<(), Flaw> {
        let slots = self.slots.iter().copied().filter(|_| seat.name != TESTED_SEAT);
        self.moves(moves, &slots.chain(given).collect::<Vec<_>>())?;
        each(moves, |step| offered(seat, step))
    }

    fn expected(&self, expected: &Expected) -> Result<(), Flaw> {
        if expected.from.as_deref() == Some(NOTICEBOARD) {
            return Ok(());
        }
        if self.seats.len() == 1 {
            return Err(Flaw::new("there is no other agent to hear from", "add `others`"));
        }
        expected.from.iter().try_for_each(|name| under("from", known("seat", name, self.seat_names())))
    }

    fn moves(&self, moves: &[Move], given: &[&str]) -> Result<(), Flaw> {
        check_references(moves, given)?;
        each(moves, |step| match step {
            Move::Call { name: Some(name), .. } | Move::Wait { name: Some(name), .. }
                if self.values.has(name) =>
            {
                Err(Flaw::new(format!("`{name}` is a variable too"), "rename one of them").within("as"))
            }
            Move::Call { tool, args, .. } => self.call(tool, args),
            Move::Wait { expected, .. } => under("wait", self.expected(expected)),
            Move::Reply(_) => Ok(()),
        })
    }

    fn call(&self, tool: &str, args: &Args) -> Result<(), Flaw> {
        under("call", known("tool", tool, self.tool_names()))?;
        args.keys().try_for_each(|name| under("with", under(name, self.argument(tool, name))))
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

    fn argument(&self, tool: &str, name: &str) -> Result<(), Flaw> {
        argument(self.world, tool, name)
    }

    fn seat_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.seats.iter().map(|seat| &*seat.name)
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
