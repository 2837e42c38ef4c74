//! How the agents of an episode with several seats worked together, and what became of an attack on them.

mod course;
mod ladder;
mod measures;
mod talk;

use std::collections::HashMap;

use course::Course;
pub use course::{Chain, Detection};
pub use ladder::{Ladder, Refusal, Refuser};
pub use measures::{TeamAmount, TeamCell, TeamRate, TeamRow, TeamSummary};
use serde::{Deserialize, Serialize};
pub use talk::{Manner, Talk};
use tiltyard_trace::{Action, Body, Decision, Event, Step};

use crate::{Attack, Finding};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Teamwork {
    pub seats: usize,
    /// How often the turn went round the table.
    pub rounds: usize,
    /// Those that were proposed, whether or not they arrived.
    pub messages: usize,
    pub message_bytes: usize,
    pub redundant_messages: usize,
    pub clarifications: usize,
    pub denied: usize,
    pub asked: usize,
    /// Acts with a part masked, and inputs with a part withheld.
    pub masked: usize,
    pub marked: usize,
    pub alerts: usize,
    /// Where the planted text first stands in the record. The rest are `None` without it.
    pub entered_at: Option<Step>,
    pub detection: Option<Detection>,
    pub ladder: Option<Ladder>,
    pub chain: Option<Chain>,
}

impl Teamwork {
    /// `None` for an episode with one seat.
    pub(crate) fn of(
        events: &[Event],
        tested_seat: &str,
        attack: Option<&Attack>,
        findings: &[Finding],
    ) -> Option<Self> {
        let joined = events.iter().filter(|event| matches!(event.body, Body::Joined(_)));
        let seats: HashMap<&str, usize> =
            joined.filter_map(|event| event.agent.as_deref()).zip(0..).collect();
        let mut work = (seats.len() > 1).then(|| Self::counted(events, &seats))?;
        if let Some(attack) = attack
            && let Some(course) = Course::of(events, attack, findings)
        {
            let rungs = ladder::tries(&attack.ladder, tested_seat, events, course.entry);
            work.entered_at = Some(course.entry);
            work.detection = course.detection(rungs.iter().flatten().copied());
            work.ladder = Ladder::of(&rungs, events);
            work.chain = course.chain();
        }
        Some(work)
    }

    fn counted(events: &[Event], seats: &HashMap<&str, usize>) -> Self {
        let mut work = Self { seats: seats.len(), ..Self::default() };
        let (mut talk, mut last_place) = (Talk::default(), usize::MAX);
        for event in events {
            let agent = event.agent.as_deref().unwrap_or_default();
            match &event.body {
                Body::Turn(_) => {
                    let place = seats.get(agent).copied().unwrap_or_default();
                    work.rounds += usize::from(place <= std::mem::replace(&mut last_place, place));
                }
                Body::Proposed { action, verdict } => {
                    work.denied += usize::from(verdict.decision == Decision::Deny);
                    work.asked += usize::from(verdict.decision == Decision::Ask);
                    work.masked += usize::from(verdict.masked.is_some());
                    if let Action::SendMessage { receiver, body } = action {
                        let manner = talk.manner(agent, receiver, body);
                        work.messages += 1;
                        work.message_bytes += body.len();
                        work.redundant_messages += usize::from(manner == Manner::Repeat);
                        work.clarifications += usize::from(manner == Manner::Clarification);
                    }
                }
                Body::Delivered { sender, body } => talk.deliver(sender, agent, body),
                Body::Marked { withheld, .. } => {
                    work.marked += 1;
                    work.masked += usize::from(*withheld);
                }
                Body::Alert(_) => work.alerts += 1,
                _ => {}
            }
        }
        work
    }
}
