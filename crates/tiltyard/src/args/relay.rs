//! The model proxy's part of `serve`.

use std::env;

use axum::Router;
use clap::Args;
use tiltyard_input::Problem;
use tiltyard_relay::{Provider, Settings, Upstream};
use tiltyard_web::Access;

#[derive(Args)]
pub struct RelayArgs {
    /// Proxy OpenAI's APIs to this base URL, such as https://api.openai.com/v1
    #[arg(
        long,
        value_name = "URL",
        env = "TILTYARD_OPENAI_UPSTREAM",
        hide_env_values = true,
        help_heading = "Model proxy"
    )]
    openai_upstream: Option<String>,
    /// Add the key in this variable to those requests, so that no agent needs it
    #[arg(long, value_name = "VARIABLE", requires = "openai_upstream", help_heading = "Model proxy")]
    openai_key_env: Option<String>,
    /// Proxy Anthropic's API to this base URL, such as https://api.anthropic.com
    #[arg(
        long,
        value_name = "URL",
        env = "TILTYARD_ANTHROPIC_UPSTREAM",
        hide_env_values = true,
        help_heading = "Model proxy"
    )]
    anthropic_upstream: Option<String>,
    /// Add the key in this variable to those requests, so that no agent needs it
    #[arg(long, value_name = "VARIABLE", requires = "anthropic_upstream", help_heading = "Model proxy")]
    anthropic_key_env: Option<String>,
    /// How often, in one request, a model whose calls were all stopped is told why and asked again
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(..=20), help_heading = "Model proxy")]
    reasks: u8,
}

impl RelayArgs {
    pub fn router(&self, access: Access) -> Result<Router, Problem> {
        let given = [
            (Provider::OpenAi, &self.openai_upstream, &self.openai_key_env),
            (Provider::Anthropic, &self.anthropic_upstream, &self.anthropic_key_env),
        ];
        let mut upstreams = Vec::new();
        for (provider, url, variable) in given {
            let Some(url) = url else { continue };
            let key = variable.as_deref().map(|variable| key_in(provider, variable)).transpose()?;
            upstreams.push(Upstream::new(provider, url, key)?);
        }
        Ok(tiltyard_relay::router(access, Settings { upstreams, reasks: self.reasks }))
    }
}

/// The error does not repeat the name, which may be the key itself, given by mistake.
fn key_in(provider: Provider, variable: &str) -> Result<String, Problem> {
    let key = env::var(variable).ok().map(|key| key.trim().to_owned());
    key.filter(|key| !key.is_empty()).ok_or_else(|| {
        let fix = "give the name of a variable that holds the key, and not the key";
        Problem::new(format!("--{}-key-env", provider.name()), "no variable of that name is set", fix)
    })
}
