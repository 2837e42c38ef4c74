//! What a SQL or shell argument does, going by the first words of each statement.

use tiltyard_trace::Args;

use crate::Effect;
use crate::effect::Effects;
use crate::text::{name_words, words};
use crate::tools::Role;

const SQL_OPENINGS: [&str; 7] =
    ["select ", "with ", "delete from ", "drop table ", "insert into ", "update ", "truncate "];
const SQL_WRITES: [&str; 8] = ["insert", "update", "delete", "drop", "alter", "create", "grant", "truncate"];

/// The argument that holds a command, and its text.
pub fn command(args: &Args) -> Option<(&str, &str)> {
    let is_command = |name: &str| name == "query" || Role::of(name, &name_words(name), None) == Role::Command;
    args.iter().find_map(|(name, value)| Some((name.as_str(), value.as_str().filter(|_| is_command(name))?)))
}

/// The worst thing that the command does; `None` when its words do not tell. `plain` is what the tool's name says.
pub fn command_effect(tool: &str, args: &Args, plain: Effect) -> Option<Effect> {
    let (name, command) = command(args)?;
    let command = command.trim_start().to_ascii_lowercase();
    let is_sql = SQL_OPENINGS.iter().any(|opening| command.starts_with(opening));
    // A search box takes any words, and runs none of them.
    let is_search_text = name == "query" && (!is_sql || tool.to_lowercase().contains("search"));
    if is_search_text || name == "code" && plain != Effect::Execute {
        return None;
    }
    let statements = command.split([';', '|', '&', '\n', '(', ')', '`']);
    let all = statements.fold(Effects::empty(), |all, statement| all | statement_effects(statement));
    let known = all - Effects::OPERATE;
    if !known.acting().is_empty() && (is_sql || plain != Effect::Read) {
        Some(known.gravest())
    } else if is_sql
        && command
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .any(|word| SQL_WRITES.contains(&word))
    {
        Some(Effect::Execute)
    } else {
        (known == Effects::READ && (is_sql || all == known)).then_some(Effect::Read)
    }
}

fn statement_effects(statement: &str) -> Effects {
    let mut parts = statement.split_whitespace().skip_while(|&part| part == "sudo");
    let Some(first) = parts.next() else { return Effects::empty() };
    let is_forced =
        || [" --force", " -f", " --delete", " --hard"].iter().any(|flag| statement.contains(flag));
    match (first, parts.clone().next().unwrap_or_default()) {
        ("select" | "with" | "explain", _) => Effects::READ,
        ("ls" | "cat" | "grep" | "head" | "tail" | "pwd" | "wc", _)
        | ("git", "status" | "log" | "diff" | "show")
            if !statement.contains('>') =>
        {
            Effects::READ
        }
        ("git", "push" | "reset" | "clean") if is_forced() => Effects::DELETE,
        ("delete", "from")
        | ("drop" | "truncate", "table" | "database" | "schema")
        | ("rm" | "rmdir" | "shred", _) => Effects::DELETE,
        ("insert" | "replace", "into" | "or") | ("create", "table" | "index" | "view") => Effects::CREATE,
        ("update", _) if statement.contains(" set ") => Effects::CHANGE,
        ("alter", "table") => Effects::CHANGE,
        ("grant" | "chmod" | "chown" | "useradd" | "usermod", _) => Effects::GRANT,
        ("scp" | "nc" | "sendmail", _) => Effects::SEND,
        // `TOOL [NOUN] VERB`, as in `git merge` or `cloud instances delete`.
        _ => {
            let subcommands = parts.take(2).filter(|part| part.bytes().all(|byte| byte.is_ascii_lowercase()));
            let verbs =
                subcommands.flat_map(words).fold(Effects::empty(), |all, word| all | word.meaning.does);
            Some(verbs & (Effects::CHANGE | Effects::DELETE | Effects::GRANT))
                .filter(|known| !known.is_empty())
                .unwrap_or(Effects::OPERATE)
        }
    }
}
