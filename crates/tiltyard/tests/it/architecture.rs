//! The code map in `docs/architecture.md`, held to the real graph of crates.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use serde_json::Value;

const PAGE: &str = include_str!("../../../../docs/architecture.md");

/// By crate, those of ours that it is built with.
fn dependencies() -> BTreeMap<String, Vec<String>> {
    let said =
        Command::new(env!("CARGO")).args(["metadata", "--no-deps", "--format-version=1"]).output().unwrap();
    let metadata: Value = serde_json::from_slice(&said.stdout).unwrap();
    let name = |package: &Value| package["name"].as_str().unwrap().trim_start_matches("tiltyard-").to_owned();
    let entry = |package: &Value| {
        let all = package["dependencies"].as_array().unwrap().iter();
        (
            name(package),
            all.filter(|used| used["path"].is_string() && used["kind"] != "dev").map(name).collect(),
        )
    };
    metadata["packages"].as_array().unwrap().iter().map(entry).collect()
}

#[test]
fn each_crate_depends_only_on_those_above_it_and_on_none_that_it_must_not_know() {
    let table = PAGE.lines().skip_while(|line| !line.starts_with("| Crate |")).skip(2);
    let (dependencies, mut above) = (dependencies(), BTreeMap::<&str, BTreeSet<&str>>::new());
    for row in table.take_while(|line| line.starts_with('|')) {
        let cells = Vec::from_iter(row.split('|').map(str::trim));
        let (name, forbidden) = (cells[1].trim_matches('`'), cells[3]);
        let mut reached = BTreeSet::new();
        for used in &dependencies[name] {
            let further =
                above.get(&**used).unwrap_or_else(|| panic!("`{name}` uses `{used}`, which is below it"));
            reached.extend(further.iter().copied().chain([&**used]));
        }
        assert!(reached.is_empty() || !forbidden.contains("any other crate"), "`{name}` uses {reached:?}");
        for other in forbidden.split('`').skip(1).step_by(2) {
            assert!(dependencies.contains_key(other), "there is no crate `{other}`");
            assert!(!reached.contains(other), "`{name}` must not know `{other}`");
        }
        above.insert(name, reached);
    }
    assert_eq!(Vec::from_iter(above.into_keys()), Vec::from_iter(dependencies.keys()));
}
