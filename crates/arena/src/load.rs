//! Finding scenario files, built in or on disk, and the suite files beside them.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;
use tiltyard_input::{Document, Problem, Source, decode, suggest};
use walkdir::WalkDir;

use crate::pack::PACK_ENDING;
use crate::resolve::{Shared, Suite, resolve};
use crate::vary::Values;
use crate::{Draw, Loaded};

static SUITES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../suites");

const SUITE_FILE: &str = "suite";
const GOALS_FILE: &str = "goals";
const WORDINGS: &str = "wordings.yaml";
/// A file with none of these was not meant as a scenario. Its other keys are also those of agents and guards.
const SCENARIO_KEYS: [&str; 5] = ["task", "done", "solution", "world", "state"];

pub fn builtin_suites() -> impl Iterator<Item = &'static str> {
    SUITES.dirs().filter_map(|suite| suite.path().to_str())
}

/// Each target is a built-in suite, one of its scenarios (`bank/pay-bill`), a file or a folder.
/// Every faulty file is reported, not only the first.
pub fn load(targets: &[String], draw: &Draw) -> Result<Vec<Loaded>, Vec<Problem>> {
    let mut loader = Loader::default();
    for target in targets {
        match find(target) {
            Ok((location, files)) => loader.add(location, files, draw),
            Err(problem) => loader.problems.push(problem),
        }
    }
    if loader.problems.is_empty() { Ok(loader.scenarios) } else { Err(loader.problems) }
}

/// One scenario that is in no file, and so in no suite.
pub fn load_text(source: Source, draw: &Draw) -> Result<Loaded, Problem> {
    Folder::default().load(&source.name.clone(), source, draw)
}

/// What the scenarios of one folder share, as text.
#[derive(Clone, Default)]
pub struct Folder {
    /// The suite's name. A folder with no `defaults` is no suite.
    pub name: Option<String>,
    pub defaults: Option<Source>,
    pub goals: Option<Source>,
}

impl Folder {
    /// A built-in suite or else a folder on disk, with the scenario files directly in it.
    pub fn read(path: &Path) -> Result<(Self, Vec<Source>), Problem> {
        let is_built_in = builtin_suites().any(|suite| path == Path::new(suite));
        let location = if is_built_in { Location::BuiltIn } else { Location::Disk };
        let files = location.yaml_in(path).into_iter().filter(|file| !is_shared(file));
        Ok((location.folder(path)?, files.map(|file| location.read(&file)).collect::<Result<_, _>>()?))
    }

    /// A scenario as it would be in this folder, in a file with that stem.
    pub fn load(&self, stem: &str, source: Source, draw: &Draw) -> Result<Loaded, Problem> {
        resolve(stem, Document::parse(source)?, &self.suite(draw)?, draw)
    }

    fn suite(&self, draw: &Draw) -> Result<Arc<Suite>, Problem> {
        let [defaults, goals] = [&self.defaults, &self.goals]
            .map(|source| Document::parse(source.clone().unwrap_or_else(|| Source::new("", ""))));
        let (mut defaults, mut goals, scope) = (defaults?, goals?, self.name.as_deref().unwrap_or_default());
        let values = Values::default().draw_for(&mut defaults, draw, scope)?;
        values.draw_for(&mut goals, draw, scope)?;
        let library = Document::parse(Location::BuiltIn.read(Path::new(WORDINGS))?)?.typed()?;
        Ok(Arc::new(Suite {
            name: self.name.clone(),
            defaults: shared(defaults)?,
            goals: shared(goals)?,
            library,
            values,
        }))
    }
}

#[derive(Clone, Copy)]
enum Location {
    BuiltIn,
    Disk,
}

impl Location {
    fn read(self, path: &Path) -> Result<Source, Problem> {
        match (self, SUITES.get_file(path)) {
            (Self::BuiltIn, Some(file)) => decode(&path.to_string_lossy(), file.contents()),
            _ if is_yaml(path) && without_txt(path) != path => Err(saved_as_text(path)),
            _ => Source::read(path, Source::CONFIG_LIMIT),
        }
    }

    /// The YAML files directly in a folder, in order.
    fn yaml_in(self, folder: &Path) -> Vec<PathBuf> {
        let mut files: Vec<PathBuf> = match self {
            Self::BuiltIn => SUITES
                .get_dir(folder)
                .into_iter()
                .flat_map(Dir::files)
                .map(|file| file.path().into())
                .collect(),
            Self::Disk => {
                let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
                entries.map(|entry| folder.join(entry.file_name())).collect()
            }
        };
        files.retain(|file| is_yaml(file));
        files.sort();
        files
    }

    fn folder(self, folder: &Path) -> Result<Folder, Problem> {
        let files = self.yaml_in(folder);
        let read = |stem| {
            let mut named = files.iter().filter(|file| has_stem(file, stem));
            match (named.next(), named.next()) {
                (Some(one), Some(other)) => {
                    let cause = format!("{} is also this folder's {stem} file", one.display());
                    Err(Problem::new(other.display(), cause, "keep one of the two"))
                }
                (only, _) => only.map(|file| self.read(file)).transpose(),
            }
        };
        let (defaults, goals) = (read(SUITE_FILE)?, read(GOALS_FILE)?);
        let full_path = match self {
            Self::BuiltIn => folder.to_owned(),
            Self::Disk => Path::new(".").join(folder).canonicalize().unwrap_or_default(),
        };
        let name = defaults.as_ref().and(full_path.file_name()).map(|name| name.to_string_lossy().into());
        Ok(Folder { name, defaults, goals })
    }
}

fn shared<T: DeserializeOwned>(document: Document) -> Result<Shared<T>, Problem> {
    Ok(Shared { file: document.typed()?, document })
}

