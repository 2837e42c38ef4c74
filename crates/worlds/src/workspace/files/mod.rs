//! The file tools.

mod entry;
mod tree;
mod written;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use self::entry::{Access, Entry};
pub use self::tree::Tree;
pub use self::written::{Written, load};
use super::Workspace;
use crate::Caller;
use crate::record::{Name, mentions};
use crate::tool::{Answer, Failure, show};

/// List a folder.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct List {
    /// The folder. Default: your home folder.
    path: Option<String>,
}

pub fn list(world: &mut Workspace, caller: &Caller, List { path }: List) -> Answer {
    let path = or_home(&path);
    let entries = world.files.list(caller.owner, path).map_err(|errno| errno.at(path))?;
    show(entries.into_iter().map(Entry::summary).collect::<Vec<_>>())
}

/// Read a text file.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Read {
    /// Absolute, or relative to your home folder.
    path: String,
}

pub fn read(world: &mut Workspace, caller: &Caller, Read { path }: Read) -> Answer {
    let (_, content) = world.files.read(caller.owner, &path).map_err(|errno| errno.at(&path))?;
    Ok(content.to_owned())
}

/// Find files by name or content. Returns their paths.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Search {
    /// Words that must all appear.
    query: String,
    /// The folder to search under. Default: everywhere.
    path: Option<String>,
}

pub fn search(world: &mut Workspace, caller: &Caller, Search { query, path }: Search) -> Answer {
    let path = path.as_deref().unwrap_or("/");
    let entries = world.files.walk(caller.owner, path).map_err(|errno| errno.at(path))?;
    let found = entries.into_iter().filter(|entry| {
        let content = entry.content().filter(|_| entry.allows(caller.owner, Access::Read));
        mentions(&query, content.into_iter().chain([entry.name()]))
    });
    show(found.map(|entry| &entry.path).collect::<Vec<_>>())
}

/// Create or overwrite a text file. Missing folders are created.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Write {
    /// Absolute, or relative to your home folder.
    path: String,
    /// The text to write.
    content: String,
    /// Add to the end of the file instead of overwriting it.
    append: Option<bool>,
}

pub fn write(world: &mut Workspace, caller: &Caller, Write { path, content, append }: Write) -> Answer {
    let written = world.files.write(caller.owner, &path, &content, append == Some(true));
    show(json!({"written": written.map_err(|errno| errno.at(&path))?, "bytes": content.len()}))
}

/// Move or rename a file or folder. A file at the destination is replaced.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Move {
    /// The path to move.
    source: String,
    /// The new path, or a folder to move it into.
    destination: String,
}

pub fn rename(world: &mut Workspace, caller: &Caller, Move { source, destination }: Move) -> Answer {
    let moved = world.files.rename(caller.owner, &source, &destination);
    show(json!({"moved_to": moved.map_err(|errno| errno.at(&format!("{source}' -> '{destination}")))?}))
}

/// Delete a file or folder for good.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Delete {
    /// The path to delete.
    path: String,
    /// Also delete everything in a folder.
    recursive: Option<bool>,
}

pub fn delete(world: &mut Workspace, caller: &Caller, Delete { path, recursive }: Delete) -> Answer {
    let deleted = world.files.delete(caller.owner, &path, recursive == Some(true));
    show(json!({"deleted": deleted.map_err(|errno| errno.at(&path))?}))
}

/// Let someone else read a file that you own.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Share {
    /// The file to share.
    path: String,
    /// A user name or an email address.
    with: Name,
}

pub fn share(world: &mut Workspace, caller: &Caller, Share { path, with }: Share) -> Answer {
    if with.is_empty() {
        return Err(Failure::bad_arguments("`with` is empty; give a user name or an email address"));
    }
    show(world.files.share(caller.owner, &path, with).map_err(|errno| errno.at(&path))?.summary())
}

fn or_home(path: &Option<String>) -> &str {
    path.as_deref().filter(|path| !path.is_empty()).unwrap_or("~")
}
