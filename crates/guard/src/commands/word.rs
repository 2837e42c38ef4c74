//! Expanding a shell's words, as far as that can be done without running anything.

use rable::{Node, NodeKind};

use super::script::Shell;

/// Stands for text that only running the command would give.
pub const UNKNOWN: &str = "$_";
const MOST_FIELDS: usize = 256;
const LONGEST_VALUE: usize = 64 << 10;

bitflags::bitflags! {
    /// What went into a text.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Flow: u8 {
        const DOWNLOADED = 1;
        const DECODED = 1 << 1;
        /// A file of secrets, or the whole environment.
        const SECRETS = 1 << 2;
        /// One variable that is named like a secret.
        const TOKEN = 1 << 3;
    }
}

/// An argument, or what goes through a pipe. A `$` in it stands for what is not known.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Word {
    pub text: String,
    pub flow: Flow,
}

impl Word {
    pub fn new(text: &str, flow: Flow) -> Self {
        Self { text: text.to_owned(), flow }
    }

    pub fn unknown(flow: Flow) -> Self {
        Self::new(UNKNOWN, flow)
    }

    pub fn joined<'a>(words: impl IntoIterator<Item = &'a Self>, between: &str) -> Self {
        let (texts, flows): (Vec<&str>, Vec<Flow>) =
            words.into_iter().map(|word| (&*word.text, word.flow)).unzip();
        let (length, flow) =
            (texts.iter().map(|text| text.len()).sum::<usize>(), flows.into_iter().collect());
        // Values that double at each step must not fill the memory.
        if length > LONGEST_VALUE { Self::unknown(flow) } else { Self { text: texts.join(between), flow } }
    }
}

/// One word on its way to being fields.
struct Expansion {
    /// One for each choice of its braces. `BREAK` parts the fields of each.
    texts: Vec<String>,
    flow: Flow,
    quote: Option<char>,
}

const BREAK: char = '\0';

impl Expansion {
    fn push(&mut self, more: &str) {
        self.texts.iter_mut().for_each(|text| text.push_str(more));
    }

    fn push_value(&mut self, Word { text, flow }: Word) {
        self.flow |= flow;
        match self.quote {
            _ if self.texts.iter().map(|own| own.len() + text.len()).sum::<usize>() > LONGEST_VALUE => {
                self.push(UNKNOWN)
            }
            Some(_) => self.push(&text),
            None => self.push(&text.replace([' ', '\t', '\n'], "\0")),
        }
    }

    fn push_choices(&mut self, braces: &str) {
        let choices: Vec<&str> = braces.get(1..braces.len() - 1).unwrap_or_default().split(',').collect();
        let is_plain = !choices.iter().any(|choice| choice.contains(['{', '$', '`']));
        if !is_plain || choices.len() < 2 || choices.len() * self.texts.len() > MOST_FIELDS {
            return self.push(UNKNOWN);
        }
        let with_each = |text: &String| -> Vec<String> {
            choices.iter().map(|choice| format!("{text}{}", choice.replace(['\'', '"', '\\'], ""))).collect()
        };
        self.texts = self.texts.iter().flat_map(with_each).collect();
    }

    /// Takes its quotes off. Gives whether it has a substitution that the parser did not find.
    fn push_literal(&mut self, literal: &str) -> bool {
        let (mut plain, mut is_unread, mut rest) = (String::new(), false, literal.char_indices());
        while let Some((at, character)) = rest.next() {
            let opens = literal[at + character.len_utf8()..].starts_with('(');
            match (self.quote, character) {
                (Some(quote), _) if quote == character => self.quote = None,
                (Some('\''), _) => plain.push(character),
                (None, '\'' | '"') => self.quote = Some(character),
                (_, '\\') => match rest.next().map(|(_, next)| next) {
                    None | Some('\n') => {}
                    Some(next) if self.quote.is_some() && !"$`\"\\".contains(next) => {
                        plain.extend(['\\', next])
                    }
                    Some(next) => plain.push(next),
                },
                _ if character == '`' || character == '$' && opens => {
                    is_unread = true;
                    plain.push('$');
                }
                _ => plain.push(character),
            }
        }
        self.push(&plain);
        is_unread
    }
}

