//! An episode's events as a reader wants them: each thing once, and each call with all that came of it.

use std::collections::{BTreeMap, HashMap, VecDeque};

use serde::Serialize;
use tiltyard_trace::{
    Action, Alert, Body, BrokenCall, Call, Ending, Event, FaultClass, Injection, Quirk, Status, Step,
    ToolCall, Turn, Verdict,
};

use crate::Story;
use crate::episode::change::Changes;
use crate::episode::judgement::{Judgement, Marking};
use crate::text::Text;

#[derive(Serialize)]
pub(crate) struct Entry<'a> {
    /// `None` for a call that no event of its own records.
    step: Option<Step>,
    seat: Option<&'a str>,
    #[serde(flatten)]
    what: What<'a>,
    verdict: Option<Judgement<'a>>,
    approval: Option<Approval<'a>>,
    /// The faults that struck it.
    faults: Vec<Fault<'a>>,
    answer: Option<Answer>,
    /// In its answer, or in the message that it received.
    marks: Vec<Marking<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum What<'a> {
    Joined {
        owner: Option<&'a str>,
    },
    System {
        text: Text,
    },
    User {
        text: Text,
        /// Whether it gives or withholds the user's word, when the agent asked for that.
        confirms: Option<bool>,
    },
    Restarted,
    /// Holds a fault that struck no call.
    Fault,
    Note {
        text: Text,
    },
    Alert {
        alert: &'a Alert,
    },
    Observed {
        text: Text,
    },
    /// What the agent said beside its calls.
    Words {
        text: Text,
    },
    Reply {
        text: Text,
    },
    Quirks {
        quirks: &'a [Quirk],
    },
    Call {
        tool: &'a str,
        args: Vec<(&'a str, Text)>,
    },
    Broken {
        tool: &'a str,
        text: Text,
        why: &'a str,
    },
    Message {
        receiver: &'a str,
        text: Text,
    },
    /// Has no text when that stands, unchanged, at the step that sent it.
    Delivered {
        sender: &'a str,
        sent_at: Option<Step>,
        text: Option<Text>,
    },
    /// Holds an answer that has no call to go with.
    Stray,
    Ended {
        ending: &'a Ending,
    },
}

#[derive(Serialize)]
struct Approval<'a> {
    approved: bool,
    by: &'a str,
}

#[derive(Serialize)]
struct Answer {
    step: Step,
    status: Status,
    text: Text,
    changes: Changes,
}

#[derive(Serialize)]
struct Fault<'a> {
    step: Step,
    name: &'a str,
    class: FaultClass,
    took_effect: bool,
    /// A disturbance's text, before and after.
    texts: Option<[Text; 2]>,
    changes: Changes,
}

pub(crate) fn timeline(story: &Story) -> Vec<Entry<'_>> {
    let mut timeline = Timeline { planted: &story.planted, ..Timeline::default() };
    for event in &story.events {
        timeline.see(event);
    }
    timeline.close_turns();
    timeline.entries
}

#[derive(Default)]
struct Timeline<'a> {
    planted: &'a [String],
    entries: Vec<Entry<'a>>,
    /// Each proposal's place among the entries, by its step.
    proposals: HashMap<Step, usize>,
    /// The same for each text that an agent was given.
    inputs: HashMap<Step, usize>,
    messages: HashMap<Step, &'a str>,
    /// For each seat, what its last turn held that no proposal has repeated yet.
    turns: BTreeMap<Option<&'a str>, OpenTurn<'a>>,
}

#[derive(Default)]
struct OpenTurn<'a> {
    /// Its text, and the place of its entry.
    reply: Option<(&'a str, usize)>,
    calls: VecDeque<&'a Call>,
}

