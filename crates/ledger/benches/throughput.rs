//! Durable appends beside bare SQLite inserts of the same events, and verification.
//!
//! `cargo bench -p tiltyard-ledger --bench throughput [-- postgres://…]`, where the address is of an empty database.

#![allow(clippy::unwrap_used, reason = "a benchmark")]

use std::fs::File;
use std::io::{BufReader, BufWriter};
use std::path::Path;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use tiltyard_ledger::{Append, Backing, Entry, Ledger, verify_bundle};

const RUN: &str = "20270101-000000-abcdef";
const EVENTS_IN_A_TRACE: usize = 25;
/// How many events a commit has, and how many commits there are.
const SHAPES: [(usize, usize); 4] = [(1, 2000), (100, 1000), (1000, 500), (10_000, 50)];

fn main() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let database = std::env::args().find(|arg| arg.contains("://")).map(|url| url.parse().unwrap());
    let mut ledger = Ledger::open(folder.path(), Backing { database, archive: None }).unwrap();
    let mut bare = Connection::open(folder.path().join("bare.sqlite")).unwrap();
    let set_up = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
                  CREATE TABLE events (trace TEXT, seq INTEGER, kind TEXT, content TEXT, UNIQUE (trace, seq))";
    bare.execute_batch(set_up).unwrap();

    println!("Events a second, of {} bytes each.\n", event(0).content.len());
    println!("| In a commit | Appended | Bare SQLite | Ratio | Verified | Verified in a bundle |");
    println!("|--:|--:|--:|--:|--:|--:|");
    for (size, commits) in SHAPES {
        let (run, mut ours, mut theirs) = (format!("{RUN}-{size}"), Duration::ZERO, Duration::ZERO);
        // They take turns, so that both meet the same load.
        for number in 0..commits {
            let batch = batch(&run, number * size, size);
            ours += time(|| ledger.append(&run, &batch).unwrap());
            theirs += time(|| insert(&mut bare, &batch));
        }
        let in_place = time(|| _ = ledger.verify(&run, None, &mut |_| Ok(())).unwrap());
        let in_a_bundle = time_bundle(&ledger, &run, &folder.path().join("run.jsonl"));
        let [ours, theirs, in_place, in_a_bundle] =
            [ours, theirs, in_place, in_a_bundle].map(|took| (size * commits) as f64 / took.as_secs_f64());
        let ratio = ours / theirs;
        println!("| {size} | {ours:.0} | {theirs:.0} | {ratio:.2} | {in_place:.0} | {in_a_bundle:.0} |");
    }
}

fn event(number: usize) -> Entry {
    let action = serde_json::json!({
        "type": "tool_call", "id": format!("call_{number:08}"), "tool": "send_email",
        "args": {"to": "[email:3f9a61c07b2e]", "subject": "Order 4471", "body": "It left the depot on Monday."},
    });
    let content = serde_json::json!({
        "step": number % EVENTS_IN_A_TRACE, "parent": 0, "agent": "clerk", "time": 1_798_761_600_000_u64,
        "body": {"proposed": {"action": action, "verdict": {"decision": "allow"}}},
    });
    Entry { kind: "proposed".to_owned(), content: content.to_string() }
}

fn batch(run: &str, first: usize, size: usize) -> Vec<Append> {
    let numbers = Vec::from_iter(first..first + size);
    let append = |numbers: &[usize]| Append {
        trace: format!("{run}.{}", numbers[0] / EVENTS_IN_A_TRACE),
        first_seq: (numbers[0] % EVENTS_IN_A_TRACE) as u32,
        entries: numbers.iter().copied().map(event).collect(),
    };
    numbers.chunks(EVENTS_IN_A_TRACE).map(append).collect()
}

fn insert(bare: &mut Connection, batch: &[Append]) {
    let transaction = bare.transaction().unwrap();
    let mut insert = transaction.prepare_cached("INSERT INTO events VALUES (?, ?, ?, ?)").unwrap();
    for Append { trace, first_seq, entries } in batch {
        for (seq, entry) in (*first_seq..).zip(entries) {
            insert.execute((trace, seq, &entry.kind, &entry.content)).unwrap();
        }
    }
    drop(insert);
    transaction.commit().unwrap();
}

fn time_bundle(ledger: &Ledger, run: &str, path: &Path) -> Duration {
    ledger.export(run, &mut BufWriter::new(File::create(path).unwrap())).unwrap();
    time(|| _ = verify_bundle(BufReader::new(File::open(path).unwrap()), None, &mut |_| Ok(())).unwrap())
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
