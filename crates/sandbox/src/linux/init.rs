//! The first process of the sandbox. When it exits, the kernel kills all the others.

use std::fs;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::net::UnixStream;
use std::process::Command;
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::prctl;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::{SigSet, Signal, kill, killpg};
use nix::sys::signalfd::{SfdFlags, SignalFd};
use nix::sys::time::TimeValLike;
use nix::unistd::{Pid, sethostname, setsid};
use tiltyard_trace::Exited;

use super::lockdown::Lockdown;
use super::tracer::Tracer;
use super::{mounts, sys};
use crate::plan::{
    Failure, KILLED, LaunchPlan, NOT_FOUND, NOT_RUNNABLE, Report, Step, TIMED_OUT, send, time_is_up,
};

const CHECK_MEMORY_EVERY: Duration = Duration::from_millis(100);

pub fn run(plan: &LaunchPlan, control: &UnixStream, signals: &SigSet) -> Result<u8, Failure> {
    prctl::set_pdeathsig(Signal::SIGKILL).step("tie itself to its launcher")?;
    // Otherwise a signal to the launcher's group would arrive twice.
    setsid().step("leave its launcher's group")?;
    mounts::build(plan)?;
    sethostname("sandbox").step("set its host name")?;
    sys::raise_loopback().step("start its loopback")?;
    let listen = |&port: &u16| {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).step(format_args!("listen on port {port}"))
    };
    let listeners: Vec<TcpListener> = plan.ports.iter().map(listen).collect::<Result<_, _>>()?;
    let signals = SignalFd::with_flags(signals, SfdFlags::SFD_NONBLOCK | SfdFlags::SFD_CLOEXEC)
        .step("take its signals")?;
    let own = sys::own_pidfd().step("make a handle on itself")?;

    let began = Instant::now();
    let program = start(plan, control)?;
    let handed: Vec<_> = listeners.iter().map(AsRawFd::as_raw_fd).chain([own.as_raw_fd()]).collect();
    send(control, &Report::Ready, &handed).step("report to its caller")?;
    drop((listeners, own));

    let (status, stopped) = supervise(plan, program, began, control, &signals);
    _ = kill(Pid::from_raw(-1), Signal::SIGKILL);
    while sys::wait(true).is_some() {}
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).step("measure the program")?;
    let exited = Exited {
        status,
        stopped,
        wall_ms: began.elapsed().as_millis().try_into().unwrap_or_default(),
        cpu_ms: (usage.user_time() + usage.system_time()).num_milliseconds().unsigned_abs(),
        peak_memory_kb: usage.max_rss().unsigned_abs(),
    };
    _ = send(control, &Report::Exited(exited), &[]);
    Ok(status)
}

fn start(plan: &LaunchPlan, control: &UnixStream) -> Result<Pid, Failure> {
    let (mut lockdown, control) =
        (Some(Lockdown::prepare(plan)?), control.try_clone().step("make a socket")?);
    let mut command = Command::new(&plan.program);
    command.args(&plan.args).env_clear().envs(plan.env.iter().cloned());
    // The standard library passes back only a number, so the reason goes straight to the caller.
    sys::before_exec(&mut command, move || {
        lockdown.take().map_or(Ok(()), Lockdown::apply).map_err(|failure| {
            _ = send(&control, &Report::Failed(failure), &[]);
            io::Error::from(ErrorKind::PermissionDenied)
        })
    });
    let child = command.spawn().map_err(|fault| {
        let (status, fix) = match fault.kind() {
            ErrorKind::NotFound => (
                NOT_FOUND,
                "check its name, and that it and its interpreter are in `filesystem.readable_paths`",
            ),
            _ => (NOT_RUNNABLE, "check that it is a program, and may be run"),
        };
        Failure {
            status,
            ..Failure::new(
                format!("{} cannot be started in the sandbox: {fault}", plan.program.display()),
                fix,
            )
        }
    })?;
    Ok(Pid::from_raw(child.id().cast_signed()))
}

/// Gives the status, and what stopped the program if it did not end by itself.
fn supervise(
    plan: &LaunchPlan,
    program: Pid,
    began: Instant,
    control: &UnixStream,
    signals: &SignalFd,
) -> (u8, Option<String>) {
    let (limits, mut tracer) = (&plan.limits, plan.audit.map(Tracer::new));
    let mut memory_checked = began;
    loop {
        // One at a time, so that a flood of them cannot put off the checks below.
        let happening = sys::wait(false);
        match (happening.map(|(process, status)| (process, status, sys::exit_code(status))), &mut tracer) {
            (Some((process, _, Some(code))), _) if process == program => {
                let wrote_too_much = limits.file_size.is_some() && code == 128 + Signal::SIGXFSZ as u8;
                return (code, wrote_too_much.then(|| "its limit on a file's size".to_owned()));
            }
            (Some((process, status, None)), Some(tracer)) => {
                tracer.resume(process, status, |started| _ = send(control, &Report::Observed(started), &[]));
            }
            _ => {}
        }
        if let Some(limit) = limits.time.filter(|&limit| began.elapsed() >= limit) {
            return (TIMED_OUT, Some(time_is_up(limit)));
        }
        if let Some(limit) = limits.memory.filter(|_| memory_checked.elapsed() >= CHECK_MEMORY_EVERY) {
            if memory_in_use() > limit {
                return (KILLED, Some("its memory limit".to_owned()));
            }
            memory_checked = Instant::now();
        }

        let waits = [
            happening.map(|_| Duration::ZERO),
            limits.time.map(|limit| limit.saturating_sub(began.elapsed())),
            limits.memory.map(|_| CHECK_MEMORY_EVERY),
        ];
        let patience = waits
            .into_iter()
            .flatten()
            .min()
            .map_or(PollTimeout::NONE, |wait| wait.try_into().unwrap_or(PollTimeout::MAX));
        let mut watched = [control.as_fd(), signals.as_fd()].map(|each| PollFd::new(each, PollFlags::POLLIN));
        _ = poll(&mut watched, patience);
        if watched[0].any() == Some(true) {
            return (KILLED, Some("its caller".to_owned()));
        }
        while let Ok(Some(info)) = signals.read_signal() {
            match Signal::try_from(info.ssi_signo.cast_signed()) {
                Ok(Signal::SIGCHLD) | Err(_) => {}
                Ok(signal) => _ = killpg(program, signal),
            }
        }
    }
}

/// In bytes, with each shared page counted once, and without files that the kernel can read again.
fn memory_in_use() -> u64 {
    let is_confined = |name: &std::ffi::OsStr| {
        name.to_str().and_then(|name| name.parse::<u32>().ok()).is_some_and(|pid| pid > 1)
    };
    let processes =
        fs::read_dir("/proc").into_iter().flatten().flatten().filter(|entry| is_confined(&entry.file_name()));
    let kilobytes = |line: &str| {
        let (name, size) = line.split_once(':')?;
        ["Pss_Anon", "Pss_Shmem", "SwapPss"]
            .contains(&name)
            .then(|| size.trim().strip_suffix(" kB")?.parse::<u64>().ok())?
    };
    let summaries =
        processes.filter_map(|process| fs::read_to_string(process.path().join("smaps_rollup")).ok());
    summaries.map(|summary| summary.lines().filter_map(kilobytes).sum::<u64>() * 1024).sum()
}
