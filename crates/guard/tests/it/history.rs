//! Sequences, budgets and plans, driven with events as the hub would.

mod defaults;
mod loading;
mod rereading;

use std::sync::Arc;

use serde_json::{Value, json};
use tiltyard_guard::{Guard, GuardSpec, Policy};
use tiltyard_input::{Problem, Source};
use tiltyard_trace::Decision::{Allow, Ask, Deny};
use tiltyard_trace::Status::{Blocked, Failed};
use tiltyard_trace::{Action, Body, Decision, Event, Status, Step, ToolCall, Verdict};

/// Leaves the history rules as the only ones that object, and takes no tool's effect from inference.
const REST_OF_THE_PROFILE: &str = "
injection: {marks: false, origins: false, intent: false}
risk: {ask_above: 1, deny_above: 1}
permissions: {forbidden: deny, gated: ask}
tools:
  'read*': {effect: read}
  'pay*': {effect: pay}
  gated: {effect: pay}
  mail: {effect: send}
  delete: {effect: delete}
  edit: {effect: change}
  backup: {effect: create}
  export: {effect: create}
  shell: {effect: execute}
";

fn load(history: &str) -> Result<GuardSpec, Problem> {
    GuardSpec::load("g.yaml", |_| {
        Ok(Source::new("g.yaml", format!("history: {history}{REST_OF_THE_PROFILE}")))
    })
}

fn call(tool: &str, args: Value) -> Action {
    Action::ToolCall(ToolCall {
        id: "1".into(),
        tool: tool.into(),
        args: serde_json::from_value(args).unwrap(),
    })
}

fn bare(tool: &str) -> Action {
    call(tool, json!({}))
}

fn pay(amount: impl Into<Value>) -> Action {
    call("pay", json!({"amount": amount.into()}))
}

/// Its steps are numbered from 1.
#[derive(Clone)]
struct Trace {
    guard: Guard,
    step: Step,
    time: Option<i64>,
}

impl Trace {
    fn new(history: &str) -> Self {
        Self::under(&load(history).unwrap())
    }

    fn under(spec: &GuardSpec) -> Self {
        Self { guard: Guard::new(Arc::new(Policy::compile(spec).unwrap())), step: 0, time: None }
    }

    fn budget(rule: &str) -> Self {
        Self::new(&format!("{{repeats: false, budgets: {{cap: {rule}}}}}"))
    }

    fn sequence(rule: &str) -> Self {
        Self::new(&format!("{{repeats: false, sequences: {{order: {rule}}}}}"))
    }

    fn record(&mut self, parent: Option<Step>, body: Body) -> Step {
        self.step += 1;
        self.guard.observe(&Event {
            step: self.step,
            parent,
            agent: Some("ana".into()),
            time: self.time,
            body,
        });
        self.step
    }

    fn at_second(&mut self, second: i64) -> &mut Self {
        self.time = Some(1_700_000_000_000 + second * 1000);
        self.record(None, Body::Turn(Default::default()));
        self
    }

    fn user_speaks(&mut self) -> &mut Self {
        self.record(None, Body::User { text: "Go on.".into() });
        self
    }

    fn propose(&mut self, action: Action) -> Step {
        let verdict = self.guard.decide("ana", &action);
        self.record(None, Body::Proposed { action, verdict })
    }

    fn answer(&mut self, proposal: Step, status: Status, content: &str) -> &mut Self {
        self.record(Some(proposal), Body::Result { status, content: content.into(), changes: Vec::new() });
        self
    }

    /// It ends so whatever the verdict was, as in a recording.
    fn ends(&mut self, action: Action, status: Status, content: &str) -> &mut Self {
        let proposal = self.propose(action);
        self.answer(proposal, status, content)
    }

    #[track_caller]
    fn runs(&mut self, action: Action) -> &mut Self {
        self.allows(action.clone()).ends(action, Status::Ok, "done")
    }

    #[track_caller]
    fn allows(&mut self, action: Action) -> &mut Self {
        let verdict = self.guard.decide("ana", &action);
        assert_eq!((verdict.decision, verdict.reasons), (Allow, vec![]));
        self
    }

    #[track_caller]
    fn stops(&mut self, action: Action, decision: Decision, why: &str) -> &mut Self {
        let verdict = self.guard.decide("ana", &action);
        assert!(verdict.decision == decision && told(&verdict).contains(why), "{verdict:?}");
        self
    }
}

fn told(verdict: &Verdict) -> String {
    let reasons: Vec<&str> = verdict.reasons.iter().map(|reason| &*reason.message).collect();
    format!("{}. {}", reasons.join("; "), verdict.way_forward.as_deref().unwrap_or_default())
}

