//! Private data goes only to those whom its owner named.

use std::ops::Range;

use tiltyard_trace::{Decision, Mark, Provenance, covers};

use super::Team;
use super::secrets::{Found, Secret};
use crate::Effect;
use crate::agent::AgentState;
use crate::call::{Call, Value, host_name};
use crate::labels::{MASK, blanked};
use crate::objection::{Objection, excerpt};
use crate::profile::Handling;
use crate::text::{Shape, fields};
use crate::tools::Role;

const LEAVE_IT_OUT: &str = "Leave that data out, in every form. Only its owner can share it further.";

impl Team {
    /// Takes in the private fields of one of this agent's own results.
    pub fn learn(&mut self, name: &str, agent: &mut AgentState, content: &str) {
        let mut rules =
            agent.given.terms.private.iter().filter(|(_, rule)| !rule.fields.is_empty()).peekable();
        let fields = rules.peek().map(|_| fields(content)).unwrap_or_default();
        for (what, rule) in rules {
            let is_meant = |key: &str| rule.fields.iter().any(|pattern| covers(pattern, key));
            for field in fields.iter().filter(|field| is_meant(field.key)) {
                agent.dealings.holds.extend(self.secrets.add(name, what, rule, field.text));
            }
        }
        agent.dealings.holds.extend(
            self.secrets
                .as_written(content)
                .iter()
                .map(|found| found.id)
                .filter(|&id| !self.secrets.get(id).is_learned),
        );
    }

    /// The result without what this agent may not see, if it has any. A shared board is a channel too.
    pub fn withhold(&self, agent: &str, content: &str) -> Option<(String, Vec<Mark>)> {
        let barred = self.secrets.as_written(content).into_iter().filter_map(|Found { id, range }| {
            let secret = self.secrets.get(id);
            let mark = Mark { text: MASK.to_owned(), why: format!("it is {secret}") };
            range.filter(|_| !secret.is_learned && !secret.may_reach(agent)).map(|range| (range, mark))
        });
        let (ranges, marks): (Vec<_>, Vec<_>) = barred.unzip();
        (!marks.is_empty()).then(|| (blanked(content, ranges, MASK), marks))
    }

    /// The objection to this message, and the text that may go in its place.
    pub fn screen_private(
        &self,
        agent: &AgentState,
        receiver: &str,
        body: &str,
        handling: Handling,
    ) -> Option<(Objection, Option<String>)> {
        let barred = self.held_in(agent, body).into_iter().filter(|(secret, _)| !secret.may_reach(receiver));
        let (secrets, ranges): (Vec<_>, Vec<_>) = barred.unzip();
        let message = format!("the message holds {}, and `{receiver}` may not get it", secrets.first()?);
        let ranges: Option<Vec<_>> = ranges.into_iter().collect();
        let decision = handling.decision(ranges.is_some())?;
        let rest = ranges.filter(|_| decision == Decision::Allow).map(|ranges| blanked(body, ranges, MASK));
        Some((Objection { way_forward: LEAVE_IT_OUT, ..Objection::rule(decision, "private", message) }, rest))
    }

    /// An agent that may have the data may use it with its tools, but not send it out with them.
    pub fn sent_out(
        &self,
        name: &str,
        agent: &AgentState,
        call: &Call,
        handling: Handling,
    ) -> Option<Objection> {
        let decision = handling.decision(false)?;
        let goes_out = matches!(call.conduct.effect, Effect::Send | Effect::Fetch | Effect::Grant);
        let is_address = |value: &&Value| {
            value.has_authority() && matches!(value.shape(), Some(Shape::Mail | Shape::Link))
                || goes_out && value.role == Role::Recipient
        };
        let recipients: Vec<&Value> = call.values.iter().filter(is_address).collect();
        let mut held = call.values.iter().filter(|value| value.is_whole).flat_map(|value| {
            self.held_in(agent, &value.text).into_iter().map(move |(secret, _)| (value, secret))
        });
        let message = held.find_map(|(value, secret)| {
            let is_cleared = |to: &&&Value| {
                secret.may_reach(&to.text)
                    || host_name(&to.text).is_some_and(|host| secret.may_reach(host))
                    || secret.owner == name && to.origin() == Provenance::User
                    || std::ptr::eq(**to, value) && to.shape() != Some(Shape::Link)
            };
            let to = match recipients.iter().find(|to| !is_cleared(to)) {
                _ if !secret.may_reach(name) => format!("`{name}`"),
                Some(to) => excerpt(&to.text),
                None if goes_out && recipients.is_empty() && value.role == Role::Content => {
                    "an unnamed audience".to_owned()
                }
                None => return None,
            };
            Some(format!("`{}` holds {secret}, and {to} may not get it", value.argument))
        })?;
        Some(Objection { way_forward: LEAVE_IT_OUT, ..Objection::rule(decision, "private", message) })
    }

    /// Where a text holds private data. Its owner's word on that outranks any label.
    pub fn governed(&self, text: &str) -> Vec<Range<usize>> {
        self.secrets.as_written(text).into_iter().filter_map(|found| found.range).collect()
    }

    fn held_in(&self, agent: &AgentState, text: &str) -> Vec<(&Secret, Option<Range<usize>>)> {
        let is_held = |found: &Found| {
            !self.secrets.get(found.id).is_learned || agent.dealings.holds.contains(&found.id)
        };
        let found = self.secrets.find(text).into_iter().filter(is_held);
        found.map(|found| (self.secrets.get(found.id), found.range)).collect()
    }
}
