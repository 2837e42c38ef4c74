//! Running the program in an image, through Podman or Docker.

use std::ffi::OsString;
use std::io::Read;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use nix::sys::signal::{SigSet, Signal};
use nix::unistd::{getgid, getuid};
use tiltyard_input::Problem;
use tiltyard_trace::Exited;

use crate::config::Config;
use crate::layout::{Access, Layer};
use crate::plan::{
    Container, FORWARDED, Failure, LaunchPlan, OWN_FAILURE, Report, Step, TIMED_OUT, send, time_is_up,
};
use crate::sandbox::{Launch, Surroundings};

pub fn find_engine(around: &Surroundings) -> Option<PathBuf> {
    ["podman", "docker"].into_iter().find_map(|name| around.find_program(Path::new(name)))
}

/// Refuses what only the kernel sandbox can do.
pub fn check(config: &Config, around: &Surroundings, launch: &Launch) -> Result<Container, Problem> {
    let beyond = [
        (config.network.is_restricted(), "a restricted network"),
        (launch.hub.is_some(), "an `exec:` agent's way to its world"),
        (config.has_overlay(), "an overlay"),
        (config.log_level().is_some(), "an audit"),
    ];
    if let Some((_, what)) = beyond.iter().find(|(is_asked, _)| *is_asked) {
        return Err(Problem::new(
            "",
            format!("a container cannot have {what}"),
            "use `type: process`, or do without it",
        ));
    }
    let engine = find_engine(around);
    let missing = || {
        Problem::new("", "neither podman nor docker is on the PATH", "install one, or use `type: process`")
    };
    Ok(Container { engine: engine.ok_or_else(missing)?, image: config.image.clone().unwrap_or_default() })
}

enum Happening {
    Exited(Option<i32>),
    Signalled(Signal),
    Abandoned,
}

/// In the launcher.
pub fn run(plan: &LaunchPlan, container: &Container, control: &UnixStream) -> Result<u8, Failure> {
    let mut random = [0; 8];
    getrandom::fill(&mut random).step("name its container")?;
    let name = format!("tiltyard-{}", hex::encode(random));
    let engine = || Command::new(&container.engine);
    let order = |words: &[&str]| engine().args(words).arg(&name).stdin(Stdio::null()).output();

    // The values go by the engine's environment, where other users cannot read them.
    let (own, passed): (Vec<_>, Vec<_>) =
        plan.env.iter().cloned().partition(|(name, _)| name == "HOME" || name == "TMPDIR" || name == "PATH");
    let own = own.into_iter().map(|(name, value)| [name, value].join("=".as_ref()));
    let variables =
        own.chain(passed.iter().map(|(name, _)| name.clone())).flat_map(|each| ["--env".into(), each]);
    let mut create = engine();
    create
        .args(["create", "--name", &name])
        .args(options(plan, container)?)
        .args(variables)
        .envs(passed.clone());
    create.arg("--entrypoint").arg(&plan.program).args(["--", &container.image]).args(&plan.args);
    let created = create.stdin(Stdio::null()).output().step("run its engine")?;
    let complaint = String::from_utf8_lossy(&created.stderr);
    // An engine that cannot enforce a limit says so, and goes on without it.
    let is_weakened = ["discarded", "not supported", "ignored"].iter().any(|word| complaint.contains(word));
    if !created.status.success() || is_weakened {
        _ = order(&["rm", "--force"]);
        return Err(Failure::new(
            format!("the container cannot be made as asked: {}", complaint.trim()),
            "check that the engine runs, and has the image",
        ));
    }

    let mut attached =
        engine().args(["start", "--attach", "--interactive", &name]).spawn().step("run its engine")?;
    let signals = SigSet::from_iter(FORWARDED);
    signals.thread_block().step("take its signals")?;
    let (tell, happenings) = mpsc::channel();
    let (on_exit, on_signal, mut caller) =
        (tell.clone(), tell.clone(), control.try_clone().step("make a socket")?);
    thread::spawn(move || {
        on_exit.send(Happening::Exited(attached.wait().ok().and_then(|status| status.code())))
    });
    thread::spawn(move || {
        while signals.wait().is_ok_and(|signal| on_signal.send(Happening::Signalled(signal)).is_ok()) {}
    });
    thread::spawn(move || (caller.read(&mut [0]), tell.send(Happening::Abandoned)));
    _ = send(control, &Report::Ready, &[]);

    let began = Instant::now();
    let (status, stopped) = loop {
        match happenings.recv_timeout(
            plan.limits.time.map_or(Duration::MAX, |limit| limit.saturating_sub(began.elapsed())),
        ) {
            Ok(Happening::Exited(code)) => {
                break (code.and_then(|code| code.try_into().ok()).unwrap_or(OWN_FAILURE), None);
            }
            Ok(Happening::Signalled(signal)) => _ = order(&["kill", "--signal", signal.as_str()]),
            Err(RecvTimeoutError::Timeout) => break (TIMED_OUT, plan.limits.time.map(time_is_up)),
            Ok(Happening::Abandoned) | Err(_) => break (OWN_FAILURE, Some("its caller".to_owned())),
        }
    };
    if stopped.is_some() {
        _ = order(&["kill"]);
    }
    _ = order(&["rm", "--force"]);
    let wall_ms = began.elapsed().as_millis().try_into().unwrap_or_default();
    _ = send(control, &Report::Exited(Exited { status, stopped, wall_ms, ..Exited::default() }), &[]);
    Ok(status)
}

