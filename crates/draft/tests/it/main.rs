#![allow(clippy::unwrap_used, reason = "tests")]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use tiltyard_draft::{Draft, Yaml};
use tiltyard_input::{Document, Source};
use tiltyard_trace::ToolSpec;

fn text() -> impl Strategy<Value = String> {
    prop_oneof![
        "\\PC{0,12}",
        "[a-c :#'\"\\\\{}\\[\\],&*!|>%@`?\n\t\r\u{85}\u{a0}\u{2028}-]{0,12}",
        "[a-z]([a-z,:#]{1,9} {1,2}){0,40}[a-z]",
        "( ?[a-z:#-]{0,9} ?\n){0,5}[a-z]?",
        "true|Null|~|no|1e3|007|0x1F|\\.inf|NaN|<<|2026-03-02|12:30|---",
    ]
}

fn value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        4 => text().prop_map(Value::from),
        1 => any::<i64>().prop_map(Value::from),
        1 => any::<f64>().prop_map(Value::from),
        1 => any::<Option<bool>>().prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((text(), inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

fn property() -> impl Strategy<Value = Value> {
    let kind =
        prop::sample::select(&["string", "integer", "number", "boolean", "array", "object", "nonsense"][..]);
    prop_oneof![(kind, text()).prop_map(|(kind, text)| json!({"type": kind, "description": text})), value()]
}

fn tool() -> impl Strategy<Value = ToolSpec> {
    let name = prop_oneof!["(get|send|delete)[._ ](message|file)", text()];
    let arguments = prop::collection::vec((prop_oneof!["[a-z]{1,4}|type|gte", text()], property()), 0..3);
    (name, text(), arguments).prop_map(|(name, description, arguments)| {
        let required: Vec<_> = arguments.iter().take(1).map(|(name, _)| name.clone()).collect();
        let properties = Value::from_iter(arguments);
        ToolSpec::new(
            name,
            description,
            json!({"type": "object", "properties": properties, "required": required}),
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn yaml_reads_back_as_it_was_written(comment in text(), value in value()) {
        let mut yaml = Yaml::default();
        yaml.comment(0, &comment);
        yaml.entry(0, "one", &value);
        yaml.list(0, "list", &[value.clone(), value.clone()]);
        let text = yaml.into_text();
        let read: Value = Document::parse(Source::new("test", &text)).unwrap().typed().unwrap();
        prop_assert_eq!(read, json!({"one": value, "list": [value, value]}), "{}", text);
    }

    #[test]
    fn any_list_with_one_callable_tool_gives_a_sound_draft(mut tools in prop::collection::vec(tool(), 0..4)) {
        tools.push(ToolSpec::new("list_notes", "", json!({"type": "object"})));
        Draft::of_tools("a test", tools).unwrap();
    }
}
