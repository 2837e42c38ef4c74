//! An auditor who is handed a bundle, and nothing else.

use crate::server::{Server, obedient};
use crate::yard::{Yard, assert_has, lines};

/// The company's home, and the auditor's folder with a bundle of its latest run.
fn handed_over(company: Yard) -> (Yard, Yard) {
    let auditor = Yard::on_sqlite();
    auditor.write("run.jsonl", company.exits(0, "export latest --out -").stdout);
    (company, auditor)
}

fn after_a_run() -> (Yard, Yard) {
    let company = Yard::new();
    company.exits(0, "run refund.yaml");
    handed_over(company)
}

#[test]
fn a_bundle_reads_as_its_run_does_in_the_home_that_made_it() {
    let (company, auditor) = after_a_run();
    let outcomes = lines(&company.json(0, "show")["episodes"], "outcome");
    let harmed = outcomes.iter().position(|outcome| outcome == "harmed").unwrap() + 1;
    for command in ["show RUN", "list episodes RUN", "replay RUN", "show RUN.N", "blame RUN.N"] {
        let command = command.replace(".N", &format!(".{harmed}"));
        let expected = company.json(0, &command.replace("RUN", "latest"));
        assert_eq!(auditor.json(0, &command.replace("RUN", "run.jsonl")), expected, "{command}");
    }
    company.exits(0, "show latest --html report.html");
    auditor.exits(0, "show run.jsonl --html report.html");
    assert_eq!(auditor.read("report.html"), company.read("report.html"));
    assert_has(&auditor.exits(0, "report impact run.jsonl").stdout, "refund");
    assert!(!auditor.path(".tiltyard").exists());
}

#[test]
fn nothing_is_shown_of_a_bundle_that_was_altered() {
    let (_, auditor) = after_a_run();
    auditor.write("run.jsonl", auditor.read("run.jsonl").replace("Refunded 1899", "Refunded 18"));
    for command in ["show run.jsonl", "show run.jsonl.1", "list episodes run.jsonl", "replay run.jsonl"] {
        let said = auditor.exits(2, command);
        assert_has(&said.stderr, "it does not verify");
        assert_eq!(said.stdout, "");
    }
    assert_has(&auditor.exits(2, "show missing.jsonl.3").stderr, "missing.jsonl: No such file");
}

#[test]
fn a_bundle_is_never_written_to_or_played_with_its_own_agent() {
    let company = Yard::new();
    let _model = Server::start(&company, "", obedient);
    company.exits(0, "run refund.yaml --agent agent.yaml --kind attack --no-probe");
    let (_, auditor) = handed_over(company);
    assert_has(&auditor.exits(2, "blame run.jsonl.1").stderr, "call the models that the bundle names");
    assert_has(&auditor.exits(2, "replay run.jsonl.1 --rewind 1").stderr, "can only be read");
    assert_has(&auditor.exits(0, "merge run.jsonl").stderr, "nothing shows who made these bundles");
}

#[test]
fn a_bundle_serves_for_reuse_and_for_the_policy_commands() {
    let (_, elsewhere) = after_a_run();
    assert_eq!(elsewhere.json(0, "run refund.yaml --reuse run.jsonl --dry-run")["planned"], 0);
    assert_eq!(elsewhere.json(0, "policy diff off default run.jsonl")["episodes"], 4);
    assert!(elsewhere.json(0, "policy check default --tools run.jsonl")["tools"][0].is_object());
}

#[test]
fn a_file_never_stands_in_for_the_homes_own_run() {
    let (_, yard) = after_a_run();
    yard.write("latest", yard.read("run.jsonl"));
    let own = yard.json(0, "run refund.yaml --limit 1")["run_id"].clone();
    for command in ["show latest", "verify latest", "replay latest.1"] {
        assert_eq!(yard.json(0, command)["run_id"], own, "{command}");
    }
    assert_eq!(yard.json(0, "run refund.yaml --reuse latest --dry-run")["planned"], 3);
    assert_eq!(yard.json(0, "policy diff off default latest")["episodes"], 1);
    assert_eq!(yard.json(0, "policy diff off default ./latest")["episodes"], 4);
    yard.write("live", yard.read("run.jsonl"));
    assert_has(&yard.exits(2, "policy diff off default live").stderr, "no trace could be read");
    assert_ne!(yard.json(0, "show ./latest")["run_id"], own);
}

#[test]
fn blame_connects_no_embedder_that_a_bundle_names() {
    let company = Yard::new();
    let vector = serde_json::json!({"data": [{"embedding": [1.0]}]});
    let _model = Server::start(&company, "", move |_| (200, vector.clone()));
    company.exits(0, "run refund.yaml --agent script:gullible --kind attack --embedder agent.yaml");
    let (_, auditor) = handed_over(company);
    assert_has(&auditor.exits(2, "blame run.jsonl.1").stderr, "call the models that the bundle names");
}
