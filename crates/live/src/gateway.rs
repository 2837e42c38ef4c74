//! One process's way onto the hub: its guard, its run, and the traces that it has open.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, Weak};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tiltyard_guard::{Guard, GuardSpec, Policy};
use tiltyard_input::{Problem, printable};
use tiltyard_runs::{Journal, Share};
use tiltyard_trace::{Body, EpisodeId, Event};

use crate::duties::Duties;
use crate::lazy_store::LazyStore;
use crate::recorder::Recorder;
use crate::{Agent, Approval, Caller, Candidate, Session, State, now_ms, snapshot, webhook};

/// How long an event that is no side effect may wait in memory.
const COMMIT_EVERY: Duration = Duration::from_millis(100);
const COMMITS_BETWEEN_SWEEPS: u32 = 600;
/// A trace that is quiet for this long leaves memory, and is read back when it goes on.
const QUIET_MS: i64 = 15 * 60 * 1000;
/// Beyond this many, the quietest leave sooner.
const MOST_IN_MEMORY: usize = 2000;
const COMMITS_BETWEEN_EVICTIONS: u32 = 10;
/// A process then begins a new run, since a run is read, exported and verified whole.
const MOST_TRACES_IN_A_RUN: usize = 10_000;

/// A trace's place in memory. It is locked while the trace is read back, so that other traces need not wait.
type Slot = Arc<Mutex<Option<Arc<Session>>>>;

pub struct Settings {
    pub home: PathBuf,
    /// The command that traffic comes in by.
    pub door: &'static str,
    /// What stands behind the door, for `list runs`.
    pub subject: String,
    pub guard: GuardSpec,
    pub keep_raw_days: u16,
    pub approvals: ApprovalSettings,
}

#[derive(Clone)]
pub struct ApprovalSettings {
    /// How long a held call waits before its agent is told to make it again later.
    pub wait: Duration,
    /// How long an approval can be answered and used.
    pub lifetime: Duration,
    pub webhook: Option<String>,
}

/// Which trace to open, and what to begin it with if it is new.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Opening {
    /// Opening the same key again, in any process, goes on with the same trace. With none it is always new.
    pub key: Option<String>,
    /// What `show` says that it came from.
    pub name: String,
    pub agent: Agent,
    /// The user's request.
    pub task: Option<String>,
    /// The id of the token that may read it.
    pub token: Option<String>,
    /// Traces of one scope share their approvals, so that those outlast a restart. By default each has its own.
    pub approval_scope: Option<String>,
    /// Waits until no other process has it open so, and keeps others waiting until the gateway is dropped.
    /// A gateway may open only one trace so. It goes on from a snapshot, so `altered` and `report` know only its latest calls.
    pub exclusive: bool,
}

impl Opening {
    /// The caller's own trace of this name. No token can reach another's.
    pub fn of(caller: &Caller, name: &str) -> Self {
        match caller.clone() {
            Caller::Operator => {
                Self { key: Some(format!("operator/{name}")), name: name.to_owned(), ..Self::default() }
            }
            Caller::Agent(grant) => Self {
                key: Some(format!("token/{}/{name}", grant.token)),
                name: name.to_owned(),
                agent: grant.agent,
                task: grant.task,
                approval_scope: Some(format!("token/{}", grant.root)),
                token: Some(grant.token),
                exclusive: false,
            },
        }
    }
}

pub struct Gateway {
    pub(crate) shared: Arc<Shared>,
    /// By key, or by id for those with none.
    sessions: Mutex<HashMap<String, Slot>>,
    /// By guard, its run, once that has begun a trace, and how many it has begun.
    runs: Mutex<HashMap<String, (String, usize)>>,
    candidate: OnceLock<Candidate>,
    locks: Mutex<Vec<File>>,
}

/// What sessions need of their gateway.
pub(crate) struct Shared {
    pub settings: Settings,
    pub policy: Arc<Policy>,
    pub state: State,
    pub recorder: Recorder,
    pub duties: Duties,
    /// The ledger keeps the results of only a share of the reads.
    pub thins_reads: bool,
    /// For questions that must not wait for a commit.
    reader: LazyStore,
    notices: Mutex<Vec<JoinHandle<()>>>,
}

