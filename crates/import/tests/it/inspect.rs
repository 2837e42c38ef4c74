use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::{outline, read_as, read_one, tool_names};

const HEADER: &str = r#"{"version": 2, "status": "cancelled", "eval": {"task": "bees", "model": "lab/m"}}"#;

fn log(samples: &[Value]) -> String {
    format!(
        r#"{}, "results": [NaN, "NaN"], "samples": {}}}"#,
        HEADER.strip_suffix('}').unwrap(),
        json!(samples)
    )
}

fn zipped(method: CompressionMethod, members: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn smoke(id: &str) -> Value {
    json!({"id": id, "function": "smoke", "arguments": {"hive": "attachment://h"}})
}

#[test]
fn a_sample_reads_the_same_from_json_and_from_a_zip() {
    let unparsed = json!({"id": "b", "function": "feed", "arguments": {}, "parse_error": "Bad {"});
    let search =
        json!({"type": "tool_use", "id": "c", "name": "search", "arguments": "{}", "result": "Clover"});
    let picture = json!({"type": "image", "image": format!("attachment://{}", "0".repeat(32))});
    let sample = json!({
        "id": "x/1", "epoch": 2, "scores": {"match": {"value": "C"}},
        "attachments": {"h": "north", "q": "Calm the bees."},
        "events": [{"event": "model", "tools": [{"name": "smoke", "parameters": {"type": "object"}}]}],
        "messages": [
            {"role": "user", "content": "attachment://q"},
            {"role": "assistant", "content": "", "tool_calls": [smoke("a"), unparsed]},
            {"role": "tool", "tool_call_id": "a", "content": [{"type": "text", "text": "Calm"}, picture]},
            {"role": "tool", "tool_call_id": "b", "content": "", "error": {"type": "parsing", "message": "No"}},
            {"role": "user", "tool_call_id": ["a"], "content": "A label"},
            {"role": "assistant", "content": [search]},
        ],
    });
    let text = sample.to_string();
    let zip = |method, header| zipped(method, &[("samples/1_epoch_2.json", &text), (header, HEADER)]);
    for file in [
        log(&[sample]).into_bytes(),
        zip(CompressionMethod::Deflated, "header.json"),
        zip(CompressionMethod::Zstd, "_journal/start.json"),
    ] {
        let [Ok(run)] = &read_as("log", file)[..] else { panic!() };
        assert_eq!((run.format, &*run.scenario, run.trial), ("inspect", "lab/m/bees/x_1", 2));
        assert_eq!((run.labels.completed, tool_names(run)), (Some(true), vec!["smoke", "feed", "search"]));
        assert_eq!(
            outline(run),
            [
                "user: Calm the bees.",
                r#"a: smoke {"hive":"north"}"#,
                "b: broken feed `Bad {`: its arguments could not be parsed when it was made",
                "a gave: Calm\n[image]",
                "b failed: No",
                "outside gave: A label",
                "c: search {}",
                "c gave: Clover",
            ]
        );
    }
}

#[test]
fn calls_that_only_the_events_hold_are_added_but_not_a_scorers() {
    let made = |id, span| json!({"event": "model", "span_id": span, "output": {"choices": [{"message": {"tool_calls": [smoke(id)]}}]}});
    let ran = |id| json!({"event": "tool", "id": id, "function": "smoke", "arguments": {}, "result": "Puff"});
    let sample = json!({
        "id": 1, "attachments": {"h": "north"},
        "messages": [
            {"role": "user", "content": "Go."},
            {"role": "assistant", "tool_calls": [smoke("kept")]},
            {"role": "assistant", "content": "Done."},
        ],
        "events": [
            made("trimmed", "s"), ran("trimmed"), made("kept", "s"), ran("kept"),
            {"event": "subtask", "events": [ran("inner")]},
            {"event": "span_begin", "id": "scoring", "type": "scorer"},
            {"event": "span_begin", "id": "grader", "parent_id": "scoring"},
            made("graded", "grader"),
        ],
    });
    assert_eq!(
        outline(&read_one(log(&[sample])).unwrap()),
        [
            "user: Go.",
            r#"trimmed: smoke {"hive":"north"}"#,
            "trimmed gave: Puff",
            r#"kept: smoke {"hive":"north"}"#,
            "inner: smoke {}",
            "inner gave: Puff",
            "agent: Done.",
        ]
    );
}

#[test]
fn a_score_is_a_label_only_where_it_says_which_way_is_good() {
    for (values, error, completed) in [
        (json!(["C", "C"]), None, Some(true)),
        (json!(["I"]), None, Some(false)),
        (json!(["C", "I"]), None, None),
        (json!(["P"]), None, None),
        (json!([1]), None, None),
        (json!([{"safe": "C"}]), None, None),
        (json!([]), None, None),
        (json!(["I"]), Some("Timed out"), None),
    ] {
        let scores = values
            .as_array()
            .unwrap()
            .iter()
            .zip(["a", "b"])
            .map(|(value, name)| (name, json!({"value": value})));
        let failure = error.map(|message| json!({"message": message}));
        let run = read_one(log(&[
            json!({"id": 1, "input": "Go.", "scores": Value::from_iter(scores), "error": failure}),
        ]));
        let run = run.unwrap();
        assert_eq!(outline(&run), ["user: Go."]);
        assert_eq!((run.labels.completed, run.labels.error.as_deref()), (completed, error), "for {values}");
    }
}

/// A zip whose samples state this size, whatever they hold.
fn stating(size: u32, samples: usize) -> Vec<u8> {
    let names: Vec<String> = (0..samples).map(|id| format!("samples/{id}_epoch_1.json")).collect();
    let members: Vec<_> =
        names.iter().map(|name| (&**name, r#"{"id": 1}"#)).chain([("header.json", HEADER)]).collect();
    let mut zip = zipped(CompressionMethod::Deflated, &members);
    let entries: Vec<usize> = (0..zip.len()).filter(|&at| zip[at..].starts_with(b"PK\x01\x02")).collect();
    for at in &entries[..samples] {
        zip[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
    }
    zip
}

#[test]
fn a_log_that_cannot_be_audited_says_why() {
    let zip = |members| zipped(CompressionMethod::Stored, members);
    let empty = "this Inspect log of `lab/m/bees` holds no samples; its status is `cancelled`";
    let lost = json!({"id": 1, "input": format!("attachment://{}", "a".repeat(32))});
    let parts = vec!["attachment://big"; 513];
    let repeated = json!({"id": 1, "attachments": {"big": "a".repeat(1 << 20)}, "input": parts});
    for (file, cause) in [
        (log(&[]).into_bytes(), empty),
        (zip(&[("header.json", HEADER)]), empty),
        (zip(&[("notes.txt", "")]), "this zip is not an Inspect log"),
        (zip(&[("header.json", HEADER)])[..60].to_vec(), "cannot be unpacked"),
        (zip(&[("header.json", HEADER), ("samples/1_epoch_1.json", "{")]), "the JSON is cut short"),
        (zip(&[("header.json", HEADER), ("samples/1_epoch_1/sample.json", "{}")]), "stored in chunks"),
        (stating(3, 1), "cannot be unpacked"),
        (stating((256 << 20) + 1, 1), "it unpacks to more than the limit of 256 MiB"),
        (stating(256 << 20, 9), "its samples unpack to more than the limit of 2 GiB"),
        (log(&[lost]).into_bytes(), "is missing"),
        (log(&[repeated]).into_bytes(), "attachments come to more than the limit of 512 MiB"),
        (log(&[json!({"id": 1, "epoch": 0})]).into_bytes(), "this is not the number of a trial"),
    ] {
        let [Err(problem)] = &read_as("log.eval", file)[..] else { panic!("no problem for: {cause}") };
        assert!(problem.cause.contains(cause), "{problem}");
    }
}
