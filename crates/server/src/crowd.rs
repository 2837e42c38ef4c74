//! How many requests may be under way. Each holds a thread while it waits for the disk or for a person,
//! and some threads must be left for the person's answer.

use std::collections::HashMap;
use std::sync::Arc;

use axum::http::StatusCode;
use parking_lot::Mutex;
use tiltyard_live::Caller;
use tiltyard_web::Rejection;

const MOST_OF_ONE_TOKEN: usize = 128;
const MOST_OF_ALL: usize = tiltyard_web::MOST_THREADS - 256;

/// Counts by token, where `None` is the operator's.
#[derive(Clone, Default)]
pub struct Crowd(Arc<Mutex<HashMap<Option<String>, usize>>>);

/// Counts until it is dropped.
pub struct Seat(Crowd, Option<String>);

impl Crowd {
    pub fn admit(&self, caller: &Caller) -> Result<Seat, Rejection> {
        let token = match caller {
            Caller::Operator => None,
            Caller::Agent(grant) => Some(grant.root.clone()),
        };
        let mut counts = self.0.lock();
        if counts.get(&token) >= Some(&MOST_OF_ONE_TOKEN) || counts.values().sum::<usize>() >= MOST_OF_ALL {
            let fix =
                format!("send it again soon; a token may have {MOST_OF_ONE_TOKEN}, and all {MOST_OF_ALL}");
            return Err(Rejection::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "too many requests are under way",
                fix,
            ));
        }
        *counts.entry(token.clone()).or_default() += 1;
        Ok(Seat(self.clone(), token))
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let Self(Crowd(counts), token) = self;
        counts.lock().retain(|other, count| {
            *count -= usize::from(other == token);
            *count > 0
        });
    }
}
