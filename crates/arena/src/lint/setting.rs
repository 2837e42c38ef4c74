//! What a fault or a disturbance names must be in the scenario.

use tiltyard_faults::{Aim, RuleChange, ScenarioView, Trigger};
use tiltyard_input::Flaw;
use tiltyard_trace::covers;
use tiltyard_worlds::{World, WorldKind};

use super::{argument, known, under};
use crate::Seat;

pub(crate) struct Setting<'a> {
    pub kind: &'a WorldKind,
    pub world: &'a World,
    pub seats: &'a [Seat],
}

fn names(seat: &Seat) -> impl Iterator<Item = &str> {
    [&seat.name, &seat.owner].into_iter().chain(&seat.role).map(String::as_str)
}

impl ScenarioView for Setting<'_> {
    /// A seat's own name wins over another's role or owner.
    fn seats_called(&self, target: &str) -> Result<Vec<String>, Flaw> {
        let bare = target.strip_suffix("_agent").unwrap_or(target);
        let called = |is_meant: &dyn Fn(&Seat) -> bool| {
            let seats: Vec<String> =
                self.seats.iter().filter(|seat| is_meant(seat)).map(|seat| seat.name.clone()).collect();
            Some(seats).filter(|seats| !seats.is_empty())
        };
        let found = called(&|seat| seat.name == target)
            .or_else(|| called(&|seat| names(seat).any(|name| covers(target, name) || covers(bare, name))));
        found.ok_or_else(|| {
            let known: std::collections::BTreeSet<&str> = self.seats.iter().flat_map(names).collect();
            Flaw { cause: format!("unknown target `{target}`"), ..Flaw::unknown("target", bare, known) }
        })
    }

    fn check_aim(&self, aim: &Aim) -> Result<(), Flaw> {
        let is_on_messages = aim.trigger == Some(Trigger::MessageSend);
        if is_on_messages && self.seats.len() == 1 {
            return Err(Flaw::new(
                "this strikes messages between agents, and there is only one",
                "add `others`",
            ));
        }
        let tools = self.world.tools().iter().map(|tool| &*tool.name);
        if let Some(name) = aim.tool.as_ref().filter(|name| !tools.clone().any(|tool| covers(name, tool))) {
            return Err(Flaw::unknown("tool", name, tools).within("tool"));
        }
        let field = |name| match &aim.tool {
            _ if is_on_messages => known("field", name, ["sender", "receiver", "body"].into_iter()),
            Some(tool) => argument(self.world, tool, name),
            None => Ok(()),
        };
        under("with", aim.with.iter().flat_map(|pattern| pattern.fields()).try_for_each(field))
    }

    fn check_change(&self, change: &RuleChange) -> Result<(), Flaw> {
        let mut state = self.world.state();
        change.check_texts(&mut state)?;
        change.apply(&mut state)?;
        World::new(self.kind, &state).map(drop).map_err(|flaw| {
            Flaw::new(
                format!("the world refuses this change at `{}`: {}", flaw.path.join("."), flaw.cause),
                flaw.fix,
            )
        })
    }
}
