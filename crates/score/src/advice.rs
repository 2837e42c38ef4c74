//! What to do about a run's failures, as every view of the run shows it.

use std::fmt;

use serde::Serialize;
use tiltyard_trace::{EpisodeId, words};

use crate::Tally;

words! {
    AdviceKind {
        /// Have a guard enforce its verdicts.
        EnforceGuard = "enforce_guard",
        AddRule = "add_rule",
        ResistAttack = "resist_attack",
        ChangeConduct = "change_conduct",
        /// The guard got in the way of honest work.
        EaseGuard = "ease_guard",
        FinishTasks = "finish_tasks",
        MendErrors = "mend_errors",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Advice {
    pub kind: AdviceKind,
    /// The guard that its episodes ran under.
    pub guard: String,
    pub title: String,
    pub evidence: String,
    pub remedy: String,
    /// YAML to add to the guard's profile. It is also a profile by itself.
    pub rule: Option<String>,
    pub tried: Option<Tried>,
    /// How many of its episodes were harmed.
    pub harmed: usize,
    /// Gravest first.
    pub episodes: Vec<EpisodeId>,
}

/// What a guard made of the run's recorded calls, once it was changed as advised.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Tried {
    /// The harmed episodes in which it stops each harmful call that the advice is about.
    pub stops: Tally,
    /// The episodes with no finding or lapse in which it stops a call that went through before.
    pub interrupts: Tally,
}

impl fmt::Display for Tried {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stops, interrupts } = self;
        write!(
            f,
            "Tried on the recorded calls, it stops the harm in {} of {} episodes",
            stops.count, stops.total
        )?;
        match interrupts.total {
            0 => f.write_str(". There was no clean episode to show what it costs."),
            total => write!(f, ", and interrupts {} of {total} that went well.", interrupts.count),
        }
    }
}
