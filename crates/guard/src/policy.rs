use std::slice;

use tiltyard_input::Problem;

use crate::rego::Rules;
use crate::{GuardSpec, Profile};

/// A compiled guard. It never changes, and every trace under it shares it.
pub struct Policy {
    name: String,
    /// `None` when the guard is off.
    pub(crate) profile: Option<Profile>,
    pub(crate) rules: Vec<Rules>,
}

impl Policy {
    pub fn compile(spec: &GuardSpec) -> Result<Self, Problem> {
        // The built-in rules get an engine of their own, so that a user's names cannot clash with theirs.
        let groups = spec.builtin_rules.iter().map(slice::from_ref).chain([&*spec.rules]);
        let rules = groups.filter(|files| !files.is_empty()).map(Rules::compile).collect::<Result<_, _>>()?;
        Ok(Self { name: spec.name.clone(), profile: spec.profile.clone(), rules })
    }

    pub fn off() -> Self {
        Self { name: "off".to_owned(), profile: None, rules: Vec::new() }
    }

    /// Enforces what each agent was offered and granted, and has no opinions of its own.
    pub fn permissions_only() -> Self {
        let profile = Profile { check_arguments: false, builtin_rules: false, ..Profile::default() };
        Self { name: "permissions".to_owned(), profile: Some(profile), rules: Vec::new() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}
