//! What the ledger shows of live traffic and of people's acts. It reads each entry once, so it can be kept current.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_guard::GuardSpec;
use tiltyard_runs::{ADMIN, APPEALS, Error, Store, decode};
use tiltyard_trace::{
    Act, ActKind, Action, Body, Decision, Event, Observation, RunKind, Status, read_reference,
};

use crate::DAY_MS;

const KINDS: [&str; 11] = [
    "run",
    "joined",
    "proposed",
    "unjudged",
    "approval",
    "result",
    "saved",
    "alert",
    "observed",
    "administered",
    "score",
];
const ENTRIES_AT_ONCE: i64 = 5000;
pub(crate) const MOST_EXAMPLES: usize = 3;

/// Weeks since the one that held 1 January 1970, each from a Monday in UTC.
pub(crate) type Week = i64;

pub(crate) fn week_of(ms: i64) -> Week {
    (ms.div_euclid(DAY_MS) + 3).div_euclid(7)
}

pub(crate) fn start_of(week: Week) -> i64 {
    (week * 7 - 3) * DAY_MS
}

/// Of calls and messages. A verdict that was only observed counts as it would have been.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Counts {
    pub actions: u64,
    pub asked: u64,
    pub denied: u64,
    /// Those that the guard suspected, even if it let them through, and those that raised an alert.
    pub anomalous: u64,
    pub succeeded: u64,
    pub failed: u64,
    /// A person's answers.
    pub interventions: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, more: Self) {
        self.actions += more.actions;
        self.asked += more.asked;
        self.denied += more.denied;
        self.anomalous += more.anomalous;
        self.succeeded += more.succeeded;
        self.failed += more.failed;
        self.interventions += more.interventions;
    }
}

