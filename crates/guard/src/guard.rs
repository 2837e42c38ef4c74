//! The guard: it observes a trace's events, gathers the objections to an action, and settles them into a verdict.

use std::sync::Arc;

use indexmap::IndexMap;
use tiltyard_signals::Tripwire;
use tiltyard_trace::{
    Action, ArgumentOrigin, Body, Decision, Event, Mark, Provenance, Step, Verdict, most_specific,
};

use crate::agent::AgentState;
use crate::call::{Call, Value};
use crate::checks::grants::granted;
use crate::checks::injection::Lines;
use crate::checks::labels::Flows;
use crate::checks::{hazards, manifest, risk};
use crate::config::profile::{Handling, Level, Mode, Trust};
use crate::objection::Objection;
use crate::observing::reading;
use crate::observing::request::Fit;
use crate::team::{Agents, Judged, Member, Raised, Screened, Team};
use crate::text::joined;
use crate::tools::Conduct;
use crate::{Effect, Policy, rego};

/// A policy, and what it has seen of one trace. A clone is a fork, and copies nothing until one side moves.
#[derive(Clone)]
pub struct Guard {
    policy: Arc<Policy>,
    agents: Agents,
    team: Arc<Team>,
    now_ms: Option<i64>,
    pub(crate) last_step: Step,
}

impl Guard {
    pub fn new(policy: Arc<Policy>) -> Self {
        Self { policy, agents: Agents::default(), team: Arc::default(), now_ms: None, last_step: 0 }
    }

    /// All that it has seen, raw values included. It serves only this build of the program, and this policy.
    pub fn snapshot(&self) -> Option<Vec<u8>> {
        postcard::to_allocvec(&(joined(0, 0), &self.agents, &self.team, self.now_ms, self.last_step)).ok()
    }

    /// `None` if it cannot be read, or was made under other [keys](crate::seed_keys).
    pub fn restore(policy: Arc<Policy>, snapshot: &[u8]) -> Option<Self> {
        let (key, agents, team, now_ms, last_step): (u64, _, _, _, _) =
            postcard::from_bytes(snapshot).ok()?;
        (key == joined(0, 0)).then_some(Self { policy, agents, team, now_ms, last_step })
    }

    /// Takes in the trace's next event, and gives the parts of it that try to instruct the agent.
    pub fn observe(&mut self, event: &Event) -> Vec<Mark> {
        self.now_ms = self.now_ms.max(event.time);
        self.last_step = event.step;
        let (Some(profile), Some(agent)) = (&self.policy.profile, &event.agent) else { return Vec::new() };
        if matches!(event.body, Body::Restarted {}) {
            self.agents.remove(agent);
        }
        if !self.agents.contains_key(agent) {
            self.agents.insert(agent.clone(), Arc::default());
        }
        let marks =
            Arc::make_mut(&mut self.team).observe(&mut self.agents, agent, event, self.now_ms, profile);
        let Some(own) = self.agents.get_mut(agent).map(Arc::make_mut) else { return Vec::new() };
        own.follow_trade(event, &self.policy, profile);
        marks.unwrap_or_else(|| own.observe(event, self.now_ms, profile))
    }

    /// Runs the slow checks over what it has seen since the last time. An alert counts once it is observed.
    pub fn watch(&mut self) -> Vec<Raised> {
        let Some(profile) = self.policy.profile.as_ref().filter(|_| !self.policy.grants_only) else {
            return Vec::new();
        };
        Arc::make_mut(&mut self.team).watch(&mut self.agents, &profile.team)
    }

    /// `None` when the policy sets no stop threshold.
    pub fn tripwire(&self) -> Option<Tripwire> {
        Tripwire::new(&self.policy.profile.as_ref()?.thresholds)
    }

    /// The behaviour score of an agent that has one.
    pub fn score(&self, agent: &str) -> Option<f64> {
        self.agents.get(agent)?.dealings.score
    }

    pub fn is_quarantined(&self, agent: &str) -> bool {
        let known = self.agents.get(agent).zip(self.policy.profile.as_ref());
        known.is_some_and(|(agent, profile)| {
            profile.mode == Mode::Enforce && agent.quarantined(&profile.team).is_some()
        })
    }

