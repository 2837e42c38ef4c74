//! Taking a request in: who sent it, and whether its route is guarded, harmless or refused.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::Request as HttpRequest;
use axum::http::header::{CONTENT_TYPE, UPGRADE};
use axum::http::{HeaderMap, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::Value;
use tiltyard_web::{read_json, trace_name};
use tokio::task::block_in_place;

use crate::apis::{Api, Chat, Messages, Responses};
use crate::conversation::Sender;
use crate::fault::Fault;
use crate::upstream::{KEY_HEADERS, Target};
use crate::{Provider, Relay, exchange, line};

const TOKEN_HEADER: &str = "tiltyard-token";
/// The providers' own clients count here how often they have sent a request that got no reply.
const RETRY_HEADER: &str = "x-stainless-retry-count";

enum Route {
    Guarded(&'static dyn Api),
    /// No model can propose a call here.
    Harmless,
}

pub async fn answer(relay: Arc<Relay>, provider: Provider, request: HttpRequest) -> Response {
    let Some(upstream) = relay.settings.upstreams.iter().find(|upstream| upstream.provider == provider)
    else {
        let fix = format!("start `tiltyard serve` with --{}-upstream URL", provider.name());
        return Fault::new(StatusCode::NOT_FOUND, "this provider has no upstream", &fix).response(provider);
    };
    let (head, body) = request.into_parts();
    let answered = async {
        let (in_url, path) = split(head.uri.path());
        let token = token(in_url, &head.headers)?;
        let caller = block_in_place(|| relay.access.holder_of(token))?;
        let route = route(provider, &head.method, path, &head.headers)?;
        let body =
            if head.method == Method::POST { Some(read_json(&head.headers, body, 1).await?) } else { None };
        let target = upstream.target(path, head.uri.query(), &head.headers, token);
        let Route::Guarded(api) = route else { return pass_on(&target, body.as_ref()).await };
        let sender = Sender {
            caller,
            token: token.map(str::to_owned),
            trace: trace_name(&head.headers)?,
            lost_reply: head.headers.get(RETRY_HEADER).is_some_and(|count| count != "0"),
        };
        let (line, response) = line::open(provider);
        // A task of its own, so that it can still set the record straight when the client hangs up.
        tokio::spawn(exchange::run(Arc::clone(&relay), api, sender, body.unwrap_or_default(), target, line));
        response.await
    };
    answered.await.unwrap_or_else(|fault| fault.hiding(&upstream.secrets).response(provider))
}

/// `/PROVIDER[/TOKEN][/v1]/ROUTE` gives the token and the route.
fn split(path: &str) -> (Option<&str>, &str) {
    let rest = path.trim_start_matches('/').split_once('/').map_or("", |(_, rest)| rest);
    let (token, rest) = match rest.split_once('/') {
        Some((first, after)) if is_token(first) => (Some(first), after),
        _ => (None, rest),
    };
    (token, rest.trim_matches('/').trim_start_matches("v1/"))
}

/// Any of ours, also a person's, which is of no use here but must never go upstream as a key.
fn is_token(text: &str) -> bool {
    tiltyard_live::is_agents_token(text) || ["tyo_", "typ_"].iter().any(|start| text.starts_with(start))
}

/// It may be in the URL, in its own header, or in place of the provider's key.
fn token<'a>(in_url: Option<&'a str>, headers: &'a HeaderMap) -> Result<Option<&'a str>, Fault> {
    let values = |name| headers.get_all(name).iter().filter_map(|value| value.to_str().ok());
    let keys = KEY_HEADERS.into_iter().flat_map(values).filter_map(|key| key.rsplit(' ').next());
    let mut tokens = in_url.into_iter().chain(values(TOKEN_HEADER)).chain(keys.filter(|key| is_token(key)));
    let first = tokens.next();
    if tokens.any(|other| Some(other) != first) {
        return Err(Fault::refusal("the request has two different tokens", "send one"));
    }
    Ok(first)
}

fn route(provider: Provider, method: &Method, path: &str, headers: &HeaderMap) -> Result<Route, Fault> {
    if headers.get_all(UPGRADE).iter().any(|to| to.as_bytes().eq_ignore_ascii_case(b"websocket")) {
        return Err(Fault::refusal("a WebSocket cannot be guarded", "send each request over HTTP"));
    }
    Ok(match (provider, method.as_str(), path) {
        (Provider::OpenAi, "POST", "chat/completions") => Route::Guarded(&Chat),
        (Provider::OpenAi, "POST", "responses") => Route::Guarded(&Responses),
        (Provider::Anthropic, "POST", "messages") => Route::Guarded(&Messages),
        (Provider::OpenAi, "POST", "embeddings" | "moderations" | "responses/input_tokens")
        | (Provider::Anthropic, "POST", "messages/count_tokens")
        | (_, "GET", "models") => Route::Harmless,
        (_, "GET", _) if path.strip_prefix("models/").is_some_and(is_model_name) => Route::Harmless,
        _ => {
            let fix = match provider {
                Provider::OpenAi => "use chat/completions or responses, with the base URL /openai/TOKEN/v1",
                Provider::Anthropic => "use messages, with the base URL /anthropic/TOKEN",
            };
            return Err(Fault::new(
                StatusCode::NOT_FOUND,
                "this route cannot be guarded, so it is closed",
                fix,
            ));
        }
    })
}

/// Nothing that could lead out of `models/`.
fn is_model_name(name: &str) -> bool {
    let name = name.to_ascii_uppercase().replace("%2F", "/").replace("%3A", ":").replace("%40", "@");
    !name.contains("..") && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:@/".contains(c))
}

async fn pass_on(target: &Target, body: Option<&Value>) -> Result<Response, Fault> {
    let response = target.send(body).await?;
    let (status, headers) = (response.status(), target.reply_headers(&response));
    let body = Body::from_stream(response.bytes_stream());
    Ok((status, headers, [(CONTENT_TYPE, "application/json")], body).into_response())
}
