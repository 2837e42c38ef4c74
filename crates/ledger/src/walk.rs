//! A run in the database, read out as the lines of its bundle.

use std::collections::HashMap;

use rusqlite::{Connection, OptionalExtension, Row};

use crate::Breach;
use crate::error::Fault;
use crate::line::{EntryLine, Head, Header, Hex, Line, embeddable};

type Sink<'a> = &'a mut dyn FnMut(&Line) -> Result<(), Fault>;

pub struct Walk<'a> {
    /// Inside a transaction, so that every query sees one snapshot.
    db: &'a Connection,
    run_id: i64,
    traces: HashMap<String, Progress>,
}

struct Progress {
    id: i64,
    /// How many traces the checkpoints named before this one.
    position: usize,
    next_seq: i64,
}

impl<'a> Walk<'a> {
    /// `None` when there is no such run.
    pub fn start(db: &'a Connection, run: &str) -> Result<Option<(Header, Self)>, Fault> {
        let mut find = db.prepare_cached("SELECT id, started_ms, header FROM runs WHERE name = ?")?;
        let mut rows = find.query([run])?;
        let Some(row) = rows.next()? else { return Ok(None) };
        match parse(row, 2, "the header")? {
            Line::Header(header) if header.run == run && row.get(1) == Ok(header.started_ms) => {
                Ok(Some((header, Self { db, run_id: row.get(0)?, traces: HashMap::new() })))
            }
            _ => Err(Breach::new("the run's id or starting time is not the one in its header").into()),
        }
    }

    /// Gives `sink` every line after the header, and returns the number of traces.
    pub fn finish(mut self, sink: Sink) -> Result<u64, Fault> {
        let db = self.db;
        let mut checkpoints =
            db.prepare_cached("SELECT line FROM checkpoints WHERE run = ? ORDER BY number")?;
        let mut rows = checkpoints.query([self.run_id])?;
        while let Some(row) = rows.next()? {
            let line = parse(row, 0, "a checkpoint")?;
            sink(&line)?;
            if let Line::Checkpoint(checkpoint) = &line {
                checkpoint.heads.iter().try_for_each(|head| self.entries_up_to(head, sink))?;
            }
        }
        self.refuse_strays()?;
        let seal = "SELECT seal FROM runs WHERE id = ?";
        db.query_row_and_then(seal, [self.run_id], |row| sink(&parse(row, 0, "the seal")?))?;
        Ok(self.traces.len() as u64)
    }

    fn entries_up_to(&mut self, head: &Head, sink: Sink) -> Result<(), Fault> {
        let position = self.traces.len();
        let progress = match self.traces.get_mut(&head.trace) {
            Some(progress) => progress,
            None => {
                let mut find = self.db.prepare_cached("SELECT id FROM traces WHERE run = ? AND name = ?")?;
                let id = find.query_row((self.run_id, &head.trace), |row| row.get(0)).optional()?;
                let id = id.ok_or_else(|| Breach::at(&head.trace, Some(0), "the trace is missing"))?;
                self.traces.entry(head.trace.clone()).or_insert(Progress { id, position, next_seq: 0 })
            }
        };
        let mut entries = self.db.prepare_cached(
            "SELECT seq, time_ms, kind, digest, hash, salt, content FROM entries
             WHERE trace = ? AND seq BETWEEN ? AND ? ORDER BY seq",
        )?;
        let mut rows = entries.query((progress.id, progress.next_seq, head.seq))?;
        while let Some(row) = rows.next()? {
            let entry = entry_line(&head.trace, row).map_err(|cause| {
                Breach::at(&head.trace, row.get(0).ok(), format!("the entry is malformed: {cause}"))
            })?;
            sink(&Line::Entry(entry))?;
        }
        progress.next_seq = i64::from(head.seq) + 1;
        Ok(())
    }

    /// The checkpoints lead only to what was signed, but readers go by the tables. The two must agree.
    fn refuse_strays(&self) -> Result<(), Fault> {
        let mut traces = self.db.prepare_cached("SELECT id, name FROM traces WHERE run = ? ORDER BY id")?;
        let mut strays = self.db.prepare_cached(
            "SELECT seq FROM entries WHERE trace = ? AND (seq >= 0 AND seq < ?) IS NOT TRUE ORDER BY seq",
        )?;
        for (position, trace) in traces.query_map([self.run_id], |row| row.try_into())?.enumerate() {
            let (id, name): (i64, String) = trace?;
            let Some(progress) = self.traces.get(&name) else {
                return Err(Breach::at(&name, None, "no checkpoint covers the trace").into());
            };
            if progress.position != position {
                return Err(Breach::at(&name, None, "the trace is out of order").into());
            }
            if let Some(stray) = strays.query((id, progress.next_seq))?.next()? {
                return Err(Breach::at(&name, stray.get(0).ok(), "no checkpoint covers the entry").into());
            }
        }
        Ok(())
    }
}

fn parse<'r>(row: &'r Row, column: usize, what: &str) -> Result<Line<'r>, Breach> {
    text(row, column)
        .map_err(|fault| fault.to_string())
        .and_then(Line::parse)
        .map_err(|cause| Breach::new(format!("{what} is damaged: {cause}")))
}

fn entry_line<'r>(trace: &'r str, row: &'r Row) -> Result<EntryLine<'r>, Box<dyn std::error::Error>> {
    Ok(EntryLine {
        trace: trace.into(),
        seq: row.get(0)?,
        time_ms: row.get(1)?,
        kind: text(row, 2)?.into(),
        digest: Hex(row.get(3)?),
        hash: Hex(row.get(4)?),
        salt: Hex(row.get(5)?),
        content: embeddable(text(row, 6)?)?,
    })
}

fn text<'r>(row: &'r Row, column: usize) -> Result<&'r str, Box<dyn std::error::Error>> {
    Ok(row.get_ref(column)?.as_str()?)
}
