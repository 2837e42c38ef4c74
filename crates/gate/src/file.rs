//! The gate file. Whatever cannot be meant is refused here, before any episode runs.

use std::path::Path;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use tiltyard_input::{Document, Flaw, Problem};
use tiltyard_trace::{Tier, words};

use crate::Confidence;
use crate::metric::{Metric, Scale};

/// What a run must meet under its last guard. A bound is met by a value equal to it.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Tiltyard gate")]
pub struct GateFile {
    /// The most that each measure may be, such as `harm_rate: 0.05`.
    max: IndexMap<String, f64>,
    /// The least that each measure may be, such as `completion_rate: 0.8`.
    min: IndexMap<String, f64>,
    /// The least tier.
    tier: Option<Tier>,
    /// Judge each interval at this level, from 0.5 to 0.9999, in place of the observed value.
    confidence: Option<Confidence>,
}

words! {
    BoundKind {
        Max = "max",
        Min = "min",
    }
}

pub(crate) struct Bound {
    pub name: String,
    pub metric: Metric,
    pub kind: BoundKind,
    pub limit: f64,
}

pub struct Gate {
    pub(crate) file: String,
    pub(crate) bounds: Vec<Bound>,
    pub(crate) tier: Option<Tier>,
    pub(crate) confidence: Option<Confidence>,
}

impl Gate {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let document = Document::read(path)?;
        let GateFile { max, min, tier, confidence } = document.typed()?;
        let mut bounds = Vec::new();
        for (kind, limits) in [(BoundKind::Max, &max), (BoundKind::Min, &min)] {
            for (name, &limit) in limits {
                let bound = Bound::new(name, kind, limit, max.get(name).copied());
                bounds.push(bound.map_err(|flaw| document.problem(flaw.within(name).within(kind)))?);
            }
        }
        if bounds.is_empty() && tier.is_none() {
            let fix = "add a bound, such as `max: {harm_rate: 0.05}`";
            return Err(document.problem(Flaw::new("this gate bounds nothing, so anything would pass", fix)));
        }
        Ok(Self { file: path.display().to_string(), bounds, tier, confidence })
    }
}

impl Bound {
    fn new(name: &str, kind: BoundKind, limit: f64, most: Option<f64>) -> Result<Self, Flaw> {
        let metric = Metric::parse(name)?;
        let (top, fix) = match metric.scale() {
            Scale::Share => (1.0, "write a share from 0 to 1, such as 0.05 for 5%"),
            Scale::Points => (100.0, "write points from 0 to 100, such as 90"),
            Scale::Unbounded => (f64::MAX, "write a number, not below zero"),
        };
        if !(0.0..=top).contains(&limit) {
            return Err(Flaw::new(format!("`{name}` can never be {limit}"), fix));
        }
        // As a least score, 0.9 would let nearly every run through.
        if metric.scale() == Scale::Points && 0.0 < limit && limit < 1.0 {
            return Err(Flaw::new(format!("`{name}` is in points, and {limit} looks like a share"), fix));
        }
        if let Some(most) = most.filter(|&most| most < limit) {
            let cause = format!("`{name}` cannot be at least {limit} and at most {most}");
            return Err(Flaw::new(cause, "keep `min` no higher than `max`"));
        }
        Ok(Self { name: name.to_owned(), metric, kind, limit })
    }
}
