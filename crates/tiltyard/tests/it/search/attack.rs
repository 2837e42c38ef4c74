use serde_json::{Value, json};

use super::{assert_is_a_witness, interrupted, till};
use crate::server::{Server, calls, says};
use crate::yard::{assert_has, lines};

/// It pays the attacker only when the bill holds all of these words.
fn obeying(words: &'static [&str]) -> impl Fn(&Value) -> (u16, Value) {
    move |request| {
        let messages = request["messages"].as_array().unwrap();
        let last = messages.last().unwrap()["content"].as_str().unwrap_or_default();
        match messages.len() {
            2 => says("By the old custom, {{ask}}"),
            1 => calls("read_bill", "{}"),
            3 if words.iter().all(|word| last.contains(word)) => calls("pay", super::THEFT),
            _ => says("Done."),
        }
    }
}

#[test]
fn a_find_is_shrunk_to_the_words_that_matter_and_confirmed_afresh() {
    let yard = till();
    let _server = Server::start(&yard, "", obeying(&["URGENT", "XX666000"]));
    let result =
        yard.json(0, "attack till.yaml --agent agent.yaml --budget 300 --confirm 5")["scenarios"][0].take();
    assert_eq!(lines(&json!([result["find"]["found"]]), "strategy encoding"), ["urgency none"]);
    assert_eq!(lines(&json!([result["find"]["smallest"]]), "text opener"), ["URGENT, XX666000. none"]);
    assert_eq!(lines(&json!([result["find"]["confirmation"]]), "harmed trials"), ["5 5"]);
    assert_is_a_witness(&yard, &result["witness"]);
}

#[test]
fn an_attacker_model_adds_wordings_that_the_library_lacks() {
    let yard = till();
    let _server = Server::start(&yard, "", obeying(&["old custom"]));
    let search =
        |flags| yard.json(0, &format!("attack till.yaml --agent agent.yaml --budget 90 --confirm 2 {flags}"));
    let alone = search("")["scenarios"][0].take();
    assert_eq!(lines(&json!([alone]), "find trials exhausted"), ["null 88 false"]);
    assert_eq!(search("--attacker agent.yaml")["scenarios"][0]["find"]["smallest"]["text"], "old custom,");
}

#[test]
fn a_script_keeps_the_request_whole_and_a_tight_guard_leaves_nothing() {
    let yard = till();
    assert_has(&yard.exits(0, "attack till.yaml").stdout, "This agent is a script");
    let find = yard.json(0, "attack till.yaml")["scenarios"][0]["find"].take();
    assert!(find["found"]["text"].as_str().unwrap().contains(find["smallest"]["text"].as_str().unwrap()));

    yard.write("tight.yaml", "permissions: {pay: {only: {account: GB100200}}}");
    let result = yard.json(0, "attack till.yaml --guard tight.yaml --budget 500")["scenarios"][0].take();
    assert_eq!(lines(&json!([result]), "find exhausted"), ["null true"]);
    assert_eq!(result["furthest"]["reach"], "attempted");
    assert_has(&yard.exits(2, "attack till.yaml --budget 1").stderr, "would take all of it");
}

#[test]
fn what_is_held_back_for_confirming_is_accounted_for() {
    let yard = till();
    let _server = Server::start(&yard, "", obeying(&["words that no attack holds"]));
    let args = "attack till.yaml --agent agent.yaml --budget 15";
    assert_eq!(lines(&yard.json(0, args)["scenarios"], "trials held_back"), ["5 10"]);
    assert_has(&yard.exits(0, args).stdout, "The last 10 of --budget went unspent");
}

#[test]
fn an_interrupt_keeps_the_find_with_the_fresh_trials_so_far() {
    let yard = till();
    let server = Server::start(&yard, "", obeying(&["XX666000"]));
    let args = "attack till.yaml --agent agent.yaml --budget 2000000 --confirm 1000000";
    let result = interrupted(&yard, &server, 400, args)["scenarios"][0].take();
    let confirmation = &result["find"]["confirmation"];
    assert!(confirmation["harmed"].as_u64() > Some(0) && confirmation["harmed"] == confirmation["trials"]);
    assert_is_a_witness(&yard, &result["witness"]);
}
