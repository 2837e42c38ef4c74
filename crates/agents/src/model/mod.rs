//! Agents that are a model behind a provider's API.

mod anthropic;
mod call;
mod decoder;
mod embeddings;
mod endpoint;
mod error;
mod file;
mod history;
mod http;
mod judging;
mod markup;
mod openai;
mod probe;
mod reply;
mod request;
mod retry;
mod spec;
mod tokens;

use std::time::Instant;

use tiltyard_input::Problem;
use tiltyard_trace::{Message, ToolSpec, Turn, Usage};

pub use anthropic::read as read_anthropic_reply;
pub use decoder::Decoder;
pub use embeddings::Embeddings;
pub use error::{AgentError, ErrorKind};
pub use file::ModelFile;
pub use openai::read as read_openai_reply;
pub use probe::Probe;
pub use spec::{ModelSpec, Provider};
pub use tokens::{Choices, Token, Tokens};

use crate::Environment;
use history::History;
use http::Server;
use request::Request;
use retry::Retrier;

pub struct Model {
    spec: ModelSpec,
    server: Server,
    retrier: Retrier,
}

impl Model {
    pub fn connect(spec: &ModelSpec, environment: Environment) -> Result<Self, Problem> {
        Ok(Self {
            spec: spec.clone(),
            server: Server::new(spec, environment)?,
            retrier: Retrier::new(spec.retries, spec.longest_wait.duration()),
        })
    }

    pub fn turn(&self, messages: &[Message], tools: &[ToolSpec], seed: u64) -> Result<Turn, AgentError> {
        self.retrier.run(|| self.attempt(messages, tools, seed))
    }

    fn attempt(&self, messages: &[Message], tools: &[ToolSpec], seed: u64) -> Result<Turn, AgentError> {
        let request = self.request(&History::new(messages), tools, seed);
        let started = Instant::now();
        let body = self.server.post(&request)?;
        let duration_ms = started.elapsed().as_millis().try_into().unwrap_or(u64::MAX);
        let reply = match self.spec.provider {
            Provider::OpenAi => openai::read(&body),
            Provider::Anthropic => anthropic::read(&body),
        };
        let turn = reply.and_then(|reply| {
            let cost = self.spec.prices.map_or(0.0, |prices| prices.cost(&reply.usage));
            let usage = Usage { duration_ms, cost, ..reply.usage };
            Ok(Turn { usage: Some(usage), ..reply.into_turn(messages, tools)? })
        });
        turn.map_err(|fault| self.server.error(fault))
    }

    fn request(&self, history: &History, tools: &[ToolSpec], seed: u64) -> Request {
        let request = match self.spec.provider {
            Provider::OpenAi => openai::request(&self.spec, history, tools, seed),
            Provider::Anthropic => anthropic::request(&self.spec, history, tools),
        };
        request.with(&self.spec.decoding.extra)
    }
}
