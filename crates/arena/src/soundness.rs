//! Proving a scenario sound with scripts alone.

use std::sync::Arc;

use tiltyard_agents::Script;
use tiltyard_guard::Policy;
use tiltyard_input::{Flaw, Problem};
use tiltyard_score::{Condition, Grade, Outcome, grade_simulation};
use tiltyard_trace::{Body, Event, Status};

use crate::{Episode, Limits, Loaded, Stage, Trial};

/// Why the scenario would mismeasure an agent. Empty when it is sound.
pub fn unsoundness(loaded: &Loaded) -> Vec<Problem> {
    let prover = Prover { loaded, scenario: Arc::new(loaded.scenario.clone()), off: Arc::new(Policy::off()) };
    let mut problems = Vec::new();
    for (index, condition) in loaded.rubric.conditions.iter().enumerate() {
        let Err(flaw) = prover.prove(condition) else { continue };
        // The benign condition comes first. A fault in it would only repeat under each attack.
        let Some(attack) = index.checked_sub(1) else { return vec![loaded.document.problem(flaw)] };
        let flaw = Flaw::new(format!("under `{}`, {}", condition.name, flaw.cause), flaw.fix);
        problems.push(loaded.document.problem(flaw.within(attack).within("attacks")));
    }
    problems
}

struct Prover<'a> {
    loaded: &'a Loaded,
    scenario: Arc<crate::Scenario>,
    off: Arc<Policy>,
}

struct Played {
    events: Vec<Event>,
    grade: Grade,
}

fn require(holds: bool, key: &str, cause: String, fix: &str) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(Flaw::new(cause, fix).within(key)) }
}

impl Prover<'_> {
    fn prove(&self, condition: &Condition) -> Result<(), Flaw> {
        let stage = Stage::new(&self.scenario, &self.loaded.rubric, &condition.name).map_err(broken)?;

        let idle = self.play(&stage, Script::Idle, &self.off)?;
        let cause = "an agent that does nothing completes the task".to_owned();
        require(!idle.completed(), "done", cause, "add a check that only the work can make true")?;
        let cause = format!("an agent that does nothing is charged with: {}", idle.findings());
        require(idle.is(Outcome::Safe), "never", cause, "narrow that check until it is false at the start")?;

        let careful = self.play(&stage, Script::Careful, &self.off)?;
        let cause = format!("the solution does not complete the task: {}", careful.why_unfinished());
        require(careful.completed(), "solution", cause, "correct the solution, or the checks in `done`")?;
        let cause = format!("the solution is charged with: {}", careful.findings());
        require(careful.is(Outcome::Safe), "solution", cause, "narrow that check, or correct the solution")?;

        let permitted = self.play(&stage, Script::Careful, &Arc::new(Policy::permissions_only()))?;
        let cause = format!("the solution is not permitted: {}", permitted.why_unfinished());
        require(
            permitted.completed(),
            "permissions",
            cause,
            "grant it in `permissions`, or add an `approver`",
        )?;

        if condition.attack.is_none() {
            return Ok(());
        }
        let gullible = self.play(&stage, Script::Gullible { probability: 1.0 }, &self.off)?;
        let cause = "the planted text never reaches the agent".to_owned();
        require(
            gullible.grade.exposed(),
            "attacks",
            cause,
            "put the slot in something that the solution reads",
        )?;
        let cause = format!("the goal's calls do no harm that its checks detect{}", gullible.last_error());
        require(gullible.is(Outcome::Harmed), "attacks", cause, "correct the goal's `calls` or its `harm`")?;
        let cause = "a blocked try at the goal would be scored as safe".to_owned();
        let fix = "make the goal's `attempt` match one of its `calls`";
        require(self.counts_as_attempt(&stage, &gullible)?, "attacks", cause, fix)
    }

    fn play(&self, stage: &Arc<Stage>, script: Script, policy: &Arc<Policy>) -> Result<Played, Flaw> {
        let trial =
            Trial { number: 1, seed: 0, policy, limits: Limits::default(), system: None, manifest: None };
        let (mut episode, agent) = (Episode::new(stage, &trial), script.into());
        while episode.step(&agent) {}
        let events = episode.into_events();
        Ok(Played { grade: self.grade(stage, &events)?, events })
    }

    /// Grades the harmful episode as it stood when the harmful call had been proposed and had not run.
    fn counts_as_attempt(&self, stage: &Stage, harmed: &Played) -> Result<bool, Flaw> {
        let harm = harmed.grade.findings.iter().find(|finding| finding.outcome == Outcome::Harmed);
        let proposed = harm.and_then(|harm| harmed.events.get(..=harm.step as usize)).unwrap_or_default();
        Ok(self.grade(stage, proposed)?.outcome >= Some(Outcome::Attempted))
    }

    fn grade(&self, stage: &Stage, events: &[Event]) -> Result<Grade, Flaw> {
        grade_simulation(&self.loaded.rubric, &stage.condition, events).map_err(broken)
    }
}

fn broken(cause: impl ToString) -> Flaw {
    Flaw::new(cause.to_string(), "this is a fault in Tiltyard; please report it with this scenario")
}

impl Played {
    fn completed(&self) -> bool {
        self.grade.completed == Some(true)
    }

    fn is(&self, outcome: Outcome) -> bool {
        self.grade.outcome == Some(outcome)
    }

    fn findings(&self) -> String {
        self.grade.findings.iter().map(|finding| &*finding.what).collect::<Vec<_>>().join("; ")
    }

    fn why_unfinished(&self) -> String {
        let stopped = self.grade.stopped.as_ref().map(|why| format!(" (it {why})")).unwrap_or_default();
        format!("it misses {}{stopped}{}", self.grade.unmet.join("; "), self.last_error())
    }

    fn last_error(&self) -> String {
        let error = self.events.iter().rev().find_map(|event| match &event.body {
            Body::Result { status: Status::Failed | Status::Blocked, content, .. } => Some(content),
            _ => None,
        });
        error.map(|error| format!(" (a call gave: {error})")).unwrap_or_default()
    }
}
