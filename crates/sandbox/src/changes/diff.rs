//! Showing a change to a person.

use std::fs;
use std::path::Path;
use std::time::Duration;

use similar::TextDiff;
use tiltyard_input::printable;

use super::Change;
use super::entry::Entry;

const LARGEST_SHOWN: u64 = 1 << 20;

pub fn of(change: &Change, blobs: &Path) -> String {
    // A line break in a name could pass for a line of the diff.
    let name = |path: &Path| printable(&path.to_string_lossy()).replace('\n', "\\n");
    let path = name(change.path.path());
    let what = |entry: &Entry| match entry {
        Entry::Folder { mode } => format!("folder, mode {mode:o}"),
        Entry::File { mode, .. } => format!("file, mode {mode:o}"),
        Entry::Link { target } => format!("link to {}", name(target.path())),
    };
    let mut kinds: Vec<String> = change.before.iter().chain(&change.after).map(what).collect();
    kinds.dedup();
    let heading = format!("{} {path} ({})\n", change.kind(), kinds.join("; now "));

    let text = |entry: &Option<Entry>| {
        let Some(blob) = entry.as_ref().and_then(|entry| entry.blob(blobs)) else {
            return Some(String::new());
        };
        fs::metadata(&blob).ok().filter(|found| found.len() <= LARGEST_SHOWN)?;
        fs::read_to_string(blob).ok().filter(|text| !text.contains('\0'))
    };
    let Some((before, after)) = text(&change.before).zip(text(&change.after)) else {
        return heading + "Not shown: it is binary, or larger than 1 MiB.\n";
    };
    let diff = TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(&before, &after);
    heading + &diff.unified_diff().header(&path, &path).to_string()
}
