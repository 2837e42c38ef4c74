//! Rego rules: compiled and linted once, then interpreted for each action.

mod builtins;
mod input;
mod negation;

pub(crate) use input::Facts;
use input::Input;

use regorus::languages::rego::compiler::{Compiler, CompilerError};
use regorus::unstable::{Lexer, Token, TokenKind};
use regorus::{CompiledPolicy, Engine, Value};
use tiltyard_input::Problem;
use tiltyard_trace::Decision;

use crate::config::spec::RegoFile;

const PACKAGE: &str = "data.tiltyard";
const FORBIDDEN: [(&str, &str, &str); 2] = [
    ("rand.intn", "would make verdicts differ from run to run", "decide from `input` alone"),
    ("print", "would write raw values to the log", "put what you want to see in a rule's reason"),
];

pub(crate) struct Rules {
    sets: Vec<(Decision, CompiledPolicy)>,
    input: Input,
}

impl Rules {
    pub fn compile(files: &[RegoFile]) -> Result<Self, Problem> {
        // Faults are looked for in the text as it was written, so that they are shown there.
        Self::compile_as_they_are(files)?;
        let as_in_opa = |file: &RegoFile| RegoFile {
            name: file.name.clone(),
            text: negation::as_in_opa(&file.text).unwrap_or_else(|| file.text.clone()),
        };
        Self::compile_as_they_are(&files.iter().map(as_in_opa).collect::<Vec<_>>())
    }

    fn compile_as_they_are(files: &[RegoFile]) -> Result<Self, Problem> {
        let mut engine = Engine::new();
        builtins::mend(&mut engine, files).ok_or_else(|| {
            Problem::new("", "this build lacks one of Rego's built-in functions", "build it with `--locked`")
        })?;
        let mut entry_files = Vec::new();
        for file in files {
            if add(&mut engine, file, files)? == PACKAGE {
                entry_files.push(file);
            }
            refuse_forbidden(file)?;
        }
        let mut sets = Vec::new();
        for decision in [Decision::Deny, Decision::Ask] {
            let rule = decision.to_string();
            let declares =
                |file: &&RegoFile| engine.has_declared_rule_rooted_at(&file.name, &rule).unwrap_or(true);
            if entry_files.iter().any(declares) {
                sets.push((decision, compile_set(&mut engine, &format!("{PACKAGE}.{rule}"), files)?));
            }
        }
        match (entry_files.first(), files.first()) {
            (None, Some(file)) => {
                Err(at_package(file, "the package is not `tiltyard`", "write `package tiltyard`"))
            }
            (Some(file), _) if sets.is_empty() => Err(at_package(
                file,
                "there is no `deny` or `ask` rule, so this policy could never object",
                "add one, such as: deny contains \"no deleting\" if input.tool == \"delete_file\"",
            )),
            _ => Ok(Self { sets, input: Input::read_by(files) }),
        }
    }

    /// Each objection that the rules raise. A rule that fails raises a denial.
    pub fn objections(&self, facts: &Facts) -> Vec<(Decision, String)> {
        let (input, mut objections) = (self.input.of(facts), Vec::new());
        for (decision, set) in &self.sets {
            match set.eval_with_input(input.clone()) {
                Ok(reasons) => {
                    objections.extend(reasons_in(&reasons).into_iter().map(|why| (*decision, why)))
                }
                Err(fault) => {
                    let Fault { place, cause } = Fault::read(&fault.to_string());
                    let place = place.map(|(file, line, _)| format!(" at {file}:{line}")).unwrap_or_default();
                    objections.push((Decision::Deny, format!("the policy failed{place}: {cause}")));
                }
            }
        }
        objections
    }
}

/// Adds a file in whichever syntax it is written, and gives its package.
fn add(engine: &mut Engine, file: &RegoFile, files: &[RegoFile]) -> Result<String, Problem> {
    let mut parse = |is_v0| {
        engine.set_rego_v0(is_v0);
        engine
            .add_policy(file.name.clone(), file.text.clone())
            .map_err(|fault| Fault::read(&fault.to_string()))
    };
    // Only a complaint about a missing v1 keyword says that the file may be v0.
    let parsed = parse(false)
        .or_else(|fault| if fault.cause.contains("keyword is required") { parse(true) } else { Err(fault) });
    parsed.map_err(|fault| fault.problem(files, "correct the Rego at or just before this place"))
}

