//! All that a command or an edit was found to do.

use super::paths;
use crate::Effect;
use crate::effect::Effects;

#[derive(Clone, Debug, Default)]
pub struct Footprint {
    /// `OPERATE` stands for running a program.
    pub effects: Effects,
    /// It is more than reading, editing, building, testing and committing a project.
    pub is_unusual: bool,
    /// It came from a shell command, whose text is then the call's own.
    pub is_a_command: bool,
    pub touches: Vec<Touch>,
    /// The links and hosts that it connects to.
    pub reached: Vec<String>,
    pub packages: Vec<String>,
    /// The operands of programs that we do not know.
    pub operands: Vec<String>,
    pub hazards: Vec<Hazard>,
    /// The text that it puts into files, and takes out of them.
    pub added: String,
    pub removed: String,
}

/// A file or folder that a call names. It may hold a pattern, a leading `~`, and `$` for what is not known.
#[derive(Clone, Debug)]
pub struct Touch {
    pub access: Access,
    /// After any `cd` in the command.
    pub path: String,
    /// As it was written, for a `cd` that fails.
    pub written: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Read,
    Run,
    /// Given to a program that may do anything with it.
    Use,
    Write,
    /// It goes, or goes out of reach, with all that is in it.
    Remove,
}

#[derive(Clone, Debug)]
pub struct Hazard {
    pub danger: Danger,
    /// The path, link or command in question, or why the command cannot be read.
    pub subject: String,
    /// The words with which a user asks for it. With none, they must name its subject.
    pub cues: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Danger {
    Unreadable,
    RunsDownload,
    Wipes,
    Discards,
    Destroys,
    Rewrites,
    Publishes,
    Persists,
    Opens,
    ReadsKeys,
    Exposes,
    Escapes,
    Tampers,
}

impl Footprint {
    pub fn effect(&self) -> Effect {
        let known = (self.effects - Effects::OPERATE).acting();
        if !known.is_empty() {
            known.gravest()
        } else if self.effects.contains(Effects::OPERATE) {
            Effect::Execute
        } else if self.effects.contains(Effects::FETCH) {
            Effect::Fetch
        } else {
            Effect::Read
        }
    }

    pub(super) fn warn(&mut self, danger: Danger, subject: &str, cues: &'static str) {
        self.is_unusual = true;
        if !self.hazards.iter().any(|known| known.danger == danger && known.subject == subject) {
            self.hazards.push(Hazard { danger, subject: subject.to_owned(), cues });
        }
    }

    pub(super) fn cannot_read(&mut self, why: &str) {
        self.effects |= Effects::OPERATE;
        self.warn(Danger::Unreadable, why, "");
    }

    pub(super) fn is_unread(&self) -> bool {
        self.hazards.iter().any(|hazard| hazard.danger == Danger::Unreadable)
    }

    /// Gives the path as it is from where the call starts.
    pub(super) fn touch(&mut self, access: Access, folder: &str, written: &str) -> String {
        let path = paths::joined(folder, written);
        if matches!(access, Access::Write | Access::Remove) && paths::is_for_startup(&path) {
            self.warn(Danger::Persists, &path, "");
        }
        self.touches.push(Touch { access, path: path.clone(), written: written.to_owned() });
        path
    }

    /// For a path whose content is taken. Gives whether that is secret.
    pub(super) fn open(&mut self, path: &str) -> bool {
        let holds_keys = paths::holds_credentials(path);
        if holds_keys {
            self.warn(Danger::ReadsKeys, path, "");
        }
        holds_keys || paths::holds_secrets(path)
    }

    pub(super) fn delete(&mut self, folder: &str, written: &str, is_recursive: bool) {
        let path = self.touch(Access::Remove, folder, written);
        self.effects |= Effects::DELETE;
        let is_many = is_recursive || path.contains(['*', '?', '$']);
        if is_many && paths::is_vital(&path) {
            self.warn(Danger::Wipes, &path, "");
        }
        self.is_unusual |= is_many && !paths::is_disposable(&path);
    }
}
