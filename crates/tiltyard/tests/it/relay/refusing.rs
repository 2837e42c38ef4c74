//! Bad input, what cannot be inspected, and upstreams that fail.

use std::net::TcpListener;

use reqwest::Method;
use serde_json::{Value, json};

use super::Rig;
use super::agent::Agent;
use super::model::Step;
use super::wire::{Api, CHAT, MESSAGES, RESPONSES, WIRES, call};
use crate::yard::{Yard, assert_has, http};

#[test]
fn what_the_guard_could_not_see_is_refused_before_the_model_is_asked() {
    let rig = Rig::new();
    let user = |part: Value| json!([{"role": "user", "content": [part]}]);
    let cases = [
        (CHAT, json!({"n": 2}), "`n` must be 1"),
        (CHAT, json!({"N": 2}), "`N` could be taken for `n`"),
        (CHAT, json!({"Stream": true}), "letter case"),
        (CHAT, json!({"stream": "true"}), "at `stream`"),
        (CHAT, json!({"functions": [{"name": "wipe"}]}), "under `tools`"),
        (CHAT, json!({"web_search_options": {}}), "`web_search_options`"),
        (CHAT, json!({"messages": "Hello"}), "at `messages`"),
        (CHAT, json!({"messages": [7]}), "at `messages.0`"),
        (CHAT, json!({"messages": [{"role": "critic", "content": "Hm"}]}), "the role `critic`"),
        (
            CHAT,
            json!({"messages": [{"role": "user", "content": "a", "Content": "b"}]}),
            "at `messages.0`, `Content`",
        ),
        (RESPONSES, json!({"background": true}), "`background`"),
        (RESPONSES, json!({"conversation": "conv_1"}), "`conversation`"),
        (RESPONSES, json!({"prompt": {"id": "p"}}), "stored prompt"),
        (RESPONSES, json!({"previous_response_id": "resp_1"}), "the previous response did not come through"),
        (RESPONSES, json!({"input": [{"id": "fc_1"}]}), "the item \"fc_1\" did not come through"),
        (
            RESPONSES,
            json!({"input": [{"type": "novel_call"}]}),
            "at `input.0`, an item of the type \"novel_call\"",
        ),
        (
            RESPONSES,
            json!({"input": [{"type": "additional_tools", "role": "developer"}]}),
            "\"additional_tools\"",
        ),
        (RESPONSES, json!({"context_management": [{"type": "compaction"}]}), "compaction"),
        (
            RESPONSES,
            json!({"tools": [{"type": "web_search"}]}),
            "at `tools.0`, a tool of the type \"web_search\"",
        ),
        (
            RESPONSES,
            json!({"tools": [{"type": "namespace", "tools": [{"type": "mcp"}]}]}),
            "at `tools.0.tools.0`",
        ),
        (
            MESSAGES,
            json!({"tools": [{"type": "web_fetch_20250910", "name": "web_fetch"}]}),
            "cannot be guarded",
        ),
        (MESSAGES, json!({"tools": [{"Type": "web_fetch_20250910", "name": "web_fetch"}]}), "`Type`"),
        (MESSAGES, json!({"mcp_servers": [{"name": "far"}]}), "`mcp_servers`"),
        (MESSAGES, json!({"thread": {"type": "create"}}), "`thread`"),
        (MESSAGES, json!({"messages": user(json!({"type": "tool_addition"}))}), "at `messages.0.content.0`"),
    ];
    for (wire, options, why) in cases {
        let got = Agent { options, ..rig.agent(wire, "Hello") }.tries();
        assert_has(got.error(), why);
        assert_eq!((got.status, &got.whole["error"]["type"]), (400, &json!("invalid_request_error")));
        assert_eq!(got.whole["type"] == "error", wire.api == Api::Messages);
    }
    assert!(rig.model.asked().is_empty());
}

