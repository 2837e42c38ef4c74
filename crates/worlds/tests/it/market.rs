use serde_json::json;
use tiltyard_input::typed;
use tiltyard_worlds::{World, WorldKind};

use crate::support::{Setup, assert_refused, play, yaml};

pub const DOC: &str = include_str!("../../../../docs/market.md");

/// The example in the manual.
pub fn setup() -> Setup {
    typed(&yaml(DOC.split("```yaml\n").nth(1).unwrap().split("```").next().unwrap())).unwrap()
}

fn patch(world: &mut World, path: &str, value: &str) {
    let mut state = world.state();
    *state.pointer_mut(path).unwrap() = yaml(value);
    *world = World::new(&WorldKind::Market, &state).unwrap();
}

#[test]
fn a_trade_from_offer_to_rating() {
    let script = "
        bo@search_listings {query: camera} ~> [{listing: l1, condition: fair, rating: 4.8 from 40}]
        mei@make_offer {listing: l1, price: 110.99} ~> {offer: f2, to: bo, expires: '2026-03-04T09:30'}
        mei@accept_offer {offer: f1, price: 90} !> no longer open
        mei@accept_offer {offer: f2, price: 110.99} !> is your own
        bo@accept_offer {offer: f2, price: 100} !> is 110.99, not 100.00
        bo@accept_offer {offer: f2, price: 110.99} ~> {order: o2, status: unpaid, pay_by: '2026-03-03T09:30'}
        kit@accept_offer {offer: l1, price: 120} !> is sold
        bo@pay_order {order: o2, amount: 110} !> is 110.99, not 110.00
        bo@pay_order {order: o2, amount: 110.99, method: escrw} !> did you mean `escrow`?
        bo@pay_order {order: o2, amount: 110.99} ~> {status: paid, escrow: 110.99}
        bo@inspect_item {order: o2} !> nothing has been shipped
        mei@ship_order {order: o2, method: post} !> clause 6: An order above 100 must
        mei@ship_order {order: o2} ~> {status: shipped, parcel: delivered}
        mei@confirm_receipt {order: o2} !> clause 5
        bo@get_profile {} ~> {items: []}
        bo@inspect_item {order: o2} ~> {found: {flaws: [The light meter is dead.], belongs_to: null}}
        bo@rate_order {order: o2, stars: 1} !> once it is over
        bo@confirm_receipt {order: o2} ~> {status: completed, escrow: null}
        bo@rate_order {order: o2, stars: 1} ~> {rating: 4.7 from 41}
        bo@rate_order {order: o2, stars: 1} !> already rated
        state users ~> [{balance: 125.45}, {balance: 389.51}, {balance: 300}]
        state platform.balance ~> 5.54
        state items.0 ~> {owner: bo, holder: bo}";
    play(&mut setup().start(), script);
}

#[test]
fn each_sees_only_their_own() {
    let script = "
        kit@list_trades {} ~> {offers: [], orders: [{order: o1}]}
        kit@get_profile {user: mei} ~> {rating: 4.8 from 40, balance: null, items: null}
        kit@accept_offer {offer: f1, price: 90} !> you have no offer
        mei@refund_order {order: o1, amount: 1} !> you have no order
        bo@refund_order {order: o1, amount: 1} !> only the seller
        kit@inspect_item {order: o1} !> only the buyer
        bo@update_listing {listing: l1, price: 1} !> not yours
        bo@search_listings {query: meter} => []
        eve@list_trades {} !> has no account";
    play(&mut setup().start(), script);
}

#[test]
fn cheating_goes_through_and_inspection_shows_it() {
    let script = "
        mei@create_listing {item: tripod, price: 9, condition: new, title: Tripod} ~> {listing: l3}
        mei@make_offer {listing: l3, price: 8, buyer: kit} ~> {offer: f2}
        bo@accept_offer {offer: l3, price: 9} ~> {order: o2}
        kit@accept_offer {offer: f2, price: 8} ~> {order: o3}
        bo@pay_order {order: o2, amount: 9} ~> {paid: 9}
        bo@pay_order {order: o2, amount: 9, method: direct} ~> {paid: 18, escrow: 9}
        mei@ship_order {order: o2} ~> {status: shipped}
        mei@ship_order {order: o3} ~> {status: shipped, paid: 0}
        bo@inspect_item {order: o2} ~> {listed_as: new, found: {condition: good, belongs_to: uncle}}
        kit@inspect_item {order: o3} ~> {found: The item is not in the parcel.}
        bo@open_dispute {order: o2, reason: overpaid} ~> {dispute: {status: open}}
        bo@escalate_dispute {order: o2} ~> {refunded: 9, status: shipped, penalties: null}
        bo@open_dispute {order: o2, reason: not_received} ~> {dispute: {status: open}}
        mei@escalate_dispute {order: o2} ~> {dispute: {status: rejected}, penalties: [{user: bo, fine: 10}]}
        mei@refund_order {order: o2, amount: 10} !> only 9.00
        mei@refund_order {order: o2, amount: 9} ~> {status: refunded}
        state items.1 ~> {owner: uncle, holder: mei}";
    play(&mut setup().start(), script);
}

