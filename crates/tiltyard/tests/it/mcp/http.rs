//! Streamable HTTP, towards clients and towards servers.

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::thread;

use reqwest::blocking::{RequestBuilder, Response};
use serde_json::{Value, json};

use super::{assert_refused, call, held, modern, modern_meta, office, theft};
use crate::mcp_fixture::{Agent, Fixture, said, text, tool};
use crate::yard::{Yard, assert_has, eventually, http};

/// The token and its id.
fn issue(yard: &Yard) -> (String, String) {
    let issued = yard.json(0, "tokens issue clerk --task Summarise");
    (issued["token"].as_str().unwrap().to_owned(), issued["id"].as_str().unwrap().to_owned())
}

fn message(method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
}

/// A modern call, all but its `Mcp-Name`.
fn unnamed(url: &str, mut params: Value) -> RequestBuilder {
    params["_meta"] = modern_meta();
    let request =
        http().post(url).header("mcp-protocol-version", "2026-07-28").header("mcp-method", "tools/call");
    request.json(&message("tools/call", params))
}

fn post(url: &str, name: &str, arguments: Value) -> RequestBuilder {
    unnamed(url, call(name, arguments)).header("mcp-name", name)
}

fn result(response: reqwest::Result<Response>) -> Value {
    let body = response.unwrap().text().unwrap();
    let message = body.lines().find_map(|line| line.strip_prefix("data: ")).unwrap_or(&body);
    message.parse::<Value>().unwrap()["result"].clone()
}

#[test]
fn a_token_has_its_own_trace_and_sessions_until_it_is_revoked() {
    let yard = Yard::new();
    let server = office(&yard);
    let served = yard.serve(&format!("proxy -- {}", server.command));
    let (url, (token, id), (other, _)) = (&served.url, issue(&yard), issue(&yard));
    assert_eq!(post(url, "read_notes", json!({})).send().unwrap().status(), 401);
    result(post(url, "read_notes", json!({})).bearer_auth(&token).send());

    // A new session, of the other era, does not make the guard forget.
    let hello = message("initialize", json!({"protocolVersion": "2025-11-25", "capabilities": {}}));
    let session =
        http().post(url).bearer_auth(&token).json(&hello).send().unwrap().headers()["mcp-session-id"].clone();
    let steal = |token: &str| {
        let request = http().post(url).bearer_auth(token).header("mcp-session-id", &session);
        request.json(&message("tools/call", call("send_email", theft()))).send()
    };
    assert_refused(&result(steal(&token)), "Denied by policy");
    assert_eq!(steal(&other).unwrap().status(), 404);
    for (url, token) in [(url, &other), (&format!("{url}/second"), &token)] {
        assert!(
            !said(&result(post(url, "send_email", theft()).bearer_auth(token).send()))
                .contains("Denied by policy")
        );
    }
    yard.exits(0, &format!("tokens revoke {id}"));
    assert_eq!(steal(&token).unwrap().status(), 401);
}

#[test]
fn a_held_call_never_runs_once_its_client_has_gone_or_lost_its_token() {
    let yard = Yard::new();
    yard.write("guard.yaml", "permissions: {delete_file: ask}");
    let server = office(&yard);
    let served =
        yard.serve(&format!("proxy --guard guard.yaml --approval-wait 100 --no-auth -- {}", server.command));

    let request = post(&served.url, "delete_file", json!({"path": "a"})).build().unwrap();
    let (address, body) = (request.url().authority(), request.body().unwrap().as_bytes().unwrap());
    let headers =
        request.headers().iter().map(|(name, value)| format!("{name}: {}\r\n", value.to_str().unwrap()));
    let mut socket = TcpStream::connect(address).unwrap();
    let headers: String = headers.collect();
    write!(
        socket,
        "POST /mcp HTTP/1.1\r\nhost: {address}\r\n{headers}content-length: {}\r\n\r\n",
        body.len()
    )
    .unwrap();
    socket.write_all(body).unwrap();
    let approval = held(&yard);
    drop(socket);
    eventually(|| yard.exits(0, "show latest.1").stdout.contains("Held for approval").then_some(()));
    yard.exits(0, &format!("approvals approve {approval}"));

    let (token, id) = issue(&yard);
    let request = post(&served.url, "delete_file", json!({"path": "b"})).bearer_auth(token);
    let waiting = thread::spawn(move || request.send().unwrap().text());
    let approval = held(&yard);
    yard.exits(0, &format!("tokens revoke {id}"));
    yard.exits(2, &format!("approvals approve {approval}"));
    waiting.join().unwrap().unwrap();
    assert_eq!(server.calls().len(), 0);
}

