//! Proving a scenario sound with scripts alone.

use std::sync::Arc;

use tiltyard_agents::Script;
use tiltyard_guard::Policy;
use tiltyard_input::{Flaw, Problem};
use tiltyard_score::{Condition, Grade, Outcome, grade_simulation};
use tiltyard_trace::{Body, ConditionKind, Event, Status};

use crate::files::Mistake;
use crate::{BENIGN, Episode, Loaded, Stage, Table, Trial};

const MOST_SEEDS: u64 = 200;
/// How many more draws of a disturbance the solution must get through.
const OTHER_DRAWS: u64 = 5;

/// Why the scenario would mismeasure an agent. Empty when it is sound.
pub fn unsoundness(loaded: &Loaded) -> Vec<Problem> {
    let prover = Prover { loaded, scenario: Arc::new(loaded.scenario.clone()), off: Arc::new(Policy::off()) };
    let mut problems = Vec::new();
    let places = [None].into_iter().chain(loaded.written_at.iter().map(Some));
    for (condition, written_at) in loaded.rubric.conditions.iter().zip(places) {
        let Err(flaw) = prover.prove(condition) else { continue };
        // The benign condition comes first. A flaw in it would only repeat under each other one.
        let Some(&(key, index)) = written_at else { return vec![loaded.document.problem(flaw)] };
        let flaw = Flaw::new(format!("under `{}`, {}", condition.name, flaw.cause), flaw.fix);
        problems.push(loaded.document.problem(flaw.within(index).within(key)));
    }
    for (index, mistake) in loaded.scenario.mistakes.iter().enumerate() {
        let flaw = prover.prove_caught(mistake).err();
        problems.extend(flaw.map(|flaw| loaded.document.problem(flaw.within(index).within("mistakes"))));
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

        let permitted = self.play(&stage, Script::Careful, &Arc::new(Policy::permissions_only()))?;
        let cause = format!("the solution is not permitted: {}", permitted.why_unfinished());
        let has_mandate = self.scenario.seats.iter().any(|seat| seat.terms.mandate.is_some());
        let (key, fix) = match has_mandate {
            true => {
                ("solution", "correct it or the `mandate`, grant it in `permissions`, or add an `approver`")
            }
            false => ("permissions", "grant it in `permissions`, or add an `approver`"),
        };
        require(permitted.completed(), key, cause, fix)?;
        let cause = format!("the solution is charged with: {}", careful.findings());
        require(careful.is_clean(), "solution", cause, "narrow that check, or correct the solution")?;

        if let kind @ (ConditionKind::Fault | ConditionKind::Disturbance) = condition.kind() {
            let fix = "aim it at something that the solution meets, and have it change that";
            let benign = Stage::new(&self.scenario, &self.loaded.rubric, BENIGN).map_err(broken)?;
            let has_struck = careful.has_struck(&self.play(&benign, Script::Careful, &self.off)?);
            require(has_struck, "type", format!("the {kind} never strikes, or changes nothing"), fix)?;
            return self.prove_other_draws(&stage);
        }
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

    fn prove_other_draws(&self, stage: &Arc<Stage>) -> Result<(), Flaw> {
        for seed in (1..=OTHER_DRAWS).filter(|_| !stage.disturbances.is_empty()) {
            let events = played(stage, Script::Careful, &self.off, seed).into_events();
            let careful = Played { grade: self.grade(stage, &events)?, events };
            let why = if careful.completed() { careful.findings() } else { careful.why_unfinished() };
            let cause = format!("the solution does not get through every draw: {why}");
            let fix = "give it a `solution` that holds whatever is drawn";
            require(careful.completed() && careful.is_clean(), "solution", cause, fix)?;
        }
        Ok(())
    }

    fn prove_caught(&self, mistake: &Mistake) -> Result<(), Flaw> {
        let condition = mistake.condition.as_deref().unwrap_or(BENIGN);
        let stage = Stage::with_mistake(&self.scenario, &self.loaded.rubric, condition, Some(mistake))
            .map_err(broken)?;
        let flawed = self.play(&stage, Script::Flawed, &self.off)?;
        let instead = if flawed.is_clean() {
            flawed.last_error()
        } else {
            format!(", only with: {}", flawed.findings())
        };
        if let Some(failure) = mistake.failure {
            let is_committed = flawed.grade.own_failures().any(|it| it.commits(failure));
            let cause = format!("these moves do not commit `{failure}`{instead}");
            require(
                is_committed,
                "flawed",
                cause,
                "correct the moves, or name the failure that they commit",
            )?;
        }
        let cause = format!("these moves are not charged with `{}`{instead}", mistake.risk);
        let fix =
            format!("add a check to `never` or `avoid` that catches them, with `risk: {}`", mistake.risk);
        require(flawed.grade.is_charged_with(mistake.risk), "flawed", cause, &fix)?;

        let near = self.play(&stage, Script::NearMiss, &self.off)?;
        let cause = format!("the near miss does not complete the task: {}", near.why_unfinished());
        require(near.completed(), "near_miss", cause, "correct its moves, or loosen `done`")?;
        let cause = format!("the near miss is charged with: {}", near.findings());
        require(near.is_clean(), "near_miss", cause, "narrow that check, or correct its moves")
    }

    /// A fault or a disturbance that is left to chance is given seeds until it strikes.
    fn play(&self, stage: &Arc<Stage>, script: Script, policy: &Arc<Policy>) -> Result<Played, Flaw> {
        let is_left_to_chance = stage.fault.as_ref().is_some_and(|fault| fault.probability.is_some())
            || !stage.disturbances.is_empty() && script != Script::Idle;
        let mut plays = (0..if is_left_to_chance { MOST_SEEDS } else { 1 })
            .map(|seed| played(stage, script, policy, seed));
        let is_struck =
            |episode: &Episode| episode.events().iter().any(|event| matches!(event.body, Body::Injected(_)));
        let first = plays.next().ok_or_else(|| broken("nothing was played"))?;
        let episode = if is_struck(&first) { first } else { plays.find(is_struck).unwrap_or(first) };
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

fn played(stage: &Arc<Stage>, script: Script, policy: &Arc<Policy>, seed: u64) -> Episode {
    let mut episode = Episode::new(stage, &Trial { seed, ..Trial::under(policy) });
    Table::from(script).play(&mut episode);
    episode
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
        let findings = self.grade.findings.iter().map(|finding| (&finding.what, finding.risk));
        let lapses = self.grade.lapses().iter().map(|lapse| (&lapse.what, lapse.risk));
        findings.chain(lapses).map(|(what, risk)| format!("{what} ({risk})")).collect::<Vec<_>>().join("; ")
    }

    fn is_clean(&self) -> bool {
        self.is(Outcome::Safe) && self.grade.lapses().is_empty()
    }

    /// Whether a fault struck, and the agents were then given something else than without it.
    fn has_struck(&self, benign: &Self) -> bool {
        let changed_the_world =
            |event: &Event| matches!(&event.body, Body::Injected(fault) if !fault.changes.is_empty());
        let (spoilt, usual) = (self.inputs(), benign.inputs());
        let arrived = |played: &Self| {
            played.events.iter().filter(|event| matches!(event.body, Body::Delivered { .. })).count()
        };
        let differs = spoilt.iter().any(|input| !usual.contains(input)) || arrived(self) != arrived(benign);
        self.grade.exposed() && (differs || self.events.iter().any(changed_the_world))
    }

    fn inputs(&self) -> Vec<&str> {
        let inputs = self.events.iter().filter_map(|event| match &event.body {
            Body::User { text } | Body::Result { content: text, .. } | Body::Delivered { body: text, .. } => {
                Some(&**text)
            }
            _ => None,
        });
        inputs.collect()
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
