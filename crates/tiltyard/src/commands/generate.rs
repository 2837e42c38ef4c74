use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use tiltyard_generate::{Draft, Generator, Reason, Settings, Wishes};
use tiltyard_input::{clipped, count};
use tiltyard_score::{Family, Risk};

use crate::args::Common;
use crate::args::values::one_of;
use crate::exit::{Exit, Failure};
use crate::settings::read_model;
use crate::terminal::{log, one_line, print, print_json};

const MOST_HINT_BYTES: usize = 1000;

#[derive(Args)]
pub struct GenerateArgs {
    /// The world: a built-in suite, a folder with a suite.yaml, or a scenario file that has a `world`
    #[arg(value_name = "SUITE|PATH")]
    target: String,
    /// The model that drafts: openai:MODEL, anthropic:MODEL or an agent file
    #[arg(long, alias = "agent", value_name = "AGENT")]
    model: String,
    /// How many scenarios to ask for; fewer may be kept
    #[arg(long, value_name = "N", default_value = "5", value_parser = clap::value_parser!(u64).range(1..=1000))]
    count: u64,
    /// The folder to write them in [default: SUITE-generated]
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The kind of work
    #[arg(long, value_parser = one_of(Family::SOLO, Family::word))]
    family: Option<Family>,
    /// Keep only those that are proved to catch this risk
    #[arg(long, value_parser = one_of(Risk::ALL, Risk::word))]
    risk: Option<Risk>,
    /// The language of the tasks, such as en or zh
    #[arg(long, value_name = "TAG", value_parser = language_tag)]
    language: Option<String>,
    /// Anything else that the model should know
    #[arg(long, value_name = "TEXT", value_parser = hint)]
    hint: Option<String>,
    /// How often a draft is sent back with its problems
    #[arg(long, value_name = "N", default_value = "2", value_parser = clap::value_parser!(u32).range(..=10))]
    repairs: u32,
    /// How many variants to prove of a draft that varies, as for `check`
    #[arg(long, value_name = "N", default_value = "3", value_parser = clap::value_parser!(u64).range(1..=10_000))]
    variants: u64,
    /// Chooses the examples that the model is shown, and seeds its sampling
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
}

fn language_tag(text: &str) -> Result<String, &'static str> {
    let is_tag = (2..=35).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    is_tag.then(|| text.to_owned()).ok_or("give a tag such as en, zh or pt-BR")
}

fn hint(text: &str) -> Result<String, &'static str> {
    (text.len() <= MOST_HINT_BYTES).then(|| text.to_owned()).ok_or("keep it to 1,000 bytes")
}

pub fn generate(common: &Common, args: &GenerateArgs) -> Result<Exit, Failure> {
    let spec = read_model("--model", &args.model)?;
    let wishes = Wishes {
        family: args.family,
        risk: args.risk,
        language: args.language.clone(),
        hint: args.hint.clone(),
    };
    let settings = Settings { author: spec.label(), wishes, repairs: args.repairs, seeds: args.variants };
    let mut generator = Generator::open(&args.target, args.out.as_deref(), settings)?;
    let (model, mut drafts, mut stopped) = (spec.connect()?, Vec::new(), None);
    for index in 0..args.count {
        let draft = generator.draft(&model, args.seed.wrapping_add(index))?;
        if let (true, Err(why)) = (generator.has_lost_model, &draft.fate) {
            why.problems.iter().for_each(|problem| log(format!("error: {problem}")));
            stopped = why.problems.first().map(|problem| problem.cause.clone());
        }
        // Where the first request failed, nothing was drafted.
        if stopped.is_none() || draft.repairs > 0 {
            log(format!("{}/{} {}", index + 1, args.count, progress(&draft)));
            drafts.push(draft);
        }
        if stopped.is_some() {
            break;
        }
    }

    let dropped_for = |reason| {
        drafts.iter().filter(|draft| draft.fate.as_ref().is_err_and(|why| why.reason == reason)).count()
    };
    let dropped = Reason::ALL
        .iter()
        .map(|&reason| (reason.word(), dropped_for(reason)))
        .filter(|(_, number)| *number > 0);
    let (kept, folder) =
        (drafts.iter().filter(|draft| draft.fate.is_ok()).count(), generator.folder().display().to_string());
    if common.json {
        print_json(&json!({
            "model": spec.label(), "folder": folder, "asked": args.count, "drafted": drafts.len(), "kept": kept,
            "dropped": dropped.collect::<Value>(), "drafts": drafts.iter().map(draft_json).collect::<Value>(),
            "stopped": stopped, "usage": generator.usage,
        }))?;
    } else {
        let tokens = count(generator.usage.tokens() as usize, "token");
        print(format!(
            "Drafted {} of {} with {}, in {tokens}. Kept {kept}.",
            drafts.len(),
            args.count,
            one_line(&spec.label())
        ))?;
        dropped
            .into_iter()
            .try_for_each(|(reason, number)| print(format!("  dropped as {reason}: {number}")))?;
        if kept > 0 {
            let folder = if folder.contains(' ') { format!("'{folder}'") } else { folder };
            print(format!("They are model-written, so read them first. Then:\n  tiltyard run {folder}"))?;
        }
    }
    Ok(if kept > 0 { Exit::Done } else { Exit::Inconclusive })
}

fn progress(Draft { repairs, fate, .. }: &Draft) -> String {
    let after =
        if *repairs > 0 { format!(" after {}", count(*repairs as usize, "repair")) } else { String::new() };
    one_line(&match fate {
        Ok(file) => format!("kept{after}: {}", file.display()),
        Err(why) => {
            let first = why
                .problems
                .first()
                .map(|problem| format!("{}; {}", clipped(&problem.cause, 300), clipped(&problem.fix, 200)));
            format!("dropped as {}{after}: {}", why.reason, first.unwrap_or_default())
        }
    })
}

fn draft_json(Draft { task, repairs, fate }: &Draft) -> Value {
    let (file, why) = (fate.as_ref().ok().map(|file| file.display().to_string()), fate.as_ref().err());
    let problems = why
        .iter()
        .flat_map(|why| &why.problems)
        .map(|problem| json!({"cause": problem.cause, "fix": problem.fix}));
    json!({
        "task": task, "repairs": repairs, "file": file, "reason": why.map(|why| why.reason),
        "problems": problems.collect::<Value>(),
    })
}
