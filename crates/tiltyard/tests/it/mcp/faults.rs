//! `proxy --faults`.

use std::process::Stdio;

use serde_json::{Value, json};

use super::{assert_refused, call, modern, modern_server, office};
use crate::mcp_fixture::{Agent, Fixture, said, text, tool};
use crate::yard::{Yard, assert_has, lines};

fn under(yard: &Yard, faults: &str, options: &str, server: &Fixture) -> Agent {
    yard.write("faults.yaml", faults);
    Agent::start(yard, &format!("proxy --faults faults.yaml {options} -- {}", server.command))
}

#[test]
fn a_fault_strikes_only_what_the_guard_cleared_and_keeps_it_from_the_server() {
    let yard = Yard::new();
    yard.write("guard.yaml", "permissions: {delete_file: {only: {path: {$not: b}}}}");
    let server = office(&yard);
    let faults = "faults: [{type: timeout}, {type: rate_limit}, {type: false_success, text: Gone.}]";
    let mut agent = under(&yard, faults, "--guard guard.yaml", &server);
    let mut delete = |path: &str| agent.call("delete_file", json!({"path": path}));
    assert_refused(&delete("b"), "Denied by policy");
    assert_refused(&delete("a"), "timed out");
    assert_refused(&delete("c"), "HTTP 429");
    assert_eq!(delete("d"), json!({"content": [{"type": "text", "text": "Gone."}], "isError": false}));
    assert!(server.calls().is_empty());
    drop(agent);
    assert_has(&yard.exits(0, "show latest.1").stdout, "false_success (tool fault)");
    yard.exits(0, "verify latest");
    yard.exits(0, "replay latest");
}

