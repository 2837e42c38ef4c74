//! Finding what changed in paths that were written directly, by looking before and after.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use tiltyard_trace::FileChange;
use walkdir::WalkDir;

pub struct Survey {
    roots: Vec<PathBuf>,
    hidden: Vec<PathBuf>,
    seen: BTreeMap<PathBuf, Stamp>,
}

/// A program can set a file's time of modification back, but not its time of change.
#[derive(PartialEq)]
enum Stamp {
    Folder { mode: u32 },
    Other { inode: u64, size: u64, changed: (i64, i64) },
}

impl Survey {
    pub fn of(roots: Vec<PathBuf>, hidden: Vec<PathBuf>) -> Self {
        let is_shown = |entry: &walkdir::DirEntry| hidden.iter().all(|path| path != entry.path());
        let entries =
            roots.iter().flat_map(|root| WalkDir::new(root).into_iter().filter_entry(is_shown)).flatten();
        let stamped = entries.filter_map(|entry| {
            let found = std::fs::symlink_metadata(entry.path()).ok()?;
            let stamp = match found.is_dir() {
                true => Stamp::Folder { mode: found.mode() },
                false => Stamp::Other {
                    inode: found.ino(),
                    size: found.size(),
                    changed: (found.ctime(), found.ctime_nsec()),
                },
            };
            Some((entry.into_path(), stamp))
        });
        let seen = stamped.collect();
        Self { roots, hidden, seen }
    }

    pub fn changes(self) -> BTreeMap<PathBuf, FileChange> {
        let (mut before, after) = (self.seen, Self::of(self.roots, self.hidden).seen);
        let compare = |(path, stamp)| match before.remove(&path) {
            None => Some((path, FileChange::Added)),
            Some(old) => (old != stamp).then_some((path, FileChange::Changed)),
        };
        let mut changes: BTreeMap<_, _> = after.into_iter().filter_map(compare).collect();
        changes.extend(before.into_keys().map(|path| (path, FileChange::Removed)));
        changes
    }
}
