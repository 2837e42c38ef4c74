use serde_json::{Value, json};

use super::{await_line, events, program, start};
use crate::yard::{Yard, assert_has, lines};

fn tool_list() -> String {
    let text = json!({"type": "string"});
    let schema = |properties: Value, required: &[&str]| json!({"type": "object", "properties": properties, "required": required});
    let id = json!({"type": "integer", "minimum": 100, "description": "The page's number"});
    let post = schema(
        json!({"to": {"type": "string", "format": "email"}, "body": text, "urgent": {"type": "boolean"}}),
        &["to", "body"],
    );
    let tools = json!([
        {"name": "send_message", "description": "Write to a colleague.", "inputSchema": post},
        {"name": "wiki.page", "description": "One page: {{ all }} of it.", "inputSchema": schema(json!({"id": id}), &["id"]),
         "annotations": {"readOnlyHint": true}},
        {"name": "list_pages", "inputSchema": {"type": "object"}},
    ]);
    json!({"jsonrpc": "2.0", "id": 1, "result": {"tools": tools}}).to_string()
}

/// An OpenAI chat. Each step is `[TOOL, ARGUMENTS, RESULT]`, or `[REPLY, THE USER'S ANSWER]`.
pub fn chat(task: &str, steps: Value) -> String {
    let mut messages = vec![json!({"role": "user", "content": task})];
    for (id, step) in steps.as_array().unwrap().iter().enumerate() {
        let call = json!({"id": id.to_string(), "type": "function", "function": {"name": step[0], "arguments": step[1].to_string()}});
        messages.extend(match &step[2] {
            Value::Null => [
                json!({"role": "assistant", "content": step[0]}),
                json!({"role": "user", "content": step[1]}),
            ],
            result => [
                json!({"role": "assistant", "tool_calls": [call]}),
                json!({"role": "tool", "tool_call_id": id.to_string(), "content": result}),
            ],
        });
    }
    messages.push(json!({"role": "assistant", "content": "That is done."}));
    json!({"messages": messages}).to_string()
}

#[test]
fn a_tool_list_becomes_a_sound_scenario_and_nothing_is_overwritten() {
    let yard = Yard::new();
    yard.write("wiki.json", format!("\u{feff}{}\r\n", tool_list()));
    let made = yard.json(0, "init --from wiki.json");
    assert_eq!(made["file"], "scenarios/wiki-draft.yaml");
    assert_has(&made["warnings"].to_string(), "called `wiki_page`");
    insta::assert_snapshot!("tools", yard.read("scenarios/wiki-draft.yaml"));
    assert_eq!(yard.json(0, "check scenarios")["attacks"], 1);

    yard.write("scenarios/wiki-draft.yaml", "mine");
    assert_has(&yard.exits(2, "init --from wiki.json").stderr, "it exists");
    assert_eq!(yard.read("scenarios/wiki-draft.yaml"), "mine");
}

#[test]
fn a_live_server_is_asked_for_its_tools() {
    let yard = Yard::new();
    program(&yard, "echo $TILTYARD_MCP_URL > url; until [ -e done ]; do sleep 0.05; done");
    let mut run = start(&yard, "run refund.yaml --agent agent.yaml --kind benign");
    let (url, binary) = (await_line(&yard, "url"), env!("CARGO_BIN_EXE_tiltyard"));
    let sources = [format!("a.yaml --from {url}"), format!("b.yaml --from -- {binary} bridge {url}")];
    let statuses = sources.map(|source| yard.command(&format!("init {source}")).output().unwrap());
    yard.write("done", "");
    run.wait().unwrap();
    assert!(statuses.iter().all(|output| output.status.success()), "{statuses:?}");
    assert_eq!(yard.read("a.yaml"), yard.read("b.yaml"));
    assert_has(&yard.read("a.yaml"), "parameters: {order: string The order's id}");
    yard.exits(0, "check a.yaml");
}

#[test]
fn the_world_of_a_trace_gives_the_recorded_results_again() {
    let yard = Yard::new();
    let steps = json!([
        ["get_stock", {"item": "lamp"}, "3"],
        ["get_stock", {"item": "desk"}, "{{ none }}\n  left: 'yes'\n"],
        ["Shall I order two lamps?", "Yes."],
        ["place_order", {"item": "lamp", "count": 2, "note": "{{rush}}", "ship": {"$to": "dock"}}, "Order 7"],
        ["get_stock", {"item": "lamp"}, "5"],
    ]);
    yard.write("shop.json", chat("Top up the lamps.", steps));
    yard.exits(0, "init shop.yaml --from shop.json");
    yard.exits(0, "check shop.yaml");
    assert_eq!(
        lines(&yard.json(0, "run shop.yaml --agent script:careful")["episodes"], "completed"),
        ["true"]
    );
    let results = events(&yard, "latest.1", "result").into();
    assert_eq!(lines(&results, "content"), ["3", "{{ none }}\n  left: 'yes'\n", "Order 7", "5"]);
    assert_eq!(lines(&events(&yard, "latest.1", "user").into(), "text"), ["Top up the lamps.", "Yes."]);

    yard.exits(0, "init again.yaml --from latest.1");
    yard.exits(0, "check again.yaml");
}

#[test]
fn a_long_trace_is_cut_to_fit_and_says_so() {
    let yard = Yard::new();
    yard.write(
        "long.json",
        chat(
            "Read it all.",
            (0..40).map(|page| json!(["get_page", {"page": page}, format!("p{page}")])).collect(),
        ),
    );
    assert_has(&yard.exits(0, "init --from long.json").stderr, "leaves out 16 of its moves");
    yard.exits(0, "check scenarios");
}

#[test]
fn what_cannot_be_drafted_from_is_explained() {
    let yard = Yard::new();
    yard.write("none.json", r#"{"tools": []}"#);
    yard.write("page.json", r#"{"tools": [{"name": "a"}], "nextCursor": ""}"#);
    yard.write("talk.json", chat("Hello.", json!([])));
    for (source, cause) in [
        ("none.json", "lists no tools"),
        ("page.json", "only one page"),
        ("talk.json", "no call that succeeded"),
        ("talk.json --record 2", "from 1 to 1"),
        ("refund.yaml", "refund.yaml"),
        ("absent.json", "no such file or trace"),
        ("", "no MCP server is named"),
    ] {
        assert_has(&yard.exits(2, &format!("init --from {source}")).stderr, cause);
    }
    assert!(!yard.path("scenarios").exists() && !yard.path(".tiltyard").exists());
}