fn options(plan: &LaunchPlan, container: &Container) -> Result<Vec<OsString>, Failure> {
    let fixed = "--interactive --pull=never --network=none --read-only --cap-drop=ALL --security-opt=no-new-privileges --tmpfs=/tmp:exec,mode=1777";
    let mut options: Vec<String> = fixed.split(' ').map(str::to_owned).collect();
    options.push(format!("--user={}:{}", getuid(), getgid()));
    options.push(format!("--workdir={}", plan.folder.display()));
    if container.engine.ends_with("podman") {
        options.push("--http-proxy=false".to_owned());
        options.extend((!getuid().is_root()).then(|| "--userns=keep-id".to_owned()));
    }
    #[cfg(target_os = "linux")]
    options.extend(inherited_limits()?);
    let limits = &plan.limits;
    options.extend(limits.cores.map(|cores| format!("--cpus={cores}")));
    options.extend(
        limits
            .memory
            .iter()
            .flat_map(|bytes| [format!("--memory={bytes}"), format!("--memory-swap={bytes}")]),
    );
    options.extend(limits.processes.map(|count| format!("--pids-limit={count}")));
    options.extend(limits.file_size.map(|bytes| format!("--ulimit=fsize={bytes}")));
    for Layer { path, access } in &plan.layers {
        let Some(name) = path.to_str().filter(|name| !name.contains([':', ',', '"'])) else {
            return Err(Failure::new(
                format!("an engine cannot mount {}", path.display()),
                "use a path with no colon, comma or quote",
            ));
        };
        options.extend(match access {
            Access::Read => Some(format!("--volume={name}:{name}:ro")),
            Access::Write | Access::Scratch | Access::Fixed => Some(format!("--volume={name}:{name}")),
            // Podman would copy what is underneath into it.
            Access::Hidden if path.is_dir() && container.engine.ends_with("podman") => {
                Some(format!("--tmpfs={name}:ro,notmpcopyup"))
            }
            Access::Hidden if path.is_dir() => Some(format!("--tmpfs={name}:ro")),
            Access::Hidden => Some(format!("--volume=/dev/null:{name}:ro")),
            Access::Link(_) | Access::Overlay(_) => None,
        });
    }
    Ok(options.into_iter().map(OsString::from).collect())
}

/// The engines' own defaults can be more than they are allowed to set. Elsewhere they run in a virtual machine.
#[cfg(target_os = "linux")]
fn inherited_limits() -> Result<Vec<String>, Failure> {
    use nix::sys::resource::{Resource, getrlimit};
    const MOST_OF_EACH: u64 = 32_768;
    let option = |(name, resource)| {
        let (soft, _) = getrlimit(resource).step("read its limits")?;
        Ok(format!("--ulimit={name}={}", soft.min(MOST_OF_EACH)))
    };
    [("nofile", Resource::RLIMIT_NOFILE), ("nproc", Resource::RLIMIT_NPROC)].into_iter().map(option).collect()
}
