use std::panic;

use tiltyard_fuzz::TARGETS;

#[test]
fn every_target_takes_its_seeds_and_its_finds() {
    for target in TARGETS {
        let inputs = target.inputs();
        assert!(!inputs.is_empty(), "{} has no seeds", target.name);
        for input in inputs {
            let passed = panic::catch_unwind(|| (target.run)(&input)).is_ok();
            assert!(passed, "{} fails on:\n{}", target.name, String::from_utf8_lossy(&input));
        }
    }
}

#[test]
fn the_manual_names_every_target() {
    let page = include_str!("../../../../docs/limits.md");
    TARGETS
        .iter()
        .for_each(|target| assert!(page.contains(&format!("| `{}` |", target.name)), "{}", target.name));
}
