//! The survey in the text format of Prometheus.

use crate::{Counts, Health, Survey};

type Counter = (&'static str, &'static str, fn(&Counts) -> u64);

const COUNTERS: [Counter; 7] = [
    ("actions", "Calls and messages that the guard judged.", |it| it.actions),
    ("actions_asked", "Those that it put to a person.", |it| it.asked),
    ("actions_denied", "Those that it denied.", |it| it.denied),
    ("actions_anomalous", "Those that drew a suspicion or an alert.", |it| it.anomalous),
    ("results_ok", "Calls that ran and succeeded.", |it| it.succeeded),
    ("results_failed", "Calls that ran and failed.", |it| it.failed),
    ("interventions", "People's answers to held calls.", |it| it.interventions),
];

/// `pending` is how many approvals wait, and `scores` are those of the registered agents.
pub fn metrics(survey: &Survey, now_ms: i64, pending: usize, scores: &[(String, f64)]) -> String {
    let mut text = String::new();
    let mut family = |name: &str, kind: &str, help: &str, samples: Vec<(String, String)>| {
        text += &format!("# HELP tiltyard_{name} {help}\n# TYPE tiltyard_{name} {kind}\n");
        text.extend(samples.iter().map(|(labels, value)| format!("tiltyard_{name}{labels} {value}\n")));
    };
    let of_agent = |agent: &str| format!("{{agent={}}}", quoted(agent));
    for (name, help, count) in COUNTERS {
        let samples = survey.totals().map(|(agent, counts)| (of_agent(agent), count(&counts).to_string()));
        family(&format!("{name}_total"), "counter", help, samples.collect());
    }
    family(
        "approvals_pending",
        "gauge",
        "Calls that wait for a person.",
        vec![(String::new(), pending.to_string())],
    );
    let scores = scores.iter().map(|(agent, score)| (of_agent(agent), score.to_string()));
    family("trust_score", "gauge", "An agent's behaviour score.", scores.collect());
    let alerts = Health::of(survey, now_ms, 0, |_| true).alerts.into_iter();
    let alerts = alerts
        .map(|it| (format!("{{agent={},measure={}}}", quoted(&it.agent), quoted(it.measure)), "1".into()));
    family("health_alert", "gauge", "A measure that has got worse two weeks running.", alerts.collect());
    text
}

fn quoted(value: &str) -> String {
    format!("\"{}\"", value.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
}
