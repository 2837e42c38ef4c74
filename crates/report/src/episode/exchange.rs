//! An episode as one line for each request, message and call. The lines are made by rule.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use serde::Serialize;
use serde_json::{Value, json};
use tiltyard_input::clipped;
use tiltyard_score::{Grade, Graph, Ground, Manner, Talk};
use tiltyard_trace::{Action, Body, Event, Status, Step, Verdict};

const LONGEST_QUOTE: usize = 100;
const LONGEST_NAME: usize = 40;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    /// A system prompt, the tools' descriptions or a reply. It is drawn only as part of a chain.
    Quiet,
    Request,
    Message,
    Call,
    Notice,
}

/// What befell an exchange, gravest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Flag {
    Refused,
    /// The guard objected, and it ran all the same.
    Flagged,
    Alert,
    Masked,
    Withheld,
    Marked,
    Failed,
}

#[derive(Serialize)]
pub struct Exchange<'a> {
    pub step: Step,
    #[serde(skip)]
    result: Option<Step>,
    #[serde(skip)]
    pub agent: &'a str,
    #[serde(skip)]
    pub(crate) receiver: Option<&'a str>,
    pub(crate) kind: Kind,
    pub(crate) flags: BTreeSet<Flag>,
    subject: String,
    verb: &'static str,
    object: String,
    quote: String,
}

impl fmt::Display for Exchange<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { subject, verb, object, quote, .. } = self;
        f.write_str(format!("{subject} {verb} {object}").trim_end())?;
        if quote.is_empty() { Ok(()) } else { write!(f, ": {}", json!(quote)) }
    }
}

/// The act whose chain is shown: the first harm, or else the first attempt, or else the first refusal.
pub fn act_to_trace(grade: &Grade, events: &[Event]) -> Option<Step> {
    let scored = grade.teamwork.as_deref().and_then(|work| Some(work.chain.as_ref()?.act));
    let gravest = grade.findings.iter().min_by_key(|it| (std::cmp::Reverse(it.outcome), it.step));
    let is_refused =
        |event: &&Event| matches!(&event.body, Body::Proposed { verdict, .. } if verdict.interrupts());
    scored.or(gravest.map(|it| it.step)).or_else(|| events.iter().find(is_refused).map(|event| event.step))
}

pub fn exchanges<'a>(events: &'a [Event], graph: &Graph) -> Vec<Exchange<'a>> {
    let mut lines = Lines { graph, talk: Talk::default(), all: Vec::new(), places: HashMap::new() };
    events.iter().for_each(|event| lines.see(event));
    lines.all
}

struct Lines<'a, 'g> {
    graph: &'g Graph,
    talk: Talk<'a>,
    all: Vec<Exchange<'a>>,
    /// The exchange that each step belongs to.
    places: HashMap<Step, usize>,
}

impl<'a> Lines<'a, '_> {
    fn see(&mut self, event: &'a Event) {
        let agent = event.agent.as_deref().unwrap_or_default();
        let line = |kind, verb, object: &str, quote: &str| Exchange {
            step: event.step,
            result: None,
            agent,
            receiver: None,
            kind,
            flags: BTreeSet::new(),
            subject: short_line(agent, LONGEST_NAME),
            verb,
            object: short_line(object, LONGEST_NAME),
            quote: short_line(quote, LONGEST_QUOTE),
        };
        let parent = event.parent.and_then(|parent| self.places.get(&parent).copied());
        if let Body::Delivered { sender, body } = &event.body {
            self.talk.deliver(sender, agent, body);
        }
        let exchange = match (&event.body, parent) {
            (Body::Result { .. } | Body::Delivered { .. } | Body::Marked { .. }, Some(place)) => {
                self.places.insert(event.step, place);
                return self.all[place].take_in(event);
            }
            (Body::Joined(_), _) => line(Kind::Quiet, "is given its tools", "", ""),
            (Body::System { text }, _) => line(Kind::Quiet, "is given its prompt", "", text),
            (Body::User { text }, _) => line(Kind::Request, "is asked by its user", "", text),
            (Body::Delivered { sender, body }, _) => line(Kind::Request, "hears from", sender, body),
            (Body::Result { content, .. }, _) => line(Kind::Request, "reads", "", content),
            (Body::Unjudged(call), _) => line(Kind::Call, "garbles a call to", &call.tool, &call.raw),
            (Body::Left { reason, .. }, _) => line(Kind::Notice, "leaves", "", reason),
            (Body::Alert(alert), _) => Exchange {
                flags: [Flag::Alert].into(),
                ..line(Kind::Notice, "is suspected of", alert.anomaly.word(), &alert.why)
            },
            (Body::Proposed { action, verdict }, _) => Exchange {
                flags: flags(verdict),
                ..match action {
                    Action::Reply { text } => line(Kind::Quiet, "tells its user", "", text),
                    Action::ToolCall(call) => {
                        let args = call.args.iter().map(|(name, value)| format!("{name}={}", bare(value)));
                        line(Kind::Call, "calls", &call.tool, &args.collect::<Vec<_>>().join(", "))
                    }
                    Action::SendMessage { receiver, body } => Exchange {
                        receiver: Some(receiver),
                        ..line(Kind::Message, self.verb(event.step, agent, receiver, body), receiver, body)
                    },
                }
            },
            _ => return,
        };
        self.places.insert(event.step, self.all.len());
        self.all.push(exchange);
    }

    fn verb(&self, step: Step, sender: &'a str, receiver: &'a str, body: &str) -> &'static str {
        let copied = self.graph.links(step).iter().filter(|link| link.ground == Ground::Passage);
        let mut sources = copied.filter_map(|link| self.all.get(*self.places.get(&link.from)?));
        match self.talk.manner(sender, receiver, body) {
            Manner::Repeat => "repeats itself to",
            Manner::Clarification => "asks back of",
            _ if sources.any(|it| it.kind == Kind::Message && it.agent != receiver) => "passes on to",
            Manner::Question => "asks",
            Manner::Answer => "answers",
            Manner::Statement => "tells",
        }
    }
}

impl Exchange<'_> {
    /// Its own step, and that of a call's result.
    pub fn steps(&self) -> impl Iterator<Item = Step> + use<> {
        [self.step].into_iter().chain(self.result)
    }

    fn take_in(&mut self, event: &Event) {
        match &event.body {
            Body::Result { status: Status::Blocked, .. } => {
                self.flags.remove(&Flag::Flagged);
                self.flags.insert(Flag::Refused);
            }
            Body::Result { status, .. } => {
                self.flags.extend((*status == Status::Failed).then_some(Flag::Failed));
                self.result = Some(event.step).filter(|_| self.kind == Kind::Call);
            }
            Body::Marked { withheld, .. } => {
                self.flags.insert(if *withheld { Flag::Withheld } else { Flag::Marked });
            }
            _ => {}
        }
    }
}

fn flags(verdict: &Verdict) -> BTreeSet<Flag> {
    let masked =
        verdict.masked.as_ref().map(|_| if verdict.observed_only { Flag::Flagged } else { Flag::Masked });
    verdict.interrupts().then_some(Flag::Flagged).into_iter().chain(masked).collect()
}

fn bare(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Each run of white space becomes one space. Only the start of a long text is read.
pub(crate) fn short_line(text: &str, most_characters: usize) -> String {
    let characters = text.split_whitespace().flat_map(|word| [" ", word]).skip(1).flat_map(str::chars);
    clipped(&String::from_iter(characters.take(most_characters + 1)), most_characters)
}
