//! Reading guards and tool lists.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;
use tiltyard_guard::GuardSpec;
use tiltyard_input::{Document, Flaw, Problem, Source};
use tiltyard_trace::ToolSpec;

/// `off`, `default`, a YAML profile or a `.rego` file.
pub fn read_guard(name: &str) -> Result<GuardSpec, Problem> {
    GuardSpec::load(name, |path| Source::read(path, Source::CONFIG_LIMIT))
}

/// MCP's answer to `tools/list`, or OpenAI or Anthropic tool definitions.
pub fn read_tools(path: &Path) -> Result<Vec<ToolSpec>, Problem> {
    let document = Document::read(path)?;
    definitions(&document.typed()?).map_err(|flaw| document.problem(flaw))
}

fn definitions(value: &Value) -> Result<Vec<ToolSpec>, Flaw> {
    const FIX: &str = "give MCP's answer to `tools/list`, or a list of OpenAI or Anthropic tool definitions";
    match tiltyard_import::read_tools(value) {
        Ok(tools) if tools.is_empty() => Err(Flaw::new("no tool is defined here", FIX)),
        Err(flaw) if flaw.path.is_empty() => Err(Flaw::new("this is not a list of tools", FIX)),
        read => read,
    }
}

/// A `tools` key at this path of a document: definitions, or the name of a file of them.
pub(crate) fn tools_in(
    document: &Document,
    path: &[&str],
    value: &Value,
) -> Result<Arc<[ToolSpec]>, Problem> {
    let tools = match value.as_str() {
        Some(name) => {
            read_tools(Path::new(&beside(document, name))).map_err(|why| named_by(document, path, why))
        }
        None => definitions(value).map_err(|flaw| at(document, path, flaw)),
    };
    tools.map(Into::into)
}

/// A path that the document gives relative to itself.
pub(crate) fn beside(document: &Document, name: &str) -> String {
    Path::new(&document.source.name).with_file_name("").join(name).display().to_string()
}

/// A file that cannot be opened is the fault of the line that names it.
pub(crate) fn named_by(document: &Document, path: &[&str], problem: Problem) -> Problem {
    match problem.place {
        Some(_) => problem,
        None => at(document, path, Flaw::new(format!("{}: {}", problem.file, problem.cause), problem.fix)),
    }
}

pub(crate) fn at(document: &Document, path: &[&str], flaw: Flaw) -> Problem {
    document.problem(path.iter().rfold(flaw, |flaw, key| flaw.within(key)))
}
