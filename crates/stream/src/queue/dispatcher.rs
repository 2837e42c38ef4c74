//! The run's side of the queue.

use std::collections::HashMap;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Once, Weak};
use std::thread;
use std::time::{Duration, Instant};

use async_nats::jetstream::consumer::{PullConsumer, pull};
use async_nats::jetstream::message::PublishMessage;
use futures_util::StreamExt;
use parking_lot::Mutex;
use tiltyard_input::Problem;
use tiltyard_runs::{Plan, unpack};
use tiltyard_trace::Event;

use super::{ANSWERS, Answer, KEPT_FOR, OUTAGE, POLL, Queue, TASKS, Ticket, WORKERS, compress};

/// After this long with no answer, the user is told if no worker has taken a task.
const WARN_AFTER: Duration = Duration::from_secs(5);

type Waiter = Sender<Result<Vec<u8>, Problem>>;

pub struct Dispatcher {
    queue: Queue,
    sitting: String,
    /// By episode, until its first answer.
    waiters: Mutex<HashMap<usize, Waiter>>,
    warned: Once,
}

impl Dispatcher {
    pub fn open(address: &str, plan: &Plan) -> Result<Arc<Self>, Problem> {
        let queue = Queue::open(address)?;
        let random = getrandom::u64()
            .map_err(|fault| tiltyard_runs::Error::from(tiltyard_ledger::Error::Random(fault)))?;
        let sitting = format!("{random:016x}");
        queue.put(&sitting, &compress(&plan.pack()?))?;
        let filter_subject = format!("{ANSWERS}.{sitting}.*");
        let config = pull::Config { filter_subject, inactive_threshold: KEPT_FOR, ..Default::default() };
        let answers = queue.consumer(&queue.answers, &sitting, config)?;
        let dispatcher = Arc::new(Self { queue, sitting, waiters: Mutex::default(), warned: Once::new() });
        let watched = Arc::downgrade(&dispatcher);
        let started = thread::Builder::new().spawn(move || collect(&watched, &answers));
        started.map_err(Problem::no_thread)?;
        Ok(dispatcher)
    }

    /// Waits for as long as it takes a worker to come. `warn` is called at most once, if none has.
    pub fn play(&self, number: usize, warn: impl Fn()) -> Result<Vec<Event>, Problem> {
        let (Self { queue, sitting, .. }, (waiter, answers)) = (self, mpsc::channel());
        self.waiters.lock().insert(number, waiter);
        let ticket =
            Ticket { version: env!("CARGO_PKG_VERSION").to_owned(), sitting: sitting.clone(), number };
        queue.retry(async || {
            let message = PublishMessage::build().message_id(format!("{sitting}.{number}"));
            let message = message.payload(serde_json::to_vec(&ticket)?.into());
            Ok(queue.nats.jetstream.send_publish(format!("{TASKS}.{sitting}"), message).await?.await?)
        })?;
        let packed = match answers.recv_timeout(WARN_AFTER) {
            Err(RecvTimeoutError::Timeout) => {
                self.warned.call_once(|| {
                    let busy = queue
                        .nats
                        .ask(async { Ok(queue.tasks.consumer_info(WORKERS).await?.num_ack_pending) });
                    if busy.unwrap_or(0) == 0 {
                        warn();
                    }
                });
                answers.recv().ok()
            }
            answer => answer.ok(),
        };
        // One that is too large for a message is in the bucket.
        let packed = match packed.ok_or_else(|| queue.damaged())?? {
            empty if empty.is_empty() => queue.get(&format!("{sitting}.{number}"))?.unwrap_or_default(),
            packed => packed,
        };
        match serde_json::from_str::<Answer>(&queue.decompress(&packed)?).map_err(|_| queue.damaged())? {
            Ok(events) => Ok(unpack(&events)?),
            Err((cause, fix)) => Err(Problem::new(format!("the worker of episode {number}"), cause, fix)),
        }
    }

    /// Takes back the tasks that nobody has begun. What cannot be removed now expires.
    pub fn close(&self) {
        let Self { queue, sitting, .. } = self;
        _ = queue.nats.ask(async {
            queue.tasks.purge().filter(format!("{TASKS}.{sitting}")).await?;
            queue.answers.delete_consumer(sitting).await?;
            queue.answers.purge().filter(format!("{ANSWERS}.{sitting}.*")).await?;
            Ok(queue.bucket.delete(sitting).await?)
        });
    }

    fn take_answers(&self, answers: &PullConsumer) -> Result<(), Problem> {
        self.queue.nats.ask(async {
            // A pull gets no reply at all from a server that has lost the queue.
            self.queue.answers.consumer_info(&self.sitting).await?;
            let mut batch = answers.batch().max_messages(1000).expires(POLL).messages().await?;
            while let Some(message) = batch.next().await.transpose()? {
                let number = message.subject.rsplit('.').next().and_then(|number| number.parse().ok());
                if let Some(waiter) = number.and_then(|number| self.waiters.lock().remove(&number)) {
                    _ = waiter.send(Ok(message.payload.to_vec()));
                }
                message.ack().await?;
            }
            Ok(())
        })
    }
}

fn collect(dispatcher: &Weak<Dispatcher>, answers: &PullConsumer) {
    let mut last_heard = Instant::now();
    while let Some(dispatcher) = dispatcher.upgrade() {
        match dispatcher.take_answers(answers) {
            Ok(()) => last_heard = Instant::now(),
            Err(_) if last_heard.elapsed() < OUTAGE => thread::sleep(POLL / 4),
            Err(problem) => {
                dispatcher
                    .waiters
                    .lock()
                    .drain()
                    .for_each(|(_, waiter)| _ = waiter.send(Err(problem.clone())));
                thread::sleep(POLL);
            }
        }
    }
}
