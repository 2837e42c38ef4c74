//! Scored runs, kept so that paging through one does not score it again.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use tiltyard_runs::{Error, Past, Store};

const MOST_KEPT: usize = 8;

/// The runs that were read last, each with how far it had been written.
#[derive(Default)]
pub struct Boards(Mutex<VecDeque<(Extent, Arc<Past>)>>);

/// Its traces, and the steps of its own.
type Extent = (usize, u32);

impl Boards {
    /// Not for live traffic, whose traces grow.
    pub fn get(&self, store: &Store, run: &str) -> Result<Arc<Past>, Error> {
        let extent = (store.ledger.traces(run)?.len(), store.ledger.length(run)?);
        if let Some((_, past)) =
            self.0.lock().iter().find(|(then, past)| past.board.run_id == run && *then == extent)
        {
            return Ok(Arc::clone(past));
        }
        let past = Arc::new(Past { board: store.board(run)?, pins: store.pins(run)? });
        let mut kept = self.0.lock();
        kept.retain(|(_, other)| other.board.run_id != run);
        kept.push_front((extent, Arc::clone(&past)));
        kept.truncate(MOST_KEPT);
        Ok(past)
    }
}
