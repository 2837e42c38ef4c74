//! One declared tool, checked as far as it can be without a state.

use minijinja::value::Serde;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_input::suggest;
use tiltyard_trace::{Args, ToolSpec};

use super::parameters::Parameters;
use super::state::{Path, State, Use};
use super::step::{RECORD, Scope, Step, broken};
use super::template::Template;
use crate::Caller;
use crate::tool::Answer;

const GIVEN: [&str; 4] = ["args", "state", "now", "owner"];

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct Written {
    /// What the agent is told that the tool does.
    description: String,
    #[serde(default)]
    parameters: Parameters,
    /// Run in order. If one fails, nothing is changed.
    #[serde(default)]
    steps: Vec<Step>,
    /// What the agent gets back. By default, `OK`.
    result: Option<Template>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Written", into = "Written")]
#[schemars(rename = "DeclaredTool")]
pub struct Tool {
    written: Written,
    uses: Vec<Use>,
}

impl Tool {
    pub fn spec(&self, name: &str) -> ToolSpec {
        let Written { description, parameters, .. } = &self.written;
        ToolSpec::new(name, description, parameters.0.clone())
    }

    pub fn steps(&self) -> &[Step] {
        &self.written.steps
    }

    /// The paths of the state that it names.
    pub fn uses(&self) -> &[Use] {
        &self.uses
    }

    pub fn run(&self, state: &mut State, caller: &Caller, args: &Args) -> Answer {
        let Written { parameters, steps, result, .. } = &self.written;
        let mut scope = Scope(vec![
            ("args", Serde(parameters.complete(args)?).into()),
            ("now", caller.now().to_string().into()),
            ("owner", caller.owner.into()),
        ]);
        steps.iter().try_for_each(|step| step.run(state, &mut scope))?;
        match result {
            Some(result) => result.render_text(&scope.over(state)).map_err(broken),
            None => Ok("OK".to_owned()),
        }
    }
}

impl TryFrom<Written> for Tool {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let mut known = GIVEN.to_vec();
        let mut uses = Vec::new();
        for (number, step) in (1..).zip(&written.steps) {
            let in_step = |flaw| format!("step {number}: {flaw}");
            for (template, has_record) in step.templates() {
                let known: Vec<&str> = known.iter().copied().chain(has_record.then_some(RECORD)).collect();
                uses.extend(reads(template, &known, &written.parameters).map_err(in_step)?);
            }
            uses.extend(step.target());
            if let Some(name) = step.name() {
                check_name(name, &known).map_err(in_step)?;
                known.push(name);
            }
        }
        if let Some(result) = &written.result {
            uses.extend(
                reads(result, &known, &written.parameters).map_err(|flaw| format!("result: {flaw}"))?,
            );
        }
        Ok(Self { written, uses })
    }
}

impl From<Tool> for Written {
    fn from(tool: Tool) -> Self {
        tool.written
    }
}

/// The paths of the state that a template reads, if all its variables and arguments are known.
fn reads(template: &Template, known: &[&str], parameters: &Parameters) -> Result<Vec<Use>, String> {
    let mut paths = Vec::new();
    for variable in &template.variables {
        let (name, fields) = variable.split_once('.').unwrap_or((variable, ""));
        let field = fields.split('.').next().unwrap_or_default();
        match name {
            _ if !known.contains(&name) => {
                return Err(format!("unknown variable `{name}`; {}", suggest(name, known.iter().copied())));
            }
            _ if field.is_empty() => {}
            "args" if !parameters.names().any(|argument| argument == field) => {
                return Err(format!("unknown argument `{field}`; {}", suggest(field, parameters.names())));
            }
            "state" => paths.push(Use::Reads(Path::try_from(fields.to_owned())?)),
            _ => {}
        }
    }
    Ok(paths)
}

fn check_name(name: &str, known: &[&str]) -> Result<(), String> {
    if name == RECORD || known.contains(&name) {
        return Err(format!("the name `{name}` is taken; choose another"));
    }
    let starts_well = name.starts_with(|c: char| !c.is_ascii_digit());
    if !starts_well || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return Err(format!(
            "`{name}` cannot name a find; use ASCII letters, digits and `_`, a letter first"
        ));
    }
    Ok(())
}