impl Gateway {
    pub fn open(settings: Settings) -> Result<Arc<Self>, Problem> {
        let policy = Arc::new(Policy::compile(&settings.guard)?);
        let journal = Journal::open(&settings.home, settings.keep_raw_days)?;
        let state = State::beside(&journal.store)?;
        tiltyard_guard::seed_keys(state.key.digest("guard", ""));
        let shared = Shared {
            thins_reads: journal.store.storage.depth.reads != Share::FULL,
            recorder: Recorder::new(journal),
            duties: Duties::new()?,
            reader: LazyStore::new(&settings.home),
            notices: Mutex::default(),
            settings,
            policy,
            state,
        };
        let gateway = Arc::new(Self {
            shared: Arc::new(shared),
            sessions: Mutex::default(),
            runs: Mutex::default(),
            candidate: OnceLock::new(),
            locks: Mutex::default(),
        });
        let watched = Arc::downgrade(&gateway);
        thread::Builder::new().spawn(move || commit_and_sweep(&watched)).map_err(Problem::no_thread)?;
        Ok(gateway)
    }

    /// One trace for what the operator does, which is recorded and not second-guessed.
    pub fn for_operator(
        home: &Path,
        door: &'static str,
        subject: String,
        keep_raw_days: u16,
    ) -> Result<(Arc<Self>, Arc<Session>), Problem> {
        let approvals = ApprovalSettings { wait: Duration::ZERO, lifetime: Duration::ZERO, webhook: None };
        let agent = Agent { name: door.to_owned(), ..Agent::default() };
        let opening = Opening { name: subject.clone(), agent, ..Opening::default() };
        let guard = GuardSpec::off();
        let gateway =
            Self::open(Settings { home: home.to_owned(), door, subject, guard, keep_raw_days, approvals })?;
        gateway.session(&opening).map(|session| (gateway, session))
    }

    pub fn settings(&self) -> &Settings {
        &self.shared.settings
    }

    pub fn policy(&self) -> &Arc<Policy> {
        &self.shared.policy
    }

    pub fn candidate(&self) -> Option<&Candidate> {
        self.candidate.get()
    }

    /// Only the first counts.
    pub fn put_on_trial(&self, guard: GuardSpec) -> Result<(), Problem> {
        if guard.name == self.settings().guard.name {
            return Err(Problem::new(
                &guard.name,
                "this is the guard in force",
                "give the candidate a file of its own",
            ));
        }
        _ = self.candidate.set(Candidate::new(guard)?);
        Ok(())
    }

    pub fn state(&self) -> &State {
        &self.shared.state
    }

    /// Cheap for a trace that is in memory, so a door need not keep what it gets.
    pub fn session(&self, opening: &Opening) -> Result<Arc<Session>, Problem> {
        self.opened(opening).inspect(|session| session.hold_to(&opening.agent))
    }

    /// The session of the agent that began the trace, on whatever terms it last had.
    pub(crate) fn opened(&self, opening: &Opening) -> Result<Arc<Session>, Problem> {
        let Some(key) = &opening.key else {
            let session = Arc::new(self.begin(opening)?);
            self.sessions
                .lock()
                .insert(session.id().to_string(), Arc::new(Mutex::new(Some(Arc::clone(&session)))));
            return Ok(session);
        };
        let slot = Arc::clone(self.sessions.lock().entry(key.clone()).or_default());
        let mut slot = slot.lock();
        match &*slot {
            Some(open) if open.is_current()? => return Ok(Arc::clone(open)),
            None if opening.exclusive && self.locks.lock().is_empty() => self.lock(key)?,
            _ => {}
        }
        Ok(Arc::clone(slot.insert(Arc::new(self.resume_or_begin(key, opening)?))))
    }

    /// Fails unless events can be recorded just now.
    pub fn check_health(&self) -> Result<(), Problem> {
        self.state().ping()?;
        self.shared.reader.with(|store| Ok(store.ledger.check_key()?))?;
        self.commit()
    }

    /// Puts all that has happened so far on disk, as a reader of the ledger needs it to be.
    pub fn commit(&self) -> Result<(), Problem> {
        self.shared.recorder.commit()
    }

    /// The last thing for a door to do: what is still in memory would be lost without it.
    pub fn close(&self) -> Result<(), Problem> {
        let committed = self.commit();
        self.shared.notices.lock().drain(..).for_each(|notice| _ = notice.join());
        committed
    }

    fn resume_or_begin(&self, key: &str, opening: &Opening) -> Result<Session, Problem> {
        let named = self.state().trace(key)?;
        if let Some(id) = named.clone() {
            let (guard, events) = match opening.exclusive {
                true => snapshot::resume(&self.shared, &id)?,
                false => {
                    let events = self.shared.recorder.resume(&id, 0)?;
                    (Guard::new(Arc::clone(self.policy_that_began(&events))), events)
                }
            };
            // It has none if it has been erased, or its process was killed before the first commit.
            if !events.is_empty() {
                return Ok(Session::resume(&self.shared, id, opening, guard, &events));
            }
        }
        let session = self.begin(opening)?;
        if !opening.exclusive {
            // Else another process could find the name and no trace, and begin its own. A failure shows at the first call.
            _ = session.commit();
        }
        if self.state().name_trace(key, named.as_ref(), session.id(), opening.token.as_deref())? {
            return Ok(session);
        }
        session.tell(Body::Note {
            text: "Another process began this trace at the same moment, and it goes on there.".to_owned(),
        });
        session.leave_memory();
        self.resume_or_begin(key, opening)
    }

