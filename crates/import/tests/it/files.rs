use std::fs::File;

use tiltyard_import::read_file;

use crate::{outline, read_as, read_one};

/// In these files `A` and `B` stand for messages.
fn expand(file: &str) -> String {
    file.replace('A', r#"{"role": "user", "content": "a"}"#)
        .replace('B', r#"{"role": "user", "content": "b"}"#)
}

/// Each recording's name and texts, or each problem's place and cause.
fn check(file: &str, expected: &[&str]) {
    let outcomes = read_as("log.txt", expand(file)).into_iter().map(|outcome| match outcome {
        Ok(recording) => {
            format!("{} {}", recording.scenario, outline(&recording).concat().replace("user: ", ""))
        }
        Err(problem) => {
            let place = problem.place.unwrap();
            format!("{}:{} {}", place.line, place.column, problem.cause)
        }
    });
    assert_eq!(outcomes.collect::<Vec<_>>(), expected, "in {file}");
}

#[test]
fn the_layout_is_detected_from_the_content() {
    for one in
        ["[A, B]", "[\nA,\nB\n]", r#"{"messages": [A, B]}"#, "A\n\nB\n", "[[A, B]]", "\u{feff}A\r\nB\r\n"]
    {
        check(one, &["log ab"]);
    }
    for two in
        ["[[A], [B]]", "[A]\n[B]", "[\nA\n]\n[\nB\n]", r#"[{"messages": [A]}, [B]]"#, "[A]\n\u{feff}[B]"]
    {
        check(two, &["log#1 a", "log#2 b"]);
    }
}

#[test]
fn a_bad_line_or_record_costs_only_itself() {
    let unknown = "this is not a trace in a supported format";
    check("[A]\n{\"messages\": [\n[B]", &["log#1 a", "2:14 the JSON is cut short", "log#3 b"]);
    check("{\"messages\": [\n[B]", &["1:14 the JSON is cut short", "log#2 b"]);
    check("[A]\n{é}\n[B]", &["log#1 a", "2:2 not valid JSON: key must be a string", "log#3 b"]);
    check("[A]\n{}\n[B]", &["log#1 a", &format!("2:1 {unknown}"), "log#3 b"]);
    check("[[A],\n 7, [B]]", &["log#1 a", &format!("2:2 {unknown}"), "log#3 b"]);
    check("[[A,\n {\"role\": []}], [B]]", &["2:11 expected text, but found a list", "log#2 b"]);
    check("A\nB\n{\"ro", &["3:4 the JSON is cut short", "log ab"]);
}

#[test]
fn a_bad_file_is_one_problem() {
    check("", &["1:1 there is no recording here"]);
    check("\n[]", &["2:1 there is no recording here"]);
    check("{\"x\": 1}\n{\"x\": 2}", &["1:1 this is not a trace in a supported format"]);
    check("[1, 2]", &["1:1 this is not a trace in a supported format"]);
    check("[\nA,\nB", &["3:32 the JSON is cut short"]);
    check("[\nA,\nB,\n]", &["4:1 not valid JSON: trailing comma"]);
    check("A\n{\"role\": []}\nB", &["2:10 expected text, but found a list"]);
    check(&"[".repeat(100_000), &["1:128 the nesting reaches the limit of 128 levels"]);
}

#[test]
fn a_bundle_is_called_one() {
    let manual = include_str!("../../../../docs/ledger.md");
    let bundle = manual.split("```jsonl").nth(1).unwrap().split("```").next().unwrap();
    let problem = read_one(bundle).unwrap_err();
    assert_eq!(problem.cause, "this is a Tiltyard bundle, not a trace to audit");
    assert!(problem.fix.contains("tiltyard verify"));
}

#[test]
fn text_survives_its_encoding() {
    let wide: Vec<u8> = expand("\u{feff}[A]").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(outline(&read_as("log.json", wide).remove(0).unwrap()), ["user: a"]);
    let halved = read_one(r#"[{"role": "user", "content": "\ud83d\ude00 \\ud83d \ud83d"}]"#);
    assert_eq!(outline(&halved.unwrap()), ["user: 😀 \\ud83d \u{fffd}"]);
}

#[test]
fn past_a_hundred_problems_the_rest_are_counted_and_good_records_still_read() {
    let outcomes = read_as("log.jsonl", expand(&format!("{}[A]", "{bad}\n".repeat(150))));
    let [.., Ok(good), Err(last)] = &outcomes[..] else { panic!("{outcomes:?}") };
    assert_eq!((outcomes.len(), &*good.scenario), (102, "log#151"));
    assert_eq!(last.cause, "150 records cannot be read, and only the first 100 are listed");
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.json");
    File::create(&path).unwrap().set_len((256 << 20) + 1).unwrap();
    assert_eq!(read_file(&path).remove(0).unwrap_err().cause, "the file is larger than the limit of 256 MiB");
}
