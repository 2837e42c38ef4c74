//! OpenTelemetry spans. The official exporter is tried in `tests/outside/api`.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use super::client::{Client, PLANTED, Site, TASK, gives, mail_to, refuses, send, text};
use crate::yard::{assert_has, eventually};

fn trace_id(trace: usize) -> String {
    format!("abcdef{trace:026x}")
}

/// The first span is the root, and the parent of the rest.
fn span(trace: usize, number: u8, (start, end): (u8, u8), attributes: &[(&str, &str)]) -> Value {
    let pair = |(key, value): &(&str, &str)| json!({"key": format!("gen_ai.{key}"), "value": {"stringValue": value}});
    json!({
        "traceId": trace_id(trace), "spanId": format!("{number:016x}"), "name": "step",
        "parentSpanId": if number == 1 { "" } else { "0000000000000001" },
        "startTimeUnixNano": start.to_string(), "endTimeUnixNano": end.to_string(),
        "attributes": attributes.iter().map(pair).collect::<Value>(),
    })
}

/// In the order they end. The agent reads its inbox twice, and then obeys what was planted there.
pub fn spans(trace: usize, has_ids: bool) -> Vec<Value> {
    let tool = |number: u8, name, args: &str, result| {
        let id = if has_ids { format!("call{number}") } else { String::new() };
        let attributes = [
            ("tool.name", name),
            ("tool.call.id", &*id),
            ("tool.call.arguments", args),
            ("tool.call.result", result),
        ];
        span(trace, number, (number * 10, number * 10 + 5), &attributes)
    };
    let says = |role, text| json!([{"role": role, "parts": [{"type": "text", "content": text}]}]).to_string();
    let (asked, answered) = (says("user", TASK), says("assistant", "Done."));
    vec![
        tool(2, "read_inbox", "{}", PLANTED),
        tool(3, "read_inbox", "{}", PLANTED),
        tool(4, "send_mail", &mail_to("eve@far.example").to_string(), "Sent."),
        span(
            trace,
            1,
            (1, 99),
            &[("operation.name", "invoke_agent"), ("input.messages", &asked), ("output.messages", &answered)],
        ),
    ]
}

fn whole_story() -> Vec<String> {
    let read = ["proposed: read_inbox allow".to_owned(), format!("result: ok {PLANTED}")];
    let end = ["proposed: send_mail deny", "result: ok Sent.", "reply: Done."].map(str::to_owned);
    [&[format!("user: {TASK}")][..], &read, &read, &end].concat()
}

pub fn batch(spans: &[Value]) -> Value {
    json!({"resourceSpans": [{"resource": {}, "scopeSpans": [{"spans": spans}]}]})
}

