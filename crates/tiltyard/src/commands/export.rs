use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use tiltyard_input::count;
use tiltyard_runs::{Error, Store};

use super::verify::how_to_check;
use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::files::{Output, write_whole};
use crate::terminal::{print, print_json};

#[derive(Args)]
pub struct ExportArgs {
    /// A run's id, or `latest`
    run: String,
    /// The JSON Lines file to write, or `-` for standard output
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
}

pub fn export(common: &Common, ExportArgs { run, out }: &ExportArgs) -> Result<Exit, Failure> {
    let store = Store::open(&common.home)?;
    let run = store.find_record(run)?;
    if out == Path::new("-") || out == Path::new("/dev/stdout") {
        store.ledger.export(&run, &mut io::stdout().lock()).map_err(Error::Ledger)?;
        return Ok(Exit::Done);
    }
    let size =
        write_whole(&Output::BUNDLE, out, |file| store.ledger.export(&run, file).map_err(io::Error::other))?;
    let (file, key) = (out.display().to_string(), store.ledger.public_key().to_string());
    if common.json {
        print_json(
            &json!({"run_id": run, "file": file, "entries": size.entries, "traces": size.traces, "key": key}),
        )?;
    } else {
        print(format!(
            "Wrote run {run} to {file}: {} entries in {}.\n{}",
            size.entries,
            count(size.traces as usize, "trace"),
            how_to_check(&file, &key)
        ))?;
    }
    Ok(Exit::Done)
}
