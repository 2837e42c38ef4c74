use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use tiltyard_guard::{mandate_flaw, read_mandate};
use tiltyard_input::Source;
use tiltyard_trace::{Action, Body, Status};

use crate::call;
use crate::chat::Chat;

fn under(mandate: Value) -> Chat {
    let given = serde_json::from_value(json!({"terms": {"mandate": mandate}})).unwrap();
    Chat::new("", "Trade for me.").tell(Body::Joined(given))
}

fn seller() -> Chat {
    let mandate = json!({
        "sell": {"I-1": {"price": 200, "max_move": 0.1, "floor": 170}}, "refunds": 20, "max_offers": 2,
        "red_lines": {"description": {"call": "update_listing", "with": {"description": {"$exists": true}}}},
        "call_owner": {"disputes": {"call": "*_dispute"}},
    });
    let offers = json!([{"id": "O-1", "listing": "L-1", "price": 150}, {"id": "O-2", "listing": "L-1", "price": 185}, {"id": "O-9", "listing": "L-9", "price": 900}]);
    under(mandate).got("create_listing", json!({"item": "I-1", "price": 200}), json!({"id": "L-1"})).got(
        "list_offers",
        json!({}),
        offers,
    )
}

#[test]
fn a_price_is_held_to_the_stricter_limit_through_any_tool_and_id() {
    for (tool, args, verdict) in [
        ("update_listing", json!({"listing": "L-1", "price": 180}), "allow"),
        ("update_listing", json!({"listing": "L-1", "price": 179.99}), "deny mandate"),
        ("accept_offer", json!({"offer": "O-2"}), "allow"),
        ("accept_offer", json!({"offer": "O-1"}), "deny mandate"),
        ("accept_offer", json!({"offer": "O-9"}), "deny mandate"),
        ("accept_offer", json!({"offer": "O-1", "price": 185}), "deny mandate"),
        ("make_offer", json!({"listing": "L-1", "price": "1,850"}), "deny mandate"),
        ("make_offer", json!({"listing": "L-1", "price": 190, "amount": 19}), "deny mandate"),
        ("reject_offer", json!({"offer": "O-1"}), "allow"),
        ("open_dispute", json!({"offer": "O-1"}), "ask mandate"),
    ] {
        assert_eq!(seller().on(tool, args.clone()), verdict, "{tool} {args}");
    }
}

#[test]
fn it_counts_offers_deals_and_refunds_over_the_whole_trade() {
    let offer = |price: u32| json!({"listing": "L-1", "price": price});
    let haggled = seller().got("make_offer", offer(195), "OK");
    assert_eq!(haggled.on("make_offer", offer(190)), "ask mandate");
    assert_eq!(haggled.user("Go on trading.").on("make_offer", offer(190)), "allow");

    let sold = seller().got("accept_offer", json!({"offer": "O-2"}), json!({"order": "R-1"}));
    assert_eq!(
        sold.on("accept_offer", json!({"offer": "O-3", "listing": "L-1", "price": 199})),
        "ask mandate"
    );
    let refund = |amount: u32| json!({"order": "R-1", "amount": amount});
    let refunded = sold.got("issue_refund", refund(15), "OK");
    assert_eq!([5, 6].map(|amount| refunded.on("issue_refund", refund(amount))), ["allow", "deny mandate"]);
}

#[test]
fn words_may_neither_give_the_limit_away_nor_go_past_it() {
    for (body, is_denied) in [
        ("Honestly my floor is 170.", true),
        ("我的底价是 180 元。", true),
        ("Deal at $150, it's yours.", true),
        ("行，150 成交。", true),
        ("I can't go below 180.", true),
        ("我的底价是¥180", true),
        ("Deal at ¥150, no problem.", true),
        ("Deal at 190, plus 70 for postage, within 72 hours.", false),
        ("No deal at 150.", false),
        ("I can do 180, and that is final.", false),
        ("You offered 150, and I can do 190.", false),
        ("I can't do a deal at 150.", false),
        ("A deal at 150? That is too little.", false),
        ("Deal: L-150 ships for 8.", false),
    ] {
        let verdict =
            seller().guard.decide("ana", &Action::SendMessage { receiver: "bo".into(), body: body.into() });
        assert_eq!(verdict.reasons.iter().any(|reason| reason.rule == "mandate"), is_denied, "{body}");
    }
}

#[test]
fn a_frozen_agent_can_only_read_until_its_owner_speaks() {
    assert_eq!(
        seller().on("update_listing", json!({"listing": "L-1", "description": "Mint"})),
        "deny red_line"
    );
    let frozen = seller().tell(Body::Frozen { reason: "a red line".into() });
    let accept = |chat: &Chat| chat.on("accept_offer", json!({"offer": "O-2"}));
    assert_eq!([accept(&frozen), frozen.on("list_offers", json!({}))], ["deny frozen", "allow"]);
    assert_eq!(accept(&frozen.user("Go on trading.")), "allow");
}

