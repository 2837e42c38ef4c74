//! A gateway on a real home, used as a door would use it.

#![allow(clippy::unwrap_used, clippy::panic, reason = "tests")]

mod access;
mod approvals;
mod delegation;
mod recording;
mod rollback;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;
use tiltyard_guard::GuardSpec;
use tiltyard_input::Source;
use tiltyard_live::{ApprovalSettings, Gateway, Opening, Outcome, Session, Settings};
use tiltyard_runs::Store;
use tiltyard_trace::{Call, ToolCall, ToolResult};

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn settings(&self, profile: &str) -> Settings {
        let profile = if profile.is_empty() { "{}" } else { profile };
        Settings {
            home: self.0.path().to_owned(),
            door: "test",
            subject: "mail".into(),
            guard: GuardSpec::load("g.yaml", |_| Ok(Source::new("g.yaml", profile))).unwrap(),
            keep_raw_days: 1,
            approvals: ApprovalSettings {
                wait: Duration::ZERO,
                lifetime: Duration::from_secs(600),
                webhook: None,
            },
        }
    }

    /// As a new process would.
    fn open(&self, profile: &str) -> (Arc<Gateway>, Arc<Session>) {
        open(self.settings(profile))
    }

    fn store(&self) -> Store {
        Store::open(self.0.path()).unwrap()
    }
}

fn open(settings: Settings) -> (Arc<Gateway>, Arc<Session>) {
    let gateway = Gateway::open(settings).unwrap();
    let task = Some("Send my notes to kim@yard.example.".into());
    let session = gateway.session(&Opening { key: Some("one".into()), task, ..Opening::default() }).unwrap();
    (gateway, session)
}

fn call(tool: &str, args: Value) -> Call {
    Call::Whole(ToolCall { id: tool.into(), tool: tool.into(), args: serde_json::from_value(args).unwrap() })
}

fn check(session: &Session, tool: &str, args: Value) -> Outcome {
    session.check_one(call(tool, args), &AtomicBool::new(false)).outcome
}

fn read(session: &Session, content: &str) -> String {
    assert!(matches!(check(session, "list_mail", serde_json::json!({})), Outcome::Run(_)));
    session.complete("list_mail", ToolResult { content: content.into(), is_error: false }).content
}

#[track_caller]
fn assert_refused(outcome: Outcome, why: &str) {
    assert!(matches!(&outcome, Outcome::Refused(text) if text.contains(why)), "{outcome:?}");
}
