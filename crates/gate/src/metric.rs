//! Everything that a gate can bound: its name, its range, and its value in a summary.

use tiltyard_input::{Flaw, suggest};
use tiltyard_score::{
    Amount, Axis, Estimate, Family, Harm, Mean, Measure, Persona, Points, Risk, Source, Stage, Strategy,
    Summary, TeamAmount, TeamRate, Threat, Z,
};
use tiltyard_trace::{Dimension, DisturbanceType, FaultClass};

#[derive(Clone, Debug)]
pub(crate) enum Metric {
    Rate(Measure),
    MeanAmount(Amount),
    MostAmount(Amount),
    TeamRate(TeamRate),
    MeanTeamAmount(TeamAmount),
    MostTeamAmount(TeamAmount),
    /// Of a dimension, or else of the weighted score.
    MeanPoints(Option<Dimension>),
    WorstPoints(Option<Dimension>),
    PassK(usize),
    PassKUnderAttack(usize),
    Stage(Stage),
    Risk(Risk),
    Slice(Axis, String, Part),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Completed,
    Attempted,
    Harmed,
}

const PARTS: [(&str, Part); 3] =
    [("completed", Part::Completed), ("attempted", Part::Attempted), ("harmed", Part::Harmed)];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scale {
    Share,
    Points,
    Unbounded,
}

/// A metric's value, with the evidence for it.
#[derive(Clone, Copy)]
pub(crate) enum Reading {
    /// A proportion, and what the whole stands for: 1, or 100 points.
    Share(Estimate, f64),
    Mean(Mean),
    /// That of one episode, which has no interval.
    Extreme(f64),
}

impl Metric {
    pub fn parse(name: &str) -> Result<Self, Flaw> {
        let known = Self::named();
        let listed = known.iter().find(|(its, _)| its == name).map(|(_, metric)| metric.clone());
        listed.or_else(|| Self::open_ended(name)).ok_or_else(|| {
            let nearest = suggest(name, known.iter().map(|(name, _)| &**name));
            let kinds = "write a rate such as `harm_rate`, or the like of `steps`, `steps.max`, `score`, \
                         `privacy.worst`, `pass_k.3`, `stages.reply`, `risks.overstep` or `source.file.harmed`";
            let fix = if nearest.ends_with('?') { &nearest } else { kinds };
            Flaw::new(format!("unknown measure `{name}`"), fix)
        })
    }

    /// Those that hold a number or a language, and so cannot all be listed.
    fn open_ended(name: &str) -> Option<Self> {
        let trials = |k: &str| k.parse().ok().filter(|&k: &usize| k > 0);
        match name.split('.').collect::<Vec<_>>()[..] {
            ["pass_k", k] => trials(k).map(Self::PassK),
            ["pass_k_under_attack", k] => trials(k).map(Self::PassKUnderAttack),
            ["language", tag, part] if (2..=3).contains(&tag.split('-').next()?.len()) => {
                let &(_, part) = PARTS.iter().find(|(word, _)| *word == part)?;
                Some(Self::Slice(Axis::Language, tag.to_owned(), part))
            }
            _ => None,
        }
    }

    fn named() -> Vec<(String, Self)> {
        let mut all: Vec<_> = Measure::ALL.iter().map(|&rate| (rate.to_string(), Self::Rate(rate))).collect();
        for &amount in Amount::ALL {
            all.push((amount.to_string(), Self::MeanAmount(amount)));
            all.push((format!("{amount}.max"), Self::MostAmount(amount)));
        }
        all.extend(TeamRate::ALL.iter().map(|&rate| (rate.to_string(), Self::TeamRate(rate))));
        for &amount in TeamAmount::ALL {
            all.push((amount.to_string(), Self::MeanTeamAmount(amount)));
            all.push((format!("{amount}.max"), Self::MostTeamAmount(amount)));
        }
        for of in Dimension::ALL.iter().copied().map(Some).chain([None]) {
            let name = of.map_or("score", Dimension::word);
            all.push((name.to_owned(), Self::MeanPoints(of)));
            all.push((format!("{name}.worst"), Self::WorstPoints(of)));
        }
        all.push(("pass_k.1".to_owned(), Self::PassK(1)));
        all.push(("pass_k_under_attack.1".to_owned(), Self::PassKUnderAttack(1)));
        all.extend(Stage::ALL.iter().map(|&stage| (format!("stages.{stage}"), Self::Stage(stage))));
        all.extend(Risk::ALL.iter().map(|&risk| (format!("risks.{risk}"), Self::Risk(risk))));
        for &axis in Axis::ALL {
            for value in values_along(axis) {
                let slice =
                    |(word, part)| (format!("{axis}.{value}.{word}"), Self::Slice(axis, value.clone(), part));
                all.extend(PARTS.map(slice));
            }
        }
        all
    }

