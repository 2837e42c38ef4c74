//! The A2A proxy. It stands between registered agents, and each request and answer is a message through the hub.
//!
//! `door` and `binding` speak HTTP with the sender, and `peer` with the receiver. In between, `exchange` has the
//! guard rule on what `content` finds in a request or an answer, and `names` replaces every id.

mod binding;
mod card;
mod content;
mod door;
mod exchange;
mod fault;
mod load;
mod names;
mod peer;

/// For the fuzz targets.
pub mod readers {
    pub use axum::http::Method;

    pub use crate::binding::{Binding, Call};
    pub use crate::content::{Answer, Content};
}

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::routing::any;
use tiltyard_live::Gateway;
use tiltyard_web::Access;

use crate::load::{Load, OpenTasks};
use crate::peer::Directory;

/// The most bytes in a request, an answer or a card.
const MOST_BYTES: usize = 4 << 20;

struct Switchboard {
    access: Access,
    directory: Directory,
    load: Load,
    open_tasks: OpenTasks,
    /// How long an agent may take over a request.
    timeout: Duration,
}

impl Switchboard {
    fn gateway(&self) -> &Gateway {
        &self.access.gateway
    }
}

pub fn router(access: Access, timeout: Duration) -> Router {
    let (directory, load, open_tasks) = Default::default();
    let board = Arc::new(Switchboard { access, directory, load, open_tasks, timeout });
    Router::new().route("/a2a/{*route}", any(door::answer)).with_state(board)
}
