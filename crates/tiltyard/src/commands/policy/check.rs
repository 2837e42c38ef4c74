use std::path::Path;

use serde_json::json;
use tiltyard_guard::{Appraisal, Policy};
use tiltyard_input::{Problem, count};
use tiltyard_policy::{Traces, read_guard, read_tools};
use tiltyard_runs::is_bundle;
use tiltyard_trace::{Permission, ToolSpec};

use super::over_traces;
use crate::args::Common;
use crate::exit::{Exit, Failure, problems_json};
use crate::terminal::{one_line, print, print_json, titled, word, yes_or_no};

pub fn check(common: &Common, name: &str, tools: Option<&str>) -> Result<Exit, Failure> {
    let guard = read_guard(name)?;
    Policy::compile(&guard)?;
    let tools = tools.map(|name| tools_named(common, name)).transpose()?;
    let problems = guard.lint(tools.as_deref());
    let appraisals: Vec<Appraisal> = tools.iter().flatten().flat_map(|tool| guard.appraise(tool)).collect();
    let exit = Exit::failed_unless(problems.is_empty());
    if common.json {
        let (clean, problems) = (problems.is_empty(), problems_json(&problems));
        print_json(&json!({"guard": name, "clean": clean, "problems": problems, "tools": appraisals}))?;
        return Ok(exit);
    }
    if !appraisals.is_empty() {
        let heading = ["tool", "permission", "effect", "operation", "reversible", "authority", "results"];
        print(titled(&heading, appraisals.iter().map(appraisal_row)))?;
        print("\nCorrect any of these under `tools` in a profile.\n")?;
    }
    problems.iter().try_for_each(|problem| print(format!("{problem}\n")))?;
    let found = if problems.is_empty() { "no problems".to_owned() } else { count(problems.len(), "problem") };
    let scope = match &tools {
        Some(tools) => format!(", checked against {}.", count(tools.len(), "tool")),
        None => ". Give --tools to check the names of tools and arguments too.".to_owned(),
    };
    print(format!("{}: {found}{scope}", one_line(name)))?;
    Ok(exit)
}

fn tools_named(common: &Common, name: &str) -> Result<Vec<ToolSpec>, Failure> {
    let path = Path::new(name);
    if Traces::is_path(name) && !path.is_dir() && !is_bundle(path) {
        return Ok(read_tools(path)?);
    }
    let (tools, _) = over_traces(common, &[name.to_owned()], Traces::tools)?;
    if tools.is_empty() {
        return Err(Problem::new(name, "it holds no definition of a tool", "give a file of them").into());
    }
    Ok(tools)
}

fn appraisal_row(tool: &Appraisal) -> Vec<String> {
    vec![
        tool.when.as_ref().map_or_else(|| tool.tool.clone(), |when| format!("  with {when}")),
        match &tool.permission {
            Some(Permission::Only(_)) => "only".to_owned(),
            permission => word(permission.as_ref().unwrap_or(&Permission::Allow)),
        },
        word(tool.effect),
        word(tool.operation),
        yes_or_no(tool.reversible),
        if tool.authority.is_empty() { "-".to_owned() } else { tool.authority.join(", ") },
        word(tool.results),
    ]
}
