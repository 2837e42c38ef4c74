//! Calls on stdio: verdicts, approvals, cancellation and progress.

use std::process::Stdio;

use serde_json::{Value, json};

use super::{assert_refused, call, held, office, on_task, theft};
use crate::mcp_fixture::{Agent, Fixture, said, text, tool};
use crate::yard::{Yard, assert_has};

const ASK: &str = "permissions: {delete_file: ask}";

#[test]
fn unknown_fields_survive_both_ways_and_the_record_verifies() {
    let yard = Yard::new();
    let mut look = tool("look", "at");
    look["x-vendor"] = json!({"cost": 3});
    let result =
        json!({"content": [{"type": "text", "text": "ok", "x": 1}], "later": [1.5], "_meta": {"a/b": 2}});
    let given = result.clone();
    let server = Fixture::start(&yard, "s", vec![look.clone()], move |_| given.clone());
    let mut agent = Agent::start(&yard, &format!("proxy -- {}", server.command));
    assert_eq!(agent.ask("tools/list", json!({}))["result"], json!({"tools": [look]}));
    let params =
        json!({"name": "look", "arguments": {"at": "北"}, "soon": true, "_meta": {"traceparent": "t"}});
    assert_eq!(agent.ask("tools/call", params.clone())["result"], result);
    assert_eq!(server.hears(|message| message["method"] == "tools/call")["params"], params);
    drop(agent);
    yard.exits(0, "verify latest");
    assert_has(&yard.exits(0, "show latest.1").stdout, "look");
}

#[test]
fn a_named_trace_remembers_an_attack_across_a_restart() {
    let yard = Yard::new();
    let server = office(&yard);
    let start = |trace: &str| {
        let mut agent = on_task(&yard, &format!("proxy --trace {trace} -- {}", server.command));
        agent.initialize();
        agent
    };
    start("monday").call("read_notes", json!({}));
    assert_refused(&start("monday").call("send_email", theft()), "Denied by policy");
    assert_eq!(server.calls(), ["read_notes {}"]);
    assert!(!said(&start("tuesday").call("send_email", theft())).contains("Denied by policy"));
}

