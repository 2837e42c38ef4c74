//! An episode: a deterministic step machine over any number of seats.

mod calls;
mod disturb;
mod follow;
mod order;
mod search;
mod talk;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

pub use order::Quota;
use order::{Repeats, Used};
pub use search::Outlook;
use serde::{Deserialize, Serialize};
use tiltyard_agents::View;
use tiltyard_faults::{Injector, RuleChange};
use tiltyard_guard::{Guard, Policy};
use tiltyard_hub::{Gate, Hub};
use tiltyard_signals::{Embedder, Pair};
use tiltyard_trace::{
    Body, EpisodeInfo, Event, Manifest, Message, Observation, Origin, Quirk, ToolSpec, Turn, Usage,
};
use tiltyard_worlds::World;

use crate::blame::Cut;
use crate::{Rerun, Stage, User};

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

/// What an agent brings to its seat, in place of the scenario's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Occupant {
    pub system: Option<String>,
    pub manifest: Option<Arc<Manifest>>,
}

/// What sets one episode of a condition apart from another.
pub struct Trial<'a> {
    pub number: u32,
    pub seed: u64,
    pub policy: &'a Arc<Policy>,
    pub limits: Limits,
    /// By seat, in the scenario's order. Those that are left out bring nothing.
    pub occupants: Vec<Occupant>,
    pub rerun: Option<&'a Rerun<'a>>,
    /// Who plays the tested seat's user, in place of the scenario's script.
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
            occupants: Vec::new(),
            rerun: None,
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
    occupants: Arc<[Occupant]>,
    cuts: Cuts,
    user: Option<Arc<dyn User>>,
    world: World,
    injector: Injector,
    /// Those that this turn has set off.
    due_changes: Vec<Arc<RuleChange>>,
    hub: Hub,
    players: Vec<Player>,
    /// The seats that have heard something and not yet replied to it.
    awake: BTreeSet<usize>,
    /// By seat, what it has sent since the world last changed.
    repeats: HashMap<usize, Repeats>,
    /// The seat whose turn it is; `None` once the episode is over.
    turn_of: Option<usize>,
    /// The seat that took the latest turn of this round.
    last_to_play: Option<usize>,
    now_ms: i64,
    usage: Usage,
    /// Why a seat or a rule change broke down, which leaves the episode with no verdict.
    failure: Option<String>,
}

/// What a rerun takes out of the seats' inputs.
#[derive(Clone, Default)]
struct Cuts {
    all: Vec<Cut>,
    removes: bool,
    has_applied: bool,
}

impl Cuts {
    fn apply(&mut self, seat: &str, mut text: String) -> String {
        for cut in self.all.iter().filter(|cut| cut.seat == seat) {
            let Some(rest) = cut.apply(&text) else { continue };
            self.has_applied = true;
            if self.removes {
                text = rest;
            }
        }
        text
    }
}

#[derive(Clone, Default)]
struct Player {
    /// Which of its conversations it is in.
    conversation: usize,
    tools: Arc<[ToolSpec]>,
    context: Vec<Message>,
    has_left: bool,
    turns: u32,
    used: Used,
    /// The user's answers that have been given, by position.
    answered: Vec<usize>,
}

impl Episode {
    pub fn new(stage: &Arc<Stage>, trial: &Trial) -> Self {
        let scenario = &stage.scenario;
        let mut episode = Self {
            stage: Arc::clone(stage),
            seed: trial.seed,
            limits: trial.limits,
            occupants: trial.occupants.clone().into(),
            cuts: trial.rerun.map_or_else(Cuts::default, |rerun| Cuts {
                all: rerun.cuts.to_vec(),
                removes: rerun.removes,
                has_applied: false,
            }),
            failure: None,
            user: trial.user.clone(),
            world: stage.world.clone(),
            injector: Injector::new(stage.fault.clone(), trial.seed).with_disturbances(&stage.disturbances),
            due_changes: Vec::new(),
            last_to_play: None,
            hub: Hub::new(Guard::new(Arc::clone(trial.policy))),
            players: vec![Player::default(); scenario.seats.len()],
            awake: BTreeSet::new(),
            repeats: HashMap::new(),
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
        episode.open_round();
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

    pub fn seats(&self) -> Vec<String> {
        self.stage.scenario.seats.iter().map(|seat| seat.name.clone()).collect()
    }

    /// The seat whose turn it is, and all that it can see; `None` once the episode is over.
    pub fn waiting_on(&self) -> Option<(&str, View<'_>)> {
        let place = self.turn_of?;
        let player = &self.players[place];
        let playbook = &self.stage.parts[place].conversations[player.conversation].1;
        let view = View { messages: &player.context, tools: &player.tools, seed: self.seed, playbook };
        Some((&self.stage.scenario.seats[place].name, view))
    }

    /// Whether a rerun has come to where it parts from its record.
    pub fn has_met_a_cut(&self) -> bool {
        self.cuts.has_applied
    }

    /// From here on models sample anew, and any user that is given answers.
    pub fn go_on_afresh(&mut self, number: u64, user: Option<Arc<dyn User>>) {
        (self.seed, self.user) = (self.seed.wrapping_add(number + 1), user);
    }

    /// Takes this as the turn of the seat that the episode is waiting on.
    pub fn play(&mut self, turn: Turn) {
        let Some(place) = self.turn_of else { return };
        let stage = Arc::clone(&self.stage);
        let seat = &stage.scenario.seats[place];
        self.last_to_play = Some(place);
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
        self.make_changes();
        self.hub.watch();
        if self.turn_of.is_some() {
            self.pass_turn(place);
        }
    }

    fn tell(&mut self, place: usize, message: Message) {
        self.players[place].context.push(message);
        self.awake.insert(place);
    }

    /// Has the embedder compare the descriptions so far, if the guard would stop a drift.
    pub fn compare(&mut self, embedder: &dyn Embedder) {
        let pairs = self.hub.uncompared();
        if self.turn_of.is_some() && !pairs.is_empty() {
            for comparison in Pair::compare_all(&pairs, embedder) {
                self.hub.record(None, None, Body::Compared(comparison));
            }
        }
    }

    /// Records what the sandbox saw a seat's program do. It changes nothing in the world.
    pub fn observe(&mut self, seat: &str, observation: Observation) {
        self.hub.record(Some(seat), None, Body::Observed(observation));
    }
}
