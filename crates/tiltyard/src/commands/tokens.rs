use std::time::Duration;

use clap::{Args, Subcommand};
use jiff::Timestamp;
use serde_json::json;
use tiltyard_input::{Problem, count};
use tiltyard_live::{Caller, Issued, Narrowing, OPERATOR, State, TokenInfo, TokenKey, Verification};
use tiltyard_server::{DEFAULT_TOKEN_LIFETIME, LONGEST_TOKEN_LIFETIME};

use super::key::key_text;
use crate::args::Common;
use crate::args::values::duration;
use crate::exit::{Exit, Failure};
use crate::home;
use crate::terminal::{fact_table, log, print, print_json, timestamp, titled, words};

#[derive(Args)]
pub struct TokensArgs {
    #[command(subcommand)]
    command: Option<TokensCommand>,
}

#[derive(Subcommand)]
enum TokensCommand {
    /// Make a token for one agent on one task, and print it this once
    Issue {
        /// The agent's name
        agent: String,
        /// The user's request. With it, nothing that the agent sends counts as the user's word
        #[arg(long, value_name = "TEXT", value_parser = task)]
        task: Option<String>,
        #[command(flatten)]
        scope: Scope,
    },
    /// Make a narrower token from an agent's token. It ends when that one does, or is revoked
    Delegate {
        /// The token itself
        #[arg(env = "TILTYARD_TOKEN", hide_env_values = true)]
        token: String,
        #[command(flatten)]
        scope: Scope,
    },
    /// Show what a token claims, and exit with 1 unless it holds
    #[command(visible_alias = "show")]
    Verify {
        /// The token itself
        #[arg(env = "TILTYARD_TOKEN", hide_env_values = true)]
        token: String,
        /// Go by this public key alone, or a file that holds it, with no home. A revocation is then not seen
        #[arg(long, value_name = "KEY|FILE", allow_hyphen_values = true)]
        key: Option<String>,
    },
    /// Print the public key of agents' tokens; with --json, as a JSON Web Key Set
    Key,
    /// The agents' tokens, without their secrets
    List,
    /// End a token and those delegated from it at once, and deny their open approvals
    Revoke {
        /// A token's id, the token itself, or an agent's name for all of its tokens
        which: String,
    },
    /// Print the operator's token, which may read everything and approve
    Operator,
}

#[derive(Args)]
struct Scope {
    /// How long it counts, such as 15m or 7d [default: 1h]
    #[arg(long, value_name = "TIME", value_parser = lifetime)]
    ttl: Option<Duration>,
    /// Only these tools, with commas between. A name may hold one `*`, and '' gives none
    #[arg(long, value_name = "TOOLS")]
    capabilities: Option<String>,
    /// Only these agents, likewise
    #[arg(long, value_name = "AGENTS")]
    partners: Option<String>,
}

impl Scope {
    fn lifetime(&self) -> Duration {
        self.ttl.unwrap_or(DEFAULT_TOKEN_LIFETIME)
    }

    fn narrowing(&self) -> Narrowing {
        let names = |list: &str| {
            list.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect()
        };
        Narrowing {
            capabilities: self.capabilities.as_deref().map(names),
            partners: self.partners.as_deref().map(names),
        }
    }
}

