//! Reading the ledger: runs, traces and events, redacted as they are on disk.

use axum::Json;
use serde::Serialize;
use serde_json::Value;
use tiltyard_live::Caller;
use tiltyard_runs::{Error, LATEST, Store, episode_json, run_json};
use tiltyard_score::{EpisodeScore, grade_open};
use tiltyard_trace::{Body, EpisodeId, Event};
use tiltyard_web::{Rejection, blocking, not_found};
use utoipa::ToSchema;

use crate::page::Page;
use crate::request::{Asked, Named, Reader, Viewer};
use crate::shapes::{RunId, TraceNameOrId};
use crate::{Api, Reply, Shared, shapes};

#[derive(Serialize, ToSchema)]
pub struct Runs {
    #[schema(value_type = Vec<shapes::Run>)]
    runs: Vec<Value>,
    #[schema(required)]
    next: Option<String>,
}

/// List the runs, newest first
#[utoipa::path(get, path = "/api/v1/runs", tag = "records", params(Page), responses((status = 200, description = "A page", body = Runs)))]
pub async fn list_runs(_: Viewer, api: Shared, Asked(page): Asked<Page>) -> Reply<Runs> {
    reading(api, move |_, store| {
        let (runs, next) = page.of(run_ids(store)?, String::clone, |_| true)?;
        let runs = runs.iter().map(|run| store.board(run).map(|board| run_json(&board)));
        Ok(Runs { runs: runs.collect::<Result<_, _>>().map_err(fault)?, next })
    })
    .await
}

/// Show a run and its scores
#[utoipa::path(get, path = "/api/v1/runs/{id}", tag = "records", params(RunId),
    responses((status = 200, description = "The run", body = shapes::Run), (status = 404, description = "There is no such run")))]
pub async fn show_run(_: Viewer, api: Shared, Named(id): Named) -> Reply<Value> {
    reading(api, move |_, store| Ok(run_json(&store.board(&known_run(store, id)?).map_err(fault)?))).await
}

#[derive(Serialize, ToSchema)]
pub struct Traces {
    #[schema(value_type = Vec<shapes::Trace>)]
    traces: Vec<Value>,
    #[schema(required)]
    next: Option<String>,
}

/// List a run's traces, in the order they were written
#[utoipa::path(get, path = "/api/v1/runs/{id}/traces", tag = "records", params(RunId, Page),
    responses((status = 200, description = "A page", body = Traces), (status = 404, description = "There is no such run")))]
pub async fn list_traces(
    _: Viewer,
    api: Shared,
    Named(id): Named,
    Asked(page): Asked<Page>,
) -> Reply<Traces> {
    reading(api, move |_, store| {
        let all = store.ledger.traces(&known_run(store, id)?).map_err(fault)?;
        // The run's own trace has no number, and is left out.
        let all = all.iter().filter_map(|trace| trace.parse().ok()).collect();
        let (ids, next) = page.of(all, EpisodeId::to_string, |_| true)?;
        Ok(Traces {
            traces: ids.iter().map(|id| store.episode(id).map(trace_json)).collect::<Result<_, _>>()?,
            next,
        })
    })
    .await
}

/// Show a trace
#[utoipa::path(get, path = "/api/v1/traces/{name}", tag = "records", params(TraceNameOrId),
    responses((status = 200, description = "The trace", body = shapes::Trace), (status = 404, description = "The caller has no such trace")))]
pub async fn show_trace(caller: Reader, api: Shared, Named(name): Named) -> Reply<Value> {
    reading(api, move |api, store| read_trace(api, store, &caller, &name).map(trace_json)).await
}

#[derive(Serialize, ToSchema)]
pub struct Events {
    trace: String,
    #[schema(value_type = Vec<shapes::Event>)]
    events: Vec<Event>,
    #[schema(required)]
    next: Option<String>,
}

