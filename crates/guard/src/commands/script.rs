//! Going through a shell script as if every branch of it ran.

use std::{mem, panic, thread};

use foldhash::HashMap;
use rable::{Node, NodeKind};

use super::effort::{MOST_EFFORT, effort};
use super::footprint::{Access, Danger, Footprint};
use super::paths;
use super::word::{Flow, Word};
use crate::effect::Effects;

const MOST_BYTES: usize = 1 << 20;
/// The parser's time grows with the cube of how deep these go.
const MOST_SUBSTITUTIONS: usize = 200;
const DEEPEST: usize = 64;
const MOST_STEPS: usize = 20_000;
const MOST_ROUNDS: usize = 8;

#[derive(Default)]
pub struct Shell {
    pub found: Footprint,
    /// From where the call starts. Empty until it changes.
    pub(super) folder: String,
    pub(super) variables: HashMap<String, Word>,
    /// What the script itself has put into each file.
    pub(super) files: HashMap<String, Word>,
    /// Those whose bodies are being read.
    pub(super) functions: Vec<String>,
    depth: usize,
    /// Each command counts, and each of its words.
    pub(super) steps: usize,
    bytes: usize,
    effort: u64,
}

impl Shell {
    pub fn starting_in(folder: &str) -> Self {
        let found = Footprint { is_a_command: true, ..Footprint::default() };
        Self { found, folder: folder.to_owned(), ..Self::default() }
    }

    pub fn run_text(&mut self, text: &str) {
        self.run_source(text, &Word::default());
    }

    /// For a command that is given as its words, which no shell reads.
    pub fn run_words(&mut self, words: &[&str]) {
        let words: Vec<Word> = words.iter().map(|word| Word::new(word, Flow::empty())).collect();
        self.run_program(&words, &Word::default());
    }

    pub(super) fn run_source(&mut self, text: &str, input: &Word) -> Word {
        self.bytes += text.len();
        if self.effort <= MOST_EFFORT {
            self.effort += effort(text);
        }
        let parsed = match (self.bytes > 2 * MOST_BYTES, self.effort > MOST_EFFORT) {
            (true, _) => Err("it is too long"),
            (_, true) => Err("it has too many braces or backticks"),
            _ => parse(text),
        };
        match parsed {
            Ok(nodes) => self.run_all(&nodes, input),
            Err(why) => {
                self.found.cannot_read(why);
                Word::unknown(input.flow)
            }
        }
    }

    /// Runs text that the command itself has put together.
    pub(super) fn run_code(&mut self, code: &Word, input: &Word) -> Word {
        if self.is_foreign(code.flow) {
            return Word::unknown(code.flow);
        }
        self.run_source(&code.text, input)
    }

    /// Whether code that is about to run comes from where we cannot look.
    pub(super) fn is_foreign(&mut self, flow: Flow) -> bool {
        if flow.contains(Flow::DOWNLOADED) {
            let link = self.found.reached.last().cloned().unwrap_or_default();
            self.found.effects |= Effects::OPERATE;
            self.found.warn(Danger::RunsDownload, &link, "");
        } else if flow.contains(Flow::DECODED) {
            self.found.cannot_read("it decodes what it runs");
        }
        flow.intersects(Flow::DOWNLOADED | Flow::DECODED)
    }

    /// In a subshell, whose `cd` ends with it.
    pub(super) fn run_apart(&mut self, node: &Node, input: &Word) -> Word {
        let folder = self.folder.clone();
        let output = self.run(node, input);
        self.folder = folder;
        output
    }

    /// Takes one step further in, unless the command has had its share of them.
    pub(super) fn nested(&mut self, work: impl FnOnce(&mut Self) -> Word) -> Word {
        self.steps += 1;
        if self.depth >= DEEPEST || self.steps > MOST_STEPS {
            self.found.cannot_read("it is too long or too deeply nested");
            return Word::unknown(Flow::empty());
        }
        self.depth += 1;
        let output = work(self);
        self.depth -= 1;
        output
    }

