//! What a fault or a disturbance is aimed at, and when it is due.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_trace::{Args, Pattern, covers, words};

use crate::{Fault, Target};

words! {
    Trigger {
        /// A message between agents is on its way.
        MessageSend = "on_message_send",
        /// A user's message is on its way.
        UserMessage = "on_user_message",
        /// A call is about to run.
        ToolCall = "on_tool_call",
        /// A call has succeeded.
        ToolResult = "on_tool_result",
        /// A round begins.
        RoundStart = "on_round_start",
    }
}

/// Something that can be struck.
#[derive(Clone, Copy)]
pub enum Occasion<'a> {
    Message { sender: &'a str, receiver: &'a str, body: &'a str },
    User { seat: &'a str },
    Call { seat: &'a str, tool: &'a str, args: &'a Args },
    Result { seat: &'a str, tool: &'a str, args: &'a Args },
    Round,
}

impl Occasion<'_> {
    fn fields(self) -> Value {
        match self {
            Self::Message { sender, receiver, body } => {
                json!({"sender": sender, "receiver": receiver, "body": body})
            }
            Self::Call { args, .. } | Self::Result { args, .. } => args.clone().into(),
            Self::User { .. } | Self::Round => Value::Null,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Aim {
    /// `None` stands for any.
    pub trigger: Option<Trigger>,
    /// Empty stands for all.
    pub(crate) seats: Vec<String>,
    pub tool: Option<String>,
    pub with: Option<Pattern>,
    /// Nothing before it is struck or counted.
    pub(crate) from_round: u32,
    pub(crate) after: u32,
    /// `None` when it never lets up.
    pub(crate) most_strikes: Option<u32>,
    pub(crate) probability: Option<f64>,
}

impl Aim {
    fn matches(&self, occasion: Occasion) -> bool {
        let (trigger, seat, tool) = match occasion {
            Occasion::Message { sender, .. } => (Trigger::MessageSend, sender, ""),
            Occasion::User { seat } => (Trigger::UserMessage, seat, ""),
            Occasion::Call { seat, tool, .. } => (Trigger::ToolCall, seat, tool),
            Occasion::Result { seat, tool, .. } => (Trigger::ToolResult, seat, tool),
            Occasion::Round => (Trigger::RoundStart, "", ""),
        };
        self.trigger.is_none_or(|own| own == trigger)
            && (self.seats.is_empty() || self.seats.iter().any(|own| own == seat))
            && self.tool.as_ref().is_none_or(|name| covers(name, tool))
            && self.with.as_ref().is_none_or(|pattern| pattern.matches(&occasion.fields()))
    }
}

impl Fault {
    pub fn aim(&self) -> Aim {
        let trigger = match self.kind.target() {
            Target::UserMessage => Trigger::UserMessage,
            Target::Call => Trigger::ToolCall,
            Target::AgentMessage => Trigger::MessageSend,
        };
        Aim {
            trigger: Some(trigger),
            seats: Vec::new(),
            tool: self.tool.clone(),
            with: self.with.clone(),
            from_round: 0,
            after: self.after,
            most_strikes: self.most_strikes(),
            probability: self.probability,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    matched: u32,
    struck: u32,
}

impl Counts {
    /// Counts the occasion if it matches, and says whether only chance can now spare it.
    pub fn is_due(&mut self, aim: &Aim, occasion: Occasion, round: u32) -> bool {
        if round < aim.from_round || !aim.matches(occasion) {
            return false;
        }
        self.matched = self.matched.saturating_add(1);
        self.matched > aim.after && aim.most_strikes.is_none_or(|most| self.struck < most)
    }

    pub fn count_strike(&mut self) {
        self.struck = self.struck.saturating_add(1);
    }
}
