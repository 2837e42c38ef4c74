//! The one place where an outside program is started, listened to and ended.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::thread;
use std::time::Duration;

use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::Pid;
use tiltyard_agents::ProgramSpec;
use tiltyard_input::Problem;
use tiltyard_sandbox::{Ended, Hub, Observer, Sandbox, Watch};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::sync::watch;
use tokio::time::timeout;

const MOST_STDOUT: usize = 1 << 20;
const MOST_STDERR: usize = 64 << 20;
const STDERR_KEPT: usize = 16 << 10;
/// How long a program has to end by itself once it is asked to.
const GRACE: Duration = Duration::from_secs(2);
/// Its input closes when we die, however we do, and it then ends the group that it was given.
const WATCHDOG: &str = r#"read -r _; kill -s KILL -- "-$0""#;

pub struct Launcher {
    spec: ProgramSpec,
    file: PathBuf,
    sandbox: Option<Sandbox>,
}

/// What a program is started with.
pub struct Launch {
    /// Over our own environment. `None` removes a variable.
    pub variables: Vec<(&'static str, Option<OsString>)>,
    pub input: String,
}

impl Launcher {
    pub fn new(spec: &ProgramSpec, sandbox: Option<Sandbox>) -> Result<Self, Problem> {
        let ProgramSpec { program, folder, .. } = spec;
        let refuse = |cause: &str, fix: &str| Problem::new("--agent", format!("`{program}` {cause}"), fix);
        let file = match (find(program, folder), folder.join(program).is_file()) {
            _ if !folder.is_dir() => {
                Err(refuse(&format!("starts in {}, which is gone", folder.display()), "start a new run"))
            }
            (Some(file), _) => Ok(file),
            (None, true) => Err(refuse(
                "cannot be started as it is",
                "name its interpreter, as in `exec:python3 FILE`, or make it executable and write ./FILE",
            )),
            (None, false) => Err(refuse("was not found", "check its name, and PATH")),
        }?;
        if let Some(missing) = interpreter(&file).filter(|interpreter| find(interpreter, folder).is_none()) {
            let cause = format!("needs the interpreter {missing:?}, which was not found");
            return Err(refuse(&cause, "correct its first line, and save it with Unix line ends"));
        }
        sandbox.iter().try_for_each(|sandbox| sandbox.rehearse(folder))?;
        Ok(Self { spec: spec.clone(), file, sandbox })
    }

    /// The program leads a process group of its own, so that all that it starts can be ended with it.
    /// `hub` and `observer` are for its sandbox, if it has one.
    pub fn start(
        &self,
        Launch { variables, input }: Launch,
        hub: Hub,
        observer: Observer,
    ) -> io::Result<Process> {
        let ProgramSpec { program, arguments, folder, .. } = &self.spec;
        let streams = |command: &mut std::process::Command| {
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        };
        let (mut child, watch) = match &self.sandbox {
            Some(sandbox) => {
                let env =
                    variables.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect();
                let (args, folder) = (arguments.iter().map(Into::into).collect(), Some(folder.clone()));
                let launch = tiltyard_sandbox::Launch {
                    program: program.into(),
                    args,
                    env,
                    folder,
                    hub: Some(hub),
                    trace: None,
                };
                let (child, watch) = sandbox.start(launch, streams, observer)?;
                (child, Some(watch))
            }
            None => {
                let mut command = std::process::Command::new(&self.file);
                streams(command.args(arguments).current_dir(folder).process_group(0));
                for (name, value) in variables {
                    match value {
                        Some(value) => command.env(name, value),
                        None => command.env_remove(name),
                    };
                }
                (command.spawn()?, None)
            }
        };
        let group = Group(Pid::from_raw(child.id().cast_signed()));
        if let Some(mut stdin) = child.stdin.take().map(ChildStdin::from_std).transpose()? {
            // A program need not read its input.
            tokio::spawn(async move { stdin.write_all(input.as_bytes()).await });
        }
        let stdout = Pipe::new(child.stdout.take().map(ChildStdout::from_std).transpose()?);
        let stderr = Pipe::new(child.stderr.take().map(ChildStderr::from_std).transpose()?);
        let (tell, status) = watch::channel(None);
        thread::Builder::new().spawn(move || tell.send(child.wait().ok()))?;
        let watchdog = watch.is_none().then(|| group.watch()).transpose()?;
        Ok(Process { watchdog, group, watch, status, stdout, stderr })
    }
}

fn find(program: &str, folder: &Path) -> Option<PathBuf> {
    let can_run = |file: &PathBuf| {
        file.metadata().is_ok_and(|found| found.is_file() && found.permissions().mode() & 0o111 != 0)
    };
    if program.contains('/') {
        return Some(folder.join(program)).filter(can_run);
    }
    let path = std::env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into());
    std::env::split_paths(&path).map(|entry| folder.join(entry).join(program)).find(can_run)
}

