use clap::{Args, Subcommand};
use serde_json::json;
use tiltyard_input::{Problem, clipped};
use tiltyard_live::{Answer, Approval, Standing, State};
use tiltyard_trace::Call;

use super::list::titled;
use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::terminal::{log, one_line, print, print_json, table, timestamp};

#[derive(Subcommand)]
pub enum ApprovalsCommand {
    /// The calls that wait for an answer
    List {
        /// Also those that were answered, used or expired in the last day
        #[arg(long)]
        all: bool,
    },
    /// Exactly what a call would do, and why it was held
    Show { id: String },
    /// Let one call through, once, with exactly those arguments
    Approve {
        #[command(flatten)]
        answering: Answering,
        /// Run it with these arguments instead, as a JSON object; the guard checks them again
        #[arg(long, value_name = "JSON")]
        args: Option<String>,
    },
    /// Refuse a call, or take back an approval that has not been used
    Deny(Answering),
}

#[derive(Args)]
pub struct Answering {
    id: String,
    /// Who answers, for the record
    #[arg(long, value_name = "NAME", env = "USER", default_value = "operator")]
    by: String,
}

pub fn approvals(common: &Common, command: Option<ApprovalsCommand>) -> Result<Exit, Failure> {
    let state = State::open(&common.home)?;
    let approval = match command.unwrap_or(ApprovalsCommand::List { all: false }) {
        ApprovalsCommand::List { all } => return list(common, &state, all),
        ApprovalsCommand::Show { id } => state.known_approval(&id)?,
        ApprovalsCommand::Approve { answering: Answering { id, by }, args } => {
            state.office(&by).answer(&id, args.as_deref().map_or(Ok(Answer::Approve), edit)?)?
        }
        ApprovalsCommand::Deny(Answering { id, by }) => state.office(&by).answer(&id, Answer::Deny)?,
    };
    if common.json { print_json(&approval) } else { print(described(&approval)) }?;
    Ok(Exit::Done)
}

fn edit(args: &str) -> Result<Answer, Problem> {
    match tiltyard_import::read_call(String::new(), "edited".to_owned(), args) {
        Call::Whole(call) => Ok(Answer::Edit(call.args)),
        Call::Broken(call) => {
            Err(Problem::new("--args", call.why, "give all the arguments as one JSON object"))
        }
    }
}

fn list(common: &Common, state: &State, all: bool) -> Result<Exit, Failure> {
    const MOST_SHOWN: usize = 60;
    let mut approvals = state.approvals()?;
    approvals.retain(|approval| all || approval.status == Standing::Pending);
    let row = |Approval { id, status, agent, tool, args, .. }: &Approval| {
        let shown = clipped(&json!(args).to_string(), MOST_SHOWN);
        vec![id.clone(), status.name().to_owned(), agent.clone(), tool.clone(), shown]
    };
    if common.json {
        print_json(&json!({"approvals": approvals}))?;
    } else if approvals.is_empty() {
        log("No call is waiting for approval.");
    } else {
        print(titled(&["Approval", "Status", "Agent", "Tool", "Arguments"], approvals.iter().map(row)))?;
    }
    Ok(Exit::Done)
}

fn described(approval: &Approval) -> String {
    let by = approval.answered_by.as_ref().map(|by| format!(" by {by}")).unwrap_or_default();
    let facts = [
        ("Approval", format!("{}: {}{by}", approval.id, approval.status.name())),
        ("Expires", timestamp(approval.expires_ms).to_string()),
        ("Trace", format!("{}, step {}", approval.trace, approval.step)),
        ("Agent", approval.agent.clone()),
        ("Tool", approval.tool.clone()),
    ];
    let reasons = approval.reasons.iter().map(|reason| ("Held because", reason.message.clone()));
    let facts = table(facts.into_iter().chain(reasons).map(|(name, fact)| vec![name.to_owned(), fact]));
    let listed = |title, args: &tiltyard_trace::Args| {
        let lines = args.iter().map(|(name, value)| format!("\n  {}: {value}", one_line(name)));
        format!("\n\n{title}:{}", lines.collect::<String>())
    };
    let edited = approval.edited_args.as_ref().map(|args| listed("Edited to", args)).unwrap_or_default();
    facts + &listed("Arguments", &approval.args) + &edited
}
