//! Putting held calls to a person.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;
use tiltyard_hub::{Cleared, Gate, Held};
use tiltyard_input::Problem;
use tiltyard_trace::{Action, Args, Body, Call, Turn, Verdict};

use super::{Outcome, Session};
use crate::edits::WHO_EDITED;
use crate::{Approval, ApprovalStatus};

const POLL: Duration = Duration::from_millis(50);

pub(super) type Passed = Result<Cleared, Outcome>;

impl Session {
    pub(super) fn pass(
        &self,
        gates: Vec<(Gate, Option<Verdict>)>,
        cancelled: &AtomicBool,
    ) -> Vec<(Passed, Option<Verdict>)> {
        let gates: Vec<_> =
            gates.into_iter().map(|(gate, verdict)| (self.recall(gate, verdict.as_ref()), verdict)).collect();
        // All of a turn's calls are asked about before any is waited for, and they wait together.
        let asked: Vec<_> = gates
            .iter()
            .map(|gate| match gate {
                (Gate::Held(held), Some(verdict)) => Some(self.ask(held, verdict)),
                _ => None,
            })
            .collect();
        let since = Instant::now();
        let pass = |((gate, verdict), asked): ((Gate, _), Option<Result<Approval, Problem>>)| {
            let passed = match (gate, asked) {
                (Gate::Cleared(cleared), _) => Ok(cleared),
                (Gate::Refused(refusal), _) => Err(Outcome::Refused(refusal.content)),
                (Gate::Held(held), Some(asked)) => {
                    match asked.and_then(|asked| self.wait(asked, since, cancelled)) {
                        Ok((approval, is_ours)) => self.settle(held, approval, is_ours),
                        Err(problem) => self.answer(held, false, &format!("nobody: {}", problem.cause)),
                    }
                }
                (Gate::Held(held), None) => self.answer(held, false, "nobody"),
            };
            (passed, verdict)
        };
        gates.into_iter().zip(asked).map(pass).collect()
    }

    /// Once a person has been asked, the agent cannot get round them by dropping its doubt, or by a restart
    /// that makes the guard forget. Only its user's further words, in the same trace, make the question moot.
    fn recall(&self, gate: Gate, verdict: Option<&Verdict>) -> Gate {
        let is_enforced = self.shared.settings.guard.profile().is_some()
            && verdict.is_some_and(|verdict| !verdict.observed_only);
        let Gate::Cleared(cleared) = gate else { return gate };
        if !is_enforced
            || !self.with(|trace| trace.hub.guard().has_side_effect(&self.agent, cleared.action()))
        {
            return Gate::Cleared(cleared);
        }
        let is_moot = |approval: &Approval| match approval.trace == self.id().to_string() {
            true => {
                approval.status == ApprovalStatus::Pending
                    && approval.reasons.iter().all(|reason| reason.rule != "confidence")
            }
            false => !self.has_one_task,
        };
        let reasons = match self.shared.state.approval_of(self.digest(cleared.action())) {
            Ok(Some(approval)) if !is_moot(&approval) => approval.reasons,
            Ok(_) => return Gate::Cleared(cleared),
            // Asking fails in the same way, and says why.
            Err(_) => Vec::new(),
        };
        Gate::Held(cleared.hold(Verdict { reasons, ..Verdict::default() }))
    }

    fn digest(&self, action: &Action) -> [u8; 32] {
        let (tool, args) = action.as_call().unwrap_or_default();
        let mut call = json!([self.approval_scope, self.agent, tool, args]);
        call.sort_all_objects();
        self.shared.state.key.digest("approval", &call.to_string())
    }

    /// The same call, made again, finds the approval that it opened the first time.
    fn ask(&self, held: &Held, verdict: &Verdict) -> Result<Approval, Problem> {
        let (tool, args) = held.action().as_call().unwrap_or_default();
        let (state, digest) = (&self.shared.state, self.digest(held.action()));
        if let Some(earlier) = state.approval_of(digest)? {
            return Ok(earlier);
        }
        // Whoever answers will want to read the trace.
        self.commit()?;
        let draft = Approval {
            id: String::new(),
            status: ApprovalStatus::Pending,
            trace: self.id().to_string(),
            step: held.step(),
            agent: self.agent.clone(),
            tool: tool.to_owned(),
            args: args.into_owned(),
            reasons: verdict.reasons.clone(),
            created_ms: 0,
            expires_ms: 0,
            answered_by: None,
            edited_args: None,
        };
        state
            .ask(digest, draft, self.shared.settings.approvals.lifetime)
            .inspect(|asked| self.shared.notify(asked))
    }

    /// Gives the approval as it then stands, and whether this call has used it up.
    fn wait(
        &self,
        mut approval: Approval,
        since: Instant,
        cancelled: &AtomicBool,
    ) -> Result<(Approval, bool), Problem> {
        let (state, is_wanted) = (&self.shared.state, || !cancelled.load(Ordering::Relaxed));
        while approval.status == ApprovalStatus::Pending
            && is_wanted()
            && since.elapsed() < self.shared.settings.approvals.wait
        {
            thread::sleep(POLL);
            approval = state.approval(&approval.id)?.unwrap_or(approval);
        }
        if approval.status == ApprovalStatus::Approved {
            // It would be spent on a call that cannot run.
            self.commit()?;
        }
        let is_ours =
            approval.status == ApprovalStatus::Approved && is_wanted() && state.use_up(&approval)?;
        Ok((approval, is_ours))
    }

    fn settle(&self, held: Held, approval: Approval, is_ours: bool) -> Passed {
        let Approval { id, status, answered_by, edited_args, .. } = approval;
        let by = answered_by.unwrap_or_else(|| "nobody".to_owned());
        match (status, edited_args) {
            (_, Some(args)) if is_ours => self.run_edited(held, args, &by),
            _ if is_ours => self.answer(held, true, &by),
            (ApprovalStatus::Denied | ApprovalStatus::Expired, _) => self.answer(held, false, &by),
            _ => {
                let how = format!(
                    "Once a person has run `tiltyard approvals approve {id}`, make exactly the same call again."
                );
                let text = self.with(|trace| trace.hub.defer(held, &how)).content;
                Err(Outcome::Held { approval: id, text })
            }
        }
    }

    /// The person's word settles an `ask` about their own arguments, and never a `deny`.
    fn run_edited(&self, held: Held, args: Args, by: &str) -> Passed {
        let edited = held.action().with_args(&args);
        let calls = match &edited {
            Action::ToolCall(call) => vec![Call::Whole(call.clone())],
            _ => Vec::new(),
        };
        let gate = self.with(|trace| {
            _ = trace.hub.answer(held, false, &format!("{by}{WHO_EDITED}"));
            let turn =
                trace.hub.record(Some(&self.agent), None, Body::Turn(Turn { calls, ..Turn::default() }));
            trace.hub.propose(&self.agent, turn, edited)
        });
        match gate {
            Gate::Cleared(cleared) => Ok(cleared),
            Gate::Held(held) => self.answer(held, true, by),
            Gate::Refused(refusal) => Err(Outcome::Refused(refusal.content)),
        }
    }

    fn answer(&self, held: Held, approved: bool, by: &str) -> Passed {
        self.with(|trace| trace.hub.answer(held, approved, by))
            .map_err(|refusal| Outcome::Refused(refusal.content))
    }
}
