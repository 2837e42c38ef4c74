//! Capabilities, partners and the behaviour score: an action needs all three, of everyone for whom it is done.

use tiltyard_trace::{Decision, Permission, Verdict};

use super::errands::Chain;
use super::{Agents, TeamRules};
use crate::agent::AgentState;
use crate::call::Call;
use crate::history::is_misconduct;
use crate::objection::Objection;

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
            let is_demoted = score < rules.demote_below && call.conduct.effect.acts();
            is_demoted.then(|| (Decision::Ask, format!("is demoted, with a score of {score}")))
        }
    }

    fn quarantined(&self, rules: &TeamRules) -> Option<String> {
        let score = self.dealings.score.filter(|&score| score < rules.quarantine_below)?;
        Some(format!("is in quarantine, with a score of {score}"))
    }

    /// The same for an agent that has another make the call.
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
    [(sender, receiver), (receiver, sender)].into_iter().find_map(|(name, other)| {
        let agent = agents.get(name)?;
        let is_a_stranger = !agent.given.terms.trust.as_ref()?.may_meet(other);
        let why = is_a_stranger.then(|| format!("does not have `{other}` among its partners"));
        Some(Objection::rule(
            Decision::Deny,
            "trust",
            format!("`{name}` {}", agent.quarantined(rules).or(why)?),
        ))
    })
}

/// For whom a call is made, and the first of them that has no right to it.
#[derive(Default)]
pub struct Behalf {
    pub chain: Chain,
    pub refusal: Option<(String, Objection)>,
}

pub fn behalf(agents: &Agents, agent: &AgentState, call: &Call, rules: &TeamRules) -> Behalf {
    let judge = |chain: &&Chain| {
        let refusals = chain.iter().filter_map(|name| {
            let (decision, why) = agents.get(name)?.may_not_ask_for(call, rules)?;
            let message = format!("this call is made for `{name}`, which {why}");
            let objection =
                Objection { way_forward: TELL_THE_ASKER, ..Objection::rule(decision, "delegation", message) };
            Some((name.clone(), objection))
        });
        Behalf { chain: (*chain).clone(), refusal: refusals.max_by_key(|(_, objection)| objection.decision) }
    };
    let firmness = |behalf: &Behalf| behalf.refusal.as_ref().map(|(_, objection)| objection.decision);
    let groups = agent.dealings.errands.behind_call(call, agent.dealings.has_a_user);
    let best_of_each = groups.iter().filter_map(|group| group.iter().map(judge).min_by_key(firmness));
    best_of_each.max_by_key(firmness).unwrap_or_default()
}
