//! The rules of a sound record, applied one line at a time. No I/O.

use std::collections::{HashMap, VecDeque};

use serde::Serialize;

use crate::hash::{Envelope, digest, merkle_root};
use crate::line::{Checkpoint, Content, EntryLine, FORMAT, Hash, Head, Header, Line, Seal, Signature};
use crate::{Breach, BreachKind, PublicKey, Stored};

pub const CONTENT_DIFFERS: &str = "the content does not match its digest";

/// Called for each entry that has its content, once its hashes check. An `Err` fails verification at that entry.
///
/// A signature reaches an entry through the later ones in its chain, so what a visitor has seen is proven
/// only when the whole verification succeeds.
pub type Visit<'a> = &'a mut dyn FnMut(&Stored) -> Result<(), String>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Verified {
    pub run: String,
    /// The one that sealed it.
    pub key: PublicKey,
    /// The one that began it, which is another if the run has been handed over.
    pub first_key: PublicKey,
    pub traces: u64,
    pub entries: u64,
    /// Of the entries.
    pub erased: u64,
    pub checkpoints: u64,
}

pub struct Checker<'a> {
    /// The number of the line in hand, in a bundle.
    pub line: Option<u64>,
    visit: Visit<'a>,
    so_far: Verified,
    /// The hash of the last checkpoint, or else of the header.
    latest: Hash,
    /// The last signed head of each trace.
    heads: HashMap<String, (u32, Hash)>,
    /// What the last checkpoint covers and has yet to come.
    due: VecDeque<Stretch>,
    /// The first entry with no content in each trace that no checkpoint has yet said is erased.
    gaps: HashMap<String, Gap>,
    /// The visitor's, if it came after a gap. It waits for the end, since the gap may prove to be its cause.
    objection: Option<Breach>,
    /// The key that must sign some part of the run, until it has.
    awaited: Option<PublicKey>,
    is_sealed: bool,
    /// Reused, so that an entry costs no allocation.
    visited: Stored,
}

struct Gap {
    entries_before: u64,
    line: Option<u64>,
    seq: u32,
}

/// The entries of one trace from `seq` up to a signed head.
struct Stretch {
    seq: u32,
    previous: Hash,
    head: Head,
}

impl<'a> Checker<'a> {
    pub fn new(header: &Header, pinned: Option<PublicKey>, visit: Visit<'a>) -> Result<Self, Breach> {
        check_format(header.format)?;
        let latest = header.hash();
        let key = PublicKey::from_bytes(header.key)
            .filter(|key| key.signed(latest, header.signature))
            .ok_or_else(|| Breach::new("the header is not what was signed"))?;
        Ok(Self {
            line: None,
            visit,
            so_far: Verified {
                run: header.run.clone(),
                key,
                first_key: key,
                traces: 0,
                entries: 0,
                erased: 0,
                checkpoints: 0,
            },
            latest,
            heads: HashMap::new(),
            due: VecDeque::new(),
            gaps: HashMap::new(),
            objection: None,
            awaited: pinned,
            is_sealed: false,
            visited: Stored::default(),
        })
    }

    /// Takes the next line after the header.
    pub fn check(&mut self, line: &Line) -> Result<(), Breach> {
        let is_between_commits = self.due.is_empty() && !self.is_sealed;
        let checked = match line {
            Line::Entry(entry) if self.is_due(entry) => return self.take_entry(entry),
            Line::Checkpoint(checkpoint) if is_between_commits => self.check_checkpoint(checkpoint),
            Line::Seal(seal) if is_between_commits => self.check_seal(seal),
            _ => Err(format!("expected {}, but found {}", self.expected(), line.describe())),
        };
        checked.map_err(|cause| self.breach(BreachKind::Altered, cause))
    }

    pub fn finish(self) -> Result<Verified, Breach> {
        if !self.is_sealed {
            let cause = format!("the record is cut short: expected {}", self.expected());
            return Err(self.breach(BreachKind::Incomplete, cause));
        }
        if let Some((trace, gap)) = self.gaps.iter().min_by_key(|(_, gap)| gap.entries_before) {
            let cause = "the content is gone, and no checkpoint says that it was erased";
            return Err(Breach { line: gap.line, ..Breach::at(trace, Some(gap.seq), cause) });
        }
        if let Some(objection) = self.objection {
            return Err(objection);
        }
        if let Some(pinned) = self.awaited {
            let cause = format!("the run is signed by key {}, not by {pinned}", self.so_far.key);
            return Err(Breach::of(BreachKind::WrongKey, cause));
        }
        Ok(self.so_far)
    }

    /// A breach at the place that the checker has reached.
    pub fn breach(&self, kind: BreachKind, cause: String) -> Breach {
        let (trace, seq) = self.due.front().map(|due| (due.head.trace.clone(), due.seq)).unzip();
        Breach { kind, line: self.line, trace, seq, cause }
    }

    fn expected(&self) -> String {
        if self.is_sealed {
            "nothing after the seal".to_owned()
        } else if self.due.is_empty() {
            format!("checkpoint {} or the seal", self.so_far.checkpoints + 1)
        } else {
            "this entry".to_owned()
        }
    }

    fn is_due(&self, entry: &EntryLine) -> bool {
        self.due.front().is_some_and(|due| due.head.trace == entry.trace && due.seq == entry.seq)
    }

