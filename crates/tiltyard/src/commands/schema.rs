use schemars::schema_for;
use tiltyard_agents::AgentFile;
use tiltyard_arena::{GoalsFile, ScenarioFile, SuiteFile};
use tiltyard_guard::Profile;
use tiltyard_policy::TestFile;
use tiltyard_worlds::WorldKind;

use crate::args::Format;
use crate::exit::{Exit, Failure};
use crate::terminal::print_json;

pub fn schema(format: Format) -> Result<Exit, Failure> {
    print_json(&match format {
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
