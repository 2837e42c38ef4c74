use std::fs;

use chacha20poly1305::XChaCha20Poly1305;
use chacha20poly1305::aead::{Aead, Payload};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use tiltyard_input::Problem;
use tiltyard_ledger::Ledger;

use crate::Error;

const NONCE_BYTES: usize = 24;

/// A home's key for tokens and for raw values.
#[derive(Clone)]
pub struct Key(Hmac<Sha256>);

impl Key {
    pub(crate) const FILE: &str = "redaction.key";

    /// Makes one if the home has none.
    pub(crate) fn open(ledger: &Ledger) -> Result<Self, Error> {
        let path = ledger.private_file(Self::FILE, &format!("{}\n", hex::encode(random::<32>()?)))?;
        let fault = |cause: String| {
            let fix =
                "restore it from a backup; or delete it, which changes all tokens and loses the raw values";
            Problem::new(path.display(), cause, fix)
        };
        let text = fs::read(&path).map_err(|cause| fault(format!("the key cannot be read: {cause}")))?;
        let bytes = hex::decode(text.trim_ascii()).ok().filter(|bytes| bytes.len() == 32);
        let mac = bytes.and_then(|bytes| Hmac::new_from_slice(&bytes).ok());
        Ok(Self(mac.ok_or_else(|| fault("the key is damaged".to_owned()))?))
    }

    /// One that is kept nowhere.
    pub fn fresh() -> Result<Self, Error> {
        Ok(Self(Hmac::new(&random::<64>()?.into())))
    }

    /// Each purpose gets digests that say nothing of another's.
    pub fn digest(&self, purpose: &str, value: &str) -> [u8; 32] {
        self.0
            .clone()
            .chain_update(purpose)
            .chain_update([0])
            .chain_update(value)
            .finalize()
            .into_bytes()
            .into()
    }

    /// Stands for an entry's content.
    pub(crate) fn fingerprint(&self, content: &str) -> String {
        hex::encode(&self.digest("entry", content)[..12])
    }

    /// Encrypts. What is sealed opens only under the same `binding`, so it cannot be moved elsewhere.
    pub fn seal(&self, binding: &str, plain: &[u8]) -> Result<Vec<u8>, Error> {
        let nonce = random::<NONCE_BYTES>()?;
        let sealed = self.cipher().encrypt(&nonce.into(), Payload { msg: plain, aad: binding.as_bytes() });
        Ok([&nonce[..], &sealed.map_err(|fault| Error::Record(fault.to_string()))?].concat())
    }

    pub fn unseal(&self, binding: &str, sealed: &[u8]) -> Option<Vec<u8>> {
        let (&nonce, msg) = sealed.split_first_chunk::<NONCE_BYTES>()?;
        self.cipher().decrypt(&nonce.into(), Payload { msg, aad: binding.as_bytes() }).ok()
    }

    fn cipher(&self) -> XChaCha20Poly1305 {
        XChaCha20Poly1305::new(&self.digest("raw values", "").into())
    }
}

fn random<const N: usize>() -> Result<[u8; N], Error> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(tiltyard_ledger::Error::Random)?;
    Ok(bytes)
}
