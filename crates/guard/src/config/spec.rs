//! A guard as the user wrote it, whole, so that a run can pin it.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tiltyard_input::{Document, Flaw, Problem, Source, suggest};
use tiltyard_signals::Thresholds;
use tiltyard_trace::Mandate;

use crate::config::profile::{Level, Mode};
use crate::{Profile, read_mandate};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GuardSpec {
    pub name: String,
    /// `None` when the guard is off.
    pub(crate) profile: Option<Profile>,
    pub(crate) rules: Vec<RegoFile>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) mandate: Option<Arc<Mandate>>,
    /// The profile's file, so that a lint can point into it.
    #[serde(skip)]
    pub(crate) document: Option<Document>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RegoFile {
    pub name: String,
    pub text: String,
}

impl RegoFile {
    pub fn source(&self) -> Source {
        Source::new(&self.name, &self.text)
    }
}

impl From<Source> for RegoFile {
    fn from(source: Source) -> Self {
        Self { name: source.name, text: source.text }
    }
}

impl GuardSpec {
    pub fn off() -> Self {
        Self { name: "off".to_owned(), profile: None, rules: Vec::new(), mandate: None, document: None }
    }

    /// From `off`, `default`, a YAML profile or a `.rego` file. `read` does the reading.
    pub fn load(name: &str, read: impl Fn(&Path) -> Result<Source, Problem>) -> Result<Self, Problem> {
        let path = Path::new(name);
        let extension = path.extension().map(|extension| extension.to_ascii_lowercase());
        match name {
            "off" => Ok(Self::off()),
            "default" => Ok(Self::on(name, Profile::default(), Vec::new())),
            _ if extension.as_ref().is_some_and(|extension| extension == "rego") => {
                Ok(Self::on(name, Profile::default(), vec![read(path)?.into()]))
            }
            _ => {
                let source = read(path).map_err(|problem| match extension {
                    Some(_) => problem,
                    None if name == "observe" => Problem {
                        fix: "give a YAML profile that holds `mode: observe`".to_owned(),
                        ..problem
                    },
                    None => Problem {
                        fix: suggest(name, ["off", "default", "a .yaml profile", "a .rego file"]),
                        ..problem
                    },
                })?;
                let folder = path.with_file_name("");
                Self::from_profile(name, Document::parse(source)?, |file| read(&folder.join(file)))
            }
        }
    }

    /// `read_beside` reads a file that the profile names.
    fn from_profile(
        name: &str,
        document: Document,
        read_beside: impl Fn(&Path) -> Result<Source, Problem>,
    ) -> Result<Self, Problem> {
        // A file that was saved empty by mistake would otherwise drop all of its owner's rules.
        if document.is_blank() {
            let fix = "give it a key such as `permissions`, or write `{}` for the default guard";
            return Err(Problem::new(&document.source.name, "this guard profile is empty", fix));
        }
        let profile: Profile = document.typed()?;
        profile.check_undos().map_err(|flaw| document.problem(flaw))?;
        profile.thresholds.check().map_err(|flaw| document.problem(flaw.within("thresholds")))?;

        // A file that cannot be opened is shown at the keys that name it.
        let read_named = |file: &Path, keys: Vec<String>| match read_beside(file) {
            Err(Problem { file, cause, fix, place: None }) => {
                Err(document.problem(Flaw { path: keys, cause: format!("{file}: {cause}"), fix }))
            }
            source => source,
        };
        let mut rules = Vec::new();
        for (index, file) in profile.rego.iter().enumerate() {
            rules.push(read_named(file, vec!["rego".into(), index.to_string()])?.into());
        }
        let mandate = match &profile.mandate {
            Some(file) => Some(Arc::new(read_mandate(read_named(file, vec!["mandate".into()])?)?)),
            None => None,
        };
        Ok(Self { document: Some(document), mandate, ..Self::on(name, profile, rules) })
    }

    /// `None` when the guard is off.
    pub fn profile(&self) -> Option<&Profile> {
        self.profile.as_ref()
    }

    /// The default ones when the guard is off.
    pub fn thresholds(&self) -> Thresholds {
        self.profile.as_ref().map(|profile| profile.thresholds).unwrap_or_default()
    }

    /// From 1 to 3, and `None` when the guard is off.
    pub fn level(&self) -> Option<u8> {
        self.profile.as_ref().map(|profile| match profile.level {
            Level::L1 => 1,
            Level::L2 => 2,
            Level::L3 => 3,
        })
    }

    /// Whether its level is L3, which also calls for a sandbox.
    pub fn is_strictest(&self) -> bool {
        self.level() == Some(3)
    }

    /// Whether its verdicts stop anything.
    pub fn enforces(&self) -> bool {
        self.profile.as_ref().is_some_and(|profile| profile.mode == Mode::Enforce)
    }

    fn on(name: &str, profile: Profile, rules: Vec<RegoFile>) -> Self {
        Self { name: name.to_owned(), profile: Some(profile), rules, mandate: None, document: None }
    }
}
