//! Reading the ledger: runs, traces and events, redacted as they are on disk.

use axum::Json;
use serde::Serialize;
use serde_json::Value;
use tiltyard_live::{Caller, Person};
use tiltyard_runs::{Error, Store, episode_json, run_json};
use tiltyard_score::{EpisodeScore, grade_open};
use tiltyard_trace::{Body, EpisodeId, Event};
use tiltyard_web::Rejection;
use utoipa::ToSchema;

use crate::page::Page;
use crate::request::{Asked, Named, Reader, Viewer, blocking, unknown};
use crate::shapes::{Id, TraceNameOrId};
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
#[utoipa::path(get, path = "/api/v1/runs/{id}", tag = "records", params(Id),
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
#[utoipa::path(get, path = "/api/v1/runs/{id}/traces", tag = "records", params(Id, Page),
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
    reading(api, move |api, store| {
        let (mut episode, mut events) = store.episode(&readable(api, store, &caller, &name)?)?;
        if let Reader::Person(person @ Person { owner: Some(_), .. }) = &caller {
            events = api.state().sight(person)?.of_trace(events);
            episode.grade = grade_open(&events);
        }
        Ok(trace_json((episode, events)))
    })
    .await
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
        let trace = readable(api, store, &caller, &name)?.to_string();
        let mut events = store.events(&trace)?;
        match &caller {
            Reader::Person(person) => events = api.state().sight(person)?.of_trace(events),
            // What was read so that a call can be undone is more than its agent may have been allowed to read.
            // So is what the other agents of a job said and did.
            Reader::Agent(grant) => events.retain(|event| {
                event.agent.as_ref().is_none_or(|agent| *agent == grant.agent.name)
                    && !matches!(event.body, Body::Saved { .. })
            }),
        }
        let (events, next) = page.of(events, |event| event.step.to_string(), |_| true)?;
        Ok(Events { trace, events, next })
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

/// The caller's own trace of this name, or else the one with this id if the caller may read it.
fn readable(api: &Api, store: &Store, reader: &Reader, name: &str) -> Result<EpisodeId, Rejection> {
    let caller = match reader {
        Reader::Person(_) => Caller::Operator,
        Reader::Agent(grant) => Caller::Agent(grant.clone()),
    };
    let job = api.access.gateway.job_so_far(&caller, name)?;
    let own = job.map(|job| api.state().trace(job.key())).transpose()?.flatten();
    let missing = || unknown("trace", "give a name that this token has used, or an id such as RUN.1");
    let id = own.or_else(|| name.parse().ok()).ok_or_else(missing)?;
    let may_read = match reader {
        Reader::Person(person) => {
            person.owner.is_none()
                || !api.state().sight(person)?.of_trace(store.events(&id.to_string())?).is_empty()
        }
        Reader::Agent(grant) => api.state().has_part_in(&grant.token, &id.to_string())?,
    };
    if may_read && store.ledger.run_of(&id.to_string()).map_err(fault)?.is_some() {
        Ok(id)
    } else {
        Err(missing())
    }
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
    let found = run_ids(store)?.into_iter().find(|run| id == "latest" || *run == id);
    found.ok_or_else(|| unknown("run", "/api/v1/runs lists them"))
}

fn fault(error: impl Into<Error>) -> Rejection {
    error.into().into()
}
