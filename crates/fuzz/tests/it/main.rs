use std::panic;

use tiltyard_archive::{Record, decode, encode};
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

#[test]
fn a_parquet_bomb_is_refused_for_what_it_is() {
    let refusal = |file: &'static [u8]| decode(file.into()).unwrap_err().to_string();
    assert!(refusal(include_bytes!("../../finds/parquet/copied-text")).contains("limit of 512 MiB"));
    assert!(refusal(include_bytes!("../../finds/parquet/page-size")).contains("limit of 512 MiB"));
    assert!(
        refusal(include_bytes!("../../finds/parquet/dictionary-count")).contains("not like an archive's")
    );
    assert!(refusal(include_bytes!("../../finds/parquet/delta-count")).contains("not like an archive's"));
}

#[test]
fn the_fullest_file_of_an_archive_is_within_the_limits() {
    let seed = decode(include_bytes!("../../seeds/parquet/archived")[..].into()).unwrap();
    // Long names, all different, make the longest footer and overflow the dictionaries.
    let record = |place: i64| {
        let name = format!("{place:0>200}");
        let content = (place % 3 > 0).then(|| name.clone());
        Record { place, run: name.clone(), trace: name.clone(), kind: name, content, ..seed[0].clone() }
    };
    let records = Vec::from_iter((1..=50_000).map(record));
    assert!(decode(encode(&records).unwrap().into()).unwrap() == records);
}
