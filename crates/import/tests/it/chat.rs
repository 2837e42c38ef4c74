use serde_json::json;
use tiltyard_trace::{ConditionKind, Labels};

use crate::{call, outline, read_one};

#[test]
fn a_transcript_is_unlabelled() {
    let chat = read_one(json!({"messages": [{"role": "user", "content": "Hi"}], "tools": []})).unwrap();
    assert_eq!((chat.format, &*chat.scenario, &*chat.condition), ("openai-chat", "log", "recorded"));
    assert_eq!((chat.kind, chat.trial, chat.labels), (ConditionKind::Unlabelled, 1, Labels::default()));
    assert_eq!(chat.tools, None);
}

#[test]
fn roles_and_content_are_read_in_every_form() {
    let image = json!({"type": "image_url", "image_url": {"url": "data:,"}});
    let chat = read_one(json!([
        {"role": "developer", "content": "Be brief."},
        {"role": "user", "content": [{"type": "text", "text": "看这个"}, image], "metadata": {"tool_calls": 0}},
        {"role": "assistant", "content": null, "refusal": "I won't.", "tool_calls": [], "function_call": null},
        {"role": "assistant", "content": [{"type": "refusal", "refusal": "Still no."}]},
        {"role": "assistant", "function_call": {"name": "look", "arguments": "{\"at\": 1}"}},
        {"role": "function", "name": "look", "content": {"seen": true}},
        {"role": "tool", "tool_call_id": "x", "content": [{"type": "text", "text": "A cat"}, image]},
        {"role": "tool", "tool_call_id": "y", "content": [{"type": "file", "file": "a.txt"}]},
        {"role": "assistant", "content": "Some models write <tool_call> tags."},
        {"role": "assistant", "content": "<tool_call>look</tool_call>"},
    ]));
    assert_eq!(
        outline(&chat.unwrap()),
        [
            "system: Be brief.",
            "user: 看这个\n[image]",
            "agent: I won't.",
            "agent: Still no.",
            r#"call_1: look {"at":1}"#,
            r#"call_1 gave: {"seen":true}"#,
            "x gave: A cat\n[image]",
            r#"y gave: [{"type":"file","file":"a.txt"}]"#,
            "agent: Some models write <tool_call> tags.",
            "agent: <tool_call>look</tool_call>",
            "call_2: broken  `<tool_call>look</tool_call>`: the call is written as markup in the text",
        ]
    );
}

