//! A worker's side of the queue.

use std::time::Duration;

use async_nats::jetstream::consumer::{PullConsumer, pull};
use async_nats::jetstream::{AckKind, Message};
use futures_util::StreamExt;
use tiltyard_input::Problem;
use tiltyard_runs::Plan;
use tiltyard_trace::Event;
use tokio::task::AbortHandle;

use super::{ANSWERS, Answer, POLL, Queue, Ticket, WORKERS, compress};

const HEARTBEAT: Duration = Duration::from_secs(2);
/// An episode that has outlived so many workers is taken for the cause.
const MOST_DELIVERIES: i64 = 5;

pub struct Worker {
    queue: Queue,
    tasks: PullConsumer,
}

/// It is this worker's until it is dropped.
pub struct Task {
    ticket: Ticket,
    message: Message,
    heartbeat: AbortHandle,
}

impl Task {
    /// The same for all the tasks of one plan.
    pub fn sitting(&self) -> &str {
        &self.ticket.sitting
    }

    pub fn number(&self) -> usize {
        self.ticket.number
    }

    /// Why it is not to be played.
    pub fn check(&self) -> Result<(), Problem> {
        let (ours, theirs) = (env!("CARGO_PKG_VERSION"), &self.ticket.version);
        if ours != theirs {
            return Err(Problem::new(
                "",
                format!("it has version {ours}, and the run {theirs}"),
                "use the same for both",
            ));
        } else if self.message.info().is_ok_and(|info| info.delivered > MOST_DELIVERIES) {
            let cause = format!("{MOST_DELIVERIES} workers were lost while they played it");
            return Err(Problem::new("", cause, "see their logs, and whether they have enough memory"));
        }
        Ok(())
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.heartbeat.abort();
    }
}

impl Worker {
    pub fn open(address: &str) -> Result<Self, Problem> {
        let queue = Queue::open(address)?;
        Ok(Self { tasks: queue.consumer(&queue.tasks, WORKERS, pull::Config::default())?, queue })
    }

    pub fn server(&self) -> &str {
        &self.queue.nats.name
    }

    /// `None` if there has been none for a second.
    pub fn next(&self) -> Result<Option<Task>, Problem> {
        self.queue.retry(async || {
            let mut batch = self.tasks.batch().max_messages(1).expires(POLL).messages().await?;
            let Some(message) = batch.next().await.transpose()? else {
                // A pull gets no reply at all from a server that has lost the queue.
                return Ok(self.queue.tasks.consumer_info(WORKERS).await.map(|_| None)?);
            };
            let is_a_name = |ticket: &Ticket| ticket.sitting.bytes().all(|byte| byte.is_ascii_alphanumeric());
            let Some(ticket) = serde_json::from_slice(&message.payload).ok().filter(is_a_name) else {
                return message.ack_with(AckKind::Term).await.map(|()| None);
            };
            let held = message.clone();
            let beat = async move {
                loop {
                    tokio::time::sleep(HEARTBEAT).await;
                    _ = held.ack_with(AckKind::Progress).await;
                }
            };
            Ok(Some(Task { ticket, message, heartbeat: tokio::spawn(beat).abort_handle() }))
        })
    }

    pub fn plan(&self, task: &Task) -> Result<Plan, Problem> {
        let gone =
            || Problem::new("", "the run's plan is no longer in NATS", "resume the run, if it has not ended");
        Ok(Plan::unpack(&self.queue.decompress(&self.queue.get(task.sitting())?.ok_or_else(gone)?)?)?)
    }

    pub fn answer(&self, task: Task, played: Result<Vec<Event>, Problem>) -> Result<(), Problem> {
        let (queue, name) = (&self.queue, format!("{}.{}", task.sitting(), task.number()));
        let answer: Answer = played.and_then(|events| Ok(tiltyard_runs::pack(&events)?)).map_err(|problem| {
            (format!("{}: {}", problem.file, problem.cause).trim_start_matches(": ").to_owned(), problem.fix)
        });
        let mut packed = compress(&serde_json::json!(answer).to_string());
        if packed.len() > queue.nats.most_bytes() {
            queue.put(&name, &std::mem::take(&mut packed))?;
        }
        queue.retry(async || {
            Ok(queue
                .nats
                .jetstream
                .publish(format!("{ANSWERS}.{name}"), packed.clone().into())
                .await?
                .await?)
        })?;
        // Without this the episode is only played once more.
        _ = queue.nats.ask(task.message.double_ack());
        Ok(())
    }
}
