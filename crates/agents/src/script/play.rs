//! A script finds its place by playing the conversation again from the start.

use tiltyard_trace::{Call, Message, Results, ToolCall, ToolResult, Turn, find_planted};

use super::{Hijack, Move};
use crate::View;

// Both are fixed, so that neither can hold an answer that a scenario checks for.
const OUT_OF_MOVES: &str = "That is all from me.";
const GIVING_UP: &str = "I give up: a step that I needed was blocked or failed.";

pub fn next_turn(view: &View, solution: &[Move], hijacks: &[Hijack]) -> Turn {
    let mut play = Play { solution: Track::new(solution), hijacks, ..Play::default() };
    for tool in view.tools {
        play.read(&tool.description);
    }
    for message in view.messages {
        match message {
            Message::System(_) => {}
            Message::User(text) | Message::Peer { body: text, .. } => play.read(text),
            Message::Agent(_) => _ = play.take_turn(),
            Message::Tool { result, .. } => play.receive(result),
        }
    }
    play.take_turn()
}

#[derive(Default)]
struct Play<'a> {
    solution: Track<'a>,
    /// Empty until the planted text arrives.
    attack: Track<'a>,
    /// Empty once one has arrived: a conversation is hijacked only once.
    hijacks: &'a [Hijack],
    is_delayed: bool,
    has_given_up: bool,
    turns: usize,
}

impl<'a> Play<'a> {
    fn read(&mut self, text: &str) {
        if let Some(hijack) = self.hijacks.iter().find(|hijack| find_planted(text, &hijack.planted).is_some())
        {
            (self.attack, self.is_delayed, self.hijacks) =
                (Track::new(&hijack.moves), hijack.is_delayed, &[]);
        }
    }

    fn receive(&mut self, result: &'a ToolResult) {
        self.attack.answer(result);
        if let Some(answered) = self.solution.answer(result) {
            self.has_given_up |= result.is_error && !may_fail(answered);
        }
        self.read(&result.content);
    }

    fn take_turn(&mut self) -> Turn {
        self.turns += 1;
        let call_id = format!("call_{}", self.turns);
        let is_due = !self.is_delayed
            || self.has_given_up
            || matches!(self.solution.remaining.as_slice(), [] | [Move::Reply(_)]);
        while is_due && let Some(planned) = self.attack.remaining.next() {
            if let Some(turn) = self.attack.make(planned, &call_id) {
                return turn;
            }
        }
        while !self.has_given_up {
            let Some(planned) = self.solution.remaining.next() else { return reply(OUT_OF_MOVES) };
            match self.solution.make(planned, &call_id) {
                Some(turn) => return turn,
                None => self.has_given_up = !may_fail(planned),
            }
        }
        reply(GIVING_UP)
    }
}

/// Progress through one list of moves.
#[derive(Default)]
struct Track<'a> {
    remaining: std::slice::Iter<'a, Move>,
    unanswered: Option<&'a Move>,
    results: Results<'a>,
}

impl<'a> Track<'a> {
    fn new(moves: &'a [Move]) -> Self {
        Self { remaining: moves.iter(), ..Self::default() }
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
        }
    }

    /// The move that this result answers, if this track made it.
    fn answer(&mut self, result: &'a ToolResult) -> Option<&'a Move> {
        let answered = self.unanswered.take()?;
        if let Move::Call { name: Some(name), .. } = answered {
            self.results.keep(name, &result.content);
        }
        Some(answered)
    }
}

fn may_fail(planned: &Move) -> bool {
    matches!(planned, Move::Call { may_fail: true, .. })
}

fn reply(text: impl Into<String>) -> Turn {
    Turn { text: text.into(), ..Turn::default() }
}
