//! `tokens`, `agents`, and how `serve` starts and stops.

use serde_json::json;

use super::access::manifest;
use super::client::{Site, refuses, text};
use crate::yard::{Yard, assert_has, lines};

#[test]
fn a_token_from_the_command_line_works_until_it_is_revoked_there() {
    let site = Site::start("");
    let yard = &site.yard;
    let plain = yard.exits(0, "tokens issue clerk --task Tidy --ttl 7d");
    assert_has(&plain.stderr, "has no manifest");
    let [by_id, by_name] = [(); 2].map(|()| site.issued(&yard.json(0, "tokens issue clerk")));
    let by_secret = site.holding(Some(plain.stdout.trim()));
    assert_eq!(site.story(&by_secret.says("reply", "Done.")), ["user: Tidy", "reply: Done."]);
    assert_eq!(yard.json(0, "tokens list")["tokens"], site.operator().get("tokens")["tokens"]);

    for (agent, which, count) in
        [(&by_secret, plain.stdout.trim(), 1), (&by_id, &by_id.id, 1), (&by_name, "clerk", 3)]
    {
        agent.get("approvals");
        assert_eq!(yard.json(0, &format!("tokens revoke {which}")), json!({"revoked": count}));
        refuses(401, agent.request("GET", "approvals"));
    }
    let listed = yard.exits(0, "tokens").stdout;
    assert!(listed.matches("revoked").count() == 3 && !listed.contains("eyJ"), "{listed}");

    let operator = text(&yard.json(0, "tokens operator")["token"]);
    for (args, why) in [
        ("tokens revoke nobody", "no token has"),
        (&format!("tokens revoke {operator}"), "cannot be revoked"),
        ("tokens issue a/b", "cannot name an agent"),
        ("tokens issue clerk --ttl 0", "above 0"),
        ("tokens issue clerk --ttl 366d", "365d at most"),
        ("tokens issue clerk --task=", "leave --task out"),
    ] {
        assert_has(&yard.exits(2, args).stderr, why);
    }
}

#[test]
fn a_manifest_is_registered_however_it_was_saved() {
    let yard = Yard::new();
    let saved = format!("\u{feff}{:#}", manifest("clerk")).replace('\n', "\r\n");
    yard.write("clerk.json", saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let registered = yard.json(0, "agents register clerk.json");
    yard.exits(0, "tokens issue courier");
    assert_eq!(yard.json(0, "agents show clerk"), registered);
    assert_eq!(lines(&yard.json(0, "agents list")["agents"], "name"), ["clerk", "courier"]);
    assert_has(&yard.exits(0, "agents").stdout, "(no manifest)");
    assert_has(&yard.exits(0, "agents show clerk").stdout, "inbox, of it: internal, read by read_inbox");
    assert_has(&yard.exits(2, "agents show clark").stderr, "did you mean `clerk`?");
    yard.write("bad.yaml", "name: clerk\nversoin: 1\n");
    assert_has(&yard.exits(2, "agents register bad.yaml").stderr, "bad.yaml:2:1");
}

#[test]
fn a_port_that_is_taken_is_named() {
    let site = Site::start("");
    let address = site.served.url.trim_start_matches("http://");
    assert_has(&site.yard.exits(2, &format!("serve --listen {address}")).stderr, "cannot listen here");
}

#[cfg(unix)]
#[test]
fn a_signal_stops_the_server_with_all_recorded_and_a_waiting_call_still_open() {
    use super::client::{call, payment};
    use super::otlp::{batch, spans};

    for signal in ["TERM", "INT"] {
        let mut site = Site::start("--approval-wait 10m --span-wait 10m");
        let agent = site.agent("clerk", None);
        agent.post("/v1/traces", batch(&spans(1, true)[..1]));
        let request = agent.request("POST", "traces/t/calls").json(&call("w", "pay", payment(5)));
        let waiting = std::thread::spawn(|| request.send().is_ok());
        let approval = agent.pending_approval();
        let kill = format!("kill -{signal} {}", site.served.child.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(site.served.child.wait().unwrap().code(), Some(0));
        assert!(!waiting.join().unwrap());
        assert_eq!(site.yard.json(0, &format!("approvals show {approval}"))["status"], "pending");
        assert_eq!(site.yard.json(0, "show latest")["trajectories"].as_array().unwrap().len(), 2);
        site.yard.exits(0, "verify latest");
    }
}