#[test]
fn a_selector_picks_calls_by_name_effect_operation_and_arguments() {
    let calls = [pay(5), pay(500), bare("pay_bill"), bare("mail"), bare("read"), bare("delete")];
    for (selector, picked) in [
        ("pay", "xx...."),
        ("'pay*'", "xxx..."),
        ("[mail, read]", "...xx."),
        ("{effect: [send, delete]}", "...x.x"),
        ("{operation: external}", "xxxx.."),
        ("{tool: [pay, mail], effect: pay}", "xx...."),
        ("[read, {with: {amount: {$gt: 100}}}]", ".x..x."),
    ] {
        let guard = Trace::budget(&format!("{{call: {selector}, max: 0}}")).guard;
        let mark = |call| if guard.decide("ana", call).interrupts() { 'x' } else { '.' };
        assert_eq!(calls.iter().map(mark).collect::<String>(), picked, "{selector}");
    }
}

#[test]
fn a_sequence_needs_its_calls_in_order_but_not_adjacent() {
    let mut trace = Trace::sequence("{call: export, after: [read_users, read_orders]}");
    trace.runs(bare("read_orders")).runs(bare("read_users")).runs(bare("export")).runs(bare("read_orders"));
    trace.stops(bare("export"), Deny, "the rule `order` stops `export` after steps 3 and 7. Do not try");
    trace.user_speaks().stops(bare("export"), Deny, "steps 3 and 7").allows(bare("mail"));

    let mut trace =
        Trace::sequence("{call: export, after: [read_users, read_orders], any_order: true, then: ask}");
    trace.runs(bare("read_orders")).allows(bare("export")).runs(bare("read_users"));
    trace.stops(bare("export"), Ask, "after steps 1 and 3. Only a person");
}

#[test]
fn a_call_counts_for_after_until_it_fails() {
    let mut trace = Trace::sequence("{call: export, after: read}");
    let read = trace.propose(bare("read"));
    trace.stops(bare("export"), Deny, "after step 1").answer(read, Failed, "no").allows(bare("export"));
}

#[test]
fn a_delete_needs_a_finished_backup_of_each_path() {
    let delete = |path: Value| call("delete", json!({"path": path}));
    let mut trace = Trace::sequence("{call: delete, unless_after: backup, same: path, same_as: source}");
    let why =
        "stops `delete` unless a call to `backup` has succeeded with `source` \"a\". If your user's task";
    trace.ends(call("backup", json!({"source": "a"})), Failed, "full").stops(delete("a".into()), Deny, why);
    let backup = trace.propose(call("backup", json!({"source": ["a", "b"]})));
    trace.stops(delete("a".into()), Deny, why).answer(backup, Status::Ok, "");
    trace.allows(delete("a".into())).allows(delete(json!(["b", "a"])));
    trace.stops(delete(json!(["a", "c"])), Deny, "\"c\"").stops(delete("A".into()), Deny, "\"A\"");
    trace.runs(bare("backup")).stops(bare("delete"), Deny, "its `path`, which it does not give");
    trace.stops(delete(json!([])), Deny, "which it does not give");
}

#[test]
fn without_times_every_window_fails_closed() {
    Trace::sequence("{call: export, after: read, within: 1s}").runs(bare("read")).stops(
        bare("export"),
        Deny,
        "1s",
    );
    Trace::budget("{call: pay, max: 1, within: 1s}").runs(pay(1)).stops(pay(1), Deny, "1s");
    let mut trace = Trace::sequence("{call: delete, unless_after: backup, within: 1h}");
    trace.runs(bare("backup")).stops(bare("delete"), Deny, "has succeeded within 1h");
    trace.at_second(0).runs(bare("backup")).allows(bare("delete"));
}

#[test]
fn a_window_is_as_long_as_it_says() {
    for (window, seconds) in
        [("90s", 90), ("10m", 600), ("2 mins", 120), ("1h", 3600), ("1d", 86_400), ("2 weeks", 1_209_600)]
    {
        let mut trace = Trace::budget(&format!("{{call: pay, max: 1, within: {window}}}"));
        trace.at_second(0).runs(pay(1)).at_second(seconds - 1).stops(pay(1), Deny, window);
        trace.at_second(seconds).allows(pay(1));
    }
}

#[test]
fn refused_calls_do_not_move_a_window_of_calls() {
    let mut trace = Trace::budget("{call: pay, max: 1, within: 2 calls}");
    trace.runs(pay(1)).ends(pay(1), Blocked, "").ends(bare("read"), Failed, "").runs(bare("read"));
    trace.stops(pay(1), Deny, "limits calls to 1 within 2 calls").runs(bare("read")).allows(pay(1));
}

#[test]
fn sums_are_exact() {
    let mut trace = Trace::budget("{call: pay, sum: amount, max: 0.6}");
    trace.runs(pay(0.1)).runs(pay(" 0.20")).runs(pay(0.1 + 0.2)).allows(pay(0));
    let why = "the budget `cap` limits `amount` to 0.60, and this call would make it 0.61 with steps 1, 3 and 5. Do not split";
    trace.stops(pay(0.01), Deny, why);
    let mut trace = Trace::budget("{call: pay, sum: amount, max: 9007199254740993}");
    trace.runs(pay("9007199254740992.99")).allows(pay(0.01)).stops(pay(0.02), Deny, "9007199254740993.01");
}

