//! From an HTTP request to an exchange between two agents.

use std::sync::Arc;
use std::time::Duration;

use a2a::A2AError;
use axum::Json;
use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use percent_encoding::percent_decode_str;
use tiltyard_live::{Caller, Grant, check_name};
use tiltyard_web::{CancelOnDrop, Rejection, TRACE_ID_HEADER};
use tokio::task::block_in_place;

use crate::binding::{Binding, Call};
use crate::exchange::{Exchange, are_partners, registered};
use crate::fault::{Fault, Reason};
use crate::peer::CARD_PATH;
use crate::{MOST_BYTES, Switchboard, card};

const LONGEST_UPLOAD: Duration = Duration::from_secs(60);

pub async fn answer(State(board): State<Arc<Switchboard>>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let path = percent_decode_str(head.uri.path()).decode_utf8_lossy();
    let path = path.trim_start_matches("/a2a/");
    let (name, route) = path.split_once('/').unwrap_or((path, ""));
    let mut binding = Binding::at(route);
    if route == CARD_PATH && head.method == Method::GET {
        return show_card(board, name, &head.headers)
            .await
            .unwrap_or_else(|fault| binding.respond(&Err(fault)));
    }
    let (exchange, call) = match take(board, &mut binding, &head, body, (name, route)).await {
        Ok(taken) => taken,
        Err(fault) => return binding.respond(&Err(fault)),
    };
    let trace = [(TRACE_ID_HEADER, exchange.from.id().to_string())];
    let hang_up = CancelOnDrop(Arc::clone(&exchange.cancelled));
    let streams = matches!(call, Call::Send { streams: true, .. });
    // A task of its own, so that the record is finished even if the client hangs up.
    let running = tokio::spawn(exchange.run(call));
    let outcome = async move {
        let _hang_up = hang_up;
        running.await.unwrap_or_else(|_| Err(Fault::new(Reason::NotServed, "the request was not finished")))
    };
    (trace, if streams { binding.stream(outcome) } else { binding.respond(&outcome.await) }).into_response()
}

async fn take(
    board: Arc<Switchboard>,
    binding: &mut Binding,
    head: &Parts,
    body: Body,
    (name, route): (&str, &str),
) -> Result<(Exchange, Call), Fault> {
    let grant = sender(&board, &head.headers)?;
    let call = binding.read(&head.method, route, &read(body).await?)?;
    let version = head.headers.get(a2a::SVC_PARAM_VERSION).and_then(|version| version.to_str().ok());
    if !version.is_some_and(|version| version == a2a::VERSION || version.starts_with("1.0.")) {
        let why = "only A2A 1.0 is served; send the header `A2A-Version: 1.0`";
        return Err(A2AError::new(a2a::error_code::VERSION_NOT_SUPPORTED, why).into());
    }
    block_in_place(|| {
        let receiver = registered(&board, name)?;
        Ok((Exchange::open(board, grant, receiver, &head.headers, call.task())?, call))
    })
}

async fn show_card(board: Arc<Switchboard>, name: &str, headers: &HeaderMap) -> Result<Response, Fault> {
    check_name(name).map_err(|flaw| Rejection::new(StatusCode::NOT_FOUND, flaw.cause, flaw.fix))?;
    let mut card = card::bare(name, headers);
    // A client may read from the card how to send its token.
    if ["authorization", "tiltyard-token"].iter().any(|header| headers.contains_key(*header)) {
        let (grant, receiver) = (sender(&board, headers)?, block_in_place(|| registered(&board, name))?);
        if are_partners(&grant.agent, &receiver) {
            let exchange = block_in_place(|| Exchange::open(board, grant, receiver, headers, None))?;
            let _slot = exchange.admit(false)?;
            card::describe(&mut card, &exchange).await?;
        }
    }
    Ok(Json(card).into_response())
}

/// The sender is the token's agent, whatever the request says.
fn sender(board: &Switchboard, headers: &HeaderMap) -> Result<Grant, Rejection> {
    match block_in_place(|| board.access.caller(headers))? {
        Caller::Agent(grant) => Ok(grant),
        Caller::Operator => {
            let fix = "send an agent's token; `tiltyard tokens issue AGENT` makes one";
            Err(Rejection::new(StatusCode::FORBIDDEN, "a message must come from an agent", fix))
        }
    }
}

async fn read(body: Body) -> Result<Bytes, Rejection> {
    let read = tokio::time::timeout(LONGEST_UPLOAD, to_bytes(body, MOST_BYTES)).await;
    read.ok().and_then(Result::ok).ok_or_else(|| {
        let (size, time) = (MOST_BYTES >> 20, LONGEST_UPLOAD.as_secs());
        let message = format!("the body is cut short, is larger than {size} MiB, or took over {time} s");
        Rejection::new(StatusCode::PAYLOAD_TOO_LARGE, message, "send less at once")
    })
}
