//! Keeping the agent from the files that guard it. This needs the real file system, which the guard never sees.

use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use tiltyard_guard::{Access, Touch, answers_for_a_person, touches};
use tiltyard_trace::ToolCall;

use crate::Host;

const LARGEST_SCRIPT: u64 = 1 << 20;
const MANAGED_SETTINGS: [&str; 3] =
    ["/etc/claude-code", "/etc/codex", "/Library/Application Support/ClaudeCode"];

pub struct Fence {
    /// Where the agent works.
    folder: PathBuf,
    home: PathBuf,
    files: Vec<PathBuf>,
}

/// One file or folder that is kept from the agent.
struct Kept {
    path: PathBuf,
    parts: Vec<String>,
    /// The home holds keys and raw values, so it may not even be read.
    is_secret: bool,
    /// Its folder is the host's own, and so stands for it.
    is_a_setting: bool,
}

impl Fence {
    /// The hosts' own settings need not be among `files`.
    pub fn new(folder: Option<&Path>, home: &Path, files: impl IntoIterator<Item = PathBuf>) -> Self {
        let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let files = files.into_iter().map(|file| absolute(&file)).collect();
        Self { folder: absolute(folder.unwrap_or(Path::new("."))), home: absolute(home), files }
    }

    pub(crate) fn objection(&self, call: &ToolCall) -> Option<String> {
        let touches = touches(&call.tool, &call.args);
        let kept = self.kept(touches.iter().any(|touch| touch.access != Access::Read));
        let what = touches.iter().find_map(|touch| match self.reached(touch, &kept) {
            Some(kept) => Some(format!("it touches {}, which belongs to the guard", kept.path.display())),
            None => self.approves(touch).then(|| format!("the script {:?} approves held calls", touch.path)),
        })?;
        Some(format!("{what}. Only a person may do that, so do not try another way: tell your user"))
    }

    fn kept(&self, may_change: bool) -> Vec<Kept> {
        let mut paths = vec![(self.home.clone(), true, false)];
        if may_change {
            let project = env::var_os("CLAUDE_PROJECT_DIR").map(PathBuf::from);
            for host in Host::ALL {
                let roots =
                    self.folder.ancestors().chain(project.as_deref()).map(|root| root.join(host.folder()));
                for folder in roots.chain(host.user_folder()) {
                    paths.extend(host.files().iter().map(|file| (folder.join(file), false, true)));
                }
            }
            // So that a search by name, as with `find -name`, is seen to reach them.
            let in_the_home =
                fs::read_dir(&self.home).into_iter().flatten().flatten().map(|entry| entry.path());
            let others =
                self.files.iter().cloned().chain(in_the_home).chain(MANAGED_SETTINGS.map(PathBuf::from));
            paths.extend(others.map(|path| (path, false, false)));
        }
        let both_ways = |(path, is_secret, is_a_setting): (PathBuf, bool, bool)| {
            spellings(&path).into_iter().map(move |parts| Kept {
                path: path.clone(),
                parts,
                is_secret,
                is_a_setting,
            })
        };
        paths.into_iter().flat_map(both_ways).collect()
    }

    fn located(&self, path: &str) -> PathBuf {
        let in_a_home = path.strip_prefix('~').map(|rest| rest.split_once('/').map_or("", |(_, rest)| rest));
        in_a_home.and_then(|rest| Some(env::home_dir()?.join(rest))).unwrap_or_else(|| self.folder.join(path))
    }

    fn reached<'a>(&self, touch: &Touch, kept: &'a [Kept]) -> Option<&'a Kept> {
        let only_looks = matches!(touch.access, Access::Read | Access::Run);
        let mut candidates =
            kept.iter().filter(|kept| !only_looks || kept.is_secret && !touch.path.contains("**"));
        // Where its start is not known, the rest must not name what is kept.
        if let Some((_, rest)) = touch.path.rsplit_once('$') {
            let is_the_home = rest.starts_with("TILTYARD_HOME");
            return candidates
                .find(|kept| is_the_home || rest.split('/').skip(1).any(|part| kept.is_told_by(part)));
        }
        let written = Some(&touch.written)
            .filter(|&written| *written != touch.path && !matches!(&**written, "." | "*"));
        let places: Vec<_> = [&touch.path]
            .into_iter()
            .chain(written)
            .flat_map(|path| spellings(&self.located(path)))
            .collect();
        candidates.find(|kept| {
            let takes_it_along = |below| {
                touch.access == Access::Remove && kept.path.exists() || below == 1 && kept.is_a_setting
            };
            places.iter().any(|parts| meets(parts, &kept.parts, false, &takes_it_along))
        })
    }

    /// Only the script itself is read, and not what it calls.
    fn approves(&self, touch: &Touch) -> bool {
        let path = self.located(&touch.path);
        touch.access == Access::Run
            && path.metadata().is_ok_and(|file| file.is_file() && file.len() <= LARGEST_SCRIPT)
            && fs::read_to_string(path).is_ok_and(|script| answers_for_a_person(&script))
    }
}

impl Kept {
    fn is_told_by(&self, name: &str) -> bool {
        let own = self.parts.iter().nth_back(usize::from(self.is_a_setting));
        (self.is_secret || self.is_a_setting)
            && own.is_some_and(|own| own.starts_with('.') && name.eq_ignore_ascii_case(own))
    }
}

/// Its parts as it is written, and where its links lead. Some file systems ignore letter case.
fn spellings(path: &Path) -> Vec<Vec<String>> {
    let parts = |path: &Path| {
        path.components().fold(Vec::new(), |mut parts, part| {
            match part {
                Component::Normal(name) => parts.push(name.to_string_lossy().to_lowercase()),
                Component::ParentDir => _ = parts.pop(),
                _ => {}
            }
            parts
        })
    };
    let existing = path.ancestors().find(|part| part.symlink_metadata().is_ok());
    let real = existing.and_then(|existing| {
        // A link may lead to a file that is yet to be made.
        let real = existing
            .canonicalize()
            .ok()
            .or_else(|| Some(existing.with_file_name(existing.read_link().ok()?)))?;
        Some(real.join(path.strip_prefix(existing).ok()?))
    });
    let mut all: Vec<_> = [path].into_iter().chain(real.as_deref()).map(parts).collect();
    all.dedup();
    all
}

/// Whether a path, which may hold patterns, is at or inside `kept`. If it is so many parts above, `is_enough` says.
fn meets(path: &[String], kept: &[String], is_a_search: bool, is_enough: &dyn Fn(usize) -> bool) -> bool {
    match (path, kept) {
        (_, []) => true,
        ([], below) => is_enough(below.len()),
        ([any, rest @ ..], _) if any == "**" && !is_a_search => {
            (0..kept.len()).any(|skipped| meets(rest, &kept[skipped..], true, is_enough))
        }
        ([pattern, rest @ ..], [name, below @ ..]) => {
            fits(pattern, name, is_a_search) && meets(rest, below, is_a_search, is_enough)
        }
    }
}

/// Goes by a pattern's two ends, so it errs towards a match.
fn fits(pattern: &str, name: &str, is_a_search: bool) -> bool {
    const SPECIAL: [char; 4] = ['*', '?', '[', ']'];
    let (Some((start, _)), Some((_, end))) = (pattern.split_once(SPECIAL), pattern.rsplit_once(SPECIAL))
    else {
        return pattern == name;
    };
    let is_hidden_from_it = name.starts_with('.') && start.is_empty() && !is_a_search;
    name.starts_with(start) && name.ends_with(end) && !is_hidden_from_it
}
