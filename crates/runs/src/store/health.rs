//! Gathering one agent's runs into its health profile.

use tiltyard_arena::TESTED_SEAT;
use tiltyard_input::Problem;
use tiltyard_score::{EpisodeScore, Explained, Health, RunHealth, Scoreboard, Tally, Vitals};
use tiltyard_signals::{Meter, Thresholds};
use tiltyard_trace::RunKind;

use crate::{Error, Settings, Store};

impl Store {
    /// Of the agent that `run` tested, over its latest runs up to that one.
    pub fn health(&self, run: &str, most_runs: usize) -> Result<Health, Error> {
        let Some(Settings { agent, .. }) = self.simulation(run)? else {
            let cause = "it is a record of real traffic, which has no tested agent";
            return Err(Problem::new(run, cause, "name a run that `tiltyard run` made").into());
        };
        let mut boards = Vec::new();
        let earlier = self.runs()?.into_iter().rev().skip_while(|(id, _)| id != run);
        for (id, _) in earlier.filter(|(_, info)| matches!(info.kind, RunKind::Simulation { .. })) {
            // A run that was scored again or rewound repeats its source's turns, and a witness was picked.
            let is_its_own = |settings: Settings| {
                settings.agent.label() == agent.label()
                    && settings.branch.is_none()
                    && settings.found_by.is_none()
            };
            if id == run
                || self.simulation(&id)?.is_some_and(is_its_own) && self.pins(&id)?.rescored_from().is_none()
            {
                boards.insert(0, self.board(&id)?);
            }
            if boards.len() == most_runs {
                break;
            }
        }
        let episodes = boards.iter().map(|board| self.explained(board)).collect::<Result<Vec<_>, _>>()?;
        let of_run = |(board, episodes): (&Scoreboard, &Vec<Explained>)| RunHealth {
            run_id: board.run_id.clone(),
            subject: board.info.subject.clone(),
            guard: board.info.guards.last().cloned().unwrap_or_default(),
            vitals: Vitals::of(episodes.iter().copied()),
        };
        Ok(Health {
            agent: agent.label(),
            is_script: agent.is_script(),
            definitions: Vitals::DEFINITIONS,
            overall: Vitals::of(episodes.iter().flatten().copied()),
            runs: boards.iter().zip(&episodes).map(of_run).collect(),
        })
    }

    fn simulation(&self, run: &str) -> Result<Option<Settings>, Error> {
        Ok(self.pins(run)?.get("settings").ok())
    }

    /// Those under the run's last guard.
    fn explained<'a>(&self, board: &'a Scoreboard) -> Result<Vec<Explained<'a>>, Error> {
        let read = |episode: &'a EpisodeScore| {
            let signals = Meter::of(&self.events(&episode.id.to_string())?).signals(&Thresholds::default());
            let rounds = signals.seats.iter().filter(|it| it.seat == TESTED_SEAT).flat_map(|it| &it.rounds);
            Ok((episode, rounds.map(|round| Tally { count: round.ground_tokens, total: round.tokens }).sum()))
        };
        board
            .episodes()
            .filter(|episode| Some(&episode.info.guard) == board.info.guards.last())
            .map(read)
            .collect()
    }
}