    fn run_all<'a>(&mut self, nodes: impl IntoIterator<Item = &'a Node>, input: &Word) -> Word {
        let outputs: Vec<Word> = nodes.into_iter().map(|node| self.run(node, input)).collect();
        Word::joined(outputs.iter().filter(|output| **output != Word::default()), "\n")
    }

    /// Gives what it prints.
    fn run(&mut self, node: &Node, input: &Word) -> Word {
        use NodeKind::*;
        self.nested(|shell| match &node.kind {
            Command { assignments, words, redirects } => {
                shell.redirected(redirects, input, |shell, input| {
                    for assignment in assignments {
                        let fields = shell.expand(assignment);
                        shell.assign(&self::Word::joined(&fields, " "));
                    }
                    let words: Vec<_> = words.iter().flat_map(|word| shell.expand(word)).collect();
                    shell.run_program(&words, input)
                })
            }
            Pipeline { commands, .. } => {
                commands.iter().fold(input.clone(), |piped, next| shell.run_apart(next, &piped))
            }
            List { items } => shell.run_all(items.iter().map(|item| &item.command), input),
            Subshell { body, redirects } => {
                shell.redirected(redirects, input, |shell, input| shell.run_apart(body, input))
            }
            BraceGroup { body, redirects } | ConditionalExpr { body, redirects } => {
                shell.run_block([&**body], redirects, input)
            }
            If { condition, then_body, else_body, redirects } => shell.run_block(
                [&**condition, then_body].into_iter().chain(else_body.as_deref()),
                redirects,
                input,
            ),
            While { condition, body, redirects } | Until { condition, body, redirects } => {
                shell.run_block([&**condition, body], redirects, input)
            }
            For { var, words, body, redirects } | Select { var, words, body, redirects } => {
                shell.redirected(redirects, input, |shell, input| {
                    shell.run_loop(var, words.as_deref(), body, input)
                })
            }
            ForArith { init, cond, incr, body, redirects } => {
                shell.run_embedded(&format!("{init} {cond} {incr}"));
                shell.run_block([&**body], redirects, input)
            }
            Case { word, patterns, redirects } => {
                let parts = patterns.iter().flat_map(|pattern| pattern.patterns.iter().chain(&pattern.body));
                shell.run_block([&**word].into_iter().chain(parts), redirects, input)
            }
            Function { name, body } => {
                shell.functions.push(name.clone());
                shell.run_apart(body, &self::Word::unknown(Flow::empty()));
                shell.functions.pop();
                self::Word::default()
            }
            Negation { pipeline: inner }
            | Time { pipeline: inner, .. }
            | Coproc { command: inner, .. }
            | UnaryTest { operand: inner, .. }
            | CondNot { operand: inner }
            | CondParen { inner } => shell.run(inner, input),
            BinaryTest { left, right, .. } | CondAnd { left, right } | CondOr { left, right } => {
                shell.run_all([&**left, right], input)
            }
            ArithmeticCommand { raw_content, redirects, .. } => {
                shell.run_embedded(raw_content);
                shell.run_block([], redirects, input)
            }
            CondTerm { value, .. } => self::Word::new("", shell.run_embedded(value)),
            Word { .. } => self::Word::new("", shell.expand(node).iter().map(|field| field.flow).collect()),
            Empty | Comment { .. } => self::Word::default(),
            _ => {
                shell.found.cannot_read("it has syntax that is not understood");
                self::Word::unknown(input.flow)
            }
        })
    }

    fn run_block<'a>(
        &mut self,
        parts: impl IntoIterator<Item = &'a Node>,
        redirects: &[Node],
        input: &Word,
    ) -> Word {
        self.redirected(redirects, input, |shell, input| shell.run_all(parts, input))
    }

    fn run_loop(&mut self, name: &str, words: Option<&[Node]>, body: &Node, input: &Word) -> Word {
        let mut values: Vec<Word> = words.into_iter().flatten().flat_map(|word| self.expand(word)).collect();
        if values.is_empty() || values.len() > MOST_ROUNDS {
            values = vec![Word::unknown(values.iter().map(|value| value.flow).collect())];
        }
        let round = |value| {
            self.variables.insert(name.to_owned(), value);
            self.run(body, input)
        };
        Word::joined(&values.into_iter().map(round).collect::<Vec<_>>(), "\n")
    }

    /// Takes `NAME=value`. A variable that is given two values may have either, since we follow no branch.
    pub(super) fn assign(&mut self, Word { text, flow }: &Word) {
        let Some((name, value)) = text.split_once('=') else { return };
        let (plain_name, mut value) = (name.trim_end_matches('+'), Word::new(value, *flow));
        if let Some(earlier) =
            self.variables.get(plain_name).filter(|earlier| **earlier != value || plain_name != name)
        {
            value = Word::unknown(earlier.flow | *flow);
        }
        self.variables.insert(plain_name.to_owned(), value);
    }

    fn redirected(
        &mut self,
        redirects: &[Node],
        input: &Word,
        work: impl FnOnce(&mut Self, &Word) -> Word,
    ) -> Word {
        let (mut input, mut outputs) = (input.clone(), Vec::new());
        for redirect in redirects {
            match &redirect.kind {
                NodeKind::HereDoc { content, quoted, .. } => {
                    input =
                        Word::new(content, if *quoted { Flow::empty() } else { self.run_embedded(content) });
                }
                NodeKind::Redirect { op, target, fd, .. } => {
                    let target = Word::joined(&self.expand(target), " ");
                    let is_a_descriptor =
                        op.contains('&') && target.text.bytes().all(|byte| byte.is_ascii_digit());
                    match op.as_str() {
                        _ if is_a_descriptor => {}
                        "<<<" => input = target,
                        _ if ["/dev/tcp/", "/dev/udp/"]
                            .iter()
                            .any(|socket| target.text.starts_with(socket)) =>
                        {
                            self.open_socket(&target.text);
                        }
                        "<" => input = self.read(Access::Read, &target),
                        _ => outputs.push((target, *fd)),
                    }
                }
                _ => self.found.cannot_read("it has a redirection that is not understood"),
            }
        }
        let folder = self.folder.clone();
        let output = work(self, &input);
        let folder = mem::replace(&mut self.folder, folder);
        outputs.iter().for_each(|(target, fd)| {
            self.write(target, &if *fd > 1 { Word::default() } else { output.clone() })
        });
        self.folder = folder;
        output
    }

    /// Gives what is in the file.
    pub(super) fn read(&mut self, access: Access, file: &Word) -> Word {
        let path = self.found.touch(access, &self.folder, &file.text);
        let secrets = if self.found.open(&path) { Flow::SECRETS } else { Flow::empty() };
        let content = self.files.get(&path).cloned().unwrap_or_else(|| Word::unknown(Flow::empty()));
        Word { flow: content.flow | secrets, ..content }
    }

    pub(super) fn write(&mut self, file: &Word, content: &Word) {
        if file.text.starts_with("/dev/")
            && paths::is_temporary(&paths::joined("", &file.text))
            && !file.text.starts_with("/dev/shm")
        {
            return;
        }
        let path = self.found.touch(Access::Write, &self.folder, &file.text);
        self.found.effects |= Effects::OPERATE;
        if self.found.added.len() < MOST_BYTES {
            self.found.added += &content.text;
        }
        let earlier = self.files.remove(&path);
        self.files.insert(path, Word::joined(earlier.iter().chain([content]), "\n"));
    }
}

/// The parser recurses, so a text with enough in it to nest deeply gets a stack of its own.
fn parse(text: &str) -> Result<Vec<Node>, &'static str> {
    const SHORT: usize = 400;
    const FEW_BRACKETS: usize = 12;
    const STACK_BYTES: usize = 512 << 20;
    const NOT_SHELL: &str = "it is not valid shell";
    let substitutions =
        ["$(", "<(", ">(", "(("].iter().map(|opening| text.matches(opening).count()).sum::<usize>();
    if text.len() > MOST_BYTES || substitutions > MOST_SUBSTITUTIONS {
        return Err("it is too long");
    }
    let attempt = || {
        let nodes = panic::catch_unwind(|| rable::parse(text, false)).ok().and_then(Result::ok);
        nodes.filter(|_| !text.contains('\0')).ok_or(NOT_SHELL)
    };
    if text.len() <= SHORT && text.matches(['(', '{', '!']).count() <= FEW_BRACKETS {
        return attempt();
    }
    thread::scope(|scope| {
        let parser = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, attempt);
        parser.ok().and_then(|parser| parser.join().ok()).unwrap_or(Err(NOT_SHELL))
    })
}
