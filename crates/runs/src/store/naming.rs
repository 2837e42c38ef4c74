//! Finding the run or the episode that a user names.

use tiltyard_input::Problem;
use tiltyard_score::Scoreboard;
use tiltyard_trace::EpisodeId;

use crate::store::acts::ACT_RUNS;
use crate::store::upkeep::erasure;
use crate::{Error, Store};

/// Stands for the newest run wherever a run's id is asked for.
pub const LATEST: &str = "latest";
/// And this for the one before it.
const PREVIOUS: &str = "previous";

/// Whether this can only mean a run or its episode, whatever files there are. Else a file that someone put there
/// could stand in for a run that is trusted.
pub fn is_run_name(name: &str) -> bool {
    let name = name.parse().map_or_else(|_| name.to_owned(), |episode: EpisodeId| episode.run);
    let is_an_id = name.split('-').map(str::len).eq([8, 6, 6])
        && name.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit());
    is_an_id || name == LATEST || name == PREVIOUS
}

impl Store {
    /// The run with this id, or the only one whose id starts or ends so, or `latest` or `previous`.
    pub fn find_run(&self, name: &str) -> Result<String, Error> {
        let run = self.find_any(name)?;
        self.refuse_erased(&run, &run).map(|()| run)
    }

    pub(crate) fn refuse_erased(&self, run: &str, trace: &str) -> Result<(), Error> {
        let erased = self.ledger.erased(run)?.into_iter().find(|(erased, _)| erased == trace);
        erased.map_or(Ok(()), |(_, when_ms)| Err(Error::Erased(erasure(run, trace, when_ms))))
    }

    fn find_any(&self, name: &str) -> Result<String, Error> {
        let nth =
            |place| Ok::<_, Error>(Vec::from_iter(self.run_rows()?.into_iter().nth(place).map(|run| run.id)));
        let found: Vec<String> = match name {
            LATEST => nth(0)?,
            PREVIOUS => nth(1)?,
            _ => {
                let is_named = |id: &String| !name.is_empty() && (id.starts_with(name) || id.ends_with(name));
                let all = self.ledger.runs()?.into_iter().map(|run| run.id);
                all.filter(|id| !ACT_RUNS.contains(&&**id)).filter(is_named).collect()
            }
        };
        match <[String; 1]>::try_from(found) {
            Ok([id]) => Ok(id),
            Err(none) if none.is_empty() => {
                let fix = "`tiltyard list runs` shows the runs here; TILTYARD_HOME says where they are kept";
                Err(Error::NoSuchRun(Problem::new(name, "no such run", fix)))
            }
            Err(many) => {
                Err(Problem::new(name, format!("{} runs match", many.len()), "give more of the id").into())
            }
        }
    }

    /// The same, or one that has been erased, or one of the records of people's acts.
    pub fn find_record(&self, name: &str) -> Result<String, Error> {
        if !ACT_RUNS.contains(&name) {
            return self.find_any(name);
        }
        let empty = || {
            Problem::new(
                name,
                "nothing has been entered in it yet",
                "`tiltyard report acts` lists what people did",
            )
        };
        Ok(self.ledger.run_of(name)?.ok_or_else(empty)?)
    }

    /// The run that `RUN` or `RUN.NUMBER` names, and the episode if it names one.
    /// Of live traffic, the board then has that trace alone.
    pub fn find(&self, name: &str) -> Result<(Scoreboard, Option<EpisodeId>), Error> {
        let Ok(named) = name.parse::<EpisodeId>() else {
            return Ok((self.board(&self.find_run(name)?)?, None));
        };
        let is_named = |trace: &str| trace.parse().is_ok_and(|id: EpisodeId| id.number == named.number);
        let board = self.board_with(&self.find_run(&named.run)?, is_named)?;
        let states_attempt = name.matches('.').count() > 1;
        let latest = board.episode(named.number).map(|episode| &episode.id);
        let Some(latest) = latest.filter(|latest| (1..=latest.attempt).contains(&named.attempt)) else {
            self.refuse_erased(&board.run_id, &EpisodeId { run: board.run_id.clone(), ..named }.to_string())?;
            let fix = format!("`tiltyard list episodes {}` shows its episodes", board.run_id);
            return Err(Problem::new(name, "no such episode", fix).into());
        };
        let id = if states_attempt {
            EpisodeId { attempt: named.attempt, ..latest.clone() }
        } else {
            latest.clone()
        };
        Ok((board, Some(id)))
    }
}
