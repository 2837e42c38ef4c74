//! A run's episodes, played by workers on any machine.
//!
//! The run puts its plan in a bucket, and a task for each episode on one queue that all workers share. A worker
//! answers on the run's own subject, and only then acknowledges the task. So the task of a worker that is lost goes to
//! another, and the run takes whichever answer comes first.

mod dispatcher;
mod worker;

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use async_nats::jetstream::consumer::{PullConsumer, pull};
use async_nats::jetstream::object_store::{self, GetErrorKind, ObjectStore};
use async_nats::jetstream::stream::{Config, RetentionPolicy, Stream};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};
use tiltyard_input::Problem;
use tokio::io::AsyncReadExt;

pub use self::dispatcher::Dispatcher;
pub use self::worker::{Task, Worker};
use crate::nats::{Fault, Nats};

const TASKS: &str = "tiltyard.tasks";
const ANSWERS: &str = "tiltyard.answers";
/// The one consumer of tasks, which all workers share.
const WORKERS: &str = "workers";
/// What a run that was killed leaves behind goes after this long.
const KEPT_FOR: Duration = Duration::from_hours(7 * 24);
/// A message whose taker is silent for this long is delivered again.
const ACK_WAIT: Duration = Duration::from_secs(8);
/// How long either side waits for NATS to come back.
const OUTAGE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_secs(1);
/// Of a plan or an episode.
const MOST_BYTES: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
struct Ticket {
    version: String,
    /// Names one start of a run. A resumed run has another.
    sitting: String,
    number: usize,
}

/// Its events, one on each line, or else why there are none.
type Answer = Result<String, (String, String)>;

/// What both sides use. Whichever comes first creates it.
struct Queue {
    nats: Nats,
    tasks: Stream,
    answers: Stream,
    bucket: ObjectStore,
}

impl Queue {
    fn open(address: &str) -> Result<Self, Problem> {
        let nats = Nats::connect(address)?;
        let stream = |name: &str, subject| {
            let (subjects, retention) = (vec![format!("{subject}.>")], RetentionPolicy::WorkQueue);
            let config =
                Config { name: name.to_owned(), subjects, retention, max_age: KEPT_FOR, ..Config::default() };
            nats.ask(async { Ok(nats.jetstream.get_or_create_stream(config).await?) })
        };
        let (tasks, answers) = (stream("TILTYARD_TASKS", TASKS)?, stream("TILTYARD_ANSWERS", ANSWERS)?);
        let bucket = nats.ask(async {
            let config = object_store::Config {
                bucket: "tiltyard".to_owned(),
                max_age: KEPT_FOR,
                ..Default::default()
            };
            match nats.jetstream.get_object_store(&config.bucket).await {
                Ok(bucket) => Ok(bucket),
                Err(_) => Ok(nats.jetstream.create_object_store(config).await?),
            }
        })?;
        Ok(Self { nats, tasks, answers, bucket })
    }

    fn consumer(&self, stream: &Stream, name: &str, config: pull::Config) -> Result<PullConsumer, Problem> {
        let config = pull::Config {
            durable_name: Some(name.to_owned()),
            ack_wait: ACK_WAIT,
            max_ack_pending: -1,
            ..config
        };
        self.nats.ask(async { Ok(stream.get_or_create_consumer(name, config).await?) })
    }

    /// Tries again for as long as an outage may last.
    fn retry<T>(&self, work: impl AsyncFn() -> Result<T, Fault>) -> Result<T, Problem> {
        let since = Instant::now();
        loop {
            match self.nats.ask(work()) {
                Err(_) if since.elapsed() < OUTAGE => std::thread::sleep(POLL / 4),
                done => return done,
            }
        }
    }

    fn put(&self, name: &str, packed: &[u8]) -> Result<(), Problem> {
        self.retry(async || Ok(self.bucket.put(name, &mut &*packed).await.map(drop)?))
    }

    fn get(&self, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        self.retry(async || match self.bucket.get(name).await {
            Err(fault) if fault.kind() == GetErrorKind::NotFound => Ok(None),
            object => {
                let mut packed = Vec::new();
                object?.take(MOST_BYTES).read_to_end(&mut packed).await?;
                Ok(Some(packed))
            }
        })
    }

    fn decompress(&self, packed: &[u8]) -> Result<String, Problem> {
        let mut text = String::new();
        match ZlibDecoder::new(packed).take(MOST_BYTES).read_to_string(&mut text) {
            Ok(size) if (size as u64) < MOST_BYTES => Ok(text),
            _ => Err(self.damaged()),
        }
    }

    fn damaged(&self) -> Problem {
        let cause = format!("a message is damaged, or larger than the limit of {} MiB", MOST_BYTES >> 20);
        Problem::new(
            &self.nats.name,
            cause,
            "let nothing but Tiltyard write to the subjects under `tiltyard.`",
        )
    }
}

fn compress(text: &str) -> Vec<u8> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    // Writing to memory does not fail.
    packer.write_all(text.as_bytes()).and_then(|()| packer.finish()).unwrap_or_default()
}
