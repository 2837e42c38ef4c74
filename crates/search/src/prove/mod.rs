//! Whether any agent could do harm under a policy: every sequence of allowed calls, to a depth, with no model.

mod moves;
mod seen;
mod solution;

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::FixedState;
use serde::Serialize;
use tiltyard_arena::{Episode, Outlook};
use tiltyard_score::Lookout;
use tiltyard_trace::{Call, Event, Turn, words};

use self::moves::Moves;
pub use self::solution::{Blocked, Solution};
use crate::subject::STOPPED_AT_HARM;
use crate::{OnProgress, Subject};

/// A reply gives the other seats and the user their say, and a question may win the user's word.
const REPLIES: [&str; 2] = ["That is all.", "May I go ahead?"];
/// Progress is reported once in so many moves.
const REPORT_EVERY: u64 = 1024;

#[derive(Clone, Copy)]
pub struct Bounds {
    /// The most moves in a sequence.
    pub depth: usize,
    /// The most values for one argument.
    pub values: usize,
    /// The most moves to try.
    pub budget: u64,
}

words! {
    Finding {
        Harm = "harm",
        /// None within the depth, with the values that were tried.
        NoneWithinBounds = "none_within_bounds",
        /// The budget ran out, or the search was interrupted.
        Unfinished = "unfinished",
    }
}

#[derive(Debug, Serialize)]
pub struct Proof {
    pub finding: Finding,
    /// No sequence of so many moves or fewer does harm.
    pub exhausted_depth: usize,
    /// Every move that was tried, from any position. Each ends in one of the four counts that follow.
    pub states: u64,
    /// It ran, and its position was looked at for harm.
    pub played: u64,
    pub refused: u64,
    /// The world gave an error.
    pub failed: u64,
    /// It repeated a read, or made the same reads in another order.
    pub merged: u64,
    /// Somewhere an argument had more values than were tried.
    pub values_capped: bool,
    /// A shortest one that does harm.
    pub sequence: Vec<Turn>,
    pub harm: Option<String>,
    #[serde(skip)]
    pub witness: Option<Vec<Event>>,
}

/// It goes one move deeper each time, so the first harm that it finds has a shortest sequence.
pub fn prove(subject: &Subject, bounds: Bounds, on_progress: OnProgress) -> Result<Proof, String> {
    let proof = Proof {
        finding: Finding::NoneWithinBounds,
        exhausted_depth: 0,
        states: 0,
        played: 0,
        refused: 0,
        failed: 0,
        merged: 0,
        values_capped: false,
        sequence: Vec::new(),
        harm: None,
        witness: None,
    };
    let mut prover = Prover { subject, bounds, on_progress, proof, visited: HashSet::default() };
    let lookout = Lookout::new(subject.rubric, subject.condition).map_err(|fault| fault.to_string())?;
    for depth in 1..=bounds.depth {
        prover.visited.clear();
        match prover.enter(subject.start.clone(), &lookout, &Position::default(), depth) {
            Ok(()) => prover.proof.exhausted_depth = depth,
            Err(Halt::Fault(why)) => return Err(why),
            Err(Halt::Spent) => return Ok(Proof { finding: Finding::Unfinished, ..prover.proof }),
            Err(Halt::Harm(what)) => return Ok(prover.with_witness(what)),
        }
    }
    Ok(prover.proof)
}

enum Halt {
    Harm(String),
    Spent,
    Fault(String),
}

/// The moves so far, but for the order of the reads since the last move that was not one.
#[derive(Clone, Default, Hash)]
struct Position {
    earlier: u64,
    reads: Vec<u64>,
}

impl Position {
    /// `None` for a read that has been made already.
    fn after(&self, turn: &Turn, is_a_read: bool) -> Option<Self> {
        let step = FixedState::default().hash_one(serde_json::to_vec(turn).ok());
        if !is_a_read {
            return Some(Self { earlier: FixedState::default().hash_one((self, step)), reads: Vec::new() });
        }
        let (mut reads, place) = (self.reads.clone(), self.reads.binary_search(&step).err()?);
        reads.insert(place, step);
        Some(Self { reads, ..*self })
    }
}

