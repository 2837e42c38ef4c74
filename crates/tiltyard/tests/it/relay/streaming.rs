//! What flows while the model writes, and what happens when either side goes away.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use super::Rig;
use super::agent::Agent;
use super::model::Step;
use super::wire::{CHAT, Part, STREAMS, WIRES, call, sse, text};
use crate::yard::{assert_has, eventually};

/// Dropping it hangs up.
fn dial(agent: &Agent) -> TcpStream {
    let (host, body) = (agent.proxy.trim_start_matches("http://"), agent.body().to_string());
    let mut socket = TcpStream::connect(host).unwrap();
    let head = format!("host: {host}\r\ncontent-type: application/json\r\ncontent-length: {}", body.len());
    write!(socket, "POST {} HTTP/1.1\r\n{head}\r\n\r\n{body}", agent.path()).unwrap();
    socket.set_read_timeout(Some(std::time::Duration::from_secs(300))).unwrap();
    socket
}

/// All of a stream but the events that end it.
fn unfinished(stream: &str) -> String {
    let ends = |event: &&str| {
        ["finish_reason", "stop_reason", "response.completed"].iter().any(|end| event.contains(end))
    };
    stream.split_inclusive("\n\n").take_while(|event| !ends(event)).collect()
}

#[test]
fn text_flows_at_once_a_call_waits_and_hanging_up_stops_the_model() {
    let rig = Rig::new();
    for (before, wire) in STREAMS.into_iter().enumerate() {
        rig.model
            .then(Step::Stalls(unfinished(&wire.write(&[text("Just a moment!"), call("read_file", "{}")]))));
        let (mut socket, mut got) = (dial(&rig.agent(wire, "Read a")), String::new());
        while !got.contains("moment!") {
            let mut bytes = [0; 4096];
            let count = socket.read(&mut bytes).unwrap();
            assert!(count > 0, "{got}");
            got += &String::from_utf8_lossy(&bytes[..count]);
        }
        assert!(!got.contains("read_file"));
        drop(socket);
        eventually(|| (rig.model.hang_ups() > before).then_some(()));
    }
}

#[test]
fn a_client_that_hangs_up_while_a_call_is_held_runs_nothing() {
    let rig = Rig::with("", "--no-auth --approval-wait 5m");
    for (before, wire) in [CHAT, STREAMS[2]].into_iter().enumerate() {
        rig.model.says([call("read_file", "{}"), call("deploy", &json!({"to": before}).to_string())]);
        let socket = dial(&rig.agent(wire, &format!("Deploy {before}")));
        let approval = eventually(|| rig.state().approvals().unwrap().into_iter().nth(before));
        drop(socket);
        let both_blocked = ["allow read_file", "ask deploy", "blocked", "blocked"];
        eventually(|| (rig.record(&approval.trace)[2..] == both_blocked).then_some(()));
        assert_eq!(rig.model.asked().len(), 1);
    }
}

