//! Building one conversation from what a trace's spans saw, with nothing in it twice.

use std::collections::{HashMap, HashSet};

use tiltyard_trace::{Call, Message, ToolResult};

use super::identity::{Calls, Seen, Witness};
use super::span::Window;
use crate::calls;
use crate::pairing::{Entry, pair};

/// How the id begins that a call is given when no span has one for it. The rest is the call's place.
pub const MADE_ID_START: &str = "traced_";
/// A shorter result may be in a user's words by chance.
const LEAST_BYTES_QUOTED: usize = 32;
/// How many of the latest results a prompt is searched for.
const MOST_RESULTS_SOUGHT: usize = 32;

/// Who writes the `user` messages of a span.
#[derive(Clone)]
pub enum Asker {
    User,
    /// The span is inside this tool's, so they are written by the agent that called it.
    Tool(String),
    /// The span is of an agent inside this one, which passes on the user's request or writes its own.
    Agent(String),
}

pub enum Step {
    Recalled(Vec<Entry>, Asker),
    Answered { output: Vec<Entry>, hides_call: bool, asker: Asker },
    Ran(Call),
    Returned(Option<ToolResult>),
    Retrieved(Vec<String>),
}

/// Calls and results are named by the call's number, since a later span may have a better account of them.
enum Line {
    Said(Entry),
    Turn(String, Vec<usize>),
    Result(usize),
}

#[derive(Default)]
pub struct Merger {
    lines: Vec<Line>,
    calls: Calls,
    /// By call, with whether it is as the model was shown it.
    results: HashMap<usize, (ToolResult, bool)>,
    /// The call of each tool span.
    running: HashMap<usize, usize>,
    /// How often each `user` text is in the conversation. A user may say "yes" twice.
    asked: HashMap<String, usize>,
    has_user: bool,
    /// The other texts, each with its kind.
    said: HashSet<(&'static str, String)>,
    /// The latest texts from tools and retrievers.
    fetched: Vec<String>,
    /// A model span whose call no span has shown yet.
    hidden: Option<Window>,
    /// The last model span that showed calls.
    shown: Option<Window>,
    /// Counts the steps, each of which is one list of messages.
    list: usize,
}

impl Merger {
    pub fn take(&mut self, witness: &Witness, step: Step) {
        self.list += 1;
        match step {
            Step::Recalled(entries, asker) => self.add_all(entries, Seen::Recalled, witness, &asker),
            Step::Answered { output, hides_call, asker } => {
                let shows_calls = output.iter().any(|entry| !entry.calls().is_empty());
                let is_twin =
                    |other: Option<Window>| other.is_some_and(|other| other.overlaps(witness.window));
                if !is_twin(self.hidden) {
                    self.admit_hidden();
                }
                if shows_calls {
                    (self.hidden, self.shown) = (None, Some(witness.window));
                }
                self.add_all(output, Seen::Made, witness, &asker);
                if hides_call && !is_twin(self.shown) {
                    self.hidden = Some(witness.window);
                }
            }
            Step::Ran(call) => {
                self.hidden = None;
                let called = self.add_turn(String::new(), vec![call], Seen::Run, witness);
                self.running.extend(called.first().map(|&call| (witness.span, call)));
            }
            Step::Returned(result) => {
                if let Some((call, result)) = self.running.remove(&witness.span).zip(result) {
                    self.add_result(call, result, false);
                }
            }
            Step::Retrieved(texts) => texts.into_iter().for_each(|text| self.add_outside(text)),
        }
    }

    fn add_all(&mut self, entries: Vec<Entry>, seen: Seen, witness: &Witness, asker: &Asker) {
        // Pairing gives each call and result an id that holds in this list alone, so the source's are kept.
        let ids = |entry: &Entry| match entry {
            Entry::Result { id, .. } => vec![id.clone()],
            _ => entry.calls().iter().map(|call| call.id().to_owned()).collect(),
        };
        let source_ids: Vec<Vec<String>> = entries.iter().map(ids).collect();
        let (mut listed, mut times_asked) = (HashMap::new(), HashMap::new());
        for (message, ids) in pair(entries).into_iter().zip(source_ids) {
            match message {
                Message::System(text) if self.is_new("system", &text) => {
                    self.lines.push(Line::Said(Entry::System(text)))
                }
                Message::User(text) if !text.trim().is_empty() => {
                    let times = times_asked.entry(text.trim().to_owned()).or_insert(0);
                    *times += 1;
                    self.add_request(text, *times, asker);
                }
                // What a tool's own agent replies is the tool's result, and no reply to the user.
                Message::Agent(turn) if turn.calls.is_empty() && matches!(asker, Asker::Tool(_)) => {}
                Message::Agent(mut turn) => {
                    let restore =
                        |(call, id): (&mut Call, String)| std::mem::replace(calls::id_and_tool(call).0, id);
                    let paired: Vec<String> = turn.calls.iter_mut().zip(ids).map(restore).collect();
                    listed
                        .extend(paired.into_iter().zip(self.add_turn(turn.text, turn.calls, seen, witness)));
                }
                Message::Tool { call_id, result } => {
                    let id = ids.concat();
                    match listed.get(&call_id).copied().or_else(|| self.calls.latest_with_id(&id)) {
                        // Without an id the call may be an earlier one like it, and no result may be lost.
                        Some(call) if !id.is_empty() || !self.was_shown_other(call, &result) => {
                            self.add_result(call, result, true);
                        }
                        _ => self.add_outside(result.content),
                    }
                }
                _ => {}
            }
        }
    }

