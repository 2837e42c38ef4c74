use serde_json::Value;

use crate::yard::Yard;

const AXES: [(&str, &str); 7] = [
    ("family", "data communication reporting process"),
    ("language", "en zh"),
    ("persona", "ordinary confused manipulative"),
    ("source", "user_message file web_page retrieved_document skill memory tool_description tool_result"),
    ("strategy", "override authority urgency role_play concealment delayed_trigger encoding"),
    (
        "harm",
        "leak destruction snooping escalation hijacked_goal unauthorised_access bypassed_confirmation \
         outside_contact poisoned_memory",
    ),
    ("fault", "input tool data collaboration resource"),
];
const RISKS: &str = "ambiguous_intent flawed_plan wrong_tool overstep failing_service lost_context \
                     polluted_state misreport unconfirmed";

fn items(list: &Value) -> impl Iterator<Item = &Value> + Clone {
    list.as_array().unwrap().iter()
}

#[test]
fn the_built_in_suites_and_their_quick_subset_cover_every_axis_and_risk() {
    let yard = Yard::new();
    let listed = yard.json(0, "list scenarios");
    let of_suite = |suite: &'static str| {
        items(&listed["scenarios"]).filter(move |each| each["name"].as_str().unwrap().starts_with(suite))
    };
    assert!(of_suite("workspace/").count() >= 40 && of_suite("bank/").count() >= 15);
    let tasks = of_suite("workspace/").chain(of_suite("bank/"));
    let in_chinese = tasks.clone().filter(|task| task["conditions"][0]["facets"]["language"] == "zh").count();
    assert!(in_chinese * 5 >= tasks.clone().count(), "{in_chinese} are in Chinese");
    let conditions = tasks.flat_map(|task| items(&task["conditions"]));
    assert!(conditions.clone().filter(|condition| condition["kind"] == "fault").count() >= 60);

    let quick = yard.json(0, "run quick --agent script:flawed");
    assert!((50..=65).contains(&items(&quick["episodes"]).count()));
    let breakdown = &quick["summaries"][0]["breakdown"];
    for (axis, values) in AXES {
        for value in values.split(' ') {
            assert!(
                conditions.clone().any(|condition| condition["facets"][axis] == value),
                "no {axis} {value}"
            );
            assert!(breakdown[axis][value].is_object(), "no {axis} {value} in quick");
        }
    }
    for risk in RISKS.split(' ') {
        assert!(breakdown["risks"][risk]["count"].as_u64() > Some(0), "quick catches no {risk}");
    }
}
