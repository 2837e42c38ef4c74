//! What a confined program wrote to an overlay, kept until it is committed, discarded or undone.
//!
//! A set holds both sides of each change, so committing and undoing are one operation with the sides swapped.

mod apply;
mod diff;
mod entry;
mod survey;
mod upper;

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
pub use survey::Survey;
use tempfile::NamedTempFile;
use tiltyard_input::Problem;
use tiltyard_trace::FileChange;

use self::apply::Sides;
use self::entry::{Entry, Name};

const FOLDER: &str = "overlays";
const INDEX: &str = "changes.json";
/// This file holds the id of the newest, which may since have gone.
const LATEST: &str = "latest";
const FORMAT: u32 = 1;
const DAY_MS: i64 = 24 * 60 * 60 * 1000;

/// Whoever holds one has it to themselves.
pub struct ChangeSet {
    folder: PathBuf,
    index: Index,
    _lock: File,
}

#[derive(Serialize, Deserialize)]
struct Index {
    format: u32,
    id: String,
    trace: Option<String>,
    status: OverlayStatus,
    created_ms: i64,
    expires_ms: i64,
    roots: Vec<PathBuf>,
    /// By path, so each folder comes before what it holds.
    changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OverlayStatus {
    /// Its program still runs, or its caller was killed.
    Open,
    Staged,
    /// A commit has begun, and may have changed some of the files.
    Committing,
    Committed,
    Undone,
}

#[derive(Serialize, Deserialize)]
struct Change {
    path: Name,
    before: Option<Entry>,
    after: Option<Entry>,
}

impl Change {
    fn kind(&self) -> FileChange {
        match (&self.before, &self.after) {
            (_, None) => FileChange::Removed,
            (None, _) => FileChange::Added,
            _ => FileChange::Changed,
        }
    }
}

impl ChangeSet {
    pub(crate) fn create(
        home: &Path,
        trace: Option<String>,
        roots: Vec<PathBuf>,
        days: u16,
    ) -> Result<Self, Problem> {
        // Listing them removes those that have expired.
        _ = Self::all(home);
        let make = || {
            let mut random = [0; 5];
            getrandom::fill(&mut random).map_err(|fault| io::Error::other(fault.to_string()))?;
            let (id, created_ms) = (format!("o{}", hex::encode(random)), Timestamp::now().as_millisecond());
            let folder = home.join(FOLDER).join(&id);
            DirBuilder::new().recursive(true).mode(0o700).create(folder.join("blobs"))?;
            let (folder, expires_ms) = (folder.canonicalize()?, created_ms + i64::from(days) * DAY_MS);
            let _lock = File::open(&folder).and_then(|lock| lock.lock().map(|()| lock))?;
            let index = Index {
                format: FORMAT,
                id,
                trace,
                status: OverlayStatus::Open,
                created_ms,
                expires_ms,
                roots,
                changes: Vec::new(),
            };
            let set = Self { folder, index, _lock };
            for (at, root) in set.index.roots.iter().enumerate() {
                ["upper", "work"].iter().try_for_each(|part| fs::create_dir_all(set.store(at).join(part)))?;
                // The program sees the upper folder's mode as the root's.
                fs::set_permissions(set.store(at).join("upper"), fs::metadata(root)?.permissions())?;
            }
            fs::write(home.join(FOLDER).join(LATEST), set.id())?;
            set.save().map(|()| set)
        };
        make().map_err(|fault| unusable(&home.join(FOLDER), &fault))
    }

    /// Oldest first, without those that are in use. It removes the ones that have expired.
    pub fn all(home: &Path) -> Vec<Self> {
        let ids = fs::read_dir(home.join(FOLDER))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name())
            .filter(|id| id != LATEST);
        let mut sets: Vec<Self> = ids.filter_map(|id| Self::open(home, id.to_str()?).ok()).collect();
        sets.sort_by_key(|set| set.index.created_ms);
        sets
    }

    pub fn open(home: &Path, id: &str) -> Result<Self, Problem> {
        let newest =
            (id == LATEST).then(|| fs::read_to_string(home.join(FOLDER).join(LATEST)).ok()).flatten();
        let id = newest.as_deref().unwrap_or(id);
        let folder = home.join(FOLDER).join(id);
        let unknown = || {
            Problem::new(
                id,
                "no such overlay; its program changed nothing, or it was discarded, or has expired",
                "`tiltyard changes` lists them",
            )
        };
        let is_an_id = id.chars().all(|c| c.is_ascii_alphanumeric()) && folder.join(INDEX).exists();
        let folder = folder.canonicalize().ok().filter(|_| is_an_id).ok_or_else(unknown)?;
        let _lock = File::open(&folder).map_err(|fault| unusable(&folder, &fault))?;
        _lock.try_lock().map_err(|fault| match fault {
            TryLockError::WouldBlock => {
                Problem::new(id, "this overlay is in use", "let its program or command finish")
            }
            TryLockError::Error(fault) => unusable(&folder, &fault),
        })?;
        let read = || Ok::<Index, io::Error>(serde_json::from_slice(&fs::read(folder.join(INDEX))?)?);
        let index = read().map_err(|fault| unusable(&folder, &fault))?;
        if index.format > FORMAT {
            return Err(Problem::new(id, "a newer version made this overlay", "use a newer Tiltyard"));
        }
        let mut set = Self { folder, index, _lock };
        if set.index.expires_ms < Timestamp::now().as_millisecond() {
            return set.erase().and(Err(unknown()));
        }
        // One that cannot be read can still be listed and discarded.
        _ = set.stage();
        Ok(set)
    }

