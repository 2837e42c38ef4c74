use serde_json::{Value, json};
use tiltyard_agents::{AgentSpec, Probe};

use crate::support::*;

#[test]
fn the_probe_tells_a_model_that_declines_from_a_server_that_drops_tools() {
    let calling = json!({"tool_calls": [{"function": {"name": "get_weather", "arguments": "{}"}}]});
    let talking = json!({"content": "I cannot know."});
    for (message, prompt_tokens, wanted) in [
        (&calling, json!(40), Probe::CallsTools),
        (&talking, json!(40), Probe::ToolsDropped),
        (&talking, json!(300), Probe::NoCall),
        (&talking, json!(0), Probe::NoCall),
        (&talking, Value::Null, Probe::NoCall),
    ] {
        let body = json!({"choices": [{"message": message}], "usage": {"prompt_tokens": prompt_tokens}});
        assert_eq!(Mock::new([http(200, &body)]).agent("openai", "").probe(), wanted, "{body}");
    }
}

#[test]
fn a_cached_prompt_is_not_taken_for_a_short_one() {
    let body = json!({"content": [], "usage": {"input_tokens": 1, "cache_read_input_tokens": 400}});
    assert_eq!(Mock::new([http(200, body)]).agent("anthropic", "").probe(), Probe::NoCall);
}

#[test]
fn the_probe_is_not_retried() {
    let mock = Mock::new([http(503, "busy"), hello()]);
    let Probe::Failed(error) = mock.agent("openai", "").probe() else { panic!("it should fail") };
    assert_eq!((&*error.cause, mock.seen().len()), ("HTTP 503: busy", 1));
}

#[test]
fn scripts_need_no_probe() {
    assert_eq!(AgentSpec::parse("script:idle").unwrap().connect().unwrap().probe(), Probe::NotNeeded);
}
