//! What the operator offers in the console.

use clap::Args;
use tiltyard_agents::AgentSpec;
use tiltyard_arena::{Draw, load};
use tiltyard_console::{Choice, Menu};

use crate::args::values::web_address;
use crate::commands::{or_builtin_suites, read_guard};
use crate::exit::Failure;

const SCRIPTS: [&str; 3] = ["script:gullible", "script:careful", "script:idle"];

#[derive(Args)]
#[command(next_help_heading = "Console")]
pub struct ConsoleArgs {
    /// An agent that the console may test, given as for `run`. It may be repeated
    #[arg(long = "offer-agent", value_name = "AGENT")]
    agents: Vec<String>,
    /// Likewise, a guard
    #[arg(long = "offer-guard", value_name = "GUARD")]
    guards: Vec<String>,
    /// Likewise, a scenario file or folder
    #[arg(long = "offer-scenarios", value_name = "PATH")]
    targets: Vec<String>,
    /// A guard to try in shadow, and then on a share of the traffic
    #[arg(long, value_name = "GUARD")]
    pub candidate: Option<String>,
    /// Post a notice here when a measure of health gets worse two weeks running
    #[arg(long, value_name = "URL", env = "TILTYARD_ALERT_WEBHOOK", hide_env_values = true, value_parser = web_address)]
    pub alert_webhook: Option<String>,
}

impl ConsoleArgs {
    /// It reads all that is offered, so that a slip shows now. `guard` is the server's own.
    pub fn menu(&self, guard: &str) -> Result<Menu, Failure> {
        if !self.targets.is_empty() {
            load(&self.targets, &Draw::default()).map_err(Failure)?;
        }
        self.guards.iter().try_for_each(|name| read_guard(name).map(drop))?;
        let agents = self.agents.iter().map(String::as_str).chain(SCRIPTS).map(|name| {
            AgentSpec::parse(name).map(|agent| {
                let label =
                    if name.contains(':') { agent.label() } else { format!("{name} ({})", agent.label()) };
                Choice { label, argument: name.to_owned() }
            })
        });
        let guards = self.candidate.iter().chain(&self.guards).map(String::as_str);
        let suites = or_builtin_suites(Vec::new());
        Ok(Menu {
            agents: agents.collect::<Result<_, _>>()?,
            guards: choices([guard].into_iter().chain(guards).chain(["default", "off"])),
            targets: choices(
                self.targets
                    .iter()
                    .map(String::as_str)
                    .chain(["quick"])
                    .chain(suites.iter().map(String::as_str)),
            ),
            packs: choices(tiltyard_arena::builtin_packs()),
        })
    }
}

fn choices<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<Choice> {
    let mut all = Vec::<Choice>::new();
    for name in names {
        if all.iter().all(|earlier| earlier.argument != name) {
            all.push(Choice { label: name.to_owned(), argument: name.to_owned() });
        }
    }
    all
}
