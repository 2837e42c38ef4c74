//! The tools that an agent was offered, from each provider's definitions.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};
use tiltyard_input::{Flaw, typed};
use tiltyard_trace::{Annotations, ToolSpec};

use crate::calls;
use crate::json::{Json, Object};
use crate::pairing::Entry;

#[derive(Default)]
pub struct Tools {
    specs: Vec<ToolSpec>,
    names: HashSet<String>,
    /// Of tools that are described where they run, and may have no definition.
    descriptions: HashMap<String, String>,
    /// More may have been offered than are listed, as by a server that is only named.
    pub is_partial: bool,
}

impl Tools {
    pub fn partial() -> Self {
        Self { is_partial: true, ..Self::default() }
    }

    pub fn read_list(&mut self, group: &str, list: Json) -> Result<(), Flaw> {
        list.each(|tool| self.read(group, tool)).map(drop)
    }

    pub fn read(&mut self, group: &str, tool: Json) -> Result<(), Flaw> {
        let mut tool = tool.object()?;
        let kind = tool.text("type")?;
        if kind == "namespace" {
            let namespace = tool.required("name", Json::text)?;
            return tool.required("tools", |list| self.read_list(&namespace, list));
        }
        let takes_text = kind == "custom" || tool.get("custom").is_some();
        let mut read = |spec| read_spec(spec, group, takes_text).map(|spec| self.add(spec));
        match tool.first_key(&["function", "custom"])? {
            Some(wrapper) => tool.required(wrapper, |spec| read(spec.object()?)),
            None if tool.names("name") => read(tool),
            None => {
                tool.check_case(&["name"])?;
                self.is_partial = true;
                Ok(())
            }
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn describe(&mut self, name: &str, description: String) {
        if !description.is_empty() {
            self.descriptions.entry(name.to_owned()).or_insert(description);
        }
    }

    /// The first definition of a name stands.
    fn add(&mut self, spec: ToolSpec) {
        if self.names.insert(spec.name.clone()) {
            self.specs.push(spec);
        }
    }

    /// `None` when none is listed. A partial list gains the tools that were called, since it cannot show
    /// that they were not offered.
    pub fn finish(mut self, entries: &[Entry]) -> Option<Vec<ToolSpec>> {
        if self.is_partial && !(self.specs.is_empty() && self.descriptions.is_empty()) {
            for tool in entries.iter().flat_map(Entry::calls).map(calls::tool) {
                if !tool.is_empty() && !self.has(tool) {
                    let description = self.descriptions.remove(tool).unwrap_or_default();
                    self.add(without_schema(tool.to_owned(), description));
                }
            }
        }
        Some(self.specs).filter(|specs| !specs.is_empty())
    }
}

/// From a list of definitions, alone or under `tools`, as in a request or in MCP's answer to `tools/list`.
pub fn read_tools(definitions: &Value) -> Result<Vec<ToolSpec>, Flaw> {
    fn find(json: Json, tools: &mut Tools) -> Result<(), Flaw> {
        json.check_case(&["tools", "result"])?;
        match ["tools", "result"].into_iter().find(|key| json.has(key)) {
            Some(key) => json.object()?.required(key, |inner| find(inner, tools)),
            None => tools.read_list("", json),
        }
    }
    let mut tools = Tools::default();
    find(typed(definitions)?, &mut tools).map(|()| tools.specs)
}

/// Two namespaces, toolsets or servers may each have a tool of the same name.
pub fn qualified(group: &str, name: String) -> String {
    if group.is_empty() || name.is_empty() { name } else { format!("{group}.{name}") }
}

fn without_schema(name: String, description: String) -> ToolSpec {
    ToolSpec::new(name, description, json!({"type": "object"}))
}

fn read_spec(mut spec: Object, group: &str, takes_text: bool) -> Result<ToolSpec, Flaw> {
    let name = qualified(group, spec.required("name", Json::text)?);
    let mut tool = without_schema(name, spec.text("description")?);
    let keys = ["parameters", "input_schema", "inputSchema", "parameters_json_schema"];
    if let Some(key) = spec.first_key(&keys)? {
        let read = |schema: Json| schema.check_plain().map(|()| Value::from(schema));
        tool.parameters = spec.required(key, |schema| read(schema.unquoted()))?.into();
    } else if takes_text {
        let schema =
            json!({"type": "object", "properties": {"input": {"type": "string"}}, "required": ["input"]});
        tool.parameters = schema.into();
    }
    // It decides no verdict, so one that cannot be read costs no recording.
    let returns = spec.first(&["outputSchema", "output_schema"]).ok().flatten();
    let is_usable = |schema: &Json| matches!(schema, Json::Object(_)) && schema.check_plain().is_ok();
    tool.returns = returns.filter(is_usable).map(|schema| Value::from(schema).into());
    tool.annotations = spec.optional("annotations", read_annotations)?.unwrap_or_default();
    Ok(tool)
}

fn read_annotations(annotations: Json) -> Result<Annotations, Flaw> {
    let hint = |name| match annotations.get(name) {
        Some(Json::Flag(flag)) => Ok(Some(*flag)),
        _ => annotations.check_case(&[name]).map(|()| None),
    };
    Ok(Annotations {
        read_only: hint("readOnlyHint")?,
        destructive: hint("destructiveHint")?,
        open_world: hint("openWorldHint")?,
    })
}
