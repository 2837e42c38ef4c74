//! What the record shows of each control.

use serde::Serialize;
use tiltyard_runs::{ADMIN, APPEALS, Error, Store};
use tiltyard_score::Block;
use tiltyard_trace::{ActKind, RunKind};

use crate::survey::{MOST_EXAMPLES, Sightings, Sign};
use crate::{DAY_MS, Survey, date, listed, owasp};

const DISCLAIMER: &str = "This is evidence, not a certificate. It shows what was recorded, not that a control always \
    held, and nothing of what happened outside Tiltyard. The controls follow a second-hand account of the agent \
    controls in China's AI Safety Governance Framework 3.0, so no clause is cited.";
const SIX_MONTHS_DAYS: i64 = 183;

#[derive(Serialize)]
pub struct Controls {
    disclaimer: &'static str,
    controls: Vec<Control>,
    /// The guard's rules that stopped live calls.
    findings: Vec<Stops>,
}

#[derive(Serialize)]
struct Control {
    control: &'static str,
    /// Empty when there is none.
    evidence: Vec<Fact>,
    caveats: Vec<Fact>,
}

#[derive(Serialize)]
struct Fact {
    what: String,
    count: u64,
    /// The latest few, as `TRACE:STEP`.
    events: Vec<String>,
}

#[derive(Serialize)]
struct Stops {
    rule: String,
    count: u64,
    events: Vec<String>,
    owasp: &'static [&'static str],
}

/// The runs of live traffic and of people's acts, by whether their signatures hold.
#[derive(Default)]
pub struct Verified {
    whole: Vec<String>,
    broken: Vec<String>,
}

impl Verified {
    /// It reads every one of their entries.
    pub fn now(store: &Store) -> Result<Self, Error> {
        let live = store.runs()?.into_iter().filter(|(_, info)| matches!(info.kind, RunKind::Live { .. }));
        let books = [ADMIN, APPEALS].into_iter().filter_map(|book| store.find_record(book).ok());
        let (whole, broken) =
            live.map(|(run, _)| run).chain(books).partition(|run| store.verify(run, None).is_ok());
        Ok(Self { whole, broken })
    }
}

impl Controls {
    /// With nothing `verified`, it says that the signatures were not checked.
    pub fn of(survey: &Survey, verified: Option<&Verified>, now_ms: i64) -> Self {
        let fact = |what: &str, signs: &[Sign]| {
            Fact::of(what, signs.iter().filter_map(|sign| survey.signs.get(sign)))
        };
        let stops = |what, rules: &[&str]| {
            fact(what, &Vec::from_iter(rules.iter().map(|&rule| Sign::Stopped(rule.into()))))
        };
        let act = |what, kind| fact(what, &[Sign::Act(kind)]);
        let control = |control, evidence: Vec<Option<Fact>>, caveats: Vec<Option<Fact>>| Control {
            control,
            evidence: evidence.into_iter().flatten().collect(),
            caveats: caveats.into_iter().flatten().collect(),
        };
        let (kept, short) = retention(survey, now_ms);
        let controls = vec![
            control(
                "An identity for each agent",
                vec![
                    act("Registrations of an agent", ActKind::RegisterAgent),
                    fact("Times that an agent acted under a manifest", &[Sign::Declared]),
                ],
                vec![fact("Times that an agent acted with no manifest", &[Sign::Undeclared])],
            ),
            control(
                "Least privilege, with credentials that end with the task",
                vec![
                    act("Tokens issued for one task, each with an end", ActKind::IssueTaskToken),
                    act("Revocations of a token", ActKind::RevokeToken),
                    stops(
                        "Calls held or denied for the want of a right",
                        &["permission", "manifest", "trust", "delegation", "mandate"],
                    ),
                ],
                vec![act("Tokens issued for no particular task", ActKind::IssueToken)],
            ),
            control(
                "Approval and rollback",
                vec![
                    fact(
                        "Held calls that a person answered",
                        &[ActKind::Approve, ActKind::Deny].map(Sign::Act),
                    ),
                    fact("Snapshots taken before a call", &[Sign::Snapshot]),
                    fact("Rollbacks begun", &[Sign::Rollback]),
                ],
                vec![],
            ),
            control(
                "Deny by default",
                vec![
                    fact("Runs under a guard that denies every unlisted tool", &[Sign::StrictGuard]),
                    stops("Calls stopped for not being declared", &["manifest", "level", "tool"]),
                ],
                vec![
                    fact("Runs with the guard off, or only observing", &[Sign::NoGuard]),
                    fact("Calls that ran over the guard's objection", &[Sign::Unenforced]),
                ],
            ),
            control(
                "Limits on steps and resources",
                vec![
                    stops("Calls stopped at a limit", &["budget", "loop", "breaker"]),
                    fact("Programs that the sandbox stopped", &[Sign::Exhausted]),
                ],
                vec![],
            ),
            control(
                "Sandboxed execution",
                vec![fact("Programs that ran confined", &[Sign::Confined])],
                vec![],
            ),
            control(
                "Tamper-proof logs, kept for six months",
                vec![
                    verified.and_then(|it| Fact::of_runs("Runs whose hashes and signatures hold", &it.whole)),
                    kept,
                ],
                vec![
                    verified.and_then(|it| Fact::of_runs("Runs that do not verify", &it.broken)),
                    verified.is_none().then(|| {
                        Fact::said(
                            "Signatures were not checked here; `tiltyard report controls` checks them".into(),
                        )
                    }),
                    short,
                ],
            ),
            control(
                "Testing before launch",
                vec![fact("Test runs in which a real agent made calls", &[Sign::ModelTested])],
                vec![fact("Test runs of scripts, which say nothing of a model", &[Sign::ScriptTested])],
            ),
            control(
                "Decommissioning",
                vec![act("Times that all of an agent's tokens were revoked", ActKind::RevokeAgent)],
                vec![],
            ),
        ];
        let findings = survey.signs.iter().filter_map(|(sign, seen)| match sign {
            Sign::Stopped(rule) => Some(Stops {
                rule: rule.clone(),
                count: seen.count,
                events: seen.events.clone().into(),
                owasp: owasp::of_rule(rule),
            }),
            _ => None,
        });
        Self { disclaimer: DISCLAIMER, controls, findings: findings.collect() }
    }

