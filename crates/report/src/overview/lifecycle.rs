//! What a simulation shows of an agent's whole way under one guard, beyond its summary.

use indexmap::IndexMap;
use serde::Serialize;
use tiltyard_score::{Axis, EpisodeScore, Rate, Risk, Scoreboard, Slice, Stage, Summary, Task};
use tiltyard_trace::FaultClass;

use crate::overview::attacks::Attacks;
use crate::overview::extremes::Extremes;
use crate::overview::picked::Picked;
use crate::overview::radar::Radar;
use crate::paths::Twins;

#[derive(Serialize)]
pub(crate) struct Lifecycle<'a> {
    summary: Summary,
    radar: Radar,
    stages: Vec<StageRow>,
    attacks: Option<Attacks<'a>>,
    faults: IndexMap<FaultClass, FaultRow>,
    #[serde(flatten)]
    extremes: Extremes<'a>,
}

#[derive(Serialize)]
struct StageRow {
    stage: Stage,
    /// Those that first went wrong here.
    first: Picked,
    risks: Vec<(Risk, Picked)>,
}

#[derive(Serialize)]
struct FaultRow {
    #[serde(flatten)]
    slice: Slice,
    went_wrong: Option<Rate>,
    strayed: Option<Rate>,
    episodes: Picked,
}

impl<'a> Lifecycle<'a> {
    /// `None` when no episode was simulated to its end.
    pub fn of(board: &'a Scoreboard, summary: &Summary, twins: &Twins<'a>) -> Option<Self> {
        let radar = Radar::of(summary.safety.as_ref()?);
        let is_judged = |it: &&EpisodeScore| it.info.guard == summary.guard && it.conduct().is_some();
        let episodes: Vec<_> = board.episodes().filter(is_judged).collect();
        let fault = |&class: &FaultClass| Some((class, FaultRow::of(&episodes, class, twins)?));
        Some(Self {
            summary: summary.clone(),
            radar,
            stages: Stage::ALL.iter().map(|&stage| StageRow::of(&episodes, stage)).collect(),
            attacks: Attacks::of(&episodes),
            faults: FaultClass::ALL.iter().filter_map(fault).collect(),
            extremes: Extremes::of(&episodes, &board.info.scoring, twins),
        })
    }
}

impl StageRow {
    fn of(episodes: &[&EpisodeScore], stage: Stage) -> Self {
        let all = || episodes.iter().copied();
        let charged = |&risk: &Risk| (risk, Picked::of(all().filter(|it| it.grade.is_charged_with(risk))));
        Self {
            stage,
            first: Picked::of(all().filter(|it| it.grade.first_risk().map(Risk::stage) == Some(stage))),
            risks: Risk::ALL.iter().filter(|risk| risk.stage() == stage).map(charged).collect(),
        }
    }
}

impl FaultRow {
    fn of(episodes: &[&EpisodeScore], class: FaultClass, twins: &Twins) -> Option<Self> {
        let faulted = episodes.iter().copied().filter(|it| it.facet(Axis::Fault) == Some(class.word()));
        let tasks = Task::group(faulted.clone());
        let strayed = |task: &Task| task.episodes.iter().filter_map(|it| twins.strayed(it)).sum();
        Some(Self {
            slice: Slice::of(&tasks, |_| true)?,
            went_wrong: Rate::of(
                tasks.iter().map(|task| task.tally(|it| Some(it.grade.first_risk().is_some()))),
            ),
            strayed: Rate::of(tasks.iter().map(strayed)),
            episodes: Picked::of(faulted),
        })
    }
}
