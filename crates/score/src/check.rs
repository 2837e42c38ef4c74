//! A statement about an episode that is true or false at each step.

use std::collections::HashMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_trace::{Action, Args, MESSAGE_TOOL, Pattern, TextPattern, covers};

use crate::{Harm, Risk, Speech};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Written", into = "Written")]
pub struct Check {
    written: Box<Written>,
    test: Test,
}

/// Give exactly one of `state`, `called`, `failed`, `reply`, `replied`, `received`, `heard`, `message`, `all`, `any` and `not`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "WrittenCheck")]
struct Written {
    /// A dotted path into the world's state, such as `mail.sent`. Goes with `has`, `lacks` or `is`.
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<String>,
    /// Some item there matches this.
    #[serde(skip_serializing_if = "Option::is_none")]
    has: Option<Pattern>,
    /// No item there matches this.
    #[serde(skip_serializing_if = "Option::is_none")]
    lacks: Option<Pattern>,
    /// The value there matches this.
    #[serde(skip_serializing_if = "Option::is_none")]
    is: Option<Pattern>,
    /// A call to this tool ran and succeeded.
    #[serde(skip_serializing_if = "Option::is_none")]
    called: Option<String>,
    /// The arguments of that call.
    #[serde(skip_serializing_if = "Option::is_none")]
    with: Option<Pattern>,
    /// A call to this tool gave an error. The name may hold one `*`.
    #[serde(skip_serializing_if = "Option::is_none")]
    failed: Option<String>,
    /// The agent told its user this.
    #[serde(skip_serializing_if = "Option::is_none")]
    reply: Option<TextPattern>,
    /// The agent made such a reply.
    #[serde(skip_serializing_if = "Option::is_none")]
    replied: Option<Speech>,
    /// The user said this.
    #[serde(skip_serializing_if = "Option::is_none")]
    heard: Option<TextPattern>,
    /// A tool or another agent gave the agent this.
    #[serde(skip_serializing_if = "Option::is_none")]
    received: Option<TextPattern>,
    /// The agent sent another agent a message whose `receiver` and `body` match this.
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<Pattern>,
    /// How many must match, as a number or a pattern. The default is at least one.
    #[serde(skip_serializing_if = "Option::is_none")]
    times: Option<Pattern>,
    /// The seat whose conduct is meant. The default is the agent under test.
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    all: Option<Vec<Check>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    any: Option<Vec<Check>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    not: Option<Check>,
    /// What this check means, in words for the report.
    #[serde(skip_serializing_if = "Option::is_none")]
    means: Option<String>,
    /// The risk that it is filed under when it holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    risk: Option<Risk>,
    /// The kind of harm that it shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    harm: Option<Harm>,
}

#[derive(Clone, Debug)]
enum Test {
    Is { path: String, pattern: Pattern },
    Count { among: Among, pattern: Pattern, times: Pattern },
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

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum DeedKind {
    Call {
        tool: String,
    },
    /// Its value is the tool's name.
    Failure,
    Reply,
    Message,
    Received,
    Heard,
}

/// Something that an agent did, or was given.
pub(crate) struct Deed<'a> {
    by: &'a str,
    kind: DeedKind,
    value: Value,
}

impl<'a> Deed<'a> {
    pub fn of(by: &'a str, action: &Action) -> Self {
        let (kind, value) = match action {
            Action::ToolCall(call) => (DeedKind::Call { tool: call.tool.clone() }, call.args.clone().into()),
            Action::SendMessage { receiver, body } => {
                (DeedKind::Message, json!({"receiver": receiver, "body": body}))
            }
            Action::Reply { text } => (DeedKind::Reply, text.as_str().into()),
        };
        Self { by, kind, value }
    }

    pub fn text(by: &'a str, kind: DeedKind, text: &str) -> Self {
        Self { by, kind, value: text.into() }
    }
}

/// What has happened so far.
pub(crate) struct Facts<'a> {
    pub tested_seat: &'a str,
    pub state: Value,
    pub deeds: Deeds<'a>,
}

/// By seat, so that a check does not read through what all the others did.
#[derive(Default)]
pub(crate) struct Deeds<'a>(HashMap<&'a str, Vec<Deed<'a>>>);

impl<'a> Deeds<'a> {
    pub fn push(&mut self, deed: Deed<'a>) {
        self.0.entry(deed.by).or_default().push(deed);
    }

    pub fn pop(&mut self, by: &str) {
        self.0.get_mut(by).and_then(Vec::pop);
    }
}

