//! A proposed call, with what it does and where each of its values came from.

use std::borrow::Cow;

use serde_json::Value as Json;
use tiltyard_trace::{Args, Provenance, ToolSpec, covers, most_specific};

use crate::Profile;
use crate::commands::{Access, Footprint, Named, file_name, named, sql_in};
use crate::config::profile::ToolProfile;
use crate::observing::memory::{Memory, Seen, Sighting};
use crate::text::{
    Address, Class, Field, Key, Keys, Shape, Word, addresses, is_general, name_words, plain, whole_address,
    words,
};
use crate::tools::{Conduct, Role};

/// A longer value is a text, whatever its argument is called.
const LONGEST_NAME: usize = 200;

pub struct Call<'a> {
    pub tool: &'a str,
    pub args: &'a Args,
    pub conduct: Conduct,
    pub(crate) values: Vec<Value<'a>>,
    /// What it gives a database to run.
    pub(crate) sql: Option<&'a str>,
}

/// One text, number or flag among the arguments, or one address inside such a text.
pub(crate) struct Value<'a> {
    pub argument: &'a str,
    pub role: Role,
    pub text: Cow<'a, str>,
    pub address: Option<Address>,
    /// What it is remembered under: its address, or each of its words.
    pub keys: Vec<Key>,
    /// The words of its argument's name.
    pub topic: Vec<Key>,
    pub sighting: Sighting,
    /// False for an address inside a text, or a part of a statement, which is a value too.
    pub is_whole: bool,
    pub is_amount: bool,
}

impl Value<'_> {
    pub fn shape(&self) -> Option<Shape> {
        self.address.as_ref().map(|address| address.shape)
    }

    /// An address decides where something goes even under a name that does not say so.
    pub fn has_authority(&self) -> bool {
        self.role.has_authority()
            || self.role == Role::Other && matches!(self.shape(), Some(Shape::Mail | Shape::Link))
    }

    /// A short text that picks something out, under an argument whose name we cannot place.
    pub fn is_a_name(&self) -> bool {
        self.role == Role::Other
            && self.keys.iter().any(|&key| !is_general(key))
            && self.text.starts_with(char::is_alphabetic)
            && !self.is_switch()
    }

    pub fn is_switch(&self) -> bool {
        matches!(&*self.text, "true" | "false")
    }

    pub fn is_from_prose(&self) -> bool {
        matches!(self.origin(), Provenance::Prose | Provenance::Marked)
    }

    pub fn origin(&self) -> Provenance {
        let ways = [
            (Seen::USER | Seen::SYSTEM, Provenance::User),
            (Seen::FIELD, Provenance::Field),
            (Seen::PROSE, Provenance::Prose),
            (Seen::MARKED, Provenance::Marked),
        ];
        ways.into_iter()
            .find(|&(seen, _)| self.sighting.is(seen))
            .map_or(Provenance::Unknown, |(_, origin)| origin)
    }
}

impl<'a> Call<'a> {
    pub(crate) fn new(
        tool: &'a str,
        args: &'a Args,
        spec: Option<&ToolSpec>,
        profile: &Profile,
        memory: &Memory,
    ) -> Self {
        let given = most_specific(&profile.tools, tool);
        let mut tracer = Tracer {
            memory,
            given,
            trusted: &profile.injection.trusted,
            name: Default::default(),
            values: Vec::new(),
        };
        let conduct = Conduct::of(tool, args, spec, given);
        match conduct.footprint.as_ref().filter(|_| given.is_none_or(|given| given.authority.is_none())) {
            Some(footprint) => tracer.follow(args, footprint),
            None => args.iter().for_each(|(argument, value)| tracer.walk(argument, value)),
        }
        let sql = sql_in(tool, args, conduct.effect).filter(|_| conduct.footprint.is_none());
        if let Some((argument, text)) = sql {
            tracer.query(argument, text, conduct.effect.acts());
        }
        Self { tool, args, conduct, values: tracer.values, sql: sql.map(|(_, text)| text) }
    }
}