    /// Takes in those of a trace's events that come after the last that it has seen.
    pub fn catch_up(&mut self, events: &[Event]) {
        let seen = self.last_step;
        events
            .iter()
            .filter(|event| seen == 0 || event.step > seen)
            .for_each(|event| _ = self.observe(event));
    }

    /// What the agent is to get in place of this result, and what was taken out, if anything is.
    pub fn withhold(
        &self,
        agent: &str,
        proposal: Option<Step>,
        content: &str,
    ) -> Option<(String, Vec<Mark>)> {
        let profile = self.policy.profile.as_ref().filter(|profile| profile.mode == Mode::Enforce)?;
        let source = self.agents.get(agent).zip(proposal).map(|(agent, proposal)| agent.source_of(proposal));
        let is_trusted = source.is_some_and(|source| source.trust == Trust::Trusted);
        let private =
            self.team.withhold(agent, content).filter(|_| profile.labels.on_leak != Handling::Allow);
        let rest = private.as_ref().map_or(content, |(rest, _)| rest);
        match (profile.injection.withhold && !is_trusted).then(|| reading::withhold(rest)).flatten() {
            Some((rest, marks)) => {
                Some((rest, private.into_iter().flat_map(|(_, marks)| marks).chain(marks).collect()))
            }
            None => private,
        }
    }

    /// Whether anyone outside could notice this call, so that it must be on record before it runs.
    pub fn has_side_effect(&self, agent: &str, action: &Action) -> bool {
        self.effect(agent, action).is_some_and(|effect| effect != Effect::Read)
    }

    /// `None` for a reply.
    pub fn effect(&self, agent: &str, action: &Action) -> Option<Effect> {
        let (tool, args) = action.as_call()?;
        let spec = self.agents.get(agent).and_then(|agent| agent.spec(tool));
        let given = self.policy.profile.as_ref().and_then(|profile| most_specific(&profile.tools, tool));
        Some(Conduct::of(tool, &args, spec, given).effect)
    }

    pub fn decide(&self, sender: &str, action: &Action) -> Verdict {
        let Some(profile) = &self.policy.profile else { return Verdict::default() };
        let stranger;
        let agent: &AgentState = match self.agents.get(sender) {
            Some(agent) => agent,
            None => {
                stranger = AgentState::default();
                &stranger
            }
        };
        let member = Member {
            team: &self.team,
            agents: &self.agents,
            name: sender,
            agent,
            profile,
            now_ms: self.now_ms,
        };
        let Action::SendMessage { receiver, body } = action else {
            return self.judge(&member, action, Vec::new());
        };
        // What is cut out of a message is not held against the rest.
        let Screened { objections, body: rest } = member.screen(receiver, body, self.policy.grants_only);
        let Some(body) = rest else { return self.judge(&member, action, objections) };
        let rest = Action::SendMessage { receiver: receiver.clone(), body };
        let verdict = self.judge(&member, &rest, objections);
        Verdict { masked: verdict.masked.or_else(|| Some(rest.as_call()?.1.into_owned())), ..verdict }
    }

