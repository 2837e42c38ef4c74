//! The model proxy. It stands between an agent and its model, and lets a call reach the agent only once it is decided.
//!
//! `door` takes a request in, `request` reads it, and `conversation` shows its trace what is new in it.
//! `exchange` then asks the model until `ruling` leaves something to hand over. What differs between
//! providers is in `apis` and `streams`.

mod apis;
mod conversation;
mod door;
mod exchange;
mod fault;
mod history;
mod json;
mod line;
mod request;
mod ruling;
mod sse;
mod streams;
mod upstream;

/// For the fuzz targets.
pub mod readers {
    pub use crate::apis::{Api, Chat, Messages, Responses};
    pub use crate::history::{Prefix, read as read_history, turn_in};
    pub use crate::request::Request;
    pub use crate::sse::Splitter;
    pub use crate::streams::DONE;
    pub use crate::upstream::parse;
}

use std::sync::Arc;

use axum::Router;
use axum::routing::any;
use tiltyard_web::Access;
pub use upstream::{Provider, Upstream};

use crate::conversation::Locks;

pub struct Settings {
    /// At most one for each provider.
    pub upstreams: Vec<Upstream>,
    /// How often a model is asked again within one request.
    pub reasks: u8,
}

struct Relay {
    access: Access,
    settings: Settings,
    locks: Locks,
}

pub fn router(access: Access, settings: Settings) -> Router {
    let relay = Arc::new(Relay { access, settings, locks: Locks::default() });
    [Provider::OpenAi, Provider::Anthropic].into_iter().fold(Router::new(), |router, provider| {
        let relay = Arc::clone(&relay);
        let answer = move |request| door::answer(relay, provider, request);
        router.route(&format!("/{}/{{*route}}", provider.name()), any(answer))
    })
}
