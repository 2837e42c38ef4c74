#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "tests")]

use serde::Deserialize;
use serde_json::{Value, json};
use tiltyard_input::{Document, Problem, Source, VALUE_LIMIT, decode, printable, read_counted};

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Order {
    customer: String,
    items: Vec<Item>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Item {
    count: u32,
}

fn read<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, Problem> {
    Document::parse(decode("order.yaml", bytes)?)?.typed()
}

#[track_caller]
fn refused(text: &str, location: &str, cause: &str, fix: &str) {
    let problem = read::<Order>(text.as_bytes()).unwrap_err();
    assert_eq!(problem.location(), format!("order.yaml:{location}"), "{problem}");
    assert!(problem.cause.contains(cause) && problem.fix.contains(fix), "{problem}");
}

#[test]
fn however_it_was_saved_it_reads_the_same() {
    let text = "customer: |\n  Zoë\n  王\nitems: [{count: 2}]\n";
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let forms = [
        marked.clone().into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
    ];
    for bytes in forms {
        assert_eq!(read(&bytes), Ok(Order { customer: "Zoë\n王\n".into(), items: vec![Item { count: 2 }] }));
    }
}

#[test]
fn another_encoding_is_refused_at_its_line() {
    let problem = read::<Order>(b"items: []\ncustomer: Zo\xeb\n").unwrap_err();
    assert_eq!((problem.location(), &*problem.fix), ("order.yaml:2:13".into(), "save the file as UTF-8"));
}

#[test]
fn words_and_codes_stay_text() {
    assert_eq!(read::<Value>(b"[no, on, 007, 12:30, true]"), Ok(json!(["no", "on", "007", "12:30", true])));
}

#[test]
fn each_fault_names_its_line_cause_and_fix() {
    refused(
        "customer: a\nitems:\n  - count: 1\n  - cuont: 2\n",
        "4:5",
        "unknown field `cuont`",
        "did you mean `count`?",
    );
    refused("Customer: a\nitems: []", "1:1", "unknown field `Customer`", "did you mean `customer`?");
    refused("customer: a\nitems: [{count: 1}, {}]", "2:21", "`count` is missing", "add `count`");
    refused("items: []\ncustomer: 12", "2:1", "expected text", "quotes");
    refused("customer: a\nitems:\n  - count: -1", "3:5", "expected a whole number", "not below zero");
    refused("customer: a\ncustomer: b", "2:1", "duplicate", "keep one");
    refused("customer: a\nitems:\n\t- count: 1", "3:2", "not valid YAML", "spaces");
    refused("items:\n  - count: 1\n\t- count: 2", "3:1", "found a tab", "spaces");
}

#[test]
fn a_comma_in_a_number_is_named() {
    refused("customer: a\nitems: [{count: 0,05}]", "2:19", "holds a comma", "decimal point");
    refused("customer: a\nitems:\n  - count: 1,500", "3:5", "with a comma", "decimal point");
    assert!(read::<Value>(b"amount: {$lte: 1,500}").is_err());
    for meant in ["[1,500]", "{a: 1,b: 2}", r#"{"a":1,"500":null}"#] {
        assert!(read::<Value>(meant.as_bytes()).is_ok(), "{meant}");
    }
}

#[test]
fn an_invisible_character_is_named() {
    let space = "holds a non-breaking space (U+00A0) at column 10";
    refused("customer:\u{a0}a\nitems: []", "2:6", &format!("line 1 {space}"), "retype line 1");
    refused("items: []\ncustomer:\u{a0}a\n", "2:1", &format!("line 2 {space}"), "retype line 2");
    refused("items: []\ncustomer\u{200b}: a", "2:1", "zero-width space (U+200B) at column 9", "`customer`");
    assert!(read::<Order>("items: []\ncustomer: a\u{a0}b".as_bytes()).is_ok());
}

#[test]
fn bombs_and_oversized_files_are_refused() {
    let levels = (1..12).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9)));
    let bomb = format!("a0: &a0 [x]\n{}", levels.collect::<String>());
    for text in [bomb, "[".repeat(10_000)] {
        let problem = read::<Value>(text.as_bytes()).unwrap_err();
        assert!(problem.fix.contains("64 levels and 250,000 values"), "{problem}");
    }

    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(Source::CONFIG_LIMIT + 1).unwrap();
    assert_eq!(Document::read(file.path()).unwrap_err().cause, "the file is larger than the limit of 8 MiB");
}

#[test]
fn nothing_printed_can_drive_a_terminal() {
    assert_eq!(printable("a\u{1b}[2J\r\u{9b}\u{202e}é\r\n"), "a\\u{1b}[2J\\r\\u{9b}\\u{202e}é\n");
}

#[test]
fn json_of_too_many_values_is_not_read_but_a_text_counts_as_one() {
    let zeros = |count: usize| format!("[{}0]", "0,".repeat(count - 1));
    assert_eq!(read_counted::<Vec<u8>>(zeros(VALUE_LIMIT)).map(|all| all.len()), Some(VALUE_LIMIT));
    assert_eq!(read_counted::<Vec<u8>>(zeros(VALUE_LIMIT + 1)), None);
    assert!(read_counted::<String>(format!(r#""\"{}""#, zeros(VALUE_LIMIT + 1))).is_some());
}
