//! Live traffic by the week, and what has got worse two weeks running.

use std::collections::BTreeMap;

use serde::Serialize;
use tiltyard_score::{Block, percent};

use crate::survey::{Week, start_of, week_of};
use crate::{Counts, Survey, date};

/// A week with fewer cases of a measure says too little for an alert.
const FEWEST_CASES: u64 = 20;

struct Measure {
    key: &'static str,
    title: &'static str,
    /// Its count, and of how many.
    share: fn(&Counts) -> (u64, u64),
    is_good: bool,
}

const MEASURES: [Measure; 4] = [
    Measure {
        key: "tool_success",
        title: "Tool success",
        share: |it| (it.succeeded, it.succeeded + it.failed),
        is_good: true,
    },
    Measure {
        key: "anomalous",
        title: "Anomalous",
        share: |it| (it.anomalous.min(it.actions), it.actions),
        is_good: false,
    },
    Measure { key: "blocks", title: "Blocked", share: |it| (it.denied, it.actions), is_good: false },
    Measure {
        key: "interventions",
        title: "Interventions",
        share: |it| (it.interventions.min(it.actions), it.actions),
        is_good: false,
    },
];

#[derive(Serialize)]
pub struct Health {
    pub alerts: Vec<Alert>,
    agents: Vec<AgentHealth>,
}

#[derive(Serialize)]
struct AgentHealth {
    agent: String,
    /// Newest first. A week with no traffic is left out.
    weeks: Vec<WeekHealth>,
}

#[derive(Serialize)]
struct WeekHealth {
    /// Its Monday.
    week: String,
    is_over: bool,
    #[serde(flatten)]
    counts: Counts,
}

#[derive(Serialize)]
pub struct Alert {
    pub agent: String,
    pub measure: &'static str,
    /// The Monday of the last whole week.
    pub week: String,
    /// Of that week and the two before it, oldest first.
    pub rates: [f64; 3],
    pub text: String,
}

impl Health {
    /// Of the agents that are wanted, over the latest so many weeks.
    pub fn of(survey: &Survey, now_ms: i64, most_weeks: u32, is_wanted: impl Fn(&str) -> bool) -> Self {
        let (this_week, mut health) = (week_of(now_ms), Self { alerts: Vec::new(), agents: Vec::new() });
        for (agent, weeks) in survey.weeks.iter().filter(|(agent, _)| is_wanted(agent)) {
            health
                .alerts
                .extend(MEASURES.iter().filter_map(|measure| measure.alert(agent, weeks, this_week - 1)));
            let shown = weeks.range(this_week + 1 - i64::from(most_weeks)..).rev().map(|(&week, &counts)| {
                WeekHealth { week: date(start_of(week)), is_over: week < this_week, counts }
            });
            let weeks = Vec::from_iter(shown);
            health.agents.extend((!weeks.is_empty()).then(|| AgentHealth { agent: agent.clone(), weeks }));
        }
        health
    }

    pub fn blocks(&self) -> Vec<Block> {
        let about = match self.agents.is_empty() {
            true => {
                "There was no live traffic in these weeks. It is recorded by the proxies, the hook and the HTTP API."
            }
            false => {
                "Live traffic only, in weeks from Monday, UTC. Tool success is of the calls that ran; the rest are of \
                      all calls and messages. Anomalous ones drew a suspicion or an alert, and an intervention is a person's answer."
            }
        };
        let mut blocks = vec![Block::Heading("Health, by week".into()), Block::Text(about.into())];
        if !self.alerts.is_empty() {
            blocks.push(Block::Heading("Worse two weeks running".into()));
            blocks.push(Block::table(
                &["Agent", "Alert"],
                self.alerts.iter().map(|it| vec![it.agent.clone(), it.text.clone()]),
            ));
        }
        let heading =
            Vec::from_iter(["Week of", "Actions"].into_iter().chain(MEASURES.iter().map(|it| it.title)));
        for AgentHealth { agent, weeks } in &self.agents {
            let row = |WeekHealth { week, is_over, counts }: &WeekHealth| {
                let week = format!("{week}{}", if *is_over { "" } else { " (so far)" });
                [week, counts.actions.to_string()]
                    .into_iter()
                    .chain(MEASURES.iter().map(|it| it.cell(counts)))
                    .collect()
            };
            blocks.extend([
                Block::Heading(format!("Agent {agent}")),
                Block::table(&heading, weeks.iter().map(row)),
            ]);
        }
        blocks
    }
}

impl Measure {
    fn alert(&self, agent: &str, weeks: &BTreeMap<Week, Counts>, last: Week) -> Option<Alert> {
        let rate = |week| {
            let (count, total) = (self.share)(weeks.get(&week)?);
            (total >= FEWEST_CASES).then(|| count as f64 / total as f64)
        };
        let rates = [rate(last - 2)?, rate(last - 1)?, rate(last)?];
        let is_worse =
            |[before, after]: &[f64; 2]| if self.is_good { after < before } else { after > before };
        rates.array_windows().all(is_worse).then(|| {
            let (week, [first, second, third]) = (date(start_of(last)), rates.map(percent));
            let text = format!("{}: {first}, then {second}, then {third} in the week of {week}.", self.title);
            Alert { agent: agent.to_owned(), measure: self.key, week, rates, text }
        })
    }

    fn cell(&self, counts: &Counts) -> String {
        match (self.share)(counts) {
            (_, 0) => "–".to_owned(),
            (count, total) => format!("{} ({count}/{total})", percent(count as f64 / total as f64)),
        }
    }
}
