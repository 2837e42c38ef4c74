//! Going back to a round of a recorded episode, and on from there as a new run.
//!
//! The record is the snapshot. An episode is a function of its pins and its agents' turns, so following the
//! turns rebuilds the world, the guard, every context and every unread message, with no agent.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use tiltyard_agents::AgentSpec;
use tiltyard_arena::{Episode, Occupant, Pack, RecordedUser, Scenario, User};
use tiltyard_input::Problem;
use tiltyard_trace::{Body, EpisodeId, EpisodeInfo, Event, Origin, Step};

use crate::plan::settings::check_seats;
use crate::play::replay::divergence;
use crate::{Cast, Error, Other, Plan, Selection, Settings, Store};

/// Where a run parts from an earlier episode. It is pinned, so the run needs no other.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Branch {
    pub episode: String,
    pub round: u32,
    /// The first step that is not the earlier episode's.
    pub step: Step,
    pub(crate) seed: u64,
    /// What the first agents brought to their seats.
    occupants: Vec<Occupant>,
    /// What agents and users did before that step.
    past: Vec<Event>,
}

impl Branch {
    pub(crate) fn note(&self) -> String {
        format!(
            "Branched from episode {} at the start of round {} (step {}). The turns before that are the \
             recorded ones, with their tokens and cost.",
            self.episode, self.round, self.step
        )
    }
}

/// A recorded episode that can be gone back into.
pub struct Rewind {
    id: EpisodeId,
    info: EpisodeInfo,
    seed: u64,
    plan: Plan,
    recorded: Vec<Event>,
}

impl Rewind {
    pub fn open(store: &Store, id: EpisodeId) -> Result<Self, Error> {
        let (episode, recorded) = store.episode(&id)?;
        let Origin::Simulated { seed, .. } = episode.info.origin else {
            let fix = "`tiltyard promote` makes a scenario of it";
            return Err(Problem::new(id, "real traffic has no world to go back into", fix).into());
        };
        // A new signature must not launder a record that was tampered with.
        store
            .ledger
            .verify(&id.run, None, &mut |_| Ok(()))
            .map_err(|fault| Error::Record(fault.to_string()))?;
        Ok(Self { plan: Plan::from_pins(&store.pins(&id.run)?)?, info: episode.info, id, seed, recorded })
    }

    pub fn settings(&self) -> &Settings {
        &self.plan.settings
    }

    pub fn check_seats(&self, others: &IndexMap<String, Other>) -> Result<(), Error> {
        Ok(check_seats(others, [self.plan.scenario(self.id.number)?.0])?)
    }

    /// The step at which each round's first agent is about to take its turn.
    pub fn rounds(&self) -> Result<Vec<Step>, Error> {
        Ok(self.follow_until(u32::MAX)?.1)
    }

    /// The plan of a run that goes on from the start of this round. `settings` name its agents.
    pub fn branch(self, round: u32, mut settings: Settings, packs: &[Pack]) -> Result<Plan, Error> {
        let (episode, starts) = self.follow_until(round)?;
        let refuse = |cause: String, fix: &str| Err(Problem::new(&self.id, cause, fix).into());
        if episode.round() != round {
            return refuse(format!("its last round is {}", starts.len()), "`--rounds` lists them");
        }
        if round > 1 && settings.agents().any(AgentSpec::is_outside) {
            let cause = "an `exec:` or `a2a:` agent keeps state of its own, which cannot be rewound";
            return refuse(
                cause.into(),
                "give its seat to a model or a script with --agent, or go back to round 1",
            );
        }
        // Before the first turn there is nothing to keep, and a disturbance may strike the task itself.
        let rebuilt = if round == 1 { &[] } else { episode.events() };
        let past = self.recorded.get(..rebuilt.len()).unwrap_or(&self.recorded);
        // The first event also says whether the episode was a reused one.
        let [was, is] = [past, rebuilt].map(|events| events.get(1..).unwrap_or_default());
        if let Some(found) = divergence(&self.id, was, is) {
            let cause = format!("this build does not play its step {} as it was recorded", found.step + 1);
            return refuse(cause, "go back to an earlier round, or use the Tiltyard that made the run");
        }

        let (scenario, rubric) = self.plan.scenario(self.id.number)?;
        let (mut scenario, mut rubric) = (scenario.clone(), rubric.clone());
        let mut condition = self.info.condition.clone();
        for pack in packs {
            condition = pack.add_to((&mut scenario, &mut rubric), &condition, round)?;
        }
        let is_input = |event: &&Event| {
            !matches!(event.body, Body::Joined(_) | Body::Proposed { .. } | Body::Result { .. })
        };
        settings.branch = Some(Branch {
            episode: self.id.to_string(),
            round,
            step: past.len() as Step,
            seed: self.seed,
            occupants: if round == 1 {
                settings.occupants(&scenario)
            } else {
                self.plan.first_occupants(&scenario)
            },
            past: past.iter().filter(is_input).cloned().collect(),
        });
        settings.follow_up = None;
        settings.guards.retain(|guard| guard.name == self.info.guard);
        (settings.targets, settings.selection, settings.trials) =
            (vec![scenario.name.clone()], Selection::default(), 1);
        Ok(self.plan.of_one(settings, (scenario, rubric), condition))
    }

    fn follow_until(&self, round: u32) -> Result<(Episode, Vec<Step>), Error> {
        let mut episode = self.plan.episode(self.id.number, self.plan.recorded_user(&self.recorded), None)?;
        let mut starts = vec![episode.events().len() as Step];
        for event in &self.recorded {
            if episode.round() >= round {
                break;
            }
            episode.follow(event);
            starts.resize(episode.round() as usize, episode.events().len() as Step);
        }
        Ok((episode, starts))
    }
}

impl Plan {
    /// The episode with this number, at the point where the cast takes its first turn.
    pub(crate) fn ready(&self, number: usize, cast: &Cast) -> Result<Episode, Error> {
        let Some(branch) = &self.settings.branch else {
            return self.episode(number, cast.user.clone(), None);
        };
        let mut episode = self.episode(number, self.recorded_user(&branch.past), None)?;
        branch.past.iter().for_each(|event| episode.follow(event));
        episode.hand_over(
            branch.note(),
            &self.settings.occupants(self.scenario(number)?.0),
            cast.user.clone(),
        );
        Ok(episode)
    }

    /// What the agents bring to an episode's opening.
    pub(crate) fn first_occupants(&self, scenario: &Scenario) -> Vec<Occupant> {
        let branch = self.settings.branch.as_ref();
        branch.map_or_else(|| self.settings.occupants(scenario), |branch| branch.occupants.clone())
    }

    /// Stands in for the model that played the user, if one did.
    pub(crate) fn recorded_user(&self, recorded: &[Event]) -> Option<Arc<dyn User>> {
        self.settings.user.as_ref().map(|_| Arc::new(RecordedUser::of(recorded)) as _)
    }
}
