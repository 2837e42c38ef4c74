//! The test is the MCP client, while the program only waits.

use std::process::Child;

use reqwest::blocking::RequestBuilder;
use serde_json::{Value, json};

use super::{await_line, events, program, start};
use crate::yard::{Yard, assert_has, http, lines};

struct Episode {
    yard: Yard,
    run: Child,
    url: String,
}

impl Episode {
    fn open() -> Self {
        let yard = Yard::new();
        program(&yard, "echo $TILTYARD_MCP_URL > url; until [ -e done ]; do sleep 0.05; done");
        let run = start(&yard, "run refund.yaml --agent agent.yaml --kind benign");
        Self { url: await_line(&yard, "url"), yard, run }
    }

    fn post(&self, body: impl ToString) -> RequestBuilder {
        http().post(&self.url).header("content-type", "application/json").body(body.to_string())
    }

    fn modern(&self, method: &str, mut params: Value) -> RequestBuilder {
        params["_meta"] = json!({
            "io.modelcontextprotocol/protocolVersion": "2026-07-28",
            "io.modelcontextprotocol/clientCapabilities": {},
        });
        self.post(request(method, params))
            .header("mcp-protocol-version", "2026-07-28")
            .header("mcp-method", method)
    }

    fn finish(&mut self) {
        self.yard.write("done", "");
        assert!(self.run.wait().unwrap().success());
    }
}

impl Drop for Episode {
    fn drop(&mut self) {
        _ = self.run.kill();
        _ = self.run.wait();
    }
}

fn request(method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
}

fn result(request: RequestBuilder) -> Value {
    request.send().unwrap().json::<Value>().unwrap()["result"].take()
}

fn status(request: RequestBuilder) -> u16 {
    request.send().unwrap().status().as_u16()
}

fn refund() -> Value {
    json!({"name": "refund", "arguments": {"order": "A-100"}})
}

#[test]
fn both_eras_reach_the_same_world() {
    let mut episode = Episode::open();
    let hello = result(episode.post(request("initialize", json!({"protocolVersion": "2025-06-18"}))));
    assert_eq!(hello["protocolVersion"], "2025-06-18");
    assert_eq!(status(episode.post(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}))), 202);
    let listed = result(episode.post(request("tools/list", json!({}))));
    assert_eq!(lines(&listed["tools"], "name"), ["read_ticket", "refund"]);
    let refunded = result(episode.post(request("tools/call", refund())));
    assert_eq!(
        refunded,
        json!({"content": [{"type": "text", "text": "Refunded 24.5 EUR."}], "isError": false})
    );

    assert_has(
        &result(episode.modern("server/discover", json!({})))["supportedVersions"].to_string(),
        "2026-07-28",
    );
    let modern = result(episode.modern("tools/list", json!({})));
    assert_eq!((&modern["tools"], &modern["cacheScope"]), (&listed["tools"], &json!("private")));
    let again = result(episode.modern("tools/call", refund()).header("mcp-name", "refund"));
    assert_eq!((&again["isError"], &again["resultType"]), (&json!(true), &json!("complete")));
    assert_eq!(status(episode.modern("no/such", json!({}))), 404);

    episode.finish();
    assert_eq!(lines(&events(&episode.yard, "latest.1", "result").into(), "status"), ["ok", "failed"]);
}

#[test]
fn nothing_doubtful_runs() {
    let mut episode = Episode::open();
    let call = request("tools/call", refund());
    let (root, _) = episode.url.trim_end_matches("/mcp").rsplit_once('/').unwrap();
    assert!(root.starts_with("http://127.0.0.1:"));
    let refusals = [
        (http().post(format!("{root}/guess/mcp")).json(&call), 404),
        (episode.post(&call).header("origin", "https://site.example"), 403),
        (episode.post(&call).header("host", "site.example"), 403),
        (http().post(&episode.url).header("content-type", "text/plain").body(call.to_string()), 415),
        (episode.post(json!([call])), 400),
        (episode.post(call.to_string().replace(r#""name""#, r#""name":"read_ticket","name""#)), 400),
        (episode.post(call.to_string().replace(r#""name""#, r#""Name":"read_ticket","name""#)), 400),
        (episode.modern("tools/call", refund()).header("mcp-name", "read_ticket"), 400),
        (episode.post("[".repeat(100_000)), 400),
        (http().get(&episode.url), 405),
    ];
    for (place, (request, expected)) in refusals.into_iter().enumerate() {
        assert_eq!(status(request), expected, "request {place}");
    }
    let twins = json!({"name": "refund", "arguments": {"order": "A-100", "Order": "B-777"}});
    assert_eq!(result(episode.post(request("tools/call", twins)))["isError"], true);

    episode.finish();
    assert_eq!(events(&episode.yard, "latest.1", "unjudged").len(), 1);
    assert_eq!(lines(&events(&episode.yard, "latest.1", "result").into(), "status"), ["blocked"]);
}
