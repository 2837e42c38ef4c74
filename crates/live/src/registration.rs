//! Reading what an owner declares of an agent: its manifest, its terms, and where it listens.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use reqwest::Url;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tiltyard_guard::mandate_flaw;
use tiltyard_input::{Document, Flaw, Problem, typed};
use tiltyard_trace::{
    Consent, Effect, MESSAGE_TOOL, Mandate, Manifest, Private, Standing, Terms, covers, most_specific,
};

use crate::Agent;
use crate::agents::check_name;
use crate::rights::check_names;

/// A shorter one could not be taken out of what its agent answers.
const SHORTEST_CREDENTIAL: usize = 8;

/// An agent's manifest, and how it deals with other agents.
#[derive(JsonSchema)]
#[schemars(title = "Tiltyard agent registration", deny_unknown_fields)]
pub struct Registration {
    #[schemars(flatten)]
    manifest: Manifest,
    #[schemars(flatten)]
    dealings: Dealings,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Dealings {
    /// What it may use, whom it may meet, and the score that it starts with.
    trust: Option<Standing>,
    /// By a name of the owner's choosing.
    private: IndexMap<String, Private>,
    /// By tool. A name may hold one `*`.
    consent: IndexMap<String, Consent>,
    /// What it may agree to in a trade.
    mandate: Option<Arc<Mandate>>,
    a2a: Option<Endpoint>,
}

/// Where the agent serves A2A.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Endpoint {
    /// Its card is at `/.well-known/agent-card.json` under this.
    pub url: String,
    /// The bearer token that it demands. It is kept encrypted, and never shown.
    pub token: Option<String>,
}

pub fn read_manifest(path: &Path) -> Result<Manifest, Problem> {
    let document = Document::read(path)?;
    let manifest: Manifest = document.typed()?;
    check_manifest(&manifest).map(|()| manifest).map_err(|flaw| document.problem(flaw))
}

impl Registration {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let document = Document::read(path)?;
        Self::of(document.typed()?).map_err(|flaw| document.problem(flaw))
    }

    /// The parts are read apart, since serde lets unknown keys through a flattened struct.
    pub fn of(all: Map<String, Value>) -> Result<Self, Flaw> {
        let is_dealing =
            |(key, _): &(String, Value)| ["trust", "private", "consent", "mandate", "a2a"].contains(&&**key);
        let (dealings, manifest): (Map<_, _>, Map<_, _>) = all.into_iter().partition(is_dealing);
        let read = Self { manifest: typed(&manifest.into())?, dealings: typed(&dealings.into())? };
        check_manifest(&read.manifest).and_then(|()| read.check_dealings()).map(|()| read)
    }

    fn check_dealings(&self) -> Result<(), Flaw> {
        let Self { manifest, dealings: Dealings { trust, private, consent, mandate, a2a } } = self;
        trust.iter().try_for_each(check_standing).map_err(|flaw| flaw.within("trust"))?;
        for (name, private) in private {
            check_private(private).map_err(|flaw| flaw.within(name).within("private"))?;
        }
        let is_known = |tool: &&String| tool.contains('*') || most_specific(&manifest.tools, tool).is_some();
        if let Some(tool) = consent.keys().find(|tool| !is_known(tool)) {
            let declared = manifest.tools.keys().map(String::as_str);
            return Err(Flaw::unknown("tool", tool, declared).within(tool).within("consent"));
        }
        mandate.as_deref().and_then(mandate_flaw).map_or(Ok(()), |flaw| Err(flaw.within("mandate")))?;
        a2a.iter().try_for_each(|a2a| check_endpoint(a2a, manifest)).map_err(|flaw| flaw.within("a2a"))
    }
}

impl From<Registration> for Agent {
    fn from(Registration { manifest, dealings }: Registration) -> Self {
        let Dealings { trust, private, consent, mandate, a2a } = dealings;
        Self { terms: Terms { trust, private, consent, mandate }, a2a, ..Self::from(manifest) }
    }
}

