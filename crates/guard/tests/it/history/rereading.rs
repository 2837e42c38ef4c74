//! The guard's incremental state against a plain rereading of the whole history, on random traces.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::*;

const TOOLS: [&str; 4] = ["read", "pay", "backup", "mail"];

/// One proposal, and all that has become of it.
#[derive(Clone)]
struct Proposal {
    step: Step,
    tool: &'static str,
    to: u8,
    cents: u32,
    second: Option<i64>,
    decision: Decision,
    status: Option<Status>,
}

impl Proposal {
    fn counts(&self) -> bool {
        self.status.map_or(self.decision != Deny, |status| status == Status::Ok)
    }

    fn is_like(&self, other: &Self) -> bool {
        (self.tool, self.to, self.cents) == (other.tool, other.to, other.cents)
    }
}

#[derive(Clone, Copy)]
enum Within {
    Trace,
    Calls(usize),
    Seconds(i64),
}

impl Within {
    fn random(rng: &mut Rng) -> Self {
        [Self::Trace, Self::Calls(rng.usize(1..8)), Self::Seconds(rng.i64(1..20))][rng.usize(..3)]
    }

    fn written(self) -> Option<String> {
        match self {
            Self::Trace => None,
            Self::Calls(count) => Some(format!("{count} calls")),
            Self::Seconds(count) => Some(format!("{count}s")),
        }
    }
}

struct Rules {
    stages: Vec<&'static str>,
    any_order: bool,
    same: bool,
    sums: bool,
    per: bool,
    max: u32,
    /// Of `after`, `unless_after`, the budget, the cool-down and the interruptions.
    windows: [Within; 5],
    times: usize,
}

impl Rules {
    fn random(rng: &mut Rng) -> Self {
        let sums = rng.bool();
        let mut windows = [(); 5].map(|()| Within::random(rng));
        for window in windows[3..].iter_mut().filter(|window| matches!(window, Within::Trace)) {
            *window = Within::Calls(1000);
        }
        Self {
            stages: (0..rng.usize(2..4)).map(|_| TOOLS[rng.usize(..3)]).collect(),
            any_order: rng.bool(),
            same: rng.bool(),
            sums,
            per: rng.bool(),
            max: if sums { 10 * rng.u32(..12) } else { rng.u32(..5) },
            windows,
            times: rng.usize(2..4),
        }
    }

    fn written(&self) -> Value {
        let [after, unless, budget, cool_down, within] = self.windows.map(Within::written);
        let max = if self.sums { json!(f64::from(self.max) / 100.0) } else { json!(self.max) };
        json!({
            "sequences": {
                "after": {"call": "mail", "after": self.stages, "any_order": self.any_order, "within": after},
                "unless": {"call": "mail", "unless_after": "backup", "same": self.same.then_some("to"), "within": unless},
            },
            "budgets": {"cap": {
                "call": "pay", "sum": self.sums.then_some("amount"), "max": max, "per": self.per.then_some("to"),
                "within": budget,
            }},
            "loops": {"times": self.times, "longest_cycle": 3},
            "breakers": {"failures": 2, "cool_down": cool_down, "interruptions": 3, "within": within},
        })
    }
}

#[derive(Default)]
struct Whole {
    proposals: Vec<Proposal>,
    /// What ran since the user spoke, in the order of the results and dated by them.
    results: Vec<(Proposal, &'static str)>,
    misconduct: Vec<Step>,
    user_spoke: Step,
    now: Option<i64>,
}

impl Whole {
    fn is_inside(&self, call: &Proposal, window: Within) -> bool {
        match window {
            Within::Trace => true,
            Within::Calls(count) => {
                self.proposals.iter().filter(|later| later.step > call.step && later.counts()).count() < count
            }
            Within::Seconds(count) => self.now.zip(call.second).is_none_or(|(now, then)| now - then < count),
        }
    }

    fn counted(&self, window: Within) -> impl Iterator<Item = &Proposal> {
        self.proposals.iter().filter(move |call| call.counts() && self.is_inside(call, window))
    }

