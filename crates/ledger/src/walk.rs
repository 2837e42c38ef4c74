//! A run in the database and the archive, read out as the lines of its bundle.

use std::collections::HashMap;

use tiltyard_sql::Row;

use crate::error::Fault;
use crate::line::{Content, EntryLine, Hash, Head, Header, Hex, Line};
use crate::{Breach, BreachKind, Ledger, Record};

const CHECKPOINTS_AT_ONCE: u32 = 64;

type Sink<'a> = &'a mut dyn FnMut(&Line) -> Result<(), Fault>;

/// Inside a transaction, so that every query sees one snapshot.
pub struct Walk<'a> {
    ledger: &'a Ledger,
    run: &'a str,
    run_id: i64,
    last_archived: i64,
    /// In the order that they were begun.
    traces: Vec<Trace>,
    positions: HashMap<String, usize>,
    /// How many of the traces the checkpoints have named so far.
    named: usize,
}

struct Trace {
    id: i64,
    /// What its row says, and what the checkpoints do.
    stated: End,
    signed: End,
}

#[derive(PartialEq)]
struct End {
    length: u32,
    head: Hash,
    /// Retention goes by this.
    written_ms: i64,
    is_erased: bool,
}

impl<'a> Walk<'a> {
    /// `None` when there is no such run.
    pub fn start(ledger: &'a Ledger, run: &'a str) -> Result<Option<(Header, Self)>, Fault> {
        let sql = "SELECT id, started_ms, header FROM runs WHERE name = ?";
        let Some((run_id, started_ms, header)) = ledger.db.find::<(i64, i64, String)>(sql, &[&run])? else {
            return Ok(None);
        };
        let header = match parse(&header, "the header")? {
            Line::Header(header) if header.run == run && header.started_ms == started_ms => header,
            _ => return Err(Breach::new("the run's id or starting time is not the one in its header").into()),
        };
        let (mut traces, mut positions) = (Vec::new(), HashMap::new());
        let sql = "SELECT id, name, length, head, erased_ms IS NOT NULL, written_ms FROM traces WHERE run = ? ORDER BY id";
        ledger.db.each(sql, &[&run_id], |row| {
            let (length, head) = (row.get(2).unwrap_or(0), row.get(3).map_or(Hash::ZERO, Hex));
            let signed = End { length: 0, head: Hash::ZERO, written_ms: 0, is_erased: false };
            positions.insert(row.get(1)?, traces.len());
            traces.push(Trace {
                id: row.get(0)?,
                stated: End { length, head, is_erased: row.get(4)?, written_ms: row.get(5)? },
                signed,
            });
            Ok::<_, Fault>(())
        })?;
        let last_archived = ledger.last_archived()?;
        Ok(Some((header, Self { ledger, run, run_id, last_archived, traces, positions, named: 0 })))
    }

    /// Gives `sink` every line after the header, and returns the number of traces.
    pub fn finish(mut self, sink: Sink) -> Result<u64, Fault> {
        let (db, mut after) = (&self.ledger.db, i64::MIN);
        let sql = "SELECT number, line FROM checkpoints WHERE run = ? AND number > ? ORDER BY number LIMIT ?";
        loop {
            let page: Vec<(i64, String)> = db.select(sql, &[&self.run_id, &after, &CHECKPOINTS_AT_ONCE])?;
            let Some(&(last, _)) = page.last() else { break };
            after = last;
            for (_, text) in &page {
                let line = parse(text, "a checkpoint")?;
                sink(&line)?;
                let Line::Checkpoint(checkpoint) = &line else { continue };
                checkpoint
                    .heads
                    .iter()
                    .try_for_each(|head| self.entries_up_to(head, checkpoint.time_ms, sink))?;
                for &position in checkpoint.erases.iter().filter_map(|trace| self.positions.get(trace)) {
                    self.traces[position].signed.is_erased = true;
                }
            }
        }
        let sql = "SELECT seal, traces, erased FROM runs WHERE id = ?";
        let (seal, traces, erased): (String, u64, u64) = db.find(sql, &[&self.run_id])?.unwrap_or_default();
        // A bundle that lacks its seal does not verify, so these come first.
        self.refuse_strays()?;
        let signed_erased = self.traces.iter().filter(|trace| trace.signed.is_erased).count();
        if (traces, erased) != (self.named as u64, signed_erased as u64) {
            return Err(Breach::new("the run's row miscounts its traces").into());
        }
        sink(&parse(&seal, "the seal")?).map(|()| traces)
    }

