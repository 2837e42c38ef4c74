use std::time::{SystemTime, UNIX_EPOCH};

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::Value;
use tiltyard_ledger::{Append, CONTENT_LIMIT, Entry, Error, Exported, LINE_LIMIT, NAME_LIMIT, verify_bundle};

use crate::support::{Home, RUN, counts, keep, notes, places, seeded, verify};

fn of_kinds(trace: &str, first_seq: u32, kinds: &[&str]) -> Append {
    let entries = kinds.iter().map(|&kind| Entry { kind: kind.into(), content: "0".into() });
    Append { trace: trace.into(), first_seq, entries: entries.collect() }
}

#[test]
fn what_was_appended_is_there_after_reopening() {
    let now = || SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis() as i64;
    let before = now();
    let mut home = Home::sample();
    home.ledger.append("later", &[notes("z", 0, &["1"])]).unwrap();
    home.reopen();

    assert_eq!(home.contents("a"), [r#"{"pay": 1.50}"#, r#""转账\n""#, "[3]"]);
    let runs = home.ledger.runs().unwrap();
    assert_eq!(runs.iter().map(|run| (&*run.id, run.traces)).collect::<Vec<_>>(), [("later", 1), (RUN, 2)]);
    assert!((before..=now()).contains(&runs[1].started_ms));
    assert_eq!(home.ledger.read("b").unwrap()[0].time_ms, runs[1].started_ms);
    assert_eq!(home.ledger.run_of("z").unwrap().as_deref(), Some("later"));
    assert_eq!(counts(home.verify()), (2, 4, 2));
    let exported = home.ledger.export(RUN, &mut Vec::new()).unwrap();
    assert_eq!(exported, Exported { traces: 2, entries: 4, checkpoints: 2 });
}

#[test]
fn unknown_names_read_as_nothing_but_cannot_be_exported() {
    let home = Home::sample();
    assert_eq!(home.ledger.run_of("x").unwrap(), None);
    assert_eq!(home.ledger.read("x").unwrap(), []);
    assert_eq!(home.ledger.traces("x").unwrap(), [""; 0]);
    assert!(matches!(home.ledger.export("x", &mut Vec::new()), Err(Error::UnknownRun { .. })));
    let refusal = home.ledger.verify("x", None, &mut |_| Ok(())).unwrap_err().to_string();
    assert!(refusal.ends_with(r#"ledger.sqlite: there is no run "x""#), "{refusal}");
}

#[test]
fn kinds_are_read_by_trace_order_then_seq() {
    let mut home = Home::empty();
    home.ledger.append(RUN, &[of_kinds("z", 0, &["start", "turn"]), of_kinds("a", 0, &["start"])]).unwrap();
    home.ledger.append("other", &[of_kinds("m", 0, &["start"])]).unwrap();
    home.ledger.append(RUN, &[of_kinds("a", 1, &["score"]), of_kinds("z", 2, &["score"])]).unwrap();
    home.tamper("UPDATE entries SET content = NULL WHERE kind = 'turn'");

    assert_eq!(home.ledger.traces(RUN).unwrap(), ["z", "a"]);
    assert_eq!(places(&home.ledger.read_kinds(RUN, &["score", "start"]).unwrap()), "z0 z2 a0 a1");
    assert_eq!(home.ledger.read_kinds(RUN, &[]).unwrap(), []);
}

#[test]
fn a_refused_batch_leaves_nothing_behind() {
    let mut home = Home::sample();
    home.ledger.append("other", &[notes("taken", 0, &["1"])]).unwrap();
    let bundle = home.bundle();
    let long = "x".repeat(NAME_LIMIT + 1);
    for (bad, message) in [
        (notes("a", 2, &["1"]), r#"trace "a": its next entry is number 3, not 2"#),
        (notes("a", 4, &[]), r#"trace "a": its next entry is number 3, not 4"#),
        (notes("c", 1, &["1"]), r#"trace "c": its next entry is number 0, not 1"#),
        (notes("good", 0, &["1"]), r#"trace "good": its next entry is number 1, not 0"#),
        (notes("taken", 1, &["1"]), r#"trace "taken" already belongs to run "other""#),
        (notes("a", 3, &["1", "{"]), r#"trace "a", entry 4: the content is not one line of JSON: EOF"#),
        (notes("a", 3, &[""]), "not one line of JSON: EOF"),
        (notes("a", 3, &["1 2"]), "not one line of JSON: trailing characters"),
        (notes("a", 3, &["[\n]"]), "it holds a line break"),
        (notes("a", 3, &["[\r]"]), "it holds a line break"),
        (notes("a", 3, &["1 "]), "it has white space around it"),
        (notes(&long, 0, &["1"]), "is 1025 bytes long, and the limit is 1024"),
        (of_kinds("a", 3, &[&long]), "the kind \"xxx"),
    ] {
        let refusal = home.ledger.append(RUN, &[notes("good", 0, &["1"]), bad]).unwrap_err();
        assert!(refusal.to_string().contains(message), "{refusal}");
        assert_eq!(home.bundle(), bundle);
    }
    let conflict = home.ledger.append("new", &[notes("c", 1, &["1"])]);
    assert!(matches!(conflict, Err(Error::Conflict { next: 0, given: 1, .. })));
    assert!(matches!(home.ledger.append(&long, &[]), Err(Error::TooLarge { .. })));
    assert_eq!(home.ledger.runs().unwrap().len(), 2);
}

#[test]
fn an_empty_batch_makes_a_run_that_verifies() {
    let mut home = Home::empty();
    home.ledger.append(RUN, &[notes("a", 0, &[])]).unwrap();
    assert_eq!(home.ledger.traces(RUN).unwrap(), [""; 0]);
    assert_eq!(counts(verify(home.bundle())), (0, 0, 0));
}

#[test]
fn the_largest_entry_verifies_and_a_larger_one_is_refused() {
    let mut home = Home::empty();
    // Each of these characters takes six bytes in a bundle.
    let name = "\u{1}".repeat(NAME_LIMIT);
    let content = format!("\"{}\"", "x".repeat(CONTENT_LIMIT - 2));
    let mut batch =
        [Append { trace: name.clone(), first_seq: 0, entries: vec![Entry { kind: name, content }] }];
    home.ledger.append(RUN, &batch).unwrap();
    assert_eq!(counts(verify(home.bundle())), (1, 1, 1));

    batch[0].first_seq = 1;
    batch[0].entries[0].content.insert(1, 'x');
    assert!(matches!(home.ledger.append(RUN, &batch), Err(Error::TooLarge { limit: CONTENT_LIMIT, .. })));
}

#[test]
fn a_checkpoint_too_long_to_verify_is_refused() {
    let mut home = Home::empty();
    let padding = "\u{1}".repeat(1000);
    let batch: Vec<_> = (0..LINE_LIMIT / 6000).map(|n| notes(&format!("{padding}{n}"), 0, &["0"])).collect();
    assert!(matches!(home.ledger.append(RUN, &batch), Err(Error::TooLarge { limit: LINE_LIMIT, .. })));
    assert_eq!(home.ledger.runs().unwrap(), []);
}

#[test]
fn content_may_nest_to_any_depth() {
    let mut home = Home::empty();
    home.ledger.append(RUN, &[notes("a", 0, &[&("[".repeat(100_000) + &"]".repeat(100_000))])]).unwrap();
    assert_eq!(counts(verify(home.bundle())), (1, 1, 1));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_history_comes_back_the_same_from_the_database_and_its_bundle(
        names in proptest::collection::hash_set("(?s).{0,6}", 3),
        commits in vec(vec((0..3_usize, vec(("(?s).{0,4}", "(?s).{0,12}"), 0..4)), 0..5), 1..5),
    ) {
        let names = Vec::from_iter(names);
        let mut home = Home::empty();
        let mut written: [Vec<Entry>; 3] = Default::default();
        for commit in commits {
            let batch = commit.into_iter().map(|(trace, texts)| {
                let entry = |(kind, text)| Entry { kind, content: Value::String(text).to_string() };
                let entries: Vec<_> = texts.into_iter().map(entry).collect();
                let first_seq = written[trace].len() as u32;
                written[trace].extend(entries.clone());
                Append { trace: names[trace].clone(), first_seq, entries }
            });
            home.ledger.append(RUN, &batch.collect::<Vec<_>>()).unwrap();
        }

        let (mut in_database, mut in_bundle) = (Vec::new(), Vec::new());
        let verified = home.ledger.verify(RUN, None, &mut keep(&mut in_database));
        let offline = verify_bundle(home.bundle().as_bytes(), None, &mut keep(&mut in_bundle));
        prop_assert_eq!(verified.unwrap(), offline.unwrap());
        prop_assert_eq!(&in_database, &in_bundle);
        for (name, written) in names.iter().zip(written) {
            let read = home.ledger.read(name).unwrap();
            prop_assert!(in_bundle.iter().filter(|entry| entry.trace == *name).eq(&read));
            let read = read.into_iter().map(|entry| Entry { kind: entry.kind, content: entry.content });
            prop_assert_eq!(read.collect::<Vec<_>>(), written);
        }
    }
}
