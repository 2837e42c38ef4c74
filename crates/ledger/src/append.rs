//! One commit: its entries, a checkpoint over them, and the run's new seal.

use std::collections::HashMap;
use std::time::{SystemTime, UNIX_EPOCH};

use rusqlite::{CachedStatement, Connection, OptionalExtension, TransactionBehavior, params};

use crate::error::{Fault, excerpt};
use crate::hash::{digest, merkle_root};
use crate::key::PrivateKey;
use crate::line::{Checkpoint, EntryLine, FORMAT, Hash, Head, Header, Hex, Line, Salt, Seal, embeddable};
use crate::{Append, Breach, CONTENT_LIMIT, Entry, Error, LINE_LIMIT, NAME_LIMIT};

pub fn append(db: &mut Connection, key: &PrivateKey, run: &str, batch: &[Append]) -> Result<(), Fault> {
    limit_name("run id", run)?;
    let mut salts = vec![[0; 16]; batch.iter().map(|append| append.entries.len()).sum()];
    getrandom::fill(salts.as_flattened_mut()).map_err(Error::Random)?;
    let mut salts = salts.into_iter().map(Hex);

    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let mut commit = Commit::begin(&transaction, key, run)?;
    for append in batch {
        commit.extend_trace(append, &mut salts)?;
    }
    commit.sign()?;
    Ok(transaction.commit()?)
}

struct Commit<'a> {
    db: &'a Connection,
    insert_entry: CachedStatement<'a>,
    key: &'a PrivateKey,
    run: &'a str,
    run_id: i64,
    time_ms: i64,
    seal: Seal,
    heads: Vec<Head>,
    /// Where each trace is in `heads`, since a batch may name one twice.
    positions: HashMap<&'a str, usize>,
}

impl<'a> Commit<'a> {
    fn begin(db: &'a Connection, key: &'a PrivateKey, run: &'a str) -> Result<Self, Fault> {
        let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let time_ms = i64::try_from(since_epoch.as_millis()).unwrap_or(i64::MAX);
        let (run_id, seal) = match find_run(db, key, run)? {
            Some(found) => found,
            None => create_run(db, key, run, time_ms)?,
        };
        let insert_entry = db.prepare_cached(
            "INSERT INTO entries (trace, seq, time_ms, kind, digest, hash, salt, content)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        let (heads, positions) = Default::default();
        Ok(Self { db, insert_entry, key, run, run_id, time_ms, seal, heads, positions })
    }

    fn extend_trace(&mut self, append: &'a Append, salts: impl Iterator<Item = Salt>) -> Result<(), Fault> {
        let Append { trace, first_seq, entries } = append;
        limit_name("trace id", trace)?;
        let trace_id = self.find_trace(trace)?;
        let (next, mut hash) = trace_id.map_or(Ok((0, Hash::ZERO)), |id| self.end_of(id))?;
        if next != u64::from(*first_seq) {
            return Err(Error::Conflict { trace: trace.clone(), next, given: *first_seq }.into());
        }
        let Some(more) = entries.len().checked_sub(1) else { return Ok(()) };
        let last_seq =
            u32::try_from(next + more as u64).map_err(|_| Error::TraceFull { trace: trace.clone() })?;
        let trace_id = trace_id.map_or_else(|| self.create_trace(trace), Ok)?;

        for ((seq, entry), salt) in (*first_seq..=last_seq).zip(entries).zip(salts) {
            let line = self.chain(trace, seq, entry, salt, hash)?;
            hash = line.hash;
            let Entry { kind, content } = entry;
            let row = params![trace_id, seq, self.time_ms, kind, line.digest.0, hash.0, salt.0, content];
            self.insert_entry.execute(row)?;
            self.seal.entries += 1;
        }

        let head = Head { trace: trace.clone(), seq: last_seq, hash };
        let position = *self.positions.entry(trace).or_insert(self.heads.len());
        match self.heads.get_mut(position) {
            Some(earlier) => *earlier = head,
            None => self.heads.push(head),
        }
        Ok(())
    }

    /// Refuses what a bundle could not carry.
    fn chain<'e>(
        &self,
        trace: &'e str,
        seq: u32,
        Entry { kind, content }: &'e Entry,
        salt: Salt,
        previous: Hash,
    ) -> Result<EntryLine<'e>, Error> {
        limit_name("kind", kind)?;
        limit(content, CONTENT_LIMIT, || format!("trace {trace:?}, entry {seq}: the content"))?;
        let mut line = EntryLine {
            trace: trace.into(),
            seq,
            time_ms: self.time_ms,
            kind: kind.into(),
            digest: digest(salt, content),
            hash: Hash::ZERO,
            salt,
            content: embeddable(content).map_err(|cause| Error::NotJson {
                trace: trace.into(),
                seq,
                cause,
            })?,
        };
        line.hash = line.envelope_hash(self.run, previous);
        Ok(line)
    }

    fn find_trace(&self, trace: &str) -> Result<Option<i64>, Fault> {
        let mut find = self.db.prepare_cached(
            "SELECT traces.id, runs.name FROM traces JOIN runs ON runs.id = run WHERE traces.name = ?",
        )?;
        match find.query_row([trace], |row| <(i64, String)>::try_from(row)).optional()? {
            Some((_, run)) if run != self.run => Err(Error::TraceTaken { trace: trace.into(), run }.into()),
            found => Ok(found.map(|(id, _)| id)),
        }
    }

    fn create_trace(&mut self, trace: &str) -> rusqlite::Result<i64> {
        self.seal.traces += 1;
        self.db.prepare_cached("INSERT INTO traces (run, name) VALUES (?, ?)")?.insert((self.run_id, trace))
    }

    /// The number of a trace's next entry, and the hash that it must follow.
    fn end_of(&self, trace_id: i64) -> rusqlite::Result<(u64, Hash)> {
        self.db
            .prepare_cached("SELECT seq, hash FROM entries WHERE trace = ? ORDER BY seq DESC LIMIT 1")?
            .query_row([trace_id], |row| Ok((u64::from(row.get::<_, u32>(0)?) + 1, Hex(row.get(1)?))))
    }

    fn sign(self) -> Result<(), Fault> {
        let Self { db, key, run, run_id, time_ms, mut seal, heads, .. } = self;
        if heads.is_empty() {
            return Ok(());
        }
        seal.checkpoints += 1;
        let (number, previous, root) = (seal.checkpoints, seal.latest, merkle_root(&heads));
        let mut checkpoint = Checkpoint { number, time_ms, previous, heads, root, signature: Hex::ZERO };
        seal.latest = checkpoint.hash(run);
        checkpoint.signature = key.sign(seal.latest);
        seal.signature = key.sign(seal.hash(run));

        let line = to_text(&Line::Checkpoint(checkpoint))?;
        limit(&line, LINE_LIMIT, || format!("run {run:?}: the list of traces in one commit"))?;
        db.prepare_cached("INSERT INTO checkpoints (run, number, line) VALUES (?, ?, ?)")?.execute((
            run_id,
            number.cast_signed(),
            line,
        ))?;
        db.prepare_cached("UPDATE runs SET seal = ? WHERE id = ?")?
            .execute((to_text(&Line::Seal(seal))?, run_id))?;
        Ok(())
    }
}

