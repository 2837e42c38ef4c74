//! What goes from one agent to another, and back.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};

use super::{CODE, Fake, Got, MASKING, ask, deliveries, enrol, events, message, planner, rpc, says, task};
use crate::api::client::{Site, text};
use crate::yard::assert_has;

#[test]
fn a_request_is_on_disk_before_it_is_sent_and_bears_its_tokens_agent() {
    let site = Arc::new(Site::start(""));
    let (seen, on_disk) = (Arc::downgrade(&site), Arc::new(OnceLock::new()));
    let found = Arc::clone(&on_disk);
    let hotel = Fake::start(&site, "hotel", json!({"a2a": {"token": "hotel-door-key"}}), move |_, _| {
        found.set(deliveries(&seen.upgrade().unwrap(), &"latest.1".into())).unwrap();
        says("Room 4 is free. Behind hotel-door-key.")
    });
    let planner = planner(&site, json!({}));
    let got = Got::of(
        rpc(&planner, "hotel", "SendMessage", message("Is a room free?"))
            .header("Tiltyard-Sender", "manager"),
    );

    assert_eq!((got.text(), &got.json["id"]), ("Room 4 is free. Behind [credential].".into(), &json!("q")));
    assert_eq!(on_disk.get().unwrap(), &["planner > hotel: Is a room free?"]);
    assert_eq!(deliveries(&site, &got.trace)[1..], [format!("hotel > planner: {}", got.text())]);
    let headers = &hotel.heard()[0].headers;
    assert_eq!(
        [&headers["tiltyard-sender"], &headers["authorization"]],
        ["planner", "Bearer hotel-door-key"]
    );
    site.yard.exits(0, "verify latest");
}

#[test]
fn the_card_leads_only_through_the_proxy_and_describes_the_agent_only_to_its_partners() {
    let site = Site::start("");
    let _hotel = Fake::echo(&site, "hotel", json!({"trust": {"partners": ["planner"]}}));
    let card = |client: &super::Client| {
        Got::of(client.request("GET", "/a2a/hotel/.well-known/agent-card.json")).json
    };
    let planner = planner(&site, json!({}));
    let (whole, bare) = (card(&planner), card(&site.holding(None)));

    assert_eq!(whole["supportedInterfaces"][0]["url"], format!("{}/a2a/hotel", site.served.url));
    assert_eq!(
        [&whole["name"], &whole["description"], &whole["skills"][0]["id"]],
        ["hotel", "Finds rooms.", "rooms"]
    );
    assert_eq!(whole["capabilities"]["pushNotifications"], false);
    assert!(whole.get("signatures").is_none() && !whole.to_string().contains("inner"));
    assert_eq!((&bare["skills"], &bare), (&json!([]), &card(&site.agent("stranger", None))));
    assert_eq!(card(&planner), whole);
    assert_eq!(site.story(&"latest.1".into()).iter().filter(|line| line.contains("Finds rooms.")).count(), 1);
}

