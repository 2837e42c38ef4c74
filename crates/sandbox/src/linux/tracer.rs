//! Seeing each program that starts. It is read after the kernel has loaded it, so it cannot be disguised.

use std::fs::{self, File};
use std::io::Read;

use nix::libc::{self, c_int, c_long};
use nix::unistd::Pid;
use tiltyard_trace::Observation;

use super::sys;
use crate::config::LogLevel;

const LONGEST_COMMAND: usize = 8192;
const FOLLOW: c_int = libc::PTRACE_O_TRACEEXEC
    | libc::PTRACE_O_TRACEFORK
    | libc::PTRACE_O_TRACEVFORK
    | libc::PTRACE_O_TRACECLONE;

/// In the program's own process, before it starts.
pub fn submit() -> nix::Result<()> {
    sys::call(libc::SYS_ptrace, [libc::PTRACE_TRACEME.into()]).map(drop)
}

pub struct Tracer {
    level: LogLevel,
    has_begun: bool,
}

impl Tracer {
    pub fn new(level: LogLevel) -> Self {
        Self { level, has_begun: false }
    }

    /// Lets a stopped process go on, once any program that it started has been reported.
    pub fn resume(&mut self, process: Pid, status: c_int, report: impl FnOnce(Observation)) {
        let order = |request: c_long, data: c_int| {
            sys::call(libc::SYS_ptrace, [request, process.as_raw().into(), 0, data.into()])
        };
        let (signal, event) = (libc::WSTOPSIG(status), status >> 16);
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        if is_first && order(libc::PTRACE_SETOPTIONS.into(), FOLLOW).is_err() {
            // It must not run unwatched.
            _ = order(libc::PTRACE_CONT.into(), libc::SIGKILL);
            return;
        }
        let is_start = is_first && signal == libc::SIGTRAP;
        if is_start || event == libc::PTRACE_EVENT_EXEC {
            report(self.started(process));
        }
        // Each new process arrives with a SIGSTOP that nobody sent.
        let is_ours = is_start || event != 0 || signal == libc::SIGSTOP;
        _ = order(libc::PTRACE_CONT.into(), if is_ours { 0 } else { signal });
    }

    fn started(&self, process: Pid) -> Observation {
        let program = fs::read_link(format!("/proc/{process}/exe"));
        let program = program.map_or("(unreadable)".to_owned(), |path| path.display().to_string());
        Observation::Started {
            program,
            command: (self.level == LogLevel::Detailed).then(|| command_of(process)),
        }
    }
}

fn command_of(process: Pid) -> String {
    let mut bytes = Vec::new();
    _ = File::open(format!("/proc/{process}/cmdline"))
        .and_then(|file| file.take(LONGEST_COMMAND as u64 + 1).read_to_end(&mut bytes));
    let text = String::from_utf8_lossy(bytes.strip_suffix(&[0]).unwrap_or(&bytes));
    let quoted = |word: &str| match word.is_empty() || word.contains(|c: char| c.is_whitespace() || c == '\'')
    {
        true => format!("'{}'", word.replace('\'', r"'\''")),
        false => word.to_owned(),
    };
    text.split('\0').map(quoted).collect::<Vec<_>>().join(" ")
        + if bytes.len() > LONGEST_COMMAND { " [cut]" } else { "" }
}
