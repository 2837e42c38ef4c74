use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, panic, process};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use serde_json::json;
use tiltyard_guard::{GuardSpec, Policy};
use tiltyard_hook::{Answer, Fence, HookEvent, Host, answer, configure};
use tiltyard_import::MESSAGE_LIMIT;
use tiltyard_input::Problem;
use tiltyard_live::Gateway;

use super::read_guard;
use crate::args::Common;
use crate::args::live::{GatewayArgs, ManifestArg};
use crate::exit::{Exit, Failure};
use crate::terminal::{log, print, print_json};

/// What hosts take for "block".
const BLOCK: Exit = Exit::BadInput;

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct HookArgs {
    #[command(subcommand)]
    command: Option<HookCommand>,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum HookCommand {
    /// Add the hook to a coding agent's configuration, with these options
    Install {
        #[command(flatten)]
        place: Place,
        #[command(flatten)]
        options: Options,
    },
    /// Take it out again
    Uninstall(Place),
}

#[derive(Args)]
struct Options {
    /// Another file or folder that the agent may read and not change
    #[arg(long, value_name = "PATH")]
    protect: Vec<PathBuf>,
    #[command(flatten)]
    manifest: ManifestArg,
    #[command(flatten)]
    gateway: GatewayArgs,
}

#[derive(Args)]
struct Place {
    /// The coding agent
    #[arg(default_value = Host::ClaudeCode.name(), value_parser = host())]
    host: Host,
    /// For all your projects, and not just the one in this folder
    #[arg(long)]
    global: bool,
    /// The host's JSON file to change instead
    #[arg(long, value_name = "FILE", conflicts_with = "global")]
    settings: Option<PathBuf>,
}

fn host() -> impl TypedValueParser<Value = Host> {
    let named = |name: String| Host::ALL.into_iter().find(|host| host.name() == name).ok_or("unknown host");
    PossibleValuesParser::new(Host::ALL.map(Host::name)).try_map(named)
}

pub fn hook(common: &Common, args: &HookArgs) -> Result<Exit, Failure> {
    match &args.command {
        None => Ok(take_event(common, &args.options)),
        Some(HookCommand::Install { place, options }) => install(common, place, Some(options)),
        Some(HookCommand::Uninstall(place)) => install(common, place, None),
    }
}

fn take_event(common: &Common, options: &Options) -> Exit {
    static CAN_BLOCK: AtomicBool = AtomicBool::new(true);
    let fail = |fault: &dyn std::fmt::Display| {
        log(format!("Tiltyard could not check this. Tell your user.\nerror: {fault}"));
        if CAN_BLOCK.load(Ordering::Relaxed) { BLOCK } else { Exit::Failed }
    };
    // A panic would exit with 101, which hosts take for "go ahead".
    panic::set_hook(Box::new(move |panic| process::exit(fail(panic).code().into())));
    let answered = read_event().and_then(|event| {
        CAN_BLOCK.store(event.can_be_blocked(), Ordering::Relaxed);
        if event.is_for_the_guard() { decide(common, options, event) } else { Ok(Answer::Pass) }
    });
    match answered {
        Ok(Answer::Pass) => Exit::Done,
        Ok(Answer::Rewrite(output)) => {
            print_json(&output).map_or_else(|problem| fail(&problem), |()| Exit::Done)
        }
        Ok(Answer::Block(reason)) => {
            log(reason);
            BLOCK
        }
        Err(problem) => fail(&problem),
    }
}

fn read_event() -> Result<HookEvent, Problem> {
    let (input, mut bytes) = (io::stdin(), Vec::new());
    if !input.is_terminal() {
        let read = input.lock().take(MESSAGE_LIMIT as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|fault| Problem::new("standard input", fault.to_string(), "check where it comes from"))?;
    }
    HookEvent::read(&bytes)
}

fn decide(common: &Common, options: &Options, event: HookEvent) -> Result<Answer, Problem> {
    // A pass is silent, so the guard's lints are left to `install`.
    let guard = tiltyard_policy::read_guard(&options.gateway.guard)?;
    let fence = guard
        .enforces()
        .then(|| Fence::new(event.folder.as_deref(), &common.home, options.own_files(&guard)));
    let agent = options.manifest.agent()?;
    let gateway =
        Gateway::open(options.gateway.settings(common, "hook", event.host.name().to_owned(), guard))?;
    let answered = answer(&gateway, event, agent, fence.as_ref());
    let closed = gateway.close();
    answered.and_then(|answered| closed.map(|()| answered))
}

impl Options {
    fn guard_file(&self) -> Option<&Path> {
        Some(Path::new(&self.gateway.guard)).filter(|_| !matches!(&*self.gateway.guard, "off" | "default"))
    }

    fn own_files(&self, guard: &GuardSpec) -> Vec<PathBuf> {
        let rules = guard.profile().into_iter().flat_map(|profile| &profile.rego);
        let rules = rules.filter_map(|rules| Some(self.guard_file()?.with_file_name("").join(rules)));
        let single =
            [self.guard_file().map(Path::to_owned), self.manifest.manifest.clone(), env::current_exe().ok()];
        rules.chain(single.into_iter().flatten()).chain(self.protect.iter().cloned()).collect()
    }

    /// The host runs it in whatever folder the agent is in, so every path is whole.
    fn command(&self, common: &Common, settings: Option<&Path>) -> Result<Vec<String>, Problem> {
        Policy::compile(&read_guard(&self.gateway.guard)?)?;
        self.manifest.agent()?;
        let program = env::current_exe().map_err(|fault| {
            Problem::new("", format!("this program cannot find itself: {fault}"), "run it by its whole path")
        })?;
        let GatewayArgs { guard, keep_raw, approval_wait, approval_ttl, approval_webhook } = &self.gateway;
        let mut flags = vec![
            ("--home", whole(&common.home)?),
            ("--guard", self.guard_file().map_or_else(|| Ok(guard.clone()), whole)?),
            ("--keep-raw", keep_raw.days.to_string()),
            ("--approval-wait", approval_wait.as_secs().to_string()),
            ("--approval-ttl", approval_ttl.as_secs().to_string()),
        ];
        flags.extend(approval_webhook.clone().map(|url| ("--approval-webhook", url)));
        flags.extend(
            self.manifest.manifest.as_deref().map(whole).transpose()?.map(|file| ("--manifest", file)),
        );
        for path in self.protect.iter().map(PathBuf::as_path).chain(settings) {
            flags.push(("--protect", whole(path)?));
        }
        let flags = flags.into_iter().flat_map(|(flag, value)| [flag.to_owned(), value]);
        Ok([whole(&program)?, "hook".to_owned()].into_iter().chain(flags).collect())
    }
}

fn whole(path: &Path) -> Result<String, Problem> {
    let whole = std::path::absolute(path).ok().and_then(|whole| whole.into_os_string().into_string().ok());
    whole.ok_or_else(|| {
        Problem::new(path.display(), "this path cannot be written in JSON", "give one that is UTF-8")
    })
}

/// With no options, it takes the hook out.
fn install(
    common: &Common,
    Place { host, global, settings }: &Place,
    options: Option<&Options>,
) -> Result<Exit, Failure> {
    let file =
        settings.clone().or_else(|| if *global { host.user_file() } else { Some(host.project_file()) });
    let file = file.ok_or_else(|| {
        Problem::new("--global", "there is no home folder", "name the file with --settings")
    })?;
    let command = options.map(|options| options.command(common, settings.as_deref())).transpose()?;
    let wait = options.map_or(Duration::ZERO, |options| options.gateway.approval_wait);
    let installed = configure(*host, &file, command.as_deref(), wait)?;

    let (file, home) = (whole(&file)?, whole(&common.home)?);
    if installed.is_disabled && options.is_some() {
        log(format!("warning: {file} has `disableAllHooks`, so the hook will not run until you remove that"));
    }
    if common.json {
        print_json(
            &json!({"host": host.name(), "file": file, "changed": installed.is_changed, "command": command}),
        )?;
        return Ok(Exit::Done);
    }
    let then = match host {
        Host::ClaudeCode => "Start Claude Code again to take it up.",
        Host::Codex => "Codex runs it only once you have trusted it: start Codex and type /hooks.",
    };
    print(match (options, installed.is_changed) {
        (Some(_), true) => {
            format!("Installed the hook in {file}\n{then}\nIts record and its held calls are in {home}")
        }
        (Some(_), false) => format!("The hook is in {file} already."),
        (None, true) => format!("Removed the hook from {file}"),
        (None, false) => format!("The hook is not in {file}"),
    })?;
    Ok(Exit::Done)
}
