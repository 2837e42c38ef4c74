//! Serving many clients over Streamable HTTP.

mod clients;
mod replies;

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::header::{ACCEPT, AUTHORIZATION};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use serde_json::Value;
use tiltyard_input::Problem;
use tiltyard_live::{Caller, random_hex};
use tiltyard_web::{Access, Rejection, read_json};
use tokio::sync::mpsc::unbounded_channel;
use tokio::task::spawn_blocking;

use self::clients::{Client, Clients, Visitor};
use self::replies::Refusal;
use super::Proxy;
use super::greeting::{check_version, legacy_hello, modern_hello, stated_version};
use super::job::{Outlet, RequestJob};
use crate::headers::{self, METHOD, NAME, PROTOCOL_VERSION, SESSION};
use crate::upstream::Hello;
use crate::wire::{CASED_LEVELS, Era, Fault, LEGACY, Message, Request, VERSION, meta};

const LONGEST_TRACE_NAME: usize = 128;

pub struct HttpDoor {
    access: Access,
    clients: Arc<Clients>,
}

type Door = State<Arc<HttpDoor>>;

impl HttpDoor {
    /// `is_open` takes a request with no token as the operator's.
    pub fn new(proxy: Proxy, is_open: bool) -> Result<Arc<Self>, Problem> {
        let access = Access { gateway: Arc::clone(&proxy.gateway), is_open };
        Ok(Arc::new(Self { clients: Clients::new(proxy, access.clone())?, access }))
    }

    pub fn router(self: &Arc<Self>) -> Router {
        let endpoint = post(receive).get(stream).delete(end_session);
        Router::new()
            .route("/mcp", endpoint.clone())
            .route("/mcp/{trace}", endpoint)
            .with_state(Arc::clone(self))
    }

    /// Cancels what is under way, and ends the servers.
    pub fn close(&self) {
        self.clients.close_all();
    }

    fn visitor(&self, headers: &HeaderMap, trace: Option<Path<String>>) -> Result<Visitor, Rejection> {
        let token = match self.access.caller(headers)? {
            Caller::Agent(grant) => Some(grant.token),
            Caller::Operator => None,
        };
        let trace = trace.map(|Path(trace)| trace);
        if trace.as_ref().is_some_and(|trace| trace.len() > LONGEST_TRACE_NAME) {
            let fix = format!("keep it to {LONGEST_TRACE_NAME} bytes");
            return Err(Rejection::new(StatusCode::BAD_REQUEST, "the trace's name is too long", fix));
        }
        let credentials = headers.get(AUTHORIZATION).map(|given| (AUTHORIZATION, given.clone()));
        Ok(Visitor { token, trace, credentials: credentials.into_iter().collect() })
    }

    /// The legacy session that the request names. Nobody can reach another's.
    fn session(&self, headers: &HeaderMap, visitor: &Visitor) -> Result<Arc<Client>, Rejection> {
        let fix = "begin with `initialize`, and send back its Mcp-Session-Id";
        let id = headers.get(SESSION).map(|id| id.to_str().unwrap_or_default());
        let id =
            id.ok_or_else(|| Rejection::new(StatusCode::BAD_REQUEST, "the request names no session", fix))?;
        self.clients
            .find(visitor, Some(id))
            .ok_or_else(|| Rejection::new(StatusCode::NOT_FOUND, "no such session", fix))
    }
}

