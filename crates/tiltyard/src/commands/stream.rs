use std::sync::atomic::Ordering;

use clap::Args;
use serde_json::json;
use tiltyard_input::{Problem, count};
use tiltyard_runs::{Error, Store};
use tiltyard_stream::{Sink, Tail};

use crate::args::Common;
use crate::args::nats::NatsArg;
use crate::args::values::web_address;
use crate::chores;
use crate::exit::{Exit, Failure, interrupt_flag};
use crate::terminal::{log, print, print_json};

#[derive(Args)]
pub struct StreamArgs {
    #[command(flatten)]
    nats: NatsArg,
    /// An OTLP/HTTP collector, which gets the events as logs [default: `otlp` in the home's storage.yaml]
    #[arg(long, value_name = "URL", value_parser = web_address)]
    otlp: Option<String>,
    /// Stop once all that is recorded has been sent, or at the first error
    #[arg(long)]
    once: bool,
    /// Send all the events again, from the first
    #[arg(long)]
    from_start: bool,
}

pub fn stream(common: &Common, args: &StreamArgs) -> Result<Exit, Failure> {
    let store = Store::open(&common.home)?;
    let sinks = match chores::sinks(&args.nats.nats, &args.otlp) {
        none if none.is_empty() => chores::sinks(&store.storage.nats, &store.storage.otlp),
        given => given,
    };
    if sinks.is_empty() {
        return Err(Problem::new(
            "",
            "there is nowhere to send events",
            "give --nats or --otlp, here or in storage.yaml",
        )
        .into());
    }
    for sink in sinks.iter().filter(|_| args.from_start) {
        let _tail = open(&store, sink)?;
        store.ledger.set_cursor(sink.name(), 0).map_err(Error::from)?;
    }
    if !args.once {
        let interrupted = interrupt_flag();
        sinks.into_iter().try_for_each(|sink| chores::stream(&common.home, sink))?;
        log("Sending events as they are recorded.");
        while !interrupted.load(Ordering::Relaxed) {
            std::thread::sleep(chores::STREAM_POLL);
        }
        return Ok(Exit::Interrupted);
    }
    let (mut sent, mut lines) = (json!({}), Vec::new());
    for sink in &sinks {
        let tail = open(&store, sink)?;
        let events = std::iter::from_fn(|| tail.step(&store.ledger).transpose()).sum::<Result<usize, _>>()?;
        sent[sink.name()] = json!(events);
        lines.push(format!("Sent {} to {}.", count(events, "event"), sink.name().to_uppercase()));
    }
    if common.json { print_json(&json!({"sent": sent})) } else { print(lines.join("\n")) }?;
    Ok(Exit::Done)
}

fn open(store: &Store, sink: &Sink) -> Result<Tail, Problem> {
    let taken = || {
        Problem::new(
            sink.name(),
            "another process is sending these events",
            "leave it to that one, or stop it",
        )
    };
    Tail::open(&store.ledger, sink)?.ok_or_else(taken)
}
