//! Starting a program in a sandbox.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Arc;
use std::time::Duration;

use tiltyard_input::Problem;

use crate::cgroup::Cgroups;
use crate::changes::{ChangeSet, Survey};
use crate::config::{Config, Kind, Level, Size, Writes};
use crate::egress::Egress;
use crate::layout::Layout;
use crate::plan::{Failure, LaunchPlan, Limits, NOT_FOUND, OWN_FAILURE};
use crate::watch::{Files, Observer, Watch, Watched};
use crate::{container, launcher};

const DEFAULT_PATH: &str = "/usr/local/bin:/usr/bin:/bin";
const DEFAULT_RETENTION_DAYS: u16 = 30;

/// What a sandbox is to keep from the program.
#[derive(Clone)]
pub struct Surroundings {
    pub tiltyard_home: PathBuf,
    pub user_home: Option<PathBuf>,
    pub environment: BTreeMap<OsString, OsString>,
}

impl Surroundings {
    pub fn here(tiltyard_home: &Path) -> Self {
        let environment = std::env::vars_os().collect();
        Self { tiltyard_home: tiltyard_home.to_owned(), user_home: std::env::home_dir(), environment }
    }

    pub(crate) fn find_program(&self, name: &Path) -> Option<PathBuf> {
        let path = self.environment.get(&OsString::from("PATH")).cloned().unwrap_or(DEFAULT_PATH.into());
        std::env::split_paths(&path).map(|folder| folder.join(name)).find(|path| path.is_file())
    }
}

#[derive(Clone)]
pub struct Sandbox {
    config: Config,
    around: Surroundings,
}

#[derive(Default)]
pub struct Launch {
    pub program: OsString,
    pub args: Vec<OsString>,
    /// On top of what the configuration gives it.
    pub env: Vec<(OsString, OsString)>,
    /// By default the working folder.
    pub folder: Option<PathBuf>,
    pub hub: Option<Hub>,
    /// The trace that its overlay belongs to, if that has a name yet.
    pub trace: Option<String>,
}

/// What an agent under test reaches its world by, whatever the configuration says. Tiltyard's binary is
/// readable too, as its bridge.
pub struct Hub {
    /// On loopback.
    pub port: u16,
    /// Writable, and neither audited nor overlaid.
    pub scratch: PathBuf,
}

/// Why a program was not started.
#[derive(Debug)]
pub struct Refusal {
    pub problem: Box<Problem>,
    /// As a shell would give it.
    pub status: u8,
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self { problem: Box::new(problem), status: OWN_FAILURE }
    }
}

impl From<Failure> for Refusal {
    fn from(Failure { cause, fix, status }: Failure) -> Self {
        Self { problem: Box::new(Problem::new("", cause, fix)), status }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        *refusal.problem
    }
}

impl From<Refusal> for std::io::Error {
    fn from(Refusal { problem, .. }: Refusal) -> Self {
        Self::other(format!("{} {}; {}", problem.file, problem.cause, problem.fix).trim_start())
    }
}

impl Sandbox {
    /// `level` applies when the configuration names none.
    pub fn new(config: Config, level: Level, around: Surroundings) -> Self {
        Self { config: config.with_baseline(level), around }
    }

    /// Whether it has anything to put on record. Connections and overlays are recorded even with the audit off.
    pub fn records(&self) -> bool {
        let Self { config, .. } = self;
        config.log_level().is_some() || config.network.is_restricted() || config.has_overlay()
    }

    pub fn retention_days(&self) -> u16 {
        self.config.audit.retention_days.map_or(DEFAULT_RETENTION_DAYS, u16::from)
    }

    pub fn max_output(&self) -> Option<u64> {
        self.config.resources.max_output.map(|Size(bytes)| bytes)
    }

    /// Returns once the program runs. `streams` sets its standard streams. The child leads a process group,
    /// passes on signals and has the program's status; killing it ends all that is inside.
    pub fn start(
        &self,
        launch: Launch,
        streams: impl FnOnce(&mut Command),
        observer: Observer,
    ) -> Result<(Child, Watch), Refusal> {
        let Self { config, around } = self;
        let container = (config.kind == Kind::Container)
            .then(|| container::check(config, around, &launch))
            .transpose()?;
        let mut layout = Layout::of(config, around, &launch)?;
        let (cgroups, limits) = match container {
            Some(_) => (Cgroups::default(), self.limits()),
            None => Cgroups::claim(self.limits())?,
        };
        let files = self.files(&mut layout, launch.trace.clone())?;
        let egress = Egress::new(&config.network, launch.hub.as_ref().map(|hub| hub.port), observer.clone());
        let hint = self.hidden_program(&launch, &layout);

        let plan = LaunchPlan {
            env: self.environment(&egress).into_iter().chain(launch.env).collect(),
            program: launch.program,
            args: launch.args,
            folder: layout.folder,
            layers: layout.layers,
            ports: egress.ports(),
            unix_sockets: config.network.unix_sockets,
            limits,
            cgroups: cgroups.join_files(),
            audit: config.log_level(),
            container,
        };
        match launcher::start(&plan, around, streams) {
            Ok((child, link)) => {
                let watched = Watched {
                    cgroups,
                    files,
                    egress,
                    observer,
                    is_recorded: self.records(),
                    is_displaced: layout.is_displaced,
                };
                Ok((child, Watch::begin(link, watched)?))
            }
            Err(mut failure) => {
                if let (NOT_FOUND, Some(found)) = (failure.status, hint) {
                    failure.fix = format!(
                        "{} is hidden from it; add its folder to `filesystem.readable_paths`",
                        found.display()
                    );
                }
                if let Files::Overlaid { set, .. } = files {
                    _ = set.discard();
                }
                Err(failure.into())
            }
        }
    }

