//! What is at one path, and making it so. No link is ever followed, since the program chose where they lead.

use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

/// Set-id and sticky bits are not carried over.
const MODE: u32 = 0o777;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Entry {
    Folder { mode: u32 },
    File { mode: u32, sha256: String },
    Link { target: Name },
}

/// A path, which need not be UTF-8.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Name {
    Text(String),
    Bytes(OsString),
}

impl Name {
    pub fn path(&self) -> &Path {
        match self {
            Self::Text(text) => text.as_ref(),
            Self::Bytes(bytes) => bytes.as_ref(),
        }
    }
}

impl From<PathBuf> for Name {
    fn from(path: PathBuf) -> Self {
        path.into_os_string().into_string().map_or_else(Self::Bytes, Self::Text)
    }
}

/// Whether each step above it is a real folder.
pub fn is_reachable(path: &Path) -> bool {
    path.parent()
        .is_some_and(|parent| parent.is_dir() && parent.canonicalize().is_ok_and(|real| real == parent))
}

impl Entry {
    /// `None` when nothing is there, or only a pipe, a socket or a device.
    pub fn at(path: &Path) -> io::Result<Option<Self>> {
        let found = match fs::symlink_metadata(path) {
            _ if !is_reachable(path) => return Ok(None),
            Err(fault) if fault.kind() == ErrorKind::NotFound => return Ok(None),
            found => found?,
        };
        let mode = found.permissions().mode() & MODE;
        Ok(match found.file_type() {
            kind if kind.is_dir() => Some(Self::Folder { mode }),
            kind if kind.is_file() => Some(Self::File { mode, sha256: digest(path)? }),
            kind if kind.is_symlink() => Some(Self::Link { target: fs::read_link(path)?.into() }),
            _ => None,
        })
    }

    pub fn is_folder(&self) -> bool {
        matches!(self, Self::Folder { .. })
    }

    /// Where its content is kept, if it is a file.
    pub fn blob(&self, blobs: &Path) -> Option<PathBuf> {
        match self {
            Self::File { sha256, .. } => Some(blobs.join(sha256)),
            _ => None,
        }
    }

    /// A file replaces another in one step. A folder gets its mode from [`Self::close`], once it is filled.
    pub fn put(&self, path: &Path, blobs: &Path) -> io::Result<()> {
        if !is_reachable(path) {
            return Err(io::Error::other("the folder that holds it is gone"));
        }
        match self {
            Self::Folder { .. } if fs::symlink_metadata(path).is_ok_and(|found| found.is_dir()) => Ok(()),
            Self::Folder { .. } => fs::create_dir(path),
            Self::File { mode, sha256 } => copy(&blobs.join(sha256), path, *mode),
            Self::Link { target } => symlink(target.path(), path),
        }
    }

    pub fn close(&self, path: &Path) -> io::Result<()> {
        match self {
            Self::Folder { mode } => fs::set_permissions(path, Permissions::from_mode(*mode)),
            _ => Ok(()),
        }
    }
}

/// The copy is whole and on disk before it has its name.
pub fn copy(from: &Path, to: &Path, mode: u32) -> io::Result<()> {
    let mut draft = NamedTempFile::new_in(to.parent().unwrap_or(to))?;
    io::copy(&mut File::open(from)?, draft.as_file_mut())?;
    draft.as_file().set_permissions(Permissions::from_mode(mode))?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(to).map(drop)?)
}

fn digest(path: &Path) -> io::Result<String> {
    let (mut file, mut hasher, mut chunk) = (File::open(path)?, Sha256::new(), vec![0; 1 << 16]);
    loop {
        match file.read(&mut chunk)? {
            0 => return Ok(hex::encode(hasher.finalize())),
            length => hasher.update(&chunk[..length]),
        }
    }
}
