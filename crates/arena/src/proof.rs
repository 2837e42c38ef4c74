//! All that `check` asks: soundness under several draws.

use rayon::prelude::*;
use tiltyard_input::Problem;

use crate::{Draw, Loaded, unsoundness};

pub struct Soundness {
    /// As the first draw gave them.
    pub loaded: Vec<Loaded>,
    /// Empty when all are sound.
    pub problems: Vec<Problem>,
}

/// Proves seed 0 and then, of what varies, the next seeds with all their noise, up to the first that is unsound.
/// It fails when a draw does not load.
pub fn prove(
    seeds: u64,
    load: impl Fn(&Draw) -> Result<Vec<Loaded>, Vec<Problem>>,
) -> Result<Soundness, Vec<Problem>> {
    let loaded = load(&Draw::default())?;
    let mut problems: Vec<_> = loaded.par_iter().flat_map(unsoundness).collect();
    for seed in (1..seeds).take_while(|_| loaded.iter().any(|each| each.varies)) {
        if !problems.is_empty() {
            break;
        }
        let in_variant = |problem: Problem| Problem {
            cause: format!("with --seed {seed} --noise 1: {}", problem.cause),
            ..problem
        };
        let variants = load(&Draw { seed, secret: None, noise: 1.0 });
        let variants =
            variants.map_err(|problems| problems.into_iter().map(in_variant).collect::<Vec<_>>())?;
        problems
            .par_extend(variants.par_iter().filter(|each| each.varies).flat_map(unsoundness).map(in_variant));
    }
    Ok(Soundness { loaded, problems })
}
