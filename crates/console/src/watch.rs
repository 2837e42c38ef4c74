//! Keeping the survey current, and telling the webhook of each health alert once.

use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use serde_json::json;
use tiltyard_input::{Problem, printable};
use tiltyard_live::{now_ms, post_notice};
use tiltyard_oversight::Health;
use tiltyard_runs::Store;

use crate::Console;
use crate::reports::survey;

const EVERY: Duration = Duration::from_secs(60);
const TOPIC: &str = "health alert";
/// An alert stands for a week.
const REMEMBERED: Duration = Duration::from_hours(30 * 24);

pub fn start(console: &Arc<Console>, webhook: Option<String>) -> io::Result<()> {
    let console = Arc::downgrade(console);
    let watch = move || {
        while let Some(looked) = console.upgrade().map(|console| look(&console, webhook.as_deref())) {
            if let Err(problem) = looked {
                eprintln!("warning: health alerts are delayed: {}", printable(&problem.cause));
            }
            thread::sleep(EVERY);
        }
    };
    thread::Builder::new().spawn(watch).map(drop)
}

fn look(console: &Console, webhook: Option<&str>) -> Result<(), Problem> {
    let alerts = Health::of(&*survey(console, &Store::open(console.home())?)?, now_ms(), 0, |_| true).alerts;
    for (url, alert) in webhook.into_iter().flat_map(|url| alerts.iter().map(move |alert| (url, alert))) {
        let name = json!([alert.agent, alert.measure, alert.week]).to_string();
        if console.state().noted::<bool>(TOPIC, &name)?.is_none() {
            let notice = json!({"event": "health.alert", "text": format!("Agent {}. {}", alert.agent, alert.text), "alert": alert});
            post_notice(url, &notice).map_err(|why| Problem::new("", why, "check the webhook"))?;
            console.state().note(TOPIC, &name, &true, Some(REMEMBERED))?;
        }
    }
    Ok(())
}
