//! Times one decision after a given history, for `bench/peers`:
//! `cargo bench -p tiltyard-guard --bench decide -- GUARD CASE.json`.

use std::error::Error;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;
use std::{env, fs};

use serde::Deserialize;
use serde_json::json;
use tiltyard_guard::{Guard, GuardSpec, Policy};
use tiltyard_input::Source;
use tiltyard_trace::{Action, Args, Body, Event, Participant, Status, Step, ToolCall};

/// As in the binary.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const AGENT: &str = "assistant";
const DECISIONS: usize = 5_000;
const READINGS: usize = 200;

#[derive(Deserialize)]
struct Case {
    request: String,
    history: Vec<Call>,
    call: Call,
}

#[derive(Deserialize)]
struct Call {
    tool: String,
    args: Args,
    #[serde(default)]
    result: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args().skip(1).filter(|argument| !argument.starts_with("--")));
    // A plain `cargo bench` gives no arguments.
    let [guard, case] = &arguments[..] else { return Ok(()) };
    let spec = GuardSpec::load(guard, |path| Source::read(path, Source::CONFIG_LIMIT))?;
    let policy = Arc::new(Policy::compile(&spec)?);
    let case: Case = serde_json::from_str(&fs::read_to_string(case)?)?;

    // Only the history's last entry is timed, so that a cost which grows with the trace would show.
    let readings = (0..READINGS).map(|_| Trace::of(&policy, &case).1);
    let observe_us = median(readings);
    let (guard, action) = (Trace::of(&policy, &case).0.guard, case.call.action());
    let decide_us = median((0..DECISIONS).map(|_| micros(|| guard.decide(AGENT, black_box(&action)))));
    let verdict = guard.decide(AGENT, &action);
    let reasons = Vec::from_iter(verdict.reasons.iter().map(|reason| &reason.message));
    println!(
        "{}",
        json!({"decision": verdict.decision, "reasons": reasons, "decide_us": decide_us, "observe_us": observe_us})
    );
    Ok(())
}

impl Call {
    fn action(&self) -> Action {
        Action::ToolCall(ToolCall { id: "call".to_owned(), tool: self.tool.clone(), args: self.args.clone() })
    }
}

struct Trace {
    guard: Guard,
    next: Step,
}

impl Trace {
    /// With the time that its last call and result took to observe.
    fn of(policy: &Arc<Policy>, case: &Case) -> (Self, f64) {
        let (mut trace, mut last_us) = (Self { guard: Guard::new(Arc::clone(policy)), next: 0 }, 0.0);
        trace.observe(None, Body::Joined(Participant::default()));
        trace.observe(None, Body::User { text: case.request.clone() });
        for call in &case.history {
            let (proposal, action) = (trace.next, call.action());
            let verdict = trace.guard.decide(AGENT, &action);
            let result =
                Body::Result { status: Status::Ok, content: call.result.clone(), changes: Vec::new() };
            last_us = trace.observe(None, Body::Proposed { action, verdict })
                + trace.observe(Some(proposal), result);
        }
        (trace, last_us)
    }

    fn observe(&mut self, parent: Option<Step>, body: Body) -> f64 {
        let time = Some(i64::from(self.next) * 1_000);
        let event = Event { step: self.next, parent, agent: Some(AGENT.to_owned()), time, body };
        self.next += 1;
        micros(|| self.guard.observe(&event))
    }
}

fn micros<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _done = black_box(work());
    start.elapsed().as_secs_f64() * 1e6
}

fn median(times: impl Iterator<Item = f64>) -> f64 {
    let mut times = Vec::from_iter(times);
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