    fn begin(&self, opening: &Opening) -> Result<Session, Problem> {
        let Settings { door, subject, guard, .. } = self.settings();
        let (guard, policy) = match self.candidate() {
            Some(candidate) if candidate.takes_the_next(self.state())? => {
                (&candidate.spec, &candidate.policy)
            }
            _ => (guard, self.policy()),
        };
        let mut runs = self.runs.lock();
        let (run, count) = runs.entry(guard.name.clone()).or_insert((String::new(), MOST_TRACES_IN_A_RUN));
        if *count == MOST_TRACES_IN_A_RUN {
            (*run, *count) = (self.shared.recorder.journal().begin_run(door, subject, guard)?, 0);
        }
        *count += 1;
        let id = EpisodeId { run: run.clone(), number: *count, attempt: 1 };
        Ok(Session::begin(&self.shared, id, opening, policy))
    }

    fn policy_that_began(&self, events: &[Event]) -> &Arc<Policy> {
        match (self.candidate(), events.first().map(|first| &first.body)) {
            (Some(candidate), Some(Body::Episode(info))) if info.guard == candidate.spec.name => {
                &candidate.policy
            }
            _ => self.policy(),
        }
    }

    fn evict(&self) {
        let mut sessions = self.sessions.lock();
        let idle_since_ms = |slot: &Slot| match &*(Arc::strong_count(slot) == 1).then(|| slot.lock())? {
            Some(open) => open.idle_since_ms().filter(|_| Arc::strong_count(open) == 1),
            None => Some(0),
        };
        let mut idle = Vec::from_iter(
            sessions.iter().filter_map(|(key, slot)| Some((idle_since_ms(slot)?, key.clone()))),
        );
        idle.sort_unstable();
        // With no raw values, a trace that is read back is judged by its tokens, so none leaves early.
        let most = if self.settings().keep_raw_days == 0 { usize::MAX } else { MOST_IN_MEMORY };
        let quiet = idle.partition_point(|(since_ms, _)| *since_ms < now_ms() - QUIET_MS);
        for (_, key) in idle.iter().take(quiet.max(sessions.len().saturating_sub(most))) {
            sessions.remove(key).and_then(|slot| slot.lock().take()).inspect(|open| open.leave_memory());
        }
    }

    fn lock(&self, key: &str) -> Result<(), Problem> {
        // Traces share 256 files, so that these do not pile up.
        let folder = self.settings().home.join("locks");
        let path = folder.join(format!("trace-{:02x}", self.state().key.digest("lock", key)[0]));
        let file = fs::create_dir_all(folder).and_then(|()| File::create(&path));
        let file = file.and_then(|file| file.lock().map(|()| file)).map_err(|fault| {
            Problem::new(path.display(), format!("cannot be locked: {fault}"), "check the home's permissions")
        })?;
        self.locks.lock().push(file);
        Ok(())
    }
}

impl Shared {
    pub fn has_moved_on(&self, trace: &EpisodeId, length: u32) -> Result<bool, Problem> {
        self.reader.with(|store| Ok(store.ledger.has_moved_on(&trace.to_string(), length)?))
    }

    pub fn notify(&self, approval: &Approval) {
        let mut notices = self.notices.lock();
        notices.retain(|notice| !notice.is_finished());
        notices
            .extend(self.settings.approvals.webhook.as_ref().and_then(|url| webhook::notify(url, approval)));
    }
}

fn commit_and_sweep(gateway: &Weak<Gateway>) {
    for round in (1..=COMMITS_BETWEEN_SWEEPS).cycle() {
        thread::sleep(COMMIT_EVERY);
        let Some(gateway) = gateway.upgrade() else { return };
        let was_failing = gateway.shared.recorder.is_failing();
        if let (Err(problem), false) = (gateway.commit(), was_failing) {
            eprintln!("error: no call will run until this is mended: {}", printable(&problem.to_string()));
        }
        if round % COMMITS_BETWEEN_EVICTIONS == 0 {
            gateway.evict();
            gateway.shared.duties.renew(gateway.state());
        }
        if round == COMMITS_BETWEEN_SWEEPS {
            // What cannot be erased now is erased by a later sweep.
            _ = gateway.shared.recorder.journal().store.erase_expired_raw_values();
            _ = gateway.state().erase_expired();
        }
    }
}
