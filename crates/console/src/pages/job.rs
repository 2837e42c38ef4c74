//! A job's progress, and cancelling it.

use serde_json::{Value, json};
use tiltyard_score::Outcome;
use tiltyard_trace::{ActKind, RunKind};

use super::episode::{markup, readable};
use super::runs::row;
use crate::playing::score_so_far;
use crate::visit::{Answer, Visit, go_to};

const EPISODES_SHOWN: usize = 10;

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
