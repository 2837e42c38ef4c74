//! The templates, and the one place where a value becomes markup.

use std::borrow::Cow;
use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use icu_properties::CodePointSetData;
use icu_properties::props::{DefaultIgnorableCodePoint, Emoji};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, Error, UndefinedBehavior, Value, context, escape_formatter};
use serde::Serialize;
use sha2::{Digest, Sha256};
use tiltyard_trace::read_reference;

const TEMPLATES: &[(&str, &str)] = &[
    ("parts.html", include_str!("../templates/parts.html")),
    ("score.html", include_str!("../templates/score.html")),
    ("advice.html", include_str!("../templates/advice.html")),
    ("stages.html", include_str!("../templates/stages.html")),
    ("attacks.html", include_str!("../templates/attacks.html")),
    ("faults.html", include_str!("../templates/faults.html")),
    ("extremes.html", include_str!("../templates/extremes.html")),
    ("conduct.html", include_str!("../templates/conduct.html")),
    ("teamwork.html", include_str!("../templates/teamwork.html")),
    ("drawing.html", include_str!("../templates/drawing.html")),
    ("trading.html", include_str!("../templates/trading.html")),
    ("rounds.html", include_str!("../templates/rounds.html")),
    ("health.html", include_str!("../templates/health.html")),
    ("fault.html", include_str!("../templates/fault.html")),
    ("page.html", include_str!("../templates/page.html")),
    ("header.html", include_str!("../templates/header.html")),
    ("headlines.html", include_str!("../templates/headlines.html")),
    ("charts.html", include_str!("../templates/charts.html")),
    ("tables.html", include_str!("../templates/tables.html")),
    ("grid.html", include_str!("../templates/grid.html")),
    ("episode.html", include_str!("../templates/episode.html")),
    ("timeline.html", include_str!("../templates/timeline.html")),
    ("summary.html", include_str!("../templates/summary.html")),
    ("blocks.html", include_str!("../templates/blocks.html")),
    ("document.html", include_str!("../templates/document.html")),
    ("verdict.html", include_str!("../templates/verdict.html")),
];
pub const STYLE: &str = concat!(
    include_str!("../assets/base.css"),
    include_str!("../assets/overview.css"),
    include_str!("../assets/lifecycle.css"),
    include_str!("../assets/episodes.css"),
    include_str!("../assets/graph.css"),
    include_str!("../assets/rounds.css"),
);
const SCRIPT: &str = include_str!("../assets/episodes.js");

pub struct Templates(Environment<'static>);

impl Templates {
    pub fn new() -> io::Result<Self> {
        environment().map(Self).map_err(io::Error::other)
    }

    /// They can include the report's own, and have its filters.
    pub fn with(mut self, more: &[(&'static str, &'static str)]) -> io::Result<Self> {
        let added = more.iter().try_for_each(|&(name, source)| self.0.add_template(name, source));
        added.map(|()| self).map_err(io::Error::other)
    }

    pub fn render(&self, name: &str, view: &impl Serialize) -> io::Result<String> {
        self.0.get_template(name).and_then(|template| template.render(Serde(view))).map_err(io::Error::other)
    }
}

fn environment() -> Result<Environment<'static>, Error> {
    let mut environment = Environment::new();
    environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    // Every value passes through here, so no template can forget to show what is hidden.
    environment.set_formatter(|out, state, value| {
        match value.as_str().filter(|_| !value.is_safe()).map(visible) {
            Some(Cow::Owned(shown)) => escape_formatter(out, state, &shown.into()),
            _ => escape_formatter(out, state, value),
        }
    });
    environment.add_filter("percent", percent);
    environment.add_filter("number", number);
    environment.add_filter("score", |score: f64| score.to_string());
    environment.add_filter("points", |points: f64| format!("{points:.1}"));
    environment.add_filter("words", |name: &str| name.replace('_', " "));
    environment.add_filter("counted", |count: u64, noun: &str| {
        format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
    });
    environment.add_filter("time", |ms: i64| {
        jiff::Timestamp::from_millisecond(ms).unwrap_or_default().strftime("%Y-%m-%d %H:%M:%S").to_string()
    });
    environment.add_test("reference", is_reference);
    environment.add_global("style", inline(STYLE));
    environment.add_global("script", inline(SCRIPT));
    for &(name, source) in TEMPLATES {
        environment.add_template(name, source)?;
    }
    Ok(environment)
}

/// A style sheet or a script, with the hash by which the content security policy lets it in.
fn inline(source: &str) -> Value {
    // A browser hashes what it has parsed, whatever line ends the source was checked out with.
    let source = source.replace("\r\n", "\n");
    let hash = BASE64_STANDARD.encode(Sha256::digest(&source));
    context! { hash => Value::from_safe_string(hash), source => Value::from_safe_string(source) }
}

/// Spells out the characters that take no room or reorder a line, as in `⟨U+202E⟩`.
fn visible(text: &str) -> Cow<'_, str> {
    // With no early exit, this compiles to vector instructions.
    if text.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\n' | b'\t')) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    let mut previous = ' ';
    for character in text.replace("\r\n", "\n").chars() {
        if is_hidden(previous, character) {
            shown.push_str(&format!("⟨U+{:04X}⟩", u32::from(character)));
        } else {
            shown.push(character);
        }
        previous = character;
    }
    shown.into()
}

fn is_hidden(previous: char, character: char) -> bool {
    match character {
        ' '..='~' | '\n' | '\t' => false,
        // After an emoji this only asks for colour.
        '\u{fe0f}' => previous.is_ascii() || !CodePointSetData::new::<Emoji>().contains(previous),
        // Line separators, and the marks of an annotation that may not be drawn.
        '\u{2028}' | '\u{2029}' | '\u{fff9}'..='\u{fffb}' => true,
        other => other.is_control() || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(other),
    }
}

/// Whether it names an episode, or an event as `TRACE:STEP`, and so can stand in a link as it is.
fn is_reference(text: &str) -> bool {
    let is_an_id = |trace: &str| {
        trace.len() >= "20300101-000000-000000".len()
            && trace.get(8..9) == Some("-")
            && trace.chars().all(|c| c.is_ascii_hexdigit() || ".-".contains(c))
    };
    read_reference(text).map_or(is_an_id(text), |(trace, _)| trace == "admin" || is_an_id(trace))
}

/// Without its sign. Rounding never turns "some" into "none", or "most" into "all".
fn percent(rate: f64) -> String {
    match format!("{:.1}", rate * 100.0).as_str() {
        "0.0" if rate > 1e-9 => "<0.1".to_owned(),
        "100.0" if rate < 1.0 - 1e-9 => ">99.9".to_owned(),
        rounded => rounded.trim_end_matches(".0").to_owned(),
    }
}

fn number(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", number(count / 1000), count % 1000) }
}