    fn take_entry(&mut self, entry: &EntryLine) -> Result<(), Breach> {
        self.check_entry(entry).map_err(|cause| self.breach(BreachKind::Altered, cause))?;
        match entry.content {
            Some(content) => self.visit_entry(entry, content.text())?,
            None => {
                let gap = Gap { entries_before: self.so_far.entries, line: self.line, seq: entry.seq };
                self.gaps.entry(entry.trace.to_string()).or_insert(gap);
                self.so_far.erased += 1;
            }
        }
        self.so_far.entries += 1;
        match self.due.front_mut() {
            Some(stretch) if entry.seq < stretch.head.seq => {
                (stretch.seq, stretch.previous) = (entry.seq + 1, entry.hash);
            }
            _ => _ = self.due.pop_front(),
        }
        Ok(())
    }

    fn check_entry(&self, entry: &EntryLine) -> Result<(), String> {
        let stretch = self.due.front().ok_or("no checkpoint covers the entry")?;
        let content = entry.content.map(Content::text);
        if entry.salt.is_some() != content.is_some()
            || entry.salt.zip(content).is_some_and(|(salt, content)| digest(salt, content) != entry.digest)
        {
            return Err(CONTENT_DIFFERS.to_owned());
        }
        let EntryLine { seq, time_ms, digest, .. } = *entry;
        let envelope = Envelope { trace: &entry.trace, seq, time_ms, kind: &entry.kind, digest };
        if envelope.hash(&self.so_far.run, stretch.previous) != entry.hash {
            return Err("the entry's hash does not follow from its fields and the entry before".to_owned());
        }
        if entry.seq == stretch.head.seq && entry.hash != stretch.head.hash {
            let number = self.so_far.checkpoints;
            return Err(format!("the trace up to here is not the one that checkpoint {number} signed"));
        }
        Ok(())
    }

    fn visit_entry(&mut self, entry: &EntryLine, content: &str) -> Result<(), Breach> {
        if self.objection.is_some() {
            return Ok(());
        }
        (*entry.trace).clone_into(&mut self.visited.trace);
        (*entry.kind).clone_into(&mut self.visited.kind);
        content.clone_into(&mut self.visited.content);
        (self.visited.seq, self.visited.time_ms) = (entry.seq, entry.time_ms);
        if let Err(cause) = (self.visit)(&self.visited) {
            let objection = self.breach(BreachKind::Inconsistent, cause);
            if self.gaps.is_empty() {
                return Err(objection);
            }
            self.objection = Some(objection);
        }
        Ok(())
    }

    fn check_checkpoint(&mut self, checkpoint: &Checkpoint) -> Result<(), String> {
        let number = self.so_far.checkpoints + 1;
        if checkpoint.number != number {
            return Err(format!("expected {}, but found checkpoint {}", self.expected(), checkpoint.number));
        }
        let hash = checkpoint.hash(&self.so_far.run);
        if merkle_root(&checkpoint.heads) != checkpoint.root || !self.is_signed(hash, checkpoint.signature) {
            return Err(format!("checkpoint {number} is not what was signed"));
        }
        if checkpoint.previous != self.latest {
            return Err(format!("checkpoint {number} continues a different history"));
        }
        let stretches = checkpoint.heads.iter().map(|head| {
            let (seq, previous) = match self.heads.insert(head.trace.clone(), (head.seq, head.hash)) {
                None => (0, Hash::ZERO),
                Some((seq, hash)) if seq < head.seq => (seq + 1, hash),
                Some(_) => return Err(format!("checkpoint {number} has a head that does not move forward")),
            };
            Ok(Stretch { seq, previous, head: head.clone() })
        });
        self.due = stretches.collect::<Result<_, _>>()?;
        checkpoint.erases.iter().for_each(|trace| _ = self.gaps.remove(trace));
        if let Some(next) = checkpoint.next_key {
            self.so_far.key =
                PublicKey::from_bytes(next).ok_or(format!("checkpoint {number} hands over to no key"))?;
        }
        (self.latest, self.so_far.checkpoints) = (hash, number);
        self.so_far.traces = self.heads.len() as u64;
        Ok(())
    }

    /// A key vouches for all that came before what it signs, and for whichever key it hands over to.
    fn is_signed(&mut self, hash: Hash, signature: Signature) -> bool {
        self.awaited.take_if(|awaited| *awaited == self.so_far.key);
        self.so_far.key.signed(hash, signature)
    }

    fn check_seal(&mut self, seal: &Seal) -> Result<(), String> {
        if !self.is_signed(seal.hash(&self.so_far.run), seal.signature) {
            return Err("the seal is not what was signed".to_owned());
        }
        let Verified { traces, entries, checkpoints, .. } = &self.so_far;
        for (what, sealed, found) in [
            ("checkpoints", seal.checkpoints, *checkpoints),
            ("traces", seal.traces, *traces),
            ("entries", seal.entries, *entries),
        ] {
            if sealed != found {
                return Err(format!("the seal counts {sealed} {what}, but the record has {found}"));
            }
        }
        if seal.latest != self.latest {
            return Err("the seal closes a different history".to_owned());
        }
        self.is_sealed = true;
        Ok(())
    }
}

pub fn check_format(format: u64) -> Result<(), Breach> {
    match format {
        FORMAT => Ok(()),
        0 => Err(Breach::of(BreachKind::Malformed, "the header names format 0, which does not exist")),
        _ => Err(Breach::of(
            BreachKind::NewerFormat,
            format!(
                "the header names format {format}, and this Tiltyard reads format {FORMAT}: \
             a newer Tiltyard is needed"
            ),
        )),
    }
}
