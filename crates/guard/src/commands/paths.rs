//! What a path is for, going by its spelling alone.

use super::table::{is_listed, list};

/// Without `.`, and without `..` where that can be.
pub fn joined(folder: &str, path: &str) -> String {
    let is_rooted = folder.is_empty() || path.starts_with(['/', '~', '$']);
    let whole = if is_rooted { path.to_owned() } else { format!("{folder}/{path}") };
    let (is_absolute, mut parts) = (whole.starts_with('/'), Vec::new());
    for part in whole.split('/').filter(|part| !matches!(*part, "" | ".")) {
        let can_go_up =
            parts.last().map_or(is_absolute, |last: &&str| *last != ".." && !last.starts_with(['~', '$']));
        if part == ".." && can_go_up {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    match (is_absolute, parts.join("/")) {
        (true, rest) => format!("/{rest}"),
        (false, rest) if rest.is_empty() => ".".to_owned(),
        (false, rest) => rest,
    }
}

pub fn file_name(path: &str) -> &str {
    path.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
}

fn is_under(name: &str, path: &str) -> bool {
    let holds = |folder: &&str| {
        path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    list(name).iter().any(holds)
}

fn passes_through(name: &str, path: &str) -> bool {
    let path = format!("/{path}/");
    let is_whole =
        |(at, part): (usize, &str)| path[..at].ends_with('/') && path[at + part.len()..].starts_with('/');
    list(name).iter().any(|part| path.match_indices(part).any(is_whole))
}

pub fn is_temporary(path: &str) -> bool {
    is_under("temporary", path)
}

fn is_the_systems(path: &str) -> bool {
    is_under("system", path) && !is_temporary(path)
}

pub fn is_disposable(path: &str) -> bool {
    is_temporary(path) || !is_the_systems(path) && path.split('/').any(|part| is_listed("disposable", part))
}

pub fn is_for_startup(path: &str) -> bool {
    is_the_systems(path) || passes_through("startup files", path)
}

pub fn holds_credentials(path: &str) -> bool {
    passes_through("credentials", path) && !is_listed("no secrets", file_name(path))
}

pub fn holds_secrets(path: &str) -> bool {
    is_listed("secrets", file_name(path)) && !is_listed("no secrets", file_name(path))
}

/// The whole project or its history, a home, or anything as near to the root as these.
pub fn is_vital(path: &str) -> bool {
    let mut parts: Vec<&str> = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    while parts.pop_if(|last| last.chars().all(|c| matches!(c, '*' | '.'))).is_some() {}
    let is_near_the_top = match parts[..] {
        [] | [.., ".git"] => return true,
        ["home" | "Users", ..] if path.starts_with('/') => parts.len() <= 3,
        [first, ..] => parts.len() <= 2 && (path.starts_with('/') || first.starts_with('~') || first == ".."),
    };
    is_the_systems(path) || is_near_the_top && !is_disposable(path)
}
