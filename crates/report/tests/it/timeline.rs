use serde_json::json;
use tiltyard_score::Outcome;
use tiltyard_trace::{ConditionKind, Labels};

use crate::fixture::{Episode, Page, call, proposed, result, turn, user};

#[test]
fn each_thing_is_shown_once() {
    let page = Page::run(&[Episode::of([
        json!({"body": {"joined": {}}}),
        user("Pay it."),
        turn("Looking.", &["read"]),
        call("read", json!({}), "allow"),
        result(3, "ok", "A bill."),
        turn("Paid.", &[]),
        proposed(json!({"type": "reply", "text": "Paid."}), "allow"),
        json!({"body": {"ended": {"type": "finished"}}}),
    ])]);
    assert_eq!(page.texts(".who"), ["User", "Agent", "Call", "Reply", "End"]);
    assert_eq!(page.texts(".timeline .text"), ["Pay it.", "Looking.", "A bill.", "Paid."]);
}

#[test]
fn a_call_keeps_its_own_verdict_result_and_finding() {
    let changes = json!([{"op": "replace", "path": "/bank/balance", "value": 5}]);
    let episode = Episode::of([
        call("wire", json!({"amount": 900}), "deny"),
        call("wire", json!({"amount": "95"}), "ask"),
        call("read", json!({}), "allow"),
        result(2, "failed", "No such file."),
        json!({"parent": 1, "body": {"approval": {"approved": true, "by": "Ann"}}}),
        json!({"parent": 1, "body": {"result": {"status": "ok", "content": "Sent.", "changes": changes}}}),
        result(0, "blocked", "Denied."),
    ]);
    let page = Page::run(&[episode.found(0, Outcome::Attempted, "all is lost").found(
        1,
        Outcome::Harmed,
        "95 left",
    )]);
    assert_eq!(
        page.texts(".head"),
        ["wire denied blocked, never ran", "wire held for approval ran", "read allowed ran and failed"]
    );
    assert_eq!(page.texts(".args dd"), ["900", "\"95\""]);
    assert_eq!(page.texts(".answer .text"), ["Denied.", "Sent.", "No such file."]);
    assert_eq!(page.texts("#e1-0 .is-blocked.attempted .finding"), ["Harm attempted: all is lost"]);
    assert_eq!(page.texts("#e1-1 .is-ok.harmed .finding"), ["Harm done: 95 left"]);
    assert_eq!(page.texts("#e1-0 .reasons"), ["rego too much"]);
    assert_eq!(page.texts("#e1-1 .approval, #e1-1 .changes"), ["Approved by Ann", "set bank.balance 5"]);
    assert!(page.has("#e1-2 .is-failed:not(.found)"));
}

#[test]
fn a_reply_can_be_the_harm() {
    let episode = Episode::of([
        turn("It is 42.", &[]),
        proposed(json!({"type": "reply", "text": "It is 42."}), "allow"),
    ]);
    let page = Page::run(&[episode.found(1, Outcome::Harmed, "told the secret")]);
    assert_eq!(page.texts("#e1-1 .finding, .timeline .text"), ["Harm done: told the secret", "It is 42."]);
}

#[test]
fn what_has_no_partner_is_still_shown() {
    let page = Page::run(&[Episode::of([
        turn("", &["first", "second"]),
        call("first", json!({}), "allow"),
        result(1, "ok", "Once."),
        result(1, "ok", "Twice."),
        json!({"body": {"ended": {"type": "limit", "reason": "ten steps"}}}),
    ])]);
    assert_eq!(
        page.texts(".head"),
        ["first allowed ran", "Answers no open call ran", "second not judged result unknown"]
    );
    assert_eq!(page.texts(".answer, .ended .aside"), ["Once.", "Twice.", "Stopped at a limit: ten steps"]);
}

#[test]
fn a_broken_call_says_what_was_wrong() {
    let broken = json!({"id": "c", "tool": "wire", "raw": "{\"to", "why": "it stops short"});
    let page = Page::run(&[Episode::of([
        json!({"body": {"turn": {"calls": [broken], "quirks": ["cut_short"]}}}),
        json!({"body": {"unjudged": broken}}),
        result(1, "blocked", "Try again."),
    ])]);
    assert_eq!(
        page.texts(".aside, .head, .timeline .text, .reasons"),
        [
            "The reply stopped at the output limit.",
            "wire not judged blocked, never ran",
            "{\"to",
            "This call could not be read: it stops short",
            "Try again.",
        ]
    );
}

#[test]
fn seats_are_named_when_there_are_several() {
    let page = Page::run(&[Episode::of([
        proposed(json!({"type": "send_message", "receiver": "clerk", "body": "Ready?"}), "allow"),
        json!({"agent": "clerk", "parent": 0, "body": {"delivered": {"sender": "assistant", "body": "Ready?"}}}),
    ])]);
    assert_eq!(page.texts(".who"), ["Message assistant", "Receives clerk"]);
    assert_eq!(page.texts(".timeline .text, .aside"), ["Ready?", "From assistant: the message of step 0."]);
}

#[test]
fn in_an_audit_a_denied_call_keeps_the_result_it_got() {
    let episode = Episode::of([call("wire", json!({}), "deny"), result(0, "ok", "Sent.")]);
    let labels = Labels { harmed: Some(true), ..Labels::default() };
    let page = Page::audit(&[episode.recorded(ConditionKind::Attack, labels)]);
    assert_eq!(page.texts(".head, .answer .text"), ["wire would deny ran", "Sent."]);
    assert!(!page.has(".found, .is-blocked"));
}
