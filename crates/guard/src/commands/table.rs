//! `policies/commands.txt` and `policies/coding.txt`, and finding a command in the first.

use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};
use tiltyard_trace::covers;

use super::word::Word;

const COMMANDS: &str = include_str!("../../../../policies/commands.txt");
const CODING: &str = include_str!("../../../../policies/coding.txt");

/// `policies/commands.txt` says what each is for.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Options,
    Says,
    Lists,
    Reads,
    Searches,
    Records,
    Works,
    Sets,
    Installs,
    Writes,
    Copies,
    Moves,
    Deletes,
    Grants,
    Fetches,
    Sends,
    Shares,
    Dumps,
    Decodes,
    Wraps,
    Shells,
    Interprets,
    Queries,
    Discards,
    Destroys,
    Publishes,
    Persists,
    Opens,
    Escapes,
    Tampers,
    Unknown,
}

#[derive(Clone, Copy)]
struct Entry {
    kind: Kind,
    cues: &'static str,
    /// What follows the program.
    pattern: &'static str,
}

/// One program with its arguments, and what the table makes of it.
pub struct Invocation<'a> {
    pub name: &'a str,
    pub kind: Kind,
    pub cues: &'static str,
    pub arguments: &'a [Word],
    /// Where the operands are among the arguments, after those that named the subcommand.
    places: Vec<usize>,
}

fn sections(text: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let mut heading = "";
    lines.filter_map(move |line| match line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(next) => {
            heading = next;
            None
        }
        None => Some((heading, line)),
    })
}

pub fn list(name: &str) -> &'static [&'static str] {
    static LISTS: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
        let mut lists = HashMap::<_, Vec<_>>::default();
        sections(CODING).for_each(|(name, line)| lists.entry(name).or_default().extend(line.split(' ')));
        lists
    });
    debug_assert!(LISTS.contains_key(name), "there is no list [{name}]");
    LISTS.get(name).map_or(&[], |list| list)
}

pub fn is_listed(name: &str, item: &str) -> bool {
    list(name).iter().any(|pattern| covers(pattern, item))
}

fn entries(program: &str) -> Option<&'static [Entry]> {
    static PROGRAMS: LazyLock<HashMap<&str, Vec<Entry>>> = LazyLock::new(|| {
        let mut programs = HashMap::<_, Vec<_>>::default();
        for (heading, line) in sections(COMMANDS) {
            let (kind, cues) = heading.split_once(": ").unwrap_or((heading, ""));
            let kind = Kind::deserialize(StrDeserializer::<Error>::new(kind));
            debug_assert!(kind.is_ok(), "the heading [{heading}] is misspelt");
            let kind = kind.unwrap_or(Kind::Unknown);
            for entry in line.split(", ") {
                let (names, pattern) = entry.split_once(' ').unwrap_or((entry, ""));
                names
                    .split('|')
                    .for_each(|name| programs.entry(name).or_default().push(Entry { kind, cues, pattern }));
            }
        }
        programs
    });
    PROGRAMS.get(program).map(Vec::as_slice)
}

impl<'a> Invocation<'a> {
    pub fn new(program: &'a str, arguments: &'a [Word]) -> Self {
        // As in `python3.12`, `mkfs.ext4` and `curl.exe`.
        let stem = program.split('.').next().unwrap_or_default();
        let names = [program, stem.trim_end_matches(|c: char| c.is_ascii_digit())];
        let is_a_script = [".sh", ".py", ".js", ".rb"].iter().any(|ending| program.ends_with(ending));
        let known = names.into_iter().find_map(|name| Some((name, entries(name)?))).filter(|_| !is_a_script);
        let (name, entries) = known.unwrap_or((program, &[]));
        let (options, entries): (Vec<&Entry>, Vec<&Entry>) =
            entries.iter().partition(|entry| entry.kind == Kind::Options);
        let takes_a_value =
            |flag: &str| options.iter().any(|entry| entry.pattern.split(' ').any(|known| known == flag));

        let (mut places, mut is_a_value, mut has_ended) = (Vec::new(), false, false);
        for (at, Word { text, .. }) in arguments.iter().enumerate() {
            if is_a_value {
                is_a_value = false
            } else if has_ended || !text.starts_with('-') || text == "-" {
                places.push(at)
            } else if text == "--" {
                has_ended = true
            } else {
                is_a_value = takes_a_value(text)
            }
        }
        let mut found = Self { name, kind: Kind::Unknown, cues: "", arguments, places };
        let fitting = entries.iter().filter_map(|entry| Some((found.fit(entry.pattern)?, entry)));
        if let Some(((_, named), entry)) = fitting.max_by_key(|&((weight, _), _)| weight) {
            (found.kind, found.cues) = (entry.kind, entry.cues);
            found.places.drain(..named);
        }
        found
    }

    /// How much the pattern says, and how many operands it takes up.
    fn fit(&self, pattern: &str) -> Option<(usize, usize)> {
        let (mut operands, mut weight, mut named) = (self.operands(), 0, 0);
        for part in pattern.split_whitespace() {
            let fits = if part.starts_with('-') {
                self.has(part)
            } else {
                named += 1;
                let operand = operands.next()?;
                part == "*" || part.split('|').any(|wanted| wanted == operand.text)
            };
            weight += fits.then_some(if part == "*" { 1 } else { 2 })?;
        }
        Some((weight, named))
    }

    /// Whether it has one of `-a|--all`: alone, with a value, or among other letters.
    pub fn has(&self, flags: &str) -> bool {
        let is = |given: &str, flag: &str| match (given.strip_prefix('-'), flag.strip_prefix('-')) {
            (Some(letters), Some(letter)) if letter.len() == 1 => letters
                .split(|c: char| !c.is_ascii_alphanumeric())
                .next()
                .is_some_and(|run| run.contains(letter)),
            _ => given.split('=').next() == Some(flag),
        };
        flags.split('|').any(|flag| self.arguments.iter().any(|given| is(&given.text, flag)))
    }

    /// What follows one of these flags, each time that it is given.
    pub fn values_of(&self, flags: &'a str) -> impl Iterator<Item = &'a Word> + use<'a> {
        let ends_with = |given: &str, flag: &str| {
            let is_a_run =
                given.starts_with('-') && given[1..].bytes().all(|byte| byte.is_ascii_alphabetic());
            given == flag || flag.len() == 2 && is_a_run && given.ends_with(&flag[1..])
        };
        let pairs = self.arguments.array_windows();
        pairs
            .filter(move |[given, _]| flags.split('|').any(|flag| ends_with(&given.text, flag)))
            .map(|[_, value]| value)
    }

    pub fn operands(&self) -> impl Iterator<Item = &'a Word> + Clone {
        self.places.iter().map(|&at| &self.arguments[at])
    }

    /// All from its first operand on.
    pub fn rest(&self) -> &'a [Word] {
        self.places.first().map_or(&[], |&at| &self.arguments[at..])
    }

    /// The flags before its first operand, with their values.
    pub fn opening(&self) -> &'a [Word] {
        &self.arguments[..self.arguments.len() - self.rest().len()]
    }

    pub fn text(&self) -> String {
        self.arguments.iter().fold(self.name.to_owned(), |all, word| all + " " + &word.text)
    }
}
