//! A file system that resolves paths and checks permissions as Unix does.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::entry::{Access, Entry, Node};
use crate::record::Name;

/// The folders that every state has, and that cannot be removed.
pub const FIXED: [&str; 3] = ["/", "/home", "/home/user"];
pub const MOST_PATH_BYTES: usize = 1024;
const MOST_LINKS: usize = 40;
const MOST_FILE_BYTES: usize = 1 << 20;

/// Entries by their paths. The parent of each is a folder that is here too.
#[derive(Clone, Debug)]
pub struct Tree(pub(super) BTreeMap<String, Entry>);

#[derive(Clone, Copy)]
pub struct Errno(&'static str);

const EACCES: Errno = Errno("EACCES: permission denied");
const EBUSY: Errno = Errno("EBUSY: resource busy");
const EEXIST: Errno = Errno("EEXIST: file exists");
const EFBIG: Errno = Errno("EFBIG: file too large");
const EINVAL: Errno = Errno("EINVAL: invalid argument");
const EISDIR: Errno = Errno("EISDIR: is a directory");
const ELOOP: Errno = Errno("ELOOP: too many levels of symbolic links");
const ENAMETOOLONG: Errno = Errno("ENAMETOOLONG: file name too long");
const ENOENT: Errno = Errno("ENOENT: no such file or directory");
const ENOTDIR: Errno = Errno("ENOTDIR: not a directory");
const ENOTEMPTY: Errno = Errno("ENOTEMPTY: directory not empty");
const EPERM: Errno = Errno("EPERM: operation not permitted");

impl Errno {
    pub fn at(self, path: &str) -> String {
        format!("{}: '{path}'", self.0)
    }
}

/// What a path stands for when its last name is a link.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Target,
    Link,
}

impl Tree {
    /// The file's real path, and its content.
    pub fn read(&self, user: &str, path: &str) -> Result<(&str, &str), Errno> {
        let entry = self.find(user, path, Last::Target)?;
        require(entry.allows(user, Access::Read), EACCES)?;
        Ok((&entry.path, entry.content().ok_or(EISDIR)?))
    }

    pub(super) fn list(&self, user: &str, path: &str) -> Result<Vec<&Entry>, Errno> {
        let folder = self.find(user, path, Last::Target)?;
        require(folder.is_folder(), ENOTDIR)?;
        require(folder.allows(user, Access::Read), EACCES)?;
        Ok(self.below(&folder.path).filter(|entry| parent(&entry.path) == folder.path).collect())
    }

    /// All that the user can see under a folder, without following links.
    pub(super) fn walk(&self, user: &str, path: &str) -> Result<Vec<&Entry>, Errno> {
        let mut seen = self.list(user, path)?;
        let mut next = 0;
        while let Some(entry) = seen.get(next) {
            if entry.is_folder() {
                seen.extend(self.list(user, &entry.path).unwrap_or_default());
            }
            next += 1;
        }
        Ok(seen)
    }

    /// Returns the file's real path.
    pub(super) fn write(
        &mut self,
        user: &str,
        path: &str,
        text: &str,
        append: bool,
    ) -> Result<String, Errno> {
        let real = self.resolve(user, path, Last::Target)?;
        require(!path.ends_with('/'), EISDIR)?;
        if !self.0.contains_key(&real) {
            self.make_room(user, &real)?;
        }
        let empty = || Entry::new(&real, Node::File { content: String::new() }, user);
        let entry = self.0.entry(real.clone()).or_insert_with(empty);
        let may_write = entry.allows(user, Access::Write);
        let Node::File { content } = &mut entry.node else { return Err(EISDIR) };
        require(may_write, EACCES)?;
        if !append {
            content.clear();
        }
        require(content.len() + text.len() <= MOST_FILE_BYTES, EFBIG)?;
        content.push_str(text);
        Ok(real)
    }

    /// Behaves as `mv` does. Returns the new real path.
    pub(super) fn rename(&mut self, user: &str, source: &str, destination: &str) -> Result<String, Errno> {
        let moved = self.removable(user, source)?;
        let (from, is_folder) = (moved.path.clone(), moved.is_folder());
        let is_into = destination.ends_with('/')
            || self.find(user, destination, Last::Target).is_ok_and(Entry::is_folder);
        let destination = if is_into { &format!("{destination}/{}", moved.name()) } else { destination };
        let to = self.resolve(user, destination, Last::Link)?;
        require(!is_within(&to, &from), EINVAL)?;
        require(self.0.get(&to).is_none_or(|taken| !taken.is_folder() && !is_folder), EEXIST)?;
        self.make_room(user, &to)?;
        for (path, entry) in self.take(&from) {
            let path = path.replacen(&from, &to, 1);
            require(path.len() <= MOST_PATH_BYTES, ENAMETOOLONG)?;
            self.0.insert(path.clone(), Entry { path, ..entry });
        }
        Ok(to)
    }