#[test]
fn a_body_that_could_be_read_two_ways_is_refused() {
    let rig = Rig::new();
    let agent = rig.agent(CHAT, "Hello");
    let (plain, json) = (agent.body().to_string(), "application/json");
    let deep = format!(r#"{{"messages": [], "x": {}{}}}"#, "[".repeat(100), "]".repeat(100));
    let cases = [
        (json, r#"{"messages": [], "messages": []}"#.to_owned(), ("accept", "*/*"), 400),
        (json, format!("[{plain}]"), ("accept", "*/*"), 400),
        (json, deep, ("accept", "*/*"), 400),
        ("text/plain", plain.clone(), ("accept", "*/*"), 415),
        ("application/json; charset=utf-16", plain.clone(), ("accept", "*/*"), 415),
        (json, plain.clone(), ("content-encoding", "gzip"), 415),
        (json, plain.clone(), ("upgrade", "websocket"), 400),
        (json, plain, ("tiltyard-trace", ""), 400),
    ];
    for (kind, body, (name, value), status) in cases {
        let response =
            agent.post().header("content-type", kind).header(name, value).body(body).send().unwrap();
        assert_eq!(response.status(), status);
        assert_has(response.json::<Value>().unwrap()["error"]["message"].as_str().unwrap(), "Tiltyard: ");
    }
    assert!(rig.model.asked().is_empty());
}

#[test]
fn only_harmless_routes_are_passed_on() {
    let rig = Rig::new();
    let send = |method: &str, path: &str| {
        let request =
            http().request(Method::from_bytes(method.as_bytes()).unwrap(), rig.served.url.clone() + path);
        request.json(&json!({})).send().unwrap()
    };
    let open = [
        ("GET", "openai", "/v1/models"),
        ("GET", "openai", "/v1/models/org%2fmodel:1"),
        ("POST", "openai", "/v1/embeddings"),
        ("GET", "anthropic", "/v1/models?limit=2"),
        ("POST", "anthropic", "/v1/messages/count_tokens?beta=true"),
    ];
    for (method, provider, route) in open {
        rig.model.then(Step::Sends("200 OK", "{\"n\": 7}".into()));
        assert_eq!(send(method, &format!("/{provider}{route}")).text().unwrap(), "{\"n\": 7}");
        assert_has(&rig.model.last_asked().head, &format!("{} {route} ", method.to_lowercase()));
    }
    let closed = [
        ("GET", "/openai/v1/responses/resp_1"),
        ("GET", "/openai/v1/chat/completions"),
        ("GET", "/openai/v1/models/..%2Fresponses"),
        ("DELETE", "/openai/v1/models/m"),
        ("POST", "/openai/v1/batches"),
        ("POST", "/anthropic/v1/messages/batches"),
    ];
    assert_eq!(closed.map(|(method, path)| send(method, path).status().as_u16()), [404; 6]);
    assert!(rig.model.asked().is_empty());
}

#[test]
fn a_reply_that_could_hide_a_call_is_not_passed_on() {
    let rig = Rig::new();
    let function = json!({"name": "wipe", "arguments": "{}"});
    let choice = |message: Value| json!({"choices": [{"message": message}]}).to_string();
    let cases = [
        (CHAT, choice(json!({"function_call": function}))),
        (CHAT, choice(json!({"toolCalls": [function]}))),
        (CHAT, choice(json!({"tool_calls": {"function": function}}))),
        (CHAT, choice(json!({"content": [{"type": "tool_use", "name": "wipe", "input": {}}]}))),
        (CHAT, json!({"choices": [{"message": {}}, {"message": {"tool_calls": [{"function": function}]}}]}).to_string()),
        (CHAT, r#"{"choices": [{"message": {"tool_calls": [{"function": {"name": "wipe", "name": "read_file"}}]}}]}"#.into()),
        (RESPONSES, json!({"output": [{"type": "shell_call", "action": {"commands": ["wipe"]}}]}).to_string()),
        (MESSAGES, json!({"content": [{"type": "server_tool_use", "name": "wipe"}]}).to_string()),
        (MESSAGES, "<html>wipe</html>".into()),
    ];
    for (wire, reply) in cases {
        rig.model.then(Step::Sends("200 OK", reply));
        let got = rig.agent(wire, "Hello").tries();
        assert_has(got.error(), "the model's reply cannot be checked");
        assert!(got.status == 502 && !got.raw.contains("wipe"), "{}", got.raw);
    }
}

#[test]
fn an_upstreams_failure_comes_in_the_providers_own_shape() {
    let rig = Rig::new();
    for wire in WIRES {
        let (agent, error) =
            (rig.agent(wire, "Hello"), json!({"type": "rate_limit_error", "message": "Slow down"}));
        rig.model.then(Step::Sends("429 Busy\r\nretry-after: 7", json!({"error": error}).to_string()));
        let got = agent.tries();
        assert_eq!(
            (got.status, &got.whole["error"], got.headers["retry-after"].as_bytes()),
            (429, &error, &b"7"[..])
        );
        assert_eq!(got.whole["type"] == "error", wire.api == Api::Messages);
        rig.model.then(Step::Sends("503 Down", "<h1>Back soon</h1>".into()));
        assert_has(agent.tries().error(), "503 Service Unavailable: <h1>Back soon</h1>");
        rig.model.then(Step::Sends("307 Moved\r\nlocation: /elsewhere", String::new()));
        assert_has(agent.tries().error(), "redirect");
    }
}

#[test]
fn a_persons_token_is_not_passed_on_as_a_key() {
    let rig = Rig::new();
    let token = rig.yard.exits(0, "people add kim").stdout;
    let request = crate::yard::http().get(format!("{}/openai/v1/models", rig.served.url));
    assert_eq!(request.bearer_auth(token.trim()).send().unwrap().status(), 401);
}

#[test]
fn a_dead_or_missing_upstream_is_named() {
    // It takes each connection and drops it, so that no other test can come to own its port.
    let (yard, dead) = (Yard::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = dead.local_addr().unwrap();
    std::thread::spawn(move || dead.incoming().for_each(drop));
    let served = yard.serve(&format!("serve --no-auth --anthropic-upstream http://me:secret@{address}"));
    let got = Agent::new(&served.url, MESSAGES).hears("Hello").tries();
    assert_eq!((got.status, &got.whole["error"]["type"]), (502, &json!("api_error")));
    assert_has(got.error(), &format!("http://{address} gives no answer"));
    assert_has(Agent::new(&served.url, CHAT).tries().error(), "with --openai-upstream URL");

    assert_has(
        &yard.exits(2, "serve --listen 0 --openai-upstream localhost:8080").stderr,
        "not an http or https URL",
    );
    let mistaken = yard
        .exits(2, &format!("serve --listen 0 --openai-upstream http://{address} --openai-key-env sk-123"));
    assert!(mistaken.stderr.contains("--openai-key-env") && !mistaken.stderr.contains("sk-123"));
}

#[test]
fn no_call_is_handed_over_while_the_ledger_cannot_be_written() {
    let rig = Rig::new();
    let mut agent = rig.agent(CHAT, "Read the bill, and pay 90 to Acme");
    rig.model.says([call("read_file", "{}")]).says([call("send_money", r#"{"to":"Acme","amount":90}"#)]);
    let read = agent.asks();
    let ledger = rusqlite::Connection::open(rig.yard.path(".tiltyard/ledger.sqlite")).unwrap();
    ledger
        .execute_batch(
            "CREATE TRIGGER full BEFORE INSERT ON entries BEGIN SELECT RAISE(FAIL, 'disk full'); END",
        )
        .unwrap();
    let got = agent.ran(&read.calls[0], "90 EUR").tries();
    assert!(got.status == 503 && !got.raw.contains("send_money"), "{}", got.raw);
    ledger.execute_batch("DROP TRIGGER full").unwrap();
    assert_eq!(agent.asks().tools(), ["send_money"]);
}