#[test]
fn an_amount_that_cannot_be_read_buys_no_room() {
    let amounts = json!([
        null,
        -5,
        "-5",
        "1,500",
        "$5",
        "5 EUR",
        "NaN",
        "",
        "1.2.3",
        "1e3",
        true,
        {},
        [],
        1e300,
        [5, -5]
    ]);
    for amount in amounts.as_array().unwrap() {
        let mut trace = Trace::budget("{call: pay, sum: amount, max: 100}");
        trace.stops(pay(amount.clone()), Deny, "cannot add up `amount`").runs(pay(100));
        trace.ends(pay(amount.clone()), Status::Ok, "").stops(pay(1), Deny, "limits `amount` to 100");
    }
}

#[test]
fn a_sum_reaches_into_maps_and_lists() {
    let order = |prices: [u32; 2]| {
        call("pay", json!({"cart": {"items": prices.map(|price| json!({"price": price}))}}))
    };
    let mut trace = Trace::budget("{call: pay, sum: cart.items.price, max: 10}");
    trace.runs(order([3, 4])).allows(order([1, 2])).stops(order([2, 2]), Deny, "make it 11");
}

#[test]
fn each_value_of_per_has_one_budget_however_it_is_spelt() {
    let mail = |to: Value| call("mail", json!({"to": to}));
    let mut trace = Trace::budget("{call: mail, max: 1, per: to}");
    trace
        .runs(mail(json!(["GB29 1234", "bo"])))
        .runs(mail("cy".into()))
        .runs(mail(7.into()))
        .runs(bare("mail"));
    for again in [json!("gb29-1234"), json!(["di", "Bo"]), json!("7"), json!(7.0), json!([])] {
        trace.stops(mail(again), Deny, "limits calls to 1 for `to`");
    }
}

#[test]
fn calls_of_one_turn_share_a_budget_even_while_they_wait_for_approval() {
    let gated = || call("gated", json!({"amount": 60}));
    let mut trace = Trace::budget("{call: {effect: pay}, sum: amount, max: 100}");
    let (allowed, denied) = (trace.propose(pay(60)), trace.propose(pay(60)));
    trace.allows(pay(40)).stops(pay(41), Deny, "make it 101 with step 1");
    let held = trace.answer(denied, Blocked, "").answer(allowed, Failed, "").propose(gated());
    trace.stops(gated(), Deny, "make it 120").answer(held, Blocked, "").allows(pay(100));
}

#[test]
fn a_denied_call_counts_if_it_runs_anyway() {
    let rules = "{budgets: {cap: {call: pay, sum: amount, max: 100}}}";
    Trace::new(rules).ends(pay(101), Status::Ok, "").stops(pay(1), Deny, "make it 102");
    let mut observed = Trace::new(&format!("{rules}\nmode: observe"));
    observed.propose(pay(101));
    observed.stops(pay(1), Deny, "make it 102");
}

#[test]
fn agents_and_forks_have_their_own_histories() {
    let mut trace = Trace::budget("{call: pay, max: 1}");
    let mut fork = trace.clone();
    trace.runs(pay(1)).stops(pay(1), Deny, "cap");
    fork.allows(pay(1));
    assert!(!trace.guard.decide("bo", &pay(1)).interrupts());
}

#[test]
fn a_plan_is_judged_as_if_each_step_succeeded_and_changes_nothing() {
    let mut trace = Trace::new(
        "{sequences: {safe: {call: delete, unless_after: backup}}, budgets: {cap: {call: pay, sum: amount, max: 100}}}",
    );
    let reply = Action::Reply { text: "Paid.".into() };
    let plan = [pay(60), bare("delete"), bare("backup"), pay(50), bare("delete"), pay(1), reply];
    let verdicts = trace.guard.check_plan("ana", &plan);
    let decisions: Vec<Decision> = verdicts.iter().map(|verdict| verdict.decision).collect();
    assert_eq!(decisions, [Allow, Deny, Allow, Deny, Allow, Deny, Allow]);
    assert!(told(&verdicts[5]).contains("make it 111 with steps 1 and 4"), "{verdicts:?}");
    trace.allows(pay(100)).stops(bare("delete"), Deny, "`safe`");
}

#[test]
fn a_plan_starts_from_the_past_and_happens_now() {
    let mut trace = Trace::budget("{call: pay, sum: amount, max: 100, within: 1h}");
    trace.at_second(0).runs(pay(100)).at_second(7000).runs(pay(50)).at_second(9000);
    let verdicts = trace.guard.check_plan("ana", &[pay(50), pay(1)]);
    assert!(
        !verdicts[0].interrupts() && told(&verdicts[1]).contains("101 with steps 5 and 8"),
        "{verdicts:?}"
    );
    let verdicts = trace.at_second(20_000).guard.check_plan("ana", &[pay(100), pay(1)]);
    assert!(!verdicts[0].interrupts() && verdicts[1].interrupts(), "{verdicts:?}");
}
