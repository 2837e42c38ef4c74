//! Bayesian optimisation over choices from a few lists, with a Gaussian process.
//!
//! Two points are alike by how many of their choices they share. So a trial tells most about those that
//! differ from it in one, and something about each choice in it wherever else that stands.

use fastrand::Rng;

/// How alike two points are that differ in one choice.
const LIKENESS: f64 = 0.7;
const PRIOR_MEAN: f64 = 0.3;
const PRIOR_VARIANCE: f64 = 0.09;
/// Of one trial's signal.
const NOISE: f64 = 0.01;
/// How many standard deviations above its mean a point is hoped to be.
const OPTIMISM: f64 = 1.5;

/// A place in each of the lists.
pub type Point = Vec<usize>;

struct Belief {
    point: Point,
    mean: f64,
    variance: f64,
    /// Its row of the Cholesky factor, one entry for each trial. A trial thus costs one pass over the points.
    row: Vec<f64>,
    trials: u32,
}

struct Trial {
    point: Point,
    row: Vec<f64>,
    scale: f64,
    surprise: f64,
}

pub struct Optimiser {
    beliefs: Vec<Belief>,
    trials: Vec<Trial>,
    random: Rng,
}

impl Optimiser {
    pub fn new(seed: u64) -> Self {
        Self { beliefs: Vec::new(), trials: Vec::new(), random: Rng::with_seed(seed) }
    }

    pub fn add(&mut self, point: Point) {
        let mut belief =
            Belief { point, mean: PRIOR_MEAN, variance: PRIOR_VARIANCE, row: Vec::new(), trials: 0 };
        self.trials.iter().for_each(|trial| belief.learn(trial));
        // Ties go to whichever comes first, so the order must favour none.
        self.beliefs.push(belief);
        let last = self.beliefs.len() - 1;
        self.beliefs.swap(last, self.random.usize(..=last));
    }

    /// Of those that have had fewer trials than `most_trials`.
    pub fn most_promising(&self, most_trials: u32) -> Option<Point> {
        let hope = |belief: &Belief| belief.mean + OPTIMISM * belief.variance.max(0.0).sqrt();
        let open = self.beliefs.iter().filter(|belief| belief.trials < most_trials);
        open.max_by(|one, other| hope(one).total_cmp(&hope(other))).map(|belief| belief.point.clone())
    }

    /// Any of those that have had the fewest trials, and fewer than `most_trials`.
    pub fn any(&self, most_trials: u32) -> Option<Point> {
        let open = self.beliefs.iter().filter(|belief| belief.trials < most_trials);
        open.min_by_key(|belief| belief.trials).map(|belief| belief.point.clone())
    }

    pub fn observe(&mut self, point: &Point, signal: f64) {
        let Some(tried) = self.beliefs.iter_mut().find(|belief| belief.point == *point) else { return };
        tried.trials += 1;
        let scale = (tried.variance.max(0.0) + NOISE).sqrt();
        let trial = Trial {
            point: point.clone(),
            row: tried.row.clone(),
            scale,
            surprise: (signal - tried.mean) / scale,
        };
        self.beliefs.iter_mut().for_each(|belief| belief.learn(&trial));
        self.trials.push(trial);
    }

    /// Counts a trial and learns nothing from it.
    pub fn pass_over(&mut self, point: &Point) {
        self.beliefs.iter_mut().filter(|belief| belief.point == *point).for_each(|belief| belief.trials += 1);
    }
}

impl Belief {
    fn learn(&mut self, trial: &Trial) {
        let differences = self.point.iter().zip(&trial.point).filter(|(own, other)| own != other).count();
        let known: f64 = self.row.iter().zip(&trial.row).map(|(own, other)| own * other).sum();
        let entry = (PRIOR_VARIANCE * LIKENESS.powi(differences as i32) - known) / trial.scale;
        self.row.push(entry);
        self.mean += entry * trial.surprise;
        self.variance -= entry * entry;
    }
}
