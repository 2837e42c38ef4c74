//! A few slow jobs at a time, with an interrupt that waits for none of them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use tiltyard_input::Problem;

use crate::Error;

const INTERRUPT_POLL: Duration = Duration::from_millis(50);

/// How a sitting of judges goes about its work. None of it changes an answer.
pub struct Pace<'a> {
    pub concurrency: usize,
    pub interrupted: &'a AtomicBool,
    /// Hears of each job that is done.
    pub progress: &'a mut dyn FnMut(),
}

impl Pace<'_> {
    /// The results in the order of their items. After an interrupt, only those that had come.
    pub(crate) fn map<T: Send + 'static, R: Send + 'static>(
        &mut self,
        items: impl Iterator<Item = Result<T, Error>>,
        work: impl Fn(T) -> R + Send + Sync + 'static,
    ) -> Result<Vec<R>, Error> {
        let (work, (sender, receiver)) = (Arc::new(work), mpsc::channel());
        let (mut items, mut results, mut started) = (items.fuse(), Vec::new(), 0);
        while !self.interrupted.load(Ordering::Relaxed) {
            for item in items.by_ref().take(self.concurrency - (started - results.len())) {
                let (item, work, sender, place) = (item?, Arc::clone(&work), sender.clone(), started);
                thread::Builder::new()
                    .spawn(move || _ = sender.send((place, work(item))))
                    .map_err(Problem::no_thread)?;
                started += 1;
            }
            if started == results.len() {
                break;
            }
            if let Ok(result) = receiver.recv_timeout(INTERRUPT_POLL) {
                results.push(result);
                (self.progress)();
            }
        }
        results.sort_by_key(|(place, _)| *place);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
