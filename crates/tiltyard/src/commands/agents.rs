use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde::Serialize;
use serde_json::json;
use tiltyard_input::{Problem, suggest};
use tiltyard_live::{Agent, State, read_manifest};
use tiltyard_trace::Manifest;

use super::list::titled;
use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::terminal::{log, print, print_json, table};

#[derive(Args)]
pub struct AgentsArgs {
    #[command(subcommand)]
    command: Option<AgentsCommand>,
}

#[derive(Subcommand)]
enum AgentsCommand {
    /// Hold an agent to a manifest from its next call, in place of any earlier one
    Register {
        /// YAML or JSON; `tiltyard schema manifest` describes it
        file: PathBuf,
    },
    /// The agents that have a manifest or have had a token
    List,
    /// What an agent declares
    Show { name: String },
}

pub fn agents(common: &Common, args: &AgentsArgs) -> Result<Exit, Failure> {
    let state = || State::open(&common.home);
    let agent = match args.command.as_ref().unwrap_or(&AgentsCommand::List) {
        AgentsCommand::List => return list(common, &state()?.agents()?),
        AgentsCommand::Register { file } => {
            let agent = Agent::from(read_manifest(file)?);
            state()?.register(&agent)?;
            log(format!("Registered. `tiltyard tokens issue {}` gives it a token.", agent.name));
            agent
        }
        AgentsCommand::Show { name } => {
            let all = state()?.agents()?;
            let unknown =
                || Problem::new(name, "no such agent", suggest(name, all.iter().map(|agent| &*agent.name)));
            all.iter().find(|agent| agent.name == *name).ok_or_else(unknown)?.clone()
        }
    };
    if common.json { print_json(&agent) } else { print(described(&agent)) }?;
    Ok(Exit::Done)
}

fn list(common: &Common, agents: &[Agent]) -> Result<Exit, Failure> {
    let row = |Agent { name, manifest }: &Agent| match manifest {
        Some(declared) => {
            vec![
                name.clone(),
                declared.version.clone(),
                declared.owner.clone(),
                words(&declared.capabilities),
            ]
        }
        None => vec![name.clone(), "(no manifest)".to_owned()],
    };
    if common.json {
        print_json(&json!({"agents": agents}))?;
    } else if agents.is_empty() {
        log("No agents yet. `tiltyard agents register FILE` adds one.");
    } else {
        print(titled(&["Agent", "Version", "Owner", "Capabilities"], agents.iter().map(row)))?;
    }
    Ok(Exit::Done)
}

fn described(agent: &Agent) -> String {
    let Some(manifest) = agent.manifest.as_deref() else { return format!("{} has no manifest.", agent.name) };
    let Manifest {
        name,
        version,
        owner,
        capabilities,
        tools,
        permissions,
        services,
        sensitivity,
        data_sources,
    } = manifest;
    let mut facts = vec![
        ("Agent", format!("{name} {version}")),
        ("Owner", owner.clone()),
        ("Capabilities", words(capabilities)),
        ("Services", words(services)),
        ("Sensitivity", sensitivity.to_string()),
    ];
    facts.extend(tools.iter().map(|(tool, owner)| ("Tool", format!("{tool}, of {owner}"))));
    facts.extend(data_sources.iter().map(|(name, source)| {
        (
            "Data",
            format!("{name}, of {}: {}, read by {}", source.owner, source.sensitivity, words(&source.tools)),
        )
    }));
    facts.extend((!permissions.is_empty()).then(|| ("Permissions", json!(permissions).to_string())));
    table(facts.into_iter().map(|(name, fact)| vec![name.to_owned(), fact]))
}

/// As a manifest spells them.
fn words(items: &[impl Serialize]) -> String {
    let words: Vec<String> =
        items.iter().filter_map(|item| json!(item).as_str().map(str::to_owned)).collect();
    if words.is_empty() { "none".to_owned() } else { words.join(", ") }
}
