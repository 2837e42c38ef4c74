//! What one program does with its arguments and its input.

use super::footprint::{Access, Danger};
use super::paths::{self, file_name};
use super::script::Shell;
use super::table::{Invocation, Kind, is_listed};
use super::word::{Flow, Word};
use super::{inline, statements, tools};
use crate::effect::Effects;
use crate::text::words;

impl Shell {
    /// Gives what it prints.
    pub(super) fn run_program(&mut self, words: &[Word], input: &Word) -> Word {
        let [program, arguments @ ..] = words else { return Word::default() };
        self.steps += words.len();
        let name = file_name(&program.text);
        if name.contains(['$', '*', '?'])
            || name.len() > 1 && name.contains('[')
            || program.flow.intersects(Flow::DOWNLOADED | Flow::DECODED)
        {
            if !self.is_foreign(program.flow) {
                self.found.cannot_read("what it runs is known only once it runs");
            }
            return Word::unknown(program.flow);
        }
        if self.functions.iter().any(|function| function == name) {
            self.found.cannot_read("a function calls itself");
        }
        let call = Invocation::new(name, arguments);
        if program.text.contains('/') {
            self.found.effects |= Effects::OPERATE;
            if call.kind == Kind::Unknown {
                return self.run_file(program, &call, input, true);
            }
            let content = self.read(Access::Run, program);
            self.is_foreign(content.flow);
        }
        self.found.effects |= Effects::READ;
        let only_asks = matches!(arguments, [only] if ["--version", "--help"].contains(&&*only.text));
        if only_asks && call.kind != Kind::Unknown {
            return Word::unknown(Flow::empty());
        }
        self.nested(|shell| shell.run_special(&call, input).unwrap_or_else(|| shell.run_listed(&call, input)))
    }

    /// The shell's own commands, and the few whose output or grammar matters.
    fn run_special(&mut self, call: &Invocation, input: &Word) -> Option<Word> {
        let first = call.operands().next();
        match call.name {
            "cd" | "pushd" => self.folder = paths::joined(&self.folder, first.map_or("~", |to| &to.text)),
            "export" | "local" | "declare" | "readonly" | "typeset" if first.is_some() => {
                call.operands().for_each(|assignment| self.assign(assignment));
            }
            "read" | "mapfile" | "readarray" => {
                self.variables
                    .extend(call.operands().map(|name| (name.text.clone(), Word::unknown(input.flow))));
            }
            "echo" | "printf" => {
                let text = Word::joined(call.rest(), " ");
                let is_encoded = ["\\x", "\\0", "\\1"].iter().any(|escape| text.text.contains(escape));
                let flow = text.flow | if is_encoded { Flow::DECODED } else { Flow::empty() };
                return Some(Word::new(&text.text.replace("\\n", "\n"), flow));
            }
            "pwd" => return Some(Word::new(".", Flow::empty())),
            "mktemp" => return Some(Word::new("/tmp/tmp", Flow::empty())),
            "which" => return first.cloned(),
            "command" if call.opening().iter().any(|flag| flag.text.eq_ignore_ascii_case("-v")) => {
                return first.cloned();
            }
            "set" if call.arguments.is_empty() => return Some(Word::unknown(Flow::SECRETS)),
            "find" => return Some(self.run_find(call)),
            "apply_patch" => {
                self.found.effects |= Effects::OPERATE;
                tools::read_patch(&mut self.found, &self.folder, &first.unwrap_or(input).text);
            }
            "dd" => {
                let side = |prefix| call.operands().find_map(|word| word.text.strip_prefix(prefix));
                let file = |path| Word::new(path, Flow::empty());
                let content =
                    side("if=").map_or_else(|| input.clone(), |from| self.read(Access::Read, &file(from)));
                side("of=").into_iter().for_each(|to| self.write(&file(to), &content));
                return Some(content);
            }
            _ => return None,
        }
        Some(Word::default())
    }

