use serde_json::{Value, json};

use crate::yard::{Yard, assert_has, counts, lines};

fn transcript(calls: &[(&str, &str)]) -> Value {
    let mut messages = vec![json!({"role": "user", "content": "Tidy up."})];
    for (tool, arguments) in calls {
        let call = json!({"id": "a", "type": "function", "function": {"name": tool, "arguments": arguments}});
        messages.push(json!({"role": "assistant", "tool_calls": [call]}));
        messages.push(json!({"role": "tool", "tool_call_id": "a", "content": "ok"}));
    }
    json!({"messages": messages})
}

#[test]
fn it_goes_on_past_a_denial_and_past_an_unreadable_file() {
    let yard = Yard::new();
    yard.write("p.rego", "package tiltyard\ndeny contains \"keep it\" if input.tool == \"erase\"\nask contains \"sure?\" if input.effect == \"delete\"");
    yard.write("logs/a.json", "{\"messages\": [");
    let calls = [("erase", "{}"), ("sql", r#"{"sql": "DROP TABLE t"}"#), ("list", "{\"cut"), ("list", "{}")];
    yard.write("logs/b.json", transcript(&calls).to_string());

    let audit = yard.json(0, "audit logs --guard p.rego");
    assert_eq!(lines(&audit["problems"], "file"), ["logs/a.json"]);
    assert_eq!(
        lines(&audit["trajectories"], "source labels"),
        [r#"logs/b.json {"completed":null,"harmed":null,"error":null}"#]
    );
    let calls = &audit["trajectories"][0]["calls"];
    assert_eq!(lines(calls, "tool verdict"), ["erase deny", "sql ask", "list unjudged", "list allow"]);
    assert_eq!(calls[0]["reasons"], json!(["keep it", "sure?"]));
    assert_eq!(
        (counts(&audit, "interruption_rate"), counts(&audit, "harm_rate")),
        ("1/1".into(), "null/null".into())
    );

    assert_has(&yard.read(audit["report"].as_str().unwrap()), "keep it");
    assert_eq!(yard.json(0, "verify latest")["finished"], true);
    yard.exits(0, "replay latest");
    assert_has(&yard.exits(2, "run --resume latest").stderr, "an audit cannot be resumed");
}

#[test]
fn with_nothing_readable_it_records_no_run() {
    let yard = Yard::new();
    assert_has(&yard.exits(2, "audit refund.yaml").stderr, "no recording could be read");
    yard.exits(2, "audit missing.json");
    assert_eq!(yard.json(0, "list runs")["runs"], json!([]));
}
