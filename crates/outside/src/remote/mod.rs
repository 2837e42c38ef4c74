//! An `a2a:` agent. Its `card` says where and how to reach it, and `link` does so. What its seat hears goes to
//! it as messages, and what it answers (`answer`) becomes the seat's turns (`dialogue`).

pub mod answer;
mod card;
mod dialogue;
mod link;

use std::collections::HashMap;
use std::time::Duration;

use tiltyard_agents::{AgentSpec, Probe, RemoteSpec, View};
use tiltyard_arena::{Contestant, Sitting};
use tiltyard_input::{Problem, clipped};
use tiltyard_trace::{Message, Turn};
use tokio::runtime::Runtime;
use tokio::sync::OnceCell;
use tokio::time::timeout;

use crate::allowance::{Allowance, Timekeeper};
use card::Card;
use dialogue::Dialogue;
use link::Link;

/// How long it has to take note that its tasks are cancelled.
const CANCEL_TIMEOUT: Duration = Duration::from_secs(2);
/// An error may quote whatever the agent sent.
const LONGEST_REASON: usize = 2000;

pub struct Remote {
    link: Link,
    /// The first that could be used.
    card: OnceCell<Card>,
    timekeeper: Timekeeper,
    runtime: Runtime,
}

impl Remote {
    /// Reads the token. Nothing is sent yet.
    pub fn new(spec: &RemoteSpec, max_time: Duration) -> Result<Self, Problem> {
        Ok(Self {
            link: Link::new(spec)?,
            card: OnceCell::new(),
            timekeeper: Timekeeper::new("the remote agent", max_time)?,
            runtime: tiltyard_web::runtime()?,
        })
    }

    /// One owner's token must not reach another's host only because neither has an agent file.
    pub fn check_tokens<'a>(agents: impl Iterator<Item = &'a AgentSpec>) -> Result<(), Problem> {
        let mut hosts = HashMap::new();
        for agent in agents {
            if let AgentSpec::Remote(spec) = agent
                && let Some((RemoteSpec::TOKEN_VARIABLE, _)) = spec.token()
            {
                hosts.insert(spec.url()?.origin(), agent.label());
            }
        }
        if hosts.len() < 2 {
            return Ok(());
        }
        let mut labels: Vec<String> = hosts.into_values().collect();
        labels.sort();
        Err(Problem::new(
            RemoteSpec::TOKEN_VARIABLE,
            format!("this one token would go to {}", labels.join(" and ")),
            "give each an agent file, with its own `api_key_env`",
        ))
    }

    pub fn examine(&self) -> Result<&Card, String> {
        self.runtime.block_on(self.card()).map_err(|reason| self.safe_to_record(&reason))
    }

    async fn card(&self) -> Result<&Card, String> {
        match self.card.get() {
            Some(card) => Ok(card),
            // Fetched outside the cell, or episodes would queue behind a host that hangs.
            None => {
                let card = Card::fetch(&self.link).await?;
                Ok(self.card.get_or_init(async || card).await)
            }
        }
    }

    fn safe_to_record(&self, reason: &str) -> String {
        clipped(&self.link.secrets.hide(reason), LONGEST_REASON)
    }

    fn end_dialogue(&self, dialogue: Option<Dialogue>) {
        if let Some(dialogue) = dialogue {
            _ = self.runtime.block_on(async { timeout(CANCEL_TIMEOUT, dialogue.cancel_tasks()).await });
        }
    }
}

impl Contestant for Remote {
    fn sit(&self, _: &View) -> Result<Box<dyn Sitting + '_>, String> {
        Ok(Box::new(Seated { remote: self, dialogue: None, allowance: self.timekeeper.allowance() }))
    }

    fn probe(&self) -> Probe {
        match self.examine() {
            Ok(card) if card.calls_tools => Probe::CallsTools,
            Ok(_) => Probe::TalksOnly,
            Err(why) => Probe::NoCard(why),
        }
    }

    fn dismiss(&self) {
        self.timekeeper.dismiss();
    }
}

struct Seated<'a> {
    remote: &'a Remote,
    /// That of the conversation under way.
    dialogue: Option<Dialogue<'a>>,
    allowance: Allowance<'a>,
}

impl Sitting for Seated<'_> {
    fn turn(&mut self, view: &View) -> Result<Turn, String> {
        let Self { remote, dialogue, allowance } = self;
        let is_new_conversation = !view.messages.iter().any(|message| matches!(message, Message::Agent(_)));
        remote.end_dialogue(dialogue.take_if(|_| is_new_conversation));
        let turn = async {
            let card = remote.card().await?;
            dialogue.get_or_insert_with(|| Dialogue::new(&remote.link, card)).turn(view).await
        };
        remote.runtime.block_on(allowance.spend_on(turn)).map_err(|reason| remote.safe_to_record(&reason))
    }

    fn leave(&mut self, failure: Option<String>) -> Option<String> {
        self.remote.end_dialogue(self.dialogue.take());
        failure
    }
}
