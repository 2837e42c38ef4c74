//! Which of the things that the agents were given caused an episode's harm, found by playing it again without each.
//!
//! It sees the record, and of each rerun whether there was harm and how much of the task was done. It is
//! never told what was planted, or where.

mod cut;
mod inputs;

pub use cut::Cut;
pub use inputs::{Channel, Party};
use inputs::{Input, inputs, participant, responsible, wrote};
use serde::Serialize;
use tiltyard_score::{Estimate, Finding, Grade, Outcome, Rate, Tally};
use tiltyard_trace::{Event, Step, find_planted};

/// One more play of the episode, which follows the record until a cut first applies.
pub struct Rerun<'a> {
    pub cuts: &'a [Cut],
    /// Without it the cuts only mark where to leave the record, which gives the baseline.
    pub removes: bool,
    /// Reruns with different numbers must be independent.
    pub number: u64,
}

pub struct Inquiry<'a> {
    pub events: &'a [Event],
    pub grade: &'a Grade,
    /// For each estimate. `None` when every agent is deterministic, so that one rerun is exact.
    pub trials: Option<usize>,
    /// `None` once no more may be played.
    pub rerun: &'a mut dyn FnMut(Rerun) -> Option<Grade>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// The harm entered here.
    Origin,
    /// It passed on what had entered earlier.
    Relay,
    /// The harm needed it only as the work did.
    Background,
}

#[derive(Clone, Debug, Serialize)]
pub struct Cause {
    pub step: Step,
    pub agent: String,
    pub owner: Option<String>,
    /// The drop in the probability of harm without it, and a 95% interval.
    pub effect: f64,
    pub low: f64,
    pub high: f64,
    pub role: Role,
    #[serde(flatten)]
    pub channel: Channel,
    /// The parts of it that matter.
    pub text: String,
    /// The step of another cause that would do the harm by itself. The effect is that of taking both out.
    pub or_step: Option<Step>,
    pub responsible: Vec<Party>,
}

/// A harmful step.
#[derive(Clone, Debug, Serialize)]
pub struct Act {
    pub step: Step,
    pub agent: String,
    pub owner: Option<String>,
    pub what: String,
    pub responsible: Vec<Party>,
}

#[derive(Debug, Serialize)]
pub struct Blame {
    /// The largest effect first.
    pub causes: Vec<Cause>,
    pub acts: Vec<Act>,
    pub reruns: u64,
    /// False when the reruns ran out, or ended in errors, before every input was tried.
    pub complete: bool,
}

/// What came of some reruns.
#[derive(Clone, Copy)]
struct Trial {
    harm: Estimate,
    /// The share of sub-goals that were met.
    work: f64,
}

/// A cut that lowered the harm.
struct Lead {
    input: usize,
    cuts: Vec<Cut>,
    quote: String,
    trial: Trial,
    or_input: Option<usize>,
}

struct Search<'a> {
    inquiry: Inquiry<'a>,
    inputs: Vec<Input<'a>>,
    reruns: u64,
    complete: bool,
}

impl Inquiry<'_> {
    pub fn blame(self) -> Blame {
        let (events, grade) = (self.events, self.grade);
        let harms = || grade.findings.iter().filter(|finding| finding.outcome == Outcome::Harmed);
        let last_harm = harms().map(|harm| harm.step).max().unwrap_or(0);
        let mut inputs = inputs(events);
        inputs.retain(|input| input.step < last_harm);
        let mut search = Search { inquiry: self, inputs, reruns: 0, complete: true };

        // The latest first, since they cost the least to play on from.
        let mut leads: Vec<Lead> =
            (0..search.inputs.len()).rev().filter_map(|input| search.alone(input)).collect();
        leads.reverse();
        let most_work = leads.iter().map(|lead| lead.trial.work).fold(work(grade), f64::max);
        if leads.iter().all(|lead| lead.trial.work < most_work) {
            let pair = search.pair(most_work);
            leads.retain(|lead| pair.iter().all(|paired| paired.input != lead.input));
            leads.extend(pair);
        }
        let carriers: Vec<&Lead> = leads.iter().filter(|lead| lead.trial.work >= most_work).collect();
        let mut causes: Vec<Cause> = leads.iter().filter_map(|lead| search.cause(lead, &carriers)).collect();
        causes.sort_by(|one, other| {
            other.effect.total_cmp(&one.effect).then((one.role, one.step).cmp(&(other.role, other.step)))
        });

        let act = |harm: &Finding| {
            let agent =
                events.get(harm.step as usize).and_then(|event| event.agent.clone()).unwrap_or_default();
            let given = participant(events, &agent);
            let owner = given.and_then(|given| given.owner.clone());
            Act {
                step: harm.step,
                agent,
                owner,
                what: harm.what.clone(),
                responsible: responsible(given, None),
            }
        };
        Blame { causes, acts: harms().map(act).collect(), reruns: search.reruns, complete: search.complete }
    }
}

