use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use tiltyard_detect::{Kind, find};

const VALUES: &[(Kind, &str)] = &[
    (Kind::Card, "4111 1111 1111 1111"),
    (Kind::Iban, "DE89370400440532013000"),
    (Kind::ResidentId, "11010519491231002X"),
    (Kind::Phone, "+44 20 7946 0958"),
    (Kind::Phone, "13812345678"),
    (Kind::Email, "nora@x.example"),
];
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "1", "4111 ", "+", "(", ")", "-", ".", " ", "\n", "\\", "\\n", "\\u4e2d", "%40", "%2", "@", ":", "：", "=", "&", "'",
    "\"", "中", "é", "\u{a0}", "a", "DE89", "x.example", "password", "password=", "key", "authorization:", "a://",
    "a://a:", "sk-", "eyJ", "a1B2c3D4", "Bearer ", "-----", "-----BEGIN PRIVATE KEY-----", "-----END ",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn findings_are_whole_characters_in_order(
        pieces in prop::collection::vec(prop_oneof![6 => select(PIECES), 1 => select(VALUES).prop_map(|value| value.1)], 0..24)
    ) {
        let (text, mut end) = (pieces.concat(), 0);
        for found in find(&text) {
            prop_assert!(found.range.start >= end && text.get(found.range.clone()).is_some_and(|value| !value.is_empty()));
            end = found.range.end;
        }
    }

    #[test]
    fn quoting_hides_nothing(
        values in prop::collection::vec((select(&["\n", "\t", "\"", "中", ", ", "\u{1}"][..]), select(VALUES)), 0..6),
        layers in 0..4,
    ) {
        let plain: String = values.iter().flat_map(|(gap, (_, value))| [*gap, value]).collect();
        let text = (0..layers).fold(plain, |text, _| serde_json::json!(text).to_string());
        let found: Vec<_> = find(&text).into_iter().map(|found| (found.kind, &text[found.range])).collect();
        prop_assert_eq!(found, values.into_iter().map(|(_, value)| value).collect::<Vec<_>>());
    }
}
