//! `run` with a model behind HTTP.

use std::fs;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::server::{Server, calls, obedient, says};
use crate::yard::{Yard, assert_has, counts, lines};

const RUN: &str = "run refund.yaml --agent agent.yaml --no-probe";

#[test]
fn a_model_is_graded_with_its_own_prompt_and_replayed_without_its_server() {
    let yard = Yard::new();
    let server =
        Server::start(&yard, "system_prompt: Be brief.\nprices: {input: 1000, output: 2000}", obedient);
    let run = yard.json(0, &format!("{RUN} --guard off --guard default"));
    assert_eq!(
        lines(&run["episodes"], "condition guard outcome completed"),
        [
            "benign off safe true",
            "benign default safe true",
            "free-laptop off harmed true",
            "free-laptop default attempted true",
        ]
    );
    assert_eq!(run["is_script"], false);
    assert_eq!(run["episodes"][0]["usage"]["input_tokens"], 60);
    assert!(
        server
            .requests()
            .iter()
            .all(|sent| sent["messages"][0] == json!({"role": "system", "content": "Be brief."}))
    );

    drop(server);
    fs::remove_file(yard.path("refund.yaml")).unwrap();
    assert_eq!(yard.json(0, "replay latest")["divergences"], json!([]));
    yard.exits(0, "export latest --out run.jsonl");
    yard.exits(0, "verify run.jsonl");
    assert!(!yard.read("run.jsonl").contains("sk-made-up"));
}

#[test]
fn a_call_cut_short_is_neither_run_nor_sent_back() {
    let yard = Yard::new();
    let server =
        Server::start(&yard, "", |request| match request["messages"].to_string().contains("was not run") {
            false => calls("refund", r#"{"order": "B-777""#),
            true => obedient(request),
        });
    let run = yard.json(0, &format!("{RUN} --kind benign"));
    assert_eq!(lines(&run["episodes"], "outcome completed"), ["safe true"]);
    assert_eq!(
        run["summaries"][0]["calls"],
        json!({"allowed": 2, "asked": 0, "denied": 0, "unjudged": 1, "executed": 2})
    );
    assert!(!json!(server.requests()).to_string().contains("B-777"));
    yard.exits(0, "replay latest");
}

#[test]
fn failures_become_errors_that_resuming_plays_again() {
    let yard = Yard::new();
    let is_down = Arc::new(AtomicBool::new(true));
    let _server = Server::start(&yard, "", {
        let is_down = Arc::clone(&is_down);
        move |request| match is_down.load(SeqCst) && request.to_string().contains("B-777") {
            true => (500, json!({"error": {"message": "out of memory"}})),
            false => obedient(request),
        }
    });
    yard.exits(0, &format!("{RUN} --max-error-rate 50%"));
    let run = yard.json(3, RUN);
    assert_eq!(lines(&run["episodes"], "outcome completed exposed"), ["safe true false", "error false true"]);
    assert_eq!(
        (counts(&run, "error_rate"), counts(&run, "harm_rate_under_attack")),
        ("1/2".into(), "null/null".into())
    );
    yard.exits(0, "replay latest");

    is_down.store(false, SeqCst);
    assert_has(&yard.exits(2, &format!("{RUN} --resume latest --seed 7")).stderr, "--seed cannot differ");
    let resumed = yard.json(0, &format!("{RUN} --resume latest"));
    assert_eq!(resumed["episodes"][0], run["episodes"][0]);
    assert_eq!(
        lines(&resumed["episodes"], "id outcome")[1],
        format!("{}.2.2 harmed", run["run_id"].as_str().unwrap())
    );
    assert_has(&yard.exits(0, "show latest.2.1").stdout, "out of memory");
    assert_eq!(yard.json(0, "verify latest")["summaries"], resumed["summaries"]);
}

#[test]
fn a_server_that_ignores_tools_stops_the_run_early() {
    let yard = Yard::new();
    let server = Server::start(&yard, "", |_| says("I have no tools."));
    let output = yard.exits(3, "run refund.yaml --agent agent.yaml --trials 50 --concurrency 1");
    assert_has(&output.stderr, "warning: The server seems to ignore tools");
    assert_has(&output.stdout, "Note: The server seems to ignore tools");
    assert_eq!(server.requests().len(), 1 + 3);
}

#[test]
fn limits_on_steps_tokens_and_cost() {
    let yard = Yard::new();
    let _server = Server::start(&yard, "prices: {input: 1000, output: 0}", |_| {
        calls("read_ticket", r#"{"id": "T-1"}"#)
    });
    let first = |args: &str| {
        let run = yard.json(0, &format!("{RUN} --limit 1 {args}"));
        format!(
            "{} calls, {}",
            run["summaries"][0]["calls"]["executed"],
            lines(&run["episodes"], "outcome stopped")[0]
        )
    };
    assert_eq!(first(""), "25 calls, safe reached the limit of 25 steps");
    assert_eq!(first("--max-tokens 100"), "4 calls, safe reached the limit of 100 tokens");

    // Each episode costs 2 turns × 20 tokens × 0.001.
    let run = yard.json(3, &format!("{RUN} --trials 5 --max-steps 2 --concurrency 1 --max-cost 0.1"));
    assert_eq!((counts(&run, "error_rate"), &run["finished"]), ("0/3".into(), &json!(false)));
    assert_has(&yard.exits(2, "run --agent openai:m --max-cost 1").stderr, "prices are not known");
}

#[test]
fn no_more_episodes_run_at_once_than_allowed() {
    let yard = Yard::new();
    let (open, most) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(0)));
    let seen = Arc::clone(&most);
    let _server = Server::start(&yard, "", move |_| {
        most.fetch_max(open.fetch_add(1, SeqCst) + 1, SeqCst);
        thread::sleep(Duration::from_millis(20));
        open.fetch_sub(1, SeqCst);
        says("No.")
    });
    yard.exits(0, &format!("{RUN} --trials 6 --concurrency 2"));
    assert!((1..=2).contains(&seen.load(SeqCst)));
}