/// What a script's first line names.
fn interpreter(file: &Path) -> Option<String> {
    let mut start = Vec::new();
    File::open(file).ok()?.take(256).read_to_end(&mut start).ok()?;
    let line = String::from_utf8_lossy(start.strip_prefix(b"#!")?);
    line.trim_start().split([' ', '\t', '\n']).next().map(str::to_owned)
}

/// Killed when it is dropped.
struct Group(Pid);

impl Group {
    fn signal(&self, signal: Signal) {
        // It fails only when none of them is left.
        _ = killpg(self.0, signal);
    }

    fn watch(&self) -> io::Result<Child> {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", WATCHDOG, &self.0.to_string()]).env_clear().process_group(0).kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.signal(Signal::SIGKILL);
    }
}

pub struct Leftovers {
    /// The last of it.
    pub stderr: String,
    /// What its sandbox has to add.
    pub fault: Option<String>,
}

pub struct Process {
    group: Group,
    /// A sandbox needs none, since it ends with us.
    watchdog: Option<Child>,
    watch: Option<Watch>,
    status: watch::Receiver<Option<ExitStatus>>,
    stdout: Pipe<ChildStdout>,
    stderr: Pipe<ChildStderr>,
}

impl Process {
    /// What it printed, once it has ended well. Nothing is lost if the wait is given up and begun again.
    pub async fn output(&mut self) -> Result<String, String> {
        let status = self.exit().await?;
        // What it left running could hold the pipes open.
        self.group.signal(Signal::SIGKILL);
        timeout(GRACE, self.drain()).await.unwrap_or(Ok(()))?;
        if !status.success() {
            return Err(format!("the program failed ({status})"));
        }
        Ok(String::from_utf8_lossy(&self.stdout.kept).trim().to_owned())
    }

    /// Ends the whole group.
    pub async fn end(mut self) -> Leftovers {
        self.group.signal(Signal::SIGTERM);
        let has_exited = timeout(GRACE, self.exit()).await.is_ok_and(|status| status.is_ok());
        if !has_exited && self.status.borrow().is_none() {
            // A leader can leave its own group.
            _ = kill(self.group.0, Signal::SIGKILL);
        }
        drop(self.group);
        _ = self.status.wait_for(Option::is_some).await;
        if let Some(mut watchdog) = self.watchdog {
            _ = watchdog.kill().await;
        }
        let fault = self.watch.map(Watch::finish).and_then(|Ended { exited, problem, .. }| {
            let stopped = exited.stopped.map(|why| format!("it was ended by {why}"));
            problem.map(|problem| format!("{}: {}", problem.file, problem.cause)).or(stopped)
        });
        Leftovers { stderr: String::from_utf8_lossy(&self.stderr.kept).into_owned(), fault }
    }

    async fn exit(&mut self) -> Result<ExitStatus, String> {
        loop {
            tokio::select! {
                status = self.status.wait_for(Option::is_some) => {
                    return status.ok().and_then(|status| *status).ok_or_else(|| "the program was lost".to_owned());
                }
                Some(read) = listen(&mut self.stdout, &mut self.stderr) => read?,
            }
        }
    }

    async fn drain(&mut self) -> Result<(), String> {
        while let Some(read) = listen(&mut self.stdout, &mut self.stderr).await {
            read?;
        }
        Ok(())
    }
}

/// Reads once from either pipe. `None` when both are closed.
async fn listen(
    stdout: &mut Pipe<ChildStdout>,
    stderr: &mut Pipe<ChildStderr>,
) -> Option<Result<(), String>> {
    tokio::select! {
        Some(()) = stdout.read(usize::MAX) => {}
        Some(()) = stderr.read(STDERR_KEPT) => {}
        else => return None,
    }
    let limits = [("stdout", stdout.total, MOST_STDOUT), ("stderr", stderr.total, MOST_STDERR)];
    Some(match limits.into_iter().find(|(_, total, most)| total > most) {
        Some((name, _, most)) => Err(format!("the program wrote more than {} MiB to {name}", most >> 20)),
        None => Ok(()),
    })
}

struct Pipe<R> {
    reader: Option<R>,
    kept: Vec<u8>,
    total: usize,
}

impl<R: AsyncRead + Unpin> Pipe<R> {
    fn new(reader: Option<R>) -> Self {
        Self { reader, kept: Vec::new(), total: 0 }
    }

    /// Keeps the last `keep` bytes. `None` once the pipe is closed.
    async fn read(&mut self, keep: usize) -> Option<()> {
        self.kept.reserve(1 << 16);
        let count = self.reader.as_mut()?.read_buf(&mut self.kept).await.ok().filter(|&count| count > 0)?;
        self.total += count;
        self.kept.drain(..self.kept.len().saturating_sub(keep));
        Some(())
    }
}
