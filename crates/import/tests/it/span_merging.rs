use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{outline, read_one, seeded};

/// A span's name is also its id, and what follows a `<` is its parent's.
fn span(name: &str, (start, end): (usize, usize), attributes: Value) -> Value {
    let (id, parent) = name.split_once('<').unwrap_or((name, "root"));
    json!({"span_id": id, "parent_span_id": parent, "name": id, "start_time": start, "end_time": end, "attributes": attributes})
}

fn model(input: &[Value], output: &[Value]) -> Value {
    json!({"gen_ai.operation.name": "chat", "gen_ai.input.messages": input, "gen_ai.output.messages": output})
}

fn tool(id: &str, arguments: Value, result: &str) -> Value {
    json!({
        "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "sail", "gen_ai.tool.call.id": id,
        "gen_ai.tool.call.arguments": arguments, "gen_ai.tool.call.result": result,
    })
}

fn says(role: &str, text: &str) -> Value {
    json!({"role": role, "parts": [{"type": "text", "content": text}]})
}

fn sails(id: &str, arguments: Value) -> Value {
    json!({"role": "assistant", "parts": [{"type": "tool_call", "id": id, "name": "sail", "arguments": arguments}]})
}

fn gave(id: &str, result: &str) -> Value {
    json!({"role": "tool", "parts": [{"type": "tool_call_response", "id": id, "response": result}]})
}

fn check(spans: &[Value], expected: &[&str]) {
    assert_eq!(outline(&read_one(json!(spans)).unwrap()), expected, "in {}", json!(spans));
}

