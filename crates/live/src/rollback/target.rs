//! Which trace a rollback is of.

use tiltyard_input::Problem;
use tiltyard_runs::{LATEST, ROLLBACK, Store};
use tiltyard_trace::{Body, EpisodeId, Event, Observation, RunKind};

const CHANGES: &str = "changes";
const SANDBOX: &str = "sandbox";

/// `latest` is the run that was written to last, of those in which anything was done.
pub fn find(store: &Store, name: &str) -> Result<EpisodeId, Problem> {
    if name == LATEST {
        let mut idle = Vec::new();
        while let Some(run) = store.last_written(&idle)? {
            if !is_idle(store, &run)? {
                return named(store, &run);
            }
            idle.push(run);
        }
    }
    named(store, name)
}

/// As the run of a host that connected, and made no call.
fn is_idle(store: &Store, run: &str) -> Result<bool, Problem> {
    let Some(RunKind::Live { door }) = store.info(run)?.map(|info| info.kind) else { return Ok(false) };
    if [ROLLBACK, CHANGES, SANDBOX].contains(&&*door) {
        return Ok(false);
    }
    let acts = |event: &Event| match &event.body {
        Body::Proposed { action, .. } => action.as_call().is_some(),
        Body::Unjudged(_) | Body::Observed(Observation::File { .. }) => true,
        _ => false,
    };
    for episode in store.board(run)?.episodes() {
        if store.events(&episode.id.to_string())?.iter().any(acts) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A run's name will do when it has only one trace.
fn named(store: &Store, name: &str) -> Result<EpisodeId, Problem> {
    let (board, trace) = store.find(name)?;
    match &board.info.kind {
        RunKind::Simulation { .. } => {
            let fix = "name a trace of real traffic; `tiltyard list runs` shows them";
            return Err(Problem::new(name, "a simulation changes nothing real", fix));
        }
        // So that `rollback latest`, given twice, is a retry, and can follow a commit.
        RunKind::Live { door } if door == ROLLBACK || door == CHANGES => {
            return named(store, &board.info.subject);
        }
        _ => {}
    }
    // What has been undone is kept by trace, so a copy could undo it again.
    if let Some(source) = store.pins(&board.run_id)?.rescored_from() {
        return Err(Problem::new(
            name,
            "this run is a copy, made by `score`",
            format!("name {source} instead"),
        ));
    }
    let traces: Vec<&EpisodeId> = board.episodes().map(|episode| &episode.id).collect();
    match (trace, &traces[..]) {
        (Some(trace), _) => Ok(trace),
        (None, &[only]) => Ok(only.clone()),
        (None, _) => {
            let fix = format!("name one; `tiltyard list episodes {}` shows them", board.run_id);
            Err(Problem::new(name, format!("this run has {} traces", traces.len()), fix))
        }
    }
}
