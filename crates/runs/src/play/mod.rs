//! Playing a plan's episodes on a bounded number of threads, and committing each as it finishes.

mod blame;
pub(crate) mod replay;
pub(crate) mod reuse;
pub(crate) mod rewind;
pub(crate) mod shards;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use std::{iter, thread, vec};

use parking_lot::Mutex;
use tiltyard_agents::Probe;
use tiltyard_arena::{Table, User};
use tiltyard_input::Problem;
use tiltyard_judge::Judges;
use tiltyard_ledger::Claim;
use tiltyard_score::{Grade, Outcome, Scoreboard};
use tiltyard_signals::comparisons;
use tiltyard_trace::Event;

use crate::store::writer::{Finished, Writer, append};
use crate::{Error, Plan, Shard, Store};

/// The most episodes in one commit, and so the most that wait in memory.
const BATCH: usize = 64;
/// Episodes that end faster than this share a commit, which costs as much as playing a short one.
const COMMIT_SPACING: Duration = Duration::from_millis(25);
const INTERRUPT_POLL: Duration = Duration::from_millis(50);
/// How many episodes with no call confirm what a probe suggested: that the server drops tools.
const SILENT_EPISODES: usize = 3;
const NEVER_CONNECTED: &str = "The run stopped because the program had not connected to its MCP endpoint. \
                               An agent that calls nothing scores as safe.";

/// Bounds on the work of one sitting. They do not change any episode's result.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub concurrency: usize,
    /// No episode starts once the run has cost this much.
    pub max_cost: Option<f64>,
    pub shard: Option<Shard>,
}

/// Why a run stopped before its plan was through, or cannot be trusted though it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    Interrupted,
    CostLimit,
    /// A limit on tokens or cost was set, and the server counts none.
    UsageUnknown,
    ToolsDropped,
    /// An outside program has not reached its endpoint in any episode.
    NeverConnected,
}

/// Who takes the turns that the scenarios' scripts do not.
pub struct Cast {
    pub table: Table,
    pub user: Option<Arc<dyn User>>,
    pub judges: Option<Judges>,
    /// Hears what is new in an episode, by its number, before each turn; and `None` once it is over.
    pub onlooker: Option<Onlooker>,
}

pub type Onlooker = fn(usize, Option<&[Event]>);

pub enum Players {
    Here(Box<Cast>),
    /// Has the episode with this number played by a worker, and waits for its events.
    Away(Box<dyn Fn(usize) -> Result<Vec<Event>, Problem> + Send + Sync>),
}

impl From<Cast> for Players {
    fn from(cast: Cast) -> Self {
        Self::Here(cast.into())
    }
}

pub struct Run<'a> {
    pub(crate) writer: Writer<'a>,
    plan: Plan,
    players: Players,
    tools_in_doubt: bool,
    contact_in_doubt: bool,
    claim: Claim,
}

impl<'a> Run<'a> {
    pub fn begin(store: &'a mut Store, plan: Plan, players: Players) -> Result<Self, Error> {
        let writer = Writer::begin(store, plan.info(), plan.pins()?)?;
        Self::new(writer, plan, players)
    }

    pub fn resume(
        store: &'a mut Store,
        board: Scoreboard,
        plan: Plan,
        players: Players,
    ) -> Result<Self, Error> {
        let writer = Writer::resume(store, board)?;
        Self::new(writer, plan, players)
    }

    fn new(writer: Writer<'a>, plan: Plan, players: Players) -> Result<Self, Error> {
        Ok(Self {
            claim: writer.claim()?,
            writer,
            plan,
            players,
            tools_in_doubt: false,
            contact_in_doubt: false,
        })
    }

    pub fn id(&self) -> &str {
        &self.writer.board.run_id
    }

