//! Asking for the programs that a command starts to be confined.

use std::path::Path;

use clap::Args;
use tiltyard_guard::GuardSpec;
use tiltyard_input::Problem;
use tiltyard_sandbox::{Config, Level, Sandbox, Surroundings};

use crate::terminal::log;

#[derive(Args)]
pub struct SandboxArg {
    /// Confine the programs that this starts: off, default, or a sandbox's YAML file
    /// [default: off, but on under a guard of level L3]
    #[arg(long, value_name = "SANDBOX", value_parser = whole_path)]
    pub sandbox: Option<String>,
}

/// A resumed run may start in another folder.
fn whole_path(name: &str) -> std::io::Result<String> {
    match name {
        "off" | "default" => Ok(name.to_owned()),
        _ => Ok(std::path::absolute(name)?.display().to_string()),
    }
}

pub fn read_sandbox(
    name: Option<&str>,
    guards: &[GuardSpec],
    home: &Path,
) -> Result<Option<Sandbox>, Problem> {
    let level = if guards.iter().any(GuardSpec::is_strictest) { Level::L3 } else { Level::L1 };
    let config = match name {
        Some("off") => return Ok(None),
        None if level == Level::L1 => return Ok(None),
        None | Some("default") => Config::default(),
        Some(file) => Config::read(Path::new(file))?,
    };
    let sandbox = Sandbox::new(config, level, Surroundings::here(home));
    sandbox.caveats().iter().for_each(|caveat| log(format!("warning: {caveat}")));
    Ok(Some(sandbox))
}
