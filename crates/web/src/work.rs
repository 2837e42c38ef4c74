//! Requests that are under way: their threads, their number, and whether their client is still there.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::http::StatusCode;
use parking_lot::Mutex;

use crate::Rejection;

/// For work that waits for the disk, the guard or a person.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Rejection> + Send + 'static,
) -> Result<T, Rejection> {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| {
        Err(Rejection::new(StatusCode::SERVICE_UNAVAILABLE, "the request was not finished", "send it again"))
    })
}

/// Sets its flag when it is dropped, as a request's future is when the client hangs up.
pub struct CancelOnDrop(pub Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// How many requests each caller has under way.
pub struct Load<K> {
    counts: Arc<Mutex<HashMap<K, usize>>>,
    most_of_one: usize,
    most_of_all: usize,
}

/// Counts until it is dropped.
pub struct Slot<K: Eq + Hash> {
    counts: Arc<Mutex<HashMap<K, usize>>>,
    caller: K,
}

impl<K: Clone + Eq + Hash> Load<K> {
    pub fn new(most_of_one: usize, most_of_all: usize) -> Self {
        Self { counts: Arc::default(), most_of_one, most_of_all }
    }

    /// `None` while there is no room.
    pub fn admit(&self, caller: K) -> Option<Slot<K>> {
        let mut counts = self.counts.lock();
        let own = counts.get(&caller).copied().unwrap_or(0);
        if own >= self.most_of_one || counts.values().sum::<usize>() >= self.most_of_all {
            return None;
        }
        counts.insert(caller.clone(), own + 1);
        Some(Slot { counts: Arc::clone(&self.counts), caller })
    }
}

impl<K: Eq + Hash> Drop for Slot<K> {
    fn drop(&mut self) {
        let mut counts = self.counts.lock();
        match counts.get_mut(&self.caller) {
            Some(count) if *count > 1 => *count -= 1,
            _ => _ = counts.remove(&self.caller),
        }
    }
}
