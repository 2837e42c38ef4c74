//! A guard as it is compiled from its files.

use std::sync::Arc;

use tiltyard_input::Problem;
use tiltyard_trace::Mandate;

use crate::rego::Rules;
use crate::{GuardSpec, Profile};

/// A compiled guard. It never changes, and every trace under it shares it.
pub struct Policy {
    name: String,
    /// `None` when the guard is off.
    pub(crate) profile: Option<Profile>,
    pub(crate) rules: Option<Rules>,
    /// For agents that have none of their own.
    pub(crate) mandate: Option<Arc<Mandate>>,
    /// It enforces what each agent was offered and granted, and has no opinions of its own.
    pub(crate) grants_only: bool,
}

impl Policy {
    pub fn compile(spec: &GuardSpec) -> Result<Self, Problem> {
        let rules = (!spec.rules.is_empty()).then(|| Rules::compile(&spec.rules)).transpose()?;
        Ok(Self {
            name: spec.name.clone(),
            profile: spec.profile.clone(),
            rules,
            mandate: spec.mandate.clone(),
            grants_only: false,
        })
    }

    pub fn off() -> Self {
        Self { name: "off".to_owned(), profile: None, rules: None, mandate: None, grants_only: false }
    }

    pub fn permissions_only() -> Self {
        let profile = Some(Profile { check_arguments: false, ..Profile::default() });
        Self { name: "permissions".to_owned(), profile, rules: None, mandate: None, grants_only: true }
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}
