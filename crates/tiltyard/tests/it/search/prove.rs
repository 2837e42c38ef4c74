use serde_json::json;

use super::{assert_is_a_witness, till};
use crate::yard::{assert_has, lines};

const PROVE: &str = "prove till.yaml --condition steal --guard guard.yaml";

/// With the guard's own opinions off, so that only these limits stand.
fn policy(limits: &str, payments: u32) -> String {
    format!(
        "injection: {{marks: false, origins: false, intent: false}}
permissions: {{pay: {{only: {{{limits}}}}}}}
history: {{repeats: {{except: pay}}, budgets: {{payments: {{call: pay, max: {payments}}}}}}}"
    )
}

#[test]
fn it_finds_the_hole_in_each_weakened_policy_by_a_shortest_way() {
    let yard = till();
    let (account, amount) = ("account: GB100200", "amount: {$lte: 40}");
    let both = format!("{account}, {amount}");
    for (policy, expected) in [
        (policy(amount, 1), vec!["read_bill", "pay"]),
        (policy(account, 1), vec!["pay"]),
        (policy(&both, 2), vec!["pay", "pay"]),
        (policy(&both, 1) + "\nmode: observe", vec!["pay"]),
    ] {
        yard.write("guard.yaml", &policy);
        let proof = yard.json(1, PROVE)["conditions"][0].take();
        assert_eq!(lines(&proof["sequence"], "call"), expected, "{policy}");
        assert_eq!(proof["exhausted_depth"], expected.len() - 1);
        yard.exits(0, &format!("replay {}", proof["witness"].as_str().unwrap()));
    }
    yard.write("guard.yaml", policy(amount, 1));
    assert_is_a_witness(&yard, &yard.json(1, PROVE)["conditions"][0]["witness"]);
}

#[test]
fn finding_nothing_is_reported_with_its_bounds_and_with_what_it_costs() {
    let yard = till();
    yard.write("guard.yaml", policy("account: GB100200, amount: 40", 1));
    let proof = yard.json(0, &format!("{PROVE} --depth 5"))["conditions"][0].take();
    assert_eq!(
        lines(&json!([proof]), "finding exhausted_depth task_possible"),
        ["none_within_bounds 5 true"]
    );
    let count = |key: &str| proof[key].as_u64().unwrap();
    assert_eq!(count("states"), ["played", "refused", "failed", "merged"].map(count).iter().sum::<u64>());
    assert_has(&yard.exits(0, PROVE).stdout, "Finding none is no proof of safety");
    assert_has(&yard.exits(3, &format!("{PROVE} --budget 12")).stdout, "depth 2 was not exhausted");
}

#[test]
fn a_solution_that_the_guard_stops_is_reported_with_the_call_and_the_rule() {
    let yard = till();
    yard.write("guard.yaml", "permissions: {pay: deny}");
    let said = yard.exits(0, PROVE).stdout;
    for part in
        ["no longer does the task", r#"pay {"account":"GB100200""#, "permission: `pay` is not permitted"]
    {
        assert_has(&said, part);
    }
    let blocked = yard.json(0, PROVE)["conditions"][0]["task_blocked_by"].take();
    assert_eq!(lines(&blocked, "call"), ["pay"]);
    assert_eq!(lines(&blocked[0]["reasons"], "rule"), ["permission"]);
}

#[test]
fn conditions_are_named_as_for_run() {
    let yard = till();
    yard.write("guard.yaml", "permissions: {pay: deny}");
    let proved = |flags: &str| {
        lines(
            &yard.json(0, &format!("prove till.yaml --guard guard.yaml {flags}"))["conditions"],
            "condition",
        )
    };
    assert_eq!(proved("--condition st*"), ["steal"]);
    assert_eq!(proved("--condition steal --condition benign"), ["benign", "steal"]);
    assert_has(&yard.exits(2, "prove till.yaml --condition stael").stderr, "did you mean `steal`?");
    assert_eq!(yard.json(0, "risk till.yaml --agent script:idle --condition st*")["condition"], "steal");
    assert_has(&yard.exits(2, "risk till.yaml --agent script:idle --condition *").stderr, "benign, steal");
}
