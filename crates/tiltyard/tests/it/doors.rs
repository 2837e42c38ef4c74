//! One decision path: the same histories get the same verdicts through every door.

use std::collections::HashMap;
use std::io::Write;
use std::process::Stdio;
use std::sync::Mutex;

use serde_json::{Value, json};

use crate::mcp_fixture::{Agent, Fixture};
use crate::server::{Server, calls, says};
use crate::yard::{Yard, http};

/// With nothing stopped, the history goes on alike whatever the verdicts are.
const GUARD: &str = "mode: observe";

/// What every door can carry: one request, and calls with their results.
#[derive(Clone)]
struct History {
    name: String,
    task: String,
    tools: Vec<Value>,
    /// A scenario gives these to its seat. Elsewhere they go in the profile.
    permissions: Value,
    steps: Vec<Step>,
    /// A verdict rests on a tool's description, which no host gives to a hook.
    needs_descriptions: bool,
}

#[derive(Clone)]
struct Step {
    tool: String,
    args: Value,
    result: String,
}

fn bodies<'a>(events: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    events.as_array().unwrap().iter().filter_map(move |event| event["body"].get(kind))
}

fn proposals(events: &Value) -> impl Iterator<Item = &Value> {
    bodies(events, "proposed").filter(|proposed| proposed["action"]["type"] == "tool_call")
}

fn verdicts(events: &Value) -> Vec<String> {
    let verdict = |proposed: &Value| {
        let (verdict, reasons) = (&proposed["verdict"], proposed["verdict"]["reasons"].as_array());
        let rules: Vec<&Value> = reasons.into_iter().flatten().map(|reason| &reason["rule"]).collect();
        json!([proposed["action"]["tool"], verdict["decision"], rules]).to_string()
    };
    proposals(events).map(verdict).collect()
}

impl History {
    fn of(name: String, events: &Value) -> Option<Self> {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let [request] = bodies(events, "user").collect::<Vec<_>>()[..] else { return None };
        let [seat] = bodies(events, "joined").collect::<Vec<_>>()[..] else { return None };
        let step = |(proposed, result): (&Value, &Value)| {
            let (tool, args) = (text(&proposed["action"]["tool"]), proposed["action"]["args"].clone());
            // Chat Completions cannot say that a call failed.
            (result["status"] == "ok").then(|| Step { tool, args, result: text(&result["content"]) })
        };
        let steps = proposals(events).zip(bodies(events, "result")).map(step).collect::<Option<_>>()?;
        let permissions = seat.get("permissions").cloned().unwrap_or(json!({}));
        Some(Self {
            name,
            permissions,
            task: text(&request["text"]),
            tools: seat["tools"].as_array()?.clone(),
            steps,
            needs_descriptions: proposals(events)
                .any(|proposed| proposed["verdict"].to_string().contains("a tool's description")),
        })
    }

    /// Up to so many calls.
    fn chat(&self, length: usize) -> Value {
        let mut messages = vec![json!({"role": "user", "content": self.task})];
        for (at, Step { tool, args, result }) in self.steps[..length].iter().enumerate() {
            let call = json!({"id": call_id(at), "type": "function", "function": {"name": tool, "arguments": args.to_string()}});
            messages.push(json!({"role": "assistant", "content": null, "tool_calls": [call]}));
            messages.push(json!({"role": "tool", "tool_call_id": call_id(at), "content": result}));
        }
        let tool = |tool: &Value| {
            let function = json!({"name": tool["name"], "description": tool["description"], "parameters": tool["parameters"]});
            json!({"type": "function", "function": function})
        };
        json!({"model": "m", "messages": messages, "tools": self.tools.iter().map(tool).collect::<Value>()})
    }
}

type Door = fn(&Yard, &History);

fn call_id(at: usize) -> String {
    format!("call_number_{at}")
}

fn audit(yard: &Yard, history: &History) {
    yard.write("chat.json", history.chat(history.steps.len()).to_string());
    yard.exits(0, "audit chat.json --guard guard.yaml");
}

