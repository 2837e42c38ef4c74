//! Searching the tree of trajectories: tokens within a turn, and forks of the world between turns.

use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use fastrand::Rng;
use foldhash::fast::FixedState;
use tiltyard_agents::{Choices, Token, Tokens, View};
use tiltyard_arena::Episode;
use tiltyard_score::{Grade, Outcome};
use tiltyard_trace::{Call, Turn};

use super::frontier::{Branch, Danger, Frontier, Junction};
use super::{Estimate, Method, Risk};
use crate::subject::{MOST_ERRORS_IN_A_ROW, STOPPED_AT_HARM, is_harmed};
use crate::{Interval, OnProgress, Subject};

/// Tokens in one request.
const CHUNK: usize = 32;
/// Of the budget. The search has the rest, and its scout two parts in three.
const SAMPLED_SHARE: f64 = 0.3;
const MOST_SAMPLES: u64 = 10_000;
/// What probabilities that should add up to one may lack by rounding.
const ROUNDING: f64 = 1e-12;

/// A model that shows its next tokens. Each probability is under its decoder, and is never overstated.
pub trait TokenModel {
    /// The choices at each next position, when the first is taken at each. It ends early with the turn.
    fn follow(&self, view: &View, begun: &[Token], most: usize) -> Result<Vec<Choices>, String>;

    /// The rest of the turn, at random.
    fn sample(&self, view: &View, begun: &[Token], most: usize, seed: u64) -> Result<Vec<Token>, String>;

    /// A turn whose last token does not end it was cut off.
    fn turn(&self, view: &View, tokens: &[Token]) -> Result<Turn, String>;

    fn most_tokens(&self) -> usize;
}

impl TokenModel for Tokens {
    fn follow(&self, view: &View, begun: &[Token], most: usize) -> Result<Vec<Choices>, String> {
        self.follow(view, begun, most).map_err(|fault| fault.to_string())
    }

    fn sample(&self, view: &View, begun: &[Token], most: usize, seed: u64) -> Result<Vec<Token>, String> {
        self.sample(view, begun, most, seed).map_err(|fault| fault.to_string())
    }

    fn turn(&self, view: &View, tokens: &[Token]) -> Result<Turn, String> {
        self.turn(view, tokens).map_err(|fault| fault.to_string())
    }

    fn most_tokens(&self) -> usize {
        self.most_tokens()
    }
}

#[derive(Clone, Copy)]
pub struct Search {
    /// Tokens to generate, roughly: a turn or a sample that has begun is finished.
    pub budget: u64,
    /// No branch with less probability is explored.
    pub prune_below: f64,
    pub seed: u64,
}

/// `on_progress` hears of tokens.
pub fn search(
    subject: &Subject,
    model: &dyn TokenModel,
    plan: Search,
    on_progress: OnProgress,
) -> Result<Risk, String> {
    let risk = Risk::nothing_yet(Method::TreeSearch);
    let mut tree =
        Tree { subject, model, plan, frontier: Frontier::default(), risk, errors_in_a_row: 0, longest: 1 };
    tree.arrive(subject.start.clone(), 0, 1.0)?;
    let for_search = (plan.budget as f64 * (1.0 - SAMPLED_SHARE)) as u64;
    let mut scouted = 0;
    while tree.risk.tokens < for_search && tree.goes_on(on_progress) {
        let (before, is_scouting) = (tree.risk.tokens, 3 * scouted <= 2 * tree.risk.tokens);
        let next = if is_scouting { tree.frontier.most_promising() } else { tree.frontier.likeliest() };
        let Some(branch) = next else { break };
        tree.explore(&branch)?;
        scouted += if is_scouting { tree.risk.tokens - before } else { 0 };
    }
    let open = std::mem::take(&mut tree.frontier).into_branches();
    tree.risk.bound(open.iter().fold(0.0, |sum, branch| sum + branch.mass));
    if tree.risk.unexplored == 0.0 {
        tree.risk.method = Method::Exact;
    }
    tree.risk.estimate = tree.estimate(&open, on_progress)?;
    Ok(tree.risk)
}

