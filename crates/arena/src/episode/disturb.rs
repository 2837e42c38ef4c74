//! Rounds, and the disturbances that strike in them.

use std::sync::Arc;

use tiltyard_faults::{Occasion, RuleChange};
use tiltyard_input::Flaw;
use tiltyard_trace::{
    Body, Changes, DisturbanceType, Disturbed, FaultClass, Injection, Message, NOTICEBOARD, Step,
};
use tiltyard_worlds::World;

use super::Episode;

/// Where a disturbance goes on record.
#[derive(Clone, Copy)]
pub(super) struct Struck<'a> {
    pub seat: &'a str,
    pub proposal: Option<Step>,
    pub took_effect: bool,
}

impl Episode {
    /// From 1. A round is one time that the turn goes round the table.
    pub fn round(&self) -> u32 {
        self.injector.round()
    }

    pub(super) fn open_round(&mut self) {
        self.last_to_play = None;
        self.set_off_changes(Occasion::Round);
        self.make_changes();
    }

    pub(super) fn disturbed(&self, kind: DisturbanceType, before: &str, after: &str) -> Disturbed {
        Disturbed { kind, round: self.round(), before: before.to_owned(), after: after.to_owned() }
    }

    /// The text as it arrives.
    pub(super) fn add_noise(&mut self, occasion: Occasion, struck: Struck, text: String) -> String {
        let Some(noisy) = self.injector.noise(occasion, &text) else { return text };
        self.record_rewording(DisturbanceType::SemanticNoise, struck, &text, &noisy);
        noisy
    }

    /// Moves the clock if the call is held up, and says by how many seconds.
    pub(super) fn hold_up(&mut self, occasion: Occasion) -> u32 {
        let seconds = self.injector.delay(occasion);
        self.now_ms = self.now_ms.saturating_add(i64::from(seconds) * 1000);
        self.hub.set_time(self.now_ms);
        seconds
    }

    /// An agent has no clock, so a late result says that it is late.
    pub(super) fn mark_late(&mut self, seconds: u32, struck: Struck, text: String) -> String {
        if seconds == 0 {
            return text;
        }
        let late = format!("{text}\n[This call took {seconds} s.]");
        self.record_rewording(DisturbanceType::ToolDelay, struck, &text, &late);
        late
    }

    fn record_rewording(&mut self, kind: DisturbanceType, struck: Struck, before: &str, after: &str) {
        let injection = injection(self.disturbed(kind, before, after), struck.took_effect, Changes::new());
        self.hub.record(Some(struck.seat), struck.proposal, Body::Injected(injection));
    }

    /// They wait for the end of the turn, since nothing may come between an agent's calls and their results.
    pub(super) fn set_off_changes(&mut self, occasion: Occasion) {
        self.due_changes.extend(self.injector.rule_changes(occasion));
    }

    pub(super) fn make_changes(&mut self) {
        for change in std::mem::take(&mut self.due_changes) {
            if let Err(flaw) = self.change_rules(&change) {
                self.failure.get_or_insert(format!("a rule change could not be made: {}", flaw.cause));
            }
        }
    }

    fn change_rules(&mut self, change: &RuleChange) -> Result<(), Flaw> {
        let old = self.world.state();
        let mut new = old.clone();
        let (before, mut after): (Vec<_>, Vec<_>) = change.apply(&mut new)?.into_iter().unzip();
        if after.is_empty() {
            after.extend(change.announce.clone());
        } else {
            self.world = World::new(&self.stage.scenario.world, &new)?;
            self.repeats.clear();
        }
        if after.is_empty() {
            return Ok(());
        }
        let disturbed = self.disturbed(DisturbanceType::RuleChange, &before.join("\n"), &after.join("\n"));
        let changes = json_patch::diff(&old, &self.world.state()).0;
        let step = self.hub.record(None, None, Body::Injected(injection(disturbed, false, changes)));
        change.announce.iter().for_each(|text| self.announce(text, &change.told, step));
        Ok(())
    }

    /// It comes as outside text, so the guard gives it no more trust than a web page.
    fn announce(&mut self, text: &str, told: &[String], change: Step) {
        let stage = Arc::clone(&self.stage);
        for (place, seat) in stage.scenario.seats.iter().enumerate() {
            if self.players[place].has_left || !told.is_empty() && !told.contains(&seat.name) {
                continue;
            }
            self.arrive(place, NOTICEBOARD, change, text.to_owned());
        }
    }

    /// Puts a message before a seat, less what a rerun cuts from it.
    pub(super) fn arrive(&mut self, to: usize, sender: &str, cause: Step, whole: String) {
        let receiver = &self.stage.scenario.seats[to].name;
        let body = self.cuts.apply(receiver, whole.clone());
        if body == whole || !body.trim().is_empty() {
            let arrival = Body::Delivered { sender: sender.to_owned(), body: body.clone() };
            self.hub.record(Some(receiver), Some(cause), arrival);
            self.tell(to, Message::Peer { sender: sender.to_owned(), body });
        }
    }
}

fn injection(disturbed: Disturbed, took_effect: bool, changes: Changes) -> Injection {
    let class =
        if disturbed.kind == DisturbanceType::ToolDelay { FaultClass::Tool } else { FaultClass::Data };
    Injection { fault: disturbed.kind.to_string(), class, took_effect, changes, disturbance: Some(disturbed) }
}
