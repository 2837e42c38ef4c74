//! What earlier formats stored still opens, whole. `formats/1` is a home as the ledger's first format left it.

use std::fs;
use std::path::Path;

use rusqlite::Connection;

use crate::yard::{Yard, assert_has, lines};

fn fixture(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/formats/1").join(name)).unwrap()
}

fn store(yard: &Yard, name: &str) -> Connection {
    Connection::open(yard.path(&format!(".tiltyard/{name}.sqlite"))).unwrap()
}

fn first_home() -> Yard {
    let yard = Yard::on_sqlite();
    for key in ["signing.key", "redaction.key"] {
        yard.write(&format!(".tiltyard/{key}"), fixture(key));
    }
    for name in ["ledger", "state", "raw"] {
        store(&yard, name).execute_batch(&fixture(&format!("{name}.sql"))).unwrap();
    }
    yard
}

#[test]
fn a_home_of_the_first_format_is_migrated_with_every_signature_and_raw_value() {
    let yard = first_home();
    assert_eq!(yard.exits(0, "export previous --out -").stdout, fixture("run.jsonl"));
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
    let yard = first_home();
    let ledger = store(&yard, "ledger");
    ledger.execute_batch("CREATE TABLE cursors (in_the_way)").unwrap();
    yard.exits(2, "list runs");
    assert_eq!(ledger.pragma_query_value(None, "user_version", |row| row.get(0)), Ok(1));
    ledger.execute_batch("DROP TABLE cursors").unwrap();
    assert_eq!(yard.exits(0, "export previous --out -").stdout, fixture("run.jsonl"));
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
        let yard = first_home();
        store(&yard, name).execute_batch("PRAGMA user_version = 99").unwrap();
        let said = yard.exits(2, "agents list").stderr;
        assert_has(&said, "has format 99, and this Tiltyard reads up to format");
        assert_has(&said, "hint: install a newer Tiltyard");
    }
}
