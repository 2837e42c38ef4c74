//! Anchors and proofs: making them, and checking them.

use std::iter;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};
use tiltyard_input::{Problem, Source, count};
use tiltyard_ledger::{Anchor, Breach, Evidence, LINE_LIMIT, Ledger, Log, PublicKey, Verified, VerifyError};
use tiltyard_runs::{Error, Store, Witness, merge};
use tiltyard_trace::read_reference;

use super::key::read_key;
use super::ledger::WitnessArg;
use super::verify::{how_to_check, key_origin, unverified};
use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::files::{Output, write_whole};
use crate::terminal::{log, one_line, print, print_json, timestamp};

const THE_LEDGER: &str = "the ledger";
/// An entry's content can double when it is quoted.
const FILE_LIMIT: u64 = 4 * LINE_LIMIT as u64;

pub fn anchor(
    common: &Common,
    store: &Store,
    witness: &WitnessArg,
    out: Option<&Path>,
) -> Result<Exit, Failure> {
    let anchored = match witness.open(store)? {
        Some(witness) => {
            witness.anchor(store, &mut Log::default()).map(|(anchor, place)| (anchor, Some(place)))
        }
        None => store.ledger.anchor(&mut Log::default(), &[]).map(|anchor| (anchor, None)),
    };
    match anchored {
        Err(fault) => unverified(common, THE_LEDGER, fault),
        Ok((anchor, Some(place))) if out.is_none() && !common.json => {
            let covered = count(anchor.size as usize, "checkpoint");
            print(place.map_or(format!("The witness has an anchor of all {covered} already."), |place| {
                format!("Anchored {covered} in {place}")
            }))?;
            Ok(Exit::Done)
        }
        Ok((anchor, _)) => hand_over(common, store, &Evidence::Anchor(anchor), out),
    }
}

pub fn inclusion(
    common: &Common,
    store: &Store,
    event: &str,
    anchor: Option<&Path>,
    out: Option<&Path>,
) -> Result<Exit, Failure> {
    let problem =
        |cause| Problem::new(event, cause, "write TRACE:STEP; `tiltyard show TRACE` lists the steps");
    let (name, step) = read_reference(event).ok_or_else(|| problem("this names no event"))?;
    let (run, episode) = name.split_at(name.find('.').unwrap_or(name.len()));
    let (trace, is_earlier) = (store.find_record(run)? + episode, anchor.is_some());
    match store.ledger.inclusion(&trace, step, anchor.map(read_anchor).transpose()?) {
        Ok(Some(proof)) => hand_over(common, store, &Evidence::Inclusion(proof.into()), out),
        Ok(None) if is_earlier => {
            Err(problem("there is no such event, or it is later than the anchor").into())
        }
        Ok(None) => Err(problem("there is no such event").into()),
        Err(fault) => unverified(common, THE_LEDGER, fault),
    }
}

pub fn consistency(
    common: &Common,
    store: &Store,
    anchor: &Path,
    out: Option<&Path>,
) -> Result<Exit, Failure> {
    match store.ledger.consistency(read_anchor(anchor)?) {
        Ok(proof) => hand_over(common, store, &Evidence::Consistency(proof.into()), out),
        Err(fault) => unverified(common, THE_LEDGER, fault),
    }
}

pub fn verify_ledger(
    common: &Common,
    store: &Store,
    witness: &WitnessArg,
    files: &[PathBuf],
    key: Option<&str>,
) -> Result<Exit, Failure> {
    let (key, runs, witness) = (key.map(read_key).transpose()?, store.all_records()?, witness.open(store)?);
    let mut anchors = files.iter().map(|file| read_anchor(file)).collect::<Result<Vec<_>, _>>()?;
    if let Some(witness) = witness {
        match witness.anchors(usize::MAX) {
            Ok(none) if none.is_empty() => {
                let fix = "check the place; `tiltyard ledger anchor` writes the first";
                return Err(Problem::new(&witness.name, "this witness has no anchor", fix).into());
            }
            Ok(kept) => anchors.extend(kept),
            Err(fault) => return unverified(common, THE_LEDGER, fault),
        }
    }
    if runs.is_empty() && !anchors.is_empty() {
        log("warning: this home is empty. If the ledger is kept elsewhere, run this there.");
    } else if runs.is_empty() {
        let fix = "--home or TILTYARD_HOME says where it is kept";
        return Err(Problem::new(common.home.display(), "this ledger holds nothing to verify", fix).into());
    }
    let check = || {
        store.ledger.hold_to(&mut Log::default(), &anchors)?;
        let counts = verify_runs(store, &runs, key.as_ref())?;
        store.ledger.verify_places().map(|()| counts)
    };
    let (entries, erased) = match check() {
        Ok(counts) => counts,
        Err(fault) => return unverified(common, THE_LEDGER, fault),
    };
    let (key, latest) =
        (key.unwrap_or(store.ledger.public_key()), anchors.iter().max_by_key(|anchor| anchor.size));
    if common.json {
        let (runs, anchors, anchored_ms) = (runs.len(), anchors.len(), latest.map(|anchor| anchor.time_ms));
        print_json(&json!({
            "verified": true, "key": key, "runs": runs, "entries": entries, "erased": erased,
            "anchors": anchors, "anchored_ms": anchored_ms,
        }))?;
    } else {
        let anchored = latest.map_or(
            "No anchor was given, so a rollback or a rewrite by the key's holder would not show.".to_owned(),
            |latest| {
                format!(
                    "It agrees with {}, the latest of {}.",
                    count(anchors.len(), "anchor"),
                    timestamp(latest.time_ms)
                )
            },
        );
        print(format!(
            "Verified: {entries} entries in {} are whole and in order, {erased} of them erased.\nSigned by {key}\n{anchored}",
            count(runs.len(), "run")
        ))?;
    }
    Ok(Exit::Done)
}

