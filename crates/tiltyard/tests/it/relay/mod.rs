//! The model proxy, between a scripted agent and a scripted model.

mod agent;
mod guarding;
mod model;
mod refusing;
mod streaming;
mod traces;
mod wire;

use agent::Agent;
use model::Model;
use serde_json::Value;
use tiltyard_live::State;
use wire::Wire;

use crate::yard::{Served, Yard};

/// `wipe` is denied and `deploy` is held, whatever came before.
const PROFILE: &str = "permissions: {wipe: deny, deploy: ask}\n";

struct Rig {
    yard: Yard,
    model: Model,
    served: Served,
    args: String,
}

impl Rig {
    fn new() -> Self {
        Self::with("", "--no-auth")
    }

    fn with(profile: &str, flags: &str) -> Self {
        let (yard, model) = (Yard::new(), Model::start());
        yard.write("guard.yaml", format!("{PROFILE}{profile}"));
        let upstreams = format!("--openai-upstream {0}/v1 --anthropic-upstream {0}", model.url);
        let args = format!("serve --guard guard.yaml {upstreams} {flags}");
        Self { served: yard.serve(&args), yard, model, args }
    }

    /// After a kill.
    fn restart(&mut self, agent: &mut Agent) {
        self.served.child.kill().unwrap();
        self.served.child.wait().unwrap();
        self.served = self.yard.serve(&self.args);
        agent.proxy.clone_from(&self.served.url);
    }

    fn agent(&self, wire: Wire, task: &str) -> Agent {
        let mut agent = Agent::new(&self.served.url, wire);
        agent.hears(task);
        agent
    }

    fn state(&self) -> State {
        State::open(&self.yard.path(".tiltyard")).unwrap()
    }

    /// What the guard saw in a trace, a line for each event.
    fn record(&self, trace: &str) -> Vec<String> {
        let line = |event: &Value| {
            let (kind, body) = event["body"].as_object()?.iter().next()?;
            let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
            Some(match &**kind {
                "system" | "user" | "note" => format!("{kind} {}", text(&body["text"])),
                "proposed" if body["action"]["type"] == "reply" => {
                    format!("reply {}", text(&body["action"]["text"]))
                }
                "proposed" => {
                    format!("{} {}", text(&body["verdict"]["decision"]), text(&body["action"]["tool"]))
                }
                "unjudged" => format!("unjudged {}", text(&body["tool"])),
                "result" if body["status"] == "blocked" => "blocked".to_owned(),
                "result" if event["parent"].is_null() => format!("outside {}", text(&body["content"])),
                "result" => format!("result {}", text(&body["content"])),
                _ => return None,
            })
        };
        self.yard.json(0, &format!("show {trace}"))["events"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(line)
            .collect()
    }
}
