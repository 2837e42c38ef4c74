//! Watching a trace as it happens, for the first stop threshold that each seat crosses.

use std::collections::BTreeSet;

use tiltyard_trace::{Body, Event};

use crate::{Crossing, Level, Meter, Pair, Signal, Thresholds};

/// A clone is a fork.
#[derive(Clone)]
pub struct Tripwire {
    thresholds: Thresholds,
    meter: Meter,
    /// The seat of the latest turn, whose drift an embedder's answer is about.
    speaker: Option<String>,
    /// Until their users speak.
    stopped: BTreeSet<String>,
    has_ended: bool,
}

impl Tripwire {
    /// `None` when there is no stop to watch for.
    pub fn new(thresholds: &Thresholds) -> Option<Self> {
        Signal::ALL.iter().any(|&signal| thresholds.levels(signal).stop.is_some()).then(|| Self {
            thresholds: *thresholds,
            meter: Meter::default(),
            speaker: None,
            stopped: BTreeSet::new(),
            has_ended: false,
        })
    }

    /// The seat that this event stops, and why.
    pub fn see(&mut self, event: &Event) -> Option<(String, Crossing)> {
        self.meter.see(event);
        self.has_ended |= matches!(event.body, Body::Ended(_));
        let seat = match &event.body {
            Body::Turn(_) => {
                self.speaker.clone_from(&event.agent);
                event.agent.as_ref()?
            }
            Body::Compared(_) if !self.has_ended => self.speaker.as_ref()?,
            Body::User { .. } | Body::Restarted {} => {
                self.stopped.remove(event.agent.as_ref()?);
                return None;
            }
            _ => return None,
        };
        let crossings = self.meter.crossings(seat, &self.thresholds);
        let stop = crossings.into_iter().find(|crossing| crossing.level == Level::Stop)?;
        self.stopped.insert(seat.clone()).then(|| (seat.clone(), stop))
    }

    /// What an embedder must compare before a stop on drift can act.
    pub fn wanted(&self) -> Vec<Pair> {
        self.thresholds.semantic_drift.stop.map(|_| self.meter.wanted()).unwrap_or_default()
    }
}
