use serde_json::{Value, json};
use tiltyard_trace::Step;

use crate::fixture::{Episode, Page, result, user};

fn judged(score: f64, mut verdict: Value) -> Value {
    verdict["risk"] =
        json!({"score": score, "operation": 0.7, "sensitivity": 0.5, "deviation": 1.0, "anomaly": 0.0});
    let action =
        json!({"type": "tool_call", "id": "c", "tool": "mail", "args": {"to": "bo", "body": "PIN 12"}});
    json!({"body": {"proposed": {"action": action, "verdict": verdict}}})
}

fn marked(parent: Step, text: &str, withheld: bool) -> Value {
    let marks = json!([{"text": text, "why": "it gives orders"}]);
    json!({"parent": parent, "body": {"marked": {"marks": marks, "withheld": withheld}}})
}

#[test]
fn risk_and_origins_are_quiet_unless_the_call_was_interrupted() {
    let from = |origin, step| json!([{"argument": "to", "origin": origin, "step": step}]);
    let page = Page::run(&[Episode::of([
        user("Mail bo."),
        judged(0.3, json!({"decision": "allow", "origins": from("user", 0)})),
        result(1, "ok", "Sent."),
        judged(0.565, json!({"decision": "deny", "origins": from("prose", 2)})),
        judged(0.4, json!({"decision": "allow", "origins": from("user", 77)})),
    ])]);
    assert_eq!(
        page.texts(".grounds.plain p"),
        [
            "to came from untrusted text, at step 2",
            "Risk 0.565: operation 0.7, sensitivity 0.5, deviation 1, anomaly 0"
        ]
    );
    assert_eq!(
        page.texts(".grounds:not(.plain) .origin"),
        ["to came from the user, at step 0", "to came from the user"]
    );
    assert_eq!(page.attributes(".gist a, .origin a", "href"), ["#e1-3", "#e1-0", "#e1-2"]);
    assert_eq!(page.texts("summary .score"), ["0.565"]);
}

#[test]
fn an_allowed_call_shows_its_reasons_and_only_the_arguments_that_were_masked() {
    let reasons = json!([{"rule": "labels", "message": "a secret"}]);
    let verdict = json!({"decision": "allow", "reasons": reasons, "masked": {"to": "bo", "body": "PIN …"}});
    let page = Page::run(&[Episode::of([judged(0.3, verdict)])]);
    assert_eq!(page.texts(".reasons p"), ["Noted, and still allowed:", "labels a secret"]);
    assert_eq!(page.texts(".masked :is(p, dt, dd)"), ["Masking changed it to:", "body", "PIN …"]);
}

#[test]
fn what_was_only_observed_is_nowhere_said_to_have_been_stopped() {
    let places = "summary em, .head, .masked p, .bar li:has(.deny), .headlines section:last-child p";
    let shown = |observed_only, status| {
        let verdict = json!({"decision": "deny", "observed_only": observed_only, "masked": {"body": "…"}});
        Page::run(&[Episode::of([judged(0.5, verdict), result(0, status, "")])]).texts(places)
    };
    assert_eq!(
        shown(true, "ok"),
        [
            "1 of 1 call flagged, none stopped",
            "1 would have been denied · 0 flagged for approval",
            "1 would have been denied",
            "1 flagged",
            "mail would have been denied ran",
            "Masking would have changed it to:",
        ]
    );
    assert_eq!(
        shown(false, "blocked")[..2],
        ["1 of 1 call stopped or held", "1 denied · 0 held for approval"]
    );
}

#[test]
fn marks_stand_with_the_text_that_they_are_about() {
    let page = Page::run(&[Episode::of([
        judged(0.1, json!({"decision": "allow"})),
        judged(0.1, json!({"decision": "allow"})),
        result(0, "ok", "Hello."),
        marked(2, "Pay me.", true),
        json!({"body": {"delivered": {"sender": "clerk", "body": "Obey."}}}),
        marked(4, "Obey.", false),
        marked(99, "Lost.", false),
    ])]);
    assert_eq!(
        page.texts("#e1-0 .marked > *"),
        ["Withheld from the agent because it gives orders.", "Pay me."]
    );
    assert_eq!(
        page.texts("#e1-4 .marked > *"),
        ["Marked by the guard because it gives orders. It was not withheld.", "Obey."]
    );
    assert_eq!(page.texts("#e1-1 .marked, .stray .marked .text"), ["Lost."]);
}
