//! The files of a home folder, and making them on first use.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use crate::error::Fault;
use crate::key::PrivateKey;
use crate::line::Hex;
use crate::{Breach, Error, PublicKey};

pub const DATABASE: &str = "ledger.sqlite";
pub const SIGNING_KEY: &str = "signing.key";

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Tilt");
/// The version of `schema.sql`.
const FORMAT: i32 = 1;
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

/// Opens the home's database, and says which key it is signed with.
pub fn open(home: &Path) -> Result<(Connection, PublicKey), Fault> {
    // SQLite would read a relative path that starts with `file:` as a URI.
    let home = &std::path::absolute(home).map_err(Error::file(home))?;
    create_folder(home).map_err(Error::file(home))?;
    let path = home.join(DATABASE);
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
    let mut db = Connection::open_with_flags(&path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    // On macOS, only `fullfsync` gets a commit past the drive's cache.
    db.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
    if is_blank(&db, &path)? {
        // SQLite's own locks cover neither the key file nor a race to switch to WAL.
        let _held = lock(home)?;
        if is_blank(&db, &path)? {
            set_up(home, &mut db)?;
        }
    }
    let key = db.query_one("SELECT public_key FROM keys ORDER BY id DESC LIMIT 1", [], |row| row.get(0))?;
    let key = PublicKey::from_bytes(Hex(key)).ok_or_else(|| Breach::new("the public key is damaged"))?;
    Ok((db, key))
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

/// The error finishes the sentence "the signing key …".
pub fn read_key(path: &Path) -> Result<PrivateKey, String> {
    const MOST_BYTES: u64 = 1024;
    let mut text = Vec::new();
    match File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut text)) {
        Ok(_) => PrivateKey::from_text(&text).ok_or_else(|| "is damaged".to_owned()),
        Err(fault) if fault.kind() == io::ErrorKind::NotFound => Err("is missing".to_owned()),
        Err(fault) => Err(format!("cannot be read: {fault}")),
    }
}

/// Refuses a database that is neither blank nor a ledger that we can read.
fn is_blank(db: &Connection, path: &Path) -> Result<bool, Fault> {
    let marks: (i32, i32, bool) = db.query_one(
        "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    match marks {
        (0, 0, false) => Ok(true),
        (APPLICATION_ID, FORMAT, _) => Ok(false),
        (APPLICATION_ID, found, _) if found > FORMAT => {
            Err(Error::NewerFormat { path: path.to_owned(), found, known: FORMAT }.into())
        }
        _ => Err(Error::NotALedger { path: path.to_owned() }.into()),
    }
}

/// The schema is committed last, so after a kill at any point the next process starts over.
fn set_up(home: &Path, db: &mut Connection) -> Result<(), Fault> {
    create_if_absent(&home.join(".gitignore"), "*\n")?;
    let path = home.join(SIGNING_KEY);
    create_if_absent(&path, &PrivateKey::generate()?.to_text())?;
    let key = read_key(&path).map_err(|cause| Error::SigningKey { path, cause })?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let database = home.join(DATABASE);
        fs::set_permissions(&database, PermissionsExt::from_mode(0o600)).map_err(Error::file(&database))?;
        // The key's name must reach the disk before anything that it signs.
        sync_folder(home)?;
    }

    db.pragma_update(None, "journal_mode", "WAL")?;
    let setup = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    setup.execute_batch(include_str!("schema.sql"))?;
    setup.execute("INSERT INTO keys (public_key) VALUES (?)", [key.public().to_bytes().0])?;
    setup.pragma_update(None, "application_id", APPLICATION_ID)?;
    setup.pragma_update(None, "user_version", FORMAT)?;
    Ok(setup.commit()?)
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
