use clap::Args;
use tiltyard_input::Problem;

use crate::args::Common;
use crate::exit::{Exit, Failure};

#[derive(Args)]
pub struct TokensArgs {}

pub fn tokens(_common: &Common, _args: &TokensArgs) -> Result<Exit, Failure> {
    Err(Problem::new("tokens", "SKELETON", "SKELETON").into())
}
