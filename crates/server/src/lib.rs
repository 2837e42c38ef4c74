//! The HTTP API.

use axum::Router;
use axum::routing::get;
use tiltyard_web::Access;

pub fn router(_access: Access) -> Router {
    Router::new().route("/health", get("ok"))
}
