//! What people do to Tiltyard itself.

use serde::{Deserialize, Serialize};

use crate::{Step, words};

words! {
    ActKind {
        RegisterAgent = "register_agent",
        SetScore = "set_score",
        IssueToken = "issue_token",
        /// Its token fixes the user's request.
        IssueTaskToken = "issue_task_token",
        RevokeToken = "revoke_token",
        /// All of its tokens at once.
        RevokeAgent = "revoke_agent",
        AddPerson = "add_person",
        RemovePerson = "remove_person",
        Approve = "approve",
        Deny = "deny",
        AcceptTools = "accept_tools",
        StartJob = "start_job",
        CancelJob = "cancel_job",
        ExportRun = "export_run",
        ShareTraffic = "share_traffic",
        Appeal = "appeal",
        UpholdAppeal = "uphold_appeal",
        RejectAppeal = "reject_appeal",
        RotateKey = "rotate_key",
        /// Retention removed the content of some of a run's traces.
        Erase = "erase",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Act {
    pub by: String,
    pub kind: ActKind,
    /// The name or id of what it was done to.
    pub subject: String,
    pub detail: String,
}

impl std::fmt::Display for Act {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {} {} {}", self.by, self.kind, self.subject, self.detail)
    }
}

/// An event, as acts and reports name it: `TRACE:STEP`.
pub fn read_reference(text: &str) -> Option<(&str, Step)> {
    text.split_once(':').and_then(|(trace, step)| Some((trace, step.parse().ok()?)))
}