/// List a trace's events. `after` is a step
#[utoipa::path(get, path = "/api/v1/traces/{name}/events", tag = "records", params(TraceNameOrId, Page),
    responses((status = 200, description = "A page", body = Events), (status = 404, description = "The caller has no such trace")))]
pub async fn list_events(
    caller: Reader,
    api: Shared,
    Named(name): Named,
    Asked(page): Asked<Page>,
) -> Reply<Events> {
    reading(api, move |api, store| {
        let (episode, events) = read_trace(api, store, &caller, &name)?;
        let (events, next) = page.of(events, |event| event.step.to_string(), |_| true)?;
        Ok(Events { trace: episode.id.to_string(), events, next })
    })
    .await
}

async fn reading<T: Send + 'static>(
    api: Shared,
    read: impl FnOnce(&Api, &Store) -> Result<T, Rejection> + Send + 'static,
) -> Reply<T> {
    blocking(move || {
        // What is on disk can be read even while nothing more can be written.
        _ = api.inbox.record_ended();
        _ = api.access.gateway.commit();
        read(&api, &api.store.lock()).map(Json)
    })
    .await
}

/// The part of a trace that the reader may see, graded on that part alone.
fn read_trace(
    api: &Api,
    store: &Store,
    reader: &Reader,
    name: &str,
) -> Result<(EpisodeScore, Vec<Event>), Rejection> {
    let missing =
        || not_found("trace").with_fix("give a name that this token has used, or an id such as RUN.1");
    let id = trace_id(api, store, reader, name)?.ok_or_else(missing)?;
    let grant = match reader {
        Reader::Person(person) => return api.state().sight(person)?.episode(store, &id)?.ok_or_else(missing),
        Reader::Agent(grant) => grant,
    };
    let trace = id.to_string();
    if !api.state().has_part_in(&grant.token, &trace)?
        || store.ledger.run_of(&trace).map_err(fault)?.is_none()
    {
        return Err(missing());
    }
    let (episode, mut events) = store.episode(&id)?;
    // What was read so that a call can be undone is more than its agent may have been allowed to read.
    // So is what the other agents of a job said and did.
    events.retain(|event| {
        event.agent.as_ref().is_none_or(|agent| *agent == grant.agent.name)
            && !matches!(event.body, Body::Saved { .. })
    });
    Ok((EpisodeScore { grade: grade_open(&events), ..episode }, events))
}

/// That of the reader's own trace of this name, or else the id that the name spells.
fn trace_id(api: &Api, store: &Store, reader: &Reader, name: &str) -> Result<Option<EpisodeId>, Rejection> {
    let caller = match reader {
        Reader::Person(_) => Caller::Operator,
        Reader::Agent(grant) => Caller::Agent(grant.clone()),
    };
    if let Some(job) = api.access.gateway.job_so_far(&caller, name)?
        && let Some(own) = api.state().trace(job.key())?
    {
        return Ok(Some(own));
    }
    Ok(match name.parse::<EpisodeId>() {
        Ok(id) if id.run == LATEST => run_ids(store)?.into_iter().next().map(|run| EpisodeId { run, ..id }),
        other => other.ok(),
    })
}

fn trace_json((episode, events): (EpisodeScore, Vec<Event>)) -> Value {
    let mut trace = episode_json(&episode);
    (trace["run_id"], trace["steps"]) = (episode.id.run.into(), events.len().into());
    trace
}

fn run_ids(store: &Store) -> Result<Vec<String>, Rejection> {
    Ok(store.run_rows()?.into_iter().map(|run| run.id).collect())
}

fn known_run(store: &Store, id: String) -> Result<String, Rejection> {
    let found = run_ids(store)?.into_iter().find(|run| id == LATEST || *run == id);
    found.ok_or_else(|| not_found("run").with_fix("/api/v1/runs lists them"))
}

fn fault(error: impl Into<Error>) -> Rejection {
    error.into().into()
}
