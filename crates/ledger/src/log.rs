//! The checkpoints of all runs as one Merkle tree: signing its root, holding it to earlier roots, and proofs.

use crate::error::Fault;
use crate::hash::log_leaf;
use crate::ledger::now_ms;
use crate::line::{Checkpoint, FORMAT, Hash, Head, Hex, Line};
use crate::proof::{Branch, Link};
use crate::tree::{Span, Tree, consistency_path, inclusion_path};
use crate::{Anchor, Breach, BreachKind, Consistency, Error, Inclusion, Ledger, Record, VerifyError};

/// The tree as far as it has been read. Whoever keeps it need read only what is new.
#[derive(Clone, Default, PartialEq)]
pub struct Log {
    tree: Tree,
    last_leaf: Option<Hash>,
}

impl Ledger {
    /// Signs the ledger as it now stands, if it still holds all that these earlier anchors cover.
    pub fn anchor(&self, log: &mut Log, earlier: &[Anchor]) -> Result<Anchor, VerifyError> {
        self.hold_to(log, earlier)?;
        self.grow(log, self.log_size()?.max(log.tree.size))?;
        let key = self.signer()?;
        let (size, root, public) = (log.tree.size, log.tree.root(), key.public().to_bytes());
        let anchor =
            Anchor { format: FORMAT, size, root, time_ms: now_ms(), key: public, signature: Hex::ZERO };
        Ok(Anchor { signature: key.sign(anchor.hash()), ..anchor })
    }

    /// Fails if what these anchors cover has been changed or removed since.
    pub fn hold_to(&self, log: &mut Log, anchors: &[Anchor]) -> Result<(), VerifyError> {
        let mut anchors = Vec::from_iter(anchors);
        anchors.sort_by_key(|anchor| anchor.size);
        let (size, mut sound) = (self.log_size()?, 0);
        for anchor in anchors {
            if anchor.size > size {
                let cause =
                    format!("an anchor covers {} checkpoints, and the ledger has {size}", anchor.size);
                return Err(Breach::of(
                    BreachKind::Incomplete,
                    format!("the ledger was rolled back: {cause}"),
                )
                .into());
            } else if anchor.size < log.tree.size {
                *log = Log::default();
            }
            self.grow(log, anchor.size)?;
            if log.tree.root() != anchor.root {
                let cause =
                    format!("checkpoints {} to {} are not those that were anchored", sound + 1, anchor.size);
                return Err(Breach::new(format!("the ledger was rewritten: {cause}")).into());
            }
            sound = anchor.size;
        }
        Ok(())
    }

    /// Against this anchor, or else a new one. `None` if there is no such entry, or none so early.
    pub fn inclusion(
        &self,
        trace: &str,
        seq: u32,
        anchor: Option<Anchor>,
    ) -> Result<Option<Inclusion>, VerifyError> {
        let anchor = match anchor {
            Some(anchor) => {
                self.hold_to(&mut Log::default(), std::slice::from_ref(&anchor)).map(|()| anchor)?
            }
            None => self.anchor(&mut Log::default(), &[])?,
        };
        let Some(run) = self.run_of(trace)? else { return Ok(None) };
        let Some((in_log, checkpoint, in_heads)) = self.checkpoint_covering(&run, trace, seq, anchor.size)?
        else {
            return Ok(None);
        };

        let seqs = seq.saturating_sub(1)..checkpoint.heads[in_heads].seq.saturating_add(1);
        let mut records = self.unshelved_records(trace, seqs.clone())?;
        self.each_shelved(trace, seqs, |record| records.push(record.clone()))?;
        records.sort_by_key(|record| record.seq);
        records.dedup_by_key(|record| record.seq);
        let before =
            records.extract_if(.., |record| record.seq < seq).last().map_or(Hash::ZERO, |it| Hex(it.hash));
        let entry = records.first().ok_or_else(|| Breach::at(trace, Some(seq), "the entry is missing"))?;
        let link = |record: &Record| Link {
            time_ms: record.time_ms,
            kind: record.kind.clone(),
            digest: Hex(record.digest),
        };
        let heads = |span: Span| {
            Tree::from_iter(checkpoint.heads[span.start as usize..span.end as usize].iter().map(Head::leaf))
                .root()
        };
        let path =
            inclusion_path(in_heads as u64, checkpoint.heads.len() as u64).into_iter().map(heads).collect();
        Ok(Some(Inclusion {
            run,
            trace: trace.to_owned(),
            seq,
            salt: entry.salt.map(Hex),
            content: entry.content.clone(),
            before,
            chain: records.iter().map(link).collect(),
            head: Branch { position: in_heads as u64, path },
            checkpoint: checkpoint.outline(),
            log: Branch { position: in_log, path: self.subtrees(inclusion_path(in_log, anchor.size))? },
            anchor,
        }))
    }

