//! What became of a call that a person edited. The approval only says that it was used; the ledger knows the rest.

use std::path::Path;

use tiltyard_input::Problem;
use tiltyard_runs::Store;
use tiltyard_trace::{Body, Decision, Event, Reason, RunKind, Verdict};

use crate::{Approval, ApprovalStatus};

/// Follows the person's name in the answer to the original call. The next proposal is the edited one.
pub const WHO_EDITED: &str = ", who edited it";

impl Approval {
    /// Why the guard denied the edited call. `None` if it did not, or if the record does not show it.
    pub fn denial_of_edit(&self, home: &Path) -> Result<Option<Vec<Reason>>, Problem> {
        if self.status != ApprovalStatus::Used || self.edited_args.is_none() {
            return Ok(None);
        }
        let store = Store::open(home)?;
        for trace in self.traces_of_repeat(&store)? {
            // One that has been erased shows nothing.
            let Ok(revealed) = store.revealed(&trace) else { continue };
            if let Some(verdict) = self.verdict_on_edit(&revealed.events) {
                let is_denied = verdict.decision == Decision::Deny && !verdict.observed_only;
                return Ok(is_denied.then(|| verdict.reasons.clone()));
            }
        }
        Ok(None)
    }

    /// Its own, and those of the doors that were started while it counted, oldest first.
    fn traces_of_repeat(&self, store: &Store) -> Result<Vec<String>, Problem> {
        let mut traces = vec![self.trace.clone()];
        for run in store.run_rows()?.iter().rev().filter(|run| self.counted_at(run.started_ms)) {
            if store.info(&run.id)?.is_some_and(|info| matches!(info.kind, RunKind::Live { .. })) {
                traces.extend(store.board(&run.id)?.episodes().map(|episode| episode.id.to_string()));
            }
        }
        Ok(traces)
    }

    fn verdict_on_edit<'a>(&self, events: &'a [Event]) -> Option<&'a Verdict> {
        let is_own = |event: &&Event| {
            event.agent.as_ref() == Some(&self.agent) && event.time.is_some_and(|time| self.counted_at(time))
        };
        let mut follows_edit = false;
        for event in events.iter().filter(is_own) {
            match &event.body {
                Body::Approval { by, .. } => follows_edit = by.ends_with(WHO_EDITED),
                Body::Proposed { action, verdict } if follows_edit => {
                    let (tool, args) = action.as_call().unwrap_or_default();
                    if tool == self.tool && Some(&*args) == self.edited_args.as_ref() {
                        return Some(verdict);
                    }
                    follows_edit = false;
                }
                _ => {}
            }
        }
        None
    }

    fn counted_at(&self, time_ms: i64) -> bool {
        (self.created_ms..=self.expires_ms).contains(&time_ms)
    }
}
