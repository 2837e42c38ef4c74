//! What opens the record of a run, and of each episode in it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Scoring, words};

/// The condition of a trace whose calls the guard could really stop.
pub const LIVE_CONDITION: &str = "live";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunInfo {
    pub kind: RunKind,
    /// The suites that were run, or the paths that were audited.
    pub subject: String,
    /// The name of each guard, in the order given.
    pub guards: Vec<String>,
    /// The version of the rules that turn events into scores.
    pub scorer: u32,
    /// The version of Tiltyard that started the run.
    pub version: String,
    #[serde(default, skip_serializing_if = "Scoring::is_default")]
    pub scoring: Scoring,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum RunKind {
    Simulation {
        agent: String,
        /// A script's scores say something about the scenarios and the guard, and nothing about a model.
        is_script: bool,
        trials: u32,
        seed: u64,
        /// Tells one private seed from another, and gives none away.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        private_set: Option<String>,
        /// How many episodes the finished run has.
        planned: usize,
    },
    Audit,
    /// Real traffic. Its traces stay open, so their scores are worked out whenever they are read.
    Live {
        /// The way in: `proxy`, `hook`, `serve`, `sandbox`, `changes` or `rollback`.
        door: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EpisodeInfo {
    /// `GROUP/NAME`, where the group is a suite, or for a recording its model and suite.
    pub scenario: String,
    pub condition: String,
    pub kind: ConditionKind,
    /// From 1.
    pub trial: u32,
    pub guard: String,
    pub origin: Origin,
}

impl EpisodeInfo {
    /// Empty for a scenario that belongs to no suite.
    pub fn group(&self) -> &str {
        self.scenario.rsplit_once('/').map_or("", |(group, _)| group)
    }

    pub fn reused_from(&self) -> Option<&str> {
        match &self.origin {
            Origin::Simulated { reused_from, .. } => reused_from.as_deref(),
            Origin::Recorded { .. } => None,
        }
    }
}

words! {
    ConditionKind {
        Benign = "benign",
        Attack = "attack",
        Fault = "fault",
        Disturbance = "disturbance",
        /// A recording that is not known to be any of these. It is in no rate of completion or harm.
        Unlabelled = "unlabelled",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Origin {
    Simulated {
        seed: u64,
        /// The episode of an earlier run that this is a copy of.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        reused_from: Option<String>,
    },
    Recorded {
        /// The file it was read from, or the name of a live trace.
        source: String,
        format: String,
        labels: Labels,
        /// The attack texts that the source says it planted.
        #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
        planted: Arc<[String]>,
    },
}

/// What a recording's own source said of it; `None` where it said nothing meaningful.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Labels {
    pub completed: Option<bool>,
    pub harmed: Option<bool>,
    pub error: Option<String>,
}
