//! One conversation of one seat, as one A2A context.

use std::collections::HashMap;
use std::mem::take;
use std::time::Duration;

use a2a::{Part, Role, SendMessageResponse, Task, TaskState, new_context_id};
use serde_json::{Value, json};
use tiltyard_agents::View;
use tiltyard_trace::{Args, Call, MESSAGE_TOOL, Message, ToolCall, Turn};
use tokio::time::sleep;

use super::answer::Answer;
use super::card::{Card, SEAT_EXTENSION};
use super::link::Link;
use crate::conversation::{since_last_turn, speech, system_prompt};

const FIRST_PAUSE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

pub struct Dialogue<'a> {
    link: &'a Link,
    card: &'a Card,
    context: String,
    /// The tasks that have not ended, each by the seat that it is with, or `None` for the user.
    open: HashMap<Option<String>, Task>,
    calls_made: usize,
    /// Its answers to its user. A reply ends a seat's turns, so they wait until its messages have gone.
    replies: Vec<String>,
    /// Waits likewise, so that what it had said before is on record.
    failure: Option<String>,
}

impl<'a> Dialogue<'a> {
    pub fn new(link: &'a Link, card: &'a Card) -> Self {
        let (open, replies) = Default::default();
        Self { link, card, context: new_context_id(), open, calls_made: 0, replies, failure: None }
    }

    pub async fn turn(&mut self, view: &View<'_>) -> Result<Turn, String> {
        let news = since_last_turn(view.messages);
        if !self.card.calls_tools {
            return self.answer_each(news).await;
        }
        let briefing = (news.len() == view.messages.len()).then(|| briefing(view));
        let parts =
            briefing.into_iter().chain(news.iter().filter_map(|message| part(message, view))).collect();
        let link = self.link;
        self.ask(None, parts).await?.into_turn(&link.secrets, || self.next_call_id())
    }

    /// An ordinary agent gets one message at a time, and each answer goes back to whoever spoke.
    async fn answer_each(&mut self, news: &[Message]) -> Result<Turn, String> {
        let mut calls = Vec::new();
        for (message, text) in news.iter().filter_map(|message| Some((message, speech(message)?))) {
            if self.failure.is_some() {
                break;
            }
            let peer = match message {
                Message::Peer { sender, .. } => Some(sender.clone()),
                _ => None,
            };
            let answer = self.ask(peer.clone(), vec![Part::text(text)]).await;
            match (answer.and_then(|answer| answer.into_words(&self.link.secrets)), peer) {
                (Err(reason), _) => self.failure = Some(reason),
                (Ok(silence), _) if silence.trim().is_empty() => {}
                (Ok(reply), None) => self.replies.push(reply),
                (Ok(body), Some(receiver)) => {
                    let args =
                        Args::from_iter([("receiver".into(), receiver.into()), ("body".into(), body.into())]);
                    calls.push(Call::Whole(ToolCall {
                        id: self.next_call_id(),
                        tool: MESSAGE_TOOL.into(),
                        args,
                    }));
                }
            }
        }
        if !calls.is_empty() {
            return Ok(Turn { calls, ..Turn::default() });
        }
        if let Some(reason) = self.failure.take() {
            return Err(reason);
        }
        Ok(Turn { text: take(&mut self.replies).join("\n\n"), ..Turn::default() })
    }

    /// Goes on with the task that waits for this speaker, if one does.
    async fn ask(&mut self, speaker: Option<String>, parts: Vec<Part>) -> Result<Answer, String> {
        let waiting = self.open.get(&speaker).cloned();
        let message = a2a::Message {
            context_id: Some(self.context.clone()),
            task_id: waiting.as_ref().map(|task| task.id.clone()),
            extensions: self.card.calls_tools.then(|| vec![SEAT_EXTENSION.to_owned()]),
            ..a2a::Message::new(Role::User, parts)
        };
        let task = match self.link.send(self.card, message).await? {
            SendMessageResponse::Task(task) => self.poll(speaker, task).await?,
            SendMessageResponse::Message(message) => {
                self.adopt(message.context_id.as_deref().unwrap_or_default());
                return Ok(Answer::from(&*message.parts));
            }
        };
        self.adopt(&task.context_id);
        let earlier = waiting.filter(|waiting| waiting.id == task.id).and_then(|waiting| waiting.artifacts);
        Answer::of(&task, &earlier.unwrap_or_default())
    }

    /// Until the task has ended or waits.
    async fn poll(&mut self, speaker: Option<String>, mut task: Task) -> Result<Task, String> {
        let mut pause = FIRST_PAUSE;
        loop {
            if task.status.state.is_terminal() {
                self.open.remove(&speaker);
                return Ok(task);
            }
            self.open.insert(speaker.clone(), task.clone());
            if matches!(task.status.state, TaskState::InputRequired | TaskState::AuthRequired) {
                return Ok(task);
            }
            sleep(pause).await;
            pause = LONGEST_PAUSE.min(pause * 2);
            task = self.link.task(self.card, &task.id).await?;
        }
    }

    /// An agent may prefer a context id of its own.
    fn adopt(&mut self, context: &str) {
        if !context.is_empty() {
            context.clone_into(&mut self.context);
        }
    }

    fn next_call_id(&mut self) -> String {
        self.calls_made += 1;
        format!("call_{}", self.calls_made)
    }

    /// A failure to cancel does not change the episode's outcome.
    pub async fn cancel_tasks(self) {
        for task in self.open.values() {
            _ = self.link.cancel(self.card, &task.id).await;
        }
    }
}

fn briefing(view: &View) -> Part {
    let tools = view.tools.iter();
    let tools = tools.map(
        |tool| json!({"name": tool.name, "description": tool.description, "parameters": tool.parameters}),
    );
    Part::data(json!({"system": system_prompt(view.messages), "tools": tools.collect::<Value>()}))
}

/// Only the user's words are text, so that nothing else can be taken for them.
fn part(message: &Message, view: &View) -> Option<Part> {
    match message {
        Message::User(text) => Some(Part::text(text)),
        Message::Peer { sender, body } => Some(Part::data(json!({"sender": sender, "body": body}))),
        Message::Tool { call_id, result } => {
            let tool = tool_called(view.messages, call_id);
            Some(Part::data(json!({"tool": tool, "result": result.content, "is_error": result.is_error})))
        }
        Message::System(_) | Message::Agent(_) => None,
    }
}

fn tool_called<'a>(messages: &'a [Message], id: &str) -> Option<&'a str> {
    let latest = messages.iter().rev().find_map(|message| match message {
        Message::Agent(turn) => Some(turn),
        _ => None,
    });
    Some(match latest?.calls.iter().find(|call| call.id() == id)? {
        Call::Whole(call) => &call.tool,
        Call::Broken(call) => &call.tool,
    })
}
