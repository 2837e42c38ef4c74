//! A candidate guard beside the one in force: where they differ, and how much traffic it takes.

use serde_json::{Value, json};
use tiltyard_live::Candidate;
use tiltyard_policy::{Change, Diff, Suite, Traces};
use tiltyard_runs::Store;
use tiltyard_trace::ActKind;
use tiltyard_web::{Rejection, bad_request, not_found};

use super::{appeals, traffic};
use crate::visit::{Answer, Visit, go_to};

const TRACES_COMPARED: u32 = 200;
const CHANGES_SHOWN: usize = 100;

pub fn show(visit: &Visit) -> Answer {
    let gateway = &visit.console.access.gateway;
    let policies =
        Vec::from_iter([gateway.policy()].into_iter().chain(gateway.candidate().map(|it| &it.policy)));
    let ruled = appeals::all(visit)?
        .into_iter()
        .filter_map(|appeal| Some((appeal.filed.step, appeal.ruling?.act.kind)));
    let tests = ruled.map(|(number, ruling)| {
        // A test that has been deleted or spoilt has no result.
        let passes = policies.iter().map(|policy| {
            let suite = Suite::read(&appeals::test_file(visit, number), Some("off")).ok()?;
            Some(suite.under(policy).passes())
        });
        json!({"number": number, "ruling": ruling, "passes": Vec::from_iter(passes)})
    });
    let view = json!({
        "title": "Policy", "guard": gateway.policy().name(), "tests": Value::from_iter(tests),
        "candidate": gateway.candidate().map(|candidate| in_shadow(visit, candidate)).transpose()?,
    });
    visit.page("policy", view)
}

/// The guard is deterministic, so deciding the latest traffic again shows what the candidate would have said then.
fn in_shadow(visit: &Visit, candidate: &Candidate) -> Result<Value, Rejection> {
    let ids = Vec::from_iter(
        traffic::latest(&visit.store, "", i64::MAX, TRACES_COMPARED)?.into_iter().filter_map(|(_, id)| id),
    );
    let mut diff = if ids.is_empty() {
        Diff::default()
    } else {
        let mut traces = Traces::stored(Store::open(visit.console.home())?, ids);
        Diff::of(visit.console.access.gateway.policy(), &candidate.policy, &mut traces)?
    };
    let (all, share) = (std::mem::take(&mut diff.changes), candidate.share(visit.console.state())?);
    let row = |it: &Change| json!({"direction": it.direction, "episode": it.episode, "step": it.step, "tool": it.tool, "reasons": it.stricter().reasons});
    let changes = Value::from_iter(all.iter().take(CHANGES_SHOWN).map(row));
    Ok(
        json!({"name": candidate.spec.name, "share": share, "diff": diff, "differences": all.len(), "changes": changes}),
    )
}

pub fn share(visit: &Visit) -> Answer {
    let candidate = visit.console.access.gateway.candidate().ok_or_else(|| not_found("candidate"))?;
    let share = visit.fields.number::<u8>("share")?.filter(|&share| share <= Candidate::ALL);
    let share = share.ok_or_else(|| bad_request("that is no share", "give 0 to 100"))?;
    visit.office().record(ActKind::ShareTraffic, &candidate.spec.name, format!("{share}% of new traces"))?;
    candidate.set_share(visit.console.state(), share)?;
    go_to("/ui/policy")
}
