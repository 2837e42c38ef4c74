//! Undoing a real trace, last call first.
//!
//! Each attempt is a run of its own, whose subject is the trace. How far earlier attempts got is read from
//! those runs, so the ledger is all that a retry needs.

mod attempts;
mod deeds;
mod target;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use serde_json::json;
use tiltyard_guard::GuardSpec;
use tiltyard_input::Problem;
use tiltyard_runs::{Claim, Key, ROLLBACK, Store};
use tiltyard_trace::{Args, Body, Call, Choice, EpisodeId, RunKind, Step, ToolCall, ToolResult};

use self::attempts::{Attempt, call_id, skip_note};
use self::deeds::{Deed, Remedy};
use crate::{Gateway, Outcome, Session};

/// The undo of an overlay calls this, with its `id`. No server has it: whoever makes the calls must know it.
pub const UNDO_OVERLAY: &str = "tiltyard changes undo";

/// The door whose runs have the names of their servers as their subject.
pub const PROXY: &str = "proxy";
pub const BETWEEN_SERVERS: &str = ", ";

/// What the person who undoes it has decided, by step.
#[derive(Default)]
pub struct Decided {
    /// Leave these as they are, for good.
    pub skip: Vec<Step>,
    /// Undo these though they are in doubt.
    pub force: Vec<Step>,
}

/// One thing that the trace did, and what becomes of it.
#[derive(Serialize)]
pub struct Item {
    pub step: Step,
    pub tool: String,
    pub args: Args,
    pub status: Progress,
    pub undo: Option<Compensation>,
    /// Why it is not undone.
    pub reason: Option<String>,
}

#[derive(Clone, Serialize)]
pub struct Compensation {
    pub tool: String,
    pub args: Args,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    Pending,
    Undone,
    AlreadyUndone,
    /// The call that would undo it gave an error.
    Failed,
    /// Nobody knows whether it, or the call that undoes it, took effect.
    InDoubt,
    Irreversible,
    Skipped,
}

pub struct Rollback {
    pub trace: EpisodeId,
    /// Last first.
    pub items: Vec<Item>,
    /// The names of those that its calls went to, redacted. Empty where the record does not say.
    pub servers: Vec<String>,
    key: Key,
    home: PathBuf,
    newly_skipped: Vec<Step>,
    idempotent: Vec<Step>,
    claim: Claim,
}

impl Rollback {
    /// Changes nothing. With no `guard`, it goes by the one that the trace was recorded under.
    pub fn plan(
        home: &Path,
        name: &str,
        guard: Option<GuardSpec>,
        decided: &Decided,
    ) -> Result<Self, Problem> {
        let store = Store::open(home)?;
        let trace = target::find(&store, name)?;
        let servers = match store.info(&trace.run)?.map(|info| (info.kind, info.subject)) {
            Some((RunKind::Live { door }, subject)) if door == PROXY => {
                subject.split(BETWEEN_SERVERS).map(str::to_owned).collect()
            }
            _ => Vec::new(),
        };
        let claim = store.claim(&format!("rollback-{trace}"))?;
        let guard = guard.map_or_else(|| store.pins(&trace.run)?.guard(), Ok)?;
        let deeds = deeds::of(&trace, &store.revealed(&trace.to_string())?, &guard)?;
        let attempts = attempts::at(&store, &trace)?;

        let mut named = decided.skip.iter().chain(&decided.force);
        if let Some(step) = named.find(|&&step| deeds.iter().all(|deed| deed.step != step)) {
            let cause = format!("step {step} is no call that changed anything");
            return Err(Problem::new(&trace, cause, "`--dry-run` lists the steps"));
        }
        let is_idempotent = |deed: &&Deed| matches!(deed.remedy, Ok(Remedy { idempotent: true, .. }));
        let idempotent = deeds.iter().filter(is_idempotent).map(|deed| deed.step).collect();
        let is_open = |step: &Step| !matches!(attempts.get(step), Some(Attempt::Undone | Attempt::Skipped));
        let newly_skipped = decided.skip.iter().copied().filter(is_open).collect();
        let item = |deed: Deed| Item::new(attempts.get(&deed.step).copied(), deed, decided);
        let items = deeds.into_iter().map(item).collect();
        Ok(Self {
            trace,
            items,
            servers,
            key: store.key()?,
            home: home.to_owned(),
            newly_skipped,
            idempotent,
            claim,
        })
    }

    /// An undo that is sent to another server would change what the trace never touched, and count as done.
    pub fn check_server(&self, name: &str) -> Result<(), Problem> {
        let is_recorded =
            |name: &str| name.split(BETWEEN_SERVERS).all(|part| self.servers.iter().any(|it| it == part));
        if self.servers.is_empty() || is_recorded(name) || is_recorded(&self.key.redact(name)) {
            return Ok(());
        }
        let cause = format!("its calls went to `{}`, and not to `{name}`", self.servers.join("`, `"));
        let name = if let [only] = &*self.servers { only } else { "NAME" };
        let fix = format!(
            "give the command, address or file that the proxy had. If this is the same server with the same data, \
             add `--server-name {name}`, or call it so in the servers file"
        );
        Err(Problem::new(&self.trace, cause, fix))
    }

