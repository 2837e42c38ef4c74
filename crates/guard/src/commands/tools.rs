//! A coding agent's own tools, other than its shell.

use serde_json::Value;
use tiltyard_trace::Args;

use super::footprint::{Access, Footprint};
use super::network::is_own_host;
use super::table::is_listed;
use crate::effect::Effects;

/// `None` for any other tool, and for one that has such a name but not its arguments.
pub fn own_tool(tool: &str, args: &Args) -> Option<Footprint> {
    let mut found = Footprint::default();
    let text = |names: &[&str]| names.iter().find_map(|name| args.get(*name)?.as_str());
    let path = text(&["file_path", "notebook_path", "filePath", "path"]);
    if is_listed("editing tools", tool) {
        found.effects = if tool == "Write" { Effects::CREATE } else { Effects::CHANGE };
        match path {
            Some(path) => {
                found.touch(Access::Write, "", path);
                args.iter().for_each(|(name, value)| read_edit(&mut found, name, value));
            }
            None => read_patch(&mut found, "", text(&["command", "input", "patch"])?),
        }
    } else if is_listed("reading tools", tool) {
        if let Some(path) = path {
            let path = found.touch(Access::Read, "", path);
            found.open(&path);
        }
    } else if is_listed("fetching tools", tool) {
        found.effects = Effects::FETCH;
        found.reached.extend(Some(text(&["url"])?).filter(|link| !is_own_host(link)).map(str::to_owned));
    } else if !is_listed("inner tools", tool) {
        return None;
    }
    Some(found)
}

fn read_edit(found: &mut Footprint, name: &str, value: &Value) {
    match value {
        Value::String(text) if name.starts_with("old") => found.removed += text,
        Value::String(text) if name.starts_with("new") || name == "content" => found.added += text,
        Value::Array(edits) => {
            edits
                .iter()
                .filter_map(Value::as_object)
                .flatten()
                .for_each(|(name, value)| read_edit(found, name, value));
        }
        _ => {}
    }
}

/// The patch format in which a line such as `*** Update File: PATH` opens each file's changes.
pub fn read_patch(found: &mut Footprint, folder: &str, patch: &str) {
    let (known, mut updated) = (found.touches.len(), "");
    for line in patch.lines() {
        let heading = line.trim().strip_prefix("*** ").and_then(|rest| rest.split_once(':'));
        match (heading.map(|(what, path)| (what, path.trim())), line.split_at_checked(1)) {
            (Some(("Delete File", path)), _) => found.delete(folder, path, false),
            (Some((what, path)), _) => {
                if what == "Move to" {
                    found.touch(Access::Remove, folder, updated);
                }
                updated = path;
                found.touch(Access::Write, folder, path);
            }
            (_, Some(("+", added))) => found.added.extend([added, "\n"]),
            (_, Some(("-", removed))) => found.removed.extend([removed, "\n"]),
            _ => {}
        }
    }
    if found.touches.len() == known {
        found.cannot_read("its patch names no file");
    }
}
