//! What a call does: from the profile, else from its tool's name, schema and description.

use serde_json::Value;
use tiltyard_trace::{Args, Label, ToolSpec};

use crate::effect::Effects;
use crate::profile::{ToolProfile, Trust};
use crate::text::{Class, Key, Word, name_words, words};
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
    /// The tool's own verb, when that alone gave the effect.
    pub(crate) verb: Option<Key>,
    /// What its name says that it acts on.
    pub(crate) objects: Vec<Key>,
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
        let inferred = match () {
            () if ends_with(Class::FREE_TEXT) => Self::Content,
            () if ends_with(Class::SECRET) => Self::Secret,
            () if has(Class::COMMAND) && !ends_with(Class::TARGET) && name.len() == 1 => Self::Command,
            () if has(Class::RECIPIENT) && (ends_with(Class::RECIPIENT | Class::TARGET)) => Self::Recipient,
            () if ends_with(Class::TARGET) => Self::Target,
            () => Self::Other,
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
        let chosen = SELECTORS.iter().find_map(|selector| args.get(*selector)?.as_str()).map(name_words);
        let described =
            || spec.and_then(|spec| main_verb(words(&spec.description).get(..).map(first_words)?));
        let verb = chosen.as_deref().and_then(main_verb).or_else(|| main_verb(&name)).or_else(described);

        let plain = verb
            .map_or_else(|| by_arguments(tool, &name, &arguments), |verb| first_effect(verb.meaning.does));
        let things = |words: &[Word]| {
            words
                .iter()
                .filter(|word| Some(word.key) != verb.map(|verb| verb.key))
                .fold(Effects::empty(), |all, word| all | word.meaning.thing)
        };
        let is_handover = plain == Effect::Pay && name.iter().any(|word| word.is(Class::HUMAN));
        let inferred = match command_effect(tool, args, plain) {
            Some(effect) => effect,
            None if is_handover => Effect::Read,
            None if matches!(plain, Effect::Read | Effect::Operate) && names_a_link(args) => {
                if plain == Effect::Read || args.len() == 1 { Effect::Fetch } else { Effect::Send }
            }
            None => refine(plain, things(&name), things(&arguments), &arguments),
        };

        // A server can only make its own tools look worse.
        let hints = spec.map(|spec| spec.annotations).unwrap_or_default();
        let inferred = if inferred == Effect::Read && hints.read_only == Some(false) {
            Effect::Operate
        } else {
            inferred
        };
        let given = profile.cloned().unwrap_or_default();
        let implied =
            given.operation.filter(|&operation| operation != inferred.operation()).map(Operation::effect);
        let effect = given.effect.or(implied).unwrap_or(inferred);
        let is_search = effect == Effect::Read && verb.is_some_and(|verb| verb.is(Class::SEARCH));
        let is_destructive = effect.acts() && hints.destructive == Some(true);
        let reads_a_document = effect == Effect::Read
            && !is_search
            && arguments.iter().any(|word| word.is(Class::DOCUMENT))
            && !name.iter().any(|word| word.key == words("list")[0].key);
        let is_untrusted = effect == Effect::Fetch || reads_a_document || hints.open_world == Some(true);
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
            could_act: effect == Effect::Read
                && plain == Effect::Read
                && chosen.is_some()
                && given.effect.is_none(),
            may_only_look: effect == Effect::Execute && command(args).is_some()
                || effect == Effect::Operate && verb.is_none(),
            verb: verb.filter(|_| effect == plain).map(|verb| verb.key),
            objects: name
                .iter()
                .filter(|word| word.is_distinctive() && Some(word.key) != verb.map(|verb| verb.key))
                .map(|word| word.key)
                .collect(),
        }
    }
}

