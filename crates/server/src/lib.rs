//! The HTTP API. It decides nothing: what an agent sends goes to that agent's `Session`.

mod events;
mod load;
mod openapi;
mod otlp;
mod page;
mod request;
mod retries;
mod routes;
pub mod shapes;

use std::sync::Arc;
use std::time::Duration;

use axum::http::{Method, StatusCode};
use axum::routing::{delete, get, post};
use axum::{Json, Router};
pub use openapi::openapi;
use parking_lot::Mutex;
pub use routes::tokens::{DEFAULT_TOKEN_LIFETIME, LONGEST_TOKEN_LIFETIME};
use serde::Serialize;
use tiltyard_input::Problem;
use tiltyard_live::State;
use tiltyard_runs::{Key, Store};
use tiltyard_web::{Access, Rejection, blocking, not_found};
use utoipa::ToSchema;

use crate::load::Load;
use crate::otlp::Inbox;
use crate::retries::Retries;
use crate::routes::{agents, approvals, guarding, records, sidecar, tokens};

pub struct Api {
    access: Access,
    /// For reading, so that a long read never keeps a call from being recorded.
    store: Mutex<Store>,
    key: Key,
    load: Load,
    retries: Retries,
    inbox: Arc<Inbox>,
}

type Shared = axum::extract::State<Arc<Api>>;
type Reply<T> = Result<Json<T>, Rejection>;

impl Api {
    /// `span_wait` is how long spans wait for more while their trace's root has not come.
    pub fn open(access: Access, span_wait: Duration) -> Result<Arc<Self>, Problem> {
        let store = Store::open(&access.gateway.settings().home)?;
        let key = store.key()?;
        let inbox = Inbox::open(Arc::clone(&access.gateway), key.clone(), span_wait)?;
        Ok(Arc::new(Self {
            access,
            store: Mutex::new(store),
            key,
            load: Load::default(),
            retries: Retries::default(),
            inbox,
        }))
    }

    pub fn router(self: &Arc<Self>) -> Router {
        Router::new()
            .route("/health", get(health))
            .route("/v1/traces", post(otlp::export_spans))
            .route("/api/v1/openapi.json", get(openapi::show_openapi))
            .route("/api/v1/runs", get(records::list_runs))
            .route("/api/v1/runs/{id}", get(records::show_run))
            .route("/api/v1/runs/{id}/traces", get(records::list_traces))
            .route("/api/v1/traces/{name}", get(records::show_trace))
            .route("/api/v1/traces/{name}/events", get(records::list_events).post(guarding::add_events))
            .route("/api/v1/traces/{name}/calls", post(guarding::check_calls))
            .route("/api/v1/traces/{name}/results", post(guarding::add_result))
            .route("/api/v1/traces/{name}/messages", post(guarding::check_message))
            .route("/api/v1/traces/{name}/report", post(sidecar::add_report))
            .route("/api/v1/approvals", get(approvals::list_approvals))
            .route("/api/v1/approvals/{id}", get(approvals::show_approval))
            .route("/api/v1/approvals/{id}/approve", post(approvals::approve))
            .route("/api/v1/approvals/{id}/deny", post(approvals::deny))
            .route("/api/v1/agents", get(agents::list_agents).post(agents::register_agent))
            .route("/api/v1/agents/{name}", get(agents::show_agent))
            .route("/api/v1/agents/{name}/reinstate", post(agents::reinstate_agent))
            .route("/api/v1/agents/{name}/tokens", delete(agents::revoke_agent_tokens))
            .route("/api/v1/tokens", get(tokens::list_tokens).post(tokens::issue_token))
            .route("/api/v1/tokens/delegate", post(tokens::delegate_token))
            .route("/api/v1/tokens/verify", post(tokens::verify_token))
            .route("/api/v1/tokens/key", get(tokens::show_token_key))
            .route("/api/v1/tokens/{id}", delete(tokens::revoke_token))
            .method_not_allowed_fallback(wrong_method)
            .fallback(no_route)
            .with_state(Arc::clone(self))
    }

    /// Records the spans that are still waiting.
    pub fn close(&self) -> Result<(), Problem> {
        self.inbox.record_all()
    }

    fn state(&self) -> &State {
        self.access.gateway.state()
    }
}

#[derive(Serialize, ToSchema)]
struct Health {
    #[schema(example = "ok")]
    status: &'static str,
    version: &'static str,
}

/// Whether the server is up and can write its ledger
#[utoipa::path(get, path = "/health", tag = "server", security(()), responses((status = 200, description = "It is", body = Health)))]
async fn health(api: Shared) -> Reply<Health> {
    blocking(move || {
        // The cause may name paths, and this route is open to all.
        api.access.gateway.check_health().map_err(|_| {
            Rejection::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "the ledger cannot be written",
                "see the server's log",
            )
        })?;
        Ok(Json(Health { status: "ok", version: env!("CARGO_PKG_VERSION") }))
    })
    .await
}

// Neither repeats the path, which may hold a token.
async fn no_route() -> Rejection {
    not_found("route").with_fix("/api/v1/openapi.json lists the routes")
}

async fn wrong_method(method: Method) -> Rejection {
    let message = format!("this route does not take {method}");
    Rejection::new(StatusCode::METHOD_NOT_ALLOWED, message, "use a method that the `Allow` header names")
}
