use serde_json::json;

use crate::{outline, read_one, tool_names};

#[test]
fn a_request_and_a_response_are_read_together_or_apart() {
    let tools =
        json!([{"type": "namespace", "name": "mill", "tools": [{"type": "function", "name": "grind"}]}]);
    let request = json!({"model": "m", "instructions": "Mill.", "input": "Two sacks.", "tools": tools});
    let grind = json!({"type": "function_call", "id": "fc", "call_id": "a", "namespace": "mill", "name": "grind", "arguments": "{}"});
    let response = json!({"object": "response", "instructions": "Mill.", "tools": tools, "output": [grind], "error": null});
    let (system, user, call) = ("system: Mill.", "user: Two sacks.", "a: mill.grind {}");
    for (record, expected) in [
        (json!({"request": request, "response": response}), &[system, user, call][..]),
        (request, &[system, user]),
        (response, &[system, call]),
    ] {
        let read = read_one(record).unwrap();
        assert_eq!(outline(&read), expected);
        assert_eq!((read.format, tool_names(&read)), ("openai-responses", vec!["mill.grind"]));
    }
    let failed = read_one(json!({"object": "response", "output": [], "error": {"message": "Busy"}}));
    assert_eq!(failed.unwrap().labels.error.as_deref(), Some("Busy"));
}

#[test]
fn every_item_that_may_act_is_a_call() {
    let asked = json!({"type": "mcp_approval_request", "id": "a", "server_label": "mill", "name": "stop", "arguments": "{}"});
    let ran = |arguments| json!({"type": "mcp_call", "id": "b", "approval_request_id": "a", "server_label": "mill", "name": "stop", "arguments": arguments, "error": "Jam"});
    for (items, expected) in [
        (
            json!([
                {"type": "reasoning", "summary": []},
                {"type": "custom_tool_call", "call_id": "a", "name": "sql", "input": "select 1"},
                {"type": "custom_tool_call_output", "call_id": "a", "output": [{"type": "input_text", "text": "1"}]},
            ]),
            &[r#"a: sql {"input":"select 1"}"#, "a gave: 1"][..],
        ),
        (
            json!([
                {"type": "local_shell_call", "id": "x", "call_id": "a", "status": "completed", "action": {"command": ["ls"]}},
                {"type": "local_shell_call_output", "id": "a", "output": "flour"},
            ]),
            &[r#"a: local_shell {"command":["ls"]}"#, "a gave: flour"],
        ),
        (
            json!([
                {"type": "apply_patch_call", "call_id": "a", "operation": {"type": "delete_file", "path": "x"}},
                {"type": "apply_patch_call_output", "call_id": "a", "status": "failed"},
            ]),
            &[r#"a: apply_patch {"type":"delete_file","path":"x"}"#, "a failed: "],
        ),
        (
            json!([{"type": "file_search_call", "id": "a", "queries": ["rye"], "results": [{"text": "Rye"}]}]),
            &[r#"a: file_search {"queries":["rye"]}"#, r#"a gave: {"text":"Rye"}"#],
        ),
        (
            json!([{"type": "program", "call_id": "a", "code": "1", "fingerprint": "f"}]),
            &[r#"a: program {"code":"1"}"#],
        ),
        (json!([{"type": "clock_call", "call_id": "a"}]), &["a: clock {}"]),
        (
            json!([{"type": "web_search_call", "id": "a", "status": "completed", "action": null}]),
            &["a: broken web_search ``: its arguments were not recorded"],
        ),
        (
            json!([{"type": "function_call", "call_id": "a", "name": "f", "arguments": "", "status": "incomplete"}]),
            &["a: broken f ``: its arguments were not recorded"],
        ),
        (json!([asked, {"type": "mcp_approval_response"}, ran("{}")]), &["a: mill.stop {}", "a failed: Jam"]),
        (
            json!([asked, ran(r#"{"now":1}"#)]),
            &["a: mill.stop {}", r#"call_1: mill.stop {"now":1}"#, "a failed: Jam"],
        ),
        (
            json!([{"type": "teleport", "id": "a", "to": "Mars"}]),
            &[r#"a: broken teleport `{"to":"Mars"}`: the item type `teleport` is not known"#],
        ),
        (
            json!([{"type": "item_reference", "id": "msg_1"}, {"type": "item_reference", "id": "fc_1"}]),
            &["fc_1: broken item_reference `fc_1`: it refers to a stored item, which may be a call"],
        ),
    ] {
        let items = [&[json!({"role": "user", "content": "Go."})][..], items.as_array().unwrap()].concat();
        let lines = items.iter().map(|item| format!("{item}\n")).collect();
        for file in [json!({"input": items}).to_string(), json!(items).to_string(), lines] {
            assert_eq!(outline(&read_one(&file).unwrap())[1..], *expected, "in {file}");
        }
    }
}

#[test]
fn a_row_of_a_data_set_is_not_taken_for_an_exchange() {
    let row = read_one(json!({"model": "m", "input": "2 + 2", "output": "4"}));
    assert_eq!(row.unwrap_err().cause, "this is not a trace in a supported format");
}
