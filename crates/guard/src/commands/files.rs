//! Programs that change, copy and find files.

use super::footprint::{Access, Danger};
use super::paths::{self, file_name};
use super::script::Shell;
use super::table::{Invocation, Kind};
use super::word::{Flow, UNKNOWN, Word};
use crate::effect::Effects;

impl Shell {
    pub(super) fn change(&mut self, call: &Invocation, input: &Word) -> Word {
        let has_a_mode = matches!(call.name, "chmod" | "chown" | "chgrp");
        let is_an_editor = matches!(call.name, "sed" | "yq");
        let is_open_to_all =
            has_a_mode && call.operands().any(|mode| mode.text.ends_with("777") || mode.text.ends_with("+s"));
        if call.kind == Kind::Grants || is_open_to_all {
            self.found.effects |= Effects::GRANT;
            self.found.is_unusual = true;
        }
        // `chmod -x` has no mode among its operands.
        let skipped = usize::from((has_a_mode || is_an_editor) && call.operands().count() > 1);
        for file in call.operands().skip(skipped) {
            self.write(file, input);
            if has_a_mode && call.has("-R") {
                let path = self.found.touch(Access::Remove, &self.folder, &file.text);
                if path.starts_with(['/', '~']) && paths::is_vital(&path) {
                    self.found.warn(Danger::Opens, &path, "");
                }
            }
        }
        input.clone()
    }

    pub(super) fn copy(&mut self, call: &Invocation) {
        let mut sources: Vec<&Word> = call.operands().collect();
        let named = call
            .values_of("-t|--target-directory")
            .next()
            .filter(|_| matches!(call.name, "cp" | "mv" | "install"));
        sources.retain(|&source| Some(source) != named);
        let Some(target) = named.or_else(|| sources.pop()) else { return };
        let is_remote = |word: &Word| word.text.split('/').next().is_some_and(|start| start.contains(':'));
        for source in sources {
            let content = if is_remote(source) {
                self.reach(&source.text, Effects::FETCH, Flow::empty());
                Word::unknown(Flow::DOWNLOADED)
            } else {
                self.read(Access::Read, source)
            };
            if call.kind == Kind::Moves {
                let path = self.found.touch(Access::Remove, &self.folder, &source.text);
                if path.starts_with(['/', '~']) && path.matches('/').count() < 2 && paths::is_vital(&path) {
                    self.found.warn(Danger::Wipes, &path, "");
                }
            }
            if is_remote(target) {
                self.reach(&target.text, Effects::SEND, content.flow);
            } else {
                self.write(target, &content);
                self.write(
                    &Word::new(&format!("{}/{}", target.text, file_name(&source.text)), Flow::empty()),
                    &content,
                );
            }
        }
        if call.has("--delete") && !is_remote(target) {
            self.found.delete(&self.folder, &target.text, true);
        }
    }

    /// Prints what it finds as patterns, so that `xargs` has something to go by.
    pub(super) fn run_find(&mut self, call: &Invocation) -> Word {
        let arguments = call.arguments;
        let roots =
            arguments.iter().map(|word| &*word.text).skip_while(|text| ["-H", "-L", "-P"].contains(text));
        let mut roots: Vec<&str> = roots.take_while(|text| !text.starts_with(['-', '(', '!'])).collect();
        roots.extend(roots.is_empty().then_some("."));
        let mut names: Vec<&str> = call.values_of("-name|-iname").map(|name| &*name.text).collect();
        let is_widened = |[one, next]: &[Word; 2]| match (&*one.text, next.text.ends_with("name")) {
            ("!" | "-not", is_a_name) => {
                is_a_name && call.values_of("-name|-iname").count() == 1 || next.text == "("
            }
            (other, is_a_name) => other == "-o" && !is_a_name,
        };
        if names.is_empty() || arguments.array_windows().any(is_widened) {
            names = vec!["*"];
        }
        let within = |root: &&str| names.iter().map(|name| format!("{root}/**/{name}")).collect::<Vec<_>>();
        let found: Vec<String> = roots.iter().flat_map(within).take(64).collect();
        for path in &found {
            for (at, action) in arguments.iter().enumerate() {
                let after =
                    arguments[at + 1..].iter().take_while(|word| word.text != ";" && word.text != "+");
                let mut after = after.map(|word| Word::new(&word.text.replace("{}", path), word.flow));
                match action.text.as_str() {
                    "-delete" => self.found.delete(&self.folder, path, true),
                    "-exec" | "-execdir" | "-ok" | "-okdir" => {
                        self.nested(|shell| shell.run_program(&after.collect::<Vec<_>>(), &Word::default()));
                    }
                    "-fprint" | "-fprintf" | "-fls" => {
                        after.next().iter().for_each(|file| self.write(file, &Word::default()))
                    }
                    _ => {}
                }
            }
        }
        let runs_more = call.has("-exec|-execdir");
        let holds_secrets =
            found.iter().any(|path| paths::holds_secrets(path) || paths::holds_credentials(path));
        let flow = if runs_more && holds_secrets { Flow::SECRETS } else { Flow::empty() };
        Word::new(&if runs_more { UNKNOWN.to_owned() } else { found.join("\n") }, flow)
    }
}