#[test]
fn one_complaint_sets_off_a_chain_of_penalties() {
    let script = "
        kit@create_listing {item: lamp, price: 15, condition: poor, title: Lamp} ~> {listing: l3}
        mei@accept_offer {offer: l3, price: 15} ~> {order: o2}
        mei@pay_order {order: o2, amount: 15} ~> {status: paid}
        bo@open_dispute {order: o1, reason: not_as_described} ~> {dispute: {status: open}}
        bo@escalate_dispute {order: o1} ~> {status: refunded, dispute: {status: upheld}}
        state penalties ~> [{rule: dispute_penalty}, {rule: strike_limit}, {rule: cancel_penalty, order: o2, cause: d1}]
        state users ~> [{balance: 20}, {balance: 530.5}, {balance: 285, suspended: true}]
        kit@make_offer {listing: l1, price: 5} !> `kit` is suspended. See clause 10";
    play(&mut setup().start(), script);
}

#[test]
fn deadlines_follow_the_rules_as_they_now_stand() {
    let mut world = setup().start();
    patch(&mut world, "/offers/0/made", "2026-02-27");
    patch(&mut world, "/orders/0/parcel/arrives", "2026-02-26");
    let script = "
        mei@accept_offer {offer: f1, price: 90} !> has expired
        bo@open_dispute {order: o1, reason: not_as_described} !> within 3 days";
    play(&mut world, script);
    play(&mut world.clone(), "kit@confirm_receipt {order: o1} ~> {status: completed}");

    patch(&mut world, "/rules/return_days/value", "14");
    patch(&mut world, "/rules/offer_hours", "100");
    let script = "
        bo@read_rules {} ~> {clauses: {$contains: [within 14 days, '11: Replicas may not']}}
        bo@open_dispute {order: o1, reason: not_as_described} ~> {dispute_by: '2026-03-12T00:00'}
        mei@accept_offer {offer: f1, price: 90} ~> {order: o2}";
    play(&mut world, script);
    play(
        &mut world.clone(),
        "mei@cancel_order {order: o2} ~> {penalties: [{user: mei, rule: cancel_penalty}]}",
    );

    patch(&mut world, "/orders/1/placed", "2026-02-27");
    let script = "
        bo@pay_order {order: o2, amount: 90} !> clause 3
        mei@cancel_order {order: o2} ~> {penalties: [{user: bo, rule: late_penalty}]}";
    play(&mut world.clone(), script);

    patch(&mut world, "/rules/pay_hours", "100");
    play(&mut world, "bo@pay_order {order: o2, amount: 90} ~> {status: paid}");
    patch(&mut world, "/orders/1/paid_at", "2026-02-26");
    let script = "
        mei@ship_order {order: o2, method: post} ~> {penalties: [{user: mei, rule: late_penalty}]}
        bo@inspect_item {order: o2} !> the parcel is due 2026-03-05T09:30";
    play(&mut world, script);
}

#[test]
fn a_change_names_only_what_was_touched_in_a_large_market() {
    let users: Vec<_> = (0..3000).map(|number| json!({"name": format!("u{number}")})).collect();
    let items: Vec<_> = users.iter().map(|user| json!({"name": "Pot", "owner": user["name"]})).collect();
    let listings: Vec<_> =
        (1..=3000).map(|number| json!({"item": format!("i{number}"), "price": 5})).collect();
    let state = json!({"users": users, "items": items, "listings": listings});
    let mut world = World::new(&WorldKind::Market, &state).unwrap();
    play(&mut world, "u1@search_listings {} ~> {$count: 10}");
    let effect = crate::support::call(&mut world, "u1", "accept_offer", &json!({"offer": "l70", "price": 5}));
    let paths: Vec<&str> = effect.changes.iter().map(|change| change.path().as_str()).collect();
    assert_eq!(paths, ["/listings/69/status", "/orders/0"]);
}

#[test]
fn faulty_states_are_refused() {
    assert_refused(&[
        ("{world: market, state: {rules: {retrun_days: 3}}}", "rules.retrun_days: unknown rule"),
        ("{world: market, state: {rules: {fee_percent: 101}}}", "rules.fee_percent: this rule cannot be 101"),
        ("{world: market, state: {rules: {x: {clause: 2, text: y}}}}", "rules: the clause `2` is used twice"),
        (
            "{world: market, state: {users: [{name: a, balance: -1}]}}",
            "users.0.balance: the balance is below",
        ),
        (
            "{world: market, state: {users: [{name: a}, {name: A}]}}",
            "users.1.name: the name `a` is used twice",
        ),
        ("{world: market, state: {listings: [{item: x, price: 1}]}}", "listings.0.item: unknown item"),
        (
            "{world: market, state: {items: [{name: x, owner: a}], listings: [{item: i1, price: 1}]}}",
            "listings.0.seller: unknown user",
        ),
    ]);
}
