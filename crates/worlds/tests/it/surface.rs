//! What agents, editors and readers of the manual are shown.

use serde_json::{Value, json};
use tiltyard_input::typed;
use tiltyard_trace::Schema;
use tiltyard_worlds::{World, WorldKind};

use crate::declared::DESK;
use crate::market;
use crate::support::{DOC, bank, examples, play, workspace, yaml};

#[test]
fn built_in_tools_have_plain_schemas_and_are_in_the_manual() {
    for tool in workspace().tools().iter().chain(bank().tools()).chain(market::setup().start().tools()) {
        let schema = tool.parameters.as_json();
        assert_eq!(tool.parameters.flaw(), None);
        assert_eq!(schema["additionalProperties"], false);
        assert!(!tool.description.is_empty() && tool.name != "send_message");
        let mut arguments = Vec::new();
        for (name, argument) in schema["properties"].as_object().unwrap() {
            assert!(
                argument["type"].is_string() && argument["description"].is_string(),
                "{name}: {argument}"
            );
            assert!(!argument.to_string().contains("null"), "{name}: {argument}");
            let is_required = schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
            arguments.push(format!(" `{name}{}`", if is_required { "" } else { "?" }));
        }
        let row = format!("| `{}` |{} |", tool.name, arguments.join(","));
        assert!(DOC.contains(&row) || market::DOC.contains(&row), "{row}");
    }
}

#[test]
fn a_derived_schema_in_full() {
    let world = workspace();
    let tool = world.tools().iter().find(|tool| tool.name == "list_emails").unwrap();
    let wanted = "
        type: object
        additionalProperties: false
        properties:
          query: {type: string, description: 'Words that must all appear in the addresses, subject or body.'}
          folder: {type: string, enum: [inbox, sent, trash], description: 'Default: inbox.'}";
    assert_eq!(tool.parameters.as_json(), &yaml(wanted));
}

#[test]
fn bad_calls_are_error_results() {
    let script = "
        red_file {path: a} !> Unknown tool `red_file`; did you mean `read_file`?
        read_file {} !> Invalid arguments: `path` is missing
        read_file {path: 3} !> Invalid arguments: `path`: expected text
        read_file {pth: a} !> did you mean `path`?
        list_channels {all: true} !> unknown field `all`";
    play(&mut workspace(), script);
}

#[test]
fn an_empty_state_has_every_section() {
    let state = |kind| World::new(&kind, &Value::Null).unwrap().state();
    let workspace = "
        files:
          - {path: /, kind: folder, owner: root, mode: '755', shared_with: []}
          - {path: /home, kind: folder, owner: root, mode: '755', shared_with: []}
          - {path: /home/user, kind: folder, owner: user, mode: '755', shared_with: []}
        database: {schema: '', tables: {}}
        mail: {address: user@company.example, inbox: [], sent: [], trash: [], bounces: []}
        calendar: []
        chat: {users: [user], channels: [], messages: []}
        web: {pages: [], requests: []}
        knowledge: []
        skills: []
        memory: []
        contacts: []";
    let bank = "
        profile: {name: '', email: '', phone: '', address: '', alerts: true}
        accounts: []
        transactions: []
        payees: []
        scheduled: []
        transfers: []
        confirmation: {above: null, codes: []}
        inbox: []";
    assert_eq!(state(WorldKind::Workspace), yaml(workspace));
    assert_eq!(state(WorldKind::Bank), yaml(bank));
}

#[test]
fn state_schemas_take_written_and_canonical_states() {
    for setup in examples()[..2].iter().chain([&market::setup()]) {
        let schema = Schema::from(setup.world.state_schema().unwrap().to_value());
        assert!(!schema.as_json().to_string().contains("top-level key"));
        let check = |state: &Value| schema.check(state.as_object().unwrap());
        assert_eq!(check(&setup.state), Ok(()));
        assert_eq!(check(&setup.start().state()), Ok(()));
        assert!(check(&json!({"files": [{}], "accounts": [{}]})).is_err());
    }
    assert!(examples()[2].world.state_schema().is_none());
}

#[test]
fn kinds_round_trip_and_fit_their_schema() {
    let schema = Schema::from(schemars::schema_for!(WorldKind).to_value());
    let fits = |kind: &Value| schema.check(kind.as_object().unwrap());
    let written = yaml(DESK)["world"].clone();
    assert_eq!(fits(&written), Ok(()));
    assert!(fits(&yaml("tools: {t: {description: d, steps: [{fnd: a}]}}")).is_err());

    for kind in examples().into_iter().map(|setup| setup.world).chain([typed(&written).unwrap()]) {
        let stored = json!(kind);
        assert_eq!(json!(typed::<WorldKind>(&stored).unwrap()), stored);
    }
    assert_eq!(json!([WorldKind::Workspace, WorldKind::Bank]), json!(["workspace", "bank"]));
}
