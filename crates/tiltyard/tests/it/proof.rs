use serde_json::json;

use crate::yard::{Yard, assert_has};

fn exported() -> (Yard, Vec<String>) {
    let yard = Yard::new();
    yard.exits(0, "run refund.yaml");
    yard.exits(0, "export latest --out run.jsonl");
    let lines = yard.read("run.jsonl").lines().map(str::to_owned).collect();
    (yard, lines)
}

#[test]
fn a_bundle_verifies_alone_and_against_a_pinned_key() {
    let (yard, _) = exported();
    let auditor = Yard::new();
    auditor.write("run.jsonl", yard.read("run.jsonl"));
    auditor.write("their.key", yard.exits(0, "key").stdout);
    assert_has(&auditor.exits(0, "verify run.jsonl").stdout, "does not show who made it");
    let proof = auditor.json(0, "verify run.jsonl --key their.key");
    assert_eq!(
        (&proof["key_pinned"], &proof["summaries"]),
        (&json!(true), &yard.json(0, "show")["summaries"])
    );
    assert!(!auditor.path(".tiltyard").exists());

    auditor.exits(1, &format!("verify run.jsonl --key {}", auditor.exits(0, "key").stdout));
    auditor.exits(2, "verify run.jsonl --key 1234");
    auditor.exits(2, "verify missing.jsonl");
}

#[test]
fn any_edit_removal_reordering_or_cut_is_named_by_its_line() {
    let (yard, lines) = exported();
    let at = lines.iter().position(|line| line.contains("Refunded 1899")).unwrap();
    let damages: [fn(&mut Vec<String>, usize); 4] = [
        |lines, at| lines[at] = lines[at].replace("Refunded 1899", "Refunded 18"),
        |lines, at| _ = lines.remove(at),
        |lines, at| lines.swap(at, at + 1),
        |lines, at| lines.truncate(at),
    ];
    for damage in damages {
        let mut lines = lines.clone();
        damage(&mut lines, at);
        yard.write("bad.jsonl", lines.join("\n"));
        assert_eq!(yard.json(1, "verify bad.jsonl")["breach"]["line"], at + 1);
    }
}

#[test]
fn a_stored_result_that_was_altered_fails_both_verify_and_replay() {
    let (yard, _) = exported();
    let database = rusqlite::Connection::open(yard.path(".tiltyard/ledger.sqlite")).unwrap();
    let edit = "UPDATE entries SET content = replace(content, 'Refunded 1899', 'Refunded 18')";
    assert!(database.execute(edit, []).is_err());
    database.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false).unwrap();
    database.execute(edit, []).unwrap();

    let breach = &yard.json(1, "verify latest")["breach"];
    let replay = yard.json(1, "replay latest");
    assert_eq!(
        replay["divergences"],
        json!([{
            "episode": breach["trace"], "step": breach["seq"], "path": "/body/result/content",
            "recorded": "Refunded 18 EUR.", "replayed": "Refunded 1899 EUR.",
        }])
    );
    yard.exits(0, "replay latest.1");
}

#[test]
fn an_output_never_replaces_a_file_of_another_kind() {
    let (yard, lines) = exported();
    for args in [
        "export latest -o .tiltyard/signing.key",
        "show --html .tiltyard/ledger.sqlite",
        "run refund.yaml --html refund.yaml",
    ] {
        assert_has(&yard.exits(2, args).stderr, "was left as it is");
    }
    yard.exits(0, "check refund.yaml");
    yard.exits(0, "export latest -o run.jsonl");
    assert_eq!(yard.exits(0, "export latest -o -").stdout.lines().collect::<Vec<_>>(), lines);
}

#[test]
fn the_verdict_comes_first_and_names_each_key_that_signed() {
    let (yard, _) = exported();
    let old = yard.exits(0, "key").stdout;
    let new = yard.exits(0, "key rotate").stdout;
    yard.exits(0, "export latest --out run.jsonl");
    let said = yard.exits(0, &format!("verify run.jsonl --key {old}")).stdout;
    assert!(said.starts_with("Verified: "), "{said}");
    assert_has(&said, &format!("Begun by {}, and handed over to {new}", old.trim()));
    assert_has(&yard.exits(2, "verify run.jsonl --key mistyped.pub").stderr, "mistyped.pub: no such file");
    yard.exits(0, &format!("merge run.jsonl --key {old}"));
    let piped = yard.command("verify -").stdin(std::fs::File::open(yard.path("run.jsonl")).unwrap()).output();
    assert!(piped.unwrap().status.success());
}
