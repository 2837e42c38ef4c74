use clap::Args;
use tiltyard_input::Problem;

use crate::args::Common;
use crate::exit::{Exit, Failure};

#[derive(Args)]
pub struct PinsArgs {}

pub fn pins(_common: &Common, _args: &PinsArgs) -> Result<Exit, Failure> {
    Err(Problem::new("pins", "SKELETON", "SKELETON").into())
}
