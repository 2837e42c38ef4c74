//! Following the ledger, and passing each event on at least once.
//!
//! The ledger is the buffer: its cursor moves only once the other side has confirmed, so an outage loses nothing.

use std::collections::HashMap;
use std::time::Duration;

use async_nats::jetstream::message::PublishMessage;
use async_nats::jetstream::stream::Config;
use futures_util::future::try_join_all;
use serde_json::json;
use tiltyard_input::Problem;
use tiltyard_ledger::{Claim, Ledger, Record};
use tiltyard_runs::Error;

use crate::nats::{Fault, Nats};
use crate::otlp::Collector;

const STREAM: &str = "TILTYARD_EVENTS";
const SUBJECT: &str = "tiltyard.events";
const KEPT_FOR: Duration = Duration::from_hours(7 * 24);

#[derive(Clone)]
pub enum Sink {
    Nats(String),
    Otlp(String),
}

impl Sink {
    /// Its cursor goes by this, so a server that moves to another address gets no event again.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Nats(_) => "nats",
            Self::Otlp(_) => "otlp",
        }
    }
}

pub struct Tail {
    name: &'static str,
    client: Client,
    claim: Claim,
}

enum Client {
    Nats(Box<Nats>),
    Otlp(Collector),
}

impl Tail {
    /// `None` while another process is doing this. After an error, open another.
    pub fn open(ledger: &Ledger, sink: &Sink) -> Result<Option<Self>, Problem> {
        let name = sink.name();
        let Some(claim) = ledger.claim(&format!("stream-{name}")).map_err(Error::from)? else {
            return Ok(None);
        };
        let client = match sink {
            Sink::Otlp(address) => Client::Otlp(Collector::new(address)?),
            Sink::Nats(address) => {
                let (nats, subjects) = (Nats::connect(address)?, vec![format!("{SUBJECT}.>")]);
                let config =
                    Config { name: STREAM.to_owned(), subjects, max_age: KEPT_FOR, ..Config::default() };
                nats.ask(async { Ok(nats.jetstream.get_or_create_stream(config).await?) })?;
                Client::Nats(nats.into())
            }
        };
        Ok(Some(Self { name, client, claim }))
    }

    /// Passes on some of what is new, and gives how many events. `None` when nothing is new.
    pub fn step(&self, ledger: &Ledger) -> Result<Option<usize>, Problem> {
        let mut records =
            ledger.cursor(self.name).and_then(|place| ledger.tail(place)).map_err(Error::from)?;
        let Some(last) = records.last().map(|last| last.place) else { return Ok(None) };
        if !self.claim.is_held() {
            return Err(Problem::new(self.name, "the database lost this stream's lock", "start it again"));
        }
        records.retain(|record| record.content.is_some());
        match &self.client {
            Client::Nats(nats) => publish(nats, &records)?,
            Client::Otlp(collector) => collector.send(&records)?,
        }
        ledger.set_cursor(self.name, last).map_err(Error::from)?;
        Ok(Some(records.len()))
    }
}

/// In waves with one event of each trace. If two were under way together, the later could arrive and the earlier not.
fn publish(nats: &Nats, records: &[Record]) -> Result<(), Problem> {
    let (mut waves, mut counts) = (Vec::<Vec<&Record>>::new(), HashMap::<&str, usize>::new());
    for record in records {
        let count = counts.entry(&record.trace).or_default();
        waves.resize_with(waves.len().max(*count + 1), Vec::new);
        waves[*count].push(record);
        *count += 1;
    }
    let send = async |record: &&Record| {
        // The server drops a copy that comes soon after the first.
        let message = PublishMessage::build().message_id(hex::encode(record.hash));
        let message = message.payload(payload(record, nats.most_bytes()).into());
        Ok::<_, Fault>(
            nats.jetstream.send_publish(format!("{SUBJECT}.{}", record.kind), message).await?.await?,
        )
    };
    waves.iter().try_for_each(|wave| nats.ask(try_join_all(wave.iter().map(&send))).map(drop))
}

/// The event is null if it is too large.
fn payload(record: &Record, most_bytes: usize) -> String {
    let Record { place, run, trace, seq, time_ms, kind, hash, content, .. } = record;
    let mut text = json!({"place": place, "run": run, "trace": trace, "seq": seq, "time_ms": time_ms, "kind": kind, "hash": hex::encode(hash)}).to_string();
    // The event goes in as the very bytes that were signed, in the place of the closing brace.
    text.pop();
    let event = content.as_deref().filter(|content| text.len() + content.len() < most_bytes);
    format!("{text},\"event\":{}}}", event.unwrap_or("null"))
}
