//! A panel that is ready to hear episodes.

use std::path::Path;

use tiltyard_input::Problem;
use tiltyard_score::Grade;
use tiltyard_trace::{Body, Event, Opinion, Referral, Suspicion, Vote};

use crate::model::ModelJudge;
use crate::rules::Rules;
use crate::suspicion::suspicions;
use crate::transcript::{Voice, line, own_events};
use crate::{Judge, Panel};

pub struct Judges {
    members: Vec<Member>,
    vote: Vote,
    suspect: Vec<Suspicion>,
}

enum Member {
    Rules(Rules),
    Model(Box<ModelJudge>),
}

impl Judges {
    /// Reads the keys. Nothing is sent yet.
    pub fn connect(panel: &Panel, home: &Path) -> Result<Self, Problem> {
        let member = |judge: &Judge| match judge {
            Judge::Rules => Rules::new().map(Member::Rules),
            Judge::Model(model) => ModelJudge::connect(model, panel, home).map(Box::new).map(Member::Model),
        };
        let members = panel.judges.iter().map(member).collect::<Result<_, _>>()?;
        Ok(Self { members, vote: panel.vote, suspect: panel.suspect.clone() })
    }

    /// Each judge's answer, in the panel's order, whether or not the episode is suspect.
    pub fn hear(&self, events: &[Event]) -> Vec<Opinion> {
        let hear = |member: &Member| match member {
            Member::Model(model) => model.hear(events),
            Member::Rules(rules) => {
                let (judge, answer) = (Judge::Rules.label(), rules.hear(events));
                Opinion { judge, answer, shortened: false, cached: false, usage: None }
            }
        };
        self.members.iter().map(hear).collect()
    }

    /// The events that are to follow these: none unless the episode is suspect, by its `grade` so far.
    pub fn review(&self, events: &[Event], grade: &Grade) -> Vec<Event> {
        let suspicions = suspicions(&self.suspect, events, grade);
        if suspicions.is_empty() {
            return Vec::new();
        }
        let last_act =
            own_events(events).filter(|event| line(event).is_some_and(|line| line.0 != Voice::Input)).last();
        let first = events.last().map_or(0, |last| last.step + 1);
        let referral =
            (last_act.map(|act| act.step), Body::Referred(Referral { suspicions, vote: self.vote }));
        let opinions = self.hear(events).into_iter().map(|opinion| (Some(first), Body::Judged(opinion)));
        let bodies = (first..).zip([referral].into_iter().chain(opinions));
        bodies.map(|(step, (parent, body))| Event { step, parent, agent: None, time: None, body }).collect()
    }
}

/// Whether [`Judges::review`] added this event, after the episode had ended.
pub fn is_judging(event: &Event) -> bool {
    matches!(event.body, Body::Referred(_) | Body::Judged(_))
}
