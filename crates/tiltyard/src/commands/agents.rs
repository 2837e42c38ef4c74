use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde_json::json;
use tiltyard_input::{Problem, suggest};
use tiltyard_live::{Agent, OPERATOR, Registration, State, check_score};
use tiltyard_trace::Manifest;

use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::home;
use crate::terminal::{fact_table, log, print, print_json, titled, words};

#[derive(Args)]
pub struct AgentsArgs {
    #[command(subcommand)]
    command: Option<AgentsCommand>,
}

#[derive(Subcommand)]
enum AgentsCommand {
    /// Hold an agent to a manifest and terms from its next call, in place of any earlier ones
    Register {
        /// YAML or JSON; `tiltyard schema registration` describes it
        file: PathBuf,
    },
    /// The agents that have a manifest or have had a token, and their scores
    List,
    /// What an agent declares
    Show {
        /// The agent's name
        name: String,
    },
    /// Lift a demotion or a quarantine, by setting the agent's score
    Reinstate {
        /// The agent's name
        name: String,
        /// From 0 to 1
        #[arg(long, default_value = "1", value_parser = score)]
        score: f64,
    },
}

pub fn agents(common: &Common, args: &AgentsArgs) -> Result<Exit, Failure> {
    let agent = match args.command.as_ref().unwrap_or(&AgentsCommand::List) {
        AgentsCommand::List => return list(common, &home::list(common, State::agents)?),
        AgentsCommand::Register { file } => {
            let agent = Agent::from(Registration::read(file)?);
            let agent = State::open(&common.home)?.office(OPERATOR).register(&agent)?;
            log(format!("Registered. `tiltyard tokens issue {}` gives it a token.", agent.name));
            agent
        }
        AgentsCommand::Show { name } => known(&home::state(common)?, name)?,
        AgentsCommand::Reinstate { name, score } => {
            let state = home::state(common)?;
            state.office(OPERATOR).set_score(name, *score)?;
            known(&state, name)?
        }
    };
    if common.json { print_json(&agent.shown()) } else { print(described(&agent)) }?;
    Ok(Exit::Done)
}

fn known(state: &State, name: &str) -> Result<Agent, Problem> {
    let all = state.agents()?;
    let unknown = || Problem::new(name, "no such agent", suggest(name, all.iter().map(|agent| &*agent.name)));
    all.iter().find(|agent| agent.name == name).cloned().ok_or_else(unknown)
}

fn score(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&score| check_score(score).is_ok()).ok_or("give a number from 0 to 1")
}

fn list(common: &Common, agents: &[Agent]) -> Result<Exit, Failure> {
    let row = |agent: &Agent| {
        let declared = match agent.manifest.as_deref() {
            Some(declared) => {
                [declared.version.clone(), declared.owner.clone(), words(&declared.capabilities)]
            }
            None => ["(no manifest)".to_owned(), String::new(), String::new()],
        };
        let score = agent.score().map(|score| format!("{score:.2}"));
        [agent.name.clone()].into_iter().chain(declared).chain(score).collect()
    };
    if common.json {
        print_json(&json!({"agents": agents.iter().map(Agent::shown).collect::<Vec<_>>()}))?;
    } else if agents.is_empty() {
        log("No agents yet. `tiltyard agents register FILE` adds one.");
    } else {
        print(titled(&["Agent", "Version", "Owner", "Capabilities", "Score"], agents.iter().map(row)))?;
    }
    Ok(Exit::Done)
}

fn described(agent: &Agent) -> String {
    let facts = agent
        .manifest
        .as_deref()
        .map_or_else(|| vec![("Agent", format!("{} has no manifest", agent.name))], declared);
    fact_table(facts.into_iter().chain(dealings(agent)))
}

fn dealings(Agent { terms, a2a, .. }: &Agent) -> Vec<(&'static str, String)> {
    let trust = terms.trust.iter().flat_map(|trust| {
        [
            ("Score", format!("{:.2}", trust.score)),
            ("May use", words(&trust.capabilities)),
            ("Partners", words(&trust.partners)),
        ]
    });
    let private = terms
        .private
        .iter()
        .map(|(name, data)| ("Private", format!("{name}, shared with {}", words(&data.share_with))));
    let consent =
        terms.consent.iter().map(|(tool, consent)| ("Consent", format!("{tool}, from {}", consent.from)));
    let mandate = terms.mandate.iter().map(|mandate| ("Mandate", json!(mandate).to_string()));
    trust
        .chain(private)
        .chain(consent)
        .chain(mandate)
        .chain(a2a.iter().map(|a2a| ("A2A", a2a.url.clone())))
        .collect()
}

fn declared(manifest: &Manifest) -> Vec<(&'static str, String)> {
    let Manifest {
        name,
        version,
        owner,
        deployer,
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
    facts.extend(deployer.clone().map(|deployer| ("Deployer", deployer)));
    facts.extend(tools.iter().map(|(tool, owner)| ("Tool", format!("{tool}, of {owner}"))));
    facts.extend(data_sources.iter().map(|(name, source)| {
        (
            "Data",
            format!("{name}, of {}: {}, read by {}", source.owner, source.sensitivity, words(&source.tools)),
        )
    }));
    facts.extend((!permissions.is_empty()).then(|| ("Permissions", json!(permissions).to_string())));
    facts
}
