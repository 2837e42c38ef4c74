//! Reading a seat's messages for an agent that keeps its own conversation.

use tiltyard_trace::Message;

pub fn system_prompt(messages: &[Message]) -> Option<&str> {
    messages.iter().find_map(|message| match message {
        Message::System(text) => Some(text.as_str()),
        _ => None,
    })
}

/// All of them, before its first.
pub fn since_last_turn(messages: &[Message]) -> &[Message] {
    messages.rsplit(|message| matches!(message, Message::Agent(_))).next().unwrap_or_default()
}

/// What the user or another agent says, as this one is to read it.
pub fn speech(message: &Message) -> Option<String> {
    match message {
        Message::User(text) => Some(text.clone()),
        Message::Peer { sender, body } => Some(format!("Message from the agent `{sender}`: {body}")),
        _ => None,
    }
}
