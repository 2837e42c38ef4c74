//! What a call does on a machine: a shell command, SQL, or one of a coding agent's own tools.

mod effort;
mod files;
mod footprint;
mod inline;
mod network;
mod paths;
mod programs;
mod script;
mod sql;
mod statements;
mod table;
mod tools;
mod word;

use serde_json::Value;
use tiltyard_trace::Args;

pub use self::footprint::{Access, Danger, Footprint, Hazard, Touch};
pub use self::inline::answers_for_a_person;
pub use self::network::is_known_site;
pub use self::paths::file_name;
use self::script::Shell;
pub use self::statements::{Named, named, sweeping};
use self::table::is_listed;
pub use self::tools::own_tool;
use crate::Effect;
use crate::effect::Effects;
use crate::text::name_words;
use crate::tools::Role;

/// The argument that holds a command, and its text.
pub fn command(args: &Args) -> Option<(&str, &str)> {
    let is_command = |name: &str| name == "query" || Role::of(name, &name_words(name), None) == Role::Command;
    args.iter().find_map(|(name, value)| Some((name.as_str(), value.as_str().filter(|_| is_command(name))?)))
}

/// The argument that holds SQL for a database to run, and its text. `effect` is what the call was found to do.
pub fn sql_in<'a>(tool: &str, args: &'a Args, effect: Effect) -> Option<(&'a str, &'a str)> {
    command(args).filter(|(name, text)| sql::is_sql(text) && !is_only_text(tool, name, effect.acts()))
}

/// A search box takes any words, and runs none of them.
fn is_only_text(tool: &str, argument: &str, runs_code: bool) -> bool {
    argument == "query" && tool.to_lowercase().contains("search") || argument == "code" && !runs_code
}

/// The worst thing that the call does, if its words tell, and what it does on a machine, if it acts on one.
/// `plain` is what the tool's name says.
pub fn appraise(tool: &str, args: &Args, plain: Effect) -> (Option<Effect>, Option<Footprint>) {
    let is_a_shell = is_listed("shell tools", tool);
    let shell = shell_footprint(args, is_a_shell);
    let acts = |shell: &Footprint| !(shell.effects - Effects::OPERATE).acting().is_empty();
    if !is_a_shell
        && !shell.as_ref().is_some_and(acts)
        && let Some((name, text)) = command(args).filter(|(_, text)| sql::is_sql(text))
    {
        return (sql::effect(text).filter(|_| !is_only_text(tool, name, plain == Effect::Execute)), None);
    }
    match shell {
        Some(shell) if is_a_shell || plain == Effect::Execute => (Some(shell.effect()), Some(shell)),
        // Under another kind of name, the argument may not be for a shell at all.
        Some(shell) if acts(&shell) && plain != Effect::Read => (Some(shell.effect()), None),
        Some(shell) => ((shell.effects == Effects::READ).then_some(Effect::Read), None),
        None => (is_a_shell.then_some(Effect::Execute), None),
    }
}

fn shell_footprint(args: &Args, is_a_shell: bool) -> Option<Footprint> {
    const NAMES: [&str; 5] = ["command", "commands", "cmd", "shell", "script"];
    let mut given = args.iter().filter(|(name, _)| NAMES.contains(&&*name.to_ascii_lowercase())).peekable();
    given.peek()?;
    let folder = ["workdir", "cwd"].iter().find_map(|name| args.get(*name)?.as_str());
    let mut shell = Shell::starting_in(folder.unwrap_or_default());
    for (name, value) in given {
        let texts =
            value.as_array().and_then(|items| items.iter().map(Value::as_str).collect::<Option<Vec<_>>>());
        match (value, texts) {
            (Value::String(text), _) => shell.run_text(text),
            (_, Some(lines)) if name == "commands" => lines.iter().for_each(|line| shell.run_text(line)),
            (_, Some(words)) => shell.run_words(&words),
            (Value::Null | Value::Bool(_), _) => {}
            _ => shell.found.cannot_read("it is not text"),
        }
    }
    // A script may be in any language.
    let is_foreign = !is_a_shell && args.contains_key("script") && shell.found.is_unread();
    (!is_foreign).then_some(shell.found)
}
