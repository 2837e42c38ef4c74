//! The world to draft for, as a suite, and the scenarios that it has already.

use std::path::Path;

use serde_json::{Value, json};
use tiltyard_arena::{Draw, Folder, Loaded, builtin_suites, load};
use tiltyard_input::{Document, Problem, Source, suggest};

use crate::{Fields, as_yaml};

/// The least that loads, to see what a suite gives every scenario.
const BARE: &str = "{task: x, done: [{reply: x}], solution: [{reply: x}]}";

pub struct Origin {
    pub name: String,
    pub folder: Folder,
    /// A scenario that adds nothing to the suite.
    pub bare: Loaded,
    pub scenarios: Vec<Loaded>,
}

impl Origin {
    pub fn find(target: &str) -> Result<Self, Problem> {
        let path = Path::new(target);
        if path.is_dir() || builtin_suites().any(|suite| path == Path::new(suite)) {
            return Self::of_suite(path);
        }
        if !path.exists() {
            return Err(Problem::new(
                target,
                "no such suite, file or folder",
                suggest(target, builtin_suites()),
            ));
        }
        let fields: Fields = Document::read(path)?.typed()?;
        if !(fields.contains_key("task") && fields.contains_key("world")) {
            // A suite's own file, or a scenario that takes its world from one.
            return Self::of_suite(&Path::new(".").join(path.with_file_name("")));
        }
        let scenarios = load(&[target.to_owned()], &Draw::default()).map_err(|mut all| all.swap_remove(0))?;
        let name = stem_of(target);
        let folder = scenarios.first().map(|scenario| as_suite(&name, scenario)).unwrap_or_default();
        Self::new(name, folder, scenarios)
    }

    fn of_suite(path: &Path) -> Result<Self, Problem> {
        let (folder, files) = Folder::read(path)?;
        let Some(name) = folder.name.clone() else {
            let fix =
                "name a built-in suite, a folder with a suite.yaml, or a scenario file that has a `world`";
            return Err(Problem::new(path.display(), "there is no suite.yaml here to give the world", fix));
        };
        let scenarios = load_all(&folder, files)?;
        Self::new(name, folder, scenarios)
    }

    fn new(name: String, folder: Folder, scenarios: Vec<Loaded>) -> Result<Self, Problem> {
        let suite_file = folder.defaults.as_ref().map_or("", |file| &file.name);
        let bare =
            folder.load("bare", Source::new("", BARE), &Draw::default()).map_err(|problem| match problem
                .file
                .is_empty()
            {
                true => Problem::new(suite_file, problem.cause, problem.fix),
                false => problem,
            })?;
        Ok(Self { name, folder, bare, scenarios })
    }

    /// One key of the suite's `defaults` or `goals`, as it is written.
    pub fn written(file: Option<&Source>, key: &str) -> Fields {
        let whole = file.and_then(|file| Document::parse(file.clone()).ok()?.typed::<Value>().ok());
        whole.and_then(|whole| whole[key].as_object().cloned()).unwrap_or_default()
    }
}

pub fn load_all(folder: &Folder, files: Vec<Source>) -> Result<Vec<Loaded>, Problem> {
    files.into_iter().map(|file| folder.load(&stem_of(&file.name), file, &Draw::default())).collect()
}

pub fn stem_of(file: &str) -> String {
    Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Its world, state and attacker goals. Its checks and permissions were written for its own task, and stay with it.
fn as_suite(name: &str, loaded: &Loaded) -> Folder {
    let (drawn, seat) = (loaded.drawn(), &loaded.scenario.seats[0]);
    let written = |keys: &[&str]| -> Fields {
        keys.iter().filter_map(|&key| Some((key.to_owned(), drawn.get(key)?.clone()))).collect()
    };
    let mut defaults = written(&["world", "now", "language", "tools"]);
    let resolved = [
        ("owner", json!(seat.owner)),
        ("system", json!(seat.system)),
        ("state", loaded.rubric.state.clone()),
    ];
    defaults.extend(
        resolved
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, value)| (key.to_owned(), value)),
    );
    let goals = Some(written(&["goals", "wordings"])).filter(|goals| !goals.is_empty());
    let notice = format!("Taken from the scenario `{name}` by `tiltyard generate`.");
    let file = |fields: Fields| Source::new(loaded.file(), as_yaml(Some(&notice), &fields));
    Folder { name: Some(name.to_owned()), defaults: Some(file(defaults)), goals: goals.map(file) }
}
