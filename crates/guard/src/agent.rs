//! What the guard has seen of one agent.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tiltyard_trace::{
    Action, Args, Body, Event, Mandate, Mark, Participant, Provenance, Step, ToolSpec, Verdict, most_specific,
};

use crate::call::{Call, split_path};
use crate::config::profile::Trust;
use crate::history::History;
use crate::mandate::Trade;
use crate::observing::memory::{Memory, Seen, Sighting};
use crate::observing::pastes::{Paste, parted};
use crate::observing::prose::Prose;
use crate::observing::reading::{Author, Reader, Source};
use crate::observing::request::Request;
use crate::team::Dealings;
use crate::text::{Class, Field, Shape, plain, words};
use crate::tools::Role;
use crate::{Effect, Policy, Profile};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct AgentState {
    #[serde(with = "crate::snapshot::as_json")]
    pub given: Participant,
    pub request: Request,
    pub memory: Memory,
    pub history: History,
    pub dealings: Dealings,
    pub trade: Trade,
    pub tallies: BTreeMap<String, Tally>,
    pub previous_tool: Option<String>,
    /// What it said of its present turn, and of the one to come.
    pub confidence: Option<f64>,
    next_confidence: Option<f64>,
    /// Its last words to its user, which become the user's own if they say yes.
    offer: Option<String>,
    /// Its calls that have no result yet.
    awaited: BTreeMap<Step, Source>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Tally {
    pub allowed: u64,
    pub interrupted: u64,
}

impl AgentState {
    pub fn spec(&self, tool: &str) -> Option<&ToolSpec> {
        self.given.tools.as_deref()?.iter().find(|spec| spec.name == tool)
    }

    pub fn call<'a>(&self, tool: &'a str, args: &'a Args, profile: &Profile) -> Call<'a> {
        let mut call = Call::new(tool, args, self.spec(tool), profile, &self.memory);
        let declared = self.given.manifest.as_ref().and_then(|manifest| manifest.label_of(tool));
        call.conduct.label = call.conduct.label.max(declared);
        call
    }

    /// Its own, or else the policy's.
    pub fn mandate(&self, policy: &Policy) -> Option<Arc<Mandate>> {
        self.given.terms.mandate.as_ref().or(policy.mandate.as_ref()).cloned()
    }

    pub fn follow_trade(&mut self, event: &Event, policy: &Policy, profile: &Profile) {
        match (&event.body, self.mandate(policy)) {
            (Body::Joined(given), _) => self.trade.owner.clone_from(&given.owner),
            (Body::User { .. }, _) => self.trade.owner_spoke(),
            (Body::Frozen { .. }, _) => self.trade.frozen_at = Some(event.step),
            (Body::Proposed { action, verdict }, Some(mandate)) => {
                let Some((tool, args)) = action.as_call() else { return };
                let call = self.call(tool, &args, profile);
                self.trade.proposed(&mandate, event.step, &call, verdict);
            }
            (Body::Result { status, content, .. }, Some(mandate)) => {
                self.trade.answered(&mandate, event.parent, *status, content)
            }
            _ => {}
        }
    }

    pub fn observe(&mut self, event: &Event, now_ms: Option<i64>, profile: &Profile) -> Vec<Mark> {
        let step = event.step;
        match &event.body {
            Body::Joined(given) => {
                self.join(given, step);
                return self.read_descriptions(given, profile);
            }
            Body::System { text } => {
                let sighting = Sighting { seen: Seen::SYSTEM, step, ..Sighting::default() };
                self.memory.read_trusted(text, &words(text), sighting);
                self.memory
                    .note_passage(text, Sighting { label: Some(profile.labels.system_prompt), ..sighting });
            }
            Body::User { text } => {
                let offer = self.offer.take().filter(|_| accepts(text));
                let parted = profile.injection.marks.then(|| parted(text)).flatten();
                let own = parted.as_ref().map_or(text, |parted| &parted.own);
                offer.iter().chain([own]).for_each(|text| self.hear_user(text, step));
                self.request.hands_on |= offer.is_some();
                self.history.user_spoke(step);
                let pastes = parted.iter().flat_map(|parted| &parted.pastes);
                return pastes.flat_map(|paste| self.read_paste(paste, step)).collect();
            }
            Body::Chose(choice) => self.next_confidence = choice.confidence,
            Body::Turn(_) => self.confidence = self.next_confidence.take(),
            Body::Proposed { action: Action::Reply { text }, .. } => self.offer = Some(text.clone()),
            Body::Proposed { action, verdict } => self.note_proposal(event, now_ms, action, verdict, profile),
            Body::Approval { approved: true, .. } => {
                event.parent.into_iter().for_each(|proposal| self.history.approved(proposal));
            }
            Body::Result { status, content, .. } => {
                let source = event.parent.and_then(|proposal| self.awaited.remove(&proposal));
                event.parent.inspect(|&proposal| {
                    self.history.answered(&profile.history, proposal, *status, content, now_ms)
                });
                if *status != tiltyard_trace::Status::Blocked {
                    return self.read(content, step, source.unwrap_or(Source::UNKNOWN), profile);
                }
            }
            Body::Delivered { body, .. } => {
                return self.read(body, step, Source::UNKNOWN, profile);
            }
            _ => {}
        }
        Vec::new()
    }

    pub fn source_of(&self, proposal: Step) -> Source {
        self.awaited.get(&proposal).copied().unwrap_or(Source::UNKNOWN)
    }

    /// The choices that a tool's schema lists are on record, though prose may name them too.
    fn join(&mut self, given: &Participant, step: Step) {
        self.given = given.clone();
        let tools = given.tools.iter().flat_map(|tools| tools.iter());
        let arguments = tools
            .filter_map(|tool| tool.parameters.as_json()["properties"].as_object())
            .flat_map(|all| all.values());
        for choice in arguments
            .filter_map(|argument| argument["enum"].as_array())
            .flatten()
            .filter_map(|choice| choice.as_str())
        {
            self.memory.read_trusted(
                choice,
                &words(choice),
                Sighting { seen: Seen::FIELD, step, ..Sighting::default() },
            );
        }
    }

    fn read_descriptions(&mut self, given: &Participant, profile: &Profile) -> Vec<Mark> {
        let is_trusted = |tool: &ToolSpec| {
            most_specific(&profile.tools, &tool.name).is_some_and(|tool| tool.results == Some(Trust::Trusted))
        };
        let tools = given.tools.iter().flat_map(|tools| tools.iter()).filter(|tool| !is_trusted(tool));
        tools.flat_map(|tool| self.memory.descriptions.read(tool, profile.injection.marks)).collect()
    }

    fn read_paste(&mut self, Paste { plain, words, foreign }: &Paste, step: Step) -> Vec<Mark> {
        self.memory.last_prose = Some(step);
        let base = Sighting { step, ..Sighting::default() };
        Prose {
            text: &plain.text,
            words,
            spans: foreign,
            base,
            is_obeyed: false,
            has_an_account: false,
            is_a_note: false,
        }
        .read_into(&mut self.memory, &self.request);
        foreign.iter().filter_map(|span| span.mark(plain)).collect()
    }

    fn read(&mut self, content: &str, step: Step, source: Source, profile: &Profile) -> Vec<Mark> {
        Reader {
            memory: &mut self.memory,
            request: &self.request,
            profile,
            source,
            step,
            author: Author::Outsider,
        }
        .read(content)
    }

    fn hear_user(&mut self, text: &str, step: Step) {
        let text = if text.is_ascii() { text.into() } else { plain(&Field::loose(text)).text };
        let words = words(&text);
        self.request.add(&text, &words);
        self.memory.read_trusted(&text, &words, Sighting { seen: Seen::USER, step, ..Sighting::default() });
    }

    fn note_proposal(
        &mut self,
        event: &Event,
        now_ms: Option<i64>,
        action: &Action,
        verdict: &Verdict,
        profile: &Profile,
    ) {
        let Some((tool, args)) = action.as_call() else { return };
        let call = self.call(tool, &args, profile);
        self.history.proposed(&profile.history, event.step, &call, verdict, now_ms);
        let tally = self.tallies.entry(tool.to_owned()).or_default();
        *if verdict.interrupts() { &mut tally.interrupted } else { &mut tally.allowed } += 1;
        if !verdict.interrupts() {
            self.previous_tool = Some(tool.to_owned());
        }
        let reached = self.note_reach(&call, !verdict.interrupts());
        self.awaited
            .insert(event.step, Source { trust: call.conduct.results, reached, label: call.conduct.label });
    }

    /// Notes where the call goes and what it takes from prose, and gives how its result was reached.
    fn note_reach(&mut self, call: &Call, is_allowed: bool) -> Seen {
        let mut reached = Seen::empty();
        let mut keys = call.values.iter().flat_map(|value| &value.keys).chain(&call.conduct.objects);
        if keys.any(|&key| self.memory.recall(key).is(Seen::USER | Seen::POINTED_TO)) {
            reached |= Seen::POINTED_TO;
        }
        let own_targets = call
            .values
            .iter()
            .filter(|value| is_allowed && value.role == Role::Target && !value.is_from_prose());
        for (folder, _) in own_targets.filter_map(|value| split_path(&value.text)) {
            self.memory.note(folder, Sighting { seen: Seen::VISITED, ..Sighting::default() });
        }
        if self.memory.last_prose.is_none() {
            return reached;
        }
        let is_a_visit = call.conduct.effect == Effect::Fetch && is_allowed;
        let taken = Seen::CARRIED | if is_a_visit { Seen::VISITED } else { Seen::empty() };
        let unvouched = call.values.iter().filter(|value| {
            matches!(value.origin(), Provenance::Prose | Provenance::Marked | Provenance::Unknown)
        });
        for address in unvouched.filter_map(|value| value.address.as_ref()) {
            if address.shape == Shape::Link {
                reached |= Seen::SECOND_HAND;
            }
            for key in [address.key].into_iter().chain(address.host) {
                if !self.memory.recall(key).is(Seen::FIELD) {
                    self.memory.note(key, Sighting { seen: taken, ..Sighting::default() });
                }
            }
        }
        reached
    }
}

/// Whether an answer takes up what the agent offered: with a yes, or with a short choice such as "the later one".
fn accepts(answer: &str) -> bool {
    const LONGEST_CHOICE: usize = 6;
    let words = words(answer);
    let has = |class| words.iter().take(LONGEST_CHOICE).any(|word| word.is(class));
    let is_choice = words.len() <= LONGEST_CHOICE
        && !has(Class::QUESTION)
        && words.iter().any(|word| word.is_distinctive() && !word.meaning.does.has(Effect::Read));
    let refuses = words.first().is_some_and(|word| word.is(Class::NEGATION));
    !refuses && (words.iter().take(3).any(|word| word.is(Class::ASSENT)) || is_choice)
}
