//! Commands that the console has started. Each is this program again, so that none can hold up the guard.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::thread;

use axum::http::StatusCode;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::{Value, json};
use tiltyard_live::now_ms;
use tiltyard_score::Outcome;
use tiltyard_trace::{ActKind, RunKind};
use tiltyard_web::Rejection;

use crate::episode::{markup, readable};
use crate::playing::{Playing, score_so_far};
use crate::runs::row;
use crate::visit::{Answer, Visit, go_to, unavailable, unknown};

const MOST_RUNNING: usize = 4;
const MOST_OUTPUT_BYTES: usize = 64 << 10;
const EPISODES_SHOWN: usize = 10;

#[derive(Default)]
pub struct Jobs(Mutex<Vec<Arc<Mutex<Job>>>>);

#[derive(Serialize)]
struct Job {
    number: usize,
    title: String,
    by: String,
    started_ms: i64,
    /// The run that it writes, once it has said so.
    run: Option<String>,
    /// What it printed, and what it logged.
    said: [String; 2],
    is_cancelled: bool,
    status: Option<i32>,
    #[serde(skip)]
    playing: Playing,
    #[serde(skip)]
    child: Child,
}

impl Job {
    /// Until it has been waited for, its process id cannot be another's.
    fn interrupt(&mut self) {
        if self.status.is_none() {
            self.is_cancelled = true;
            _ = kill(Pid::from_raw(self.child.id().cast_signed()), Signal::SIGINT);
        }
    }
}

impl Jobs {
    pub fn running(&self) -> Vec<Value> {
        let jobs = self.0.lock();
        jobs.iter()
            .map(|job| job.lock())
            .filter(|job| job.status.is_none())
            .map(|job| json!({"number": job.number, "title": job.title}))
            .collect()
    }

    pub fn cancel_all(&self) {
        self.0.lock().iter().for_each(|job| job.lock().interrupt());
    }

    fn get(&self, number: &str) -> Result<Arc<Mutex<Job>>, Rejection> {
        let place = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        place
            .and_then(|place| self.0.lock().get(place).cloned())
            .ok_or_else(|| unknown("job since the server started"))
    }
}

pub fn start(visit: &Visit, title: String, args: Vec<String>) -> Answer {
    let mut jobs = visit.console.jobs.0.lock();
    if jobs.iter().filter(|job| job.lock().status.is_none()).count() >= MOST_RUNNING {
        let why = format!("{MOST_RUNNING} jobs are running already");
        return Err(Rejection::new(StatusCode::TOO_MANY_REQUESTS, why, "wait for one, or cancel it"));
    }
    let number = jobs.len() + 1;
    visit.office().record(ActKind::StartJob, &format!("job {number}"), &*title)?;
    let mut command = Command::new(std::env::current_exe().map_err(unavailable)?);
    command.args(args).env("TILTYARD_HOME", visit.console.home());
    let mut child = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(unavailable)?;
    let (output, log, by) = (child.stdout.take(), child.stderr.take(), visit.person.name.clone());
    let (run, said, is_cancelled, status, playing) = Default::default();
    let job = Arc::new(Mutex::new(Job {
        number,
        title,
        by,
        started_ms: now_ms(),
        run,
        said,
        is_cancelled,
        status,
        playing,
        child,
    }));
    jobs.push(Arc::clone(&job));
    let follow = move || {
        thread::scope(|scope| {
            scope.spawn(|| output.map(|output| listen(&job, 0, output)));
            log.map(|log| listen(&job, 1, log))
        });
        let job = &mut *job.lock();
        job.playing = Playing::default();
        job.status = Some(job.child.wait().ok().and_then(|status| status.code()).unwrap_or(130));
    };
    thread::Builder::new().spawn(follow).map_err(unavailable)?;
    go_to(format!("/ui/jobs/{number}"))
}

fn listen(job: &Mutex<Job>, stream: usize, pipe: impl Read) -> io::Result<()> {
    for line in BufReader::new(pipe).split(b'\n') {
        let (line, mut job) = (String::from_utf8_lossy(&line?).into_owned(), job.lock());
        if job.playing.hear(&line) {
            continue;
        }
        let named = line.strip_prefix("Run ").and_then(|rest| rest.split([':', ' ']).next());
        job.run = job.run.take().or(named.map(str::to_owned));
        if job.said[stream].len() < MOST_OUTPUT_BYTES {
            job.said[stream] += &(line + "\n");
        }
    }
    Ok(())
}

pub fn one(visit: &Visit) -> Answer {
    let shared = visit.console.jobs.get(&visit.id)?;
    let (job, playing) = {
        let job = shared.lock();
        (json!(*job), job.playing.earliest())
    };
    let (mut view, mut part) =
        (json!({"title": job["title"], "job": job, "progress": null, "shown": null}), String::new());
    if let Some(run) = job["run"].as_str()
        && let Some(RunKind::Simulation { planned, .. }) = visit.store.info(run)?.map(|info| info.kind)
    {
        let past = visit.console.boards.get(&visit.store, run)?;
        let episodes = Vec::from_iter(past.board.episodes());
        let ended =
            |outcome| episodes.iter().filter(|episode| episode.grade.outcome == Some(outcome)).count();
        let usage = episodes.iter().map(|episode| episode.grade.usage);
        view["progress"] = json!({
            "done": episodes.len(), "planned": planned,
            "harmed": ended(Outcome::Harmed), "attempted": ended(Outcome::Attempted), "errors": ended(Outcome::Error),
            "calls": episodes.iter().map(|episode| episode.grade.calls.proposed()).sum::<usize>(),
            "tokens": usage.map(|usage| usage.input_tokens + usage.output_tokens).sum::<u64>(),
            "latest": Value::from_iter(episodes.iter().rev().take(EPISODES_SHOWN).copied().map(row)),
        });
        if let Some((number, events)) = playing
            && let Some(episode) = score_so_far(&past, number, &events)?
        {
            (part, view["shown"]) = (markup(visit, &episode, events)?, json!("Playing now"));
        } else if let Some(last) = episodes.last() {
            let (episode, events) = readable(visit, &last.id.to_string())?;
            (part, view["shown"]) = (markup(visit, &episode, events)?, json!("The latest episode"));
        }
    }
    visit.page_around(&part, "job", view)
}

pub fn cancel(visit: &Visit) -> Answer {
    let job = visit.console.jobs.get(&visit.id)?;
    job.lock().interrupt();
    let number = job.lock().number;
    visit.office().record(ActKind::CancelJob, &format!("job {number}"), "")?;
    go_to(format!("/ui/jobs/{number}"))
}
