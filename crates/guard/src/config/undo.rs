//! How a profile says that a tool's calls are undone. The doc comments here become its JSON Schema.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_input::{Flaw, suggest};
use tiltyard_trace::{Args, Reference, most_specific};

use crate::Profile;

/// The call that makes up for another. Its arguments may hold `{{args.NAME}}`, `{{result}}`,
/// `{{result.FIELD}}`, `{{before}}`, `{{before.FIELD}}` and `{{key}}`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Undo {
    pub call: String,
    #[serde(default)]
    pub with: Args,
    /// A read to make before each call, of what that call is about to change.
    pub before: Option<Snapshot>,
    /// What to do instead when `before` failed because there was nothing to read yet.
    pub if_missing: Option<IfMissing>,
    /// Making it twice does no harm, so it is made again when a crash leaves that in doubt.
    #[serde(default)]
    pub idempotent: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    pub call: String,
    #[serde(default)]
    pub with: Args,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct IfMissing {
    /// Text that the error of `before` holds in that case, and in no other.
    pub error: String,
    pub call: String,
    #[serde(default)]
    pub with: Args,
}

impl Profile {
    pub fn undo(&self, tool: &str) -> Option<&Undo> {
        most_specific(&self.tools, tool)?.undo.as_ref()
    }

    /// A mistake here would otherwise show only after the incident, when it is too late to take a snapshot.
    pub(crate) fn check_undos(&self) -> Result<(), Flaw> {
        self.tools.iter().try_for_each(|(tool, given)| {
            let checked = given.undo.as_ref().map_or(Ok(()), Undo::check);
            checked.map_err(|flaw| flaw.within("undo").within(tool).within("tools"))
        })
    }
}

impl Undo {
    fn check(&self) -> Result<(), Flaw> {
        const AFTERWARDS: [&str; 3] = ["args", "result", "key"];
        let Some(before) = &self.before else {
            let uses_it = Reference::in_args(&self.with).any(|found| found.name == "before");
            if uses_it || self.if_missing.is_some() {
                let fix = "add `before`, with the call that reads what is about to change";
                return Err(Flaw::new("this undo needs a snapshot, and takes none", fix));
            }
            return check_references(&self.with, &AFTERWARDS);
        };
        check_references(&before.with, &["args"]).map_err(|flaw| flaw.within("before"))?;
        if let Some(IfMissing { error, with, .. }) = &self.if_missing {
            if error.trim().is_empty() {
                let fix = "give a part of the server's error for something that is not there, such as ENOENT";
                return Err(Flaw::new("`error` is empty", fix).within("error").within("if_missing"));
            }
            check_references(with, &AFTERWARDS).map_err(|flaw| flaw.within("if_missing"))?;
        }
        check_references(&self.with, &[&AFTERWARDS[..], &["before"]].concat())
    }
}

fn check_references(with: &Args, known: &[&str]) -> Result<(), Flaw> {
    let unknown =
        Reference::in_args(with).find(|found| !found.is_well_formed || !known.contains(&found.name));
    let Some(Reference { written, name, is_well_formed }) = unknown else { return Ok(()) };
    let fix = match is_well_formed {
        true => suggest(name, known.iter().copied()),
        false => "join fields and positions with dots, as in `{{result.0.id}}`".to_owned(),
    };
    Err(Flaw::new(format!("`{written}` stands for nothing here"), fix).within("with"))
}
