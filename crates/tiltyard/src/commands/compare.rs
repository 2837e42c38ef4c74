use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use clap::Args;
use tiltyard_gate::{Comparison, Confidence, Side, markdown};
use tiltyard_input::Problem;
use tiltyard_runs::{Error, Past, Store};

use crate::args::Common;
use crate::ci::{MARKDOWN, blocks_text, exit_of};
use crate::exit::{Exit, Failure};
use crate::files::{names_a_file, write_whole};
use crate::terminal::{print, print_json};

#[derive(Args)]
pub struct CompareArgs {
    /// The baseline: a run's id, `latest`, `previous` or an exported bundle
    /// [default: previous; with two guards, latest]
    #[arg(value_name = "BEFORE")]
    before: Option<String>,
    /// What is held against it [default: latest; with two guards, BEFORE]
    #[arg(value_name = "AFTER")]
    after: Option<String>,
    /// The guard of both sides; give it twice for one on each [default: the last of AFTER]
    #[arg(long = "guard", value_name = "GUARD")]
    guards: Vec<String>,
    /// The level of the intervals and the tests
    #[arg(long, value_name = "LEVEL", default_value = "0.95")]
    confidence: Confidence,
    /// Exit 1 when a measure is significantly worse, and 3 when that cannot be told
    #[arg(long)]
    fail_on_regression: bool,
    /// Write the comparison in Markdown, for a pull request
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
}

pub fn compare(common: &Common, args: &CompareArgs) -> Result<Exit, Failure> {
    let (first, second) = (args.before.as_deref(), args.after.as_deref());
    let (names, guards) = match &args.guards[..] {
        [] | [_] => ([first.unwrap_or("previous"), second.unwrap_or("latest")], [args.guards.first(); 2]),
        [one, other] => {
            ([first, second.or(first)].map(|name| name.unwrap_or("latest")), [Some(one), Some(other)])
        }
        _ => return Err(Problem::new("--guard", "there are only two sides", "give it once or twice").into()),
    };
    let (before, after) = (read(common, names[0])?, read(common, names[1])?);
    let later = Side::of(&after.board, guards[1].map(String::as_str))?;
    let shared = before.board.info.guards.iter().find(|guard| *guard == later.guard);
    let sides = [Side::of(&before.board, guards[0].or(shared).map(String::as_str))?, later];
    let comparison = Comparison::of(&sides, args.confidence, |scenario, condition| {
        before.differs_from(&after, scenario, condition)
    })?;

    if let Some(path) = &args.markdown {
        write_whole(&MARKDOWN, path, |out| markdown::write(&comparison.blocks(), out))?;
    }
    if common.json { print_json(&comparison) } else { print(blocks_text(comparison.blocks())) }?;
    Ok(if args.fail_on_regression { exit_of(comparison.verdict) } else { Exit::Done })
}

fn read(common: &Common, name: &str) -> Result<Past, Problem> {
    let path = Path::new(name);
    if !names_a_file(path) {
        return Ok(Past::stored(&Store::open(&common.home)?, name)?);
    }
    let fix = "give a run's id, or a bundle that `tiltyard export` wrote";
    let file = File::open(path).map_err(|fault| Problem::new(name, fault.to_string(), fix))?;
    Ok(Past::exported(BufReader::new(file)).map_err(|fault| Error::unverified(name, fault, fix))?)
}