    fn entries_up_to(&mut self, head: &Head, time_ms: i64, sink: Sink) -> Result<(), Fault> {
        let name = &*head.trace;
        let &position =
            self.positions.get(name).ok_or_else(|| Breach::at(name, Some(0), "the trace is missing"))?;
        if position > self.named {
            return Err(Breach::at(name, None, "the trace is out of order").into());
        }
        self.named = self.named.max(position + 1);
        let Trace { id, signed, .. } = &mut self.traces[position];
        let (id, mut seqs) = (*id, signed.length..head.seq.saturating_add(1));
        (signed.length, signed.head, signed.written_ms) = (seqs.end, head.hash, time_ms);

        let segments =
            if self.last_archived > 0 { self.ledger.segments_of(name, seqs.clone())? } else { Vec::new() };
        if !segments.is_empty() {
            let mut copies = self.ledger.unshelved_records(name, seqs.clone())?.into_iter().peekable();
            for segment in segments {
                for record in self.ledger.load(&segment)?.part(name, seqs.clone()) {
                    // Readers take some kinds from the database alone.
                    let copy = copies.next_if(|copy| copy.seq <= record.seq);
                    if record.run != self.run
                        || copy.as_ref() != segment.keeps_all(&[&record.kind]).then_some(record)
                    {
                        return Err(Breach::at(
                            name,
                            Some(record.seq),
                            "the archive and the database disagree",
                        )
                        .into());
                    }
                    sink(&Line::Entry(archived_line(record)))?;
                    seqs.start = record.seq + 1;
                }
            }
        }
        if seqs.is_empty() {
            return Ok(());
        }
        // A row at any earlier place is hidden from those who read by place.
        let sql = "SELECT seq, time_ms, kind, digest, hash, salt, content FROM entries
                   WHERE trace = ? AND seq >= ? AND seq < ? AND place + 0 > ? ORDER BY seq";
        self.ledger.db.each(sql, &[&id, &seqs.start, &seqs.end, &self.last_archived.max(0)], |row| {
            let line =
                entry_line(name, row).map_err(|fault| malformed(name, row.get(0).ok(), &fault.cause))?;
            sink(&Line::Entry(line))
        })
    }

    /// The checkpoints lead only to what was signed, but readers go by the tables. The two must agree.
    fn refuse_strays(&self) -> Result<(), Fault> {
        // The least and greatest number of a trace's entries, wherever they are.
        let sql = "SELECT name, (SELECT min(seq) FROM entries WHERE trace = id), (SELECT max(seq) FROM entries WHERE trace = id),
                   (SELECT max(last_seq) FROM shelved WHERE trace = id) FROM traces WHERE run = ? ORDER BY id";
        let mut traces = self.traces.iter();
        self.ledger.db.each(sql, &[&self.run_id], |row| {
            let (name, Some(Trace { stated, signed, .. })) = (row.get(0)?, traces.next()) else {
                return Ok(());
            };
            let ends: [Option<i64>; 3] = [row.get(1)?, row.get(2)?, row.get(3)?];
            let breach = match ends.into_iter().flatten().find(|seq| !(0..signed.length.into()).contains(seq))
            {
                _ if signed.length == 0 => Breach::at(name, None, "no checkpoint covers the trace"),
                Some(stray) => Breach::at(name, stray.try_into().ok(), "no checkpoint covers the entry"),
                None if stated != signed => Breach::at(name, None, "the trace's row is not what was signed"),
                None => return Ok(()),
            };
            Err(breach.into())
        })
    }
}

fn parse<'t>(text: &'t str, what: &str) -> Result<Line<'t>, Breach> {
    Line::parse(text)
        .map_err(|cause| Breach::of(BreachKind::Malformed, format!("{what} is damaged: {cause}")))
}

pub fn malformed(trace: &str, seq: Option<u32>, cause: &str) -> Breach {
    Breach {
        kind: BreachKind::Malformed,
        ..Breach::at(trace, seq, format!("the entry is malformed: {cause}"))
    }
}

fn entry_line<'r>(trace: &'r str, row: &Row<'r>) -> Result<EntryLine<'r>, tiltyard_sql::Error> {
    Ok(EntryLine {
        trace: trace.into(),
        seq: row.get(0)?,
        time_ms: row.get(1)?,
        kind: row.get::<&str>(2)?.into(),
        digest: Hex(row.get(3)?),
        hash: Hex(row.get(4)?),
        salt: row.get::<Option<_>>(5)?.map(Hex),
        content: row.get::<Option<&str>>(6)?.map(Content::Unparsed),
    })
}

fn archived_line(record: &Record) -> EntryLine<'_> {
    EntryLine {
        trace: record.trace.as_str().into(),
        seq: record.seq,
        time_ms: record.time_ms,
        kind: record.kind.as_str().into(),
        digest: Hex(record.digest),
        hash: Hex(record.hash),
        salt: record.salt.map(Hex),
        content: record.content.as_deref().map(Content::Unparsed),
    }
}
