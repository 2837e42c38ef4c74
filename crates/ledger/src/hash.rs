//! What is hashed, and how. Changing anything here breaks every record ever written.

use sha2::{Digest, Sha256};

use crate::Anchor;
use crate::line::{Checkpoint, Hash, Head, Header, Hex, Salt, Seal};
use crate::proof::Outline;
use crate::tree::Tree;

pub fn digest(salt: Salt, content: &str) -> Hash {
    Hasher::new(b"tiltyard/1/content\0").bytes(salt).text(content).finish()
}

/// An entry, with its content only as a digest, so that the chain can outlive the content.
pub struct Envelope<'a> {
    pub trace: &'a str,
    pub seq: u32,
    pub time_ms: i64,
    pub kind: &'a str,
    pub digest: Hash,
}

impl Envelope<'_> {
    pub fn hash(&self, run: &str, previous: Hash) -> Hash {
        Hasher::new(b"tiltyard/1/entry\0")
            .bytes(previous)
            .text(run)
            .text(self.trace)
            .number(self.seq.into())
            .time(self.time_ms)
            .text(self.kind)
            .bytes(self.digest)
            .finish()
    }
}

impl Header {
    /// Leaves out the format number, so a later format can carry this run without signing it again.
    pub fn hash(&self) -> Hash {
        Hasher::new(b"tiltyard/1/header\0").text(&self.run).time(self.started_ms).bytes(self.key).finish()
    }
}

impl Checkpoint {
    pub fn hash(&self, run: &str) -> Hash {
        checkpoint_hash(run, &self.outline(), self.root, &self.erases, self.next_key)
    }

    pub fn outline(&self) -> Outline {
        Outline {
            number: self.number,
            time_ms: self.time_ms,
            previous: self.previous,
            heads: self.heads.len() as u64,
        }
    }
}

pub fn checkpoint_hash(
    run: &str,
    outline: &Outline,
    root: Hash,
    erases: &[String],
    next_key: Option<Hex<32>>,
) -> Hash {
    let Outline { number, time_ms, previous, heads } = *outline;
    let mut hasher = Hasher::new(b"tiltyard/1/checkpoint\0");
    hasher.text(run).number(number).time(time_ms).bytes(previous).number(heads).bytes(root);
    for trace in erases {
        hasher.text("erases").text(trace);
    }
    if let Some(key) = next_key {
        hasher.text("next_key").bytes(key);
    }
    hasher.finish()
}

impl Anchor {
    pub(crate) fn hash(&self) -> Hash {
        Hasher::new(b"tiltyard/1/anchor\0")
            .number(self.size)
            .bytes(self.root)
            .time(self.time_ms)
            .bytes(self.key)
            .finish()
    }
}

impl Seal {
    pub fn hash(&self, run: &str) -> Hash {
        Hasher::new(b"tiltyard/1/seal\0")
            .text(run)
            .number(self.checkpoints)
            .number(self.traces)
            .number(self.entries)
            .bytes(self.latest)
            .finish()
    }
}

impl Head {
    pub fn leaf(&self) -> Hash {
        Hasher::new(&[0]).text(&self.trace).number(self.seq.into()).bytes(self.hash).finish()
    }
}

pub fn merkle_root(heads: &[Head]) -> Hash {
    heads.iter().map(Head::leaf).collect::<Tree>().root()
}

pub fn log_leaf(checkpoint: Hash) -> Hash {
    Hasher::new(&[0]).bytes(checkpoint).finish()
}

pub fn node(left: Hash, right: Hash) -> Hash {
    Hasher::new(&[1]).bytes(left).bytes(right).finish()
}

pub fn empty_tree() -> Hash {
    Hasher::new(&[]).finish()
}

/// SHA-256 over fields that each have a fixed or a stated length, after a prefix that names their purpose.
struct Hasher(Sha256);

impl Hasher {
    fn new(domain: &[u8]) -> Self {
        Self(Sha256::new_with_prefix(domain))
    }

    fn bytes<const N: usize>(&mut self, bytes: Hex<N>) -> &mut Self {
        self.0.update(bytes.0);
        self
    }

    fn number(&mut self, number: u64) -> &mut Self {
        self.bytes(Hex(number.to_be_bytes()))
    }

    fn time(&mut self, time_ms: i64) -> &mut Self {
        self.bytes(Hex(time_ms.to_be_bytes()))
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.number(text.len() as u64).0.update(text);
        self
    }

    fn finish(&mut self) -> Hash {
        Hex(self.0.finalize_reset().into())
    }
}
