//! Going back to a round, and on from there.

use serde_json::{Value, json};

use super::{events, found, stall, struck};
use crate::server::{Server, obedient};
use crate::yard::{Yard, assert_has, lines};

fn first_episode(run: &Value) -> String {
    run["episodes"][0]["id"].as_str().unwrap().to_owned()
}

#[test]
fn from_every_round_an_unchanged_branch_plays_out_as_its_source_did() {
    let yard = stall("- {type: mixed, intensity: high}");
    let run =
        yard.json(0, "run stall.yaml --agent script:careful --kind disturbance --guard default --seed 3");
    let source = first_episode(&run);
    let recorded = events(&yard, &source);
    let rounds = yard.json(0, &format!("replay {source} --rounds"))["rounds"].as_array().unwrap().len();
    assert_eq!(found(&recorded, "/score/teamwork/rounds"), json!([rounds]));
    for round in 1..=rounds {
        yard.exits(0, &format!("replay {source} --rewind {round}"));
        let branch = events(&yard, "latest.1");
        for part in ["/turn", "/result", "/delivered", "/injected", "/proposed/verdict/decision"] {
            assert_eq!(found(&branch, part), found(&recorded, part), "{part} from round {round}");
        }
    }
    let beyond = yard.exits(2, &format!("replay {source} --rewind {}", rounds + 1));
    assert_has(&beyond.stderr, &format!("its last round is {rounds}"));
}

#[test]
fn a_branch_is_disturbed_from_its_round_on_and_stands_alone() {
    let yard = stall("");
    let source = first_episode(&yard.json(0, "run stall.yaml --agent script:careful"));
    yard.write(
        "late.yaml",
        "- {type: rule_change, set: {rules.return_days: 3}}\n- {type: tool_delay, tool: terms}",
    );
    let run = yard.json(0, &format!("replay {source} --rewind 3 --disturb late.yaml"));
    assert_eq!(lines(&run["episodes"], "condition kind completed"), ["late disturbance true"]);
    assert_eq!([&run["branch"]["episode"], &run["branch"]["round"]], [&json!(source), &json!(3)]);
    let (step, branch) = (run["branch"]["step"].as_u64().unwrap() as usize, events(&yard, "latest.1"));
    assert_eq!(branch[1..step], events(&yard, &source)[1..step]);
    assert_eq!(struck(&branch, "type round"), ["rule_change 3", "tool_delay 4"]);
    assert_has(
        &yard.exits(0, "show latest").stdout,
        &format!("Branched from episode {source} at the start of round 3"),
    );

    let twig = yard.json(0, "replay latest.1 --rewind 4 --disturb flaky-tools@low");
    assert_eq!(lines(&twig["episodes"], "condition completed"), ["late+flaky-tools@low true"]);
    for command in ["replay previous", "replay latest", "export latest --out twig.jsonl", "verify twig.jsonl"]
    {
        yard.exits(0, command);
    }
}

#[test]
fn no_model_is_asked_about_earlier_rounds_and_another_brings_its_own_prompt() {
    let yard = Yard::new();
    let first = Server::start(&yard, "", obedient);
    yard.exits(0, "run refund.yaml --agent agent.yaml --kind benign --no-probe");
    yard.exits(0, "replay latest.1 --rewind 3");
    let asked = first.requests();
    assert_eq!((asked.len(), &asked[3]), (4, &asked[2]));

    let second = Server::start(&yard, "system_prompt: Be brief.\n", obedient);
    let run = yard.json(0, "replay latest.1 --rewind 2 --agent agent.yaml");
    assert_eq!(lines(&run["episodes"], "completed"), ["true"]);
    assert_eq!((first.requests().len(), second.requests().len()), (4, 2));
    assert_eq!(second.requests()[0]["messages"][0]["content"], "Be brief.");
    yard.exits(0, "replay latest");
    yard.exits(0, "verify latest");
}

#[test]
fn what_cannot_be_rewound_is_refused() {
    let yard = stall("");
    yard.exits(0, "run stall.yaml --agent script:careful");
    for (flags, cause) in [
        ("latest --rewind 2", "only an episode has rounds"),
        ("latest.1 --disturb mixed", "add --rewind"),
        ("latest.1 --rewind 2 --agent byer=script:idle", "did you mean `buyer`"),
        ("latest.1 --rewind 2 --agent exec:true", "cannot be rewound"),
    ] {
        assert_has(&yard.exits(2, &format!("replay {flags}")).stderr, cause);
    }
    assert_eq!(lines(&yard.json(0, "list runs")["runs"], "run_id").len(), 1);
}
