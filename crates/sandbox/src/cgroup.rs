//! Limits on a whole tree of processes, where the machine grants a cgroup.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use tiltyard_input::Problem;

use crate::plan::Limits;

const MOUNT: &str = "/sys/fs/cgroup";
const PREFIX: &str = "tiltyard-";
const PERIOD_US: f64 = 100_000.0;
/// The launcher and the sandbox's first process.
pub const OWN_PROCESSES: u32 = 2;

/// Dropping it removes them.
#[derive(Default)]
pub struct Cgroups(Vec<Cgroup>);

struct Cgroup {
    folder: PathBuf,
    is_unified: bool,
}

impl Cgroups {
    /// Takes on what limits it can, and gives back the rest. Fails if nothing else could enforce one of those.
    pub fn claim(mut limits: Limits) -> Result<(Self, Limits), Problem> {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let name = format!("{PREFIX}{}-{}", std::process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        let mut cgroups = Self::default();
        limits.memory.take_if(|bytes| cgroups.limit("memory", &name, |group| group.limit_memory(*bytes)));
        limits.cores.take_if(|cores| cgroups.limit("cpu", &name, |group| group.limit_cpu(*cores)));
        limits.processes.take_if(|count| {
            cgroups.limit("pids", &name, |group| group.set("pids.max", count.saturating_add(OWN_PROCESSES)))
        });

        let refuse = |what: &str, fix| {
            Err(Problem::new("", format!("{what} needs a cgroup, and none is granted here"), fix))
        };
        match limits {
            Limits { cores: Some(cores), .. } if cores.fract() != 0.0 => {
                refuse("a `cpu_limit` with a fraction", "give whole cores")
            }
            // The kernel exempts root from the resource limit.
            Limits { processes: Some(_), .. } if nix::unistd::getuid().is_root() => {
                refuse("for root, `max_processes`", "run as an ordinary user")
            }
            _ => Ok((cgroups, limits)),
        }
    }

    /// A process joins them by writing `0` to each of these files.
    pub fn join_files(&self) -> Vec<PathBuf> {
        // Moving one thread is many times quicker than moving a process, and the launcher has only one.
        self.0
            .iter()
            .map(|group| group.folder.join(if group.is_unified { "cgroup.procs" } else { "tasks" }))
            .collect()
    }

    pub fn ran_out_of_memory(&self) -> bool {
        let files = self
            .0
            .iter()
            .flat_map(|group| ["memory.events", "memory.oom_control"].map(|file| group.folder.join(file)));
        let has_kills = |counts: String| {
            counts.lines().any(|line| line.strip_prefix("oom_kill ").is_some_and(|kills| kills != "0"))
        };
        files.filter_map(|file| fs::read_to_string(file).ok()).any(has_kills)
    }

    fn limit(&mut self, controller: &str, name: &str, set: impl Fn(&Cgroup) -> bool) -> bool {
        let Some((parent, is_unified)) = parent_for(controller) else { return false };
        let group = Cgroup { folder: parent.join(name), is_unified };
        let is_new = self.0.iter().all(|made| made.folder != group.folder);
        if is_new {
            sweep(&parent);
            if fs::create_dir(&group.folder).is_err() {
                return false;
            }
        }
        let is_set = set(&group);
        self.0.extend(is_new.then_some(group));
        is_set
    }
}

impl Drop for Cgroups {
    fn drop(&mut self) {
        for Cgroup { folder, .. } in &self.0 {
            // The launcher may need a moment more to exit. What is left after that, a later sweep removes.
            for _ in 0..50 {
                match fs::remove_dir(folder) {
                    Err(fault) if fault.kind() == std::io::ErrorKind::ResourceBusy => {
                        thread::sleep(Duration::from_millis(1))
                    }
                    _ => break,
                }
            }
        }
    }
}

impl Cgroup {
    fn set(&self, file: &str, value: impl ToString) -> bool {
        fs::write(self.folder.join(file), value.to_string()).is_ok()
    }

    fn limit_memory(&self, bytes: u64) -> bool {
        let (memory, swap, most_swap) = match self.is_unified {
            true => ("memory.max", "memory.swap.max", 0),
            false => ("memory.limit_in_bytes", "memory.memsw.limit_in_bytes", bytes),
        };
        self.set(memory, bytes) && (!self.folder.join(swap).exists() || self.set(swap, most_swap))
    }

    fn limit_cpu(&self, cores: f64) -> bool {
        let quota = (cores * PERIOD_US).round();
        match self.is_unified {
            true => self.set("cpu.max", format!("{quota} {PERIOD_US}")),
            false => self.set("cpu.cfs_period_us", PERIOD_US) && self.set("cpu.cfs_quota_us", quota),
        }
    }
}

/// Where to make a cgroup that has this controller, and whether that is in the unified hierarchy.
fn parent_for(controller: &str) -> Option<(PathBuf, bool)> {
    let memberships = fs::read_to_string("/proc/self/cgroup").ok()?;
    let own = |wanted: &str| {
        memberships.lines().find_map(|line| {
            let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
            controllers
                .split(',')
                .any(|name| name == wanted)
                .then(|| Path::new(MOUNT).join(controllers).join(path))
        })
    };
    if let Some(folder) = own(controller) {
        return Some((folder, false));
    }
    // There, a cgroup that holds processes cannot hand its controllers down, so ours is mostly a sibling.
    let is_usable = |folder: &&Path| {
        let handed_down = fs::read_to_string(folder.join("cgroup.subtree_control")).unwrap_or_default();
        handed_down.split_whitespace().any(|name| name == controller)
            && fs::OpenOptions::new().write(true).open(folder.join("cgroup.procs")).is_ok()
    };
    own("")?.ancestors().take(2).find(is_usable).map(|folder| (folder.to_owned(), true))
}

/// Removes those whose maker was killed. The kernel refuses for one that still has a process.
fn sweep(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let maker = name.to_str().and_then(|name| Some(name.strip_prefix(PREFIX)?.split_once('-')?.0));
        if maker.is_some_and(|pid| !Path::new("/proc").join(pid).exists()) {
            _ = fs::remove_dir(entry.path());
        }
    }
}
