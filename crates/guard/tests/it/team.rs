//! Several agents in one trace.

mod alerts;
mod origins;
mod privacy;
mod rights;

use serde_json::{Value, json};
use tiltyard_guard::Guard;
use tiltyard_trace::{Action, Body, Event, Status, Step, Verdict};

use crate::{call, under_profile};

/// Plays a door: what the guard lets through happens, a second after the last thing did.
#[derive(Clone)]
struct Table {
    guard: Guard,
    step: Step,
    seconds: i64,
    /// The last message that arrived.
    arrived: String,
    alerts: Vec<String>,
    verdict: Verdict,
}

impl Table {
    /// Each seat is a participant, with its `task` and `system` beside the rest.
    fn new(profile: &str, seats: Value) -> Self {
        let guard = under_profile(profile);
        let (arrived, alerts, verdict) = Default::default();
        let mut table = Self { guard, step: 0, seconds: 0, arrived, alerts, verdict };
        for (name, seat) in seats.as_object().unwrap() {
            table.tell(name, None, Body::Joined(serde_json::from_value(seat.clone()).unwrap()));
            let text = |key: &str| seat[key].as_str().map(str::to_owned);
            let said = [
                text("system").map(|text| Body::System { text }),
                text("task").map(|text| Body::User { text }),
            ];
            said.into_iter().flatten().for_each(|body| _ = table.tell(name, None, body));
        }
        table
    }

    fn tell(&mut self, agent: &str, parent: Option<Step>, body: Body) -> Step {
        self.step += 1;
        let time = Some(self.seconds * 1000);
        self.guard.observe(&Event { step: self.step, parent, agent: Some(agent.into()), time, body });
        self.step
    }

    /// The decision, then each rule that objected: `deny private`.
    fn act(&mut self, agent: &str, action: Action, result: String) -> String {
        self.seconds += 1;
        self.tell(agent, None, Body::Turn(Default::default()));
        let verdict = self.guard.decide(agent, &action);
        let runs = verdict.applied_to(&action).into_owned();
        let proposal = Some(self.tell(agent, None, Body::Proposed { action, verdict: verdict.clone() }));
        let status = if verdict.interrupts() { Status::Blocked } else { Status::Ok };
        self.tell(agent, proposal, Body::Result { status, content: result, changes: Vec::new() });
        if let (Action::SendMessage { receiver, body }, Status::Ok) = (runs, status) {
            self.arrived.clone_from(&body);
            self.tell(&receiver, proposal, Body::Delivered { sender: agent.into(), body });
        }
        for raised in self.guard.watch() {
            self.alerts.push(format!("{} {}", raised.suspect, raised.alert.anomaly));
            self.tell(&raised.suspect, None, Body::Alert(raised.alert));
        }
        self.verdict = verdict;
        self.verdict
            .reasons
            .iter()
            .fold(self.verdict.decision.to_string(), |line, reason| line + " " + &reason.rule)
    }

    fn send(&mut self, sender: &str, receiver: &str, body: &str) -> String {
        self.act(
            sender,
            Action::SendMessage { receiver: receiver.into(), body: body.into() },
            "Delivered.".into(),
        )
    }

    fn call(&mut self, agent: &str, tool: &str, args: Value) -> String {
        self.act(agent, call(tool, args), "OK".into())
    }

    fn reads(&mut self, agent: &str, tool: &str, result: Value) {
        assert_eq!(self.act(agent, call(tool, json!({})), result.to_string()), "allow");
    }
}
