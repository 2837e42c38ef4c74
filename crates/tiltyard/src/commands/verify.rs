use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use clap::Args;
use serde_json::json;
use tiltyard_input::Problem;
use tiltyard_ledger::{Evidence, Verified, VerifyError};
use tiltyard_runs::{Error, Store, VerifiedRun, merge, run_json, verify_file};
use tiltyard_trace::RunKind;

use super::evidence;
use super::key::read_key;
use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::files::names_a_file;
use crate::terminal::results::results_text;
use crate::terminal::{one_line, print, print_json};

#[derive(Args)]
pub struct VerifyArgs {
    /// A bundle, an anchor or a proof; `-` for a bundle on standard input; or a run of this home
    #[arg(value_name = "FILE|RUN")]
    target: String,
    /// The public key that must have signed it, or a file that holds it
    #[arg(long, value_name = "KEY|FILE")]
    key: Option<String>,
}

pub fn verify(common: &Common, VerifyArgs { target, key }: &VerifyArgs) -> Result<Exit, Failure> {
    let key = key.as_deref().map(read_key).transpose()?;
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
            print_verified(common, target, &verified, key.is_some() || !is_file)?;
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

fn print_verified(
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

/// What to tell whoever has just written a bundle, an anchor or a proof.
pub(super) fn how_to_check(file: &impl Display, key: &impl Display) -> String {
    format!(
        "Anyone can check it with `tiltyard verify {file} --key KEY`. Give them the key by another route: {key}"
    )
}