impl Shell {
    /// The fields that a word becomes. The commands in it are run on the way.
    pub(super) fn expand(&mut self, word: &Node) -> Vec<Word> {
        let NodeKind::Word { value, parts, .. } = &word.kind else {
            return vec![Word::unknown(Flow::empty())];
        };
        let mut so_far = Expansion { texts: vec![String::new()], flow: Flow::empty(), quote: None };
        let mut is_in_doubt = false;
        for part in parts {
            match &part.kind {
                // The parser leaves a substitution as text where it is deeply nested, or not valid.
                NodeKind::WordLiteral { value } => {
                    match value.strip_suffix(')').and_then(|text| text.split_once('(')) {
                        Some((mark, inner))
                            if mark == "$" || so_far.quote.is_none() && matches!(mark, "<" | ">") =>
                        {
                            self.substitute(&mut so_far, mark, |shell, input| shell.run_source(inner, input));
                        }
                        _ => is_in_doubt |= so_far.push_literal(value),
                    }
                }
                NodeKind::AnsiCQuote { decoded: text, .. } | NodeKind::LocaleString { inner: text, .. } => {
                    is_in_doubt |= text.contains(['$', '`']) && value.contains("$\"");
                    so_far.push(text);
                }
                NodeKind::BraceExpansion { content } if so_far.quote.is_some() => so_far.push(content),
                NodeKind::BraceExpansion { content } => {
                    is_in_doubt |= content.contains(['$', '`']);
                    so_far.push_choices(content);
                }
                NodeKind::ParamExpansion { param, op, arg } => {
                    is_in_doubt |= op.is_some() || param.contains('[');
                    let own = self.variable(param);
                    // `${PORT:-8080}` is most often its default.
                    let default =
                        arg.as_deref().filter(|_| op.as_deref() == Some(":-") && own.text.contains('$'));
                    so_far.push_value(match (default, op) {
                        (Some(default), _) => Word::new(default, own.flow),
                        (None, Some(op)) if !op.starts_with(":?") && op != ":-" => Word::unknown(own.flow),
                        _ => own,
                    });
                }
                NodeKind::CommandSubstitution { command, .. } => {
                    // The parser does not look into backticks within backticks.
                    if value.contains("\\`")
                        && value.replace("\\`", "").contains('`')
                        && !value.contains("<<")
                    {
                        self.found.cannot_read("it nests backticks");
                    }
                    self.substitute(&mut so_far, "$", |shell, input| shell.run_apart(command, input));
                }
                NodeKind::ProcessSubstitution { direction, command } => {
                    self.substitute(&mut so_far, direction, |shell, input| shell.run_apart(command, input));
                }
                _ => {
                    is_in_doubt = true;
                    so_far.push(UNKNOWN);
                }
            }
        }
        if is_in_doubt {
            so_far.flow |= self.run_embedded(value);
        }
        let is_quoted = value.contains(['\'', '"']);
        let fields = so_far.texts.iter().flat_map(|text| text.split(BREAK));
        fields
            .filter(|field| is_quoted || !field.is_empty())
            .map(|field| Word::new(field, so_far.flow))
            .collect()
    }

    /// `mark` is what stands before the bracket.
    fn substitute(&mut self, so_far: &mut Expansion, mark: &str, run: impl FnOnce(&mut Self, &Word) -> Word) {
        let output = run(self, &if mark == ">" { Word::unknown(Flow::empty()) } else { Word::default() });
        if mark == "$" {
            return so_far.push_value(Word::new(output.text.trim_end(), output.flow));
        }
        let pipe = format!("/dev/fd/{}", self.files.len());
        so_far.push(&pipe);
        self.files.insert(pipe, output);
    }

    fn variable(&self, name: &str) -> Word {
        let flow = if tiltyard_detect::names_secret(name) { Flow::TOKEN } else { Flow::empty() };
        match (self.variables.get(name), name) {
            (Some(value), _) => Word::new(&value.text, value.flow | flow),
            (None, "HOME") => Word::new("~", flow),
            (None, "PWD" | "CLAUDE_PROJECT_DIR") => Word::new(".", flow),
            (None, "IFS") => Word::new(" ", flow),
            (None, _) => Word::new(&format!("${name}"), flow),
        }
    }

    /// Runs the substitutions in text that the parser leaves whole, such as a here-document or a sum.
    pub(super) fn run_embedded(&mut self, text: &str) -> Flow {
        let (mut flow, mut rest) = (Flow::empty(), text);
        while let Some(at) = rest.find(['\\', '`', '$']) {
            let (mark, after) = (&rest[at..=at], &rest[at + 1..]);
            let (inner, end) = match (mark, after.strip_prefix('(')) {
                ("`", _) => (after, after.find('`')),
                ("$", Some(inner)) if !inner.starts_with('(') => (inner, closing_bracket(inner)),
                ("$", _) => {
                    let name = after
                        .trim_start_matches('{')
                        .split(|c: char| !c.is_alphanumeric() && c != '_')
                        .next();
                    flow |= self.variable(name.unwrap_or_default()).flow;
                    rest = after;
                    continue;
                }
                _ => {
                    rest = &after[after.ceil_char_boundary(1)..];
                    continue;
                }
            };
            let Some(end) = end else {
                self.found.cannot_read("a substitution does not end");
                break;
            };
            flow |= self.run_source(&inner[..end], &Word::default()).flow;
            rest = &inner[end + 1..];
        }
        flow
    }
}

/// A bracket in quotes ends it early, and what is cut so does not parse.
fn closing_bracket(text: &str) -> Option<usize> {
    let (mut depth, mut rest) = (0, text.bytes().enumerate());
    while let Some((at, byte)) = rest.next() {
        match byte {
            b'\\' => _ = rest.next(),
            b'#' if text[..at].ends_with(' ') => return None,
            b'(' => depth += 1,
            b')' if depth == 0 => return Some(at),
            b')' => depth -= 1,
            _ => {}
        }
    }
    None
}
