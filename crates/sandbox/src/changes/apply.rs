//! Taking real files from one side of their changes to the other. It can be cut off, and begun again.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tiltyard_input::Problem;

use super::entry::{Entry, is_reachable};
use super::{Change, unusable};

/// What a path is changed from, and to.
pub type Sides = fn(&Change) -> (&Option<Entry>, &Option<Entry>);

/// Each path must be on one of its sides, or on the way between them. Anything else is someone else's work.
pub fn check(changes: &[Change], sides: Sides, was_cut_off: bool, id: &str) -> Result<(), Problem> {
    let is_listed = |inner: &Path| changes.binary_search_by(|other| other.path.path().cmp(inner)).is_ok();
    for change in changes {
        let (path, (from, to)) = (change.path.path(), sides(change));
        let now = Entry::at(path).map_err(|fault| unusable(path, &fault))?;
        let is_halfway = was_cut_off && now.as_ref().is_none_or(Entry::is_folder);
        let loses_a_folder =
            now.as_ref().is_some_and(Entry::is_folder) && !to.as_ref().is_some_and(Entry::is_folder);
        let holds_more =
            || fs::read_dir(path).into_iter().flatten().flatten().any(|inner| !is_listed(&inner.path()));
        if now != *from && now != *to && !is_halfway || loses_a_folder && holds_more() {
            let fix = format!("move it aside; `tiltyard changes diff {id}` shows what would take its place");
            return Err(Problem::new(
                path.display(),
                "it has been changed since, so no file was touched",
                fix,
            ));
        }
    }
    Ok(())
}

pub fn apply(changes: &[Change], sides: Sides, blobs: &Path) -> Result<(), Problem> {
    let targets = changes.iter().map(|change| (change.path.path(), sides(change).1.as_ref()));
    let due: Vec<_> =
        targets.filter(|(path, to)| !Entry::at(path).is_ok_and(|now| now.as_ref() == *to)).collect();
    let at = |path: &Path, done: io::Result<()>| done.map_err(|fault| unusable(path, &fault));
    for &(path, to) in due.iter().rev() {
        at(path, in_open_folder(path, || make_way(path, to)))?;
    }
    let made = || due.iter().filter_map(|&(path, to)| Some((path, to?)));
    made().try_for_each(|(path, to)| at(path, in_open_folder(path, || to.put(path, blobs))))?;
    made().rev().try_for_each(|(path, to)| at(path, to.close(path)))
}

/// Removes what is there, unless it can be kept or replaced in one step.
fn make_way(path: &Path, to: Option<&Entry>) -> io::Result<()> {
    match (fs::symlink_metadata(path), to) {
        _ if !is_reachable(path) => Ok(()),
        (Ok(now), Some(Entry::Folder { .. })) if now.is_dir() => Ok(()),
        (Ok(now), Some(Entry::File { .. })) if now.is_file() => Ok(()),
        (Ok(now), _) if now.is_dir() => fs::remove_dir(path),
        (Ok(_), _) => fs::remove_file(path),
        (Err(fault), _) if fault.kind() == ErrorKind::NotFound => Ok(()),
        (Err(fault), _) => Err(fault),
    }
}

/// A file can be edited in a read-only folder, but not replaced there.
fn in_open_folder(path: &Path, work: impl Fn() -> io::Result<()>) -> io::Result<()> {
    match (work(), path.parent()) {
        (Err(fault), Some(folder)) if fault.kind() == ErrorKind::PermissionDenied && is_reachable(path) => {
            let before = fs::metadata(folder)?.permissions();
            fs::set_permissions(folder, Permissions::from_mode(before.mode() | 0o200))?;
            work().and(fs::set_permissions(folder, before))
        }
        (done, _) => done,
    }
}
