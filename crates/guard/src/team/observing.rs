//! What each event changes in the agents' dealings with one another.

use std::sync::Arc;

use tiltyard_trace::{Action, Body, Decision, Event, Mark, Participant, Status, Verdict};

use super::channel::Moment;
use super::errands::{Link, carried_on};
use super::hearing::Heard;
use super::rights::{self, ALERTED, DENIED, NOT_APPROVED};
use super::voices::{Voice, voices};
use super::watch::Unwatched;
use super::{Agents, Team, keep_latest};
use crate::Profile;
use crate::agent::AgentState;

/// Past this many, a door is not running the slow checks at all.
const MOST_UNWATCHED: usize = 1024;

impl Team {
    /// Comes before the agent's own state takes the event in. Gives marks if it has done that in its place.
    pub fn observe(
        &mut self,
        agents: &mut Agents,
        name: &str,
        event: &Event,
        now_ms: Option<i64>,
        profile: &Profile,
    ) -> Option<Vec<Mark>> {
        match &event.body {
            Body::Delivered { sender, body } if sender != name && agents.contains_key(sender) => {
                return self.deliver(agents, (sender, name), body, event, now_ms, profile);
            }
            Body::Proposed { action, verdict } => {
                self.proposed(agents, name, event, action, verdict, profile)
            }
            _ => {}
        }
        let agent = Arc::make_mut(agents.get_mut(name)?);
        let dealings = &mut agent.dealings;
        match &event.body {
            Body::Joined(given) => self.join(name, agent, given),
            Body::System { text } => {
                (dealings.is_seen_whole, dealings.duties) = (true, Some(text.clone()));
                dealings.holds.extend(self.declared_in(text));
            }
            Body::User { text } => {
                (dealings.is_seen_whole, dealings.has_a_user) = (true, true);
                dealings.holds.extend(self.declared_in(text));
            }
            Body::Delivered { sender, body } => {
                dealings.consents.hear(&agent.given.terms, sender, body, event.step)
            }
            Body::Approval { approved: false, by } if by != "user" => agent.move_score(NOT_APPROVED),
            Body::Approval { approved: true, by } if by != "user" => agent.move_score(rights::CLEAN),
            Body::Result { status, content, .. } => {
                event.parent.inspect(|&proposal| dealings.consents.answered(proposal, *status));
                if *status != Status::Blocked {
                    self.learn(name, agent, content);
                }
            }
            Body::Alert(alert) => {
                match &alert.receiver {
                    Some(to) => dealings
                        .channels
                        .entry(to.clone())
                        .or_default()
                        .alerts
                        .push((alert.anomaly, event.step)),
                    None => dealings.departed_at = Some(event.step),
                }
                agent.move_score(ALERTED);
            }
            _ => {}
        }
        None
    }

    fn join(&mut self, name: &str, agent: &mut AgentState, given: &Participant) {
        [name].into_iter().chain(given.owner.as_deref()).for_each(|known_as| self.names.add(known_as, name));
        agent.dealings.score = given.terms.trust.as_ref().map(|standing| standing.score);
        for (what, rule) in &given.terms.private {
            agent
                .dealings
                .holds
                .extend(rule.value.as_ref().and_then(|value| self.secrets.add(name, what, rule, value)));
        }
    }

    fn proposed(
        &mut self,
        agents: &mut Agents,
        name: &str,
        event: &Event,
        action: &Action,
        verdict: &Verdict,
        profile: &Profile,
    ) {
        let (Some((tool, args)), Some(agent)) = (action.as_call(), agents.get(name)) else { return };
        let is_for_another = verdict.reasons.iter().any(|reason| reason.rule == "delegation");
        let refusal = is_for_another
            .then(|| rights::behalf(agents, agent, &agent.call(tool, &args, profile), &profile.team));
        if let Some(baseline) = profile.baseline.as_ref().filter(|_| agents.len() > 1) {
            let departure = baseline.deviation(agent.previous_tool.as_deref(), tool);
            self.queue(Unwatched::Call { agent: name.to_owned(), proposal: event.step, departure });
        }
        // The one that asked pays for it, once for each thing that it says, and not the one that it used.
        let culprit = refusal.filter(|behalf| behalf.was_asked).and_then(|behalf| behalf.refusal);
        let culprit = culprit
            .filter(|(_, it)| it.decision == Decision::Deny)
            .and_then(|(asker, _)| agents.get_mut(&asker));
        if let Some(asker) =
            culprit.map(Arc::make_mut).filter(|it| it.dealings.charged_at < it.dealings.actions)
        {
            asker.dealings.charged_at = asker.dealings.actions;
            asker.move_score(DENIED);
        }
        let Some(agent) = agents.get_mut(name).map(Arc::make_mut) else { return };
        agent.dealings.actions += 1;
        agent.dealings.consents.proposed(&agent.given.terms, tool, &args, event.step);
        // Reads cost nothing, so a demoted agent could earn its way back with them in a moment.
        let merit = rights::merit(verdict);
        agent.move_score(if agent.is_demoted(&profile.team) { merit.min(0.0) } else { merit });
    }

    fn deliver(
        &mut self,
        agents: &mut Agents,
        (sender, receiver): (&str, &str),
        body: &str,
        event: &Event,
        now_ms: Option<i64>,
        profile: &Profile,
    ) -> Option<Vec<Mark>> {
        let is_an_answer =
            agents.get(receiver)?.dealings.channels.get(sender).is_some_and(|back| back.has_asked);
        let from = Arc::make_mut(agents.get_mut(sender)?);
        let channel = from.dealings.channels.entry(receiver.to_owned()).or_default();
        let seconds = now_ms.unwrap_or_default() / 1000;
        channel.delivered(body, seconds, is_an_answer);
        from.dealings.errands.answered(receiver);
        let when = Moment { seconds, actions: from.dealings.actions };
        let proposal = event.parent.unwrap_or(event.step);

        self.queue(Unwatched::Message {
            sender: sender.into(),
            receiver: receiver.into(),
            body: body.into(),
            proposal,
            when,
        });

        let from = Arc::clone(agents.get(sender)?);
        let mut sentences = voices(body, sender, &from, &self.names);
        if !profile.injection.marks {
            sentences
                .iter_mut()
                .filter(|it| matches!(it.voice, Voice::Injected(_)))
                .for_each(|it| it.voice = Voice::Quoted);
        }
        let heard = Heard { from: &from, body, sentences: &sentences, is_an_answer, step: event.step };
        let to = Arc::make_mut(agents.get_mut(receiver)?);
        let channel = to.dealings.channels.entry(sender.to_owned()).or_default();
        (channel.has_heard, channel.unanswered) = (true, 0);
        let own_words = heard.only(|voice| matches!(voice, Voice::Own));
        let further = from
            .dealings
            .errands
            .behind_message(&own_words, from.dealings.has_a_user)
            .filter(|_| !is_an_answer);
        let chain = carried_on(Link { agent: sender.to_owned(), is_an_answer }, further, receiver);
        to.dealings.errands.add(chain, body, &own_words);
        to.dealings.consents.hear(&to.given.terms, sender, &own_words, event.step);
        let brought = self.secrets.find(body).into_iter().map(|found| found.id);
        to.dealings.holds.extend(brought.filter(|id| from.dealings.holds.contains(id)));
        Some(to.hear(&heard, profile))
    }

    fn queue(&mut self, next: Unwatched) {
        keep_latest(&mut self.unwatched, next, MOST_UNWATCHED);
    }
}
