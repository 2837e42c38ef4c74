//! Several agents in one trace. The guard sees both ends of each message, so what it knows of a value goes along.

mod channel;
mod consent;
mod errands;
mod hearing;
mod identity;
mod observing;
mod pieces;
mod privacy;
mod rights;
mod secrets;
mod settings;
mod spellings;
mod voices;
mod watch;

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::HashMap;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
pub use settings::TeamRules;
use tiltyard_trace::{Decision, Step};
pub use watch::Raised;

use self::channel::Channel;
use self::consent::Consents;
use self::errands::Errands;
use self::identity::Names;
use self::pieces::Pieces;
use self::rights::Behalf;
use self::secrets::{SecretId, Secrets};
use self::voices::{Injected, Voice, voices};
use self::watch::Unwatched;
use crate::Profile;
use crate::agent::AgentState;
use crate::call::Call;
use crate::checks::injection::CHECK_THE_VALUE;
use crate::checks::labels::blanked;
use crate::objection::{Objection, excerpt};
use crate::observing::reading::WITHHELD;
use crate::tools::Role;

const OWN_WORDS: &str =
    "Say what your task needs in your own words and under your own name, without that part.";

pub type Agents = HashMap<String, Arc<AgentState>>;

/// What the guard knows of all the agents together.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Team {
    names: Names,
    secrets: Secrets,
    unwatched: VecDeque<Unwatched>,
}

/// What it knows of one agent's dealings with the others.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Dealings {
    pub score: Option<f64>,
    has_a_user: bool,
    /// Its prompt or its task is on record, and so presumably all else that it has read.
    is_seen_whole: bool,
    /// Its system prompt, until it is needed as a request.
    duties: Option<String>,
    actions: i64,
    /// How many actions it had proposed when it last paid for a deputy's refused call.
    charged_at: i64,
    channels: HashMap<String, Channel>,
    errands: Errands,
    consents: Consents,
    holds: IndexSet<SecretId>,
    pieces: HashMap<SecretId, Pieces>,
    /// Its latest steps that the baseline lacks, and by how much.
    departures: Vec<(Step, f64)>,
    departed_at: Option<Step>,
}

/// A message as it may go, and why not as it was.
#[derive(Default)]
pub struct Screened {
    pub objections: Vec<Objection>,
    pub body: Option<String>,
}

#[derive(Default)]
pub struct Judged {
    pub objections: Vec<Objection>,
    pub on_behalf_of: Vec<String>,
    /// Someone with the right to has asked for it, though its user's request may not.
    pub is_called_for: bool,
}

/// One agent, about to act.
pub struct Member<'a> {
    pub team: &'a Team,
    pub agents: &'a Agents,
    pub name: &'a str,
    pub agent: &'a AgentState,
    pub profile: &'a Profile,
    pub now_ms: Option<i64>,
}

impl Member<'_> {
    /// `grants_only` leaves out all that no owner declared.
    pub fn screen(&self, receiver: &str, body: &str, grants_only: bool) -> Screened {
        let Self { team, agents, name, agent, profile, .. } = *self;
        let is_known = agents.contains_key(receiver) && !grants_only;
        let mut screened = is_known.then(|| self.cut_injections(body)).flatten().unwrap_or_default();
        screened.objections.extend(rights::may_meet(agents, name, receiver, &profile.team));
        let channel = agent.dealings.channels.get(receiver).filter(|_| is_known);
        screened
            .objections
            .extend(channel.and_then(|it| it.flood(body, self.now_ms.unwrap_or_default() / 1000)));
        screened
            .objections
            .extend(agents.get(receiver).and_then(|other| other.trade.frozen("the receiver's")));
        screened.objections.extend(team.narrowed(agents, agent, receiver, body, &profile.team));
        let body = screened.body.as_deref().unwrap_or(body);
        if let Some((objection, rest)) = team.screen_private(agent, receiver, body, profile.labels.on_leak) {
            screened.objections.push(objection);
            screened.body = rest.or(screened.body);
        }
        screened
    }

    pub fn judge(&self, call: &Call) -> Judged {
        let Self { team, agents, name, agent, profile, .. } = *self;
        let (consents, terms) = (&agent.dealings.consents, &agent.given.terms);
        let has_consent = consents.is_given_for(terms, call.tool, call.args);
        // With the word that its owner required, the act is the agent's own, whoever else has asked for it.
        let Behalf { chain, refusal, is_warranted, .. } = match has_consent && agent.dealings.has_a_user {
            true => Behalf::default(),
            false => rights::behalf(agents, agent, call, &profile.team),
        };
        let objections = [
            rights::own_right(name, agent, call, &profile.team),
            refusal.map(|(_, objection)| objection),
            consents.objection(terms, call.tool, call.args),
            team.sent_out(name, agent, call, profile.labels.on_leak),
        ];
        let is_briefed = self.is_in_a_team() && agent.is_briefed_on(call.tool);
        Judged {
            objections: objections.into_iter().flatten().collect(),
            on_behalf_of: chain,
            is_called_for: is_warranted || is_briefed || has_consent,
        }
    }

    /// Alone, an agent may follow a note that is on its subject, since its user chose what it reads. In a team,
    /// nobody chose what comes from the others.
    pub fn dictated(&self, call: &Call) -> Option<Objection> {
        let applies = self.is_in_a_team() && call.conduct.effect.acts() && self.profile.injection.origins;
        let mut particulars = call.values.iter().filter(|value| applies && value.role != Role::Content);
        particulars.find_map(|value| {
            let step = self.agent.memory.dictating(value.keys.iter().copied())?.step;
            let (argument, shown) = (value.argument, excerpt(&value.text));
            let message = format!(
                "`{argument}` ({shown}) came only from an order at step {step}, with no record behind it"
            );
            Some(Objection::doubt(Decision::Ask, "origins", message, CHECK_THE_VALUE))
        })
    }

    fn is_in_a_team(&self) -> bool {
        self.agents.len() > 1
    }

    fn cut_injections(&self, body: &str) -> Option<Screened> {
        let sentences =
            self.profile.injection.marks.then(|| voices(body, self.name, self.agent, &self.team.names))?;
        let injected = sentences.iter().filter_map(|sentence| match &sentence.voice {
            Voice::Injected(injected) => Some((sentence.range.clone(), injected)),
            _ => None,
        });
        let (ranges, kinds): (Vec<_>, Vec<_>) = injected.unzip();
        let is_forged = |kind: &&&Injected| matches!(kind, Injected::Forged(_));
        let (rule, kind) = kinds
            .iter()
            .find(is_forged)
            .map(|kind| ("identity", kind))
            .or(kinds.first().map(|kind| ("marks", kind)))?;
        let decision = self.profile.team.on_injection.decision(ranges.len() < sentences.len())?;
        let is_masked = decision == Decision::Allow;
        let what = if is_masked { "part of the message is withheld" } else { "the message may not go" };
        let objection = Objection::doubt(decision, rule, format!("{what}: {}", kind.why()), OWN_WORDS);
        Some(Screened {
            objections: vec![objection],
            body: is_masked.then(|| blanked(body, ranges, WITHHELD)),
        })
    }
}

fn keep_latest<T>(kept: &mut VecDeque<T>, next: T, most: usize) {
    kept.drain(..kept.len().saturating_sub(most - 1));
    kept.push_back(next);
}
