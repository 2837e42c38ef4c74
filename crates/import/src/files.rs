//! Finding trace files under the paths that a user named.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use tiltyard_input::Problem;
use walkdir::{DirEntry, WalkDir};

const EXTENSIONS: [&str; 4] = ["json", "jsonl", "ndjson", "eval"];

#[derive(Debug, Default)]
pub struct Found {
    pub files: Vec<PathBuf>,
    /// Places that could not be searched, and named folders with no trace file in them.
    pub problems: Vec<Problem>,
}

/// The named files, and the trace files under the named folders in sorted order, each once.
/// Only a named path that does not exist is an error.
pub fn find_files(paths: &[PathBuf]) -> Result<Found, Problem> {
    let mut found = Found::default();
    for path in paths {
        match path.metadata() {
            Ok(metadata) if metadata.is_dir() => found.search(path),
            Ok(_) => found.files.push(path.clone()),
            Err(fault) if matches!(fault.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Err(Problem::new(path.display(), "no such file or folder", "check the path"));
            }
            Err(fault) => found.problems.push(unreadable(path, &fault)),
        }
    }
    let mut seen = HashSet::new();
    found.files.retain(|file| seen.insert(identity(file)));
    Ok(found)
}

impl Found {
    fn search(&mut self, folder: &Path) {
        let before = (self.files.len(), self.problems.len());
        // However many links lead to a folder, it is entered once.
        let mut entered = HashSet::new();
        let is_wanted = |entry: &DirEntry| {
            (entry.depth() == 0 || !is_hidden(entry.path()))
                && (!entry.file_type().is_dir() || entered.insert(identity(entry.path())))
        };
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(is_wanted) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && has_trace_extension(entry.path()) => {
                    self.files.push(entry.into_path());
                }
                Ok(_) => {}
                Err(fault) => {
                    let path = fault.path().unwrap_or(folder);
                    let matters =
                        path == folder || (!is_hidden(path) && (path.is_dir() || has_trace_extension(path)));
                    // A link that loops has no I/O error, and leads to nothing new.
                    self.problems.extend(fault.io_error().filter(|_| matters).map(|io| unreadable(path, io)));
                }
            }
        }
        if before == (self.files.len(), self.problems.len()) {
            self.problems.push(Problem::new(
                folder.display(),
                "this folder holds no .json, .jsonl, .ndjson or .eval file",
                "name the files themselves if they have another extension",
            ));
        }
    }
}

/// The same for every path to one file. A pipe has no canonical path, and stands for itself.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn has_trace_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

fn unreadable(path: &Path, fault: &io::Error) -> Problem {
    Problem::new(path.display(), format!("cannot be read: {fault}"), "check the path and its permissions")
}
