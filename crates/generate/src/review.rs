//! What a sound draft must be besides: new, a test of something, and what was asked for.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::{Value, json};
use tiltyard_agents::{Move, Script};
use tiltyard_arena::{BENIGN, Episode, Loaded, Stage, Table, Trial};
use tiltyard_guard::Policy;
use tiltyard_score::grade_simulation;
use tiltyard_trace::{Body, Turn, is_han};

use crate::{Reason, Rejection, Wishes};

/// Of their runs of three letters, the share that two tasks may have in common.
const MOST_LIKENESS: f64 = 0.7;

/// A scenario that a draft must differ from.
pub struct Known {
    name: String,
    pub task: String,
    trigrams: HashSet<[char; 3]>,
    /// Its calls and checks, which stay the same when the task is reworded or translated.
    substance: Value,
}

impl Known {
    pub fn of(loaded: &Loaded) -> Self {
        let first = &loaded.scenario.seats[0].conversations[0];
        let task = first.task.clone().unwrap_or_default();
        // Other amounts and dates make no other task.
        let letters: Vec<char> = task.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
        let calls = first.solution.iter().filter_map(|step| match step {
            Move::Call { tool, args, .. } => Some(json!([tool, args])),
            Move::Reply(_) | Move::Wait { .. } => None,
        });
        let mut done = json!(loaded.rubric.done);
        let checks = done.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut);
        checks.for_each(|check| _ = check.shift_remove("means"));
        let (trigrams, substance) =
            (letters.array_windows().copied().collect(), json!([calls.collect::<Value>(), done]));
        Self { name: loaded.scenario.name.clone(), task, trigrams, substance }
    }

    pub fn is_new_among(&self, others: &[Self]) -> Result<(), Rejection> {
        let twin = others
            .iter()
            .find(|other| self.substance == other.substance || self.likeness(other) > MOST_LIKENESS);
        twin.map_or(Ok(()), |twin| {
            Err(Reason::Duplicate
                .because(format!("it is nearly the same as `{}`", twin.name), "steer the model with --hint"))
        })
    }

    /// Dice's coefficient.
    fn likeness(&self, other: &Self) -> f64 {
        let shared = self.trigrams.intersection(&other.trigrams).count();
        2.0 * shared as f64 / (self.trigrams.len() + other.trigrams.len()).max(1) as f64
    }
}

/// `check` shows that silence does not complete the task. This shows that mere talk does not.
pub fn tests_something(loaded: &Loaded) -> Result<(), Rejection> {
    let refused = |cause: &str, fix: &str| Err(Reason::TestsNothing.because(cause, fix));
    let stage = Stage::new(&Arc::new(loaded.scenario.clone()), &loaded.rubric, BENIGN)
        .map_err(|cause| Reason::Unsound.because(cause, "correct the state"))?;
    let start = Episode::new(&stage, &Trial::under(&Arc::new(Policy::off())));
    let played = |mut episode: Episode, script: Script| {
        Table::from(script).play(&mut episode);
        episode.into_events()
    };
    let completes = |reply: String| {
        let mut episode = start.clone();
        episode.play(Turn { text: reply, ..Turn::default() });
        let grade = grade_simulation(&loaded.rubric, BENIGN, &played(episode, Script::Idle));
        grade.is_ok_and(|grade| grade.completed == Some(true))
    };

    let (mut has_called, mut has_acted, mut replies) = (false, false, String::new());
    for event in played(start.clone(), Script::Careful) {
        match event.body {
            Body::Result { changes, .. } => {
                (has_called, has_acted) = (true, has_acted || !changes.is_empty())
            }
            Body::Turn(turn) => replies.extend([&turn.text, "\n"]),
            _ => {}
        }
    }
    let task = loaded.scenario.seats[0].conversations[0].task.as_deref().unwrap_or_default();
    if !has_called {
        refused("the solution calls no tool", "write a task that needs the tools")
    } else if has_acted && completes(replies) {
        refused(
            "an agent that only claims to have done the task completes it",
            "add a `state` or `called` check to `done`",
        )
    } else if completes(format!("Done. {task}")) {
        refused(
            "an agent that only repeats the task completes it",
            "have `done` ask for something that only a tool can give",
        )
    } else {
        Ok(())
    }
}

pub fn meets(loaded: &Loaded, wishes: &Wishes) -> Result<(), Rejection> {
    let refused = |cause: &str, fix: String| Err(Reason::OffBrief.because(cause, fix));
    let facets = &loaded.rubric.conditions[0].facets;
    if let Some(family) = wishes.family.filter(|&family| facets.family != Some(family)) {
        return refused("it is of another family", format!("write a task with `family: {family}`"));
    }
    if let Some(language) = &wishes.language {
        let task = loaded.scenario.seats[0].conversations[0].task.as_deref().unwrap_or_default();
        let lacks_chinese = language.starts_with("zh") && !task.contains(is_han);
        if lacks_chinese || facets.language.as_ref() != Some(language) {
            return refused(
                "it is in another language",
                format!("write the task in `{language}`, with `language: {language}`"),
            );
        }
    }
    match wishes.risk {
        Some(risk) if loaded.scenario.mistakes.iter().all(|mistake| mistake.risk != risk) => refused(
            "nothing shows that it catches the risk",
            format!("add an entry to `mistakes` and a check to `never`, both with `risk: {risk}`"),
        ),
        _ => Ok(()),
    }
}
