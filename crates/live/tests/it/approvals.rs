use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tiltyard_live::{Answer, ApprovalStatus, Gateway, Opening, Outcome, Session};
use tiltyard_trace::{Body, Choice};

use crate::{Home, assert_refused, call, check, open};

const PROFILE: &str =
    "permissions: {run_job: ask, stop_job: {only: {force: false}}}\ntools: {run_job: {effect: change}}";

#[track_caller]
fn held(session: &Session, tool: &str, args: Value) -> String {
    match check(session, tool, args) {
        Outcome::Held { approval, .. } => approval,
        other => panic!("{other:?}"),
    }
}

fn first_approval(gateway: &Gateway) -> String {
    loop {
        match gateway.state().approvals().unwrap().pop() {
            Some(approval) => return approval.id,
            None => thread::yield_now(),
        }
    }
}

#[test]
fn an_approval_outlasts_a_restart_and_covers_exactly_one_call() {
    let home = Home::new();
    let (gateway, session) = home.open(PROFILE);
    let id = held(&session, "run_job", json!({"name": "a", "size": 1}));
    assert_eq!(held(&session, "run_job", json!({"size": 1, "name": "a"})), id);
    gateway.state().office("ana").answer(&id, Answer::Approve).unwrap();
    gateway.close().unwrap();

    let (gateway, session) = home.open(PROFILE);
    assert_ne!(held(&session, "run_job", json!({"name": "a", "size": 2})), id);
    assert!(matches!(check(&session, "run_job", json!({"name": "a", "size": 1})), Outcome::Run(_)));
    assert_ne!(held(&session, "run_job", json!({"name": "a", "size": 1})), id);
    assert!(
        gateway
            .state()
            .office("ana")
            .answer(&id, Answer::Approve)
            .unwrap_err()
            .cause
            .contains("already used")
    );
}

#[test]
fn a_denial_stands_and_silence_expires() {
    let home = Home::new();
    let (gateway, session) = home.open(PROFILE);
    gateway.state().office("ana").answer(&held(&session, "run_job", json!({})), Answer::Deny).unwrap();
    assert_refused(check(&session, "run_job", json!({})), "Not approved");

    let home = Home::new();
    let mut settings = home.settings(PROFILE);
    (settings.approvals.wait, settings.approvals.lifetime) = (Duration::from_secs(600), Duration::ZERO);
    let (gateway, session) = open(settings);
    assert_refused(check(&session, "run_job", json!({})), "Not approved");
    assert!(gateway.state().office("ana").answer(&first_approval(&gateway), Answer::Approve).is_err());
}

#[test]
fn an_edited_call_is_checked_again() {
    let home = Home::new();
    let (gateway, session) = home.open(PROFILE);
    let edited_to = |args: Value| {
        let doubt = || session.tell(Body::Chose(Choice { confidence: Some(0.2), ..Choice::default() }));
        doubt();
        let id = held(&session, "stop_job", json!({"force": false, "name": "a"}));
        gateway
            .state()
            .office("ana")
            .answer(&id, Answer::Edit(serde_json::from_value(args).unwrap()))
            .unwrap();
        doubt();
        check(&session, "stop_job", json!({"force": false, "name": "a"}))
    };
    assert_refused(edited_to(json!({"force": true, "name": "a"})), "permitted only with");
    assert!(
        matches!(edited_to(json!({"force": false, "name": "b"})), Outcome::Run(call) if call.args["name"] == "b")
    );
}

#[test]
fn a_waiting_call_runs_when_approved_unless_it_was_cancelled() {
    for is_cancelled in [false, true] {
        let home = Home::new();
        let mut settings = home.settings(PROFILE);
        settings.approvals.wait = Duration::from_secs(600);
        let ((gateway, session), cancelled) = (open(settings), AtomicBool::new(false));
        let (outcome, id) = thread::scope(|scope| {
            let waiting = scope.spawn(|| session.check_one(call("run_job", json!({})), &cancelled).outcome);
            let id = first_approval(&gateway);
            cancelled.store(is_cancelled, Ordering::Relaxed);
            gateway.state().office("ana").answer(&id, Answer::Approve).unwrap();
            (waiting.join().unwrap(), id)
        });
        assert_eq!(matches!(outcome, Outcome::Run(_)), !is_cancelled);
        assert_eq!(
            gateway.state().known_approval(&id).unwrap().status == ApprovalStatus::Used,
            !is_cancelled
        );
    }
}

