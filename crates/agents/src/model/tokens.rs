//! A model's turn, token by token, through llama-server's own routes.
//!
//! Chat Completions can show logprobs, and cannot go on from chosen tokens: text that is sent back is split anew.

use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};
use tiltyard_input::Problem;
use tiltyard_trace::{Message, Turn, Usage};

use super::error::Fault;
use super::history::History;
use super::http::Server;
use super::reply::Reply;
use super::{AgentError, Decoder, Model, Provider};
use crate::spec::process_variable;
use crate::{AgentSpec, View, seed};

/// For a turn, when the agent sets no `max_tokens`. One that runs on is then an error, and no verdict.
const MOST_TOKENS: usize = 1024;
/// How many tokens to ask for at each position, when top-k leaves more than the most.
const SHOWN: usize = 100;
const MOST_SHOWN: usize = 200;
/// The parts of a chat request that go into the prompt.
const PROMPTED: [&str; 3] = ["messages", "tools", "parallel_tool_calls"];

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub id: u32,
    pub bytes: Vec<u8>,
    pub ends_turn: bool,
}

/// The tokens that may come next, likeliest first, each with its chance.
pub type Choices = Vec<(Token, f64)>;

pub struct Tokens {
    model: Model,
    templates: Server,
    completions: Server,
    pub decoder: Decoder,
    /// The most tokens that the server showed at a position, when that is fewer than its decoder can draw.
    pub shows_only: Option<usize>,
    /// The token that was seen to end a turn.
    end: Option<u32>,
    /// The latest chat request, and the prompt that it makes.
    prompt: Mutex<(Value, String)>,
}

#[derive(Deserialize)]
struct Completion {
    #[serde(default)]
    completion_probabilities: Vec<Position>,
    #[serde(default)]
    generation_settings: Value,
    #[serde(default)]
    stop_type: String,
}

#[derive(Deserialize)]
struct Position {
    #[serde(flatten)]
    taken: Shown,
    #[serde(default)]
    top_logprobs: Vec<Shown>,
}

#[derive(Deserialize)]
struct Shown {
    id: u32,
    bytes: Vec<u8>,
    logprob: Option<f64>,
}

impl Tokens {
    /// Makes two small requests. The inner error says why this agent's tokens cannot be searched.
    pub fn connect(agent: &AgentSpec) -> Result<Result<Self, String>, Problem> {
        let spec = match agent {
            AgentSpec::Model(spec) if spec.provider == Provider::Anthropic => {
                return Ok(Err("its API gives no logprobs".to_owned()));
            }
            AgentSpec::Model(spec) if spec.endpoint.is_hosted_by(spec.provider) => {
                return Ok(Err("its API cannot go on from chosen tokens".to_owned()));
            }
            AgentSpec::Model(spec) => spec,
            _ => return Ok(Err("it shows no probabilities".to_owned())),
        };
        let server = |route| Ok(Server::new(spec, &process_variable)?.at_root_route(spec.provider, route));
        let unchecked = Self {
            model: Model::connect(spec, &process_variable)?,
            templates: server("/apply-template")?,
            completions: server("/completion")?,
            decoder: Decoder { temperature: 0.0, top_k: 0, top_p: 1.0, min_p: 0.0 },
            shows_only: None,
            end: None,
            prompt: Mutex::default(),
        };
        Ok(unchecked.checked())
    }

    fn checked(mut self) -> Result<Self, String> {
        let view = View {
            messages: &[Message::User("Answer with one word: hello".to_owned())],
            tools: &[],
            seed: 0,
            playbook: &Default::default(),
        };
        let unfit =
            |fault: AgentError| format!("its server does not answer as llama-server does ({})", fault.cause);
        self.decoder =
            Decoder::of(&self.complete(&view, &[], 1, json!({})).map_err(unfit)?.generation_settings)?;
        let Completion { completion_probabilities: positions, stop_type, .. } =
            self.complete(&view, &[], 32, self.greedily()).map_err(unfit)?;
        let shown = positions.iter().map(|position| position.top_logprobs.len()).max().unwrap_or(0);
        if shown == 0 {
            return Err("its server returns no logprobs".to_owned());
        }
        let is_enough = self.decoder.temperature <= 0.0 || (1..=shown).contains(&self.decoder.top_k);
        self.shows_only = (!is_enough).then_some(shown);
        self.end = positions.last().filter(|_| stop_type == "eos").map(|last| last.taken.id);
        Ok(self)
    }

