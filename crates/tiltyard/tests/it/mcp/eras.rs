//! Clients and servers of either era, and the rounds in which a server asks for input.

use serde_json::{Value, json};

use super::{assert_refused, call, held, modern, modern_server, office};
use crate::mcp_fixture::{Agent, Fixture, said, text, tool};
use crate::yard::Yard;

fn question() -> Value {
    json!({"method": "elicitation/create", "params": {"message": "Sure?", "requestedSchema": {"type": "object"}}})
}

fn modern_asker(yard: &Yard) -> Fixture {
    modern_server(yard, vec![tool("delete_file", "path")], |call| match call["inputResponses"]["q"]["action"]
        .as_str()
    {
        Some(action) if call["requestState"] == "s1" => text(action),
        _ => {
            json!({"resultType": "input_required", "inputRequests": {"q": question()}, "requestState": "s1"})
        }
    })
}

fn legacy_asker(yard: &Yard) -> Fixture {
    Fixture::scripted(yard, "legacy", vec![tool("delete_file", "path")], |request, server| {
        (request["method"] == "tools/call").then(|| {
            let mut asked = question();
            asked["id"] = "theirs".into();
            server.send(asked);
            let answer = server.hears(|message| message["id"] == "theirs");
            json!({"result": text(answer["result"]["action"].as_str().unwrap())})
        })
    })
}

/// Repeats the call with an answer to what was asked.
fn repeat(agent: &mut Agent, path: &str, asked: &Value) -> Value {
    let key = asked["inputRequests"].as_object().unwrap().keys().next().unwrap();
    let mut params = call("delete_file", json!({"path": path}));
    params["inputResponses"] = json!({key: {"action": "accept"}});
    params["requestState"] = asked["requestState"].clone();
    agent.ask("tools/call", params)
}

#[test]
fn a_server_gets_its_input_whichever_era_each_side_speaks() {
    for asker in [legacy_asker, modern_asker] {
        let yard = Yard::new();
        let mut agent = Agent::start(&yard, &format!("proxy --guard off -- {}", asker(&yard).command));
        agent.begin("tools/call", call("delete_file", json!({"path": "a"})));
        let asked = agent.hear();
        assert_eq!(asked["params"], question()["params"]);
        agent.send(json!({"id": asked["id"], "result": {"action": "accept"}}));
        assert_eq!(agent.hear()["result"], text("accept"));

        let yard = Yard::new();
        let mut agent = modern(&yard, &format!("proxy --guard off -- {}", asker(&yard).command));
        let asked = agent.call("delete_file", json!({"path": "a"}));
        let result = &repeat(&mut agent, "a", &asked)["result"];
        assert_eq!((said(result), &result["resultType"]), ("accept", &json!("complete")));
    }
}

#[test]
fn a_round_lets_through_one_repeat_of_the_same_call_and_no_other() {
    let yard = Yard::new();
    yard.write("guard.yaml", "permissions: {delete_file: ask}");
    let server = modern_asker(&yard);
    let mut agent = modern(&yard, &format!("proxy --guard guard.yaml -- {}", server.command));
    let made_up = json!({"inputRequests": {"q": {}}, "requestState": "s1"});
    assert_refused(&repeat(&mut agent, "a", &made_up)["result"], "Held for approval");
    yard.exits(0, &format!("approvals approve {}", held(&yard)));

    let asked = agent.call("delete_file", json!({"path": "a"}));
    assert_eq!(repeat(&mut agent, "b", &asked)["result"]["isError"], true);
    assert_eq!(said(&repeat(&mut agent, "a", &asked)["result"]), "accept");
    assert_eq!(repeat(&mut agent, "a", &asked)["result"]["isError"], true);
    assert_eq!(server.calls(), [r#"delete_file {"path":"a"}"#; 2]);
}

#[test]
fn older_revisions_are_negotiated_and_unknown_ones_are_not() {
    let yard = Yard::new();
    let server = office(&yard);
    let mut agent = Agent::spawn(yard.command(&format!("proxy -- {}", server.command)));
    assert_eq!(agent.ask("tools/list", json!({}))["error"]["code"], -32602);
    let future = json!({"io.modelcontextprotocol/protocolVersion": "2099-01-01", "io.modelcontextprotocol/clientCapabilities": {}});
    assert_eq!(
        agent.ask("server/discover", json!({"_meta": future}))["error"]["data"]["supported"],
        json!(["2026-07-28"])
    );
    for (asked, agreed) in
        [("2024-11-05", "2024-11-05"), ("2025-06-18", "2025-06-18"), ("1999", "2025-11-25")]
    {
        let reply = agent.ask("initialize", json!({"protocolVersion": asked, "capabilities": {}}));
        assert_eq!(reply["result"]["protocolVersion"], agreed);
    }
}

#[test]
fn a_modern_client_hears_of_a_legacy_servers_changes() {
    let yard = Yard::new();
    let server = office(&yard);
    let mut agent = modern(&yard, &format!("proxy -- {}", server.command));
    assert_eq!(agent.ask("tools/list", json!({}))["result"]["cacheScope"], "private");
    let id = agent.begin(
        "subscriptions/listen",
        json!({"notifications": {"toolsListChanged": true, "promptsListChanged": true}}),
    );
    assert_eq!(agent.hear()["params"]["notifications"], json!({"toolsListChanged": true}));
    server.send(json!({"method": "notifications/prompts/list_changed"}));
    server.send(json!({"method": "notifications/tools/list_changed"}));
    let notice = agent.hear();
    assert_eq!(notice["method"], "notifications/tools/list_changed");
    assert_eq!(notice["params"]["_meta"]["io.modelcontextprotocol/subscriptionId"], id);
}