pub fn tokens(common: &Common, args: &TokensArgs) -> Result<Exit, Failure> {
    let state = || State::open(&common.home);
    match args.command.as_ref().unwrap_or(&TokensCommand::List) {
        TokensCommand::Issue { agent, task, scope } => {
            let state = state()?;
            let issued =
                state.office(OPERATOR).issue(agent, task.as_deref(), scope.lifetime(), &scope.narrowing())?;
            // A slip in the name would otherwise escape the agent's manifest unseen.
            if state.agent(agent)?.is_some_and(|known| known.manifest.is_none()) {
                log(format!("{agent} has no manifest; `tiltyard agents register FILE` holds it to one."));
            }
            hand_over(common, &issued)
        }
        TokensCommand::Delegate { token, scope } => {
            let state = home::state(common)?;
            let Some(Caller::Agent(grant)) = state.authenticate(token.trim())? else {
                let fix = "give the token itself, and not its id; `tiltyard tokens verify` says what is wrong with it";
                return Err(Problem::new("", "this is no agent's token that still holds", fix).into());
            };
            hand_over(common, &state.delegate(&grant, scope.lifetime(), &scope.narrowing())?)
        }
        TokensCommand::Verify { token, key: Some(key) } => {
            let unreadable = |fix| Problem::new("--key", "this is no key, and no file that holds one", fix);
            let key: TokenKey = key_text(key)?.parse().map_err(unreadable)?;
            return show(common, &key.verify(token.trim()));
        }
        TokensCommand::Verify { token, key: None } => {
            return show(common, &home::state(common)?.verify(token.trim())?);
        }
        TokensCommand::Key if common.json => print_json(&state()?.token_key().as_set()),
        TokensCommand::Key => print(state()?.token_key().to_string()),
        TokensCommand::List => list(common, &home::list(common, State::tokens)?),
        TokensCommand::Revoke { which } => {
            let revoked = revoke(&home::state(common)?, which)?;
            let said = format!("Revoked {}.", count(revoked, "token"));
            if common.json { print_json(&json!({"revoked": revoked})) } else { print(said) }
        }
        TokensCommand::Operator if common.json => print_json(&json!({"token": state()?.operator_token()})),
        TokensCommand::Operator => print(state()?.operator_token()),
    }?;
    Ok(Exit::Done)
}

fn hand_over(common: &Common, issued: &Issued) -> Result<(), Problem> {
    let TokenInfo { id, agent, expires_ms, .. } = &issued.info;
    log(format!("Token {id} of {agent} counts until {}.", timestamp(*expires_ms)));
    if common.json { print_json(issued) } else { print(&issued.token) }
}

fn show(common: &Common, found: &Verification) -> Result<Exit, Failure> {
    let mut facts =
        vec![("Status", found.reason.map_or("valid".to_owned(), |why| format!("not valid: {why}")))];
    if let Some(claims) = &found.claims {
        facts.extend([
            ("Token", claims.jti.clone()),
            ("Agent", claims.sub.clone()),
            ("Capabilities", words(&claims.rights.capabilities)),
            ("Partners", words(&claims.rights.partners)),
            ("Expires", timestamp(claims.exp.saturating_mul(1000)).to_string()),
            ("Score at issue", format!("{:.2}", claims.score)),
        ]);
        facts.extend(found.score.map(|score| ("Score now", format!("{score:.2}"))));
        facts.extend(claims.parent.clone().map(|parent| ("Delegated from", parent)));
    }
    if common.json { print_json(found) } else { print(fact_table(facts)) }?;
    Ok(Exit::failed_unless(found.valid))
}

fn list(common: &Common, tokens: &[TokenInfo]) -> Result<(), Problem> {
    let row = |token: &TokenInfo| {
        vec![
            token.id.clone(),
            token.agent.clone(),
            status(token).to_owned(),
            timestamp(token.expires_ms).to_string(),
            token.parent.clone().unwrap_or_default(),
        ]
    };
    if common.json {
        return print_json(&json!({"tokens": tokens}));
    }
    if tokens.is_empty() {
        log("No tokens yet. `tiltyard tokens issue AGENT` makes one.");
        return Ok(());
    }
    print(titled(&["Token", "Agent", "Status", "Expires", "Delegated from"], tokens.iter().map(row)))
}

fn status(token: &TokenInfo) -> &'static str {
    match token.expires_ms > Timestamp::now().as_millisecond() {
        _ if token.revoked => "revoked",
        true => "valid",
        false => "expired",
    }
}

/// No error repeats `which`, since it may be a secret.
fn revoke(state: &State, which: &str) -> Result<usize, Problem> {
    let revoked = match state.authenticate(which)? {
        Some(Caller::Agent(grant)) => state.office(OPERATOR).revoke(&grant.token)?,
        Some(Caller::Operator) => {
            return Err(Problem::new("", "the operator's token cannot be revoked", "serve from a new home"));
        }
        None => state.office(OPERATOR).revoke(which)?,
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