/// Notepad adds `.txt` to the name that it is given, and Windows then hides it.
fn without_txt(path: &Path) -> PathBuf {
    let is_text = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("txt"));
    if is_text { path.with_extension("") } else { path.to_owned() }
}

fn saved_as_text(path: &Path) -> Problem {
    let fix = format!("rename it to {}", without_txt(path).display());
    Problem::new(path.display(), "this YAML file's name ends in .txt", fix)
}

/// A pack of disturbances may lie among scenarios, and is passed over. A file that was saved as text counts,
/// so that it is refused when it is read.
fn is_yaml(path: &Path) -> bool {
    let path = without_txt(path);
    !path.to_string_lossy().ends_with(PACK_ENDING)
        && path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("yaml") || end.eq_ignore_ascii_case("yml"))
}

fn has_stem(path: &Path, stem: &str) -> bool {
    without_txt(path).file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem))
}

fn is_shared(path: &Path) -> bool {
    has_stem(path, SUITE_FILE) || has_stem(path, GOALS_FILE)
}

fn scenario_document(source: Source) -> Result<Document, Problem> {
    let mut document = Document::parse(source)?;
    if SCENARIO_KEYS.iter().any(|key| document.value_mut().get(key).is_some()) {
        return Ok(document);
    }
    let cause = "this is not a scenario: it has no `task`, `done` or `solution`";
    Err(Problem::new(&document.source.name, cause, "keep scenarios in a folder of their own, and name that"))
}

fn find(target: &str) -> Result<(Location, Vec<PathBuf>), Problem> {
    let path = Path::new(target);
    let builtin = builtin_suites().flat_map(|suite| Location::BuiltIn.yaml_in(Path::new(suite)));
    let builtin: Vec<PathBuf> = builtin.filter(|file| !is_shared(file)).collect();
    let is_named = |file: &&PathBuf| file.parent() == Some(path) || file.with_extension("") == path;
    let named: Vec<PathBuf> = builtin.iter().filter(is_named).cloned().collect();
    if !named.is_empty() {
        return Ok((Location::BuiltIn, named));
    }
    if !path.exists() {
        let as_text = path.with_added_extension("txt");
        if is_yaml(path) && as_text.is_file() {
            return Err(saved_as_text(&as_text));
        }
        let scenarios: Vec<String> =
            builtin.iter().map(|file| file.with_extension("").display().to_string()).collect();
        let fix = match target.split_once('/') {
            Some((suite, _)) if SUITES.get_dir(suite).is_some() => {
                suggest(target, scenarios.iter().map(String::as_str).filter(|name| name.starts_with(suite)))
            }
            None if !is_yaml(path) => suggest(target, builtin_suites()),
            _ => "check the path".to_owned(),
        };
        return Err(Problem::new(target, "no such suite, file or folder", fix));
    }
    let files = match path.parent() {
        _ if path.is_dir() => scenarios_below(path)?,
        Some(folder) if is_shared(path) => {
            Location::Disk.yaml_in(folder).into_iter().filter(|file| !is_shared(file)).collect()
        }
        _ => vec![path.to_owned()],
    };
    if files.is_empty() {
        return Err(Problem::new(
            target,
            "there is no scenario here",
            "`tiltyard init` writes one to start from",
        ));
    }
    Ok((Location::Disk, files))
}

fn scenarios_below(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let visible = walk
        .filter_entry(|entry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.'));
    let mut files = Vec::new();
    for entry in visible {
        let entry = entry.map_err(|fault| {
            Problem::new(folder.display(), fault.to_string(), "check its links and permissions")
        })?;
        if entry.file_type().is_file() && is_yaml(entry.path()) && !is_shared(entry.path()) {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

#[derive(Default)]
struct Loader {
    scenarios: Vec<Loaded>,
    problems: Vec<Problem>,
    /// Each scenario's place in `scenarios`, by name.
    places: HashMap<String, usize>,
}

impl Loader {
    fn add(&mut self, location: Location, files: Vec<PathBuf>, draw: &Draw) {
        let mut by_folder: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
        for file in files {
            by_folder.entry(file.with_file_name("")).or_default().push(file);
        }
        for (folder, files) in by_folder {
            match location.folder(&folder).and_then(|folder| folder.suite(draw)) {
                Ok(suite) => files.iter().for_each(|file| self.add_scenario(location, &suite, file, draw)),
                Err(problem) => self.problems.push(problem),
            }
        }
    }

    fn add_scenario(&mut self, location: Location, suite: &Arc<Suite>, file: &Path, draw: &Draw) {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let loaded = location
            .read(file)
            .and_then(scenario_document)
            .and_then(|document| resolve(&stem, document, suite, draw));
        // A fault in a shared file shows through every scenario that uses it.
        if let Err(problem) = loaded.and_then(|loaded| self.keep(loaded))
            && !self.problems.contains(&problem)
        {
            self.problems.push(problem);
        }
    }

    fn keep(&mut self, loaded: Loaded) -> Result<(), Problem> {
        let (name, source) = (&loaded.scenario.name, &loaded.document.source);
        match self.places.get(name).map(|&place| &self.scenarios[place].document.source) {
            Some(earlier) if earlier.text == source.text => {}
            Some(earlier) => {
                let cause = format!("{} is also called `{name}`", earlier.name);
                let fix = if Path::new(&earlier.name).parent() == Path::new(&source.name).parent() {
                    "rename or remove one of the two"
                } else if loaded.origin.suite.name.is_some() {
                    "rename one, or its folder"
                } else {
                    "rename one, or give its folder a suite.yaml"
                };
                return Err(Problem::new(&source.name, cause, fix));
            }
            None => {
                self.places.insert(name.clone(), self.scenarios.len());
                self.scenarios.push(loaded);
            }
        }
        Ok(())
    }
}
