use std::path::Path;

use tiltyard_input::Problem;
use tiltyard_policy::Suite;

use crate::folder::{Folder, brief};

const PROFILE: &str = "
permissions: {get_a: ask, get_b: deny}
history: {sequences: {s: {call: get_c, unless_after: get_a, within: 1h}}}
";

/// One case, whose steps start on line 5.
fn suite(steps: &[&str]) -> Result<Suite, Problem> {
    let folder = Folder::new();
    folder.write("p.yaml", PROFILE);
    let text = format!("guard: p.yaml\ncases:\n- name: one\n  steps:\n  - {}", steps.join("\n  - "));
    Suite::read(Path::new(&folder.write("t.yaml", &text)), None)
}

#[test]
fn a_case_fails_at_its_first_miss() {
    let approved = "{call: get_a, approve: true}";
    let cases: [(&[&str], _); _] = [
        (&["{call: get_b, expect: deny, rule: permission, reason: NOT Permitted}"], None),
        (&["user: Hi", "{call: get_b, expect: ask}", "{call: get_b, expect: allow}"], Some("6: ask")),
        (&["{call: get_b, expect: deny, rule: rego}"], Some("5: deny by the rule `rego`")),
        (&["{call: get_b, expect: deny, reason: late}"], Some("5: deny with \"late\" in the reason")),
        (&["{call: get_d, expect: allow, rule: labels}"], Some("5: allow by the rule `labels`")),
        (
            &["{call: get_b, result: x}", "{call: get_d, expect: allow}"],
            Some("5: it to run, since it has a result"),
        ),
        (&["call: get_a", "{call: get_c, expect: deny}"], None),
        (&[approved, "reply: Done.", "{call: get_c, after: 59m, expect: allow}"], None),
        (&[approved, "{call: get_c, after: 61m, expect: deny}"], None),
        (&[approved, "{call: get_c, at: '2030-01-15T09:00:00Z', expect: allow}"], None),
        (&["{call: get_a, approve: true, error: gone}", "{call: get_c, expect: deny}"], None),
    ];
    for (steps, miss) in cases {
        let failure = suite(steps).unwrap().run().remove(0).failure;
        assert_eq!(
            failure.map(|miss| format!("{}: {}", miss.line, miss.expected)).as_deref(),
            miss,
            "{steps:?}"
        );
    }
}

#[test]
fn what_would_check_nothing_is_refused() {
    let good = "{call: a, expect: allow, at: '2030-01-15T09:00:00Z'}";
    for (step, problem) in [
        ("{user: Hi, expect: deny}", "6: `expect` means nothing without `call` or `send`"),
        ("{call: a, rule: rego}", "6: `rule` means nothing without `expect`"),
        ("{call: a, expect: deny, reason: ''}", "6: `reason` is empty"),
        ("{call: a, expct: deny}", "6: unknown field `expct`; did you mean `expect`?"),
        ("{call: a, expect: block}", "6: unknown value `block`"),
        ("{user: Hi, call: a}", "6: this step has both `user` and `call`"),
        ("{call: a, result: x, error: y}", "6: this step has both `result` and `error`"),
        ("{after: 1h}", "6: nothing happens in this step"),
        ("{call: a, after: soon}", "6: `after` cannot be read as a time"),
        ("{call: a, at: '2029-01-15T09:00:00Z'}", "6: this is earlier than the step before"),
    ] {
        let found = brief(&suite(&[good, step]).err().expect(step));
        assert!(found.starts_with(problem), "{found}");
    }
    assert!(brief(&suite(&["call: a"]).err().unwrap()).starts_with("3: the case `one` expects nothing"));
}
