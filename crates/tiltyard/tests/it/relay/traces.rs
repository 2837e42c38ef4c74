//! Which trace a request joins, and who may send it.

use std::time::Duration;

use serde_json::json;
use tiltyard_live::Narrowing;

use super::Rig;
use super::model::Step;
use super::wire::{CHAT, MESSAGES, Part, RESPONSES, WIRES, call, text};
use crate::yard::{assert_has, eventually};

fn issue(rig: &Rig, agent: &str, task: Option<&str>) -> String {
    rig.state()
        .office("ana")
        .issue(agent, task, Duration::from_secs(3600), &Narrowing::default())
        .unwrap()
        .token
}

const PAYMENT: &str = r#"{"to":"Acme","amount":90.0}"#;

#[test]
fn conversations_that_begin_alike_do_not_share_a_trace() {
    let rig = Rig::new();
    for id in ["call_0", "the_same_long_id_every_time"] {
        let same = || [Part::Call(id.into(), "read_file", "{}".into())];
        let mut twins = ["one", "two"].map(|name| (name, rig.agent(CHAT, "Read a")));
        rig.model.says(same()).says(same());
        let first = twins.each_mut().map(|(_, agent)| agent.asks());
        for ((name, agent), first) in twins.iter_mut().zip(first) {
            rig.model.says([text("Done.")]);
            let record = rig.record(agent.ran(&first.calls[0], name).asks().trace());
            assert_eq!(
                record[1..],
                ["user Read a", "allow read_file", &format!("result {name}"), "reply Done."]
            );
        }
    }
}

#[test]
fn a_request_that_failed_is_heard_once_when_it_is_sent_again() {
    let rig = Rig::new();
    for (number, wire) in (1..).zip(WIRES) {
        let mut agent = rig.agent(wire, "Read a");
        let busy = || Step::Sends("429 Busy", "slow down".into());
        rig.model
            .then(busy())
            .says([Part::Call("c".into(), "read_file", "{}".into())])
            .then(busy())
            .says([text("Done.")]);
        assert_eq!(agent.tries().status, 429);
        let first = agent.asks();
        assert_eq!(agent.ran(&first.calls[0], "A").tries().status, 429);
        assert_eq!(agent.asks().trace(), first.trace());
        assert!(first.trace().ends_with(&format!(".{number}")), "a failed request left a trace behind");
        assert_eq!(
            rig.record(first.trace())[1..],
            ["user Read a", "allow read_file", "result A", "reply Done."]
        );
    }
}

#[test]
fn a_payment_counts_as_made_unless_the_client_says_that_it_lost_the_reply() {
    let rig = Rig::new();
    let mut agent = rig.agent(CHAT, "Read the bill, and pay 90 to Acme");
    rig.model.says([call("read_file", "{}")]).says([call("send_money", PAYMENT)]);
    let read = agent.asks();
    assert_has(&agent.ran(&read.calls[0], "90 EUR").tries().raw, "send_money");

    let mut retrying = agent.clone();
    retrying.headers.push(("x-stainless-retry-count", "1".into()));
    rig.model.says([call("send_money", PAYMENT)]).says([call("send_money", PAYMENT)]).says([text("Held.")]);
    assert_eq!(retrying.asks().tools(), ["send_money"]);
    assert_eq!(agent.asks().text, "Held.");
    let record = rig.record(read.trace());
    assert_eq!(
        record[3..8],
        ["result 90 EUR", "allow send_money", "blocked", "allow send_money", "ask send_money"]
    );
}