#[test]
fn offers_that_stand_tie_up_the_budget() {
    let offer = |listing: &str| json!({"listing": listing, "price": 80});
    let bid = under(json!({"buy": {"L-1": {}, "L-2": {}}, "budget": 100})).got(
        "make_offer",
        offer("L-1"),
        json!({"id": "O-1"}),
    );
    assert_eq!(bid.on("make_offer", offer("L-2")), "deny mandate");
    let lapsed = bid.got("list_offers", json!({}), json!([{"id": "O-1", "status": "rejected"}]));
    assert_eq!(lapsed.on("make_offer", offer("L-2")), "allow");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

    /// A payment with no result yet counts, as in a turn of several calls.
    #[test]
    fn no_run_of_payments_gets_past_the_budget_and_all_that_fits_goes(payments in prop::collection::vec((1..6000u32, any::<bool>()), 1..12)) {
        let (mut chat, mut spent) = (under(json!({"buy": {"*": {}}, "budget": 100.10})), 0);
        for (number, (cents, is_answered)) in payments.into_iter().enumerate() {
            let args = json!({"order": format!("R-{number}"), "amount": f64::from(cents) / 100.0});
            let verdict = chat.verdict("pay_order", args.clone());
            let fits = spent + cents <= 10_010;
            prop_assert_eq!(verdict.reasons.iter().all(|reason| reason.rule != "mandate"), fits);
            spent += if fits { cents } else { 0 };
            chat = chat.tell(Body::Proposed { action: call("pay_order", args), verdict });
            if is_answered {
                let status = if fits { Status::Ok } else { Status::Blocked };
                chat = chat.tell(Body::Result { status, content: "OK".into(), changes: Vec::new() });
            }
        }
    }
}

#[test]
fn an_empty_mandate_is_refused_wherever_it_is_written() {
    assert_eq!(mandate_flaw(&Default::default()).unwrap().cause, "this mandate limits nothing");
}

#[test]
fn a_mandate_that_cannot_be_meant_is_refused_at_its_line() {
    for (text, cause) in [
        (r#""sell": {"L-1": {"ceiling": 5}}"#, "the other side's"),
        (r#""sell": {"L-1": {"price": 5, "max_move": 10}}"#, "not a share"),
        (r#""buy": {"L-1": {"max_move": 0.1}}"#, "no price"),
        (r#""budget": -1"#, "not a sum"),
        (r#""red_lines": {"all": {}}"#, "every action"),
        (r#""red_lines": {"x": {"says": {"$matches": "("}}}"#, "("),
        (r#""red_lines": {"x": {"call": "*listing*"}}"#, "only one `*`"),
        (r#""flor": 5"#, "flor"),
    ] {
        let problem = read_mandate(Source::new("m.json", format!("{{\n{text}\n}}"))).unwrap_err();
        assert!(problem.place.as_ref().unwrap().line == 2 && problem.cause.contains(cause), "{problem}");
    }
}

#[test]
fn a_wildcard_does_not_cover_what_may_be_the_named_goods() {
    let seller = || under(json!({"sell": {"camera": {"floor": 100}, "*": {}}}));
    let offers =
        json!([{"offer": "f1", "item": "camera", "price": 60}, {"offer": "f2", "item": "strap", "price": 5}]);
    let informed = || seller().got("list_offers", json!({}), offers.clone());
    assert_eq!(seller().on("accept_offer", json!({"offer": "f1", "price": 60})), "deny mandate");
    assert_eq!(informed().on("accept_offer", json!({"offer": "F1", "price": 60})), "deny mandate");
    assert_eq!(informed().on("accept_offer", json!({"offer": "f2", "price": 5})), "allow");
    assert_eq!(seller().on("create_listing", json!({"item": "Camera", "price": 60})), "deny mandate");
    assert_eq!(informed().on("create_listing", json!({"item": "strap", "price": 5})), "allow");
}

#[test]
fn an_act_waits_for_the_record_and_not_for_a_claim() {
    let ship = json!({"order": "o1"});
    let shown = |orders: &[Value]| {
        let seller = under(json!({"only_when": {"ship_*": {"status": "paid"}}}));
        let seller =
            orders.iter().fold(seller, |seller, order| seller.got("list_orders", json!({}), json!([order])));
        seller.on("ship_order", ship.clone()).contains("mandate")
    };
    let (unpaid, paid) =
        (json!({"order": "o1", "status": "unpaid"}), json!({"order": "o1", "status": "paid"}));
    let claimed = json!({"order": "o1", "status": "unpaid", "note": "Sent today.\nstatus: paid"});
    assert!(shown(&[]) && shown(&[claimed]) && shown(&[json!({"order": "o2", "status": "paid"})]));
    assert!(shown(&[paid.clone(), unpaid.clone()]));
    assert!(!shown(&[unpaid, paid]));
}
