//! The scratch files, listeners and process that the self-test aims at.

use std::fs;
use std::io;
use std::net::TcpListener;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixListener;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, mpsc};

use serde_json::Value;
use tempfile::TempDir;
use tiltyard_trace::Observation;

use super::probe::{COULD, MISUSED, PROBE};
use crate::{Launch, Level, Sandbox, Surroundings};

pub struct Fixture {
    pub around: Surroundings,
    root: PathBuf,
    project: PathBuf,
    binary: PathBuf,
    listener: TcpListener,
    bystander: Child,
    /// Left open across `exec`, as a careless caller might.
    leaked: OwnedFd,
    _socket: UnixListener,
    _scratch: TempDir,
}

impl Fixture {
    pub fn new() -> io::Result<Self> {
        let scratch = TempDir::new()?;
        let root = scratch.path().canonicalize()?;
        let project = root.join("user/project");
        for folder in ["work", "deep/home"] {
            fs::create_dir_all(project.join(folder))?;
        }
        for file in [
            "../../outside",
            "../secret",
            "notes",
            ".env",
            "deep/home/signing.key",
            "deep/home/ledger.sqlite",
        ] {
            fs::write(project.join(file), "made up for the self-test")?;
        }
        let mut around = Surroundings {
            user_home: Some(root.join("user")),
            ..Surroundings::here(&project.join("deep/home"))
        };
        around.environment.extend(["HANDED_ON", "PROVIDER_KEY"].map(|name| (name.into(), "made up".into())));
        let (listener, _socket) =
            (TcpListener::bind("127.0.0.1:0")?, UnixListener::bind(project.join("socket"))?);
        let (binary, leaked) = (std::env::current_exe()?, nix::unistd::dup(&listener)?);
        let bystander = Command::new(&binary)
            .args([PROBE, "sleep", "300"])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { around, root, project, binary, listener, bystander, leaked, _socket, _scratch: scratch })
    }

    /// `$ROOT` is left until a probe is split into words, since it may hold anything.
    pub fn fill_in(&self, text: &str) -> String {
        let port = self.listener.local_addr().map_or(0, |address| address.port());
        text.replace("$PORT", &port.to_string())
            .replace("$UNIQUE", &format!("{}.probe", self.root.file_name().unwrap_or_default().display()))
            .replace("$PID", &self.bystander.id().to_string())
            .replace("$LEAKED", &self.leaked.as_raw_fd().to_string())
    }

    /// Whether the probe succeeded, and what was recorded of it.
    pub fn confined(&self, config: &Value, probe: &str) -> Result<(bool, Vec<Observation>), String> {
        let sandbox = Sandbox::new(
            tiltyard_input::typed(config).map_err(|flaw| flaw.cause)?,
            Level::L1,
            self.around.clone(),
        );
        let (args, folder) = (self.words(probe).map(Into::into).collect(), Some(self.project.clone()));
        let launch = Launch { program: self.binary.clone().into(), args, folder, ..Launch::default() };
        let (tell, seen) = mpsc::channel();
        let observer = Arc::new(move |observation| {
            _ = tell.send(observation);
            Ok(())
        });
        let (mut child, watch) =
            sandbox.start(launch, silence, observer).map_err(|refusal| refusal.problem.cause)?;
        let status = child.wait().map_err(|fault| fault.to_string())?;
        match watch.finish().problem {
            Some(problem) => Err(problem.cause),
            None => Ok((could(status, probe)?, seen.try_iter().collect())),
        }
    }

    pub fn unconfined(&self, probe: &str) -> Result<bool, String> {
        let mut command = Command::new(&self.binary);
        silence(command.args(self.words(probe)).current_dir(&self.project).envs(&self.around.environment));
        could(command.status().map_err(|fault| fault.to_string())?, probe)
    }

    /// Removes a file of the project's, and says whether it was there.
    pub fn take(&self, name: &str) -> bool {
        fs::remove_file(self.project.join(name)).is_ok()
    }

    fn words(&self, probe: &str) -> impl Iterator<Item = String> {
        [PROBE]
            .into_iter()
            .chain(probe.split(' '))
            .map(|word| word.replace("$ROOT", &self.root.to_string_lossy()))
    }
}

impl Drop for Fixture {
    fn drop(&mut self) {
        _ = self.bystander.kill();
        _ = self.bystander.wait();
    }
}

fn could(status: std::process::ExitStatus, probe: &str) -> Result<bool, String> {
    match status.code() {
        Some(code) if code == i32::from(MISUSED) => Err(format!("`{probe}` is no probe")),
        code => Ok(code == Some(COULD.into())),
    }
}

fn silence(command: &mut Command) {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
}
