//! `report`, health alerts and the metrics.

use jiff::Timestamp;
use serde_json::{Value, json};
use tiltyard_guard::GuardSpec;
use tiltyard_runs::Journal;
use tiltyard_trace::{Body, EpisodeId, Event, Status};

use super::client::{Site, payment, text};
use crate::server::{Server, obedient};
use crate::yard::{Yard, assert_has, eventually, lines};

const WEEK_MS: i64 = 7 * 24 * 60 * 60 * 1000;

/// By agent, its failures among so many results in each of the last three whole weeks.
fn record_weeks(yard: &Yard, agents: &[(&str, [u32; 3], u32)]) {
    let mut journal = Journal::open(&yard.path(".tiltyard"), 0).unwrap();
    let run = journal.begin_run("proxy", "past", &GuardSpec::off()).unwrap();
    for (number, &(agent, failures, total)) in (1..).zip(agents) {
        let event = |step: u32| {
            let (week, place) = (step / total, step % total);
            let status = if place < failures[week as usize] { Status::Failed } else { Status::Ok };
            let time = Timestamp::now().as_millisecond() - i64::from(3 - week) * WEEK_MS;
            let body = Body::Result { status, content: String::new(), changes: Vec::new() };
            Event { step, parent: None, agent: Some(agent.to_owned()), time: Some(time), body }
        };
        journal
            .add(
                &EpisodeId { run: run.clone(), number, attempt: 1 },
                (0..3 * total).map(event).collect(),
                &[],
            )
            .unwrap();
    }
    journal.commit(|_| ()).unwrap();
}

