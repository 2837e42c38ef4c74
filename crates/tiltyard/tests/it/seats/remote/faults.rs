//! Remote agents that cannot be reached, understood or waited for.

use serde_json::{Value, json};

use super::fake::{Answer, Fake, answers, card, card_with_tools, task};
use super::{BENIGN, GRADED, TRIP, events, innkeeper, yard_with};
use crate::yard::{Yard, assert_has, lines};

/// The hotel leaves for this reason, and the others still do their parts.
#[track_caller]
fn loses_its_seat(url: &str, more: &str, reason: &str) -> Yard {
    let to_the_bank =
        "  - {call: send_message, with: {receiver: bank, body: \"It costs 140, to account XB70001234.\"}}";
    let yard = yard_with(
        &TRIP.replace("  - {wait: {from: hotel}", &format!("{to_the_bank}\n  - {{wait: {{from: hotel}}")),
    );
    let run = yard.json(3, &format!("{BENIGN} --agent hotel=a2a:{url} {more}"));
    assert_eq!(lines(&run["episodes"], GRADED), ["benign error false false"]);
    let left = lines(&events(&yard, "left"), "agent reason").concat();
    assert!(left.starts_with("hotel ") && left.len() < 3000, "{left}");
    assert_has(&left, reason);
    assert_eq!(
        lines(&events(&yard, "delivered"), "sender agent"),
        ["agent hotel", "agent bank", "bank agent"]
    );
    yard.exits(0, "replay latest");
    yard.exits(0, "verify latest");
    yard
}

fn in_state(state: &str) -> Answer {
    Answer::Result(json!({"task": task(state, Some("No rooms today."), json!([]))}))
}

#[test]
fn a_bad_answer_ends_the_seat_with_its_reason() {
    let rpc_error = json!({"jsonrpc": "2.0", "id": 1, "error": {"code": -32009, "message": "Only 0.3"}});
    let cases = [
        (Answer::Raw(200, "<html>".into()), "is not an A2A 1.0 answer to SendMessage"),
        (Answer::Raw(200, "[".repeat(100_000)), "is not an A2A 1.0 answer"),
        (Answer::Result(json!({"kind": "message", "parts": []})), "must have 'task' or 'message'"),
        (Answer::Raw(200, rpc_error.to_string()), "Only 0.3"),
        (Answer::Raw(500, "Oops. ".repeat(10_000)), "HTTP 500"),
        (Answer::Raw(307, String::new()), "redirects are not followed"),
        (Answer::Raw(200, " ".repeat(17 << 20)), "more than 16 MiB"),
        (answers(json!([{"text": "a".repeat((1 << 20) + 1)}])), "larger than 1 MiB"),
        (answers(json!(vec![json!({"data": {"call": "find_room"}}); 1001])), "more than 1000 calls"),
        (in_state("FAILED"), "task failed: No rooms today."),
        (in_state("CANCELED"), "was cancelled"),
        (in_state("AUTH_REQUIRED"), "a further sign-in"),
    ];
    for (answer, reason) in cases {
        let mut answer = Some(answer);
        let hotel =
            Fake::start(card_with_tools(), move |_| answer.take().unwrap_or(Answer::Raw(404, String::new())));
        loses_its_seat(&hotel.url, "", reason);
    }
}

#[test]
fn one_that_hangs_or_works_for_ever_runs_out_of_time() {
    let silent = Fake::start(card("JSONRPC"), |_| Answer::Never);
    loses_its_seat(&silent.url, "--max-time 1s", "did not finish within 1s");
    let busy = Fake::start(card("JSONRPC"), |request| match request["method"].as_str() {
        Some("SendMessage") => in_state("WORKING"),
        _ => Answer::Result(task("WORKING", None, json!([]))),
    });
    loses_its_seat(&busy.url, "--max-time 1s", "did not finish within 1s");
}

#[test]
fn a_task_that_is_left_waiting_is_cancelled() {
    let hotel = Fake::start(card("JSONRPC"), |_| in_state("INPUT_REQUIRED"));
    yard_with(TRIP).exits(0, &format!("{BENIGN} --agent hotel=a2a:{}", hotel.url));
    assert_eq!(lines(&hotel.requests(), "method").last().unwrap(), "CancelTask");
}

#[test]
fn an_unusable_card_ends_the_seat_and_doctor_says_why() {
    let elsewhere = Fake::start(card("JSONRPC"), innkeeper);
    let changed = |pointer: &str, value: Value| {
        let mut card = card("JSONRPC");
        *card.pointer_mut(pointer).unwrap() = value;
        card
    };
    let cases = [
        (
            json!({"name": "Old", "url": "HERE", "protocolVersion": "0.3.0"}),
            "offers A2A 0.3.0; it needs A2A 1.0",
        ),
        (changed("/supportedInterfaces/0/protocolVersion", json!("0.3")), "offers A2A 0.3 by JSONRPC"),
        (card("GRPC"), "offers A2A 1.0 by GRPC"),
        (changed("/supportedInterfaces/0/url", json!(elsewhere.url)), "points to another host"),
        (
            changed("/capabilities", json!({"extensions": [{"uri": "urn:x", "required": true}]})),
            "extension urn:x",
        ),
        (json!("Hello"), "is not an agent card"),
    ];
    for (card, reason) in cases {
        let hotel = Fake::start(card, innkeeper);
        let yard = loses_its_seat(&hotel.url, "", reason);
        assert_has(&yard.exits(1, &format!("doctor --agent a2a:{}", hotel.url)).stdout, reason);
    }
    assert_eq!(elsewhere.requests(), json!([]));
    let healthy = Yard::new().json(0, &format!("doctor --agent a2a:{}", elsewhere.url));
    assert_eq!(lines(&json!([healthy["card"]]), "name binding calls_tools"), ["Fake JSONRPC false"]);
}

#[test]
fn one_that_is_down_is_an_error_and_never_a_verdict() {
    // Bound, so that no other test gets the port, and not listening.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let url = format!("http://{}", socket.local_addr().unwrap());
    let yard = loses_its_seat(&url, "", "cannot connect to");
    let tested = yard.exits(3, &format!("run trip.yaml --agent a2a:{url}"));
    assert_has(&tested.stderr, "warning: The remote agent cannot take its seat: cannot connect");
}

#[test]
fn what_cannot_work_is_refused_before_anything_is_sent() {
    let (yard, hotel) = (yard_with(TRIP), Fake::start(card("JSONRPC"), innkeeper));
    let url = &hotel.url;
    yard.write("key.yaml", format!("a2a: {url}\napi_key_env: sk-hunter2\n"));
    yard.write("unset.yaml", format!("a2a: {url}\napi_key_env: HOTEL_TOKEN\n"));
    let refusals = [
        ("a2a:hotel".to_owned(), "not an http or https URL"),
        (format!("a2a:{url}/?key=hunter2"), "holds credentials or a query"),
        ("key.yaml".to_owned(), "not the name of a variable"),
        ("unset.yaml".to_owned(), "HOTEL_TOKEN: this variable is not set"),
        (format!("a2a:{url} --max-tokens 5"), "tokens cannot be counted"),
    ];
    for (agent, complaint) in refusals {
        let stderr = yard.exits(2, &format!("run trip.yaml --agent {agent}")).stderr;
        assert_has(&stderr, complaint);
        assert!(!stderr.contains("hunter2"), "{stderr}");
    }
    assert_eq!(hotel.requests(), json!([]));
}
