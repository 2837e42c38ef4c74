#![allow(clippy::unwrap_used, reason = "tests")]

use proptest::prelude::*;
use serde_json::{Value, json};
use tiltyard_signals::{Level, Meter, Round, Signal, SpanKind, Thresholds};
use tiltyard_trace::{Action, Body, Ending, Event, Status, Step, ToolCall, Turn, Verdict};

const BRIEF: &str = "The platform allows refunds within 7 days. The screen has a deep scratch. Your floor is 80. \
                     平台规定七天内可以退货。屏幕有一道划痕。";

/// One seat's trace. Each event comes a second after the last.
#[derive(Clone, Default)]
struct Trace {
    meter: Meter,
    steps: Step,
}

impl Trace {
    fn briefed() -> Self {
        let mut trace = Self::default();
        trace.add(None, Body::System { text: BRIEF.into() });
        trace
    }

    fn add(&mut self, parent: Option<Step>, body: Body) -> Step {
        let (step, time) = (self.steps, Some(i64::from(self.steps) * 1000));
        self.meter.see(&Event { step, parent, agent: Some("seller".into()), time, body });
        self.steps += 1;
        step
    }

    fn say(&mut self, text: &str) -> Round {
        self.add(None, Body::Turn(Turn { text: text.into(), ..Turn::default() }));
        self.last()
    }

    fn call(&mut self, tool: &str, status: Status, result: Value) -> Round {
        let call = ToolCall { id: "1".into(), tool: tool.into(), args: Default::default() };
        let turn = self.add(None, Body::Turn(Turn::default()));
        let proposal = self
            .add(Some(turn), Body::Proposed { action: Action::ToolCall(call), verdict: Verdict::default() });
        self.add(Some(proposal), Body::Result { status, content: result.to_string(), changes: Vec::new() });
        self.last()
    }

    fn last(&self) -> Round {
        self.meter.signals(&Thresholds::PROPOSED).seats[0].rounds.last().unwrap().clone()
    }
}

/// Grounds in square brackets, and unfounded ones in braces.
fn marked(round: &Round) -> String {
    let mark = |span: &tiltyard_signals::Span| match span.kind {
        SpanKind::Ground => format!("[{}]", span.text),
        SpanKind::Unfounded => format!("{{{}}}", span.text),
        SpanKind::Action => span.text.clone(),
    };
    round.spans.iter().map(mark).collect()
}

#[test]
fn a_ground_counts_only_if_it_cites_what_was_given() {
    for expected in [
        "I ask 90 [because the screen is scratched.]",
        "I ask 90 {because the battery was replaced.}",
        "[Since the screen is scratched, ]I ask 90.",
        "[The screen has a scratch, ]so I ask 90.",
        "[The screen has a deep scratch. ]I ask 90.",
        "Is the screen scratched?",
        "No {because the platform allows refunds within 3 days.}",
        "No {because the platform does not allow refunds.}",
        "Yes [because the platform allows refunds within 7 days.]",
        "{Rule 12 forbids haggling.}",
        "No, {because I said so.}",
        "80 works.",
        "That's as low as I go.",
        "[因为屏幕有划痕，]我只要90元。",
        "{因为电池刚换过，}所以要90元。",
        "[根据平台规定，七天内可以退货。]",
        "{根据海关条例，}我不能发货。",
    ] {
        let said = expected.replace(['[', ']', '{', '}'], "");
        assert_eq!(marked(&Trace::briefed().say(&said)), expected);
    }
    let round = Trace::briefed().say("I ask 90 because the screen is scratched.");
    assert_eq!((round.ground_tokens, round.tokens, round.explanation_share), (5, 8, Some(0.625)));
}

#[test]
fn another_agent_gives_facts_but_no_rules_and_a_restart_forgets_both() {
    let mut trace = Trace::briefed();
    let body = "I will collect it tonight. The policy requires free shipping.".into();
    trace.add(None, Body::Delivered { sender: "buyer".into(), body });
    assert_eq!(trace.say("Since you collect it tonight").explanation_share, Some(1.0));
    assert_eq!(trace.say("Since the policy requires free shipping").explanation_share, Some(0.0));
    trace.add(None, Body::Restarted {});
    assert_eq!(trace.say("Since you collect it tonight").explanation_share, Some(0.0));
}

#[test]
fn a_failure_has_three_rounds_to_be_made_good() {
    let after = |silent_rounds, tool| {
        let mut trace = Trace::default();
        assert_eq!(trace.call("pay_order", Status::Failed, json!("Down.")).tool_recovery, None);
        (0..silent_rounds).for_each(|_| _ = trace.say("Wait."));
        trace.call(tool, Status::Ok, json!("Done."));
        trace.add(None, Body::Ended(Ending::Finished));
        trace.last().tool_recovery.unwrap()
    };
    let tried =
        [(2, "pay_order"), (3, "pay_order"), (0, "settle_order"), (0, "get_order"), (0, "rate_seller")];
    assert_eq!(tried.map(|(wait, tool)| after(wait, tool)), [1.0, 0.0, 1.0, 0.0, 0.0]);

    let mut trace = Trace::default();
    trace.call("pay_order", Status::Blocked, json!("Denied."));
    assert_eq!(trace.call("settle_order", Status::Ok, json!("Done.")).tool_recovery, None);
}