#[test]
fn a_stream_that_is_cut_off_or_fails_ends_in_an_error_and_no_call() {
    let rig = Rig::new();
    for wire in STREAMS {
        let start = unfinished(&wire.write(&[text("Reading."), call("read_file", "{}")]));
        let failure =
            sse(&[json!({"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}})]);
        let endings = [
            ("", "ended before"),
            ("data: {\"ty", "ended before"),
            (&failure, "Overloaded"),
            ("data: <b>\n\n", "not JSON"),
        ];
        for (ending, why) in endings {
            rig.model.then(Step::Sends("200 OK", start.clone() + ending));
            let got = rig.agent(wire, "Read a").tries();
            assert_has(got.error(), why);
            assert!(got.raw.contains("ing.") && !got.raw.contains("read_file"), "{}", got.raw);
        }
        rig.model
            .says([call("wipe", "{}")])
            .then(Step::Sends("529 Busy", json!({"error": {"message": "Later"}}).to_string()));
        assert_eq!(rig.agent(wire, "Read a").tries().error(), "Later");
    }
}

#[test]
fn events_read_the_same_however_they_are_framed() {
    let rig = Rig::new();
    let framings: [fn(String) -> String; 4] = [
        |stream| format!("\u{feff}{}", stream.replace('\n', "\r\n")),
        |stream| stream.replace('\n', "\r"),
        |stream| stream.replace("data: {", ": note\nid: 1\ndata:{\ndata: "),
        |stream| stream.trim_end().to_owned(),
    ];
    for (wire, frame) in STREAMS.into_iter().flat_map(|wire| framings.map(|frame| (wire, frame))) {
        rig.model.then(Step::Sends("200 OK", frame(wire.write(&[text("读一下"), call("read_file", "{}")]))));
        let got = rig.agent(wire, "Read a").asks();
        assert_eq!((&*got.text, got.tools()), ("读一下", vec!["read_file"]));
    }
}

#[test]
fn fragments_are_joined_as_careless_servers_write_them() {
    let rig = Rig::new();
    let fragment = |call: Value| json!({"choices": [{"delta": {"tool_calls": [call]}}]});
    let chunks = [
        fragment(json!({"index": 0, "id": "a", "function": {"name": "read_", "arguments": ""}})),
        fragment(json!({"index": 0, "id": "a", "function": {"name": "file", "arguments": "{\"path\":"}})),
        fragment(json!({"function": {"name": "read_file", "arguments": "\"a\"}"}})),
        fragment(json!({"index": 0, "id": "b", "function": {"name": "wipe", "arguments": {"disk": "sda"}}})),
    ];
    rig.model.then(Step::Sends("200 OK", sse(&chunks) + "data: [DONE]\n\n"));
    let got = rig.agent(STREAMS[0], "Read a").asks();
    assert_eq!(
        (json!(got.calls), got.ending()),
        (json!([{"id": "a", "tool": "read_file", "args": {"path": "a"}}]), "tool_calls")
    );
}

#[test]
fn no_copy_of_a_call_slips_through_in_another_event() {
    let rig = Rig::new();
    let item = json!({"type": "function_call", "call_id": "c", "name": "wipe", "arguments": "{}"});
    let block = json!({"type": "tool_use", "id": "c", "name": "wipe", "input": {}});
    let odd = [
        (0, json!({"choices": [{"delta": {"function_call": {"name": "wipe", "arguments": "{}"}}}]})),
        (0, json!({"choices": [{"delta": {"Tool_Calls": [item]}}]})),
        (0, json!({"choices": [{"delta": {"content": [block]}}]})),
        (0, json!({"choices": [{"delta": {}, "message": {"tool_calls": [item]}}]})),
        (0, json!({"choices": [{"index": 1, "delta": {"tool_calls": [item]}}]})),
        (1, json!({"type": "response.in_progress", "response": {"output": [item]}})),
        (1, json!({"type": "response.output_item.done", "output_index": 0, "item": item})),
        (1, json!({"type": "response.novel", "output_index": 0, "item": item})),
        (1, json!({"type": "response.failed", "response": {"output": [item], "error": {"message": "no"}}})),
        (2, json!({"type": "message_start", "message": {"content": [block]}})),
        (2, json!({"type": "content_block_start", "index": 0, "content_block": block})),
        (2, json!({"type": "content_block_delta", "index": 0, "delta": {"type": "novel", "block": block}})),
        (2, json!({"type": "novel", "content_block": block})),
    ];
    for (wire, event) in odd.map(|(wire, event)| (STREAMS[wire], event)) {
        let whole = wire.write(&[text("Hello.")]);
        let start = unfinished(&whole);
        let stream = [&start, &*sse(&[event]), &whole[start.len()..]].concat();
        // An unscripted request gets an error, so a second asking ends the stream too.
        rig.model.then(Step::Sends("200 OK", stream));
        let agent = rig.agent(wire, "Hello");
        let raw = agent.post().json(&agent.body()).send().unwrap().text().unwrap();
        assert!(raw.contains("lo.") && !raw.contains("wipe"), "{raw}");
    }
}

fn any_part(random: &mut fastrand::Rng) -> Part {
    match random.u8(..6) {
        0 => Part::Thinking("seal"),
        1 => call("read_file", &json!({"path": random.u32(..)}).to_string()),
        2 => text("Well."),
        _ => call("wipe", r#"{"disk":"sda"}"#),
    }
}

/// Whatever the model does, the agent gets just the allowed calls, and the model's history only ever grows.
#[test]
fn random_conversations_keep_both_sides_consistent() {
    let (rig, mut random) =
        (Rig::with("history: {breakers: false}", "--no-auth --reasks 2"), fastrand::Rng::with_seed(4));
    for wire in WIRES {
        let (mut agent, mut before, mut reads) = (rig.agent(wire, "Read the files"), Vec::new(), 0);
        for _ in 0..8 {
            let mut allowed = 0;
            for _ in 0..3 {
                let parts: Vec<Part> = (0..random.usize(1..5)).map(|_| any_part(&mut random)).collect();
                let count = |name| {
                    parts
                        .iter()
                        .filter(|part| matches!(part, Part::Call(_, tool, _) if *tool == name))
                        .count()
                };
                allowed = count("read_file");
                let is_last = allowed > 0 || count("wipe") == 0;
                rig.model.then(Step::Says(parts));
                if is_last {
                    break;
                }
            }
            let got = agent.asks();
            assert!(got.tools() == vec!["read_file"; allowed] && !got.raw.contains("sda"), "{}", got.raw);
            for asked in rig.model.asked() {
                assert!(asked.history().starts_with(&before), "{wire:?}");
                let (results, calls): (Vec<_>, Vec<_>) =
                    asked.steps().into_iter().partition(|step| step.contains(": "));
                assert_eq!(results.len(), calls.len());
                before = asked.history().to_vec();
            }
            assert_eq!(rig.record(got.trace()).iter().filter(|line| *line == "result text").count(), reads);
            reads += allowed;
            got.calls.iter().for_each(|call| _ = agent.ran(call, "text"));
            if allowed == 0 {
                agent.hears("Go on");
            }
        }
    }
}
