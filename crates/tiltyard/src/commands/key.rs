use std::path::Path;

use clap::{Args, Subcommand};
use serde_json::json;
use tiltyard_input::{Problem, Source};
use tiltyard_ledger::PublicKey;
use tiltyard_live::OPERATOR;
use tiltyard_runs::{Error, Store};

use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::files::names_a_file;
use crate::terminal::{print, print_json, table, timestamp};

#[derive(Args)]
pub struct KeyArgs {
    #[command(subcommand)]
    command: Option<KeyCommand>,
}

#[derive(Subcommand)]
enum KeyCommand {
    /// List the keys that have signed this ledger, oldest first
    List,
    /// Hand every run over to a new key, and delete the old one
    Rotate {
        /// Only make the new key, signing.key.next, so that it can be copied to the other replicas first
        #[arg(long)]
        prepare: bool,
    },
}

pub fn key(common: &Common, args: &KeyArgs) -> Result<Exit, Failure> {
    let mut store = Store::open(&common.home)?;
    let key = match args.command {
        None => store.ledger.public_key(),
        Some(KeyCommand::Rotate { prepare: true }) => store.ledger.prepare_key().map_err(Error::from)?,
        Some(KeyCommand::Rotate { prepare: false }) => store.rotate_key(OPERATOR)?,
        Some(KeyCommand::List) => {
            let keys = store.ledger.keys().map_err(Error::from)?;
            if common.json {
                let keys = keys.iter().map(|(key, since_ms)| json!({"key": key, "since_ms": since_ms}));
                print_json(&json!({"keys": Vec::from_iter(keys)}))?;
            } else {
                let since =
                    |ms: &Option<i64>| ms.map(|ms| format!("since {}", timestamp(ms))).unwrap_or_default();
                print(table(keys.iter().map(|(key, ms)| vec![key.to_string(), since(ms)])))?;
            }
            return Ok(Exit::Done);
        }
    };
    if common.json { print_json(&json!({"key": key})) } else { print(key.to_string()) }?;
    Ok(Exit::Done)
}

pub(super) fn read_key(given: &str) -> Result<PublicKey, Problem> {
    key_text(given)?
        .trim()
        .parse()
        .map_err(|fault: tiltyard_ledger::Error| Problem::new("--key", fault.to_string(), fault.hint()))
}

/// `--key` takes a key, or a file that holds it.
pub(super) fn key_text(given: &str) -> Result<String, Problem> {
    let path = Path::new(given);
    Ok(if names_a_file(path) { Source::read(path, Source::CONFIG_LIMIT)?.text } else { given.to_owned() })
}