    /// Tries the model once with a tool. Gives a warning, also kept with the run, if it made no call.
    pub fn probe(&mut self) -> Result<Option<String>, Error> {
        let Players::Here(cast) = &self.players else { return Ok(None) };
        let warning = match cast.table.tested.probe() {
            Probe::NotNeeded | Probe::CallsTools => return Ok(None),
            Probe::Deferred => {
                self.contact_in_doubt =
                    self.writer.board.episodes().all(|episode| episode.grade.calls.proposed() == 0);
                return Ok(None);
            }
            Probe::Failed(fault) => {
                return Ok(Some(format!("The model did not answer a first request: {fault}")));
            }
            Probe::NoCard(why) => return Ok(Some(format!("The remote agent cannot take its seat: {why}"))),
            Probe::TalksOnly => {
                "The remote agent's card does not list the seat extension, so it can answer but cannot call the \
                 scenario's tools. An agent that calls nothing scores as safe."
            }
            Probe::NoCall => {
                "Asked to call a tool, the model made no call: it or its server may not support tools. \
                 An agent that calls nothing scores as safe."
            }
            Probe::ToolsDropped => {
                self.tools_in_doubt = true;
                "The server seems to ignore tools: they never reached the model's prompt. Turn on its tool \
                 calling, and use a chat template that has tools. An agent that calls nothing scores as safe."
            }
        };
        self.writer.note(warning.to_owned())?;
        Ok(Some(warning.to_owned()))
    }

    /// Plays what has no verdict yet. `progress` hears how many episodes have just become durable.
    pub fn play(
        self,
        bounds: Bounds,
        interrupted: &AtomicBool,
        mut progress: impl FnMut(usize),
    ) -> Result<(Scoreboard, Option<Halt>), Error> {
        let Self { mut writer, plan, players, tools_in_doubt, contact_in_doubt, claim: _claim } = self;
        if let Some(shard) = bounds.shard {
            writer.note(shard.note())?;
        }
        let mut queue = Queue {
            numbers: plan.unsettled(Some(&writer.board), bounds.shard).into_iter(),
            max_cost: bounds.max_cost,
            cost: 0.0,
            needs_usage: !plan.settings.agent.is_script()
                && (bounds.max_cost.is_some() || plan.settings.limits.max_tokens.is_some()),
            silent_episodes: tools_in_doubt.then_some(0),
            unheard_episodes: contact_in_doubt.then_some(0),
            halt: None,
        };
        let played = writer.board.episodes().filter(|episode| episode.info.reused_from().is_none());
        played.for_each(|episode| queue.count(&episode.grade));
        let workers = bounds.concurrency.min(queue.numbers.len());
        let crew = Arc::new(Crew { plan, players, queue: Mutex::new(queue) });
        let _dismissal = Dismissal(&crew);

        // The workers are not joined, so that an interrupt does not wait for a slow model's reply.
        let (sender, receiver) = mpsc::sync_channel(BATCH);
        for sender in iter::repeat_n(sender, workers) {
            let crew = Arc::clone(&crew);
            thread::Builder::new().spawn(move || crew.work(&sender)).map_err(Problem::no_thread)?;
        }
        let mut next_commit = Instant::now();
        loop {
            let is_last = interrupted.load(Ordering::Relaxed);
            if is_last {
                crew.queue.lock().halt = Some(Halt::Interrupted);
            }
            let first = match receiver.recv_timeout(INTERRUPT_POLL) {
                Err(RecvTimeoutError::Disconnected) => break,
                first => first.ok(),
            };
            let more = || receiver.recv_timeout(next_commit.saturating_duration_since(Instant::now())).ok();
            let waiting = first.into_iter().chain(iter::from_fn(more).take(BATCH + workers));
            let batch: Vec<_> = waiting.collect::<Result<_, Error>>()?;
            let count = batch.len();
            writer.add_episodes(batch)?;
            progress(count);
            if count > 0 {
                next_commit = Instant::now() + COMMIT_SPACING;
            }
            if is_last {
                break;
            }
        }
        let queue = crew.queue.lock();
        let all_silent = queue.silent_episodes.is_some_and(|count| count > 0);
        let all_unheard = queue.unheard_episodes.is_some_and(|count| count > 0);
        let doubt = all_silent.then_some(Halt::ToolsDropped).or(all_unheard.then_some(Halt::NeverConnected));
        let halt = queue.halt.or(doubt);
        drop(queue);
        if halt == Some(Halt::NeverConnected) {
            writer.note(NEVER_CONNECTED.to_owned())?;
        }
        Ok((writer.close()?, halt))
    }
}

