//! Putting the hook into a host's configuration, and taking it out.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use serde_json::{Map, Value, json};
use tempfile::NamedTempFile;
use tiltyard_import::read_strictly;
use tiltyard_input::{Problem, Source};

use crate::Host;

/// Ends each of our commands, so that we know them again whatever the program is called.
const SIGN: &str = " # tiltyard";
/// For waiting on other hooks of the same session, and on the disk.
const SPARE_TIME: Duration = Duration::from_secs(60);

pub struct Installed {
    pub is_changed: bool,
    /// The file has `disableAllHooks`.
    pub is_disabled: bool,
}

/// Replaces our hooks in the file with this command, or with none. `wait` is how long it may hold a call.
pub fn configure(
    host: Host,
    file: &Path,
    command: Option<&[String]>,
    wait: Duration,
) -> Result<Installed, Problem> {
    let before = read(file)?;
    let misshapen = |what: &str| {
        Problem::new(file.display(), format!("{what}, so the file was left as it is"), "mend it first")
    };
    let mut after = before.clone();
    let hooks = after.entry("hooks").or_insert_with(|| json!({})).as_object_mut();
    let hooks = hooks.ok_or_else(|| misshapen("`hooks` is not an object"))?;

    let failures = (host == Host::ClaudeCode).then_some("PostToolUseFailure");
    for event in ["UserPromptSubmit", "PreToolUse", "PostToolUse"].into_iter().chain(failures).chain(["Stop"])
    {
        let groups = hooks.entry(event).or_insert_with(|| json!([])).as_array_mut();
        let groups = groups.ok_or_else(|| misshapen(&format!("`hooks.{event}` is not a list")))?;
        let place = remove_ours(groups);
        if let Some(command) = command {
            groups.insert(place, json!({"hooks": [handler(event, command, wait)]}));
        }
        if groups.is_empty() {
            hooks.shift_remove(event);
        }
    }
    if hooks.is_empty() {
        after.shift_remove("hooks");
    }
    let installed = Installed {
        is_changed: after != before,
        is_disabled: after.get("disableAllHooks") == Some(&json!(true)),
    };
    if installed.is_changed {
        write(file, &format!("{:#}\n", Value::from(after))).map_err(|fault| {
            Problem::new(
                file.display(),
                format!("cannot be written: {fault}"),
                "check its folder's permissions",
            )
        })?;
    }
    Ok(installed)
}

/// Gives where the first was, since Codex knows the hooks that its user trusts by their places.
fn remove_ours(groups: &mut Vec<Value>) -> usize {
    let is_ours =
        |handler: &Value| handler["command"].as_str().is_some_and(|command| command.ends_with(SIGN));
    let has_ours =
        |group: &Value| group["hooks"].as_array().is_some_and(|handlers| handlers.iter().any(is_ours));
    let place = groups.iter().position(has_ours).unwrap_or(groups.len());
    groups.retain_mut(|group| {
        let had_ours = has_ours(group);
        let Some(handlers) = group.get_mut("hooks").and_then(Value::as_array_mut) else { return true };
        handlers.retain(|handler| !is_ours(handler));
        !(had_ours && handlers.is_empty())
    });
    place
}

/// Hosts let a call run when its hook fails in any way but exit status 2. Older ones do not know `onFailure`.
fn handler(event: &str, command: &[String], wait: Duration) -> Value {
    let line = command.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ");
    let timeout = wait.saturating_add(SPARE_TIME).as_secs();
    match event {
        // Blocking this one would keep the agent working for ever.
        "Stop" => {
            json!({"type": "command", "command": format!("{line} || exit 1{SIGN}"), "timeout": timeout})
        }
        _ => {
            json!({"type": "command", "command": format!("{line} || exit 2{SIGN}"), "timeout": timeout, "onFailure": "block"})
        }
    }
}

fn quoted(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/._-".contains(&byte));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

fn read(file: &Path) -> Result<Map<String, Value>, Problem> {
    const FIX: &str = "mend it first; it was left as it is";
    if file.metadata().is_err_and(|fault| fault.kind() == io::ErrorKind::NotFound) {
        return Ok(Map::new());
    }
    let source = Source::read(file, Source::CONFIG_LIMIT)?;
    match (read_strictly(source.text.as_bytes(), 0), serde_json::from_str::<Value>(&source.text)) {
        _ if source.text.trim().is_empty() => Ok(Map::new()),
        (Ok(Value::Object(settings)), _) => Ok(settings),
        (_, Err(fault)) => Err(source.problem_at(fault.line(), fault.column(), "this is not JSON", FIX)),
        (Err(cause), _) => Err(Problem::new(file.display(), cause, FIX)),
        (Ok(_), _) => Err(Problem::new(file.display(), "it does not hold a JSON object", FIX)),
    }
}

/// Whole or not at all, through any link, and as private as it was.
fn write(file: &Path, text: &str) -> io::Result<()> {
    let file = file.canonicalize().or_else(|_| std::path::absolute(file))?;
    let folder = file.with_file_name("");
    fs::create_dir_all(&folder)?;
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    if let Ok(old) = file.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(file).map(drop).map_err(io::Error::from)
}
