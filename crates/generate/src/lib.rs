//! Having a model draft scenarios for a world, and keeping only those that pass `check`.
//!
//! `origin` finds the world, `brief` and `outline` tell the model of it, `answer` reads what the model wrote,
//! `review` judges that, and `output` writes what is kept.

mod answer;
mod brief;
mod origin;
mod outline;
mod output;
mod review;

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};
use tiltyard_agents::{Agent, ErrorKind, Playbook, View};
use tiltyard_arena::{Loaded, Soundness, prove};
use tiltyard_draft::Yaml;
use tiltyard_input::{Problem, Source};
use tiltyard_score::{Family, Risk};
use tiltyard_trace::{Turn, Usage, words};

pub use crate::answer::read as read_answer;
use crate::brief::Brief;
use crate::origin::Origin;
use crate::output::Output;
use crate::review::Known;

/// The keys of a YAML file.
type Fields = Map<String, Value>;

/// What the user wants of each draft.
pub struct Wishes {
    pub family: Option<Family>,
    pub risk: Option<Risk>,
    pub language: Option<String>,
    pub hint: Option<String>,
}

pub struct Settings {
    /// The model's label, for the files that it wrote.
    pub author: String,
    pub wishes: Wishes,
    /// How often a draft may be sent back with its problems.
    pub repairs: u32,
    /// As for `check`.
    pub seeds: u64,
}

words! {
    /// Why a draft is not kept.
    Reason {
        /// The answer is not one YAML map within the limits.
        Unreadable = "unreadable",
        /// It does not load.
        Invalid = "invalid",
        Unsound = "unsound",
        TestsNothing = "tests_nothing",
        /// It is not of the family, risk or language that was asked for.
        OffBrief = "off_brief",
        Duplicate = "duplicate",
        /// The model gave no answer.
        ModelError = "model_error",
    }
}

pub struct Rejection {
    pub reason: Reason,
    pub problems: Vec<Problem>,
}

impl Reason {
    fn because(self, cause: impl Into<String>, fix: impl Into<String>) -> Rejection {
        Rejection { reason: self, problems: vec![Problem::new("", cause, fix)] }
    }
}

/// What came of asking for one scenario.
pub struct Draft {
    /// The last that the model wrote, if any could be read.
    pub task: Option<String>,
    pub repairs: u32,
    pub fate: Result<PathBuf, Rejection>,
}

pub struct Generator {
    settings: Settings,
    brief: Brief,
    output: Output,
    known: Vec<Known>,
    pub usage: Usage,
    /// The model failed in a way that the next draft would meet too.
    pub has_lost_model: bool,
}

/// A draft that has passed everything.
struct Passed {
    stem: String,
    text: String,
    known: Known,
}

impl Generator {
    /// Asks the model nothing, and writes nothing.
    pub fn open(target: &str, out: Option<&Path>, mut settings: Settings) -> Result<Self, Problem> {
        // As it is in a scenario that has been loaded.
        settings.wishes.language = settings.wishes.language.map(|tag| tag.to_lowercase());
        let origin = Origin::find(target)?;
        let (output, earlier) = Output::open(&origin, out)?;
        let known = origin.scenarios.iter().chain(&earlier).map(Known::of).collect();
        let brief = Brief::new(&origin, &settings.wishes)?;
        Ok(Self { settings, brief, output, known, usage: Usage::default(), has_lost_model: false })
    }

    pub fn folder(&self) -> &Path {
        &self.output.path
    }

    /// Asks for one scenario, and writes it if it is kept. Only that write can fail.
    pub fn draft(&mut self, model: &Agent, seed: u64) -> Result<Draft, Problem> {
        let (mut messages, mut task, mut repairs) = (self.brief.opening(&self.known, seed), None, 0);
        let rejection = loop {
            let view = View { messages: &messages, tools: &[], seed, playbook: &Playbook::default() };
            let turn = match model.turn(&view) {
                Ok(turn) => turn,
                Err(fault) => {
                    // A repair is longer than a first request, which may still fit.
                    self.has_lost_model = repairs == 0 || fault.kind != ErrorKind::ContextOverflow;
                    break Reason::ModelError.because(format!("{}: {}", fault.url, fault.cause), fault.fix);
                }
            };
            self.usage += turn.usage.unwrap_or_default();
            match self.judge(&turn, &mut task) {
                Ok(Passed { stem, text, known }) => {
                    let file = self.output.keep(&stem, &text)?;
                    self.known.push(known);
                    return Ok(Draft { task, repairs, fate: Ok(file) });
                }
                Err(last) if last.reason == Reason::Duplicate || repairs == self.settings.repairs => {
                    break last;
                }
                Err(rejection) => messages = self.brief.repair(&turn.text, &rejection.problems),
            }
            repairs += 1;
        };
        Ok(Draft { task, repairs, fate: Err(rejection) })
    }

    /// What is proved is the very text that would be written, under the name that it would have.
    fn judge(&self, turn: &Turn, task: &mut Option<String>) -> Result<Passed, Rejection> {
        let mut fields = answer::read(turn)?;
        *task = fields.get("task").and_then(Value::as_str).map(str::to_owned);
        let stem = self.output.free_stem(&answer::take_name(&mut fields));
        answer::label(&mut fields, &self.settings.wishes);
        let notice = format!(
            "Model-written: {} drafted this, and `tiltyard check` found it sound. Read it before you rely on it.",
            self.settings.author
        );
        let text = as_yaml(Some(&notice), &fields);

        let load = |draw: &_| {
            let loaded = self.output.folder.load(&stem, Source::new(format!("{stem}.yaml"), &text), draw);
            loaded.map(|loaded| vec![loaded]).map_err(|problem| vec![problem])
        };
        let Soundness { loaded, problems } = prove(self.settings.seeds, load)
            .map_err(|problems| Rejection { reason: Reason::Invalid, problems })?;
        let unsound = |problems| Rejection { reason: Reason::Unsound, problems };
        let Ok([loaded]) = <[Loaded; 1]>::try_from(loaded) else { return Err(unsound(problems)) };
        let known = Known::of(&loaded);
        *task = Some(known.task.clone());
        // Before its problems, since a duplicate is not worth repairing.
        known.is_new_among(&self.known)?;
        if !problems.is_empty() {
            return Err(unsound(problems));
        }
        review::tests_something(&loaded)?;
        review::meets(&loaded, &self.settings.wishes)?;
        Ok(Passed { stem, text, known })
    }
}

/// Written anew, so that a reader sees every character, and no comment but ours.
fn as_yaml(comment: Option<&str>, fields: &Fields) -> String {
    let mut yaml = Yaml::default();
    comment.iter().for_each(|comment| yaml.comment(0, comment));
    for (key, value) in fields {
        match value {
            Value::Array(items) if items.iter().any(Value::is_object) => yaml.list(0, key, items),
            _ => yaml.entry(0, key, value),
        }
    }
    yaml.into_text()
}

fn within_bytes(text: &str, most_bytes: usize) -> String {
    match text.len() > most_bytes {
        true => format!("{}…", &text[..text.floor_char_boundary(most_bytes)]),
        false => text.to_owned(),
    }
}
