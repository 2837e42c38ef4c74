//! Calls that wait for a person. An approval runs nothing: it lets one call through when its agent makes it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tiltyard_input::Problem;
use tiltyard_sql::Params;
use tiltyard_trace::{Args, Reason, Step};

use crate::state::expiry;
use crate::{State, now_ms, random_hex};

/// It holds the call's raw arguments, since a person must see exactly what would happen.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Approval {
    pub id: String,
    pub status: ApprovalStatus,
    pub trace: String,
    pub step: Step,
    pub agent: String,
    pub tool: String,
    pub args: Args,
    pub reasons: Vec<Reason>,
    pub created_ms: i64,
    pub expires_ms: i64,
    pub answered_by: Option<String>,
    /// What is to run in place of `args`.
    pub edited_args: Option<Args>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ApprovalStatus {
    Pending,
    Approved,
    Denied,
    /// Its call has been let through.
    Used,
    /// It was not answered, or not used, in time.
    Expired,
}

impl ApprovalStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::Approved => "approved",
            Self::Denied => "denied",
            Self::Used => "used",
            Self::Expired => "expired",
        }
    }
}

pub enum Answer {
    Approve,
    /// Approves these arguments instead. The guard decides on them afresh.
    Edit(Args),
    Deny,
}

impl State {
    /// Oldest first.
    pub fn approvals(&self) -> Result<Vec<Approval>, Problem> {
        self.approvals_where("true", &[])
    }

    pub fn approval(&self, id: &str) -> Result<Option<Approval>, Problem> {
        Ok(self.approvals_where("id = ?", &[&id])?.pop())
    }

    pub fn known_approval(&self, id: &str) -> Result<Approval, Problem> {
        let unknown =
            || Problem::new(id, "no such approval", "`tiltyard approvals` lists those that are open");
        self.approval(id)?.ok_or_else(unknown)
    }

    /// A pending approval takes any answer. One that is approved can still be denied, until it is used.
    pub(crate) fn answer(&self, id: &str, answer: Answer, by: &str) -> Result<Approval, Problem> {
        let before = self.known_approval(id)?;
        let (status, edited_args) = match answer {
            Answer::Approve => (ApprovalStatus::Approved, None),
            Answer::Edit(args) => (ApprovalStatus::Approved, Some(args)),
            Answer::Deny => (ApprovalStatus::Denied, None),
        };
        let is_open = matches!(
            (before.status, status),
            (ApprovalStatus::Pending, _) | (ApprovalStatus::Approved, ApprovalStatus::Denied)
        );
        let after = Approval { status, edited_args, answered_by: Some(by.to_owned()), ..before.clone() };
        if is_open && self.advance(before.status, &after)? {
            return Ok(after);
        }
        let status = self.known_approval(id)?.status.name();
        Err(Problem::new(id, format!("this approval is already {status}"), "a new call makes a new one"))
    }

    /// Of two that race for it, only one gets true.
    pub(crate) fn use_up(&self, approval: &Approval) -> Result<bool, Problem> {
        self.advance(ApprovalStatus::Approved, &Approval { status: ApprovalStatus::Used, ..approval.clone() })
    }

    /// The approval of this very call that still counts, if there is one.
    pub(crate) fn approval_of(&self, call: [u8; 32]) -> Result<Option<Approval>, Problem> {
        Ok(self
            .approvals_where("digest = ? AND standing != 'used' AND expires_ms > ?", &[&call, &now_ms()])?
            .pop())
    }

    /// Gives the draft an id and its times.
    pub(crate) fn ask(
        &self,
        call: [u8; 32],
        draft: Approval,
        lifetime: Duration,
    ) -> Result<Approval, Problem> {
        let (id, created_ms, expires_ms) = (random_hex::<6>()?, now_ms(), expiry(lifetime));
        let approval = Approval { id, created_ms, expires_ms, ..draft };
        let row: Params = &[
            &approval.id,
            &call,
            &approval.status.name(),
            &expires_ms,
            &self.seal(&approval.id, &approval)?,
        ];
        self.execute_durably("INSERT INTO approvals VALUES (?, ?, ?, ?, ?)", row)?;
        Ok(approval)
    }

    fn advance(&self, from: ApprovalStatus, to: &Approval) -> Result<bool, Problem> {
        let sql =
            "UPDATE approvals SET standing = ?, sealed = ? WHERE id = ? AND standing = ? AND expires_ms > ?";
        let row: Params = &[&to.status.name(), &self.seal(&to.id, to)?, &to.id, &from.name(), &now_ms()];
        Ok(self.execute_durably(sql, row)? == 1)
    }

    fn approvals_where(&self, condition: &str, params: Params) -> Result<Vec<Approval>, Problem> {
        let sql = format!("SELECT id, sealed FROM approvals WHERE {condition} ORDER BY rowid");
        let rows: Vec<(String, Vec<u8>)> = self.select(&sql, params)?;
        let open = |(id, sealed): &(String, Vec<u8>)| {
            let mut approval: Approval = self.unseal(id, sealed)?;
            if approval.expires_ms <= now_ms()
                && matches!(approval.status, ApprovalStatus::Pending | ApprovalStatus::Approved)
            {
                approval.status = ApprovalStatus::Expired;
            }
            Ok(approval)
        };
        rows.iter().map(open).collect()
    }
}