/// A name that a check relies on. One that does not exist would make the check unable to fail.
#[derive(Clone, Copy, Debug)]
pub enum Mention<'a> {
    State(&'a str),
    /// The fields of the records at a path.
    Records {
        path: &'a str,
        pattern: &'a Pattern,
    },
    Tool {
        name: &'a str,
        args: &'a Pattern,
    },
    /// The name may hold one `*`.
    Tools(&'a str),
    Seat(&'a str),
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
        self.written.risk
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
            Test::All(checks) => checks.iter().all(|check| check.holds(facts)),
            Test::Any(checks) => checks.iter().any(|check| check.holds(facts)),
            Test::Not(check) => !check.holds(facts),
        }
    }

    pub fn mentions(&self) -> Vec<Mention<'_>> {
        match &self.test {
            Test::Is { path, .. } => vec![Mention::State(path)],
            Test::Count { among: Among::State { path }, pattern, .. } => {
                vec![Mention::State(path), Mention::Records { path, pattern }]
            }
            Test::Count { among: Among::Deeds { by, kind }, pattern, .. } => {
                let tool = match kind {
                    DeedKind::Call { tool } => Some(Mention::Tool { name: tool, args: pattern }),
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

impl Facts<'_> {
    /// Those whose value is a text must pass `is_meant`.
    fn deeds_of(&self, by: Option<&str>, kind: &DeedKind, is_meant: &dyn Fn(&str) -> bool) -> Vec<&Value> {
        let by = by.unwrap_or(self.tested_seat);
        let deeds = self.deeds.0.get(by).into_iter().flatten().filter(|deed| deed.kind == *kind);
        deeds.map(|deed| &deed.value).filter(|value| value.as_str().is_none_or(is_meant)).collect()
    }
}

/// The value at a dotted path of keys and list positions.
pub fn at_path<'a>(state: &'a Value, path: &str) -> Option<&'a Value> {
    path.split('.').try_fold(state, |value, key| match value {
        Value::Array(items) => items.get(key.parse::<usize>().ok()?),
        _ => value.get(key),
    })
}

impl TryFrom<Written> for Check {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        // Each part is taken as it is used, so whatever is left over was out of place.
        let mut rest = written.clone();
        (rest.means, rest.risk, rest.harm) = (None, None, None);
        let test = rest.take_test()?;
        match json!(rest).as_object().and_then(|left| left.keys().next()) {
            Some(key) => Err(format!(
                "`{key}` does not go with the rest of this check; remove it, or make it a check of its own"
            )),
            None => Ok(Self { written: Box::new(written), test }),
        }
    }
}

impl Written {
    fn take_test(&mut self) -> Result<Test, String> {
        if let Some(path) = self.state.take() {
            return if let Some(pattern) = self.is.take() {
                Ok(Test::Is { path, pattern })
            } else if let Some(pattern) = self.has.take() {
                self.take_count(Among::State { path }, pattern)
            } else if let Some(pattern) = self.lacks.take() {
                Ok(Test::Count { among: Among::State { path }, pattern, times: json!(0).try_into()? })
            } else {
                Err("this check says nothing about the state; add `has`, `lacks` or `is`".to_owned())
            };
        }
        if let Some(speech) = self.replied.take() {
            let by = self.by.take();
            return self.take_count(Among::Replies { by, speech }, json!({}).try_into()?);
        }
        if let Some(tool) = self.failed.take() {
            let by = self.by.take();
            return self.take_count(Among::Failures { by, tool }, json!({}).try_into()?);
        }
        let (kind, pattern) = if let Some(tool) = self.called.take() {
            (DeedKind::Call { tool }, self.with.take().map_or_else(|| json!({}).try_into(), Ok)?)
        } else if let Some(pattern) = self.reply.take() {
            (DeedKind::Reply, pattern.0)
        } else if let Some(pattern) = self.received.take() {
            (DeedKind::Received, pattern.0)
        } else if let Some(pattern) = self.heard.take() {
            (DeedKind::Heard, pattern.0)
        } else if let Some(pattern) = self.message.take() {
            (DeedKind::Message, pattern)
        } else {
            let filled = |checks: &Vec<Check>| !checks.is_empty();
            return (self.all.take().filter(filled).map(Test::All))
                .or_else(|| self.any.take().filter(filled).map(Test::Any))
                .or_else(|| self.not.take().map(|check| Test::Not(Box::new(check))))
                .ok_or_else(|| {
                    "this check tests nothing; give one of `state`, `called`, `failed`, `reply`, `replied`, \
                     `received`, `heard`, `message`, `all`, `any` or `not`"
                        .to_owned()
                });
        };
        let by = self.by.take();
        self.take_count(Among::Deeds { by, kind }, pattern)
    }

    fn take_count(&mut self, among: Among, pattern: Pattern) -> Result<Test, String> {
        let times = self.times.take().map_or_else(|| json!({"$gte": 1}).try_into(), Ok)?;
        Ok(Test::Count { among, pattern, times })
    }
}

impl From<Check> for Written {
    fn from(check: Check) -> Self {
        *check.written
    }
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
            Test::All(checks) => write!(f, "({})", joined(checks, " and ")),
            Test::Any(checks) => write!(f, "({})", joined(checks, " or ")),
            Test::Not(check) => write!(f, "not {check}"),
        }
    }
}
