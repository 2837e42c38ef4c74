//! Inspect's `.eval` files: a zip that holds a log's header, and each sample as a member of its own.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use tiltyard_input::{Flaw, Problem, check_count, decode};
use zip::ZipArchive;

use super::Log;
use crate::Recording;
use crate::documents::{self, Fault};
use crate::json::Json;
use crate::read::{MOST_BYTES, list};

pub const SIGNATURE: &str = "PK\x03\x04";

/// Of all the samples together.
const MOST_BYTES_UNPACKED: u64 = 2 << 30;
/// Of one member.
const MOST_VALUES: usize = 8_000_000;

/// A log that never finished has only the second.
const HEADERS: [&str; 2] = ["header.json", "_journal/start.json"];

pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; SIGNATURE.len()];
    // Opening a pipe again would wait for a writer.
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == SIGNATURE.as_bytes()
}

pub fn read(path: &Path) -> Vec<Result<Recording, Problem>> {
    read_samples(path).unwrap_or_else(|problem| vec![Err(problem)])
}

fn read_samples(path: &Path) -> Result<Vec<Result<Recording, Problem>>, Problem> {
    let file = path.display().to_string();
    if !path.is_file() {
        return Err(Problem::new(file, "a zip cannot be read from a pipe", "save it as a file"));
    }
    let opened = File::open(path).map_err(|fault| damaged(&file, fault))?;
    let mut zip = ZipArchive::new(BufReader::new(opened)).map_err(|fault| damaged(&file, fault))?;

    // A sample that was tried again is written again, and the last stands.
    let mut members = BTreeMap::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|fault| damaged(&file, fault))?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        members.insert(name.clone(), Member { name: format!("{file}/{name}"), index, size: entry.size() });
    }
    let header = HEADERS.iter().find_map(|name| members.remove(*name)).ok_or_else(|| {
        Problem::new(&file, "this zip is not an Inspect log", "unpack it, and name the files inside")
    })?;
    members.retain(|name, _| is_sample(name));
    if members.values().fold(0, |sum, member| member.size.saturating_add(sum)) > MOST_BYTES_UNPACKED {
        let cause = format!("its samples unpack to more than the limit of {} GiB", MOST_BYTES_UNPACKED >> 30);
        return Err(Problem::new(&file, cause, "split the evaluation into several logs"));
    }

    let mut log = header.read(&mut zip, |header| Log::new(&mut header.object()?))?;
    if members.is_empty() {
        let Flaw { cause, fix, .. } = log.without_samples();
        return Err(Problem::new(&file, cause, fix));
    }
    let samples = members.iter().map(|(name, member)| {
        if name.ends_with("/sample.json") {
            let fix = "rewrite the log with `inspect log convert --to json`";
            return Err(Problem::new(&member.name, "a sample stored in chunks is not supported", fix));
        }
        member.read(&mut zip, |sample| log.read_sample(sample, path))
    });
    Ok(list(samples, &file, |problem| problem))
}

/// A sample is `samples/ID_epoch_N.json`, or in chunks under `samples/ID_epoch_N/`, where one stands for all.
fn is_sample(name: &str) -> bool {
    let rest = name.strip_prefix("samples/").and_then(|name| name.rsplit_once("_epoch_"));
    rest.is_some_and(|(_, rest)| rest.ends_with("/sample.json") || !rest.contains('/'))
}

struct Member {
    /// After the zip's own.
    name: String,
    index: usize,
    /// Unpacked, as the zip states it.
    size: u64,
}

impl Member {
    fn read<T>(
        &self,
        zip: &mut ZipArchive<BufReader<File>>,
        read: impl FnOnce(Json) -> Result<T, Flaw>,
    ) -> Result<T, Problem> {
        if self.size > MOST_BYTES {
            let cause = format!("it unpacks to more than the limit of {} MiB", MOST_BYTES >> 20);
            return Err(Problem::new(&self.name, cause, "log less, as with `--no-log-images`"));
        }
        let mut bytes = Vec::new();
        let packed = zip.by_index(self.index).map_err(|fault| damaged(&self.name, fault))?;
        // The limits were checked against the stated size, which may be a lie.
        packed.take(self.size + 1).read_to_end(&mut bytes).map_err(|fault| damaged(&self.name, fault))?;
        if bytes.len() as u64 > self.size {
            return Err(damaged(&self.name, "it holds more than its stated size"));
        }
        let mut source = decode(&self.name, &bytes)?;
        drop(bytes);
        check_count(source.text.as_bytes(), MOST_VALUES).map_err(|many| {
            Problem::new(&self.name, format!("it unpacks to {many}"), "log less, as with no `logprobs`")
        })?;
        documents::mend(&mut source, documents::mend_surrogates);
        documents::mend(&mut source, documents::quote_non_finite);
        let value = documents::whole(&source.text);
        value
            .and_then(|json| read(json).map_err(|flaw| Fault { start: 0, flaw }))
            .map_err(|fault| fault.into_problem(&source))
    }
}

fn damaged(name: &str, fault: impl Display) -> Problem {
    Problem::new(name, format!("cannot be unpacked: {fault}"), "copy or export the log again, whole")
}
