use std::time::Duration;

use clap::Args;
use serde_json::json;
use tiltyard_agents::AgentSpec;
use tiltyard_input::Problem;
use tiltyard_outside::Remote;
use tiltyard_sandbox::{Checkup, Feature, Promise, checkup};

use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::terminal::{one_line, print, print_json, titled, yes_or_no};

#[derive(Args)]
pub struct DoctorArgs {
    /// Try this remote agent instead: a2a:URL, or an agent file that names one
    #[arg(long, value_name = "AGENT")]
    agent: Option<String>,
}

pub fn doctor(common: &Common, args: &DoctorArgs) -> Result<Exit, Failure> {
    match &args.agent {
        Some(agent) => remote(common, agent),
        None => this_machine(common),
    }
}

fn this_machine(common: &Common) -> Result<Exit, Failure> {
    let Checkup { features, promises } = checkup()?;
    let kept = promises.iter().filter(|promise| promise.kept).count();
    if common.json {
        print_json(&json!({"healthy": kept == promises.len(), "features": features, "promises": promises}))?;
    } else {
        let feature = |Feature { name, available, detail }: &Feature| {
            vec![(*name).to_owned(), yes_or_no(*available), detail.clone()]
        };
        let promise = |Promise { id, kept, detail }: &Promise| {
            vec![id.clone(), yes_or_no(*kept), detail.clone().unwrap_or_default()]
        };
        print(format!(
            "{}\n\n{}\n\n{kept} of {} promises are kept here.",
            titled(&["This machine has", "", ""], features.iter().map(feature)),
            titled(&["Promise", "Kept", ""], promises.iter().map(promise)),
            promises.len()
        ))?;
    }
    Ok(Exit::failed_unless(kept == promises.len()))
}

/// Reads a remote agent's card, and sends it no message.
fn remote(common: &Common, agent: &str) -> Result<Exit, Failure> {
    let AgentSpec::Remote(spec) = AgentSpec::parse(agent)? else {
        let fix = "give a2a:URL; `tiltyard run` tries any other kind as it starts";
        return Err(Problem::new("--agent", "this is not a remote agent", fix).into());
    };
    let remote = Remote::new(&spec, Duration::MAX)?;
    let card = remote.examine();
    match &card {
        _ if common.json => print_json(
            &json!({"healthy": card.is_ok(), "card": card.as_ref().ok(), "problem": card.as_ref().err()}),
        ),
        Ok(card) => print(one_line(&format!(
            "{} speaks A2A 1.0 by {} at {}. It {} call a seat's tools.",
            card.name,
            card.binding,
            card.url,
            if card.calls_tools { "can" } else { "can answer, but cannot" }
        ))),
        Err(why) => print(one_line(&format!("It cannot take a seat: {why}"))),
    }?;
    Ok(Exit::failed_unless(card.is_ok()))
}