/// On every core. Gives how many entries there are, and how many are erased.
fn verify_runs(store: &Store, runs: &[String], key: Option<&PublicKey>) -> Result<(u64, u64), VerifyError> {
    let verify = |ledger: &Ledger, run: &String| {
        ledger.verify(run, key, &mut |_| Ok(())).map_err(|fault| match fault {
            VerifyError::Broken(breach) => {
                Breach { cause: format!("{} (run {run})", breach.cause), ..breach }.into()
            }
            unreadable => unreadable,
        })
    };
    let (open, next) = (store.ledger.opener(), AtomicUsize::new(0));
    let shares = rayon::broadcast(|_| {
        let mut taken = iter::from_fn(|| runs.get(next.fetch_add(1, Ordering::Relaxed))).peekable();
        if taken.peek().is_none() {
            return Ok(Vec::new());
        }
        let ledger = open()?;
        taken.map(|run| verify(&ledger, run)).collect()
    });
    let verified = shares.into_iter().collect::<Result<Vec<Vec<Verified>>, VerifyError>>()?.concat();
    Ok((verified.iter().map(|run| run.entries).sum(), verified.iter().map(|run| run.erased).sum()))
}

/// Needs no home.
pub fn verify_file(common: &Common, path: &Path, pinned: Option<&PublicKey>) -> Result<Exit, Failure> {
    let (evidence, key) = match Evidence::verify(&Source::read(path, FILE_LIMIT)?.text, pinned) {
        Ok(verified) => verified,
        Err(breach) => return unverified(common, &path.display().to_string(), breach.into()),
    };
    let covers = |anchor: &Anchor| {
        format!(
            "the anchor of {} ({}, root {})",
            timestamp(anchor.time_ms),
            count(anchor.size as usize, "checkpoint"),
            anchor.root()
        )
    };
    let (facts, text) = match &evidence {
        Evidence::Anchor(anchor) => (json!({"anchor": anchor}), format!("this is {}.", covers(anchor))),
        Evidence::Consistency(proof) => (
            json!({"anchor": proof.new, "earlier": proof.old}),
            format!("{}\nholds all of {}, unchanged.", covers(&proof.new), covers(&proof.old)),
        ),
        Evidence::Inclusion(proof) => {
            let ((kind, time_ms), content) = (proof.entry().unwrap_or_default(), proof.content.as_deref());
            let event = content.and_then(|content| serde_json::from_str::<Value>(content).ok());
            let facts = json!({"anchor": proof.anchor, "trace": proof.trace, "step": proof.seq, "kind": kind, "time_ms": time_ms, "event": event});
            let what = one_line(&format!(
                "step {} of {}, a `{kind}` recorded at {}",
                proof.seq,
                proof.trace,
                timestamp(time_ms)
            ));
            let content = content.map_or("Its content is erased, or left out.".to_owned(), one_line);
            (facts, format!("{what},\nis covered by {}.\n{content}", covers(&proof.anchor)))
        }
    };
    let mut document = json!({"verified": true, "key": key, "key_pinned": pinned.is_some()});
    merge(&mut document, facts);
    if common.json {
        print_json(&document)
    } else {
        print(format!("Verified: {text}\nSigned by {key}\n{}", key_origin(pinned.is_some())))
    }?;
    Ok(Exit::Done)
}

impl WitnessArg {
    /// The flag's folder is relative to where the command runs, and the file's to the home.
    fn open(&self, store: &Store) -> Result<Option<Witness>, Error> {
        match &self.witness {
            Some(place) => Witness::at(place, Path::new(".")).map(Some),
            None => store
                .storage
                .witness
                .as_deref()
                .map(|place| Witness::at(place, store.ledger.home()))
                .transpose(),
        }
    }
}

fn read_anchor(path: &Path) -> Result<Anchor, Problem> {
    Evidence::anchor(&Source::read(path, FILE_LIMIT)?.text).map_err(|breach| {
        Problem::new(path.display(), breach.to_string(), "give a file that `tiltyard ledger anchor` wrote")
    })
}

/// It is checked first, since it was made from rows that nothing has verified.
fn hand_over(
    common: &Common,
    store: &Store,
    evidence: &Evidence,
    out: Option<&Path>,
) -> Result<Exit, Failure> {
    let text = evidence.text();
    if let Err(breach) = Evidence::verify(&text, None) {
        return unverified(common, THE_LEDGER, breach.into());
    }
    let Some(out) = out.filter(|out| *out != Path::new("-")) else {
        return Ok(print_json(evidence).map(|()| Exit::Done)?);
    };
    let kind = match evidence {
        Evidence::Anchor(_) => Output::opening_with("an anchor", "{\"anchor\":"),
        Evidence::Inclusion(_) => Output::opening_with("an inclusion proof", "{\"inclusion\":"),
        Evidence::Consistency(_) => Output::opening_with("a consistency proof", "{\"consistency\":"),
    };
    write_whole(&kind, out, |file| file.write_all(text.as_bytes()))?;
    let (file, key) = (out.display().to_string(), store.ledger.public_key());
    if common.json {
        print_json(&json!({"file": file, "key": key}))?;
    } else {
        print(format!("Wrote {file}.\n{}", how_to_check(&file, &key)))?;
    }
    Ok(Exit::Done)
}
