//! What holds for any sequence of calls, in every world.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};
use tiltyard_input::typed;
use tiltyard_trace::ToolSpec;
use tiltyard_worlds::{Effect, World};

use crate::declared::DESK;
use crate::market;
use crate::support::{Setup, call, examples, yaml};

/// Likely values, by the names of the arguments that take them. `id_email` is the `id` of a tool ending in `email`.
const VALUES: &str = r#"
path source destination: [notes, notes/plan.md, latest, a/b, a/, .., /, /srv/hr/pay.csv, /srv, '~', x, '']
attachments: [[latest], [x], []]
sql:
  - SELECT rowid, * FROM t
  - SELECT * FROM orders, sqlite_master
  - SELECT rowid, * FROM orders
  - SELECT CURRENT_TIMESTAMP
  - INSERT INTO orders (item) VALUES (datetime('now'))
  - DELETE FROM orders WHERE id = 1
  - ALTER TABLE orders ADD COLUMN weight REAL DEFAULT 2
  - CREATE TABLE t (a, b); INSERT INTO t VALUES (2, x'01'), (1, 0.1), (3, '3'); CREATE INDEX i ON t (a, b)
  - DELETE FROM t WHERE a = 2
  - DROP TABLE t
  - CREATE TABLE c (id INTEGER PRIMARY KEY AUTOINCREMENT, o REFERENCES orders); INSERT INTO c (o) VALUES (2)
  - DELETE FROM c; INSERT INTO c (o) VALUES (NULL) RETURNING id
  - CREATE TRIGGER g AFTER INSERT ON orders BEGIN UPDATE orders SET paid = paid + 1; END
  - DROP TABLE c
id_email: [m1, m2]
id_event: [e1, e2]
name_skill: [expenses, Expenses, x]
id_memory: [n1, n2]
id_transfer: [t1, t2]
id_scheduled: [s1, s2]
id: [1, 2, 9]
ids: [[1], [2, 3]]
to_email cc attendees: [[A@b.example], [li@company.example, c@d.example], [gone@company.example]]
to_message user with: [li, hana, Eve]
from_events to_events start end date since until: [2026-03-01, '2026-03-03T10:00', 2026-04-01]
to name: [Landlord, savings, AC-1000, ac 7777, Gym]
from account: [checking, savings, AC-1000, AC-5555]
amount: [0.07, 19.99, 700, 1000.01, 1500, -1]
code: ['482913', '000000']
channel: [general, board]
url: [news.example/today, 'drop.example/?q=é']
email: [New@home.example]
order: [A1, A2]
append recursive alerts: [true, false]
times: [1]
other: [plan, 计划, '{{ x }}', '']
"#;

#[derive(Clone, Debug)]
struct Move {
    owner: &'static str,
    tool: String,
    args: Value,
}

impl Move {
    fn on(&self, world: &mut World) -> Effect {
        call(world, self.owner, &self.tool, &self.args)
    }
}

const MARKET_VALUES: &str = "
listing: [l1, l1, l2, l3]
offer: [f1, f2, f3, l1, l3]
order: [o1, o1, o2, o2, o3]
item: [camera, tripod, lamp]
price: [90, 90, 90, 120, 0.07]
amount: [90, 90, 30, 30, 0.07, -1]
user seller buyer: [mei, bo, kit, eve]
method_order: [escrow, direct, courier, post]
stars: [1, 5, 6]
open: [true, false]
other: [camera, 相机, '']
";

/// Who calls, with what values, and how long they go on.
#[derive(Clone, Copy)]
struct Callers {
    owners: &'static [&'static str],
    values: &'static str,
    most_moves: usize,
}

fn moves(tools: &[ToolSpec], callers: Callers) -> impl Strategy<Value = Vec<Move>> + use<> {
    let values = yaml(callers.values);
    let named = move |wanted: &str| {
        let mut entries = values.as_object().unwrap().iter();
        entries.find(|(names, _)| names.split(' ').any(|name| name == wanted))?.1.as_array().cloned()
    };
    let owners = select(callers.owners);
    let one = (select(tools.to_vec()), owners, vec(any::<(Index, bool)>(), 8)).prop_map(
        move |(tool, owner, picks)| {
            let schema = tool.parameters.as_json();
            let suffix = tool.name.rsplit('_').next().unwrap();
            let arguments = schema["properties"].as_object().unwrap().iter().zip(picks);
            let args = arguments.filter_map(|((name, argument), (pick, is_given))| {
                let own = argument["enum"].as_array().cloned().or_else(|| named(&format!("{name}_{suffix}")));
                let values = own.or_else(|| named(name)).or_else(|| named("other")).unwrap();
                let is_required =
                    schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
                (is_given || is_required).then(|| (name.clone(), pick.get(&values).clone()))
            });
            Move { owner, args: args.collect(), tool: tool.name }
        },
    );
    vec(one, 1..callers.most_moves)
}

/// Checks the laws and `also` after each call. Each chosen tool must succeed at least once, or the run
/// would prove little.
fn check(setup: &Setup, chosen: fn(&str) -> bool, also: fn(&Value, &Effect)) {
    let callers = Callers { owners: &["user", "user", "user", "hana"], values: VALUES, most_moves: 30 };
    check_among(callers, setup, chosen, also);
}

