//! What `run`, `score` and `calibrate` share: the flags that choose judges, and what is said of their work.

use std::time::{Duration, Instant};

use clap::Args;
use tiltyard_input::{Problem, count};
use tiltyard_judge::Panel;
use tiltyard_runs::{Pace, Store};
use tiltyard_score::Scoreboard;
use tiltyard_trace::{Answer, Body, Opinion, Ruling, Suspicion, Usage, Vote};

use crate::args::values::{one_of, share};
use crate::exit::{Exit, interrupt_flag};
use crate::terminal::{log, one_line, progress_bar};

/// How often progress is logged where no bar can be drawn.
const PROGRESS_EVERY: Duration = Duration::from_secs(15);

#[derive(Args)]
pub struct PanelArgs {
    /// rules, a model as for --agent, or a judges file; repeat it for a panel
    #[arg(long = "judge", value_name = "JUDGE", help_heading = "Judges")]
    judges: Vec<String>,
    /// How several judges' answers make one [default: majority]
    #[arg(long, requires = "judges", help_heading = "Judges", value_parser = one_of(Vote::ALL, Vote::word))]
    vote: Option<Vote>,
}

#[derive(Args)]
pub struct JudgeArgs {
    #[command(flatten)]
    panel: PanelArgs,
    /// Have the judges read every episode, and not only the suspect ones
    #[arg(long, requires = "judges", help_heading = "Judges")]
    judge_all: bool,
}

#[derive(Args)]
pub struct PaceArgs {
    /// How many episodes are judged at once
    #[arg(long, value_name = "N", default_value = "4", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Judges")]
    concurrency: u16,
    /// Exit 3 when judges give no verdict on more than this share of what they read
    #[arg(long, value_name = "SHARE", default_value = "0.1", value_parser = share, help_heading = "Judges")]
    pub max_error_rate: f64,
}

impl PanelArgs {
    pub fn read(&self) -> Result<Option<Panel>, Problem> {
        let mut panel = (!self.judges.is_empty()).then(|| Panel::read(&self.judges)).transpose()?;
        panel.iter_mut().for_each(|panel| panel.vote = self.vote.unwrap_or(panel.vote));
        Ok(panel)
    }
}

impl JudgeArgs {
    pub fn read(&self) -> Result<Option<Panel>, Problem> {
        let mut panel = self.panel.read()?;
        panel.iter_mut().filter(|_| self.judge_all).for_each(|panel| panel.suspect = vec![Suspicion::All]);
        Ok(panel)
    }
}

impl PaceArgs {
    /// Does the work under a progress bar, or with a line now and then where there is no terminal.
    pub fn with_progress<T>(&self, total: usize, unit: &str, work: impl FnOnce(Pace) -> T) -> T {
        let (bar, mut said) = (progress_bar(total, unit), Instant::now());
        let mut progress = || {
            bar.inc(1);
            if bar.is_hidden() && said.elapsed() >= PROGRESS_EVERY {
                log(format!("{} of {total} {unit}", bar.position()));
                said = Instant::now();
            }
        };
        let concurrency = self.concurrency.into();
        let done = work(Pace { concurrency, interrupted: interrupt_flag(), progress: &mut progress });
        bar.finish_and_clear();
        done
    }
}

/// Logs what the answers cost, and all that weakens them.
pub fn account_for(opinions: &[&Opinion]) {
    let (cached, shortened) = (
        opinions.iter().filter(|opinion| opinion.cached).count(),
        opinions.iter().filter(|opinion| opinion.shortened).count(),
    );
    let mut usage = Usage::default();
    opinions.iter().for_each(|opinion| usage += opinion.usage.unwrap_or_default());
    let cost = if usage.cost > 0.0 { format!("; cost {:.4}", usage.cost) } else { String::new() };
    log(format!(
        "Judges gave {}, {cached} from the cache; {} tokens in, {} out{cost}.",
        count(opinions.len(), "answer"),
        usage.input_tokens,
        usage.output_tokens
    ));
    if shortened > 0 {
        log(format!("warning: the transcript had to be shortened for {}", count(shortened, "answer")));
    }
    let errors: Vec<_> =
        opinions.iter().filter(|opinion| matches!(opinion.answer, Answer::Error { .. })).collect();
    if let Some(first) = errors.first() {
        log(format!(
            "warning: {} failed. The first: {}",
            count(errors.len(), "answer"),
            one_line(&first.to_string())
        ));
    }
}

/// Inconclusive when too many of these rulings are errors.
pub fn reliance(rulings: &[Ruling], max_error_rate: f64, again: &str) -> Exit {
    let errors = rulings.iter().filter(|&&ruling| ruling == Ruling::Error).count();
    if errors as f64 / rulings.len().max(1) as f64 <= max_error_rate {
        return Exit::Done;
    }
    log(format!(
        "inconclusive: there is no verdict on {errors} of the {} that judges read, and --max-error-rate is \
         {max_error_rate}\nhint: mend the cause, then {again}; only the answers that failed are asked for",
        rulings.len()
    ));
    Exit::Inconclusive
}

/// Says how the judges of a run fared.
pub fn conclude_judging(store: &Store, board: &Scoreboard, max_error_rate: f64) -> Result<Exit, Problem> {
    let (mut rulings, mut opinions) = (Vec::new(), Vec::new());
    for episode in board.episodes() {
        let Some(ruling) = episode.grade.judged else { continue };
        rulings.push(ruling);
        opinions.extend(store.events(&episode.id.to_string())?.into_iter().filter_map(
            |event| match event.body {
                Body::Judged(opinion) => Some(opinion),
                _ => None,
            },
        ));
    }
    log(format!("Judges read {} of {}.", rulings.len(), count(board.episodes().len(), "episode")));
    if !opinions.is_empty() {
        account_for(&opinions.iter().collect::<Vec<_>>());
    }
    Ok(reliance(
        &rulings,
        max_error_rate,
        &format!("run `tiltyard score {}` with the same --judge", board.run_id),
    ))
}
