//! `ledger`: where it is kept, and for how long.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};
use serde_json::{Value, json};
use tiltyard_input::{Problem, count};
use tiltyard_live::{OPERATOR, State};
use tiltyard_runs::{Error, Expired, Store, UPKEEP};

use super::evidence;
use crate::args::Common;
use crate::args::values::duration;
use crate::chores;
use crate::exit::{Exit, Failure};
use crate::terminal::{fact_table, print, print_json};

const DAY: Duration = Duration::from_hours(24);

#[derive(Args)]
pub struct LedgerArgs {
    #[command(subcommand)]
    command: Option<LedgerCommand>,
}

#[derive(Subcommand)]
enum LedgerCommand {
    /// Say where the ledger is, and how much it holds
    Status,
    /// Move the ledger and the shared state from SQLite to PostgreSQL, and use them there
    Move {
        /// An empty database, as postgres://USER@HOST:PORT/DATABASE; PGPASSWORD can hold the password
        url: String,
    },
    /// Move older events to Parquet files, in a folder or on S3
    Archive {
        /// Such as 7d [default: `archive_after_days` in storage.yaml, or 30d]
        #[arg(long, value_name = "TIME", value_parser = duration)]
        older_than: Option<Duration>,
    },
    /// Erase the content of old traces for good, and sign a record of that
    Expire {
        /// Such as 90d [default: `retention_days` in storage.yaml, or 184d]
        #[arg(long, value_name = "TIME", value_parser = duration)]
        older_than: Option<Duration>,
        /// Say what would be erased, and stop
        #[arg(long)]
        dry_run: bool,
        /// Erase even what is less than a day old
        #[arg(long)]
        yes: bool,
    },
    /// Sign the state of the whole ledger, to be kept somewhere else
    Anchor {
        #[command(flatten)]
        witness: WitnessArg,
        /// The file to write [default: standard output, unless there is a witness]
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Check every run's hashes and signatures, and that nothing anchored has been changed or removed
    Verify {
        #[command(flatten)]
        witness: WitnessArg,
        /// An anchor that was kept elsewhere; it may be repeated
        #[arg(long = "anchor", value_name = "FILE")]
        anchors: Vec<PathBuf>,
        /// The public key that must have signed it, or a file that holds it [default: the home's]
        #[arg(long, value_name = "KEY|FILE")]
        key: Option<String>,
    },
    /// Prove that one event is in the ledger, showing no other
    Inclusion {
        /// Such as latest.3:7
        #[arg(value_name = "TRACE:STEP")]
        event: String,
        /// Prove it against this earlier anchor [default: a new one]
        #[arg(long, value_name = "FILE")]
        anchor: Option<PathBuf>,
        /// The file to write [default: standard output]
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Prove that the ledger still holds all that an earlier anchor covers
    Consistency {
        /// A file that `ledger anchor` wrote
        anchor: PathBuf,
        /// The file to write [default: standard output]
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct WitnessArg {
    /// The folder or s3:// address that keeps the anchors [default: `witness` in storage.yaml]
    #[arg(long, value_name = "PLACE")]
    pub witness: Option<String>,
}

pub fn ledger(common: &Common, args: &LedgerArgs) -> Result<Exit, Failure> {
    let mut store = Store::open(&common.home)?;
    let (document, text) = match args.command.as_ref().unwrap_or(&LedgerCommand::Status) {
        LedgerCommand::Status => status(&store)?,
        LedgerCommand::Move { url } => {
            State::move_home(&common.home, url)?;
            let (document, text) = status(&Store::open(&common.home)?)?;
            let next = "storage.yaml now names the database. Start any running process again; the SQLite files can then be deleted.";
            (document, format!("Moved, and every run checked there.\n{text}\n{next}"))
        }
        LedgerCommand::Archive { older_than } => {
            let _claim = store.claim(UPKEEP)?;
            let moved = store.archive(older_than.unwrap_or(store.storage.archive_after()))?;
            let folder = store.ledger.archive_folder().map_err(Error::from)?;
            let (events, files) =
                (count(moved.entries as usize, "event"), count(moved.files as usize, "file"));
            let text = format!("Moved {events} to {files} in {folder}");
            (json!({"entries": moved.entries, "files": moved.files, "folder": folder}), text)
        }
        LedgerCommand::Expire { older_than: Some(age), dry_run: false, yes: false } if *age < DAY => {
            let cause = format!("this is {} seconds, and erasing cannot be undone", age.as_secs());
            return Err(Problem::new("--older-than", cause, "write days as 90d, or add --yes").into());
        }
        LedgerCommand::Expire { older_than, dry_run, .. } => expire(&mut store, *older_than, *dry_run)?,
        LedgerCommand::Anchor { witness, out } => {
            return evidence::anchor(common, &store, witness, out.as_deref());
        }
        LedgerCommand::Verify { witness, anchors, key } => {
            return evidence::verify_ledger(common, &store, witness, anchors, key.as_deref());
        }
        LedgerCommand::Inclusion { event, anchor, out } => {
            return evidence::inclusion(common, &store, event, anchor.as_deref(), out.as_deref());
        }
        LedgerCommand::Consistency { anchor, out } => {
            return evidence::consistency(common, &store, anchor, out.as_deref());
        }
    };
    if common.json { print_json(&document) } else { print(text) }?;
    Ok(Exit::Done)
}

fn status(store: &Store) -> Result<(Value, String), Error> {
    let (status, mut unsent) = (store.ledger.status()?, json!({}));
    let days = store.storage.retention().map(|age| age.as_secs() / DAY.as_secs());
    let mut rows = vec![
        ("Database", format!("{}, format {}", status.database, status.format)),
        ("Runs", status.runs.to_string()),
        ("Events", format!("{}, of which {} archived", status.entries, status.archived_entries)),
        ("Checkpoints", status.checkpoints.to_string()),
        ("Retention", days.map_or("forever".to_owned(), |days| format!("{days} days"))),
        ("Erased traces", status.erased_traces.to_string()),
    ];
    for sink in chores::sinks(&store.storage.nats, &store.storage.otlp) {
        let behind = status.entries.saturating_sub(store.ledger.cursor(sink.name())?.cast_unsigned());
        rows.push(("Not yet sent", format!("{behind} to {}", sink.name().to_uppercase())));
        unsent[sink.name()] = json!(behind);
    }
    let mut document = json!(status);
    tiltyard_runs::merge(&mut document, json!({"retention_days": days, "unsent": unsent}));
    Ok((document, fact_table(rows)))
}

fn expire(store: &mut Store, age: Option<Duration>, is_dry: bool) -> Result<(Value, String), Error> {
    let kept = || {
        Problem::new(
            "storage.yaml",
            "`retention_days` is `forever`",
            "give --older-than to erase all the same",
        )
    };
    let (age, _claim) = (age.or(store.storage.retention()).ok_or_else(kept)?, store.claim(UPKEEP)?);
    let runs = match is_dry {
        true => store
            .due_to_expire(age)?
            .into_iter()
            .map(|(run_id, due)| Expired { run_id, traces: due.len() })
            .collect(),
        false => store.expire(age, OPERATOR)?,
    };
    let verb = if is_dry { "Would erase" } else { "Erased" };
    let lines = runs.iter().map(|run| format!("{verb} {} of run {}", count(run.traces, "trace"), run.run_id));
    let text =
        lines.reduce(|all, line| all + "\n" + &line).unwrap_or_else(|| "Nothing is so old.".to_owned());
    Ok((json!({"erased": !is_dry, "runs": runs}), text))
}
