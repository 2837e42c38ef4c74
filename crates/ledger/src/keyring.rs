//! The key that signs, and handing over to the next.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use tiltyard_sql::Db;

use crate::commit::{Change, Commit};
use crate::error::Fault;
use crate::key::PrivateKey;
use crate::ledger::now_ms;
use crate::line::Hex;
use crate::{Breach, Error, Ledger, PublicKey, home};

const SIGNING_KEY: &str = "signing.key";
const NEXT_KEY: &str = "signing.key.next";

pub struct Keyring {
    pub public: PublicKey,
    /// Or why there is none to sign with, which matters only to a writer.
    private: Result<PrivateKey, String>,
}

impl Keyring {
    /// The key is recorded after its file is on disk, so after a kill the next process goes on from there.
    pub fn open(home: &Path, db: &Db) -> Result<Self, Fault> {
        let first = || {
            let key = new_key(home, SIGNING_KEY)?.public().to_bytes().0;
            let sql = "INSERT INTO keys VALUES (1, ?, ?) ON CONFLICT DO NOTHING";
            db.execute(sql, &[&key, &now_ms()])?;
            Ok::<_, Fault>(recorded(db)?.unwrap_or(key))
        };
        Self::read(home, recorded(db)?.map_or_else(first, Ok)?)
    }

    fn read(home: &Path, recorded: [u8; 32]) -> Result<Self, Fault> {
        let recorded =
            PublicKey::from_bytes(Hex(recorded)).ok_or_else(|| Breach::new("the public key is damaged"))?;
        let mut on_file = read_key(&home.join(SIGNING_KEY));
        if !on_file.as_ref().is_ok_and(|key| key.public() == recorded)
            && let Ok(next) = read_key(&home.join(NEXT_KEY))
            && next.public() == recorded
        {
            // Where the folder is read-only, the key serves from where it is.
            _ = fs::rename(home.join(NEXT_KEY), home.join(SIGNING_KEY));
            on_file = Ok(next);
        }
        // The key file has the last word, so that a forger's database cannot vouch for itself.
        let public = on_file.as_ref().map_or(recorded, PrivateKey::public);
        let private = if public == recorded {
            on_file
        } else {
            Err("is retired, or belongs to another ledger".to_owned())
        };
        Ok(Self { public, private })
    }
}

impl Ledger {
    /// Makes the key that the next rotation hands over to, so that other machines can be given it first.
    pub fn prepare_key(&self) -> Result<PublicKey, Error> {
        Ok(new_key(&self.home, NEXT_KEY)?.public())
    }

    pub fn is_next_key_prepared(&self) -> bool {
        self.home.join(NEXT_KEY).exists()
    }

    /// Fails unless this home has the key that signs.
    pub fn check_key(&self) -> Result<(), Error> {
        self.signer().map(drop).map_err(|fault| fault.within(&self.db))
    }

    /// Has the present key hand each run over to a new one, which seals it again, and deletes the present key.
    pub fn rotate_key(&self) -> Result<PublicKey, Error> {
        let heir = new_key(&self.home, NEXT_KEY)?;
        self.write(|| {
            let (key, public) = (&self.signer()?, heir.public().to_bytes().0);
            if self.db.number("SELECT count(*) FROM keys WHERE public_key = ?", &[&public])? > 0 {
                let cause = "has been used before".to_owned();
                return Err(Error::SigningKey { path: self.home.join(NEXT_KEY), cause }.into());
            }
            for run in self.runs()?.iter().rev() {
                match Commit::find(&self.db, key, &run.id) {
                    // A forged seal is not to be signed, and is all the more reason to rotate.
                    Err(Fault::Broken(_)) => {}
                    found => found?.ok_or_else(|| self.unknown(&run.id))?.sign(Change::HandedOver(&heir))?,
                }
            }
            let sql = "INSERT INTO keys VALUES ((SELECT max(id) + 1 FROM keys), ?, ?)";
            Ok(self.db.execute(sql, &[&public, &now_ms()])?)
        })?;
        self.follow_rotation().map_err(|fault| fault.within(&self.db))?;
        Ok(heir.public())
    }

    /// Oldest first, each with when it began to sign, if that is known.
    pub fn keys(&self) -> Result<Vec<(PublicKey, Option<i64>)>, Error> {
        let rows = self.db.select("SELECT public_key, since_ms FROM keys ORDER BY id", &[])?;
        Ok(rows
            .into_iter()
            .filter_map(|(key, since_ms)| Some((PublicKey::from_bytes(Hex(key))?, since_ms)))
            .collect())
    }

    pub(crate) fn signer(&self) -> Result<PrivateKey, Fault> {
        self.follow_rotation()?;
        let key = self.keyring.borrow().private.clone();
        Ok(key.map_err(|cause| Error::SigningKey { path: self.home.join(SIGNING_KEY), cause })?)
    }

    /// Another process may have rotated the key, or someone have restored its file.
    pub(crate) fn follow_rotation(&self) -> Result<(), Fault> {
        let recorded = recorded(&self.db)?.ok_or_else(|| Breach::new("the public key is missing"))?;
        if !self.keyring.borrow().private.as_ref().is_ok_and(|key| key.public().to_bytes().0 == recorded) {
            self.keyring.replace(Keyring::read(&self.home, recorded)?);
        }
        Ok(())
    }
}

fn recorded(db: &Db) -> Result<Option<[u8; 32]>, Fault> {
    Ok(db.find("SELECT public_key FROM keys ORDER BY id DESC LIMIT 1", &[])?)
}

/// Or the one that is there already.
fn new_key(home: &Path, name: &str) -> Result<PrivateKey, Error> {
    let path = home::private_file(home, name, &PrivateKey::generate()?.to_text())?;
    read_key(&path).map_err(|cause| Error::SigningKey { path, cause })
}

/// The error finishes the sentence "the signing key …".
fn read_key(path: &Path) -> Result<PrivateKey, String> {
    const MOST_BYTES: u64 = 1024;
    let mut text = Vec::new();
    match File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut text)) {
        Ok(_) => PrivateKey::from_text(&text).ok_or_else(|| "is damaged".to_owned()),
        Err(fault) if fault.kind() == io::ErrorKind::NotFound => Err("is missing".to_owned()),
        Err(fault) => Err(format!("cannot be read: {fault}")),
    }
}
