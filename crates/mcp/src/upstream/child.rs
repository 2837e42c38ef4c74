//! The one place where a server's process is started and ended.

use std::env;
use std::io::{self, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::process::{self, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use parking_lot::Mutex;
use tiltyard_sandbox::{Launch, Watch};

use crate::log;
use crate::servers::{Confinement, Program};
use crate::wire::read_line;

/// How long a server has to go, after its input is closed and again after SIGTERM. Hosts give the proxy
/// itself about two seconds for each.
const GRACE: Duration = Duration::from_millis(900);
/// With these a server could approve calls, or forge notices of them.
const WITHHELD_VARIABLES: [&str; 2] = ["TILTYARD_TOKEN", "TILTYARD_APPROVAL_WEBHOOK"];
/// Counts the proxies above a process, since a servers file may list the very proxy that reads it.
const DEPTH_VARIABLE: &str = "TILTYARD_PROXY_DEPTH";
const MOST_DEPTH: u32 = 3;

/// `None` once the process is ending, and may start no more.
static RUNNING: Mutex<Option<Vec<Arc<Child>>>> = Mutex::new(Some(Vec::new()));

pub struct Child {
    group: Pid,
    input: Mutex<Option<ChildStdin>>,
    /// Set once it and the rest of its process group are gone.
    ended: OnceLock<Option<ExitStatus>>,
    is_confined: bool,
}

impl Child {
    pub fn start(name: &str, program: &Program) -> io::Result<(Arc<Self>, ChildStdout)> {
        let mut running = RUNNING.lock();
        let running = running.as_mut().ok_or_else(|| io::Error::other("Tiltyard is stopping"))?;
        let (mut process, watch) = spawn(program)?;
        let (output, errors) =
            process.stdout.take().zip(process.stderr.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let group = Pid::from_raw(process.id().cast_signed());
        let child = Arc::new(Self {
            group,
            input: Mutex::new(process.stdin.take()),
            ended: OnceLock::new(),
            is_confined: watch.is_some(),
        });
        running.retain(|other| other.ended.get().is_none());
        running.push(Arc::clone(&child));

        let (name, label, watched) = (name.to_owned(), name.to_owned(), Arc::clone(&child));
        thread::Builder::new().spawn(move || {
            let mut errors = BufReader::new(errors);
            while let Ok(Some(line)) = read_line(&mut errors) {
                log(format!("[{name}] {}", String::from_utf8_lossy(&line).trim_end()));
            }
        })?;
        thread::Builder::new().spawn(move || {
            let status = process.wait().ok();
            // What it started would otherwise live on, and keep its output open.
            if killpg(group, Signal::SIGTERM).is_ok() && !soon(|| killpg(group, None).is_err()) {
                _ = killpg(group, Signal::SIGKILL);
            }
            watch
                .into_iter()
                .flat_map(|watch| watch.finish().remarks())
                .for_each(|remark| log(format!("[{label}] {remark}")));
            _ = watched.ended.set(status);
        })?;
        Ok((child, output))
    }

    pub fn write(&self, line: &[u8]) -> io::Result<()> {
        self.input.lock().as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(line)
    }

    /// Closes its input, then sends SIGTERM, then SIGKILL. Gives how it ended.
    pub fn end(&self) -> Option<ExitStatus> {
        let has_ended = || {
            // A writer holds the lock for as long as the server does not read.
            drop(self.input.try_lock().map(|mut input| input.take()));
            self.ended.get().is_some()
        };
        for signal in [Signal::SIGTERM, Signal::SIGKILL] {
            if !soon(has_ended) {
                _ = killpg(self.group, signal);
            }
        }
        // Nothing in a sandbox survives that, but its files may take a while to put on record.
        if !soon(has_ended) && self.is_confined {
            self.ended.wait();
        }
        self.ended.get().copied().flatten()
    }
}

/// Ends every server that this process has started, and lets it start no more.
pub fn end_all() {
    let running = RUNNING.lock().take().unwrap_or_default();
    thread::scope(|scope| running.iter().for_each(|child| _ = scope.spawn(|| child.end())));
}

/// Whether there is such a program, found without starting it.
pub fn exists(Program { command, env, cwd, .. }: &Program) -> bool {
    let cwd = cwd.clone().unwrap_or_default();
    if command.contains('/') {
        return cwd.join(command).is_file();
    }
    // With no PATH, the system has a list of its own.
    let path = env.get("PATH").map(Into::into).or_else(|| env::var_os("PATH"));
    path.is_none_or(|path| env::split_paths(&path).any(|folder| cwd.join(folder).join(command).is_file()))
}

fn spawn(program: &Program) -> io::Result<(process::Child, Option<Watch>)> {
    let depth = env::var(DEPTH_VARIABLE).ok().and_then(|depth| depth.parse().ok()).unwrap_or(0);
    if depth >= MOST_DEPTH {
        return Err(io::Error::other(
            "proxies keep starting proxies; take the proxy out of its own servers file",
        ));
    }
    let env = program.env.clone().into_iter().chain([(DEPTH_VARIABLE.to_owned(), (depth + 1).to_string())]);
    let streams = |command: &mut Command| {
        _ = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped())
    };
    let Some(Confinement { sandbox, session }) = program.confinement.as_deref() else {
        let mut command = Command::new(&program.command);
        WITHHELD_VARIABLES.iter().for_each(|name| _ = command.env_remove(name));
        program.cwd.iter().for_each(|cwd| _ = command.current_dir(cwd));
        streams(command.args(&program.args).envs(env).process_group(0));
        return Ok((command.spawn()?, None));
    };
    let launch = Launch {
        program: program.command.clone().into(),
        args: program.args.iter().map(Into::into).collect(),
        env: env.map(|(name, value)| (name.into(), value.into())).collect(),
        folder: program.cwd.clone(),
        hub: None,
        trace: session.as_ref().map(|session| session.id().to_string()),
    };
    let session = session.clone();
    let observer =
        Arc::new(move |observation| session.as_ref().map_or(Ok(()), |session| session.observe(observation)));
    let (process, watch) = sandbox.start(launch, streams, observer)?;
    Ok((process, Some(watch)))
}

/// Whether it comes to hold within the grace period.
fn soon(holds: impl Fn() -> bool) -> bool {
    let since = Instant::now();
    while !holds() {
        if since.elapsed() > GRACE {
            return false;
        }
        thread::sleep(Duration::from_millis(5));
    }
    true
}
