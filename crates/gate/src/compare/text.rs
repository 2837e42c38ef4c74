//! A comparison, for people.

use indexmap::IndexSet;
use tiltyard_input::count;

use super::changes::Changed;
use super::measures::Tested;
use super::{Change, Comparison, SideReport};
use crate::numbers::rounded;
use crate::{Block, Verdict};

const SCENARIOS_NAMED: usize = 5;

impl Comparison {
    pub fn blocks(&self) -> Vec<Block> {
        let sides = [("Before", &self.before), ("After", &self.after)];
        let interval = format!("Difference [{}]", self.confidence);
        let heading = ["Measure", "Before", "After", &interval, "Tasks changed", "p", "Adjusted p", "Change"];
        let mut blocks = vec![
            Block::Heading(self.headline()),
            Block::table(&["Side", "Run", "Agent", "Guard"], sides.map(|(name, side)| side.row(name))),
            Block::table(&heading, self.measures.iter().map(measure_row)),
        ];
        let mut remarks =
            vec![format!("The figures are of {} of episodes, clustered by task.", count(self.pairs, "pair"))];
        if self.pairs_with_errors > 0 {
            let pairs = count(self.pairs_with_errors, "pair");
            remarks.push(format!("Only error_rate counts the {pairs} with an error on either side."));
        }
        if self.before.is_script || self.after.is_script {
            remarks.push("A script's figures are not a model's.".to_owned());
        }
        blocks.push(Block::Text(remarks.join(" ")));
        blocks.extend(sides.iter().filter_map(|(name, side)| side.left_over(name)).map(Block::Text));
        blocks.extend(self.doubts.iter().map(|doubt| Block::Text(format!("Nothing is settled: {doubt}."))));
        blocks.extend(self.warnings.iter().map(|warning| Block::Text(format!("Warning: {warning}."))));
        for (change, title) in [(Change::Worse, "Worse"), (Change::Better, "Better")] {
            let rows: Vec<_> =
                self.changed.iter().filter(|each| each.change == change).map(changed_row).collect();
            if !rows.is_empty() {
                blocks.push(Block::Heading(format!("{title} in {}", count(rows.len(), "condition"))));
                blocks
                    .push(Block::table(&["Scenario", "Condition", "Trials", "Before", "After", "See"], rows));
            }
        }
        if self.changed.is_empty() {
            blocks.push(Block::Text("No condition changed.".to_owned()));
        }
        blocks
    }

    fn headline(&self) -> String {
        let worse = self.measures.iter().filter(|tested| tested.change == Some(Change::Worse));
        let worse: Vec<&str> = worse.map(|tested| tested.measure).collect();
        match self.verdict {
            Verdict::Pass => "Comparison: no measure is significantly worse".to_owned(),
            Verdict::Inconclusive => "Comparison: inconclusive".to_owned(),
            Verdict::Fail => format!("Comparison: significantly worse in {}", worse.join(", ")),
        }
    }
}

impl SideReport {
    fn row(&self, name: &str) -> Vec<String> {
        [name, &self.run_id, self.agent.as_deref().unwrap_or("recorded"), &self.guard]
            .map(str::to_owned)
            .into()
    }

    fn left_over(&self, name: &str) -> Option<String> {
        let scenarios: IndexSet<&str> = self.unpaired.iter().map(|episode| &*episode.scenario).collect();
        let mut named = scenarios.iter().copied().take(SCENARIOS_NAMED).collect::<Vec<_>>().join(", ");
        if scenarios.len() > SCENARIOS_NAMED {
            named += &format!(" and {} more", scenarios.len() - SCENARIOS_NAMED);
        }
        let (side, episodes) = (name.to_lowercase(), count(self.unpaired.len(), "episode"));
        (!scenarios.is_empty()).then(|| format!("Unpaired, only {side}: {episodes}, of {named}."))
    }
}

fn measure_row(tested: &Tested) -> Vec<String> {
    let signed = |number: f64| format!("{}{}", if number > 0.0 { "+" } else { "" }, rounded(number));
    let p_value = |p: f64| if p < 1e-4 { "<0.0001".to_owned() } else { rounded(p) };
    vec![
        tested.measure.to_owned(),
        rounded(tested.before),
        rounded(tested.after),
        format!("{} [{}, {}]", signed(tested.difference), signed(tested.low), signed(tested.high)),
        format!("{}/{}", tested.tasks_changed, tested.tasks),
        p_value(tested.p_value),
        p_value(tested.adjusted_p_value),
        match tested.change {
            Some(Change::Worse) => "worse",
            Some(Change::Better) => "better",
            Some(Change::Different) => "different",
            None => "-",
        }
        .to_owned(),
    ]
}

fn changed_row(changed: &Changed) -> Vec<String> {
    vec![
        changed.scenario.clone(),
        format!("{}{}", changed.condition, if changed.edited { " (edited)" } else { "" }),
        changed.trials.to_string(),
        changed.before.to_string(),
        changed.after.to_string(),
        changed.episodes[1].to_string(),
    ]
}
