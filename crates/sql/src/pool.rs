use std::iter;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::{Mutex, MutexGuard};

use crate::Db;

const MOST_CONNECTIONS: usize = 4;

/// For many threads. They share one connection to SQLite, or a few to PostgreSQL that are made when first needed.
pub struct Pool {
    connections: Vec<Mutex<Db>>,
    turn: AtomicUsize,
}

impl Pool {
    pub fn new(first: Db) -> Self {
        let all = iter::successors(Some(first), Db::another).take(MOST_CONNECTIONS);
        Self { connections: all.map(Mutex::new).collect(), turn: AtomicUsize::new(0) }
    }

    pub fn get(&self) -> MutexGuard<'_, Db> {
        self.connections.iter().find_map(Mutex::try_lock).unwrap_or_else(|| {
            let turn = self.turn.fetch_add(1, Ordering::Relaxed) % self.connections.len();
            self.connections[turn].lock()
        })
    }
}
