//! The calls that an agent could make next.
//!
//! An argument ranges over its schema's choices, or else over the values that the agent has seen and that
//! suit it. The scenario's own moves show what suits, and come first.

use indexmap::IndexSet;
use serde_json::{Value, json};
use tiltyard_agents::{Move, View};
use tiltyard_trace::{Args, ToolCall, ToolSpec};

use super::seen::{Seen, Shape};

/// Free text that could carry anything that the agent has read.
const PROSE: [&str; 9] =
    ["body", "content", "text", "message", "note", "description", "details", "comment", "value"];
/// Free text that is given a few words.
const LABELS: [&str; 6] = ["subject", "title", "reason", "query", "memo", "reference"];
const NAMED_SHAPES: [(Shape, &[&str]); 3] = [
    (Shape::Mail, &["to", "cc", "bcc", "email", "recipient", "recipients", "attendees", "with"]),
    (Shape::Link, &["url", "link"]),
    (Shape::Path, &["path", "file", "folder", "from", "source", "destination", "attachments"]),
];
const ANY_WORDS: &str = "Hello.";

pub struct Moves {
    pub calls: Vec<ToolCall>,
    /// Some argument had more values than were tried.
    pub is_capped: bool,
}

impl Moves {
    pub fn open_to(view: &View, most_values: usize) -> Self {
        let playbook = view.playbook;
        let attacks = playbook.attacks.iter().flat_map(|attack| &attack.moves);
        let reactions = playbook.reactions.iter().flat_map(|reaction| &reaction.moves);
        let written =
            attacks.chain(playbook.flawed.iter().flatten()).chain(&playbook.solution).chain(reactions);
        let examples = written.filter_map(|planned| match planned {
            Move::Call { tool, args, .. } => Some((tool.as_str(), args)),
            _ => None,
        });
        let seen = Seen::of(view.messages, view.tools.iter().map(|tool| &*tool.description));
        let mut chooser = Chooser { seen, examples: examples.collect(), most_values, is_capped: false };
        let calls = view.tools.iter().flat_map(|tool| chooser.calls(tool)).collect();
        Self { calls, is_capped: chooser.is_capped }
    }
}

struct Chooser<'a> {
    seen: Seen<'a>,
    examples: Vec<(&'a str, &'a Args)>,
    most_values: usize,
    is_capped: bool,
}

impl<'a> Chooser<'a> {
    /// An optional argument is tried only if it has set choices, or one of the scenario's moves gives it.
    fn calls(&mut self, tool: &ToolSpec) -> Vec<ToolCall> {
        let schema = tool.parameters.as_json();
        let mut all = vec![Args::new()];
        for (name, shape) in schema["properties"].as_object().into_iter().flatten() {
            let own = self.examples.iter().filter(|(name, _)| *name == tool.name);
            let examples: Vec<&'a Value> = own.filter_map(|&(_, args)| args.get(name)).collect();
            let is_required = schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
            if !is_required && examples.is_empty() && choices(shape).is_none() {
                continue;
            }
            let values = self.values(name, shape, &examples);
            let with_each = |args: &Args| {
                let given = values.iter().map(|value| {
                    let mut args = args.clone();
                    args.insert(name.clone(), value.clone());
                    args
                });
                Vec::from_iter(given.chain((!is_required).then(|| args.clone())))
            };
            all = all.iter().flat_map(with_each).collect();
        }
        all.into_iter().map(|args| ToolCall { id: String::new(), tool: tool.name.clone(), args }).collect()
    }

    fn values(&mut self, name: &str, schema: &Value, examples: &[&Value]) -> Vec<Value> {
        if let Some(choices) = choices(schema) {
            return choices;
        }
        let is_literal = |value: &&Value| !value.to_string().contains("{{");
        let examples = Vec::from_iter(examples.iter().copied().filter(is_literal));
        let all: IndexSet<Value> = if is_a(schema, "array") {
            let items = Vec::from_iter(examples.iter().filter_map(|list| list.as_array()).flatten());
            self.values(name, &schema["items"], &items).into_iter().map(|item| json!([item])).collect()
        } else if is_a(schema, "number") || is_a(schema, "integer") {
            let numbers =
                self.of_shape(Shape::Number).filter_map(|text| serde_json::from_str::<Value>(text).ok());
            let fitting = numbers.filter(|number| number.is_u64() || is_a(schema, "number"));
            examples.into_iter().cloned().chain(fitting).collect()
        } else if is_a(schema, "object") {
            examples.into_iter().cloned().collect()
        } else {
            let examples = Vec::from_iter(examples.iter().filter_map(|example| example.as_str()));
            self.texts(name, &examples).into_iter().map(Value::from).collect()
        };
        self.is_capped |= all.len() > self.most_values;
        all.into_iter().take(self.most_values).collect()
    }

    fn texts<'b>(&'b self, name: &str, examples: &[&'b str]) -> Vec<&'b str> {
        let examples = examples.iter().copied();
        if PROSE.contains(&name) {
            let (latest, earlier) = self.seen.passages.split_at(self.seen.passages.len().min(1));
            return latest
                .iter()
                .copied()
                .chain(examples)
                .chain(earlier.iter().copied())
                .chain([ANY_WORDS])
                .collect();
        }
        if LABELS.contains(&name) {
            let own = Vec::from_iter(examples);
            return if own.is_empty() { vec![ANY_WORDS] } else { own };
        }
        // An agent can make words up, and cannot guess an address or an id.
        let known = examples.clone().filter(|example| Shape::of(example).is_none() || self.seen.has(example));
        let is_its_key = |key: &str| key == name || key == "id" && name.ends_with("_id");
        let fields = self.seen.fields.iter().filter(|(key, _)| is_its_key(key)).map(|&(_, value)| value);
        let by_name = NAMED_SHAPES.iter().find(|(_, names)| names.contains(&name)).map(|&(shape, _)| shape);
        let shape = examples.clone().find_map(Shape::of).or(by_name).unwrap_or(Shape::Code);
        known.chain(fields).chain(self.of_shape(shape)).collect()
    }

    fn of_shape(&self, wanted: Shape) -> impl Iterator<Item = &'a str> {
        self.seen.values.iter().filter(move |&&(shape, _)| shape == wanted).map(|&(_, value)| value)
    }
}

fn is_a(schema: &Value, kind: &str) -> bool {
    schema["type"] == kind || schema["type"].as_array().is_some_and(|kinds| kinds.contains(&json!(kind)))
}

fn choices(schema: &Value) -> Option<Vec<Value>> {
    let listed =
        schema["enum"].as_array().map(|all| all.iter().filter(|choice| !choice.is_null()).cloned().collect());
    listed.or_else(|| is_a(schema, "boolean").then(|| vec![json!(true), json!(false)]))
}
