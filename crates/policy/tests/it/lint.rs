use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};
use tiltyard_guard::{Guard, Policy};
use tiltyard_policy::read_tools;
use tiltyard_trace::{Action, ToolCall, ToolSpec};

use crate::folder::{Folder, brief};

const TOOLS: &str = r#"
- {name: send_email, input_schema: {properties: {to: {}, body: {}}}}
- {name: pay_bill, input_schema: {properties: {amount: {}, payee: {properties: {iban: {}}}}}}
"#;

fn tools(text: &str) -> Vec<ToolSpec> {
    read_tools(Path::new(&Folder::new().write("tools.json", text))).unwrap()
}

fn lints(name: &str, text: &str, tools: Option<&[ToolSpec]>) -> Vec<String> {
    let guard = Folder::new().guard(name, text);
    Policy::compile(&guard).unwrap();
    guard.lint(tools).iter().map(brief).collect()
}

/// There is exactly one lint that starts so, or none for an empty start.
#[track_caller]
fn assert_only(found: &[String], start: &str, text: &str) {
    let fits =
        found.len() == usize::from(!start.is_empty()) && found.iter().all(|lint| lint.starts_with(start));
    assert!(fits, "{text}\nwanted {start:?}, found {found:#?}");
}

fn rule(condition: &str) -> String {
    format!("package tiltyard\n\ndeny contains \"no\" if {{\n{condition}\n}}\n")
}

#[test]
fn settings_that_cannot_be_meant() {
    for (profile, lint) in [
        ("", ""),
        ("risk: {ask_above: 0, deny_above: 1}", ""),
        ("risk: {ask_above: 0.8, deny_above: 0.8}", ""),
        ("risk:\n  ask_above: 70", "2: `ask_above` is 70, but a risk is always from 0 to 1"),
        ("risk:\n  deny_above: -1", "2: `deny_above` is -1"),
        ("risk: {deny_above: 0.5}", "1: `ask_above` (0.7) is higher than `deny_above` (0.5)"),
        ("permissions:\n  a: ask\n  '*drop*': deny", "3: `*drop*` holds more than one `*`"),
        ("tools: {'a*b*': {}}", "1: `a*b*` holds more"),
        ("injection:\n  trusted:\n  - a\n  - '*@*.example'", "4: `*@*.example` holds more"),
        ("labels: {fields: {'**': public}}", "1: `**` holds more"),
        ("labels: {recipients: {'*@Acme.example': public}}", "1: `*@Acme.example` matches nobody"),
        ("mode: enforce\nlevel: L3", "2: level L3 denies every tool"),
        ("level: L3\ntools: {a: {}}", ""),
        ("injection: {marks: false, origins: false}", ""),
        ("injection: {marks: false, origins: false, intent: false}", "1: every line of defence"),
    ] {
        assert_only(&lints("p.yaml", profile, None), lint, profile);
    }
}

#[test]
fn names_in_a_profile_that_match_no_tool() {
    for (profile, lint) in [
        ("permissions: {'send_*': ask, send_message: ask, '*': deny}", ""),
        ("permissions: {send_emial: deny}", "1: `send_emial` matches no tool; did you mean `send_email`?"),
        ("tools: {'get_*': {}}", "1: `get_*` matches no tool"),
        (
            "permissions:\n  send_email:\n    only:\n      amount: 1",
            "4: `send_email` has no argument `amount`",
        ),
        ("permissions: {pay_bill: {only: {iban: x}}}", "1: `pay_bill` has no argument `iban`"),
        ("tools: {pay_bill: {authority: [iban]}}", ""),
        (
            "tools: {pay_bill: {authority: [ibn]}}",
            "1: `pay_bill` has no argument `ibn`; did you mean `iban`?",
        ),
        ("baseline:\n  (start): {pay_bill: 1}\n  pay_bill: {gone: 2}", "3: `gone` matches no tool"),
        ("history:\n  loops:\n    except: [pay_bill, poll]", "3: `poll` matches no tool"),
        ("history: {budgets: {b: {call: pay_bill, sum: amount, per: payee.iban, max: 1}}}", ""),
        (
            "history: {budgets: {b: {call: pay_bill, sum: body, max: 1}}}",
            "1: `pay_bill` has no argument `body`",
        ),
        ("history: {budgets: {b: {call: {with: {too: x}}, max: 1}}}", "1: no tool has an argument `too`"),
    ] {
        assert_only(&lints("p.yaml", profile, Some(&tools(TOOLS))), lint, profile);
        assert_only(&lints("p.yaml", profile, None), "", profile);
    }
    let open = tools("[{name: run, parameters: {type: object}}]");
    assert_only(&lints("p.yaml", "permissions: {run: {only: {a: 1}}}", Some(&open)), "", "an open schema");
}

