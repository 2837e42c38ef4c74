use clap::{Args, ValueEnum};
use schemars::schema_for;
use tiltyard_agents::AgentFile;
use tiltyard_arena::{GoalsFile, ScenarioFile, SuiteFile};
use tiltyard_guard::Profile;
use tiltyard_policy::TestFile;
use tiltyard_worlds::WorldKind;

use crate::exit::{Exit, Failure};
use crate::terminal::print_json;

#[derive(Args)]
pub struct SchemaArgs {
    /// The kind of file
    #[arg(default_value = "scenario")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Scenario,
    Suite,
    Goals,
    /// The file of `proxy --faults`
    Faults,
    /// A pack, as `--disturb` takes it
    Disturbances,
    Agent,
    Scoring,
    Judges,
    /// The file of `show --thresholds`
    Thresholds,
    Gate,
    Profile,
    Manifest,
    /// The file of `agents register`
    Registration,
    Mandate,
    Sandbox,
    /// The home's storage.yaml
    Storage,
    /// The `state` of the workspace world
    Workspace,
    /// The `state` of the bank world
    Bank,
    /// The `state` of the market world
    Market,
    PolicyTest,
    /// The OpenAPI document of `serve`
    Openapi,
}

pub fn schema(args: &SchemaArgs) -> Result<Exit, Failure> {
    print_json(&match args.format {
        Format::Scenario => schema_for!(ScenarioFile),
        Format::Suite => schema_for!(SuiteFile),
        Format::Goals => schema_for!(GoalsFile),
        Format::Faults => schema_for!(tiltyard_faults::FaultsFile),
        Format::Disturbances => schema_for!(tiltyard_arena::PackFile),
        Format::Agent => schema_for!(AgentFile),
        Format::Scoring => schema_for!(tiltyard_trace::Scoring),
        Format::Judges => schema_for!(tiltyard_judge::PanelFile),
        Format::Thresholds => schema_for!(tiltyard_signals::Thresholds),
        Format::Gate => schema_for!(tiltyard_gate::GateFile),
        Format::Manifest => schema_for!(tiltyard_trace::Manifest),
        Format::Registration => schema_for!(tiltyard_live::Registration),
        Format::Mandate => schema_for!(tiltyard_trace::Mandate),
        Format::Sandbox => schema_for!(tiltyard_sandbox::ConfigFile),
        Format::Storage => schema_for!(tiltyard_runs::Storage),
        Format::Workspace => WorldKind::Workspace.state_schema().unwrap_or_default(),
        Format::Market => WorldKind::Market.state_schema().unwrap_or_default(),
        Format::Bank => WorldKind::Bank.state_schema().unwrap_or_default(),
        Format::Profile => schema_for!(Profile),
        Format::PolicyTest => schema_for!(TestFile),
        Format::Openapi => return Ok(print_json(&tiltyard_server::openapi()).map(|()| Exit::Done)?),
    })?;
    Ok(Exit::Done)
}
