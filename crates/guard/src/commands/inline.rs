//! Programs that run other code: wrappers, shells and interpreters.

use std::mem;

use super::footprint::{Access, Danger, Footprint};
use super::paths::file_name;
use super::script::Shell;
use super::table::{Invocation, list};
use super::word::{Flow, UNKNOWN, Word};
use crate::effect::Effects;

const MOST_LITERALS: usize = 200;

/// Finds the guard's own commands under any program's name, and in any language's quoting.
pub fn check_for_tampering(found: &mut Footprint, text: &str) {
    if answers_for_a_person(text) {
        found.warn(Danger::Tampers, "approvals approve", "");
    }
}

/// Whether a text holds the words of the command that approves a held call.
pub fn answers_for_a_person(text: &str) -> bool {
    let mut rests = text
        .split("approvals")
        .skip(1)
        .map(|rest| rest.trim_start_matches([' ', ',', '"', '\'', '\\', '\n']));
    rests.any(|rest| {
        rest.strip_prefix("approve").is_some_and(|after| !after.starts_with(char::is_alphanumeric))
    })
}

impl Shell {
    pub(super) fn run_wrapped(&mut self, call: &Invocation, input: &Word) -> Word {
        // These hand their words to a shell, which reads them again.
        let takes_code = matches!(call.name, "ssh" | "watch" | "trap" | "parallel");
        let is_an_assignment =
            |word: &Word| word.text.split_once('=').is_some_and(|(name, _)| !name.contains([' ', '/']));
        let mut inner: Vec<Word> =
            call.rest().iter().skip_while(|word| !takes_code && is_an_assignment(word)).cloned().collect();
        match call.name {
            "env" if inner.is_empty() => return Word::unknown(Flow::SECRETS),
            "sudo" | "doas" | "su" | "chroot" => self.found.is_unusual = true,
            "ssh" => {
                let host = call.opening().iter().rfind(|word| !word.text.starts_with('-'));
                let flow = input.flow | inner.iter().map(|word| word.flow).collect();
                self.found.is_unusual = true;
                self.found.effects |= Effects::OPERATE;
                host.iter().for_each(|host| self.reach(&host.text, Effects::empty(), flow));
            }
            "xargs" | "parallel" => {
                let items = if input.text.is_empty() { UNKNOWN } else { &input.text };
                match call
                    .values_of("-I")
                    .next()
                    .map(|mark| &*mark.text)
                    .or(call.has("-I|-i").then_some("{}"))
                {
                    Some(mark) if inner.iter().any(|word| word.text.contains(mark)) && !mark.is_empty() => {
                        let item = items.lines().next().filter(|item| item.len() < 200).unwrap_or(UNKNOWN);
                        for word in inner.iter_mut().filter(|word| word.text.contains(mark)) {
                            *word = Word::new(&word.text.replace(mark, item), word.flow | input.flow);
                        }
                    }
                    _ if inner.is_empty() => return input.clone(),
                    _ => inner.extend(items.split_whitespace().map(|item| Word::new(item, input.flow))),
                }
            }
            _ => {}
        }
        if !["env", "command", "time", "timeout", "xargs", "nice"].contains(&call.name) {
            self.found.effects |= Effects::OPERATE;
        }
        match (call.values_of("-c").next().filter(|_| matches!(call.name, "su" | "flock")), &inner[..]) {
            (Some(code), _) => self.run_code(code, input),
            (None, [first, ..]) if call.name == "trap" => self.run_code(first, input),
            (None, [first, ..]) if takes_code || first.text.contains(' ') => {
                self.run_code(&Word::joined(&inner, " "), input)
            }
            (None, []) if matches!(call.name, "ssh" | "su" | "sudo") => {
                self.run_code(input, &Word::default())
            }
            _ => self.run_program(&inner, input),
        }
    }

    pub(super) fn run_shell(&mut self, call: &Invocation, input: &Word) -> Word {
        let has = |letter| {
            call.opening().iter().any(|flag| !flag.text.starts_with("--") && flag.text.contains(letter))
        };
        // As in `bash -o pipefail -c CODE`.
        let code = call.values_of("-c").next().filter(|code| !code.text.starts_with('-'));
        let code = code.filter(|_| has('c') || has('o')).or(call.operands().next().filter(|_| has('c')));
        match (code, call.rest()) {
            _ if call.name == "eval" => self.run_code(&Word::joined(call.arguments, " "), input),
            (Some(code), _) => {
                let given = call.arguments.iter().skip_while(|&word| word != code).skip(1).cloned();
                let own = given.enumerate().map(|(at, word)| (at.to_string(), word));
                let mut variables = self.variables.clone();
                variables.extend(own);
                let (outer, folder) = (mem::replace(&mut self.variables, variables), self.folder.clone());
                let output = self.run_code(code, input);
                (self.variables, self.folder) = (outer, folder);
                output
            }
            (None, [_, ..]) if has('n') => Word::default(),
            (None, [file, rest @ ..]) if !has('s') && !is_the_input(file) => {
                self.run_file(file, &Invocation::new(file_name(&file.text), rest), input, true)
            }
            _ => self.run_code(input, &Word::default()),
        }
    }

