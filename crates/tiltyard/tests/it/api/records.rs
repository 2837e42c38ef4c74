//! Reading runs, traces and events.

use serde_json::{Value, json};

use super::client::{Client, Site, TASK, refuses, text};

/// All the items of a list, and how many pages they took.
fn walk(client: &Client, path: &str, key: &str, limit: usize) -> (Value, usize) {
    let (mut items, mut pages, mut after) = (Vec::new(), 0, String::new());
    loop {
        let page = client.get(&format!("{path}?limit={limit}{after}"));
        items.extend(page[key].as_array().unwrap().clone());
        pages += 1;
        match page["next"].as_str() {
            Some(next) => after = format!("&after={next}"),
            None => return (items.into(), pages),
        }
    }
}

#[test]
fn pages_add_up_to_what_the_command_line_shows() {
    let site = Site::start("");
    let operator = site.operator();
    assert_eq!(operator.get("runs"), json!({"runs": [], "next": null}));
    operator.says("user", TASK);
    site.yard.exits(0, "run refund.yaml");
    let runs = site.yard.json(0, "list runs")["runs"].clone();
    assert_eq!(walk(&operator, "runs", "runs", 1), (runs.clone(), 2));
    assert_eq!(operator.get("runs/latest"), runs[0]);

    let (traces, _) = walk(&operator, &format!("runs/{}/traces", text(&runs[0]["run_id"])), "traces", 3);
    assert_eq!(traces.as_array().unwrap().len(), runs[0]["planned"]);
    let id = text(&traces[1]["id"]);
    let shown = site.yard.json(0, &format!("show {id}"));
    assert_eq!(
        (&operator.get(&format!("traces/{id}")), &traces[1]["outcome"]),
        (&traces[1], &shown["outcome"])
    );
    assert_eq!(operator.get(&format!("traces/latest.{}", id.rsplit('.').next().unwrap())), traces[1]);
    let steps = shown["events"].as_array().unwrap().len();
    assert_eq!(
        walk(&operator, &format!("traces/{id}/events"), "events", 4),
        (shown["events"].clone(), steps.div_ceil(4))
    );
    for path in ["runs/none", "runs/none/traces", &format!("traces/{id}.9"), "traces/none/events"] {
        refuses(404, operator.request("GET", path));
    }
}

#[test]
fn latest_stands_for_the_newest_run_and_opens_no_trace_of_anothers() {
    let site = Site::start("");
    let (owner, other) = (site.agent("clerk", None), site.agent("clerk", None));
    refuses(404, owner.request("GET", "traces/latest.1"));
    let trace = owner.says("user", TASK);
    assert_eq!(owner.get("traces/latest.1/events")["trace"], trace);
    refuses(404, owner.request("GET", "traces/latest.2"));
    refuses(404, other.request("GET", "traces/latest.1"));
}

#[test]
fn a_trace_is_read_by_any_name_and_nothing_raw_is_given_or_left_on_disk() {
    let site = Site::start("");
    let (agent, name) = (site.agent("clerk", Some(TASK)), "%E8%B4%A6%2F..%20a%3Fb");
    let result = json!({"content": "Write to kim@yard.example."});
    let trace =
        super::client::gives(200, agent.keyed("k", &format!("traces/{name}/results"), &result))["trace"]
            .clone();
    let shown = agent.get(&format!("traces/{name}"));
    assert_eq!(
        [&shown["id"], &shown["source"], &shown["scenario"]],
        [&trace, &json!("账/.. a?b"), &json!("clerk")]
    );
    let events = agent.get(&format!("traces/{name}/events")).to_string();
    assert!(events.contains("Write to") && !events.contains("kim@"), "{events}");
    agent.post("/v1/traces", super::otlp::batch(&super::otlp::spans(1, true)));

    for file in std::fs::read_dir(site.yard.path(".tiltyard")).unwrap().map(|entry| entry.unwrap().path()) {
        let content = String::from_utf8_lossy(&std::fs::read(&file).unwrap_or_default()).into_owned();
        assert!(!content.contains("kim@") && !content.contains(agent.token.as_ref().unwrap()), "{file:?}");
    }
}
