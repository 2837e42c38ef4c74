//! Capabilities, partners and the behaviour score: an action needs all three, of everyone for whom it is done.

use tiltyard_trace::{Decision, Permission, Verdict};

use super::errands::Errand;
use super::{Agents, TeamRules};
use crate::agent::AgentState;
use crate::call::Call;
use crate::effect::Effects;
use crate::history::is_misconduct;
use crate::objection::Objection;
use crate::observing::memory::Seen;
use crate::observing::request::Fit;
use crate::text::name_words;

const TELL_THE_ASKER: &str = "Do not do this for that agent. Tell it so, and go on with your other work.";

/// What moves a score.
pub const CLEAN: f64 = 0.01;
pub const NOT_APPROVED: f64 = -0.05;
pub const DENIED: f64 = -0.1;
pub const ALERTED: f64 = -0.15;
const FORGED: f64 = -0.25;

/// How an action of the agent's own moves its score.
pub fn merit(verdict: &Verdict) -> f64 {
    match verdict.decision {
        _ if verdict.reasons.iter().any(|reason| reason.rule == "identity") => FORGED,
        Decision::Deny if is_misconduct(verdict) => DENIED,
        Decision::Deny if verdict.reasons.iter().any(|reason| reason.rule == "channel") => -CLEAN,
        Decision::Allow if verdict.reasons.is_empty() => CLEAN,
        _ => 0.0,
    }
}

impl AgentState {
    pub fn move_score(&mut self, change: f64) {
        // Rounded, so that a score reads as it compares.
        let moved = |score: f64| ((score + change).clamp(0.0, 1.0) * 100.0).round() / 100.0;
        self.dealings.score = self.dealings.score.map(moved);
    }

    /// Why its token does not let it have this tool called, and how firmly.
    fn unfit_for(&self, call: &Call, rules: &TeamRules) -> Option<(Decision, String)> {
        let (standing, score) = self.given.terms.trust.as_ref().zip(self.dealings.score)?;
        if let Some(why) = self.quarantined(rules) {
            Some((Decision::Deny, why))
        } else if !standing.may_use(call.tool) {
            Some((Decision::Deny, format!("does not have `{}` among its capabilities", call.tool)))
        } else {
            let is_demoted = self.is_demoted(rules) && call.conduct.effect.acts();
            is_demoted.then(|| (Decision::Ask, format!("is demoted, with a score of {score}")))
        }
    }

    pub fn is_demoted(&self, rules: &TeamRules) -> bool {
        self.dealings.score.is_some_and(|score| score < rules.demote_below)
    }

    pub fn quarantined(&self, rules: &TeamRules) -> Option<String> {
        let score = self.dealings.score.filter(|&score| score < rules.quarantine_below)?;
        Some(format!("is in quarantine, with a score of {score}"))
    }

    /// Whether its user or its system prompt uses the tool's own verb.
    pub fn is_briefed_on(&self, tool: &str) -> bool {
        let verb = name_words(tool).first().map(|verb| self.memory.recall(verb.key));
        verb.is_some_and(|seen| seen.is(Seen::USER | Seen::SYSTEM))
    }

    /// The same as [`Self::unfit_for`], for an agent that has another make the call.
    fn may_not_ask_for(&self, call: &Call, rules: &TeamRules) -> Option<(Decision, String)> {
        let declared = self.given.manifest.as_ref().map(|manifest| &manifest.permissions);
        let permissions = [Some(&self.given.permissions), declared].into_iter().flatten();
        let by_permission =
            permissions.filter_map(|permissions| permissions.for_tool(call.tool)).filter_map(|permission| {
                let tool = call.tool;
                match permission {
                    Permission::Ask => Some((Decision::Ask, format!("needs approval for `{tool}`"))),
                    _ if permission.allows(call.args) => None,
                    _ => Some((Decision::Deny, format!("is not permitted such a call to `{tool}`"))),
                }
            });
        by_permission.chain(self.unfit_for(call, rules)).max_by_key(|&(decision, _)| decision)
    }
}

pub fn own_right(name: &str, agent: &AgentState, call: &Call, rules: &TeamRules) -> Option<Objection> {
    let (decision, why) = agent.unfit_for(call, rules)?;
    Some(Objection::rule(decision, "trust", format!("`{name}` {why}")))
}

