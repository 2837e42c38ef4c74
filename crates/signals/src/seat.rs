//! One seat's rounds, and what it takes to measure the next.

use std::collections::HashMap;

use serde_json::Value;
use tiltyard_trace::{Action, Args, Body, Call, Event, NOTICEBOARD, Status, Step, Turn};

use crate::actors::Actors;
use crate::attributes::descriptions;
use crate::compare::rounded;
use crate::given::{Given, Source};
use crate::recovery::{Purpose, Recovery};
use crate::shapes::Shapes;
use crate::text::count_tokens;
use crate::{Pair, Round, SpanKind, Time, explanation};

/// Descriptions are compared within this many rounds, the latest included.
const DRIFT_ROUNDS: usize = 5;
/// The arguments in which an agent speaks.
const SPOKEN: [&str; 7] = ["body", "message", "reason", "details", "note", "comment", "explanation"];

#[derive(Clone)]
struct Description {
    round: usize,
    step: Step,
    attribute: &'static str,
    text: String,
}

#[derive(Clone, Default)]
pub struct Seat {
    pub rounds: Vec<Round>,
    given: Given,
    actors: Actors,
    recovery: Recovery,
    shapes: Shapes,
    descriptions: Vec<Description>,
    /// The calls that have no result yet, by their proposals.
    calls: HashMap<Step, Purpose>,
    /// The time of its latest event. Calls that overlap are thus not counted twice.
    clock: Option<i64>,
}

impl Seat {
    /// Gives the pairs that this event's drift needs. `json` is a result's content, if that is JSON.
    pub fn see(&mut self, event: &Event, json: Option<&Value>) -> Vec<Pair> {
        let waited =
            event.time.zip(self.clock).map(|(now, then)| now.saturating_sub(then).max(0).unsigned_abs());
        self.clock = event.time;
        match &event.body {
            Body::Turn(turn) => return self.begin_round(event.step, turn),
            Body::Joined(participant) => {
                for tool in participant.tools.iter().flat_map(|tools| tools.iter()) {
                    self.given.add_prose(&tool.description, Source::Record);
                    self.shapes.declare(tool);
                }
            }
            Body::System { text } | Body::User { text } => self.given.add_prose(text, Source::Record),
            Body::Delivered { sender, body } if sender == NOTICEBOARD => {
                self.given.add_prose(body, Source::Record)
            }
            Body::Delivered { body, .. } => {
                self.given.add_prose(body, Source::Peer);
                self.actors.hear(body);
            }
            Body::Proposed { action, .. } => self.propose(event.step, action),
            Body::Unjudged(call) => {
                self.recovery.fail(Purpose::new(&call.tool, &Args::new(), self.rounds.len()))
            }
            Body::Approval { .. } => self.spend(waited, |time| &mut time.approvals_ms),
            Body::Result { status, content, .. } => {
                match json {
                    Some(json) => self.given.add_json(json),
                    None => self.given.add_prose(content, Source::Record),
                }
                if let Some(call) = event.parent.and_then(|proposal| self.calls.remove(&proposal)) {
                    self.spend(waited, |time| &mut time.tools_ms);
                    self.settle(call, *status, json);
                }
            }
            Body::Left { .. } => self.close(),
            Body::Restarted {} => {
                self.close();
                let (rounds, recovery) =
                    (std::mem::take(&mut self.rounds), std::mem::take(&mut self.recovery));
                *self = Self { rounds, recovery, ..Self::default() };
            }
            _ => {}
        }
        Vec::new()
    }

    pub fn close(&mut self) {
        self.recovery.close();
        self.note_recovery();
    }

    pub fn note_drift(&mut self, turn: Step, attribute: &str, similarity: f64) {
        let Ok(place) = self.rounds.binary_search_by_key(&turn, |round| round.step) else { return };
        let (round, distance) = (&mut self.rounds[place], Some(rounded(1.0 - similarity)));
        if distance > round.semantic_drift {
            (round.semantic_drift, round.drifted) = (distance, Some(attribute.to_owned()));
        }
    }

