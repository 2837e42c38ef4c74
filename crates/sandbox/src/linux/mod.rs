//! The kernel's own confinement. Three processes take part:
//!
//! - the launcher makes the namespaces, and stands in for the program outside them;
//! - the first process inside builds the file system, keeps the time and the audit, and ends the rest;
//! - the program gives up all that it could get out with, just before it starts.

mod filter;
mod init;
mod lockdown;
mod mounts;
mod sys;
mod tracer;

use std::fs;
use std::os::unix::net::UnixStream;

pub use lockdown::landlock_version;
use nix::sched::{CloneFlags, unshare};
use nix::sys::signal::{SigSet, Signal, kill};
use nix::unistd::{ForkResult, Pid, getegid, geteuid};
pub use sys::{call, has_seccomp};

use crate::plan::{CONTROL, FORWARDED, Failure, LaunchPlan, Step};

pub fn has_one_thread() -> bool {
    fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1)
}

/// In a forked child, in place of `exec`. Closing the descriptors also tells the parent that it has begun.
pub fn become_launcher(launch: fn() -> u8) -> nix::Result<()> {
    sys::close_above(CONTROL)?;
    sys::exit_at_once(launch())
}

/// Gives the status to exit with, in the launcher and in the first process.
pub fn run(plan: &LaunchPlan, control: &UnixStream) -> Result<u8, Failure> {
    sys::close_above(CONTROL).step("close what it inherited")?;
    let signals = SigSet::from_iter(FORWARDED.into_iter().chain([Signal::SIGCHLD]));
    signals.thread_block().step("take its signals")?;
    for file in &plan.cgroups {
        fs::write(file, "0").step("join its cgroup")?;
    }
    enter_namespaces()?;
    match sys::fork().step("start its first process")? {
        ForkResult::Child => init::run(plan, control, &signals),
        ForkResult::Parent { child } => stand_in(child, &signals),
    }
}

fn enter_namespaces() -> Result<(), Failure> {
    let (user, group) = (geteuid(), getegid());
    let others = CloneFlags::CLONE_NEWNS
        | CloneFlags::CLONE_NEWPID
        | CloneFlags::CLONE_NEWNET
        | CloneFlags::CLONE_NEWIPC
        | CloneFlags::CLONE_NEWUTS
        | CloneFlags::CLONE_NEWCGROUP;
    let enter = || {
        unshare(CloneFlags::CLONE_NEWUSER)?;
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
        fs::write("/proc/self/gid_map", format!("{group} {group} 1"))
    };
    enter().map_err(|fault| {
        let fix = "an administrator can allow them: see the sysctls user.max_user_namespaces, \
                   kernel.unprivileged_userns_clone and kernel.apparmor_restrict_unprivileged_userns";
        Failure::new(format!("the sandbox needs user namespaces, which this machine refuses: {fault}"), fix)
    })?;
    unshare(others).step("make its mount, process and network namespaces")
}

fn stand_in(first: Pid, signals: &SigSet) -> Result<u8, Failure> {
    loop {
        match signals.wait().step("wait for a signal")? {
            Signal::SIGCHLD => {
                if let Some(status) = sys::wait(false).and_then(|(_, status)| sys::exit_code(status)) {
                    return Ok(status);
                }
            }
            signal => _ = kill(first, signal),
        }
    }
}
