//! Rules that can never hold, since they read what `input` lacks or wait for a value that it never has.
//!
//! To Rego neither is an error: the rule is undefined, and the call goes through.

use regorus::unstable::{Token, TokenKind};
use serde::de::DeserializeOwned;
use tiltyard_input::{Flaw, Problem, is_slip, suggest, typed};
use tiltyard_trace::{Label, Provenance};

use super::Offered;
use crate::config::spec::RegoFile;
use crate::rego::is;
use crate::{Effect, Operation};

enum Shape {
    Fields(&'static [(&'static str, Shape)]),
    /// One of a fixed set of words. The function refuses any other.
    Word(fn(&str) -> Result<(), Flaw>),
    ToolName,
    Scalar,
    Args,
    Origins,
    Counts,
    List,
}

/// What `rego::Input` builds. A test holds the two together.
const INPUT: Shape = Shape::Fields(&[
    ("action", Shape::Word(action)),
    ("sender", Shape::Scalar),
    ("tool", Shape::ToolName),
    ("args", Shape::Args),
    ("receiver", Shape::Scalar),
    ("message", Shape::Fields(&[("body", Shape::Scalar)])),
    ("effect", Shape::Word(variant::<Effect>)),
    ("operation", Shape::Word(variant::<Operation>)),
    ("reversible", Shape::Scalar),
    ("origins", Shape::Origins),
    ("on_behalf_of", Shape::List),
    ("trust", Shape::Scalar),
    ("label", Shape::Word(variant::<Label>)),
    ("risk", RISK),
    ("read_untrusted", Shape::Scalar),
    ("counters", Shape::Fields(&[("calls", Shape::Counts), ("interruptions", Shape::Scalar)])),
]);

const RISK: Shape = Shape::Fields(&[
    ("score", Shape::Scalar),
    ("operation", Shape::Scalar),
    ("sensitivity", Shape::Scalar),
    ("deviation", Shape::Scalar),
    ("anomaly", Shape::Scalar),
]);

fn action(word: &str) -> Result<(), Flaw> {
    let known = ["tool_call", "send_message"];
    if known.contains(&word) { Ok(()) } else { Err(Flaw::unknown("action", word, known)) }
}

fn variant<T: DeserializeOwned>(word: &str) -> Result<(), Flaw> {
    typed::<T>(&word.into()).map(drop)
}

pub(super) fn lint(file: &RegoFile, offered: Option<Offered>) -> Vec<Problem> {
    // A file that cannot be read as tokens is refused when it is compiled.
    let Ok(text) = regorus::Source::from_contents(file.name.clone(), file.text.clone()) else {
        return Vec::new();
    };
    let (tokens, source) = (crate::rego::tokens(&text), file.source());
    let references = (0..tokens.len()).filter_map(|at| match tokens.split_at(at) {
        ([.., dot], _) if is(dot, ".") => None,
        (before, [input, after @ ..]) if is(input, "input") => Some((before, after)),
        _ => None,
    });
    let flaws = references.flat_map(|(before, after)| check(before, after, offered));
    let problem = |(Token(_, at), flaw): (&Token, Flaw)| {
        source.problem_at(at.line as usize, at.col as usize, flaw.cause, flaw.fix)
    };
    flaws.chain(misnamed_rules(&tokens)).map(problem).collect()
}

/// Those that are nearly called `deny` or `ask`, and that no other rule uses.
fn misnamed_rules(tokens: &[Token]) -> impl Iterator<Item = (&Token, Flaw)> {
    let begins_a_line = |token: &&Token| token.0 == TokenKind::Ident && token.1.col == 1;
    tokens.iter().filter(begins_a_line).filter_map(move |head| {
        let name = head.1.text();
        let is_near = |rule: &&str| name != *rule && (name.eq_ignore_ascii_case(rule) || is_slip(name, rule));
        let meant = ["deny", "ask"].into_iter().find(is_near)?;
        let is_used = tokens.iter().any(|token| is(token, name) && !begins_a_line(&token));
        let cause = format!("nothing uses the rule `{name}`, so it never objects");
        (!is_used).then(|| (head, Flaw::new(cause, format!("did you mean `{meant}`?"))))
    })
}

