//! What arrives from models, servers and clients.

use std::hint::black_box;
use std::sync::LazyLock;

use serde_json::{Value, json};
use tiltyard_import::{read_call, read_item, read_spans, read_strictly, read_tools};
use tiltyard_judge::Panel;
use tiltyard_live::TokenKey;
use tiltyard_mcp::wire::Message;
use tiltyard_mcp::{Events, headers};
use tiltyard_outside::readers::{Answer, Secrets};
use tiltyard_relay::readers::{self, Api, Chat, DONE, Messages, Prefix, Request, Responses, Splitter};
use tiltyard_switchboard::readers::{self as proxy, Content, Method};
use tiltyard_trace::{Call, ToolSpec, Turn};

use crate::parts;

pub fn json(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    black_box(tiltyard_report::outline(&text));
    black_box(read_call("1".into(), "tool".into(), &text));
    let Ok(value) = read_strictly(bytes, usize::MAX) else { return };
    // Whoever gets it next reads the same.
    assert_eq!(serde_json::from_slice::<Value>(bytes).unwrap(), value);
    _ = read_item(&value);
    for tool in read_tools(&value).unwrap_or_default() {
        _ = tool.parameters.check(json!({"to": "a", "amount": [1, {}]}).as_object().unwrap());
    }
}

pub fn otlp(bytes: &[u8]) {
    read_spans("trace", tiltyard_server::Api::spans_in(bytes).iter());
}

/// As a provider's whole reply, and as the text in one.
pub fn replies(bytes: &[u8]) {
    static PANEL: LazyLock<Panel> = LazyLock::new(|| Panel::read(&["rules".to_owned()]).unwrap());
    let text = String::from_utf8_lossy(bytes);
    let wrapped = json!({"choices": [{"message": {"content": text}}]}).to_string();
    let parameters =
        json!({"type": "object", "properties": {"amount": {"type": "number"}, "to": {"type": "string"}}});
    let tools = [ToolSpec::new("pay", "", parameters)];
    let replies = [
        tiltyard_agents::read_anthropic_reply(&text),
        tiltyard_agents::read_openai_reply(&text),
        tiltyard_agents::read_openai_reply(&wrapped),
    ];
    for turn in replies.into_iter().flatten().flat_map(|reply| reply.into_turn(&[], &tools)) {
        let ids: std::collections::HashSet<&str> = turn.calls.iter().map(Call::id).collect();
        assert!(ids.len() == turn.calls.len() && !ids.contains(""));
    }
    PANEL.answer_in(&text);
    _ = tiltyard_generate::read_answer(&Turn { text: text.into(), ..Turn::default() });
}

/// As a request, a reply and a stream, of each API.
pub fn relay(bytes: &[u8]) {
    let split = |size: usize| {
        let mut splitter = Splitter::default();
        let mut events: Vec<_> =
            bytes.chunks(size).flat_map(|chunk| splitter.feed(chunk)).flatten().collect();
        events.extend(splitter.finish());
        events
    };
    let events = split(usize::MAX);
    assert_eq!(events, split(1));

    for api in [&Chat as &'static dyn Api, &Messages, &Responses] {
        let is_readable = |reply: &Value| {
            api.is_cut_short(reply);
            api.vet_reply(reply).is_ok() && readers::turn_in(&api.said(reply, &Value::Null)).is_ok()
        };
        if let Ok(body) = readers::parse(bytes) {
            is_readable(&body);
            if let Ok(request) = Request::read(api, body) {
                _ = readers::read_history(&request, &Prefix::default());
                request.followed_by(&[]);
            }
        }
        let mut stream = api.stream();
        for data in &events {
            let event = if data == DONE.as_bytes() { Ok(DONE.into()) } else { readers::parse(data) };
            let Ok(passed) = event.and_then(|event| stream.take(event)) else { break };
            black_box(passed.map(|event| stream.frame(&event)));
            if stream.has_ended() {
                break;
            }
        }
        if let Some(mut reply) = stream.whole().filter(is_readable) {
            stream.close(&mut reply, None);
        }
    }
}

pub fn mcp(bytes: &[u8]) {
    if let Ok(message) = Message::read(bytes) {
        let line = message.line();
        assert_eq!(Message::read(&line).unwrap().line(), line);
        if let Message::Request(request) = message {
            let schema = request.params.get("schema").unwrap_or(&Value::Null);
            headers::of_arguments(schema, request.params.get("arguments").and_then(Value::as_object));
        }
    }
    tiltyard_mcp::mended(bytes);

    let split = |size: usize| {
        let mut events = Events::default();
        bytes.chunks(size).filter_map(|chunk| events.feed(chunk)).flatten().collect::<Vec<_>>()
    };
    assert_eq!(split(usize::MAX), split(1));

    headers::decode(bytes);
    let text = String::from_utf8_lossy(bytes);
    assert_eq!(headers::decode(headers::encode(&text).as_bytes()).unwrap(), text);
}

/// A route, a request or an answer, and the text that the guard leaves of it.
pub fn a2a(bytes: &[u8]) {
    /// What is forwarded is just what the guard left.
    fn cut(mut content: impl Content, left: &str) {
        let Ok(body) = content.body() else { return };
        for left in [&body, &body.replacen('a', "", 1), left] {
            content.put_back(left);
            assert_eq!(content.body().ok().as_deref(), Some(left));
        }
    }
    let [route, body, left] = parts(bytes);
    for verb in [Method::GET, Method::POST] {
        let mut binding = proxy::Binding::at(&route);
        match binding.read(&verb, &route, body.as_bytes()) {
            Ok(proxy::Call::Send { request, .. }) => cut(*request, &left),
            other => _ = binding.respond(&other.map(|call| call.task().into())),
        }
    }
    let Ok(mut answer) = serde_json::from_str::<proxy::Answer>(&body) else { return };
    if let proxy::Answer::Task(task) = &answer {
        let secrets = Secrets::only(Some("token".into()));
        _ = Answer::of(task, &[]).and_then(|answer| answer.into_turn(&secrets, || "1".into()));
    }
    answer.trim();
    cut(answer, &left);
}

/// As a hook's event, a request to the sandbox's proxy, and a token or its key.
pub fn doors(bytes: &[u8]) {
    /// The public key of RFC 8037's examples. No token of Tiltyard's is signed with it.
    static KEY: LazyLock<TokenKey> =
        LazyLock::new(|| "11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo".parse().unwrap());
    _ = tiltyard_hook::HookEvent::read(bytes);
    tiltyard_sandbox::read_proxy_request(bytes);
    let text = String::from_utf8_lossy(bytes);
    assert!(!KEY.verify(&text).valid);
    _ = text.parse::<TokenKey>();
    _ = serde_json::from_slice::<tiltyard_live::Claims>(bytes);
}
