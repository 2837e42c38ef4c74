use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::thread;

use clap::Args;
use nix::sys::signal::{SigSet, Signal, kill};
use nix::unistd::{Pid, getpgrp, tcgetpgrp};
use tiltyard_input::Problem;
use tiltyard_live::Gateway;
use tiltyard_sandbox::{Config, Launch, Level, OWN_FAILURE, Observer, Refusal, Sandbox, Surroundings};

use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::terminal::log;

#[derive(Args)]
pub struct SandboxArgs {
    /// A YAML file with a `sandbox` key [default: the system and this folder readable, /tmp private, no network]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

/// It never gives a `Failure`, whose status could be taken for that of the confined command.
pub fn sandbox(common: &Common, args: &SandboxArgs) -> Result<Exit, Failure> {
    Ok(Exit::Passed(confine(common, args).unwrap_or_else(|Refusal { problem, status }| {
        log(format!("error: {problem}"));
        status
    })))
}

fn confine(common: &Common, args: &SandboxArgs) -> Result<u8, Refusal> {
    let config = args.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
    let sandbox = Sandbox::new(config, Level::L1, Surroundings::here(&common.home));
    sandbox.caveats().iter().for_each(|caveat| log(format!("warning: {caveat}")));
    // Before any thread starts, so that each inherits it.
    let signals = SigSet::from_iter(tiltyard_sandbox::FORWARDED);
    // The program is outside the shell's job control. After Ctrl-Z it would go on, and read what is typed next.
    _ = SigSet::from(Signal::SIGTSTP).thread_block();
    signals
        .thread_block()
        .map_err(|fault| Problem::new("", format!("cannot take signals: {fault}"), "try again"))?;

    let mut words = args.command.iter().cloned();
    let mut launch =
        Launch { program: words.next().unwrap_or_default(), args: words.collect(), ..Launch::default() };
    let name = launch.program.to_string_lossy().into_owned();
    let record = sandbox
        .records()
        .then(|| Gateway::for_operator(&common.home, "sandbox", name, sandbox.retention_days()))
        .transpose()?;
    let observer: Observer = match record.as_ref().map(|(_, session)| Arc::clone(session)) {
        Some(session) => {
            session.commit()?;
            launch.trace = Some(session.id().to_string());
            Arc::new(move |observation| session.observe(observation))
        }
        None => Arc::new(|_| Ok(())),
    };

    let most = sandbox.max_output();
    let streams = |command: &mut Command| {
        if most.is_some() {
            command.stdout(Stdio::piped()).stderr(Stdio::piped());
        }
        // For the same reason, a job in the background gets no terminal to read.
        if tcgetpgrp(io::stdin()).is_ok_and(|foreground| foreground != getpgrp()) {
            command.stdin(Stdio::null());
        }
    };
    let (mut child, watch) = sandbox.start(launch, streams, observer)?;
    let launcher = Pid::from_raw(child.id().cast_signed());
    thread::spawn(move || while signals.wait().is_ok_and(|signal: Signal| kill(launcher, signal).is_ok()) {});
    if let (Some(most), Some(out), Some(errors)) = (most, child.stdout.take(), child.stderr.take()) {
        thread::scope(|scope| {
            scope.spawn(|| copy_at_most(errors, io::stderr(), most));
            _ = copy_at_most(out, io::stdout(), most);
        });
    }

    // The launcher is not waited for: all that it has left to do is to take the namespaces down.
    let ended = watch.wait();
    ended.remarks().into_iter().for_each(log);
    if let Some((gateway, session)) = record {
        gateway.close()?;
        log(format!("Recorded as {}.", session.id()));
    }
    Ok(if ended.problem.is_some() { OWN_FAILURE } else { ended.exited.status })
}

/// The program is never held up by what is cut.
fn copy_at_most(mut from: impl Read, mut to: impl Write, most: u64) -> io::Result<()> {
    let (mut chunk, mut total) = (vec![0; 1 << 16], 0);
    while let length @ 1.. = from.read(&mut chunk)? {
        let kept = most.saturating_sub(total).min(length as u64) as usize;
        to.write_all(&chunk[..kept]).and_then(|()| to.flush())?;
        total += length as u64;
    }
    if total > most { writeln!(to, "\n[cut by the sandbox: {} more bytes]", total - most) } else { Ok(()) }
}