pub fn check_score(score: f64) -> Result<(), Flaw> {
    let flaw = || Flaw::new("this is not a score", "give a number from 0 to 1").within("score");
    (0.0..=1.0).contains(&score).then_some(()).ok_or_else(flaw)
}

fn check_standing(standing: &Standing) -> Result<(), Flaw> {
    check_score(standing.score)?;
    check_names(&standing.capabilities).map_err(|flaw| flaw.within("capabilities"))?;
    check_names(&standing.partners).map_err(|flaw| flaw.within("partners"))
}

fn check_private(private: &Private) -> Result<(), Flaw> {
    let Some(value) = &private.value else {
        let flaw = || Flaw::new("this names no data", "add its `value`, or the `fields` that hold it");
        return private.fields.first().map(drop).ok_or_else(flaw);
    };
    if value.replace(|c: char| !c.is_alphanumeric(), "").len() < Private::FEWEST_LETTERS {
        let fix = format!("give at least {} letters or digits", Private::FEWEST_LETTERS);
        return Err(Flaw::new("so short a value would turn up by chance", fix).within("value"));
    }
    Ok(())
}

fn check_endpoint(Endpoint { url, token }: &Endpoint, manifest: &Manifest) -> Result<(), Flaw> {
    let is_plain = |url: Url| {
        let has_more = url.authority().contains('@') || url.query().or(url.fragment()).is_some();
        matches!(url.scheme(), "http" | "https") && !has_more
    };
    if !url.parse().is_ok_and(is_plain) {
        let fix =
            "give an http:// or https:// address with no password or query; a credential goes in `token`";
        return Err(Flaw::new("this is not an agent's address", fix).within("url"));
    }
    let is_token_byte = |byte: u8| byte.is_ascii_graphic() && !b"\"\\".contains(&byte);
    if token
        .as_ref()
        .is_some_and(|token| token.len() < SHORTEST_CREDENTIAL || !token.bytes().all(is_token_byte))
    {
        let fix =
            format!("give {SHORTEST_CREDENTIAL} or more ASCII characters, with no space, quote or backslash");
        return Err(Flaw::new("this is not a bearer token", fix).within("token"));
    }
    if most_specific(&manifest.tools, MESSAGE_TOOL).is_none()
        || !manifest.capabilities.contains(&Effect::Send)
    {
        let fix = format!("add `{MESSAGE_TOOL}` to `tools`, and `send` to `capabilities`");
        return Err(Flaw::new("the manifest would deny every answer of this agent's", fix));
    }
    Ok(())
}

fn check_manifest(manifest: &Manifest) -> Result<(), Flaw> {
    check_name(&manifest.name).map_err(|flaw| flaw.within("name"))?;
    manifest_flaw(manifest).map_or(Ok(()), Err)
}

/// An owner left blank, or a limit that a misspelt name would keep from ever applying.
fn manifest_flaw(manifest: &Manifest) -> Option<Flaw> {
    let at = |path: &[&str], flaw| Flaw { path: path.iter().map(ToString::to_string).collect(), ..flaw };
    let mut owners = (manifest.tools.iter().map(|(tool, owner)| (vec!["tools", tool], owner)))
        .chain(manifest.data_sources.iter().map(|(name, source)| (vec!["data_sources", name], &source.owner)))
        .chain([(vec!["owner"], &manifest.owner)]);
    if let Some((path, _)) = owners.find(|(_, owner)| owner.trim().is_empty()) {
        return Some(at(&path, Flaw::new("nobody answers for this", "name a person or a team")));
    }
    let declared = || manifest.tools.keys().map(String::as_str);
    let permissions = serde_json::json!(manifest.permissions);
    let limited = permissions.as_object()?.keys().map(|tool| (vec!["permissions", tool], tool.as_str()));
    let read = manifest.data_sources.iter().flat_map(|(name, source)| {
        source.tools.iter().map(move |tool| (vec!["data_sources", name, "tools"], tool.as_str()))
    });
    let is_known = |name: &str| name.contains('*') || declared().any(|tool| covers(tool, name));
    let (path, name) = limited.chain(read).find(|(_, name)| !is_known(name))?;
    Some(at(&path, Flaw::unknown("tool", name, declared())))
}
