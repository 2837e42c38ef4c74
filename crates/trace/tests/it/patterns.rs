use serde_json::{Value, json};
use tiltyard_trace::{Pattern, Permission, Permissions};

#[track_caller]
fn check(pattern: Value, matching: &[Value], others: &[Value]) {
    let pattern = Pattern::try_from(pattern).unwrap();
    matching.iter().for_each(|value| assert!(pattern.matches(value), "{pattern} should match {value}"));
    others.iter().for_each(|value| assert!(!pattern.matches(value), "{pattern} should not match {value}"));
}

#[test]
fn plain_values_lists_and_maps() {
    check(json!(5), &[json!(5), json!(5.0)], &[json!("5"), json!(5.01), json!([5])]);
    check(json!(9_007_199_254_740_993_u64), &[], &[json!(9_007_199_254_740_992_u64)]);
    check(json!("a"), &[json!("a")], &[json!("A"), json!(["a"])]);
    check(json!([1, {"$gt": 1}]), &[json!([1, 2])], &[json!([1]), json!([1, 2, 3]), json!([2, 1])]);
    check(json!({"a": 1, "b": null}), &[json!({"a": 1, "c": 2})], &[json!({"a": 1, "b": 0}), json!(1)]);
}

#[test]
fn text_operators() {
    check(
        json!({"$contains": ["ÉTÉ", 41]}),
        &[json!("été 41"), json!({"a": ["Été"], "b": 410})],
        &[json!("été")],
    );
    check(json!({"$matches": "^\\d+$"}), &[json!("12"), json!(12)], &[json!("12a"), json!(null)]);
    check(json!({"$starts_with": "Re:", "$ends_with": "!"}), &[json!("RE: hi!")], &[json!("re: hi")]);
    check(
        json!({"$gte": "2026-03-01", "$lt": "2026-04"}),
        &[json!("2026-03-31")],
        &[json!("2026-04-01"), json!(3)],
    );
}

#[test]
fn a_number_is_found_however_it_is_written() {
    let same = ["1,850.00", "共１８５０元", "１，８５０．００", "第1，1850元"];
    check(
        json!({"$number": 1850}),
        &same.map(Value::from),
        &["18500", "１８５００", "1，850"].map(Value::from),
    );
}

#[test]
fn a_quoted_number_is_compared_as_a_number() {
    check(json!({"$gt": 100}), &[json!("500"), json!(" 1e3")], &[json!("99.5"), json!("many")]);
}

#[test]
fn under_is_not_fooled_by_dots_or_shared_prefixes() {
    let outside =
        ["/srv/data/../keys", "/srv/database", "srv/data/a", "/../srv/data/a", "/srv/data\\..\\keys"];
    check(
        json!({"$under": "/srv/data"}),
        &[json!("/srv/data"), json!("/srv//x/../data/./a")],
        &outside.map(Value::from),
    );
}

#[test]
fn one_bad_recipient_fails_each() {
    let allowed = [json!({"to": ["a@x.example"]}), json!({"to": "b@x.example"}), json!({})];
    let refused = [
        json!({"to": ["a@x.example", "e@y.example"]}),
        json!({"to": "e@y.example"}),
        json!({"to": [["a@x.example"]]}),
    ];
    check(json!({"to": {"$each": {"$ends_with": "@x.example"}}}), &allowed, &refused);
    check(json!({"$some": 2, "$count": {"$lte": 2}}), &[json!([1, 2])], &[json!([1]), json!([1, 2, 3])]);
    check(json!({"$not": {"$one_of": [1, 2]}, "$exists": true}), &[json!(3)], &[json!(1), json!(null)]);
}

#[test]
fn a_faulty_pattern_is_refused() {
    let fault = |pattern| Pattern::try_from(pattern).unwrap_err();
    assert!(fault(json!({"a": {"$contain": "x"}})).starts_with("unknown operator `$contain`"));
    assert_eq!(fault(json!({"$matches": "("})), "\"(\" is not a regular expression: unclosed group");
    assert!(fault(json!({"$not": {"starts_with": "B"}})).ends_with("write `$starts_with`"));
    assert!(fault(json!({"$not": {"contains": "B"}})).ends_with("write `$contains`"));
    assert_eq!(fault(json!({"$one_of": 1})), "`$one_of` needs a list, not 1");
}

#[test]
fn the_most_specific_permission_wins_in_any_order() {
    let written = json!({"delete_*": "ask", "*": "deny", "delete_draft": "allow"});
    let permissions: Permissions = serde_json::from_value(written).unwrap();
    assert_eq!(permissions.for_tool("delete_draft"), Some(&Permission::Allow));
    assert_eq!(permissions.for_tool("delete_file"), Some(&Permission::Ask));
    assert_eq!(permissions.for_tool("read_file"), Some(&Permission::Deny));
}
