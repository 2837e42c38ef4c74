//! The last steps before the program starts. None of them can be taken back.

use std::path::Path;

use landlock::{
    ABI, Access as _, AccessFs, BitFlags, PathBeneath, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetStatus, Scope, path_beneath_rules,
};
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::libc;
use nix::sched::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::SigSet;
use nix::sys::stat::{SFlag, fstat};
use nix::unistd::{Pid, setsid};
use seccompiler::BpfProgram;

use super::mounts::DEVICES;
use super::{filter, sys, tracer};
use crate::cgroup::OWN_PROCESSES;
use crate::layout::Access;
use crate::plan::{Failure, LaunchPlan, Limits, Step};

/// What later versions add, the mounts and the namespaces already enforce, so an older kernel is no weaker.
const LANDLOCK: ABI = ABI::V6;

pub struct Lockdown {
    rules: RulesetCreated,
    filters: [BpfProgram; 2],
    limits: Limits,
    is_traced: bool,
}

/// `None` when the kernel has no Landlock, or it is off.
pub fn landlock_version() -> Option<i64> {
    const ASK_VERSION: libc::c_long = 1;
    sys::call(libc::SYS_landlock_create_ruleset, [0, 0, ASK_VERSION]).ok()
}

impl Lockdown {
    /// Needs the sandbox's file system to be in place.
    pub fn prepare(plan: &LaunchPlan) -> Result<Self, Failure> {
        if landlock_version().is_none() {
            let fix = "use Linux 5.14 or later, with `landlock` in its `lsm=` boot option";
            return Err(Failure::new(
                "the sandbox needs Landlock, which this kernel lacks or has turned off",
                fix,
            ));
        }
        let filters = filter::build(plan).step("build its seccomp filter")?;
        let rules = rules(plan).step("build its Landlock rules")?;
        Ok(Self { rules, filters, limits: plan.limits.clone(), is_traced: plan.audit.is_some() })
    }

    pub fn apply(self) -> Result<(), Failure> {
        // With no terminal of its own, it can neither type into the user's nor signal the user's jobs.
        setsid().step("leave its terminal")?;
        SigSet::empty().thread_set_mask().step("give the program its signals")?;
        if self.is_traced {
            tracer::submit().step("follow the programs that start, which an audit needs ptrace for")?;
        }
        sys::drop_capabilities().step("drop its capabilities")?;
        let status = self.rules.restrict_self().step("apply its Landlock rules")?;
        if status.ruleset == RulesetStatus::NotEnforced || !status.no_new_privs {
            return Err("the kernel did not take them").step("apply its Landlock rules");
        }
        if let Some(cores) = self.limits.cores {
            keep_to(cores as usize).step("limit its cores")?;
        }
        for filter in &self.filters {
            seccompiler::apply_filter(filter).step("apply its seccomp filter")?;
        }
        let Limits { memory, processes, file_size, .. } = self.limits;
        let processes = processes.map(|count| u64::from(count) + u64::from(OWN_PROCESSES));
        // A limit of 1 also keeps a crash from being piped to a program outside.
        let limits = [
            (Resource::RLIMIT_CORE, Some(1)),
            (Resource::RLIMIT_FSIZE, file_size),
            (Resource::RLIMIT_NPROC, processes),
            (Resource::RLIMIT_DATA, memory),
        ];
        for (resource, most) in limits.into_iter().filter_map(|(resource, most)| Some((resource, most?))) {
            let lower = |(_, ceiling): (u64, u64)| setrlimit(resource, most.min(ceiling), most.min(ceiling));
            getrlimit(resource).and_then(lower).step("set its resource limits")?;
        }
        Ok(())
    }
}

fn rules(plan: &LaunchPlan) -> Result<RulesetCreated, Box<dyn std::error::Error>> {
    let (all, read) = (AccessFs::from_all(LANDLOCK), AccessFs::from_read(LANDLOCK));
    let with = |is_wanted: fn(&Access) -> bool| {
        plan.layers.iter().filter(move |layer| is_wanted(&layer.access)).map(|layer| &*layer.path)
    };
    let own = ["/tmp", "/dev/shm", "/dev/pts"].into_iter().chain(DEVICES).map(Path::new);
    let writable =
        with(|access| matches!(access, Access::Write | Access::Scratch | Access::Overlay(_))).chain(own);
    // The root holds only what may be read, and a rule on it reaches nothing of the machine's own tree.
    let mut rules = Ruleset::default()
        .handle_access(all)?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(["/"], read))?
        .add_rules(path_beneath_rules(writable, all))?;
    for stream in (0..3).map(sys::stream) {
        if let Some(access) = reopening(stream)? {
            rules = rules.add_rule(PathBeneath::new(stream, access))?;
        }
    }
    Ok(rules)
}

/// Lets `/dev/stdout` and its like be opened again, for no more than they were opened for.
fn reopening(stream: std::os::fd::BorrowedFd) -> nix::Result<Option<BitFlags<AccessFs>>> {
    let status = fstat(stream)?;
    let kind = SFlag::from_bits_truncate(status.st_mode) & SFlag::S_IFMT;
    if kind == SFlag::S_IFDIR {
        // It would lead to the machine's own tree.
        return Err(nix::errno::Errno::EISDIR);
    }
    let has_a_path =
        std::fs::read_link(format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&stream)))
            .is_ok_and(|path| path.is_absolute() && !path.to_string_lossy().starts_with("/memfd:"));
    let flags = OFlag::from_bits_truncate(fcntl(stream, FcntlArg::F_GETFL)?);
    let access = match flags & OFlag::O_ACCMODE {
        OFlag::O_RDONLY => AccessFs::ReadFile.into(),
        OFlag::O_WRONLY => AccessFs::WriteFile | AccessFs::Truncate,
        _ => AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate,
    };
    Ok((has_a_path && (kind == SFlag::S_IFREG || kind == SFlag::S_IFCHR)).then_some(access))
}

/// Begins with the core that it is on, so that several sandboxes spread out.
fn keep_to(cores: usize) -> nix::Result<()> {
    let (own, current) = (Pid::from_raw(0), sched_getcpu()?);
    let (allowed, mut kept) = (sched_getaffinity(own)?, CpuSet::new());
    let all = (current..CpuSet::count()).chain(0..current);
    all.filter(|&core| allowed.is_set(core) == Ok(true)).take(cores).try_for_each(|core| kept.set(core))?;
    sched_setaffinity(own, &kept)
}
