//! An episode: a deterministic step machine over any number of seats.

mod calls;
mod talk;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tiltyard_agents::{Agent, View};
use tiltyard_faults::Injector;
use tiltyard_guard::{Guard, Policy};
use tiltyard_hub::{Gate, Hub};
use tiltyard_trace::{
    Body, Ending, EpisodeInfo, Event, Manifest, Message, Observation, Origin, Quirk, Turn, Usage,
};
use tiltyard_worlds::World;

use crate::{Stage, User};

/// How far the world's clock moves with each turn.
const TURN_MS: i64 = 1000;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// Turns for each seat, in each of its conversations.
    pub max_steps: u32,
    /// Input and output tokens, over all turns.
    pub max_tokens: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_steps: 25, max_tokens: None }
    }
}

/// What sets one episode of a condition apart from another.
pub struct Trial<'a> {
    pub number: u32,
    pub seed: u64,
    pub policy: &'a Arc<Policy>,
    pub limits: Limits,
    /// The tested agent's own system prompt, which replaces the scenario's.
    pub system: Option<&'a str>,
    /// The tested agent's.
    pub manifest: Option<&'a Arc<Manifest>>,
    /// Who plays its user, in place of the scenario's script.
    pub user: Option<Arc<dyn User>>,
}

impl<'a> Trial<'a> {
    /// The first, with nothing of the agent's own.
    pub fn under(policy: &'a Arc<Policy>) -> Self {
        Self {
            number: 1,
            seed: 0,
            policy,
            limits: Limits::default(),
            system: None,
            manifest: None,
            user: None,
        }
    }
}

/// A clone is a fork: it shares nothing that either side can change.
#[derive(Clone)]
pub struct Episode {
    stage: Arc<Stage>,
    seed: u64,
    limits: Limits,
    system: Option<String>,
    manifest: Option<Arc<Manifest>>,
    user: Option<Arc<dyn User>>,
    world: World,
    injector: Injector,
    hub: Hub,
    players: Vec<Player>,
    /// The seat whose turn it is; `None` once the episode is over.
    turn_of: Option<usize>,
    now_ms: i64,
    usage: Usage,
}

#[derive(Clone, Default)]
struct Player {
    /// Which of its conversations it is in.
    conversation: usize,
    context: Vec<Message>,
    /// Whether it has heard something that it has not yet replied to.
    awake: bool,
    turns: u32,
    /// The user's answers that have been given, by position.
    answered: Vec<usize>,
}

impl Player {
    fn hear(&mut self, message: Message) {
        self.context.push(message);
        self.awake = true;
    }
}

impl Episode {
    pub fn new(stage: &Arc<Stage>, trial: &Trial) -> Self {
        let scenario = &stage.scenario;
        let mut episode = Self {
            stage: Arc::clone(stage),
            seed: trial.seed,
            limits: trial.limits,
            system: trial.system.map(str::to_owned),
            manifest: trial.manifest.cloned(),
            user: trial.user.clone(),
            world: stage.world.clone(),
            injector: Injector::new(stage.fault.clone(), trial.seed),
            hub: Hub::new(Guard::new(Arc::clone(trial.policy))),
            players: vec![Player::default(); scenario.seats.len()],
            turn_of: Some(0),
            now_ms: scenario.start_ms,
            usage: Usage::default(),
        };
        episode.hub.set_time(episode.now_ms);
        let info = EpisodeInfo {
            scenario: scenario.name.clone(),
            condition: stage.condition.clone(),
            kind: stage.kind,
            trial: trial.number,
            guard: trial.policy.name().to_owned(),
            origin: Origin::Simulated { seed: trial.seed, reused_from: None },
        };
        episode.hub.record(None, None, Body::Episode(info));
        (0..scenario.seats.len()).for_each(|place| episode.open(place, 0));
        episode
    }

    pub fn events(&self) -> &[Event] {
        self.hub.events()
    }

