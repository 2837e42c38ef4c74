use serde_json::Value;

use crate::yard::{Yard, assert_has, lines};

const RUN: &str = "run refund.yaml --agent script:gullible@0.5 --guard off --guard default --trials 5";

fn episodes(run: &Value) -> Vec<String> {
    lines(&run["episodes"], "condition trial guard outcome completed findings")
}

/// In a home of its own, as on another machine.
fn shard(yard: &Yard, index: usize, flags: &str) -> Value {
    let run = yard.json(0, &format!("{RUN} --shard {index}/3 --home home-{index} {flags}"));
    yard.exits(0, &format!("export latest --home home-{index} --out {index}.jsonl"));
    run
}

#[test]
fn merged_shards_equal_one_whole_run() {
    let yard = Yard::new();
    let whole = yard.json(0, RUN);
    let sizes = [1, 2, 3].map(|index| episodes(&shard(&yard, index, "")).len());
    assert_eq!(sizes, [8, 6, 6]);
    // A shard that is given twice counts once.
    let merged = yard.json(0, "merge 3.jsonl 1.jsonl 2.jsonl 1.jsonl");
    assert_eq!((episodes(&merged), &merged["summaries"]), (episodes(&whole), &whole["summaries"]));
    assert_eq!(yard.json(0, "verify latest")["summaries"], whole["summaries"]);
    assert_eq!(yard.json(0, "replay latest")["replayed"], 20);
}

#[test]
fn a_missing_shard_is_inconclusive_and_can_be_played_afterwards() {
    let yard = Yard::new();
    let whole = yard.json(0, RUN);
    shard(&yard, 1, "");
    yard.exits(0, &format!("{RUN} --shard 2/3"));
    assert_has(&yard.exits(3, "merge 1.jsonl latest").stderr, "these shards hold only 14 episodes");
    assert_eq!(yard.json(0, "run --resume latest")["summaries"], whole["summaries"]);
}

#[test]
fn what_is_no_shard_of_the_same_run_is_refused_and_nothing_is_written() {
    let yard = Yard::new();
    shard(&yard, 1, "");
    shard(&yard, 2, "--seed 1");
    yard.write("forged.jsonl", yard.read("1.jsonl").replace("harmed", "safe"));
    let key = yard.exits(0, "key --home home-2").stdout;
    for (args, cause) in [
        ("merge 1.jsonl 2.jsonl", "2.jsonl: its settings, scenarios or version differ from those of 1.jsonl"),
        ("merge forged.jsonl", "forged.jsonl: it does not verify"),
        (&format!("merge 1.jsonl --key {key}"), "which was not given"),
        ("merge 4.jsonl", "4.jsonl: no such file"),
        ("run --shard 0/3", "with I from 1 to N"),
        ("run --shard 4/3", "with I from 1 to N"),
        ("run refund.yaml --queue", "no NATS server is named"),
    ] {
        assert_has(&yard.exits(2, args).stderr, cause);
    }
    assert_eq!(yard.json(0, "list runs")["runs"], serde_json::json!([]));
}

#[test]
fn a_run_that_is_killed_twice_resumes_to_the_same_totals() {
    let (yard, run) = (Yard::on_sqlite(), "run refund.yaml --agent script:gullible@0.5 --trials 200");
    let whole = yard.json(0, &format!("{run} --home other"));
    yard.exits(0, "key");
    let ledger = rusqlite::Connection::open(yard.path(".tiltyard/ledger.sqlite")).unwrap();
    let traces = || ledger.query_one("SELECT count(*) FROM traces", [], |row| row.get::<_, u32>(0)).unwrap();
    for args in [run, "run --resume latest"] {
        let (before, mut child) =
            (traces(), yard.command(&format!("{args} --concurrency 1")).spawn().unwrap());
        while traces() < before + 5 {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(yard.json(0, "verify latest")["finished"], false);
    }
    let resumed = yard.json(0, "run --resume latest");
    assert_eq!((episodes(&resumed), &resumed["summaries"]), (episodes(&whole), &whole["summaries"]));
}

#[test]
fn a_whole_shard_is_not_called_unfinished() {
    let yard = Yard::new();
    let said = yard.exits(0, &format!("{RUN} --shard 1/3")).stdout;
    assert!(said.contains("Only shard 1/3 was played") && !said.contains("did not finish"), "{said}");
    assert_has(&yard.exits(3, "merge latest").stdout, "did not finish");
}
