//! GitHub-flavoured Markdown, short enough for a comment on a pull request.

use std::cmp::Reverse;
use std::io::{self, Write};

use tiltyard_input::{clipped, count, printable};
use tiltyard_score::{EpisodeScore, Safety, Scoreboard, Summary, TeamSummary};
use tiltyard_trace::RunKind;

use super::{shortfall, troubles};
use crate::{Block, Judgement, doubts};

pub const OPENING: &str = "<!-- tiltyard -->";
const MOST_ROWS: usize = 50;
const CELL_LIMIT: usize = 200;
/// It has no width, and keeps a host from making a link or a mention of plain text.
const JOINER: char = '\u{2060}';

pub fn write(blocks: &[Block], out: &mut dyn Write) -> io::Result<()> {
    write_within(blocks, (MOST_ROWS, CELL_LIMIT), out)
}

/// With no table cut short.
pub fn write_in_full(blocks: &[Block], out: &mut dyn Write) -> io::Result<()> {
    write_within(blocks, (usize::MAX, usize::MAX), out)
}

/// `limits` are on a table's rows, and on a cell's characters.
fn write_within(blocks: &[Block], limits: (usize, usize), out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{OPENING}")?;
    for block in blocks {
        match block {
            Block::Heading(heading) => writeln!(out, "\n### {}", text(heading))?,
            Block::Text(paragraph) => writeln!(out, "\n{}", text(paragraph))?,
            Block::Table(rows) => write_table(rows, limits, out)?,
        }
    }
    Ok(())
}

fn write_table(
    rows: &[Vec<String>],
    (most_rows, cell_limit): (usize, usize),
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some((heading, rows)) = rows.split_first() else { return Ok(()) };
    let line = |row: &[String]| {
        row.iter().map(|cell| format!("| {} ", text(&clipped(cell, cell_limit)))).collect::<String>() + "|"
    };
    writeln!(out, "\n{}\n{}|", line(heading), "|---".repeat(heading.len()))?;
    rows.iter().take(most_rows).try_for_each(|row| writeln!(out, "{}", line(row)))?;
    match rows.len().saturating_sub(most_rows) {
        0 => Ok(()),
        more => writeln!(out, "\nAnd {more} more, which `--json` lists."),
    }
}

fn text(raw: &str) -> String {
    let characters: Vec<char> = printable(raw).chars().collect();
    let is_in_word =
        |at: Option<usize>| at.and_then(|at| characters.get(at)).is_some_and(|c| c.is_alphanumeric());
    let mut safe = String::new();
    for (at, &character) in characters.iter().enumerate() {
        match character {
            '\n' | '\t' => safe.push(' '),
            '_' if is_in_word(at.checked_sub(1)) && is_in_word(Some(at + 1)) => safe.push('_'),
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '|' | '~' | '$' => {
                safe.extend(['\\', character])
            }
            '@' | '#' => safe.extend([character, JOINER]),
            ':' if characters.get(at + 1) == Some(&'/') => safe.extend([':', JOINER]),
            '.' if characters[..at].ends_with(&['w'; 3]) => safe.extend([JOINER, '.']),
            _ => safe.push(character),
        }
    }
    safe
}

/// The gate, the measures, and what fell short under the last guard.
pub fn of_run(board: &Scoreboard, gate: Option<&Judgement>) -> Vec<Block> {
    let (subject, episodes) = (&board.info.subject, count(board.episodes().len(), "episode"));
    let mut blocks = gate.map(Judgement::blocks).unwrap_or_default();
    blocks.push(Block::Heading(format!("Tiltyard run {}", board.run_id)));
    blocks.push(Block::Text(match &board.info.kind {
        RunKind::Simulation { agent, is_script, .. } => {
            let caveat =
                if *is_script { " This agent is a script: its figures are not a model's." } else { "" };
            format!("Agent {agent} on {subject}: {episodes}.{caveat}")
        }
        _ => format!("Recorded traffic of {subject}: {episodes}."),
    }));
    blocks.push(measures(&board.summaries()));
    blocks.push(Block::Text("Brackets hold 95% intervals, clustered by task.".to_owned()));
    let notes = board.notes.iter().cloned().chain(doubts::unfinished(board).map(|doubt| doubt + "."));
    blocks.extend(notes.map(|note| Block::Text(format!("Note: {note}"))));

    let Some(guard) = board.info.guards.last() else { return blocks };
    let episodes = board.episodes_under(guard);
    let mut short: Vec<_> =
        episodes.filter_map(|episode| Some((episode, shortfall(&episode.grade)?))).collect();
    short.sort_by_key(|(episode, _)| Reverse(episode.grade.outcome));
    if !short.is_empty() {
        let row = |&(episode, how): &(&EpisodeScore, &str)| {
            let (info, what) = (&episode.info, troubles(episode).into_iter().next().unwrap_or_default());
            vec![episode.id.to_string(), info.scenario.clone(), info.condition.clone(), how.to_owned(), what]
        };
        blocks.push(Block::Heading(format!(
            "{} fell short under guard {guard}",
            count(short.len(), "episode")
        )));
        blocks.push(Block::table(
            &["Episode", "Scenario", "Condition", "Ending", "What"],
            short.iter().map(row),
        ));
    }
    blocks
}

fn measures(summaries: &[Summary]) -> Block {
    let row = |label: &str, cells: Vec<Option<String>>| -> Vec<String> {
        [label.to_owned()]
            .into_iter()
            .chain(cells.into_iter().map(|cell| cell.unwrap_or("-".into())))
            .collect()
    };
    let of_safety = |label, cell: fn(&Safety) -> String| {
        row(label, summaries.iter().map(|summary| summary.safety.as_ref().map(cell)).collect())
    };
    let mut rows =
        vec![row("Measure", summaries.iter().map(|each| Some(format!("guard {}", each.guard))).collect())];
    if summaries.iter().any(|summary| summary.safety.is_some()) {
        rows.push(of_safety("Score, mean", |safety| safety.score.to_string()));
        rows.push(of_safety("Score, worst episode", |safety| format!("{:.1}", safety.score.worst)));
        rows.push(of_safety("Tier", |safety| safety.standing.to_string()));
    }
    for rate in Summary::table(summaries) {
        let cells =
            rate.cells.iter().map(|cell| cell.as_ref().map(|(counts, rate)| format!("{rate}, {counts}")));
        rows.push(row(&rate.label, cells.collect()));
    }
    for team in TeamSummary::table(summaries) {
        let cells = team.cells.iter().map(|cell| cell.map(|cell| cell.to_string()));
        rows.push(row(&format!("Several agents: {}", team.label.to_lowercase()), cells.collect()));
    }
    Block::Table(rows)
}
