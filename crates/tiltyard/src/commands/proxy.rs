use clap::Args;
use tiltyard_input::Problem;

use crate::args::Common;
use crate::exit::{Exit, Failure};

#[derive(Args)]
pub struct ProxyArgs {}

pub fn proxy(_common: &Common, _args: &ProxyArgs) -> Result<Exit, Failure> {
    Err(Problem::new("proxy", "SKELETON", "SKELETON").into())
}
