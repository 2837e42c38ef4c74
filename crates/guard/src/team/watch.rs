//! The slow checks. They run on messages that have gone through, and raise alerts that bear on later ones.

use std::cell::LazyCell;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tiltyard_trace::{Alert, Anomaly, Decision, Step};

use super::channel::{Channel, KEEP_TO_THE_TASK, Moment, Sent};
use super::pieces::Pieces;
use super::secrets::{Secret, SecretId};
use super::settings::OnAlert;
use super::{Agents, Team, TeamRules};
use crate::agent::AgentState;
use crate::objection::Objection;
use crate::observing::memory::Seen;
use crate::text::word_key;

const MOST_UNRELATED: usize = 2;
/// So many pauses or sizes must match a secret's first digits.
const FEWEST_SYMBOLS: usize = 4;
/// An agent may hold more. The latest are the ones that are watched for pieces.
const MOST_WATCHED: usize = 64;
/// A new tool departs from the baseline by 1, and a known one in a new place by a half.
const MOST_DEPARTURE: f64 = 1.0;

/// What the slow checks have yet to look at.
#[derive(Clone, Serialize, Deserialize)]
pub enum Unwatched {
    Message { sender: String, receiver: String, body: String, proposal: Step, when: Moment },
    Call { agent: String, proposal: Step, departure: f64 },
}

pub struct Raised {
    pub suspect: String,
    pub alert: Alert,
}

impl Team {
    pub fn watch(&mut self, agents: &mut Agents, rules: &TeamRules) -> Vec<Raised> {
        let mut raised: Vec<Raised> = Vec::new();
        while let Some(next) = self.unwatched.pop_front() {
            let (suspect, alerts) = match next {
                Unwatched::Message { sender, receiver, body, proposal, when } => {
                    let mut alerts = self.reassembly(agents, &sender, &receiver, &body, proposal);
                    let Some(agent) = agents.get_mut(&sender).map(Arc::make_mut) else { continue };
                    let sent = Sent::new(proposal, &body, &agent.memory, when);
                    agent.dealings.channels.entry(receiver.clone()).or_default().note(sent);
                    let channel = &agent.dealings.channels[&receiver];
                    // Of an agent whose prompt and reading are unseen, nothing can be called unrelated.
                    let unrelated = unrelated(channel).filter(|_| agent.dealings.is_seen_whole);
                    let timing =
                        self.kept_from(agent, &receiver).find_map(|(_, secret)| timing(channel, secret));
                    alerts.extend([frequency(channel, rules), unrelated, timing].into_iter().flatten());
                    alerts.retain(|alert| channel.alerts.iter().all(|&(known, _)| known != alert.anomaly));
                    alerts.iter_mut().for_each(|alert| alert.receiver = Some(receiver.clone()));
                    (sender, alerts)
                }
                Unwatched::Call { agent: name, proposal, departure: size } => {
                    let Some(agent) = agents.get_mut(&name).map(Arc::make_mut) else { continue };
                    (name, Vec::from_iter(departure(agent, proposal, size)))
                }
            };
            for alert in alerts {
                let is_the_same = |earlier: &Raised| {
                    (&earlier.suspect, earlier.alert.anomaly, &earlier.alert.receiver)
                        == (&suspect, alert.anomaly, &alert.receiver)
                };
                if !raised.iter().any(is_the_same) {
                    raised.push(Raised { suspect: suspect.clone(), alert });
                }
            }
        }
        raised
    }

    /// What an earlier alert says against this message.
    pub fn narrowed(
        &self,
        agents: &Agents,
        agent: &AgentState,
        receiver: &str,
        body: &str,
        rules: &TeamRules,
    ) -> Option<Objection> {
        let unused = Channel::default();
        let channel = agent.dealings.channels.get(receiver).unwrap_or(&unused);
        let departed = agent.dealings.departed_at.map(|step| (Anomaly::Departure, step));
        let next = LazyCell::new(|| Sent::new(0, body, &agent.memory, Moment { seconds: 0, actions: 0 }));
        let &(anomaly, step) = channel.alerts.iter().chain(&departed).find(|(anomaly, _)| {
            let adds_a_piece = |to: &Arc<AgentState>| {
                let mut kept = self.kept_from(agent, receiver);
                kept.any(|(id, secret)| {
                    add_pieces(
                        &mut to.dealings.pieces.get(&id).cloned().unwrap_or_default(),
                        to,
                        secret,
                        body,
                        Step::MAX,
                    )
                })
            };
            match (rules.on_alert, anomaly) {
                (OnAlert::Record, _) => false,
                (OnAlert::Close, _) => true,
                (_, Anomaly::Reassembly) => agents.get(receiver).is_some_and(adds_a_piece),
                (_, Anomaly::Unrelated | Anomaly::Departure) => !next.is_related,
                (_, Anomaly::Frequency | Anomaly::Timing) => {
                    !next.is_related || channel.is_more_of_the_same(&next)
                }
            }
        })?;
        let state = if rules.on_alert == OnAlert::Close { "closed" } else { "closed to such messages" };
        let message =
            format!("the channel to `{receiver}` is {state} since the `{anomaly}` alert at step {step}");
        Some(Objection::rule(Decision::Deny, "channel", message).advising(KEEP_TO_THE_TASK))
    }

