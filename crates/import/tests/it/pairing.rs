use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};
use tiltyard_trace::Message;

use crate::{call, read_one, seeded};

fn turn(calls: &[(&str, &str)]) -> Value {
    json!({"role": "assistant", "tool_calls": Value::from_iter(calls.iter().map(|&(id, tool)| call(id, tool)))})
}

fn result(id: &str, tool: &str) -> Value {
    json!({"role": "tool", "tool_call_id": id, "name": tool, "content": ""})
}

/// For each result, which call it answers, from 0. Checks on the way that no id or call is used twice.
fn answers(messages: &[Value]) -> Vec<Option<usize>> {
    let (mut calls, mut results) = (HashMap::new(), Vec::new());
    for message in read_one(json!(messages)).unwrap().messages {
        match message {
            Message::Agent(turn) => {
                for call in turn.calls {
                    let id = call.id().to_owned();
                    assert!(!id.is_empty() && !results.contains(&id));
                    assert_eq!(calls.insert(id, calls.len()), None);
                }
            }
            Message::Tool { call_id, .. } => {
                assert!(!results.contains(&call_id));
                results.push(call_id);
            }
            _ => {}
        }
    }
    results.iter().map(|id| calls.get(id).copied()).collect()
}

#[test]
fn a_result_goes_to_the_call_that_it_answers() {
    let user = json!({"role": "user", "content": "Never mind."});
    let (first, second) = (Some(0), Some(1));
    for (messages, expected) in [
        (vec![turn(&[("a", "f"), ("b", "f")]), result("b", "f"), result("a", "f")], [second, first]),
        (vec![turn(&[("a", "f")]), result("a", ""), turn(&[("a", "f")]), result("a", "")], [first, second]),
        (vec![turn(&[("a", "f"), ("a", "g")]), result("a", "g"), result("a", "f")], [second, first]),
        (vec![turn(&[("", "f"), ("", "g")]), result("", "g"), result("", "f")], [second, first]),
        (vec![turn(&[("", "f")]), turn(&[("", "f")]), result("", ""), result("x", "f")], [first, second]),
        (
            vec![turn(&[("a", "f")]), user, turn(&[("a", "f")]), result("a", ""), result("z", "")],
            [second, None],
        ),
        (vec![turn(&[("a", "f"), ("b", "f")]), result("a", "f"), result("a", "f")], [first, None]),
        (vec![result("a", "f"), turn(&[("a", "f")]), result("a", "f")], [None, first]),
        (vec![turn(&[("", "f"), ("call_1", "f")]), result("call_1", ""), result("", "g")], [second, None]),
    ] {
        assert_eq!(answers(&messages), expected, "in {messages:?}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn results_in_order_pair_in_order_whatever_the_ids(
        turns in vec(vec((select(&["", "a", "call_1", "call_2"][..]), select(&["f", "g"][..])), 1..4), 1..5),
        results_are_named: bool,
    ) {
        let mut messages = Vec::new();
        for calls in &turns {
            messages.push(turn(calls));
            messages.extend(calls.iter().map(|(id, tool)| result(id, if results_are_named { tool } else { "" })));
        }
        prop_assert_eq!(answers(&messages), (0..turns.concat().len()).map(Some).collect::<Vec<_>>());
    }
}
