//! Requests that cannot be taken: each is told why, in one shape, and leaves nothing behind.

use serde_json::json;

use super::client::{Site, call, refuses};
use crate::yard::assert_has;

#[test]
fn a_faulty_body_is_refused_whole_with_its_place() {
    let site = Site::start("");
    let operator = site.operator();
    let user = json!({"type": "user", "text": "Hello."});
    let one = json!({"id": "a", "tool": "read", "args": {}});
    let deep = format!(r#"{{"calls": {}{}}}"#, "[".repeat(100), "]".repeat(100));
    for (path, body, why) in [
        ("traces/t/calls", "{".to_owned(), "not JSON"),
        ("traces/t/calls", String::new(), "`calls` is missing"),
        ("traces/t/calls", json!([call("a", "read", json!({}))]).to_string(), "not a JSON object"),
        (
            "traces/t/calls",
            r#"{"calls": [{"id": "a", "tool": "read", "tool": "wipe", "args": {}}]}"#.into(),
            "twice",
        ),
        (
            "traces/t/calls",
            r#"{"calls": [{"id": "a", "tool": "read", "args": {"x": 1, "x": 2}}]}"#.into(),
            "twice",
        ),
        (
            "traces/t/calls",
            r#"{"calls": [{"id": "a", "tool": "read", "Tool": "wipe", "args": {}}]}"#.into(),
            "`Tool`",
        ),
        ("traces/t/calls", deep, "deeper than 64"),
        ("traces/t/calls", json!({"calls": []}).to_string(), "calls: there are 0"),
        ("traces/t/calls", json!({"calls": [one, one]}).to_string(), "calls.1.id: another call"),
        ("traces/t/calls", call("a", "", json!({})).to_string(), "calls.0.tool"),
        ("traces/t/calls", json!({"calls": [one], "confidence": 80}).to_string(), "confidence: it is 80"),
        ("traces/t/events", json!({"events": vec![&user; 1001]}).to_string(), "there are 1001"),
        ("traces/t/events", json!({"events": [user, {"type": "usr"}]}).to_string(), "events.1"),
        (
            "traces/t/events",
            json!({"events": [user, {"type": "tools", "tools": [3]}]}).to_string(),
            "events.1.tools.0",
        ),
        (
            "traces/t/events",
            json!({"events": [{"type": "calls", "calls": [one]}]}).to_string(),
            "takes no calls",
        ),
        ("traces/t/results", json!({"id": "a", "content": {}}).to_string(), "content: expected text"),
        ("traces/t/report", json!({"stream": "s", "events": [user]}).to_string(), "`seq` is missing"),
        (
            "traces/t/report",
            json!({"stream": "s", "events": [{"seq": 0, "type": "choice", "Seq": 1}]}).to_string(),
            "`Seq`",
        ),
        (
            "traces/t/report",
            json!({"stream": "s", "events": [{"seq": 0, "type": 1, "text": ""}]}).to_string(),
            "events.0",
        ),
        ("traces/%FF/events", json!({"events": [user]}).to_string(), "not text"),
        (
            &format!("traces/{}/events", "n".repeat(201)),
            json!({"events": [user]}).to_string(),
            "201 characters",
        ),
        ("approvals/x/approve", json!({"args": {"to": 1, "TO": 2}}).to_string(), "letter case"),
        ("approvals/x/approve", json!({"arguments": {}}).to_string(), "`arguments`"),
        ("tokens", json!({"agent": "a b"}).to_string(), "cannot name an agent"),
        ("tokens", json!({"agent": "a", "ttl_seconds": u64::MAX}).to_string(), "ttl_seconds"),
        ("tokens", json!({"agent": "a", "task": " "}).to_string(), "task: it is empty"),
        ("agents", json!({"name": "a"}).to_string(), "`version` is missing"),
        ("agents", super::access::manifest("").to_string(), "cannot name an agent"),
    ] {
        let request = operator.request("POST", path).header("content-type", "application/json");
        assert_has(&refuses(400, request.body(body)), why);
    }
    for list in ["runs", "tokens", "agents"] {
        assert_eq!(operator.get(list)[list], json!([]));
    }
}

#[test]
fn odd_routes_queries_and_headers_get_the_one_error_shape() {
    let site = Site::start("");
    let operator = site.operator();
    let result = || operator.request("POST", "traces/t/results").body(r#"{"content": "Hello."}"#);
    let typed = |kind| result().header("content-type", kind);
    for (status, request) in [
        (404, operator.request("GET", "/api")),
        (404, operator.request("GET", "/api/v2/runs")),
        (404, site.holding(None).request("POST", "nothing")),
        (405, operator.request("PUT", "runs")),
        (400, operator.request("GET", "runs?limit=0")),
        (400, operator.request("GET", "runs?limit=many")),
        (400, operator.request("GET", "runs?limit=1&limit=2")),
        (400, operator.request("GET", "runs?offset=3")),
        (400, operator.request("GET", "runs?after=none")),
        (400, operator.request("GET", "approvals?status=open")),
        (400, typed("application/json").header("idempotency-key", "")),
        (415, result()),
        (415, typed("text/plain")),
        (415, typed("application/json; charset=utf-16")),
        (415, typed("application/json").header("content-encoding", "gzip")),
        (403, typed("application/json").header("origin", "https://far.example")),
    ] {
        refuses(status, request);
    }
    assert_eq!(operator.request("DELETE", "agents").send().unwrap().headers()["allow"], "GET,HEAD,POST");
    assert_eq!(operator.get("runs")["runs"], json!([]));
}

#[test]
fn a_body_that_is_too_large_is_refused_before_it_is_sent() {
    use std::io::{BufRead, BufReader, Write};

    let site = Site::start("--no-auth");
    for path in ["/api/v1/traces/t/results", "/v1/traces"] {
        let mut socket = std::net::TcpStream::connect(site.served.url.trim_start_matches("http://")).unwrap();
        let head = "Host: localhost\r\nContent-Type: application/json\r\nContent-Length: 33554433";
        write!(socket, "POST {path} HTTP/1.1\r\n{head}\r\n\r\n").unwrap();
        assert_has(&BufReader::new(socket).lines().next().unwrap().unwrap(), "413");
    }
}
