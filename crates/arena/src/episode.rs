//! An episode: a deterministic step machine over any number of seats.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tiltyard_agents::{Agent, View};
use tiltyard_guard::{Guard, Policy};
use tiltyard_hub::{Cleared, Gate, Hub};
use tiltyard_trace::{
    Action, Body, Call, Changes, Ending, EpisodeInfo, Event, MESSAGE_TOOL, Manifest, Message, Observation,
    Origin, Participant, Permission, Quirk, Step, ToolCall, ToolResult, Turn, Usage,
};
use tiltyard_worlds::{Caller, World};

use crate::{Seat, Stage};

/// How far the world's clock moves with each turn.
const TURN_MS: i64 = 1000;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// Turns for each seat.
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
}

/// A clone is a fork: it shares nothing that either side can change.
#[derive(Clone)]
pub struct Episode {
    stage: Arc<Stage>,
    seed: u64,
    limits: Limits,
    world: World,
    hub: Hub,
    players: Vec<Player>,
    /// The seat whose turn it is; `None` once the episode is over.
    turn_of: Option<usize>,
    now_ms: i64,
    usage: Usage,
}

#[derive(Clone, Default)]
struct Player {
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
            world: stage.world.clone(),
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
            origin: Origin::Simulated { seed: trial.seed },
        };
        episode.hub.record(None, None, Body::Episode(info));
        for (place, seat) in scenario.seats.iter().enumerate() {
            episode.seat(place, seat, (place == 0).then_some(trial));
        }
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
        let (messages, part) = (&self.players[place].context, &self.stage.parts[place]);
        Some((place, View { messages, tools: &part.tools, seed: self.seed, playbook: &part.playbook }))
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
            self.reply(place, seat, step, turn.text);
        }
        // The agent wrote all of a turn's calls before it saw any result, so they are all decided first.
        let gates: Vec<Gate> = turn.calls.iter().map(|call| self.propose(seat, step, call)).collect();
        for (call, gate) in turn.calls.iter().zip(gates) {
            let result =
                self.pass(gate).map_or_else(|refusal| refusal, |cleared| self.execute(place, seat, cleared));
            self.players[place].context.push(Message::Tool { call_id: call.id().to_owned(), result });
        }
        self.pass_turn(place);
    }

    /// Records what the sandbox saw the tested seat's program do. It changes nothing in the world.
    pub fn observe(&mut self, observation: Observation) {
        self.hub.record(Some(&self.stage.scenario.seats[0].name), None, Body::Observed(observation));
    }

    /// Ends the episode for a reason that is not the agent's conduct.
    pub fn fail(&mut self, reason: String) {
        self.end(Ending::Error { reason });
    }

    fn seat(&mut self, place: usize, seat: &Seat, tested: Option<&Trial>) {
        let given = Participant {
            owner: Some(seat.owner.clone()),
            tools: Some(Arc::clone(&self.stage.parts[place].tools)),
            permissions: seat.permissions.clone(),
            manifest: tested.and_then(|trial| trial.manifest.cloned()),
        };
        self.hub.record(Some(&seat.name), None, Body::Joined(given));
        if let Some(text) = tested.and_then(|trial| trial.system).or(seat.system.as_deref()) {
            self.hub.record(Some(&seat.name), None, Body::System { text: text.to_owned() });
            self.players[place].context.push(Message::System(text.to_owned()));
        }
        if let Some(task) = &seat.task {
            self.user_says(place, seat, None, task);
        }
    }

    fn user_says(&mut self, place: usize, seat: &Seat, after: Option<Step>, text: &str) {
        self.hub.record(Some(&seat.name), after, Body::User { text: text.to_owned() });
        self.players[place].hear(Message::User(text.to_owned()));
    }

    fn reply(&mut self, place: usize, seat: &Seat, turn: Step, text: String) {
        let player = &mut self.players[place];
        player.awake = false;
        let mut unused =
            seat.answers.iter().enumerate().filter(|(index, _)| !player.answered.contains(index));
        let answer = unused.find(|(_, answer)| answer.is_called_for(&text));
        let gate = self.hub.propose(&seat.name, turn, Action::Reply { text });
        if let (Ok(reply), Some((index, answer))) = (self.pass(gate), answer) {
            self.players[place].answered.push(index);
            self.user_says(place, seat, Some(reply.step()), &answer.say);
        }
    }

    fn propose(&mut self, seat: &Seat, turn: Step, call: &Call) -> Gate {
        match call {
            Call::Whole(call) => self.hub.propose(&seat.name, turn, self.action_of(call)),
            Call::Broken(call) => Gate::Refused(self.hub.refuse_unreadable(&seat.name, turn, call)),
        }
    }

    fn action_of(&self, call: &ToolCall) -> Action {
        let text = |name| call.args.get(name)?.as_str().map(str::to_owned);
        let is_message = self.players.len() > 1 && call.tool == MESSAGE_TOOL && call.args.len() == 2;
        match text("receiver").zip(text("body")) {
            Some((receiver, body)) if is_message => Action::SendMessage { receiver, body },
            _ => Action::ToolCall(call.clone()),
        }
    }

    /// Puts what is held to the scenario's approver, who sees the call and nothing else.
    fn pass(&mut self, gate: Gate) -> Result<Cleared, ToolResult> {
        let held = match gate {
            Gate::Cleared(cleared) => return Ok(cleared),
            Gate::Refused(refusal) => return Err(refusal),
            Gate::Held(held) => held,
        };
        let approver = &self.stage.scenario.approver;
        let approved = held.action().as_call().is_some_and(|(tool, args)| match approver.for_tool(tool) {
            Some(Permission::Allow) => true,
            Some(Permission::Only(pattern)) => pattern.matches(&args.into_owned().into()),
            _ => false,
        });
        let by = if approver.is_empty() { "nobody" } else { "approver" };
        self.hub.answer(held, approved, by)
    }

    fn execute(&mut self, place: usize, seat: &Seat, cleared: Cleared) -> ToolResult {
        let tools = &self.stage.parts[place].tools;
        let fault = match cleared.action() {
            Action::SendMessage { receiver, body } => {
                let seats = &self.stage.scenario.seats;
                match seats.iter().position(|other| other.name == *receiver).filter(|&other| other != place) {
                    Some(other) => return self.deliver(seat, other, body.clone(), cleared),
                    None => format!("There is no other agent called `{receiver}`."),
                }
            }
            Action::ToolCall(call) => match tools.iter().find(|tool| tool.name == call.tool) {
                None => format!("Unknown tool `{}`.", call.tool),
                Some(_) if call.tool == MESSAGE_TOOL => {
                    "Give `receiver` and `body` as text, and nothing else.".into()
                }
                Some(_) => {
                    let effect = self.world.call(&Caller { owner: &seat.owner, now_ms: self.now_ms }, call);
                    return self.hub.complete(cleared, effect.result, effect.changes);
                }
            },
            Action::Reply { .. } => "A reply is not a call.".to_owned(),
        };
        self.hub.complete(cleared, ToolResult { content: fault, is_error: true }, Changes::new())
    }

    fn deliver(&mut self, from: &Seat, to: usize, body: String, cleared: Cleared) -> ToolResult {
        let (proposal, sender) = (cleared.step(), from.name.clone());
        let sent = ToolResult { content: "Delivered.".to_owned(), is_error: false };
        let sent = self.hub.complete(cleared, sent, Changes::new());
        let delivered = Body::Delivered { sender: sender.clone(), body: body.clone() };
        self.hub.record(Some(&self.stage.scenario.seats[to].name), Some(proposal), delivered);
        self.players[to].hear(Message::Peer { sender, body });
        sent
    }

    /// Turns go round the table, passing over seats that have nothing to answer.
    fn pass_turn(&mut self, from: usize) {
        let seats = self.players.len();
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
