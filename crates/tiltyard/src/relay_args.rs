//! The model proxy's part of `serve`.

use axum::Router;
use clap::Args;
use tiltyard_input::Problem;
use tiltyard_web::Access;

#[derive(Args)]
pub struct RelayArgs {}

impl RelayArgs {
    pub fn router(&self, _access: Access) -> Result<Router, Problem> {
        Ok(Router::new())
    }
}
