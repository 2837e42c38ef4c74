//! The sandbox, used as root and as an ordinary user, on files and loopback listeners made here.

mod commands;
mod egress;
mod overlays;
mod programs;

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::yard::Output;

const NOBODY: u32 = 65534;

/// A user with a folder of their own, which is not their home.
struct User {
    folder: TempDir,
    binary: PathBuf,
    /// `None` for whoever runs the tests.
    id: Option<u32>,
}

/// Runs it as the present user, and as an ordinary one too when that is root.
fn as_each_user(test: impl Fn(&User)) {
    let own = User::new(env!("CARGO_BIN_EXE_tiltyard").into(), None);
    let trial = own.command("sandbox -- true").output().unwrap();
    if !trial.status.success() {
        let why = String::from_utf8_lossy(&trial.stderr);
        assert!(std::env::var_os("TILTYARD_NEEDS_SANDBOX").is_none(), "{why}");
        return eprintln!("Skipped, since this machine has no sandbox: {why}");
    }
    test(&own);
    if nix::unistd::geteuid().is_root() {
        // The build folder may lie where others cannot go.
        let shelf = tempfile::Builder::new().permissions(Permissions::from_mode(0o755)).tempdir().unwrap();
        let binary = shelf.path().join("tiltyard");
        // A copy made by this process could still be open for writing in another test's fork.
        if fs::hard_link(&own.binary, &binary).is_err() {
            assert!(Command::new("cp").arg(&own.binary).arg(&binary).status().unwrap().success());
        }
        test(&User::new(binary, Some(NOBODY)));
    }
}

impl User {
    fn new(binary: PathBuf, id: Option<u32>) -> Self {
        let folder = TempDir::new().unwrap();
        lchown(folder.path(), id, id).unwrap();
        Self { folder, binary, id }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        Path::new(name)
            .ancestors()
            .for_each(|made| lchown(self.folder.path().join(made), self.id, self.id).unwrap());
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.path(name)).ok()
    }

    fn start(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).env_clear().env("PATH", "/usr/bin:/bin").stdin(Stdio::null());
        self.id.iter().for_each(|&id| _ = command.uid(id).gid(id));
        command
    }

    fn command(&self, args: &str) -> Command {
        let mut command = self.start(&self.binary);
        command.args(args.split_whitespace());
        command
    }

    /// A Bash script, under this value of `sandbox`.
    fn confined(&self, config: &str, script: &str) -> Command {
        self.write("box.yaml", &format!("sandbox: {config}"));
        let mut command = self.command("sandbox --config box.yaml -- bash -c");
        command.arg(script);
        command
    }

    #[track_caller]
    fn runs(&self, code: i32, config: &str, script: &str) -> Output {
        exits(code, &mut self.confined(config, script))
    }

    #[track_caller]
    fn exits(&self, code: i32, args: &str) -> Output {
        exits(code, &mut self.command(args))
    }

    #[track_caller]
    fn json(&self, code: i32, args: &str) -> Value {
        serde_json::from_str(&self.exits(code, &format!("{args} --json")).stdout).unwrap()
    }

    /// What the sandbox recorded in the newest run's first trace, of this type.
    fn observed(&self, kind: &str) -> Value {
        let events = self.json(0, "show latest.1")["events"].take();
        let all = events.as_array().unwrap().iter().map(|event| event["body"]["observed"].clone());
        all.filter(|observed| observed["type"] == kind).collect()
    }
}

#[track_caller]
fn exits(code: i32, command: &mut Command) -> Output {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert_eq!(output.status.code(), Some(code), "{command:?}\n{stdout}\n{stderr}");
    Output { stdout, stderr }
}
