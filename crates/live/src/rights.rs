//! What a token permits, and the law that delegation only narrows it.

use serde::{Deserialize, Serialize};
use tiltyard_input::Flaw;
use tiltyard_trace::{Standing, covers};

/// The names ride in the token, and the token in a header.
const MOST_BYTES: usize = 2000;

/// Each name may hold one `*`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rights {
    pub capabilities: Vec<String>,
    pub partners: Vec<String>,
}

/// What is wanted of a new token. `None` keeps all that there is.
#[derive(Clone, Debug, Default)]
pub struct Narrowing {
    pub capabilities: Option<Vec<String>>,
    pub partners: Option<Vec<String>>,
}

impl Default for Rights {
    fn default() -> Self {
        Self::from(&Standing::default())
    }
}

impl From<&Standing> for Rights {
    fn from(standing: &Standing) -> Self {
        Self { capabilities: standing.capabilities.clone(), partners: standing.partners.clone() }
    }
}

impl Rights {
    /// Refuses to give anything that these do not permit.
    pub fn narrowed(&self, wanted: &Narrowing) -> Result<Self, Flaw> {
        let narrow = |key: &str, held: &[String], wanted: &Option<Vec<String>>| {
            let wanted = wanted.as_deref().unwrap_or(held);
            check_names(wanted).map_err(|flaw| flaw.within(key))?;
            let Some(wider) = wanted.iter().find(|name| !includes(held, name)) else {
                return Ok(wanted.to_vec());
            };
            let fix = format!("a token can only narrow these: [{}]", held.join(", "));
            Err(Flaw::new(format!("`{wider}` is more than there is to give"), fix).within(key))
        };
        Ok(Self {
            capabilities: narrow("capabilities", &self.capabilities, &wanted.capabilities)?,
            partners: narrow("partners", &self.partners, &wanted.partners)?,
        })
    }

    /// Permits nothing that either forbids.
    pub fn within(&self, other: &Self) -> Self {
        Self {
            capabilities: common(&self.capabilities, &other.capabilities),
            partners: common(&self.partners, &other.partners),
        }
    }

    pub(crate) fn scored(self, score: f64) -> Standing {
        Standing { capabilities: self.capabilities, partners: self.partners, score }
    }
}

pub(crate) fn check_names(names: &[String]) -> Result<(), Flaw> {
    if names.iter().map(|name| name.len() + 3).sum::<usize>() > MOST_BYTES {
        return Err(Flaw::new(format!("these take over {MOST_BYTES} bytes"), "cover several with one `*`"));
    }
    match names.iter().position(|name| name.is_empty() || name.matches('*').count() > 1) {
        Some(at) => Err(Flaw::new("this is no name", "write a name, with one `*` at most").within(at)),
        None => Ok(()),
    }
}

/// A pattern covers the text of another just when it covers all that the other does.
fn includes(patterns: &[String], pattern: &str) -> bool {
    patterns.iter().any(|outer| covers(outer, pattern))
}

pub(crate) fn common(ours: &[String], theirs: &[String]) -> Vec<String> {
    let mut all = Vec::new();
    for shared in ours.iter().flat_map(|one| theirs.iter().flat_map(move |other| overlap(one, other))) {
        if !includes(&all, &shared) {
            all.push(shared);
        }
    }
    all
}

/// Patterns that together cover just what both of these do: `a*` and `*a` give `a*a` and `a`.
fn overlap(one: &str, other: &str) -> Vec<String> {
    let mut candidates = vec![one.to_owned(), other.to_owned()];
    if let Some((one, other)) = one.split_once('*').zip(other.split_once('*')) {
        let longer = |a, b| std::cmp::max_by_key(a, b, |text: &&str| text.len());
        let (start, end) = (longer(one.0, other.0), longer(one.1, other.1));
        candidates.push(format!("{start}*{end}"));
        candidates.extend(start.char_indices().map(|(at, _)| format!("{}{end}", &start[..at])));
    }
    candidates.retain(|shared| covers(one, shared) && covers(other, shared));
    candidates
}
