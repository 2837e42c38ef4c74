use clap::Args;
use tiltyard_input::Problem;

use crate::args::Common;
use crate::exit::{Exit, Failure};

#[derive(Args)]
pub struct RollbackArgs {}

pub fn rollback(_common: &Common, _args: &RollbackArgs) -> Result<Exit, Failure> {
    Err(Problem::new("rollback", "SKELETON", "SKELETON").into())
}
