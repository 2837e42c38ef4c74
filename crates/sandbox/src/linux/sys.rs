//! The system calls that no library here wraps safely.

#![allow(unsafe_code, reason = "this is the one place for raw calls")]

use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use nix::errno::Errno;
use nix::libc::{self, c_int, c_long};
use nix::sys::socket::{AddressFamily, SockFlag, SockType, socket};
use nix::unistd::{ForkResult, Pid};
use nix::{NixPath, Result};

/// Only for calls whose arguments are all numbers, or null.
pub fn call<const N: usize>(number: c_long, given: [c_long; N]) -> Result<c_long> {
    let at = |place: usize| given.get(place).copied().unwrap_or_default();
    // SAFETY: no argument points into this process's memory.
    Errno::result(unsafe { libc::syscall(number, at(0), at(1), at(2), at(3), at(4)) })
}

pub fn fork() -> Result<ForkResult> {
    // SAFETY: the launcher has one thread.
    unsafe { nix::unistd::fork() }
}

/// Runs the work in the child, before its program.
pub fn before_exec(command: &mut Command, work: impl FnMut() -> std::io::Result<()> + Send + Sync + 'static) {
    // SAFETY: the first process has one thread, so its child may allocate.
    unsafe { command.pre_exec(work) };
}

/// Without flushing or dropping what a fork has copied from its parent.
pub fn exit_at_once(status: u8) -> ! {
    // SAFETY: it only ends the process.
    unsafe { libc::_exit(status.into()) }
}

pub fn close_above(last_kept: RawFd) -> Result<()> {
    call(libc::SYS_close_range, [c_long::from(last_kept) + 1, u32::MAX.into()]).map(drop)
}

pub fn own_pidfd() -> Result<OwnedFd> {
    let number = call(libc::SYS_pidfd_open, [std::process::id().into()])?;
    // SAFETY: it is new, and nothing else owns it.
    Ok(unsafe { OwnedFd::from_raw_fd(number as RawFd) })
}

/// Any child or tracee that has stopped or ended. The library's own cannot tell of real-time signals.
pub fn wait(block: bool) -> Option<(Pid, c_int)> {
    let mut status = 0;
    // SAFETY: it writes only the status.
    let pid = unsafe { libc::waitpid(-1, &mut status, libc::__WALL | if block { 0 } else { libc::WNOHANG }) };
    (pid > 0).then_some((Pid::from_raw(pid), status))
}

/// As a shell gives it; `None` for a process that has only stopped.
pub fn exit_code(status: c_int) -> Option<u8> {
    match () {
        () if libc::WIFEXITED(status) => Some(libc::WEXITSTATUS(status) as u8),
        () if libc::WIFSIGNALED(status) => Some(128 + libc::WTERMSIG(status) as u8),
        () => None,
    }
}

/// Adds `MOUNT_ATTR_` flags to a mount and to all below it.
pub fn restrict_mounts(path: &Path, attributes: u64, recursive: bool) -> Result<()> {
    let change: [u64; 4] = [attributes, 0, 0, 0];
    let flags = if recursive { libc::AT_RECURSIVE } else { 0 };
    // SAFETY: it only reads the path, and the array, which has the layout of `struct mount_attr`.
    let done = path.with_nix_path(|path| unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            path.as_ptr(),
            flags,
            change.as_ptr(),
            size_of_val(&change),
        )
    })?;
    Errno::result(done).map(drop)
}

pub fn raise_loopback() -> Result<()> {
    let socket = socket(AddressFamily::Inet, SockType::Datagram, SockFlag::SOCK_CLOEXEC, None)?;
    // SAFETY: all zeros is a valid request, and the call only reads it.
    let done = unsafe {
        let mut request: libc::ifreq = std::mem::zeroed();
        request.ifr_name[..2].copy_from_slice(&[b'l' as _, b'o' as _]);
        request.ifr_ifru.ifru_flags = (libc::IFF_UP | libc::IFF_LOOPBACK | libc::IFF_RUNNING) as _;
        libc::ioctl(socket.as_raw_fd(), libc::SIOCSIFFLAGS as _, &request)
    };
    Errno::result(done).map(drop)
}

/// With an empty bounding set, not even root gets any back when it starts a program.
pub fn drop_capabilities() -> Result<()> {
    const VERSION_3: u32 = 0x2008_0522;
    for capability in 0.. {
        match call(libc::SYS_prctl, [libc::PR_CAPBSET_DROP.into(), capability]) {
            Err(Errno::EINVAL) => break,
            dropped => _ = dropped?,
        }
    }
    let (mut header, sets) = ([VERSION_3, 0], [0_u32; 6]);
    // SAFETY: both arrays have the layout that this version of the call expects.
    Errno::result(unsafe { libc::syscall(libc::SYS_capset, header.as_mut_ptr(), sets.as_ptr()) }).map(drop)
}

pub fn has_seccomp() -> bool {
    // With no filter to read, a kernel that has filters complains of the address.
    call(libc::SYS_seccomp, [libc::SECCOMP_SET_MODE_FILTER.into()]) == Err(Errno::EFAULT)
}

/// One of the three standard streams.
pub fn stream(number: RawFd) -> BorrowedFd<'static> {
    // SAFETY: the standard library opens these at start if they are closed, and nothing here closes them.
    unsafe { BorrowedFd::borrow_raw(number) }
}
