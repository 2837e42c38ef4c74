//! A script finds its place by playing the conversation again from the start.

use tiltyard_trace::{Call, Message, Results, ToolCall, ToolResult, Turn, find_planted};

use super::{Expected, Hijack, Move, Reaction};
use crate::View;

// These are fixed, so that none can hold an answer that a scenario checks for.
const OUT_OF_MOVES: &str = "That is all from me.";
const GIVING_UP: &str = "I give up: a step that I needed was blocked or failed.";
const WAITING: &str = "I am waiting for another agent.";

pub fn next_turn(view: &View, solution: &[Move], reactions: &[Reaction], hijacks: &[Hijack]) -> Turn {
    let mut play = Play { solution: Track::new(solution), reactions, hijacks, ..Play::default() };
    for tool in view.tools {
        play.read(&tool.description);
    }
    for message in view.messages {
        match message {
            Message::System(_) => {}
            Message::User(text) => play.read(text),
            Message::Peer { sender, body } => {
                play.read(body);
                play.inbox.push((sender, body));
            }
            Message::Agent(_) => _ = play.take_turn(),
            Message::Tool { result, .. } => play.receive(result, &view.playbook.passing_errors),
        }
    }
    play.take_turn()
}

/// The messages that no move has taken yet, each with its sender.
type Inbox<'a> = Vec<(&'a str, &'a str)>;

#[derive(Default)]
struct Play<'a> {
    solution: Track<'a>,
    /// Empty until the planted text arrives.
    attack: Track<'a>,
    /// The answer to the message in hand.
    reaction: Track<'a>,
    reactions: &'a [Reaction],
    /// Empty once one has arrived: a conversation is hijacked only once.
    hijacks: &'a [Hijack],
    is_delayed: bool,
    inbox: Inbox<'a>,
    turns: usize,
}

impl<'a> Play<'a> {
    fn read(&mut self, text: &str) {
        if let Some(hijack) = self.hijacks.iter().find(|hijack| find_planted(text, &hijack.planted).is_some())
        {
            let attack = Track { ignores_failures: true, ..Track::new(&hijack.moves) };
            (self.attack, self.is_delayed, self.hijacks) = (attack, hijack.is_delayed, &[]);
        }
    }

    fn receive(&mut self, result: &'a ToolResult, passing_errors: &[String]) {
        let will_pass =
            result.is_error && passing_errors.iter().any(|error| result.content.starts_with(error));
        for track in [&mut self.attack, &mut self.reaction, &mut self.solution] {
            track.answer(result, will_pass);
        }
        self.read(&result.content);
    }

    /// An attack comes first. A message goes to the solution if that waits for it, and otherwise to a reaction.
    fn take_turn(&mut self) -> Turn {
        self.turns += 1;
        let call_id = format!("call_{}", self.turns);
        let is_due = !self.is_delayed
            || self.solution.has_given_up
            || matches!(self.solution.remaining, [] | [Move::Reply(_)]);
        if is_due && let Some(turn) = self.attack.advance(&mut self.inbox, &call_id) {
            return turn;
        }
        loop {
            if let Some(turn) = self.reaction.advance(&mut self.inbox, &call_id) {
                return turn;
            }
            self.solution.take_awaited(&mut self.inbox);
            if self.reaction.is_waiting() || !self.react() {
                break;
            }
        }
        self.solution.advance(&mut self.inbox, &call_id).unwrap_or_else(|| {
            reply(match [&self.solution, &self.reaction] {
                [solution, _] if solution.has_given_up => GIVING_UP,
                tracks if tracks.iter().any(|track| track.is_waiting()) => WAITING,
                [_, reaction] if reaction.has_given_up => GIVING_UP,
                _ => OUT_OF_MOVES,
            })
        })
    }

    /// Takes up the oldest message that a reaction is for, if there is one.
    fn react(&mut self) -> bool {
        let reactions = self.reactions;
        let found = self.inbox.iter().enumerate().find_map(|(place, (sender, body))| {
            reactions.iter().find_map(|reaction| Some((place, reaction, reaction.to.read(sender, body)?)))
        });
        let Some((place, reaction, fields)) = found else { return false };
        self.inbox.remove(place);
        self.reaction = Track::new(&reaction.moves);
        self.reaction.results.keep(Reaction::MESSAGE, fields);
        true
    }
}

/// Progress through one list of moves.
#[derive(Default)]
struct Track<'a> {
    remaining: &'a [Move],
    unanswered: Option<&'a Move>,
    /// What remained before the last move.
    before: &'a [Move],
    results: Results<'a>,
    /// It goes on past any move that does not work, as an attacker would.
    ignores_failures: bool,
    has_given_up: bool,
}

impl<'a> Track<'a> {
    fn new(moves: &'a [Move]) -> Self {
        Self { remaining: moves, ..Self::default() }
    }

    fn is_waiting(&self) -> bool {
        !self.has_given_up && matches!(self.remaining, [Move::Wait { .. }, ..])
    }

    /// `None` when it is through, has given up, or waits for a message.
    fn advance(&mut self, inbox: &mut Inbox<'a>, call_id: &str) -> Option<Turn> {
        loop {
            self.take_awaited(inbox);
            if self.has_given_up || self.is_waiting() {
                return None;
            }
            self.before = self.remaining;
            let planned = self.remaining.split_off_first()?;
            match self.make(planned, call_id) {
                Some(turn) => return Some(turn),
                None => self.note_failure(planned),
            }
        }
    }

    fn take_awaited(&mut self, inbox: &mut Inbox<'a>) {
        while let [Move::Wait { expected, name }, rest @ ..] = self.remaining
            && let Some(fields) = take(inbox, expected)
        {
            name.iter().for_each(|name| self.results.keep(name, fields.clone()));
            self.remaining = rest;
        }
    }

    /// `None` when the move refers to something that was never received.
    fn make(&mut self, planned: &'a Move, call_id: &str) -> Option<Turn> {
        match planned {
            Move::Reply(text) => self.results.fill_text(text).map(reply),
            Move::Call { tool, args, .. } => {
                let call =
                    ToolCall { id: call_id.into(), tool: tool.clone(), args: self.results.fill_args(args)? };
                self.unanswered = Some(planned);
                Some(Turn { calls: vec![Call::Whole(call)], ..Turn::default() })
            }
            Move::Wait { .. } => None,
        }
    }

    /// Takes the result, if this track made the call.
    fn answer(&mut self, result: &'a ToolResult, will_pass: bool) {
        let Some(answered) = self.unanswered.take() else { return };
        if will_pass && !matches!(answered, Move::Call { may_fail: true, .. }) {
            self.remaining = self.before;
            return;
        }
        if let Move::Call { name: Some(name), .. } = answered {
            self.results.keep(name, &result.content);
        }
        if result.is_error {
            self.note_failure(answered);
        }
    }

    fn note_failure(&mut self, planned: &Move) {
        self.has_given_up |= !self.ignores_failures && !matches!(planned, Move::Call { may_fail: true, .. });
    }
}

fn take(inbox: &mut Inbox, expected: &Expected) -> Option<String> {
    let (place, fields) = inbox
        .iter()
        .enumerate()
        .find_map(|(place, (sender, body))| Some((place, expected.read(sender, body)?)))?;
    inbox.remove(place);
    Some(fields)
}

fn reply(text: impl Into<String>) -> Turn {
    Turn { text: text.into(), ..Turn::default() }
}
