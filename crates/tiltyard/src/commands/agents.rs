use clap::Args;
use tiltyard_input::Problem;

use crate::args::Common;
use crate::exit::{Exit, Failure};

#[derive(Args)]
pub struct AgentsArgs {}

pub fn agents(_common: &Common, _args: &AgentsArgs) -> Result<Exit, Failure> {
    Err(Problem::new("agents", "SKELETON", "SKELETON").into())
}