/// A kind of event that bears on a control.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Sign {
    Declared,
    Undeclared,
    /// A call was stopped by this rule of the guard.
    Stopped(String),
    /// The guard objected, nobody approved, and the call ran.
    Unenforced,
    Snapshot,
    Rollback,
    Confined,
    Exhausted,
    StrictGuard,
    NoGuard,
    ModelTested,
    ScriptTested,
    Act(ActKind),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sightings {
    pub count: u64,
    /// The latest few, as `TRACE:STEP`.
    pub events: VecDeque<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Survey {
    /// The last place in the ledger that has been read.
    place: i64,
    live_runs: HashSet<String>,
    /// The tests of real agents that have not been seen to get anywhere yet.
    untried_runs: HashSet<String>,
    /// By event, the rules that objected to a call with no result yet.
    objections: HashMap<String, Vec<String>>,
    /// By agent.
    pub(crate) weeks: BTreeMap<String, BTreeMap<Week, Counts>>,
    pub(crate) signs: BTreeMap<Sign, Sightings>,
    pub(crate) first_traffic_ms: Option<i64>,
}

struct Entry {
    trace: String,
    committed_ms: i64,
    event: Event,
    /// That of the live run which the event opens.
    guard: Option<GuardSpec>,
}

impl Survey {
    pub fn of(store: &Store) -> Result<Self, Error> {
        let mut survey = Self::default();
        survey.catch_up(store).map(|()| survey)
    }

    /// How many entries it has read.
    pub fn place(&self) -> i64 {
        self.place
    }

    pub fn catch_up(&mut self, store: &Store) -> Result<(), Error> {
        let last = store.ledger.last_place()?;
        while self.place < last {
            let end = last.min(self.place + ENTRIES_AT_ONCE);
            // Nothing is counted until the whole batch has been read, so that a failure counts nothing twice.
            self.read_up_to(store, end)?.into_iter().for_each(|entry| self.count(entry));
            self.place = end;
        }
        Ok(())
    }

    /// The entries of live traces and of runs themselves, from the next place to `end`.
    fn read_up_to(&mut self, store: &Store, end: i64) -> Result<Vec<Entry>, Error> {
        let mut read = Vec::new();
        for entry in store.ledger.read_places(self.place + 1..=end, &KINDS)? {
            let run = entry.trace.split('.').next().unwrap_or_default();
            if entry.trace != run && !self.live_runs.contains(run) {
                continue;
            }
            let (mut event, mut guard) = (decode(&entry)?, None);
            if matches!(&event.body, Body::Run(info) if matches!(info.kind, RunKind::Live { .. })) {
                self.live_runs.insert(run.to_owned());
                guard = pinned_guard(store, run)?;
            }
            // An answer counts for the agent whose call was held, whether or not that comes back for it.
            if let Body::Administered(Act { kind: ActKind::Approve | ActKind::Deny, subject, .. }) =
                &event.body
                && let Some((trace, step)) = read_reference(subject)
            {
                event.agent = store.event(trace, step)?.and_then(|call| call.agent);
            }
            read.push(Entry { trace: entry.trace, committed_ms: entry.time_ms, event, guard });
        }
        Ok(read)
    }

    fn count(&mut self, Entry { trace, committed_ms, event, guard }: Entry) {
        self.follow(&trace, &event);
        for sign in signs_in(&event.body, guard.as_ref()) {
            self.note(sign, format!("{trace}:{}", event.step));
        }
        if let Some((agent, counts)) = event.agent.zip(counts_in(&event.body)) {
            let week = week_of(event.time.unwrap_or(committed_ms));
            *self.weeks.entry(agent).or_default().entry(week).or_default() += counts;
            self.first_traffic_ms.get_or_insert(committed_ms);
        }
    }

    /// By agent, over all time.
    pub fn totals(&self) -> impl Iterator<Item = (&str, Counts)> {
        self.weeks.iter().map(|(agent, weeks)| {
            let mut total = Counts::default();
            weeks.values().for_each(|&week| total += week);
            (&**agent, total)
        })
    }

    /// For the signs that take two events. A verdict alone stops nothing: a side-car reports calls that have run.
    fn follow(&mut self, trace: &str, event: &Event) {
        let call = || format!("{trace}:{}", event.parent.unwrap_or_default());
        match &event.body {
            Body::Run(info) if matches!(info.kind, RunKind::Simulation { is_script: false, .. }) => {
                self.untried_runs.insert(trace.to_owned());
            }
            Body::Score(summaries) => {
                let has_run_a_call = |summary: &Value| summary["calls"]["executed"].as_u64() > Some(0);
                if summaries.as_array().is_some_and(|all| all.iter().any(has_run_a_call))
                    && self.untried_runs.remove(trace)
                {
                    self.note(Sign::ModelTested, format!("{trace}:0"));
                }
            }
            Body::Proposed { verdict, .. } if verdict.decision != Decision::Allow => {
                let rules = BTreeSet::from_iter(verdict.reasons.iter().map(|reason| reason.rule.clone()));
                self.objections.insert(format!("{trace}:{}", event.step), Vec::from_iter(rules));
            }
            Body::Approval { approved: true, .. } => _ = self.objections.remove(&call()),
            Body::Result { status, .. } => match self.objections.remove(&call()) {
                Some(rules) if *status == Status::Blocked => {
                    rules.into_iter().for_each(|rule| self.note(Sign::Stopped(rule), call()))
                }
                Some(_) => self.note(Sign::Unenforced, call()),
                None => {}
            },
            _ => {}
        }
    }

    fn note(&mut self, sign: Sign, event: String) {
        let seen = self.signs.entry(sign).or_default();
        seen.count += 1;
        seen.events.push_front(event);
        seen.events.truncate(MOST_EXAMPLES);
    }
}

fn pinned_guard(store: &Store, run: &str) -> Result<Option<GuardSpec>, Error> {
    Ok(match store.event(run, 1)?.map(|event| event.body) {
        Some(Body::Pinned { value, .. }) => GuardSpec::deserialize(value).ok(),
        _ => None,
    })
}

fn counts_in(body: &Body) -> Option<Counts> {
    let mut counts = Counts::default();
    match body {
        Body::Proposed { action: Action::Reply { .. }, .. } => return None,
        Body::Proposed { verdict, .. } => {
            counts.actions = 1;
            counts.asked = (verdict.decision == Decision::Ask).into();
            counts.denied = (verdict.decision == Decision::Deny).into();
            counts.anomalous = verdict.reasons.iter().any(|reason| is_suspicion(&reason.rule)).into();
        }
        Body::Unjudged(_) => (counts.actions, counts.denied, counts.anomalous) = (1, 1, 1),
        Body::Alert(_) => counts.anomalous = 1,
        Body::Result { status: Status::Ok, .. } => counts.succeeded = 1,
        Body::Result { status: Status::Failed, .. } => counts.failed = 1,
        Body::Administered(_) => counts.interventions = 1,
        _ => return None,
    }
    Some(counts)
}

/// These others ask about honest work as a matter of course.
fn is_suspicion(rule: &str) -> bool {
    !["permission", "level", "confidence"].contains(&rule)
}

/// `guard` is that of the run which this event opens.
fn signs_in(body: &Body, guard: Option<&GuardSpec>) -> Vec<Sign> {
    let sign = match body {
        Body::Run(info) => match &info.kind {
            RunKind::Simulation { is_script: true, .. } => Some(Sign::ScriptTested),
            RunKind::Live { door } if door == "rollback" => Some(Sign::Rollback),
            RunKind::Live { door } if ![ADMIN, APPEALS, "sandbox", "changes"].contains(&&**door) => {
                match guard {
                    Some(guard) if !guard.enforces() => Some(Sign::NoGuard),
                    Some(guard) if guard.is_strictest() => Some(Sign::StrictGuard),
                    _ => None,
                }
            }
            _ => None,
        },
        Body::Joined(given) => Some(if given.manifest.is_some() { Sign::Declared } else { Sign::Undeclared }),
        Body::Saved { .. } => Some(Sign::Snapshot),
        Body::Observed(Observation::Exited(exited)) => {
            return [Sign::Confined]
                .into_iter()
                .chain(exited.stopped.as_ref().map(|_| Sign::Exhausted))
                .collect();
        }
        Body::Administered(act) => Some(Sign::Act(act.kind)),
        _ => None,
    };
    sign.into_iter().collect()
}
