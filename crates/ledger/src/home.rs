//! The files of a home folder, and making them on first use.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// With a `.gitignore`, unless it has a signing key already and so has been set up before.
pub fn create(home: &Path) -> Result<(), Error> {
    if !home.join("signing.key").exists() {
        create_folder(home).map_err(Error::file(home))?;
        private_file(home, ".gitignore", "*\n")?;
    }
    Ok(())
}

pub fn private_file(home: &Path, name: &str, text: &str) -> Result<PathBuf, Error> {
    let path = home.join(name);
    if !path.exists() {
        let _held = lock(home)?;
        create_if_absent(&path, text)?;
        #[cfg(unix)]
        sync_folder(home)?;
    }
    Ok(path)
}

fn lock(home: &Path) -> Result<File, Error> {
    let path = home.join("setup.lock");
    File::create(&path).and_then(|file| file.lock().map(|()| file)).map_err(Error::file(&path))
}

#[cfg(unix)]
fn sync_folder(home: &Path) -> Result<(), Error> {
    File::open(home).and_then(|folder| folder.sync_all()).map_err(Error::file(home))
}

fn create_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(|fault| match fault.kind() {
        io::ErrorKind::AlreadyExists => io::ErrorKind::NotADirectory.into(),
        _ => fault,
    })
}

/// Writes an owner-only file, whole or not at all. The caller holds the setup lock.
fn create_if_absent(path: &Path, text: &str) -> Result<(), Error> {
    let create = || {
        if path.try_exists()? {
            return Ok(());
        }
        let draft = path.with_added_extension("new");
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        // A kill may have left a draft. If it cannot be removed, `create_new` says so.
        _ = fs::remove_file(&draft);
        let mut file = options.write(true).create_new(true).open(&draft)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    create().map_err(Error::file(path))
}
