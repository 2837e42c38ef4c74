use std::time::Duration;

use serde_json::json;
use tiltyard_live::{Agent, Caller, Narrowing, Opening, Outcome};
use tiltyard_trace::Manifest;

use crate::{Home, assert_refused, check};

const HOUR: Duration = Duration::from_secs(3600);

#[test]
fn a_token_holds_until_it_expires_or_is_revoked_and_has_its_own_traces() {
    let home = Home::new();
    let (gateway, _) = home.open("");
    let state = gateway.state();
    let [one, two, old] = [HOUR, HOUR, Duration::ZERO].map(|lifetime| {
        state.office("ana").issue("clerk", Some("Tidy up."), lifetime, &Narrowing::default()).unwrap()
    });
    let trace = |token: &str| {
        let caller = state.authenticate(token).unwrap()?;
        Some(gateway.session(&Opening::of(&caller, "same")).unwrap().id().clone())
    };
    assert_eq!(trace(&one.token), trace(&one.token));
    assert_ne!(trace(&one.token), trace(&two.token));
    assert_eq!(state.office("ana").revoke(&one.info.id).unwrap(), 1);
    assert_eq!(
        [&one.token, &two.token, &old.token, "guess"].map(|token| trace(token).is_some()),
        [false, true, false, false]
    );
    assert!(matches!(state.authenticate(&state.operator_token()).unwrap(), Some(Caller::Operator)));
}

#[test]
fn use_that_the_manifest_does_not_declare_is_denied() {
    let manifest: Manifest = serde_json::from_value(json!({
        "name": "clerk", "version": "1", "owner": "ana", "capabilities": ["read", "send"],
        "tools": {"send_mail": "it", "read_*": "it", "delete_mail": "it"}, "services": ["yard.example"],
        "data_sources": {"payroll": {"owner": "hr", "tools": ["read_payroll"], "sensitivity": "restricted"}},
    }))
    .unwrap();
    let home = Home::new();
    let (gateway, _) = home.open("");
    let session = gateway.session(&Opening { agent: Agent::from(manifest), ..Opening::default() }).unwrap();
    assert!(matches!(check(&session, "send_mail", json!({"to": "kim@yard.example"})), Outcome::Run(_)));
    assert_refused(check(&session, "send_mail", json!({"to": "kim@far.example"})), "the service");
    assert_refused(check(&session, "list_mail", json!({})), "the tool `list_mail`");
    assert_refused(check(&session, "delete_mail", json!({})), "that it may delete something");
    assert_refused(check(&session, "read_payroll", json!({})), "restricted data");
}
