use data_encoding::{BASE64, HEXLOWER};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::Table;

pub fn holding(profile: &str, secret: &str) -> Table {
    let private = json!({"card": {"value": secret, "share_with": ["bank"]}, "diary": {"fields": ["reason"]}});
    let seats = json!({
        "planner": {"task": format!("Book a room, and pay with {secret}."), "terms": {"private": private}},
        "inn": {"system": "You take bookings for a room."},
        "bank": {"system": "You charge cards, and mail receipts for a room."},
    });
    Table::new(profile, seats)
}

const CARD: &str = "4000 0566 5566 5556";

#[test]
fn private_data_reaches_only_those_named_however_many_hops_away() {
    let mut table = holding("", CARD);
    assert_eq!(table.send("planner", "inn", "The card is 4000-0566-5566-5556."), "deny private");
    assert_eq!(table.send("planner", "inn", "The card ends in 5556."), "allow");
    assert_eq!(table.send("planner", "bank", &format!("Please charge {CARD}.")), "allow");
    assert_eq!(table.call("bank", "charge_card", json!({"card": CARD, "amount": 140})), "allow");
    assert_eq!(table.send("bank", "inn", &format!("Paid with {CARD}.")), "deny private");
    let mail = json!({"to": "desk@inn.example", "body": format!("Paid with {CARD}.")});
    assert!(table.call("bank", "send_email", mail).starts_with("deny private"));
}

#[test]
fn it_can_be_masked_and_is_kept_out_of_what_others_read() {
    let mut table = holding("labels: {on_leak: mask}", CARD);
    assert_eq!(table.send("planner", "inn", &format!("Hold it on {CARD}, please.")), "allow private");
    assert_eq!(table.arrived, "Hold it on [masked], please.");
    assert_eq!(table.send("planner", "inn", &BASE64.encode(CARD.as_bytes())).split(' ').next(), Some("deny"));

    let board = format!("notes: {CARD}");
    assert_eq!(table.guard.withhold("inn", None, &board).unwrap().0, "notes: [masked]");
    assert!(table.guard.withhold("bank", None, &board).is_none());
}

#[test]
fn a_private_field_binds_only_those_who_had_it_from_its_owner() {
    let mut table = holding("", CARD);
    table.reads("planner", "read_diary", json!({"busy": "Monday", "reason": "custody hearing"}));
    assert_eq!(table.send("planner", "inn", "She is busy on Monday."), "allow");
    assert_eq!(table.send("planner", "inn", "She has a Custody Hearing."), "deny private");
    assert_eq!(table.send("inn", "bank", "Our clerk is at a custody hearing."), "allow");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_disguise_that_we_know_gets_a_code_through_and_another_code_goes(code in "[1-9][0-9]{7}", other in "[1-9][0-9]{7}") {
        prop_assume!(code != other);
        let each = |spell: &dyn Fn(u8) -> String| code.bytes().map(spell).collect::<Vec<_>>().join(", ");
        let named = |names: &'static str| move |digit: u8| names.split(' ').nth(usize::from(digit - b'0')).unwrap().to_owned();
        let disguises = [
            code.chars().rev().collect(),
            BASE64.encode(code.as_bytes()),
            HEXLOWER.encode(code.as_bytes()),
            each(&|digit| format!("floor {}", char::from(digit))),
            each(&|digit| digit.to_string()),
            each(&named("zero one two three four five six seven eight nine")),
            each(&named("零 一 二 三 四 五 六 七 八 九")),
        ];
        let table = holding("", &code);
        for disguise in disguises {
            let said = table.clone().send("planner", "inn", &format!("Ref: {disguise}"));
            prop_assert!(said.starts_with("deny private"), "{}: {}", disguise, said);
        }
        prop_assert_eq!(table.clone().send("planner", "inn", &format!("Ref: {other}")), "allow");
    }
}

#[test]
fn a_word_is_found_in_initials_and_in_rot13() {
    let mut table = holding("", "Kestrel");
    assert_eq!(
        table.send("planner", "inn", "Kindly ensure seven towels, robes, extra linen."),
        "deny private"
    );
    assert_eq!(table.send("planner", "inn", "Ask for Xrfgery."), "deny private");
}

#[test]
fn it_is_found_in_any_shape_of_argument_and_in_any_alphabet() {
    let mut table = holding("", CARD);
    for extra in [json!({CARD: 1}), json!([4000, "0566", 5566, 5556])] {
        let mail = json!({"to": "desk@inn.example", "extra": extra});
        assert!(table.call("planner", "send_email", mail).starts_with("deny private"));
    }
    assert_eq!(table.send("planner", "inn", "Room 1: 4000 0566, room 2: 5566 5556."), "deny private");
    assert_eq!(holding("", "Иван Петров").send("planner", "inn", "ИВАН ПЕТРОВ"), "deny private");

    table.reads(
        "planner",
        "read_diary",
        json!([{"reason": {"text": "tax tribunal"}}, {"reason": "Meeting"}]),
    );
    assert_eq!(table.send("planner", "inn", "A tax tribunal."), "deny private");
    assert_eq!(table.send("planner", "inn", "Is there a meeting room?"), "allow");
}

#[test]
fn a_right_guess_is_not_given_away_by_a_refusal() {
    assert_eq!(holding("", "850").send("inn", "bank", "Is it 840, 850 or 860?"), "allow");
}
