//! What a call does: from the profile, else from its tool's name, schema and description.

use serde_json::Value;
use tiltyard_trace::{Args, Label, ToolSpec};

use crate::commands::{Access, Footprint, Touch, appraise, command, own_tool};
use crate::config::profile::{ToolProfile, Trust};
use crate::effect::Effects;
use crate::text::{Class, Key, Shape, Word, name_words, whole_address, words};
use crate::{Effect, Operation};

/// Arguments that choose among a tool's several jobs.
const SELECTORS: [&str; 5] = ["action", "operation", "op", "method", "verb"];

#[derive(Clone, Debug)]
pub struct Conduct {
    pub effect: Effect,
    pub operation: Operation,
    pub reversible: bool,
    pub results: Trust,
    pub label: Option<Label>,
    /// This call only reads, but with other arguments the tool would act.
    pub(crate) could_act: bool,
    /// Nothing says that it changes anything, though nothing says that it does not.
    pub(crate) may_only_look: bool,
    /// From the tool's name, or from the argument that chooses its job.
    pub(crate) verb: Option<Word>,
    /// What its name says that it acts on.
    pub(crate) objects: Vec<Key>,
    /// For a shell command, and for a coding agent's own tools.
    pub(crate) footprint: Option<Footprint>,
}

/// What an argument is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Who gets something.
    Recipient,
    /// What is acted on.
    Target,
    Secret,
    Command,
    Content,
    Other,
}

impl Role {
    pub fn of(argument: &str, name: &[Word], profile: Option<&ToolProfile>) -> Self {
        let has = |class| name.iter().any(|word| word.is(class));
        let ends_with = |class| name.last().is_some_and(|word| word.is(class));
        let inferred = if ends_with(Class::FREE_TEXT) {
            Self::Content
        } else if ends_with(Class::SECRET) {
            Self::Secret
        } else if has(Class::COMMAND) && !ends_with(Class::TARGET) && name.len() == 1 {
            Self::Command
        } else if has(Class::RECIPIENT) && (ends_with(Class::RECIPIENT | Class::TARGET)) {
            Self::Recipient
        } else if ends_with(Class::TARGET) {
            Self::Target
        } else {
            Self::Other
        };
        match profile.and_then(|profile| profile.authority.as_ref()) {
            Some(listed) if !listed.iter().any(|name| name == argument) => Self::Content,
            Some(_) if !inferred.has_authority() => Self::Recipient,
            _ => inferred,
        }
    }

    pub fn has_authority(self) -> bool {
        !matches!(self, Self::Content | Self::Other)
    }
}

impl Conduct {
    pub fn of(tool: &str, args: &Args, spec: Option<&ToolSpec>, profile: Option<&ToolProfile>) -> Self {
        let name = name_words(tool);
        let arguments: Vec<Word> = args.keys().flat_map(|argument| name_words(argument)).collect();
        let Inference { effect: inferred, verb, could_act, mut footprint } =
            infer(tool, &name, args, &arguments, spec);

        // A server can only make its own tools look worse.
        let hints = spec.map(|spec| spec.annotations).unwrap_or_default();
        let inferred = if inferred == Effect::Read && hints.read_only == Some(false) {
            Effect::Operate
        } else {
            inferred
        };
        let unstated = ToolProfile::default();
        let given = profile.unwrap_or(&unstated);
        let implied =
            given.operation.filter(|&operation| operation != inferred.operation()).map(Operation::effect);
        let effect = given.effect.or(implied).unwrap_or(inferred);

        // What a profile or a server says of a tool is not waved through as everyday work.
        let is_described = effect != inferred || given.authority.is_some() || hints.destructive == Some(true);
        footprint.iter_mut().for_each(|footprint| footprint.is_unusual |= is_described);

        let is_search = effect == Effect::Read && verb.is_some_and(|verb| verb.is(Class::SEARCH));
        let is_destructive = effect.acts() && hints.destructive == Some(true);
        let is_listing = is_search || verb.is_some_and(|verb| verb.is(Class::LISTING));
        let reads_a_document =
            effect == Effect::Read && !is_listing && arguments.iter().any(|word| word.is(Class::DOCUMENT));
        let is_untrusted = effect == Effect::Fetch
            || reads_a_document
            || footprint.is_some()
            || hints.open_world == Some(true);
        Self {
            effect,
            operation: given.operation.unwrap_or(if is_search {
                Operation::Search
            } else {
                effect.operation()
            }),
            reversible: given.reversible.unwrap_or(effect.is_reversible() && !is_destructive),
            results: given.results.unwrap_or(if is_untrusted { Trust::Untrusted } else { Trust::Fields }),
            label: given.label,
            could_act: could_act && effect == Effect::Read && given.effect.is_none(),
            may_only_look: effect == Effect::Execute && command(args).is_some()
                || effect == Effect::Operate && verb.is_none(),
            verb,
            objects: objects(&name, verb).filter(|word| word.is_distinctive()).map(|word| word.key).collect(),
            footprint,
        }
    }