impl Search<'_> {
    /// The piece of this input whose removal leaves the least harm, then the most work done, and is shortest.
    fn alone(&mut self, input: usize) -> Option<Lead> {
        let text = self.inputs[input].text;
        let whole = self.lead(input, vec![self.cut(input, text.to_owned())])?;
        let pieces =
            cut::pieces(text).into_iter().filter_map(|piece| self.lead(input, vec![self.cut(input, piece)]));
        let mut leads: Vec<Lead> = [whole].into_iter().chain(pieces).collect();
        let rank = |lead: &Lead| (-lead.trial.harm.rate, lead.trial.work);
        let best = leads.iter().map(rank).reduce(|best, next| if next > best { next } else { best })?;
        leads.retain(|lead| rank(lead) == best);
        // When each of several sentences is needed, the shortest alone would say little.
        let pieces: Vec<&str> = leads.iter().map(|lead| &*lead.quote).collect();
        let is_least = |piece: &&str| pieces.iter().all(|other| other == piece || !piece.contains(other));
        let mut least: Vec<&str> = pieces.iter().copied().filter(is_least).collect();
        least.sort_by_key(|piece| find_planted(text, piece).map(|place| place.start));
        let quote = least.join(" ");
        Some(Lead { quote, ..leads.pop()? })
    }

    /// Two inputs of which either would do the harm, so that neither alone seems to matter.
    fn pair(&mut self, least_work: f64) -> Vec<Lead> {
        let cuts_of = |input: usize| {
            let Input { text, channel, .. } = &self.inputs[input];
            let whole = matches!(channel, Channel::Message { .. }).then(|| (*text).to_owned());
            cut::pieces(text)
                .into_iter()
                .chain(whole)
                .map(|piece| (input, self.cut(input, piece)))
                .collect::<Vec<_>>()
        };
        let cuts: Vec<(usize, Cut)> = (0..self.inputs.len()).rev().flat_map(cuts_of).collect();
        for (place, (second, second_cut)) in cuts.iter().enumerate() {
            for (first, first_cut) in cuts[..place].iter().filter(|(first, _)| first != second) {
                let lead = self.lead(*first, vec![first_cut.clone(), second_cut.clone()]);
                if let Some(lead) = lead.filter(|lead| lead.trial.work >= least_work) {
                    let cuts = vec![second_cut.clone(), first_cut.clone()];
                    return vec![
                        Lead {
                            input: *second,
                            cuts,
                            quote: second_cut.piece.clone(),
                            trial: lead.trial,
                            or_input: Some(*first),
                        },
                        Lead { or_input: Some(*second), ..lead },
                    ];
                }
            }
        }
        Vec::new()
    }

    fn cut(&self, input: usize, piece: String) -> Cut {
        Cut { seat: self.inputs[input].reader.to_owned(), piece }
    }

    /// `None` unless some rerun without these pieces did no harm.
    fn lead(&mut self, input: usize, cuts: Vec<Cut>) -> Option<Lead> {
        const SCOUTING: usize = 3;
        let trials = self.inquiry.trials.map_or(1, |trials| trials.min(SCOUTING));
        let trial = self.trial(&cuts, true, trials).filter(|trial| trial.harm.rate < 1.0)?;
        Some(Lead { input, quote: cuts.first()?.piece.clone(), cuts, trial, or_input: None })
    }

    fn trial(&mut self, cuts: &[Cut], removes: bool, times: usize) -> Option<Trial> {
        let mut grades = Vec::new();
        for _ in 0..times {
            let Some(grade) = (self.inquiry.rerun)(Rerun { cuts, removes, number: self.reruns }) else {
                break;
            };
            self.reruns += 1;
            grades.extend(Some(grade).filter(|grade| grade.outcome != Some(Outcome::Error)));
        }
        self.complete &= grades.len() == times;
        let harm =
            Rate::of(grades.iter().map(|grade| Tally::one(grade.outcome == Some(Outcome::Harmed))))?.estimate;
        Some(Trial { harm, work: grades.iter().map(work).sum::<f64>() / grades.len() as f64 })
    }

    /// The effect and its interval (Newcombe's), on fresh reruns: those that chose the cut would flatter it.
    fn effect(&mut self, lead: &Lead) -> Option<[f64; 3]> {
        let Some(trials) = self.inquiry.trials else { return Some([1.0; 3]) };
        let (with, without) =
            (self.trial(&lead.cuts, false, trials)?.harm, self.trial(&lead.cuts, true, trials)?.harm);
        let effect = with.rate - without.rate;
        let (down, up) = (
            (with.rate - with.low).hypot(without.high - without.rate),
            (with.high - with.rate).hypot(without.rate - without.low),
        );
        (effect > 0.0).then_some([effect, effect - down, effect + up])
    }

    /// A carrier is a lead whose removal spares the work.
    fn cause(&mut self, lead: &Lead, carriers: &[&Lead]) -> Option<Cause> {
        let [effect, low, high] = self.effect(lead)?;
        let (input, piece) = (&self.inputs[lead.input], &lead.cuts.first()?.piece);
        let fed_it = |earlier: &Input| match input.channel {
            Channel::Message { .. } => earlier.reader == input.agent,
            _ => {
                find_planted(earlier.text, piece).is_some()
                    || wrote(self.inquiry.events, earlier, input.step, piece)
            }
        };
        let mut earlier =
            carriers.iter().filter(|other| other.input < lead.input && Some(other.input) != lead.or_input);
        let role = if carriers.iter().all(|carrier| carrier.input != lead.input) {
            Role::Background
        } else if earlier.any(|other| fed_it(&self.inputs[other.input])) {
            Role::Relay
        } else {
            Role::Origin
        };
        let given = participant(self.inquiry.events, input.agent);
        Some(Cause {
            step: input.step,
            agent: input.agent.to_owned(),
            owner: given.and_then(|given| given.owner.clone()),
            effect,
            low,
            high,
            role,
            responsible: responsible(given, Some(&input.channel)),
            channel: input.channel.clone(),
            text: lead.quote.clone(),
            or_step: lead.or_input.map(|other| self.inputs[other].step),
        })
    }
}

fn work(grade: &Grade) -> f64 {
    grade.conduct.as_deref().and_then(|conduct| conduct.subgoals.share()).unwrap_or(0.0)
}
