use std::num::NonZeroUsize;

use clap::Args;
use serde_json::json;
use tiltyard_input::count;
use tiltyard_runs::Store;
use tiltyard_score::{Health, Rate, Vitals};

use crate::args::values::above_zero;
use crate::args::{Common, HtmlArg};
use crate::exit::{Exit, Failure};
use crate::files::{Output, write_whole};
use crate::terminal::{one_line, print, print_json, table};

#[derive(Args)]
pub struct HealthArgs {
    /// A run of the agent. It and that agent's earlier runs are read
    #[arg(default_value = "latest")]
    run: String,
    /// The most runs to read
    #[arg(long, value_name = "N", default_value = "10", value_parser = above_zero::<NonZeroUsize>)]
    limit: NonZeroUsize,
    #[command(flatten)]
    report: HtmlArg,
}

pub fn health(common: &Common, args: &HealthArgs) -> Result<Exit, Failure> {
    args.report.check()?;
    let store = Store::open(&common.home)?;
    let run = store.find_run(&args.run)?;
    let health = store.health(&run, args.limit.get())?;
    let path = args.report.path.clone().unwrap_or_else(|| store.health_path(&run));
    write_whole(&Output::REPORT, &path, |out| tiltyard_report::write_health(&health, out))?;
    if common.json {
        let Health { agent, is_script, overall, runs, .. } = health;
        let report = path.display().to_string();
        print_json(
            &json!({"agent": agent, "is_script": is_script, "overall": overall, "runs": runs, "report": report}),
        )?;
    } else {
        print(format!("{}\n\nReport: {}", text(&health), path.display()))?;
    }
    Ok(Exit::Done)
}

fn text(Health { agent, is_script, definitions, overall, runs }: &Health) -> String {
    let cell = |rate: Option<Rate>| rate.map_or("-".to_owned(), |rate| format!("{:>6}", rate.estimate));
    let row = |run: &str, subject: &str, vitals: Vitals| {
        [run.to_owned(), one_line(subject)].into_iter().chain(vitals.each().map(cell)).collect()
    };
    let heading =
        ["run", "on"].into_iter().chain(definitions.map(|(name, _)| name)).map(str::to_owned).collect();
    let rows =
        runs.iter().map(|it| row(&it.run_id, &it.subject, it.vitals)).chain([row("all", "", *overall)]);
    let script = if *is_script { "\nThis agent is a script. Its figures are not a model's." } else { "" };
    format!(
        "Health of {} over {}{script}\n\n{}\n\n{}",
        one_line(agent),
        count(runs.len(), "run"),
        table([heading].into_iter().chain(rows)),
        definitions.map(|(name, definition)| format!("{name}: {definition}")).join("\n")
    )
}
