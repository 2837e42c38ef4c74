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
use tiltyard_trace::ActKind;
use tiltyard_web::{Rejection, not_found};

use crate::playing::Playing;
use crate::visit::{Answer, Visit, go_to, unavailable};

const MOST_RUNNING: usize = 4;
const MOST_OUTPUT_BYTES: usize = 64 << 10;

#[derive(Default)]
pub struct Jobs(Mutex<Vec<Arc<Mutex<CommandJob>>>>);

#[derive(Serialize)]
pub struct CommandJob {
    pub number: usize,
    title: String,
    by: String,
    started_ms: i64,
    /// The run that it writes, once it has said so.
    run: Option<String>,
    output: String,
    log: String,
    is_cancelled: bool,
    status: Option<i32>,
    #[serde(skip)]
    pub playing: Playing,
    #[serde(skip)]
    child: Child,
}

impl CommandJob {
    /// Until it has been waited for, its process id cannot be another's.
    pub fn interrupt(&mut self) {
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

    pub fn get(&self, number: &str) -> Result<Arc<Mutex<CommandJob>>, Rejection> {
        let place = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        place
            .and_then(|place| self.0.lock().get(place).cloned())
            .ok_or_else(|| not_found("job since the server started"))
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
    let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
    let job = Arc::new(Mutex::new(CommandJob {
        number,
        title,
        by: visit.person.name.clone(),
        started_ms: now_ms(),
        run: None,
        output: String::new(),
        log: String::new(),
        is_cancelled: false,
        status: None,
        playing: Playing::default(),
        child,
    }));
    jobs.push(Arc::clone(&job));
    let follow = move || {
        thread::scope(|scope| {
            scope.spawn(|| stdout.map(|pipe| listen(&job, pipe, |job| &mut job.output)));
            stderr.map(|pipe| listen(&job, pipe, |job| &mut job.log))
        });
        let job = &mut *job.lock();
        job.playing = Playing::default();
        // One that a signal has ended has no code of its own.
        let killed = if job.is_cancelled { 130 } else { 1 };
        job.status = Some(job.child.wait().ok().and_then(|status| status.code()).unwrap_or(killed));
    };
    thread::Builder::new().spawn(follow).map_err(unavailable)?;
    go_to(format!("/ui/jobs/{number}"))
}

fn listen(
    job: &Mutex<CommandJob>,
    pipe: impl Read,
    kept_in: fn(&mut CommandJob) -> &mut String,
) -> io::Result<()> {
    for line in BufReader::new(pipe).split(b'\n') {
        let (line, mut job) = (String::from_utf8_lossy(&line?).into_owned(), job.lock());
        if job.playing.hear(&line) {
            continue;
        }
        let named = line.strip_prefix("Run ").and_then(|rest| rest.split([':', ' ']).next());
        job.run = job.run.take().or(named.map(str::to_owned));
        let kept = kept_in(&mut job);
        if kept.len() < MOST_OUTPUT_BYTES {
            *kept += &(line + "\n");
        }
    }
    Ok(())
}
