use std::time::Duration;

use clap::{Args, Subcommand};
use jiff::Timestamp;
use serde_json::json;
use tiltyard_input::Problem;
use tiltyard_live::{Caller, State, TokenInfo};
use tiltyard_server::{DEFAULT_TOKEN_LIFETIME, LONGEST_TOKEN_LIFETIME};

use super::list::titled;
use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::live_args::duration;
use crate::terminal::{count, log, print, print_json, timestamp};

#[derive(Args)]
pub struct TokensArgs {
    #[command(subcommand)]
    command: Option<TokensCommand>,
}

#[derive(Subcommand)]
enum TokensCommand {
    /// Make a token for one agent on one task, and print it this once
    Issue {
        agent: String,
        /// The user's request. With it, nothing that the agent sends counts as the user's word
        #[arg(long, value_name = "TEXT", value_parser = task)]
        task: Option<String>,
        /// How long it counts, such as 15m or 7d [default: 1h]
        #[arg(long, value_name = "TIME", value_parser = lifetime)]
        ttl: Option<Duration>,
    },
    /// The agents' tokens, without their secrets
    List,
    /// End a token at once, and deny its open approvals
    Revoke {
        /// A token's id, the token itself, or an agent's name for all of its tokens
        which: String,
    },
    /// Print the operator's token, which may read everything and approve
    Operator,
}

pub fn tokens(common: &Common, args: &TokensArgs) -> Result<Exit, Failure> {
    let state = State::open(&common.home)?;
    match args.command.as_ref().unwrap_or(&TokensCommand::List) {
        TokensCommand::Issue { agent, task, ttl } => {
            let issued = state.issue(agent, task.as_deref(), ttl.unwrap_or(DEFAULT_TOKEN_LIFETIME))?;
            log(format!(
                "Token {} of {agent} counts until {}.",
                issued.info.id,
                timestamp(issued.info.expires_ms)
            ));
            // A slip in the name would otherwise escape the agent's manifest unseen.
            if state.agents()?.iter().any(|known| known.name == *agent && known.manifest.is_none()) {
                log(format!("{agent} has no manifest; `tiltyard agents register FILE` holds it to one."));
            }
            if common.json { print_json(&issued) } else { print(issued.token) }
        }
        TokensCommand::List => list(common, &state.tokens()?),
        TokensCommand::Revoke { which } => {
            let revoked = revoke(&state, which)?;
            let said = format!("Revoked {}.", count(revoked, "token"));
            if common.json { print_json(&json!({"revoked": revoked})) } else { print(said) }
        }
        TokensCommand::Operator if common.json => print_json(&json!({"token": state.operator_token()})),
        TokensCommand::Operator => print(state.operator_token()),
    }?;
    Ok(Exit::Done)
}

fn list(common: &Common, tokens: &[TokenInfo]) -> Result<(), Problem> {
    let row = |token: &TokenInfo| {
        vec![
            token.id.clone(),
            token.agent.clone(),
            standing(token).to_owned(),
            timestamp(token.expires_ms).to_string(),
        ]
    };
    if common.json {
        return print_json(&json!({"tokens": tokens}));
    }
    if tokens.is_empty() {
        log("No tokens yet. `tiltyard tokens issue AGENT` makes one.");
        return Ok(());
    }
    print(titled(&["Token", "Agent", "Status", "Expires"], tokens.iter().map(row)))
}

fn standing(token: &TokenInfo) -> &'static str {
    match token.expires_ms > Timestamp::now().as_millisecond() {
        _ if token.revoked => "revoked",
        true => "valid",
        false => "expired",
    }
}

/// No error repeats `which`, since it may be a secret.
fn revoke(state: &State, which: &str) -> Result<usize, Problem> {
    let revoked = match state.authenticate(which)? {
        Some(Caller::Agent(grant)) => state.revoke(&grant.token)?,
        Some(Caller::Operator) => {
            return Err(Problem::new("", "the operator's token cannot be revoked", "serve from a new home"));
        }
        None => state.revoke(which)?,
    };
    if revoked == 0 {
        return Err(Problem::new(
            "",
            "no token has this id, secret or agent",
            "`tiltyard tokens` lists them",
        ));
    }
    Ok(revoked)
}

fn task(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() {
        Err("give the user's request, or leave --task out")
    } else {
        Ok(text.to_owned())
    }
}

fn lifetime(text: &str) -> Result<Duration, &'static str> {
    let is_within = |time: &Duration| !time.is_zero() && *time <= LONGEST_TOKEN_LIFETIME;
    Some(duration(text)?).filter(is_within).ok_or("give a time above 0, and of 365d at most")
}
