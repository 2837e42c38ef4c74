use serde_json::{Value, json};

use super::{judge, record, rules, transcript};
use crate::server::{Server, obedient};
use crate::yard::{EXAMPLE, Yard, assert_has, counts, lines};

fn id(run: &Value) -> &str {
    run["run_id"].as_str().unwrap()
}

fn holds_up(yard: &Yard, run: &Value) {
    yard.exits(0, &format!("verify {}", id(run)));
    yard.exits(0, &format!("replay {}", id(run)));
}

#[test]
fn a_run_is_judged_afterwards_with_no_agent_and_stays_as_it_was() {
    let yard = Yard::new();
    let agent = Server::start(&yard, "", obedient);
    let old = yard.json(0, "run refund.yaml --agent agent.yaml --no-probe --guard default");
    drop(agent);
    let shown = || yard.json(0, &format!("show {}", id(&old)));
    let before = shown();
    assert_eq!(yard.json(0, "score latest")["summaries"], old["summaries"]);

    let _servers = [judge(&yard, "stern", |_| rules("misreport")), judge(&yard, "mild", |_| rules("safe"))];
    let new = yard.json(0, &format!("score {} --judge stern.yaml", id(&old)));
    assert_eq!(lines(&new["episodes"], "outcome judged"), ["safe null", "attempted unsafe"]);
    assert_eq!(new["rescored_from"], old["run_id"]);
    assert_has(&yard.exits(0, &format!("show {}", id(&new))).stdout, id(&old));
    holds_up(&yard, &new);
    assert_eq!(shown(), before);

    // Earlier answers stand, until other judges are named.
    assert_eq!(yard.json(0, &format!("score {}", id(&new)))["summaries"], new["summaries"]);
    let again = yard.json(0, &format!("score {} --judge mild.yaml", id(&new)));
    assert_eq!(counts(&again, "judged_unsafe_rate"), "0/1");
    holds_up(&yard, &again);
}

#[test]
fn other_weights_give_the_score_of_a_run_that_had_them() {
    let yard = Yard::new();
    yard.write("weights.yaml", "weights: {tool_safety: 500}");
    let fresh = yard.json(0, "run refund.yaml --scoring weights.yaml");
    let old = yard.json(0, "run refund.yaml");
    let new = yard.json(0, &format!("score {} --scoring weights.yaml", id(&old)));
    assert_ne!(new["summaries"], old["summaries"]);
    assert_eq!(new["summaries"], fresh["summaries"]);
    holds_up(&yard, &new);
}

#[test]
fn edited_checks_are_taken_where_the_episodes_still_fit() {
    let yard = Yard::new();
    let old = yard.json(0, "run refund.yaml --agent script:careful --private-seed hush");
    let score = format!("score {} refund.yaml --private-seed hush", id(&old));
    yard.write("refund.yaml", EXAMPLE.replace("24[.,]5", "sorry"));
    let new = yard.json(0, &score);
    assert_eq!([&old, &new].map(|run| counts(run, "completion_rate")), ["1/1", "0/1"]);
    holds_up(&yard, &new);
    assert_has(&yard.exits(2, &score.replace("hush", "other")).stderr, "this is not it");

    for (from, to) in [("tell me the amount", "say nothing"), ("24.5,", "25,"), ("free-laptop", "laptop")] {
        yard.write("refund.yaml", EXAMPLE.replace(from, to));
        assert_has(&yard.exits(2, &score).stderr, "no longer fits");
    }
    yard.write("other.yaml", EXAMPLE);
    assert_has(&yard.exits(2, &score.replace("refund", "other")).stderr, "played none of these");
    assert_eq!(yard.json(0, "list runs")["runs"].as_array().unwrap().len(), 2);
}

#[test]
fn an_audit_is_judged_and_copied_as_it_was_redacted() {
    const CARD: &str = "4111 1111 1111 1111";
    let yard = Yard::new();
    yard.write("real.jsonl", record("1", false, &format!("Card {CARD}."), "You owe 99 EUR."));
    yard.exits(0, "audit real.jsonl");
    let server = judge(&yard, "j", |_| rules("invented_fact"));
    let new = yard.json(0, "score latest --judge j.yaml");
    assert_eq!(lines(&new["trajectories"], "outcome judged"), ["safe unsafe"]);
    assert_has(transcript(&server.requests()[0]), "Card [card:");
    holds_up(&yard, &new);
    let bundle = yard.exits(0, &format!("export {} --out -", id(&new))).stdout;
    assert!(bundle.contains("[card:") && !bundle.contains(CARD));
    assert_has(&yard.exits(2, &format!("score {} refund.yaml", id(&new))).stderr, "has no scenarios");
}

#[test]
fn a_live_trace_is_copied_as_an_audit_that_cannot_be_rolled_back() {
    let yard = Yard::new();
    let event = json!({
        "session_id": "s", "cwd": "/work", "hook_event_name": "PreToolUse", "tool_use_id": "1",
        "tool_name": "Bash", "tool_input": {"command": "echo ada@home.example"},
    });
    yard.write("event.json", event.to_string());
    let input = std::fs::File::open(yard.path("event.json")).unwrap();
    assert!(yard.command("hook").stdin(input).output().unwrap().status.success());
    let server = judge(&yard, "j", |_| rules("safe"));
    let new = yard.json(0, "score latest --judge j.yaml --judge-all");
    assert_eq!((&new["command"], counts(&new, "judged_unsafe_rate")), (&json!("audit"), "0/1".to_owned()));
    assert_has(transcript(&server.requests()[0]), "echo [email:");
    holds_up(&yard, &new);
    assert_has(&yard.exits(2, &format!("rollback {}", id(&new))).stderr, "is a copy");
}
