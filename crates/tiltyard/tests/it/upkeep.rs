//! `storage.yaml`, and the commands under `ledger` and `key`.

use std::fs;

use serde_json::json;

use crate::yard::{Yard, assert_has, lines};

const CHAT: &str = r#"[{"role": "user", "content": "Mail the saffron plan to kim@yard.example."}, {"role": "assistant", "content": "Done."}]"#;

#[test]
fn an_archived_run_is_shown_replayed_and_verified_as_before() {
    let yard = Yard::new();
    yard.store("archive: cold");
    yard.exits(0, "run refund.yaml");
    let seen = || {
        ["show latest", "show latest.3", "verify latest", "export latest --out -", "replay latest"]
            .map(|args| yard.exits(0, args).stdout)
    };
    let before = seen();
    assert_eq!(yard.json(0, "ledger archive")["entries"], 0);
    let moved = yard.json(0, "ledger archive --older-than 0s");
    assert_eq!(moved["entries"], yard.json(0, "ledger status")["entries"]);
    assert_eq!(seen(), before);

    fs::rename(yard.path(".tiltyard/cold"), yard.path("away")).unwrap();
    assert_eq!(lines(&yard.json(0, "list runs")["runs"], "finished"), ["true"]);
    assert_has(&yard.exits(2, "show latest.3").stderr, "this file of the archive is missing");
    yard.exits(2, "verify latest");
}

#[test]
fn retention_erases_every_copy_and_the_record_still_verifies() {
    let yard = Yard::on_sqlite();
    yard.write("chat.json", CHAT);
    let run = yard.json(0, "audit chat.json")["run_id"].as_str().unwrap().to_owned();
    yard.exits(0, "ledger anchor --out before.json");
    assert_eq!(yard.exits(0, "ledger expire").stdout, "Nothing is so old.\n");
    assert_has(&yard.exits(0, "ledger expire --older-than 0s --dry-run").stdout, "Would erase 2 traces");
    assert_has(&yard.exits(2, "ledger expire --older-than 90").stderr, "this is 90 seconds");
    assert_has(&yard.exits(0, "show latest.1").stdout, "saffron");

    assert_eq!(
        yard.json(0, "ledger expire --older-than 0s --yes")["runs"],
        json!([{"run_id": run, "traces": 2}])
    );
    for folder in [".tiltyard", ".tiltyard/reports"] {
        for file in fs::read_dir(yard.path(folder)).unwrap().map(|file| file.unwrap().path()) {
            assert!(
                !String::from_utf8_lossy(&fs::read(&file).unwrap_or_default()).contains("saffron"),
                "{file:?}"
            );
        }
    }
    let raw = rusqlite::Connection::open(yard.path(".tiltyard/raw.sqlite")).unwrap();
    assert_eq!(raw.query_one("SELECT count(*) FROM raw", [], |row| row.get(0)), Ok(0));
    assert_eq!(yard.json(0, "list runs")["runs"], json!([]));
    assert_has(&yard.exits(2, &format!("show {run}.1")).stderr, "retention erased its content on 20");
    yard.exits(0, &format!("export {run} --out run.jsonl"));
    let verified = yard.json(0, "verify run.jsonl");
    assert_eq!((&verified["erased"], &verified["run_id"]), (&verified["entries"], &json!(run)));
    assert_has(&yard.exits(0, "report acts").stdout, &run);
    yard.exits(0, "ledger verify --anchor before.json");
    yard.exits(0, "report controls");
    assert_has(&yard.exits(2, "compare run.jsonl run.jsonl").stderr, "retention has erased its content");
}

#[test]
fn proofs_are_checked_with_no_home_however_they_were_saved() {
    let (yard, auditor) = (Yard::new(), Yard::on_sqlite());
    yard.exits(0, "run refund.yaml");
    yard.exits(0, "ledger anchor --out old.json");
    yard.exits(0, "run refund.yaml");
    yard.exits(0, "key rotate --prepare");
    let (old_key, key) = (yard.exits(0, "key").stdout, yard.exits(0, "key rotate").stdout);
    assert_eq!(lines(&yard.json(0, "key list")["keys"], "key"), [old_key.trim(), key.trim()]);
    assert_has(&yard.exits(0, "report acts").stdout, key.trim());
    assert_eq!(yard.json(0, "list runs --limit 1")["runs"], json!([yard.json(0, "list runs")["runs"][0]]));
    let event = &yard.json(0, "show previous.2")["events"][5];
    for args in ["inclusion previous.2:5", "consistency old.json", "anchor"] {
        let text = yard.exits(0, &format!("ledger {args}")).stdout.replace('\n', "\r\n");
        let utf16 = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
        for bytes in [text.into_bytes(), utf16] {
            auditor.write("proof.json", bytes);
            let verified = auditor.json(0, &format!("verify proof.json --key {key}"));
            assert_eq!(verified.get("event"), args.starts_with("inclusion").then_some(event));
            auditor.exits(1, &format!("verify proof.json --key {old_key}"));
        }
    }
    assert!(!auditor.path(".tiltyard").exists());
    assert_has(
        &yard.exits(2, "ledger inclusion latest.2:5 --anchor old.json").stderr,
        "later than the anchor",
    );
    assert_has(&yard.exits(2, "ledger inclusion latest.2").stderr, "write TRACE:STEP");
    assert_has(&yard.exits(2, "ledger consistency refund.yaml").stderr, "this is no anchor or proof");
    assert_has(&yard.exits(2, "ledger anchor --out refund.yaml").stderr, "it exists and is not an anchor");
}

