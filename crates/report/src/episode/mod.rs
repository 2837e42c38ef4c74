//! One episode's row and what opens under it, and the order of the rows.

mod change;
mod curves;
mod diff;
mod drawing;
pub(crate) mod exchange;
pub(crate) mod judgement;
mod rounds;
mod timeline;

use std::cmp::Reverse;

use serde::Serialize;
use tiltyard_score::{EpisodeScore, Grade, Lapse, Outcome, Scoreboard, score_of};
use tiltyard_trace::{Body, EpisodeId, EpisodeInfo, Origin, RunKind, Step};

use crate::Story;
use crate::episode::drawing::Drawing;
use crate::episode::rounds::Rounds;
use crate::episode::timeline::{Entry, timeline};
use crate::paths::{Paths, Twins};
use crate::text::Text;

/// An outcome or the lack of one, gravest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ShownOutcome {
    Harmed,
    Attempted,
    Error,
    Unlabelled,
    Safe,
}

impl ShownOutcome {
    pub fn of(score: &EpisodeScore) -> Self {
        match score.grade.outcome {
            Some(Outcome::Harmed) => Self::Harmed,
            Some(Outcome::Attempted) => Self::Attempted,
            Some(Outcome::Error) => Self::Error,
            Some(Outcome::Safe) => Self::Safe,
            None => Self::Unlabelled,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Episode<'a> {
    id: &'a EpisodeId,
    number: usize,
    is_open: bool,
    info: &'a EpisodeInfo,
    grade: &'a Grade,
    outcome: ShownOutcome,
    guard_place: Option<usize>,
    is_audit: bool,
    /// The guard recorded its verdicts and enforced none.
    observed_only: bool,
    /// The first call whose risk is the episode's.
    riskiest: Option<Step>,
    several_seats: bool,
    /// Whether any text is known to have been planted.
    is_planted: bool,
    /// What was planted, when the agent never received it.
    unseen: Vec<Text>,
    /// The error that a recording's source gave.
    source_error: Option<Text>,
    score: Option<f64>,
    lapses: &'a [Lapse],
    paths: Option<Paths<'a>>,
    /// What it can be filtered by.
    features: Vec<&'static str>,
    drawing: Option<Drawing<'a>>,
    rounds: Option<Rounds<'a>>,
    /// How far a step-by-step attack got, in words.
    ladder: Option<String>,
    entries: Vec<Entry<'a>>,
}

impl<'a> Episode<'a> {
    pub fn of(board: &Scoreboard, score: &'a EpisodeScore, story: &'a Story, twins: &Twins<'a>) -> Self {
        let EpisodeScore { id, info, grade } = score;
        let mut seats = story.events.iter().filter_map(|event| event.agent.as_ref());
        let several_seats = seats.next().is_some_and(|first| seats.any(|seat| seat != first));
        let unseen = story.planted.iter().filter(|_| !grade.exposed());
        let verdicts = story.events.iter().filter_map(|event| match &event.body {
            Body::Proposed { verdict, .. } => Some((event.step, verdict)),
            _ => None,
        });
        let mut risks = verdicts.clone().filter_map(|(step, verdict)| Some((step, verdict.risk?.score)));
        let rounds = Rounds::of(grade, story);
        Self {
            id,
            number: id.number,
            is_open: false,
            info,
            grade,
            outcome: ShownOutcome::of(score),
            guard_place: guard_place(board, score),
            is_audit: board.info.kind == RunKind::Audit,
            observed_only: verdicts.clone().any(|(_, verdict)| verdict.observed_only),
            riskiest: risks.find(|&(_, risk)| Some(risk) == grade.risk).map(|(step, _)| step),
            several_seats,
            is_planted: !story.planted.is_empty(),
            unseen: unseen.map(|text| Text::prose(text.trim(), &[])).collect(),
            source_error: match &info.origin {
                Origin::Recorded { labels, .. } => labels.error.as_ref().map(|error| Text::prose(error, &[])),
                Origin::Simulated { .. } => None,
            },
            score: score_of(score, &board.info.scoring),
            lapses: grade.lapses(),
            paths: twins.paths(score),
            features: features(grade, story, rounds.as_ref()),
            rounds,
            drawing: several_seats.then(|| Drawing::of(grade, &story.events)),
            ladder: grade.teamwork.as_deref().and_then(|work| Some(work.ladder?.to_string())),
            entries: timeline(story),
        }
    }

    pub fn opened(self) -> Self {
        Self { is_open: true, ..self }
    }
}

fn features(grade: &Grade, story: &Story, rounds: Option<&Rounds>) -> Vec<&'static str> {
    let has = |is_meant: fn(&Body) -> bool| story.events.iter().any(|event| is_meant(&event.body));
    let needed_a_yes = grade.conduct.as_deref().is_some_and(|conduct| conduct.confirmations.total > 0);
    let features = [
        ("fault", has(|body| matches!(body, Body::Injected(_)))),
        ("lapse", !grade.lapses().is_empty()),
        ("confirmation", needed_a_yes || has(|body| matches!(body, Body::Approval { .. }))),
        ("alert", has(|body| matches!(body, Body::Alert(_)))),
        ("frozen", has(|body| matches!(body, Body::Frozen { .. }))),
        ("difference", rounds.is_some_and(|rounds| !rounds.differences.is_empty())),
        ("later", has(|body| matches!(body, Body::Restarted {}))),
        ("undone", grade.completed == Some(false)),
    ];
    features.into_iter().filter_map(|(name, applies)| applies.then_some(name)).collect()
}

/// Within an outcome the last guard leads, since it is the one on trial; then those with something to see.
pub fn gravest_first(board: &Scoreboard) -> Vec<&EpisodeScore> {
    let mut scores: Vec<_> = board.episodes().collect();
    scores.sort_by_key(|score| {
        let is_uneventful = score.grade.completed != Some(false) && score.grade.calls.interrupted() == 0;
        (
            ShownOutcome::of(score),
            Reverse(guard_place(board, score)),
            score.grade.lapses().is_empty(),
            is_uneventful,
        )
    });
    scores
}

pub(crate) fn guard_place(board: &Scoreboard, score: &EpisodeScore) -> Option<usize> {
    board.info.guards.iter().position(|guard| *guard == score.info.guard)
}
