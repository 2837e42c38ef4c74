//! The caller's side of a running sandbox: its egress, its reports, and what is left when it ends.

use std::io::BufRead;
use std::net::{Shutdown, TcpListener};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use tiltyard_input::Problem;
use tiltyard_trace::{Exited, Observation};

use crate::cgroup::Cgroups;
use crate::changes::{ChangeSet, Survey};
use crate::egress::Egress;
use crate::launcher::Link;
use crate::plan::{Failure, KILLED, OWN_FAILURE, Report, Step};

/// Puts an observation on record. A connection is made only once this has succeeded for it.
pub type Observer = Arc<dyn Fn(Observation) -> Result<(), Problem> + Send + Sync>;

/// Dropping it ends the sandbox.
pub struct Watch {
    control: UnixStream,
    watcher: Option<JoinHandle<Ended>>,
}

pub struct Ended {
    pub exited: Exited,
    /// The overlay whose changes wait to be committed.
    pub staged: Option<String>,
    /// Why its changes could not be kept or committed.
    pub problem: Option<Problem>,
    is_displaced: bool,
}

impl Ended {
    /// What its user should hear of.
    pub fn remarks(&self) -> Vec<String> {
        let stopped = self.exited.stopped.iter().map(|why| format!("The program was ended by {why}."));
        let staged = self.staged.iter().map(|id| {
            format!(
                "Its changes wait in an overlay: `tiltyard changes diff {id}`, then `commit` or `discard`."
            )
        });
        let displaced = "hint: it ran in its own /tmp, since this folder is hidden; start in a project's folder, or list it in `readable_paths`";
        stopped
            .chain((self.is_displaced && self.exited.status != 0).then(|| displaced.to_owned()))
            .chain(staged)
            .chain(self.problem.iter().map(|problem| format!("error: {problem}")))
            .collect()
    }
}

pub(crate) enum Files {
    Unwatched,
    Surveyed(Survey),
    Overlaid { set: Box<ChangeSet>, commits: bool },
}

pub(crate) struct Watched {
    pub cgroups: Cgroups,
    pub files: Files,
    pub egress: Egress,
    pub observer: Observer,
    pub is_recorded: bool,
    pub is_displaced: bool,
}

impl Watch {
    pub(crate) fn begin(link: Link, watched: Watched) -> Result<Self, Failure> {
        let Link { control, reports, mut descriptors } = link;
        let first_process = descriptors.pop();
        watched
            .egress
            .serve(descriptors.into_iter().map(TcpListener::from).collect())
            .step("serve its proxy")?;
        let watcher = thread::Builder::new()
            .spawn(move || watched.follow(reports, first_process))
            .step("start a thread")?;
        Ok(Self { control, watcher: Some(watcher) })
    }

    /// Ends the sandbox if it still runs, and waits until all that it did is on record.
    pub fn finish(self) -> Ended {
        _ = self.control.shutdown(Shutdown::Write);
        self.wait()
    }

    /// The same, once it has ended by itself. Its launcher may take a moment more.
    pub fn wait(mut self) -> Ended {
        let ended = self.watcher.take().and_then(|watcher| watcher.join().ok());
        ended.unwrap_or_else(|| Ended { exited: died(), staged: None, problem: None, is_displaced: false })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        _ = self.control.shutdown(Shutdown::Write);
        _ = self.watcher.take().map(JoinHandle::join);
    }
}

impl Watched {
    fn follow(self, reports: Box<dyn BufRead + Send>, first_process: Option<OwnedFd>) -> Ended {
        let Self { cgroups, files, egress, observer, is_recorded, is_displaced } = self;
        // A fault of the ledger is the observer's to report, and it keeps what it could not write.
        let observe = |observation| _ = is_recorded && observer(observation).is_ok();
        let mut exited = None;
        for line in reports.lines().map_while(Result::ok) {
            match serde_json::from_str(&line) {
                Ok(Report::Observed(observation)) => observe(observation),
                Ok(Report::Exited(reported)) => {
                    exited = Some(reported);
                    break;
                }
                _ => {}
            }
        }
        if exited.is_none() {
            first_process.iter().for_each(await_death);
        }
        egress.close();
        let mut exited = exited.unwrap_or_else(died);
        if exited.status != 0 && cgroups.ran_out_of_memory() {
            (exited.status, exited.stopped) = (KILLED, Some("its memory limit".to_owned()));
        }
        let settled = files.settle(&observer);
        observe(Observation::Exited(exited.clone()));
        Ended { exited, staged: settled.clone().ok().flatten(), problem: settled.err(), is_displaced }
    }
}

impl Files {
    /// Gives the overlay that waits, if one does.
    fn settle(self, observer: &Observer) -> Result<Option<String>, Problem> {
        let file = |(path, change): (std::path::PathBuf, _)| {
            _ = observer(Observation::File { path: path.display().to_string(), change })
        };
        match self {
            Self::Unwatched => {}
            Self::Surveyed(survey) => survey.changes().into_iter().for_each(file),
            Self::Overlaid { mut set, commits } => {
                set.stage()?;
                if set.is_empty() {
                    return set.discard().map(|()| None);
                }
                set.summary().into_iter().for_each(file);
                // It is committed only once the record says how to undo it.
                observer(Observation::Overlay { id: set.id().to_owned() })?;
                return if commits { set.commit().map(|()| None) } else { Ok(Some(set.id().to_owned())) };
            }
        }
        Ok(None)
    }
}

/// The kernel tells of the first process's death only when all the others are gone, and can write no more.
fn await_death(first_process: &OwnedFd) {
    let mut watched = [PollFd::new(first_process.as_fd(), PollFlags::POLLIN)];
    while poll(&mut watched, PollTimeout::NONE) == Err(Errno::EINTR) {}
}

fn died() -> Exited {
    Exited { status: OWN_FAILURE, stopped: Some("the death of its sandbox".to_owned()), ..Exited::default() }
}
