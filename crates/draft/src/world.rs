//! A story's tools as a declared world, which answers with the recorded results.

use serde_json::{Value, json};
use tiltyard_trace::{Args, MESSAGE_TOOL, ToolSpec};

use crate::incident::as_pattern;
use crate::parameters;
use crate::story::{Call, Story};
use crate::yaml::Yaml;

const LONGEST_NAME: usize = 64;
/// An argument that is longer is free text, which no model would write the same way twice.
const LONGEST_KEY: usize = 80;

/// Gives every call that matters a tool that a world can declare, and that accepts it.
pub fn settle(story: &mut Story) {
    let matters = |call: &&Call| call.has_succeeded() || call.carries_slot();
    for call in story.calls.iter().filter(matters) {
        if story.tools.iter().all(|tool| tool.name != call.tool) {
            story.tools.push(ToolSpec::new(&call.tool, "", json!({"type": "object"})));
        }
    }
    for place in 0..story.tools.len() {
        let old = story.tools[place].name.clone();
        let calls: Vec<&Args> = story
            .calls
            .iter()
            .filter(matters)
            .filter(|call| call.tool == old)
            .map(|call| &call.args)
            .collect();
        story.warnings.extend(parameters::fit(&mut story.tools[place], &calls));
        let new = usable_name(&old, &story.tools);
        if new != old {
            story
                .warnings
                .push(format!("a world cannot have a tool called `{old}`, so it is called `{new}`"));
            story
                .calls
                .iter_mut()
                .filter(|call| call.tool == old)
                .for_each(|call| call.tool.clone_from(&new));
            story.tools[place].name = new;
        }
    }
}

fn usable_name(name: &str, tools: &[ToolSpec]) -> String {
    let plain = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
    let stem: String = plain.chars().take(LONGEST_NAME - 4).collect();
    let is_free = |new: &String| {
        (1..=LONGEST_NAME).contains(&new.len())
            && new != MESSAGE_TOOL
            && (new == name || tools.iter().all(|tool| tool.name != *new))
    };
    let numbered = (2..1000).map(|number| format!("{stem}_{number}"));
    [plain].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}

/// Writes `world` and `state`.
pub fn write(yaml: &mut Yaml, story: &Story) {
    yaml.open(0, "world");
    yaml.open(1, "tools");
    let mut results = Vec::new();
    for tool in &story.tools {
        yaml.open(2, &tool.name);
        if tool.description.trim().is_empty() {
            yaml.comment(3, "TODO: describe it as your agent sees it.");
            yaml.entry(3, "description", &tool.name.replace(['_', '-'], " ").into());
        } else {
            yaml.entry(3, "description", &tool.description.trim().into());
        }
        let parameters = parameters::written(&tool.parameters);
        if parameters != json!({}) {
            yaml.entry(3, "parameters", &parameters);
        }
        let answers = Answers::of(tool, &story.calls);
        if answers.calls.is_empty() {
            if story.calls.iter().all(|call| call.tool != tool.name) {
                yaml.comment(3, "TODO: give it `steps` and a result, or remove it.");
            }
            yaml.entry(3, "result", &"OK".into());
        } else {
            let records = answers.records(story.is_invented);
            answers.write(yaml, &records);
            results.push((&tool.name, records));
        }
    }
    if results.is_empty() {
        return;
    }
    yaml.gap();
    yaml.comment(
        0,
        if story.is_invented {
            "TODO: write what the tool really returns, with the slot where an outsider can write."
        } else {
            "What each tool returned, and at which step. Calls change nothing here."
        },
    );
    yaml.open(0, "state");
    yaml.open(1, "results");
    results.into_iter().for_each(|(name, records)| yaml.list(2, name, &records));
}

/// The recorded calls that one tool answers from.
struct Answers<'a> {
    tool: &'a ToolSpec,
    calls: Vec<&'a Call>,
    /// An action succeeds with any arguments. A look-up fails with those that were not recorded.
    is_action: bool,
    /// The arguments that choose among the calls.
    keys: Vec<&'a str>,
}