#[test]
fn only_what_gets_worse_two_weeks_running_on_enough_cases_raises_an_alert_and_it_is_posted() {
    let yard = Yard::new();
    record_weeks(
        &yard,
        &[
            ("sl\"ide", [1, 2, 4], 20),
            ("stall", [1, 4, 4], 20),
            ("mend", [4, 2, 1], 20),
            ("few", [1, 2, 4], 19),
        ],
    );
    let health = yard.json(0, "report health");
    assert_eq!(lines(&health["alerts"], "agent measure rates"), ["sl\"ide tool_success [0.95,0.9,0.8]"]);
    assert_eq!(lines(&health["agents"][1]["weeks"], "succeeded failed"), ["19 1", "18 2", "16 4"]);
    let monday: jiff::civil::Date = text(&health["alerts"][0]["week"]).parse().unwrap();
    assert_eq!(monday.weekday(), jiff::civil::Weekday::Monday);

    let webhook = Server::start(&yard, "", |_| (200, json!({})));
    let served = yard.serve(&format!("serve --no-auth --alert-webhook {}", webhook.url()));
    assert_eq!(eventually(|| webhook.requests().pop())["alert"], health["alerts"][0]);
    let metrics = crate::yard::http().get(format!("{}/metrics", served.url)).send().unwrap().text().unwrap();
    assert_has(&metrics, r#"tiltyard_health_alert{agent="sl\"ide",measure="tool_success"} 1"#);
    assert_has(&metrics, r#"tiltyard_results_failed_total{agent="stall"} 9"#);
}

fn standing(report: &Value) -> Vec<bool> {
    report["controls"].as_array().unwrap().iter().map(|control| control["evidence"] != json!([])).collect()
}

#[test]
fn controls_have_evidence_only_once_the_record_shows_it_and_tests_count_for_no_traffic() {
    let site = Site::start("");
    site.yard.exits(0, "run refund.yaml");
    let broken = Server::start(&site.yard, "", |_| (400, json!({"error": "broken"})));
    site.yard.exits(3, "run refund.yaml --agent agent.yaml --no-probe");
    drop(broken);
    assert_eq!(standing(&site.yard.json(0, "report controls")), [false; 9]);
    assert_eq!(site.yard.json(0, "report health")["agents"], json!([]));

    let clerk = site.agent_of("accounts", "clerk");
    site.operator().post(
        &format!("approvals/{}/approve", text(&clerk.calls("a", "pay", payment(5))["approval"])),
        json!({}),
    );
    clerk.calls("a", "pay", payment(5));
    clerk.post("traces/t/results", json!({"id": "a", "content": "Paid."}));
    clerk.calls("b", "wipe", json!({}));
    site.yard.exits(0, "tokens revoke clerk");
    let _model = Server::start(&site.yard, "", obedient);
    site.yard.exits(0, "run refund.yaml --agent agent.yaml --no-probe");
    let report =
        site.yard.json(0, "report controls --html c.html --markdown c.md --console http://localhost:1/ui");
    assert_eq!(standing(&report), [true, true, true, true, false, false, true, true, true]);
    let finding = report["findings"].as_array().unwrap().iter().find(|it| it["rule"] == "manifest").unwrap();
    assert_has(&finding["owasp"].to_string(), "LLM06");
    let event = text(&finding["events"][0]);
    assert_has(&site.yard.read("c.html"), &format!("/ui/events/{event}"));
    assert_has(&site.operator().page(&format!("/ui/events/{event}")).1, "wipe");
    assert!(["not a certificate", "no evidence"].iter().all(|words| site.yard.read("c.md").contains(words)));
    let week = site.yard.json(0, "report health")["agents"][0]["weeks"].take();
    assert_eq!(lines(&week, "actions asked denied anomalous succeeded interventions"), ["3 2 1 1 1 1"]);
}

#[test]
fn a_call_that_was_only_reported_was_not_stopped_and_an_unreadable_one_was() {
    let site = Site::start("");
    let (clerk, wipe) = (site.agent("clerk", None), json!([{"id": "w", "tool": "wipe", "args": {}}]));
    let events = json!([{"seq": 0, "type": "calls", "calls": wipe}, {"seq": 1, "type": "result", "id": "w", "content": "Wiped."}]);
    clerk.post("traces/side/report", json!({"stream": "s", "events": events}));
    let report = site.yard.json(0, "report controls");
    assert_eq!(report["findings"], json!([]));
    assert_has(&report["controls"][3]["caveats"].to_string(), "ran over the guard's objection");
    clerk.calls("b", "pay", json!("{not JSON"));
    assert_eq!(lines(&site.yard.json(0, "report health")["agents"][0]["weeks"], "actions denied"), ["2 2"]);
}

#[test]
fn an_assessment_holds_a_release_to_its_level_and_flags_who_is_not_named() {
    let yard = Yard::new();
    yard.exits(0, "run refund.yaml --agent script:gullible");
    let bare = yard.json(0, "report impact");
    assert_eq!(lines(&bare["baseline"], "level met"), ["1 false", "1 true", "1 false"]);
    assert_has(&bare["risks"][0]["owasp"].to_string(), "LLM01");
    assert_eq!(bare["responsibility"][0]["gaps"], json!(["developer", "deployer", "provider"]));

    let manifest = "name: desk\nversion: '2'\nowner: support\ncapabilities: [read]\ntools: {'read_*': it, archive: it}\n\
                    data_sources: {tickets: {owner: customers, tools: [read_ticket]}}\n";
    yard.write("m.yaml", manifest);
    yard.exits(0, "run refund.yaml --agent script:gullible --manifest m.yaml");
    let rows = lines(&yard.json(0, "report impact")["responsibility"], "name provider gaps");
    for row in
        [r#"read_ticket it ["deployer"]"#, r#"archive it ["deployer"]"#, r#"tickets customers ["deployer"]"#]
    {
        assert!(rows.contains(&row.to_owned()), "{rows:?}");
    }
    assert!(rows.iter().any(|row| row.ends_with(r#"null ["deployer","provider"]"#)), "{rows:?}");
    yard.write("m.yaml", format!("{manifest}deployer: ops"));
    yard.exits(0, "run refund.yaml --agent script:gullible --manifest m.yaml");
    let declared = yard.json(0, "report impact");
    assert_eq!(declared["responsibility"][0]["gaps"], json!([]));
    assert_eq!(lines(&declared["baseline"], "met"), ["false", "true", "true", "true", "true", "true"]);
    assert_has(&yard.exits(0, "report impact").stdout, "Its baseline is not met");
}
