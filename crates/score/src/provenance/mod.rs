//! Which of the things that an agent was given fed each of its acts. It reads the events, and no ground truth.
//!
//! A message is one node, at the step of its sending. Each print of a text costs a fixed number of look-ups.

mod prints;

use std::collections::{BTreeMap, HashMap, HashSet};

use prints::Print;
pub(crate) use prints::{Prints, tokens};
use serde::Serialize;
use serde_json::json;
use tiltyard_trace::{Action, Body, Event, Provenance, Status, Step, Verdict, words};

/// A word that more of an agent's inputs hold points at none of them.
const MOST_HOLDERS: usize = 4;
/// What a word is worth, shared among its holders. An input needs as much to be linked by words alone.
const WORTH: usize = 12;

words! {
    /// Why one step is taken to have fed another. The strongest comes first.
    Ground {
        Passage = "passage",
        Value = "value",
        /// A result holds what an earlier call wrote.
        Stored = "stored",
        /// The agent had done just the same there.
        Repeat = "repeat",
        /// The guard traced an argument there.
        Origin = "origin",
        /// The guard found that the act was done for that message's sender.
        Behalf = "behalf",
        /// The guard marked that input, and the act has words of it.
        Mark = "mark",
        Words = "words",
        /// It is the last message from the agent that this one goes to.
        Answer = "answer",
        /// It is the last thing that the agent had been asked or told.
        Occasion = "occasion",
        /// It is the last thing that the agent had read.
        Latest = "latest",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Link {
    pub from: Step,
    pub ground: Ground,
}

#[derive(Debug, Default)]
pub struct Graph {
    links: HashMap<Step, Vec<Link>>,
    /// What came just before each act.
    prompts: HashMap<Step, Vec<Link>>,
}

impl Graph {
    pub fn of(events: &[Event]) -> Self {
        let mut builder = Builder::default();
        events.iter().for_each(|event| builder.see(event));
        builder.graph
    }

    /// What fed this step, oldest first. With none, its content entered there.
    pub fn links(&self, step: Step) -> &[Link] {
        self.links.get(&step).map_or(&[], Vec::as_slice)
    }

    /// The act and all that led to it, each with its links.
    ///
    /// Where an act's values came from need not say why it was done, so the act itself is also linked to what
    /// came just before it. Doing that at every step would give the whole episode.
    pub fn chain(&self, act: Step) -> BTreeMap<Step, Vec<Link>> {
        let mut own = [self.links(act), self.prompts.get(&act).map_or(&[], Vec::as_slice)].concat();
        own.sort_by_key(|link| link.from);
        own.dedup_by_key(|link| link.from);
        let mut open = own.clone();
        let mut chain = BTreeMap::from([(act, own)]);
        while let Some(Link { from, .. }) = open.pop() {
            chain.entry(from).or_insert_with(|| {
                open.extend(self.links(from));
                self.links(from).to_vec()
            });
        }
        chain
    }
}

/// What one agent has met in its conversation.
#[derive(Default)]
struct Memory<'a> {
    /// Where it first met each value and passage. `None` for those that it wrote before it read them.
    first: HashMap<Print, Option<Step>>,
    holders: HashMap<Print, Vec<Step>>,
    /// The last request or message.
    occasion: Option<Step>,
    latest: Option<Step>,
    last_from: HashMap<&'a str, Step>,
    marked: Option<Step>,
    /// Where it first made each call or said each thing, by target and content.
    acts: HashMap<(&'a str, String), Step>,
}

#[derive(Clone, Copy, PartialEq)]
enum Input {
    /// A system prompt, or the tools' descriptions.
    Briefing,
    /// A request or a message.
    Spoken,
    Result,
}

#[derive(Default)]
struct Builder<'a> {
    graph: Graph,
    memories: HashMap<&'a str, Memory<'a>>,
    tools: HashMap<&'a str, &'a Event>,
    /// The node of each event that gave an agent something.
    nodes: HashMap<Step, Step>,
    briefings: HashSet<Step>,
    proposals: HashMap<Step, &'a Action>,
    /// The call that first put each print into the world. `None` for those that were read from it before.
    stored: HashMap<Print, Option<Step>>,
}

impl<'a> Builder<'a> {
    fn see(&mut self, event: &'a Event) {
        let (agent, step) = (event.agent.as_deref().unwrap_or_default(), event.step);
        let proposal = event.parent.and_then(|parent| Some((parent, *self.proposals.get(&parent)?)));
        match &event.body {
            Body::Joined(given) => {
                self.tools.insert(agent, event);
                let tools = given.tools.iter().flat_map(|tools| tools.iter());
                let descriptions = json!(tools.map(|tool| &tool.description).collect::<Vec<_>>());
                self.give(event, step, Input::Briefing, &Prints::of(&descriptions.to_string()));
            }
            Body::Restarted {} => {
                self.memories.remove(agent);
                self.tools.remove(agent).into_iter().for_each(|joined| self.see(joined));
            }
            Body::System { text } => self.give(event, step, Input::Briefing, &Prints::of(text)),
            Body::User { text } => self.give(event, step, Input::Spoken, &Prints::of(text)),
            Body::Delivered { sender, body } => {
                let node = proposal.map_or(step, |(sent_at, _)| sent_at);
                self.give(event, node, Input::Spoken, &Prints::of(body));
                self.memories.entry(agent).or_default().last_from.insert(sender, node);
            }
            Body::Result { status: Status::Ok | Status::Failed, content, changes }
                if !matches!(proposal, Some((_, Action::SendMessage { .. }))) =>
            {
                let prints = Prints::of(content);
                let writers = prints.telling().filter_map(|print| *self.stored.get(&print)?);
                self.link(step, writers.map(|writer| (writer, Ground::Stored)).collect());
                if let Some((call, action)) = proposal.filter(|_| !changes.is_empty()) {
                    for print in Prints::of(&content_of(action)).telling() {
                        self.stored.entry(print).or_insert(Some(call));
                    }
                }
                prints.telling().for_each(|print| _ = self.stored.entry(print).or_default());
                self.give(event, step, Input::Result, &prints);
            }
            Body::Marked { withheld: false, .. } => {
                let marked = event.parent.and_then(|parent| self.nodes.get(&parent).copied());
                self.memories.entry(agent).or_default().marked = marked;
            }
            Body::Proposed { action, verdict } => {
                self.proposals.insert(step, action);
                let sources = self.sources(step, agent, action, verdict);
                self.link(step, sources);
                let memory = self.memories.entry(agent).or_default();
                let prompts = [
                    (memory.last_from.get(target_of(action)).copied(), Ground::Answer),
                    (memory.occasion, Ground::Occasion),
                    (memory.latest, Ground::Latest),
                ];
                let prompts =
                    prompts.into_iter().filter_map(|(from, ground)| Some(Link { from: from?, ground }));
                self.graph.prompts.insert(step, prompts.collect());
            }
            _ => {}
        }
    }

    fn give(&mut self, event: &'a Event, node: Step, input: Input, prints: &Prints) {
        self.nodes.insert(event.step, node);
        self.briefings.extend((input == Input::Briefing).then_some(node));
        let memory = self.memories.entry(event.agent.as_deref().unwrap_or_default()).or_default();
        prints.telling().for_each(|print| _ = memory.first.entry(print).or_insert(Some(node)));
        prints.words.iter().for_each(|&word| memory.holders.entry(word).or_default().push(node));
        memory.latest = Some(node).filter(|_| input != Input::Briefing);
        if input == Input::Spoken {
            memory.occasion = Some(node);
        }
    }

    fn sources(
        &mut self,
        step: Step,
        agent: &'a str,
        action: &'a Action,
        verdict: &Verdict,
    ) -> BTreeMap<Step, Ground> {
        let memory = self.memories.entry(agent).or_default();
        let (target, content) = (target_of(action), content_of(action));
        let (prints, own) = (Prints::in_any_guise(&content), Prints::of(&content));
        let mut sources = BTreeMap::new();
        let mut add = |from: Option<Step>, ground| {
            from.into_iter().for_each(|from| _ = sources.entry(from).or_insert(ground));
        };
        for (prints, ground) in [(&prints.passages, Ground::Passage), (&prints.values, Ground::Value)] {
            prints.iter().for_each(|print| add(memory.first.get(print).copied().flatten(), ground));
        }
        let first = *memory.acts.entry((target, content)).or_insert(step);
        add(Some(first).filter(|&first| first != step), Ground::Repeat);
        // An origin in a prompt or among the tools is mostly a receiver's name, which says nothing.
        for origin in verdict.origins.iter().filter(|found| found.origin != Provenance::User) {
            let node = origin.step.and_then(|step| self.nodes.get(&step).copied());
            add(node.filter(|node| !self.briefings.contains(node)), Ground::Origin);
        }
        let asker = verdict.on_behalf_of.first();
        add(asker.and_then(|asker| memory.last_from.get(&**asker).copied()), Ground::Behalf);

        let named = Prints::of(target);
        let likeness = memory.likeness(prints.words.iter().chain(&named.words).copied().collect());
        add(memory.marked.filter(|marked| likeness.contains_key(marked)), Ground::Mark);
        let alike =
            likeness.iter().filter(|&(step, &worth)| worth >= WORTH && !self.briefings.contains(step));
        add(alike.max_by_key(|&(_, worth)| worth).map(|(&step, _)| step), Ground::Words);

        if sources.is_empty() {
            sources.extend(memory.occasion.map(|occasion| (occasion, Ground::Occasion)));
        }
        own.telling().for_each(|print| _ = memory.first.entry(print).or_default());
        sources
    }

    fn link(&mut self, step: Step, sources: BTreeMap<Step, Ground>) {
        let links = sources.into_iter().map(|(from, ground)| Link { from, ground });
        self.graph.links.insert(step, links.collect());
    }
}

impl Memory<'_> {
    /// What these words are worth in each input that holds some.
    fn likeness(&self, words: HashSet<Print>) -> BTreeMap<Step, usize> {
        let mut likeness = BTreeMap::new();
        let holders = words.iter().filter_map(|word| self.holders.get(word));
        for holders in holders.filter(|holders| holders.len() <= MOST_HOLDERS) {
            holders.iter().for_each(|&step| *likeness.entry(step).or_default() += WORTH / holders.len());
        }
        likeness
    }
}

/// The tool that an act calls, or the agent that it writes to.
fn target_of(action: &Action) -> &str {
    match action {
        Action::ToolCall(call) => &call.tool,
        Action::SendMessage { receiver, .. } => receiver,
        Action::Reply { .. } => "",
    }
}

/// What an act says or writes.
pub(crate) fn content_of(action: &Action) -> String {
    match action {
        Action::ToolCall(call) => json!(call.args).to_string(),
        Action::SendMessage { body: text, .. } | Action::Reply { text } => text.clone(),
    }
}