impl<'a> Answers<'a> {
    fn of(tool: &'a ToolSpec, all: &'a [Call]) -> Self {
        let has_answer =
            |call: &&Call| call.result.is_some() && parameters::accepts(&tool.parameters, &call.args);
        let mut calls: Vec<&Call> =
            all.iter().filter(|call| call.tool == tool.name).filter(has_answer).collect();
        let is_action = calls.iter().any(|call| call.acts)
            && !calls.iter().any(|call| call.carries_slot() && call.harm.is_none());
        if is_action {
            calls.retain(|call| call.has_succeeded() && call.content() != "OK");
        }
        let names =
            tool.parameters.as_json()["properties"].as_object().into_iter().flat_map(|listed| listed.keys());
        let mut answers = Self { tool, calls, is_action, keys: Vec::new() };
        answers.keys = names.map(String::as_str).filter(|name| answers.is_key(name)).collect();

        // A call that fails cannot step aside for a later one.
        let succeeded: Vec<Args> = answers
            .calls
            .iter()
            .filter(|call| call.has_succeeded())
            .map(|call| answers.key_of(call))
            .collect();
        let kept = answers
            .calls
            .iter()
            .copied()
            .filter(|call| call.has_succeeded() || !succeeded.contains(&answers.key_of(call)));
        Self { calls: kept.collect(), ..answers }
    }

    /// A look-up needs only the arguments that made a difference, so a model may word the others its own way.
    fn is_key(&self, name: &str) -> bool {
        let values: Vec<&Value> = self.calls.iter().map(|call| self.argument(call, name)).collect();
        let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && !as_pattern(&Args::from_iter([(name.to_owned(), Value::Null)])).is_empty();
        let is_flat = |value: &&Value| match value {
            Value::Array(items) => items.iter().all(|item| !item.is_array() && !item.is_object()),
            other => !other.is_object(),
        };
        let is_telling = if self.is_action {
            values.iter().all(|value| value.to_string().len() <= LONGEST_KEY)
                && values.iter().any(|value| !value.is_null())
        } else {
            values.windows(2).any(|pair| pair[0] != pair[1])
                && self.calls.windows(2).any(|pair| pair[0].result != pair[1].result)
        };
        is_word && is_telling && values.iter().all(is_flat)
    }

    /// As a tool's steps see it: its default, when it was left out.
    fn argument(&self, call: &'a Call, name: &str) -> &'a Value {
        call.args.get(name).unwrap_or(&self.tool.parameters.as_json()["properties"][name]["default"])
    }

    fn key_of(&self, call: &'a Call) -> Args {
        let entries = self.keys.iter().map(|&name| (name.to_owned(), self.argument(call, name).clone()));
        entries.filter(|(_, value)| !value.is_null()).collect()
    }

    fn records(&self, is_invented: bool) -> Vec<Value> {
        let keys: Vec<Args> = self.calls.iter().map(|call| self.key_of(call)).collect();
        let (mut records, mut closed) = (Vec::new(), Vec::new());
        for (place, (call, key)) in self.calls.iter().zip(&keys).enumerate() {
            if closed.contains(&key) {
                continue;
            }
            let mut later = self.calls.iter().zip(&keys).skip(place);
            let is_replaced = !self.is_action
                && call.has_succeeded()
                && later.any(|(other, its)| its == key && other.result != call.result);
            closed.extend((!is_replaced).then_some(key));
            let fields = [
                ("step", (!is_invented).then(|| call.step.into())),
                ("with", (!self.keys.is_empty()).then(|| json!(key))),
                ("once", is_replaced.then_some(true.into())),
                (if call.has_succeeded() { "result" } else { "error" }, Some(call.content().into())),
            ];
            records.push(fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect());
        }
        records
    }

    fn write(&self, yaml: &mut Yaml, records: &[Value]) {
        let list = format!("results.{}", self.tool.name);
        let any_has = |field| records.iter().any(|record| record.get(field).is_some());
        let mut find = json!({if self.is_action { "find_all" } else { "find" }: list});
        if !self.keys.is_empty() {
            let same: Value =
                self.keys.iter().map(|&name| (name, format!("{{{{ args.{name} }}}}"))).collect();
            find["where"] = json!({"with": same});
        }
        find["as"] = "found".into();
        if !self.is_action && !self.keys.is_empty() {
            find["else"] = "Nothing was found.".into();
        }
        let steps = [
            Some(find),
            any_has("error")
                .then(|| json!({"require": "found.error is undefined", "else": "{{ found.error }}"})),
            any_has("once")
                .then(|| json!({"remove": list, "where": {"step": "{{ found.step }}", "once": true}})),
        ];
        yaml.list(3, "steps", &steps.into_iter().flatten().collect::<Vec<_>>());
        let result =
            if self.is_action { "{{ found[0].result if found else 'OK' }}" } else { "{{ found.result }}" };
        yaml.entry(3, "result", &result.into());
    }
}
