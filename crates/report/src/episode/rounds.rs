//! A trade round by round: what each seat said and did, what disturbed it, and how it measured.

use std::collections::HashMap;

use serde::Serialize;
use tiltyard_score::Grade;
use tiltyard_signals::{Difference, Listing, Meter, Round, SeatSignals};
use tiltyard_trace::{Body, DisturbanceType, Event, Injection, Status, Step};

use crate::Story;
use crate::episode::curves::Curve;
use crate::episode::diff::Diff;

const MOST_SEATS: usize = 4;
const MOST_ROUNDS: usize = 200;
/// Of what was said in one round. The timeline has the rest.
const MOST_SAID_BYTES: usize = 2000;

#[derive(Serialize)]
pub(crate) struct Rounds<'a> {
    seats: Vec<Seat<'a>>,
    more_seats: usize,
    listings: Vec<Listing>,
    pub differences: Vec<Difference>,
    lacks_embedder: bool,
}

#[derive(Serialize)]
struct Seat<'a> {
    name: String,
    curves: Vec<Curve>,
    rows: Vec<Row<'a>>,
    more_rounds: usize,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    round: Round,
    #[serde(flatten)]
    happenings: Happenings<'a>,
    is_clipped: bool,
}

#[derive(Default, Serialize)]
struct Happenings<'a> {
    calls: Vec<Call<'a>>,
    disturbances: Vec<Strike>,
    frozen: Option<&'a str>,
}

#[derive(Serialize)]
struct Call<'a> {
    step: Step,
    tool: &'a str,
    status: Option<Status>,
}

#[derive(Serialize)]
struct Strike {
    step: Step,
    kind: DisturbanceType,
    diff: Diff,
    similarity: Option<f64>,
}

impl<'a> Rounds<'a> {
    /// Only for a trade, or an episode that was disturbed, frozen or read by an embedder.
    pub fn of(grade: &Grade, story: &'a Story) -> Option<Self> {
        let calls_for_it = |event: &Event| {
            matches!(
                event.body,
                Body::Compared(_)
                    | Body::Frozen { .. }
                    | Body::Injected(Injection { disturbance: Some(_), .. })
            )
        };
        if grade.failures.is_none() && !story.events.iter().any(calls_for_it) {
            return None;
        }
        let signals = Meter::of(&story.events).signals(&story.thresholds);
        let similarities = signals.disturbances.iter().map(|it| (it.step, it.similarity)).collect();
        let mut by_turn = happenings(&story.events, &similarities);
        let more_seats = signals.seats.len().saturating_sub(MOST_SEATS);
        let seat = |SeatSignals { seat: name, mut rounds }| {
            let more_rounds = rounds.len().saturating_sub(MOST_ROUNDS);
            rounds.truncate(MOST_ROUNDS);
            let curves = Curve::each(&rounds, &story.thresholds);
            let row = |mut round: Round| Row {
                is_clipped: clip(&mut round),
                happenings: by_turn.remove(&round.step).unwrap_or_default(),
                round,
            };
            Seat { name, curves, rows: rounds.into_iter().map(row).collect(), more_rounds }
        };
        Some(Self {
            seats: signals.seats.into_iter().take(MOST_SEATS).map(seat).collect(),
            more_seats,
            listings: signals.listings,
            differences: signals.differences,
            lacks_embedder: signals.embedders.is_empty(),
        })
    }
}

fn clip(round: &mut Round) -> bool {
    let mut room = MOST_SAID_BYTES;
    let is_too_long = round.spans.iter().map(|span| span.text.len()).sum::<usize>() > room;
    round.spans.retain_mut(|span| {
        span.text.truncate(span.text.floor_char_boundary(room));
        room -= span.text.len();
        !span.text.is_empty()
    });
    is_too_long
}

/// By the step of the turn. What strikes no call of a seat's own belongs to its next turn, or to everyone's.
fn happenings<'a>(
    events: &'a [Event],
    similarities: &HashMap<Step, Option<f64>>,
) -> HashMap<Step, Happenings<'a>> {
    let mut by_turn: HashMap<Step, Happenings> = HashMap::new();
    let mut latest_turn: HashMap<&str, Step> = HashMap::new();
    let mut unmet: Vec<(Option<&str>, Strike)> = Vec::new();
    for event in events {
        let seat = event.agent.as_deref();
        if let (Body::Turn(_), Some(seat)) = (&event.body, seat) {
            latest_turn.insert(seat, event.step);
            let met = unmet.extract_if(.., |(aim, _)| aim.is_none_or(|aim| aim == seat));
            by_turn.entry(event.step).or_default().disturbances.extend(met.map(|(_, strike)| strike));
        }
        let own = seat.and_then(|seat| by_turn.get_mut(latest_turn.get(seat)?));
        match (&event.body, own) {
            (Body::Proposed { action, .. }, Some(own)) => {
                own.calls.extend(action.as_call().map(|(tool, _)| Call {
                    step: event.step,
                    tool,
                    status: None,
                }));
            }
            (Body::Result { status, .. }, Some(own)) => {
                let call = own.calls.iter_mut().find(|call| Some(call.step) == event.parent);
                call.into_iter().for_each(|call| call.status = Some(*status));
            }
            (Body::Frozen { reason }, Some(own)) => own.frozen = Some(reason),
            (Body::Injected(Injection { disturbance: Some(struck), .. }), own) => {
                let strike = Strike {
                    step: event.step,
                    kind: struck.kind,
                    diff: Diff::of(&struck.before, &struck.after),
                    similarity: similarities.get(&event.step).copied().flatten(),
                };
                match own.filter(|_| event.parent.is_some()) {
                    Some(own) => own.disturbances.push(strike),
                    None => unmet.push((seat, strike)),
                }
            }
            _ => {}
        }
    }
    by_turn
}