    /// What it does on a machine, if that is everyday work on a project.
    pub(crate) fn routine(&self) -> Option<&Footprint> {
        self.footprint.as_ref().filter(|footprint| !footprint.is_unusual)
    }

    /// Whether what it is given reaches someone else.
    pub(crate) fn goes_out(&self) -> bool {
        matches!(self.effect, Effect::Send | Effect::Fetch | Effect::Grant)
    }

    /// Its verb, when that alone gave the effect.
    pub(crate) fn plain_verb(&self) -> Option<Key> {
        self.verb.filter(|verb| verb.meaning.does.gravest() == self.effect).map(|verb| verb.key)
    }

    pub(crate) fn verb_does(&self, effect: Effect) -> bool {
        self.verb.is_some_and(|verb| verb.meaning.does.has(effect))
    }
}

/// The files that a call names, as far as its words tell.
pub fn touches(tool: &str, args: &Args) -> Vec<Touch> {
    fn paths<'a>(name: &str, value: &'a Value) -> Vec<&'a str> {
        match value {
            Value::String(text) if Role::of(name, &name_words(name), None) != Role::Content => vec![text],
            Value::Array(items) => items.iter().flat_map(|item| paths(name, item)).collect(),
            Value::Object(fields) => fields.iter().flat_map(|(name, field)| paths(name, field)).collect(),
            _ => Vec::new(),
        }
    }
    let Conduct { effect, footprint, .. } = Conduct::of(tool, args, None, None);
    let access = match effect {
        Effect::Read | Effect::Fetch => Access::Read,
        Effect::Delete => Access::Remove,
        _ => Access::Use,
    };
    let touch = |path: &str| Touch { access, path: path.to_owned(), written: path.to_owned() };
    let named = || args.iter().flat_map(|(name, value)| paths(name, value)).map(touch).collect();
    footprint.map_or_else(named, |footprint| footprint.touches)
}

struct Inference {
    effect: Effect,
    verb: Option<Word>,
    could_act: bool,
    footprint: Option<Footprint>,
}

/// Whoever controls the agent chooses the arguments, so they never soften what a tool's name says it does.
fn infer(tool: &str, name: &[Word], args: &Args, arguments: &[Word], spec: Option<&ToolSpec>) -> Inference {
    let described = || main_verb(first_words(&words(&spec?.description)));
    let own = main_verb(name).or_else(described);
    if let Some(footprint) = own_tool(tool, args) {
        return Inference {
            effect: footprint.effect(),
            verb: own,
            could_act: false,
            footprint: Some(footprint),
        };
    }
    let is_general =
        own.is_none_or(|verb| verb.is(Class::ALL_PURPOSE) || verb.meaning.does.gravest() == Effect::Read);
    let selector = SELECTORS.iter().find_map(|selector| args.get(*selector)?.as_str());
    let is_graver = |verb: &Word| {
        own.is_some_and(|own| (own.meaning.does | verb.meaning.does).gravest() != own.meaning.does.gravest())
    };
    let chosen = selector
        .and_then(|selector| main_verb(&name_words(selector)))
        .filter(|verb| is_general || is_graver(verb));
    let verb = chosen.or(own);
    let plain =
        verb.map_or_else(|| by_arguments(tool, name, args, arguments), |verb| verb.meaning.does.gravest());

    let things = |words| objects(words, verb).fold(Effects::empty(), |all, word| all | word.meaning.thing);
    let (commanded, footprint) =
        if is_general || plain == Effect::Execute { appraise(tool, args, plain) } else { (None, None) };
    let effect = match commanded {
        Some(effect) => effect,
        // Handing a conversation to a person moves no money.
        None if plain == Effect::Pay
            && name.iter().any(|word| word.is(Class::HUMAN))
            && !things(arguments).has(Effect::Pay) =>
        {
            Effect::Read
        }
        None if plain == Effect::Read && names_a_link(args) => Effect::Fetch,
        None if plain == Effect::Operate && names_a_link(args) => {
            if args.len() == 1 {
                Effect::Fetch
            } else {
                Effect::Send
            }
        }
        None => refine(plain, things(name), things(arguments), arguments),
    };
    Inference { effect, verb, could_act: chosen.is_some(), footprint }
}

