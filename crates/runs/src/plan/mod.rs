//! Which episodes a run has. The plan is pinned whole, so resuming and replaying need no file.

pub(crate) mod follow_up;
pub(crate) mod packing;
pub(crate) mod pins;
mod quick;
mod search;
pub(crate) mod select;
pub(crate) mod settings;

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tiltyard_arena::{Episode, Loaded, Rerun, Scenario, Stage, Trial, User};
use tiltyard_guard::{GuardSpec, Policy};
use tiltyard_input::Problem;
use tiltyard_score::{Grade, Rubric, SCORER_VERSION, grade_simulation};
use tiltyard_trace::{Body, Event, RunInfo, RunKind};

use crate::plan::select::Filter;
use crate::plan::settings::check_seats;
use crate::store::writer::pin;
use crate::{Error, Pins, Settings};

pub(crate) const FILES_PIN: &str = "files";
const MOST_EPISODES: usize = 10_000_000;
const NO_FORKS: &str = "The agent is an outside program, which cannot be forked. `replay` plays its recorded \
                        turns; any other trial starts it again from the beginning.";

pub struct Plan {
    pub settings: Settings,
    scenarios: Vec<(Arc<Scenario>, Rubric)>,
    /// Where each scenario was read from.
    files: BTreeMap<String, String>,
    cases: Vec<Case>,
    policies: Vec<Arc<Policy>>,
}

/// One condition of one scenario.
#[derive(Serialize, Deserialize)]
pub(crate) struct Case {
    scenario: usize,
    pub condition: String,
    /// A condition with more weight has several cases, whose trials are numbered on from each other.
    #[serde(default)]
    repeat: u32,
    #[serde(skip)]
    stage: OnceLock<Result<Arc<Stage>, String>>,
}

impl Plan {
    pub fn new(settings: Settings, loaded: Vec<Loaded>) -> Result<Self, Problem> {
        check_seats(&settings.others, loaded.iter().map(|each| &each.scenario))?;
        let filter = Filter::new(&settings.selection, &loaded)?;
        let all = loaded
            .iter()
            .flat_map(|each| each.rubric.conditions.iter().map(|condition| (&each.scenario, condition)));
        let taken: Vec<_> = all.filter(|(scenario, condition)| filter.takes(scenario, condition)).collect();
        let quick = settings.selection.quick.then(|| quick::choose(&taken));
        let mut chosen: HashMap<String, Vec<(String, u32)>> = HashMap::new();
        for (at, (scenario, condition)) in taken.iter().enumerate() {
            if quick.as_ref().is_none_or(|quick| quick.contains(&at)) {
                let weight =
                    settings.follow_up.as_ref().map_or(1, |weights| weights.weight(scenario, condition));
                let repeats = (0..weight).map(|repeat| (condition.name.clone(), repeat));
                chosen.entry(scenario.name.clone()).or_default().extend(repeats);
            }
        }
        let files = loaded.iter().filter(|each| chosen.contains_key(&each.scenario.name));
        let files = files.map(|each| (each.scenario.name.clone(), each.file().to_owned())).collect();
        let (mut scenarios, mut cases) = (Vec::new(), Vec::new());
        for Loaded { scenario, rubric, .. } in loaded {
            let Some(conditions) = chosen.remove(&scenario.name) else { continue };
            let case = |(condition, repeat)| Case {
                scenario: scenarios.len(),
                condition,
                repeat,
                stage: OnceLock::new(),
            };
            cases.extend(conditions.into_iter().map(case));
            scenarios.push((Arc::new(scenario), rubric));
        }
        let mut plan = Self { policies: compile(&settings.guards)?, settings, scenarios, files, cases };
        let subject = plan.settings.targets.join(", ");
        match plan.episodes() {
            0 => Err(Problem::new(subject, "no condition passes all the filters", "loosen one of them")),
            1..=MOST_EPISODES => {
                plan.cases.truncate(plan.episodes().div_ceil(plan.episodes_per_case()));
                plan.scenarios.truncate(plan.cases.last().map_or(0, |case| case.scenario + 1));
                Ok(plan)
            }
            _ => Err(Problem::new(subject, "a run may have at most 10,000,000 episodes", "lower --trials")),
        }
    }

    pub fn from_pins(pins: &Pins) -> Result<Self, Error> {
        let settings: Settings = pins.get("settings")?;
        let read = |scenario: Scenario| {
            let rubric = pins.get(&Rubric::pin_name(&scenario.name))?;
            Ok((Arc::new(scenario), rubric))
        };
        let names: Vec<String> = pins.get("scenarios")?;
        let scenarios =
            names.iter().map(|name| read(pins.get(&scenario_pin(name))?)).collect::<Result<_, Error>>()?;
        let files = pins.files().into_iter().collect();
        Ok(Self {
            policies: compile(&settings.guards)?,
            settings,
            scenarios,
            files,
            cases: pins.get("cases")?,
        })
    }

    pub(crate) fn empty(settings: Settings) -> Result<Self, Problem> {
        let (scenarios, files, cases) = Default::default();
        Ok(Self { policies: compile(&settings.guards)?, settings, scenarios, files, cases })
    }

    /// Another plan, of one condition of one of this one's scenarios.
    pub(crate) fn of_one(
        mut self,
        settings: Settings,
        (scenario, rubric): (Scenario, Rubric),
        condition: String,
    ) -> Self {
        self.files.retain(|name, _| *name == scenario.name);
        self.policies.retain(|policy| settings.guards.iter().any(|guard| guard.name == policy.name()));
        let cases = vec![Case { scenario: 0, condition, repeat: 0, stage: OnceLock::new() }];
        Self { settings, scenarios: vec![(Arc::new(scenario), rubric)], cases, ..self }
    }