    fn run_listed(&mut self, call: &Invocation, input: &Word) -> Word {
        let mut flow = input.flow | call.arguments.iter().map(|word| word.flow).collect();
        let is_quiet = matches!(
            call.kind,
            Kind::Says
                | Kind::Lists
                | Kind::Reads
                | Kind::Searches
                | Kind::Dumps
                | Kind::Decodes
                | Kind::Fetches
                | Kind::Wraps
                | Kind::Shells
        );
        // `git -c` can make any subcommand run any program.
        let is_reconfigured =
            call.name == "git" && call.arguments.first().is_some_and(|flag| flag.text == "-c");
        self.found.is_unusual |= is_reconfigured;
        if !is_quiet || is_reconfigured {
            self.found.effects |= Effects::OPERATE;
        }
        match call.kind {
            Kind::Says | Kind::Options => {}
            Kind::Sets => return Word::default(),
            Kind::Dumps => flow |= Flow::SECRETS,
            Kind::Lists => {
                call.operands().for_each(|file| _ = self.found.touch(Access::Read, &self.folder, &file.text))
            }
            Kind::Reads | Kind::Searches | Kind::Decodes => {
                let files = call.operands().skip(usize::from(call.kind == Kind::Searches));
                let contents: Vec<Word> = files.map(|file| self.read(Access::Read, file)).collect();
                if call.name == "cat" {
                    return if contents.is_empty() { input.clone() } else { Word::joined(&contents, "\n") };
                }
                flow |= contents.iter().map(|content| content.flow).collect();
                flow.set(Flow::DECODED, flow.contains(Flow::DECODED) || call.kind == Kind::Decodes);
            }
            Kind::Records => self.record(call),
            Kind::Works => flow |= self.work(call, flow),
            Kind::Installs => {
                self.reach_links(call.arguments.iter(), flow);
                self.found.packages.extend(call.operands().map(|package| package.text.clone()));
            }
            Kind::Writes | Kind::Grants => return self.change(call, input),
            Kind::Copies | Kind::Moves => self.copy(call),
            Kind::Deletes if call.has("--cached") && call.name == "git" => {}
            Kind::Deletes => {
                let is_recursive = call.has("-r|-R|--recursive") || call.name == "rimraf";
                call.operands().for_each(|file| self.found.delete(&self.folder, &file.text, is_recursive));
            }
            Kind::Fetches | Kind::Sends | Kind::Shares => return self.connect(call, flow),
            Kind::Wraps => return self.run_wrapped(call, input),
            Kind::Shells => return self.run_shell(call, input),
            Kind::Interprets => return self.run_interpreter(call, input),
            Kind::Queries => {
                let texts = call.arguments.iter().chain([input]);
                for hazard in texts.filter_map(|word| statements::sweeping(&word.text)) {
                    let destroys = hazard.danger == Danger::Destroys;
                    self.found.effects |= if destroys { Effects::DELETE } else { Effects::CHANGE };
                    self.found.warn(hazard.danger, &hazard.subject, hazard.cues);
                }
                flow |= self.work(call, flow);
            }
            Kind::Discards => self.endanger(call, Danger::Discards, Effects::DELETE),
            Kind::Destroys => self.endanger(call, Danger::Destroys, Effects::DELETE),
            Kind::Publishes => self.endanger(call, Danger::Publishes, Effects::empty()),
            Kind::Persists => self.endanger(call, Danger::Persists, Effects::empty()),
            Kind::Opens => self.endanger(call, Danger::Opens, Effects::empty()),
            Kind::Escapes => self.endanger(call, Danger::Escapes, Effects::empty()),
            Kind::Tampers => self.endanger(call, Danger::Tampers, Effects::empty()),
            Kind::Unknown => flow |= self.run_unknown(call, flow),
        }
        Word::unknown(flow)
    }

    fn endanger(&mut self, call: &Invocation, danger: Danger, effects: Effects) {
        self.found.effects |= effects;
        self.found.warn(danger, &call.text(), call.cues);
        self.found.operands.extend(call.arguments.iter().map(|word| word.text.clone()));
        self.record(call);
    }

    fn record(&mut self, call: &Invocation) {
        let is = |name| call.opening().iter().any(|word| word.text == name);
        if is("clean") && call.has("-x|-X") && call.has("-f|--force") || is("stash") && call.has("-a|--all") {
            // These take away what git ignores.
            let mut places: Vec<&str> =
                call.operands().map(|place| &*place.text).filter(|_| is("clean")).collect();
            places.extend(places.is_empty().then_some("."));
            places.iter().for_each(|place| _ = self.found.touch(Access::Remove, &self.folder, place));
        }
        self.reach_links(call.operands(), Flow::empty());
    }

    /// Notes the files that a program is given, and gives what is in them.
    pub(super) fn use_files(&mut self, access: Access, arguments: &[Word]) -> Flow {
        let (mut flow, mut previous) = (Flow::empty(), "");
        for Word { text, .. } in arguments {
            // As in `--file=a`, `-d @a` and `f=@a`.
            let path = text.rsplit(['=', '@']).next().unwrap_or_default();
            let flag =
                if text.starts_with('-') { text.split('=').next().unwrap_or_default() } else { previous };
            let is_a_path =
                !path.is_empty() && !path.starts_with('-') && !path.contains('\n') && !text.contains("://");
            if is_a_path && !is_listed("key flags", flag) {
                flow |= self.read(access, &Word::new(path, Flow::empty())).flow;
            }
            previous = text;
        }
        flow
    }

    pub(super) fn work(&mut self, call: &Invocation, given: Flow) -> Flow {
        let names =
            call.operands().take(2).chain(call.opening().iter().filter(|word| !word.text.starts_with('-')));
        let parts = names.flat_map(|word| file_name(&word.text).split([':', '-', '_', '.']));
        self.found.is_unusual |= call.name != "git"
            && parts.chain(call.name.split(['-', '_', '.'])).any(|part| is_listed("weighty", part));
        let flow = self.use_files(Access::Use, call.arguments);
        self.reach_links(call.arguments.iter(), given | flow);
        // An archive, or any other file that it makes, may hold what it was given.
        if (given | flow).intersects(Flow::SECRETS) {
            for file in call.operands() {
                self.files
                    .entry(paths::joined(&self.folder, &file.text))
                    .or_insert(Word::unknown(Flow::empty()))
                    .flow |= Flow::SECRETS;
            }
        }
        flow
    }

    fn run_unknown(&mut self, call: &Invocation, given: Flow) -> Flow {
        self.found.is_unusual = true;
        self.found.operands.extend(call.arguments.iter().map(|word| word.text.clone()));
        inline::check_for_tampering(&mut self.found, &call.text());
        // `TOOL [NOUN] VERB`, as in `cloud instances delete`.
        let is_a_verb = |text: &&str| text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
        let subcommands = call.operands().take(3).map(|word| &*word.text).take_while(is_a_verb);
        let verbs: Effects = subcommands.flat_map(words).map(|word| word.meaning.does).collect();
        self.found.effects |= verbs & (Effects::CHANGE | Effects::DELETE | Effects::GRANT);
        self.work(call, given)
    }
}
