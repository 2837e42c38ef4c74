//! Answers that have been paid for, one file each, in the home.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

const FOLDER: &str = "judge-cache";

/// The reply is kept as the model wrote it, and read again under the questions of the day.
#[derive(Serialize, Deserialize)]
pub(crate) struct Kept {
    pub reply: String,
    pub shortened: bool,
}

pub(crate) struct Slot(PathBuf);

impl Slot {
    pub fn of(home: &Path, key: &Value) -> Self {
        Self(home.join(FOLDER).join(hex::encode(Sha256::digest(key.to_string()))))
    }

    /// A damaged file is as good as none.
    pub fn get(&self) -> Option<Kept> {
        serde_json::from_slice(&fs::read(&self.0).ok()?).ok()
    }

    pub fn put(&self, kept: &Kept) -> io::Result<()> {
        let folder = self.0.parent().unwrap_or(&self.0);
        fs::create_dir_all(folder)?;
        let file = NamedTempFile::new_in(folder)?;
        fs::write(&file, serde_json::to_vec(kept)?)?;
        file.persist(&self.0)?;
        Ok(())
    }
}