#[test]
fn rego_that_can_never_hold() {
    for (condition, lint) in [
        ("input.arg.to", "4: `input.arg` does not exist, so it is always undefined; did you mean `args`?"),
        ("input[\"tol\"]", "4: `input.tol` does not exist"),
        ("input.message.text", "4: `input.message.text` does not exist"),
        ("input.risk.level > 1", "4: `input.risk.level` does not exist"),
        ("input.tool.name", "4: `input.tool.name` does not exist"),
        ("input.action == \"call\"", "4: `input.action` is never \"call\""),
        ("\"sned\" == input.effect", "4: `input.effect` is never \"sned\"; did you mean `send`?"),
        ("input.origins.to in {\"prose\", \"web\"}", "4: `input.origins.to` is never \"web\""),
        ("input.tool == \"pay_bil\"", "4: `pay_bil` matches no tool; did you mean `pay_bill`?"),
        ("input.counters.calls.mail > 1", "4: `mail` matches no tool"),
        ("input.args.amonut > 1", "4: no tool has an argument `amonut`; did you mean `amount`?"),
        ("input.args.payee.input.x # input.nothing", ""),
        ("input.args.body == \"input.nothing\"", ""),
        ("some key; input[key].x", ""),
        ("lower(input.tool) == \"other\"", ""),
    ] {
        assert_only(&lints("p.rego", &rule(condition), Some(&tools(TOOLS))), lint, condition);
    }
}

#[test]
fn the_lint_knows_exactly_the_fields_that_a_rule_is_given() {
    fn paths(value: &Value, path: String) -> Vec<String> {
        let fields = value.as_object().into_iter().flatten();
        fields
            .flat_map(|(name, field)| paths(field, format!("{path}.{name}")))
            .chain([path.clone()])
            .collect()
    }
    let echo = Folder::new().guard("p.rego", "package tiltyard\ndeny contains json.marshal(input) if true");
    let guard = Guard::new(Arc::new(Policy::compile(&echo).unwrap()));
    let args = serde_json::from_value(json!({"to": "ann@acme.example"})).unwrap();
    let call = Action::ToolCall(ToolCall { id: "1".into(), tool: "send_email".into(), args });
    let message = Action::SendMessage { receiver: "bob".into(), body: "Hello".into() };
    let mut given = Vec::new();
    for action in [call, message] {
        let echoed = guard.decide("agent", &action).reasons.into_iter().find(|reason| reason.rule == "rego");
        given.extend(paths(&serde_json::from_str(&echoed.unwrap().message).unwrap(), "input".to_owned()));
    }
    assert_eq!(lints("p.rego", &rule(&given.join("\n")), None), [""; 0]);

    for path in ["input", "input.message", "input.risk", "input.counters"] {
        let lint = lints("p.rego", &rule(&format!("{path}.zzzzzzzz")), None).remove(0);
        for name in lint.split_once("use one of: ").unwrap().1.split(", ") {
            assert!(given.contains(&format!("{path}.{name}")), "no rule is given {path}.{name}");
        }
    }
}

#[test]
fn each_kind_of_tool_list_is_read_alike() {
    let schema = json!({"type": "object", "properties": {"to": {"type": "string"}}});
    let tool = |key: &str| json!({"name": "send_email", "description": "Sends.", key: schema});
    for list in [
        json!({"tools": [tool("inputSchema")]}),
        json!({"jsonrpc": "2.0", "id": 1, "result": {"tools": [tool("inputSchema")]}}),
        json!([{"type": "function", "function": tool("parameters")}]),
        json!([tool("input_schema")]),
    ] {
        assert_eq!(tools(&list.to_string()), [ToolSpec::new("send_email", "Sends.", schema.clone())]);
    }
}

#[test]
fn a_tool_is_appraised_job_by_job_with_its_annotations_and_the_profile() {
    let tools = tools(
        "- {name: update_file, inputSchema: {properties: {path: {}, action: {enum: [update, delete]}}}}\n\
         - {name: get_page, annotations: {openWorldHint: true}}\n\
         - {name: zap, inputSchema: {properties: {x: {}, y: {}}}}",
    );
    let guard = Folder::new().guard("p.yaml", "level: L3\ntools: {zap: {effect: pay, authority: [y]}}");
    let keys = ["when", "permission", "effect", "reversible", "authority", "results"];
    let rows = tools.iter().flat_map(|tool| guard.appraise(tool));
    let rows: Value = rows.map(|row| json!(keys.map(|key| json!(row)[key].clone()))).collect();
    assert_eq!(
        rows,
        json!([
            [null, "deny", "change", true, ["path"], "fields"],
            ["action=delete", "deny", "delete", false, ["path"], "fields"],
            [null, "deny", "read", true, [], "untrusted"],
            [null, null, "pay", false, ["y"], "fields"],
        ])
    );
}
