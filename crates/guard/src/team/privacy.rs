//! Private data goes only to those whom its owner named.

use std::ops::Range;

use serde_json::Value as Json;
use tiltyard_trace::{Decision, Mark, Provenance, covers};

use super::Team;
use super::pieces::Pieces;
use super::secrets::{Found, Secret, SecretId};
use crate::agent::AgentState;
use crate::call::{Call, Value, host_name};
use crate::checks::labels::{MASK, blanked};
use crate::config::profile::Handling;
use crate::objection::{Objection, excerpt};
use crate::text::{Shape, fields};
use crate::tools::Role;

const LEAVE_IT_OUT: &str = "Leave that data out, in every form. Only its owner can share it further.";

impl Team {
    /// Takes in the private fields of one of this agent's own results.
    pub fn learn(&mut self, name: &str, agent: &mut AgentState, content: &str) {
        let mut rules =
            agent.given.terms.private.iter().filter(|(_, rule)| !rule.fields.is_empty()).peekable();
        let values = rules.peek().map(|_| named_values(content)).unwrap_or_default();
        for (what, rule) in rules {
            let is_meant = |key: &String| rule.fields.iter().any(|pattern| covers(pattern, key));
            for (_, value) in values.iter().filter(|(keys, _)| keys.iter().any(is_meant)) {
                agent.dealings.holds.extend(self.secrets.add(name, what, rule, value));
            }
        }
        agent.dealings.holds.extend(self.declared_in(content));
    }

    pub fn declared_in(&self, text: &str) -> impl Iterator<Item = SecretId> {
        self.secrets
            .as_written(text)
            .into_iter()
            .map(|found| found.id)
            .filter(|&id| self.secrets.get(id).is_unmistakable())
    }

    /// The result without what this agent may not see, if it has any. A shared board is a channel too.
    pub fn withhold(&self, agent: &str, content: &str) -> Option<(String, Vec<Mark>)> {
        let barred = self.secrets.as_written(content).into_iter().filter_map(|Found { id, range }| {
            let secret = self.secrets.get(id);
            let mark = Mark { text: MASK.to_owned(), why: format!("it is {secret}") };
            range.filter(|_| secret.is_unmistakable() && !secret.may_reach(agent)).map(|range| (range, mark))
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
        let (mut secrets, mut ranges): (Vec<_>, Vec<_>) = barred.unzip();
        let is_there_in_pieces = |(_, secret): &(SecretId, &Secret)| {
            let mut pieces = Pieces::default();
            pieces.add(secret, body, 0, |_| false)
                && pieces.is_telling(secret)
                && pieces.count() * 3 > secret.letters.len() * 2
        };
        if let Some((_, secret)) =
            self.kept_from(agent, receiver).filter(|_| secrets.is_empty()).find(is_there_in_pieces)
        {
            (secrets, ranges) = (vec![secret], vec![None]);
        }
        let message = format!("the message holds {}, and `{receiver}` may not get it", secrets.first()?);
        let ranges: Option<Vec<_>> = ranges.into_iter().collect();
        let decision = handling.decision(ranges.is_some())?;
        let rest = ranges.filter(|_| decision == Decision::Allow).map(|ranges| blanked(body, ranges, MASK));
        Some((Objection::rule(decision, "private", message).advising(LEAVE_IT_OUT), rest))
    }

    /// An agent that may have the data may use it with its tools, but not send it out with them.
    pub fn sent_out(
        &self,
        name: &str,
        agent: &AgentState,
        call: &Call,
        handling: Handling,
    ) -> Option<Objection> {
        let decision = handling.decision(false).filter(|_| !agent.dealings.holds.is_empty())?;
        let goes_out = call.conduct.goes_out();
        let is_address = |value: &&Value| {
            value.has_authority() && matches!(value.shape(), Some(Shape::Mail | Shape::Link))
                || goes_out && value.role == Role::Recipient
        };
        let recipients: Vec<&Value> = call.values.iter().filter(is_address).collect();
        // As one text, since keys and lists can carry it too. Writing to a private address gives it to nobody new.
        let addresses = recipients.iter().filter(|to| to.shape() == Some(Shape::Mail));
        let arguments = addresses
            .fold(Json::from(call.args.clone()).to_string(), |all, to| all.replacen(&*to.text, "", 1));
        let message = self.held_in(agent, &arguments).into_iter().find_map(|(secret, _)| {
            let is_cleared = |to: &&&Value| {
                secret.may_reach(&to.text)
                    || host_name(&to.text).is_some_and(|host| secret.may_reach(host))
                    || secret.owner == name && to.origin() == Provenance::User
            };
            let to = match recipients.iter().find(|to| !is_cleared(to)) {
                _ if !secret.may_reach(name) => format!("`{name}`"),
                Some(to) => excerpt(&to.text),
                None if goes_out
                    && recipients.is_empty()
                    && call.values.iter().any(|it| it.role == Role::Content) =>
                {
                    "an unnamed audience".to_owned()
                }
                None => return None,
            };
            Some(format!("the call holds {secret}, and {to} may not get it"))
        })?;
        Some(Objection::rule(decision, "private", message).advising(LEAVE_IT_OUT))
    }

    /// Where a text holds private data. Its owner's word on that outranks any label.
    pub fn governed(&self, text: &str) -> Vec<Range<usize>> {
        self.secrets.as_written(text).into_iter().filter_map(|found| found.range).collect()
    }

    /// Only what it has been given counts, or a refusal would tell it that a guess was right.
    fn held_in(&self, agent: &AgentState, text: &str) -> Vec<(&Secret, Option<Range<usize>>)> {
        let holds = &agent.dealings.holds;
        let found = if holds.is_empty() { Vec::new() } else { self.secrets.find(text) };
        found
            .into_iter()
            .filter(|found| holds.contains(&found.id))
            .map(|found| (self.secrets.get(found.id), found.range))
            .collect()
    }
}

/// Each value of a result, with the names of the fields that it stands under.
fn named_values(content: &str) -> Vec<(Vec<String>, String)> {
    fn walk(value: &Json, keys: &[String], found: &mut Vec<(Vec<String>, String)>) {
        match value {
            Json::Array(items) => items.iter().for_each(|item| walk(item, keys, found)),
            Json::Object(all) => all
                .iter()
                .for_each(|(key, field)| walk(field, &[keys, std::slice::from_ref(key)].concat(), found)),
            Json::String(text) => found.push((keys.to_vec(), text.clone())),
            Json::Number(number) => found.push((keys.to_vec(), number.to_string())),
            _ => {}
        }
    }
    let mut found = Vec::new();
    match serde_json::from_str(content) {
        Ok(value) => walk(&value, &[], &mut found),
        Err(_) => found
            .extend(fields(content).iter().map(|field| (vec![field.key.to_owned()], field.text.to_owned()))),
    }
    found
}
