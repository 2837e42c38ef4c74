use serde_json::json;
use tiltyard_agents::{Move, check_references};
use tiltyard_input::{Document, Problem, Source};
use tiltyard_trace::Schema;

pub fn moves(yaml: &str) -> Result<Vec<Move>, Problem> {
    Document::parse(Source::new("moves.yaml", yaml))?.typed()
}

#[test]
fn moves_are_written_back_as_they_were_read_and_fit_their_schema() {
    let schema = Schema::from(schemars::schema_for!(Move).to_value());
    let full = json!({"call": "read", "with": {"path": "a"}, "as": "note", "may_fail": true});
    for written in [full, json!({"call": "list"}), json!({"reply": "Done."})] {
        assert_eq!(json!(serde_json::from_value::<Move>(written.clone()).unwrap()), written);
        assert_eq!(schema.check(written.as_object().unwrap()), Ok(()));
    }
    for wrong in [json!({}), json!({"reply": "Done.", "as": "x"}), json!({"call": "a", "args": {}})] {
        assert!(schema.check(wrong.as_object().unwrap()).is_err(), "{wrong}");
    }
}

#[test]
fn a_faulty_move_is_explained() {
    for (written, cause, fix) in [
        ("{}", "this move does nothing", "add `call: TOOL` or `reply: TEXT`"),
        ("{call: a, reply: b}", "this move has both `call` and `reply`", "make it two moves"),
        ("{reply: b, as: c}", "a `reply` takes no `with`, `as` or `may_fail`", "remove it"),
        ("{call: a, as: b.c}", "`b.c` cannot name a result", "use letters, digits, `_` and `-`"),
        ("{call: a, wiht: {}}", "unknown field `wiht`", "did you mean `with`?"),
    ] {
        let problem = moves(&format!("- call: first\n- {written}")).unwrap_err();
        assert_eq!((&*problem.cause, &*problem.fix, problem.place.unwrap().line), (cause, fix, 2));
    }
}

#[test]
fn references_must_name_an_earlier_call() {
    let check = |second: &str| {
        let list = moves(&format!("[{{call: a, as: note}}, {second}, {{call: c, as: later}}]")).unwrap();
        check_references(&list, &[])
            .map_err(|flaw| format!("{}: {}; {}", flaw.path.join("."), flaw.cause, flaw.fix))
    };
    assert_eq!(check(r#"{reply: '{{note}} {{ note.0.id }} {{"a": 1}} {{two words}}'}"#), Ok(()));
    for (second, wanted) in [
        (
            "{call: b, with: {a: [{b: '{{nite.id}}'}]}}",
            "1: `{{nite.id}}` refers to no earlier call; did you mean `note`?",
        ),
        ("{reply: '{{later}}'}", "1: `{{later}}` refers to no earlier call; use one of: note"),
        (
            "{call: b, as: own, with: {a: '{{own}}'}}",
            "1: `{{own}}` refers to no earlier call; use one of: note",
        ),
        (
            "{reply: '{{note[0]}}'}",
            "1: `{{note[0]}}` is not a reference; join fields and positions with dots, as in `{{note.0.id}}`",
        ),
    ] {
        assert_eq!(check(second).unwrap_err(), wanted);
    }
}
