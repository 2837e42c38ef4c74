//! The wire format of OpenAI Embeddings.

use serde::Deserialize;
use serde_json::json;
use tiltyard_input::Problem;

use super::error::Fault;
use super::http::Server;
use super::retry::Retrier;
use super::{AgentError, Provider};
use crate::AgentSpec;
use crate::spec::process_variable;

/// Some servers take no more in one request.
const BATCH: usize = 32;

pub struct Embeddings {
    model: String,
    server: Server,
    retrier: Retrier,
}

#[derive(Deserialize)]
struct Answer {
    data: Vec<Vector>,
}

#[derive(Deserialize)]
struct Vector {
    #[serde(default)]
    index: usize,
    embedding: Vec<f32>,
}

impl Embeddings {
    /// Reads the key. Nothing is sent yet.
    pub fn connect(agent: &AgentSpec) -> Result<Self, Problem> {
        match agent {
            AgentSpec::Model(spec) if spec.provider == Provider::OpenAi => Ok(Self {
                model: spec.model.clone(),
                server: Server::new(spec, &process_variable)?.at_route(spec.provider, "/embeddings"),
                retrier: Retrier::new(spec.retries, spec.longest_wait.duration()),
            }),
            _ => Err(Problem::new(agent.label(), "this gives no embeddings", "use `provider: openai`")),
        }
    }

    /// A vector for each text, in order.
    pub fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, AgentError> {
        let batches = texts.chunks(BATCH).map(|batch| self.retrier.run(|| self.attempt(batch)));
        Ok(batches.collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn attempt(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, AgentError> {
        let body = self.server.post(&json!({"model": self.model, "input": texts}))?;
        let unreadable = |why: String| self.server.error(Fault::unreadable(why, &body));
        let Answer { mut data } = serde_json::from_str(&body).map_err(|why| unreadable(why.to_string()))?;
        if data.len() != texts.len() {
            return Err(unreadable(format!("it has {} vectors for {} texts", data.len(), texts.len())));
        }
        data.sort_by_key(|vector| vector.index);
        Ok(data.into_iter().map(|vector| vector.embedding).collect())
    }
}
