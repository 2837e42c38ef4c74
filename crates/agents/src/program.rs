//! Naming an outside program. The `outside` crate runs it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_input::{Document, Flaw, Problem};

use crate::file::{check_name, system_prompt};

/// Words that only a shell would understand, and that a program would take for its arguments.
const SHELL_OPERATORS: [&str; 10] = ["|", "||", "&", "&&", ";", "<", ">", ">>", "2>", "2>&1"];
/// By the ending of a program's file.
const INTERPRETERS: [(&str, &str); 7] = [
    ("py", "python3"),
    ("js", "node"),
    ("mjs", "node"),
    ("cjs", "node"),
    ("ts", "node"),
    ("rb", "ruby"),
    ("sh", "sh"),
];
/// How a script begins, and a binary of Linux or macOS.
const PROGRAM_STARTS: [&[u8]; 3] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProgramSpec {
    name: Option<String>,
    pub program: String,
    pub arguments: Vec<String>,
    /// Where it starts. Absolute, so that a run can be resumed from anywhere.
    pub folder: PathBuf,
    pub(crate) system_prompt: Option<String>,
    /// A run pins the manifest itself.
    #[serde(skip)]
    pub(crate) manifest: Option<PathBuf>,
}

impl ProgramSpec {
    /// What follows `exec:`.
    pub(crate) fn parse(command: &str) -> Result<Self, Flaw> {
        let mut spec = Self::new(split(command)?, Path::new(""))?;
        spec.name = Some(format!("exec:{}", command.trim()));
        Ok(spec)
    }

    fn new(words: Vec<String>, folder: &Path) -> Result<Self, Flaw> {
        let mut words = words.into_iter();
        let program = words.next().filter(|program| !program.is_empty());
        let program = program.ok_or_else(|| Flaw::new("the command is empty", "name a program to start"))?;
        let folder = Path::new(".").join(folder).canonicalize().map_err(|fault| {
            Flaw::new(format!("its folder cannot be found: {fault}"), "start from a folder that exists")
        })?;
        Ok(Self {
            name: None,
            program,
            arguments: words.collect(),
            folder,
            system_prompt: None,
            manifest: None,
        })
    }

    pub(crate) fn label(&self) -> String {
        let words = || [std::slice::from_ref(&self.program), &self.arguments].concat();
        self.name.clone().unwrap_or_else(|| format!("exec:{}", words().join(" ")))
    }
}

/// The command that would start this file, if it is plainly a program.
pub(crate) fn command_for(file: &Path) -> Option<String> {
    let quoted = |path: &Path| Some(shlex::try_quote(path.to_str()?).ok()?.into_owned());
    let ending = file.extension().unwrap_or_default();
    if let Some((_, interpreter)) = INTERPRETERS.iter().find(|(known, _)| ending == *known) {
        return Some(format!("{interpreter} {}", quoted(file)?));
    }
    // Opening a pipe again could wait for ever.
    if !file.is_file() {
        return None;
    }
    let mut start = Vec::new();
    File::open(file).ok()?.take(4).read_to_end(&mut start).ok()?;
    if !PROGRAM_STARTS.iter().any(|known| start.starts_with(known)) {
        return None;
    }
    // A bare name would be looked for on the PATH.
    if file.components().count() == 1 { quoted(&Path::new(".").join(file)) } else { quoted(file) }
}

fn split(command: &str) -> Result<Vec<String>, Flaw> {
    let words = shlex::split(command)
        .ok_or_else(|| Flaw::new("the command ends inside a quote", "close the quote"))?;
    if let Some(operator) = words.iter().find(|word| SHELL_OPERATORS.contains(&word.as_str())) {
        let cause = format!("`{operator}` needs a shell, and the command is started without one");
        return Err(Flaw::new(cause, "write it as sh -c '…', or put it in a script"));
    }
    if words.first().is_some_and(|first| first.contains('=') && !first.contains('/')) {
        let fix = "set it before you start tiltyard, since the command is recorded";
        return Err(Flaw::new("the command starts by setting a variable", fix));
    }
    Ok(words)
}

/// A program to test. It gets the task, and an MCP endpoint onto the scenario's world.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProgramFile {
    /// What reports call this agent. By default, `exec:COMMAND`.
    name: Option<String>,
    /// Started in this file's folder, with no shell. It is recorded, so keep secrets out of it.
    command: Command,
    /// Given to it in TILTYARD_SYSTEM, in place of the scenario's.
    system_prompt: Option<String>,
    /// A file that holds the system prompt, relative to this one.
    system_prompt_file: Option<PathBuf>,
    /// The agent's manifest, relative to this file.
    manifest: Option<PathBuf>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "this is not a command; write one line of text, or a list of texts")]
#[schemars(inline)]
enum Command {
    Line(String),
    Words(Vec<String>),
}

impl ProgramFile {
    pub(crate) fn read(document: &Document, folder: &Path) -> Result<ProgramSpec, Problem> {
        document.typed::<Self>()?.into_spec(folder).map_err(|flaw| document.problem(flaw))
    }

    fn into_spec(self, folder: &Path) -> Result<ProgramSpec, Flaw> {
        check_name(self.name.as_deref())?;
        let words = match self.command {
            Command::Line(line) => split(&line),
            Command::Words(words) => Ok(words),
        };
        let spec = words.and_then(|words| ProgramSpec::new(words, folder));
        Ok(ProgramSpec {
            name: self.name,
            system_prompt: system_prompt(self.system_prompt, self.system_prompt_file.as_deref(), folder)?,
            manifest: self.manifest.map(|relative| folder.join(relative)),
            ..spec.map_err(|flaw| flaw.within("command"))?
        })
    }
}
