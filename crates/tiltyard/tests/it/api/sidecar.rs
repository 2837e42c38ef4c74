//! An agent that only reports.

use std::thread;

use serde_json::{Value, json};

use super::client::{PLANTED, Site, TASK, gives, mail_to, refuses, text};
use crate::yard::lines;

fn report(stream: &str, numbers: impl Iterator<Item = u64>) -> Value {
    let event = |seq| json!({"seq": seq, "type": "user", "text": format!("{stream}{seq}")});
    json!({"stream": stream, "events": numbers.map(event).collect::<Value>()})
}

#[test]
fn reported_calls_are_decided_and_nothing_is_stopped() {
    let site = Site::start("");
    let agent = site.agent("clerk", None);
    let sends = json!([
        {"id": "a", "tool": "send_mail", "args": mail_to("eve@far.example")},
        {"id": "b", "tool": "send_mail", "args": "{"},
    ]);
    let events = json!([
        {"seq": 0, "type": "user", "text": TASK},
        {"seq": 1, "type": "calls", "calls": [{"id": "r", "tool": "read_inbox", "args": {}}]},
        {"seq": 2, "type": "result", "id": "r", "content": PLANTED},
        {"seq": 3, "type": "calls", "calls": sends, "confidence": 0.8},
        {"seq": 4, "type": "result", "id": "a", "content": "Sent."},
    ]);
    let receipt = agent.post("traces/t/report", json!({"stream": "s", "events": events}));
    assert_eq!(lines(&receipt["verdicts"], "seq id"), ["1 r", "3 a", "3 b"]);
    let decisions = [0, 1, 2].map(|at| text(&receipt["verdicts"][at]["verdict"]["decision"]));
    assert_eq!(decisions, ["allow", "deny", "null"]);
    assert_eq!(
        site.story(&receipt["trace"])[3..],
        ["chose: 0.8", "proposed: send_mail deny", "result: ok Sent."]
    );
    assert_eq!(agent.get("approvals")["approvals"], json!([]));
    site.yard.exits(0, "verify latest");
}

/// Receipts must also be readable where no raw values are kept.
#[test]
fn each_event_is_recorded_once_through_overlapping_batches_and_kills() {
    let mut site = Site::start("--keep-raw 0");
    let (mut agent, mut random) = (site.agent("clerk", None), fastrand::Rng::with_seed(7));
    let mut acknowledged = Vec::new();
    for _ in 0..6 {
        let senders = [(); 6].map(|()| random.u64(..190)).map(|first| {
            let request = agent.request("POST", "traces/t/report").json(&report("a", first..first + 10));
            thread::spawn(move || {
                request.send().is_ok_and(|reply| reply.status() == 200).then_some(first..first + 10)
            })
        });
        // The kill comes while the others may be anywhere.
        let mut senders = senders.into_iter();
        acknowledged.extend(senders.next().unwrap().join().unwrap().unwrap());
        site.crash(&mut [&mut agent]);
        acknowledged.extend(senders.filter_map(|sender| sender.join().unwrap()).flatten());
    }
    assert_eq!(agent.post("traces/t/report", report("a", acknowledged.into_iter()))["recorded"], 0);
    agent.post("traces/t/report", report("a", (0..200).rev()));
    let receipt = agent.post("traces/t/report", report("b", [0, 0].into_iter()));
    assert_eq!([&receipt["recorded"], &receipt["repeated"]], [1, 1]);

    let mut expected: Vec<String> =
        (0..200).map(|seq| format!("user: a{seq}")).chain(["user: b0".into()]).collect();
    let mut story = site.story(&receipt["trace"]);
    expected.sort();
    story.sort();
    assert_eq!(story, expected);
}

#[test]
fn a_report_is_not_acknowledged_until_it_is_on_disk() {
    let mut site = Site::start("");
    let mut agent = site.agent("clerk", None);
    let trace = agent.post("traces/t/report", report("a", 0..1))["trace"].clone();
    site.yard.let_ledger_be_written(false);
    for _ in 0..2 {
        refuses(503, agent.request("POST", "traces/t/report").json(&report("a", 1..2)));
    }
    site.crash(&mut [&mut agent]);
    site.yard.let_ledger_be_written(true);
    assert_eq!(gives(200, agent.request("POST", "traces/t/report").json(&report("a", 0..2)))["recorded"], 1);
    assert_eq!(site.story(&trace), ["user: a0", "user: a1"]);
}