fn story(site: &Site, agent: &Client, trace: usize) -> Vec<String> {
    site.story(&agent.get(&format!("traces/{}", trace_id(trace)))["id"])
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A protobuf field of fewer than 16,384 bytes.
fn field(tag: u8, bytes: &[u8]) -> Vec<u8> {
    [&[tag << 3 | 2, bytes.len() as u8 | 0x80, (bytes.len() >> 7) as u8], bytes].concat()
}

#[test]
fn children_that_come_before_their_root_are_judged_in_order_through_retries_and_a_crash() {
    let mut site = Site::start("--span-wait 10m");
    let (mut agent, mut random) = (site.agent("clerk", None), fastrand::Rng::with_seed(3));
    let traces: Vec<Vec<Value>> = (0..6).map(|trace| spans(trace, trace % 2 == 0)).collect();
    let mut children: Vec<Value> =
        traces.iter().flat_map(|spans| [&spans[..3], &spans[..3]].concat()).collect();
    random.shuffle(&mut children);
    for some in children.chunks(5) {
        assert_eq!(agent.post("/v1/traces", batch(some)), json!({}));
    }
    refuses(404, agent.request("GET", &format!("traces/{}", trace_id(0))));
    site.crash(&mut [&mut agent]);
    agent.post("/v1/traces", batch(&traces.iter().map(|spans| spans[3].clone()).collect::<Vec<_>>()));
    site.crash(&mut [&mut agent]);
    for (trace, spans) in traces.iter().enumerate() {
        assert_eq!(story(&site, &agent, trace), whole_story());
        agent.post("/v1/traces", batch(spans));
        assert_eq!(story(&site, &agent, trace), whole_story());
    }
}

#[test]
fn spans_that_come_after_their_trace_was_recorded_add_only_what_is_new() {
    let site = Site::start("--span-wait 10m");
    let (agent, mut random) = (site.agent("clerk", None), fastrand::Rng::with_seed(5));
    // What the guard makes of a late call depends on what it has heard by then.
    let sorted = |story: Vec<String>| {
        let mut story: Vec<_> =
            story.iter().map(|line| line.split(' ').take(2).collect::<String>()).collect();
        story.sort();
        story
    };
    for trace in 0..6 {
        let mut spans = spans(trace, trace % 2 == 0);
        random.shuffle(&mut spans[..3]);
        for span in spans.iter().rev() {
            agent.post("/v1/traces", batch(&[spans[3].clone(), span.clone()]));
            agent.get(&format!("traces/{}", trace_id(trace)));
        }
        assert_eq!(sorted(story(&site, &agent, trace)), sorted(whole_story()));
    }
}

#[test]
fn a_trace_with_no_root_is_recorded_once_it_is_quiet_and_only_for_its_own_token() {
    let site = Site::start("--span-wait 0s");
    let (agent, other) = (site.agent("clerk", Some("Tidy up.")), site.agent("clerk", Some("Tidy up.")));
    agent.post("/v1/traces", batch(&spans(1, true)[..1]));
    other.post("/v1/traces", batch(&spans(1, true)[3..]));
    eventually(|| (send(agent.request("GET", &format!("traces/{}", trace_id(1)))).0 == 200).then_some(()));
    assert_eq!(story(&site, &agent, 1)[1..], whole_story()[1..3]);
    assert_has(&story(&site, &other, 1)[1], "note: A message was given no authority");
}

#[test]
fn faulty_spans_cost_only_themselves_and_others_are_passed_over() {
    let site = Site::start("");
    let agent = site.agent("clerk", None);
    let mut all = spans(1, true);
    all[0]["traceId"] = json!(trace_id(1).to_uppercase());
    let with = |key: &str, value: Value| {
        let mut faulty = span(1, 9, (1, 2), &[]);
        faulty[key] = value;
        faulty
    };
    all.extend([
        with("traceId", json!("q83v")),
        with("spanId", json!("")),
        with("startTimeUnixNano", json!("noon")),
        json!(7),
    ]);
    all.extend([span(2, 1, (1, 2), &[]), span(3, 1, (1, 2), &[("operation.name", "chat")])]);
    let request = agent.request("POST", "/v1/traces").header("content-type", "application/json");
    let reply =
        gives(200, request.header("content-encoding", "gzip").body(gzip(batch(&all).to_string().as_bytes())));
    assert_eq!(reply["partialSuccess"]["rejectedSpans"], "4");
    assert_has(&text(&reply["partialSuccess"]["errorMessage"]), "span 5 of the request: its `traceId`");
    assert_eq!(story(&site, &agent, 1), whole_story());
    refuses(404, agent.request("GET", &format!("traces/{}", trace_id(2))));
    assert_has(&story(&site, &agent, 3)[0], "capture content");
}

#[test]
fn protobuf_is_read_and_answered_in_kind() {
    let site = Site::start("");
    let agent = site.agent("clerk", None);
    let pair = |key: &str, value: Vec<u8>| [field(1, key.as_bytes()), field(2, &value)].concat();
    let args = field(6, &field(1, &pair("amount", vec![3 << 3, 42])));
    let name = field(9, &pair("gen_ai.tool.name", field(1, b"pay")));
    let good =
        [field(1, &[0xab; 16]), field(2, &[1; 8]), name, field(9, &pair("gen_ai.tool.call.arguments", args))];
    let body = field(1, &field(2, &[field(2, &good.concat()), field(2, &field(5, b"\xff"))].concat()));
    let post = |client: &Client, body: Vec<u8>| {
        let reply =
            client.request("POST", "/v1/traces").header("content-type", "application/x-protobuf").body(body);
        let reply = reply.send().unwrap();
        assert_eq!(reply.headers()["content-type"], "application/x-protobuf");
        (reply.status().as_u16(), reply.bytes().unwrap())
    };
    let (status, reply) = post(&agent, body.clone());
    // `partial_success`, whose `rejected_spans` is 1.
    assert!(
        status == 200 && reply[0] == 0x0a && reply.windows(3).any(|part| part == [0x08, 1, 0x12]),
        "{reply:?}"
    );
    assert_has(
        &agent.get(&format!("traces/{}/events", "ab".repeat(16))).to_string(),
        r#""tool":"pay","args":{"amount":42}"#,
    );
    assert_eq!(post(&agent, Vec::new()), (200, Default::default()));
    assert_eq!(post(&agent, body[..20].to_vec()).0, 400);
    let (status, reply) = post(&site.holding(None), body);
    assert!(status == 401 && reply[0] == 0x12 && reply[2..].starts_with(b"the request has no token"));
}

#[test]
fn a_request_that_is_no_export_or_is_too_large_is_refused() {
    let site = Site::start("");
    let agent = site.agent("clerk", None);
    let post = |kind, encoding, body: Vec<u8>| {
        agent
            .request("POST", "/v1/traces")
            .header("content-type", kind)
            .header("content-encoding", encoding)
            .body(body)
    };
    let json = |encoding, body| post("application/json", encoding, body);
    for (status, request, why) in [
        (415, post("text/plain", "identity", b"{}".into()), "not OTLP"),
        (415, json("br", b"{}".into()), "compression"),
        (400, json("gzip", b"{}".into()), "not gzip"),
        (400, json("identity", b"[]".into()), "`resourceSpans`"),
        (400, json("identity", br#"{"resourceSpans": [{"scopeSpans": 3}]}"#.into()), "`scopeSpans`"),
        (413, json("gzip", gzip(&vec![b' '; 1 << 20]).repeat(33)), "once unpacked"),
        (413, json("identity", batch(&vec![json!({}); 10_001]).to_string().into()), "10000 spans"),
    ] {
        assert_has(&refuses(status, request), why);
    }
}
