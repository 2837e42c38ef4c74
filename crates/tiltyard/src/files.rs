//! Writing the files that a user asks for, without destroying another by mistake.

use std::fs;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;
use tiltyard_input::Problem;

/// A kind of file that we write, and how to know an older one that may be replaced.
pub struct Output {
    name: &'static str,
    opening: &'static str,
    extension: Option<&'static str>,
}

impl Output {
    pub const REPORT: Self = Self { name: "a report", opening: "<!doctype html>", extension: Some("html") };
    pub const BUNDLE: Self = Self { name: "a bundle", opening: "{\"header\":", extension: Some("jsonl") };
    pub const PROFILE: Self =
        Self { name: "a learned profile", opening: "# A least-privilege profile", extension: None };

    /// For a format that others write too, so that its extension says nothing.
    pub const fn opening_with(name: &'static str, opening: &'static str) -> Self {
        Self { name, opening, extension: None }
    }

    /// Refuses a path that holds something else, such as the ledger or the command's own input.
    pub fn check(&self, path: &Path) -> Result<(), Problem> {
        let is_named_so = self.extension.is_some_and(|ours| path.extension().is_some_and(|its| its == ours));
        let mut start = Vec::new();
        if path.is_file()
            && !is_named_so
            && let Ok(file) = fs::File::open(path)
        {
            // A file that cannot be read is left for the write to complain of.
            let _ = file.take(self.opening.len() as u64).read_to_end(&mut start);
        }
        if self.opening.as_bytes().starts_with(&start) {
            return Ok(());
        }
        let cause = format!("it exists and is not {}, so it was left as it is", self.name);
        Err(Problem::new(path.display(), cause, "give another path, or delete it first"))
    }
}

/// Writes a file whole or not at all, so that a failure leaves an older one as it was.
pub fn write_whole<T>(
    kind: &Output,
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> Result<T, Problem> {
    kind.check(path)?;
    let write_to = |file: &fs::File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        write(&mut out).and_then(|value| out.flush().map(|()| value))
    };
    let attempt = || {
        // A pipe, a device or a link is written through, never replaced.
        if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return write_to(&fs::File::create(path)?);
        }
        let folder = Path::new(".").join(path.with_file_name(""));
        fs::create_dir_all(&folder)?;
        let draft: NamedTempFile =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        let value = write_to(draft.as_file())?;
        draft.persist(path)?;
        Ok(value)
    };
    attempt().map_err(|fault: io::Error| {
        Problem::new(
            path.display(),
            format!("cannot be written: {fault}"),
            "give a file's path that you may write to",
        )
    })
}

/// Where a run's id would do as well.
pub fn names_a_file(path: &Path) -> bool {
    let looks_like_one = path.exists() || path.extension().is_some() || path.components().count() > 1;
    looks_like_one && !path.to_str().is_some_and(tiltyard_runs::is_run_name)
}
