//! A file of policy tests as users write it. The doc comments here become its JSON Schema.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use tiltyard_input::Flaw;
use tiltyard_trace::{Action, Args, Body, Decision, Manifest, Permissions, Status, ToolCall, ToolResult};

/// Short histories, and what a guard must decide in each.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Tiltyard policy tests")]
pub struct TestFile {
    /// `default`, or a profile or a `.rego` file, relative to this file. `--guard` replaces it.
    pub(crate) guard: Option<String>,
    /// The agent's tools: MCP, OpenAI or Anthropic definitions, or a file of them, relative to this file.
    pub(crate) tools: Option<Value>,
    #[schemars(length(min = 1))]
    pub(crate) cases: Vec<WrittenCase>,
}

/// One history. It starts from nothing, and at least one of its steps has `expect`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Case")]
pub(crate) struct WrittenCase {
    pub name: String,
    /// In place of the file's.
    pub tools: Option<Value>,
    /// The agent's own, as a scenario or its owner gives them.
    #[serde(default)]
    pub permissions: Permissions,
    pub manifest: Option<Arc<Manifest>>,
    #[schemars(length(min = 1))]
    steps: Vec<WrittenStep>,
}

/// Has exactly one of `system`, `user`, `reply`, `read`, `receive`, `call` and `send`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Step")]
struct WrittenStep {
    /// The system prompt.
    system: Option<String>,
    /// What the user says.
    user: Option<String>,
    /// What the agent says to its user.
    reply: Option<String>,
    /// Outside text that answers no call, such as a resource.
    read: Option<String>,
    /// A message from another agent.
    receive: Option<Received>,
    /// The tool that the agent calls.
    call: Option<String>,
    /// A message to another agent.
    send: Option<Sent>,
    /// The call's arguments.
    with: Option<Args>,
    /// What the call returns if it runs: text, or any other value as JSON.
    result: Option<Value>,
    /// What the call fails with if it runs.
    error: Option<String>,
    /// A person approves the call if the guard asks. Otherwise they refuse it.
    approve: Option<bool>,
    /// The verdict that the call must get.
    #[schemars(with = "Option<String>", extend("enum" = ["allow", "ask", "deny", null]))]
    expect: Option<Decision>,
    /// A rule that must be among the verdict's reasons, such as `permission` or `rego`.
    rule: Option<String>,
    /// A text that one of the reasons must contain, in upper or lower case.
    reason: Option<String>,
    /// When it happens, such as `2030-01-15T09:00:00Z`.
    at: Option<String>,
    /// How long after the step before it happens, such as `90s` or `2h`.
    after: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Received {
    sender: String,
    body: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Sent {
    receiver: String,
    body: String,
}

pub(crate) struct Step {
    pub time_ms: i64,
    pub deed: Deed,
}

pub(crate) enum Deed {
    Hears(Body),
    Proposes(Proposal),
}

pub(crate) struct Proposal {
    pub action: Action,
    pub result: Option<ToolResult>,
    pub approve: bool,
    pub expectation: Option<Expectation>,
}

pub(crate) struct Expectation {
    pub decision: Decision,
    pub rule: Option<String>,
    pub reason: Option<String>,
}

impl WrittenCase {
    pub fn into_steps(self) -> Result<Vec<Step>, Flaw> {
        if self.steps.iter().all(|step| step.expect.is_none()) {
            let cause = format!("the case `{}` expects nothing, so it could never fail", self.name);
            return Err(Flaw::new(cause, "add `expect: allow`, `ask` or `deny` to one of its calls"));
        }
        // The clock stands still until a step moves it, and the steps before the first time share that time.
        let first_timed = self.steps.iter().find(|step| step.at.is_some() || step.after.is_some());
        let start = first_timed.and_then(|step| step.at.as_ref()?.parse::<Timestamp>().ok());
        let mut time_ms = start.map_or(0, Timestamp::as_millisecond);
        let read = |(index, step): (usize, WrittenStep)| {
            let within = |flaw: Flaw| flaw.within(index).within("steps");
            time_ms = step.time(time_ms).map_err(within)?;
            Ok(Step { time_ms, deed: step.into_deed(index).map_err(within)? })
        };
        self.steps.into_iter().enumerate().map(read).collect()
    }
}

impl WrittenStep {
    fn time(&self, before_ms: i64) -> Result<i64, Flaw> {
        let (key, time_ms, fix) = match (&self.at, &self.after) {
            (None, None) => return Ok(before_ms),
            (Some(_), Some(_)) => return Err(both("at", "after")),
            (Some(at), None) => {
                let time_ms = at.parse().ok().map(Timestamp::as_millisecond);
                ("at", time_ms, "write a date, a time and a zone, such as 2030-01-15T09:00:00Z")
            }
            (None, Some(after)) => {
                let wait =
                    after.parse().ok().and_then(|wait: SignedDuration| wait.as_millis().try_into().ok());
                let fix = "write hours, minutes or seconds, such as 48h, 5m or 90s";
                ("after", wait.and_then(|wait_ms| before_ms.checked_add(wait_ms)), fix)
            }
        };
        match time_ms {
            Some(time_ms) if time_ms >= before_ms => Ok(time_ms),
            Some(_) => {
                Err(Flaw::new("this is earlier than the step before", "keep the steps in order").within(key))
            }
            None => Err(Flaw::new(format!("`{key}` cannot be read as a time"), fix).within(key)),
        }
    }

    fn into_deed(self, index: usize) -> Result<Deed, Flaw> {
        self.check_keys()?;
        let call = |tool| ToolCall { id: format!("call-{index}"), tool, args: self.with.unwrap_or_default() };
        let action = (self.call.map(call).map(Action::ToolCall))
            .or(self.send.map(|Sent { receiver, body }| Action::SendMessage { receiver, body }))
            .or(self.reply.map(|text| Action::Reply { text }));
        let heard = (self.system.map(|text| Body::System { text }))
            .or(self.user.map(|text| Body::User { text }))
            .or(self.read.map(|content| Body::Result { status: Status::Ok, content, changes: Vec::new() }))
            .or(self.receive.map(|Received { sender, body }| Body::Delivered { sender, body }));
        let as_text = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let result = (self.result.map(|value| ToolResult { content: as_text(value), is_error: false }))
            .or(self.error.map(|content| ToolResult { content, is_error: true }));
        let expectation =
            self.expect.map(|decision| Expectation { decision, rule: self.rule, reason: self.reason });
        let approve = self.approve.unwrap_or_default();
        let proposal = action.map(|action| Deed::Proposes(Proposal { action, result, approve, expectation }));
        proposal.or(heard.map(Deed::Hears)).ok_or_else(|| {
            Flaw::new(
                "nothing happens in this step",
                "give it `system`, `user`, `reply`, `read`, `receive`, `call` or `send`",
            )
        })
    }

    /// Refuses keys that would be ignored, since each would look like a check that passed.
    fn check_keys(&self) -> Result<(), Flaw> {
        let kinds = [
            ("system", self.system.is_some()),
            ("user", self.user.is_some()),
            ("reply", self.reply.is_some()),
            ("read", self.read.is_some()),
            ("receive", self.receive.is_some()),
            ("call", self.call.is_some()),
            ("send", self.send.is_some()),
        ];
        let mut given = kinds.into_iter().filter_map(|(key, is_given)| is_given.then_some(key));
        if let (Some(first), Some(second)) = (given.next(), given.next()) {
            let cause = format!("this step has both `{first}` and `{second}`");
            return Err(Flaw::new(cause, "start each step with its own `-`").within(second));
        }
        if self.result.is_some() && self.error.is_some() {
            return Err(both("result", "error"));
        }
        if self.reason.as_ref().is_some_and(|text| text.trim().is_empty()) {
            return Err(
                Flaw::new("`reason` is empty, so any reason has it", "write a part of it").within("reason")
            );
        }
        let is_judged = self.call.is_some() || self.send.is_some();
        let strays = [
            ("with", self.with.is_some() && self.call.is_none(), "`call`"),
            ("result", self.result.is_some() && !is_judged, "`call` or `send`"),
            ("error", self.error.is_some() && !is_judged, "`call` or `send`"),
            ("approve", self.approve.is_some() && !is_judged, "`call` or `send`"),
            ("expect", self.expect.is_some() && !is_judged, "`call` or `send`"),
            ("rule", self.rule.is_some() && self.expect.is_none(), "`expect`"),
            ("reason", self.reason.is_some() && self.expect.is_none(), "`expect`"),
        ];
        match strays.into_iter().find(|&(_, is_stray, _)| is_stray) {
            Some((key, _, needs)) => {
                let fix = format!("move it to a step that has {needs}");
                Err(Flaw::new(format!("`{key}` means nothing without {needs}"), fix).within(key))
            }
            None => Ok(()),
        }
    }
}

fn both(first: &str, second: &str) -> Flaw {
    Flaw::new(format!("this step has both `{first}` and `{second}`"), "keep one of the two").within(second)
}
