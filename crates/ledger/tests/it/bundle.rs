use std::io::{self, BufReader, Read};
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use tiltyard_ledger::{BreachKind, Error, VerifyError, verify_bundle};

use crate::support::{Home, RUN, breach, counts, keep, places, seeded, verify};

static SAMPLE: LazyLock<String> = LazyLock::new(|| Home::sample().bundle());

fn lines() -> Vec<&'static str> {
    SAMPLE.split_inclusive('\n').collect()
}

/// The line that holds this byte, from 1.
fn line_at(position: usize) -> usize {
    SAMPLE.bytes().take(position).filter(|&byte| byte == b'\n').count() + 1
}

#[track_caller]
fn assert_fails_at(bundle: impl AsRef<[u8]>, line: usize) {
    let found = breach(verify(&bundle));
    assert_eq!(found.line, Some(line as u64), "{found}\n{}", String::from_utf8_lossy(bundle.as_ref()));
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn the_example_in_the_manual_verifies() {
    let manual = include_str!("../../../../docs/ledger.md");
    let example = manual.split("```jsonl").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(counts(verify(example.trim_start())), (1, 2, 1));
}

#[test]
fn a_change_to_any_byte_fails_at_its_line() {
    for position in 0..SAMPLE.len() {
        // The first mostly turns a digit into another; the second changes a letter's case.
        for flip in [0x01, 0x20] {
            let mut bytes = SAMPLE.clone().into_bytes();
            bytes[position] ^= flip;
            assert_fails_at(bytes, line_at(position));
        }
    }
}

#[test]
fn a_cut_at_any_byte_fails_at_the_first_line_that_is_not_whole() {
    // Up to, but not including, the loss of only the final newline.
    for length in 0..SAMPLE.len() - 1 {
        assert_fails_at(&SAMPLE.as_bytes()[..length], line_at(length + 1));
    }
}

#[test]
fn any_line_removed_swapped_or_copied_fails_at_the_first_that_differs() {
    let whole = lines();
    let check = |edit: &dyn Fn(&mut Vec<&str>)| {
        let mut edited = whole.clone();
        edit(&mut edited);
        let same = whole.iter().zip(&edited).take_while(|(was, is)| was == is).count();
        assert_fails_at(edited.concat(), same + 1);
    };
    for line in 0..whole.len() {
        check(&|lines| _ = lines.remove(line));
        (0..line).for_each(|other| check(&|lines| lines.swap(line, other)));
        (0..=whole.len()).for_each(|place| check(&|lines| lines.insert(place, lines[line])));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_edit_of_one_byte_fails_at_its_line(at: Index, byte: Option<u8>, removed in 0..2_usize) {
        let position = at.index(SAMPLE.len() - 1);
        let mut bytes = SAMPLE.clone().into_bytes();
        bytes.splice(position..position + removed, byte);
        let doubles_a_line_end = matches!(bytes[position..], [b'\r' | b'\n', b'\n', ..]);
        let adds_a_blank_line = byte == Some(b'\n') && matches!(bytes[..position], [] | [.., b'\n']);
        prop_assume!(bytes != SAMPLE.as_bytes() && !doubles_a_line_end && !adds_a_blank_line);
        assert_fails_at(bytes, line_at(position));
    }
}

#[test]
fn a_breach_names_its_place_and_cause() {
    let edit = |from: &str, to: &str| SAMPLE.replacen(from, to, 1);
    let keep = |numbers: &[usize]| numbers.iter().map(|number| lines()[number - 1]).collect::<String>();
    let reformatted = r#"line 3, trace "a", entry 0: the line was added to or reformatted"#;
    for (bundle, message) in [
        (String::new(), "line 1: the file is empty"),
        ("hello".to_owned(), "line 1: this is not the header of a bundle from `tiltyard export`"),
        (
            r#"{"header":{"format":2,"unheard_of":true}}"#.to_owned(),
            "line 1: the header names format 2, and this Tiltyard reads format 1: a newer Tiltyard is needed",
        ),
        (edit(r#""run":"run""#, r#""run":"other""#), "line 1: the header is not what was signed"),
        (edit(r#""seq":1"#, r#""seq":0"#), "line 2: checkpoint 1 is not what was signed"),
        (edit("1.50", "1.5"), r#"line 3, trace "a", entry 0: the content does not match its digest"#),
        (edit("note", "vote"), r#"line 3, trace "a", entry 0: the entry's hash does not follow"#),
        (edit(r#""kind""#, r#""approved":true,"kind""#), reformatted),
        (edit("note", r"\u006eote"), reformatted),
        (edit(r#""content":"#, r#""content": "#), reformatted),
        (edit(r#""kind""#, r#""kind":"x","kind""#), r#"line 3, trace "a", entry 0: the line is malformed"#),
        (
            keep(&[1, 2, 3, 5]),
            r#"line 4, trace "a", entry 1: expected this entry, but found entry 0 of trace "b""#,
        ),
        (keep(&[1, 6, 7, 8]), "line 2: expected checkpoint 1 or the seal, but found checkpoint 2"),
        (keep(&[1, 2, 3, 4, 5]), "line 6: the record is cut short: expected checkpoint 2 or the seal"),
        (keep(&[1, 2, 3, 4, 5, 8]), "line 6: the seal counts 2 checkpoints, but the record has 1"),
        (keep(&[1, 2, 3, 4, 5, 6, 7, 8, 8]), "line 9: expected nothing after the seal, but found the seal"),
        (format!("{}\n{{}}\n", *SAMPLE), "line 10: the line is malformed"),
    ] {
        let found = breach(verify(bundle)).to_string();
        assert!(found.starts_with(message), "{found}\nis not\n{message}");
    }
}

#[test]
fn a_field_added_to_any_object_fails() {
    for (position, _) in SAMPLE.match_indices('}') {
        let mut bundle = SAMPLE.clone();
        bundle.insert_str(position, r#","extra":1"#);
        assert_fails_at(bundle, line_at(position));
    }
}

#[test]
fn a_breach_does_not_pass_on_terminal_codes_or_endless_text() {
    let hostile = format!(r#"{{"entry":{{"trace":"\u001b[2J{}""#, "x".repeat(10_000));
    for bundle in [
        SAMPLE.replacen(r#"{"entry":{"trace":"a""#, &hostile, 1),
        SAMPLE.replacen("entry", &format!(r"\u001b[2J{}", "x".repeat(10_000)), 1),
    ] {
        let message = breach(verify(bundle)).to_string();
        assert!(message.contains(r"\u{1b}[2J") && message.len() < 400, "{message}");
    }
}

#[test]
fn a_bundle_survives_being_saved_by_other_tools() {
    let windows = SAMPLE.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    for bundle in [
        SAMPLE.trim_end().into(),
        format!("{}\n", *SAMPLE).into(),
        format!("{windows}\r\n").into(),
        format!("\n{}  ", SAMPLE.replace('\n', "\n \t\n")).into(),
        utf16(&format!("\r\n{windows}"), u16::to_le_bytes),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        marked.clone().into_bytes(),
    ] {
        assert_eq!(counts(verify(bundle)), (2, 4, 2));
    }
    assert_fails_at(utf16(&marked.replace("转", "专"), u16::to_le_bytes), 4);
    assert_fails_at([utf16(&marked, u16::to_le_bytes), vec![b'x']].concat(), 9);
}

#[test]
fn an_endless_line_is_refused() {
    let endless = BufReader::new(lines()[0].as_bytes().chain(io::repeat(b'x')));
    let found = breach(verify_bundle(endless, None, &mut |_| Ok(())));
    assert_eq!(found.to_string(), "line 2: the line is longer than the limit of 64 MiB");
}

#[test]
fn the_visitor_sees_only_sound_entries_and_may_fail_one() {
    let mut seen = Vec::new();
    breach(verify_bundle(SAMPLE.replace("null", "true").as_bytes(), None, &mut keep(&mut seen)));
    assert_eq!(places(&seen), "a0 a1");

    let found = breach(verify_bundle(SAMPLE.as_bytes(), None, &mut |entry| match &*entry.content {
        "[3]" => Err("wrong score".to_owned()),
        _ => Ok(()),
    }));
    assert_eq!(
        serde_json::json!(found),
        serde_json::json!({"kind": "inconsistent", "line": 7, "trace": "a", "seq": 2, "cause": "wrong score"})
    );
}

#[test]
fn a_failure_of_input_or_output_is_not_a_breach() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    let failing = BufReader::new(lines()[0].as_bytes().chain(Failing));
    let verified = verify_bundle(failing, None, &mut |_| Ok(()));
    assert!(matches!(verified, Err(VerifyError::Unreadable(Error::ReadBundle(_)))));

    let exported = Home::sample().ledger.export(RUN, &mut [0; 100].as_mut_slice());
    assert!(matches!(exported, Err(Error::WriteBundle(_))));
}

#[test]
fn damage_on_the_way_is_named_with_its_kind() {
    use BreachKind::{Altered, Incomplete, Malformed, NewerFormat};
    let header: serde_json::Value = serde_json::from_str(lines()[0]).unwrap();
    let garbled: String = SAMPLE.bytes().map(char::from).collect();
    let cases: [(Vec<u8>, BreachKind, &str); 14] = [
        (b"PK\x03\x04\x14\0".into(), Malformed, "a zip archive: unpack it"),
        (b"\x1f\x8b\x08\0".into(), Malformed, "a gzip archive: unpack it"),
        (format!("{header:#}").into(), Malformed, "JSON formatter"),
        (format!("[{header}]").into(), Malformed, "JSON formatter"),
        (SAMPLE.replace("\":", "\": ").into(), Malformed, "JSON formatter"),
        (format!("{}\n{}", &SAMPLE[..76], &SAMPLE[76..]).into(), Malformed, "mail wraps"),
        (SAMPLE.replace('\n', "\r").into(), Malformed, "line ends were changed"),
        (SAMPLE.replace('\n', " \n").into(), Malformed, "white space was added"),
        (SAMPLE.bytes().map(|byte| byte.min(0xd7)).collect(), Malformed, "another code page"),
        (garbled.into(), Altered, "wrong code page"),
        (SAMPLE.replace("转账", "??").into(), Altered, "wrong code page"),
        (SAMPLE[..SAMPLE.len() - 9].into(), Incomplete, "cut short within this line"),
        (lines()[0].into(), Incomplete, "cut short"),
        (SAMPLE.replacen(r#""format":1"#, r#""format":2"#, 1).into(), NewerFormat, "a newer Tiltyard"),
    ];
    for (bundle, kind, cause) in cases {
        let found = breach(verify(bundle));
        assert!(found.kind == kind && found.cause.contains(cause), "{found:?}\nis not\n{cause}");
    }
    for (from, to) in [("1.50", "9.50"), ("[3]", r#""?""#)] {
        assert_eq!(breach(verify(SAMPLE.replace(from, to))).cause, "the content does not match its digest");
    }
}

#[test]
fn content_that_was_removed_is_blamed_before_what_the_visitor_makes_of_its_loss() {
    let objecting = |bundle: &str| {
        let found = breach(verify_bundle(bundle.as_bytes(), None, &mut |entry| match &*entry.content {
            "[3]" => Err("wrong score".to_owned()),
            _ => Ok(()),
        }));
        (found.kind, found.line)
    };
    let mut lines = lines();
    let stripped = format!("{}}}}}\n", lines[4].split_once(r#","salt""#).unwrap().0);
    lines[4] = &stripped;
    assert_eq!(objecting(&lines.concat()), (BreachKind::Altered, Some(5)));

    let home = Home::sample();
    home.ledger.erase(RUN, &["b".into()], i64::MAX).unwrap();
    assert_eq!(objecting(&home.bundle()), (BreachKind::Inconsistent, Some(7)));
}
