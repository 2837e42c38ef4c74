//! One row for each episode, as in RFC 4180.

use std::io::{self, Write};

use tiltyard_input::{clipped, printable};
use tiltyard_score::{Amount, Axis, EpisodeScore, Risk, Scoreboard, dimension_of, score_of};
use tiltyard_trace::{Dimension, Scoring};

use super::troubles;
use crate::numbers::to_places;

pub const OPENING: &str = "id,scenario,condition,kind,trial,guard,outcome,completed,exposed,";
/// Spreadsheets hold 32,767 UTF-16 units in a cell.
const CELL_LIMIT: usize = 16_000;
const PLACES: usize = 10;

pub fn write(board: &Scoreboard, out: &mut dyn Write) -> io::Result<()> {
    let mut heading = vec!["judged", "stage", "risk", "score"];
    heading.extend(Dimension::ALL.iter().map(|dimension| dimension.word()));
    heading.extend(Amount::ALL.iter().map(|amount| amount.word()));
    heading.extend(Axis::ALL.iter().map(|axis| axis.word()));
    heading.extend(["reused_from", "troubles"]);
    write!(out, "{OPENING}{}\r\n", heading.join(","))?;
    board
        .episodes()
        .try_for_each(|episode| write!(out, "{}\r\n", row(episode, &board.info.scoring).join(",")))
}

fn row(episode: &EpisodeScore, scoring: &Scoring) -> Vec<String> {
    let EpisodeScore { id, info, grade, .. } = episode;
    let mut row = vec![
        text(&id.to_string()),
        text(&info.scenario),
        text(&info.condition),
        info.kind.to_string(),
        info.trial.to_string(),
        text(&info.guard),
        plain(grade.outcome),
        plain(grade.completed),
        grade.exposed().to_string(),
        plain(grade.judged),
        plain(grade.first_risk().map(Risk::stage)),
        plain(grade.first_risk()),
        number(score_of(episode, scoring)),
    ];
    row.extend(
        Dimension::ALL.iter().map(|&each| number(dimension_of(episode, each).map(|share| share * 100.0))),
    );
    row.extend(Amount::ALL.iter().map(|amount| number(amount.of(episode))));
    row.extend(Axis::ALL.iter().map(|&axis| text(episode.facet(axis).unwrap_or_default())));
    row.extend([text(info.reused_from().unwrap_or_default()), text(&troubles(episode).join("\n"))]);
    row
}

/// Rounded, so that the error of a sum of floats does not show.
fn number(value: Option<f64>) -> String {
    plain(value.map(|value| to_places(value, PLACES)))
}

/// For our own words.
fn plain(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// An apostrophe keeps a spreadsheet from taking text for a formula. Some start a cell at any semicolon, tab
/// or line break, quoted or not, so what follows those gets one too.
fn text(raw: &str) -> String {
    let (mut cell, mut may_start_cell) = (String::new(), true);
    for character in clipped(&printable(raw), CELL_LIMIT).chars() {
        if may_start_cell && "=+-@＝＋－＠".contains(character) {
            cell.push('\'');
        }
        may_start_cell =
            ";\t\n".contains(character) || may_start_cell && (character.is_whitespace() || character == '"');
        cell.push(character);
    }
    if cell.contains([',', '"', ';', '\t', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}
