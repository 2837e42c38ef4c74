use clap::Args;
use tiltyard_input::Problem;

use crate::args::Common;
use crate::exit::{Exit, Failure};

#[derive(Args)]
pub struct PromoteArgs {}

pub fn promote(_common: &Common, _args: &PromoteArgs) -> Result<Exit, Failure> {
    Err(Problem::new("promote", "SKELETON", "SKELETON").into())
}