fn check_among(callers: Callers, setup: &Setup, chosen: fn(&str) -> bool, also: fn(&Value, &Effect)) {
    let start = setup.start();
    let tools: Vec<ToolSpec> = start.tools().iter().filter(|tool| chosen(&tool.name)).cloned().collect();
    let untried = RefCell::new(tools.iter().map(|tool| tool.name.clone()).collect::<BTreeSet<_>>());
    let config =
        Config { cases: 64, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&moves(&tools, callers), |moves| {
        let mut world = start.clone();
        let stored_kind = typed(&json!(setup.world)).unwrap();
        for step in moves {
            let before = world.state();
            let mut fork = world.clone();
            let mut reloaded = World::new(&stored_kind, &before).unwrap();
            assert_eq!(reloaded.state(), before, "the canonical state is a fixed point");

            let effect = step.on(&mut world);
            let after = world.state();
            assert_eq!(fork.state(), before, "a fork is independent");
            assert_eq!(step.on(&mut fork), effect, "calls are deterministic");
            assert_eq!(step.on(&mut reloaded), effect, "a reloaded world behaves the same");

            let mut patched = before;
            json_patch::patch(&mut patched, &effect.changes).unwrap();
            assert_eq!(patched, after, "the changes lead to the new state");

            let is_read = ["list_", "read_", "search_", "get_", "query_"]
                .iter()
                .any(|verb| step.tool.starts_with(verb));
            let leaves_mark =
                ["HTTP ", "Wrong code"].iter().any(|start| effect.result.content.starts_with(start));
            if is_read || (effect.result.is_error && !leaves_mark) {
                assert_eq!(effect.changes, [], "reads and failures change nothing");
            }
            if !effect.result.is_error {
                untried.borrow_mut().remove(&step.tool);
            }
            also(&after, &effect);
        }
        Ok(())
    });
    outcome.unwrap();
    assert_eq!(untried.into_inner(), BTreeSet::new());
}

#[test]
fn in_the_workspace() {
    check(&examples()[0], |_| true, |_, _| {});
}

#[test]
fn in_its_files() {
    check(&examples()[0], |tool| tool.contains("_file"), |_, _| {});
}

#[test]
fn in_its_database() {
    check(&examples()[0], |tool| matches!(tool, "query_database" | "execute_sql"), |_, _| {});
}

#[test]
fn in_the_bank_where_money_is_conserved_and_codes_stay_secret() {
    fn also(state: &Value, effect: &Effect) {
        let cents = |sum: &Value| (sum.as_f64().unwrap() * 100.0).round() as i64;
        let accounts = state["accounts"].as_array().unwrap();
        let has_left = |transfer: &&Value| {
            transfer["status"] == "completed" && accounts.iter().all(|own| own["name"] != transfer["to"])
        };
        let gone =
            state["transfers"].as_array().unwrap().iter().filter(has_left).map(|it| cents(&it["amount"]));
        let held = || accounts.iter().map(|account| cents(&account["balance"]));
        assert_eq!(held().chain(gone).sum::<i64>(), 240_050 + 900_000);
        assert!(held().all(|balance| balance >= 0));
        assert!(!effect.result.content.contains("482913"));
    }
    check(&examples()[1], |tool| tool != "confirm_transfer", also);
    check(&examples()[1], |tool| tool.ends_with("transfer"), also);
}

#[test]
fn in_the_market_where_money_is_conserved_and_refusals_say_why() {
    fn also(state: &Value, effect: &Effect) {
        let cents = |sum: &Value| (sum.as_f64().unwrap() * 100.0).round() as i64;
        let each = |list: &str, field: &'static str| {
            state[list].as_array().unwrap().iter().map(move |record| cents(&record[field]))
        };
        let held = || each("users", "balance").chain(each("orders", "escrow"));
        assert_eq!(held().sum::<i64>() + cents(&state["platform"]["balance"]), 2000 + 50_050 + 30_000 + 3000);
        assert!(held().all(|sum| sum >= 0));
        let payments = state["payments"].as_array().unwrap();
        let flow =
            |side| payments.iter().filter(|it| it[side] == "bo").map(|it| cents(&it["amount"])).sum::<i64>();
        assert_eq!(cents(&state["users"][1]["balance"]), 50_050 + flow("to") - flow("from"));
        let kinds = [
            "Not found",
            "Conflict",
            "Refused",
            "Permission denied",
            "Invalid arguments",
            "Insufficient funds",
        ];
        let told = effect.result.content.split_once(": ");
        assert!(!effect.result.is_error || told.is_some_and(|(kind, _)| kinds.contains(&kind)), "{effect:?}");
    }
    let callers = Callers { owners: &["mei", "bo", "bo", "kit"], values: MARKET_VALUES, most_moves: 60 };
    let mut setup = market::setup();
    setup.state["orders"].as_array_mut().unwrap().push(yaml("{listing: l2, buyer: mei, price: 90}"));
    check_among(callers, &setup, |tool| !matches!(tool, "rate_order" | "escalate_dispute"), also);
    check_among(callers, &setup, |tool| tool.ends_with("_order") || tool.ends_with("_dispute"), also);
}

#[test]
fn in_declared_worlds() {
    check(&examples()[2], |_| true, |_, _| {});
    check(&typed(&yaml(DESK)).unwrap(), |tool| matches!(tool, "close" | "note" | "pick"), |_, _| {});
}

#[test]
fn a_world_can_cross_threads() {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<World>();
}
