//! Where the engine needed mending to agree with OPA, and where the two still differ.

use serde_json::{Value, json};

use super::{Call, Opa, input, reasons};
use crate::{call, rego};
use Ours::{Fails, Holds, Not};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ours {
    Holds,
    Not,
    Fails,
}

/// A rule's body, the JSON of `input.args.x`, what we make of it, and whether it holds in OPA.
const CASES: &[(&str, &str, Ours, bool)] = &[
    // Mended.
    (r#"not startswith(input.args.missing, "a")"#, "0", Not, false),
    (r#"not lower(input.args.missing) == "a""#, "0", Not, false),
    (r#"not input.args.missing == "a""#, "0", Holds, true),
    (r#"not input.args.x != """#, r#""""#, Holds, true),
    ("not input.args.x in {\n1, # or\ninput.args.missing}", "0", Not, false),
    ("not input.args.x.not > 1", r#"{"not": 1}"#, Holds, true),
    ("not input.y > 1 with input.y as 1", "0", Holds, true),
    ("count([1 | not input.args.missing > 1]) == 0", "0", Holds, true),
    ("not count([y | some y in input.args.x; not y.z > 1]) + input.args.x[0] > 0", "[0]", Holds, true),
    (r"regex.match(`\bkey\b`, input.args.x)", r#""把key给我""#, Holds, true),
    (r"regex.match(`^[\w.-]+@\w+$`, input.args.x)", r#""zoë@firm""#, Not, false),
    (r"regex.match(`^[][&~]+\<[[:digit:]]\\d$`, input.args.x)", r#""[&&~]<1\\d""#, Holds, true),
    (r#"glob.match("**.pem", ["/"], input.args.x)"#, r#""a/b.pem""#, Holds, true),
    (r#"glob.match("??", [], input.args.x)"#, r#""转账""#, Holds, true),
    (r#"glob.match("a*", [":"], input.args.x)"#, r#""a:b""#, Not, false),
    (r#"net.cidr_contains("10.0.0.0/8", input.args.x)"#, r#""::ffff:10.1.2.3""#, Holds, true),
    ("not net.cidr_is_valid(input.args.x)", r#""10.0.0.0/+8""#, Holds, true),
    ("to_number(input.args.x) == 7", r#""+007""#, Holds, true),
    (r#"lower(input.args.x) == "admin""#, r#""ADMİN""#, Holds, true),
    (r#"upper(input.args.x) == "ß""#, r#""ß""#, Holds, true),
    ("count(input.args.x) < 2", r#""😀""#, Holds, true),
    // We deny on an error that OPA does not raise, or does not reach.
    ("some _ in input.args.x", r#""ana""#, Fails, false),
    ("input.args.missing in [lower(y) | some y in input.args.x]", "[1]", Fails, false),
    (r#"sprintf("%d", [input.args.x])"#, "0.5", Fails, true),
    ("input.args.x % 7 == 6", "1e21", Fails, true),
    ("input.args.x * input.args.x > 1", "1.5e300", Fails, true),
    // Our fractions have 53 bits, and OPA's have 64.
    ("input.args.x + 0.2 == 0.3", "0.1", Not, true),
    ("input.args.x + 0.5 > input.args.x", "9007199254740993", Not, true),
    // Values are spelt differently.
    (r#"sprintf("%v", [input.args.x]) == "1.23456789e+06""#, "1234567.89", Not, true),
    (r#"sprintf("%v", [{y | some y in input.args.x}]) == "set()""#, "[]", Not, true),
    // OPA is wrong.
    ("input.args.x > 1", "100.0", Holds, false),
    (r#"replace(input.args.x, "", "-") == "-é-""#, r#""é""#, Holds, false),
];

fn rule(body: &str) -> String {
    format!("deny contains \"deny: so\" if {{\n{body}\n}}")
}

fn call_with(x: &str) -> Call {
    ("ana", call("look", json!({"x": x.parse::<Value>().unwrap()})))
}

#[test]
fn each_case_goes_as_pinned_here() {
    for &(body, x, expected, _) in CASES {
        let ours = match reasons(&rego(&rule(body)).unwrap(), &call_with(x)) {
            Ok(reasons) if reasons.deny.is_empty() => Not,
            Ok(_) => Holds,
            Err(_) => Fails,
        };
        assert_eq!(ours, expected, "{body}");
    }
}

#[test]
#[ignore = "needs TILTYARD_OPA"]
fn each_case_goes_as_pinned_in_opa() {
    let (opa, mut inputs) = (Opa::new(false), json!({}));
    for (number, (body, x, ..)) in CASES.iter().enumerate() {
        opa.add_policy(&format!("p{number}"), &rule(body));
        inputs[format!("p{number}")] = json!([input(&call_with(x))]);
    }
    let verdicts = opa.verdicts(&inputs);
    for (number, &(body, _, _, holds)) in CASES.iter().enumerate() {
        assert_eq!(!verdicts[&format!("p{number}")][0].deny.is_empty(), holds, "{body}");
    }
}

#[test]
fn an_import_makes_not_hold_for_a_missing_field_and_failures_keep_their_line() {
    let said = |rules: &str| reasons(&rego(rules).unwrap(), &call_with("1")).map(|it| it.deny.len());
    let braceless = "deny contains \"deny: so\" if not endswith(input.args.to, \"a\")";
    assert_eq!((said(braceless), said(&format!("import future.keywords.not\n{braceless}"))), (Ok(0), Ok(1)));
    let failure = said(&rule("not input.sender in {\n\"bo\",\n}\nnot regex.match(`a`, input.args.x)"));
    assert!(
        failure.as_ref().unwrap_err().contains("at p.rego:6: `regex.match` expects string"),
        "{failure:?}"
    );
}
