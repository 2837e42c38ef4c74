use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueEnum};
use tiltyard_faults::FaultPlan;
use tiltyard_input::{Document, Problem, count};
use tiltyard_live::{BETWEEN_SERVERS, PROXY};
use tiltyard_mcp::{Faults, HttpDoor, OnChange, Proxy, Server, StdioDoor};
use tiltyard_web::{Listener, runtime};
use tokio::sync::Notify;

use crate::args::Common;
use crate::args::live::{GatewayArgs, ManifestArg};
use crate::args::sandbox::{SandboxArg, read_sandbox};
use crate::args::upstream::NamedUpstreamArgs;
use crate::exit::{Exit, Failure};
use crate::terminal::log;

#[derive(Args)]
pub struct ProxyArgs {
    /// The user's request, which MCP does not carry; a token's own task comes first
    #[arg(long, value_name = "TEXT", env = "TILTYARD_TASK", hide_env_values = true)]
    task: Option<String>,
    /// Go on with the trace of this name, so that the guard remembers across restarts
    #[arg(long, value_name = "NAME")]
    trace: Option<String>,
    /// Serve Streamable HTTP instead of stdio: HOST:PORT, or a port alone for loopback
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// With --listen, take a request with no token as the operator's
    #[arg(long, requires = "listen")]
    no_auth: bool,
    /// What becomes of a tool whose definition differs from the one first seen
    #[arg(long, value_name = "ACTION", default_value = "deny")]
    on_change: ChangeArg,
    /// Inject these faults into the calls that the guard lets through; for staging tools only
    #[arg(long, value_name = "FILE")]
    faults: Option<PathBuf>,
    #[command(flatten)]
    manifest: ManifestArg,
    #[command(flatten)]
    gateway: GatewayArgs,
    #[command(flatten)]
    sandbox: SandboxArg,
    #[command(flatten)]
    upstream: NamedUpstreamArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum ChangeArg {
    /// Its calls are denied until `tiltyard pins accept`
    Deny,
    /// The change is logged and recorded, and then accepted
    Warn,
}

pub fn proxy(common: &Common, args: &ProxyArgs) -> Result<Exit, Failure> {
    let servers = args.upstream.required()?;
    servers.iter().try_for_each(Server::check)?;
    let agent = args.manifest.agent()?;
    let names = Vec::from_iter(servers.iter().map(|server| &*server.name));
    let faults = args.faults.as_deref().map(read_faults).transpose()?;
    let gateway = args.gateway.open(common, PROXY, names.join(BETWEEN_SERVERS))?;
    let guard = std::slice::from_ref(&gateway.settings().guard);
    let sandbox = read_sandbox(args.sandbox.sandbox.as_deref(), guard, &common.home)?;
    if let Some(sandbox) = &sandbox {
        servers.iter().try_for_each(|server| server.check_confinable(sandbox))?;
    }
    let proxy = Proxy {
        sandbox,
        gateway: Arc::clone(&gateway),
        servers,
        on_change: match args.on_change {
            ChangeArg::Deny => OnChange::Deny,
            ChangeArg::Warn => OnChange::Warn,
        },
        trace: args.trace.clone(),
        task: args.task.clone().filter(|task| !task.trim().is_empty()),
        agent,
        faults,
    };
    match &args.listen {
        Some(address) => over_http(proxy, address, args.no_auth),
        None => over_stdio(proxy),
    }?;
    gateway.close()?;
    Ok(Exit::Done)
}

fn read_faults(path: &Path) -> Result<Faults, Problem> {
    let plan = FaultPlan::of(&Document::read(path)?)?;
    log(format!(
        "warning: injecting {} from {} with seed {}. Calls will fail and results will be false on purpose, \
         so use only staging tools.",
        count(plan.faults.len(), "fault"),
        path.display(),
        plan.seed
    ));
    Ok(Faults::new(plan))
}

fn over_stdio(proxy: Proxy) -> Result<(), Problem> {
    let (end, ended) = std::sync::mpsc::channel();
    let end = move || _ = end.send(());
    on_signal(end.clone())?;
    let door = StdioDoor::start(proxy, end)?;
    _ = ended.recv();
    door.close();
    Ok(())
}

fn over_http(proxy: Proxy, address: &str, is_open: bool) -> Result<(), Problem> {
    let (runtime, stop) = (runtime()?, Arc::new(Notify::new()));
    let signalled = Arc::clone(&stop);
    on_signal(move || signalled.notify_one())?;
    let listener = runtime.block_on(Listener::bind(address))?;
    let door = HttpDoor::new(proxy, is_open)?;
    log(format!("Listening on http://{}/mcp", listener.address));
    runtime.block_on(listener.serve(door.router(), stop.notified()));
    runtime.shutdown_background();
    door.close();
    Ok(())
}

/// SIGINT, SIGTERM and SIGHUP. The servers have process groups of their own, and get none of these.
fn on_signal(stop: impl FnMut() + Send + 'static) -> Result<(), Problem> {
    ctrlc::set_handler(stop)
        .map_err(|fault| Problem::new("", format!("cannot take signals: {fault}"), "try again"))
}