/// Checks the old seal, because the new one builds on it and would otherwise put our signature on a forgery.
fn find_run(db: &Connection, key: &PrivateKey, run: &str) -> Result<Option<(i64, Seal)>, Fault> {
    let mut find = db.prepare_cached("SELECT id, seal FROM runs WHERE name = ?")?;
    let Some((id, text)) = find.query_row([run], |row| <(i64, String)>::try_from(row)).optional()? else {
        return Ok(None);
    };
    match Line::parse(&text) {
        Ok(Line::Seal(seal)) if key.public().signed(seal.hash(run), seal.signature) => Ok(Some((id, seal))),
        _ => Err(Breach::new(format!("the seal of run {run:?} is not what was signed")).into()),
    }
}

fn create_run(db: &Connection, key: &PrivateKey, run: &str, started_ms: i64) -> Result<(i64, Seal), Fault> {
    let public = key.public().to_bytes();
    let mut header =
        Header { format: FORMAT, run: run.into(), started_ms, key: public, signature: Hex::ZERO };
    let mut seal =
        Seal { checkpoints: 0, traces: 0, entries: 0, latest: header.hash(), signature: Hex::ZERO };
    header.signature = key.sign(seal.latest);
    seal.signature = key.sign(seal.hash(run));
    let row = (run, started_ms, to_text(&Line::Header(header))?, to_text(&Line::Seal(seal.clone()))?);
    let mut insert =
        db.prepare_cached("INSERT INTO runs (name, started_ms, header, seal) VALUES (?, ?, ?, ?)")?;
    Ok((insert.insert(row)?, seal))
}

fn to_text(line: &Line) -> rusqlite::Result<String> {
    serde_json::to_string(line).map_err(|fault| rusqlite::Error::ToSqlConversionFailure(fault.into()))
}

fn limit_name(what: &str, name: &str) -> Result<(), Error> {
    limit(name, NAME_LIMIT, || format!("the {what} \"{}\"", excerpt(name)))
}

fn limit(text: &str, limit: usize, what: impl FnOnce() -> String) -> Result<(), Error> {
    if text.len() > limit { Err(Error::TooLarge { what: what(), size: text.len(), limit }) } else { Ok(()) }
}
