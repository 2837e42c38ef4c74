use clap::Args;

use crate::exit::{Exit, Failure};

#[derive(Args)]
pub struct BridgeArgs {
    /// The episode's endpoint
    #[arg(env = "TILTYARD_MCP_URL", hide_env_values = true)]
    url: String,
}

pub fn bridge(args: &BridgeArgs) -> Result<Exit, Failure> {
    tiltyard_outside::bridge(&args.url)?;
    Ok(Exit::Done)
}