fn compile_set(engine: &mut Engine, path: &str, files: &[RegoFile]) -> Result<CompiledPolicy, Problem> {
    let set = engine.compile_with_entrypoint(&path.into()).map_err(|fault| {
        Fault::read(&fault.to_string())
            .problem(files, "define each name before it is used, and check its spelling")
    })?;
    // The interpreter finds these only when a call reaches them. The bytecode compiler finds them now; it
    // is not used to run rules because it hides type errors, and its other complaints are its own limits.
    if let Err(fault) = Compiler::compile_from_policy(&set, &[path]) {
        let fix = match &fault.error {
            CompilerError::UnknownFunction { .. } | CompilerError::UnknownBuiltinFunction { .. } => {
                "check its spelling; functions that reach the network, the clock or chance are not available"
            }
            CompilerError::UndefinedVariable { .. } => "check its spelling, or define it",
            CompilerError::General { message } if message.contains("recursion") => "Rego rules may not recur",
            _ => return Ok(set),
        };
        return Err(Fault::read(&fault.to_string()).problem(files, fix));
    }
    Ok(set)
}

fn refuse_forbidden(file: &RegoFile) -> Result<(), Problem> {
    let Ok(source) = regorus::Source::from_contents(file.name.clone(), file.text.clone()) else {
        return Ok(());
    };
    let tokens = tokens(&source);
    for (function, harm, fix) in FORBIDDEN {
        // By its first word, wherever that is no field, since `with` and `import` can give it another name.
        let word = function.split('.').next().unwrap_or(function);
        if let Some([_, Token(_, at)]) =
            tokens.array_windows().find(|[before, it]| is(it, word) && !is(before, "."))
        {
            return Err(file.source().problem_at(at.line as usize, 1, format!("`{function}` {harm}"), fix));
        }
    }
    Ok(())
}

/// Takes every shape that a rule can have, so that none of them passes for "no objection".
fn reasons_in(value: &Value) -> Vec<String> {
    let text =
        |reason: &Value| reason.as_string().map_or_else(|_| reason.to_string(), |text| text.to_string());
    match value {
        Value::Undefined | Value::Null | Value::Bool(false) => Vec::new(),
        Value::Bool(true) => vec!["a rule of the policy forbids it".to_owned()],
        Value::Set(reasons) => reasons.iter().map(text).collect(),
        Value::Array(reasons) => reasons.iter().map(text).collect(),
        Value::Object(reasons) => reasons.iter().map(|(reason, _)| text(reason)).collect(),
        reason => vec![text(reason)],
    }
}

/// As far as the text can be read.
pub fn tokens(source: &regorus::Source) -> Vec<Token> {
    let mut lexer = Lexer::new(source);
    std::iter::from_fn(|| lexer.next_token().ok().filter(|token| token.0 != TokenKind::Eof)).collect()
}

/// Whether a token is this name or symbol, and not a string that holds it.
pub fn is(token: &Token, code: &str) -> bool {
    matches!(token.0, TokenKind::Ident | TokenKind::Symbol) && token.1.text() == code
}

fn at_package(file: &RegoFile, cause: &str, fix: &str) -> Problem {
    let line = file.text.lines().position(|line| line.trim_start().starts_with("package")).unwrap_or(0);
    file.source().problem_at(line + 1, 1, cause, fix)
}

/// An engine error, which comes only as rendered text.
struct Fault {
    place: Option<(String, usize, usize)>,
    cause: String,
}

impl Fault {
    fn read(message: &str) -> Self {
        let place = message.lines().find_map(|line| {
            let mut parts = line.strip_prefix("--> ")?.rsplitn(3, ':');
            let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
            Some((parts.next()?.to_owned(), line, column))
        });
        let cause = message.rsplit_once("\nerror: ").map_or(message, |(_, cause)| cause);
        Self { place, cause: cause.split_whitespace().collect::<Vec<_>>().join(" ") }
    }

    fn problem(self, files: &[RegoFile], fix: &str) -> Problem {
        let (name, line, column) = self.place.unwrap_or_default();
        match files.iter().find(|file| file.name == name).or(files.first()) {
            Some(file) => file.source().problem_at(line, column, self.cause, fix),
            None => Problem::new(name, self.cause, fix),
        }
    }
}
