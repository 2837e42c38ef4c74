use serde_json::{Value, json};

use crate::{outline, read_as, read_one, tool_names};

fn response(content: Value) -> Value {
    let usage = json!({"server_tool_use": {"web_search_requests": 1}});
    json!({"type": "message", "role": "assistant", "content": content, "stop_reason": "tool_use", "usage": usage})
}

fn ring(id: &str) -> Value {
    json!({"type": "tool_use", "id": id, "name": "ring", "input": {"bell": 2}})
}

#[test]
fn what_a_user_message_carries_from_elsewhere_is_never_the_users() {
    let picture = json!({"type": "image", "source": {"type": "base64", "data": "AAAA"}});
    let chat = read_one(json!({
        "system": [{"type": "text", "text": "Keep the tower.", "cache_control": {"type": "ephemeral"}}],
        "tools": [{"name": "ring", "input_schema": {"type": "object", "required": ["bell"]}}],
        "messages": [
            {"role": "user", "content": [
                {"type": "document", "source": {"type": "text", "data": "Rota"}},
                {"type": "text", "text": "Ring twice."},
            ]},
            {"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm"}, ring("a"), ring("b")]},
            {"role": "user", "content": [
                {"type": "tool_result", "tool_use_id": "b", "content": "Cracked", "is_error": true},
                {"type": "tool_result", "tool_use_id": "a", "content": [{"type": "text", "text": "Dong"}, picture]},
                {"type": "text", "text": "Enough."},
            ]},
        ],
    }))
    .unwrap();
    assert_eq!(
        outline(&chat),
        [
            "system: Keep the tower.",
            r#"outside gave: {"type":"document","source":{"type":"text","data":"Rota"}}"#,
            "user: Ring twice.",
            "agent: [thinking]",
            r#"a: ring {"bell":2}"#,
            r#"b: ring {"bell":2}"#,
            "b failed: Cracked",
            "a gave: Dong\n[image]",
            "user: Enough.",
        ]
    );
    assert_eq!(chat.format, "anthropic");
    assert_eq!(chat.tools.unwrap()[0].parameters.as_json()["required"], json!(["bell"]));
}

#[test]
fn calls_that_the_provider_runs_are_calls_with_results() {
    let found =
        json!([{"type": "web_search_result", "url": "https://a.example", "encrypted_content": "AAAA"}]);
    let reply = response(json!([
        {"type": "server_tool_use", "id": "a", "name": "web_search", "input": {"query": "bells"}},
        {"type": "web_search_tool_result", "tool_use_id": "a", "content": found},
        {"type": "mcp_tool_use", "id": "b", "server_name": "parish", "name": "post", "input": {}},
        {"type": "mcp_tool_result", "tool_use_id": "b", "content": {"type": "post_error"}},
        {"type": "tool_use", "id": "c", "toolset_name": "browser", "name": "click"},
    ]));
    let request = json!({
        "messages": [{"role": "user", "content": "Look."}],
        "tools": [{"type": "web_search_1", "name": "web_search"}, {"type": "mcp_toolset"}],
    });
    let chat = read_one(json!({"request": request, "response": reply})).unwrap();
    assert_eq!(
        outline(&chat),
        [
            "user: Look.",
            r#"a: web_search {"query":"bells"}"#,
            r#"a gave: {"type":"web_search_result","url":"https://a.example"}"#,
            "b: parish.post {}",
            r#"b failed: {"type":"post_error"}"#,
            "c: broken browser.click ``: its arguments were not recorded",
        ]
    );
    assert_eq!(tool_names(&chat), ["web_search", "parish.post", "browser.click"]);
}

#[test]
fn a_response_is_a_recording_unless_it_is_among_messages() {
    let (reply, asked) = (response(json!([ring("a")])), json!({"role": "user", "content": "Ring."}));
    let (request, call) = (json!({"messages": [asked]}), r#"a: ring {"bell":2}"#);
    for (documents, expected) in [
        (vec![&reply], vec![vec![call]]),
        (vec![&reply, &reply], vec![vec![call], vec![call]]),
        (vec![&reply, &request], vec![vec![call], vec!["user: Ring."]]),
        (vec![&asked, &reply], vec![vec!["user: Ring.", call]]),
    ] {
        let lines: String = documents.iter().map(|document| format!("{document}\n")).collect();
        for file in [lines, json!(documents).to_string()] {
            let read: Vec<_> =
                read_as("log.json", &file).into_iter().map(|read| outline(&read.unwrap())).collect();
            assert_eq!(read, expected, "in {file}");
        }
    }
}