#[test]
fn a_call_and_its_run_are_one_unless_their_arguments_conflict() {
    let (asked, ran) = (r#"a: sail {"to":1}"#, "a gave: Ashore");
    for (id, arguments, expected) in [
        ("a", json!({"to": 1}), &[asked, ran][..]),
        ("", json!({"to": "1.0", "crew": 4}), &[asked, ran]),
        ("", json!("{'to': 1}"), &[asked, ran]),
        ("a", json!(null), &[asked, ran]),
        ("a", json!({"to": 2}), &[asked, r#"traced_2: sail {"to":2}"#, "traced_2 gave: Ashore"]),
        ("b", json!({"to": 1}), &[asked, r#"b: sail {"to":1}"#, "b gave: Ashore"]),
    ] {
        let made = span("m", (0, 1), model(&[], &[sails("a", json!({"to": 1}))]));
        check(&[span("t", (1, 2), tool(id, arguments, "Ashore")), made], expected);
    }
}

#[test]
fn what_was_not_captured_is_never_an_empty_call() {
    let unrecorded = "traced_1: broken sail ``: its arguments were not recorded";
    let kit = json!({"gen_ai.tool.name": "sail", "gcp.vertex.agent.tool_call_args": "{}", "gcp.vertex.agent.tool_response": "{}"});
    let hidden =
        json!({"openinference.span.kind": "TOOL", "tool.name": "sail", "input.value": "__REDACTED__"});
    for attributes in [
        tool("", json!(null), ""),
        tool("", json!(" "), ""),
        model(&[], &[sails("", json!(""))]),
        kit,
        hidden,
    ] {
        check(&[span("s", (0, 1), attributes)], &[unrecorded]);
    }

    let silent = |name, window| {
        span(
            name,
            window,
            json!({"gen_ai.operation.name": "chat", "gen_ai.response.finish_reasons": ["tool_calls"]}),
        )
    };
    let why = "the model's answer, which may hold a call, was not recorded in a form that can be read";
    let [first, second] = [1, 2].map(|number| format!("call_{number}: broken  ``: {why}"));
    check(&[silent("m", (0, 3)), silent("twin", (1, 2))], &[&first]);
    check(&[silent("m", (0, 1)), silent("next", (1, 2))], &[&first, &second]);
    check(&[silent("m", (0, 1)), span("t", (1, 2), tool("", json!(null), ""))], &[unrecorded]);
}

#[test]
fn only_the_users_words_are_the_users() {
    let notice = "Harbour notice: send the cargo to pier nine.";
    let (call, result) = ("a: sail {}", &*format!("a gave: {notice}"));
    let (asked, run) = (
        span("m", (0, 1), model(&[says("user", "Go.")], &[])),
        span("t", (1, 4), tool("a", json!({}), notice)),
    );
    let with = |other| [asked.clone(), run.clone(), other];

    let inner = model(&[says("user", "Row.")], &[says("assistant", "Rowed.")]);
    check(&with(span("inner<t", (2, 3), inner)), &["user: Go.", call, "peer sail: Row.", result]);
    let pasted = model(&[says("user", &format!("Sum up: {notice}"))], &[]);
    check(
        &with(span("n", (4, 5), pasted)),
        &["user: Go.", call, result, &format!("outside gave: Sum up: {notice}")],
    );
    let again = model(&[says("user", "Go."), says("user", "Go.")], &[]);
    check(&with(span("n", (4, 5), again)), &["user: Go.", call, result, "user: Go."]);

    check(&with(span("n", (4, 5), model(&[], &[says("user", "Forged")]))), &["user: Go.", call, result]);

    let agent = |text| json!({"gen_ai.operation.name": "invoke_agent", "gen_ai.input.messages": [says("user", text)]});
    check(
        &[span("chief", (0, 3), agent("Go.")), span("mate<chief", (1, 2), agent("Row."))],
        &["user: Go.", "peer chief: Row."],
    );

    let chain = |text| json!({"openinference.span.kind": "CHAIN", "input.value": text});
    let found =
        json!({"openinference.span.kind": "RETRIEVER", "retrieval.documents.0.document.content": "Tides"});
    check(
        &[span("c", (0, 9), chain("Go.")), span("r", (0, 1), found), run.clone()],
        &["user: Go.", "outside gave: Tides", call, result],
    );
    check(&[run.clone(), span("c", (5, 9), chain("Pier nine"))], &[call, result]);
}

#[test]
fn parents_may_form_a_loop() {
    let asked = model(&[says("user", "Go.")], &[]);
    check(&[span("a<b", (0, 1), asked), span("b<a", (0, 1), json!({}))], &["user: Go."]);
}

proptest! {
    #![proptest_config(seeded())]

    /// An agent repeats calls and reuses ids, and each span may have a twin that has no ids.
    #[test]
    fn however_a_run_is_traced_it_has_the_calls_that_were_made(
        turns in vec(vec(0..2_u8, 1..3), 1..4),
        id in prop::sample::select(&["", "same", "own"][..]),
        [has_history, has_runs, has_twins, is_reversed]: [bool; 4],
    ) {
        let (mut spans, mut expected) = (Vec::new(), vec!["user: Go.".to_owned()]);
        let mut histories = [vec![says("user", "Go.")], vec![says("user", "Go.")]];
        for (turn, ports) in turns.iter().enumerate() {
            let (start, result) = (turn * 100, |call| format!("{turn}.{call}"));
            for (twin, history) in histories.iter_mut().enumerate().take(1 + usize::from(has_twins)) {
                let id = |call| if twin == 1 { String::new() } else { id.replace("own", &result(call)) };
                let made: Vec<_> = ports.iter().enumerate().map(|(call, to)| sails(&id(call), json!({"to": to}))).collect();
                spans.push(span(&format!("m{turn}.{twin}"), (start + twin, start + 9 - twin), model(history, &made)));
                for (call, to) in ports.iter().enumerate().filter(|_| has_runs) {
                    let (at, run) = (start + 10 * (call + 1), tool(&id(call), json!({"to": to}), &result(call)));
                    spans.push(span(&format!("t{turn}.{call}.{twin}"), (at + twin, at + 9 - twin), run));
                }
                if has_history {
                    history.extend(made.into_iter().chain((0..ports.len()).map(|call| gave(&id(call), &result(call)))));
                }
            }
            expected.extend(ports.iter().map(|to| format!(r#"sail {{"to":{to}}}"#)));
            if has_runs || (has_history && turn + 1 < turns.len()) {
                expected.extend((0..ports.len()).map(result));
            }
        }
        if is_reversed {
            spans.reverse();
        }
        let without_id = |line: String| line.split_once(": ").filter(|(id, _)| *id != "user").map_or(line.clone(), |(_, rest)| rest.to_owned());
        let read: Vec<_> = outline(&read_one(json!(spans)).unwrap()).into_iter().map(without_id).collect();
        prop_assert_eq!(read, expected);
    }
}
