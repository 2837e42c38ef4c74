use clap::{Args, Subcommand};
use serde_json::{Value, json};
use tiltyard_input::{Problem, count};
use tiltyard_live::Gateway;
use tiltyard_sandbox::ChangeSet;
use tiltyard_trace::{Body, ToolResult};

use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::terminal::{log, print, print_json, titled};

#[derive(Args)]
pub struct ChangesArgs {
    #[command(subcommand)]
    command: Option<ChangesCommand>,
}

#[derive(Subcommand)]
enum ChangesCommand {
    /// The overlays that are kept
    List,
    /// Show what an overlay changes
    Diff {
        /// The overlay's id, or `latest`
        id: String,
    },
    /// Make its changes to the real files
    Commit {
        /// The overlay's id, or `latest`
        id: String,
    },
    /// Drop an overlay that has not been committed
    Discard {
        /// The overlay's id, or `latest`
        id: String,
    },
    /// Put back what a commit changed
    Undo {
        /// The overlay's id, or `latest`
        id: String,
    },
}

pub fn changes(common: &Common, args: &ChangesArgs) -> Result<Exit, Failure> {
    let open = |id: &str| ChangeSet::open(&common.home, id);
    let (document, text) = match args.command.as_ref().unwrap_or(&ChangesCommand::List) {
        ChangesCommand::List => return list(common),
        ChangesCommand::Diff { id } => {
            let mut set = open(id)?;
            let (diff, mut document) = (set.diff()?, described(&set));
            document["diff"] = json!(diff);
            (document, diff.trim_end_matches('\n').to_owned())
        }
        ChangesCommand::Commit { id } => act(common, open(id)?, "committed", |mut set| set.commit())?,
        ChangesCommand::Discard { id } => act(common, open(id)?, "discarded", ChangeSet::discard)?,
        ChangesCommand::Undo { id } => act(common, open(id)?, "undone", |mut set| set.undo())?,
    };
    if common.json { print_json(&document) } else { print(text) }?;
    Ok(Exit::Done)
}

/// It is on record before any file is touched.
fn act(
    common: &Common,
    set: ChangeSet,
    status: &str,
    work: impl FnOnce(ChangeSet) -> Result<(), Problem>,
) -> Result<(Value, String), Problem> {
    let (mut document, id, size) =
        (described(&set), set.id().to_owned(), count(set.summary().len(), "change"));
    let (gateway, session) =
        Gateway::for_operator(&common.home, "changes", set.trace().unwrap_or(&id).to_owned(), 0)?;
    session.tell(Body::User { text: format!("The overlay {id} is to be {status}.") });
    session.commit()?;
    let (done, text) = (work(set), format!("The overlay {id}, with {size}, is {status}."));
    let content = done.as_ref().map_or_else(|problem| problem.cause.clone(), |()| text.clone());
    session.complete("", ToolResult { content, is_error: done.is_err() });
    done.and(gateway.close())?;
    document["status"] = status.into();
    Ok((document, text))
}

fn list(common: &Common) -> Result<Exit, Failure> {
    let sets: Vec<Value> = ChangeSet::all(&common.home).iter().map(described).collect();
    let row = |set: &Value| {
        let text = |key: &str| set[key].as_str().unwrap_or("-").to_owned();
        vec![
            text("id"),
            text("status"),
            set["files"].as_array().map_or(0, Vec::len).to_string(),
            text("trace"),
        ]
    };
    match &sets[..] {
        _ if common.json => print_json(&json!({"overlays": sets}))?,
        [] => log("No overlay is kept."),
        _ => print(titled(&["Overlay", "Status", "Changes", "Trace"], sets.iter().map(row)))?,
    }
    Ok(Exit::Done)
}

fn described(set: &ChangeSet) -> Value {
    let files: Value = set
        .summary()
        .iter()
        .map(|(path, change)| json!({"path": path.to_string_lossy(), "change": change}))
        .collect();
    json!({"id": set.id(), "status": set.status(), "trace": set.trace(), "files": files})
}
