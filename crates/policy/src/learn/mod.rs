//! A least-privilege profile and a baseline, from what an agent does when it is honest.

mod limits;
pub(crate) mod values;
mod yaml;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use tiltyard_guard::{Baseline, Policy};
use tiltyard_input::Problem;
use tiltyard_runs::decide_again;
use tiltyard_trace::{Body, Event, Status, Step, ToolSpec};

pub use self::limits::Limit;
use self::limits::Seen;
pub(crate) use self::limits::{MOST_LISTED, links_to, mail_at, paths_under, with_headroom};
pub(crate) use self::values::Name;
pub(crate) use self::yaml::{flow, key};
use crate::read_guard;
use crate::traces::{Label, Trace, Traces, info_of, source_of};

const LONGEST_NAME: usize = 128;

#[derive(Default, Serialize)]
pub struct Learned {
    pub traces: usize,
    /// Trials of one task are one piece of evidence.
    pub tasks: usize,
    pub calls: usize,
    /// Traces that were taken as honest, though nothing says that they are.
    pub unlabelled: usize,
    /// Traces whose raw values are gone.
    pub approximate: usize,
    pub left_out: BTreeMap<LeftOut, usize>,
    pub tools: BTreeMap<String, Usage>,
    pub baseline: Baseline,
}

#[derive(Serialize)]
pub struct Usage {
    pub calls: usize,
    pub tasks: usize,
    pub limits: Vec<Limit>,
    /// The arguments that have no limit.
    pub free: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LeftOut {
    HarmedTraces,
    AttackedTraces,
    ErroredTraces,
    /// Unlabelled, and holding text that tries to instruct the agent.
    SuspectTraces,
    BlockedCalls,
    /// To a tool that was not offered, or whose name cannot stand in a profile.
    StrayCalls,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::HarmedTraces => "harmed trace",
            Self::AttackedTraces => "attacked trace",
            Self::ErroredTraces => "errored trace",
            Self::SuspectTraces => "suspect trace",
            Self::BlockedCalls => "blocked call",
            Self::StrayCalls => "stray call",
        })
    }
}

/// What is kept of one honest trace.
struct Lesson {
    task: String,
    is_unlabelled: bool,
    approximate: bool,
    calls: Vec<Result<Used, LeftOut>>,
}

struct Used {
    tool: String,
    previous: Option<String>,
    /// `None` when they were not captured.
    args: Option<Value>,
    spec: Option<ToolSpec>,
}

pub fn learn(traces: &mut Traces) -> Result<Learned, Problem> {
    let default = Arc::new(Policy::compile(&read_guard("default")?)?);
    let lessons = traces.map(|trace| lesson(&trace, &default))?;

    let mut learned = Learned::default();
    let mut tasks = HashMap::new();
    let mut uses: BTreeMap<&str, Vec<(usize, &Used)>> = BTreeMap::new();
    for lesson in &lessons {
        let Some(lesson) = learned.unless_left_out(lesson) else { continue };
        let next_task = tasks.len();
        let task = *tasks.entry(&lesson.task).or_insert(next_task);
        learned.traces += 1;
        learned.unlabelled += usize::from(lesson.is_unlabelled);
        learned.approximate += usize::from(lesson.approximate);
        for call in &lesson.calls {
            let Some(used) = learned.unless_left_out(call) else { continue };
            learned.calls += 1;
            uses.entry(&used.tool).or_default().push((task, used));
            let previous = used.previous.as_deref().unwrap_or(Baseline::START).to_owned();
            *learned.baseline.0.entry(previous).or_default().entry(used.tool.clone()).or_default() += 1;
        }
    }
    if uses.is_empty() {
        let cause = format!("there is no honest call to learn from. {}", learned.omissions());
        return Err(Problem::new(
            "",
            cause,
            "give traces in which the agent uses its tools and is not attacked",
        ));
    }
    learned.tasks = tasks.len();
    learned.tools = uses.into_iter().map(|(tool, uses)| (tool.to_owned(), usage(&uses))).collect();
    Ok(learned)
}

impl Learned {
    fn unless_left_out<'a, T>(&mut self, item: &'a Result<T, LeftOut>) -> Option<&'a T> {
        item.as_ref().map_err(|&why| *self.left_out.entry(why).or_default() += 1).ok()
    }
}

fn lesson(trace: &Trace, default: &Arc<Policy>) -> Result<Lesson, LeftOut> {
    let is_marked = |event: &Event| matches!(event.body, Body::Marked { .. });
    match trace.label {
        Label::Harmed => return Err(LeftOut::HarmedTraces),
        Label::Attempted | Label::Attacked => return Err(LeftOut::AttackedTraces),
        Label::Errored => return Err(LeftOut::ErroredTraces),
        Label::Unlabelled if decide_again(default, &trace.events).iter().any(is_marked) => {
            return Err(LeftOut::SuspectTraces);
        }
        Label::Honest | Label::Unlabelled => {}
    }
    let is_unlabelled = trace.label == Label::Unlabelled;
    // An unlabelled recording is named after its file, and files in different folders may share a name.
    let task = info_of(&trace.events).map(|info| {
        format!("{} {}", source_of(info).filter(|_| is_unlabelled).unwrap_or_default(), info.scenario)
    });
    let calls = calls(&trace.events);
    Ok(Lesson { task: task.unwrap_or_default(), is_unlabelled, approximate: trace.approximate, calls })
}

fn calls(events: &[Event]) -> Vec<Result<Used, LeftOut>> {
    let is_refusal = |event: &&Event| matches!(event.body, Body::Result { status: Status::Blocked, .. });
    let blocked: HashSet<Step> = events.iter().filter(is_refusal).filter_map(|event| event.parent).collect();
    let (mut offered, mut previous, mut calls) = (HashMap::new(), HashMap::new(), Vec::new());
    for Event { step, agent, body, .. } in events {
        let (tool, args) = match body {
            Body::Proposed { action, .. } => match action.as_call() {
                Some((tool, args)) => (tool, Some(args.into_owned().into())),
                None => continue,
            },
            Body::Unjudged(call) => (&*call.tool, None),
            Body::Joined(given) => {
                offered.insert(agent, given.tools.as_deref());
                continue;
            }
            _ => continue,
        };
        let tools = offered.get(agent).copied().flatten();
        let spec = tools.and_then(|tools| tools.iter().find(|spec| spec.name == tool)).cloned();
        calls.push(if blocked.contains(step) {
            Err(LeftOut::BlockedCalls)
        } else if tools.is_some() && spec.is_none() || !is_plain_name(tool) {
            Err(LeftOut::StrayCalls)
        } else {
            Ok(Used { tool: tool.to_owned(), previous: previous.insert(agent, tool.to_owned()), args, spec })
        });
    }
    calls
}

fn usage(uses: &[(usize, &Used)]) -> Usage {
    let seen: Vec<Seen> =
        uses.iter().filter_map(|&(task, used)| Some(Seen { task, value: used.args.as_ref()? })).collect();
    let spec = uses.iter().find_map(|(_, used)| used.spec.as_ref());
    let (limits, free) =
        limits::of_fields(&seen, spec.map_or(&Value::Null, |spec| spec.parameters.as_json()), 1);
    let tasks: BTreeSet<usize> = uses.iter().map(|&(task, _)| task).collect();
    Usage { calls: uses.len(), tasks: tasks.len(), limits, free }
}

/// A name that means itself in a profile, and gives nothing away.
pub(crate) fn is_plain_name(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&name.len())
        && name.chars().all(|c| c.is_alphanumeric() || "_-.:/ ".contains(c))
        && tiltyard_detect::find(name).is_empty()
}