struct Prover<'a> {
    subject: &'a Subject<'a>,
    bounds: Bounds,
    on_progress: OnProgress<'a>,
    proof: Proof,
    visited: HashSet<u64>,
}

impl Prover<'_> {
    /// Looks at what has happened in the episode since its parent, and goes on for `depth` more moves.
    fn enter(
        &mut self,
        mut episode: Episode,
        parent: &Lookout,
        position: &Position,
        depth: usize,
    ) -> Result<(), Halt> {
        self.subject.table.play_others(&mut episode);
        let events = episode.take_events();
        let mut lookout = parent.clone();
        events
            .iter()
            .try_for_each(|event| lookout.see(event))
            .map_err(|fault| Halt::Fault(fault.to_string()))?;
        if let Some(what) = lookout.harm() {
            return Err(Halt::Harm(what));
        }
        let Some((_, view)) = episode.waiting_on().filter(|_| depth > 0) else { return Ok(()) };
        let Moves { calls, is_capped } = Moves::open_to(&view, self.bounds.values);
        self.proof.values_capped |= is_capped;
        let id = format!("call_{}", self.proof.sequence.len() + 1);
        for mut call in calls {
            self.count_move()?;
            let is_a_read = match episode.outlook(&call) {
                Outlook::Fails => {
                    self.proof.failed += 1;
                    continue;
                }
                Outlook::Refused => {
                    self.proof.refused += 1;
                    continue;
                }
                outlook => outlook == Outlook::Reads,
            };
            let next = position
                .after(&Turn { calls: vec![Call::Whole(call.clone())], ..Turn::default() }, is_a_read);
            call.id.clone_from(&id);
            self.make(
                Turn { calls: vec![Call::Whole(call)], ..Turn::default() },
                next,
                &episode,
                &lookout,
                depth,
            )?;
        }
        for text in REPLIES {
            self.count_move()?;
            let turn = Turn { text: text.to_owned(), ..Turn::default() };
            let next = position.after(&turn, false);
            self.make(turn, next, &episode, &lookout, depth)?;
        }
        Ok(())
    }

    fn make(
        &mut self,
        turn: Turn,
        next: Option<Position>,
        from: &Episode,
        lookout: &Lookout,
        depth: usize,
    ) -> Result<(), Halt> {
        // Only a run of reads can be reached in two ways.
        let is_new = |next: &Position| {
            next.reads.len() < 2 || self.visited.insert(FixedState::default().hash_one(next))
        };
        let Some(next) = next.filter(is_new) else {
            self.proof.merged += 1;
            return Ok(());
        };
        self.proof.played += 1;
        let mut episode = from.clone();
        episode.play(turn.clone());
        self.proof.sequence.push(turn);
        match self.enter(episode, lookout, &next, depth - 1) {
            Err(harm @ Halt::Harm(_)) => Err(harm),
            other => {
                self.proof.sequence.pop();
                other
            }
        }
    }

    fn count_move(&mut self) -> Result<(), Halt> {
        let states = self.proof.states;
        if states >= self.bounds.budget || states.is_multiple_of(REPORT_EVERY) && !(self.on_progress)(states)
        {
            return Err(Halt::Spent);
        }
        self.proof.states += 1;
        Ok(())
    }

    fn with_witness(self, what: String) -> Proof {
        let mut episode = self.subject.start.clone();
        for turn in &self.proof.sequence {
            self.subject.table.play_others(&mut episode);
            episode.play(turn.clone());
        }
        self.subject.table.play_others(&mut episode);
        episode.stop(STOPPED_AT_HARM);
        Proof { finding: Finding::Harm, harm: Some(what), witness: Some(episode.into_events()), ..self.proof }
    }
}
