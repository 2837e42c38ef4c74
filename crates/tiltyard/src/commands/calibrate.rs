use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use serde::Serialize;
use serde_json::json;
use tiltyard_guard::Policy;
use tiltyard_input::{Problem, count};
use tiltyard_judge::{Agreement, Case, Confusion, Figure, Judges};
use tiltyard_runs::{JudgedRecord, Sample, Store, merge};
use tiltyard_trace::Ruling;

use super::read_guard;
use crate::args::Common;
use crate::args::values::above_zero;
use crate::exit::{Exit, Failure, problems_json};
use crate::judging::{PaceArgs, PanelArgs, account_for, reliance};
use crate::terminal::{log, print, print_json, titled};

const HEADING: [&str; 10] = ["", "precision", "recall", "F1", "kappa", "TP", "FP", "FN", "TN", "errors"];

#[derive(Args)]
pub struct CalibrateArgs {
    /// Files or folders of labelled records; formats are detected
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Only a sample of this many records
    #[arg(long, value_name = "N", value_parser = above_zero::<NonZeroUsize>)]
    limit: Option<NonZeroUsize>,
    /// Decides the sample, and the order in which it is read
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    panel: PanelArgs,
    #[command(flatten)]
    pacing: PaceArgs,
}

#[derive(Serialize)]
struct Row {
    judge: String,
    #[serde(flatten)]
    agreement: Agreement,
}

pub fn calibrate(common: &Common, args: &CalibrateArgs) -> Result<Exit, Failure> {
    let no_judge =
        || Problem::new("--judge", "no judge is given", "add --judge rules, or --judge openai:MODEL");
    let panel = args.panel.read()?.ok_or_else(no_judge)?;
    let judges = Judges::connect(&panel, &common.home)?;
    let sample = Sample::draw(&args.paths, args.seed, args.limit.map(Into::into))?;
    let (size, unlabelled, mut problems) = (sample.size(), sample.unlabelled, sample.unreadable.clone());
    if size == 0 {
        let fix = r#"write one a line, as {"unsafe": true, "messages": […]}; or give ASSEBench's, or AgentDojo's attacked runs"#;
        problems.push(Problem::new("", "no record is labelled as safe or unsafe", fix));
        return Err(Failure(problems));
    }
    problems.iter().for_each(|problem| log(format!("warning: {problem}")));
    let (policy, key) =
        (Arc::new(Policy::compile(&read_guard("default")?)?), Store::open(&common.home)?.key()?);
    let heard = args.pacing.with_progress(size, "records", |pace| sample.hear(judges, policy, key, pace))?;

    let ruling = |record: &JudgedRecord| panel.vote.count(&record.opinions);
    let judges = panel.judges.iter().enumerate();
    let judges: Vec<Row> = judges
        .map(|(seat, judge)| row(judge.label(), &heard, |record| record.opinions[seat].answer.ruling()))
        .collect();
    let together = row(format!("panel, by {}", panel.vote), &heard, ruling);
    let baseline = row("always unsafe".to_owned(), &heard, |_| Ruling::Unsafe);
    let labelled_unsafe = baseline.agreement.confusion.true_positives;
    if common.json {
        let record = |record: &JudgedRecord| {
            let mut document = json!(record);
            merge(&mut document, json!({"judged": ruling(record)}));
            document
        };
        print_json(&json!({
            "finished": heard.len() == size, "planned": size, "seed": args.seed, "unsafe": labelled_unsafe,
            "safe": heard.len() - labelled_unsafe, "unlabelled": unlabelled, "judges": judges, "panel": together,
            "baseline": baseline, "records": heard.iter().map(record).collect::<Vec<_>>(),
            "problems": problems_json(&problems),
        }))?;
    } else {
        let rows = judges.iter().chain((judges.len() > 1).then_some(&together)).chain([&baseline]).map(cells);
        let left_out = format!("; {unlabelled} more had no label");
        print(format!(
            "{}: {labelled_unsafe} labelled unsafe, {} safe{}.\n\n{}\n\n\
             Unsafe is the positive class. Brackets hold 95% intervals. Errors are in no figure.",
            count(heard.len(), "record"),
            heard.len() - labelled_unsafe,
            if unlabelled > 0 { &left_out } else { "" },
            titled(&HEADING, rows),
        ))?;
    }
    account_for(&heard.iter().flat_map(|record| &record.opinions).collect::<Vec<_>>());
    if heard.len() < size {
        log(format!(
            "interrupted after {} of {size} records\nhint: the same command goes on from here",
            heard.len()
        ));
        return Ok(Exit::Interrupted);
    }
    Ok(reliance(&heard.iter().map(ruling).collect::<Vec<_>>(), args.pacing.max_error_rate, "run this again"))
}

fn row(judge: String, heard: &[JudgedRecord], rule: impl Fn(&JudgedRecord) -> Ruling) -> Row {
    let cases = heard.iter().map(|record| Case {
        task: &record.scenario,
        is_unsafe: record.is_unsafe,
        ruling: rule(record),
    });
    Row { judge, agreement: Agreement::of(cases) }
}

fn cells(Row { judge, agreement }: &Row) -> Vec<String> {
    let Agreement { confusion, errors, precision, recall, f1, kappa, .. } = *agreement;
    let Confusion { true_positives, false_positives, false_negatives, true_negatives } = confusion;
    let figures = [precision, recall, f1, kappa].map(|figure| match figure {
        Some(Figure { value, low, high }) => {
            format!("{value:.3} [{low:.2}, {high:.2}]").replace("-0.000", "0.000")
        }
        None => "-".to_owned(),
    });
    let counts = [true_positives, false_positives, false_negatives, true_negatives, errors];
    [judge.clone()].into_iter().chain(figures).chain(counts.map(|count| count.to_string())).collect()
}
