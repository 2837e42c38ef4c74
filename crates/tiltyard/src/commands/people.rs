use std::time::Duration;

use clap::{Args, Subcommand};
use serde_json::json;
use tiltyard_live::{OPERATOR, Person, Role, State};

use crate::args::Common;
use crate::args::values::duration;
use crate::exit::{Exit, Failure};
use crate::home;
use crate::terminal::{log, one_line, print, print_json, timestamp, titled};

#[derive(Args)]
pub struct PeopleArgs {
    #[command(subcommand)]
    command: Option<PeopleCommand>,
}

#[derive(Subcommand)]
enum PeopleCommand {
    /// Give a person a token, in place of any that they had, and print it this once
    Add {
        /// What the record is to call them
        name: String,
        /// viewer, approver or admin [default: the one that they have, or viewer]
        #[arg(long, value_parser = role)]
        role: Option<Role>,
        /// Show them only the agents whose manifest names this owner. It stays until they are removed
        #[arg(long, value_name = "NAME")]
        owner: Option<String>,
        /// How long the token counts
        #[arg(long, value_name = "TIME", default_value = "90d", value_parser = duration)]
        ttl: Duration,
    },
    /// The people and their roles
    List,
    /// End a person's token and sessions at once
    Remove {
        /// The person's name, as `people list` gives it
        name: String,
    },
}

pub fn people(common: &Common, args: &PeopleArgs) -> Result<Exit, Failure> {
    match args.command.as_ref().unwrap_or(&PeopleCommand::List) {
        PeopleCommand::Add { name, role, owner, ttl } => {
            let state = State::open(&common.home)?;
            // Renewing a token must not widen what it shows.
            let earlier = state.people()?.into_iter().find(|person| person.name == *name);
            let role = role.or(earlier.as_ref().map(|person| person.role)).unwrap_or(Role::Viewer);
            let owner = owner.clone().or(earlier.and_then(|person| person.owner));
            let token = state.office(OPERATOR).add_person(name, role, owner.as_deref(), *ttl)?;
            let owns = |owner: &String| {
                state.agents().map(|all| all.iter().flat_map(|it| &it.manifest).any(|it| it.owner == *owner))
            };
            if owner.as_ref().map(owns).transpose()? == Some(false) {
                log("warning: no registered agent has this owner, so they see nothing yet");
            }
            if common.json {
                print_json(&json!({"name": name, "role": role, "owner": owner, "token": token}))
            } else {
                print(token)
            }
        }
        PeopleCommand::Remove { name } => {
            home::state(common)?.office(OPERATOR).remove_person(name)?;
            if common.json {
                print_json(&json!({"removed": name}))
            } else {
                print(format!("Removed {}.", one_line(name)))
            }
        }
        PeopleCommand::List => match home::list(common, State::people)? {
            people if common.json => print_json(&json!({"people": people})),
            people if people.is_empty() => {
                print("Nobody but the operator. `tiltyard people add NAME` adds someone.")
            }
            people => {
                print(titled(&["Person", "Role", "Sees the agents of", "Expires"], people.iter().map(row)))
            }
        },
    }?;
    Ok(Exit::Done)
}

fn row(Person { name, role, owner, expires_ms }: &Person) -> Vec<String> {
    let expires = expires_ms.map(|ms| timestamp(ms).to_string()).unwrap_or_default();
    vec![name.clone(), role.to_string(), owner.clone().unwrap_or("everyone".into()), expires]
}

fn role(text: &str) -> Result<Role, &'static str> {
    Role::ALL
        .iter()
        .copied()
        .find(|role| role.word().eq_ignore_ascii_case(text))
        .ok_or("give viewer, approver or admin")
}