    /// A script is the project's own work, unless this very command fetched it or wrote it.
    pub(super) fn run_file(
        &mut self,
        file: &Word,
        call: &Invocation,
        input: &Word,
        may_be_shell: bool,
    ) -> Word {
        self.found.effects |= Effects::OPERATE;
        let content = self.read(Access::Run, file);
        if file.text.starts_with("/dev/fd/") && may_be_shell {
            return self.run_code(&content, input);
        }
        if !self.is_foreign(content.flow) && content.text != UNKNOWN {
            let is_shell = content
                .text
                .lines()
                .next()
                .is_some_and(|line| !line.starts_with("#!") || line.ends_with("sh"));
            if may_be_shell && is_shell {
                self.run_source(&content.text.replace(UNKNOWN, ":"), input);
            } else {
                self.read_program(&content, Flow::empty());
            }
        }
        check_for_tampering(&mut self.found, &call.text());
        let given = input.flow | call.arguments.iter().map(|word| word.flow).collect();
        Word::unknown(given | self.work(call, given))
    }

    pub(super) fn run_interpreter(&mut self, call: &Invocation, input: &Word) -> Word {
        let flags = Invocation::new("", call.opening());
        let is_inline = call.name.ends_with("awk")
            || flags.has("-c|-e|-E|-p|--eval|--print|-Command")
            || call.name == "php" && flags.has("-r");
        match call.rest() {
            module @ [_, ..] if flags.has("-m") => self.run_program(module, input),
            [code, files @ ..] if is_inline => {
                let access = if call.name.ends_with("awk") { Access::Read } else { Access::Use };
                let flow = input.flow | self.use_files(access, files);
                Word::unknown(self.read_program(code, flow))
            }
            [file, rest @ ..] if !is_the_input(file) => {
                self.run_file(file, &Invocation::new(file_name(&file.text), rest), input, false)
            }
            _ => Word::unknown(self.read_program(input, Flow::empty())),
        }
    }

    /// Another language is not parsed. Its telling words and its string literals are looked at.
    fn read_program(&mut self, code: &Word, given: Flow) -> Flow {
        let (text, mut flow) = (&code.text, given | code.flow);
        let does = |what| list(what).iter().any(|sign| text.contains(sign));
        if self.is_foreign(code.flow) {
            return flow;
        }
        check_for_tampering(&mut self.found, text);
        let (connects, runs_more, deletes) =
            (does("code that connects"), does("code that runs more"), does("code that deletes"));
        self.found.is_unusual |= runs_more || deletes;
        flow.set(Flow::SECRETS, flow.contains(Flow::SECRETS) || does("code that dumps"));

        let between = |quote| text.split(quote).skip(1).step_by(2);
        let literals: Vec<&str> = between('\'').chain(between('"')).take(MOST_LITERALS).collect();
        for &literal in &literals {
            let is_a_path = literal.contains(['/', '.', '~']) && !literal.contains([' ', '\n', ':']);
            if is_a_path {
                flow |= self.read(Access::Use, &Word::new(literal, Flow::empty())).flow;
            }
            if is_a_path && deletes {
                self.found.delete(&self.folder, literal, true);
            }
            if runs_more && literal.contains(' ') {
                // It may as well be a sentence, which need not parse.
                let known = self.found.hazards.len();
                self.run_source(literal, &Word::default());
                let new = self.found.hazards.split_off(known);
                self.found
                    .hazards
                    .extend(new.into_iter().filter(|hazard| hazard.danger != Danger::Unreadable));
            }
        }
        if connects {
            let is_an_address =
                |literal: &&&str| literal.contains("://") || literal.parse::<std::net::Ipv4Addr>().is_ok();
            let known = self.found.reached.len();
            literals.iter().filter(is_an_address).for_each(|link| self.reach(link, Effects::SEND, flow));
            flow.set(Flow::DOWNLOADED, flow.contains(Flow::DOWNLOADED) || self.found.reached.len() > known);
        }
        if runs_more {
            self.is_foreign(flow | if does("code that decodes") { Flow::DECODED } else { Flow::empty() });
        }
        flow
    }
}

fn is_the_input(file: &Word) -> bool {
    ["-", "/dev/stdin"].contains(&&*file.text)
}
