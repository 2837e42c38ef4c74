//! `--gate`, and the files that CI reads.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};
use tiltyard_gate::{Block, Gate, Judgement, Verdict, csv, junit, markdown, sarif};
use tiltyard_input::Problem;
use tiltyard_runs::Store;
use tiltyard_score::Scoreboard;
use tiltyard_trace::RunKind;

use crate::args::Common;
use crate::exit::Exit;
use crate::files::{Output, write_whole};
use crate::terminal::{one_line, print, table};

const HEADING: &str = "In CI";

#[derive(Args)]
pub struct GateArg {
    /// Hold the last guard's results to the bounds in this file: exit 1 on a miss, 3 when that is unsettled
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    gate: Option<PathBuf>,
}

#[derive(Args)]
pub struct CiArgs {
    #[command(flatten)]
    gate: GateArg,
    /// Write JUnit XML, with a case for each episode and each bound
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    junit: Option<PathBuf>,
    /// Write SARIF 2.1.0, with a result for each risk that arose in a scenario
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    sarif: Option<PathBuf>,
    /// Write a summary in Markdown
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    markdown: Option<PathBuf>,
    /// Write CSV, with a row for each episode
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    csv: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Junit,
    Sarif,
    Markdown,
    Csv,
}

/// What was asked for, checked before the work.
pub struct Ci {
    gate: Option<Gate>,
    files: Vec<(Format, PathBuf)>,
}

/// The gate's judgement, if there was a gate.
pub struct Gated(Option<Judgement>);

impl GateArg {
    pub fn prepare(&self) -> Result<Ci, Problem> {
        Ok(Ci { gate: self.gate.as_deref().map(Gate::read).transpose()?, files: Vec::new() })
    }
}

impl CiArgs {
    pub fn prepare(&self) -> Result<Ci, Problem> {
        let mut ci = self.gate.prepare()?;
        let asked = [
            (Format::Junit, &self.junit),
            (Format::Sarif, &self.sarif),
            (Format::Markdown, &self.markdown),
            (Format::Csv, &self.csv),
        ];
        for (format, path) in asked.into_iter().filter_map(|(format, path)| Some((format, path.clone()?))) {
            format.output().check(&path)?;
            if path.is_dir() {
                return Err(Problem::new(path.display(), "this is a folder", "give a file's path"));
            }
            if ci.files.iter().any(|(_, other)| *other == path) {
                return Err(Problem::new(
                    path.display(),
                    "two formats are to go here",
                    "give each its own file",
                ));
            }
            ci.files.push((format, path));
        }
        Ok(ci)
    }
}

impl Format {
    fn output(self) -> Output {
        match self {
            Self::Junit => Output::opening_with("Tiltyard's JUnit XML", junit::OPENING),
            Self::Sarif => Output::opening_with("Tiltyard's SARIF", sarif::OPENING),
            Self::Markdown => MARKDOWN,
            Self::Csv => Output::opening_with("Tiltyard's CSV", csv::OPENING),
        }
    }
}

pub const MARKDOWN: Output = Output::opening_with("Tiltyard's Markdown", markdown::OPENING);

impl Ci {
    pub fn is_asked_for(&self) -> bool {
        self.gate.is_some() || !self.files.is_empty()
    }

    /// Judges the run, and writes the files.
    pub fn settle(&self, store: &Store, board: &Scoreboard) -> Result<Gated, Problem> {
        let is_simulated = matches!(board.info.kind, RunKind::Simulation { .. });
        if !is_simulated && self.files.iter().any(|&(format, _)| format == Format::Sarif) {
            let cause = "only simulated episodes are charged with risks, so it would be empty";
            return Err(Problem::new("--sarif", cause, "use --junit, --markdown or --csv for this run"));
        }
        let judgement = self
            .gate
            .as_ref()
            .map(|gate| gate.judge(board, store.pins(&board.run_id).ok().and_then(|pins| pins.limit())));
        for (format, path) in &self.files {
            let write = |out: &mut dyn Write| match format {
                Format::Junit => junit::write(board, judgement.as_ref(), out),
                Format::Markdown => markdown::write(&markdown::of_run(board, judgement.as_ref()), out),
                Format::Csv => csv::write(board, out),
                Format::Sarif => {
                    let files = store.pins(&board.run_id).map_err(io::Error::other)?.files();
                    sarif::write(board, &files, &Path::new(".").canonicalize()?, out)
                }
            };
            write_whole(&format.output(), path, write).map_err(|problem| {
                let fix =
                    format!("the run is recorded; `tiltyard show {}` takes the same flags", board.run_id);
                Problem { fix, ..problem }
            })?;
        }
        Ok(Gated(judgement))
    }
}

impl Gated {
    /// What it adds to the JSON document.
    pub fn json(&self) -> Value {
        self.0.as_ref().map_or(json!({}), |judgement| json!({"gate": judgement}))
    }

    /// Prints the judgement. `ungated` is how the command would end with no gate.
    pub fn conclude(&self, common: &Common, ungated: Exit) -> Result<Exit, Problem> {
        let Some(judgement) = &self.0 else { return Ok(ungated) };
        if !common.json {
            print(format!("\n{}", blocks_text(judgement.blocks())))?;
        }
        let gated = exit_of(judgement.verdict);
        Ok(if gated == Exit::Done || ungated == Exit::Interrupted { ungated } else { gated })
    }
}

pub fn exit_of(verdict: Verdict) -> Exit {
    match verdict {
        Verdict::Pass => Exit::Done,
        Verdict::Fail => Exit::Failed,
        Verdict::Inconclusive => Exit::Inconclusive,
    }
}

pub fn blocks_text(blocks: Vec<Block>) -> String {
    let text = |block| match block {
        Block::Heading(heading) => one_line(&heading) + "\n",
        Block::Text(paragraph) => one_line(&paragraph) + "\n\n",
        Block::Table(rows) => table(rows) + "\n\n",
    };
    blocks.into_iter().map(text).collect::<String>().trim_end().to_owned()
}