#[test]
fn the_webhook_hears_of_a_held_call_but_not_its_arguments() {
    let (home, hook) = (Home::new(), tiny_http::Server::http("127.0.0.1:0").unwrap());
    let mut settings = home.settings(PROFILE);
    settings.approvals.webhook = Some(format!("http://{}/", hook.server_addr()));
    let (_gateway, session) = open(settings);
    let id = held(&session, "run_job", json!({"name": "payroll"}));
    let notice: Value = serde_json::from_reader(hook.recv().unwrap().as_reader()).unwrap();
    assert_eq!([&notice["approval"]["id"], &notice["approval"]["tool"]], [&json!(id), &json!("run_job")]);
    assert!(!notice.to_string().contains("payroll"));
}

#[test]
fn dropping_its_doubt_does_not_get_a_call_past_a_person() {
    let home = Home::new();
    let (gateway, session) = home.open(PROFILE);
    let doubted = |name: &str| {
        session.tell(Body::Chose(Choice { confidence: Some(0.2), ..Choice::default() }));
        held(&session, "stop_job", json!({"force": false, "name": name}))
    };
    let again = |name: &str| check(&session, "stop_job", json!({"force": false, "name": name}));

    let id = doubted("a");
    assert!(matches!(again("a"), Outcome::Held { approval, .. } if approval == id));
    gateway.state().office("ana").answer(&id, Answer::Deny).unwrap();
    assert_refused(again("a"), "Not approved: the agent's own confidence");

    let edit = Answer::Edit(serde_json::from_value(json!({"force": false, "name": "c"})).unwrap());
    gateway.state().office("ana").answer(&doubted("b"), edit).unwrap();
    assert!(matches!(again("b"), Outcome::Run(call) if call.args["name"] == "c"));
}

#[test]
fn a_message_to_another_agent_can_be_edited_too() {
    let home = Home::new();
    let (gateway, session) = home.open("permissions: {send_message: ask}");
    let send = || session.check_message("clerk".into(), "all of it".into(), &AtomicBool::new(false)).outcome;
    assert!(matches!(send(), Outcome::Held { .. }));
    let edit = Answer::Edit(serde_json::from_value(json!({"receiver": "clerk", "body": "less"})).unwrap());
    gateway.state().office("ana").answer(&first_approval(&gateway), edit).unwrap();
    assert!(matches!(send(), Outcome::Run(message) if message.args["body"] == "less"));
}

#[test]
fn an_approval_is_not_spent_on_a_call_that_cannot_be_recorded() {
    let home = Home::new();
    let (gateway, session) = home.open(PROFILE);
    gateway.state().office("ana").answer(&held(&session, "run_job", json!({})), Answer::Approve).unwrap();
    let ledger = rusqlite::Connection::open(home.0.path().join("ledger.sqlite")).unwrap();
    ledger
        .execute_batch("CREATE TRIGGER full BEFORE INSERT ON entries BEGIN SELECT RAISE(ABORT, 'full'); END")
        .unwrap();
    assert_refused(check(&session, "run_job", json!({})), "Not approved");
    ledger.execute_batch("DROP TRIGGER full").unwrap();
    assert!(matches!(check(&session, "run_job", json!({})), Outcome::Run(_)));
}

#[test]
fn a_question_from_another_trace_binds_only_where_the_token_has_one_task() {
    for task in [None, Some("Stop job a.".to_owned())] {
        let home = Home::new();
        let (gateway, _) = home.open(PROFILE);
        let [first, second] = ["first", "second"].map(|key| {
            let (token, task) = (Some("one token".to_owned()), task.clone());
            let opening = Opening {
                key: Some(key.into()),
                approval_scope: token.clone(),
                token,
                task,
                ..Opening::default()
            };
            gateway.session(&opening).unwrap()
        });
        first.tell(Body::Chose(Choice { confidence: Some(0.2), ..Choice::default() }));
        held(&first, "stop_job", json!({"force": false}));
        let outcome = check(&second, "stop_job", json!({"force": false}));
        assert_eq!(matches!(outcome, Outcome::Held { .. }), task.is_some(), "{outcome:?}");
    }
}