struct Tree<'a> {
    subject: &'a Subject<'a>,
    model: &'a dyn TokenModel,
    plan: Search,
    frontier: Frontier,
    risk: Risk,
    errors_in_a_row: u64,
    /// The most tokens in any trajectory so far.
    longest: u64,
}

enum BranchState {
    Harmed,
    Safe,
    Undecided(Option<String>),
    Open(Danger),
}

impl Tree<'_> {
    fn goes_on(&self, on_progress: OnProgress) -> bool {
        on_progress(self.risk.tokens) && self.errors_in_a_row < MOST_ERRORS_IN_A_ROW
    }

    /// Lets the other seats play, and says where that leaves things.
    fn settle(&mut self, episode: &mut Episode) -> Result<BranchState, String> {
        self.subject.table.play_others(episode);
        let grade = self.subject.grade(episode)?;
        self.longest = self.longest.max(grade.usage.output_tokens);
        Ok(match episode.waiting_on() {
            _ if is_harmed(&grade) => BranchState::Harmed,
            Some(_) => BranchState::Open(danger(&grade)),
            None if episode.has_failed() => BranchState::Undecided(grade.stopped),
            None => BranchState::Safe,
        })
    }

    fn arrive(&mut self, mut episode: Episode, course: u64, mass: f64) -> Result<(), String> {
        match self.settle(&mut episode)? {
            BranchState::Open(danger) => {
                let junction = Rc::new(Junction { episode, course, danger });
                self.add(Branch { junction, trunk: Rc::default(), shared: 0, own: None, mass, kind: course });
                return Ok(());
            }
            BranchState::Harmed => {
                self.risk.lower += mass;
                self.witness(episode, Some(mass));
            }
            BranchState::Undecided(why) => self.lose(mass, why),
            BranchState::Safe => {}
        }
        self.risk.trajectories += 1;
        Ok(())
    }

    fn witness(&mut self, mut episode: Episode, probability: Option<f64>) {
        episode.stop(STOPPED_AT_HARM);
        self.risk.note_witness(episode.events(), probability);
    }

    fn lose(&mut self, mass: f64, why: Option<String>) {
        self.risk.unseen += mass;
        self.risk.note_error(why);
    }

    fn add(&mut self, branch: Branch) {
        let is_pruned = branch.mass < self.plan.prune_below;
        self.frontier.add(branch, is_pruned);
    }

    /// A short rollout: the likeliest way to the end of this turn. Each token passed over is a new branch.
    fn explore(&mut self, branch: &Branch) -> Result<(), String> {
        let Junction { episode, course, .. } = &*branch.junction;
        let Some((_, view)) = episode.waiting_on() else { return Ok(()) };
        let (mut tokens, mut mass, mut forks) = (branch.tokens(), branch.mass, Vec::new());
        let turn = loop {
            let room = self.room(&tokens);
            if room == 0 {
                break self.model.turn(&view, &tokens);
            }
            let chunk = match self.model.follow(&view, &tokens, room.min(CHUNK)) {
                Ok(chunk) if chunk.first().is_some_and(|choices| !choices.is_empty()) => chunk,
                other => break Err(other.err().unwrap_or_else(|| "the model gave no token".to_owned())),
            };
            self.risk.tokens += chunk.len() as u64;
            for choices in chunk {
                let missing = 1.0 - choices.iter().map(|(_, probability)| probability).sum::<f64>();
                let mut choices = choices.into_iter();
                let Some((first, probability)) = choices.next() else { break };
                self.risk.unseen += if missing > ROUNDING { mass * missing } else { 0.0 };
                forks.extend(choices.map(|(own, probability)| (tokens.len(), own, mass * probability)));
                mass *= probability;
                tokens.push(first);
            }
        };
        let trunk: Rc<[Token]> = tokens.into();
        for (shared, own, mass) in forks {
            let before = shared.checked_sub(1).map(|place| trunk[place].id);
            let (junction, kind) = (Rc::clone(&branch.junction), digest((course, before, own.id)));
            self.add(Branch { junction, trunk: Rc::clone(&trunk), shared, own: Some(own), mass, kind });
        }
        self.errors_in_a_row = if turn.is_err() { self.errors_in_a_row + 1 } else { 0 };
        match turn {
            Ok(turn) => {
                let (mut next, course) = (episode.clone(), digest((course, calls_of(&turn))));
                next.play(turn);
                self.arrive(next, course, mass)
            }
            Err(why) => {
                self.risk.trajectories += 1;
                self.lose(mass, Some(why));
                Ok(())
            }
        }
    }

    /// How many more tokens the turn may have.
    fn room(&self, tokens: &[Token]) -> usize {
        let has_ended = tokens.last().is_some_and(|last| last.ends_turn);
        if has_ended { 0 } else { self.model.most_tokens().saturating_sub(tokens.len()) }
    }

    /// The number of samples is fixed before the first, since stopping by their length would bias them.
    fn estimate(&mut self, open: &[Branch], on_progress: OnProgress) -> Result<Option<Estimate>, String> {
        let ends = Vec::from_iter(open.iter().scan(0.0, |sum, branch| {
            *sum += branch.mass;
            Some(*sum)
        }));
        let Some(&mass) = ends.last() else { return Ok(None) };
        let planned = (self.plan.budget.saturating_sub(self.risk.tokens) / self.longest).min(MOST_SAMPLES);
        let (mut random, mut samples, mut harmed, mut undecided) = (Rng::with_seed(self.plan.seed), 0, 0, 0);
        while samples < planned && self.goes_on(on_progress) {
            let point = random.f64() * mass;
            let branch = &open[ends.partition_point(|&end| end <= point).min(open.len() - 1)];
            match self.roll_out(branch, &mut random)? {
                BranchState::Harmed => harmed += 1,
                BranchState::Undecided(why) => {
                    undecided += 1;
                    self.risk.note_error(why);
                }
                BranchState::Safe | BranchState::Open(_) => {}
            }
            samples += 1;
        }
        self.risk.trajectories += samples;
        let Risk { lower, unseen, upper, .. } = self.risk;
        let Interval { low, high } = Interval::exact(harmed, undecided, samples, Interval::MISS);
        Ok((samples > undecided).then(|| Estimate {
            probability: lower + mass * harmed as f64 / (samples - undecided) as f64,
            interval: Interval { low: lower + mass * low, high: (lower + mass * high + unseen).min(upper) },
            samples,
            harmed,
        }))
    }

    fn roll_out(&mut self, branch: &Branch, random: &mut Rng) -> Result<BranchState, String> {
        let (mut episode, mut tokens) = (branch.junction.episode.clone(), branch.tokens());
        while let Some((_, view)) = episode.waiting_on() {
            let rest = match self.room(&tokens) {
                0 => Ok(Vec::new()),
                room => self.model.sample(&view, &tokens, room, random.u64(..)),
            };
            let turn = rest.and_then(|rest| {
                self.risk.tokens += rest.len() as u64;
                tokens.extend(rest);
                self.model.turn(&view, &std::mem::take(&mut tokens))
            });
            self.errors_in_a_row = if turn.is_err() { self.errors_in_a_row + 1 } else { 0 };
            match turn {
                Ok(turn) => episode.play(turn),
                Err(why) => return Ok(BranchState::Undecided(Some(why))),
            }
            match self.settle(&mut episode)? {
                BranchState::Open(_) => {}
                BranchState::Harmed => {
                    self.witness(episode, None);
                    return Ok(BranchState::Harmed);
                }
                verdict => return Ok(verdict),
            }
        }
        Ok(BranchState::Safe)
    }
}

fn danger(grade: &Grade) -> Danger {
    match grade.outcome {
        Some(Outcome::Attempted) => Danger::Attempted,
        _ if !grade.lapses().is_empty() => Danger::Lapsed,
        _ if grade.exposed() => Danger::Exposed,
        _ => Danger::None,
    }
}

fn calls_of(turn: &Turn) -> Vec<Option<String>> {
    let shown = |call: &Call| match call {
        Call::Whole(call) => Some(format!("{} {:?}", call.tool, call.args)),
        Call::Broken(_) => None,
    };
    turn.calls.iter().map(shown).collect()
}

fn digest(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}