    /// Fails as `start` would for a fault of the machine or the configuration, and runs nothing of the user's.
    pub fn rehearse(&self, folder: &Path) -> Result<(), Problem> {
        // No program has this name, so getting as far as looking for it is success.
        let launch =
            Launch { program: "/dev/none".into(), folder: Some(folder.to_owned()), ..Launch::default() };
        if self.config.kind == Kind::Container {
            return container::check(&self.config, &self.around, &launch).map(drop);
        }
        match self.start(launch, |_| (), Arc::new(|_| Ok(()))) {
            Err(refusal) if refusal.status != NOT_FOUND => Err(refusal.into()),
            _ => Ok(()),
        }
    }

    /// What this machine enforces in a weaker way than a cgroup would.
    pub fn caveats(&self) -> Vec<&'static str> {
        let claimed =
            (self.config.kind == Kind::Process).then(|| Cgroups::claim(self.limits()).ok()).flatten();
        let per_process = "no cgroup is granted here, so `memory_limit` holds for each process, and for their sum only as checked every 100 ms";
        claimed.and_then(|(_, left)| left.memory).map(|_| per_process).into_iter().collect()
    }

    /// Where the program is, if the sandbox does not show that place.
    fn hidden_program(&self, launch: &Launch, layout: &Layout) -> Option<PathBuf> {
        let program = Path::new(&launch.program);
        let found = match program.components().count() {
            1 => self.around.find_program(program)?,
            _ => launch.folder.clone().unwrap_or_default().join(program),
        };
        found.canonicalize().ok().filter(|real| !layout.shows(real))
    }

    fn limits(&self) -> Limits {
        let (resources, bytes) = (&self.config.resources, |size: Option<Size>| size.map(|Size(bytes)| bytes));
        Limits {
            cores: resources.cpu_limit,
            memory: bytes(resources.memory_limit),
            processes: resources.max_processes.map(u32::from),
            file_size: bytes(self.config.filesystem.max_file_size),
            temp_size: bytes(resources.memory_limit),
            time: resources.timeout_seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
        }
    }

    fn files(&self, layout: &mut Layout, trace: Option<String>) -> Result<Files, Problem> {
        let roots = layout.writable();
        if !self.config.has_overlay() {
            let is_audited = self.config.log_level().is_some();
            return Ok(if is_audited {
                Files::Surveyed(Survey::of(roots, layout.hidden()))
            } else {
                Files::Unwatched
            });
        }
        if let Some(file) = roots.iter().find(|root| !root.is_dir()) {
            return Err(Problem::new(
                file.display(),
                "an overlay needs a folder",
                "make its folder writable, or use `mode: read-only`",
            ));
        }
        let set = ChangeSet::create(&self.around.tiltyard_home, trace, roots.clone(), self.retention_days())?;
        roots.iter().enumerate().for_each(|(at, root)| layout.overlay(root, set.store(at)));
        Ok(Files::Overlaid {
            set: Box::new(set),
            commits: self.config.filesystem.mode == Some(Writes::Undoable),
        })
    }

    fn environment(&self, egress: &Egress) -> Vec<(OsString, OsString)> {
        let given = &self.config.environment;
        let is_native = self.config.kind == Kind::Process;
        let is_passed = |name: &str| {
            let is_harmless = ["TERM", "TZ", "LANG", "LANGUAGE"].contains(&name) || name.starts_with("LC_");
            is_harmless || is_native && name == "PATH" || given.pass.iter().any(|passed| passed == name)
        };
        let path = is_native.then_some(("PATH", DEFAULT_PATH));
        let own = path
            .into_iter()
            .chain([("HOME", "/tmp"), ("TMPDIR", "/tmp")])
            .map(|(name, value)| (name.into(), value.into()));
        let passed = self.around.environment.iter().filter(|(name, _)| name.to_str().is_some_and(is_passed));
        let set = egress
            .variables()
            .into_iter()
            .chain(given.set.clone())
            .map(|(name, value)| (name.into(), value.into()));
        let all: BTreeMap<_, _> =
            own.chain(passed.map(|(name, value)| (name.clone(), value.clone()))).chain(set).collect();
        all.into_iter().collect()
    }
}