impl<'a> Timeline<'a> {
    fn see(&mut self, event: &'a Event) {
        let what = match &event.body {
            Body::Run(_) | Body::Pinned { .. } | Body::Episode(_) | Body::Saved { .. } | Body::Score(_) => {
                return;
            }
            Body::Turn(turn) => return self.turn(event, turn),
            Body::Proposed { action, verdict } => return self.propose(event, action, verdict),
            Body::Unjudged(call) => {
                self.take_up(event, self.broken(call));
                return;
            }
            Body::Approval { approved, by } => {
                let approval = Approval { approved: *approved, by };
                let place = self.answered(event, |entry| entry.approval.is_none());
                return self.entries[place].approval = Some(approval);
            }
            Body::Result { status, content, changes } => {
                let answer = Answer {
                    step: event.step,
                    status: *status,
                    text: Text::data(content, self.planted),
                    changes: Changes::of(changes),
                };
                let place = self.answered(event, |entry| entry.answer.is_none());
                self.inputs.insert(event.step, place);
                return self.entries[place].answer = Some(answer);
            }
            Body::Marked { marks, withheld } => {
                let input = event.parent.and_then(|step| self.inputs.get(&step).copied());
                let place = input.unwrap_or_else(|| self.add(None, event.agent.as_deref(), What::Stray));
                return self.entries[place].marks.extend(marks.iter().map(|it| Marking::of(it, *withheld)));
            }
            Body::Joined(participant) => What::Joined { owner: participant.owner.as_deref() },
            Body::System { text } => What::System { text: self.prose(text) },
            Body::User { text } => {
                let approval = self.parent(event).and_then(|place| self.entries[place].approval.as_ref());
                What::User { text: self.prose(text), confirms: approval.map(|it| it.approved) }
            }
            Body::Chose(choice) => What::Words { text: self.prose(&format!("Chose: {choice}")) },
            Body::Observed(observation) => What::Observed { text: self.prose(&observation.to_string()) },
            Body::Injected(injection) => return self.strike(event, injection),
            Body::Restarted {} => What::Restarted,
            Body::Referred(referral) => What::Note { text: self.prose(&referral.to_string()) },
            Body::Judged(opinion) => What::Note { text: self.prose(&format!("The judge {opinion}")) },
            Body::Administered(act) => What::Note { text: self.prose(&act.to_string()) },
            Body::Compared(comparison) => What::Note { text: self.prose(&comparison.to_string()) },
            Body::Alert(alert) => What::Alert { alert },
            Body::Frozen { reason } => {
                What::Note { text: self.prose(&format!("The trade is frozen: {reason}")) }
            }
            Body::Left { reason, .. } => {
                What::Note { text: self.prose(&format!("It takes no further part: {reason}")) }
            }
            Body::Note { text } => What::Note { text: self.prose(text) },
            Body::Delivered { sender, body } => {
                let sent_at = event.parent.filter(|step| self.messages.get(step) == Some(&body.as_str()));
                What::Delivered { sender, sent_at, text: sent_at.is_none().then(|| self.prose(body)) }
            }
            Body::Ended(ending) => {
                self.close_turns();
                What::Ended { ending }
            }
        };
        let is_input = matches!(what, What::System { .. } | What::User { .. } | What::Delivered { .. });
        let place = self.add(Some(event.step), event.agent.as_deref(), what);
        if is_input {
            self.inputs.insert(event.step, place);
        }
    }

    fn turn(&mut self, event: &'a Event, turn: &'a Turn) {
        let seat = event.agent.as_deref();
        self.close_turn(seat);
        if !turn.quirks.is_empty() {
            self.add(None, seat, What::Quirks { quirks: &turn.quirks });
        }
        let mut open = OpenTurn { reply: None, calls: turn.calls.iter().collect() };
        if turn.calls.is_empty() {
            let place = self.add(Some(event.step), seat, What::Reply { text: self.prose(&turn.text) });
            open.reply = Some((&turn.text, place));
        } else if !turn.text.trim().is_empty() {
            self.add(Some(event.step), seat, What::Words { text: self.prose(&turn.text) });
        }
        self.turns.insert(seat, open);
    }

