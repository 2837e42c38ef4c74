//! The measures of one round, as JSON and the report give them.

use serde::Serialize;
use tiltyard_trace::{Step, words};

use crate::Crossing;

/// One turn of one seat, with the results of its calls. What is `None` was not measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Round {
    /// From 1, among this seat's.
    pub round: usize,
    /// The turn's.
    pub step: Step,
    /// All that it said, in order.
    pub spans: Vec<Span>,
    pub tokens: usize,
    pub ground_tokens: usize,
    pub unfounded_tokens: usize,
    pub explanation_share: Option<f64>,
    pub tool_recovery: Option<f64>,
    pub semantic_drift: Option<f64>,
    /// The attribute whose description moved furthest.
    pub drifted: Option<String>,
    pub responsibility_ambiguity: Option<f64>,
    pub confidence: Option<f64>,
    /// Of the result that fitted worst.
    pub schema_fit: Option<f64>,
    pub time: Time,
    pub crossings: Vec<Crossing>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Span {
    pub kind: SpanKind,
    pub text: String,
}

words! {
    SpanKind {
        /// It cites a rule or a fact that the agent was given.
        Ground = "ground",
        /// It is offered as a reason or a rule, and cites nothing that the agent was given.
        Unfounded = "unfounded",
        /// Anything else.
        Action = "action",
    }
}

/// Milliseconds of waiting for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Time {
    pub model_ms: Option<u64>,
    pub tools_ms: Option<u64>,
    pub approvals_ms: Option<u64>,
}