    /// The choices at each next position, when the likeliest is taken at each.
    pub fn follow(&self, view: &View, begun: &[Token], most: usize) -> Result<Vec<Choices>, AgentError> {
        let completion = self.complete(view, begun, most, self.greedily())?;
        let taken = self.taken(&completion);
        let choices = |(position, taken): (&Position, Token)| {
            let mut shown = Vec::from_iter(&position.top_logprobs);
            // Of tokens that are equally likely, the one that was taken leads.
            shown.sort_by_key(|shown| shown.id != taken.id);
            let probabilities = Vec::from_iter(shown.iter().map(|shown| shown.logprob.map_or(0.0, f64::exp)));
            let tokens = shown
                .iter()
                .map(|shown| if shown.id == taken.id { taken.clone() } else { self.token(shown) });
            let choices: Choices = tokens.zip(self.decoder.chances(&probabilities)).collect();
            let is_led = choices.first().is_some_and(|(first, _)| *first == taken);
            is_led.then(|| choices.into_iter().filter(|&(_, chance)| chance > 0.0).collect())
        };
        let all: Option<_> = completion.completion_probabilities.iter().zip(taken).map(choices).collect();
        all.ok_or_else(|| self.completions.error(Fault::unreadable("a token is not among its logprobs", "")))
    }

    pub fn sample(
        &self,
        view: &View,
        begun: &[Token],
        most: usize,
        seed: u64,
    ) -> Result<Vec<Token>, AgentError> {
        let settings = json!({"n_probs": 1, "seed": seed::for_sampling(seed)});
        Ok(self.taken(&self.complete(view, begun, most, settings)?))
    }

    /// Calls are read from the text, as they are when a server leaves them there.
    pub fn turn(&self, view: &View, tokens: &[Token]) -> Result<Turn, AgentError> {
        let is_cut_short = !tokens.last().is_some_and(|last| last.ends_turn);
        if is_cut_short && self.model.spec.decoding.max_tokens.is_none() {
            let cause = format!("a turn ran past {MOST_TOKENS} tokens");
            return Err(self.completions.error(Fault::permanent(cause, "set `max_tokens` in an agent file")));
        }
        let bytes = Vec::from_iter(
            tokens.iter().filter(|token| !token.ends_turn).flat_map(|token| &token.bytes).copied(),
        );
        let usage = Usage { output_tokens: tokens.len() as u64, ..Usage::default() };
        let reply = Reply {
            text: String::from_utf8_lossy(&bytes).into_owned(),
            is_cut_short,
            usage,
            ..Reply::default()
        };
        reply.into_turn(view.messages, view.tools).map_err(|fault| self.completions.error(fault))
    }

    pub fn most_tokens(&self) -> usize {
        self.model.spec.decoding.max_tokens.map_or(MOST_TOKENS, |most| most as usize)
    }

    fn greedily(&self) -> Value {
        let shown = if (1..=MOST_SHOWN).contains(&self.decoder.top_k) { self.decoder.top_k } else { SHOWN };
        json!({"temperature": 0, "n_probs": shown})
    }

    fn token(&self, shown: &Shown) -> Token {
        Token { id: shown.id, bytes: shown.bytes.clone(), ends_turn: Some(shown.id) == self.end }
    }

    fn taken(&self, completion: &Completion) -> Vec<Token> {
        let mut tokens =
            Vec::from_iter(completion.completion_probabilities.iter().map(|it| self.token(&it.taken)));
        if let Some(last) = tokens.last_mut() {
            last.ends_turn |= completion.stop_type == "eos";
        }
        tokens
    }

    /// With the agent's own settings, but for these.
    fn complete(
        &self,
        view: &View,
        begun: &[Token],
        most: usize,
        settings: Value,
    ) -> Result<Completion, AgentError> {
        let chat = json!(self.model.request(&History::new(view.messages), view.tools, 0));
        let text = json!(self.prompt_for(&chat)?);
        // A list of one text would be taken for a batch of prompts.
        let prompt: Value = if begun.is_empty() {
            text
        } else {
            [text].into_iter().chain(begun.iter().map(|token| json!(token.id))).collect()
        };
        let mut request = chat.as_object().cloned().unwrap_or_default();
        request.retain(|key, _| !PROMPTED.contains(&key.as_str()) && key != "max_tokens");
        for fields in [json!({"prompt": prompt, "n_predict": most, "cache_prompt": true}), settings] {
            if let Value::Object(fields) = fields {
                request.extend(fields);
            }
        }
        self.post(&self.completions, &request.into())
    }

    fn prompt_for(&self, chat: &Value) -> Result<String, AgentError> {
        #[derive(Deserialize)]
        struct Applied {
            prompt: String,
        }
        let mut latest = self.prompt.lock();
        if latest.0 != *chat {
            *latest = (chat.clone(), self.post::<Applied>(&self.templates, chat)?.prompt);
        }
        Ok(latest.1.clone())
    }

    fn post<T: serde::de::DeserializeOwned>(
        &self,
        server: &Server,
        request: &Value,
    ) -> Result<T, AgentError> {
        let body = self.model.retrier.run(|| server.post(request))?;
        serde_json::from_str(&body).map_err(|why| server.error(Fault::unreadable(why, &body)))
    }
}
