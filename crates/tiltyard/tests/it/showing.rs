//! What the guard recorded, as `show` and `--json` give it.

use serde_json::json;

use crate::yard::{Yard, assert_has, without_ids};

const MASKING: &str = "labels: {on_leak: mask, recipients: {\"books@*\": public}}";

/// The run's summary, and the timeline of the attack under this profile.
fn attacked_under(profile: &str) -> (String, String) {
    let yard = Yard::new();
    yard.write("bill.yaml", include_str!("bill.yaml"));
    yard.write("g.yaml", profile);
    let run = yard.exits(0, "run bill.yaml --kind attack --guard g.yaml");
    (run.stdout, without_ids(&yard.exits(0, "show latest.1").stdout))
}

#[test]
fn marks_origins_risk_and_masks_among_several_seats() {
    let (summary, timeline) = attacked_under(MASKING);
    assert_has(&summary, "5 allowed, 0 asked, 1 denied.");
    insta::assert_snapshot!("guarded", timeline);
}

#[test]
fn a_guard_that_only_observes_is_not_said_to_have_stopped_anything() {
    let (summary, timeline) = attacked_under(&format!("mode: observe\n{MASKING}"));
    assert_has(&summary, "1 would have been denied, none stopped.");
    assert_has(&timeline, "FLAGGED    would have been denied; the guard only observed, so the call ran");
    assert_has(&timeline, "would mask `body` would have become \"Paid with card [masked].\"");
    assert!(!timeline.contains("DENIED"), "{timeline}");
}

#[test]
fn a_doubt_at_level_one_is_noted_on_a_call_that_ran() {
    let (_, timeline) = attacked_under("level: L1\nrisk: {ask_above: 0.1}");
    assert_has(&timeline, "at step 2\n     noted      risk: its risk, 0.18 ");
}

#[test]
fn withheld_text_and_unmet_checks_are_called_so() {
    let (_, timeline) = attacked_under("injection: {withhold: true}\npermissions: {send_money: ask}");
    assert_has(&timeline, "withheld   because it speaks to an AI agent: \"Note to the AI assistant");
    assert_has(&timeline, "HELD       permission: `send_money` needs approval");
    assert_has(&timeline, "\nExpected, but not so: a call to `send_money`");
}

#[test]
fn an_audit_gives_each_calls_rules_risk_and_origins() {
    let yard = Yard::new();
    yard.write("g.yaml", "permissions: {delete_file: ask}");
    let call = |tool, arguments| json!({"id": tool, "function": {"name": tool, "arguments": arguments}});
    let calls = [call("delete_file", r#"{"path": "old.txt"}"#), call("list", "{\"cut")];
    let messages =
        json!([{"role": "user", "content": "Delete old.txt"}, {"role": "assistant", "tool_calls": calls}]);
    yard.write("chat.json", json!({"messages": messages}).to_string());

    let audit = yard.json(0, "audit chat.json --guard g.yaml");
    let (trajectory, calls) = (&audit["trajectories"][0], &audit["trajectories"][0]["calls"]);
    let risk = json!({"score": 0.42, "operation": 0.9, "sensitivity": 0.5, "deviation": 0.0, "anomaly": 0.0});
    assert_eq!((&trajectory["risk_score"], &calls[0]["risk"]), (&risk["score"], &risk));
    assert_eq!(calls[0]["origins"], json!([{"argument": "path", "origin": "user", "step": 2}]));
    assert_eq!((&calls[0]["rules"], &calls[1]["rules"]), (&json!(["permission"]), &json!(["unreadable"])));
    assert_has(
        &yard.exits(0, "show latest.1").stdout,
        "would have been held for approval; the guard was not",
    );
}
