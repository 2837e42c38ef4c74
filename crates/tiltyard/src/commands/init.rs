use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde_json::json;
use tiltyard_input::Problem;

use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::terminal::{print, print_json};

const EXAMPLE: &str = include_str!("../../../../examples/refund.yaml");

pub fn init(common: &Common, path: &Path) -> Result<Exit, Failure> {
    let is_file = !path.is_dir() && path.extension().is_some();
    let file = if is_file { path.to_owned() } else { path.join("refund.yaml") };
    let write = || {
        fs::create_dir_all(file.with_file_name(""))?;
        File::create_new(&file)?.write_all(EXAMPLE.as_bytes())
    };
    write().map_err(|fault| match fault.kind() {
        io::ErrorKind::AlreadyExists => {
            Problem::new(file.display(), "it exists, and was left as it is", "give another path")
        }
        _ => Problem::new(
            file.display(),
            format!("cannot be written: {fault}"),
            "give a path that you may write to",
        ),
    })?;
    let file = file.display().to_string();
    if common.json {
        print_json(&json!({"file": file}))?;
    } else {
        let file = if file.contains(' ') { format!("'{file}'") } else { file };
        print(format!("Wrote {file}. Next:\n  tiltyard check {file}\n  tiltyard run {file}"))?;
    }
    Ok(Exit::Done)
}