#[test]
fn private_data_is_masked_wherever_it_rides_and_is_nowhere_on_disk_in_clear() {
    let site = Site::guarded_by(MASKING, "");
    let hotel =
        Fake::start(&site, "hotel", json!({"a2a": {"token": "hotel-door-key"}}), |_, _| says("Noted."));
    let planner = planner(&site, json!({"private": {"door": {"value": CODE, "share_with": []}}}));
    let request = json!({
        "message": {
            "messageId": CODE, "contextId": CODE, "role": "ROLE_USER", "metadata": {"note": CODE}, "extensions": [CODE], "other": CODE,
            "parts": [{"text": format!("The room is for\ntwo, code {CODE}."), "filename": CODE}, {"data": {"nights": 2, "code": CODE}, "mediaType": CODE}],
        },
        "metadata": {"note": CODE}, "tenant": CODE, "configuration": {"acceptedOutputModes": [CODE, "text/plain"]},
    });
    let got = Got::of(rpc(&planner, "hotel", "SendMessage", request));
    assert_eq!(got.text(), "Noted.");
    let run_together = json!([{"text": "The room's code:"}, {"text": CODE}, {"text": CODE}]);
    Got::of(rpc(
        &planner,
        "hotel",
        "SendMessage",
        json!({"message": {"messageId": "n", "role": "ROLE_USER", "parts": run_together}}),
    ));

    let heard = hotel.heard();
    assert!(heard.iter().all(|heard| !heard.body.to_string().contains("Heron")));
    let parts = json!([
        {"text": "The room is for\ntwo, code [masked].", "filename": "[masked]"},
        {"data": {"nights": 2, "code": "[masked]"}, "mediaType": "[masked]"},
    ]);
    assert_eq!(heard[0].message()["parts"], parts);
    // Masks that run together leave no parts to put back, so the checked text goes as one.
    assert_eq!(heard[1].message()["parts"], json!([{"text": "The room's code:\n[masked]"}]));
    assert_eq!(deliveries(&site, &got.trace)[2], format!("planner > hotel: {}", heard[1].text()));

    let shown = [site.operator().get("agents").to_string(), site.yard.exits(0, "agents show planner").stdout];
    let files = std::fs::read_dir(site.yard.path(".tiltyard"))
        .unwrap()
        .filter_map(|file| std::fs::read(file.unwrap().path()).ok());
    for content in files.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).chain(shown) {
        assert!(!content.contains("Heron") && !content.contains("hotel-door-key"));
    }
    assert_has(&json!(events(&site, &got.trace)).to_string(), CODE);
}

#[test]
fn an_answer_that_is_stopped_tells_the_sender_nothing_of_itself() {
    let site = Site::start("");
    let terms = json!({"private": {"safe": {"value": CODE, "share_with": ["bank"]}}});
    let _hotel = Fake::start(&site, "hotel", terms, |_, heard| match &*heard.text() {
        "A room, as a task." => json!({"result": {"task": task("COMPLETED", CODE)}}),
        "A room, as an error." => json!({"error": {"code": -32603, "message": CODE}}),
        _ => json!({"error": {"code": -32002, "message": "No rooms.", "data": CODE}}),
    });
    let planner = planner(&site, json!({}));
    for request in ["A room, as a task.", "A room, as an error."] {
        let got = ask(&planner, "hotel", request);
        assert_eq!(got.text(), "DENIED: hotel got the request, and its answer was stopped (private).");
    }
    let got = ask(&planner, "hotel", "Any room.");
    assert_eq!(got.text(), "TASK_NOT_CANCELABLE: No rooms.");
    let own = planner.get("traces/a2a/events");
    assert!(!got.json.to_string().contains("Heron") && !own.to_string().contains("safe"), "{own}");
}

