//! `export`, `verify` and `key`.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use serde_json::json;
use tiltyard_input::{Problem, Source};
use tiltyard_ledger::{PublicKey, VerifyError};
use tiltyard_runs::{Error, Proof, Store, verify_file};

use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::files::{Output, write_whole};
use crate::results::{merge, results_text, run_json};
use crate::terminal::{count, print, print_json};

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
            "Wrote run {run} to {file}: {} entries in {}.\nAnyone can check it with: tiltyard verify {file} --key {key}",
            size.entries,
            count(size.traces as usize, "trace")
        ))?;
    }
    Ok(Exit::Done)
}

pub fn verify(common: &Common, target: &str, key: Option<&str>) -> Result<Exit, Failure> {
    let key = key.map(read_key).transpose()?;
    let path = Path::new(target);
    let is_file = path.exists() || path.extension().is_some() || path.components().count() > 1;
    let result = if is_file {
        let file = File::open(path).map_err(|fault| {
            Problem::new(target, fault.to_string(), "give a bundle's path, or a run's id")
        })?;
        verify_file(BufReader::new(file), key.as_ref())
    } else {
        let store = Store::open(&common.home)?;
        store.verify(&store.find_record(target)?, key.as_ref())
    };
    match result {
        Ok(proof) => {
            print_proof(common, &proof, key.is_some() || !is_file)?;
            Ok(Exit::Done)
        }
        Err(VerifyError::Broken(breach)) => {
            if common.json {
                print_json(&json!({"verified": false, "breach": breach}))?;
            } else {
                print(format!("NOT VERIFIED: {target}: {breach}"))?;
            }
            Ok(Exit::Failed)
        }
        Err(VerifyError::Unreadable(fault)) => Err(Error::Ledger(fault).into()),
    }
}

fn print_proof(common: &Common, Proof { record, board }: &Proof, is_pinned: bool) -> Result<(), Problem> {
    let (entries, key) = (record.entries, record.key.to_string());
    if common.json {
        let mut document = json!({"verified": true, "key": key, "key_pinned": is_pinned, "entries": entries});
        merge(&mut document, run_json(board));
        return print_json(&document);
    }
    let origin = if is_pinned {
        "That is the key that was expected."
    } else {
        "The key came from the bundle itself, so this does not show who made it. Pin it with --key."
    };
    print(format!(
        "{}\n\nVerified: {entries} entries are whole and in order, and every score was recomputed from them.\n\
         Signed by {key}\n{origin}",
        results_text(board)
    ))
}

fn read_key(given: &str) -> Result<PublicKey, Problem> {
    let path = Path::new(given);
    let text = if path.exists() { Source::read(path, Source::CONFIG_LIMIT)?.text } else { given.to_owned() };
    text.trim()
        .parse()
        .map_err(|fault: tiltyard_ledger::Error| Problem::new("--key", fault.to_string(), fault.hint()))
}

pub fn key(common: &Common) -> Result<Exit, Failure> {
    let key = Store::open(&common.home)?.ledger.public_key().to_string();
    if common.json { print_json(&json!({"key": key})) } else { print(key) }?;
    Ok(Exit::Done)
}
