//! The agents of one trace: holding each to its terms, and keeping its score.

use std::collections::HashMap;
use std::sync::Arc;

use tiltyard_guard::Guard;
use tiltyard_hub::{Cleared, Onlooker};
use tiltyard_trace::{Action, Body, Event, Participant, Standing, ToolSpec};

use super::{Session, Trace, call_of};
use crate::State;
use crate::rights::common;

#[derive(Default)]
pub(super) struct Members(HashMap<String, Member>);

#[derive(Default)]
pub(super) struct Member {
    /// `None` until it has joined. Its score follows the guard's, as that is stored.
    given: Option<Participant>,
    /// The last request of its user's that the trace was told.
    pub task: Option<String>,
    /// The calls that may run and have no result yet, by their ids.
    pub running: HashMap<String, Cleared>,
    pub onlooker: Onlooker,
    /// What the agent got in place of each result that had text withheld, by its call's id.
    pub altered: HashMap<String, String>,
}

impl Member {
    fn given(&self) -> Participant {
        self.given.clone().unwrap_or_default()
    }

    fn trust(&mut self) -> Option<&mut Standing> {
        self.given.as_mut()?.terms.trust.as_mut()
    }
}

impl Members {
    /// `guard` has seen these events, and `running` is what its hub found still open in them.
    pub fn resume(guard: &Guard, events: &[Event], running: Vec<Cleared>) -> Self {
        let mut members = Self::default();
        let at = |step| events.get(events.binary_search_by_key(&step, |event| event.step).ok()?);
        let call_id = |event: &Event| match &event.body {
            Body::Proposed { action: Action::ToolCall(call), .. } => Some(call.id.clone()),
            _ => None,
        };
        for cleared in running {
            let agent = at(cleared.step()).and_then(|proposal| proposal.agent.as_ref());
            if let Some((agent, id)) = agent.zip(call_of(&cleared).map(|call| call.id.clone())) {
                members.of(agent).running.insert(id, cleared);
            }
        }
        for event in events {
            let Some(member) = event.agent.as_ref().map(|agent| members.of(agent)) else { continue };
            match (&event.body, event.parent.and_then(at)) {
                (Body::Joined(given), _) => member.given = Some(given.clone()),
                (Body::User { text }, _) => member.task = Some(text.clone()),
                (Body::Proposed { .. }, _) => {
                    call_id(event).iter().for_each(|id| member.onlooker.expect(id, event.step))
                }
                (
                    Body::Marked { withheld: true, .. },
                    Some(result @ Event { body: Body::Result { content, .. }, .. }),
                ) => {
                    let id = result.parent.and_then(at).and_then(call_id);
                    member.altered.extend(id.map(|id| (id, content.clone())));
                }
                _ => {}
            }
        }
        // These moves were stored when they were made.
        members.moved(guard).for_each(|(_, kept, present)| *kept = present);
        members
    }

    pub fn of(&mut self, agent: &str) -> &mut Member {
        self.0.entry(agent.to_owned()).or_default()
    }

    pub fn has(&self, agent: &str) -> bool {
        self.0.contains_key(agent)
    }

    /// A move that cannot be stored is tried again after the next event.
    pub fn store_scores(&mut self, guard: &Guard, state: &State) {
        for (agent, kept, present) in self.moved(guard) {
            if state.move_score(agent, *kept, present).is_ok() {
                *kept = present;
            }
        }
    }

    fn moved<'a>(&'a mut self, guard: &'a Guard) -> impl Iterator<Item = (&'a str, &'a mut f64, f64)> {
        let scores = self.0.iter_mut().filter_map(|(agent, member)| {
            Some((agent.as_str(), &mut member.trust()?.score, guard.score(agent)?))
        });
        scores.filter(|(_, kept, present)| **kept != *present)
    }
}

impl Session {
    /// Has the guard know the agent by this session's terms, and by its stored score. Other sessions of the trace
    /// may act for it under other tokens, so this is done under the same lock as each decision.
    pub(super) fn hold(&self, trace: &mut Trace) {
        let is_a_job = trace.members.0.len() > 1;
        let member = trace.members.of(&self.agent);
        let (manifest, mut terms) = {
            let declared = self.declared.lock();
            (declared.manifest.clone(), declared.terms.clone())
        };
        // Being written to must not give back what the agent's token gave up, and nor must a wider token while
        // others may still be at work on what the narrower one asked.
        if let Some(had) = member.trust().filter(|_| self.is_called || is_a_job) {
            let trust = terms.trust.get_or_insert_default();
            trust.capabilities = common(&had.capabilities, &trust.capabilities);
        }
        if let Some(trust) = &mut terms.trust {
            trust.score = match self.shared.state.moved_score(&self.agent) {
                Ok(stored) => stored.unwrap_or(trust.score),
                Err(_) => member.trust().map_or(trust.score, |had| had.score.min(trust.score)),
            };
        }
        if member.given.as_ref().is_none_or(|given| given.manifest != manifest || given.terms != terms) {
            let (owner, given) = (manifest.as_ref().map(|manifest| manifest.owner.clone()), member.given());
            self.join(trace, Participant { owner, manifest, terms, ..given });
        }
    }

    /// The tools that the agent has from now on; `None` when they are not all known. Only a change is recorded.
    pub fn offer(&self, tools: Option<Arc<[ToolSpec]>>) {
        self.with(|trace| self.offer_in(trace, tools));
    }

    pub(super) fn offer_in(&self, trace: &mut Trace, tools: Option<Arc<[ToolSpec]>>) {
        // Joining sets the guard's score, so a move that it has just made must be taken along.
        trace.members.store_scores(trace.hub.guard(), &self.shared.state);
        let given = trace.members.of(&self.agent).given();
        // A door may offer the same list before every call, and comparing schemas is slow.
        let is_same =
            tools.as_ref().zip(given.tools.as_ref()).is_some_and(|(new, old)| Arc::ptr_eq(new, old));
        if !is_same && tools != given.tools {
            self.join(trace, Participant { tools, ..given });
        }
    }

    fn join(&self, trace: &mut Trace, given: Participant) {
        trace.members.of(&self.agent).given = Some(given.clone());
        trace.hub.record(Some(&self.agent), None, Body::Joined(given));
    }
}
