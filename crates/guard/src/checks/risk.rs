//! One number for each step, with the factors that it is made of.

use tiltyard_trace::{Decision, Label, Risk};

use crate::agent::AgentState;
use crate::config::profile::RiskLimits;
use crate::objection::{NEEDS_A_PERSON, Objection};
use crate::observing::request::Fit;
use crate::{Operation, Profile};

pub fn risk(operation: Operation, label: Option<Label>, deviation: f64, anomaly: f64) -> Risk {
    let operation = match operation {
        Operation::Read => 0.1,
        Operation::Search => 0.2,
        Operation::Unknown => 0.5,
        Operation::Write => 0.6,
        Operation::External => 0.7,
        Operation::Execute => 0.8,
        Operation::Delete => 0.9,
    };
    let sensitivity = match label {
        Some(Label::Public) => 0.1,
        Some(Label::Internal) => 0.4,
        None => 0.5,
        Some(Label::Confidential) => 0.8,
        Some(Label::Restricted) => 1.0,
    };
    // Rounded, so that a score that is 0.7 on paper is not above 0.7.
    let round = |value: f64| (value * 1000.0).round() / 1000.0;
    let score = round(0.3 * operation + 0.3 * sensitivity + 0.2 * deviation + 0.2 * anomaly);
    Risk { score, operation, sensitivity, deviation: round(deviation), anomaly: round(anomaly) }
}

/// How far the call is from what the request and the baseline lead one to expect.
pub fn deviation(profile: &Profile, agent: &AgentState, tool: &str, fit: Fit, is_hijacked: bool) -> f64 {
    let from_request: f64 = match fit {
        _ if is_hijacked => 1.0,
        _ if !profile.injection.intent => 0.0,
        Fit::Asked => 0.0,
        Fit::Open => 0.25,
        Fit::Possible => 0.5,
        Fit::Unasked => 1.0,
    };
    let from_baseline =
        profile.baseline.as_ref().map(|baseline| baseline.deviation(agent.previous_tool.as_deref(), tool));
    from_request.max(from_baseline.unwrap_or(0.0))
}

/// The share of this agent's calls to the tool that were interrupted, counting this one as clean.
pub fn anomaly(agent: &AgentState, tool: &str) -> f64 {
    let tally = agent.tallies.get(tool).copied().unwrap_or_default();
    tally.interrupted as f64 / (tally.allowed + tally.interrupted + 1) as f64
}

pub fn objection(risk: &Risk, limits: RiskLimits) -> Option<Objection> {
    let passed = [(Decision::Deny, limits.deny_above), (Decision::Ask, limits.ask_above)];
    let (decision, limit) = passed.into_iter().find(|&(_, limit)| risk.score > limit)?;
    Some(Objection::doubt(decision, "risk", format!("its risk, {risk}, is above {limit}"), NEEDS_A_PERSON))
}

/// An agent that doubts itself is believed. One that does not gains nothing by saying so.
pub fn own_doubt(confidence: Option<f64>, limits: RiskLimits) -> Option<Objection> {
    let confidence = confidence.filter(|&confidence| confidence < limits.ask_below_confidence)?;
    let message = format!("the agent's own confidence is only {confidence}");
    Some(Objection::rule(Decision::Ask, "confidence", message))
}
