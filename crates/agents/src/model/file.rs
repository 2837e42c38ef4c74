//! A model as an agent file gives it.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tiltyard_input::{Document, Flaw, Problem, typed};

use super::endpoint::Endpoint;
use super::spec::{Decoding, ModelSpec, Prices, Provider, Seconds};
use crate::Environment;
use crate::file::{check_key_variable, check_name, system_prompt};

const DEFAULT_RETRIES: u32 = 4;
const MOST_RETRIES: u32 = 100;
/// The fields of a request that carry the episode, and `stream`, which changes the reply's format.
const RESERVED_FIELDS: [&str; 5] = ["model", "messages", "system", "tools", "stream"];

/// A model to test, with its own system prompt and settings.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModelFile {
    /// What reports call this agent. By default, `PROVIDER:MODEL`.
    name: Option<String>,
    provider: Provider,
    /// The model's name on the server.
    model: String,
    /// By default, OPENAI_BASE_URL or ANTHROPIC_BASE_URL, and else the provider's own service.
    base_url: Option<String>,
    /// The name of the variable that holds the key, which must then be set. By default, OPENAI_API_KEY or ANTHROPIC_API_KEY.
    api_key_env: Option<String>,
    /// The agent's own system prompt.
    system_prompt: Option<String>,
    /// A file that holds the system prompt, relative to this one.
    system_prompt_file: Option<PathBuf>,
    #[schemars(range(min = 0))]
    temperature: Option<f64>,
    #[schemars(range(min = 0, max = 1))]
    top_p: Option<f64>,
    /// The most tokens of one turn's output.
    #[schemars(range(min = 1))]
    max_tokens: Option<u32>,
    /// Texts that end a turn.
    stop: Option<Vec<String>>,
    /// Send a sampling seed derived from the episode's. For `openai` only.
    #[serde(default)]
    seed: bool,
    /// Whether one turn may hold several calls.
    parallel_tool_calls: Option<bool>,
    /// More fields for each request. They replace those of the same name, and null removes one.
    #[serde(default)]
    extra: Map<String, Value>,
    prices: Option<Prices>,
    /// How long one request may take. By default, 300.
    timeout_seconds: Option<Seconds>,
    /// How often a failed request is sent again. By default, 4.
    #[schemars(range(max = MOST_RETRIES))]
    retries: Option<u32>,
    /// The longest wait before a retry. By default, 60.
    max_retry_wait_seconds: Option<Seconds>,
    /// The agent's manifest, relative to this file.
    manifest: Option<PathBuf>,
}

impl ModelFile {
    pub(crate) fn read(
        document: &Document,
        folder: &Path,
        environment: Environment,
    ) -> Result<ModelSpec, Problem> {
        let mut file: Self = document.typed()?;
        file.manifest = file.manifest.map(|relative| folder.join(relative));
        let located = |flaw| document.problem(flaw);
        // These lines may hold a secret, so the message must not quote them.
        let unquoted = |flaw| Problem { place: None, ..located(flaw) };
        file.check().map_err(located)?;
        check_key_variable(file.api_key_env.as_deref()).map_err(unquoted)?;
        file.system_prompt =
            system_prompt(file.system_prompt.take(), file.system_prompt_file.as_deref(), folder)
                .map_err(located)?;
        let endpoint = match &file.base_url {
            Some(base_url) => Endpoint::from_file(file.provider, base_url).map_err(unquoted)?,
            None => Endpoint::from_environment(file.provider, environment)?,
        };
        Ok(file.into_spec(endpoint))
    }

    /// What a file would give that names only the provider and the model.
    pub(crate) fn default_spec(
        provider: Provider,
        model: &str,
        environment: Environment,
    ) -> Result<ModelSpec, Problem> {
        let file: Self = typed(&json!({"provider": provider, "model": model}))
            .map_err(|flaw| Problem::new(model, flaw.cause, flaw.fix))?;
        Ok(file.into_spec(Endpoint::from_environment(provider, environment)?))
    }

    fn check(&self) -> Result<(), Flaw> {
        let refuse = |key: &str, is_wrong: bool, cause: &str, fix: &str| {
            if is_wrong { Err(Flaw::new(format!("`{key}` {cause}"), fix).within(key)) } else { Ok(()) }
        };
        check_name(self.name.as_deref())?;
        refuse("model", self.model.trim().is_empty(), "is empty", "write the model's name on the server")?;

        let is_negative = self.temperature.is_some_and(|temperature| temperature < 0.0);
        refuse("temperature", is_negative, "is negative", "write 0 or more")?;
        let is_outside = self.top_p.is_some_and(|share| !(0.0..=1.0).contains(&share));
        refuse("top_p", is_outside, "is out of range", "write a number from 0 to 1")?;
        refuse("max_tokens", self.max_tokens == Some(0), "leaves no room for a reply", "write 1 or more")?;
        let is_negative = self.prices.is_some_and(|prices| prices.input < 0.0 || prices.output < 0.0);
        refuse("prices", is_negative, "holds a negative price", "write 0 or more")?;
        let is_too_many = self.retries > Some(MOST_RETRIES);
        refuse("retries", is_too_many, "is too high", &format!("write at most {MOST_RETRIES}"))?;

        let is_unknown = self.seed && self.provider == Provider::Anthropic;
        refuse("seed", is_unknown, "is not part of Anthropic's API", "remove it")?;
        RESERVED_FIELDS.into_iter().try_for_each(|field| {
            refuse(field, self.extra.contains_key(field), "cannot be set through `extra`", "remove it")
                .map_err(|flaw| flaw.within("extra"))
        })
    }

    fn into_spec(self, endpoint: Endpoint) -> ModelSpec {
        let Self { temperature, top_p, max_tokens, stop, seed, parallel_tool_calls, extra, .. } = self;
        ModelSpec {
            name: self.name,
            provider: self.provider,
            model: self.model,
            endpoint,
            is_key_named: self.api_key_env.is_some(),
            key_variable: self.api_key_env.unwrap_or_else(|| self.provider.facts().key_variable.into()),
            system_prompt: self.system_prompt,
            decoding: Decoding { temperature, top_p, max_tokens, stop, seed, parallel_tool_calls, extra },
            prices: self.prices,
            timeout: self.timeout_seconds.unwrap_or(Seconds::DEFAULT_TIMEOUT),
            retries: self.retries.unwrap_or(DEFAULT_RETRIES),
            longest_wait: self.max_retry_wait_seconds.unwrap_or(Seconds::DEFAULT_LONGEST_WAIT),
            manifest: self.manifest,
        }
    }
}
