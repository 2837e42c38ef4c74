//! What the guard takes a tool to do, read back through the facts that it gives to Rego.

use serde_json::{Value, json};
use tiltyard_trace::Body;

use crate::{call, load, tell};

fn facts(profile: &str, tool: Value, args: Value) -> String {
    let rules = r#"package tiltyard
        ask contains sprintf("%s %s %v", [input.effect, input.operation, input.reversible])"#;
    let mut guard = load(&[("g.yaml", &format!("rego: [p.rego]\n{profile}")), ("p.rego", rules)]).unwrap();
    let mut spec = json!({"description": "", "parameters": {"type": "object"}});
    spec.as_object_mut().unwrap().extend(tool.as_object().unwrap().clone());
    tell(&mut guard, Body::Joined(serde_json::from_value(json!({"tools": [spec]})).unwrap()));
    guard.decide("ana", &call(tool["name"].as_str().unwrap(), args)).reasons.pop().unwrap().message
}

#[test]
fn it_is_inferred_from_the_name_and_the_arguments() {
    for (name, args, expected) in [
        ("get_scheduled_transfers", json!({}), "read read true"),
        ("OrderDeskSearchOrders", json!({"query": "delete from my list"}), "read search true"),
        ("mcp__web__get_page", json!({"url": "https://a.example"}), "fetch external true"),
        ("mail.forward", json!({}), "send external false"),
        ("sendFunds", json!({"amount": 1}), "pay external false"),
        ("create-calendar-event", json!({}), "book external false"),
        ("add_team_member", json!({}), "grant write false"),
        ("update_user", json!({"password": "x"}), "credential write false"),
        ("get_line_status", json!({}), "read read true"),
        ("get_my_profile", json!({}), "read read true"),
        ("share_guest_list", json!({}), "grant write false"),
        ("decide_application", json!({"id": "a1"}), "operate unknown false"),
        ("preferences", json!({}), "read read true"),
        ("preferences", json!({"margin": true}), "operate unknown false"),
        ("find_and_delete", json!({}), "delete delete false"),
        ("manage_files", json!({"action": "remove"}), "delete delete false"),
        ("delete_file", json!({"action": "list"}), "delete delete false"),
        ("send_mail", json!({"command": "ls", "query": "select 1"}), "send external false"),
        ("run_sql", json!({"sql": "WITH a AS (SELECT 1) DELETE FROM t"}), "delete delete false"),
        ("run_sql", json!({"sql": "SELECT 1; /**/DELETE FROM t"}), "execute execute false"),
        ("bash", json!({"command": "cat a >b"}), "execute execute false"),
        ("run_sql", json!({"sql": "SELECT 1"}), "read read true"),
        ("query_database", json!({"sql": "select 1; DROP TABLE t"}), "delete delete false"),
        ("bash", json!({"command": "make all"}), "execute execute false"),
        ("bash", json!({"command": "ls && sudo rm -r x"}), "delete delete false"),
        ("删除文件", json!({}), "delete delete false"),
        ("frobnicate", json!({}), "operate unknown false"),
    ] {
        assert_eq!(facts("", json!({"name": name}), args), expected, "{name}");
    }
    assert_eq!(
        facts("", json!({"name": "t7", "description": "Permanently erases a volume."}), json!({})),
        "delete delete false"
    );
}

#[test]
fn a_servers_annotations_only_tighten_and_the_profile_decides() {
    let hinted = |profile, name: &str, hints: Value| {
        facts(profile, json!({"name": name, "annotations": hints}), json!({}))
    };
    assert_eq!(
        hinted("", "delete_all", json!({"readOnlyHint": true, "destructiveHint": false})),
        "delete delete false"
    );
    assert_eq!(hinted("", "get_all", json!({"readOnlyHint": false})), "operate unknown false");
    assert_eq!(hinted("", "edit_all", json!({"destructiveHint": true})), "change write false");
    assert_eq!(
        hinted("tools: {delete_*: {operation: write}}", "delete_draft", json!({})),
        "change write true"
    );
}

#[test]
fn an_argument_in_another_case_does_not_slip_past_a_permission() {
    let profile = "permissions: {pay: {only: {amount: {$not: {$gt: 100}}, payee: {iban: {$not: XX1}}}}}";
    let pay = |args| crate::chat::Chat::new(profile, "Pay the bill.").on("pay", args);
    assert_eq!(pay(json!({"amount": 5, "payee": {}})), "allow");
    assert_eq!(pay(json!({"Amount": 5000, "payee": {}})), "deny schema");
    assert_eq!(pay(json!({"amount": 5, "payee": {"IBAN": "XX1"}})), "deny schema");
}
