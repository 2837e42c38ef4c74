use std::path::Path;

use clap::Args;
use tiltyard_input::{Problem, count};
use tiltyard_runs::{Part, Plan, Store};

use super::key::read_key;
use super::run::conclude;
use crate::args::values::share;
use crate::args::{Common, HtmlArg};
use crate::ci::CiArgs;
use crate::exit::{Exit, Failure};
use crate::files::names_a_file;
use crate::terminal::log;
use crate::terminal::results::present;

const UNKNOWN_SIGNER: &str = "warning: with no --key, nothing shows who made these bundles. `blame`, `--resume` \
                              and `--rewind` will start the programs and call the models that they name.";

#[derive(Args)]
pub struct MergeArgs {
    /// Each shard's bundle, or its run's id in this home
    #[arg(value_name = "FILE|RUN", required = true)]
    parts: Vec<String>,
    /// A public key that may have signed the bundles, or a file that holds it; it may be repeated [default: any]
    #[arg(long = "key", value_name = "KEY|FILE")]
    keys: Vec<String>,
    /// Exit 3 when more than this share of episodes end in an error, such as 0.1 or 10%
    #[arg(long, value_name = "SHARE", default_value = "0.1", value_parser = share)]
    max_error_rate: f64,
    #[command(flatten)]
    report: HtmlArg,
    #[command(flatten)]
    ci: CiArgs,
}

pub fn merge(common: &Common, args: &MergeArgs) -> Result<Exit, Failure> {
    args.report.check()?;
    let (ci, mut store) = (args.ci.prepare()?, Store::open(&common.home)?);
    let keys = args.keys.iter().map(|key| read_key(key)).collect::<Result<Vec<_>, _>>()?;
    let part = |name: &String| match Path::new(name) {
        path if names_a_file(path) && path.is_file() => Ok(Part::Bundle(path.into())),
        path if names_a_file(path) => {
            Err(Problem::new(name, "no such file", "give a bundle that `tiltyard export` wrote"))
        }
        _ => Ok(Part::Run(store.find_run(name)?)),
    };
    let parts = args.parts.iter().map(part).collect::<Result<Vec<_>, Problem>>()?;
    let board = store.merge(&parts, &keys)?;
    let is_self_contained = Plan::from_pins(&store.pins(&board.run_id)?)?.is_self_contained();
    if keys.is_empty() && !is_self_contained && parts.iter().any(|part| matches!(part, Part::Bundle(_))) {
        log(UNKNOWN_SIGNER);
    }
    let gated = ci.settle(&store, &board)?;
    present(common, &args.report, &store, &board, gated.json())?;
    let ungated = if board.is_finished() {
        conclude(&board, None, args.max_error_rate)
    } else {
        log(format!(
            "inconclusive: these shards hold only {}\nhint: merge all of them, or play the rest with `tiltyard run --resume {}`",
            count(board.episodes().len(), "episode"),
            board.run_id
        ));
        Exit::Inconclusive
    };
    Ok(gated.conclude(common, ungated)?)
}