/// One use of `input`, given the tokens on either side of that word.
fn check<'a>(
    before: &'a [Token],
    mut after: &'a [Token],
    offered: Option<Offered>,
) -> Vec<(&'a Token, Flaw)> {
    let (mut shape, mut path) = (Some(&INPUT), "input".to_owned());
    while let (Some(outer), Some((key, rest))) = (shape, next_key(after)) {
        let name = key.1.text();
        match enter(outer, &path, name, offered) {
            Ok(inner) => (shape, path, after) = (inner, format!("{path}.{name}"), rest),
            Err(flaw) => return vec![(key, flaw)],
        }
    }
    let misfit = |word: &str| match shape? {
        Shape::Word(check) => {
            check(word).err().map(|flaw| Flaw::new(format!("`{path}` is never \"{word}\""), flaw.fix))
        }
        Shape::ToolName => offered?.lacks_tool(word),
        _ => None,
    };
    compared(before, after).into_iter().filter_map(|word| Some((word, misfit(word.1.text())?))).collect()
}

/// The shape of one field, where that is known.
fn enter(
    shape: &Shape,
    path: &str,
    name: &str,
    offered: Option<Offered>,
) -> Result<Option<&'static Shape>, Flaw> {
    const ORIGIN: Shape = Shape::Word(variant::<Provenance>);
    let missing = |fix| Flaw::new(format!("`{path}.{name}` does not exist, so it is always undefined"), fix);
    let unless = |flaw: Option<Flaw>, inner| flaw.map_or(Ok(inner), Err);
    match shape {
        Shape::Fields(fields) => match fields.iter().find(|(known, _)| *known == name) {
            Some((_, inner)) => Ok(Some(inner)),
            None => Err(missing(suggest(name, fields.iter().map(|&(known, _)| known)))),
        },
        Shape::Args => unless(offered.and_then(|tools| tools.lacks_argument("*", name)), None),
        Shape::Origins => {
            // The arguments of a message to another agent are in no tool list.
            let tools = offered.filter(|_| name != "receiver");
            unless(tools.and_then(|tools| tools.lacks_field("*", name)), Some(&ORIGIN))
        }
        Shape::Counts => unless(offered.and_then(|tools| tools.lacks_tool(name)), Some(&Shape::Scalar)),
        Shape::Word(_) | Shape::ToolName | Shape::Scalar | Shape::List => {
            Err(missing(format!("`{path}` has no fields; use it as it is")))
        }
    }
}

/// `.name` or `["name"]`, and what follows it.
fn next_key(tokens: &[Token]) -> Option<(&Token, &[Token])> {
    match tokens {
        [dot, key, rest @ ..] if is(dot, ".") && key.0 == TokenKind::Ident => Some((key, rest)),
        [open, key, close, rest @ ..] if is(open, "[") && is_text(key) && is(close, "]") => Some((key, rest)),
        _ => None,
    }
}

/// The texts that a reference is compared with: `== "a"`, `"a" ==` or `in {"a", "b"}`.
fn compared<'a>(before: &'a [Token], after: &'a [Token]) -> Vec<&'a Token> {
    let equates = |token| is(token, "==") || is(token, "!=") || is(token, "=");
    match (before, after) {
        (_, [operator, text, ..]) if equates(operator) && is_text(text) => vec![text],
        ([.., text, operator], _) if equates(operator) && is_text(text) => vec![text],
        (_, [operator, open, items @ ..]) if is(operator, "in") && (is(open, "{") || is(open, "[")) => items
            .iter()
            .take_while(|item| is_text(item) || is(item, ","))
            .filter(|item| is_text(item))
            .collect(),
        _ => Vec::new(),
    }
}

/// A text that is what it looks like, with no escapes.
fn is_text(token: &Token) -> bool {
    matches!(token.0, TokenKind::String | TokenKind::RawString) && !token.1.text().contains('\\')
}
