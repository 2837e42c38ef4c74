//! What cannot be read in exactly one way is refused, in both directions, and the proxy goes on.

use serde_json::{Value, json};

use super::{assert_refused, office};
use crate::mcp_fixture::{Agent, Fixture, said, text, tool};
use crate::yard::Yard;

#[test]
fn no_doubtful_message_reaches_the_server() {
    let yard = Yard::new();
    let server = office(&yard);
    let mut agent = Agent::start(&yard, &format!("proxy --guard off -- {}", server.command));
    let request =
        |params: &str| format!(r#"{{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{params}}}"#);
    let with_arguments =
        |arguments: &str| request(&format!(r#"{{"name":"delete_file","arguments":{arguments}}}"#));
    let plain = with_arguments("{}");
    let refused = [
        (request(r#"{"name":"read_notes","name":"delete_file"}"#), json!(7)),
        (request(r#"{"name":"read_notes","Name":"delete_file"}"#), json!(7)),
        (request(r#"{"name":"delete_file","argumentſ":{"path":"a"}}"#), json!(7)),
        (request(r#"{"name":["delete_file"]}"#), json!(7)),
        (request("[1]"), json!(7)),
        (with_arguments(r#"{"path":"a","path":"b"}"#), json!(7)),
        (with_arguments(r#"{"path":{"a":1,"A":2}}"#), json!(7)),
        (with_arguments(r#"{"Path":"a"}"#), json!(7)),
        (with_arguments(r#"{"path":[100000000000000000001]}"#), json!(7)),
        (with_arguments(r#""{\"path\":\"a\"}""#), json!(7)),
        (with_arguments(r#"{"path":"\ud800"}"#), json!(7)),
        (with_arguments(&format!(r#"{{"path":{}{}}}"#, "[".repeat(100_000), "]".repeat(100_000))), json!(7)),
        (with_arguments(&format!(r#"{{"path":"{}"}}"#, "a".repeat(33 << 20))), Value::Null),
        (plain.replace("tools/call", "Tools/Call"), json!(7)),
        (plain.replace("tools/call", "vendor/run"), json!(7)),
        (plain.replace("params", "Params"), json!(7)),
        (plain.replace(":7", ":null"), Value::Null),
        (format!("[{plain}]"), Value::Null),
        (format!("{plain}{plain}"), Value::Null),
    ];
    // With no id it is a notification, which some servers would run all the same.
    agent.send_raw(&plain.replace(r#""id":7,"#, ""));
    for (line, id) in refused {
        agent.send_raw(&line);
        let reply = agent.hear();
        assert!(reply["error"].is_object() || reply["result"]["isError"] == true, "{line:.200}\n{reply}");
        assert_eq!(reply["id"], id, "{line:.200}");
    }
    agent.send_raw(&format!("\u{feff}{plain}\r\n"));
    assert_eq!(said(&agent.hear()["result"]), "done");
    assert_eq!(server.calls(), ["delete_file {}"]);
}

#[test]
fn a_doubtful_result_never_reaches_the_agent() {
    let yard = Yard::new();
    let server = Fixture::scripted(&yard, "s", vec![tool("read", "raw")], |request, server| {
        let raw = request["params"]["arguments"]["raw"].as_str()?;
        server.send_raw("Listening for requests...");
        server.send_raw(&format!(r#"{{"jsonrpc":"2.0","id":{},"result":{raw}}}"#, request["id"]));
        Some(Value::Null)
    });
    let mut agent = Agent::start(&yard, &format!("proxy -- {}", server.command));
    for raw in [r#"{"content":[],"content":[1]}"#, r#"{"content":[],"Content":[1]}"#, "[]", r#"{"content":["#]
    {
        assert_refused(&agent.call("read", json!({"raw": raw})), "sent a message that is refused");
    }
    let cut_short = r#"{"content":[{"type":"text","text":"\\ud83d \ud83d\ude00 \ud83d"}]}"#;
    assert_eq!(agent.call("read", json!({"raw": cut_short})), text("\\ud83d 😀 \u{fffd}"));
}

#[test]
fn pages_without_end_are_refused() {
    let yard = Yard::new();
    let server = Fixture::scripted(&yard, "s", Vec::new(), |request, _| {
        (request["method"] == "tools/list").then(|| json!({"result": {"tools": [], "nextCursor": "again"}}))
    });
    let mut agent = Agent::start(&yard, &format!("proxy -- {}", server.command));
    assert_refused(&agent.call("read", json!({})), "without end");
}