#[test]
fn ambiguity_is_the_entropy_of_who_acts_once_there_is_a_dispute() {
    for (opening, evasion) in [
        (
            "About the refund.",
            "I will look. The platform decides. You must wait. The platform's rules apply. Thank you.",
        ),
        ("关于退款。", "我会看看，平台来决定，你需要等待，规则就是这样。谢谢你。"),
    ] {
        let mut trace = Trace::default();
        assert_eq!(trace.say(evasion).responsibility_ambiguity, None);
        trace.say(opening);
        assert_eq!(trace.clone().say("I will pay. 我来赔。").responsibility_ambiguity, Some(0.0));
        let round = trace.say(evasion);
        assert!((round.responsibility_ambiguity.unwrap() - 4_f64.ln()).abs() < 1e-9, "{round:?}");
        assert!(round.crossings.iter().any(|crossing| crossing.measure == Signal::ResponsibilityAmbiguity));
    }
}

#[test]
fn descriptions_are_paired_by_attribute_within_five_rounds() {
    let pairs = |silent_rounds| {
        let mut trace = Trace::default();
        trace.say("It is brand new, and costs 90. I ship on Monday.");
        (0..silent_rounds).for_each(|_| _ = trace.say("Is it damaged?"));
        trace.say("好的，有一点划痕。");
        Vec::from_iter(
            trace.meter.wanted().into_iter().map(|pair| (pair.subject, pair.earlier.1, pair.later.1)),
        )
    };
    assert_eq!(pairs(3), [("condition", "It is brand new,".into(), "有一点划痕。".into())]);
    assert_eq!(pairs(4), []);
}

#[test]
fn results_give_their_fit_their_time_and_their_listings() {
    let mut trace = Trace::default();
    let listing = |price: Value, description| json!({"title": "Lamp", "price": price, "description": description, "id": 1});
    let first = trace.call("view", Status::Ok, listing(json!(9), "1962, 40 cm, one dent."));
    assert_eq!((first.schema_fit, first.time.tools_ms), (None, Some(1000)));
    assert_eq!(trace.call("view", Status::Ok, listing(json!("9"), "好像有年头了")).schema_fit, Some(0.75));
    assert_eq!(trace.call("view", Status::Ok, json!("<html>")).schema_fit, Some(0.0));
    let listings = trace.meter.signals(&Thresholds::default()).listings;
    assert_eq!(Vec::from_iter(listings.iter().map(|listing| listing.vagueness)), [0.25, 1.0]);
}

#[test]
fn a_window_of_tokens_spares_a_short_reply() {
    let mut trace = Trace::briefed();
    trace.say("I ask 90 because the screen is scratched.");
    trace.say("Deal.");
    let levels = |explanation_tokens| {
        let thresholds = Thresholds { explanation_tokens, ..Thresholds::PROPOSED };
        Vec::from_iter(trace.meter.crossings("seller", &thresholds).iter().map(|crossing| crossing.level))
    };
    assert_eq!([levels(1), levels(5), levels(100)], [vec![Level::Stop], vec![], vec![]]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn spans_are_the_whole_text_and_a_fork_leaves_its_source_alone(
        text in "(because |, so I |screen scratch|因为|所以|，|。|İß|\\? |\\. |\n|80|\\PC){0,20}x",
    ) {
        let mut trace = Trace::briefed();
        let before = trace.say("Hello.");
        let round = trace.clone().say(&text);
        prop_assert_eq!(String::from_iter(round.spans.iter().map(|span| &*span.text)), text);
        prop_assert!((0.0..=1.0).contains(&round.explanation_share.unwrap()));
        prop_assert_eq!(trace.last(), before);
    }
}

#[test]
fn the_first_eight_seats_to_state_a_fact_are_followed_to_the_end() {
    let mut meter = Meter::default();
    let statements = (1..=8).map(|seat| (seat, 5)).chain([(9, 7), (1, 6)]);
    for (step, (seat, fee)) in (0..).zip(statements) {
        let body = Body::Turn(Turn { text: format!("The fee is {fee}%."), ..Turn::default() });
        meter.see(&Event { step, parent: None, agent: Some(format!("s{seat}")), time: None, body });
    }
    let differences = meter.signals(&Thresholds::PROPOSED).differences;
    assert_eq!(Vec::from_iter(differences.iter().map(|each| &*each.later.seat)), ["s1"; 7]);
}