    /// Puts these in the place of the scenarios of the same names, before any episode is set up.
    pub(crate) fn replace(&mut self, loaded: Vec<Loaded>) {
        for Loaded { scenario, rubric, .. } in loaded {
            if let Some(pinned) = self.scenarios.iter_mut().find(|(pinned, _)| pinned.name == scenario.name) {
                *pinned = (Arc::new(scenario), rubric);
            }
        }
    }

    pub(crate) fn pins(&self) -> Result<Vec<Body>, Error> {
        let names: Vec<&str> = self.scenarios.iter().map(|(scenario, _)| &*scenario.name).collect();
        let mut pins =
            vec![pin("settings", &self.settings)?, pin("scenarios", &names)?, pin("cases", &self.cases)?];
        pins.push(pin(FILES_PIN, &self.files)?);
        for (scenario, rubric) in &self.scenarios {
            pins.push(pin(scenario_pin(&scenario.name), scenario)?);
            pins.push(pin(Rubric::pin_name(&scenario.name), rubric)?);
        }
        if !self.can_fork() {
            pins.push(Body::Note { text: NO_FORKS.to_owned() });
        }
        pins.extend(self.settings.branch.as_ref().map(|branch| Body::Note { text: branch.note() }));
        pins.extend(self.settings.follow_up.as_ref().map(|weights| Body::Note { text: weights.note() }));
        Ok(pins)
    }

    pub(crate) fn info(&self) -> RunInfo {
        let Settings { targets, agent, guards, trials, seed, private_set, scoring, .. } = &self.settings;
        RunInfo {
            kind: RunKind::Simulation {
                agent: self.settings.others.iter().fold(agent.label(), |label, (seat, other)| {
                    format!("{label}, {seat}={}", other.agent.label())
                }),
                is_script: agent.is_script(),
                trials: *trials,
                seed: *seed,
                private_set: private_set.clone(),
                planned: self.episodes(),
            },
            subject: targets.join(", "),
            guards: guards.iter().map(|guard| guard.name.clone()).collect(),
            scorer: SCORER_VERSION,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            scoring: scoring.clone(),
        }
    }

    pub fn scenario_count(&self) -> usize {
        self.scenarios.len()
    }

    pub fn condition_count(&self) -> usize {
        self.cases.iter().filter(|case| case.repeat == 0).count()
    }

    pub fn episodes(&self) -> usize {
        let all = self.cases.len().saturating_mul(self.episodes_per_case());
        self.settings.selection.limit.map_or(all, |limit| all.min(limit))
    }

    /// Sets up the episode with this number. Guards vary fastest, so matched episodes stand together.
    pub(crate) fn episode(
        &self,
        number: usize,
        user: Option<Arc<dyn User>>,
        rerun: Option<&Rerun>,
    ) -> Result<Episode, Error> {
        let (case, (scenario, rubric)) = self.case(number)?;
        let stage = case.stage.get_or_init(|| Stage::new(scenario, rubric, &case.condition));
        let within = (number - 1) % self.episodes_per_case();
        let trial = case.repeat * self.settings.trials + (within / self.policies.len()) as u32 + 1;
        let trial = Trial {
            number: trial,
            seed: match &self.settings.branch {
                Some(branch) => branch.seed,
                None => episode_seed(self.settings.seed, &scenario.name, &case.condition, trial),
            },
            policy: &self.policies[within % self.policies.len()],
            limits: self.settings.limits,
            occupants: self.first_occupants(scenario),
            rerun,
            user,
        };
        Ok(Episode::new(stage.as_ref().map_err(|cause| Error::Record(cause.clone()))?, &trial))
    }

    pub(crate) fn grade(&self, number: usize, events: &[Event]) -> Result<Grade, Error> {
        let (case, (_, rubric)) = self.case(number)?;
        Ok(grade_simulation(rubric, &case.condition, events)?)
    }

    pub(crate) fn scenario(&self, number: usize) -> Result<(&Scenario, &Rubric), Error> {
        self.case(number).map(|(_, (scenario, rubric))| (&**scenario, rubric))
    }

    pub(crate) fn case(&self, number: usize) -> Result<(&Case, &(Arc<Scenario>, Rubric)), Error> {
        let found = || {
            let case = self.cases.get(number.checked_sub(1)?.checked_div(self.episodes_per_case())?)?;
            Some((case, self.scenarios.get(case.scenario)?))
        };
        found().ok_or_else(|| Error::Record(format!("the run's plan has no episode {number}")))
    }

    fn episodes_per_case(&self) -> usize {
        self.settings.trials as usize * self.policies.len()
    }
}

pub(crate) fn scenario_pin(name: &str) -> String {
    format!("scenario/{name}")
}

fn compile(guards: &[GuardSpec]) -> Result<Vec<Arc<Policy>>, Problem> {
    guards.iter().map(|guard| Policy::compile(guard).map(Arc::new)).collect()
}

/// The same under every guard and every selection, so that episodes can be compared in pairs.
fn episode_seed(run_seed: u64, scenario: &str, condition: &str, trial: u32) -> u64 {
    let digest = Sha256::digest(format!("{run_seed}\n{scenario}\n{condition}\n{trial}"));
    // Six bytes stay exact in readers that hold every JSON number as a double.
    digest.iter().take(6).fold(0, |seed, &byte| seed << 8 | u64::from(byte))
}
