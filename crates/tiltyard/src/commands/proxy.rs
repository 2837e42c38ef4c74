use clap::Args;
use tiltyard_input::Problem;

use crate::args::Common;
use crate::exit::{Exit, Failure};

#[derive(Args)]
pub struct ProxyArgs {
    #[command(flatten)]
    upstream: crate::upstream_args::UpstreamArgs,
}

pub fn proxy(_common: &Common, args: &ProxyArgs) -> Result<Exit, Failure> {
    args.upstream.required()?;
    Err(Problem::new("proxy", "SKELETON", "SKELETON").into())
}