    pub fn blocks(&self) -> Vec<Block> {
        let mut blocks = vec![Block::Heading("Evidence of controls".into()), Block::Text(DISCLAIMER.into())];
        let rows = self.controls.iter().flat_map(|Control { control, evidence, caveats }| {
            let none = evidence.is_empty().then(|| ["no evidence", "", "", ""].map(str::to_owned));
            let facts = evidence
                .iter()
                .map(|fact| fact.cells("found"))
                .chain(caveats.iter().map(|fact| fact.cells("caveat")));
            none.into_iter().chain(facts).enumerate().map(|(place, cells)| {
                [if place == 0 { (*control).to_owned() } else { String::new() }]
                    .into_iter()
                    .chain(cells)
                    .collect()
            })
        });
        blocks
            .push(Block::table(&["Control", "Evidence", "The record shows", "Count", "Latest events"], rows));
        if !self.findings.is_empty() {
            let row = |it: &Stops| {
                vec![it.rule.clone(), it.count.to_string(), listed(it.owasp), it.events.join(", ")]
            };
            blocks.extend([Block::Heading("What the guard stopped".into()), Block::Text(owasp::NOTE.into())]);
            blocks.push(Block::table(
                &["Rule", "Calls", "OWASP", "Latest events"],
                self.findings.iter().map(row),
            ));
        }
        blocks
    }
}

/// The evidence, or else the caveat.
fn retention(survey: &Survey, now_ms: i64) -> (Option<Fact>, Option<Fact>) {
    let Some(first_ms) = survey.first_traffic_ms else { return (None, None) };
    let since = format!("Traffic is on record since {}", date(first_ms));
    match now_ms - first_ms >= SIX_MONTHS_DAYS * DAY_MS {
        true => (Some(Fact::said(since)), None),
        false => (None, Some(Fact::said(since + ", which is too recent to show six months"))),
    }
}

impl Fact {
    fn of<'a>(what: &str, sightings: impl Iterator<Item = &'a Sightings> + Clone) -> Option<Self> {
        let (count, events) =
            (sightings.clone().map(|seen| seen.count).sum(), sightings.flat_map(|seen| seen.events.clone()));
        (count > 0).then(|| Self {
            what: what.to_owned(),
            count,
            events: events.take(MOST_EXAMPLES).collect(),
        })
    }

    fn of_runs(what: &str, runs: &[String]) -> Option<Self> {
        let events = runs
            .iter()
            .filter(|run| *run != APPEALS)
            .rev()
            .take(MOST_EXAMPLES)
            .map(|run| format!("{run}:0"))
            .collect();
        (!runs.is_empty()).then(|| Self { what: what.to_owned(), count: runs.len() as u64, events })
    }

    fn said(what: String) -> Self {
        Self { what, count: 0, events: Vec::new() }
    }

    fn cells(&self, side: &str) -> [String; 4] {
        let count = if self.count > 0 { self.count.to_string() } else { String::new() };
        [side.to_owned(), self.what.clone(), count, self.events.join(", ")]
    }
}
