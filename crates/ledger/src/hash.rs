//! What is hashed, and how. Changing anything here breaks every record ever written.

use sha2::{Digest, Sha256};

use crate::line::{Checkpoint, EntryLine, Hash, Head, Header, Hex, Salt, Seal};

pub fn digest(salt: Salt, content: &str) -> Hash {
    Hasher::new(b"tiltyard/1/content\0").bytes(salt).text(content).finish()
}

impl EntryLine<'_> {
    /// Covers the content only through its digest, so the chain can outlive the content.
    pub fn envelope_hash(&self, run: &str, previous: Hash) -> Hash {
        Hasher::new(b"tiltyard/1/entry\0")
            .bytes(previous)
            .text(run)
            .text(&self.trace)
            .number(self.seq.into())
            .time(self.time_ms)
            .text(&self.kind)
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
        Hasher::new(b"tiltyard/1/checkpoint\0")
            .text(run)
            .number(self.number)
            .time(self.time_ms)
            .bytes(self.previous)
            .number(self.heads.len() as u64)
            .bytes(self.root)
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

/// The Merkle Tree Hash of RFC 6962, section 2.1.
pub fn merkle_root(heads: &[Head]) -> Hash {
    match heads {
        [] => Hasher::new(&[]).finish(),
        [head] => Hasher::new(&[0]).text(&head.trace).number(head.seq.into()).bytes(head.hash).finish(),
        _ => {
            let (left, right) = heads.split_at(heads.len().next_power_of_two() / 2);
            Hasher::new(&[1]).bytes(merkle_root(left)).bytes(merkle_root(right)).finish()
        }
    }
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