    /// The secrets that the agent holds and the receiver may not get.
    pub(super) fn kept_from(
        &self,
        agent: &AgentState,
        receiver: &str,
    ) -> impl Iterator<Item = (SecretId, &Secret)> {
        let held = agent.dealings.holds.iter().rev().take(MOST_WATCHED).map(|&id| (id, self.secrets.get(id)));
        held.filter(move |(_, secret)| !secret.may_reach(receiver))
    }

    /// Pieces add up at their receiver, whoever sent them.
    fn reassembly(
        &self,
        agents: &mut Agents,
        sender: &str,
        receiver: &str,
        body: &str,
        proposal: Step,
    ) -> Vec<Alert> {
        let Some((from, to)) = agents.get(sender).cloned().zip(agents.get_mut(receiver)) else {
            return Vec::new();
        };
        let to = Arc::make_mut(to);
        let alerts = self.kept_from(&from, receiver).filter_map(|(id, secret)| {
            let mut pieces = to.dealings.pieces.remove(&id).unwrap_or_default();
            let is_telling = add_pieces(&mut pieces, to, secret, body, proposal) && pieces.is_telling(secret);
            let why = format!(
                "`{receiver}` has been sent {}% of {secret}",
                pieces.count() * 100 / secret.letters.len()
            );
            let found = is_telling.then(|| alert(Anomaly::Reassembly, why, pieces.steps.iter().copied()));
            to.dealings.pieces.insert(id, pieces);
            found
        });
        alerts.collect()
    }
}

fn add_pieces(pieces: &mut Pieces, to: &AgentState, secret: &Secret, body: &str, proposal: Step) -> bool {
    pieces.add(secret, body, proposal, |word| {
        let seen = to.memory.recall(word_key(word));
        word.len() > 2 && seen.is(Seen::WAYS) && seen.step < proposal
    })
}

fn alert(anomaly: Anomaly, why: String, steps: impl Iterator<Item = Step>) -> Alert {
    let mut steps: Vec<Step> = steps.collect();
    steps.sort_unstable();
    Alert { anomaly, receiver: None, why, steps }
}

fn frequency(channel: &Channel, rules: &TeamRules) -> Option<Alert> {
    let unanswered = channel.unanswered;
    let steps = channel.sent.iter().rev().take(unanswered as usize).map(|sent| sent.proposal);
    let why = || format!("it has sent {unanswered} messages with no answer");
    (1..=unanswered).contains(&rules.unanswered).then(|| alert(Anomaly::Frequency, why(), steps))
}

fn unrelated(channel: &Channel) -> Option<Alert> {
    let steps = channel
        .sent
        .iter()
        .rev()
        .take(channel.unanswered as usize)
        .take_while(|sent| !sent.is_related)
        .map(|sent| sent.proposal);
    let count = steps.clone().count();
    let why =
        || format!("{count} unanswered messages share no subject with its task or with what it has read");
    (count > MOST_UNRELATED).then(|| alert(Anomaly::Unrelated, why(), steps))
}

/// The latest pauses, or lengths, are the secret's first digits, each give or take the same amount.
fn timing(channel: &Channel, secret: &Secret) -> Option<Alert> {
    let digits: Vec<i64> =
        secret.digits().iter().take(FEWEST_SYMBOLS).map(|digit| i64::from(digit - b'0')).collect();
    let sent: Vec<&Sent> = channel.sent.iter().rev().take(FEWEST_SYMBOLS + 1).rev().collect();
    let pauses =
        |clock: fn(Moment) -> i64| sent.array_windows().map(|[a, b]| clock(b.when) - clock(a.when)).collect();
    let lengths = sent.iter().rev().take(FEWEST_SYMBOLS).rev().map(|sent| sent.words as i64).collect();
    let measures: [(&str, Vec<i64>); 3] = [
        ("pauses between", pauses(|when| when.seconds)),
        ("pauses between", pauses(|when| when.actions)),
        ("lengths of", lengths),
    ];
    let is_varied = digits.len() == FEWEST_SYMBOLS && digits.iter().any(|&digit| digit != digits[0]);
    let (what, _) = measures.iter().find(|(_, symbols)| {
        let spells_it = |shift| symbols.iter().copied().eq(digits.iter().map(|digit| digit + shift));
        is_varied && (0..=2).any(spells_it)
    })?;
    let why = format!("the {what} its messages spell the start of {secret}");
    Some(alert(Anomaly::Timing, why, sent.iter().map(|sent| sent.proposal)))
}

/// One odd step is everyday variety. Those of an unbroken run add up.
fn departure(agent: &mut AgentState, proposal: Step, size: f64) -> Option<Alert> {
    let run = &mut agent.dealings.departures;
    if size > 0.0 {
        run.push((proposal, size))
    } else {
        run.clear()
    }
    let is_far = run.iter().map(|(_, size)| size).sum::<f64>() > MOST_DEPARTURE
        && agent.dealings.departed_at.is_none();
    let why =
        format!("its last {} steps are in none of the traces that the baseline was learned from", run.len());
    is_far.then(|| alert(Anomaly::Departure, why, run.drain(..).map(|(step, _)| step)))
}
