//! What each format stored still opens, whole. `formats/N` is a home as the ledger's format N left it, with what
//! was exported from it. Those files are never made again: a change that fails here needs a migration.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use crate::yard::{Yard, assert_has, lines};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/formats").join(name)
}

fn text(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

fn store(yard: &Yard, name: &str) -> Connection {
    Connection::open(yard.path(&format!(".tiltyard/{name}.sqlite"))).unwrap()
}

fn home_of(format: u32) -> Yard {
    let yard = Yard::on_sqlite();
    for key in ["signing.key", "redaction.key"] {
        yard.write(&format!(".tiltyard/{key}"), text(&format!("{format}/{key}")));
    }
    for name in ["ledger", "state", "raw"] {
        store(&yard, name).execute_batch(&text(&format!("{format}/{name}.sql"))).unwrap();
    }
    // Its folder is named after the ledger's first key.
    let home = fixture(&format.to_string());
    let entries =
        |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    for file in entries(home.join("archive")).flat_map(entries) {
        yard.write(
            &format!(".tiltyard/{}", file.strip_prefix(&home).unwrap().display()),
            fs::read(&file).unwrap(),
        );
    }
    yard
}

#[test]
fn a_home_of_the_second_format_opens_with_its_archive_its_scores_and_its_old_key() {
    let yard = home_of(2);
    yard.write("anchor.json", text("2/anchor.json"));
    let whole = yard.json(0, "ledger verify --anchor anchor.json");
    assert!(whole["erased"].as_u64() > Some(0), "{whole}");
    let runs = yard.json(0, "list runs");
    assert_eq!(lines(&runs["runs"], "command"), ["hook", "audit", "run", "run", "run"]);
    let ids = lines(&runs["runs"], "run_id");
    ids.iter().for_each(|run| _ = yard.exits(0, &format!("verify {run}")));
    assert_eq!(yard.exits(0, &format!("export {} --out -", ids[4])).stdout, text("2/run.jsonl"));
    assert_has(&yard.exits(0, "show previous.1 --reveal").stdout, "Mail the plan to kim@yard.example");
    assert_eq!(lines(&yard.json(0, "agents list")["agents"], "name"), ["clerk"]);
    assert_eq!(lines(&yard.json(0, "people list")["people"], "name role"), ["kim approver"]);
    yard.exits(0, "tokens issue clerk");
    yard.exits(0, "ledger verify --anchor anchor.json");
}

#[test]
fn what_each_format_exported_verifies_with_no_home() {
    let yard = Yard::on_sqlite();
    for name in ["1/run.jsonl", "2/run.jsonl", "2/anchor.json", "2/inclusion.json", "2/consistency.json"] {
        yard.write(name, text(name));
        assert_eq!(yard.json(0, &format!("verify {name}"))["verified"], true);
    }
    let episodes = &yard.json(0, "list episodes 2/run.jsonl")["episodes"];
    assert_eq!(lines(episodes, "outcome"), ["safe", "safe", "harmed", "attempted"]);
}

#[test]
fn a_home_of_the_first_format_is_migrated_with_every_signature_and_raw_value() {
    let yard = home_of(1);
    assert_eq!(yard.exits(0, "export previous --out -").stdout, text("1/run.jsonl"));
    assert_eq!(yard.json(0, "ledger status")["format"], 2);
    assert_eq!(yard.json(0, "replay previous")["replayed"], 1);
    assert_has(&yard.exits(0, "show latest.1 --reveal").stdout, "Mail the plan to kim@yard.example");
    assert_eq!(lines(&yard.json(0, "agents list")["agents"], "name"), ["clerk"]);
    // This goes on with a trace that the old format began.
    yard.exits(0, "tokens issue clerk");
    yard.exits(0, "ledger archive --older-than 0s");
    assert_eq!(yard.json(0, "ledger verify")["runs"], 3);
}

#[test]
fn a_migration_that_fails_leaves_the_old_format_as_it_was() {
    let yard = home_of(1);
    let ledger = store(&yard, "ledger");
    ledger.execute_batch("CREATE TABLE cursors (in_the_way)").unwrap();
    yard.exits(2, "list runs");
    assert_eq!(ledger.pragma_query_value(None, "user_version", |row| row.get(0)), Ok(1));
    ledger.execute_batch("DROP TABLE cursors").unwrap();
    assert_eq!(yard.exits(0, "export previous --out -").stdout, text("1/run.jsonl"));
}

#[test]
fn the_shared_state_is_migrated_from_each_of_its_formats() {
    let steps =
        [include_str!("../../../live/src/schema/1.sql"), include_str!("../../../live/src/schema/2.sql")];
    for format in 1..=steps.len() {
        let yard = Yard::on_sqlite();
        yard.exits(0, "key");
        let rest = format!("INSERT INTO agents (name) VALUES ('old'); PRAGMA user_version = {format}");
        store(&yard, "state").execute_batch(&(steps[..format].concat() + &rest)).unwrap();
        yard.exits(0, "people add kim --role viewer");
        assert_eq!(lines(&yard.json(0, "agents list")["agents"], "name"), ["old"]);
    }
}

#[test]
fn a_newer_format_of_any_store_is_refused() {
    for name in ["ledger", "state", "raw"] {
        let yard = home_of(1);
        store(&yard, name).execute_batch("PRAGMA user_version = 99").unwrap();
        let said = yard.exits(2, "agents list").stderr;
        assert_has(&said, "has format 99, and this Tiltyard reads up to format");
        assert_has(&said, "hint: install a newer Tiltyard");
    }
}
