use std::fmt;
use std::str::FromStr;

use ed25519_dalek::{Signer, SigningKey, VerifyingKey};
use serde::{Serialize, Serializer};

use crate::Error;
use crate::line::{Hash, Hex, Signature};

/// An Ed25519 public key, written as 64 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PublicKey(VerifyingKey);

impl PublicKey {
    pub(crate) fn from_bytes(bytes: Hex<32>) -> Option<Self> {
        VerifyingKey::from_bytes(&bytes.0).ok().map(Self)
    }

    pub(crate) fn to_bytes(self) -> Hex<32> {
        Hex(self.0.to_bytes())
    }

    pub(crate) fn signed(&self, hash: Hash, signature: Signature) -> bool {
        self.0.verify_strict(&hash.0, &ed25519_dalek::Signature::from_bytes(&signature.0)).is_ok()
    }
}

impl FromStr for PublicKey {
    type Err = Error;

    /// The error never repeats the text, which might be a private key given by mistake.
    fn from_str(text: &str) -> Result<Self, Error> {
        let bytes = Hex::parse(text.trim().to_ascii_lowercase().as_bytes())
            .ok_or(Error::PublicKey { cause: "it is not 64 hexadecimal digits" })?;
        Self::from_bytes(bytes).ok_or(Error::PublicKey { cause: "no Ed25519 key has these digits" })
    }
}

impl fmt::Display for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_bytes().fmt(f)
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PublicKey({self})")
    }
}

impl Serialize for PublicKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bytes().serialize(serializer)
    }
}

#[derive(Clone)]
pub struct PrivateKey(SigningKey);

impl PrivateKey {
    pub fn generate() -> Result<Self, Error> {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed).map_err(Error::Random)?;
        Ok(Self(SigningKey::from_bytes(&seed)))
    }

    /// The seed and then the public key. Any 32 bytes are a seed, so only the pair can show damage.
    pub fn to_text(&self) -> String {
        format!("{}\n", Hex(self.0.to_keypair_bytes()))
    }

    pub fn from_text(text: &[u8]) -> Option<Self> {
        SigningKey::from_keypair_bytes(&Hex::parse(text.trim_ascii())?.0).ok().map(Self)
    }

    pub fn public(&self) -> PublicKey {
        PublicKey(self.0.verifying_key())
    }

    pub fn sign(&self, hash: Hash) -> Signature {
        Hex(self.0.sign(&hash.0).to_bytes())
    }
}
