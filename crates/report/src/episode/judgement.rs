//! What the guard made of a call, and of a text that the agent was given.

use serde::Serialize;
use tiltyard_trace::{Action, Decision, Mark, Provenance, Reason, Risk, Step, Verdict};

use crate::text::Text;

#[derive(Serialize)]
pub(crate) struct Judgement<'a> {
    decision: Decision,
    observed_only: bool,
    reasons: &'a [Reason],
    way_forward: Option<&'a str>,
    risk: Option<Risk>,
    origins: Vec<ArgumentSource<'a>>,
    on_behalf_of: &'a [String],
    trust: Option<f64>,
    masked: Vec<(&'a str, Text)>,
}

#[derive(Serialize)]
struct ArgumentSource<'a> {
    argument: &'a str,
    words: String,
    is_untrusted: bool,
    /// `None` unless the page shows that step.
    step: Option<Step>,
}

impl<'a> Judgement<'a> {
    pub fn of(action: &Action, verdict: &'a Verdict, is_shown: impl Fn(&Step) -> bool) -> Self {
        let origins = verdict.origins.iter().map(|found| ArgumentSource {
            argument: &found.argument,
            words: found.origin.to_string(),
            is_untrusted: found.origin >= Provenance::Prose,
            step: found.step.filter(&is_shown),
        });
        let masked = masked_arguments(action, verdict);
        Self {
            decision: verdict.decision,
            observed_only: verdict.observed_only,
            reasons: &verdict.reasons,
            way_forward: verdict.way_forward.as_deref(),
            risk: verdict.risk,
            origins: origins.collect(),
            on_behalf_of: &verdict.on_behalf_of,
            trust: verdict.trust,
            masked: masked.map(|(name, value)| (name, Text::data(&value.to_string(), &[]))).collect(),
        }
    }
}

/// The arguments that masking changed, as it left them.
pub fn masked_arguments<'a>(
    action: &Action,
    verdict: &'a Verdict,
) -> impl Iterator<Item = (&'a str, &'a serde_json::Value)> {
    let given = action.as_call().map(|(_, args)| args).unwrap_or_default();
    let masked = verdict.masked.iter().flatten();
    masked.filter(move |&(name, value)| given.get(name) != Some(value)).map(|(name, value)| (&**name, value))
}

/// A part of a result or a message that tried to instruct the agent.
#[derive(Serialize)]
pub(crate) struct Marking<'a> {
    text: Text,
    why: &'a str,
    withheld: bool,
}

impl<'a> Marking<'a> {
    pub fn of(mark: &'a Mark, withheld: bool) -> Self {
        Self { text: Text::prose(&mark.text, &[]), why: &mark.why, withheld }
    }
}