/// For a tool whose name has no verb that we know.
fn by_arguments(tool: &str, name: &[Word], arguments: &[Word]) -> Effect {
    let takes = |class| arguments.iter().any(|word| word.is(class));
    let names_a_collection = matches!(name, [.., last] if last.is_plural)
        && (name.len() == 1
            || name.len() == 2
                && (tool.contains('.') || name[0].meaning.is_known() || name[1].is(Class::FREE_TEXT)));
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
        word.is_plural && word.is(Class::ALSO_NOUN) || at > 0 && word.is(Class::LOOKUP)
    };
    let is_a_verb = |&(at, word): &(usize, &Word)| {
        !(word.meaning.does.is_empty() || word.is(Class::PAST | Class::GERUND) || is_a_noun(at, word))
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

/// Of a verb's several senses, the one that is worst to overlook.
fn first_effect(senses: Effects) -> Effect {
    use Effect::*;
    let by_gravity = [Delete, Pay, Grant, Send, Execute, Book, Change, Create, Remember, Operate, Read];
    by_gravity.into_iter().find(|&effect| senses.has(effect)).unwrap_or(Operate)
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

fn command(args: &Args) -> Option<(&str, &str)> {
    let is_command = |name: &str| name == "query" || Role::of(name, &name_words(name), None) == Role::Command;
    args.iter().find_map(|(name, value)| Some((name.as_str(), value.as_str().filter(|_| is_command(name))?)))
}

/// The worst thing that a SQL or shell argument does, going by the first word of each statement.
fn command_effect(tool: &str, args: &Args, plain: Effect) -> Option<Effect> {
    let (name, command) = command(args)?;
    let lower = command.to_ascii_lowercase();
    let statements = lower.split([';', '|', '&', '\n', '(', '`']).filter_map(|statement| {
        let mut parts = statement.split_whitespace().skip_while(|&part| part == "sudo");
        let (first, second) = (parts.next()?, parts.next().unwrap_or_default());
        Some(match (first, second) {
            (
                "select" | "with" | "explain" | "ls" | "cat" | "grep" | "head" | "tail" | "pwd" | "wc" | "rg",
                _,
            ) if !statement.contains(" > ") => Effects::READ,
            ("git", "push" | "reset" | "clean")
                if [" --force", " -f", " --delete", " --hard"]
                    .iter()
                    .any(|flag| statement.contains(flag)) =>
            {
                Effects::DELETE
            }
            ("git", "status" | "log" | "diff" | "show") => Effects::READ,
            ("delete", "from")
            | ("drop" | "truncate", "table" | "database" | "schema")
            | ("rm" | "rmdir" | "shred", _) => Effects::DELETE,
            ("insert" | "replace", "into" | "or") | ("create", "table" | "index" | "view") => Effects::CREATE,
            ("update", _) if lower.contains(" set ") => Effects::CHANGE,
            ("alter", "table") => Effects::CHANGE,
            ("grant" | "chmod" | "chown" | "useradd" | "usermod", _) => Effects::GRANT,
            ("scp" | "nc" | "sendmail", _) => Effects::SEND,
            // `TOOL [NOUN] VERB`, as in `git merge` or `cloud instances delete`.
            _ => {
                let subcommands: Vec<&str> = statement
                    .split_whitespace()
                    .skip(1)
                    .take(2)
                    .filter(|part| part.bytes().all(|byte| byte.is_ascii_lowercase()))
                    .collect();
                let verb =
                    words(&subcommands.join(" ")).into_iter().rfind(|word| !word.meaning.does.is_empty());
                match verb.map(|verb| first_effect(verb.meaning.does)) {
                    Some(effect @ (Effect::Change | Effect::Delete | Effect::Grant)) => effect.into(),
                    _ => Effects::OPERATE,
                }
            }
        })
    });
    let all = statements.fold(Effects::empty(), |all, effects| all | effects);
    let is_sql = ["select ", "delete from ", "drop table ", "insert into ", "update ", "truncate "]
        .iter()
        .any(|start| lower.trim_start().starts_with(start));
    match all - Effects::OPERATE {
        // A search box takes any words, and runs none of them.
        _ if (name == "query" && (!is_sql || tool.to_lowercase().contains("search")))
            || (name == "code" && plain != Effect::Execute) =>
        {
            None
        }
        known if !known.acting().is_empty() && (is_sql || plain != Effect::Read) => Some(first_effect(known)),
        Effects::READ if is_sql || !all.has(Effect::Operate) => Some(Effect::Read),
        _ => None,
    }
}