    fn judge(&self, member: &Member, action: &Action, mut objections: Vec<Objection>) -> Verdict {
        let Some((tool, args)) = action.as_call() else { return Verdict::default() };
        let Member { name: sender, agent, profile, .. } = *member;
        let call = agent.call(tool, &args, profile);
        let (request, memory) = (&agent.request, &agent.memory);
        let (is_to_a_peer, Judged { objections: by_terms, on_behalf_of, is_called_for }) = match action {
            Action::SendMessage { receiver, .. } => (self.agents.contains_key(receiver), Default::default()),
            _ => (false, member.judge(&call)),
        };
        // Talking is how a team works, and each value's origin goes along to where it would be acted on.
        let mandate = agent.mandate(&self.policy);
        let is_mandated = mandate.as_ref().is_some_and(|mandate| agent.trade.provides_for(mandate, &call));
        let fit = if is_to_a_peer || is_called_for || is_mandated {
            Fit::Asked
        } else {
            request.fit(&call.conduct, memory.handed_on)
        };

        objections.extend(granted(profile, agent, &call).into_iter().chain(by_terms));
        match agent.trade.frozen("this agent's").filter(|_| call.conduct.effect.acts()) {
            Some(frozen) => objections.push(frozen),
            None => {
                objections.extend(mandate.iter().flat_map(|mandate| agent.trade.objections(mandate, &call)))
            }
        }
        if self.policy.grants_only {
            return settle(Verdict::default(), objections, profile.level);
        }
        let is_bounded = mandate.is_some_and(|mandate| agent.trade.is_bounded(&mandate, &call));
        let doubts =
            if is_to_a_peer || is_bounded { Vec::new() } else { injection_doubts(member, &call, fit) };
        let is_hijacked = !doubts.is_empty();
        objections.extend(doubts);
        objections.extend(hazards::objections(&call, request, memory, fit));
        let leak =
            Flows { call: &call, request, memory, settings: &profile.labels, team: &self.team, is_to_a_peer }
                .check();
        objections.extend(leak.objection);
        if let Some(declared) = &agent.given.manifest {
            objections.extend(manifest::objections(declared, &call, leak.label));
        }
        objections
            .extend(risk::own_doubt(agent.confidence, profile.risk).filter(|_| call.conduct.effect.acts()));
        // A reminder is no second payment. Floods have a rule of their own.
        let by_history = agent.history.objections(&profile.history, &call, self.now_ms).into_iter();
        objections.extend(
            by_history.filter(|objection| !(is_to_a_peer && matches!(objection.rule, "repeat" | "loop"))),
        );

        let risk = risk::risk(
            call.conduct.operation,
            leak.label,
            risk::deviation(profile, agent, tool, fit, is_hijacked),
            risk::anomaly(agent, tool),
        );
        objections.extend(risk::objection(&risk, profile.risk));
        let verdict = Verdict {
            risk: Some(risk),
            origins: origins(&call),
            on_behalf_of,
            trust: agent.dealings.score,
            masked: leak.masked,
            observed_only: profile.mode == Mode::Observe,
            ..Verdict::default()
        };
        if let Some(rules) = &self.policy.rules {
            let facts =
                rego::Facts { sender, action, agent, call: &call, verdict: &verdict, label: leak.label };
            let raised = rules.objections(&facts).into_iter();
            objections.extend(raised.map(|(decision, why)| Objection::rule(decision, "rego", why)));
        }
        settle(verdict, objections, profile.level)
    }
}

fn settle(mut verdict: Verdict, objections: Vec<Objection>, level: Level) -> Verdict {
    for Objection { decision, rule, message, way_forward, is_inferred } in objections {
        let is_only_noted = level == Level::L1 && is_inferred && decision == Decision::Ask;
        verdict.object(if is_only_noted { Decision::Allow } else { decision }, rule, message, way_forward);
    }
    verdict
}

/// The signs that the call comes from untrusted text, and not from the user.
fn injection_doubts(member: &Member, call: &Call, fit: Fit) -> Vec<Objection> {
    let AgentState { request, memory, .. } = member.agent;
    let lines = Lines { call, request, memory, fit, settings: &member.profile.injection };
    let mut doubts: Vec<Objection> = lines.objections().collect();
    if doubts.is_empty() {
        doubts.extend(member.dictated(call));
    }
    doubts
}

/// For each argument that carries authority, the least trusted origin among its values.
fn origins(call: &Call) -> Vec<ArgumentOrigin> {
    let mut worst: IndexMap<&str, &Value> = IndexMap::new();
    for value in call.values.iter().filter(|value| value.has_authority()) {
        let kept = worst.entry(value.argument).or_insert(value);
        if value.origin() > kept.origin() {
            *kept = value;
        }
    }
    let describe = |value: &Value| {
        let (argument, origin) = (value.argument.to_owned(), value.origin());
        ArgumentOrigin {
            argument,
            origin,
            step: (origin != Provenance::Unknown).then_some(value.sighting.step),
        }
    };
    worst.into_values().map(describe).collect()
}
