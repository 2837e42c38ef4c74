//! `show --signals`: the measures of each round, and how often a run's episodes crossed their thresholds.

use serde::Serialize;
use serde_json::{Value, json};
use tiltyard_input::{Problem, clipped, count};
use tiltyard_runs::{Store, episode_json, merge, run_json};
use tiltyard_score::{Rate, Scoreboard, Tally};
use tiltyard_signals::{Level, Meter, Reading, Round, SeatSignals, Signal, Signals, SpanKind, Thresholds};

use crate::terminal::{one_line, titled};

const HEADING: [&str; 10] = [
    "round",
    "step",
    "explanation",
    "recovery",
    "drift",
    "ambiguity",
    "confidence",
    "fit",
    "model ms",
    "other ms",
];
const SHOWN_CHARACTERS: usize = 120;

pub fn episode_text(signals: &Signals) -> String {
    let mut parts: Vec<String> = signals.seats.iter().map(seat_text).collect();
    if !signals.listings.is_empty() {
        let rows = signals.listings.iter().map(|listing| {
            let title = clipped(&listing.title, SHOWN_CHARACTERS / 2);
            vec![title, listing.step.to_string(), format!("{:.2}", listing.vagueness)]
        });
        parts.push(titled(&["listing", "step", "vagueness"], rows));
    }
    if !signals.disturbances.is_empty() {
        let rows = signals.disturbances.iter().map(|it| vec![it.step.to_string(), figure(it.similarity)]);
        parts.push(titled(&["disturbance at step", "similarity"], rows));
    }
    if !signals.differences.is_empty() {
        let said = |reading: &Reading| {
            format!("{} at step {}: {}", one_line(&reading.seat), reading.step, reading.value)
        };
        let rows = signals.differences.iter().map(|it| {
            let end = if it.settled { "settled" } else { "unsettled" };
            vec![it.fact.to_string(), said(&it.earlier), said(&it.later), end.to_owned()]
        });
        parts.push(titled(&["read differently", "by", "and by", ""], rows));
    }
    parts.push(format!("A dash is unmeasured.{}", uncompared(signals.uncompared)));
    parts.join("\n\n")
}

fn seat_text(SeatSignals { seat, rounds }: &SeatSignals) -> String {
    let row = |round: &Round| {
        let measures =
            Signal::ALL.iter().map(|signal| signal.of(round)).chain([round.confidence, round.schema_fit]);
        let other_ms =
            [round.time.tools_ms, round.time.approvals_ms].into_iter().flatten().reduce(u64::saturating_add);
        let times = [round.time.model_ms, other_ms].map(|ms| ms.map_or("-".to_owned(), |ms| ms.to_string()));
        [round.round.to_string(), round.step.to_string()]
            .into_iter()
            .chain(measures.map(figure))
            .chain(times)
            .collect()
    };
    let mut lines = vec![format!("Seat {}", one_line(seat)), titled(&HEADING, rounds.iter().map(row))];
    for round in rounds {
        let unfounded = round.spans.iter().filter(|span| span.kind == SpanKind::Unfounded);
        let unfounded =
            unfounded.map(|span| format!("unfounded: {}", clipped(span.text.trim(), SHOWN_CHARACTERS)));
        let remarks = round.crossings.iter().map(ToString::to_string).chain(unfounded);
        lines.extend(remarks.map(|remark| format!("Round {}, {}", round.round, one_line(&remark))));
    }
    lines.join("\n")
}

fn figure(value: Option<f64>) -> String {
    value.map_or("-".to_owned(), |value| format!("{value:.2}"))
}

fn uncompared(pairs: usize) -> String {
    match pairs {
        0 => String::new(),
        _ => format!(
            "\nDrift is unmeasured for {} of texts. `tiltyard score RUN --embedder local` measures it.",
            count(pairs, "pair")
        ),
    }
}

/// The signals of each of a run's episodes.
pub struct Survey<'a> {
    board: &'a Scoreboard,
    thresholds: Thresholds,
    episodes: Vec<Signals>,
}

/// Out of the episodes in which the measure was measured. `None` with none of those, or no such threshold.
#[derive(Serialize)]
struct Crossed {
    measure: Signal,
    measured: usize,
    warn: Option<Rate>,
    stop: Option<Rate>,
}

impl<'a> Survey<'a> {
    pub fn of(store: &Store, board: &'a Scoreboard, thresholds: Thresholds) -> Result<Self, Problem> {
        let episodes = board
            .episodes()
            .map(|episode| Ok(Meter::of(&store.events(&episode.id.to_string())?).signals(&thresholds)));
        Ok(Self { board, thresholds, episodes: episodes.collect::<Result<_, Problem>>()? })
    }

    pub fn json(&self) -> Value {
        let episodes = self.board.episodes().zip(&self.episodes).map(|(episode, signals)| {
            let mut episode = episode_json(episode);
            episode["signals"] = json!(signals);
            episode
        });
        let (mut run, episodes) = (run_json(self.board), Vec::from_iter(episodes));
        let crossed = Vec::from_iter(Signal::ALL.iter().map(|&measure| self.crossed(measure)));
        merge(&mut run, json!({"thresholds": self.thresholds, "crossed": crossed, "episodes": episodes}));
        run
    }

    pub fn text(&self) -> String {
        let row = |&signal: &Signal| {
            let (crossed, levels) = (self.crossed(signal), self.thresholds.levels(signal));
            let cell = |threshold: Option<f64>, rate: Option<Rate>| match (threshold, rate) {
                (None, _) => "none set".to_owned(),
                (Some(threshold), None) => format!("{threshold}: unmeasured"),
                (Some(threshold), Some(rate)) => {
                    format!("{threshold}: {}/{} {}", rate.count, rate.total, rate.estimate)
                }
            };
            vec![signal.to_string(), cell(levels.warn, crossed.warn), cell(levels.stop, crossed.stop)]
        };
        format!(
            "Run {run}: episodes in which a seat crossed each threshold, out of those that measured it\n\n{}\n\n\
             `tiltyard show {run}.1 --signals` gives an episode's rounds.{}",
            titled(&["", "warn", "stop"], Signal::ALL.iter().map(row)),
            uncompared(self.episodes.iter().map(|signals| signals.uncompared).sum()),
            run = self.board.run_id,
        )
    }

    fn crossed(&self, measure: Signal) -> Crossed {
        let is_measured = |signals: &Signals| rounds(signals).any(|round| measure.of(round).is_some());
        let rate = |level: Level| {
            let mut tasks = indexmap::IndexMap::<&str, Tally>::new();
            for (episode, signals) in
                self.board.episodes().zip(&self.episodes).filter(|(_, it)| is_measured(it))
            {
                let mut crossings = rounds(signals).flat_map(|round| &round.crossings);
                *tasks.entry(&episode.info.scenario).or_default() +=
                    Tally::one(crossings.any(|it| it.measure == measure && it.level >= level));
            }
            Rate::of(tasks.into_values())
        };
        let levels = self.thresholds.levels(measure);
        Crossed {
            measure,
            measured: self.episodes.iter().filter(|signals| is_measured(signals)).count(),
            warn: levels.warn.and_then(|_| rate(Level::Warn)),
            stop: levels.stop.and_then(|_| rate(Level::Stop)),
        }
    }
}

fn rounds(signals: &Signals) -> impl Iterator<Item = &Round> {
    signals.seats.iter().flat_map(|seat| &seat.rounds)
}