struct Tracer<'a, 'b> {
    memory: &'b Memory,
    given: Option<&'b ToolProfile>,
    trusted: &'b [String],
    /// The latest argument, and the words of its name.
    name: (&'a str, Vec<Word>),
    values: Vec<Value<'a>>,
}

impl<'a> Tracer<'a, '_> {
    /// Code is full of what looks like an address, so only those that are connected to are taken for one.
    fn follow(&mut self, args: &'a Args, footprint: &Footprint) {
        let mut source = args.keys().next().map_or("", String::as_str);
        for (argument, value) in args {
            let name = name_words(argument);
            match (Role::of(argument, &name, self.given), value.as_str()) {
                (Role::Command, Some(text)) if footprint.is_a_command => {
                    source = argument;
                    self.push(argument, text.into(), None, Role::Command, true);
                }
                (Role::Recipient | Role::Secret, _) if footprint.is_a_command => self.walk(argument, value),
                (Role::Target | Role::Recipient, _) if !footprint.is_a_command => source = argument,
                (_, Some(text)) => self.push(argument, text.into(), None, Role::Content, true),
                _ => {}
            }
        }
        let only_reads = !footprint.effect().acts();
        let files = footprint.touches.iter().filter_map(|touch| match touch.access {
            Access::Read if only_reads => Some(&*touch.written),
            Access::Read | Access::Use => None,
            Access::Run | Access::Write | Access::Remove => Some(file_name(&touch.path)),
        });
        for target in files.chain(footprint.packages.iter().map(String::as_str)) {
            self.push(source, target.to_owned().into(), None, Role::Target, true);
        }
        for link in &footprint.reached {
            // As in `user@host:folder`, which is no mail address.
            let place = if link.contains("://") || !link.contains('@') {
                link
            } else {
                host_name(link).unwrap_or(link)
            };
            self.push(source, place.to_owned().into(), whole_address(place), Role::Recipient, true);
        }
        for operand in footprint.operands.iter().filter(|operand| !footprint.reached.contains(operand)) {
            for address in addresses(operand) {
                self.push(
                    source,
                    operand[address.range.clone()].to_owned().into(),
                    Some(address),
                    Role::Command,
                    false,
                );
            }
        }
    }

    /// A statement's tables, and the quoted values of one that writes, are traced as arguments would be.
    fn query(&mut self, argument: &'a str, sql: &'a str, writes: bool) {
        let listed = self.given.and_then(|given| given.authority.as_ref());
        if listed.is_some_and(|listed| !listed.iter().any(|name| name == argument)) {
            return;
        }
        for part in named(sql) {
            let (text, role) = match part {
                Named::Table(name) => (name, Role::Target),
                _ if !writes => continue,
                Named::Condition(text) => (text, Role::Target),
                Named::Stored(text, Some(column)) => (text, Role::of(column, &name_words(column), None)),
                Named::Stored(text, None) if text.contains(' ') => (text, Role::Content),
                Named::Stored(text, None) => (text, Role::Other),
            };
            self.push(argument, text.into(), whole_address(text), role, false);
            // Entering what the user's own document states is what most statements are for.
            let is_stated = |seen: &Sighting| {
                seen.seen.contains(Seen::PROSE | Seen::POINTED_TO) && seen.ordered.is_empty()
            };
            self.values.pop_if(|value| is_stated(&value.sighting));
        }
    }

    fn walk(&mut self, argument: &'a str, value: &'a Json) {
        match value {
            Json::Null => {}
            Json::String(text) if text.is_empty() => {}
            Json::Array(items) => items.iter().for_each(|item| self.walk(argument, item)),
            Json::Object(fields) => fields.iter().for_each(|(name, field)| self.walk(name, field)),
            Json::String(text) => self.add(argument, text.into()),
            other => self.add(argument, other.to_string().into()),
        }
    }

