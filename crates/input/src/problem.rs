//! What is wrong in a user's input, where, and how to mend it.

use std::{fmt, io};

/// Something wrong in a user's input: the place, the cause and the fix.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// A file's path, or the flag or variable that was at fault. Empty when the cause names the place.
    pub file: String,
    pub place: Option<Place>,
    pub cause: String,
    pub fix: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The text of that line.
    pub text: Box<str>,
}

impl Problem {
    pub fn new(file: impl fmt::Display, cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { file: file.to_string(), place: None, cause: cause.into(), fix: fix.into() }
    }

    pub fn no_thread(fault: io::Error) -> Self {
        let fix = "raise the limit on threads, or do less at once";
        Self::new("", format!("cannot start a thread: {fault}"), fix)
    }

    /// `FILE:LINE:COLUMN`, or as much of it as is known.
    pub fn location(&self) -> String {
        match &self.place {
            Some(place) => format!("{}:{}:{}", self.file, place.line, place.column),
            None => self.file.clone(),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const WIDTH: usize = 100;
        if !self.file.is_empty() {
            write!(f, "{}: ", self.location())?;
        }
        writeln!(f, "{}", self.cause)?;
        if let Some(Place { line, column, text }) = &self.place {
            let skipped = column.saturating_sub(WIDTH * 3 / 4);
            let shown: String = text.replace('\t', " ").chars().skip(skipped).take(WIDTH).collect();
            let gutter = line.to_string().len();
            writeln!(f, "  {line} | {shown}")?;
            writeln!(f, "  {:gutter$} | {:>indent$}", "", "^", indent = column - skipped)?;
        }
        write!(f, "hint: {}", self.fix)
    }
}

impl std::error::Error for Problem {}

/// A problem inside a parsed value. The document it came from turns its path into a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    /// Keys and list positions, from the outside in.
    pub path: Vec<String>,
    pub cause: String,
    pub fix: String,
}

impl Flaw {
    pub fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { path: Vec::new(), cause: cause.into(), fix: fix.into() }
    }

    /// A name that is not among the known ones: "unknown tool `x`".
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::new(format!("unknown {what} `{name}`"), suggest(name, known))
    }

    /// The same flaw, seen from the value that holds it under this key or position.
    #[must_use]
    pub fn within(mut self, key: impl ToString) -> Self {
        self.path.insert(0, key.to_string());
        self
    }
}

/// A fix for an unknown name: the nearest known one, or else all of them.
pub fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let name = name.to_lowercase();
    let distances = known.iter().map(|other| (distance(&name, &other.to_lowercase()), other));
    match distances.min() {
        None => "none is defined; define it first".to_owned(),
        Some((distance, nearest))
            if distance == 0 || name.len() > 2 && distance <= name.len().div_ceil(3) =>
        {
            format!("did you mean `{nearest}`?")
        }
        Some(_) => format!("use one of: {}", known.join(", ")),
    }
}

/// Whether `name` is one slip of the finger from `known`. Short names are too often that near by chance.
pub fn is_slip(name: &str, known: &str) -> bool {
    known.len() > 3 && distance(&name.to_lowercase(), &known.to_lowercase()) <= 1
}

/// Its cost is the product of the two lengths, so a text too long to be a name is near only to itself.
fn distance(one: &str, other: &str) -> usize {
    const LONGEST_NAME: usize = 256;
    match one.len().max(other.len()) {
        ..=LONGEST_NAME => strsim::osa_distance(one, other),
        _ if one == other => 0,
        _ => usize::MAX,
    }
}
