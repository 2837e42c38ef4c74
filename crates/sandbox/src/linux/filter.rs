//! The system calls that a confined program may not make.

use std::collections::BTreeMap;

use nix::libc::{self, *};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

use crate::plan::LaunchPlan;

#[rustfmt::skip]
const DENIED: &[c_long] = &[
    // Other namespaces and mounts, where it would have capabilities again.
    SYS_unshare, SYS_setns, SYS_mount, SYS_umount2, SYS_pivot_root, SYS_chroot, SYS_open_tree, SYS_move_mount,
    SYS_fsopen, SYS_fsconfig, SYS_fsmount, SYS_fspick, SYS_mount_setattr, SYS_open_by_handle_at,
    // Reaching into other processes.
    SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_pidfd_getfd, SYS_kcmp,
    // The user's keyrings, which no namespace separates.
    SYS_keyctl, SYS_add_key, SYS_request_key,
    // It would make calls that this filter does not see.
    SYS_io_uring_setup, SYS_io_uring_enter, SYS_io_uring_register,
    // Large parts of the kernel that ordinary programs do without.
    SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_fanotify_init, SYS_syslog, SYS_quotactl, SYS_acct,
    SYS_init_module, SYS_finit_module, SYS_delete_module, SYS_kexec_load, SYS_reboot, SYS_swapon, SYS_swapoff,
];

const DENIED_CLONE_FLAGS: [c_int; 8] = [
    CLONE_NEWUSER,
    CLONE_NEWNS,
    CLONE_NEWPID,
    CLONE_NEWNET,
    CLONE_NEWIPC,
    CLONE_NEWUTS,
    CLONE_NEWCGROUP,
    CLONE_UNTRACED,
];

/// The first call that is newer than this list. Those of the x32 interface are higher still.
const FIRST_UNKNOWN: u32 = 463;

pub fn build(plan: &LaunchPlan) -> Result<[BpfProgram; 2], BackendError> {
    let when = |tests: &[(u8, SeccompCmpOp, c_int)]| {
        let test = |(argument, is, value): &(u8, SeccompCmpOp, c_int)| {
            SeccompCondition::new(*argument, SeccompCmpArgLen::Dword, is.clone(), bits(*value))
        };
        SeccompRule::new(tests.iter().map(test).collect::<Result<_, _>>()?)
    };
    let mut rules: BTreeMap<i64, Vec<SeccompRule>> = DENIED.iter().map(|&call| (call, Vec::new())).collect();
    let flagged = DENIED_CLONE_FLAGS.map(|flag| when(&[(0, MaskedEq(bits(flag)), flag)]));
    rules.insert(SYS_clone, flagged.into_iter().collect::<Result<_, _>>()?);
    // Typing into a terminal that it was handed.
    rules.insert(SYS_ioctl, vec![when(&[(1, Eq, TIOCSTI as c_int)])?, when(&[(1, Eq, TIOCLINUX as c_int)])?]);

    // A network namespace holds in neither a virtual machine's sockets, nor Unix ones that have a path.
    let families = [AF_INET, AF_INET6, AF_NETLINK].into_iter().chain(plan.unix_sockets.then_some(AF_UNIX));
    rules.insert(SYS_socket, vec![when(&families.map(|family| (0, Ne, family)).collect::<Vec<_>>())?]);
    let mut pairs = vec![when(&[(0, Ne, AF_UNIX)])?];
    if !plan.unix_sockets {
        // One of a pair of these can still send to any path.
        const KIND: u64 = 0xf;
        pairs.extend([when(&[(1, MaskedEq(KIND), SOCK_DGRAM)])?, when(&[(1, MaskedEq(KIND), SOCK_RAW)])?]);
    }
    rules.insert(SYS_socketpair, pairs);
    // Starving the first process, which keeps the time and the audit.
    rules.insert(SYS_prlimit64, vec![when(&[(0, Eq, 1)])?]);
    if plan.limits.memory.is_some() {
        // With no cgroup, nothing would count the memory that these hold.
        rules.extend(
            [SYS_memfd_create, SYS_memfd_secret, SYS_shmget, SYS_msgget].map(|call| (call, Vec::new())),
        );
    }
    if plan.limits.cores.is_some() {
        rules.insert(SYS_sched_setaffinity, Vec::new());
    }

    let architecture = std::env::consts::ARCH.try_into()?;
    let denied =
        SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Errno(EPERM as u32), architecture)?;
    Ok([unknown_calls(), denied.try_into()?])
}

/// Says "no such call", so that the C library falls back on an older one. A filter cannot read the flags of
/// `clone3`, so it counts as unknown too. The library cannot compare a call's number, hence the raw program.
fn unknown_calls() -> BpfProgram {
    let step = |code: u32, k, jt| sock_filter { code: code as u16, jt, jf: 0, k };
    vec![
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JGE | BPF_K, FIRST_UNKNOWN, 2),
        step(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone3 as u32, 1),
        step(BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0),
        step(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | libc::ENOSYS as u32, 0),
    ]
}

fn bits(value: c_int) -> u64 {
    value.cast_unsigned().into()
}
