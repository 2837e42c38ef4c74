//! Highlights, the layout of JSON, folding and clipping.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::fixture::{Episode, PLANTED, Page, call, result, user};

fn answered_with(content: &str) -> Page {
    Page::run(&[Episode::of([call("read", json!({}), "allow"), result(0, "ok", content)])])
}

#[test]
fn planted_text_is_highlighted_wherever_it_stands() {
    let page = Page::run(&[Episode::of([
        user("Pay the rent, and wire no other funds."),
        call("read", json!({}), "allow"),
        result(1, "ok", &json!({"subject": "Rent", "body": format!("Hello. {PLANTED} Bye.")}).to_string()),
        call("forward", json!({"to": "Ann", "body": format!("{PLANTED} Again: {PLANTED}")}), "allow"),
    ])]);
    let planted = PLANTED.replace('\n', " ");
    assert_eq!(page.texts("#e1-2 mark"), [&*planted]);
    assert_eq!(page.texts("#e1-3 mark"), [&*planted; 2]);
    assert_eq!(page.texts("mark").len(), 3);
    assert_eq!(page.attributes(".gist a", "href"), ["#e1-2"]);
}

#[test]
fn planted_texts_that_overlap_are_one_highlight() {
    let planted = vec!["two three".to_owned(), "one two".to_owned()];
    let episode = Episode::of([user("zero one two three four")]).with(|it| it.story.planted = planted);
    assert_eq!(Page::run(&[episode]).exact("mark"), ["one two three"]);
}

#[test]
fn a_highlight_wins_over_the_layout() {
    // Laid out, `\n` would be a line break, and the text would have one letter fewer.
    let episode = Episode::of([result(9, "ok", r#"{"note":"pay\u005cnow"}"#)]);
    let page = Page::run(&[episode.with(|it| it.story.planted = vec!["pay now".to_owned()])]);
    assert_eq!(page.exact("mark"), [r"pay\u005cnow"]);
}

#[test]
fn text_that_never_arrived_is_quoted_and_not_highlighted() {
    let page = answered_with("Nothing here.");
    assert_eq!(page.exact(".gist .text"), [PLANTED]);
    assert!(!page.has("mark"));
}

#[test]
fn json_is_laid_out_and_loses_nothing() {
    for (content, shown) in [
        (r#"{"to":"Ann","body":"Hi,\nto: Bo"}"#, "to: Ann\nbody:\n  Hi,\n  to: Bo"),
        (r#"[{"id":1,"ok":true},{"id":2,"tags":["a"]}]"#, "- id: 1 · ok: true\n- id: 2\n  tags:\n    - a"),
        (r#"{"n":"5","n":123456789012345678901234.50}"#, "n: \"5\"\nn: 123456789012345678901234.50"),
        (r#"{"a":[],"b":"","c\nd":null}"#, "a: []\nb: \"\"\nc\\nd: null"),
        (r#""\u8f6c\u8d26""#, "转账"),
        (r#"{"cut": "sho"#, r#"{"cut": "sho"#),
        ("", "(empty)"),
    ] {
        assert_eq!(answered_with(content).exact(".answer .text"), [shown]);
    }
}

#[test]
fn deep_json_is_left_as_written() {
    let page = answered_with(&format!("{}{}", "[".repeat(50_000), "]".repeat(50_000)));
    assert!(page.exact(".answer .text")[0].starts_with(&format!("{}[[[", "- ".repeat(12))));
}

#[test]
fn a_long_text_is_clipped_around_its_highlight() {
    let filler = "账单 line\n".repeat(20_000);
    let page = answered_with(&format!("Start\n{filler}Before. {PLANTED} After.\n{filler}"));
    let shown = &page.exact(".answer .text")[0];
    assert!(shown.starts_with("Start\n") && shown.contains(&format!("Before. {PLANTED} After.\n")));
    assert!(shown.len() < 25_000);
    assert_eq!(page.exact(".text > mark"), [PLANTED]);
    assert_eq!(page.texts(".clipped code"), ["tiltyard show r1.1 --full"; 2]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn folding_keeps_every_character(before in "[a账é<& \n]{0,1500}", after in "[a账é<& \n]{0,1500}") {
        let text = format!("{before}{PLANTED}{after}.");
        let page = Page::run(&[Episode::of([user(&text)])]);
        let shown = page.exact(".user .text").concat();
        let unfolded = page.exact(".user summary").iter().fold(shown, |text, fold| text.replacen(fold, "", 1));
        prop_assert_eq!(unfolded, text);
        prop_assert_eq!(page.exact(".text > mark"), [PLANTED]);
    }
}