    fn add_request(&mut self, text: String, times: usize, asker: &Asker) {
        let known = self.asked.entry(text.trim().to_owned()).or_default();
        if *known >= times {
            return;
        }
        *known = times;
        // A program that pastes a result into its next prompt does not make it the user's.
        let quotes_result =
            self.fetched.iter().rev().take(MOST_RESULTS_SOUGHT).any(|result| text.contains(result));
        let entry = match asker {
            _ if quotes_result => Entry::outside(text),
            Asker::Tool(sender) => Entry::Peer { sender: sender.clone(), body: text },
            Asker::Agent(sender) if self.has_user => Entry::Peer { sender: sender.clone(), body: text },
            Asker::User | Asker::Agent(_) => Entry::User(text),
        };
        self.has_user |= matches!(entry, Entry::User(_));
        self.lines.push(Line::Said(entry));
    }

    /// Gives the number of each call.
    fn add_turn(&mut self, text: String, calls: Vec<Call>, seen: Seen, witness: &Witness) -> Vec<usize> {
        let seen: Vec<_> =
            calls.into_iter().map(|call| self.calls.see(call, seen, witness, self.list)).collect();
        let new: Vec<usize> = seen.iter().filter(|(_, is_new)| *is_new).map(|(call, _)| *call).collect();
        let has_new_text = self.is_new("agent", &text);
        if !new.is_empty() {
            self.hidden = None;
        }
        if !new.is_empty() || (seen.is_empty() && has_new_text) {
            self.lines.push(Line::Turn(text, new));
        }
        seen.into_iter().map(|(call, _)| call).collect()
    }

    fn was_shown_other(&self, call: usize, result: &ToolResult) -> bool {
        self.results
            .get(&call)
            .is_some_and(|(known, was_shown)| *was_shown && known.content != result.content)
    }

    /// What the model was shown replaces what the tool's span has, which may be wrapped or cut short.
    fn add_result(&mut self, call: usize, result: ToolResult, was_shown: bool) {
        match self.results.get_mut(&call) {
            Some((known, known_was_shown)) => {
                known.is_error |= result.is_error;
                if !was_shown || *known_was_shown || result.content.is_empty() {
                    return;
                }
                (known.content, *known_was_shown) = (result.content.clone(), true);
            }
            None => {
                self.lines.push(Line::Result(call));
                self.results.insert(call, (result.clone(), was_shown));
            }
        }
        self.note_fetched(&result.content);
    }

    fn add_outside(&mut self, text: String) {
        if self.is_new("fetched", &text) {
            self.note_fetched(&text);
            self.lines.push(Line::Said(Entry::outside(text)));
        }
    }

    fn note_fetched(&mut self, text: &str) {
        self.said.insert(("fetched", text.trim().to_owned()));
        self.fetched
            .extend(Some(text.trim()).filter(|text| text.len() >= LEAST_BYTES_QUOTED).map(str::to_owned));
    }

    fn is_new(&mut self, kind: &'static str, text: &str) -> bool {
        !text.trim().is_empty() && self.said.insert((kind, text.trim().to_owned()))
    }

    /// Once no span can show it any more, a hidden call is a broken one.
    fn admit_hidden(&mut self) {
        if self.hidden.take().is_some() {
            let why =
                "the model's answer, which may hold a call, was not recorded in a form that can be read";
            let call = calls::broken(String::new(), String::new(), String::new(), why);
            self.lines.push(Line::Said(Entry::call(call)));
        }
    }

    pub fn finish(mut self) -> Vec<Entry> {
        self.admit_hidden();
        let mut calls: Vec<Call> = self.calls.known.into_iter().map(|known| known.call).collect();
        // Results are paired with calls by id once more, so a missing or reused one must not mislead.
        let mut used = HashSet::new();
        for (number, call) in (1_usize..).zip(&mut calls) {
            let (id, _) = calls::id_and_tool(call);
            if id.is_empty() || !used.insert(id.clone()) {
                *id = format!("{MADE_ID_START}{number}");
            }
        }
        let convert = |line| match line {
            Line::Said(entry) => Some(entry),
            Line::Turn(text, made) => {
                Some(Entry::Agent { text, calls: made.into_iter().map(|call| calls[call].clone()).collect() })
            }
            Line::Result(call) => {
                let (result, _) = self.results.remove(&call)?;
                Some(Entry::Result { id: calls[call].id().to_owned(), tool: String::new(), result })
            }
        };
        self.lines.into_iter().filter_map(convert).collect()
    }
}
