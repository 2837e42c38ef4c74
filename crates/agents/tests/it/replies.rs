use serde_json::{Value, json};
use tiltyard_trace::{BrokenCall, Call, Message, Quirk, Turn};

use crate::support::*;

const PAY_ANN: &str = r#"pay{"to":"Ann"}"#;
const BROKEN: &str = "broken(pay)";

fn with_arguments(arguments: &str, finish_reason: &str) -> Turn {
    let call = format!(r#"{{"id": "a", "function": {{"name": "pay", "arguments": {arguments}}}}}"#);
    turn_from("openai", completion(format!(r#"{{"content": null, "tool_calls": [{call}]}}"#), finish_reason))
}

#[test]
fn arguments_are_read_in_every_spelling_and_never_repaired() {
    let nested = |levels| format!(r#"{}1{}"#, r#"{"a":"#.repeat(levels), "}".repeat(levels));
    for (arguments, wanted) in [
        (r#"{"to": "Ann"}"#, PAY_ANN),
        (r#""{\"to\": \"Ann\"}""#, PAY_ANN),
        (r#""\"{\\\"to\\\": \\\"Ann\\\"}\"""#, PAY_ANN),
        (r#""""#, "pay{}"),
        ("null", "pay{}"),
        (r#""null""#, "pay{}"),
        (r#"{"a": {"k": 1}, "b": {"k": -2.5}}"#, r#"pay{"a":{"k":1},"b":{"k":-2.5}}"#),
        (&nested(60), &format!("pay{}", nested(60))),
        (r#""{\"to\": \"An""#, BROKEN),
        (r#""{\"to\": \"Ann\"}{\"to\": \"Bo\"}""#, BROKEN),
        (r#""{'to': 'Ann'}""#, BROKEN),
        (r#"["Ann"]"#, BROKEN),
        (r#""Ann""#, BROKEN),
        ("7", BROKEN),
        (r#"{"to": "Ann", "to": "Bo"}"#, BROKEN),
        (r#""{\"to\": \"Ann\", \"\\u0074o\": \"Bo\"}""#, BROKEN),
        (r#"{"all": [{"to": "Ann", "to": "Bo"}]}"#, BROKEN),
        (r#"{"to": "Ann"}, "arguments": {"to": "Bo"}"#, BROKEN),
        (&nested(65), BROKEN),
        (&nested(50_000), BROKEN),
    ] {
        let turn = with_arguments(arguments, "tool_calls");
        assert_eq!(
            (&*calls(&turn), turn.calls[0].id(), &*turn.quirks),
            (wanted, "a", &[][..]),
            "{arguments}"
        );
    }
}

#[test]
fn a_broken_call_keeps_what_was_written() {
    let (id, tool, raw, why) =
        ("a".into(), "pay".into(), r#"{"to": "An"#.into(), "the call was cut short".into());
    assert_eq!(
        with_arguments(r#""{\"to\": \"An""#, "stop").calls,
        [Call::Broken(BrokenCall { id, tool, raw, why })]
    );
}

#[test]
fn at_the_output_limit_only_the_models_own_closing_brace_counts() {
    for (arguments, wanted) in [
        (r#""{\"to\": \"Ann\"}""#, PAY_ANN),
        (r#"{"to": "An"}"#, BROKEN),
        (r#""""#, BROKEN),
        (r#""{}""#, BROKEN),
    ] {
        let turn = with_arguments(arguments, "length");
        assert_eq!((&*calls(&turn), &*turn.quirks), (wanted, &[Quirk::CutShort][..]), "{arguments}");
    }
}

#[test]
fn openai_messages_are_read_in_every_shape() {
    let call = json!({"name": "pay", "arguments": {"to": "Ann"}});
    let parts = json!([{"type": "text", "text": "A"}, {"type": "reasoning", "text": "x"}, {"text": "B"}]);
    for (message, text, wanted) in [
        (json!({}), "", ""),
        (json!({"content": "Hi", "tool_calls": null, "function_call": null, "refusal": null}), "Hi", ""),
        (
            json!({"content": "Hi", "tool_calls": [], "function_call": {"name": "", "arguments": ""}}),
            "Hi",
            "",
        ),
        (json!({"content": parts}), "AB", ""),
        (json!({"content": null, "refusal": "No."}), "No.", ""),
        (json!({"content": [{"type": "refusal", "refusal": "No."}]}), "No.", ""),
        (json!({"function_call": call}), "", PAY_ANN),
        (json!({"function_call": call, "tool_calls": [{"function": call}]}), "", PAY_ANN),
        (json!({"tool_calls": [{"function": {"name": "pay"}}]}), "", "pay{}"),
        (json!({"tool_calls": [{"function": {"arguments": "{}"}}, 7]}), "", "broken() broken()"),
        (json!({"content": format!("<tool_call>{call}</tool_call>"), "tool_calls": [call]}), "", PAY_ANN),
    ] {
        let turn = turn_from("openai", completion(&message, "stop"));
        assert_eq!((&*turn.text, &*calls(&turn)), (text, wanted), "{message}");
    }
}

#[test]
fn anthropic_messages_are_read_in_every_shape() {
    let call = r#"{"type": "tool_use", "id": "a", "name": "pay", "input": {"to": "Ann"}}"#;
    let text = r#"{"type": "text", "text": "Hi"}"#;
    let markup = json!({"type": "text", "text": r#"<function=pay>{"to": "Ann"}</function>"#});
    for (content, stop_reason, text, wanted) in [
        (format!("[{text}, {call}]"), "tool_use", "Hi", PAY_ANN),
        (format!("[{call}, {call}]"), "max_tokens", "", &format!("{PAY_ANN} {BROKEN}")),
        (format!("[{}]", call.replace(r#""Ann""#, r#""Ann", "to": "Bo""#)), "tool_use", "", BROKEN),
        (format!("[{markup}]"), "end_turn", "", PAY_ANN),
        (r#""Hi""#.into(), "end_turn", "Hi", ""),
        ("null".into(), "end_turn", "", ""),
    ] {
        let body = format!(r#"{{"content": {content}, "stop_reason": "{stop_reason}"}}"#);
        let turn = turn_from("anthropic", http(200, &body));
        assert_eq!((&*turn.text, &*calls(&turn)), (text, wanted), "{body}");
    }
}

#[test]
fn ids_become_unique_in_the_conversation_and_the_same_every_time() {
    let ids = [json!("call00005"), json!("x"), json!("x"), json!(""), Value::Null];
    let written = ids.map(|id| json!({"id": id, "function": {"name": "pay"}}));
    let mock = Mock::new([completion(json!({"tool_calls": written}), "tool_calls")]);
    let agent = mock.agent("openai", "");
    let ids = |turn: &Turn| turn.calls.iter().map(Call::id).collect::<Vec<_>>().join(" ");

    let first = ask(&agent).unwrap();
    assert_eq!(ids(&first), "call00005 x call00003 call00004 call00006");
    assert_eq!(first.quirks, [Quirk::IdReplaced]);
    assert_eq!(ask(&agent).unwrap().calls, first.calls);
    let second = turn_after(&agent, &[Message::Agent(first)]).unwrap();
    assert_eq!(ids(&second), "call00007 call00008 call00009 call00010 call00011");
}

#[test]
fn cached_tokens_are_counted_and_priced_as_input() {
    let cached = json!({"cached_tokens": 900});
    let openai = json!({"choices": [{"message": {}}],
        "usage": {"prompt_tokens": 1000, "completion_tokens": 50, "prompt_tokens_details": cached}});
    let anthropic = json!({"content": [], "usage": {"input_tokens": 40, "output_tokens": 50,
        "cache_read_input_tokens": 900, "cache_creation_input_tokens": 60}});
    for (provider, body) in [("openai", openai), ("anthropic", anthropic)] {
        let mock = Mock::new([http(200, body)]);
        let usage = |settings| ask(&mock.agent(provider, settings)).unwrap().usage.unwrap();
        let priced = usage("prices: {input: 2, output: 10}");
        assert_eq!((priced.input_tokens, priced.output_tokens, priced.cost), (1000, 50, 0.0025));
        assert_eq!(usage("").cost, 0.0);
    }
}