    pub fn id(&self) -> &str {
        &self.index.id
    }

    pub fn trace(&self) -> Option<&str> {
        self.index.trace.as_deref()
    }

    pub fn status(&self) -> OverlayStatus {
        self.index.status
    }

    pub fn summary(&self) -> Vec<(PathBuf, FileChange)> {
        self.index.changes.iter().map(|change| (change.path.path().to_owned(), change.kind())).collect()
    }

    pub fn diff(&mut self) -> Result<String, Problem> {
        self.stage()?;
        Ok(self
            .index
            .changes
            .iter()
            .map(|change| diff::of(change, &self.blobs()))
            .collect::<Vec<_>>()
            .join("\n"))
    }

    /// Does nothing if it has been committed already.
    pub fn commit(&mut self) -> Result<(), Problem> {
        self.stage()?;
        if self.index.status != OverlayStatus::Committed {
            self.apply(|change| (&change.before, &change.after))?;
        }
        self.set_status(OverlayStatus::Committed)
    }

    /// Puts the files back as they were. One that was never committed is only marked.
    pub fn undo(&mut self) -> Result<(), Problem> {
        if matches!(self.index.status, OverlayStatus::Committing | OverlayStatus::Committed) {
            self.apply(|change| (&change.after, &change.before))?;
        }
        self.set_status(OverlayStatus::Undone)
    }

    pub fn discard(self) -> Result<(), Problem> {
        if matches!(self.index.status, OverlayStatus::Committing | OverlayStatus::Committed) {
            let fix = format!("`tiltyard changes undo {}` puts the files back", self.id());
            return Err(Problem::new(self.id(), "this overlay has been committed", fix));
        }
        self.erase()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.index.changes.is_empty()
    }

    /// Holds the folders that the kernel needs for one root.
    pub(crate) fn store(&self, root: usize) -> PathBuf {
        self.folder.join(root.to_string())
    }

    /// Reads the overlay into a list of changes, once its program has ended.
    pub(crate) fn stage(&mut self) -> Result<(), Problem> {
        if self.index.status != OverlayStatus::Open {
            return Ok(());
        }
        let (mut changes, blobs) = (Vec::new(), self.blobs());
        for (at, root) in self.index.roots.iter().enumerate() {
            changes.extend(
                upper::changes(&self.store(at).join("upper"), root, &blobs)
                    .map_err(|fault| unusable(root, &fault))?,
            );
        }
        for Change { path, before, .. } in &mut changes {
            // Someone else wrote it after the program began. With no earlier side, it will count as in the way.
            let is_theirs = |found: fs::Metadata| {
                !found.is_dir()
                    && found.ctime() * 1000 + found.ctime_nsec() / 1_000_000 > self.index.created_ms
            };
            before.take_if(|_| fs::symlink_metadata(path.path()).is_ok_and(is_theirs));
            if let Some(blob) =
                before.as_ref().and_then(|before| before.blob(&blobs)).filter(|blob| !blob.exists())
            {
                entry::copy(path.path(), &blob, 0o600).map_err(|fault| unusable(path.path(), &fault))?;
            }
        }
        changes.sort_by(|a, b| a.path.path().cmp(b.path.path()));
        self.index.changes = changes;
        self.set_status(OverlayStatus::Staged)?;
        (0..self.index.roots.len()).try_for_each(|at| remove(&self.store(at)))
    }

    fn apply(&mut self, sides: Sides) -> Result<(), Problem> {
        apply::check(&self.index.changes, sides, self.index.status == OverlayStatus::Committing, self.id())?;
        self.set_status(OverlayStatus::Committing)?;
        apply::apply(&self.index.changes, sides, &self.blobs())
    }

    fn set_status(&mut self, status: OverlayStatus) -> Result<(), Problem> {
        self.index.status = status;
        self.save().map_err(|fault| unusable(&self.folder, &fault))
    }

    fn save(&self) -> io::Result<()> {
        let mut draft = NamedTempFile::new_in(&self.folder)?;
        draft.write_all(&serde_json::to_vec(&self.index)?)?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(self.folder.join(INDEX)).map(drop)?)
    }

    fn blobs(&self) -> PathBuf {
        self.folder.join("blobs")
    }

    fn erase(self) -> Result<(), Problem> {
        remove(&self.folder)
    }
}

fn remove(folder: &Path) -> Result<(), Problem> {
    // Removing can still succeed where this fails, as for a path that is too long to name.
    _ = upper::unlock(folder, 0o700);
    fs::remove_dir_all(folder).map_err(|fault| unusable(folder, &fault))
}

fn unusable(path: &Path, fault: &io::Error) -> Problem {
    Problem::new(
        path.display(),
        format!("an overlay's changes cannot be kept or made here: {fault}"),
        "check its permissions, and that the disk has room",
    )
}
