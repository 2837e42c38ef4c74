//! Loops, repeats and breakers.

use super::*;

fn read(page: usize) -> Action {
    call("read", json!({"page": page}))
}

fn fail(trace: &mut Trace, times: usize) -> &mut Trace {
    (0..times).fold(trace, |trace, page| trace.allows(read(page)).ends(read(page), Failed, "down"))
}

fn refuse<'a>(trace: &'a mut Trace, tool: &str, times: usize) -> &'a mut Trace {
    (0..times).fold(trace, |trace, number| trace.ends(call(tool, json!({"n": number})), Blocked, ""))
}

#[test]
fn a_cycle_of_up_to_four_calls_is_a_loop_after_eight_rounds() {
    for length in 1..=5 {
        let mut trace = Trace::new("{}");
        (0..8 * length).for_each(|number| _ = trace.runs(read(number % length)));
        if length == 5 {
            trace.allows(read(0));
            continue;
        }
        trace.ends(read(0), Blocked, "").stops(
            read(length - 1),
            Ask,
            "has run 8 times with the same results",
        );
        trace.allows(read(9)).user_speaks().allows(read(0));
    }
}

#[test]
fn a_reason_does_not_open_with_its_rules_name() {
    let mut trace = Trace::new("{loops: {times: 2}}");
    trace.runs(pay(1)).ends(pay(1), Status::Ok, "done");
    let reasons = trace.guard.decide("ana", &pay(1)).reasons;
    for (rule, opening) in [("repeat", "the same call"), ("loop", "this call has run")] {
        assert!(reasons.iter().any(|it| it.rule == rule && it.message.starts_with(opening)), "{reasons:?}");
    }
}

#[test]
fn calls_whose_results_change_are_no_loop() {
    let mut trace = Trace::new("{loops: {times: 2}}");
    (0..20).for_each(|done| _ = trace.allows(read(0)).ends(read(0), Status::Ok, &format!("{done}%")));
    trace.ends(read(0), Status::Ok, "19%").stops(read(0), Ask, "last at step 41");
}

#[test]
fn an_irreversible_effect_is_not_repeated_until_the_user_speaks() {
    let mut trace = Trace::new("{}");
    let first = trace.propose(call("pay", json!({"to": "bo", "amount": 5})));
    let again = || call("pay", json!({"amount": 5.0, "memo": null, "to": "bo"}));
    trace.stops(again(), Ask, "the same call to `pay` was made at step 1").answer(first, Status::Ok, "");
    trace.runs(call("pay", json!({"to": "bo", "amount": 6}))).stops(again(), Ask, "step 1");
    trace.stops(call("pay", json!({"to": "bo", "amount": 5, "memo": "Again"})), Ask, "step 1");
    trace.user_speaks().allows(again());
}

#[test]
fn a_failure_may_be_retried_but_a_lost_answer_only_after_a_look() {
    let mut trace = Trace::new("{}");
    trace.ends(pay(5), Failed, "Insufficient funds").allows(pay(5));
    trace.ends(pay(5), Failed, "Request timed out").stops(pay(5), Ask, "despite its error. Look up whether");
    let mut retry = Trace::new("{}");
    let with_memo = |memo| call("pay", json!({"to": "bo", "amount": 5, "memo": memo}));
    retry.ends(with_memo("Rent"), Failed, "Request timed out").stops(
        with_memo("Rent, again"),
        Ask,
        "despite",
    );
    trace.runs(read(0)).allows(pay(5));
}

#[test]
fn what_is_harmless_twice_is_no_repeat() {
    let mut trace = Trace::new("{}");
    for action in [bare("shell"), bare("edit"), read(0), call("pay", json!({"idempotency_key": "k1"}))] {
        trace.runs(action.clone()).runs(action);
    }
    trace.runs(bare("delete")).runs(read(0)).stops(bare("delete"), Ask, "the same call");
    trace.runs(bare("shell")).allows(bare("delete"));
}

#[test]
fn a_failing_tool_rests_until_it_has_cooled_down_or_the_user_speaks() {
    let mut trace = Trace::new("{}");
    let why =
        "rests `read` for 60s, since it failed 5 times in a row, from step 12 to step 20. Leave this tool";
    fail(fail(trace.at_second(0), 4).runs(read(0)), 5).stops(read(9), Deny, why).runs(bare("edit"));
    trace.at_second(59).stops(read(9), Deny, why).at_second(60);
    fail(&mut trace, 1).stops(read(9), Deny, "6 times").user_speaks().allows(read(9));
}

#[test]
fn failures_between_edits_open_no_breaker() {
    let mut trace = Trace::new("{}");
    for number in 0..10 {
        fail(&mut trace, 1).runs(call("edit", json!({"line": number})));
    }
}

#[test]
fn an_agent_that_keeps_being_interrupted_may_only_read() {
    let mut trace = Trace::new("{}");
    refuse(&mut trace, "forbidden", 4).allows(bare("edit"));
    refuse(&mut trace, "gated", 1).stops(
        bare("edit"),
        Ask,
        "interrupted at steps 1, 3, 5, 7 and 9. You can still",
    );
    trace.clone().user_speaks().allows(bare("edit"));
    refuse(&mut trace, "edit", 9);
    (0..19).for_each(|page| _ = trace.runs(read(page)));
    trace.stops(bare("edit"), Ask, "a breaker").runs(read(19)).allows(bare("edit"));
}

#[test]
fn an_approved_call_is_no_interruption() {
    let mut trace = Trace::new("{}");
    for number in 0..6 {
        let held = trace.propose(call("gated", json!({"n": number})));
        trace.record(Some(held), Body::Approval { approved: true, by: "bo".into() });
        trace.answer(held, Status::Ok, "").allows(bare("edit"));
    }
}

#[test]
fn each_default_can_be_tuned_or_switched_off() {
    for rules in ["{loops: false}", "{loops: {except: read}}", "{loops: {times: 20}}"] {
        let mut trace = Trace::new(rules);
        (0..20).for_each(|_| _ = trace.runs(read(0)));
    }
    for rules in ["{repeats: false}", "{repeats: {except: {effect: pay}}}"] {
        Trace::new(rules).runs(pay(1)).allows(pay(1));
    }
    Trace::new("{repeats: true}").runs(pay(1)).stops(pay(1), Ask, "the same call");
    Trace::new("{repeats: {also: shell, then: deny}}").runs(bare("shell")).stops(
        bare("shell"),
        Deny,
        "the same call",
    );
    for rules in [
        "{breakers: false}",
        "{breakers: {failures: 0, interruptions: 0}}",
        "{breakers: {except: [read, edit]}}",
    ] {
        refuse(fail(&mut Trace::new(rules), 9), "forbidden", 9).allows(bare("edit"));
    }
    let mut trace = Trace::new("{breakers: {failures: 2, cool_down: 1 call}}");
    fail(&mut trace, 2).stops(read(0), Deny, "2 times").runs(bare("edit")).allows(read(0));
}

#[test]
fn level_one_only_notes_a_doubt_but_keeps_to_a_written_rule() {
    let mut trace = Trace::new("{budgets: {cap: {call: mail, max: 0, then: ask}}}\nlevel: L1");
    trace.runs(pay(1)).stops(pay(1), Allow, "the same call").stops(bare("mail"), Ask, "`cap`");
}
