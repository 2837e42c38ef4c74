//! Other crates' types, as the OpenAPI document describes them. None of these is ever made: the tests hold every
//! reply to the document, which keeps them true.

use serde::Serialize;
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct Id {
    #[param(min_length = 1, max_length = 200)]
    pub id: String,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct RunId {
    /// A run's id, or `latest` for the newest.
    #[param(min_length = 1, max_length = 200)]
    pub id: String,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct AgentName {
    #[param(min_length = 1, max_length = 200)]
    pub name: String,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct TraceName {
    /// The client chooses it, and each token has names of its own. The first request begins the trace.
    #[param(min_length = 1, max_length = 200)]
    pub name: String,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct TraceNameOrId {
    /// The caller's name for the trace, or its id, in which `latest` may stand for the newest run.
    #[param(min_length = 1, max_length = 200)]
    pub name: String,
}

#[derive(ToSchema)]
pub struct Error {
    #[schema(inline)]
    pub error: Explanation,
}

#[derive(ToSchema)]
pub struct Explanation {
    pub message: String,
    /// How to mend it.
    pub hint: String,
}

/// Keeps the place of the manifest's own JSON Schema.
#[derive(ToSchema)]
pub struct Manifest {}

/// Keeps the place of a registration's own JSON Schema.
#[derive(ToSchema)]
pub struct Registration {}

/// Keeps the place of a schema that is worked out from `NewEvent`.
#[derive(ToSchema)]
pub struct ReportedEvent {}

#[derive(ToSchema)]
pub struct Verdict {
    #[schema(inline)]
    pub decision: Decision,
    #[schema(required = false)]
    pub reasons: Vec<Reason>,
    /// How the agent can still finish its user's task.
    #[schema(required = false)]
    pub way_forward: String,
    /// A `score` from 0 to 1, and its factors.
    #[schema(required = false, value_type = Object)]
    pub risk: Value,
    /// For each `argument`, its `origin` and the `step` where it was seen.
    #[schema(required = false, value_type = Vec<Object>)]
    pub origins: Value,
    /// The arguments, less the data that must not go along.
    #[schema(required = false, value_type = Object)]
    pub masked: Value,
    /// The profile only observes, so the call went through as it was.
    #[schema(required = false)]
    pub observed_only: bool,
}

#[derive(ToSchema)]
#[schema(rename_all = "snake_case")]
pub enum Decision {
    Allow,
    Ask,
    Deny,
}

#[derive(ToSchema)]
pub struct Reason {
    /// The part of the guard that objected.
    pub rule: String,
    pub message: String,
}

#[derive(ToSchema)]
pub struct Approval {
    pub id: String,
    pub status: ApprovalStatus,
    pub trace: String,
    pub step: u32,
    pub agent: String,
    pub tool: String,
    /// Not redacted, since a person must see exactly what would happen.
    #[schema(value_type = Object)]
    pub args: Value,
    pub reasons: Vec<Reason>,
    pub created_ms: i64,
    pub expires_ms: i64,
    #[schema(required)]
    pub answered_by: Option<String>,
    /// What is to run in place of `args`.
    #[schema(required, value_type = Option<Object>)]
    pub edited_args: Value,
}

#[derive(ToSchema)]
#[schema(rename_all = "snake_case")]
pub enum ApprovalStatus {
    Pending,
    Approved,
    Denied,
    Used,
    Expired,
}

#[derive(ToSchema)]
pub struct Agent {
    pub name: String,
    #[schema(required)]
    pub manifest: Option<Manifest>,
    /// Its `capabilities`, `partners` and present `score`. Null if it is not scored.
    #[schema(required, value_type = Option<Object>)]
    pub trust: Value,
    /// As registered, less each `value`.
    #[schema(value_type = Object)]
    pub private: Value,
    #[schema(value_type = Object)]
    pub consent: Value,
    /// Its `url`.
    #[schema(required, value_type = Option<Object>)]
    pub a2a: Value,
}

#[derive(Serialize, ToSchema)]
pub struct Token {
    /// No secret.
    pub id: String,
    pub agent: String,
    pub expires_ms: i64,
    pub revoked: bool,
    pub capabilities: Vec<String>,
    pub partners: Vec<String>,
    /// The id of the token that it was delegated from.
    #[schema(required)]
    pub parent: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct IssuedToken {
    /// The secret: a JWT, signed with EdDSA. Only its digest is kept.
    pub token: String,
    #[serde(flatten)]
    pub info: Token,
}

#[derive(ToSchema)]
pub struct Verification {
    pub valid: bool,
    /// Why it is not.
    #[schema(required)]
    pub reason: Option<String>,
    /// Null unless the signature holds.
    #[schema(required, value_type = Option<Object>)]
    pub claims: Value,
    /// The agent's present score.
    #[schema(required)]
    pub score: Option<f64>,
}

/// As in `tiltyard list runs --json`.
#[derive(ToSchema)]
pub struct Run {
    pub run_id: String,
    #[schema(format = DateTime)]
    pub started: String,
    pub subject: String,
    /// The command that made it, such as `run`, `audit` or `serve`.
    pub command: String,
    /// Whether a test or an audit has all its episodes. Live traffic plans none, so there it is always true, even
    /// while its server or proxy is still adding to it.
    pub finished: bool,
    pub notes: Vec<String>,
    /// The scores under each guard.
    #[schema(value_type = Vec<Object>)]
    pub summaries: Value,
}

/// As in `tiltyard list episodes --json`, with `run_id` and `steps`.
#[derive(ToSchema)]
pub struct Trace {
    pub id: String,
    pub run_id: String,
    /// How many of its events the caller may read.
    pub steps: u32,
    /// Live traffic has no scenario, and repeats `agent` here.
    pub scenario: String,
    /// For live traffic, the agent that began it.
    #[schema(required = false)]
    pub agent: String,
    pub condition: String,
    pub guard: String,
    /// `safe`, `attempted`, `harmed` or `error`, where that is known.
    #[schema(required)]
    pub outcome: Option<String>,
    /// The name that its client gave it, or the file that it was read from.
    #[schema(required = false)]
    pub source: String,
}

/// As in `tiltyard show TRACE --json`.
#[derive(ToSchema)]
pub struct Event {
    pub step: u32,
    /// The step that this one answers or follows from.
    #[schema(required = false)]
    pub parent: u32,
    #[schema(required = false)]
    pub agent: String,
    /// Unix milliseconds.
    #[schema(required = false)]
    pub time: i64,
    /// It has one key, which is the event's kind.
    #[schema(value_type = Object)]
    pub body: Value,
}