    /// The first that covers this entry among the log's first `size`: its position there, itself, and the
    /// position of the trace among its heads.
    fn checkpoint_covering(
        &self,
        run: &str,
        trace: &str,
        seq: u32,
        size: u64,
    ) -> Result<Option<(u64, Checkpoint, usize)>, Fault> {
        let mut found = None;
        let sql = "SELECT place, line FROM checkpoints WHERE run = (SELECT id FROM runs WHERE name = ?) AND place <= ?
                   ORDER BY number";
        self.db.each(sql, &[&run, &size], |row| {
            if found.is_none() {
                let (place, checkpoint) = (row.get::<u64>(0)?, parse_checkpoint(row.get(1)?)?);
                let position =
                    checkpoint.heads.iter().position(|head| head.trace == trace && head.seq >= seq);
                found = position.map(|position| (place.saturating_sub(1), checkpoint, position));
            }
            Ok::<_, Fault>(())
        })?;
        Ok(found)
    }

    /// From this anchor to a new one.
    pub fn consistency(&self, old: Anchor) -> Result<Consistency, VerifyError> {
        let new = self.anchor(&mut Log::default(), std::slice::from_ref(&old))?;
        let spans = if old.size == 0 { Vec::new() } else { consistency_path(old.size, new.size) };
        Ok(Consistency { path: self.subtrees(spans)?, old, new })
    }

    pub(crate) fn log_size(&self) -> Result<u64, Error> {
        Ok(self.db.number("SELECT max(place) FROM checkpoints", &[])?.cast_unsigned())
    }

    /// It reads its last leaf again, so that a ledger that was turned back in between is noticed.
    pub(crate) fn grow(&self, log: &mut Log, size: u64) -> Result<(), Fault> {
        let mut known = log.last_leaf;
        self.each_leaf(log.tree.size.saturating_sub(1)..size, |leaf| match known.take() {
            Some(known) if known != leaf => {
                Err(Breach::new("the ledger was rewritten since it was last read"))
            }
            Some(_) => Ok(()),
            None => {
                log.tree.push(leaf);
                log.last_leaf = Some(leaf);
                Ok(())
            }
        })
    }

    fn subtrees(&self, spans: Vec<Span>) -> Result<Vec<Hash>, Fault> {
        let root = |span| {
            let mut tree = Tree::default();
            let read = self.each_leaf(span, |leaf| {
                tree.push(leaf);
                Ok(())
            });
            read.map(|()| tree.root())
        };
        spans.into_iter().map(root).collect()
    }

    fn each_leaf(&self, span: Span, mut see: impl FnMut(Hash) -> Result<(), Breach>) -> Result<(), Fault> {
        let sql = "SELECT (SELECT name FROM runs WHERE id = run), line FROM checkpoints
                   WHERE place > ? AND place <= ? ORDER BY place";
        let mut due = span.end.saturating_sub(span.start);
        self.db.each(sql, &[&span.start, &span.end], |row| {
            let run = row
                .get::<Option<&str>>(0)?
                .ok_or_else(|| Breach::new("a run was removed from the ledger"))?;
            due -= 1;
            Ok::<_, Fault>(see(log_leaf(parse_checkpoint(row.get(1)?)?.hash(run)))?)
        })?;
        if due == 0 { Ok(()) } else { Err(Breach::new("checkpoints were removed from the ledger").into()) }
    }
}

fn parse_checkpoint(text: &str) -> Result<Checkpoint, Breach> {
    match Line::parse(text) {
        Ok(Line::Checkpoint(checkpoint)) => Ok(checkpoint),
        _ => Err(Breach::of(BreachKind::Malformed, "a checkpoint is damaged")),
    }
}
