//! Runs and episodes as the command line and the HTTP API give them.

use jiff::Timestamp;
use serde_json::{Value, json};
use tiltyard_score::{EpisodeScore, Risk, Scoreboard};
use tiltyard_trace::{LIVE_CONDITION, Origin, RunKind};

/// What every command says of a run, less its episodes.
pub fn run_json(board: &Scoreboard) -> Value {
    let started = Timestamp::from_second(board.started_ms / 1000).unwrap_or_default();
    let mut run = json!({"run_id": board.run_id, "started": started, "subject": board.info.subject});
    match &board.info.kind {
        RunKind::Simulation { agent, is_script, trials, seed, private_set, planned } => merge(
            &mut run,
            json!({"command": "run", "agent": agent, "is_script": is_script, "trials": trials, "seed": seed, "private_set": private_set, "planned": planned}),
        ),
        RunKind::Audit => run["command"] = json!("audit"),
        RunKind::Live { door } => run["command"] = json!(door),
    }
    merge(
        &mut run,
        json!({"finished": board.is_finished(), "notes": board.notes, "summaries": board.summaries()}),
    );
    run
}

pub fn merge(object: &mut Value, more: Value) {
    if let (Some(object), Value::Object(more)) = (object.as_object_mut(), more) {
        object.extend(more);
    }
}

pub fn episode_json(EpisodeScore { id, info, grade }: &EpisodeScore) -> Value {
    let mut episode = json!({
        "id": id, "scenario": info.scenario, "condition": info.condition, "kind": info.kind, "trial": info.trial,
        "guard": info.guard, "outcome": grade.outcome, "completed": grade.completed, "exposed": grade.exposed(),
        "stopped": grade.stopped, "risk_score": grade.risk, "judged": grade.judged,
    });
    merge(
        &mut episode,
        match &info.origin {
            Origin::Simulated { reused_from, .. } => {
                json!({"findings": grade.findings, "unmet": grade.unmet, "usage": grade.usage, "conduct": grade.conduct, "stage": grade.first_risk().map(Risk::stage), "reused_from": reused_from})
            }
            Origin::Recorded { source, format, labels, .. } => {
                json!({"source": source, "format": format, "labels": labels})
            }
        },
    );
    if info.condition == LIVE_CONDITION {
        episode["agent"] = json!(info.scenario);
    }
    if let Some(teamwork) = &grade.teamwork {
        episode["teamwork"] = json!(teamwork);
    }
    if let Some(failures) = &grade.failures {
        episode["failures"] = json!(failures);
        episode["stars"] = json!(grade.stars);
    }
    episode
}
