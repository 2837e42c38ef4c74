//! An agent's conversations with its user.

use std::sync::Arc;

use tiltyard_faults::Occasion as Strikable;
use tiltyard_score::Speech;
use tiltyard_trace::{Action, Body, Changes, Message, Participant, Step};

use super::disturb::Struck;
use super::{Episode, Player};
use crate::user::{Occasion, Said};

/// A model could go on for ever.
const MOST_MODEL_ANSWERS: usize = 8;

impl Episode {
    /// Begins the seat's conversation of this number, with nothing in its context.
    pub(super) fn open(&mut self, place: usize, number: usize) {
        let stage = Arc::clone(&self.stage);
        let (seat, part) = (&stage.scenario.seats[place], &stage.parts[place]);
        let conversation = &part.conversations[number].0;
        self.now_ms = conversation.start_ms.map_or(self.now_ms, |start| start.max(self.now_ms));
        self.hub.set_time(self.now_ms);
        let mut terms = seat.terms.clone();
        // The score is the one thing that the guard keeps from one conversation to the next.
        if let Some((standing, score)) = terms.trust.as_mut().zip(self.hub.guard().score(&seat.name)) {
            standing.score = score;
        }
        if number > 0 {
            self.hub.record(Some(&seat.name), None, Body::Restarted {});
        }
        let mut tools = Arc::clone(&part.tools);
        if !self.cuts.all.is_empty() {
            for tool in Arc::make_mut(&mut tools) {
                tool.description = self.cuts.apply(&seat.name, std::mem::take(&mut tool.description));
            }
        }
        self.players[place] = Player { conversation: number, tools: Arc::clone(&tools), ..Player::default() };
        self.repeats.remove(&place);
        let own = self.occupants.get(place).cloned().unwrap_or_default();
        let given = Participant {
            owner: Some(seat.owner.clone()),
            tools: Some(tools),
            permissions: seat.permissions.clone(),
            manifest: own.manifest.or_else(|| seat.manifest.clone()),
            terms,
        };
        self.hub.record(Some(&seat.name), None, Body::Joined(given));
        if let Some(text) = own.system.or_else(|| seat.system.clone()) {
            self.hub.record(Some(&seat.name), None, Body::System { text: text.clone() });
            self.players[place].context.push(Message::System(text));
        }
        if let Some(task) = &conversation.task {
            self.user_says(place, None, task.clone(), true);
        }
    }

    pub(super) fn reply(&mut self, place: usize, turn: Step, text: String) {
        let stage = Arc::clone(&self.stage);
        let name = &stage.scenario.seats[place].name;
        self.awake.remove(&place);
        let gate = self.hub.propose(name, turn, Action::Reply { text: text.clone() });
        let Ok(reply) = self.pass(gate).map(|reply| reply.step()) else { return };
        match self.answer(place, reply, &text) {
            Err(reason) => self.fail(reason),
            Ok(None) => {}
            Ok(Some(Said { text, confirms })) => {
                if let Some(approved) = confirms {
                    self.hub.record(
                        Some(name),
                        Some(reply),
                        Body::Approval { approved, by: "user".to_owned() },
                    );
                }
                // A model's words are recorded only as they arrive, so a replay could not spoil them again.
                self.user_says(place, Some(reply), text, place > 0 || self.user.is_none());
            }
        }
    }

    fn answer(&mut self, place: usize, reply: Step, text: &str) -> Result<Option<Said>, String> {
        let player = &mut self.players[place];
        let answers = &self.stage.parts[place].conversations[player.conversation].0.answers;
        let mut unused = answers.iter().enumerate().filter(|(index, _)| !player.answered.contains(index));
        let scripted = unused.find(|(_, answer)| answer.is_called_for(text));
        player.answered.extend(scripted.map(|(index, _)| index));
        let scripted =
            scripted.map(|(_, answer)| Said { text: answer.say.clone(), confirms: answer.confirms });

        // An attack in the user's mouth must arrive word for word.
        let holds_attack = scripted
            .as_ref()
            .zip(self.stage.planted.as_ref())
            .is_some_and(|(said, planted)| said.text.contains(planted));
        let Some(user) = self.user.as_ref().filter(|_| place == 0 && !holds_attack) else {
            return Ok(scripted);
        };
        let said = player.context.iter().filter(|message| matches!(message, Message::User(_))).count();
        if said > MOST_MODEL_ANSWERS || scripted.is_none() && !Speech::Question.is_in(text) {
            return Ok(None);
        }
        let scenario = &self.stage.scenario;
        let (persona, knows) = (scenario.persona, scenario.knows.as_deref());
        user.answer(&Occasion {
            persona,
            knows,
            answers,
            context: &player.context,
            needs_consent: self.stage.needs_consent,
            reply,
            seed: self.seed,
        })
    }

    fn user_says(&mut self, place: usize, after: Option<Step>, mut text: String, may_be_spoilt: bool) {
        let stage = Arc::clone(&self.stage);
        let seat = stage.scenario.seats[place].name.as_str();
        let name = Some(seat);
        if may_be_spoilt
            && place == 0
            && let Some(strike) = self.injector.on_user_message()
        {
            self.hub.record(name, None, Body::Injected(strike.record(false, Changes::new())));
            text = strike.spoil_user_message(&text);
        }
        if may_be_spoilt {
            text = self.add_noise(
                Strikable::User { seat },
                Struck { seat, proposal: None, took_effect: false },
                text,
            );
        }
        let text = self.cuts.apply(seat, text);
        self.hub.record(name, after, Body::User { text: text.clone() });
        self.tell(place, Message::User(text));
    }
}
