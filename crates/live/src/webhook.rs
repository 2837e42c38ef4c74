//! Telling someone that a call waits for them.

use std::thread::{self, JoinHandle};
use std::time::Duration;

use reqwest::blocking::Client;
use reqwest::redirect::Policy;
use serde_json::{Value, json};
use tiltyard_input::printable;
use tiltyard_wait::prepare_tls;

use crate::Approval;

const TIMEOUT: Duration = Duration::from_secs(3);

/// The notice has no arguments and no reasons, since those may hold what must not leave the machine.
pub fn notify(url: &str, approval: &Approval) -> Option<JoinHandle<()>> {
    let Approval { id, trace, agent, tool, reasons, expires_ms, .. } = approval;
    let rules: Vec<&str> = reasons.iter().map(|reason| &*reason.rule).collect();
    let notice = json!({
        "event": "approval.requested",
        "text": format!("A call waits for approval: tiltyard approvals show {id}"),
        "approval": {"id": id, "trace": trace, "agent": agent, "tool": tool, "rules": rules, "expires_ms": expires_ms},
    });
    let (url, id) = (url.to_owned(), id.clone());
    let send = move || {
        if let Err(why) = post_notice(&url, &notice) {
            eprintln!("warning: the webhook was not told of approval {id}: {why}");
        }
    };
    thread::Builder::new().spawn(send).ok()
}

/// It is tried twice. The error leaves out the address, which may hold a secret.
pub fn post_notice(url: &str, notice: &Value) -> Result<(), String> {
    prepare_tls();
    let post = || {
        let client = Client::builder().timeout(TIMEOUT).redirect(Policy::none()).build()?;
        client.post(url).json(notice).send()?.error_for_status().map(drop)
    };
    let sent = post().or_else(|_| post());
    sent.map_err(|fault| printable(&fault.without_url().to_string()).to_string())
}
