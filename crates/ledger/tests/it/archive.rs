//! Archiving and erasing.

use std::fs;
use std::path::{Path, PathBuf};

use proptest::collection::vec;
use proptest::prelude::*;
use tiltyard_archive::{Record, decode, encode};
use tiltyard_ledger::{Append, Archived, Entry, Error, VerifyError};

use crate::support::{Home, RUN, breach, counts, notes, places, seeded, verify};

const ALL: i64 = i64::MAX;

fn files(home: &Home) -> Vec<PathBuf> {
    let folder = fs::read_dir(home.ledger.archive_folder().unwrap()).unwrap();
    let mut files = Vec::from_iter(folder.map(|file| file.unwrap().path()));
    files.sort();
    files
}

fn records(file: &Path) -> Vec<Record> {
    decode(fs::read(file).unwrap().into()).unwrap()
}

fn erase(home: &Home, trace: &str) -> Vec<String> {
    home.ledger.erase(RUN, &[trace.to_owned()], ALL).unwrap()
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn archiving_at_any_points_changes_nothing_that_is_read(
        commits in vec((vec((0..3_usize, vec(any::<bool>(), 1..4)), 1..4), any::<bool>()), 1..6),
    ) {
        let (mut home, mut lengths) = (Home::empty(), [0; 3]);
        let read = |home: &Home| {
            let ledger = &home.ledger;
            let traces = ["0", "1", "2"].map(|trace| (ledger.read(trace).unwrap(), ledger.read_part(trace, 1..3).unwrap()));
            let kinds = [&["kept"][..], &["moved"], &["kept", "moved"]].map(|kinds| {
                (ledger.read_kinds(RUN, kinds).unwrap(), ledger.read_places(2..=9, kinds).unwrap())
            });
            let mut tail = Vec::<Record>::new();
            while let more @ [_, ..] = &*ledger.tail(tail.last().map_or(0, |last| last.place)).unwrap() {
                tail.extend_from_slice(more);
            }
            (home.bundle(), traces, kinds, tail, ledger.last_place().unwrap())
        };
        for (batch, is_archived) in commits {
            let batch = batch.into_iter().map(|(trace, kept)| {
                let entry = |&kept: &bool| Entry { kind: if kept { "kept" } else { "moved" }.into(), content: "null".into() };
                lengths[trace] += kept.len() as u32;
                Append { trace: trace.to_string(), first_seq: lengths[trace] - kept.len() as u32, entries: kept.iter().map(entry).collect() }
            });
            home.ledger.append(RUN, &Vec::from_iter(batch)).unwrap();
            let before = read(&home);
            if is_archived {
                prop_assert!(home.ledger.archive(ALL, &["kept"]).unwrap().entries > 0);
                home.reopen();
            }
            prop_assert_eq!(read(&home), before);
            prop_assert_eq!(home.verify().unwrap().entries, u64::from(lengths.iter().sum::<u32>()));
        }
    }
}

#[test]
fn only_what_is_old_enough_leaves_the_database() {
    let home = Home::sample();
    let first_ms = home.ledger.read("b").unwrap()[0].time_ms;
    assert_eq!(home.ledger.archive(first_ms, &[]).unwrap(), Archived::default());
    assert_eq!(home.ledger.archive(ALL, &[]).unwrap(), Archived { files: 1, entries: 4 });
    assert_eq!(home.sql().query_one("SELECT count(*) FROM entries", [], |row| row.get(0)), Ok(0));
    assert_eq!(home.ledger.archive(ALL, &[]).unwrap(), Archived::default());
}

