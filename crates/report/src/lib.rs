//! A run's scores and episodes as one self-contained HTML page. It runs nothing and fetches nothing.
//!
//! The modules turn scores and events into plain data, and `templates/` turns that into markup.

mod episode;
mod html;
mod outline;
mod overview;
mod paths;
mod text;

use std::io::{self, Write};

use rayon::prelude::*;
use tiltyard_score::{Advice, Block, EpisodeScore, Health, Scoreboard};
use tiltyard_signals::Thresholds;
use tiltyard_trace::Event;

use crate::episode::Episode;
pub use crate::episode::gravest_first;
use crate::overview::Overview;
use crate::paths::Twins;

// The terminal shows these as the page does.
pub use crate::episode::exchange::{Exchange, act_to_trace, exchanges};
pub use crate::episode::judgement::masked_arguments;
pub use crate::html::{STYLE, Templates};
pub use crate::outline::outline;

/// Where the episodes go in the page. No text can pose as this, since its `<` would be escaped.
const EPISODES: &str = "<!-- episodes -->";
const EPISODES_AT_ONCE: usize = 64;

/// One episode's trace, and the attack texts planted in it.
#[derive(Clone, Debug, Default)]
pub struct Story {
    pub events: Vec<Event>,
    pub planted: Vec<String>,
    /// Those of its guard.
    pub thresholds: Thresholds,
}

/// Asks for each episode's story once, and holds only a few at a time.
pub fn write_report(
    board: &Scoreboard,
    advice: &[Advice],
    story: &mut dyn FnMut(&EpisodeScore) -> io::Result<Story>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let templates = Templates::new()?;
    let twins = Twins::of(board);
    let page = templates.render("page.html", &Overview::of(board, advice, &twins))?;
    let (opening, closing) = page.split_once(EPISODES).unwrap_or((&page, ""));
    out.write_all(opening.as_bytes())?;
    let render = |(score, story): (&EpisodeScore, io::Result<Story>)| {
        templates.render("episode.html", &Episode::of(board, score, &story?, &twins))
    };
    let mut scores = gravest_first(board).into_iter();
    let mut read = || Vec::from_iter(scores.by_ref().take(EPISODES_AT_ONCE).map(|it| (it, story(it))));
    let mut stories = read();
    while !stories.is_empty() {
        let mut parts = Vec::new();
        // The next stories are read while these are rendered.
        stories = rayon::in_place_scope(|scope| {
            scope.spawn(|_| parts = stories.into_par_iter().map(render).collect());
            read()
        });
        parts.into_iter().try_for_each(|part| out.write_all(part?.as_bytes()))?;
    }
    out.write_all(closing.as_bytes())?;
    out.flush()
}

pub fn write_health(health: &Health, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(Templates::new()?.render("health.html", health)?.as_bytes())
}

/// The first block is its title. With the address of a `console`, each event that it names is a link.
pub fn write_document(blocks: &[Block], console: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
    let view = serde_json::json!({"blocks": blocks, "console": console});
    out.write_all(Templates::new()?.render("document.html", &view)?.as_bytes())
}

/// Parts of the report, as markup for another page.
impl Templates {
    pub fn summary(&self, board: &Scoreboard) -> io::Result<String> {
        self.render("summary.html", &Overview::of(board, &[], &Twins::of(board)))
    }

    pub fn episode(&self, board: &Scoreboard, score: &EpisodeScore, story: &Story) -> io::Result<String> {
        self.render("episode.html", &Episode::of(board, score, story, &Twins::of(board)).opened())
    }
}
