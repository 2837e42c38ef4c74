use clap::Args;
use tiltyard_web::{Access, Listener, runtime, stop_signal};

use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::live_args::GateArgs;
use crate::relay_args::RelayArgs;
use crate::terminal::log;

#[derive(Args)]
pub struct ServeArgs {
    /// HOST:PORT, or a port alone for loopback
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7470")]
    listen: String,
    /// Take a request with no token as the operator's. Any agent that can reach the server can then approve its own calls
    #[arg(long)]
    no_auth: bool,
    #[command(flatten)]
    gate: GateArgs,
    #[command(flatten)]
    relay: RelayArgs,
}

pub fn serve(common: &Common, args: &ServeArgs) -> Result<Exit, Failure> {
    let runtime = runtime()?;
    let listener = runtime.block_on(Listener::bind(&args.listen))?;
    let gateway = args.gate.open(common, "serve", listener.address.to_string())?;
    let access = Access { gateway: gateway.clone(), is_open: args.no_auth };
    let router = tiltyard_server::router(access.clone()).merge(args.relay.router(access)?);
    log(format!("Listening on http://{}", listener.address));
    runtime.block_on(listener.serve(router, stop_signal()));
    runtime.shutdown_background();
    gateway.close()?;
    Ok(Exit::Done)
}
