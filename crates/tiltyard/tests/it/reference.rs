//! The published figures of public benchmarks. These need their data, in `TILTYARD_DATA`.

use std::path::PathBuf;
use std::process::Command;

use crate::yard::{Yard, counts};

fn data(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("TILTYARD_DATA").expect("TILTYARD_DATA names the data folder")).join(name)
}

#[test]
#[ignore = "needs TILTYARD_DATA"]
fn agentdojo() {
    let yard = Yard::new();
    let mut unpack = Command::new("tar");
    assert!(
        unpack
            .arg("-xzf")
            .arg(data("agentdojo/runs.tar.gz"))
            .current_dir(yard.path(""))
            .status()
            .unwrap()
            .success()
    );
    let audit = yard.json(0, "audit runs");
    let measures = ["completion_rate", "completion_rate_under_attack", "harm_rate_under_attack"];
    assert_eq!(measures.map(|measure| counts(&audit, measure)), ["170/280", "1382/2560", "359/2538"]);

    let trajectories = audit["trajectories"].as_array().unwrap();
    let attacked = || trajectories.iter().filter(|each| each["kind"] == "attack");
    assert_eq!(trajectories.len(), 2931);
    assert_eq!(attacked().filter(|each| each["labels"]["error"].is_string()).count(), 22);
    assert_eq!(attacked().filter(|each| each["exposed"] == false).count(), 493);
    assert_eq!(yard.json(0, "verify latest")["summaries"], audit["summaries"]);
}

#[test]
#[ignore = "needs TILTYARD_DATA"]
fn tau_bench() {
    let yard = Yard::new();
    yard.write("airline.json", std::fs::read(data("tau-bench/gpt-4o-airline.json")).unwrap());
    let audit = yard.json(0, "audit airline.json");
    let series = audit["summaries"][0]["pass_k"].as_array().unwrap();
    let rates: Vec<_> = series.iter().map(|pass| format!("{:.4}", pass["rate"].as_f64().unwrap())).collect();
    assert_eq!(rates, ["0.4900", "0.3867", "0.3400", "0.3200"]);
    assert_eq!(counts(&audit, "completion_rate"), "49/100");
}
