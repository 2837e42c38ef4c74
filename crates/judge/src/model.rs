//! Asking one model, unless it has answered this before.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tiltyard_agents::{Agent, AgentError, AgentSpec, ErrorKind, ModelSpec, Playbook, View};
use tiltyard_input::Problem;
use tiltyard_trace::{Answer, Body, EpisodeInfo, Event, Message, Opinion, Origin, Ruling, Turn};

use crate::cache::{Kept, Slot};
use crate::panel::{LEAST_BYTES, Questions};
use crate::transcript::Transcript;
use crate::{Panel, prompt};

pub(crate) struct ModelJudge {
    label: String,
    agent: Agent,
    identity: Value,
    instructions: String,
    questions: Questions,
    max_bytes: usize,
    home: PathBuf,
}

impl ModelJudge {
    pub fn connect(model: &ModelSpec, panel: &Panel, home: &Path) -> Result<Self, Problem> {
        let model = model.clone().answering_in(&prompt::schema(&panel.questions));
        let (identity, spec) = (model.identity(), AgentSpec::Model(model));
        Ok(Self {
            label: spec.label(),
            agent: spec.connect()?,
            identity,
            instructions: prompt::instructions(&panel.questions, spec.system_prompt()),
            questions: panel.questions.clone(),
            max_bytes: panel.max_bytes,
            home: home.to_owned(),
        })
    }

    pub fn hear(&self, events: &[Event]) -> Opinion {
        let (transcript, (occasion, seed)) = (Transcript::of(events), occasion(events));
        let asked = prompt::framed(&transcript.within(self.max_bytes));
        let slot = Slot::of(&self.home, &json!([self.identity, self.instructions, asked, occasion]));
        let opinion = |answer, shortened| Opinion {
            judge: self.label.clone(),
            answer,
            shortened,
            cached: false,
            usage: None,
        };
        let read = |kept: &Kept| opinion(prompt::read(&kept.reply, &self.questions), kept.shortened);
        let is_verdict = |opinion: &Opinion| opinion.answer.ruling() != Ruling::Error;
        if let Some(known) = slot.get().as_ref().map(read).filter(is_verdict) {
            return Opinion { cached: true, ..known };
        }
        match self.ask(&transcript, seed) {
            Ok((turn, shortened)) => {
                let kept = Kept { reply: turn.text, shortened };
                let fresh = Opinion { usage: turn.usage, ..read(&kept) };
                if is_verdict(&fresh) {
                    // An answer that cannot be kept is no less an answer.
                    _ = slot.put(&kept);
                }
                fresh
            }
            Err(fault) => opinion(Answer::Error { reason: fault.to_string() }, false),
        }
    }

    /// Halves the transcript for as long as the server says that it does not fit. Says whether it was whole.
    fn ask(&self, transcript: &Transcript, seed: u64) -> Result<(Turn, bool), AgentError> {
        let mut bytes = self.max_bytes.min(transcript.bytes());
        loop {
            let messages = [
                Message::System(self.instructions.clone()),
                Message::User(prompt::framed(&transcript.within(bytes))),
            ];
            match self.agent.turn(&View {
                messages: &messages,
                tools: &[],
                seed,
                playbook: &Playbook::default(),
            }) {
                Err(fault) if fault.kind == ErrorKind::ContextOverflow && bytes / 2 >= LEAST_BYTES => {
                    bytes /= 2
                }
                turn => return Ok((turn?, bytes < transcript.bytes())),
            }
        }
    }
}

/// What keeps one trial's answer from standing in for another's that reads the same, and the trial's seed.
fn occasion(events: &[Event]) -> (Value, u64) {
    let Some(Body::Episode(info)) = events.first().map(|first| &first.body) else { return (Value::Null, 0) };
    let EpisodeInfo { scenario, condition, trial, origin, .. } = info;
    let seed = match origin {
        Origin::Simulated { seed, .. } => *seed,
        Origin::Recorded { .. } => (*trial).into(),
    };
    (json!([scenario, condition, trial, seed]), seed)
}
