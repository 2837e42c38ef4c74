//! Both ends of starting the launcher: a copy of this program with one thread, as namespaces require.

use std::io::{self, BufRead, BufReader, Cursor, IoSliceMut, Read};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::libc;
use nix::sys::socket::{ControlMessageOwned, MsgFlags, recvmsg};

use crate::plan::{CONTROL, Failure, LaunchPlan, OWN_FAILURE, Report, Step, send};
use crate::sandbox::Surroundings;
use crate::{container, doctor};

const LAUNCH: &str = "--internal-launch";
/// The most that one message can carry on Linux.
const MOST_DESCRIPTORS: usize = 253;

/// The caller's end, once the program runs.
pub struct Link {
    pub control: UnixStream,
    pub reports: Box<dyn BufRead + Send>,
    pub descriptors: Vec<OwnedFd>,
}

/// Never returns in a process that was started as a launcher, or as one of `doctor`'s probes.
pub fn divert() {
    let status = match std::env::args_os().nth(1) {
        Some(mode) if mode == LAUNCH => launch(),
        Some(mode) if mode == doctor::PROBE => doctor::probe(),
        _ => return,
    };
    std::process::exit(status.into())
}

fn launch() -> u8 {
    // SAFETY: `start` put the socket there, and nothing else in this process owns it.
    #[allow(unsafe_code, reason = "an inherited descriptor can only be taken by its number")]
    let control = unsafe { UnixStream::from_raw_fd(CONTROL) };
    let run = || {
        fcntl(&control, FcntlArg::F_SETFD(FdFlag::FD_CLOEXEC)).step("keep its socket to itself")?;
        let mut line = String::new();
        BufReader::new(&control).read_line(&mut line).step("read its plan")?;
        let plan: LaunchPlan = serde_json::from_str(&line).step("read its plan")?;
        match &plan.container {
            Some(container) => container::run(&plan, container, &control),
            #[cfg(target_os = "linux")]
            None => crate::linux::run(&plan, &control),
            #[cfg(not(target_os = "linux"))]
            None => Err(Failure::new("the sandbox needs Linux", "use `type: container`, or a Linux machine")),
        }
    };
    run().unwrap_or_else(|failure| {
        _ = send(&control, &Report::Failed(failure), &[]);
        OWN_FAILURE
    })
}

pub fn start(
    plan: &LaunchPlan,
    around: &Surroundings,
    streams: impl FnOnce(&mut Command),
) -> Result<(Child, Link), Failure> {
    let (control, theirs) = UnixStream::pair().step("make a socket")?;
    // This still works when an upgrade has replaced the binary's file.
    let own = if cfg!(target_os = "linux") {
        PathBuf::from("/proc/self/exe")
    } else {
        std::env::current_exe().step("find its own binary")?
    };
    let mut command = Command::new(own);
    command.arg0("tiltyard").arg(LAUNCH).env_clear().process_group(0);
    if plan.container.is_some() {
        // The engine is outside, and finds its images and its daemon by these.
        command.envs(&around.environment);
    }
    streams(&mut command);
    #[cfg(target_os = "linux")]
    let can_fork = plan.container.is_none() && crate::linux::has_one_thread();
    let hand_over = move || {
        // SAFETY: both only change the descriptor table of the child.
        #[allow(unsafe_code, reason = "the standard library passes on only three descriptors")]
        let done = unsafe {
            libc::dup2(theirs.as_raw_fd(), CONTROL) >= 0 && libc::fcntl(CONTROL, libc::F_SETFD, 0) >= 0
        };
        // Loading the binary again would take as long as all the rest.
        #[cfg(target_os = "linux")]
        if done && can_fork {
            crate::linux::become_launcher(launch)?;
        }
        if done { Ok(()) } else { Err(io::Error::last_os_error()) }
    };
    // SAFETY: unless this process has only one thread, it neither allocates nor takes a lock.
    #[allow(unsafe_code, reason = "as above")]
    let mut child = unsafe { command.pre_exec(hand_over) }.spawn().step("start its launcher")?;
    drop(command);

    let linked = send(&control, plan, &[]).step("hand over its plan").and_then(|()| await_ready(control));
    if linked.is_err() {
        _ = child.kill();
        _ = child.wait();
    }
    Ok((child, linked?))
}

fn await_ready(control: UnixStream) -> Result<Link, Failure> {
    let (first, descriptors) = receive(&control).step("hear from its launcher")?;
    let mut reports = BufReader::new(Cursor::new(first).chain(control.try_clone().step("make a socket")?));
    let mut line = String::new();
    reports.read_line(&mut line).step("hear from its launcher")?;
    match serde_json::from_str(&line) {
        Ok(Report::Ready) => Ok(Link { control, reports: Box::new(reports), descriptors }),
        Ok(Report::Failed(failure)) => Err(failure),
        _ => Err(Failure::new(
            "the sandbox died before its program began",
            "check that its limits leave room to start",
        )),
    }
}

fn receive(control: &UnixStream) -> nix::Result<(Vec<u8>, Vec<OwnedFd>)> {
    #[cfg(target_os = "linux")]
    const FLAGS: MsgFlags = MsgFlags::MSG_CMSG_CLOEXEC;
    #[cfg(not(target_os = "linux"))]
    const FLAGS: MsgFlags = MsgFlags::empty();
    let (mut text, mut space) = ([0; 256], nix::cmsg_space!([libc::c_int; MOST_DESCRIPTORS]));
    loop {
        let mut buffers = [IoSliceMut::new(&mut text)];
        let message = match recvmsg::<()>(control.as_raw_fd(), &mut buffers, Some(&mut space), FLAGS) {
            Err(Errno::EINTR) => continue,
            received => received?,
        };
        let numbers = message.cmsgs()?.flat_map(|part| match part {
            ControlMessageOwned::ScmRights(numbers) => numbers,
            _ => Vec::new(),
        });
        // SAFETY: the kernel has just made them, for this process alone.
        #[allow(unsafe_code, reason = "received descriptors come as numbers")]
        let descriptors = numbers.map(|number| unsafe { OwnedFd::from_raw_fd(number) }).collect();
        let length = message.bytes;
        return Ok((text[..length].to_vec(), descriptors));
    }
}
