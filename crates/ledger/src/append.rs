//! Adding entries. The statements are few whatever the batch, since each is a round trip to a server.

use std::collections::HashMap;

use tiltyard_sql::{Param, Value};

use crate::commit::{Change, Commit, limit, limit_name};
use crate::error::Fault;
use crate::hash::{Envelope, digest};
use crate::ledger::list;
use crate::line::{Hash, Head, Hex, Salt, embeddable};
use crate::{CONTENT_LIMIT, Error, Ledger};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: String,
    /// One line of JSON, with no white space around it. It is kept byte for byte.
    pub content: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Append {
    pub trace: String,
    /// How many entries the writer believes that the trace already has.
    pub first_seq: u32,
    pub entries: Vec<Entry>,
}

/// An entry, and what can be worked out before other writers are kept waiting.
struct Salted<'a> {
    entry: &'a Entry,
    salt: Salt,
    digest: Hash,
}

/// A trace that the batch names.
struct End<'a> {
    name: &'a str,
    /// `None` if it is new.
    id: Option<i64>,
    length: u64,
    head: Hash,
    /// With their numbers and hashes.
    added: Vec<(u32, Hash, &'a Salted<'a>)>,
}

impl Ledger {
    /// Records and signs the whole batch or none of it, and returns once it is on disk.
    ///
    /// It creates the run if that is new. A batch may name a trace more than once.
    pub fn append(&mut self, run: &str, batch: &[Append]) -> Result<(), Error> {
        limit_name("run id", run)?;
        let salted = salt(batch)?;
        self.write(|| {
            let key = &self.signer()?;
            let mut commit = match Commit::find(&self.db, key, run)? {
                Some(commit) => commit,
                None => Commit::create(&self.db, key, run)?,
            };
            let (mut ends, positions) = self.ends(run, batch)?;
            for (append, salted) in batch.iter().zip(&salted) {
                ends[positions[&*append.trace]].extend(run, commit.time_ms, append.first_seq, salted)?;
            }
            ends.retain(|end| !end.added.is_empty());
            if ends.is_empty() {
                return Ok(());
            }
            self.store(&mut commit, &ends)?;
            let head =
                |end: &End| Head { trace: end.name.to_owned(), seq: (end.length - 1) as u32, hash: end.head };
            commit.sign(Change::Extended(ends.iter().map(head).collect()))
        })
    }

    /// In the order that the batch first adds to them, and where each name is in that order.
    fn ends<'a>(
        &self,
        run: &str,
        batch: &'a [Append],
    ) -> Result<(Vec<End<'a>>, HashMap<&'a str, usize>), Fault> {
        let (mut ends, mut positions) = (Vec::new(), HashMap::new());
        let (adding, empty): (Vec<_>, Vec<_>) = batch.iter().partition(|append| !append.entries.is_empty());
        for Append { trace: name, .. } in adding.into_iter().chain(empty) {
            positions.entry(&**name).or_insert_with(|| {
                ends.push(End { name, id: None, length: 0, head: Hash::ZERO, added: Vec::new() });
                ends.len() - 1
            });
        }
        // As one look-up for each name, whatever the planner believes of a list's length.
        let sql =
            "SELECT name, id, (SELECT name FROM runs WHERE id = run), length, head, erased_ms FROM traces
                   WHERE id IN (SELECT (SELECT id FROM traces WHERE name = value) FROM json_each(?))";
        let names = list(&Vec::from_iter(ends.iter().map(|end| end.name)));
        for (trace, id, owner, length, head, erased_ms) in
            self.db.select::<(String, i64, String, u64, [u8; 32], Option<i64>)>(sql, &[&names])?
        {
            if owner != run {
                return Err(Error::TraceTaken { trace, run: owner }.into());
            } else if erased_ms.is_some() {
                return Err(Error::Erased { trace }.into());
            } else if let Some(end) = positions.get(&*trace).map(|&position| &mut ends[position]) {
                (end.id, end.length, end.head) = (Some(id), length, Hex(head));
            }
        }
        Ok((ends, positions))
    }

    fn store(&self, commit: &mut Commit, ends: &[End]) -> Result<(), Fault> {
        let (mut place, mut last_id) =
            (self.last_place()?, self.db.number("SELECT max(id) FROM traces", &[])?);
        let (mut begun, mut extended, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        let (run, time) = (Value::Integer(commit.run_id), Value::Integer(commit.time_ms));
        for End { name, id: known, length, head, added } in ends {
            last_id += i64::from(known.is_none());
            let id = Value::Integer(known.unwrap_or(last_id));
            match known {
                Some(_) => extended.push([length.value(), head.0.value(), time, id]),
                None => begun.push([id, run, name.value(), length.value(), head.0.value(), time]),
            }
            for (seq, hash, Salted { entry: Entry { kind, content }, salt, digest }) in added {
                place += 1;
                let [digest, hash, salt] = [digest.0.value(), hash.0.value(), salt.0.value()];
                entries.push([
                    Value::Integer(place),
                    id,
                    seq.value(),
                    time,
                    kind.value(),
                    digest,
                    hash,
                    salt,
                    content.value(),
                ]);
            }
        }
        commit.seal.traces += begun.len() as u64;
        commit.seal.entries += entries.len() as u64;
        self.db.insert("traces", "id, run, name, length, head, written_ms", &begun)?;
        self.db
            .execute_each("UPDATE traces SET length = ?, head = ?, written_ms = ? WHERE id = ?", &extended)?;
        Ok(self.db.insert(
            "entries",
            "place, trace, seq, time_ms, kind, digest, hash, salt, content",
            &entries,
        )?)
    }
}

impl<'a> End<'a> {
    fn extend(
        &mut self,
        run: &str,
        time_ms: i64,
        first_seq: u32,
        entries: &'a [Salted],
    ) -> Result<(), Error> {
        let trace = self.name;
        if self.length != u64::from(first_seq) {
            return Err(Error::Conflict { trace: trace.to_owned(), next: self.length, given: first_seq });
        }
        for salted in entries {
            let seq = u32::try_from(self.length).ok().filter(|&seq| seq < u32::MAX);
            let seq = seq.ok_or_else(|| Error::TraceFull { trace: trace.to_owned() })?;
            let envelope = Envelope { trace, seq, time_ms, kind: &salted.entry.kind, digest: salted.digest };
            (self.length, self.head) = (self.length + 1, envelope.hash(run, self.head));
            self.added.push((seq, self.head, salted));
        }
        Ok(())
    }
}

/// Refuses what a bundle could not carry.
fn salt(batch: &[Append]) -> Result<Vec<Vec<Salted<'_>>>, Error> {
    let mut salts = vec![[0; 16]; batch.iter().map(|append| append.entries.len()).sum()];
    getrandom::fill(salts.as_flattened_mut()).map_err(Error::Random)?;
    let (mut salts, mut all) = (salts.into_iter().map(Hex), Vec::new());
    for Append { trace, first_seq, entries } in batch {
        limit_name("trace id", trace)?;
        let mut salted = Vec::with_capacity(entries.len());
        for ((entry, seq), salt) in entries.iter().zip(u64::from(*first_seq)..).zip(&mut salts) {
            limit_name("kind", &entry.kind)?;
            limit(&entry.content, CONTENT_LIMIT, || format!("trace {trace:?}, entry {seq}: the content"))?;
            embeddable(&entry.content).map_err(|cause| Error::NotJson {
                trace: trace.clone(),
                seq,
                cause,
            })?;
            salted.push(Salted { entry, salt, digest: digest(salt, &entry.content) });
        }
        all.push(salted);
    }
    Ok(all)
}
