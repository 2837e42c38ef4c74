//! How many requests may be under way. Each holds a thread while it waits for the disk or for a person,
//! and some threads must be left for the person's answer.

use axum::http::StatusCode;
use tiltyard_live::Caller;
use tiltyard_web::Rejection;

const MOST_OF_ONE_TOKEN: usize = 128;
const MOST_OF_ALL: usize = tiltyard_web::MOST_THREADS - 256;

/// The id of a token that was issued, and not delegated. `None` is the operator's.
type Root = Option<String>;

pub type Slot = tiltyard_web::Slot<Root>;

pub struct Load(tiltyard_web::Load<Root>);

impl Default for Load {
    fn default() -> Self {
        Self(tiltyard_web::Load::new(MOST_OF_ONE_TOKEN, MOST_OF_ALL))
    }
}

impl Load {
    pub fn admit(&self, caller: &Caller) -> Result<Slot, Rejection> {
        let root = match caller {
            Caller::Operator => None,
            Caller::Agent(grant) => Some(grant.root.clone()),
        };
        self.0.admit(root).ok_or_else(|| {
            let fix =
                format!("send it again soon; a token may have {MOST_OF_ONE_TOKEN}, and all {MOST_OF_ALL}");
            Rejection::new(StatusCode::SERVICE_UNAVAILABLE, "too many requests are under way", fix)
        })
    }
}
