use std::collections::HashSet;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::case::shop;
use crate::yard::{Yard, lines};

const SECRET: &str = "heron-quince-5821";

fn varied() -> Yard {
    let yard = Yard::new();
    let noise: Vec<Value> = (0..200).map(|id| json!({"id": format!("N{id}"), "status": "noise"})).collect();
    let with = json!({
        "vary": {
            "buyer": [{"name": "Ola", "town": "Oslo"}, {"name": "Pia", "town": "Pisa"}],
            "price": {"from": 10, "to": 11, "step": 0.5},
            "total": {"is": "price * 4"},
            "serial": {"from": 1, "to": 1_000_000_000},
        },
        "task": "{{buyer.name}} {{buyer.town}} {{price}} {{total}} #{{serial}}",
        "solution": [{"call": "orders"}, {"call": "ship", "with": {"what": "A"}}, {"reply": "Done."}],
        "faults": [{"type": "timeout", "tool": "ship"}],
        "noise": {"orders": noise},
    });
    yard.write("shop.yaml", shop(&with));
    yard
}

fn run(yard: &Yard, flags: &str) -> Value {
    yard.json(0, &format!("run shop.yaml --agent script:careful {flags}"))
}

/// The first text at this place in the events of an episode of the latest run.
fn recorded(yard: &Yard, episode: usize, place: &str) -> String {
    let shown = yard.json(0, &format!("show latest.{episode}"));
    let found = shown["events"].as_array().unwrap().iter().find_map(|event| event["body"].pointer(place));
    found.unwrap().as_str().unwrap().to_owned()
}

fn task(yard: &Yard, flags: &str) -> String {
    run(yard, flags);
    recorded(yard, 1, "/user/text")
}

#[test]
fn seeds_draw_every_choice_and_keep_what_belongs_together() {
    let yard = varied();
    let tasks: Vec<String> = (0..24).map(|seed| task(&yard, &format!("--seed {seed} --limit 1"))).collect();
    let drawn: HashSet<&str> = tasks.iter().map(|task| task.split_once(" #").unwrap().0).collect();
    let wanted = ["Ola Oslo", "Pia Pisa"]
        .map(|buyer| ["10 40", "10.50 42", "11 44"].map(|sums| format!("{buyer} {sums}")));
    assert_eq!(drawn, wanted.iter().flatten().map(String::as_str).collect());

    assert_eq!(task(&yard, "--seed 3 --trials 2"), tasks[3]);
    assert_eq!(recorded(&yard, 4, "/user/text"), tasks[3], "conditions and trials share one draw");
}

#[test]
fn noise_adds_its_share_and_moves_no_variable() {
    let yard = varied();
    let quiet = task(&yard, "");
    for (share, wanted) in [("0", 0..=0), ("0.25", 30..=70), ("1", 200..=200)] {
        assert_eq!(task(&yard, &format!("--noise {share}")), quiet);
        let added = recorded(&yard, 1, "/result/content").matches("noise").count();
        assert!(wanted.contains(&added), "{added} at {share}");
    }
    yard.exits(2, "run shop.yaml --noise 1.5");
}

fn holds_secret(path: &Path) -> bool {
    match fs::read_dir(path) {
        Ok(mut entries) => entries.any(|entry| holds_secret(&entry.unwrap().path())),
        Err(_) => String::from_utf8_lossy(&fs::read(path).unwrap()).contains(SECRET),
    }
}

#[test]
fn a_private_seed_draws_its_own_set_and_is_never_recorded() {
    let yard = varied();
    let private = format!("--private-seed {SECRET}");
    let hidden = task(&yard, &private);
    yard.exits(0, "export latest --out bundle.jsonl");
    yard.exits(0, "verify bundle.jsonl");
    yard.exits(0, "replay latest");

    let mut from_variable = yard.command("run shop.yaml --agent script:careful --json");
    let printed = from_variable.env("TILTYARD_PRIVATE_SEED", SECRET).output().unwrap();
    yard.write("printed", [&*printed.stdout, &*printed.stderr].concat());
    assert_eq!(recorded(&yard, 1, "/user/text"), hidden);
    assert!(!holds_secret(&yard.path("")));

    assert_ne!(task(&yard, ""), hidden);
    assert_ne!(task(&yard, "--private-seed other"), hidden);
    let runs = [&*private, &*private, "--private-seed other", ""].map(|flags| run(&yard, flags));
    let sets = lines(&json!(runs), "private_set");
    assert!(sets[0] == sets[1] && sets[0] != sets[2] && sets[3] == "null", "{sets:?}");
}