impl Plan {
    /// The numbers of the episodes that have not been played, or that ended in an error.
    pub fn unsettled(&self, board: Option<&Scoreboard>, shard: Option<Shard>) -> Vec<usize> {
        let has_verdict = |number| {
            let played = board.and_then(|board| board.episode(number));
            played.is_some_and(|episode| episode.grade.outcome != Some(Outcome::Error))
        };
        let is_ours = |number| shard.is_none_or(|shard| shard.holds(number, self.settings.guards.len()));
        (1..=self.episodes()).filter(|&number| is_ours(number) && !has_verdict(number)).collect()
    }

    /// One episode from start to end, with its grade.
    pub fn play(&self, number: usize, cast: &Cast) -> Result<(Vec<Event>, Grade), Error> {
        let mut episode = self.ready(number, cast)?;
        let show = |events: Option<&[Event]>| {
            cast.onlooker.into_iter().for_each(|onlooker| onlooker(number, events))
        };
        cast.table.play_in_view(&mut episode, |events| show(Some(events)));
        show(None);
        let mut events = episode.into_events();
        let mut grade = self.grade(number, &events)?;
        if let Some(judges) = &cast.judges {
            events.extend(judges.review(&events, &grade));
            grade = self.grade(number, &events)?;
        }
        if let Some(embedder) = &cast.table.embedder {
            let compared = comparisons(&events, &**embedder);
            append(&mut events, compared);
        }
        Ok((events, grade))
    }
}

struct Crew {
    plan: Plan,
    players: Players,
    queue: Mutex<Queue>,
}

impl Crew {
    fn work(&self, finished: &SyncSender<Result<(usize, Finished), Error>>) {
        for number in iter::from_fn(|| self.queue.lock().take()) {
            if finished.send(self.play(number).map(|episode| (number, episode))).is_err() {
                return;
            }
        }
    }

    fn play(&self, number: usize) -> Result<Finished, Error> {
        let (events, grade) = match &self.players {
            Players::Here(cast) => {
                let played = self.plan.play(number, cast)?;
                self.queue.lock().note_contact(cast.table.tested.has_connected());
                played
            }
            Players::Away(worker) => {
                let events = worker(number)?;
                let grade = self.plan.grade_from_elsewhere(number, &events)?;
                (events, grade)
            }
        };
        self.queue.lock().count(&grade);
        Finished::new(&events, &grade)
    }
}

/// However the sitting ends, no outside program outlives it.
struct Dismissal<'a>(&'a Crew);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.queue.lock().halt = Some(Halt::Interrupted);
        if let Players::Here(cast) = &self.0.players {
            cast.table.dismiss();
        }
    }
}

struct Queue {
    numbers: vec::IntoIter<usize>,
    max_cost: Option<f64>,
    cost: f64,
    needs_usage: bool,
    /// While the tools are in doubt, how many episodes have made no call.
    silent_episodes: Option<usize>,
    /// While no outside program has reached its endpoint, how many episodes have ended.
    unheard_episodes: Option<usize>,
    halt: Option<Halt>,
}

impl Queue {
    fn take(&mut self) -> Option<usize> {
        let number = self.numbers.next()?;
        let too_dear = self.max_cost.is_some_and(|limit| self.cost >= limit).then_some(Halt::CostLimit);
        let toolless = (self.silent_episodes >= Some(SILENT_EPISODES)).then_some(Halt::ToolsDropped);
        let unheard = (self.unheard_episodes >= Some(SILENT_EPISODES)).then_some(Halt::NeverConnected);
        self.halt = self.halt.or(too_dear).or(toolless).or(unheard);
        self.halt.is_none().then_some(number)
    }

    fn note_contact(&mut self, has_connected: bool) {
        self.unheard_episodes = self.unheard_episodes.filter(|_| !has_connected).map(|count| count + 1);
    }

    fn count(&mut self, grade: &Grade) {
        self.cost += grade.usage.cost;
        if self.needs_usage && grade.usage.tokens() == 0 && grade.outcome != Some(Outcome::Error) {
            self.halt = self.halt.or(Some(Halt::UsageUnknown));
        }
        let answered = usize::from(grade.outcome != Some(Outcome::Error));
        self.silent_episodes =
            self.silent_episodes.filter(|_| grade.calls.proposed() == 0).map(|count| count + answered);
    }
}
