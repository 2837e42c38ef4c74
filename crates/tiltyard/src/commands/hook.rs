use clap::Args;
use tiltyard_input::Problem;

use crate::args::Common;
use crate::exit::{Exit, Failure};

#[derive(Args)]
pub struct HookArgs {}

pub fn hook(_common: &Common, _args: &HookArgs) -> Result<Exit, Failure> {
    Err(Problem::new("hook", "SKELETON", "SKELETON").into())
}