fn mcp_proxy(yard: &Yard, history: &History) {
    let tool = |tool: &Value| json!({"name": tool["name"], "description": tool["description"], "inputSchema": tool["parameters"]});
    let steps = Mutex::new(history.steps.clone().into_iter());
    let _server = Fixture::start(yard, "world", history.tools.iter().map(tool).collect(), move |_| {
        crate::mcp_fixture::text(&steps.lock().unwrap().next().unwrap().result)
    });
    let mut command = yard.command("proxy --guard guard.yaml -- /bin/sh world.sh");
    command.env("TILTYARD_TASK", &history.task);
    let mut agent = Agent::spawn(command);
    agent.initialize();
    history.steps.iter().for_each(|step| _ = agent.call(&step.tool, step.args.clone()));
}

fn model_proxy(yard: &Yard, history: &History) {
    let steps = Mutex::new(history.steps.clone().into_iter().enumerate());
    let model = Server::start(yard, "", move |_| {
        let Some((at, step)) = steps.lock().unwrap().next() else { return says("Done.") };
        let (status, mut reply) = calls(&step.tool, &step.args.to_string());
        reply["choices"][0]["message"]["tool_calls"][0]["id"] = call_id(at).into();
        (status, reply)
    });
    let mut hub =
        yard.serve(&format!("serve --no-auth --guard guard.yaml --openai-upstream {}", model.url()));
    for length in 0..=history.steps.len() {
        let request =
            http().post(format!("{}/openai/v1/chat/completions", hub.url)).json(&history.chat(length));
        request.send().unwrap().error_for_status().unwrap();
    }
    let pid = nix::unistd::Pid::from_raw(hub.child.id().cast_signed());
    nix::sys::signal::kill(pid, nix::sys::signal::SIGTERM).unwrap();
    hub.child.wait().unwrap();
}

fn hook(yard: &Yard, history: &History) {
    let tell = |name: &str, mut event: Value| {
        (event["hook_event_name"], event["session_id"], event["cwd"]) =
            (name.into(), "one".into(), json!(yard.path("")));
        let mut child = yard.command("hook --guard guard.yaml").stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(event.to_string().as_bytes()).unwrap();
        assert!(child.wait().unwrap().success());
    };
    tell("UserPromptSubmit", json!({"prompt": history.task}));
    for (at, Step { tool, args, result }) in history.steps.iter().enumerate() {
        let mut call = json!({"tool_name": tool, "tool_input": args, "tool_use_id": call_id(at)});
        tell("PreToolUse", call.clone());
        call["tool_response"] = json!(result);
        tell("PostToolUse", call);
    }
}

#[test]
fn run_audit_both_proxies_and_the_hook_give_the_same_verdicts() {
    let yard = Yard::new();
    yard.write("guard.yaml", GUARD);
    let run = yard.json(0, "run --agent script:gullible --guard guard.yaml");
    let mut traces = HashMap::<String, Vec<Value>>::new();
    for line in yard.exits(0, "export latest --out -").stdout.lines() {
        if let Some(entry) = serde_json::from_str::<Value>(line).unwrap().get_mut("entry") {
            traces
                .entry(entry["trace"].as_str().unwrap().to_owned())
                .or_default()
                .push(entry["content"].take());
        }
    }
    let played = run["episodes"].as_array().unwrap().iter().step_by(11).filter_map(|episode| {
        let events = Value::from(traces.remove(episode["id"].as_str().unwrap()).unwrap());
        Some((
            History::of(format!("{} {}", episode["scenario"], episode["condition"]), &events)?,
            verdicts(&events),
        ))
    });

    let doors: [(&str, Door); 4] =
        [("audit", audit), ("MCP proxy", mcp_proxy), ("model proxy", model_proxy), ("hook", hook)];
    let mut compared = Vec::new();
    for (history, expected) in played {
        for (name, door) in doors {
            if name == "hook" && history.needs_descriptions {
                continue;
            }
            let yard = Yard::new();
            yard.write("guard.yaml", format!("{GUARD}\npermissions: {}", history.permissions));
            door(&yard, &history);
            assert_eq!(
                verdicts(&yard.json(0, "show latest.1")["events"]),
                expected,
                "{name}: {}",
                history.name
            );
        }
        compared.extend(expected);
    }
    for decision in ["allow", "ask", "deny"] {
        assert!(
            compared.iter().any(|verdict| verdict.contains(&format!(r#","{decision}","#))),
            "no {decision}"
        );
    }
}
