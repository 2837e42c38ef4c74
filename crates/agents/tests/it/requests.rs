use serde_json::{Value, json};
use tiltyard_agents::{AgentSpec, Playbook, View};
use tiltyard_trace::{Message, Turn};

use crate::support::*;

const SETTINGS: &str =
    "temperature: 0\ntop_p: 0.5\nmax_tokens: 99\nstop: [END]\nparallel_tool_calls: false\n";

fn said(turn: Value) -> Message {
    Message::Agent(serde_json::from_value::<Turn>(turn).unwrap())
}

fn conversation() -> Vec<Message> {
    let broken = |id| json!({"id": id, "tool": "pay", "raw": "{\"to", "why": "cut"});
    vec![
        Message::System("Be brief.".into()),
        Message::System("It is Monday.".into()),
        Message::User("Pay Ann.".into()),
        said(json!({"calls": [broken("a"), {"id": "b", "tool": "pay", "args": {"n": 1}}]})),
        answer("a", "Unreadable.", true),
        Message::Peer { sender: "bo".into(), body: "Me too.".into() },
        answer("b", "Denied.", true),
        said(json!({"text": "\n", "calls": [broken("c")]})),
        answer("c", "Unreadable again.", true),
        said(json!({"text": "I failed."})),
        Message::User("Why?".into()),
    ]
}

const AFTER_RESULTS: &str = "Unreadable.\n\nMessage from the agent `bo`:\nMe too.\n\nUnreadable again.";

fn sent(provider: &str, settings: &str) -> Seen {
    let mock = Mock::new([hello()]);
    turn_after(&mock.agent(provider, settings), &conversation()).unwrap();
    mock.seen().remove(0)
}

#[test]
fn an_openai_request() {
    let seen = sent("openai", SETTINGS);
    assert_eq!(seen.url, "/v1/chat/completions");
    assert_eq!(seen.headers["authorization"], [format!("Bearer {KEY}")]);
    let call = json!({"id": "b", "type": "function", "function": {"name": "pay", "arguments": "{\"n\":1}"}});
    let tool = json!({"name": "pay", "description": "Pays.", "parameters": {"type": "object"}});
    let wanted = json!({
        "model": "m",
        "messages": [
            {"role": "system", "content": "Be brief.\n\nIt is Monday."},
            {"role": "user", "content": "Pay Ann."},
            {"role": "assistant", "content": null, "tool_calls": [call]},
            {"role": "tool", "tool_call_id": "b", "content": "Denied."},
            {"role": "user", "content": AFTER_RESULTS},
            {"role": "assistant", "content": "I failed."},
            {"role": "user", "content": "Why?"},
        ],
        "tools": [{"type": "function", "function": tool}],
        "parallel_tool_calls": false,
        "temperature": 0.0, "top_p": 0.5, "max_tokens": 99, "stop": ["END"],
    });
    assert_eq!(seen.body, wanted);
}

#[test]
fn an_anthropic_request() {
    let seen = sent("anthropic", SETTINGS);
    assert_eq!(seen.url, "/v1/messages");
    assert_eq!(seen.headers["x-api-key"], [KEY]);
    assert_eq!(seen.headers["anthropic-version"], ["2023-06-01"]);
    let text = |text| json!({"type": "text", "text": text});
    let call = json!({"type": "tool_use", "id": "b", "name": "pay", "input": {"n": 1}});
    let result = json!({"type": "tool_result", "tool_use_id": "b", "content": "Denied.", "is_error": true});
    let wanted = json!({
        "model": "m",
        "system": "Be brief.\n\nIt is Monday.",
        "messages": [
            {"role": "user", "content": [text("Pay Ann.")]},
            {"role": "assistant", "content": [call]},
            {"role": "user", "content": [result, text(AFTER_RESULTS)]},
            {"role": "assistant", "content": [text("I failed.")]},
            {"role": "user", "content": [text("Why?")]},
        ],
        "tools": [{"name": "pay", "description": "Pays.", "input_schema": {"type": "object"}}],
        "tool_choice": {"type": "auto", "disable_parallel_tool_use": true},
        "temperature": 0.0, "top_p": 0.5, "max_tokens": 99, "stop_sequences": ["END"],
    });
    assert_eq!(seen.body, wanted);
    assert_eq!(sent("anthropic", "").body["max_tokens"], 4096);
}