    /// The calls that it would make, up to the first step in doubt.
    pub fn calls(&self) -> impl Iterator<Item = &Compensation> {
        let reachable = self.items.iter().take_while(|item| item.status != Progress::InDoubt);
        reachable.filter(|item| item.status == Progress::Pending).filter_map(|item| item.undo.as_ref())
    }

    /// Whether nothing is left but what a person chose to leave.
    pub fn is_complete(&self) -> bool {
        use Progress::{AlreadyUndone, Skipped, Undone};
        self.items.iter().all(|item| matches!(item.status, Undone | AlreadyUndone | Skipped))
    }

    /// Stops at the first step that it cannot settle: undoing it later, after those before it, could bring
    /// back what they had undone. `make` fails when no answer came. Gives the trace that records this attempt.
    pub fn carry_out(
        &mut self,
        keep_raw_days: u16,
        interrupted: &AtomicBool,
        mut make: impl FnMut(&ToolCall) -> Result<ToolResult, Problem>,
    ) -> Result<Option<EpisodeId>, Problem> {
        if self.calls().next().is_none() && self.newly_skipped.is_empty() {
            return Ok(None);
        }
        let (gateway, session) =
            Gateway::for_operator(&self.home, ROLLBACK, self.trace.to_string(), keep_raw_days)?;
        for step in self.newly_skipped.drain(..) {
            session.tell(Body::Chose(Choice { chosen: skip_note(step), ..Choice::default() }));
        }
        // By now the attempt is on record, so whoever takes the claim later sees it.
        let mut make = |call: &ToolCall| match self.claim.is_held() {
            true => make(call),
            false => Err(Problem::new(
                "",
                "it was not sent, since the database lost this rollback's lock",
                "try again",
            )),
        };
        for item in &mut self.items {
            if item.status == Progress::Pending && !interrupted.load(Ordering::Relaxed) {
                item.undo(&session, self.idempotent.contains(&item.step), &mut make)?;
            }
            if matches!(item.status, Progress::Pending | Progress::Failed | Progress::InDoubt) {
                break;
            }
        }
        gateway.close().map(|()| Some(session.id().clone()))
    }
}

impl Item {
    fn new(attempt: Option<Attempt>, deed: Deed, decided: &Decided) -> Self {
        let Deed { step, tool, args, ended, remedy } = deed;
        let doubt = |why: &str| match decided.force.contains(&step) {
            true => (Progress::Pending, None),
            false => (Progress::InDoubt, Some(why.to_owned())),
        };
        let (status, reason) = match (attempt, &remedy) {
            (Some(Attempt::Undone), _) => (Progress::AlreadyUndone, None),
            (Some(Attempt::Skipped), _) => (Progress::Skipped, None),
            _ if decided.skip.contains(&step) => (Progress::Skipped, None),
            (_, Err(why)) if ended.is_none() => {
                (Progress::Irreversible, Some(format!("it may or may not have run, and {why}")))
            }
            (_, Err(why)) => (Progress::Irreversible, Some(why.clone())),
            (Some(Attempt::Unanswered), Ok(Remedy { idempotent: false, .. })) => {
                doubt("the call that undoes it was sent before, and no answer is on record")
            }
            (None, _) if ended.is_none() => doubt("it was let through, and no result is on record"),
            (None, Ok(remedy))
                if json!(remedy.call.args).to_string().contains(char::REPLACEMENT_CHARACTER) =>
            {
                doubt(
                    "what it would write holds U+FFFD, so the original was probably not UTF-8, and would be damaged",
                )
            }
            _ => (Progress::Pending, None),
        };
        Self { step, tool, args, status, undo: remedy.ok().map(|remedy| remedy.call), reason }
    }

    fn undo(
        &mut self,
        session: &Session,
        is_idempotent: bool,
        make: &mut impl FnMut(&ToolCall) -> Result<ToolResult, Problem>,
    ) -> Result<(), Problem> {
        let Some(Compensation { tool, args }) = self.undo.clone() else { return Ok(()) };
        let call = Call::Whole(ToolCall { id: call_id(self.step), tool, args });
        let call = match session.check_one(call, &AtomicBool::new(false)).outcome {
            Outcome::Run(call) => call,
            Outcome::Held { text, .. } | Outcome::Refused(text) => {
                (self.status, self.reason) = (Progress::Failed, Some(text));
                return Ok(());
            }
        };
        // Whatever the guard would take the tool to do, a retry must know that this was sent.
        session.commit()?;
        (self.status, self.reason) = match make(&call).map(|result| session.complete(&call.id, result)) {
            Ok(ToolResult { is_error: false, .. }) => (Progress::Undone, None),
            Ok(ToolResult { content, .. }) => (Progress::Failed, Some(content)),
            Err(problem) if is_idempotent => (Progress::Failed, Some(problem.cause)),
            Err(problem) => (Progress::InDoubt, Some(format!("no answer came: {}", problem.cause))),
        };
        session.commit()
    }
}