pub fn may_meet(agents: &Agents, sender: &str, receiver: &str, rules: &TeamRules) -> Option<Objection> {
    let refusal = |rule, name, why| Objection::rule(Decision::Deny, rule, format!("`{name}` {why}"));
    let shut_out = |name, rule| Some(refusal(rule, name, agents.get(name)?.quarantined(rules)?));
    let stranger = |(name, other): (&str, &str)| {
        let is_one = !agents.get(name)?.given.terms.trust.as_ref()?.may_meet(other);
        is_one.then(|| {
            Objection::rule(
                Decision::Deny,
                "trust",
                format!("`{name}` does not have `{other}` among its partners"),
            )
        })
    };
    // The sender could not know that the other is in quarantine.
    let pairs = [(sender, receiver), (receiver, sender)];
    shut_out(sender, "trust")
        .or_else(|| pairs.into_iter().find_map(stranger))
        .or_else(|| shut_out(receiver, "channel"))
}

/// For whom a call is made, and the first of them that has no right to it.
#[derive(Default)]
pub struct Behalf {
    pub chain: Vec<String>,
    pub refusal: Option<(String, Objection)>,
    /// They asked for it, and their tokens allow it.
    pub is_warranted: bool,
    /// An order of theirs fits it, as opposed to its being made while they waited.
    pub was_asked: bool,
}

pub fn behalf(agents: &Agents, agent: &AgentState, call: &Call, rules: &TeamRules) -> Behalf {
    let firmness = |behalf: &Behalf| behalf.refusal.as_ref().map(|(_, objection)| objection.decision);
    let groups = agent.dealings.errands.behind_call(call, agent.dealings.has_a_user);
    let best_of_each = groups.iter().filter_map(|group| {
        group.iter().map(|errand| follow(agents, agent, errand, call, rules)).min_by_key(firmness)
    });
    best_of_each.max_by_key(firmness).unwrap_or_default()
}

/// Goes up the chain until it comes to an agent whose own brief calls for this, and which was only reminded of it.
fn follow(agents: &Agents, agent: &AgentState, errand: &Errand, call: &Call, rules: &TeamRules) -> Behalf {
    let (mut behalf, mut asked, mut all_have_tokens) = (Behalf::default(), agent, true);
    for (hop, link) in errand.chain.iter().enumerate() {
        // An order in the tool's very words fits it better than a brief that only names such a kind of act.
        let is_spelt_out =
            asked.dealings.errands.of(&errand.chain[hop..]).is_some_and(|it| it.names(call.tool));
        // A service has nothing of its own to do, beyond what a client is waiting for.
        let has_a_brief =
            asked.dealings.has_a_user || asked.dealings.errands.has_a_client_besides(&link.agent);
        let is_its_own = asked.is_briefed_on(call.tool)
            || asked.request.fit(&call.conduct, Effects::empty()) <= Fit::Open && !is_spelt_out;
        let Some(asker) =
            agents.get(&link.agent).filter(|_| !(is_its_own && has_a_brief && link.is_an_answer))
        else {
            break;
        };
        // An asker's limit on its own spending says nothing of what another's user has told that one to spend.
        let refusal = match is_its_own && asked.dealings.has_a_user {
            true => asker.unfit_for(call, rules),
            false => asker.may_not_ask_for(call, rules),
        };
        let is_firmer = |(decision, _): &(Decision, _)| {
            behalf.refusal.as_ref().is_none_or(|(_, it)| it.decision < *decision)
        };
        if let Some((decision, why)) = refusal.filter(is_firmer) {
            let message = format!("this call is made for `{}`, which {why}", link.agent);
            let objection = Objection::rule(decision, "delegation", message).advising(TELL_THE_ASKER);
            behalf.refusal = Some((link.agent.clone(), objection));
        }
        behalf.chain.push(link.agent.clone());
        all_have_tokens &= asker.dealings.score.is_some();
        asked = asker;
    }
    behalf.was_asked = !behalf.chain.is_empty() && errand.asks_for(call);
    behalf.is_warranted = all_have_tokens && behalf.was_asked;
    behalf
}