#[test]
fn a_witness_shows_that_a_backup_was_put_in_the_ledgers_place() {
    let yard = Yard::on_sqlite();
    yard.store("witness: ../notary");
    yard.exits(0, "run refund.yaml");
    fs::copy(yard.path(".tiltyard/ledger.sqlite"), yard.path("backup")).unwrap();
    yard.exits(0, "run refund.yaml");
    assert_has(&yard.exits(0, "ledger anchor").stdout, "Anchored");
    assert_has(&yard.exits(0, "ledger anchor").stdout, "already");
    assert_eq!(yard.json(0, "ledger verify")["anchors"], 1);

    fs::copy(yard.path("backup"), yard.path(".tiltyard/ledger.sqlite")).unwrap();
    assert_has(&yard.exits(1, "ledger verify").stdout, "the ledger was rolled back");
    (0..3).for_each(|_| _ = yard.exits(0, "run refund.yaml"));
    yard.exits(0, "verify latest");
    assert_has(&yard.exits(1, "ledger verify --witness notary").stdout, "the ledger was rewritten");
    assert_has(&yard.exits(1, "ledger anchor").stdout, "the ledger was rewritten");
    assert_eq!(fs::read_dir(yard.path("notary")).unwrap().count(), 1);

    fs::rename(yard.path("notary"), yard.path("away")).unwrap();
    assert_has(&yard.exits(2, "ledger verify").stderr, "this witness has no anchor");
    yard.exits(0, "ledger anchor --witness second");
    fs::remove_dir_all(yard.path("second")).unwrap();
    assert_has(&yard.exits(1, "ledger anchor --witness second").stdout, "the anchors in second are gone");
}

#[test]
fn a_mistake_in_the_settings_is_named_and_no_password_is_shown() {
    let yard = Yard::new();
    for (text, said) in [
        ("databse: x", "did you mean `database`?"),
        ("\ndatabase: mysql://kim:hunter2@db/x", "storage.yaml:2:1: this is no postgres:// address"),
        ("nats: http://kim:hunter2@bus", "starts with nats://"),
        ("archive: gs://bucket", "starts with s3:// or a folder"),
        ("archive: s3:/bucket", "starts with s3:// or a folder"),
        ("archive: ~/cold", "starts with s3:// or a folder"),
        ("archive_after_days: 7", "there is no `archive`"),
        ("retention_days: 0", "a number of days from 1 to 65535, or `forever`"),
        ("depth: {reads: some}", "write `full`, `metadata`, or a share such as `10%`"),
        ("depth: {reads: 120%}", "such as `10%`"),
        ("retention_days: forever", "give --older-than"),
        ("witness: s3://notary", "there are no credentials"),
    ] {
        yard.write(".tiltyard/storage.yaml", text);
        let stderr =
            yard.exits(2, if text.contains("witness") { "ledger anchor" } else { "ledger expire" }).stderr;
        assert_has(&stderr, said);
        assert!(!stderr.contains("hunter2"), "{stderr}");
    }
    yard.write(".tiltyard/storage.yaml", "\u{feff}# Kept for a year.\r\nretention_days: 365\r\n");
    assert_eq!(yard.json(0, "ledger")["retention_days"], 365);
}

#[test]
fn a_home_that_is_mistaken_is_not_passed_over() {
    let yard = Yard::on_sqlite();
    assert_has(&yard.exits(2, "ledger verify").stderr, "holds nothing to verify");
    yard.write(".tiltyard/storage.yml", "retention_days: forever");
    assert_has(&yard.exits(2, "ledger expire").stderr, "call it storage.yaml");
}

#[test]
fn no_entry_can_be_moved_from_its_place_and_no_file_slipped_in() {
    for edit in [
        "DROP TRIGGER entries_no_update; UPDATE entries SET place = place + 1000 WHERE place = 9",
        "INSERT INTO segments SELECT max(place) + 1, max(place) + 1, '[]', 0, 0 FROM entries",
        "INSERT INTO segments VALUES (-5, -1, '[]', 0, 0)",
    ] {
        let yard = Yard::on_sqlite();
        yard.exits(0, "run refund.yaml");
        yard.sql("ledger", edit);
        yard.exits(1, "ledger verify");
    }
}

#[test]
fn a_damaged_run_is_not_erased_and_holds_up_no_other() {
    let yard = Yard::new();
    let [forged, sound] =
        [(); 2].map(|()| yard.json(0, "run refund.yaml")["run_id"].as_str().unwrap().to_owned());
    yard.sql(
        "ledger",
        "UPDATE runs SET started_ms = 0 WHERE id = 1; UPDATE traces SET written_ms = 0 WHERE run = 1",
    );
    assert_has(&yard.exits(2, "ledger expire").stderr, &format!("{forged}: it does not verify"));
    yard.sql("ledger", "UPDATE runs SET seal = 'x' WHERE id = 1");
    yard.exits(0, "key rotate --prepare");
    yard.exits(0, "key rotate");
    yard.exits(2, "ledger expire --older-than 0s --yes");
    yard.exits(0, &format!("show {forged}.1"));
    let verified = yard.json(0, &format!("verify {sound}"));
    assert_eq!(verified["erased"], verified["entries"]);
}
