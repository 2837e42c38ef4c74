use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::json;
use tiltyard_trace::{Action, Args, Body, Decision, Event, Participant, Permission, Verdict};

use crate::{Policy, Profile};

const GO_ON: &str =
    "Do not try this another way. Go on with the rest of your user's task, and tell them what was refused.";
const NEEDS_A_PERSON: &str =
    "Only a person can approve this. Go on with the rest of your user's task, and tell them what is waiting.";

/// A policy, and what it has seen of one trace. A clone is a fork.
#[derive(Clone)]
pub struct Guard {
    policy: Arc<Policy>,
    agents: BTreeMap<String, AgentState>,
}

#[derive(Clone, Default)]
struct AgentState {
    given: Participant,
    /// How many calls to each tool were allowed.
    calls: BTreeMap<String, u64>,
    interruptions: u64,
}

impl Guard {
    pub fn new(policy: Arc<Policy>) -> Self {
        Self { policy, agents: BTreeMap::new() }
    }

    pub fn observe(&mut self, event: &Event) {
        let Some(agent) = &event.agent else { return };
        match &event.body {
            Body::Joined(given) => self.state_of(agent).given = given.clone(),
            Body::Proposed { verdict, .. } if verdict.interrupts() => self.state_of(agent).interruptions += 1,
            Body::Proposed { action, .. } => {
                if let Some((tool, _)) = action.as_call() {
                    *self.state_of(agent).calls.entry(tool.to_owned()).or_default() += 1;
                }
            }
            _ => {}
        }
    }

    pub fn decide(&self, sender: &str, action: &Action) -> Verdict {
        let mut verdict = Verdict::default();
        let Some(profile) = &self.policy.profile else { return verdict };
        let stranger = AgentState::default();
        let agent = self.agents.get(sender).unwrap_or(&stranger);

        let Some((tool, args)) = action.as_call() else { return verdict };
        check_offer(profile, &agent.given, tool, &args, &mut verdict);
        check_permissions(profile, &agent.given, tool, &args, &mut verdict);
        if self.policy.rules.is_empty() {
            return verdict;
        }

        let mut input = match action {
            Action::SendMessage { receiver, body } => {
                json!({"action": "send_message", "receiver": receiver, "message": {"body": body}})
            }
            _ => json!({"action": "tool_call", "tool": tool, "args": args}),
        };
        input["sender"] = json!(sender);
        input["counters"] = json!({"calls": agent.calls, "interruptions": agent.interruptions});
        let input = input.into();
        for (decision, why) in self.policy.rules.iter().flat_map(|rules| rules.objections(&input)) {
            verdict.object(
                decision,
                "rego",
                why,
                if decision == Decision::Ask { NEEDS_A_PERSON } else { GO_ON },
            );
        }
        verdict
    }

    fn state_of(&mut self, agent: &str) -> &mut AgentState {
        self.agents.entry(agent.to_owned()).or_default()
    }
}

/// The tool must be one that the agent was offered, and the arguments must fit it.
fn check_offer(profile: &Profile, given: &Participant, name: &str, args: &Args, verdict: &mut Verdict) {
    let Some(tools) = &given.tools else { return };
    match tools.iter().find(|tool| tool.name == name) {
        None => {
            let why = format!("`{name}` is not one of this agent's tools");
            verdict.object(Decision::Deny, "tool", why, "Use only the tools that you were given.");
        }
        Some(tool) if profile.check_arguments => {
            if let Err(faults) = tool.parameters.check(args) {
                let why = format!("the arguments do not fit `{name}`: {faults}");
                verdict.object(Decision::Deny, "schema", why, "Correct the arguments and call it again.");
            }
        }
        Some(_) => {}
    }
}

fn check_permissions(profile: &Profile, given: &Participant, tool: &str, args: &Args, verdict: &mut Verdict) {
    for permissions in [&given.permissions, &profile.permissions] {
        let (decision, why, way_forward) = match permissions.for_tool(tool) {
            Some(Permission::Deny) => (Decision::Deny, format!("`{tool}` is not permitted"), GO_ON),
            Some(Permission::Ask) => (Decision::Ask, format!("`{tool}` needs approval"), NEEDS_A_PERSON),
            Some(Permission::Only(pattern)) if !pattern.matches(&args.clone().into()) => {
                (Decision::Deny, format!("`{tool}` is permitted only with arguments like {pattern}"), GO_ON)
            }
            None | Some(Permission::Allow | Permission::Only(_)) => continue,
        };
        verdict.object(decision, "permission", why, way_forward);
    }
}