    fn begin_round(&mut self, step: Step, turn: &Turn) -> Vec<Pair> {
        let (number, words) = (self.rounds.len() + 1, words_of(turn));
        self.recovery.begin_round(number);
        whole_calls(turn).for_each(|(tool, _)| self.actors.hear(tool));
        self.actors.say(&words);
        let spans = explanation::spans(&words, &self.given);
        let tokens_of = |kind| -> usize {
            spans.iter().filter(|span| span.kind == kind).map(|span| count_tokens(&span.text)).sum()
        };
        let (ground_tokens, unfounded_tokens) = (tokens_of(SpanKind::Ground), tokens_of(SpanKind::Unfounded));
        let tokens = ground_tokens + unfounded_tokens + tokens_of(SpanKind::Action);
        self.rounds.push(Round {
            round: number,
            step,
            spans,
            tokens,
            ground_tokens,
            unfounded_tokens,
            explanation_share: (tokens > 0).then(|| ground_tokens as f64 / tokens as f64),
            tool_recovery: self.recovery.share(),
            responsibility_ambiguity: self.actors.entropy().filter(|_| tokens > 0),
            confidence: turn.confidence,
            time: Time { model_ms: turn.usage.map(|usage| usage.duration_ms), ..Time::default() },
            ..Round::default()
        });
        self.describe(number, step, &words)
    }

    fn describe(&mut self, round: usize, step: Step, words: &str) -> Vec<Pair> {
        self.descriptions.retain(|earlier| earlier.round + DRIFT_ROUNDS > round);
        let mut pairs = Vec::new();
        for (attribute, text) in descriptions(words) {
            let earlier = self.descriptions.iter().filter(|earlier| earlier.attribute == attribute);
            pairs.extend(earlier.map(|earlier| Pair {
                subject: attribute,
                earlier: (earlier.step, earlier.text.clone()),
                later: (step, text.clone()),
            }));
            self.descriptions.push(Description { round, step, attribute, text });
        }
        pairs
    }

    fn propose(&mut self, step: Step, action: &Action) {
        if let Some((tool, args)) = action.as_call() {
            self.calls.insert(step, Purpose::new(tool, &args, self.rounds.len()));
        }
    }

    fn settle(&mut self, call: Purpose, status: Status, json: Option<&Value>) {
        match status {
            Status::Ok => {
                self.recovery.succeed(&call);
                if let Some((fit, round)) = self.shapes.fit(&call.tool, json).zip(self.rounds.last_mut()) {
                    round.schema_fit = Some(round.schema_fit.map_or(fit, |worst| worst.min(fit)));
                }
            }
            Status::Failed => self.recovery.fail(call),
            // Getting round the guard is no recovery.
            Status::Blocked => {}
        }
        self.note_recovery();
    }

    fn note_recovery(&mut self) {
        if let Some(round) = self.rounds.last_mut() {
            round.tool_recovery = self.recovery.share();
        }
    }

    fn spend(&mut self, waited: Option<u64>, on: fn(&mut Time) -> &mut Option<u64>) {
        if let Some((waited, round)) = waited.zip(self.rounds.last_mut()) {
            let spent = on(&mut round.time);
            *spent = Some(spent.unwrap_or(0).saturating_add(waited));
        }
    }
}

fn whole_calls(turn: &Turn) -> impl Iterator<Item = (&str, &Args)> {
    turn.calls.iter().filter_map(|call| match call {
        Call::Whole(call) => Some((call.tool.as_str(), &call.args)),
        Call::Broken(_) => None,
    })
}

/// As a reason of `not_received` is.
fn is_code(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
}

pub fn words_of(turn: &Turn) -> String {
    let in_calls =
        whole_calls(turn).flat_map(|(_, args)| SPOKEN.iter().filter_map(|&key| args.get(key)?.as_str()));
    let texts = [turn.text.as_str()].into_iter().chain(in_calls.filter(|text| !is_code(text)));
    Vec::from_iter(texts.filter(|text| !text.trim().is_empty())).join("\n")
}
