//! Anchors and proofs: small files that are checked with no ledger at hand. No I/O.

use serde::{Deserialize, Serialize};

use crate::check::CONTENT_DIFFERS;
use crate::error::excerpt;
use crate::hash::{Envelope, checkpoint_hash, digest, log_leaf};
use crate::line::{FORMAT, Hash, Head, Hex, Salt, Signature};
use crate::tree::{Span, consistency_path, inclusion_path, root_from};
use crate::{Breach, BreachKind, PublicKey};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    Anchor(Anchor),
    Inclusion(Box<Inclusion>),
    Consistency(Box<Consistency>),
}

/// The signed root of a tree over the checkpoints of all runs, in the order of their commits.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Anchor {
    pub(crate) format: u64,
    /// How many checkpoints it covers.
    pub size: u64,
    pub(crate) root: Hash,
    pub time_ms: i64,
    pub(crate) key: Hex<32>,
    pub(crate) signature: Signature,
}

/// That one entry is among what an anchor covers. It shows no other entry's content.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inclusion {
    pub run: String,
    pub trace: String,
    pub seq: u32,
    pub(crate) salt: Option<Salt>,
    /// As text, since its exact bytes were hashed. `None` once it has been erased.
    pub content: Option<String>,
    /// The hash of the entry before.
    pub(crate) before: Hash,
    /// The entry, and those after it in its commit.
    pub(crate) chain: Vec<Link>,
    pub(crate) head: Branch,
    pub(crate) checkpoint: Outline,
    pub(crate) log: Branch,
    pub anchor: Anchor,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Link {
    pub time_ms: i64,
    pub kind: String,
    pub digest: Hash,
}

/// From a leaf to the root of its tree.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Branch {
    pub position: u64,
    pub path: Vec<Hash>,
}

/// A checkpoint, less its heads.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Outline {
    pub number: u64,
    pub time_ms: i64,
    pub previous: Hash,
    pub heads: u64,
}

/// That a newer anchor covers all that an older one does, unchanged.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Consistency {
    pub old: Anchor,
    pub new: Anchor,
    pub(crate) path: Vec<Hash>,
}

impl Evidence {
    /// Whether a file that begins so is meant as one, however it was saved.
    pub fn begins(bytes: &[u8]) -> bool {
        let letters: Vec<u8> = bytes.iter().copied().filter(u8::is_ascii_alphabetic).take(16).collect();
        ["anchor", "inclusion", "consistency"].iter().any(|name| letters.starts_with(name.as_bytes()))
    }

    /// As a file holds it.
    pub fn text(&self) -> String {
        // Only a map with other keys than strings could fail.
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }

    /// The anchor in a file, or a proof's newest, once all of it checks.
    pub fn anchor(text: &str) -> Result<Anchor, Breach> {
        Ok(match Self::verify(text, None)?.0 {
            Self::Anchor(anchor) => anchor,
            Self::Inclusion(proof) => proof.anchor,
            Self::Consistency(proof) => proof.new,
        })
    }

    /// Gives it and the key of its newest anchor, once all of it checks.
    pub fn verify(text: &str, pinned: Option<&PublicKey>) -> Result<(Self, PublicKey), Breach> {
        let evidence: Self = serde_json::from_str(text).map_err(|fault| {
            let kind = if fault.is_eof() { BreachKind::Incomplete } else { BreachKind::Malformed };
            Breach::of(kind, format!("this is no anchor or proof: {}", excerpt(&fault.to_string())))
        })?;
        let key = match &evidence {
            Self::Anchor(anchor) => anchor.signer()?,
            Self::Inclusion(proof) => proof.check()?,
            Self::Consistency(proof) => proof.check()?,
        };
        match pinned.filter(|pinned| **pinned != key) {
            Some(pinned) => {
                Err(Breach::of(BreachKind::WrongKey, format!("it is signed by key {key}, not by {pinned}")))
            }
            None => Ok((evidence, key)),
        }
    }
}

impl Anchor {
    pub fn root(&self) -> String {
        self.root.to_string()
    }

    fn signer(&self) -> Result<PublicKey, Breach> {
        if self.format != FORMAT {
            let kind = if self.format > FORMAT { BreachKind::NewerFormat } else { BreachKind::Malformed };
            return Err(Breach::of(
                kind,
                format!("the anchor has format {}, and this Tiltyard reads format {FORMAT}", self.format),
            ));
        }
        let key = PublicKey::from_bytes(self.key).filter(|key| key.signed(self.hash(), self.signature));
        key.ok_or_else(|| Breach::new("the anchor is not what was signed"))
    }
}

impl Inclusion {
    /// The entry's kind, and the time of its commit.
    pub fn entry(&self) -> Option<(&str, i64)> {
        self.chain.first().map(|link| (&*link.kind, link.time_ms))
    }

    fn check(&self) -> Result<PublicKey, Breach> {
        let breach = |cause| Breach::at(&self.trace, Some(self.seq), cause);
        let is_its_content = match (self.salt, &self.content, self.chain.first()) {
            (Some(salt), Some(content), Some(link)) => digest(salt, content) == link.digest,
            (salt, content, link) => salt.is_none() && content.is_none() && link.is_some(),
        };
        if !is_its_content {
            return Err(breach(CONTENT_DIFFERS));
        } else if self.root() != Some(self.anchor.root) {
            return Err(breach("the entry is not among what the anchor covers"));
        }
        self.anchor.signer()
    }

    fn root(&self) -> Option<Hash> {
        let mut head = Head { trace: self.trace.clone(), seq: self.seq, hash: self.before };
        for (Link { time_ms, kind, digest }, later) in self.chain.iter().zip(0..) {
            head.seq = self.seq.checked_add(later)?;
            let envelope =
                Envelope { trace: &self.trace, seq: head.seq, time_ms: *time_ms, kind, digest: *digest };
            head.hash = envelope.hash(&self.run, head.hash);
        }
        let root = self.head.root(head.leaf(), self.checkpoint.heads)?;
        self.log
            .root(log_leaf(checkpoint_hash(&self.run, &self.checkpoint, root, &[], None)), self.anchor.size)
    }
}

impl Branch {
    fn root(&self, leaf: Hash, size: u64) -> Option<Hash> {
        let own = (self.position < size).then(|| (self.position..self.position + 1, leaf))?;
        root_from(size, &[paired(inclusion_path(self.position, size), &self.path)?, vec![own]].concat())
    }
}

impl Consistency {
    /// The older anchor may be by an earlier key.
    fn check(&self) -> Result<PublicKey, Breach> {
        let (_, key) = (self.old.signer()?, self.new.signer()?);
        let Self { old, new, path } = self;
        let holds = || {
            let mut known = paired(consistency_path(old.size, new.size), path)?;
            if old.size.is_power_of_two() || old.size == new.size {
                known.push((0..old.size, old.root));
            }
            Some(root_from(old.size, &known)? == old.root && root_from(new.size, &known)? == new.root)
        };
        match old.size == 0 || old.size <= new.size && holds() == Some(true) {
            true => Ok(key),
            false => Err(Breach::new("the newer anchor does not cover what the older one does")),
        }
    }
}

fn paired(spans: Vec<Span>, hashes: &[Hash]) -> Option<Vec<(Span, Hash)>> {
    (spans.len() == hashes.len()).then(|| spans.into_iter().zip(hashes.iter().copied()).collect())
}
