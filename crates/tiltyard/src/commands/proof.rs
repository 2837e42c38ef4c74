//! `export`, `verify` and `key`.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use clap::Subcommand;
use serde_json::json;
use tiltyard_input::{Problem, Source, count};
use tiltyard_ledger::{Evidence, PublicKey, Verified, VerifyError};
use tiltyard_live::OPERATOR;
use tiltyard_runs::{Error, Store, VerifiedRun, verify_file};
use tiltyard_trace::RunKind;

use super::evidence;
use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::files::{Output, names_a_file, write_whole};
use crate::results::{merge, results_text, run_json};
use crate::terminal::{one_line, print, print_json, table, timestamp};

pub fn export(common: &Common, name: &str, out: &Path) -> Result<Exit, Failure> {
    let store = Store::open(&common.home)?;
    let run = store.find_record(name)?;
    if out == Path::new("-") || out == Path::new("/dev/stdout") {
        store.ledger.export(&run, &mut io::stdout().lock()).map_err(Error::Ledger)?;
        return Ok(Exit::Done);
    }
    let size =
        write_whole(&Output::BUNDLE, out, |file| store.ledger.export(&run, file).map_err(io::Error::other))?;
    let (file, key) = (out.display().to_string(), store.ledger.public_key().to_string());
    if common.json {
        print_json(
            &json!({"run_id": run, "file": file, "entries": size.entries, "traces": size.traces, "key": key}),
        )?;
    } else {
        print(format!(
            "Wrote run {run} to {file}: {} entries in {}.\nAnyone can check it with `tiltyard verify {file} --key KEY`. Give them the key by another route: {key}",
            size.entries,
            count(size.traces as usize, "trace")
        ))?;
    }
    Ok(Exit::Done)
}

pub fn verify(common: &Common, target: &str, key: Option<&str>) -> Result<Exit, Failure> {
    let key = key.map(read_key).transpose()?;
    let path = Path::new(target);
    let is_file = target == "-" || names_a_file(path);
    let result = if target == "-" {
        verify_file(io::stdin().lock(), key.as_ref())
    } else if is_file {
        let file = File::open(path).map_err(|fault| {
            Problem::new(target, fault.to_string(), "give a bundle's path, or a run's id")
        })?;
        let mut file = BufReader::new(file);
        if file.fill_buf().is_ok_and(Evidence::begins) {
            return evidence::verify_file(common, path, key.as_ref());
        }
        verify_file(file, key.as_ref())
    } else {
        let store = Store::open(&common.home)?;
        store.verify(&store.find_record(target)?, key.as_ref())
    };
    match result {
        Ok(verified) => {
            print_proof(common, target, &verified, key.is_some() || !is_file)?;
            Ok(Exit::Done)
        }
        Err(fault) => unverified(common, target, fault),
    }
}

pub(super) fn unverified(common: &Common, target: &str, fault: VerifyError) -> Result<Exit, Failure> {
    match fault {
        VerifyError::Broken(breach) if common.json => {
            print_json(&json!({"verified": false, "breach": breach}))?
        }
        VerifyError::Broken(breach) => print(format!("NOT VERIFIED: {target}: {breach}"))?,
        VerifyError::Unreadable(fault) => return Err(Error::Ledger(fault).into()),
    }
    Ok(Exit::Failed)
}

fn print_proof(
    common: &Common,
    target: &str,
    verified: &VerifiedRun,
    is_pinned: bool,
) -> Result<(), Problem> {
    let VerifiedRun { record: Verified { run, key, first_key, entries, erased, .. }, board } = verified;
    if common.json {
        let mut document = json!({
            "verified": true, "key": key, "first_key": first_key, "key_pinned": is_pinned,
            "entries": entries, "erased": erased,
        });
        merge(&mut document, board.as_ref().map_or(json!({"run_id": run}), run_json));
        return print_json(&document);
    }
    // Live traffic is recorded with no scores.
    let has_scores = board.as_ref().is_some_and(|board| !matches!(board.info.kind, RunKind::Live { .. }));
    let scores = if has_scores { ", and every score was recomputed from them" } else { "" };
    let mut lines = vec![format!("Verified: {entries} entries are whole and in order{scores}.")];
    if *erased > 0 {
        lines.push(format!("The content of {erased} of them was erased, as a signed checkpoint says."));
    }
    lines.push(match key == first_key {
        true => format!("Signed by {key}"),
        false => format!("Begun by {first_key}, and handed over to {key}"),
    });
    lines.extend([key_origin(is_pinned).to_owned(), String::new()]);
    lines.push(board.as_ref().map_or_else(|| format!("Run {}", one_line(run)), results_text));
    if board.is_some() && target != "-" {
        lines.push(format!("\n`tiltyard show {}` says what happened.", one_line(target)));
    }
    print(lines.join("\n"))
}

pub(super) fn key_origin(is_pinned: bool) -> &'static str {
    match is_pinned {
        true => "The key that was expected signed it.",
        false => "The key came from the file itself, so this does not show who made it. Pin it with --key.",
    }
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

#[derive(Subcommand)]
pub enum KeyCommand {
    /// List the keys that have signed this ledger, oldest first
    List,
    /// Hand every run over to a new key, and delete the old one
    Rotate {
        /// Only make the new key, signing.key.next, so that it can be copied to the other replicas first
        #[arg(long)]
        prepare: bool,
    },
}

pub fn key(common: &Common, command: Option<KeyCommand>) -> Result<Exit, Failure> {
    let mut store = Store::open(&common.home)?;
    let key = match command {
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