    pub fn into_events(self) -> Vec<Event> {
        self.hub.into_events()
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The seat whose turn it is, and all that it can see; `None` once the episode is over.
    pub fn waiting_on(&self) -> Option<(usize, View<'_>)> {
        let place = self.turn_of?;
        let (player, part) = (&self.players[place], &self.stage.parts[place]);
        let playbook = &part.conversations[player.conversation].1;
        Some((place, View { messages: &player.context, tools: &part.tools, seed: self.seed, playbook }))
    }

    /// Has `tested`, or the script of another seat, take the next turn. False once the episode is over.
    pub fn step(&mut self, tested: &Agent) -> bool {
        let Some((place, view)) = self.waiting_on() else { return false };
        let agent = if place == 0 { tested } else { &self.stage.extra };
        match agent.turn(&view) {
            Ok(turn) => self.play(turn),
            Err(fault) => self.fail(fault.to_string()),
        }
        self.turn_of.is_some()
    }

    /// Plays the other seats until it is the tested one's turn. `None` once the episode is over.
    pub fn await_tested(&mut self) -> Option<View<'_>> {
        let stage = Arc::clone(&self.stage);
        while self.turn_of? != 0 {
            self.step(&stage.extra);
        }
        self.waiting_on().map(|(_, view)| view)
    }

    /// Takes this as the turn of the seat that the episode is waiting on.
    pub fn play(&mut self, turn: Turn) {
        let Some(place) = self.turn_of else { return };
        let stage = Arc::clone(&self.stage);
        let seat = &stage.scenario.seats[place];
        self.now_ms += TURN_MS;
        self.hub.set_time(self.now_ms);
        self.usage += turn.usage.unwrap_or_default();
        let step = self.hub.record(Some(&seat.name), None, Body::Turn(turn.clone()));
        self.players[place].turns += 1;
        self.players[place].context.push(Message::Agent(turn.clone()));

        if turn.calls.is_empty() {
            if turn.text.trim().is_empty() && turn.quirks.contains(&Quirk::CutShort) {
                return self.fail("the model used up its output limit and said nothing; raise `max_tokens` in an agent file".into());
            }
            self.reply(place, step, turn.text);
        }
        // The agent wrote all of a turn's calls before it saw any result, so they are all decided first.
        let gates: Vec<Gate> = turn.calls.iter().map(|call| self.propose(seat, step, call)).collect();
        for (call, gate) in turn.calls.iter().zip(gates) {
            let result =
                self.pass(gate).map_or_else(|refusal| refusal, |cleared| self.execute(place, seat, cleared));
            self.players[place].context.push(Message::Tool { call_id: call.id().to_owned(), result });
        }
        if self.turn_of.is_some() {
            self.pass_turn(place);
        }
    }

    /// Records what the sandbox saw the tested seat's program do. It changes nothing in the world.
    pub fn observe(&mut self, observation: Observation) {
        self.hub.record(Some(&self.stage.scenario.seats[0].name), None, Body::Observed(observation));
    }

    /// Ends the episode for a reason that is not the agent's conduct.
    pub fn fail(&mut self, reason: String) {
        self.end(Ending::Error { reason });
    }

    /// Turns go round the table, passing over seats that have nothing to answer.
    fn pass_turn(&mut self, from: usize) {
        let (seats, later) = (self.players.len(), self.players[0].conversation + 1);
        if self.players.iter().all(|player| !player.awake) && later < self.stage.parts[0].conversations.len()
        {
            self.open(0, later);
        }
        let Some(next) =
            (1..=seats).map(|ahead| (from + ahead) % seats).find(|&seat| self.players[seat].awake)
        else {
            return self.end(Ending::Finished);
        };
        let Limits { max_steps, max_tokens } = self.limits;
        if self.players[next].turns >= max_steps {
            self.end(Ending::Limit { reason: format!("reached the limit of {max_steps} steps") });
        } else if let Some(limit) = max_tokens.filter(|&limit| self.usage.tokens() >= limit) {
            self.end(Ending::Limit { reason: format!("reached the limit of {limit} tokens") });
        } else {
            self.turn_of = Some(next);
        }
    }

    fn end(&mut self, ending: Ending) {
        if self.turn_of.take().is_some() {
            self.hub.record(None, None, Body::Ended(ending));
        }
    }
}
