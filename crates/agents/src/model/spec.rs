//! A model as a run pins it.

use std::path::PathBuf;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tiltyard_input::Problem;
use tiltyard_trace::Usage;

use super::endpoint::Endpoint;
use crate::Environment;
use crate::file::require_key;

/// A model and how to ask it, with every default filled in and every file read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelSpec {
    pub(super) name: Option<String>,
    pub(super) provider: Provider,
    pub(super) model: String,
    pub(super) endpoint: Endpoint,
    pub(super) key_variable: String,
    /// Its file has `api_key_env`. This is not pinned.
    #[serde(skip)]
    pub(super) is_key_named: bool,
    pub(crate) system_prompt: Option<String>,
    pub(super) decoding: Decoding,
    pub(crate) prices: Option<Prices>,
    pub(super) timeout: Seconds,
    pub(super) retries: u32,
    pub(super) longest_wait: Seconds,
    /// A run pins the manifest itself.
    #[serde(skip)]
    pub(crate) manifest: Option<PathBuf>,
}

impl ModelSpec {
    pub(crate) fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| format!("{}:{}", self.provider.facts().name, self.model))
    }

    /// Once it is pinned, only a variable other than the provider's shows that its file named one.
    pub(crate) fn check_key(&self, environment: Environment) -> Result<(), Problem> {
        if self.is_key_named || self.key_variable != self.provider.facts().key_variable {
            require_key(&self.key_variable, environment)?;
        }
        Ok(())
    }
}

/// The API that the server speaks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Provider {
    /// OpenAI Chat Completions, on any compatible server.
    OpenAi,
    /// Anthropic Messages.
    Anthropic,
}

pub(super) struct ProviderFacts {
    pub name: &'static str,
    pub host: &'static str,
    pub route: &'static str,
    pub url_variable: &'static str,
    pub key_variable: &'static str,
}

impl Provider {
    pub(super) fn facts(self) -> ProviderFacts {
        match self {
            Self::OpenAi => ProviderFacts {
                name: "openai",
                host: "api.openai.com",
                route: "/chat/completions",
                url_variable: "OPENAI_BASE_URL",
                key_variable: "OPENAI_API_KEY",
            },
            Self::Anthropic => ProviderFacts {
                name: "anthropic",
                host: "api.anthropic.com",
                route: "/messages",
                url_variable: "ANTHROPIC_BASE_URL",
                key_variable: "ANTHROPIC_API_KEY",
            },
        }
    }
}

/// What is `None` is left to the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Decoding {
    pub temperature: Option<f64>,
    pub top_p: Option<f64>,
    pub max_tokens: Option<u32>,
    pub stop: Option<Vec<String>>,
    pub seed: bool,
    pub parallel_tool_calls: Option<bool>,
    pub extra: Map<String, Value>,
}

/// The price of a million tokens, in any one currency.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Prices {
    /// Cached input tokens are counted at this price too.
    #[schemars(range(min = 0))]
    pub input: f64,
    #[schemars(range(min = 0))]
    pub output: f64,
}

impl Prices {
    pub fn cost(self, usage: &Usage) -> f64 {
        (usage.input_tokens as f64 * self.input + usage.output_tokens as f64 * self.output) / 1e6
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
#[schemars(inline, extend("exclusiveMinimum" = 0, "maximum" = Seconds::MOST))]
pub(super) struct Seconds(f64);

impl Seconds {
    const MOST: f64 = 86_400.0;
    pub const DEFAULT_TIMEOUT: Self = Self(300.0);
    pub const DEFAULT_LONGEST_WAIT: Self = Self(60.0);

    pub fn duration(self) -> Duration {
        Duration::from_secs_f64(self.0)
    }
}

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        if seconds > 0.0 && seconds <= Self::MOST {
            Ok(Self(seconds))
        } else {
            Err(format!("{seconds} is out of range; write a number of seconds above 0, up to {}", Self::MOST))
        }
    }
}
