//! A run's advice, briefly, for a terminal.

use tiltyard_score::Advice;

use crate::terminal::one_line;

const MOST_SHOWN: usize = 5;
const EPISODES_NAMED: usize = 2;

/// Empty when there is none.
pub fn advice_text(advice: &[Advice]) -> String {
    let Some(first) = advice.first() else { return String::new() };
    let mut lines =
        vec![format!("\n\nWhat to do, from the episodes under guard {}:", one_line(&first.guard))];
    for (place, it) in (1..).zip(advice.iter().take(MOST_SHOWN)) {
        let episodes: Vec<_> = it.episodes.iter().take(EPISODES_NAMED).map(ToString::to_string).collect();
        lines.push(format!("{place}. {} (see {})", one_line(&it.title), episodes.join(", ")));
        lines.extend([&it.evidence, &it.remedy].map(|text| format!("   {}", one_line(text))));
        lines.extend(it.rule.iter().flat_map(|rule| rule.lines()).map(|line| format!("       {line}")));
        lines.extend(it.tried.map(|tried| format!("   {tried}")));
    }
    if advice.len() > MOST_SHOWN {
        lines.push(format!("The report and --json have {} more.", advice.len() - MOST_SHOWN));
    }
    lines.join("\n")
}