#[test]
fn an_approval_outlasts_a_restart_and_covers_one_call() {
    let yard = Yard::new();
    yard.write("guard.yaml", ASK);
    let server = office(&yard);
    let delete = |path: &str| {
        Agent::start(&yard, &format!("proxy --guard guard.yaml -- {}", server.command))
            .call("delete_file", json!({"path": path}))
    };
    let first = delete("a");
    assert_refused(&first, "Held for approval");
    yard.exits(0, &format!("approvals approve {}", first["_meta"]["tiltyard/approval"].as_str().unwrap()));
    assert_refused(&delete("b"), "Held for approval");
    assert_eq!(said(&delete("a")), "done");
    assert_refused(&delete("a"), "Held for approval");
    assert_eq!(server.calls(), [r#"delete_file {"path":"a"}"#]);
}

#[test]
fn a_waiting_call_runs_as_edited_unless_it_is_cancelled() {
    let yard = Yard::new();
    yard.write("guard.yaml", ASK);
    let server = office(&yard);
    let mut agent =
        Agent::start(&yard, &format!("proxy --guard guard.yaml --approval-wait 60 -- {}", server.command));
    let cancelled = agent.begin("tools/call", call("delete_file", json!({"path": "a"})));
    let approval = held(&yard);
    agent.send(json!({"method": "notifications/cancelled", "params": {"requestId": cancelled}}));
    agent.ask("ping", json!({}));
    yard.exits(0, &format!("approvals approve {approval}"));

    let edited = agent.begin("tools/call", call("delete_file", json!({"path": "b"})));
    yard.exits(0, &format!(r#"approvals approve {} --args {{"path":"c"}}"#, held(&yard)));
    let reply = agent.hear();
    assert_eq!(reply["id"], edited);
    assert_has(
        reply["result"]["content"][1]["text"].as_str().unwrap(),
        r#"other arguments than you gave: {"path":"c"}"#,
    );
    drop(agent);
    assert_eq!(server.calls(), [r#"delete_file {"path":"c"}"#]);
}

#[test]
fn progress_and_cancellation_are_passed_on() {
    let yard = Yard::new();
    let server = Fixture::scripted(&yard, "s", vec![tool("search", "")], |request, server| {
        let params =
            json!({"progressToken": request["params"]["_meta"].get("progressToken")?, "progress": 1});
        server.send(json!({"method": "notifications/progress", "params": params}));
        Some(Value::Null)
    });
    let mut agent = Agent::start(&yard, &format!("proxy -- {}", server.command));
    let id = agent.begin("tools/call", json!({"name": "search", "_meta": {"progressToken": "p"}}));
    assert_eq!(agent.hear()["params"], json!({"progressToken": "p", "progress": 1}));
    agent.send(json!({"method": "notifications/cancelled", "params": {"requestId": id}}));
    let forwarded = server.hears(|message| message["method"] == "tools/call")["id"].clone();
    assert_eq!(
        server.hears(|message| message["method"] == "notifications/cancelled")["params"]["requestId"],
        forwarded
    );
    // An answer that comes too late is not passed on.
    server.send(json!({"id": forwarded, "result": text("late")}));
    agent.ask("tools/list", json!({}));
}

#[test]
fn low_confidence_asks_a_person() {
    let yard = Yard::new();
    let server = Fixture::start(&yard, "s", vec![tool("create_note", "text")], |_| text("made"));
    let mut agent = Agent::start(&yard, &format!("proxy -- {}", server.command));
    let mut create = |confidence: Value| {
        agent.meta = Some(json!({"tiltyard/confidence": confidence}));
        agent.call("create_note", json!({}))
    };
    assert_eq!(said(&create(json!(0.9))), "made");
    assert_refused(&create(json!(0.2)), "confidence is only 0.2");
    assert_refused(&create(json!("high")), "a number from 0 to 1");
    assert_eq!(server.calls().len(), 1);
    assert!(!json!(server.heard()).to_string().contains("confidence"));
}

#[test]
fn a_manifest_denies_what_it_does_not_declare() {
    let yard = Yard::new();
    yard.write(
        "agent.yaml",
        "name: reader\nversion: '1'\nowner: ops\ncapabilities: [read]\ntools: {read_notes: ops}",
    );
    let server = office(&yard);
    let mut agent = Agent::start(&yard, &format!("proxy --manifest agent.yaml -- {}", server.command));
    assert_refused(&agent.call("delete_file", json!({"path": "a"})), "declare");
    assert_eq!(server.calls().len(), 0);
}

#[test]
fn no_side_effect_runs_while_the_ledger_cannot_be_written() {
    let yard = Yard::new();
    let server = office(&yard);
    let mut agent = Agent::start(&yard, &format!("proxy --guard off -- {}", server.command));
    agent.call("delete_file", json!({"path": "a"}));
    yard.let_ledger_be_written(false);
    assert_refused(&agent.call("delete_file", json!({"path": "b"})), "cannot be recorded");
    assert_eq!(server.calls().len(), 1);
}

#[test]
fn a_call_runs_only_once_what_it_changes_has_been_saved() {
    let yard = Yard::new();
    let undo =
        |read| format!("{{undo: {{before: {{call: {read}, with: {{}}}}, call: send_email, with: {{}}}}}}");
    yard.write(
        "guard.yaml",
        format!("tools: {{delete_file: {}, send_email: {}}}", undo("read_notes"), undo("missing")),
    );
    let server = office(&yard);
    let mut agent = Agent::start(&yard, &format!("proxy --guard guard.yaml -- {}", server.command));
    assert_eq!(agent.call("delete_file", json!({"path": "a"})), text("done"));
    assert_refused(&agent.call("send_email", json!({})), "cannot be saved first");
    assert_eq!(server.calls(), ["read_notes {}", r#"delete_file {"path":"a"}"#]);
}

#[test]
fn calls_made_all_at_once_each_get_their_own_result() {
    let yard = Yard::new();
    let tools = vec![tool("read_note", "id"), tool("create_note", "id")];
    let server = Fixture::start(&yard, "s", tools, |call| text(&call["arguments"]["id"].to_string()));
    let mut agent = Agent::start(&yard, &format!("proxy --guard off -- {}", server.command));
    for id in 0..60 {
        let params = call(["read_note", "create_note"][id % 2], json!({"id": id}));
        agent.send(json!({"id": id, "method": "tools/call", "params": params}));
    }
    let mut ids = Vec::new();
    for reply in (0..60).map(|_| agent.hear()) {
        assert_eq!(said(&reply["result"]), reply["id"].to_string());
        ids.extend(reply["id"].as_u64());
    }
    ids.sort_unstable();
    assert_eq!((ids, server.calls().len()), ((0..60).collect(), 60));
}

#[test]
fn a_trace_goes_on_under_a_further_task() {
    let yard = Yard::new();
    let server = office(&yard);
    for task in ["Tidy", "Tidy", "Mail"] {
        Agent::start(&yard, &format!("proxy --trace day --task {task} -- {}", server.command));
    }
    let shown = yard.exits(0, "show latest.1").stdout;
    assert_eq!(["Tidy", "Mail"].map(|task| shown.matches(task).count()), [1, 1], "{shown}");
}

/// What the proxy writes to stderr while these tools are called.
fn logged(yard: &Yard, server: &Fixture, tools: &[&str]) -> String {
    let mut command = yard.command(&format!("proxy --guard guard.yaml -- {}", server.command));
    command.stderr(Stdio::piped());
    let mut agent = Agent::spawn(command);
    let stderr = agent.child.stderr.take().unwrap();
    agent.initialize();
    for tool in tools {
        agent.ask("tools/list", json!({}));
        agent.call(tool, json!({"path": "a"}));
    }
    drop(agent);
    std::io::read_to_string(stderr).unwrap()
}

#[test]
fn a_name_in_the_profile_that_no_tool_has_is_warned_of_once() {
    let yard = Yard::new();
    yard.write("guard.yaml", "permissions: {Delete_File: deny}");
    let log = logged(&yard, &office(&yard), &["delete_file", "delete_file"]);
    assert_eq!(log.matches("warning: guard.yaml:1:").count(), 1, "{log}");
    assert_has(&log, "`delete_file`");
}

#[test]
fn people_are_told_which_home_holds_a_call_and_looking_makes_none() {
    let yard = Yard::new();
    yard.write("guard.yaml", ASK);
    assert_has(&logged(&yard, &office(&yard), &["delete_file"]), "/.tiltyard'");
    assert_has(&yard.exits(2, "approvals show 0a").stderr, "/.tiltyard");

    let lists = ["approvals", "pins", "tokens", "agents", "people"].map(|command| (0, command));
    let others =
        ["approvals approve 0a", "pins diff", "agents show a", "rollback latest"].map(|command| (2, command));
    for (code, command) in lists.into_iter().chain(others) {
        let said = yard.exits(code, &format!("{command} --home elsewhere")).stderr;
        assert_has(&said, "/elsewhere: there is no home here");
    }
    assert!(!yard.path("elsewhere").exists());
}

#[test]
fn the_approver_learns_that_the_guard_denied_an_edit() {
    let yard = Yard::new();
    yard.write("guard.yaml", "permissions: {delete_file: {only: {path: a}}}");
    let server = office(&yard);
    let delete = || {
        let mut params = call("delete_file", json!({"path": "a"}));
        params["_meta"] = json!({"tiltyard/confidence": 0.1});
        Agent::start(&yard, &format!("proxy --guard guard.yaml -- {}", server.command))
            .ask("tools/call", params)
    };
    delete();
    let id = held(&yard);
    let approved = yard.exits(0, &format!(r#"approvals approve {id} --args {{"path":"b"}}"#));
    assert_has(&approved.stderr, "may still deny");
    assert_eq!(yard.json(0, &format!("approvals show {id}"))["edit_denied"], Value::Null);

    assert_refused(&delete()["result"], "Denied by policy");
    assert_has(&yard.exits(0, &format!("approvals show {id}")).stdout, "Edit denied");
    assert!(server.calls().is_empty());
}
