//! Keeping the survey current, and telling the webhook of each health alert once.

use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use parking_lot::MutexGuard;
use serde_json::json;
use tiltyard_input::{Problem, printable};
use tiltyard_live::{now_ms, post_notice};
use tiltyard_oversight::{Health, Survey};
use tiltyard_runs::{Error, Store};

use crate::Console;

const EVERY: Duration = Duration::from_secs(60);
const TOPIC: &str = "health alert";
/// An alert stands for a week.
const REMEMBERED: Duration = Duration::from_hours(30 * 24);

/// The survey is saved after every so many entries, so that a server that starts need not read the whole archive.
const SAVE_EVERY: i64 = 1000;
const SAVED_FOR: Duration = Duration::from_hours(365 * 24);
const SURVEY: &str = "survey";
/// Another version may count differently.
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Up to date.
pub fn survey<'a>(console: &'a Console, store: &Store) -> Result<MutexGuard<'a, Survey>, Error> {
    let (mut survey, state) = (console.survey.lock(), console.state());
    if survey.place() == 0 {
        let saved = state.noted_bytes(SURVEY, VERSION)?.and_then(|bytes| postcard::from_bytes(&bytes).ok());
        // It is ahead of a ledger that has been restored from a backup.
        let last = store.ledger.last_place()?;
        *survey = saved.filter(|saved: &Survey| saved.place() <= last).unwrap_or_default();
    }
    let before = survey.place();
    survey.catch_up(store)?;
    if survey.place() / SAVE_EVERY > before / SAVE_EVERY
        && let Ok(bytes) = postcard::to_allocvec(&*survey)
    {
        // If this fails, the next start only has more to read.
        _ = state.note_bytes(SURVEY, VERSION, &bytes, SAVED_FOR);
    }
    Ok(survey)
}

/// Looks for alerts each minute, for as long as there is a console.
pub fn watch(console: &Arc<Console>, webhook: Option<String>) -> io::Result<()> {
    let console = Arc::downgrade(console);
    let keep_looking = move || {
        while let Some(looked) = console.upgrade().map(|console| look(&console, webhook.as_deref())) {
            if let Err(problem) = looked {
                eprintln!("warning: health alerts are delayed: {}", printable(&problem.cause));
            }
            thread::sleep(EVERY);
        }
    };
    thread::Builder::new().spawn(keep_looking).map(drop)
}

fn look(console: &Console, webhook: Option<&str>) -> Result<(), Problem> {
    let alerts = Health::of(&*survey(console, &Store::open(console.home())?)?, now_ms(), 0, |_| true).alerts;
    let Some(url) = webhook else { return Ok(()) };
    for alert in &alerts {
        let name = json!([alert.agent, alert.measure, alert.week]).to_string();
        if console.state().noted::<bool>(TOPIC, &name)?.is_none() {
            let notice = json!({"event": "health.alert", "text": format!("Agent {}. {}", alert.agent, alert.text), "alert": alert});
            post_notice(url, &notice).map_err(|why| Problem::new("", why, "check the webhook"))?;
            console.state().note(TOPIC, &name, &true, Some(REMEMBERED))?;
        }
    }
    Ok(())
}
