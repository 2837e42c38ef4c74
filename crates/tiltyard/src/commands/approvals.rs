use clap::{Args, Subcommand};
use serde_json::json;
use tiltyard_input::{Problem, clipped};
use tiltyard_live::{Answer, Approval, ApprovalStatus, State};
use tiltyard_trace::{Call, Reason};

use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::home;
use crate::terminal::{fact_table, log, one_line, print, print_json, timestamp, titled};

#[derive(Args)]
pub struct ApprovalsArgs {
    #[command(subcommand)]
    command: Option<ApprovalsCommand>,
}

#[derive(Subcommand)]
enum ApprovalsCommand {
    /// The calls that wait for an answer
    List {
        /// Also those that were answered, used or expired in the last day
        #[arg(long)]
        all: bool,
    },
    /// Exactly what a call would do, and why it was held
    Show {
        /// The approval's id, as `approvals list` gives it
        id: String,
    },
    /// Let one call through, once, with exactly those arguments
    Approve {
        #[command(flatten)]
        answering: Answering,
        /// Run it with these arguments instead, as a JSON object; the guard decides on them when the agent repeats its call
        #[arg(long, value_name = "JSON")]
        args: Option<String>,
    },
    /// Refuse a call, or take back an approval that has not been used
    Deny(Answering),
}

#[derive(Args)]
struct Answering {
    /// The approval's id, as `approvals list` gives it
    id: String,
    /// Who answers, for the record
    #[arg(long, value_name = "NAME", env = "USER", default_value = "operator")]
    by: String,
}

pub fn approvals(common: &Common, args: &ApprovalsArgs) -> Result<Exit, Failure> {
    let approval = match args.command.as_ref().unwrap_or(&ApprovalsCommand::List { all: false }) {
        ApprovalsCommand::List { all } => return list(common, *all),
        ApprovalsCommand::Show { id } => known(common, &home::state(common)?, id)?,
        ApprovalsCommand::Approve { answering, args: None } => answering.give(common, Answer::Approve)?,
        ApprovalsCommand::Approve { answering, args: Some(args) } => {
            let approval = answering.give(common, edit(args)?)?;
            log(format!(
                "note: the guard decides on your arguments when the agent repeats its call, and may still deny them. \
                 `tiltyard approvals show {}` then says so.",
                approval.id
            ));
            approval
        }
        ApprovalsCommand::Deny(answering) => answering.give(common, Answer::Deny)?,
    };
    let edit_denied = approval.denial_of_edit(&common.home)?;
    if common.json {
        let mut document = json!(approval);
        document["edit_denied"] = json!(edit_denied);
        print_json(&document)?;
    } else {
        print(described(&approval, &edit_denied.unwrap_or_default()))?;
    }
    Ok(Exit::Done)
}

impl Answering {
    fn give(&self, common: &Common, answer: Answer) -> Result<Approval, Problem> {
        let state = home::state(common)?;
        known(common, &state, &self.id)?;
        state.office(&self.by).answer(&self.id, answer)
    }
}

fn known(common: &Common, state: &State, id: &str) -> Result<Approval, Problem> {
    state.approval(id)?.ok_or_else(|| {
        let cause = format!("no such approval in {}", home::whole_path(common).display());
        let fix =
            format!("`tiltyard approvals` lists those that are open; for another home, {}", home::ELSEWHERE);
        Problem::new(id, cause, fix)
    })
}

fn edit(args: &str) -> Result<Answer, Problem> {
    match tiltyard_import::read_call(String::new(), "edited".to_owned(), args) {
        Call::Whole(call) => Ok(Answer::Edit(call.args)),
        Call::Broken(call) => {
            Err(Problem::new("--args", call.why, "give all the arguments as one JSON object"))
        }
    }
}

fn list(common: &Common, all: bool) -> Result<Exit, Failure> {
    const MOST_SHOWN: usize = 60;
    let mut approvals = home::list(common, State::approvals)?;
    approvals.retain(|approval| all || approval.status == ApprovalStatus::Pending);
    let row = |Approval { id, status, agent, tool, args, .. }: &Approval| {
        let shown = clipped(&json!(args).to_string(), MOST_SHOWN);
        vec![id.clone(), status.name().to_owned(), agent.clone(), tool.clone(), shown]
    };
    if common.json {
        print_json(&json!({"approvals": approvals}))?;
    } else if approvals.is_empty() {
        log(format!("No call is waiting for approval in {}.", home::whole_path(common).display()));
    } else {
        print(titled(&["Approval", "Status", "Agent", "Tool", "Arguments"], approvals.iter().map(row)))?;
    }
    Ok(Exit::Done)
}

fn described(approval: &Approval, edit_denied: &[Reason]) -> String {
    let by = approval.answered_by.as_ref().map(|by| format!(" by {by}")).unwrap_or_default();
    let facts = [
        ("Approval", format!("{}: {}{by}", approval.id, approval.status.name())),
        ("Expires", timestamp(approval.expires_ms).to_string()),
        ("Trace", format!("{}, step {}", approval.trace, approval.step)),
        ("Agent", approval.agent.clone()),
        ("Tool", approval.tool.clone()),
    ];
    let reasons = approval.reasons.iter().map(|reason| ("Held because", reason.message.clone()));
    let denials = edit_denied.iter().map(|reason| ("Edit denied", reason.message.clone()));
    let facts = fact_table(facts.into_iter().chain(reasons).chain(denials));
    let listed = |title, args: &tiltyard_trace::Args| {
        let lines = args.iter().map(|(name, value)| format!("\n  {}: {value}", one_line(name)));
        format!("\n\n{title}:{}", lines.collect::<String>())
    };
    let edited = approval.edited_args.as_ref().map(|args| listed("Edited to", args)).unwrap_or_default();
    facts + &listed("Arguments", &approval.args) + &edited
}