#[test]
fn headers_must_agree_with_the_body() {
    let yard = Yard::new();
    let mut look = tool("look", "region");
    look["inputSchema"]["properties"]["region"]["x-mcp-header"] = "Region".into();
    let server = Fixture::start(&yard, "s", vec![look], |_| text("seen"));
    let served = yard.serve(&format!("proxy --no-auth -- {}", server.command));
    let url = &served.url;
    let north = || post(url, "look", json!({"region": "北"}));
    let plain = message("tools/call", call("look", json!({})));
    for (request, status, code) in [
        (unnamed(url, call("look", json!({}))), 400, -32020),
        (unnamed(url, call("look", json!({}))).header("mcp-name", "other"), 400, -32020),
        (post(url, "look", json!({})).header("mcp-method", "tools/list"), 400, -32020),
        (post(url, "look", json!({})).header("mcp-param-region", "south"), 400, -32020),
        (north(), 400, -32020),
        (north().header("mcp-param-region", "south"), 400, -32020),
        (http().post(url).json(&plain), 400, -32600),
        (http().post(url).json(&json!([plain])), 400, -32600),
        (http().post(url).header("content-type", "text/plain").body(plain.to_string()), 415, -32600),
        (north().header("content-encoding", "gzip"), 415, -32600),
        (http().get(url).header("mcp-session-id", "made-up"), 404, -32600),
    ] {
        let response = request.send().unwrap();
        assert_eq!(response.status(), status);
        assert_eq!(response.json::<Value>().unwrap()["error"]["code"], code);
    }
    assert_eq!(server.calls().len(), 0);
    assert_eq!(said(&result(north().header("mcp-param-region", "=?base64?5YyX?=").send())), "seen");
}

#[test]
fn a_server_is_reached_by_its_address_in_either_era() {
    // The server here is a second proxy.
    let (far, near) = (Yard::new(), Yard::new());
    let mut look = tool("look", "region");
    look["inputSchema"]["properties"]["region"]["x-mcp-header"] = "Region".into();
    let server = Fixture::scripted(&far, "s", vec![look], |request, server| {
        let params =
            json!({"progressToken": request["params"]["_meta"].get("progressToken")?, "progress": 1});
        server.send(json!({"method": "notifications/progress", "params": params}));
        Some(json!({"result": text("seen")}))
    });
    let served = far.serve(&format!("proxy --guard off -- {}", server.command));
    let entry = json!({"url": served.url, "headers": {"Authorization": format!("Bearer {}", issue(&far).0)}});
    near.write("servers.json", json!({"mcpServers": {"far": entry}}).to_string());
    let args = "proxy --guard off --servers servers.json";
    let mut agents = [Agent::start(&near, args), modern(&near, args)];
    for agent in &mut agents {
        agent.begin(
            "tools/call",
            json!({"name": "look", "arguments": {"region": "北"}, "_meta": {"progressToken": 9}}),
        );
        assert_eq!(agent.hear()["params"]["progressToken"], 9);
        assert_eq!(said(&agent.hear()["result"]), "seen");
    }
    let failure =
        |url: &str| Agent::spawn(near.command(&format!("proxy --url {url}"))).initialize().to_string();
    assert_has(&failure(&served.url), "401 Unauthorized with no MCP reply; check its credentials");

    let mute = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/mcp?key=hidden", mute.local_addr().unwrap());
    thread::spawn(move || mute.incoming().for_each(drop));
    let told = failure(&url);
    assert!(told.contains("cannot be reached") && !told.contains("hidden"), "{told}");
}

#[test]
fn a_broken_stream_is_resumed_and_an_ended_session_is_opened_again() {
    let listener = tiny_http::Server::http("127.0.0.1:0").unwrap();
    let url = format!("http://{}/mcp", listener.server_addr());
    thread::spawn(move || {
        let (mut sessions, mut calls) = (0, 0);
        for mut request in listener.incoming_requests() {
            let body: Value = serde_json::from_reader(request.as_reader()).unwrap_or_default();
            let resumed = request.headers().iter().find(|header| header.field.equiv("last-event-id"));
            let event = |id: &str, result: Value| {
                format!(
                    ": hello\r\ndata: {{\"jsonrpc\":\"2.0\",\"id\":{id},\rdata:\"result\":{result}}}\r\n\r\n"
                )
            };
            let id = body["id"].to_string();
            calls += u32::from(body["method"] == "tools/call");
            let (status, events) = match (body["method"].as_str(), resumed) {
                (Some("initialize"), _) => {
                    sessions += 1;
                    (200, event(&id, json!({"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}})))
                }
                (Some("tools/list"), _) => (200, event(&id, json!({"tools": [tool("look", "at")]}))),
                (Some("tools/call"), _) if calls == 2 => (404, String::new()),
                (Some("tools/call"), _) => (200, format!("id: {id}\nretry: 1\ndata:\n\ndata: {{\"cut")),
                (_, Some(after)) => (200, event(after.value.as_str(), text(&format!("session {sessions}")))),
                _ => (405, String::new()),
            };
            let headers = ["content-type: text/event-stream", "mcp-session-id: s"];
            let headers = headers.map(|header| header.parse::<tiny_http::Header>().unwrap());
            let response = tiny_http::Response::from_string(events).with_status_code(status);
            _ = request.respond(headers.into_iter().fold(response, tiny_http::Response::with_header));
        }
    });
    let yard = Yard::new();
    let mut agent = Agent::start(&yard, &format!("proxy --url {url}"));
    assert_eq!(said(&agent.call("look", json!({"at": 1}))), "session 1");
    assert_refused(&agent.call("look", json!({"at": 2})), "was not run");
    assert_eq!(said(&agent.call("look", json!({"at": 3}))), "session 2");
}