async fn receive(
    door: Door,
    trace: Option<Path<String>>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Refusal> {
    let visitor = door.visitor(&headers, trace)?;
    let message = Message::from_json(read_json(&headers, body, CASED_LEVELS).await?)
        .map_err(|why| Refusal::bad(Value::Null, Fault::new(Fault::INVALID_REQUEST, why)))?;
    let era = era_of(&headers, &message);
    let Message::Request(request) = message else {
        // A modern client cancels by closing its connection, and has nothing else to say.
        if era == Era::Legacy {
            let connection = door.session(&headers, &visitor)?.connection();
            _ = spawn_blocking(move || connection.map(|connection| connection.take(message))).await;
        }
        return Ok(StatusCode::ACCEPTED.into_response());
    };
    accepts_streams(&headers)?;
    check_headers(&headers, &request, era).map_err(|fault| Refusal::bad(request.id.clone(), fault))?;
    let (client, hello, session): (_, Option<Hello>, _) = match era {
        Era::Modern => (door.clients.enter(visitor, None)?, Some(modern_hello(&request.params)), None),
        Era::Legacy if request.method == "initialize" => {
            let session = random_hex::<16>().map_err(Rejection::from)?;
            (door.clients.enter(visitor, Some(&session))?, Some(legacy_hello(&request.params)), Some(session))
        }
        Era::Legacy => (door.session(&headers, &visitor)?, None, None),
    };

    let (sender, messages) = unbounded_channel();
    let outlet: Outlet = Arc::new(move |message| _ = sender.send(message));
    let job = RequestJob::new(request.id.clone(), outlet, (era == Era::Modern).then_some(headers));
    let (clients, watched) = (Arc::clone(&door.clients), Arc::downgrade(&job));
    // Not on the runtime's own pool, which listeners and held calls could use up.
    let served = std::thread::Builder::new().spawn(move || {
        match clients
            .connect(&client, hello)
            .and_then(|connection| connection.admit(&job).map(|()| connection))
        {
            Ok(connection) => connection.serve(&job, request),
            Err(fault) => (job.outlet)(Message::Reply { id: request.id, answer: Err(fault) }),
        }
    });
    served
        .map_err(|fault| Rejection::new(StatusCode::SERVICE_UNAVAILABLE, fault.to_string(), "try again"))?;
    let mut response = replies::reply(era, watched, messages).await;
    if let Some(session) = session.and_then(|id| HeaderValue::try_from(id).ok()) {
        response.headers_mut().insert(SESSION, session);
    }
    Ok(response)
}

/// A legacy session's stream, for what belongs to no request.
async fn stream(door: Door, trace: Option<Path<String>>, headers: HeaderMap) -> Result<Response, Refusal> {
    let visitor = door.visitor(&headers, trace)?;
    if !headers.contains_key(SESSION) {
        return Ok(only_post());
    }
    let fix = "close the other one first";
    let taken = || Rejection::new(StatusCode::CONFLICT, "this session has a stream open already", fix);
    Ok(replies::notices(door.session(&headers, &visitor)?.take_notices().ok_or_else(taken)?))
}

async fn end_session(
    door: Door,
    trace: Option<Path<String>>,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let visitor = door.visitor(&headers, trace)?;
    if !headers.contains_key(SESSION) {
        return Ok(only_post());
    }
    door.clients.remove(&*door.session(&headers, &visitor)?);
    Ok(StatusCode::OK.into_response())
}

fn only_post() -> Response {
    (StatusCode::METHOD_NOT_ALLOWED, [("allow", "POST")]).into_response()
}

fn era_of(headers: &HeaderMap, message: &Message) -> Era {
    let is_legacy = |version: &HeaderValue| LEGACY.iter().any(|known| version == known);
    match message {
        Message::Request(request) if meta(&request.params, VERSION).is_some() => Era::Modern,
        Message::Request(request) if request.method == "initialize" => Era::Legacy,
        _ if headers.get_all(PROTOCOL_VERSION).iter().all(is_legacy) => Era::Legacy,
        _ => Era::Modern,
    }
}

fn accepts_streams(headers: &HeaderMap) -> Result<(), Rejection> {
    let mut accepted = headers.get_all(ACCEPT).iter().filter_map(|accepted| accepted.to_str().ok());
    if !headers.contains_key(ACCEPT)
        || accepted.any(|kinds| kinds.contains("text/event-stream") || kinds.contains("*/*"))
    {
        return Ok(());
    }
    let fix = "send `Accept: application/json, text/event-stream`";
    Err(Rejection::new(StatusCode::NOT_ACCEPTABLE, "the reply may be a stream of events", fix))
}

/// A legacy request need not have these headers, but they must not lie.
fn check_headers(given: &HeaderMap, Request { method, params, .. }: &Request, era: Era) -> Result<(), Fault> {
    let name = headers::name_of(method, params).map(|name| (NAME, name));
    let version = (era == Era::Modern).then(|| stated_version(params)).transpose()?;
    let wanted = [(METHOD, &**method)]
        .into_iter()
        .chain(name)
        .chain(version.map(|version| (PROTOCOL_VERSION, version)));
    let wanted = wanted.filter(|(name, _)| era == Era::Modern || given.contains_key(*name));
    headers::check(
        given,
        &wanted.map(|(name, text)| (name.to_owned(), Some(text.to_owned()))).collect::<Vec<_>>(),
    )?;
    version.map_or(Ok(()), check_version)
}
