//! Roles, owners, and the record of what people did.

use std::thread;

use serde_json::json;

use super::client::{Site, gives, payment, refuses, text};
use crate::yard::{assert_has, lines};

#[test]
fn each_role_may_do_what_the_one_below_may_and_more() {
    let site = Site::start("");
    let held = text(&site.agent_of("accounts", "clerk").calls("c", "pay", payment(5))["approval"]);
    let [viewer, approver, admin] =
        ["vi", "ap --role approver", "ad --role admin"].map(|args| site.person(args));
    let approve = format!("approvals/{held}/approve");
    assert_eq!(viewer.get("runs")["runs"].as_array().unwrap().len(), 1);
    assert_has(&refuses(403, viewer.request("POST", &approve)), "needs the role approver");
    refuses(403, approver.request("DELETE", "agents/clerk/tokens"));
    assert_eq!(approver.post(&approve, json!({"by": "someone else"}))["answered_by"], "ap");
    gives(200, admin.request("DELETE", "agents/clerk/tokens"));
    refuses(401, admin.request("POST", "traces/t/events").json(&json!({"events": []})));

    site.yard.exits(0, "people remove vi");
    refuses(401, viewer.request("GET", "runs"));
    site.person("ap");
    refuses(401, approver.request("GET", "runs"));
    assert_eq!(lines(&site.yard.json(0, "people")["people"], "name role"), ["ad admin", "ap approver"]);
    assert_eq!(site.person("late --ttl 0s").page("/ui/runs").0, 401);
    assert_has(&site.yard.exits(2, "people add Operator").stderr, "cannot name a person");
    assert_has(&site.yard.exits(2, "people add x --role admin --owner accounts").stderr, "an admin cannot");
}

#[test]
fn an_owner_sees_nothing_of_other_owners_agents() {
    let site = Site::start("");
    let pays = |owner, name, payee| {
        let agent = site.agent_of(owner, name);
        let ruled =
            agent.post("traces/t/calls", super::client::call("c", "pay", json!({"to": payee, "amount": 5})));
        (text(&ruled["trace"]), text(&ruled["rulings"][0]["approval"]))
    };
    let ((own, own_approval), (other, other_approval)) =
        (pays("sales", "seller", "Ours"), pays("legal", "counsel", "Theirs"));
    site.operator().submit(
        &format!("/ui/episodes/{other}/appeal"),
        &format!(
            "step={}&reason=Theirs",
            site.operator().get(&format!("approvals/{other_approval}"))["step"]
        ),
    );
    assert_has(&site.operator().page("/ui/appeals").1, "Theirs");
    site.person("sam --role approver --owner sales");
    // A new token keeps the role and the owner.
    let person = site.person("sam");

    assert_eq!(lines(&person.get("approvals")["approvals"], "id"), [own_approval]);
    assert_eq!(lines(&person.get("agents")["agents"], "name"), ["seller"]);
    assert_has(&person.get(&format!("traces/{own}/events")).to_string(), "Ours");
    for path in [
        format!("traces/{other}/events"),
        format!("traces/{other}"),
        format!("approvals/{other_approval}"),
        "agents/counsel".into(),
    ] {
        refuses(404, person.request("GET", &path));
    }
    refuses(404, person.request("POST", &format!("approvals/{other_approval}/approve")));
    refuses(403, person.request("GET", "runs"));

    for page in ["traffic", "approvals", "agents", "appeals", "health", &format!("episodes/{own}")] {
        let (status, page) = person.page(&format!("/ui/{page}"));
        assert!(status == 200 && !page.contains("counsel") && !page.contains("Theirs"), "{page}");
    }
    let run = own.split('.').next().unwrap();
    for page in ["runs", "policy", "controls", "acts", &format!("runs/{run}/report")] {
        assert_eq!(person.page(&format!("/ui/{page}")).0, 403, "{page}");
    }
    assert_eq!(
        [
            format!("/ui/episodes/{other}"),
            format!("/ui/traffic/pair?left={own}&right={other}"),
            "/ui/agents/counsel".into()
        ]
        .map(|page| person.page(&page).0),
        [404; 3]
    );
    assert_eq!(person.submit(&format!("/ui/approvals/{other_approval}"), "answer=approve").0, 404);
    assert_eq!([person.submit(&format!("/ui/runs/{run}/bundle"), "").0, person.page("/metrics").0], [403; 2]);
}

#[test]
fn an_owner_sees_no_test_though_a_seat_has_their_agents_name() {
    let site = Site::start("");
    site.agent_of("sales", "agent");
    let (person, episode) =
        (site.person("sam --owner sales"), text(&site.yard.json(0, "run refund.yaml")["episodes"][0]["id"]));
    refuses(404, person.request("GET", &format!("traces/{episode}/events")));
    assert_eq!(person.page(&format!("/ui/episodes/{episode}")).0, 404);
}

#[test]
fn acts_through_every_door_are_in_a_run_that_verifies_and_is_never_the_latest() {
    let site = Site::start("");
    let (clerk, admin) = (site.agent_of("accounts", "clerk"), site.person("ada --role admin"));
    let held = text(&clerk.calls("c", "pay", payment(5))["approval"]);
    site.yard.exits(0, &format!("approvals deny {held} --by kim"));
    admin.submit("/ui/agents/clerk", "act=quarantine");
    gives(200, admin.request("DELETE", &format!("tokens/{}", clerk.id)));
    let acts = site.yard.json(0, "report acts")["acts"].take();
    assert_eq!(
        lines(&acts, "by kind"),
        [
            "operator register_agent",
            "operator issue_task_token",
            "operator add_person",
            "kim deny",
            "ada set_score",
            "ada revoke_token"
        ]
    );
    site.yard.exits(0, "export admin --out acts.jsonl");
    site.yard.exits(0, "verify acts.jsonl");
    site.yard.exits(2, "score admin");
    assert!(
        [clerk, admin].iter().all(|it| !site.yard.read("acts.jsonl").contains(it.token.as_ref().unwrap()))
    );
    assert_eq!(lines(&site.yard.json(0, "list runs")["runs"], "command"), ["serve"]);
}

#[test]
fn acts_at_the_same_moment_are_all_recorded() {
    let site = Site::start("");
    thread::scope(|scope| (0..8).for_each(|_| _ = scope.spawn(|| site.yard.exits(0, "tokens issue clerk"))));
    assert_eq!(site.yard.json(0, "report acts")["acts"].as_array().unwrap().len(), 8);
    site.yard.exits(0, "verify admin");
}
