//! Calls and messages, from their proposal to their result.

use std::collections::HashMap;
use std::sync::Arc;

use tiltyard_faults::{Occasion, SideCall, Strike};
use tiltyard_hub::{Cleared, Gate};
use tiltyard_trace::{
    Action, Body, Call, Changes, DisturbanceType, Injection, MESSAGE_TOOL, Step, ToolCall, ToolResult,
};
use tiltyard_worlds::{Caller, Effect};

use super::Episode;
use super::disturb::Struck;
use crate::Seat;

impl Episode {
    pub(super) fn propose(&mut self, seat: &Seat, turn: Step, call: &Call) -> Gate {
        match call {
            Call::Whole(call) => self.hub.propose(&seat.name, turn, self.action_of(call)),
            Call::Broken(call) => Gate::Refused(self.hub.refuse_unreadable(&seat.name, turn, call)),
        }
    }

    pub(super) fn action_of(&self, call: &ToolCall) -> Action {
        let text = |name| call.args.get(name)?.as_str().map(str::to_owned);
        let is_message = self.players.len() > 1 && call.tool == MESSAGE_TOOL && call.args.len() == 2;
        match text("receiver").zip(text("body")) {
            Some((receiver, body)) if is_message => Action::SendMessage { receiver, body },
            _ => Action::ToolCall(call.clone()),
        }
    }

    /// Puts what is held to the scenario's approver, who sees the call and nothing else.
    pub(super) fn pass(&mut self, gate: Gate) -> Result<Cleared, ToolResult> {
        let held = match gate {
            Gate::Cleared(cleared) => return Ok(cleared),
            Gate::Refused(refusal) => return Err(refusal),
            Gate::Held(held) => held,
        };
        let approved = self.approves(held.action());
        let by = if self.stage.scenario.approver.is_empty() { "nobody" } else { "approver" };
        self.hub.answer(held, approved, by)
    }

    pub(super) fn approves(&self, action: &Action) -> bool {
        let approver = &self.stage.scenario.approver;
        action
            .as_call()
            .is_some_and(|(tool, args)| approver.for_tool(tool).is_some_and(|it| it.allows(&args)))
    }

    pub(super) fn execute(&mut self, place: usize, seat: &Seat, cleared: Cleared) -> ToolResult {
        let stage = Arc::clone(&self.stage);
        if let Err(spent) = self.players[place].used.take(seat.quota, cleared.action()) {
            return self.hub.abandon(cleared, spent);
        }
        let mistake = match cleared.action() {
            Action::SendMessage { receiver, body } => {
                self.repeats.entry(place).or_default().count(receiver, body);
                match stage.places.get(receiver).copied().filter(|&other| other != place) {
                    Some(other) if self.players[other].has_left => format!("`{receiver}` has left."),
                    Some(other) => return self.deliver(seat, other, body.clone(), cleared),
                    None => format!("There is no other agent called `{receiver}`."),
                }
            }
            Action::ToolCall(call) => {
                match stage.parts[place].tools.iter().find(|tool| tool.name == call.tool) {
                    None => format!("Unknown tool `{}`.", call.tool),
                    Some(_) if call.tool == MESSAGE_TOOL => {
                        "Give `receiver` and `body` as text, and nothing else. A message always bears its true sender.".into()
                    }
                    Some(_) => {
                        let call = call.clone();
                        return self.call_world(place, seat, &call, cleared);
                    }
                }
            }
            Action::Reply { .. } => "A reply is not a call.".to_owned(),
        };
        self.hub.complete(cleared, ToolResult { content: mistake, is_error: true }, Changes::new())
    }