#[test]
fn a_changed_file_is_a_breach_and_a_missing_one_an_error() {
    let change = |edit: fn(&mut Record), kept: &[&str]| {
        let mut home = Home::sample();
        home.ledger.archive(ALL, kept).unwrap();
        let (file, mut all) = (files(&home).remove(0), records(&files(&home)[0]));
        edit(&mut all[1]);
        fs::write(file, encode(&all).unwrap()).unwrap();
        home.reopen();
        breach(home.verify()).to_string()
    };
    let forged = |record: &mut Record| record.content = Some("0".into());
    assert_eq!(change(forged, &[]), r#"trace "a", entry 1: the content does not match its digest"#);
    assert_eq!(change(forged, &["note"]), r#"trace "a", entry 1: the archive and the database disagree"#);
    assert!(
        change(|record| (record.salt, record.content) = (None, None), &[]).contains("no checkpoint says")
    );

    let mut home = Home::sample();
    home.ledger.archive(ALL, &[]).unwrap();
    let file = files(&home).remove(0);
    for (bytes, cause) in [(Some(&b"PAR1"[..]), "is damaged"), (None, "is missing")] {
        bytes.map_or_else(|| fs::remove_file(&file), |bytes| fs::write(&file, bytes)).unwrap();
        home.reopen();
        assert!(
            matches!(home.verify(), Err(VerifyError::Unreadable(fault)) if fault.to_string().contains(cause))
        );
        assert!(home.ledger.read("a").is_err());
    }
}

#[test]
fn a_file_from_an_interrupted_try_is_replaced_and_another_historys_is_not() {
    let mut home = Home::sample();
    let (folder, early) =
        (PathBuf::from(home.ledger.archive_folder().unwrap()), home.ledger.tail(0).unwrap());
    let file = folder.join("0000000000000001.parquet");
    fs::create_dir_all(folder).unwrap();
    let foreign = encode(&[Record { hash: [7; 32], ..early[0].clone() }]).unwrap();
    fs::write(&file, &foreign).unwrap();
    assert!(home.ledger.archive(ALL, &[]).unwrap_err().to_string().contains("holds other entries"));
    assert_eq!(fs::read(&file).unwrap(), foreign);

    fs::write(&file, encode(&early[..2]).unwrap()).unwrap();
    home.ledger.archive(ALL, &[]).unwrap();
    home.reopen();
    assert_eq!(counts(home.verify()), (2, 4, 2));
}

#[test]
fn erasing_leaves_a_signed_record_and_no_content_anywhere() {
    for kept in [None, Some(&[][..]), Some(&["note"][..])] {
        let mut home = Home::sample();
        kept.map(|kept| home.ledger.archive(ALL, kept).unwrap());
        assert_eq!(home.contents("a").len(), 3);
        assert_eq!(erase(&home, "a"), ["a"]);
        // So it reads even before the files have been written again.
        assert_eq!((home.contents("a").len(), home.verify().unwrap().erased), (0, 3));
        assert_eq!(home.ledger.sweep().unwrap(), usize::from(kept.is_some()));
        assert_eq!((erase(&home, "a").len(), home.ledger.sweep().unwrap()), (0, 0));

        for name in ["ledger.sqlite", "ledger.sqlite-wal"] {
            assert!(
                !String::from_utf8_lossy(&fs::read(home.path().join(name)).unwrap()).contains("1.50"),
                "{name}"
            );
        }
        if kept.is_some() {
            let left = records(&files(&home)[0]).into_iter().filter_map(|record| record.content);
            assert_eq!(Vec::from_iter(left), ["null"]);
        }
        home.reopen();
        assert_eq!(places(&home.ledger.read_places(1..=9, &["note"]).unwrap()), "b0");
        assert_eq!(
            (home.ledger.traces(RUN).unwrap(), home.ledger.runs().unwrap()[0].erased),
            (vec!["b".into()], 1)
        );
        assert!(matches!(home.ledger.append(RUN, &[notes("a", 3, &["0"])]), Err(Error::Erased { .. })));
        let bundle = home.bundle();
        assert_eq!(verify(&bundle).unwrap(), home.verify().unwrap());
        assert!(bundle.contains(r#""erases":["a"]"#) && !bundle.contains("1.50"));
        let blamed = breach(verify(bundle.replace(r#""erases":["a"]"#, r#""erases":["a","b"]"#)));
        assert_eq!(blamed.cause, "checkpoint 3 is not what was signed");
    }
}

#[test]
fn a_trace_that_has_gone_on_is_not_erased() {
    let home = Home::sample();
    let written_ms = home.ledger.read("a").unwrap()[2].time_ms;
    assert_eq!(home.ledger.erase(RUN, &["a".into()], written_ms).unwrap(), [""; 0]);
    assert_eq!(counts(home.verify()), (2, 4, 2));
}
