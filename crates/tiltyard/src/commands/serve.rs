use std::future::poll_fn;
use std::net::SocketAddr;
use std::pin::pin;
use std::task::Poll;
use std::time::Duration;

use clap::Args;
use serde_json::json;
use tiltyard_console::Console;
use tiltyard_input::Problem;
use tiltyard_runs::Storage;
use tiltyard_server::Api;
use tiltyard_web::{Access, Listener, allow_many_connections, runtime, stop_signal};

use super::read_guard;
use crate::args::Common;
use crate::args::console::ConsoleArgs;
use crate::args::live::GatewayArgs;
use crate::args::relay::RelayArgs;
use crate::args::values::duration;
use crate::chores;
use crate::exit::{Exit, Failure};
use crate::terminal::{log, print_json};

#[derive(Args)]
pub struct ServeArgs {
    /// HOST:PORT, or a port alone for loopback
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7470")]
    listen: String,
    /// Take a request with no token as the operator's. Any agent that can reach the server can then approve its own calls
    #[arg(long)]
    no_auth: bool,
    /// How long OpenTelemetry spans wait for more, while their trace's root has not come
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = duration)]
    span_wait: Duration,
    /// How long an agent may take over an A2A request
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = duration)]
    a2a_timeout: Duration,
    #[command(flatten)]
    gateway: GatewayArgs,
    #[command(flatten)]
    relay: RelayArgs,
    #[command(flatten)]
    console: ConsoleArgs,
}

pub fn serve(common: &Common, args: &ServeArgs) -> Result<Exit, Failure> {
    let (menu, runtime) = (args.console.menu(&args.gateway.guard)?, runtime()?);
    allow_many_connections();
    let listener = runtime.block_on(Listener::bind(&args.listen))?;
    let gateway = args.gateway.open(common, "serve", listener.address.to_string())?;
    args.console.candidate.iter().try_for_each(|name| gateway.put_on_trial(read_guard(name)?))?;
    let access = Access { gateway: gateway.clone(), is_open: args.no_auth };
    let api = Api::open(access.clone(), args.span_wait)?;
    let switchboard = tiltyard_switchboard::router(access.clone(), args.a2a_timeout);
    let console =
        Console::open(access.clone(), menu, listener.address.port(), args.console.alert_webhook.clone())?;
    let router = api.router().merge(console.router()).merge(switchboard).merge(args.relay.router(access)?);

    let storage = Storage::read(&common.home)?;
    if storage.database.is_some() && args.gateway.keep_raw.days == 0 {
        log(
            "warning: with --keep-raw 0, a trace that moves to another replica is judged there by its tokens",
        );
    }
    chores::start(&common.home, &storage)?;

    // A signal that follows the announcement at once must find its handler in place.
    let mut stop = pin!(stop_signal());
    if runtime.block_on(poll_fn(|context| Poll::Ready(stop.as_mut().poll(context)))).is_pending() {
        announce(common, args, listener.address)?;
        runtime.block_on(listener.serve(router, stop));
    }
    console.close();
    runtime.shutdown_background();
    api.close().and(gateway.close())?;
    Ok(Exit::Done)
}

fn announce(common: &Common, args: &ServeArgs, address: SocketAddr) -> Result<(), Problem> {
    log(format!("Listening on http://{address}"));
    log(format!("The console is at http://{address}/ui"));
    if args.no_auth {
        log(
            "warning: a request with no token counts as the operator's, so an agent can approve its own calls",
        );
    } else {
        log(
            "`tiltyard tokens issue AGENT --task TEXT` makes an agent's token; `tiltyard tokens operator` prints yours.",
        );
        log(format!("Both need this server's home: {}", common.home.display()));
    }
    if !address.ip().is_loopback() {
        log("warning: this is plain HTTP; put a proxy with TLS in front of it");
    }
    if common.json { print_json(&json!({"url": format!("http://{address}")})) } else { Ok(()) }
}
