use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde_json::json;
use tiltyard_gate::{Block, markdown};
use tiltyard_live::now_ms;
use tiltyard_oversight::{Controls, Health, Impact, Survey, Verified};
use tiltyard_runs::{ADMIN, APPEALS, RecordedAct, Store};

use crate::args::Common;
use crate::args::values::web_address;
use crate::ci::{MARKDOWN, blocks_text};
use crate::exit::{Exit, Failure};
use crate::files::{Output, write_whole};
use crate::home;
use crate::terminal::{print, print_json, timestamp};

#[derive(Args)]
pub struct ReportArgs {
    #[command(subcommand)]
    which: Report,
    /// Also write it as one HTML page
    #[arg(long, value_name = "FILE", global = true)]
    html: Option<PathBuf>,
    /// Also write it in Markdown
    #[arg(long, value_name = "FILE", global = true)]
    markdown: Option<PathBuf>,
    /// In the HTML, link each event to the console at this address
    #[arg(long, value_name = "URL", global = true, value_parser = web_address)]
    console: Option<String>,
}

#[derive(Subcommand)]
enum Report {
    /// Live traffic by the week, and what has got worse two weeks running
    Health {
        /// How many weeks to show
        #[arg(long, value_name = "N", default_value = "12", value_parser = clap::value_parser!(u32).range(1..))]
        weeks: u32,
    },
    /// What releasing a tested agent would mean, and who answers for it
    Impact {
        /// A run's id, `latest`, or a bundle
        #[arg(default_value = "latest")]
        run: String,
    },
    /// What the record shows of each control
    Controls,
    /// What people did: tokens, registrations, approvals and appeals
    Acts,
}

pub fn report(common: &Common, args: &ReportArgs) -> Result<Exit, Failure> {
    let home = || Store::open(&common.home);
    let (blocks, document) = match &args.which {
        Report::Health { weeks } => {
            let health = Health::of(&Survey::of(&home()?)?, now_ms(), *weeks, |_| true);
            (health.blocks(), json!(health))
        }
        Report::Impact { run } => {
            let (store, run) = home::record(common, run)?;
            let impact = Impact::of(&store, &store.find_run(&run)?)?;
            (impact.blocks(), json!(impact))
        }
        Report::Controls => {
            let store = home()?;
            let controls = Controls::of(&Survey::of(&store)?, Some(&Verified::now(&store)?), now_ms());
            (controls.blocks(), json!(controls))
        }
        Report::Acts => {
            let store = home()?;
            let mut acts = [store.acts(ADMIN, 0..u32::MAX)?, store.acts(APPEALS, 0..u32::MAX)?].concat();
            acts.sort_by_key(|entered| entered.time_ms);
            let table = Block::table(&["Time", "Who", "Did", "To", "Detail"], acts.iter().map(row));
            (vec![Block::Heading("What people did".into()), table], json!({"acts": acts}))
        }
    };
    if let Some(path) = &args.html {
        let console = args.console.as_deref().map(|url| url.trim_end_matches('/').trim_end_matches("/ui"));
        write_whole(&Output::REPORT, path, |out| tiltyard_report::write_document(&blocks, console, out))?;
    }
    if let Some(path) = &args.markdown {
        write_whole(&MARKDOWN, path, |out| markdown::write_in_full(&blocks, out))?;
    }
    if common.json { print_json(&document) } else { print(blocks_text(blocks)) }?;
    Ok(Exit::Done)
}

fn row(RecordedAct { time_ms, act, .. }: &RecordedAct) -> Vec<String> {
    vec![
        timestamp(*time_ms).to_string(),
        act.by.clone(),
        act.kind.to_string(),
        act.subject.clone(),
        act.detail.clone(),
    ]
}
