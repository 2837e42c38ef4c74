//! A key in another letter case is named, and its value is never just dropped.

use serde_json::{Value, json};

use crate::{call, outline, read_as, read_one};

/// Writes each of these keys in capitals, at each place where the record has it.
#[track_caller]
fn check(record: Value, keys: &[&str]) {
    let text = record.to_string();
    read_one(&text).unwrap();
    for key in keys {
        let (written, capitals) = (format!("\"{key}\":"), key.to_uppercase());
        assert!(text.contains(&written), "{key}");
        for (at, _) in text.match_indices(&written) {
            let mut changed = text.clone();
            changed.replace_range(at + 1..=at + key.len(), &capitals);
            let outcomes = read_as("log.json", &changed);
            let [Err(problem)] = &outcomes[..] else { panic!("{changed}\n{outcomes:?}") };
            let named = format!("found `{capitals}`; keys are case-sensitive");
            assert!(problem.cause.ends_with(&named), "{changed}\n{problem:?}");
        }
    }
}

fn span(attributes: Value) -> Value {
    json!([{"traceId": "1", "spanId": "2", "name": "chat", "attributes": attributes}])
}

#[test]
fn it_is_refused_in_each_providers_messages() {
    let asked = json!({"role": "user", "content": "Pay"});
    let answered = json!({"role": "tool", "tool_call_id": "a", "content": "Paid"});
    check(
        json!({"messages": [asked, {"role": "assistant", "tool_calls": [call("a", "pay")]}, answered]}),
        &["messages", "role", "content", "tool_calls", "id", "function", "name", "arguments", "tool_call_id"],
    );
    check(
        json!({"system": "Be brief", "messages": [
            {"role": "assistant", "content": [{"type": "tool_use", "id": "a", "name": "pay", "input": {}}]},
            {"role": "user", "content": [
                {"type": "tool_result", "tool_use_id": "a", "content": "Paid"},
                {"type": "text", "text": "Thanks"},
            ]},
        ]}),
        &["system", "type", "content", "input", "tool_use_id", "text"],
    );
    check(
        json!({"model": "m", "input": [
            asked,
            {"type": "function_call", "id": "x", "call_id": "a", "name": "pay", "arguments": "{}"},
            {"type": "function_call_output", "call_id": "a", "output": "Paid"},
        ]}),
        &["input", "type", "call_id", "output"],
    );
    let response = json!({"choices": [{"message": {"role": "assistant", "content": "Done"}}]});
    check(
        json!({"request": {"messages": [asked]}, "response": response}),
        &["request", "response", "choices"],
    );
}

#[test]
fn it_refuses_a_whole_trace_of_spans() {
    check(
        span(json!({"gen_ai.operation.name": "chat", "gen_ai.input.messages": [
            {"role": "user", "parts": [{"type": "text", "content": "Pay"}]},
            {"role": "tool", "parts": [{"type": "tool_call_response", "id": "a", "response": "Paid"}]},
        ]})),
        &[
            "attributes",
            "gen_ai.operation.name",
            "gen_ai.input.messages",
            "role",
            "parts",
            "type",
            "response",
        ],
    );
    check(
        span(json!({"openinference.span.kind": "TOOL", "input.value": "{}", "output.value": "Paid"})),
        &["input.value", "output.value"],
    );
    let flat = |name: &str| span(json!({"openinference.span.kind": "LLM", "app.userId": 7, name: "Pay"}));
    read_one(flat("llm.input_messages.0.message.content")).unwrap();
    for name in ["LLM.input_messages.0.message.content", "llm.input_messages.0.message.Content"] {
        assert!(read_one(flat(name)).unwrap_err().cause.ends_with("keys are case-sensitive"));
    }
}

#[test]
fn the_message_names_both_spellings() {
    let problem = read_one(json!([{"role": "user", "Content": "Pay"}])).unwrap_err();
    assert_eq!(problem.cause, "`content` is missing: found `Content`; keys are case-sensitive");
}

#[test]
fn data_may_have_any_keys() {
    let document = json!({"type": "document", "Source": {"type": "text", "data": "Rota"}});
    let chat = read_one(json!([
        {"role": "user", "content": [document]},
        {"role": "tool", "tool_call_id": "a", "content": {"Content": 1}},
    ]));
    assert_eq!(
        outline(&chat.unwrap()),
        [format!("outside gave: {document}"), r#"a gave: {"Content":1}"#.into()]
    );
}
