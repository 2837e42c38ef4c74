//! What this machine can enforce, and a test of each promise against scratch files and a loopback listener.

mod fixture;
mod probe;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_input::{Document, Problem, Source};

use self::fixture::Fixture;
pub use self::probe::{PROBE, probe};
use crate::cgroup::Cgroups;
use crate::plan::Limits;

#[derive(Serialize)]
pub struct Checkup {
    pub features: Vec<Feature>,
    pub promises: Vec<Promise>,
}

#[derive(Serialize)]
pub struct Feature {
    pub name: &'static str,
    pub available: bool,
    pub detail: String,
}

#[derive(Serialize)]
pub struct Promise {
    pub id: String,
    pub kept: bool,
    /// What went wrong.
    pub detail: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Test {
    id: String,
    config: Value,
    allowed: String,
    leaves: Option<Evidence>,
    denied: Vec<String>,
    denied_config: Option<Value>,
    unless: Option<Value>,
    /// The denied probe has got through only if this file is then there.
    judged_by: Option<String>,
    #[serde(default)]
    needs_idle_cores: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Evidence {
    File(String),
    Event(String),
}

pub fn checkup() -> Result<Checkup, Problem> {
    let fixture = Fixture::new().map_err(|fault| {
        Problem::new("", format!("the self-test cannot be set up: {fault}"), "check TMPDIR")
    })?;
    let tests: Vec<Test> =
        Document::parse(Source::new("promises.yaml", fixture.fill_in(include_str!("promises.yaml"))))?
            .typed()?;
    let starts = fixture.confined(&json!({}), "read /etc/passwd").map(drop);
    let promise = |test: Test| {
        let detail = starts.clone().and_then(|()| test.run(&fixture)).err();
        Promise { id: test.id, kept: detail.is_none(), detail }
    };
    Ok(Checkup { promises: tests.into_iter().map(promise).collect(), features: features(&fixture, starts) })
}

impl Test {
    fn run(&self, fixture: &Fixture) -> Result<(), String> {
        let ensure = |holds: bool, otherwise: String| if holds { Ok(()) } else { Err(otherwise) };
        let (could, seen) = fixture.confined(&self.config, &self.allowed)?;
        ensure(could, format!("`{}` should be allowed, and failed", self.allowed))?;
        match &self.leaves {
            Some(Evidence::File(name)) => ensure(fixture.take(name), format!("`{name}` was not written"))?,
            Some(Evidence::Event(kind)) => ensure(
                seen.iter().any(|it| json!(it)["type"] == **kind),
                format!("no `{kind}` event was recorded"),
            )?,
            None => {}
        }
        let got_through = |could: bool| self.judged_by.as_ref().map_or(could, |name| fixture.take(name));
        for probe in &self.denied {
            let (could, _) = fixture.confined(self.denied_config.as_ref().unwrap_or(&self.config), probe)?;
            ensure(!got_through(could), format!("`{probe}` should be denied, and succeeded"))?;
            let control = match &self.unless {
                _ if self.needs_idle_cores => continue,
                Some(config) => fixture.confined(config, probe)?.0,
                None => fixture.unconfined(probe)?,
            };
            ensure(
                got_through(control),
                format!("`{probe}` fails where it is allowed too, so this shows nothing"),
            )?;
        }
        Ok(())
    }
}

fn features(fixture: &Fixture, starts: Result<(), String>) -> Vec<Feature> {
    let feature = |name, found: Result<String, String>| Feature {
        name,
        available: found.is_ok(),
        detail: found.unwrap_or_else(|why| why),
    };
    let mut features =
        vec![feature("sandbox", starts.map(|()| "namespaces, Landlock and seccomp".to_owned()))];
    #[cfg(target_os = "linux")]
    features.extend([
        feature(
            "landlock",
            crate::linux::landlock_version()
                .map(|version| format!("version {version}"))
                .ok_or_else(String::new),
        ),
        feature("seccomp", crate::linux::has_seccomp().then(String::new).ok_or_else(String::new)),
    ]);
    let limits = [
        (
            "memory cgroup",
            Limits { memory: Some(1 << 30), ..Limits::default() },
            "the limit is on each process, and their sum is checked every 100 ms",
        ),
        ("cpu cgroup", Limits { cores: Some(0.5), ..Limits::default() }, "only whole cores, by affinity"),
        (
            "pids cgroup",
            Limits { processes: Some(64), ..Limits::default() },
            "a resource limit is used, which does not bind root",
        ),
    ];
    for (name, wanted, otherwise) in limits {
        let is_granted = Cgroups::claim(wanted)
            .is_ok_and(|(_, left)| left.memory.is_none() && left.cores.is_none() && left.processes.is_none());
        features.push(feature(name, is_granted.then(String::new).ok_or_else(|| otherwise.to_owned())));
    }
    let engine = crate::container::find_engine(&fixture.around);
    features.push(feature(
        "container engine",
        engine.map(|path| format!("{}, not tried", path.display())).ok_or_else(String::new),
    ));
    features
}
