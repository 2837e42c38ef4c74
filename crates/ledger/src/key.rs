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
        let text = text.trim().to_ascii_lowercase();
        let bytes = Hex::parse(text.as_bytes()).ok_or_else(|| Error::PublicKey { cause: describe(&text) })?;
        Self::from_bytes(bytes)
            .ok_or_else(|| Error::PublicKey { cause: "no Ed25519 key has these digits".to_owned() })
    }
}

/// What a text is, that is not 64 hexadecimal digits.
fn describe(text: &str) -> String {
    let digits = text.chars().filter(char::is_ascii_hexdigit).count();
    if text.is_empty() {
        "it is empty".to_owned()
    } else if PrivateKey::from_text(text.as_bytes()).is_some() {
        "it is a private key, as in signing.key, which must never be shared".to_owned()
    } else if let Some(other) = text.chars().position(|character| !character.is_ascii_hexdigit()) {
        format!(
            "expected only 64 hexadecimal digits, but found {digits}, and character {} is not one",
            other + 1
        )
    } else {
        format!("expected 64 hexadecimal digits, but found {digits}")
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
