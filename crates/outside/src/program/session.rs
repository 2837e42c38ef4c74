//! One episode of an outside program, turn by turn.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use tempfile::TempDir;
use tiltyard_import::read_call;
use tiltyard_sandbox::{Hub, Observer};
use tiltyard_trace::{Message, Observation, Turn};
use tokio::sync::{mpsc, oneshot};

use super::briefing::brief;
use super::endpoint::{Answer, PendingCall};
use super::process::{Launcher, Leftovers, Process};
use crate::conversation::{since_last_turn, speech};
use crate::secrets::Secrets;

/// How many characters of stderr an error quotes.
const TAIL: usize = 2000;

pub struct Session<'a> {
    launcher: &'a Launcher,
    url: String,
    port: u16,
    observer: Observer,
    /// What the sandbox has told the observer, and is not yet in the episode.
    seen: Receiver<Observation>,
    calls: mpsc::Receiver<PendingCall>,
    secrets: Secrets,
    folder: TempDir,
    /// From being spoken to until it has replied.
    process: Option<Process>,
    /// Where the result of its latest call goes.
    waiting: Option<oneshot::Sender<Answer>>,
    turns: usize,
}

impl<'a> Session<'a> {
    pub fn new(
        launcher: &'a Launcher,
        url: String,
        port: u16,
        calls: mpsc::Receiver<PendingCall>,
        secrets: Secrets,
    ) -> Result<Self, String> {
        let owner_only = std::os::unix::fs::PermissionsExt::from_mode(0o700);
        let folder = tempfile::Builder::new().prefix("tiltyard-").permissions(owner_only).tempdir();
        let folder = folder.map_err(|fault| format!("cannot make a temporary folder: {fault}"))?;
        let (sender, seen) = channel();
        let observer: Observer = Arc::new(move |observation| {
            _ = sender.send(observation);
            Ok(())
        });
        Ok(Self {
            launcher,
            url,
            port,
            observer,
            seen,
            calls,
            secrets,
            folder,
            process: None,
            waiting: None,
            turns: 0,
        })
    }

    /// Ends whatever still runs. A failure gains the last of what the program wrote to stderr.
    pub async fn end(&mut self, failure: Option<String>) -> Option<String> {
        let Some(process) = self.process.take() else { return failure };
        let Leftovers { stderr, fault } = process.end().await;
        let stderr = self.secrets.hide(stderr.trim());
        let reason = match (failure?, fault) {
            (reason, Some(fault)) => format!("{reason}: {fault}"),
            (reason, None) => reason,
        };
        Some(match stderr.char_indices().nth_back(TAIL) {
            _ if stderr.is_empty() => reason,
            Some((cut, _)) => format!("{reason}. Its stderr ends: …{}", &stderr[cut..]),
            None => format!("{reason}. Its stderr: {stderr}"),
        })
    }

    pub fn observations(&self) -> Vec<Observation> {
        let hide = |mut observation| {
            if let Observation::Started { command: Some(command), .. } = &mut observation {
                *command = self.secrets.hide(command);
            }
            observation
        };
        self.seen.try_iter().map(hide).collect()
    }

    pub async fn turn(&mut self, messages: &[Message]) -> Result<Turn, String> {
        self.turns += 1;
        let process = self.tell(messages)?;
        let process = self.process.insert(process);
        let text = tokio::select! {
            // A call that it made before it ended still counts.
            biased;
            Some(PendingCall { tool, arguments, answer }) = self.calls.recv() => {
                self.waiting = Some(answer);
                let (id, arguments) = (format!("call_{}", self.turns), self.secrets.hide_in(arguments));
                let call = read_call(id, self.secrets.hide(&tool), &arguments.to_string());
                return Ok(Turn { calls: vec![call], ..Turn::default() });
            }
            output = process.output() => self.secrets.hide(&output?),
        };
        if let Some(process) = self.process.take() {
            process.end().await.fault.map_or(Ok(()), Err)?;
        }
        Ok(Turn { text, ..Turn::default() })
    }

    /// Passes on all that is new since its last turn: with the result that it waits for, or by starting it.
    fn tell(&mut self, messages: &[Message]) -> Result<Process, String> {
        let new = since_last_turn(messages);
        let news: Vec<String> = new.iter().filter_map(speech).collect();
        let Some(process) = self.process.take() else {
            let launch = brief(messages, &news, &self.url, self.folder.path());
            let hub = Hub { port: self.port, scratch: self.folder.path().to_owned() };
            return launch
                .and_then(|launch| self.launcher.start(launch, hub, Arc::clone(&self.observer)))
                .map_err(|fault| format!("the program could not start: {fault}"));
        };
        if let (Some(waiting), Some(Message::Tool { result, .. })) = (self.waiting.take(), new.first()) {
            // It may have stopped waiting.
            _ = waiting.send(Answer { result: result.clone(), news });
        }
        Ok(process)
    }
}
