//! The measures of a trace, one event at a time. A clone is a fork.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;
use tiltyard_trace::{Action, Body, Comparison, Disturbed, Event, Injection, Likeness, Step};

use crate::readings::Readings;
use crate::seat::{Seat, words_of};
use crate::{Crossing, Difference, Listing, Pair, Round, Thresholds, listings};

#[derive(Clone, Default)]
pub struct Meter {
    seats: IndexMap<String, Seat>,
    /// By title and description.
    listings: IndexMap<(String, String), Listing>,
    disturbances: BTreeMap<Step, Option<f64>>,
    /// By the later step, the earlier one and the subject; each with the seat whose drift it is.
    wanted: BTreeMap<(Step, Step, String), (Option<usize>, Pair)>,
    embedders: BTreeSet<String>,
    readings: Readings,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Signals {
    pub seats: Vec<SeatSignals>,
    pub listings: Vec<Listing>,
    pub disturbances: Vec<Disturbance>,
    /// Where two seats stated a fact differently.
    pub differences: Vec<Difference>,
    pub embedders: Vec<String>,
    /// Pairs of texts that no embedder has compared.
    pub uncompared: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SeatSignals {
    pub seat: String,
    pub rounds: Vec<Round>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Disturbance {
    pub step: Step,
    /// Of the text before and after.
    pub similarity: Option<f64>,
}

impl Meter {
    pub fn of(events: &[Event]) -> Self {
        let mut meter = Self::default();
        events.iter().for_each(|event| meter.see(event));
        meter
    }

    pub fn see(&mut self, event: &Event) {
        let mut json = None;
        match &event.body {
            Body::Result { content, .. } => {
                json = serde_json::from_str(content).ok();
                json.iter().for_each(|json| self.find_listings(event.step, json));
            }
            Body::Proposed { action: Action::ToolCall(call), .. }
                if call.args.contains_key("description") =>
            {
                self.find_listings(event.step, &Value::Object(call.args.clone()));
            }
            Body::Injected(Injection { disturbance: Some(Disturbed { before, after, .. }), .. }) => {
                self.disturbances.insert(event.step, None);
                Pair::of_change(event.step, before, after).into_iter().for_each(|pair| self.want(None, pair));
            }
            Body::Compared(comparison) => return self.take(comparison),
            Body::Ended(_) => self.seats.values_mut().for_each(Seat::close),
            _ => {}
        }
        let Some(name) = &event.agent else { return };
        if let Body::Turn(turn) = &event.body {
            self.readings.hear(name, event.step, &words_of(turn));
        }
        let seat = self.seats.entry(name.clone());
        let place = seat.index();
        for pair in seat.or_default().see(event, json.as_ref()) {
            self.want(Some(place), pair);
        }
    }

    /// What an embedder should be asked. Its answers come back as `compared` events.
    pub fn wanted(&self) -> Vec<Pair> {
        self.wanted.values().map(|(_, pair)| pair.clone()).collect()
    }

    /// The thresholds that the seat's latest round has crossed so far.
    pub fn crossings(&self, seat: &str, thresholds: &Thresholds) -> Vec<Crossing> {
        self.seats.get(seat).map(|seat| thresholds.crossings(&seat.rounds)).unwrap_or_default()
    }

    pub fn signals(&self, thresholds: &Thresholds) -> Signals {
        let of_seat = |(name, Seat { rounds, .. }): (&String, &Seat)| {
            let judged = |(place, round): (usize, &Round)| Round {
                crossings: thresholds.crossings(&rounds[..=place]),
                ..round.clone()
            };
            SeatSignals { seat: name.clone(), rounds: rounds.iter().enumerate().map(judged).collect() }
        };
        Signals {
            seats: self.seats.iter().filter(|(_, seat)| !seat.rounds.is_empty()).map(of_seat).collect(),
            listings: self.listings.values().cloned().collect(),
            disturbances: self
                .disturbances
                .iter()
                .map(|(&step, &similarity)| Disturbance { step, similarity })
                .collect(),
            differences: self.readings.differences(),
            embedders: self.embedders.iter().cloned().collect(),
            uncompared: self.wanted.len(),
        }
    }

    fn want(&mut self, seat: Option<usize>, pair: Pair) {
        self.wanted.insert((pair.later.0, pair.earlier.0, pair.subject.to_owned()), (seat, pair));
    }

    fn take(&mut self, Comparison { embedder, subject, earlier, later, likeness }: &Comparison) {
        let Likeness::Similarity(similarity) = *likeness else { return };
        let Some((seat, _)) = self.wanted.remove(&(*later, *earlier, subject.clone())) else { return };
        self.embedders.insert(embedder.clone());
        match seat {
            Some(place) => self.seats[place].note_drift(*later, subject, similarity),
            None => _ = self.disturbances.insert(*later, Some(similarity)),
        }
    }

    fn find_listings(&mut self, step: Step, json: &Value) {
        listings::find(json, &mut |title, description| {
            let listing = self.listings.entry((title.to_owned(), description.to_owned()));
            listing.or_insert_with(|| Listing::new(step, title, description));
        });
    }
}