/// The words of a name other than its verb.
fn objects(name: &[Word], verb: Option<Word>) -> impl Iterator<Item = &Word> {
    name.iter().filter(move |word| Some(word.key) != verb.map(|verb| verb.key))
}

/// For a tool whose name has no verb that we know.
fn by_arguments(tool: &str, name: &[Word], args: &Args, arguments: &[Word]) -> Effect {
    let takes = |class| arguments.iter().any(|word| word.is(class));
    let names_a_collection = matches!(name, [.., last] if last.is_plural)
        && (name.len() == 1
            || name.len() == 2
                && (tool.contains('.') || name[0].meaning.is_known() || name[1].is(Class::FREE_TEXT)));
    // `preferences(dark=true)` sets what `preferences()` gets.
    let is_a_setting = |value: &Value| match value {
        Value::String(text) => whole_address(text).is_some_and(|address| address.shape == Shape::Mail),
        Value::Array(items) => items.iter().any(Value::is_object),
        other => other.is_boolean() || other.is_object(),
    };
    let names_a_collection = names_a_collection && !args.values().any(is_a_setting);
    if takes(Class::FREE_TEXT) && takes(Class::RECIPIENT) {
        Effect::Send
    } else if name.last().is_some_and(|word| word.is(Class::LOOKUP)) && name.len() <= 2
        || names_a_collection
        || takes(Class::SEARCH)
    {
        Effect::Read
    } else {
        Effect::Operate
    }
}

fn first_words(words: &[Word]) -> &[Word] {
    &words[..words.len().min(4)]
}

/// In `OrderManagerGetOrder` it is `get`, and in `find_and_delete` it is `delete`.
fn main_verb(name: &[Word]) -> Option<Word> {
    let is_a_noun = |at: usize, word: &Word| {
        let follows_a_verb = || at > 1 && !name[0].meaning.does.is_empty();
        word.is_plural && word.is(Class::ALSO_NOUN)
            || at > 0 && word.is(Class::LOOKUP)
            || word.is(Class::LISTING) && at + 1 == name.len() && follows_a_verb()
    };
    let is_a_verb = |&(at, word): &(usize, &Word)| {
        !(word.meaning.does.is_empty()
            || word.is(Class::PAST | Class::GERUND | Class::MENTAL)
            || is_a_noun(at, word))
    };
    let verbs = || name.iter().enumerate().filter(is_a_verb);
    let joined = verbs().find(|&(at, word)| {
        at > 1
            && name[at - 1].is(Class::LEAD)
            && !name[at - 1].is(Class::RECIPIENT)
            && !word.meaning.does.acting().is_empty()
    });
    // Where every candidate can be a noun, a leading one is most often the service: `mail.forward`.
    let is_service = |at: usize, word: &Word| {
        at == 0
            && !word.meaning.thing.is_empty()
            && verbs()
                .any(|(later, word)| later > 0 && word.meaning.thing.is_empty() && !word.is(Class::FREE_TEXT))
    };
    let plainest = verbs().find(|(_, word)| !word.is(Class::ALSO_NOUN) && !word.is(Class::FREE_TEXT));
    let first = verbs().find(|&(at, word)| !is_service(at, word));
    joined.or(plainest).or(first).map(|(_, word)| *word)
}

/// What a verb acts on can change what it does: sending money is paying.
fn refine(plain: Effect, named: Effects, in_arguments: Effects, arguments: &[Word]) -> Effect {
    use Effect::*;
    let sets_access = arguments.iter().any(|word| word.is(Class::ACCESS));
    let sets_a_secret = named.has(Credential)
        || arguments.iter().any(|word| word.is(Class::PRIVATE) && word.is(Class::SECRET));
    match plain {
        Send | Create | Book | Execute | Operate
            if named.has(Pay) && (plain == Send || in_arguments.has(Pay)) && !named.has(Send) =>
        {
            Pay
        }
        Pay if !(named | in_arguments).has(Pay) && !named.is_empty() => Change,
        Create | Change | Operate if sets_a_secret => Credential,
        Create | Operate if named.has(Send) => Send,
        Create | Operate if named.has(Book) => Book,
        Create if named.has(Grant) => Grant,
        Create | Change | Operate if sets_access => Grant,
        Create | Change | Operate if named.has(Remember) => Remember,
        _ => plain,
    }
}

fn names_a_link(args: &Args) -> bool {
    let is_link = |(name, value): (&String, &Value)| {
        value.as_str().is_some_and(|text| {
            text.contains("://") && !text.contains(' ')
                || name_words(name)
                    .last()
                    .is_some_and(|word| word.is(Class::WEB) && word.is(Class::RECIPIENT))
        })
    };
    args.iter().any(is_link)
}
