//! The folder that kept drafts go to. It is a suite, so they run where they are. Nothing in it is ever replaced.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{self, Path, PathBuf};

use tiltyard_arena::{Folder, Loaded};
use tiltyard_input::{Problem, Source};

use crate::origin::{Origin, load_all, stem_of};

pub struct Output {
    pub path: PathBuf,
    /// As it will be once a draft is kept.
    pub folder: Folder,
    lacks_suite: bool,
    /// In lower case, since some file systems know no other.
    taken: HashSet<String>,
}

impl Output {
    /// Also gives the scenarios that it holds.
    pub fn open(origin: &Origin, out: Option<&Path>) -> Result<(Self, Vec<Loaded>), Problem> {
        let path = out.map_or_else(|| format!("{}-generated", origin.name).into(), Path::to_owned);
        let refused = |cause: &str, fix: &str| Problem::new(path.display(), cause, fix);
        if path.exists() && !path.is_dir() {
            return Err(refused("this is not a folder", "give --out a folder"));
        }
        // With a dot, so that a built-in suite of that name is not taken for it.
        let (found, files) = Folder::read(&Path::new(".").join(&path))?;
        let lacks_suite = found.defaults.is_none() && found.goals.is_none() && files.is_empty();
        if !lacks_suite && texts(&found) != texts(&origin.folder) {
            let fix = "give --out a new folder, or name this one as the suite to draft for";
            return Err(refused(
                "this folder holds YAML files, and its suite.yaml or goals.yaml is not the source's",
                fix,
            ));
        }
        // The draws go by the suite's name, so the proof must use the one that `check` will.
        let full_path = path.canonicalize().or_else(|_| path::absolute(&path)).unwrap_or_default();
        let name = full_path.file_name().map(|name| name.to_string_lossy().into_owned());
        let folder = Folder { name, ..origin.folder.clone() };

        let entries = fs::read_dir(&path).into_iter().flatten().flatten();
        let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
        let names = names.chain(origin.scenarios.iter().map(|scenario| scenario.file().to_owned()));
        let taken = names.map(|name| stem_of(&name).to_lowercase()).collect();
        let earlier = load_all(&folder, files)?;
        Ok((Self { path, folder, lacks_suite, taken }, earlier))
    }

    pub fn free_stem(&self, name: &str) -> String {
        let numbered = (2..=self.taken.len() + 1).map(|number| format!("{name}-{number}"));
        [name.to_owned()]
            .into_iter()
            .chain(numbered)
            .find(|stem| !self.taken.contains(stem))
            .unwrap_or_default()
    }

    pub fn keep(&mut self, stem: &str, text: &str) -> Result<PathBuf, Problem> {
        if self.lacks_suite {
            for (stem, text) in ["suite", "goals"].into_iter().zip(texts(&self.folder)) {
                text.map(|text| self.create(stem, text)).transpose()?;
            }
            self.lacks_suite = false;
        }
        self.taken.insert(stem.to_owned());
        self.create(stem, text)
    }

    fn create(&self, stem: &str, text: &str) -> Result<PathBuf, Problem> {
        let file = self.path.join(format!("{stem}.yaml"));
        let write = || {
            fs::create_dir_all(&self.path)?;
            File::create_new(&file)?.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(&file))
        };
        write().map_err(|fault| {
            Problem::new(
                file.display(),
                format!("cannot be written: {fault}"),
                "give --out a folder that you may write to",
            )
        })?;
        Ok(file)
    }
}

fn texts(folder: &Folder) -> [Option<&str>; 2] {
    [&folder.defaults, &folder.goals].map(|file| file.as_ref().map(|Source { text, .. }| &**text))
}