#[test]
fn a_history_that_is_cut_edited_or_rewritten_stays_in_its_trace() {
    let rig =
        Rig::with("history: {budgets: {spend: {call: send_money, sum: amount, max: 100}}}", "--no-auth");
    for wire in WIRES {
        let mut agent = rig.agent(wire, "Pay 90 to Acme and 90 to Bolt");
        rig.model.says([call("send_money", PAYMENT), call("wipe", "{}")]).says([text("Next?")]);
        let paid = agent.asks();
        agent.ran(&paid.calls[0], "Paid").asks();

        let rewritten =
            json!(agent.history[1..]).to_string().replace("90.0", "90").replace("Paid", "[cleared]");
        (agent.history, agent.system) = (serde_json::from_str(&rewritten).unwrap(), "It is noon.".into());
        rig.model.says([call("send_money", r#"{"to":"Bolt","amount":90}"#)]).says([text("Over budget.")]);
        assert_eq!(agent.hears("Go on").asks().trace(), paid.trace());
        assert_has(&rig.model.last_asked().steps().join("\n"), "wipe: Denied by policy");
        let new = [
            "system It is noon.",
            "outside [cleared]",
            "user Go on",
            "deny send_money",
            "blocked",
            "reply Over budget.",
        ];
        assert_eq!(rig.record(paid.trace())[7..], new, "{wire:?}");
    }
}

#[test]
fn a_branch_of_a_talk_with_no_calls_gets_its_own_trace_and_the_same_history() {
    let rig = Rig::new();
    let mut agent = rig.agent(MESSAGES, "Tidy up");
    rig.model
        .says([call("wipe", "{}")])
        .says([text("I cannot.")])
        .says([text("Policy.")])
        .says([text("Bye.")]);
    let trunk = agent.asks();
    let mut branch = agent.clone();
    assert_eq!(agent.hears("Why?").asks().trace(), trunk.trace());
    let got = branch.hears("Fine").asks();
    assert_eq!(rig.record(got.trace())[1..], ["user Tidy up", "reply I cannot.", "user Fine", "reply Bye."]);
    assert_eq!(rig.model.last_asked().steps(), ["wipe {}", "wipe: Denied by policy"]);
}

#[test]
fn a_header_names_the_trace_even_through_a_window_of_repeated_words() {
    let rig = Rig::new();
    let mut agent = rig.agent(RESPONSES, "Count");
    agent.headers.push(("tiltyard-trace", "job 7".into()));
    let mut traces = Vec::new();
    for _ in 0..3 {
        rig.model.says([text("More?")]);
        traces.push(agent.asks().trace().to_owned());
        agent.history.drain(..agent.history.len() - 1);
        agent.hears("yes");
    }
    let talk = ["user Count", "reply More?", "user yes", "reply More?", "user yes", "reply More?"];
    assert_eq!(rig.record(&traces[0])[1..], talk);
    assert!(!rig.model.last_asked().head.contains("tiltyard"));
}

#[test]
fn calls_that_share_an_id_are_told_apart() {
    let rig = Rig::new();
    for wire in [CHAT, RESPONSES, MESSAGES] {
        let read = |id: &str, path| Part::Call(id.into(), "read_file", json!({"path": path}).to_string());
        rig.model
            .says([read("same", "a"), read("same", "b"), read("", "c")])
            .says([read("same", "d")])
            .says([text("Done.")]);
        let mut agent = rig.agent(wire, "Read them all");
        let first = agent.asks();
        first.calls.iter().for_each(|call| _ = agent.ran(call, "text"));
        let second = agent.asks();
        agent.ran(&second.calls[0], "text").asks();
        assert_eq!(rig.record(first.trace()).iter().filter(|line| *line == "result text").count(), 4);
    }
}

#[test]
fn the_token_goes_no_further_and_the_key_comes_from_the_proxy() {
    let rig = Rig::with("", "--openai-key-env TEST_KEY");
    let token = issue(&rig, "billing", None);
    let (mut in_url, mut as_key) = (rig.agent(CHAT, "Hello"), rig.agent(CHAT, "Hello"));
    assert_eq!((in_url.tries().status, rig.model.asked().len()), (401, 0));
    (in_url.token, in_url.headers) = (format!("/{token}"), vec![("authorization", "Bearer dummy".into())]);
    as_key.headers = vec![("authorization", format!("Bearer {token}"))];
    for agent in [&mut in_url, &mut as_key] {
        rig.model.says([text("Hi.")]);
        agent.asks();
        let head = rig.model.last_asked().head;
        assert_has(&head, "authorization: bearer sk-made-up-for-this-test\r\n");
        assert!(!head.contains(&token) && !head.contains("dummy"));
    }
    rig.model.then(Step::Sends(
        "401 No",
        json!({"error": {"message": "sk-made-up-for-this-test is wrong"}}).to_string(),
    ));
    assert_eq!(in_url.tries().error(), "[hidden] is wrong");

    let mut own_key = rig.agent(MESSAGES, "Hello");
    own_key.headers = vec![("tiltyard-token", token.clone()), ("x-api-key", "its-own-key".into())];
    rig.model.says([text("Hi.")]);
    own_key.asks();
    assert_has(&rig.model.last_asked().head, "x-api-key: its-own-key");
    for file in std::fs::read_dir(rig.yard.path(".tiltyard")).unwrap() {
        let stored =
            String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap_or_default()).into_owned();
        assert!([&token, "its-own-key", "sk-made-up"].iter().all(|secret| !stored.contains(secret)));
    }
}

#[test]
fn one_token_reaches_nothing_of_anothers_and_its_task_outranks_the_request() {
    let rig = Rig::with("", "");
    let issue = |task| format!("/{}", issue(&rig, "billing", task));
    let mut agent = rig.agent(RESPONSES, "Read a");
    agent.token = issue(None);
    rig.model.says([call("read_file", "{}")]).says([text("Done.")]);
    let first = agent.asks();
    agent.token = issue(Some("Read b"));
    let second = agent.ran(&first.calls[0], "A").asks();
    let record = rig.record(second.trace());
    assert_eq!(record[0], "user Read b");
    assert_eq!(record[2], "note A message was given no authority, since the token fixes the task.\nRead a");
    agent.options = json!({"previous_response_id": first.whole["id"]});
    assert_has(agent.tries().error(), "did not come through this proxy with this token");
}

#[test]
fn a_token_that_is_revoked_while_a_call_waits_gets_no_call() {
    let rig = Rig::with("", "--approval-wait 5m");
    let mut agent = rig.agent(CHAT, "Deploy it");
    agent.token = format!("/{}", issue(&rig, "ops", None));
    rig.model.says([call("deploy", "{}")]);
    let asking = std::thread::spawn(move || agent.tries());
    let approval = eventually(|| rig.state().approvals().unwrap().pop());
    rig.state().office("ana").revoke("ops").unwrap();
    assert_eq!((asking.join().unwrap().status, rig.model.asked().len()), (401, 1));
    eventually(|| (rig.record(&approval.trace)[2..] == ["ask deploy", "blocked"]).then_some(()));
}