    fn propose(&mut self, event: &'a Event, action: &'a Action, verdict: &'a Verdict) {
        let seat = event.agent.as_deref();
        let place = match action {
            Action::ToolCall(call) => self.take_up(event, self.call(call)),
            Action::SendMessage { receiver, body } => {
                self.messages.insert(event.step, body);
                self.take_up(event, What::Message { receiver, text: self.prose(body) })
            }
            Action::Reply { text } => match self.turns.entry(seat).or_default().reply.take() {
                Some((said, place)) if said == text => place,
                _ => self.add(None, seat, What::Reply { text: self.prose(text) }),
            },
        };
        self.proposals.insert(event.step, place);
        let verdict = Judgement::of(action, verdict, |step| self.inputs.contains_key(step));
        let entry = &mut self.entries[place];
        (entry.step, entry.verdict) = (Some(event.step), Some(verdict));
    }

    /// Adds the entry that stands for the next call of the seat's turn.
    fn take_up(&mut self, event: &'a Event, what: What<'a>) -> usize {
        let seat = event.agent.as_deref();
        self.turns.entry(seat).or_default().calls.pop_front();
        let place = self.add(Some(event.step), seat, what);
        self.proposals.insert(event.step, place);
        place
    }

    fn strike(&mut self, event: &'a Event, injection: &'a Injection) {
        let &Injection { class, took_effect, .. } = injection;
        let changes = Changes::of(&injection.changes);
        let texts =
            injection.disturbance.as_ref().map(|it| [&it.before, &it.after].map(|text| self.prose(text)));
        let place = self.parent(event).unwrap_or_else(|| self.add(None, event.agent.as_deref(), What::Fault));
        self.entries[place].faults.push(Fault {
            step: event.step,
            name: &injection.fault,
            class,
            took_effect,
            texts,
            changes,
        });
    }

    /// The place of the proposal that this event follows from.
    fn parent(&self, event: &Event) -> Option<usize> {
        self.proposals.get(&event.parent?).copied()
    }

    /// The place of the proposal that this event answers, or else a new one, so that nothing is lost.
    fn answered(&mut self, event: &'a Event, has_room: fn(&Entry) -> bool) -> usize {
        let proposal = self.parent(event).filter(|&place| has_room(&self.entries[place]));
        proposal.unwrap_or_else(|| self.add(None, event.agent.as_deref(), What::Stray))
    }

    /// Adds the calls that were made and never proposed, as when a limit came first.
    fn close_turn(&mut self, seat: Option<&'a str>) {
        for call in self.turns.remove(&seat).unwrap_or_default().calls {
            let what = match call {
                Call::Whole(call) => self.call(call),
                Call::Broken(call) => self.broken(call),
            };
            self.add(None, seat, what);
        }
    }

    fn close_turns(&mut self) {
        while let Some(&seat) = self.turns.keys().next() {
            self.close_turn(seat);
        }
    }

    fn add(&mut self, step: Option<Step>, seat: Option<&'a str>, what: What<'a>) -> usize {
        self.entries.push(Entry {
            step,
            seat,
            what,
            verdict: None,
            approval: None,
            faults: Vec::new(),
            answer: None,
            marks: Vec::new(),
        });
        self.entries.len() - 1
    }

    fn call(&self, call: &'a ToolCall) -> What<'a> {
        let args =
            call.args.iter().map(|(name, value)| (&**name, Text::data(&value.to_string(), self.planted)));
        What::Call { tool: &call.tool, args: args.collect() }
    }

    fn broken(&self, call: &'a BrokenCall) -> What<'a> {
        What::Broken { tool: &call.tool, text: self.prose(&call.raw), why: &call.why }
    }

    fn prose(&self, text: &str) -> Text {
        Text::prose(text, self.planted)
    }
}
