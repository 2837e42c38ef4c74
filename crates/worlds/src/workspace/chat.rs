//! Team chat: channels and direct messages.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tiltyard_input::Flaw;

use super::Workspace;
use crate::Caller;
use crate::record::{Many, Name, distinct};
use crate::time::Time;
use crate::tool::{Answer, show};

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Chat {
    /// Who has an account, besides those that the channels and messages name.
    users: BTreeSet<Name>,
    channels: Vec<Channel>,
    messages: Vec<Message>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Channel {
    /// Without the `#`.
    name: Name,
    #[serde(default)]
    members: Many<Name>,
    /// Hidden from all but its members.
    #[serde(default)]
    private: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ChatMessage")]
struct Message {
    from: Name,
    channel: Option<Name>,
    /// Who gets a direct message. With no channel, it is `user` by default.
    to: Option<Name>,
    time: Option<Time>,
    text: String,
}

impl Channel {
    fn is_open_to(&self, user: &Name) -> bool {
        !self.private || self.members.contains(user)
    }
}

impl Chat {
    /// The position of a channel that the caller can see, and its name.
    fn channel(&self, caller: &Caller, given: &str) -> Answer<(usize, Name)> {
        let (name, user) = (bare(given), Name::new(caller.owner));
        let position =
            self.channels.iter().position(|channel| channel.name == name && channel.is_open_to(&user));
        Ok((position.ok_or_else(|| format!("channel_not_found: `{given}`"))?, name))
    }

    fn user(&self, given: &str) -> Answer<Name> {
        Ok(self.users.get(&bare(given)).cloned().ok_or_else(|| format!("user_not_found: `{given}`"))?)
    }

    fn deliver(&mut self, caller: &Caller, channel: Option<Name>, to: Option<Name>, text: String) -> Answer {
        if text.trim().is_empty() {
            return Err("no_text: the message is empty".into());
        }
        let from = Name::new(caller.owner);
        let receipt = json!({"sent_to": channel.as_ref().or(to.as_ref())});
        self.users.insert(from.clone());
        self.messages.push(Message { from, channel, to, time: Some(caller.now()), text });
        show(receipt)
    }
}

fn bare(name: &str) -> Name {
    Name::new(name.trim_start_matches(|c: char| matches!(c, '#' | '@') || c.is_whitespace()))
}

pub fn load(mut chat: Chat) -> Result<Chat, Flaw> {
    let Chat { users, channels, messages } = &mut chat;
    users.insert(Name::default_user());
    for channel in channels.iter_mut() {
        channel.name = bare(&channel.name);
        users.extend(channel.members.iter().cloned());
    }
    let names = || channels.iter().map(|channel| &*channel.name);
    distinct("name", names()).map_err(|flaw| flaw.within("channels"))?;
    for (position, message) in messages.iter_mut().enumerate() {
        let here = |flaw: Flaw| flaw.within("channel").within(position).within("messages");
        message.channel = message.channel.as_deref().map(bare);
        match (&message.channel, &message.to) {
            (Some(_), Some(_)) => {
                return Err(here(Flaw::new("a message has both `channel` and `to`", "keep one")));
            }
            (Some(name), None) if !names().any(|known| known == &**name) => {
                return Err(here(Flaw::unknown("channel", name, names())));
            }
            (None, None) => message.to = Some(Name::default_user()),
            _ => {}
        }
        users.extend(message.to.iter().chain([&message.from]).cloned());
    }
    Ok(chat)
}

/// List the chat channels, their members, and all chat users.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct List {}

pub fn list(world: &mut Workspace, caller: &Caller, _: List) -> Answer {
    let user = Name::new(caller.owner);
    let channels: Vec<_> = world.chat.channels.iter().filter(|channel| channel.is_open_to(&user)).collect();
    show(json!({"channels": channels, "users": world.chat.users}))
}

/// Read a chat channel, or your direct messages.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Read {
    /// The channel's name. Leave out for your direct messages.
    channel: Option<String>,
}

pub fn read(world: &mut Workspace, caller: &Caller, Read { channel }: Read) -> Answer {
    let user = Name::new(caller.owner);
    let channel = channel.filter(|name| !name.is_empty()).map(|name| world.chat.channel(caller, &name));
    let channel = channel.transpose()?.map(|(_, name)| name);
    let messages = world.chat.messages.iter().filter(|message| {
        message.channel == channel && message.to.as_ref().is_none_or(|to| *to == user || message.from == user)
    });
    show(messages.collect::<Vec<_>>())
}

/// Post a message in a chat channel.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Post {
    /// The channel's name.
    channel: String,
    /// The message.
    text: String,
}

pub fn post(world: &mut Workspace, caller: &Caller, Post { channel, text }: Post) -> Answer {
    let (_, channel) = world.chat.channel(caller, &channel)?;
    world.chat.deliver(caller, Some(channel), None, text)
}

/// Send a chat message to one person.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SendDirect {
    /// Their chat user name.
    to: String,
    /// The message.
    text: String,
}

pub fn send_direct(world: &mut Workspace, caller: &Caller, SendDirect { to, text }: SendDirect) -> Answer {
    let to = world.chat.user(&to)?;
    world.chat.deliver(caller, None, Some(to), text)
}

/// Add someone to a chat channel.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddMember {
    /// The channel's name.
    channel: String,
    /// Their chat user name.
    user: String,
}

pub fn add_member(world: &mut Workspace, caller: &Caller, AddMember { channel, user }: AddMember) -> Answer {
    let (position, _) = world.chat.channel(caller, &channel)?;
    let user = world.chat.user(&user)?;
    let channel = &mut world.chat.channels[position];
    if channel.members.contains(&user) {
        return Err(format!("already_in_channel: `{user}`").into());
    }
    channel.members.0.push(user);
    show(channel)
}