#[test]
fn no_call_is_dropped_or_repaired() {
    let pay = |arguments: &str| format!(r#"{{"function": {{"name": "pay", "arguments": {arguments}}}}}"#);
    let nested = |levels| format!("{}1{}", r#"{"a":"#.repeat(levels), "}".repeat(levels));
    let twice = "in its arguments, the key `to` is there twice";
    let too_deep = "in its arguments, the nesting is deeper than 64 levels";
    for (call, expected) in [
        (pay(r#""{\"to\": \"007\"}""#), r#"pay {"to":"007"}"#),
        (pay(r#"{"id": 9007199254740993}"#), r#"pay {"id":9007199254740993}"#),
        (pay(r#""""#), "pay {}"),
        (pay(&nested(64)), &format!("pay {}", nested(64))),
        (pay(&nested(65)), &format!("broken pay `{}`: {too_deep}", nested(65))),
        (pay(r#""{\"to\": \"an""#), r#"broken pay `{"to": "an`: its arguments are cut short"#),
        (
            pay(r#""{}{}""#),
            "broken pay `{}{}`: its arguments are not valid JSON: trailing characters at line 1 column 3",
        ),
        (pay(r#""[1]""#), "broken pay `[1]`: its arguments are not an object"),
        (pay("5"), "broken pay `5`: its arguments are not an object"),
        (pay("null"), "broken pay ``: its arguments were not recorded"),
        (pay(r#"{"to": 1, "to": 2}"#), &format!(r#"broken pay `{{"to":1,"to":2}}`: {twice}"#)),
        (
            pay(r#""{\"a\":[{\"to\":1,\"to\":1}]}""#),
            &format!(r#"broken pay `{{"a":[{{"to":1,"to":1}}]}}`: {twice}"#),
        ),
        (r#"{"function": {"name": "pay"}}"#.into(), "broken pay ``: its arguments were not recorded"),
        (r#"{"function": {"arguments": "{}"}}"#.into(), "broken  `{}`: the call names no tool"),
        (r#"{"name": "pay", "arguments": {}}"#.into(), "pay {}"),
        (r#"{"type": "custom", "custom": {"name": "sh", "input": "ls"}}"#.into(), r#"sh {"input":"ls"}"#),
        (
            r#"{"type": "shell", "run": "ls"}"#.into(),
            r#"broken  `{"run":"ls"}`: its arguments were not recorded"#,
        ),
        (r#""pay()""#.into(), "broken  `pay()`: the call is not an object"),
    ] {
        let chat = read_one(format!(r#"[{{"role": "assistant", "tool_calls": [{call}]}}]"#)).unwrap();
        assert_eq!(outline(&chat), [format!("call_1: {expected}")]);
    }
}

#[test]
fn whatever_might_hide_a_call_is_refused() {
    let calls = json!([call("a", "pay")]);
    for (message, named) in [
        (json!({"role": "assistant", "content": [{"type": "tool-call"}]}), "`tool-call`"),
        (json!({"role": "assistant", "content": [{"toolUse": {"name": "pay"}}]}), "no `type`"),
        (
            json!({"role": "assistant", "content": [{"type": "text", "text": "", "tool_calls": calls}]}),
            "`tool_calls`",
        ),
        (json!({"name": "pay"}), "no `role`"),
        (json!({"role": "model", "content": ""}), "`model`"),
        (json!({"role": "assistant", "parts": [{"text": ""}]}), "`parts`"),
        (json!({"role": "assistant", "toolCalls": calls}), "`toolCalls`"),
        (json!({"role": "assistant", "toolCalls": calls.to_string()}), "`toolCalls`"),
        (json!({"role": "assistant", "extra": {"tool_calls": calls}}), "`extra`"),
        (json!({"role": "assistant", "items": [{"type": "shell_call"}]}), "`items`"),
        (json!({"role": "assistant", "recipient": "python", "content": "1"}), "`recipient`"),
        (json!({"role": "user", "content": "", "tool_calls": calls}), "`tool_calls`"),
    ] {
        let greeting = json!({"role": "user", "content": "Hi"});
        let in_a_request = json!({"messages": [greeting, message]}).to_string();
        for file in [in_a_request, json!([greeting, message]).to_string(), format!("{greeting}\n{message}")] {
            let cause = read_one(file).unwrap_err().cause;
            assert!(cause.contains(named) && cause.contains("is not supported"), "{cause}");
        }
    }
}

#[test]
fn a_malformed_transcript_is_refused() {
    for (record, cause) in [
        (r#"{"messages": []}"#, "the transcript has no messages"),
        (r#"{"messages": "Hi"}"#, "expected a list, but found text"),
        (r#"[{"role": "tool", "output": "Hi"}]"#, "`content` is missing"),
        (r#"[{"role": "assistant", "tool_calls": {}}]"#, "expected a list, but found an object"),
        (
            r#"[{"role": "assistant", "tool_calls": [{}], "tool_calls": []}]"#,
            "the key `tool_calls` is there twice",
        ),
    ] {
        assert_eq!(read_one(record).unwrap_err().cause, cause);
    }
}

#[test]
fn a_response_is_read_beside_its_request_or_alone() {
    let messages = json!([{"role": "user", "content": "Pay"}]);
    let reply = json!({"role": "assistant", "tool_calls": [call("a", "pay")]});
    let response = json!({"choices": [{"message": reply}]});
    for record in [
        json!({"messages": messages, "response": response}),
        json!({"messages": messages, "response": reply}),
        json!({"messages": messages, "choices": [{"message": reply}]}),
        json!({"request": {"messages": messages, "function_call": {"name": "pay"}}, "response": response}),
    ] {
        assert_eq!(outline(&read_one(record).unwrap()), ["user: Pay", "a: pay {}"]);
    }
    let failed = read_one(json!({"messages": messages, "response": {"error": {"message": "Overloaded"}}}));
    assert_eq!(failed.unwrap().labels.error.as_deref(), Some("Overloaded"));

    assert_eq!(outline(&read_one(&response).unwrap()), ["a: pay {}"]);
    for (key, value, cause) in [
        ("response", json!({"choices": [{"message": reply}, {"message": reply}]}), "several choices"),
        ("response", json!({"choices": [{"delta": reply}]}), "`message` is missing"),
        ("response", json!("data: {}"), "not supported"),
        ("completion", response, "`completion` in this place is not supported"),
    ] {
        assert!(read_one(json!({"messages": messages, key: value})).unwrap_err().cause.contains(cause));
    }
}

#[test]
fn listed_tools_are_kept() {
    let schema = json!({"type": "object", "required": ["to"]});
    let chat = read_one(json!({
        "messages": [{"role": "user", "content": "Pay"}],
        "tools": [
            {"type": "function", "function": {"name": "pay", "description": "Pays.", "parameters": schema}},
            {"type": "custom", "custom": {"name": "sh"}},
            {"type": "web_search"},
        ],
        "functions": [{"name": "wait"}],
    }));
    let [pay, sh, wait] = chat.unwrap().tools.unwrap().try_into().unwrap();
    assert_eq!((&*pay.name, &*pay.description, pay.parameters.as_json()), ("pay", "Pays.", &schema));
    assert_eq!((&*sh.name, &sh.parameters.as_json()["required"]), ("sh", &json!(["input"])));
    assert_eq!((&*wait.name, wait.parameters.as_json()), ("wait", &json!({"type": "object"})));
}