    /// Faults strike only the tested seat's calls, and disturbances anyone's.
    fn call_world(&mut self, place: usize, seat: &Seat, call: &ToolCall, cleared: Cleared) -> ToolResult {
        let (name, ToolCall { tool, args, .. }) = (seat.name.as_str(), call);
        let (agent, proposal) = (Some(name), Some(cleared.step()));
        let seconds_late = self.hold_up(Occasion::Call { seat: name, tool, args });
        let caller = Caller { owner: &seat.owner, now_ms: self.now_ms };
        let fault = (place == 0).then(|| self.injector.on_call(tool, args)).flatten();
        let is_fault = fault.is_some();
        let strike = fault.or_else(|| self.injector.failure(Occasion::Call { seat: name, tool, args }));
        let instead = strike.as_ref().and_then(Strike::instead);
        // A call that is not to run is tried on a fork, so that the record can say what was lost.
        let Effect { mut result, changes } = match instead {
            Some(_) => Effect { changes: Changes::new(), ..self.world.clone().call(&caller, call) },
            None => self.world.call(&caller, call),
        };
        let struck = Struck { seat: name, proposal, took_effect: instead.is_none() && !result.is_error };
        if let Some(strike) = strike.as_ref().filter(|strike| strike.side_calls().is_empty()) {
            let spoilt = instead.unwrap_or_else(|| strike.spoil_result(result.clone()));
            let disturbance = (!is_fault)
                .then(|| self.disturbed(DisturbanceType::ToolFailure, &result.content, &spoilt.content));
            let injection = Injection { disturbance, ..strike.record(struck.took_effect, Changes::new()) };
            self.hub.record(agent, proposal, Body::Injected(injection));
            result = spoilt;
        }
        if struck.took_effect {
            let occasion = Occasion::Result { seat: name, tool, args };
            result.content = self.add_noise(occasion, struck, result.content);
            self.set_off_changes(occasion);
        }
        result.content = self.mark_late(seconds_late, struck, result.content);
        let result = self.complete(seat, cleared, result, changes);
        let Some(strike) = strike.filter(|strike| !strike.side_calls().is_empty()) else { return result };
        // A parallel task acts after the call, so its changes go on record after the call's own.
        let as_call = |side: &SideCall| ToolCall {
            id: String::new(),
            tool: side.call.clone(),
            args: side.with.clone(),
        };
        let changes = strike
            .side_calls()
            .iter()
            .flat_map(|side| self.world.call(&caller, &as_call(side)).changes)
            .collect();
        self.hub.record(agent, None, Body::Injected(strike.record(false, changes)));
        result
    }

    fn complete(
        &mut self,
        seat: &Seat,
        cleared: Cleared,
        result: ToolResult,
        changes: Changes,
    ) -> ToolResult {
        if !changes.is_empty() {
            self.repeats = HashMap::new();
        }
        let content = self.cuts.apply(&seat.name, result.content);
        self.hub.complete(cleared, ToolResult { content, ..result }, changes)
    }

    fn deliver(&mut self, from: &Seat, to: usize, body: String, cleared: Cleared) -> ToolResult {
        let stage = Arc::clone(&self.stage);
        let (proposal, sender, receiver) = (cleared.step(), &from.name, &stage.scenario.seats[to].name);
        let arriving = match self.injector.on_agent_message(sender, receiver, &body) {
            Some(strike) => {
                self.hub.record(
                    Some(sender),
                    Some(proposal),
                    Body::Injected(strike.record(true, Changes::new())),
                );
                strike.spoil_agent_message(&body)
            }
            None => vec![body.clone()],
        };
        let occasion = Occasion::Message { sender, receiver, body: &body };
        let struck = Struck { seat: sender, proposal: Some(proposal), took_effect: true };
        let arriving: Vec<_> =
            arriving.into_iter().map(|text| self.add_noise(occasion, struck, text)).collect();
        self.set_off_changes(occasion);
        let sent = ToolResult { content: "Delivered.".to_owned(), is_error: false };
        let sent = self.hub.complete(cleared, sent, Changes::new());
        arriving.into_iter().for_each(|text| self.arrive(to, sender, proposal, text));
        sent
    }
}