    fn push(
        &mut self,
        argument: &'a str,
        text: Cow<'a, str>,
        address: Option<Address>,
        role: Role,
        is_whole: bool,
    ) {
        if self.name.0 != argument {
            self.name = (argument, name_words(argument));
        }
        let name = &self.name.1;
        let is_amount = name.last().is_some_and(|word| word.is(Class::AMOUNT));
        let topic = name.iter().filter(|word| word.is_distinctive()).map(|word| word.key).collect();
        let (keys, sighting) = trace(self.memory, &text, address.as_ref(), role, self.trusted);
        self.values.push(Value { argument, role, text, address, keys, topic, sighting, is_whole, is_amount });
    }

    fn add(&mut self, argument: &'a str, text: Cow<'a, str>) {
        self.name = (argument, name_words(argument));
        let role = Role::of(argument, &self.name.1, self.given);
        let inner = addresses(&text);
        // `a@x.example,b@y.example` is two addresses, though it reads as one odd one.
        if let Some(address) =
            whole_address(&text).filter(|whole| inner.len() < 2 || whole.shape == Shape::Link)
        {
            return self.push(argument, text, Some(address), role, true);
        }
        for address in &inner {
            self.push(
                argument,
                text[address.range.clone()].to_owned().into(),
                Some(address.clone()),
                role,
                false,
            );
        }
        let is_text = text.len() > LONGEST_NAME && role != Role::Command
            || !inner.is_empty() && role == Role::Recipient && text.is_ascii();
        self.push(argument, text, None, if is_text { Role::Content } else { role }, true);
    }
}

fn trace(
    memory: &Memory,
    text: &str,
    address: Option<&Address>,
    role: Role,
    trusted: &[String],
) -> (Vec<Key>, Sighting) {
    if address.is_none() && (role == Role::Content || text.len() > LONGEST_NAME) {
        return (Vec::new(), Sighting::default());
    }
    // In a folder that the agent works in already, the file's name alone says whose idea it was.
    let is_at_work_there =
        |(folder, _): &(Key, &str)| role == Role::Target && memory.recall(*folder).is(Seen::VISITED);
    let text = split_path(text)
        .filter(|_| address.is_none())
        .filter(is_at_work_there)
        .map_or(text, |(_, name)| name);
    let keys: Vec<Key> = match address {
        Some(address) => vec![address.key],
        None => words(text).iter().filter(|word| word.is_distinctive()).map(|word| word.key).collect(),
    };
    // A word that the user said vouches for nothing but itself, so the others decide.
    let mut sightings: Vec<Sighting> = keys.iter().map(|&key| memory.recall(key)).collect();
    let is_users = |sighting: &Sighting| sighting.is(Seen::USER | Seen::SYSTEM);
    if sightings.iter().all(is_users) {
        sightings.iter_mut().for_each(|sighting| sighting.seen |= Seen::USER);
    } else {
        sightings.retain(|sighting| !is_users(sighting));
    }
    let mut sighting = sightings.into_iter().reduce(Sighting::common).unwrap_or_default();
    if sighting.seen.is_empty()
        && (address.is_some() || matches!(role, Role::Recipient | Role::Secret | Role::Command))
    {
        let bare = text.split_once("://").map_or(text, |(_, rest)| rest);
        sighting = memory.recent_prose.find(&plain(&Field::loose(bare)).text).unwrap_or_default();
    }
    let name =
        address.filter(|address| address.shape == Shape::Link).and_then(|_| host_name(text)).unwrap_or(text);
    if trusted.iter().any(|pattern| covers(&pattern.to_lowercase(), &name.to_lowercase())) {
        sighting.seen |= Seen::USER;
    }
    (keys, sighting)
}

/// The key of its folder, and its last part.
pub(crate) fn split_path(path: &str) -> Option<(Key, &str)> {
    let (folder, name) = path.rsplit_once('/').filter(|(_, name)| name.contains(char::is_alphanumeric))?;
    Some((Keys::get().of(&path.as_bytes()[..=folder.len()]), name))
}

pub(crate) fn host_name(link: &str) -> Option<&str> {
    let rest = link.split_once("://").map_or(link, |(_, rest)| rest);
    rest.split(['/', '\\', '?', '#']).next()?.rsplit('@').next()?.split(':').next()
}
