//! Tampering in SQLite itself. In the sample, trace `a` has id 1 and `b` has id 2.

use tiltyard_ledger::{Error, VerifyError};

use crate::support::{Home, RUN, breach, notes};

fn copy_first_entry(trace: i64, seq: i64) -> String {
    format!(
        "INSERT INTO entries
         SELECT 99, {trace}, {seq}, time_ms, kind, digest, hash, salt, content FROM entries LIMIT 1"
    )
}

#[test]
fn triggers_refuse_to_change_what_is_recorded() {
    let home = Home::sample();
    for sql in [
        "UPDATE entries SET content = '0'",
        "UPDATE entries SET content = NULL",
        "DELETE FROM entries",
        "UPDATE checkpoints SET line = ''",
        "DELETE FROM checkpoints",
    ] {
        assert_eq!(home.sql().execute(sql, []).unwrap_err().to_string(), "the ledger is append-only");
    }
}

#[test]
fn tampering_is_found_and_named() {
    let set = |change: &str| format!("UPDATE entries SET {change} WHERE trace = 1 AND seq = 1");
    let drop_last_commit = "DELETE FROM checkpoints WHERE number = 2; DELETE FROM entries WHERE seq = 2;
        UPDATE traces SET length = 2, (head, written_ms) = (SELECT hash, time_ms FROM entries WHERE seq = 1) WHERE id = 1";
    let cases: &[(&str, &str)] = &[
        (&set("content = '0'"), r#"trace "a", entry 1: the content does not match"#),
        (&set("salt = zeroblob(16)"), r#"trace "a", entry 1: the content does not match"#),
        (&set("content = content || ' '"), r#"trace "a", entry 1: the content does not match"#),
        (
            &set("content = NULL, salt = NULL"),
            r#"trace "a", entry 1: the content is gone, and no checkpoint"#,
        ),
        (&set("content = NULL"), r#"trace "a", entry 1: the content does not match"#),
        (
            "UPDATE traces SET erased_ms = 1 WHERE id = 2",
            r#"trace "b": the trace's row is not what was signed"#,
        ),
        ("UPDATE traces SET length = 1 WHERE id = 1", r#"trace "a": the trace's row is not what was signed"#),
        (
            "UPDATE traces SET written_ms = 0 WHERE id = 1",
            r#"trace "a": the trace's row is not what was signed"#,
        ),
        (&set("place = -place"), r#"trace "a", entry 1: expected this entry"#),
        ("UPDATE runs SET erased = 2", "the run's row miscounts its traces"),
        (&set("hash = x'00'"), r#"trace "a", entry 1: the entry is malformed"#),
        (&set("kind = 'score'"), r#"trace "a", entry 1: the entry's hash does not follow"#),
        (&set("time_ms = 0"), r#"trace "a", entry 1: the entry's hash does not follow"#),
        (&set("seq = 9"), r#"trace "a", entry 1: expected this entry"#),
        (
            "DELETE FROM entries WHERE seq = 2",
            r#"trace "a", entry 2: expected this entry, but found the seal"#,
        ),
        (&copy_first_entry(2, 1), r#"trace "b", entry 1: no checkpoint covers the entry"#),
        (&copy_first_entry(2, -1), r#"trace "b": no checkpoint covers the entry"#),
        (
            "INSERT INTO traces (id, run, name) VALUES (3, 1, 'c')",
            r#"trace "c": no checkpoint covers the trace"#,
        ),
        ("UPDATE traces SET name = 'c' WHERE id = 2", r#"trace "b", entry 0: the trace is missing"#),
        ("UPDATE traces SET run = 2 WHERE id = 2", r#"trace "b", entry 0: the trace is missing"#),
        (
            "UPDATE traces SET id = 3 WHERE id = 1; UPDATE entries SET trace = 3 WHERE trace = 1",
            r#"trace "a": the trace is out of order"#,
        ),
        (
            "DELETE FROM checkpoints WHERE number = 1",
            "expected checkpoint 1 or the seal, but found checkpoint 2",
        ),
        ("DELETE FROM checkpoints WHERE number = 2", r#"trace "a", entry 2: no checkpoint covers the entry"#),
        (drop_last_commit, "the seal counts 2 checkpoints, but the record has 1"),
        ("UPDATE checkpoints SET line = 'x'", "a checkpoint is damaged"),
        ("UPDATE runs SET seal = ''", "the seal is damaged"),
        ("UPDATE runs SET seal = header", "expected checkpoint 3 or the seal, but found a header"),
        ("UPDATE runs SET started_ms = 0", "the run's id or starting time is not the one in its header"),
    ];
    for (sql, message) in cases {
        let home = Home::sample();
        home.tamper(sql);
        let found = breach(home.verify()).to_string();
        assert!(found.starts_with(message), "{sql}\n{found}");

        let mut bundle = Vec::new();
        match home.ledger.export(RUN, &mut bundle) {
            Ok(_) | Err(Error::Damaged { .. }) => breach(crate::support::verify(bundle)),
            Err(other) => panic!("{sql}\n{other}"),
        };
    }
}

#[test]
fn a_sound_run_cannot_pass_under_another_name() {
    let home = Home::sample();
    home.tamper("UPDATE runs SET name = 'other'");
    let found = breach(home.ledger.verify("other", None, &mut |_| Ok(())));
    assert_eq!(found.cause, "the run's id or starting time is not the one in its header");
}

#[test]
fn a_later_append_does_not_make_tampering_sound() {
    let mut home = Home::sample();
    home.tamper("UPDATE runs SET seal = json_set(seal, '$.seal.entries', 3)");
    let refusal = home.ledger.append(RUN, &[notes("c", 0, &["0"])]).unwrap_err().to_string();
    assert!(refusal.ends_with(r#"the seal of run "run" is not what was signed"#), "{refusal}");

    let mut home = Home::sample();
    home.tamper(&copy_first_entry(2, 1));
    home.tamper("UPDATE traces SET length = 2 WHERE id = 2");
    home.ledger.append(RUN, &[notes("b", 2, &["0"])]).unwrap();
    let found = breach(home.verify());
    assert_eq!((found.trace.as_deref(), found.seq), (Some("b"), Some(1)));
}

#[test]
fn a_database_that_cannot_be_queried_is_unreadable() {
    let home = Home::sample();
    home.tamper("DROP TABLE entries");
    assert!(matches!(home.verify(), Err(VerifyError::Unreadable(Error::Database { .. }))));
}