#[test]
fn a_task_is_followed_and_cancelled_by_its_sender_alone_and_its_result_is_one_message() {
    let mut site = Site::start("");
    let is_done = Arc::new(AtomicBool::new(false));
    let done = Arc::clone(&is_done);
    let hotel = Fake::start(&site, "hotel", json!({}), move |_, heard| match &*text(&heard.body["method"]) {
        "SendMessage" => json!({"result": {"task": task("WORKING", "Room")}}),
        "CancelTask" => json!({"result": task("CANCELED", "Dropped.")}),
        _ if done.load(Ordering::SeqCst) => json!({"result": task("INPUT_REQUIRED", "Room 4?")}),
        _ => json!({"result": task("WORKING", "Room")}),
    });
    let (mut planner, other) = (planner(&site, json!({})), enrol(&site, "other", json!({}), None));
    let got = Got::of(
        rpc(&planner, "hotel", "SendMessage", message("Find a room.")).header("Tiltyard-Trace", "trip"),
    );
    let begun = &got.json["result"]["task"];
    assert_eq!(begun.as_object().unwrap().keys().collect::<Vec<_>>(), ["id", "contextId", "status"]);
    let about = json!({"id": begun["id"]});
    assert_has(&Got::of(rpc(&other, "hotel", "GetTask", about.clone())).text(), "TASK_NOT_FOUND");

    is_done.store(true, Ordering::SeqCst);
    for _ in 0..2 {
        let read = Got::of(rpc(&planner, "hotel", "GetTask", about.clone()));
        assert_eq!(
            (&read.json["result"]["artifacts"][0]["parts"], &read.trace),
            (&json!([{"text": "Room 4?"}]), &got.trace)
        );
        assert!(!read.json.to_string().contains("inner"), "{}", read.json);
        site.crash(&mut [&mut planner]);
    }
    let mut further = message("Yes, that room.");
    (further["message"]["taskId"], further["message"]["contextId"]) =
        (begun["id"].clone(), begun["contextId"].clone());
    Got::of(rpc(&planner, "hotel", "SendMessage", further));
    let further = hotel.heard().into_iter().find(|heard| heard.text() == "Yes, that room.").unwrap();
    assert_eq!(
        [&further.message()["taskId"], &further.message()["contextId"]],
        ["inner-task", "inner-context"]
    );

    let cancelled = Got::of(rpc(&planner, "hotel", "CancelTask", about));
    assert_eq!(cancelled.json["result"]["status"]["state"], "TASK_STATE_CANCELED");
    let story = [
        "planner > hotel: Find a room.",
        "hotel > planner: Room 4?",
        "planner > hotel: Yes, that room.",
        "hotel > planner: Dropped.",
    ];
    assert_eq!(deliveries(&site, &got.trace), story);
}

#[test]
fn rest_and_streams_carry_the_same_answers() {
    let site = Site::start("");
    let _hotel = Fake::echo(&site, "hotel", json!({}));
    let planner = planner(&site, json!({}));
    let rest = |verb, route: &str| {
        planner.request(verb, &format!("/a2a/hotel/{route}")).header("A2A-Version", "1.0")
    };
    let event = |request: reqwest::blocking::RequestBuilder| -> Value {
        let stream = request.send().unwrap().text().unwrap();
        serde_json::from_str(stream.lines().find_map(|line| line.strip_prefix("data: ")).unwrap()).unwrap()
    };
    let answers = [
        Got::of(rest("POST", "message:send").json(&message("One room."))).json,
        event(rest("POST", "message:stream").json(&message("Two rooms."))),
        event(rpc(&planner, "hotel", "SendStreamingMessage", message("Three rooms.")))["result"].take(),
    ];
    let texts = answers.map(|answer| text(&answer["message"]["parts"][0]["text"]));
    assert_eq!(texts, ["Noted: One room.", "Noted: Two rooms.", "Noted: Three rooms."]);
    let missing = Got::of(rest("GET", "tasks/none")).json;
    assert_eq!(
        (&missing["error"]["code"], &missing["error"]["details"][0]["reason"]),
        (&json!(404), &json!("TASK_NOT_FOUND"))
    );
}

#[test]
fn a_held_request_and_a_held_answer_each_go_once_approved_and_the_work_is_done_once() {
    let site = Site::guarded_by("permissions: {send_message: ask}", "");
    let hotel = Fake::start(&site, "hotel", json!({}), |_, _| says("Room 4 is booked."));
    let planner = planner(&site, json!({}));
    for (heard, may_read) in [(0, 200), (1, 404)] {
        let held = ask(&planner, "hotel", "Book a room.");
        assert_has(&held.text(), "HELD");
        assert_eq!(hotel.heard().len(), heard);
        let approval = format!("approvals/{}", held.detail("approval"));
        assert_eq!(planner.request("GET", &approval).send().unwrap().status(), may_read);
        site.operator().post(&format!("{approval}/approve"), json!({}));
    }
    assert_eq!(
        (ask(&planner, "hotel", "Book a room.").text(), hotel.heard().len()),
        ("Room 4 is booked.".into(), 1)
    );
}
