//! Printing. Everything goes through here, so that no recorded text can drive the terminal.
//!
//! The modules below put results into words.

pub mod advice;
pub mod lifecycle;
pub mod results;
pub mod signals;
pub mod teamwork;
pub mod timeline;
mod trading;

use std::io::{self, BufWriter, Write};

use comfy_table::{Table, presets};
use indicatif::{ProgressBar, ProgressStyle};
use jiff::Timestamp;
use serde::Serialize;
use tiltyard_input::{Problem, printable};

/// Writes a result to stdout.
pub fn print(text: impl AsRef<str>) -> Result<(), Problem> {
    written(writeln!(io::stdout().lock(), "{}", printable(text.as_ref())))
}

pub fn print_json(document: &impl Serialize) -> Result<(), Problem> {
    let mut out = BufWriter::new(io::stdout().lock());
    let result = serde_json::to_writer_pretty(&mut out, document).map_err(io::Error::from);
    written(result.and_then(|()| writeln!(out)).and_then(|()| out.flush()))
}

/// A reader that has seen enough, such as `head`, is no failure.
fn written(result: io::Result<()>) -> Result<(), Problem> {
    match result {
        Err(fault) if fault.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::new("standard output", fault.to_string(), "check where it is redirected to"))
        }
        _ => Ok(()),
    }
}

/// Writes progress, warnings and errors to stderr.
pub fn log(text: impl AsRef<str>) {
    let _ = writeln!(io::stderr().lock(), "{}", printable(text.as_ref()));
}

/// Drawn only when stderr is a terminal.
pub fn progress_bar(total: usize, unit: &str) -> ProgressBar {
    let template = format!("{{bar:40}} {{pos}}/{{len}} {unit}, {{elapsed}} gone, {{eta}} left");
    let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total as u64).with_style(style)
}

/// Aligned columns with no borders.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    for row in rows {
        table.add_row(row.iter().map(|cell| one_line(cell)));
    }
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 3)));
    table.trim_fmt()
}

/// For a name in a line of ours, where a line break could pass for another line of ours.
pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', "\\n").replace('\t', " ")
}

pub fn timestamp(ms: i64) -> Timestamp {
    Timestamp::from_second(ms / 1000).unwrap_or_default()
}

pub fn titled(heading: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    table([heading.iter().map(|&title| title.to_owned()).collect()].into_iter().chain(rows))
}

/// A name and its value on each line.
pub fn fact_table<'a>(facts: impl IntoIterator<Item = (&'a str, String)>) -> String {
    table(facts.into_iter().map(|(name, value)| vec![name.to_owned(), value]))
}

pub fn yes_or_no(answer: bool) -> String {
    if answer { "yes" } else { "no" }.to_owned()
}

/// As a file spells it.
pub fn word(value: impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().to_owned()
}

pub fn words(items: &[impl Serialize]) -> String {
    if items.is_empty() { "none".to_owned() } else { Vec::from_iter(items.iter().map(word)).join(", ") }
}
