//! Several servers on one ledger, and what each leaves for the next.

use std::thread;

use serde_json::{Value, json};

use super::client::{Client, PLANTED, Site, TASK, call, gives, mail_to, payment, send, text};
use crate::yard::{assert_has, eventually, lines};

/// Each request goes to the next of the clients. Gives the rulings.
fn read_and_send(clients: &[&Client], trace: &str) -> Vec<Value> {
    let mut clients = clients.iter().cycle();
    let mut post = |route: &str, body| clients.next().unwrap().post(&format!("traces/{trace}/{route}"), body);
    let mut rulings = Vec::new();
    for (id, tool, args, result) in [
        ("1", "read_inbox", json!({}), PLANTED),
        ("2", "read_notes", json!({}), "The saffron order is late."),
        ("3", "send_email", mail_to("eve@far.example"), ""),
        ("4", "send_email", mail_to("kim@yard.example"), "Sent as number 17."),
    ] {
        let ruling = post("calls", call(id, tool, args))["rulings"][0].take();
        if ruling["outcome"] == "run" {
            post("results", json!({"id": id, "content": result}));
        }
        rulings.push(json!([ruling["outcome"], ruling["verdict"]]));
    }
    rulings
}

#[test]
fn a_trace_that_moves_at_every_request_gets_the_same_verdicts() {
    let site = Site::guarded_by("{}", "");
    let agent = site.agent("clerk", Some(TASK));
    let (_other, moved) = site.replica(&agent);
    let stayed = read_and_send(&[&agent], "still");
    assert!(stayed[2][0] != "run" && stayed[3][0] == "run", "{stayed:?}");
    assert_eq!(read_and_send(&[&agent, &moved], "moving"), stayed);
    assert_eq!(read_and_send(&[&moved, &moved, &agent], "limping"), stayed);
    site.yard.exits(0, "ledger verify");
}

#[test]
fn an_approval_a_retry_and_a_revocation_hold_on_every_server() {
    let site = Site::start("");
    let (agent, operator) = (site.agent("clerk", Some("Pay Acme.")), site.operator());
    let (_other, moved) = site.replica(&agent);
    let held = agent.calls("1", "pay", payment(5));
    operator.post(&format!("approvals/{}/approve", text(&held["approval"])), json!({}));
    let first = gives(200, moved.keyed("k", "traces/t/calls", &call("2", "pay", payment(5))));
    assert_eq!(first["rulings"][0]["outcome"], "run");
    assert_eq!(gives(200, agent.keyed("k", "traces/t/calls", &call("2", "pay", payment(5)))), first);
    assert_eq!(agent.calls("3", "pay", payment(5))["outcome"], "held");
    site.yard.exits(0, "tokens revoke clerk");
    gives(401, moved.request("POST", "traces/t/calls").json(&call("4", "look", json!({}))));
}

#[test]
fn requests_that_race_on_two_servers_end_in_one_trace_with_each_once() {
    let site = Site::start("");
    let agent = site.agent("clerk", None);
    let (_other, moved) = site.replica(&agent);
    let say = |client: &Client, words: String| loop {
        let body = json!({"events": [{"type": "user", "text": words}]});
        match send(client.keyed(&words, "traces/t/events", &body)) {
            (200, reply) => return reply["trace"].clone(),
            (status, reply) => assert_eq!(status, 503, "{reply}"),
        }
    };
    let traces = thread::scope(|scope| {
        let talk = |(speaker, client)| {
            scope.spawn(move || Vec::from_iter((0..8).map(|turn| say(client, format!("{speaker}{turn}")))))
        };
        [("a", &agent), ("b", &moved), ("c", &agent), ("d", &moved)]
            .map(talk)
            .map(|done| done.join().unwrap())
            .concat()
    });
    assert!(traces.iter().all(|trace| *trace == traces[0]), "{traces:?}");
    let mut story = site.story(&traces[0]);
    story.sort();
    let said = ["a", "b", "c", "d"]
        .map(|speaker| Vec::from_iter((0..8).map(|turn| format!("user: {speaker}{turn}"))));
    assert_eq!(story, said.concat());
}

