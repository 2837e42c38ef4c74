//! The coding agents that we know, and where they keep their hooks.

use std::env;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Host {
    ClaudeCode,
    Codex,
}

impl Host {
    pub const ALL: [Self; 2] = [Self::ClaudeCode, Self::Codex];

    pub fn name(self) -> &'static str {
        match self {
            Self::ClaudeCode => "claude-code",
            Self::Codex => "codex",
        }
    }

    /// Its folder in a project.
    pub(crate) fn folder(self) -> &'static str {
        match self {
            Self::ClaudeCode => ".claude",
            Self::Codex => ".codex",
        }
    }

    /// The files in its folder that can set its hooks or switch them off.
    pub(crate) fn files(self) -> &'static [&'static str] {
        match self {
            Self::ClaudeCode => &["settings.local.json", "settings.json"],
            Self::Codex => &["hooks.json", "config.toml"],
        }
    }

    pub(crate) fn user_folder(self) -> Option<PathBuf> {
        let variable = match self {
            Self::ClaudeCode => "CLAUDE_CONFIG_DIR",
            Self::Codex => "CODEX_HOME",
        };
        let given = env::var_os(variable).filter(|folder| !folder.is_empty()).map(PathBuf::from);
        given.or_else(|| Some(env::home_dir()?.join(self.folder())))
    }

    /// From the project's root. It names this machine's paths, so it is one that is not shared, if there is one.
    pub fn project_file(self) -> PathBuf {
        Path::new(self.folder()).join(match self {
            Self::ClaudeCode => "settings.local.json",
            Self::Codex => "hooks.json",
        })
    }

    pub fn user_file(self) -> Option<PathBuf> {
        Some(self.user_folder()?.join(match self {
            Self::ClaudeCode => "settings.json",
            Self::Codex => "hooks.json",
        }))
    }
}
