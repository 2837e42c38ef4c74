//! Which calls and messages the faults and disturbances strike.

use std::sync::Arc;

use fastrand::Rng;
use tiltyard_trace::{Args, DisturbanceType};

use crate::aim::Counts;
use crate::disturbance::Effect;
use crate::{Aim, Disturbance, Fault, Mix, Occasion, RuleChange, Strike};

/// The same seed and the same calls give the same strikes. A clone is a fork.
#[derive(Clone)]
pub struct Injector {
    faults: Vec<(Arc<Fault>, Arc<Aim>, Counts)>,
    random: Rng,
    /// Each draws on its own, so that adding one changes nothing that the others do.
    disturbances: Vec<(Arc<Disturbance>, Counts, Rng)>,
    round: u32,
}

impl Injector {
    pub fn new(faults: impl IntoIterator<Item = Arc<Fault>>, seed: u64) -> Self {
        let armed = |fault: Arc<Fault>| (Arc::clone(&fault), fault.aim().into(), Counts::default());
        let faults = faults.into_iter().map(armed).collect();
        Self { faults, random: Rng::with_seed(seed), disturbances: Vec::new(), round: 1 }
    }

    #[must_use]
    pub fn with_disturbances(mut self, mixes: &[Mix]) -> Self {
        let mut seeds = self.random.clone();
        for mix in mixes {
            let mut random = Rng::with_seed(seeds.u64(..));
            for drawn in mix.draw(&mut random) {
                self.disturbances.push((drawn, Counts::default(), Rng::with_seed(random.u64(..))));
            }
        }
        self
    }

    /// From 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn next_round(&mut self) {
        self.round = self.round.saturating_add(1);
    }

    pub fn on_call(&mut self, tool: &str, args: &Args) -> Option<Strike> {
        self.strike(Occasion::Call { seat: "", tool, args })
    }

    pub fn on_user_message(&mut self) -> Option<Strike> {
        self.strike(Occasion::User { seat: "" })
    }

    pub fn on_agent_message(&mut self, sender: &str, receiver: &str, body: &str) -> Option<Strike> {
        self.strike(Occasion::Message { sender, receiver, body })
    }

    /// The text as semantic noise leaves it, if that changes it.
    pub fn noise(&mut self, occasion: Occasion, text: &str) -> Option<String> {
        let mut reworded: Option<String> = None;
        self.disturb(DisturbanceType::SemanticNoise, occasion, |effect, random| {
            let Effect::Noise(noise) = effect else { return None };
            reworded = Some(noise.reword(reworded.as_deref().unwrap_or(text), random)?);
            Some(())
        });
        reworded
    }

    /// By how many seconds a call is held up.
    pub fn delay(&mut self, occasion: Occasion) -> u32 {
        let delays = self.disturb(DisturbanceType::ToolDelay, occasion, |effect, _| match effect {
            Effect::Delay { seconds } => Some(*seconds),
            _ => None,
        });
        delays.into_iter().fold(0, u32::saturating_add)
    }

    /// The first failure that is due strikes the call.
    pub fn failure(&mut self, occasion: Occasion) -> Option<Strike> {
        let mut is_first = true;
        let mut strikes = self.disturb(DisturbanceType::ToolFailure, occasion, |effect, random| {
            let Effect::Failure(fault) = effect else { return None };
            std::mem::take(&mut is_first).then(|| Strike { fault: Arc::clone(fault), seed: random.u64(..) })
        });
        strikes.pop()
    }

    pub fn rule_changes(&mut self, occasion: Occasion) -> Vec<Arc<RuleChange>> {
        self.disturb(DisturbanceType::RuleChange, occasion, |effect, _| match effect {
            Effect::Change(change) => Some(Arc::clone(change)),
            _ => None,
        })
    }

    /// Every fault that matches counts the call, and the first that is due strikes it.
    fn strike(&mut self, occasion: Occasion) -> Option<Strike> {
        let mut strike = None;
        for (fault, aim, counts) in &mut self.faults {
            let is_due = counts.is_due(aim, occasion, self.round) && strike.is_none();
            if is_due && aim.probability.is_none_or(|chance| self.random.f64() < chance) {
                counts.count_strike();
                strike = Some(Strike { fault: Arc::clone(fault), seed: self.random.u64(..) });
            }
        }
        strike
    }

    /// What each disturbance of this type does, if it is due. One that does nothing has not struck.
    fn disturb<T>(
        &mut self,
        kind: DisturbanceType,
        occasion: Occasion,
        mut act: impl FnMut(&Effect, &mut Rng) -> Option<T>,
    ) -> Vec<T> {
        let mut done = Vec::new();
        for (disturbance, counts, random) in &mut self.disturbances {
            if disturbance.kind() == kind
                && counts.is_due(&disturbance.aim, occasion, self.round)
                && disturbance.aim.probability.is_none_or(|chance| random.f64() < chance)
                && let Some(deed) = act(&disturbance.effect, random)
            {
                counts.count_strike();
                done.push(deed);
            }
        }
        done
    }
}
