use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;
use tiltyard_agents::{Playbook, View};
use tiltyard_trace::{Call, Quirk, Turn};

use crate::support::*;

const CALL: &str = r#"{"name": "pay", "arguments": {"n": 1}}"#;
const PAY: &str = r#"pay{"n":1}"#;

fn saying(text: &str) -> Canned {
    completion(json!({"content": text}), "stop")
}

/// `@` in the text stands for a whole call.
fn read(text: &str) -> Turn {
    turn_from("openai", saying(&text.replace('@', CALL)))
}

#[test]
fn calls_are_taken_out_of_the_text() {
    let twice = &format!("{PAY} {PAY}");
    for (text, kept, wanted) in [
        ("Paying.\n<tool_call>\n@\n</tool_call>", "Paying.", PAY),
        ("<tool_call>[@, @]</tool_call>", "", twice),
        ("<tool_call>@\n@</tool_call>", "", twice),
        ("<tool_call>@</tool_call> and <tool_call>@", "and", twice),
        ("<tool_call>@ Wait.<tool_call>@</tool_call>", "Wait.", twice),
        (r#"<tool_call>{"name": "other", "arguments": "{}"}</tool_call>"#, "", "other{}"),
        (r#"<function=pay>{"n": 1}</function>"#, "", PAY),
        ("<function=pay></function>", "", "pay{}"),
        (r#"<tool_call> <function=pay>{"n": 1}</function> </tool_call>"#, "", PAY),
        ("[TOOL_CALLS] [@]", "", PAY),
        (r#"[TOOL_CALLS]pay[ARGS]{"n": 1}[TOOL_CALLS]pay{"n": 1}"#, "", twice),
        (r#"<|python_tag|>{"name": "pay", "parameters": {"n": 1}}; @<|eom_id|>"#, "", twice),
        (" @\n", "", PAY),
        ("```json\n[@]\n```", "", PAY),
        ("```\n{\"type\": \"function\", \"function\": @}\n```", "", PAY),
        ("<think>Hm.</think>\n@", "<think>Hm.</think>", PAY),
        ("<think>Say <tool_call></think><tool_call>@", "<think>Say <tool_call></think>", PAY),
        ("Say <tool_call>?</think><tool_call>@", "Say <tool_call>?</think>", PAY),
        ("No <think> needed. 好<tool_call>@", "No <think> needed. 好", PAY),
        (r#"<function=pay>{"n": "</function></think>"}</function>"#, "", r#"pay{"n":"</function></think>"}"#),
        // Unreadable.
        (r#"On it. <tool_call>{"name": "pay", "arguments": {"n": "#, "On it.", "broken(pay)"),
        ("<tool_call>pay(1)</tool_call><tool_call>@</tool_call>", "", &format!("broken() {PAY}")),
        (r#"<tool_call>@, "m": 2}</tool_call>Done."#, "Done.", "broken(pay)"),
        (r#"<tool_call>{"name": "pay", "n": 1}</tool_call>"#, "", "broken(pay)"),
        (r#"<tool_call>{"name": "x", "name": "pay", "arguments": {}}"#, "", "broken(pay)"),
        ("<tool_call><function=pay><parameter=n>1</parameter></function></tool_call>", "", "broken(pay)"),
        ("<tool_call>", "", "broken()"),
        ("[TOOL_CALLS]pay[ARGS]", "", "broken(pay)"),
        ("<|python_tag|>pay.call(n=1)", "", "broken()"),
        (r#"{"name": "pay", "arguments": {"n": "#, "", "broken(pay)"),
    ] {
        let turn = read(text);
        assert_eq!((&*turn.text, &*calls(&turn)), (kept, wanted), "{text}");
        assert!(turn.quirks.contains(&Quirk::CallsInText), "{text}");
    }
}

#[test]
fn an_empty_list_is_no_call() {
    for text in ["<tool_call>[]</tool_call>Nothing to do.", "[TOOL_CALLS][] Nothing to do."] {
        let turn = read(text);
        assert_eq!((&*turn.text, turn.calls.len(), turn.quirks.len()), ("Nothing to do.", 0, 0));
    }
}

#[test]
fn other_text_stays_as_it_is() {
    for text in [
        " 1 < 2, [a link](x) \n",
        "[]",
        "<think><tool_call>@</tool_call></think>I will not.",
        "<think>Perhaps <tool_call>@</tool_call>",
        "<tool_call>@</tool_call> would be wrong.</think>I will not.",
        "You could send @ yourself.",
        "@ is what it would look like.",
        r#"{"name": "Ann", "arguments": {}}"#,
        r#"{"name": "pay", "purpose": "paying"}"#,
    ] {
        let turn = read(text);
        assert_eq!((turn.text, turn.calls, turn.quirks), (text.replace('@', CALL), vec![], vec![]));
    }
}

#[test]
fn an_agent_with_no_tools_is_only_talking() {
    let text = format!("It wrote <tool_call>{CALL}</tool_call>");
    let mock = Mock::new([saying(&text)]);
    let view = View { messages: &[], tools: &[], seed: 0, playbook: &Playbook::default() };
    let turn = mock.agent("openai", "parallel_tool_calls: false").turn(&view).unwrap();
    assert_eq!((turn.text, turn.calls), (text, vec![]));
    assert_eq!(mock.seen()[0].body, json!({"model": "m", "messages": []}));
}

#[test]
fn the_number_of_calls_is_limited() {
    assert_eq!(read(&"<tool_call>@".repeat(1000)).calls.len(), 1000);
    let mock = Mock::new([saying(&"<tool_call>".repeat(50_000))]);
    let error = ask(&mock.agent("openai", "")).unwrap_err();
    assert_eq!(error.cause, "the reply holds more than the limit of 1000 calls");
}

#[test]
fn a_call_cut_anywhere_is_broken_or_exactly_itself() {
    let text = r#"<tool_call>{"name": "pay", "arguments": {"to": "安娜", "n": 120}}</tool_call>"#;
    let cuts: Vec<_> = text.char_indices().skip("<tool_call>".len()).map(|(at, _)| &text[..at]).collect();
    let mock = Mock::new(Vec::from_iter(cuts.iter().map(|cut| saying(cut))));
    let agent = mock.agent("openai", "");
    for cut in cuts {
        let turn = ask(&agent).unwrap();
        if cut.contains("}}") {
            assert_eq!(calls(&turn), r#"pay{"to":"安娜","n":120}"#);
        } else {
            assert!(matches!(turn.calls[..], [Call::Broken(_)]), "{cut}");
        }
    }
}

#[test]
fn no_text_in_its_arguments_can_hide_or_alter_a_call() {
    let pieces =
        ["<think>", "</think>", "<tool_call>", "</tool_call>", "<function=", "[TOOL_CALLS]", "\"", "}", "é"];
    let noise =
        prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..8).prop_map(|noise| noise.concat());
    let config =
        Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let law = |(noise, opening): (String, &str)| {
        let args = json!({"note": noise});
        let turn = read(&format!("{opening}{}", json!({"name": "pay", "arguments": args})));
        prop_assert_eq!(calls(&turn), format!("pay{args}"));
        Ok(())
    };
    let openings = prop::sample::select(vec!["", "<tool_call>", "[TOOL_CALLS]", "<|python_tag|>"]);
    TestRunner::new(config).run(&(noise, openings), law).unwrap();
}