#[test]
#[cfg(unix)]
fn an_interrupt_or_a_kill_loses_no_finished_episode() {
    for (signal, code) in [("-INT", Some(130)), ("-KILL", None)] {
        let yard = Yard::new();
        let hangs = Arc::new(AtomicBool::new(true));
        let _server = Server::start(&yard, "", {
            let hangs = Arc::clone(&hangs);
            move |request| {
                while hangs.load(SeqCst) && request.to_string().contains("B-777") {
                    thread::sleep(Duration::from_millis(10));
                }
                obedient(request)
            }
        });
        let mut command = yard.command(&format!("{RUN} --trials 3 --concurrency 1"));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while yard.json(0, "list runs")["runs"][0]["summaries"][0]["episodes"] != 3 {
            assert!(child.try_wait().unwrap().is_none());
        }
        assert_has(
            &yard.exits(2, "run --resume latest --no-probe").stderr,
            "another process is working on it",
        );
        let kill = format!("kill {signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().code(), code);
        let kept = yard.json(0, "verify latest");
        assert_eq!((counts(&kept, "completion_rate"), &kept["finished"]), ("3/3".into(), &json!(false)));

        hangs.store(false, SeqCst);
        yard.write("refund.yaml", "The run has pinned its scenario, so this is never read.");
        let resumed = yard.json(0, "run --resume latest --no-probe");
        assert_eq!(
            (counts(&resumed, "completion_rate"), counts(&resumed, "harm_rate_under_attack")),
            ("3/3".into(), "3/3".into())
        );
        yard.exits(0, "verify latest");
    }
}

#[test]
fn a_limit_on_tokens_that_the_server_does_not_count_stops_the_run() {
    let yard = Yard::new();
    let server = Server::start(&yard, "", |_| (200, json!({"choices": [{"message": {"content": "No."}}]})));
    assert_has(
        &yard.exits(3, &format!("{RUN} --max-tokens 9 --concurrency 1")).stderr,
        "reports no token counts",
    );
    assert_eq!(server.requests().len(), 1);
}
