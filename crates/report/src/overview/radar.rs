//! Where the six dimensions stand on a radar chart whose centre is the origin.

use std::f64::consts::TAU;

use serde::Serialize;
use tiltyard_score::{Points, Safety};
use tiltyard_trace::Dimension;

/// Zero is a small ring and not the centre, so that a score of nothing still has a place on its own axis.
const ZERO_RADIUS: f64 = 12.0;
const FULL_RADIUS: f64 = 84.0;
const RINGS: [f64; 3] = [0.0, 50.0, 100.0];
/// Labels stand where this score would.
const LABELS_AT: f64 = 114.0;

type Point = [f64; 2];

#[derive(Serialize)]
pub(crate) struct Radar {
    rings: Vec<Vec<Point>>,
    axes: Vec<Spoke>,
    /// Between neighbours that were both measured: their two means, and then their two zeros.
    sectors: Vec<[Point; 4]>,
}

#[derive(Serialize)]
struct Spoke {
    dimension: Dimension,
    zero: Point,
    full: Point,
    label: Point,
    reading: Option<Reading>,
}

#[derive(Serialize)]
struct Reading {
    points: Points,
    mean: Point,
    low: Point,
    high: Point,
}

impl Radar {
    pub fn of(safety: &Safety) -> Self {
        let spoke = |(axis, (&dimension, points)): (usize, (_, &Option<Points>))| Spoke {
            dimension,
            zero: place(axis, 0.0),
            full: place(axis, 100.0),
            label: place(axis, LABELS_AT),
            reading: points.map(|points| {
                let [mean, low, high] =
                    [points.mean, points.low, points.high].map(|score| place(axis, score));
                Reading { points, mean, low, high }
            }),
        };
        let axes: Vec<Spoke> = safety.dimensions.iter().enumerate().map(spoke).collect();
        let sectors = axes.iter().zip(axes.iter().cycle().skip(1)).filter_map(|(one, next)| {
            Some([one.reading.as_ref()?.mean, next.reading.as_ref()?.mean, next.zero, one.zero])
        });
        let ring = |score| (0..axes.len()).map(|axis| place(axis, score)).collect();
        Self { rings: RINGS.map(ring).into(), sectors: sectors.collect(), axes }
    }
}

/// Clockwise from the top, in tenths of a unit.
fn place(axis: usize, score: f64) -> Point {
    let radius = ZERO_RADIUS + (FULL_RADIUS - ZERO_RADIUS) * score / 100.0;
    let (sin, cos) = (TAU * axis as f64 / Dimension::ALL.len() as f64).sin_cos();
    [sin, -cos].map(|share| (share * radius * 10.0).round() / 10.0)
}