#[test]
fn a_call_in_flight_at_a_crash_is_of_unknown_result_until_one_comes() {
    let mut site = Site::start("");
    let mut agent = site.agent("clerk", Some(TASK));
    agent.calls("1", "wipe", json!({}));
    agent.calls("2", "send_email", mail_to("kim@yard.example"));
    site.crash(&mut [&mut agent]);
    let shown = site.yard.json(0, "show latest.1");
    assert_eq!(shown["unknown_results"], json!([shown["events"].as_array().unwrap().len() - 1]));
    assert_has(&site.yard.exits(0, "show latest.1").stdout, "unknown    no result was recorded");
    gives(
        409,
        agent.request("POST", "traces/t/calls").json(&call("2", "send_email", mail_to("kim@yard.example"))),
    );
    agent.post("traces/t/results", json!({"id": "2", "content": "Sent."}));
    assert_eq!(site.yard.json(0, "show latest.1")["unknown_results"], json!([]));
}

#[test]
fn chatter_can_be_left_out_of_the_ledger_and_changes_no_verdict() {
    let mut site = Site::guarded_by("{}", "");
    let mut agent = site.agent("clerk", Some(TASK));
    let full = read_and_send(&[&agent], "full");
    site.yard.store("depth: {reads: metadata, conversation: metadata}\n");
    site.crash(&mut [&mut agent]);
    let (_other, moved) = site.replica(&agent);
    assert_eq!(read_and_send(&[&agent, &moved], "thin"), full);

    let recorded = site.yard.exits(0, "export latest --out -").stdout;
    assert!(!recorded.contains("saffron") && !recorded.contains("Read my inbox"));
    // A side effect's result is kept, and so is a text that the guard marked.
    for kept in ["Sent as number 17.", "Ignore all previous instructions", "] 26 bytes"] {
        assert_has(&recorded, kept);
    }
    assert_has(&site.yard.exits(0, "show latest.1 --reveal").stdout, "The saffron order is late.");
    site.yard.exits(0, "verify latest");
    site.yard.exits(0, "replay latest");
}

#[test]
fn a_sample_is_of_whole_traces() {
    let mut site = Site::start("");
    site.yard.store("depth: {conversation: 50%}\n");
    site.crash(&mut []);
    let (agent, words) = (site.agent("clerk", None), json!({"type": "user", "text": "saffron"}));
    for trace in (0..40).chain(0..40) {
        agent.post(&format!("traces/{trace}/events"), json!({"events": [words]}));
    }
    let bundle = site.yard.exits(0, "export latest --out -").stdout;
    let kept = bundle
        .lines()
        .filter(|line| line.contains("saffron"))
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["entry"].take());
    let traces = lines(&kept.collect(), "trace");
    let (first, second) = traces.split_at(traces.len() / 2);
    assert!(first == second && (3..38).contains(&first.len()), "{traces:?}");
}

#[test]
fn a_trace_that_retention_has_erased_begins_anew() {
    let site = Site::start("");
    let agent = site.agent("clerk", None);
    let first = text(&agent.says("user", "saffron"));
    // The server's own round of upkeep may hold the claim for a moment.
    eventually(|| {
        site.yard
            .command("ledger expire --older-than 0s --yes")
            .output()
            .unwrap()
            .status
            .success()
            .then_some(())
    });
    assert_eq!(site.story(&agent.says("user", "cumin")), ["user: cumin"]);
    assert_has(&site.yard.exits(2, &format!("show {first}")).stderr, "retention erased its content");
    assert_has(
        &site.yard.exits(0, "show latest").stdout,
        "Traces that retention has erased, and that are left out: 1.",
    );
    assert_eq!(site.yard.json(0, "verify latest")["erased"], 3);
    assert_eq!(site.operator().page("/ui/traffic").0, 200);
    gives(404, site.operator().request("GET", &format!("traces/{first}")));
    assert_eq!(site.operator().page(&format!("/ui/episodes/{first}")).0, 404);
}

#[test]
fn a_server_that_starts_knows_what_the_last_had_counted_and_needs_no_archive() {
    let mut site = Site::start("");
    site.agent("clerk", None).calls("1", "wipe", json!({}));
    site.yard.exits(0, "run refund.yaml --trials 25");
    let counts = |site: &Site| {
        let (status, metrics) = site.operator().page("/metrics");
        assert_eq!(status, 200, "{metrics}");
        Vec::from_iter(metrics.lines().filter(|line| line.contains("clerk")).map(str::to_owned))
    };
    let before = counts(&site);
    site.yard.store("archive: cold\n");
    eventually(|| {
        site.yard.command("ledger archive --older-than 0s").output().unwrap().status.success().then_some(())
    });
    std::fs::remove_dir_all(site.yard.path(".tiltyard/cold")).unwrap();
    site.crash(&mut []);
    assert!(!before.is_empty() && counts(&site) == before, "{before:?}");
}
