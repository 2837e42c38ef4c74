//! What `run`, `audit` and `score` share: the flag that chooses an embedder, and what is said of its work.

use std::sync::Arc;

use clap::Args;
use tiltyard_input::{Problem, count};
use tiltyard_runs::Store;
use tiltyard_score::Scoreboard;
use tiltyard_signals::Embedder;
use tiltyard_trace::{Body, Comparison, Likeness};

use crate::args::Common;
use crate::terminal::{log, one_line};

#[derive(Args)]
pub struct EmbedderArg {
    /// Measure semantic drift with: local (downloads 480 MB, once), hf:OWNER/NAME, a model's folder,
    /// openai:MODEL or an agent file
    #[arg(long, value_name = "EMBEDDER")]
    pub embedder: Option<String>,
}

pub fn connect(common: &Common, given: Option<&str>) -> Result<Option<Arc<dyn Embedder>>, Problem> {
    let Some(given) = given else { return Ok(None) };
    // A download must not be what creates the home, which is for its owner only.
    Store::open(&common.home)?;
    tiltyard_embed::connect(given, &common.home, &log).map(Some)
}

/// Says how the embedder fared, if there was one.
pub fn account_for(given: Option<&str>, store: &Store, board: &Scoreboard) -> Result<(), Problem> {
    if given.is_none() {
        return Ok(());
    }
    let (mut compared, mut errors) = (0, Vec::new());
    for episode in board.episodes() {
        for event in store.events(&episode.id.to_string())? {
            match event.body {
                Body::Compared(Comparison { likeness: Likeness::Error(reason), .. }) => errors.push(reason),
                Body::Compared(_) => compared += 1,
                _ => {}
            }
        }
    }
    let run = &board.run_id;
    log(format!(
        "The embedder compared {} of texts: see `tiltyard show {run} --signals`.",
        count(compared, "pair")
    ));
    if let Some(first) = errors.first() {
        log(format!(
            "warning: {} went uncompared. The first: {}\nhint: mend the cause, then run `tiltyard score {run}` with the same --embedder",
            count(errors.len(), "pair"),
            one_line(first)
        ));
    }
    Ok(())
}
