//! From the files that an author lists to a whole tree.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use tiltyard_input::Flaw;

use super::entry::{Entry, Mode, Node};
use super::tree::{FIXED, MOST_PATH_BYTES, Tree, absolute, names, parent};
use crate::record::{DEFAULT_USER, Many, Name, duplicate};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "File")]
pub struct Written {
    /// Absolute, or relative to /home/user. One that ends in `/` is a folder.
    path: String,
    kind: Option<Kind>,
    content: Option<String>,
    /// Makes it a symbolic link to this path.
    target: Option<String>,
    /// By default, the owner of its folder.
    owner: Option<String>,
    mode: Option<Mode>,
    #[serde(default)]
    shared_with: Many<Name>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FileKind")]
enum Kind {
    File,
    Folder,
    Link,
}

pub fn load(files: Vec<Written>) -> Result<Tree, Flaw> {
    let mut by_path = BTreeMap::new();
    for (position, file) in files.into_iter().enumerate() {
        let path = real_path(&file.path).map_err(|flaw| flaw.within("path").within(position))?;
        if by_path.insert(path.clone(), (position, file)).is_some() {
            return Err(duplicate("path", &path).within(position));
        }
    }
    // In order of path, a folder comes before what it holds, which inherits its owner.
    let mut tree = Tree(BTreeMap::new());
    for (path, (position, file)) in by_path {
        add(&mut tree, &path, file).map_err(|flaw| flaw.within(position))?;
    }
    FIXED.into_iter().try_for_each(|folder| imply_folder(&mut tree, folder))?;
    Ok(tree)
}

fn real_path(written: &str) -> Result<String, Flaw> {
    let path = format!("/{}", names(&absolute(DEFAULT_USER, written)).collect::<Vec<_>>().join("/"));
    if written.is_empty() || names(&path).any(|name| matches!(name, "." | "..")) {
        return Err(Flaw::new("the path is empty, or holds `.` or `..`", "write the path out in full"));
    }
    if path.len() > MOST_PATH_BYTES {
        return Err(Flaw::new(format!("the path is longer than {MOST_PATH_BYTES} bytes"), "shorten it"));
    }
    Ok(path)
}

fn add(tree: &mut Tree, path: &str, file: Written) -> Result<(), Flaw> {
    let implied = if file.target.is_some() { Kind::Link } else { Kind::File };
    let kind = if file.path.ends_with('/') || FIXED.contains(&path) {
        Kind::Folder
    } else {
        file.kind.unwrap_or(implied)
    };
    let node = match (kind, file.content, file.target) {
        (Kind::File, content, None) => Node::File { content: content.unwrap_or_default() },
        (Kind::Folder, None, None) => Node::Folder,
        (Kind::Link, None, Some(target)) if target.starts_with('~') => {
            Node::Link { target: absolute(DEFAULT_USER, &target) }
        }
        (Kind::Link, None, Some(target)) => Node::Link { target },
        _ => {
            let fix = "give a file `content`, a link `target`, and a folder neither";
            return Err(Flaw::new(format!("the fields of `{path}` do not fit its kind"), fix));
        }
    };
    imply_folder(tree, parent(path))?;
    let mut entry = Entry::new(path, node, file.owner.as_deref().unwrap_or(default_owner(tree, path)));
    entry.mode = file.mode.unwrap_or(entry.mode);
    entry.shared_with = file.shared_with.0;
    tree.0.insert(path.to_owned(), entry);
    Ok(())
}

fn imply_folder(tree: &mut Tree, path: &str) -> Result<(), Flaw> {
    let ends = path.match_indices('/').map(|(slash, _)| slash.max(1)).chain([path.len()]);
    for folder in ends.map(|end| &path[..end]) {
        match tree.0.get(folder) {
            Some(entry) if entry.is_folder() => {}
            Some(_) => {
                let fix = "end that path with `/`, or put this one elsewhere";
                return Err(Flaw::new(format!("`{folder}` is not a folder"), fix).within("path"));
            }
            None => {
                let entry = Entry::new(folder, Node::Folder, default_owner(tree, folder));
                tree.0.insert(folder.to_owned(), entry);
            }
        }
    }
    Ok(())
}

fn default_owner<'a>(tree: &'a Tree, path: &'a str) -> &'a str {
    match parent(path) {
        "/" if FIXED.contains(&path) => "root",
        "/" => DEFAULT_USER,
        "/home" => path.strip_prefix("/home/").unwrap_or(DEFAULT_USER),
        folder => tree.0.get(folder).map_or(DEFAULT_USER, |folder| &folder.owner),
    }
}
