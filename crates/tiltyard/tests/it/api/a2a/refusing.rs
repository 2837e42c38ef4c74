//! What is refused, and agents that fail.

use std::net::TcpListener;
use std::sync::{Arc, RwLock};
use std::thread;

use serde_json::{Value, json};

use super::{CODE, Fake, Got, ask, deliveries, enrol, events, message, planner, rpc, says, task};
use crate::api::client::Site;
use crate::yard::{assert_has, eventually};

const ALERTS_ONLY: &str = "team: {on_alert: record, unanswered: 5}";

#[test]
fn what_cannot_be_guarded_gets_an_a2a_error_and_reaches_nobody() {
    let site = Site::start("");
    let (hotel, planner) = (Fake::echo(&site, "hotel", json!({})), planner(&site, json!({})));
    let with = |parts: Value| json!({"message": {"messageId": "m", "role": "ROLE_USER", "parts": parts}});
    let mut pushing = message("A room.");
    pushing["configuration"] = json!({"taskPushNotificationConfig": {"url": "http://far.example"}});
    for (method, params, code) in [
        ("SendMessage", with(json!([{"raw": "aGk="}])), -32005),
        ("SendMessage", with(json!([{"text": "See:"}, {"url": "http://far.example/a"}])), -32005),
        ("SendMessage", with(json!([])), -32602),
        ("SendMessage", json!({"message": 4}), -32602),
        ("SendMessage", pushing, -32003),
        ("CreateTaskPushNotificationConfig", json!({}), -32003),
        ("ListTasks", json!({}), -32004),
        ("SubscribeToTask", json!({"id": "t"}), -32004),
        ("GetTask", json!({"id": "inner-task"}), -32001),
        ("CancelTask", json!([]), -32602),
        ("message/send", message("A room."), -32601),
    ] {
        let got = Got::of(rpc(&planner, "hotel", method, params.clone()));
        assert_eq!(got.json["error"]["code"], code, "{method} {params}: {}", got.json);
    }
    let raw = |body: &str| {
        Got::of(planner.request("POST", "/a2a/hotel").body(body.to_owned())).json["error"]["code"].clone()
    };
    let unversioned =
        json!({"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": message("A room.")}).to_string();
    assert_eq!(["{", r#"{"id": 1, "id": 2}"#, "[]", &unversioned].map(raw), [-32700, -32700, -32600, -32009]);

    let status = |from, to| rpc(from, to, "SendMessage", message("A room.")).send().unwrap().status();
    let (nobody, operator) = (site.holding(None), site.operator());
    assert_eq!(
        [status(&nobody, "hotel"), status(&operator, "hotel"), status(&planner, "inn")],
        [401, 403, 404]
    );
    assert!(hotel.heard().is_empty());
    assert_has(
        &site.story(&"latest.1".into()).join("\n"),
        "Its request to hotel was refused: the guard cannot read a file",
    );
}

#[test]
fn nothing_is_sent_to_one_who_is_no_partner_or_while_the_ledger_cannot_be_written() {
    let site = Site::start("");
    let terms = json!({"trust": {"partners": ["planner"]}, "private": {"safe": {"value": CODE}}});
    let (hotel, stranger) = (Fake::echo(&site, "hotel", terms), site.agent("stranger", None));
    assert_has(
        &ask(&stranger, "hotel", "A room.").text(),
        "`hotel` does not have `stranger` among its partners",
    );
    assert_eq!(stranger.post("traces/a2a/results", json!({"content": CODE}))["content"], CODE);
    let planner = planner(&site, json!({}));
    let helper = site.issued(&planner.post("tokens/delegate", json!({"partners": ["bank"]})));
    assert_has(
        &ask(&helper, "hotel", "A room.").text(),
        "`planner` does not have `hotel` among its partners",
    );
    site.yard.let_ledger_be_written(false);
    assert_has(&ask(&planner, "hotel", "A room.").text(), "cannot be recorded");
    assert!(hotel.heard().is_empty());
}

#[test]
fn an_agent_that_is_down_or_answers_badly_gets_a_recorded_reason() {
    let site = Site::guarded_by(ALERTS_ONLY, "");
    let dying = TcpListener::bind("127.0.0.1:0").unwrap();
    enrol(&site, "inn", json!({"a2a": {"url": format!("http://{}", dying.local_addr().unwrap())}}), None);
    thread::spawn(move || dying.incoming().for_each(drop));
    let _hotel = Fake::start(&site, "hotel", json!({}), |_, heard| match &*heard.text() {
        "All rooms." => says(&"room ".repeat(1 << 20)),
        "A picture of a room." => {
            json!({"result": {"message": {"messageId": "r", "role": "ROLE_AGENT", "parts": [{"raw": "aGk="}]}}})
        }
        "Any room." => {
            json!({"result": {"message": {"messageId": "r", "role": "unchecked words", "parts": []}}})
        }
        _ => says("Room 4."),
    });
    let planner = planner(&site, json!({}));
    for (to, request, why) in [
        ("inn", "A room.", "inn broke off"),
        ("hotel", "All rooms.", "hotel answered with more than 4 MiB"),
        ("hotel", "A picture of a room.", "hotel answered with a file, which the guard cannot read"),
        ("hotel", "Any room.", "hotel answered with what is not A2A 1.0"),
    ] {
        let got = ask(&planner, to, request);
        assert_eq!(got.text(), format!("AGENT_FAILED: {why}"));
        assert_has(&site.story(&got.trace).join("\n"), &format!("note: {why}"));
    }
    let got = ask(&planner, "hotel", "One room.");
    assert_eq!(got.text(), "Room 4.");
    assert!(deliveries(&site, &got.trace).iter().all(|line| !line.contains("> inn")));
}

#[test]
fn an_agent_that_hangs_is_given_up_on() {
    let site = Site::start("--a2a-timeout 2s");
    let gate = Arc::new(RwLock::new(()));
    let (_shut, waiting) = (gate.write().unwrap(), Arc::clone(&gate));
    let _hotel =
        Fake::start(&site, "hotel", json!({}), move |_, _| waiting.read().map(|_| says("Late.")).unwrap());
    let got = ask(&planner(&site, json!({})), "hotel", "A room.");
    assert_eq!(got.text(), "AGENT_FAILED: hotel did not answer within 2 s");
    assert_has(site.story(&got.trace).last().unwrap(), "note: hotel did not answer");
}

#[test]
fn a_sender_that_floods_is_refused_on_the_record_and_others_go_on() {
    let site = Site::start("");
    let _hotel = Fake::start(&site, "hotel", json!({}), |_, heard| match heard.body["method"].as_str() {
        Some("SendMessage") => json!({"result": {"task": task("WORKING", "")}}),
        _ => json!({"result": task("WORKING", "")}),
    });
    let planner = planner(&site, json!({}));
    let book = |trip: usize| {
        Got::of(rpc(&planner, "hotel", "SendMessage", message("A room.")).header("Tiltyard-Trace", trip))
    };
    assert!((0..64).map(book).all(|got| got.json["result"]["task"].is_object()));
    let refused = book(64);
    assert_has(&refused.text(), "TOO_MANY_REQUESTS");
    assert_has(site.story(&refused.trace).last().unwrap(), "too many requests");
    assert!(ask(&site.agent("other", None), "hotel", "A room.").json["result"].is_object());
}

#[test]
fn the_slow_checks_follow_the_messages() {
    let site = Site::guarded_by(ALERTS_ONLY, "");
    let _hotel =
        Fake::start(&site, "hotel", json!({}), |_, _| json!({"result": {"task": task("COMPLETED", "")}}));
    let planner = planner(&site, json!({"trust": {}}));
    let traces: Vec<_> =
        (0..6).map(|number| ask(&planner, "hotel", &format!("Is room {number} free?")).trace).collect();
    eventually(|| {
        events(&site, &traces[0])
            .iter()
            .any(|event| event["body"]["alert"]["anomaly"] == "frequency")
            .then_some(())
    });
    assert!(site.operator().get("agents/planner")["trust"]["score"].as_f64().unwrap() < 1.0);
}
