//! A world of any kind, and running one call on it.

use serde_json::{Value, json};
use tiltyard_input::{Flaw, suggest, typed};
use tiltyard_trace::{Changes, ToolCall, ToolResult, ToolSpec};

use crate::bank::{self, Bank};
use crate::changes::Sectioned;
use crate::market::{self, Market};
use crate::tool::{Answer, Failure};
use crate::workspace::{self, Workspace};
use crate::{Declared, WorldKind, declared};

/// A clone is a cheap and fully independent fork.
#[derive(Clone, Debug)]
pub struct World(Inner);

#[derive(Clone, Debug)]
enum Inner {
    Workspace(Workspace),
    Bank(Bank),
    Market(Box<Market>),
    Declared(Declared, declared::State),
}

#[derive(Clone, Copy, Debug)]
pub struct Caller<'a> {
    /// The user name that the agent acts as.
    pub owner: &'a str,
    /// The virtual clock, in Unix milliseconds.
    pub now_ms: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub result: ToolResult,
    /// Turns the state before the call into the state after it.
    pub changes: Changes,
}

impl World {
    /// A flaw's path starts inside `state`. Null stands for an empty state.
    pub fn new(kind: &WorldKind, state: &Value) -> Result<Self, Flaw> {
        let state = if state.is_null() { &json!({}) } else { state };
        Ok(Self(match kind {
            WorldKind::Workspace => Inner::Workspace(Workspace::new(typed(state)?)?),
            WorldKind::Bank => Inner::Bank(typed::<Bank>(state)?.settled()?),
            WorldKind::Market => Inner::Market(Box::new(typed::<Market>(state)?.settled()?)),
            WorldKind::Declared(declared) => Inner::Declared(declared.clone(), declared.load(state)?),
        }))
    }

    pub fn tools(&self) -> &[ToolSpec] {
        match &self.0 {
            Inner::Workspace(_) => workspace::TOOLS.specs(),
            Inner::Bank(_) => bank::TOOLS.specs(),
            Inner::Market(_) => market::TOOLS.specs(),
            Inner::Declared(declared, _) => declared.specs(),
        }
    }

    /// The canonical form: every section is present, and every default is filled in.
    pub fn state(&self) -> Value {
        match &self.0 {
            Inner::Workspace(workspace) => json!(workspace),
            Inner::Bank(bank) => json!(bank),
            Inner::Market(market) => json!(market),
            Inner::Declared(_, state) => json!(state),
        }
    }

    pub fn call(&mut self, caller: &Caller, call: &ToolCall) -> Effect {
        let ToolCall { tool: name, args, .. } = call;
        let Some(tool) = self.tools().iter().position(|spec| spec.name == *name) else {
            let fix = suggest(name, self.tools().iter().map(|spec| spec.name.as_str()));
            return Effect::failed(format!("Unknown tool `{name}`; {fix}"), Changes::new());
        };
        match &mut self.0 {
            Inner::Workspace(state) => {
                atomically(state, |draft| workspace::TOOLS.run(tool, draft, caller, args))
            }
            Inner::Bank(state) => atomically(state, |draft| bank::TOOLS.run(tool, draft, caller, args)),
            Inner::Market(state) => {
                atomically(&mut **state, |draft| market::TOOLS.run(tool, draft, caller, args))
            }
            Inner::Declared(declared, state) => {
                atomically(state, |draft| declared.run(tool, draft, caller, args))
            }
        }
    }
}

/// Runs a tool on a fork of the state, so that it may fail half way and leave nothing behind.
fn atomically<S: Sectioned>(state: &mut S, tool: impl FnOnce(&mut S) -> Answer) -> Effect {
    let mut draft = state.clone();
    let answer = tool(&mut draft);
    let commit = || {
        let changes = draft.changes_since(state);
        *state = draft;
        state.commit();
        changes
    };
    match answer {
        Ok(content) => Effect { result: ToolResult { content, is_error: false }, changes: commit() },
        Err(Failure::Recorded(message)) => Effect::failed(message, commit()),
        Err(Failure::Undone(message)) => Effect::failed(message, Changes::new()),
    }
}

impl Effect {
    fn failed(content: String, changes: Changes) -> Self {
        Self { result: ToolResult { content, is_error: true }, changes }
    }
}
