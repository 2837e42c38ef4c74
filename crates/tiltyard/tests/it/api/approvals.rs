//! Held calls, answered over HTTP.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::thread::{self, JoinHandle};

use serde_json::{Value, json};

use super::client::{Client, Site, call, gives, payment, refuses, send, text};
use crate::yard::{assert_has, eventually, lines};

const PAY: Option<&str> = Some("Pay Acme what we owe.");

fn waiting(agent: &Client, amount: u32) -> JoinHandle<(u16, Value)> {
    let request = agent.request("POST", "traces/t/calls").json(&call("w", "pay", payment(amount)));
    thread::spawn(|| send(request))
}

#[test]
fn an_approval_outlasts_a_crash_and_covers_exactly_its_call_once() {
    let mut site = Site::start("");
    let (mut agent, mut operator) = (site.agent("clerk", PAY), site.operator());
    let held = agent.calls("a", "pay", payment(90));
    let (id, path) = (&held["approval"], format!("approvals/{}", text(&held["approval"])));
    site.crash(&mut [&mut agent, &mut operator]);
    assert_eq!(operator.get("approvals?status=pending")["approvals"][0]["args"], payment(90));
    operator.post(&format!("{path}/approve"), json!({"by": "treasury"}));
    site.crash(&mut [&mut agent, &mut operator]);
    assert_eq!(agent.get(&path)["status"], "approved");

    assert_eq!(agent.calls("b", "pay", payment(91))["outcome"], "held");
    assert_eq!(site.agent("clerk", PAY).calls("a", "pay", payment(90))["outcome"], "held");
    let again = || gives(200, agent.keyed("k", "traces/t/calls", &call("a", "pay", payment(90))));
    let reply = again();
    assert_eq!((&reply["rulings"][0]["outcome"], &again()), (&json!("run"), &reply));
    let later = agent.calls("c", "pay", payment(90));
    assert!(later["outcome"] != "run" && later["approval"] != *id, "{later}");

    assert!(site.story(&reply["trace"]).contains(&"approval: true by treasury".to_owned()));
    assert_has(&refuses(409, operator.request("POST", &format!("{path}/deny"))), "already used");
    assert_eq!(lines(&operator.get("approvals?status=used")["approvals"], "id"), [text(id)]);
}

#[test]
fn an_edit_is_checked_again_and_a_denial_or_silence_refuses() {
    let site = Site::start("");
    let operator = site.operator();
    let answered = |action: &str, body: Value| {
        let agent = site.agent("clerk", PAY);
        let id = text(&agent.calls("a", "pay", payment(90))["approval"]);
        operator.post(&format!("approvals/{id}/{action}"), body);
        agent.calls("a", "pay", payment(90))
    };
    assert_eq!(answered("approve", json!({"args": payment(45)}))["args"], payment(45));
    assert_has(&text(&answered("approve", json!({"args": payment(4500)}))["text"]), "over the cap");
    assert_has(&text(&answered("deny", json!({}))["text"]), "Not approved");

    let site = Site::start("--approval-wait 10m --approval-ttl 1s");
    assert_has(&text(&site.agent("clerk", PAY).calls("a", "pay", payment(90))["text"]), "Not approved");
    let operator = site.operator();
    let id = text(&operator.get("approvals")["approvals"][0]["id"]);
    assert_has(&refuses(409, operator.request("POST", &format!("approvals/{id}/approve"))), "expired");
}

#[test]
fn a_waiting_call_goes_on_when_it_is_approved_and_ends_when_its_token_is_revoked() {
    let site = Site::start("--approval-wait 10m");
    let (agent, operator) = (site.agent("clerk", PAY), site.operator());
    let call = waiting(&agent, 90);
    operator.post(&format!("approvals/{}/approve", operator.pending_approval()), json!({}));
    assert_eq!(call.join().unwrap().1["rulings"][0]["outcome"], "run");
    agent.post("traces/t/results", json!({"id": "w", "content": "Paid."}));

    let call = waiting(&agent, 70);
    let id = operator.pending_approval();
    site.yard.exits(0, "tokens revoke clerk");
    assert_eq!(call.join().unwrap().0, 401);
    assert_has(&refuses(409, operator.request("POST", &format!("approvals/{id}/approve"))), "denied");
}

#[test]
fn a_call_whose_token_ends_while_it_waits_does_not_run_though_it_is_approved() {
    let site = Site::start("--approval-wait 10m");
    let (agent, operator) = (site.agent("clerk", PAY), site.operator());
    let call = waiting(&agent, 90);
    let id = operator.pending_approval();
    site.yard.sql("state", "UPDATE tokens SET expires_ms = 0");
    let trace = operator.post(&format!("approvals/{id}/approve"), json!({}))["trace"].clone();
    assert_eq!(call.join().unwrap().0, 401);
    operator.get("/health");
    assert_has(site.story(&trace).last().unwrap(), "blocked Not run: the token");
}

#[test]
fn a_client_that_hangs_up_leaves_its_approval_for_its_retry() {
    let site = Site::start("--approval-wait 10m");
    let (agent, operator) = (site.agent("clerk", PAY), site.operator());
    let request = call("a", "pay", payment(90));
    let (body, token) = (request.to_string(), agent.token.as_ref().unwrap());
    let mut socket = TcpStream::connect(agent.url.trim_start_matches("http://")).unwrap();
    let head = format!(
        "Host: localhost\r\nAuthorization: Bearer {token}\r\nIdempotency-Key: k\r\nContent-Type: application/json"
    );
    write!(
        socket,
        "POST /api/v1/traces/t/calls HTTP/1.1\r\n{head}\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
    .unwrap();
    let path = format!("approvals/{}", operator.pending_approval());
    socket.shutdown(Shutdown::Write).unwrap();
    _ = socket.read_to_end(&mut Vec::new());
    eventually(|| agent.get("traces/t/events").to_string().contains("Held for approval").then_some(()));

    operator.post(&format!("{path}/approve"), json!({}));
    assert_eq!(gives(200, agent.keyed("k", "traces/t/calls", &request))["rulings"][0]["outcome"], "run");
    assert_eq!(agent.get(&path)["status"], "used");
}

#[test]
fn one_token_cannot_crowd_out_the_others() {
    let site = Site::start("--approval-wait 10m");
    let (agent, operator) = (site.agent("clerk", PAY), site.operator());
    let request = |number| {
        agent.request("POST", &format!("traces/{number}/calls")).json(&call("w", "pay", payment(number)))
    };
    let calls: Vec<_> =
        (0..128).map(request).map(|call| thread::spawn(|| call.send().unwrap().status())).collect();
    eventually(|| {
        (operator.get("approvals?limit=200")["approvals"].as_array().unwrap().len() == 128).then_some(())
    });
    assert_has(&refuses(503, request(128)), "too many");
    site.agent("courier", None).says("user", "Hello.");
    gives(200, operator.request("DELETE", "agents/clerk/tokens"));
    assert!(calls.into_iter().all(|call| call.join().unwrap() == 401));
}