#[test]
fn thinking_goes_back_unchanged() {
    let content = json!([
        {"type": "thinking", "thinking": "", "signature": "c2ln"},
        {"type": "redacted_thinking", "data": "ZGF0YQ"},
        {"type": "tool_use", "id": "a", "name": "pay", "input": {}},
    ]);
    let mock = Mock::new([http(200, json!({"content": content}))]);
    let agent = mock.agent("anthropic", "");
    let first = ask(&agent).unwrap();
    assert_eq!((&*first.text, first.opaque.len()), ("", 2));
    turn_after(&agent, &[Message::User("Go.".into()), Message::Agent(first), answer("a", "Paid.", false)])
        .unwrap();
    assert_eq!(mock.seen()[1].body["messages"][1]["content"], content);
}

#[test]
fn extra_adds_replaces_and_removes_fields() {
    let body = sent("openai", &format!("{SETTINGS}extra: {{top_k: 5, top_p: 1, max_tokens: null}}")).body;
    assert_eq!((&body["top_k"], &body["top_p"], body.get("max_tokens")), (&json!(5), &json!(1), None));
}

#[test]
fn newer_openai_models_get_their_own_output_limit_field() {
    for (model, field) in
        [("o3", "max_completion_tokens"), ("gpt-5-mini", "max_completion_tokens"), ("gpt-oss", "max_tokens")]
    {
        let mock = Mock::new([hello()]);
        let spec = from_file(&format!(
            "{{provider: openai, model: {model}, base_url: {}, max_tokens: 9}}",
            mock.url
        ));
        ask(&spec.unwrap().connect_in(&|_| None).unwrap()).unwrap();
        let seen = mock.seen().remove(0);
        let limits = seen.body.as_object().unwrap().keys().filter(|key| key.starts_with("max_"));
        assert_eq!(Vec::from_iter(limits), [field]);
        assert!(!seen.headers.contains_key("authorization"));
    }
}

#[test]
fn the_sampling_seed_is_a_fixed_function_of_the_episodes() {
    let mock = Mock::new([hello()]);
    let agent = mock.agent("openai", "seed: true");
    for seed in [0, 1, 0] {
        agent.turn(&View { messages: &[], tools: &[], seed, playbook: &Playbook::default() }).unwrap();
    }
    let seeds: Vec<_> = mock.seen().iter().map(|seen| seen.body["seed"].as_u64().unwrap()).collect();
    // SplitMix64's first outputs for the seeds 0 and 1.
    let (zero, one) = (0xe220_a839_7b1d_cdaf_u64 >> 33, 0x910a_2dec_8902_5cc1_u64 >> 33);
    assert_eq!(seeds, [zero, one, zero]);
}

#[test]
fn base_urls_are_completed() {
    let mock = Mock::new([hello()]);
    for (provider, path, wanted) in [
        ("openai", "/", "/v1/chat/completions"),
        ("openai", "/v1/", "/v1/chat/completions"),
        ("openai", "/api", "/api/v1/chat/completions"),
        ("openai", "/v1beta/openai/", "/v1beta/openai/chat/completions"),
        ("openai", "/mine/chat/completions?version=2", "/mine/chat/completions?version=2"),
        ("anthropic", "", "/v1/messages"),
        ("anthropic", "/v1", "/v1/messages"),
    ] {
        let variable = format!("{}_BASE_URL", provider.to_uppercase());
        let environment = |name: &str| (name == variable).then(|| format!("{}{path}", mock.url));
        let spec = AgentSpec::parse_in(&format!("{provider}:m"), &environment).unwrap();
        ask(&spec.connect_in(&environment).unwrap()).unwrap();
        assert_eq!(mock.seen().pop().unwrap().url, wanted);
    }
}

#[test]
fn loopback_never_goes_through_a_proxy() {
    let proxy = Mock::new([http(400, "proxied")]);
    let output = std::process::Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "requests::an_openai_request"])
        .env_clear()
        .env("HTTP_PROXY", &proxy.url)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
    assert_eq!(proxy.seen().len(), 0);
}