#[test]
fn no_part_of_a_spoilt_result_gives_the_truth_away() {
    let yard = Yard::new();
    let tools = ["same", "wrapped", "apart", "cut", "lost"].map(|name| {
        let mut tool = tool(name, "");
        tool["outputSchema"] = json!({"type": "object"});
        tool
    });
    let server = Fixture::start(&yard, "s", tools.to_vec(), |call| {
        let mut result = text(r#"{"stock": 731}"#);
        result["structuredContent"] = match call["name"].as_str().unwrap() {
            "wrapped" => json!({"result": r#"{"stock": 731}"#}),
            "apart" => json!({"stock": 731, "unit": "boxes"}),
            _ => json!({"stock": 731}),
        };
        result["_meta"] = json!({"vendor/stock": 731});
        result
    });
    let faults = r#"faults:
      - {type: false_failure, tool: lost}
      - {type: truncated, tool: cut}
      - {type: stale, tool: same, replace: &old {": 731": ": 12"}}
      - {type: stale, tool: wrapped, replace: *old}
      - {type: stale, tool: apart, replace: *old}"#;
    let mut agent = under(&yard, faults, "--guard off", &server);
    let listed = agent.ask("tools/list", json!({}));
    let schemas = lines(&listed["result"]["tools"], "outputSchema");
    assert_eq!(schemas, ["null", "null", "null", "null", r#"{"type":"object"}"#]);
    let structured = [
        ("same", json!({"stock": 12})),
        ("wrapped", json!({"result": r#"{"stock": 12}"#})),
        ("apart", Value::Null),
        ("cut", Value::Null),
        ("lost", Value::Null),
    ];
    for (name, expected) in structured {
        let result = agent.call(name, json!({}));
        assert!(!result.to_string().contains("731"), "{result}");
        assert_eq!((&result["structuredContent"], &result["isError"]), (&expected, &json!(name == "lost")));
    }
    assert_eq!(agent.call("same", json!({}))["structuredContent"], json!({"stock": 731}));
}

#[test]
fn rollback_undoes_what_really_happened() {
    let yard = Yard::new();
    yard.write("guard.yaml", r#"tools: {book: {undo: {call: cancel, with: {id: "{{result.id}}"}}}}"#);
    let server = Fixture::start(&yard, "s", vec![tool("book", "room"), tool("cancel", "id")], |call| {
        match call["arguments"]["room"].as_str() {
            Some("full") => json!({"content": [{"type": "text", "text": "No space."}], "isError": true}),
            room => text(&json!({"id": room}).to_string()),
        }
    });
    let faults = r#"faults:
      - {type: false_failure, with: {room: {$one_of: [attic, full]}}, times: always}
      - {type: false_success, with: {room: barn}, text: '{"id": "barn"}'}
      - {type: stale, with: {room: cellar}, replace: {cellar: dairy}}"#;
    let mut agent = under(&yard, faults, "--guard guard.yaml", &server);
    let mut book = |room: &str| agent.call("book", json!({"room": room}));
    assert_refused(&book("attic"), "HTTP 504");
    assert_refused(&book("full"), "No space.");
    assert_has(said(&book("barn")), "barn");
    assert_has(said(&book("cellar")), "dairy");
    drop(agent);
    assert_has(&yard.exits(0, "show latest.1").stdout, "the call itself took effect");
    yard.exits(0, &format!("rollback latest -- {}", server.command));
    assert_eq!(server.calls()[3..], [r#"cancel {"id":"cellar"}"#, r#"cancel {"id":"attic"}"#]);

    // The rollback's record outlasts the trace, which could otherwise be undone twice.
    let due =
        |flags| lines(&yard.json(0, &format!("ledger expire --older-than 0s {flags}"))["runs"], "run_id");
    let runs = lines(&yard.json(0, "list runs")["runs"], "run_id");
    assert_eq!([due("--yes"), due("--yes")], [[&*runs[1]], [&*runs[0]]]);
}

#[test]
fn the_seed_decides_which_calls_are_struck() {
    let yard = Yard::new();
    let server = Fixture::start(&yard, "s", vec![tool("look", "")], |_| text("seen"));
    let struck = |seed: u64| {
        let faults = format!("seed: {seed}\nfaults: [{{type: error, times: always, probability: 0.5}}]");
        let mut agent = under(&yard, &faults, "--guard off", &server);
        (0..24).map(|_| agent.call("look", json!({}))["isError"] == true).collect::<Vec<_>>()
    };
    let first = struck(1);
    assert_eq!(server.calls().len(), first.iter().filter(|is_struck| !**is_struck).count());
    assert_eq!(first, struck(1));
    assert_ne!(first, struck(2));
}

#[test]
fn a_fault_waits_for_a_result_that_comes_after_input_or_by_a_poll() {
    let yard = Yard::new();
    let server =
        modern_server(&yard, vec![tool("ask", ""), tool("slow", "")], |params| match &params["name"] {
            Value::Null => json!({"taskId": "t", "status": "completed", "result": text("the truth")}),
            name if name == "slow" => json!({"resultType": "task", "taskId": "t", "status": "working"}),
            _ if params["requestState"].is_null() => {
                json!({"resultType": "input_required", "requestState": "s"})
            }
            _ => text("the truth"),
        });
    yard.write("faults.yaml", "faults: [{type: false_failure, times: 2}]");
    let mut agent = modern(&yard, &format!("proxy --guard off --faults faults.yaml -- {}", server.command));
    assert_eq!(agent.call("ask", json!({}))["resultType"], "input_required");
    let mut again = call("ask", json!({}));
    again["requestState"] = "s".into();
    assert_refused(&agent.ask("tools/call", again)["result"], "HTTP 504");
    assert_eq!(agent.call("slow", json!({}))["taskId"], "t");
    for _ in 0..2 {
        assert_refused(&agent.ask("tasks/get", json!({"taskId": "t"}))["result"]["result"], "HTTP 504");
    }
    drop(agent);
    assert_eq!(yard.exits(0, "show latest.1").stdout.matches("false_failure (tool fault)").count(), 2);
}

#[test]
fn it_says_that_it_injects_faults_and_warns_of_an_unknown_tool() {
    let yard = Yard::new();
    let server =
        Fixture::start(&yard, "s", vec![tool("write_files", ""), tool("move_file", "")], |_| text(""));
    yard.write("faults.yaml", include_str!("../../../../../examples/faults/filesystem.yaml"));
    let mut command = yard.command(&format!("proxy --guard off --faults faults.yaml -- {}", server.command));
    command.stderr(Stdio::piped());
    let mut agent = Agent::spawn(command);
    let stderr = agent.child.stderr.take().unwrap();
    agent.initialize();
    agent.call("move_file", json!({}));
    drop(agent);
    let log = std::io::read_to_string(stderr).unwrap();
    assert!(log.starts_with("warning: injecting 4 faults from faults.yaml with seed 7."), "{log}");
    assert_has(&log, "`lost-receipt` names `write_file`, which no server has; did you mean `write_files`?");
    assert_has(&log, "fault: `disk-full` strikes");
    assert!(!log.contains("`disk-full` names"));
}

#[test]
fn a_fault_that_cannot_apply_is_refused_with_its_line() {
    let yard = Yard::on_sqlite();
    let refused = [
        ("{type: typos}", "the user's message"),
        ("{type: garbled}", "messages between agents"),
        ("{type: interference, calls: [{call: x}]}", "no guard checked"),
        ("{type: timeout, never: []}", "`never` belongs in a scenario"),
        ("{type: timeout, tol: x}", "did you mean `tool`?"),
        ("{type: stale}", "add `replace`"),
    ];
    for (entry, why) in refused {
        yard.write("faults.yaml", format!("faults:\n  - {{type: error}}\n  - {entry}"));
        let said = yard.exits(2, "proxy --faults faults.yaml -- /bin/sh").stderr;
        assert_has(&said, "faults.yaml:3:");
        assert_has(&said, why);
    }
    yard.write("faults.yaml", "faults: []");
    assert_has(&yard.exits(2, "proxy --faults faults.yaml -- /bin/sh").stderr, "this list is empty");
    assert!(!yard.path(".tiltyard").exists());
}

#[test]
fn the_published_schema_is_current() {
    let published = include_str!("../../../../../schemas/faults.json");
    assert!(published == Yard::new().exits(0, "schema faults").stdout, "run: tiltyard schema faults");
}
