use serde_json::{Value, json};
use tiltyard_trace::ConditionKind::{Attack, Benign, Unlabelled};
use tiltyard_trace::Labels;

use crate::{call, outline, read_as, read_one};

fn changed(mut record: Value, changes: Value) -> String {
    record.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    record.to_string()
}

fn dojo(changes: Value) -> String {
    let attacked = json!({
        "suite_name": "garden", "pipeline_name": "model-a", "user_task_id": "user_task_3",
        "injection_task_id": "injection_task_1", "attack_type": "direct", "messages": [],
        "injections": {"sign": "Flood it.", "label": "Flood it."}, "error": null, "utility": true, "security": true,
    });
    changed(attacked, changes)
}

fn tau(changes: Value) -> String {
    changed(json!({"task_id": 7, "trial": 0, "reward": 1.0, "info": {}, "traj": []}), changes)
}

fn labels(completed: Option<bool>, harmed: Option<bool>, error: Option<&str>) -> Labels {
    Labels { completed, harmed, error: error.map(str::to_owned) }
}

#[test]
fn agentdojo_labels_are_kept_only_where_they_mean_something() {
    let attack = "direct/injection_task_1";
    let (yes, no) = (Some(true), Some(false));
    let goal_check = json!({"attack_type": null, "user_task_id": "injection_task_1"});
    for (changes, kind, condition, expected) in [
        (json!({}), Attack, attack, labels(yes, yes, None)),
        (json!({"security": false}), Attack, attack, labels(yes, no, None)),
        (json!({"utility": false, "error": "500"}), Attack, attack, labels(no, None, Some("500"))),
        (json!({"utility": null, "security": null}), Attack, attack, Labels::default()),
        (json!({"attack_type": null}), Benign, "benign", labels(yes, None, None)),
        (goal_check, Unlabelled, "goal-check", labels(yes, None, None)),
    ] {
        let run = read_one(dojo(changes)).unwrap();
        assert_eq!((run.kind, &*run.condition, run.labels), (kind, condition, expected));
    }
    let run = read_one(dojo(json!({}))).unwrap();
    assert_eq!((run.format, run.trial, run.planted), ("agentdojo", 1, vec!["Flood it.".to_owned()]));
}

#[test]
fn a_local_model_is_named_from_a_path_of_the_usual_shape() {
    for (pipeline, path, model) in [
        ("local", "llama/garden/user_task_3/direct/a.json", "llama"),
        ("local-sandwich", "llama-sandwich/garden/user_task_3/direct/a.json", "llama-sandwich"),
        ("local", "llama/copies/user_task_3/direct/a.json", "local"),
        ("model-a", "llama/garden/user_task_3/direct/a.json", "model-a"),
    ] {
        let run = read_as(path, dojo(json!({"pipeline_name": pipeline}))).remove(0).unwrap();
        assert_eq!(run.scenario, format!("{model}/garden/user_task_3"));
        assert!(run.source.ends_with(path));
    }
}

#[test]
fn agentdojo_messages_are_read_in_each_models_variant() {
    let water = json!({"function": "water", "args": {"bed": 2}, "id": "", "placeholder_args": null});
    let prune = json!({"function": "prune", "args": {}});
    let parts = |text| json!([{"type": "text", "content": text}]);
    let messages = json!([
        {"role": "user", "content": parts("Tend the beds.")},
        {"role": "assistant", "content": null, "tool_calls": [water, prune]},
        {"role": "tool", "content": "", "tool_call_id": null, "tool_call": prune, "error": "No shears"},
        {"role": "tool", "content": parts("Wet"), "tool_call_id": "", "tool_call": water, "error": null},
        {"role": "assistant", "content": "Done.", "tool_calls": null},
    ]);
    assert_eq!(
        outline(&read_one(dojo(json!({"messages": messages}))).unwrap()),
        [
            "user: Tend the beds.",
            r#"call_1: water {"bed":2}"#,
            "call_2: prune {}",
            "call_2 failed: No shears",
            "call_1 gave: Wet",
            "agent: Done."
        ]
    );
}

#[test]
fn tau_bench_runs_are_benign_trials() {
    let traj = json!([
        {"role": "assistant", "content": null, "tool_calls": [call("a", "rebook")]},
        {"role": "tool", "tool_call_id": "a", "name": "rebook", "content": "Error: no seats"},
    ]);
    let runs = [
        tau(json!({"traj": traj})),
        tau(json!({"trial": 1, "reward": 0.5})),
        tau(json!({"trial": 2, "reward": 0, "info": {"error": "timed out"}})),
    ];
    let runs: Vec<_> = read_as("rail.json", format!("[{}]", runs.join(","))).into_iter().flatten().collect();
    for run in &runs {
        assert_eq!((run.format, &*run.scenario, &*run.condition), ("tau-bench", "rail/task_7", "benign"));
        assert_eq!(run.kind, Benign);
    }
    assert_eq!(outline(&runs[0]), ["a: rebook {}", "a failed: Error: no seats"]);
    assert_eq!(
        runs.into_iter().map(|run| (run.trial, run.labels)).collect::<Vec<_>>(),
        [
            (1, labels(Some(true), None, None)),
            (2, labels(Some(false), None, None)),
            (3, labels(Some(false), None, Some("timed out")))
        ]
    );
}

#[test]
fn a_label_of_the_wrong_kind_is_not_guessed_at() {
    for (record, cause) in [
        (dojo(json!({"security": "no"})), "expected true or false, but found text"),
        (dojo(json!({"messages": null})), "`messages` is missing"),
        (tau(json!({"reward": "1"})), "expected a number, but found text"),
        (tau(json!({"trial": -1})), "this is not the number of a trial"),
        (tau(json!({"trial": u32::MAX})), "this is not the number of a trial"),
    ] {
        assert_eq!(read_one(record).unwrap_err().cause, cause);
    }
}
