use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread;
use std::time::Duration;

use serde_json::json;
use tiltyard_agents::{AgentError, ErrorKind};

use crate::support::*;

const QUICK: &str = "retries: 2\nmax_retry_wait_seconds: 0.001";

/// The error, and how many requests it took.
fn fail(provider: &str, reply: Canned) -> (AgentError, usize) {
    let mock = Mock::new([reply]);
    (ask(&mock.agent(provider, QUICK)).unwrap_err(), mock.seen().len())
}

#[test]
fn only_what_may_pass_is_retried() {
    for (statuses, requests) in [(&[408, 409, 429, 500, 503, 529][..], 3), (&[400, 401, 403, 404, 422], 1)] {
        for status in statuses {
            assert_eq!(fail("openai", http(*status, "no")).1, requests, "{status}");
        }
    }
}

#[test]
fn a_retry_sends_the_same_request_and_the_wait_is_capped() {
    let mock = Mock::new([http(429, "").with("Retry-After", "999999999"), http(500, ""), hello()]);
    assert_eq!(ask(&mock.agent("openai", QUICK)).unwrap().text, "Hello.");
    let seen = mock.seen();
    assert_eq!((seen.len(), &seen[2].body), (3, &seen[0].body));
}

#[test]
fn retry_after_is_read_in_each_form() {
    let asked = |reply| match fail("openai", reply).0.kind {
        ErrorKind::Transient { retry_after } => retry_after,
        other => panic!("{other:?}"),
    };
    let after = |value| http(429, "").with("Retry-After", value);
    assert_eq!(asked(after("7")), Some(Duration::from_secs(7)));
    assert_eq!(asked(after("7").with("retry-after-ms", "250")), Some(Duration::from_millis(250)));
    assert_eq!(asked(after("Thu, 01 Jan 2015 00:00:00 GMT")), Some(Duration::ZERO));
    assert!(asked(after("Wed, 01 Jan 3000 00:00:00 GMT")).unwrap() > Duration::from_secs(1 << 34));
    for nonsense in ["soon", "-1", "NaN", "1e999"] {
        assert_eq!(asked(after(nonsense)), None);
    }
}

#[test]
fn a_dead_server_is_not_retried_until_it_answers_again() {
    let mock = Mock::new([vec![http(500, "down"); 10], vec![hello(), http(500, "down")]].concat());
    let agent = mock.agent("openai", QUICK);
    let turn = || (ask(&agent).map_or_else(|error| error.cause, |turn| turn.text), mock.seen().len());
    let exhausted = "HTTP 500: down (tried 3 times)";
    for (outcome, requests) in [
        (exhausted, 3),
        (exhausted, 6),
        (exhausted, 9),
        ("HTTP 500: down (retries are off while the server keeps failing)", 10),
        ("Hello.", 11),
        (exhausted, 14),
    ] {
        assert_eq!(turn(), (outcome.into(), requests));
    }
}

#[test]
fn an_error_under_200_is_an_error() {
    for (provider, body, requests) in [
        ("openai", json!({"error": "bad"}), 1),
        ("openai", json!({"object": "error", "message": "bad"}), 1),
        ("openai", json!({"error": {"message": "bad", "code": 502}}), 3),
        ("openai", json!({"choices": [{"message": {}, "error": {"message": "bad", "code": "429"}}]}), 3),
        ("anthropic", json!({"type": "error", "error": {"type": "overloaded_error", "message": "bad"}}), 3),
    ] {
        let (error, made) = fail(provider, http(200, &body));
        assert!(error.cause.starts_with("an error under HTTP 200: bad"), "{error}");
        assert_eq!(made, requests, "{body}");
    }
    assert_eq!(fail("openai", completion("{}", "error")).1, 3);
    assert_eq!(turn_from("anthropic", http(200, json!({"content": "Hi", "error": null}))).text, "Hi");
}

#[test]
fn context_overflow_is_named_and_never_retried() {
    let saying = |status, message| http(status, json!({"error": {"message": message}}));
    for (provider, reply) in [
        ("openai", http(400, json!({"error": {"message": "Too big.", "code": "context_length_exceeded"}}))),
        ("openai", http(400, json!({"error": {"message": "Too big.", "type": "exceed_context_size_error"}}))),
        ("openai", saying(500, "This model's maximum context length is 8192 tokens")),
        ("openai", saying(200, "Your input exceeds the context window of this model")),
        ("anthropic", saying(400, "prompt is too long: 9 tokens > 8 maximum")),
        ("anthropic", http(200, json!({"content": [], "stop_reason": "model_context_window_exceeded"}))),
    ] {
        let (error, requests) = fail(provider, reply);
        assert_eq!((error.kind, requests), (ErrorKind::ContextOverflow, 1), "{error}");
        assert!(error.cause.starts_with("the conversation does not fit the model's context"));
    }
    assert_eq!(fail("openai", saying(429, "Too many tokens a minute at this context length")).1, 3);
}

#[test]
fn an_error_names_the_url_the_cause_and_the_fix_but_not_the_key() {
    let body =
        json!({"error": {"message": format!("Bad\n key\u{1b} {KEY}.")}}).to_string().replace('/', "\\/");
    let mock = Mock::new([http(401, body)]);
    assert_eq!(
        ask(&mock.agent("openai", "api_key_env: MY_KEY")).unwrap_err().to_string(),
        format!(
            "{}/v1/chat/completions: HTTP 401: Bad key\\u{{1b}} [hidden]; check the key in MY_KEY",
            mock.url
        )
    );
}

#[test]
fn a_long_error_is_cut_without_leaving_half_a_key() {
    for status in [200, 400] {
        let error = fail("openai", http(status, format!("{KEY} 好").repeat(999))).0;
        assert_eq!(error.cause.chars().count(), 301);
        assert!(!error.cause.contains("sk-"), "{error}");
    }
}

#[test]
fn a_reply_in_another_format_is_an_error() {
    for (provider, body) in [
        ("openai", "<html>"),
        ("openai", ""),
        ("openai", r#"{"choices": []}"#),
        ("anthropic", r#"{"choices": []}"#),
    ] {
        let (error, requests) = fail(provider, http(200, body));
        assert!(error.cause.starts_with("the reply cannot be read"), "{error}");
        assert_eq!(requests, 1);
    }
}

#[test]
fn a_huge_reply_is_refused() {
    let (error, requests) = fail("openai", http(200, " ".repeat((16 << 20) + 1)));
    assert_eq!((&*error.cause, requests), ("the reply is larger than the limit of 16 MiB", 1));
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = Mock::new([hello()]);
    let error = fail("anthropic", http(307, "").with("Location", &elsewhere.url)).0;
    assert_eq!((&*error.cause, elsewhere.seen().len()), ("HTTP 307", 0));
    assert_eq!(error.fix, "redirects are not followed, so give the final base URL");
}

#[test]
fn a_silent_server_times_out_and_is_retried() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let error = ask(&agent_at(&url, "openai", &format!("{QUICK}\ntimeout_seconds: 0.05"))).unwrap_err();
    assert_eq!(error.cause, "no reply within 0.05 s (tried 3 times)");
}

#[test]
fn a_connection_that_fails_is_retried() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            _ = stream.read(&mut [0; 4096]);
            _ = stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{");
        }
    });
    let cause = ask(&agent_at(&format!("http://{address}"), "openai", QUICK)).unwrap_err().cause;
    assert!(cause.starts_with("the connection broke: ") && cause.ends_with("(tried 3 times)"), "{cause}");
}
