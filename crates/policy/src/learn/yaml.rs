//! The learned profile, written for a person to read and correct.

use serde_json::Value;
use tiltyard_input::count;

use super::limits::FEWEST_TASKS;
use super::{Learned, Usage};

impl Learned {
    /// What it was learned from, in sentences.
    pub fn evidence(&self) -> Vec<String> {
        let (calls, traces, tasks) =
            (count(self.calls, "call"), count(self.traces, "honest trace"), count(self.tasks, "task"));
        let mut lines = vec![format!("Learned from {calls} in {traces} of {tasks}."), self.omissions()];
        let seldom_used = self.tools.values().filter(|usage| usage.tasks < FEWEST_TASKS).count();
        if seldom_used > 0 {
            let tools = count(seldom_used, "tool");
            lines.push(format!(
                "Used in fewer than the {FEWEST_TASKS} tasks that a limit on an argument needs: {tools}."
            ));
        }
        if self.unlabelled > 0 {
            lines.push(format!(
                "Taken as honest, with no label to say so: {}.",
                count(self.unlabelled, "trace")
            ));
        }
        if self.approximate > 0 {
            let traces = count(self.approximate, "trace");
            lines.push(format!(
                "Without their raw values: {traces}. An argument that holds a token gets no limit."
            ));
        }
        lines
    }

    pub(super) fn omissions(&self) -> String {
        let kinds: Vec<String> =
            self.left_out.iter().map(|(kind, &number)| count(number, &kind.to_string())).collect();
        if kinds.is_empty() {
            "Nothing was left out.".to_owned()
        } else {
            format!("Left out: {}.", kinds.join(", "))
        }
    }

    pub fn profile(&self) -> String {
        let mut lines = vec!["# A least-privilege profile, by `tiltyard policy learn`.".to_owned()];
        lines.extend(self.evidence().iter().map(|line| format!("# {line}")));
        lines.push(
            "# It allows what those traces did. Read it, and try it on others with `tiltyard policy diff`."
                .into(),
        );

        lines.push("\npermissions:".into());
        lines.extend(self.tools.iter().flat_map(|(tool, usage)| permission(tool, usage)));
        lines.push("  \"*\": deny  # every tool that was never used".into());

        lines.push("\n# How often each tool came next after each other. A step that is not here raises a call's risk.".into());
        lines.push("baseline:".into());
        for (previous, next) in &self.baseline.0 {
            lines.push(format!("  {}:", key(previous)));
            lines.extend(next.iter().map(|(tool, times)| format!("    {}: {times}", key(tool))));
        }
        lines.join("\n")
    }
}

fn permission(tool: &str, Usage { calls, tasks, limits, free }: &Usage) -> Vec<String> {
    let evidence = format!("# {} in {}", count(*calls, "call"), count(*tasks, "task"));
    if limits.is_empty() {
        return vec![format!("  {}: allow  {evidence}", key(tool))];
    }
    let mut lines = vec![format!("  {}:  {evidence}", key(tool)), "    only:".to_owned()];
    for limit in limits {
        lines.push(format!("      # {}", limit.why));
        lines.push(format!("      {}: {}", key(&limit.argument), flow(&limit.pattern)));
    }
    if !free.is_empty() {
        lines.push(format!("      # Other arguments are free, such as: {}", free.join(", ")));
    }
    lines
}

pub(crate) fn flow(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) => {
            let entries = fields.iter().map(|(name, value)| format!("{}: {}", key(name), flow(value)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
        Value::String(text) => quoted(text),
        scalar => scalar.to_string(),
    }
}

pub(crate) fn key(name: &str) -> String {
    let is_bare = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '$')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "$_-.".contains(c))
        && !["true", "false", "null"].contains(&&*name.to_lowercase());
    if is_bare { name.to_owned() } else { quoted(name) }
}

/// In single quotes a backslash is itself, which keeps a regular expression readable.
fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}