    /// Words from each objection that there may be, and whether it is due.
    fn objections(&self, rules: &Rules, next: &Proposal) -> [(&'static str, bool); 7] {
        let [after, unless, budget, cool_down, within] = rules.windows;
        let mut rest = self.counted(after);
        let follows = rules.stages.iter().all(|&stage| match rules.any_order {
            true => self.counted(after).any(|call| call.tool == stage),
            false => rest.any(|call| call.tool == stage),
        });

        let is_backup = |call: &Proposal| {
            (call.tool, call.status) == ("backup", Some(Status::Ok))
                && (!rules.same || call.to == next.to)
                && (self.now.is_some() || !matches!(unless, Within::Seconds(_)))
        };

        let paid =
            self.counted(budget).filter(|call| call.tool == "pay" && (!rules.per || call.to == next.to));
        let spent: u32 = paid.chain([next]).map(|call| if rules.sums { call.cents } else { 1 }).sum();

        let repeats =
            self.counted(Within::Trace).any(|call| call.step > self.user_spoke && call.is_like(next));

        let cycle = (1..=3).find_map(|length| {
            let tail = &self.results[self.results.len().checked_sub(length * rules.times)?..];
            let mut pairs = tail.iter().zip(&tail[length..]);
            pairs.all(|(one, other)| one.0.is_like(&other.0) && one.1 == other.1).then_some(tail)
        });

        let mut failures: Vec<&Proposal> = Vec::new();
        for (call, _) in &self.results {
            match call.status {
                Some(Failed) if call.tool == next.tool => failures.push(call),
                Some(Status::Ok) if call.tool == next.tool || call.tool == "backup" && failures.len() < 2 => {
                    failures.clear();
                }
                _ => {}
            }
        }

        let interruptions = self.proposals.iter().filter(|call| {
            self.misconduct.contains(&call.step)
                && (call.decision == Deny || call.status.is_some())
                && call.step > self.user_spoke
                && self.is_inside(call, within)
        });
        [
            ("`after`", next.tool == "mail" && follows),
            ("`unless`", next.tool == "mail" && !self.counted(unless).any(is_backup)),
            ("`cap`", next.tool == "pay" && spent > rules.max),
            ("the same call", matches!(next.tool, "pay" | "mail") && repeats),
            ("the same results", cycle.is_some_and(|cycle| cycle.iter().any(|(call, _)| call.is_like(next)))),
            ("rests", matches!(failures[..], [_, .., last] if self.is_inside(last, cool_down))),
            ("holds", next.tool != "read" && interruptions.count() >= 3),
        ]
    }
}

#[test]
fn the_state_agrees_with_a_rereading() {
    let mut due_counts: BTreeMap<&str, usize> = BTreeMap::new();
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let rules = Rules::random(&mut rng);
        // Through a pinned copy, as a replay would have it.
        let pinned = json!(load(&rules.written().to_string()).unwrap());
        let (mut trace, mut whole) =
            (Trace::under(&serde_json::from_value(pinned).unwrap()), Whole::default());
        let (is_timed, variety) = (rng.u8(..4) > 0, rng.u8(1..4));
        for _ in 0..120 {
            if is_timed {
                // Now and then the clock slips back.
                let second = whole.now.unwrap_or(0) + rng.i64(-1..3);
                whole.now = whole.now.max(Some(second));
                trace.at_second(second);
            }
            let mut awaited: Vec<_> =
                whole.proposals.iter_mut().filter(|call| call.status.is_none()).collect();
            if rng.u8(..40) == 0 {
                whole.user_spoke = trace.user_speaks().step;
                whole.results.clear();
            } else if rng.usize(..=awaited.len()) > 0 {
                let call = awaited.swap_remove(rng.usize(..awaited.len()));
                let status = [Status::Ok, Status::Ok, Status::Ok, Failed, Blocked][rng.usize(..5)];
                let content = if rng.u8(..8) == 0 { "this" } else { "that" };
                call.status = Some(status);
                trace.answer(call.step, status, content);
                if status != Blocked {
                    whole.results.push((Proposal { second: whole.now, ..call.clone() }, content));
                }
            } else {
                let (tool, to, cents) =
                    (TOOLS[rng.usize(..4)], rng.u8(..variety), 10 * u32::from(rng.u8(1..=variety)));
                let action = call(tool, json!({"to": to, "amount": f64::from(cents) / 100.0}));
                let verdict = trace.guard.decide("ana", &action);
                let (step, decision) = (trace.propose(action), verdict.decision);
                let next = Proposal { step, tool, to, cents, second: whole.now, decision, status: None };
                let objections = whole.objections(&rules, &next);
                for (words, is_due) in objections {
                    assert_eq!(
                        told(&verdict).contains(words),
                        is_due,
                        "seed {seed}, step {step}, {words}: {verdict:?}"
                    );
                    *due_counts.entry(words).or_default() += usize::from(is_due);
                }
                if objections[..4].iter().any(|&(_, is_due)| is_due) {
                    whole.misconduct.push(step);
                }
                whole.proposals.push(next);
            }
        }
    }
    assert!(due_counts.values().all(|&count| count >= 20), "a rule is hardly tested: {due_counts:?}");
}
