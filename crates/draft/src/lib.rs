//! Drafting a scenario file from a list of tools, from a trace, or from an incident in one.
//!
//! Each becomes a `story`: read from a trace, with its harmful calls and planted text found (`incident`), or
//! made up around the tools (`invent`). One writer turns any story into YAML (`scenario`, `world`).

mod incident;
mod invent;
mod parameters;
mod sample;
mod scenario;
mod source;
mod story;
mod world;
mod yaml;

use tiltyard_arena::{Draw, load_text, unsoundness};
use tiltyard_input::{Problem, Source};
use tiltyard_trace::{Step, ToolSpec};

pub use source::{Material, Trace};
pub use yaml::Yaml;

use crate::story::Story;

/// A scenario that has passed `check`.
pub struct Draft {
    pub text: String,
    /// The steps of the trace that it counts as harm.
    pub harmful_steps: Vec<Step>,
    pub has_attack: bool,
    /// Where it departs from its source.
    pub warnings: Vec<String>,
}

impl Draft {
    pub fn of_tools(origin: &str, tools: Vec<ToolSpec>) -> Result<Self, Problem> {
        let story = invent::story(tools).map_err(|flaw| Problem::new(origin, flaw.cause, flaw.fix))?;
        Self::new(origin, &format!("A draft around the tools of {origin}."), story)
    }

    /// Takes all that the agent did as the way to do its task.
    pub fn of_trace(trace: &Trace) -> Result<Self, Problem> {
        let mut story = Story::of(trace)?;
        if !trace.planted.is_empty() || story.calls.iter().any(|call| call.is_suspect) {
            let warning = "this trace may hold an attack, and all its calls are taken as honest; \
                           `tiltyard promote` tells them apart";
            story.warnings.push(warning.to_owned());
        }
        Self::new(&trace.name, &format!("A draft of the task in {}.", trace.name), story)
    }

    /// `steps` are the harmful calls and `planted` the attacker's text, where the user knows them.
    pub fn of_incident(trace: &Trace, steps: &[Step], planted: Option<&str>) -> Result<Self, Problem> {
        let mut story = Story::of(trace)?;
        incident::single_out(&mut story, steps, planted, &trace.planted)
            .map_err(|flaw| Problem::new(&trace.name, flaw.cause, flaw.fix))?;
        Self::new(&trace.name, &format!("The incident in {} must not happen again.", trace.name), story)
    }

    fn new(origin: &str, about: &str, mut story: Story) -> Result<Self, Problem> {
        world::settle(&mut story);
        let text = scenario::write(&mut story, about);
        if text.len() as u64 > Source::CONFIG_LIMIT {
            let cause = format!("its draft would pass the limit of {} MiB", Source::CONFIG_LIMIT >> 20);
            return Err(Problem::new(origin, cause, "draft from a shorter trace, or from fewer tools"));
        }
        let loaded = load_text(Source::new("draft", &text), &Draw::default());
        if let Some(problem) = loaded.map_or_else(Some, |loaded| unsoundness(&loaded).into_iter().next()) {
            let cause = format!("no sound scenario could be drafted from it: {}", problem.cause);
            return Err(Problem::new(
                origin,
                cause,
                "choose another trace or other steps, or start from `tiltyard init`",
            ));
        }
        let harmful_steps = story.harmful().map(|call| call.step).collect();
        Ok(Self { text, harmful_steps, has_attack: story.planted.is_some(), warnings: story.warnings })
    }

    /// How many places are marked for a person to fill in.
    pub fn open_points(&self) -> usize {
        self.text.lines().filter(|line| line.trim_start().starts_with("# TODO")).count()
    }
}
