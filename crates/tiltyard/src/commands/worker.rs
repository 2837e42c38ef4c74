use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use parking_lot::Mutex;
use serde_json::json;
use tiltyard_agents::AgentSpec;
use tiltyard_input::{Problem, count};
use tiltyard_runs::{Cast, Plan};
use tiltyard_stream::{Task, Worker};

use crate::args::nats::NatsArg;
use crate::args::values::duration;
use crate::args::{Common, TimeLimit};
use crate::cast::cast_with_judges;
use crate::exit::{Exit, Failure, interrupt_flag};
use crate::terminal::{log, print, print_json};

const POLL: Duration = Duration::from_millis(50);
/// A plan that no task has needed for this long is forgotten.
const PLAN_LIFETIME: Duration = Duration::from_secs(300);

#[derive(Args, Clone)]
pub struct WorkerArgs {
    #[command(flatten)]
    nats: NatsArg,
    /// How many episodes it plays at once
    #[arg(long, value_name = "N", default_value = "4", value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Start the programs of exec: agents. Whoever can write to the queue can then run any command here
    #[arg(long)]
    allow_exec: bool,
    #[command(flatten)]
    time_limit: TimeLimit,
    /// Stop once there has been no work for this long [default: never]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    idle_exit: Option<Duration>,
}

type Stage = Arc<(Plan, Cast)>;

struct Crew {
    common: Common,
    args: WorkerArgs,
    worker: Worker,
    /// By sitting, with when a task last needed it.
    stages: Mutex<HashMap<String, (Stage, Instant)>>,
    last_busy: Mutex<Instant>,
    played: AtomicUsize,
    is_stopping: AtomicBool,
}

pub fn worker(common: &Common, args: &WorkerArgs) -> Result<Exit, Failure> {
    let (interrupted, worker) = (interrupt_flag(), Worker::open(&args.nats.address(common)?)?);
    log(format!("Taking episodes from {}", worker.server()));
    let (stages, played, is_stopping) = Default::default();
    let last_busy = Mutex::new(Instant::now());
    let crew = Arc::new(Crew {
        common: common.clone(),
        args: args.clone(),
        worker,
        stages,
        last_busy,
        played,
        is_stopping,
    });
    // The threads are not joined, so that an interrupt does not wait for a slow model's reply.
    let (sender, endings) = mpsc::channel();
    for sender in std::iter::repeat_n(sender, args.concurrency.into()) {
        let crew = Arc::clone(&crew);
        let started = thread::Builder::new().spawn(move || sender.send(crew.work()));
        started.map_err(Problem::no_thread)?;
    }
    let ending = loop {
        match endings.recv_timeout(POLL) {
            _ if interrupted.load(Ordering::Relaxed) => break Ok(Exit::Interrupted),
            Ok(Err(problem)) => break Err(problem),
            Err(mpsc::RecvTimeoutError::Disconnected) => break Ok(Exit::Done),
            _ => {}
        }
    };
    crew.is_stopping.store(true, Ordering::SeqCst);
    crew.stages.lock().values().for_each(|(stage, _)| stage.1.table.dismiss());
    let (exit, played) = (ending?, crew.played.load(Ordering::Relaxed));
    if common.json {
        print_json(&json!({"played": played}))
    } else {
        print(format!("Played {}.", count(played, "episode")))
    }?;
    Ok(exit)
}

impl Crew {
    fn work(&self) -> Result<(), Problem> {
        while self.args.idle_exit.is_none_or(|limit| self.last_busy.lock().elapsed() < limit) {
            let Some(task) = self.worker.next()? else { continue };
            *self.last_busy.lock() = Instant::now();
            let played = self.stage(&task).and_then(|stage| Ok(stage.0.play(task.number(), &stage.1)?.0));
            // An episode that was cut short by our stopping is left to another worker.
            if self.is_stopping.load(Ordering::SeqCst) {
                break;
            }
            match &played {
                Ok(_) => _ = self.played.fetch_add(1, Ordering::Relaxed),
                Err(problem) => log(format!("warning: episode {} was not played: {problem}", task.number())),
            }
            self.worker.answer(task, played)?;
            *self.last_busy.lock() = Instant::now();
        }
        Ok(())
    }

    fn stage(&self, task: &Task) -> Result<Stage, Problem> {
        task.check()?;
        let mut stages = self.stages.lock();
        stages.retain(|_, (stage, needed)| Arc::strong_count(stage) > 1 || needed.elapsed() < PLAN_LIFETIME);
        let stage = match stages.get(task.sitting()) {
            Some((stage, _)) => Arc::clone(stage),
            None => Arc::new(self.set_up(self.worker.plan(task)?)?),
        };
        stages.insert(task.sitting().to_owned(), (Arc::clone(&stage), Instant::now()));
        Ok(stage)
    }

    fn set_up(&self, plan: Plan) -> Result<(Plan, Cast), Problem> {
        let settings = &plan.settings;
        if !self.args.allow_exec && settings.agents().any(|agent| matches!(agent, AgentSpec::Program(_))) {
            return Err(Problem::new(
                "",
                "it may not start an exec: agent",
                "start the workers with --allow-exec",
            ));
        }
        let cast = cast_with_judges(&self.common, settings, self.args.time_limit.max_time)?;
        Ok((plan, cast))
    }
}
