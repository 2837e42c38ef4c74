//! Reading what the kernel wrote to an overlay's upper folder.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Change;
use super::entry::Entry;

/// In no order. The new contents are linked into `blobs`.
pub fn changes(upper: &Path, real: &Path, blobs: &Path) -> io::Result<Vec<Change>> {
    let mut changes = Vec::new();
    unlock(upper, 0o500)?;
    // The third is whether a folder above hides all that was in it.
    let mut waiting = vec![(upper.to_owned(), real.to_owned(), false)];
    while let Some((upper, real, is_covered)) = waiting.pop() {
        let hides_the_old =
            is_covered || xattr::get(&upper, "user.overlay.opaque")?.is_some_and(|mark| mark == b"y");
        if hides_the_old && Entry::at(&real)?.is_some_and(|old| old.is_folder()) {
            for old in sorted(&real)? {
                if old.file_name().is_some_and(|name| fs::symlink_metadata(upper.join(name)).is_err()) {
                    remove_tree(&old, 0, &mut changes)?;
                }
            }
        }
        for new in sorted(&upper)? {
            let path = real.join(new.file_name().unwrap_or_default());
            let kind = fs::symlink_metadata(&new)?.file_type();
            // A device of 0, 0 marks a deletion. A pipe or a socket is no file to keep, and replaces what was there.
            if kind.is_char_device() || kind.is_fifo() || kind.is_socket() {
                remove_tree(&path, 0, &mut changes)?;
                continue;
            }
            let (before, after) = (Entry::at(&path)?, Entry::at(&new)?);
            if let Some(blob) =
                after.as_ref().and_then(|after| after.blob(blobs)).filter(|blob| !blob.exists())
            {
                fs::hard_link(&new, blob)?;
            }
            let loses_a_folder = !kind.is_dir() && before.as_ref().is_some_and(Entry::is_folder);
            if before != after {
                changes.push(Change { path: path.clone().into(), before, after });
            }
            if loses_a_folder {
                remove_tree(&path, 1, &mut changes)?;
            }
            waiting.extend(kind.is_dir().then_some((new, path, hides_the_old)));
        }
    }
    Ok(changes)
}

/// Gives the owner back the rights that the program, or the kernel, took away.
pub fn unlock(top: &Path, for_folders: u32) -> io::Result<()> {
    let mut waiting = vec![top.to_owned()];
    while let Some(path) = waiting.pop() {
        let found = fs::symlink_metadata(&path)?;
        let (mode, needed) = (found.permissions().mode(), if found.is_dir() { for_folders } else { 0o400 });
        if (found.is_dir() || found.is_file()) && mode & needed != needed {
            fs::set_permissions(&path, Permissions::from_mode(mode | needed))?;
        }
        if found.is_dir() {
            waiting.extend(sorted(&path)?);
        }
    }
    Ok(())
}

fn remove_tree(top: &Path, from_depth: usize, changes: &mut Vec<Change>) -> io::Result<()> {
    if Entry::at(top)?.is_none() {
        return Ok(());
    }
    for found in WalkDir::new(top).follow_root_links(false).min_depth(from_depth) {
        let path = found?.into_path();
        changes.extend(Entry::at(&path)?.map(|before| Change {
            path: path.into(),
            before: Some(before),
            after: None,
        }));
    }
    Ok(())
}

fn sorted(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