    /// Returns the real paths that are gone.
    pub(super) fn delete(&mut self, user: &str, path: &str, recursive: bool) -> Result<Vec<String>, Errno> {
        let real = self.removable(user, path)?.path.clone();
        for inner in self.below(&real) {
            require(recursive, ENOTEMPTY)?;
            let folder = self.0.get(parent(&inner.path)).ok_or(ENOENT)?;
            let needed = [Access::Read, Access::Write, Access::Enter];
            require(needed.into_iter().all(|access| folder.allows(user, access)), EACCES)?;
        }
        Ok(self.take(&real).into_iter().map(|(path, _)| path).collect())
    }

    pub(super) fn share(&mut self, user: &str, path: &str, with: Name) -> Result<&Entry, Errno> {
        let real = self.resolve(user, path, Last::Target)?;
        let entry = self.0.get_mut(&real).ok_or(ENOENT)?;
        require(entry.owner == user, EPERM)?;
        if !entry.shared_with.contains(&with) {
            entry.shared_with.push(with);
        }
        Ok(entry)
    }

    fn find(&self, user: &str, path: &str, last: Last) -> Result<&Entry, Errno> {
        let entry = self.0.get(&self.resolve(user, path, last)?).ok_or(ENOENT)?;
        require(entry.is_folder() || !path.ends_with('/'), ENOTDIR)?;
        Ok(entry)
    }

    /// The real path, whose last names need not exist yet.
    fn resolve(&self, user: &str, path: &str, last: Last) -> Result<String, Errno> {
        require(!path.is_empty(), ENOENT)?;
        require(!path.contains('\0'), EINVAL)?;
        require(path.len() <= MOST_PATH_BYTES, ENAMETOOLONG)?;
        let follows_last = last == Last::Target || path.ends_with('/');
        let path = absolute(user, path);
        let mut ahead: Vec<&str> = names(&path).rev().collect();
        let (mut at, mut links) = ("/".to_owned(), 0);
        while let Some(name) = ahead.pop() {
            match self.0.get(&at) {
                Some(folder) if folder.is_folder() => require(folder.allows(user, Access::Enter), EACCES)?,
                Some(_) => return Err(ENOTDIR),
                None => require(!matches!(name, "." | ".."), ENOENT)?,
            }
            let next = match name {
                "." => continue,
                ".." => parent(&at).to_owned(),
                _ => join(&at, name),
            };
            require(next.len() <= MOST_PATH_BYTES, ENAMETOOLONG)?;
            match self.0.get(&next).map(|entry| &entry.node) {
                Some(Node::Link { target }) if follows_last || !ahead.is_empty() => {
                    links += 1;
                    require(links <= MOST_LINKS, ELOOP)?;
                    ahead.extend(names(target).rev());
                    if target.starts_with('/') {
                        at = "/".to_owned();
                    }
                }
                _ => at = next,
            }
        }
        Ok(at)
    }

    /// The entry, if the user may take it out of its folder.
    fn removable(&self, user: &str, path: &str) -> Result<&Entry, Errno> {
        let entry = self.find(user, path, Last::Link)?;
        require(
            self.0.get(parent(&entry.path)).is_some_and(|folder| folder.allows(user, Access::Write)),
            EACCES,
        )?;
        require(!FIXED.contains(&entry.path.as_str()), EBUSY)?;
        Ok(entry)
    }

    /// Checks that the user may put something at this real path, and creates the folders on the way.
    fn make_room(&mut self, user: &str, real: &str) -> Result<(), Errno> {
        let mut folder = parent(real);
        loop {
            if let Some(nearest) = self.0.get(folder) {
                return require(nearest.allows(user, Access::Write), EACCES);
            }
            self.0.insert(folder.to_owned(), Entry::new(folder, Node::Folder, user));
            folder = parent(folder);
        }
    }

    fn below<'a>(&'a self, folder: &str) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let start = join(folder, "");
        let entries = self.0.range(start.clone()..).map(|(_, entry)| entry);
        entries.take_while(move |entry| entry.path.starts_with(&start)).filter(|entry| entry.path != "/")
    }

    fn take(&mut self, real: &str) -> Vec<(String, Entry)> {
        self.0.extract_if(.., |path, _| is_within(path, real)).collect()
    }
}

impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.values())
    }
}

fn require(holds: bool, otherwise: Errno) -> Result<(), Errno> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// Spells out `~` and `~name`, and starts a relative path at the user's home.
pub fn absolute(user: &str, path: &str) -> String {
    match path.strip_prefix('~') {
        Some(rest) if rest.is_empty() || rest.starts_with('/') => format!("/home/{user}{rest}"),
        Some(rest) => format!("/home/{rest}"),
        None if path.starts_with('/') => path.to_owned(),
        None => format!("/home/{user}/{path}"),
    }
}

pub fn names(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split('/').filter(|name| !name.is_empty())
}

/// The root is its own parent.
pub fn parent(real: &str) -> &str {
    real.rsplit_once('/').map(|(folder, _)| folder).filter(|folder| !folder.is_empty()).unwrap_or("/")
}

fn join(folder: &str, name: &str) -> String {
    format!("{}/{name}", folder.trim_end_matches('/'))
}

fn is_within(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
