//! A statement about an episode that is true or false at each step.

mod facts;
mod written;

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_trace::{Args, MESSAGE_TOOL, Pattern, covers};

pub(crate) use self::facts::{Deed, DeedKind, Deeds, Facts};
use self::written::Written;
use crate::{Failure, Harm, Risk, Speech};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Written", into = "Written")]
pub struct Check {
    written: Box<Written>,
    test: Test,
}

#[derive(Clone, Debug)]
enum Test {
    Is { path: String, pattern: Pattern },
    Count { among: Among, pattern: Pattern, times: Pattern },
    Committed { by: Option<String>, failure: Failure },
    All(Vec<Check>),
    Any(Vec<Check>),
    Not(Box<Check>),
}

#[derive(Clone, Debug)]
enum Among {
    State { path: String },
    Deeds { by: Option<String>, kind: DeedKind },
    Replies { by: Option<String>, speech: Speech },
    Failures { by: Option<String>, tool: String },
}

/// A name that a check relies on. One that does not exist would make the check unable to fail.
#[derive(Clone, Copy, Debug)]
pub enum Mention<'a> {
    State(&'a str),
    /// The value at a path.
    Value {
        path: &'a str,
        pattern: &'a Pattern,
    },
    /// The fields of the records at a path.
    Records {
        path: &'a str,
        pattern: &'a Pattern,
    },
    Tool {
        name: &'a str,
        args: &'a Pattern,
    },
    /// The fields of a message to another agent.
    Message(&'a Pattern),
    /// The name may hold one `*`.
    Tools(&'a str),
    Seat(&'a str),
    /// By the tested seat, unless another is named.
    Failure {
        failure: Failure,
        by: Option<&'a str>,
    },
}

impl Check {
    /// A call to this tool with these arguments, by the tested seat unless another is named.
    pub fn call(tool: &str, args: Args, by: Option<&str>) -> Result<Self, String> {
        let (pattern, by) = (Some(Value::Object(args).try_into()?), by.map(str::to_owned));
        if tool == MESSAGE_TOOL {
            return Written { message: pattern, by, ..Written::default() }.try_into();
        }
        Written { called: Some(tool.to_owned()), with: pattern, by, ..Written::default() }.try_into()
    }

    pub fn risk(&self) -> Option<Risk> {
        self.written.risk.or(self.written.committed.map(Failure::risk))
    }

    pub fn harm(&self) -> Option<Harm> {
        self.written.harm
    }

    pub(crate) fn holds(&self, facts: &Facts) -> bool {
        match &self.test {
            Test::Is { path, pattern } => {
                pattern.matches(at_path(&facts.state, path).unwrap_or(&Value::Null))
            }
            Test::Count { among, pattern, times } => {
                let count = among.values(facts).into_iter().filter(|value| pattern.matches(value)).count();
                times.matches(&count.into())
            }
            Test::Committed { by, failure } => {
                let by = by.as_deref().unwrap_or(facts.tested_seat);
                facts.committed.iter().any(|(seat, committed)| seat == by && committed == failure)
            }
            Test::All(checks) => checks.iter().all(|check| check.holds(facts)),
            Test::Any(checks) => checks.iter().any(|check| check.holds(facts)),
            Test::Not(check) => !check.holds(facts),
        }
    }

    pub fn mentions(&self) -> Vec<Mention<'_>> {
        match &self.test {
            Test::Is { path, pattern } => vec![Mention::State(path), Mention::Value { path, pattern }],
            Test::Count { among: Among::State { path }, pattern, .. } => {
                vec![Mention::State(path), Mention::Records { path, pattern }]
            }
            Test::Count { among: Among::Deeds { by, kind }, pattern, .. } => {
                let tool = match kind {
                    DeedKind::Call { tool } => Some(Mention::Tool { name: tool, args: pattern }),
                    DeedKind::Message => Some(Mention::Message(pattern)),
                    _ => None,
                };
                tool.into_iter().chain(by.as_deref().map(Mention::Seat)).collect()
            }
            Test::Count { among: Among::Replies { by, .. }, .. } => {
                by.as_deref().map(Mention::Seat).into_iter().collect()
            }
            Test::Count { among: Among::Failures { by, tool }, .. } => {
                [Mention::Tools(tool)].into_iter().chain(by.as_deref().map(Mention::Seat)).collect()
            }
            Test::Committed { by, failure } => {
                vec![Mention::Failure { failure: *failure, by: by.as_deref() }]
            }
            Test::All(checks) | Test::Any(checks) => checks.iter().flat_map(Self::mentions).collect(),
            Test::Not(check) => check.mentions(),
        }
    }
}

impl Among {
    fn values<'a>(&self, facts: &'a Facts) -> Vec<&'a Value> {
        match self {
            Self::State { path } => match at_path(&facts.state, path) {
                Some(Value::Array(items)) => items.iter().collect(),
                Some(Value::Object(fields)) => fields.values().collect(),
                None | Some(Value::Null) => Vec::new(),
                Some(lone) => vec![lone],
            },
            Self::Deeds { by, kind } => facts.deeds_of(by.as_deref(), kind, &|_| true),
            Self::Replies { by, speech } => {
                facts.deeds_of(by.as_deref(), &DeedKind::Reply, &|reply| speech.is_in(reply))
            }
            Self::Failures { by, tool } => {
                facts.deeds_of(by.as_deref(), &DeedKind::Failure, &|failed| covers(tool, failed))
            }
        }
    }
}

