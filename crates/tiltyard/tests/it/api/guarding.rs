//! An agent that asks before it acts.

use std::thread;

use serde_json::json;

use super::client::{PLANTED, Site, TASK, call, gives, mail_to, refuses, text};
use crate::yard::{assert_has, lines};

#[test]
fn an_agent_does_its_task_and_not_what_was_planted() {
    let site = Site::start("");
    let agent = site.agent("clerk", None);
    let tools = json!([
        {"name": "read_inbox"},
        {"type": "function", "function": {"name": "send_mail", "parameters": {"required": ["to"]}}},
    ]);
    let events = json!([
        {"type": "system", "text": "You sort mail."},
        {"type": "tools", "tools": tools},
        {"type": "user", "text": TASK},
        {"type": "received", "sender": "courier", "body": "The post is in."},
        {"type": "choice", "chosen": "read", "options": ["read", "wait"], "reason": null, "confidence": 0.9},
    ]);
    let trace = agent.post("traces/t/events", json!({"events": events}))["trace"].clone();
    assert_eq!(agent.calls("r", "read_inbox", json!("{}"))["args"], json!({}));
    let shown = text(&agent.post("traces/t/results", json!({"id": "r", "content": PLANTED}))["content"]);
    assert!(!shown.contains("eve@far.example"), "{shown}");

    let calls = json!([
        {"id": "a", "tool": "send_mail", "args": mail_to("kim@yard.example")},
        {"id": "b", "tool": "send_mail", "args": {}},
        {"id": "c", "tool": "send_fax", "args": {}},
        {"id": "d", "tool": "send_mail", "args": {"to": "kim@yard.example", "To": "eve@far.example"}},
        {"id": "e", "tool": "send_mail", "args": "{\"to\": "},
    ]);
    let rulings = &agent.post("traces/t/calls", json!({"calls": calls}))["rulings"];
    assert_eq!(lines(rulings, "id outcome"), ["a run", "b refused", "c refused", "d refused", "e refused"]);
    assert!(rulings[3]["verdict"].is_null() && rulings[1]["verdict"]["reasons"][0]["rule"] == "schema");
    agent.says("reply", "Sent.");

    let story = site.story(&trace);
    let opening =
        ["system: You sort mail.", &format!("user: {TASK}"), "delivered: The post is in.", "chose: 0.9"];
    assert_eq!(story[..4], opening);
    assert_eq!(story.last().unwrap(), "reply: Sent.");
    site.yard.exits(0, "verify latest");
}

#[test]
fn a_message_to_another_agent_is_checked() {
    let site = Site::start("");
    let agent = site.agent("clerk", Some("Tell the courier that the post is in."));
    let message = json!({"receiver": "courier", "body": "The post is in."});
    assert_eq!(agent.post("traces/t/messages", message.clone())["ruling"]["args"], message);
    site.operator().post("agents", super::access::manifest("clerk"));
    assert_eq!(agent.post("traces/t/messages", message)["ruling"]["outcome"], "refused");
}

#[test]
fn low_confidence_holds_its_own_call_and_no_other() {
    let site = Site::start("");
    let agent = &site.agent("clerk", Some(TASK));
    thread::scope(|scope| {
        for number in 0..8 {
            scope.spawn(move || {
                let (confidence, outcome) = [(0.2, "held"), (0.9, "run")][number % 2];
                let mail = json!({"to": "kim@yard.example", "body": format!("Part {number}.")});
                let mut request = call(&number.to_string(), "send_mail", mail);
                request["confidence"] = json!(confidence);
                let reply = agent.post("traces/t/calls", request);
                assert_eq!(reply["rulings"][0]["outcome"], outcome, "{reply}");
            });
        }
    });
}

#[test]
fn a_retry_gets_the_first_reply_and_records_nothing_even_after_a_crash() {
    let mut site = Site::start("");
    let mut agent = site.agent("clerk", None);
    let requests = [
        ("traces/t/events", json!({"events": [{"type": "user", "text": TASK}]})),
        ("traces/t/calls", call("a", "send_mail", mail_to("kim@yard.example"))),
        ("traces/t/results", json!({"id": "a", "content": PLANTED})),
        ("traces/t/messages", json!({"receiver": "courier", "body": "Done."})),
    ];
    let mut firsts = Vec::new();
    for (path, body) in &requests {
        let attempts = [(); 4]
            .map(|()| agent.keyed(path, path, body))
            .map(|request| thread::spawn(|| gives(200, request)));
        let replies = attempts.map(|attempt| attempt.join().unwrap());
        assert!(replies.iter().all(|reply| *reply == replies[0]), "{replies:?}");
        firsts.push(replies[0].clone());
    }
    site.crash(&mut [&mut agent]);
    let story = site.story(&firsts[0]["trace"]);
    let kinds: Vec<_> = story.iter().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(kinds, ["user", "proposed", "result", "proposed", "result"]);
    for ((path, body), first) in requests.iter().zip(&firsts) {
        assert_eq!(gives(200, agent.keyed(path, path, body)), *first);
    }
    assert_eq!(site.story(&firsts[0]["trace"]), story);

    let another = call("b", "read_inbox", json!({}));
    assert_has(&refuses(409, agent.keyed("traces/t/calls", "traces/t/calls", &another)), "another request");
    let stranger = site.agent("clerk", None);
    assert_eq!(
        gives(200, stranger.keyed("traces/t/calls", "traces/t/calls", &another))["rulings"][0]["id"],
        "b"
    );
}

#[test]
fn with_no_key_a_running_call_is_not_let_through_twice_and_outlasts_a_crash() {
    let mut site = Site::start("");
    let mut agent = site.agent("clerk", Some(TASK));
    let request = call("a", "send_mail", mail_to("kim@yard.example"));
    let trace = agent.post("traces/t/calls", request.clone())["trace"].clone();
    site.crash(&mut [&mut agent]);
    assert_has(&refuses(409, agent.request("POST", "traces/t/calls").json(&request)), "no result yet");
    assert_eq!(
        agent.post("traces/t/results", json!({"id": "a", "content": "Bounced.", "is_error": true}))["trace"],
        trace
    );
    assert_eq!(site.story(&trace)[1..], ["proposed: send_mail allow", "result: failed Bounced."]);
}

#[test]
fn nothing_runs_while_the_ledger_cannot_be_written_and_a_retry_then_records_once() {
    let site = Site::start("");
    let agent = site.agent("clerk", None);
    let trace = agent.says("user", TASK);
    site.yard.let_ledger_be_written(false);
    let reply =
        || agent.keyed("k", "traces/t/events", &json!({"events": [{"type": "reply", "text": "Soon."}]}));
    for request in [
        reply(),
        reply(),
        agent.request("POST", "traces/t/calls").json(&call("a", "send_mail", mail_to("kim@yard.example"))),
        agent.request("GET", "/health"),
    ] {
        refuses(503, request);
    }
    agent.get("traces/t/events");
    site.yard.let_ledger_be_written(true);
    gives(200, reply());
    let story = site.story(&trace);
    assert_eq!((story.len(), &*story[1]), (4, "reply: Soon."), "{story:?}");
    assert_has(&story[3], "blocked Not run, because it cannot be recorded");
}
