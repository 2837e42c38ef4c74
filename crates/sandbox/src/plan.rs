//! What passes between the caller and the launcher, as lines of JSON.

use std::ffi::OsString;
use std::io::{self, IoSlice};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use nix::sys::signal::Signal;
use nix::sys::socket::{ControlMessage, MsgFlags, sendmsg};
use serde::{Deserialize, Serialize};
use tiltyard_trace::{Exited, Observation};

use crate::config::LogLevel;
use crate::layout::Layer;

/// Where the launcher finds its end of the socket.
pub const CONTROL: RawFd = 3;

/// These are passed on to the program.
pub const FORWARDED: [Signal; 7] = [
    Signal::SIGHUP,
    Signal::SIGINT,
    Signal::SIGQUIT,
    Signal::SIGTERM,
    Signal::SIGUSR1,
    Signal::SIGUSR2,
    Signal::SIGWINCH,
];

pub const KILLED: u8 = 128 + 9;
pub const TIMED_OUT: u8 = 124;
pub const OWN_FAILURE: u8 = 125;
#[cfg(target_os = "linux")]
pub const NOT_RUNNABLE: u8 = 126;
pub const NOT_FOUND: u8 = 127;

#[derive(Serialize, Deserialize)]
pub struct LaunchPlan {
    pub program: OsString,
    pub args: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    pub folder: PathBuf,
    /// Each comes after those that it lies within.
    pub layers: Vec<Layer>,
    /// To listen on inside, and hand to the caller in this order.
    pub ports: Vec<u16>,
    pub unix_sockets: bool,
    pub limits: Limits,
    /// The files to write `0` to, to join its cgroups.
    pub cgroups: Vec<PathBuf>,
    pub audit: Option<LogLevel>,
    pub container: Option<Container>,
}

/// Those that no cgroup takes care of.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Limits {
    pub cores: Option<f64>,
    pub memory: Option<u64>,
    pub processes: Option<u32>,
    pub file_size: Option<u64>,
    /// Of each folder that lives in memory.
    pub temp_size: Option<u64>,
    pub time: Option<Duration>,
}

#[derive(Serialize, Deserialize)]
pub struct Container {
    pub engine: PathBuf,
    pub image: String,
}

#[derive(Serialize, Deserialize)]
pub enum Report {
    /// The program runs. This carries the listeners, and then a handle on the sandbox's first process.
    Ready,
    Failed(Failure),
    Observed(Observation),
    Exited(Exited),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Failure {
    pub cause: String,
    pub fix: String,
    pub status: u8,
}

impl Failure {
    pub fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { cause: cause.into(), fix: fix.into(), status: OWN_FAILURE }
    }
}

/// Turns the error of a step of the set-up into a refusal that names the step.
pub trait Step<T> {
    fn step(self, what: impl std::fmt::Display) -> Result<T, Failure>;
}

impl<T, E: std::fmt::Display> Step<T> for Result<T, E> {
    fn step(self, what: impl std::fmt::Display) -> Result<T, Failure> {
        let fix = "`tiltyard doctor` says what this machine can enforce";
        self.map_err(|fault| Failure::new(format!("the sandbox cannot {what}: {fault}"), fix))
    }
}

pub fn time_is_up(limit: Duration) -> String {
    format!("its time limit of {} s", limit.as_secs_f64())
}

pub fn send(mut socket: &UnixStream, message: &impl Serialize, descriptors: &[RawFd]) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    let mut sent = 0;
    if !descriptors.is_empty() {
        let rights = [ControlMessage::ScmRights(descriptors)];
        sent = sendmsg::<()>(socket.as_raw_fd(), &[IoSlice::new(&line)], &rights, MsgFlags::empty(), None)?;
    }
    io::Write::write_all(&mut socket, &line[sent..])
}
