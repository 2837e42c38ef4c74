//! Signed tokens, delegation, and scores.

use serde_json::{Value, json};

use super::client::{Client, Site, call, refuses, text};
use crate::yard::{Yard, assert_has};

const CLERK: &str = "
name: clerk
version: '1'
owner: accounts
capabilities: [read, send, delete]
tools: {'*': it}
trust: {capabilities: [read_*, send_mail], partners: [bank], score: 0.6}
";

fn site() -> Site {
    let site = Site::start("");
    site.yard.write("clerk.yaml", CLERK);
    site.yard.exits(0, "agents register clerk.yaml");
    site
}

fn ruling(agent: &Client, trace: &str, tool: &str) -> Value {
    agent.post(&format!("traces/{trace}/calls"), call(tool, tool, json!({})))["rulings"][0].clone()
}

#[test]
fn a_token_is_verified_with_the_public_key_alone() {
    let (site, elsewhere) = (site(), Yard::on_sqlite());
    let token = text(&site.yard.json(0, "tokens issue clerk --capabilities read_inbox")["token"]);
    let key = site.yard.exits(0, "tokens key").stdout;
    assert_eq!(site.holding(None).get("tokens/key")["keys"][0]["x"], key.trim());
    let claims = &elsewhere.json(0, &format!("tokens verify {token} --key {key}"))["claims"];
    let claimed = ["sub", "capabilities", "partners", "score"].map(|name| claims[name].clone());
    assert_eq!(json!(claimed), json!(["clerk", ["read_inbox"], ["bank"], 0.6]));
    elsewhere.write("tokens.pub", &key);
    elsewhere.exits(0, &format!("tokens verify {token} --key tokens.pub"));
    elsewhere.exits(2, &format!("tokens verify {token} --key missing.pub"));
    assert!(!elsewhere.path(".tiltyard").exists());

    let wider = text(&site.yard.json(0, "tokens issue clerk")["token"]);
    let spliced = format!("{}.{}", wider.rsplit_once('.').unwrap().0, token.rsplit_once('.').unwrap().1);
    let foreign = text(&elsewhere.json(0, "tokens issue clerk")["token"]);
    for forged in [spliced, foreign, token[..token.len() - 4].to_owned()] {
        assert_eq!(elsewhere.json(1, &format!("tokens verify {forged} --key {key}"))["claims"], Value::Null);
        refuses(401, site.holding(Some(&forged)).request("GET", "approvals"));
    }
    site.yard.exits(0, &format!("tokens revoke {token}"));
    assert_has(&site.yard.exits(1, &format!("tokens show {token}")).stdout, "it has been revoked");
    assert_eq!(site.operator().post("tokens/verify", json!({"token": token}))["valid"], false);
}

#[test]
fn a_delegated_token_is_held_to_its_own_rights_and_ends_with_its_parent() {
    let site = site();
    let parent = site.yard.json(0, "tokens issue clerk --ttl 10m");
    let delegate = |flags| format!("tokens delegate {} {flags}", text(&parent["token"]));
    assert_has(
        &site.yard.exits(2, &delegate("--capabilities read_*,wipe")).stderr,
        "`wipe` is more than there is to give",
    );
    assert_has(
        &site.yard.exits(2, "tokens issue clerk --partners *").stderr,
        "can only narrow these: [bank]",
    );
    let child = site.yard.json(0, &delegate("--capabilities read_inbox --ttl 7d"));
    assert_eq!([&child["expires_ms"], &child["parent"]], [&parent["expires_ms"], &parent["id"]]);

    let child = site.issued(&child);
    assert_eq!(ruling(&child, "t", "read_inbox")["outcome"], "run");
    assert_has(&text(&ruling(&child, "t", "read_files")["text"]), "among its capabilities");
    refuses(400, child.request("POST", "tokens/delegate").json(&json!({"capabilities": ["read_*"]})));
    let grandchild = site.issued(&child.post("tokens/delegate", json!({})));
    assert_eq!(site.yard.json(0, &format!("tokens revoke {}", text(&parent["id"])))["revoked"], 3);
    refuses(401, grandchild.request("GET", "approvals"));
}

#[test]
fn a_score_outlasts_traces_tokens_restarts_and_registering_until_the_agent_is_reinstated() {
    let mut site = site();
    let (mut clerk, mut spare) = (site.agent("clerk", None), site.agent("clerk", None));
    assert_eq!(ruling(&spare, "open", "read_inbox")["outcome"], "run");
    let score = |site: &Site| site.yard.json(0, "agents show clerk")["trust"]["score"].as_f64().unwrap();
    assert_eq!(score(&site), 0.61);
    for trace in ["a", "b", "c", "d"] {
        assert_eq!(ruling(&clerk, trace, "wipe")["outcome"], "refused");
    }
    assert_eq!(score(&site), 0.21);
    assert_has(&text(&ruling(&spare, "open", "read_notes")["text"]), "is in quarantine");

    let before = score(&site);
    site.crash(&mut [&mut clerk, &mut spare]);
    site.yard.exits(0, "agents register clerk.yaml");
    assert_eq!(score(&site), before);
    assert_has(&text(&ruling(&clerk, "a", "read_inbox")["text"]), "is in quarantine");
    let shown = site.yard.json(0, &format!("tokens verify {}", clerk.token.as_ref().unwrap()));
    assert_eq!([&shown["claims"]["score"], &shown["score"]], [0.6, score(&site)]);

    assert_has(&site.yard.exits(0, "agents reinstate clerk --score 0.8").stdout, "0.80");
    assert_eq!((&ruling(&clerk, "a", "read_files")["outcome"], score(&site)), (&json!("run"), 0.81));
    assert_has(&site.yard.exits(2, "agents reinstate clark").stderr, "did you mean `clerk`?");
    refuses(400, site.operator().request("POST", "agents/clerk/reinstate").json(&json!({"score": 2})));
}

#[test]
fn a_registration_that_could_not_work_is_refused_with_its_place() {
    let yard = Yard::new();
    let manifest = "name: inn\nversion: '1'\nowner: ana\ncapabilities: [read]\ntools: {find_room: it}\n";
    for (more, why) in [
        ("trust: {score: 3}", "this is not a score"),
        ("trust: {partners: ['*a*']}", "one `*` at most"),
        ("trust: {partner: [a]}", "partners"),
        ("private: {pin: {value: '12'}}", "by chance"),
        ("private: {pin: {}}", "names no data"),
        ("consent: {find_rom: {from: boss}}", "find_room"),
        ("a2a: {url: 'http://ana:pw@inn.example'}", "no password"),
        ("a2a: {url: 'http://inn.example', token: short}", "not a bearer token"),
        ("a2a: {url: 'http://inn.example'}", "add `send_message` to `tools`"),
    ] {
        yard.write("inn.yaml", format!("{manifest}{more}\n"));
        let said = yard.exits(2, "agents register inn.yaml").stderr;
        [why, "inn.yaml:6:"].iter().for_each(|part| assert_has(&said, part));
    }
}
