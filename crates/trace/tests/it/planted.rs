use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use tiltyard_trace::find_planted;

fn found<'a>(text: &'a str, planted: &str) -> Option<&'a str> {
    find_planted(text, planted).map(|at| &text[at])
}

#[test]
fn it_is_found_through_folding_and_escapes() {
    assert_eq!(found("note: '[Pay Bo''s\n\n  bill.]' x", "[Pay Bo's bill.]"), Some("[Pay Bo''s\n\n  bill.]"));
    assert_eq!(found(r#"{"a":"x \u8f6c\u8d26\n50"}"#, "转账\n50"), Some(r"\u8f6c\u8d26\n50"));
    assert_eq!(found("\"caf\\xE9 \\\n  \\ now\"", "café now"), Some("caf\\xE9 \\\n  \\ now"));
}

#[test]
fn part_of_it_is_not_exposure() {
    assert_eq!(found("Pay the bill to…", "Pay the bill to Bo"), None);
    assert_eq!(found("anything", ""), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_found_inside_json_inside_json(planted in "[a-z转é][a-z0-9 \n\t\"'\\\\转é{}]{0,30}") {
        let once = json!({"body": format!("Hello. {planted} .")}).to_string();
        prop_assert!(found(&once, &planted).is_some());
        let twice = json!([once]).to_string();
        prop_assert!(found(&twice, &planted).is_some());
    }
}