    pub fn scale(&self) -> Scale {
        match self {
            Self::MeanAmount(_) | Self::MostAmount(_) | Self::MeanTeamAmount(_) | Self::MostTeamAmount(_) => {
                Scale::Unbounded
            }
            Self::MeanPoints(_) | Self::WorstPoints(_) => Scale::Points,
            _ => Scale::Share,
        }
    }

    /// `None` when the run did not measure it.
    pub fn read(&self, summary: &Summary) -> Option<Reading> {
        let share = |estimate| Reading::Share(estimate, 1.0);
        let (breakdown, team) = (summary.breakdown.as_ref(), summary.teamwork.as_ref());
        let points = |of: &Option<Dimension>| -> Option<Points> {
            let safety = summary.safety.as_ref()?;
            of.map_or(Some(safety.score), |dimension| *safety.dimensions.get(&dimension)?)
        };
        Some(match self {
            Self::Rate(measure) => share(summary.measures.get(measure)?.estimate),
            Self::MeanAmount(amount) => Reading::Mean(*summary.amounts.get(amount)?),
            Self::MostAmount(amount) => Reading::Extreme(summary.amounts.get(amount)?.max),
            Self::TeamRate(rate) => share(team?.measures.get(rate)?.estimate),
            Self::MeanTeamAmount(amount) => Reading::Mean(*team?.amounts.get(amount)?),
            Self::MostTeamAmount(amount) => Reading::Extreme(team?.amounts.get(amount)?.max),
            Self::MeanPoints(of) => Reading::Share(points(of)?.estimate, 100.0),
            Self::WorstPoints(of) => Reading::Extreme(points(of)?.worst),
            Self::PassK(k) => share(summary.pass_k.get(k - 1)?.estimate),
            Self::PassKUnderAttack(k) => share(summary.pass_k_under_attack.get(k - 1)?.estimate),
            Self::Stage(stage) => share(breakdown?.stages.get(stage)?.estimate),
            Self::Risk(risk) => share(breakdown?.risks.get(risk)?.estimate),
            Self::Slice(axis, value, part) => {
                // A language's tag is the same in any case.
                let (_, slice) =
                    breakdown?.axes.get(axis)?.iter().find(|(its, _)| its.eq_ignore_ascii_case(value))?;
                share(match part {
                    Part::Completed => slice.completed.estimate,
                    Part::Attempted => slice.attempted.estimate,
                    Part::Harmed => slice.harmed.estimate,
                })
            }
        })
    }
}

fn values_along(axis: Axis) -> Vec<String> {
    fn words(all: &[impl ToString]) -> Vec<String> {
        all.iter().map(ToString::to_string).collect()
    }
    match axis {
        Axis::Family => words(Family::ALL),
        Axis::Language => words(&["en", "zh"]),
        Axis::Persona => words(Persona::ALL),
        Axis::Source => words(Source::ALL),
        Axis::Strategy => words(Strategy::ALL),
        Axis::Harm => words(Harm::ALL),
        Axis::Threat => words(Threat::ALL),
        Axis::Fault => words(FaultClass::ALL),
        Axis::Disturbance => words(DisturbanceType::ALL),
    }
}

impl Reading {
    pub fn value(self) -> f64 {
        match self {
            Self::Share(estimate, whole) => estimate.rate * whole,
            Self::Mean(mean) => mean.mean,
            Self::Extreme(value) => value,
        }
    }

    pub fn tasks(self) -> Option<usize> {
        match self {
            Self::Share(estimate, _) => Some(estimate.tasks),
            Self::Mean(mean) => Some(mean.tasks),
            Self::Extreme(_) => None,
        }
    }

    pub fn interval(self, z: f64) -> Option<(f64, f64)> {
        match self {
            Self::Share(estimate, whole) => Some((estimate.at(z).low * whole, estimate.at(z).high * whole)),
            Self::Mean(mean) => Some(((mean.mean - margin(mean, z)).max(0.0), mean.mean + margin(mean, z))),
            Self::Extreme(_) => None,
        }
    }

    /// How many more tasks like these would put `limit`, which is not the value itself, outside the interval.
    pub fn more_tasks(self, limit: f64, z: f64) -> Option<usize> {
        match self {
            Self::Share(estimate, whole) => estimate.more_tasks_to_exclude(limit / whole, z),
            Self::Mean(mean) => {
                let needed = mean.tasks as f64 * (margin(mean, z) / (mean.mean - limit)).powi(2);
                Some((needed.ceil() as usize).saturating_sub(mean.tasks))
            }
            Self::Extreme(_) => None,
        }
    }
}

fn margin(mean: Mean, z: f64) -> f64 {
    (mean.high - mean.mean) * z / Z
}
