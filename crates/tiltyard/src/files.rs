use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tempfile::NamedTempFile;
use tiltyard_input::Problem;

/// Writes a file whole or not at all, so that a failure leaves an older one as it was.
pub fn write_whole<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> Result<T, Problem> {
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
