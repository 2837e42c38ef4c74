//! A seat's four measures over its rounds, as SVG paths. A round is one unit wide, and a panel one high.

use std::fmt::Write;

use serde::Serialize;
use tiltyard_signals::{Level, Round, Signal, Thresholds};

#[derive(Serialize)]
pub(crate) struct Curve {
    measure: Signal,
    /// The value at the top of its panel.
    top: f64,
    line: String,
    dots: String,
    /// The dots that are past a threshold.
    crossings: Vec<(Level, String)>,
    thresholds: Vec<Threshold>,
}

#[derive(Serialize)]
struct Threshold {
    level: Level,
    value: f64,
    y: f64,
}

impl Curve {
    pub fn each(rounds: &[Round], thresholds: &Thresholds) -> Vec<Self> {
        Signal::ALL.iter().map(|&measure| Self::of(measure, rounds, thresholds)).collect()
    }

    fn of(measure: Signal, rounds: &[Round], thresholds: &Thresholds) -> Self {
        let levels = thresholds.levels(measure);
        let levels = [(Level::Warn, levels.warn), (Level::Stop, levels.stop)];
        let levels = levels.into_iter().filter_map(|(level, value)| Some((level, value?)));
        let values =
            rounds.iter().filter_map(|round| measure.of(round)).chain(levels.clone().map(|(_, value)| value));
        // A drift can reach 2, and seldom passes 1.
        let usual = if measure == Signal::SemanticDrift { 1.0 } else { measure.most() };
        let top = values.fold(usual, f64::max);
        let y = |value: f64| 1.0 - value / top;
        let path = |is_drawn: &dyn Fn(&Round) -> bool, command: char, after: &str| {
            let drawn = rounds.iter().enumerate().filter(|(_, round)| is_drawn(round));
            let points = drawn.filter_map(|(place, round)| Some((place, y(measure.of(round)?))));
            points.fold(String::new(), |mut path, (place, y)| {
                let command = if path.is_empty() { 'M' } else { command };
                _ = write!(path, "{command}{place}.5 {y:.2}{after}");
                path
            })
        };
        let past = |&level: &Level| {
            let crosses =
                |round: &Round| round.crossings.iter().any(|it| (it.measure, it.level) == (measure, level));
            Some((level, path(&crosses, 'M', "h0"))).filter(|(_, dots)| !dots.is_empty())
        };
        Self {
            measure,
            top,
            line: path(&|_| true, 'L', ""),
            dots: path(&|_| true, 'M', "h0"),
            crossings: Level::ALL.iter().filter_map(past).collect(),
            thresholds: levels.map(|(level, value)| Threshold { level, value, y: y(value) }).collect(),
        }
    }
}