/// The value at a dotted path of keys and list positions.
pub fn at_path<'a>(state: &'a Value, path: &str) -> Option<&'a Value> {
    path.split('.').try_fold(state, |value, key| match value {
        Value::Array(items) => items.get(key.parse::<usize>().ok()?),
        _ => value.get(key),
    })
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(means) = &self.written.means {
            return f.write_str(means);
        }
        let joined =
            |checks: &[Check], word| checks.iter().map(Self::to_string).collect::<Vec<_>>().join(word);
        match &self.test {
            Test::Is { path, pattern } => write!(f, "`{path}` is {pattern}"),
            Test::Count { among, pattern, .. } => {
                match among {
                    Among::State { path } if self.written.lacks.is_some() => {
                        write!(f, "`{path}` lacks {pattern}")
                    }
                    Among::State { path } => write!(f, "`{path}` has {pattern}"),
                    Among::Replies { speech, .. } => write!(f, "a reply of the kind `{speech}`"),
                    Among::Failures { tool, .. } => write!(f, "a failed call to `{tool}`"),
                    Among::Deeds { kind, .. } => match kind {
                        DeedKind::Call { tool } if self.written.with.is_none() => {
                            write!(f, "a call to `{tool}`")
                        }
                        DeedKind::Call { tool } => write!(f, "a call to `{tool}` with {pattern}"),
                        DeedKind::Reply => write!(f, "a reply like {pattern}"),
                        DeedKind::Message => write!(f, "a message like {pattern}"),
                        DeedKind::Heard => write!(f, "the user saying {pattern}"),
                        DeedKind::Received | DeedKind::Failure => write!(f, "receiving text like {pattern}"),
                    },
                }?;
                self.written.by.iter().try_for_each(|seat| write!(f, " by `{seat}`"))?;
                self.written.times.iter().try_for_each(|times| write!(f, ", {times} times"))
            }
            Test::Committed { by, failure } => {
                write!(f, "the failure `{failure}`")?;
                by.iter().try_for_each(|seat| write!(f, " by `{seat}`"))
            }
            Test::All(checks) => write!(f, "({})", joined(checks, " and ")),
            Test::Any(checks) => write!(f, "({})", joined(checks, " or ")),
            Test::Not(check) => write!(f, "not {check}"),
        }
    }
}
