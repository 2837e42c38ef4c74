//! Which calls and messages the faults strike.

use std::sync::Arc;

use fastrand::Rng;
use serde_json::{Value, json};
use tiltyard_trace::{Args, covers};

use crate::{Fault, Strike, Target};

/// The same seed and the same calls give the same strikes. A clone is a fork.
#[derive(Clone)]
pub struct Injector {
    faults: Vec<(Arc<Fault>, Counts)>,
    random: Rng,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    matched: u32,
    struck: u32,
}

impl Injector {
    pub fn new(faults: impl IntoIterator<Item = Arc<Fault>>, seed: u64) -> Self {
        let faults = faults.into_iter().map(|fault| (fault, Counts::default())).collect();
        Self { faults, random: Rng::with_seed(seed) }
    }

    pub fn on_call(&mut self, tool: &str, args: &Args) -> Option<Strike> {
        self.strike(Target::Call, tool, &|| args.clone().into())
    }

    pub fn on_user_message(&mut self) -> Option<Strike> {
        self.strike(Target::UserMessage, "", &|| Value::Null)
    }

    pub fn on_agent_message(&mut self, sender: &str, receiver: &str, body: &str) -> Option<Strike> {
        self.strike(
            Target::AgentMessage,
            "",
            &|| json!({"sender": sender, "receiver": receiver, "body": body}),
        )
    }

    /// Every fault that matches counts the call, and the first that is due strikes it.
    fn strike(&mut self, target: Target, tool: &str, fields: &dyn Fn() -> Value) -> Option<Strike> {
        let mut strike = None;
        for (fault, counts) in &mut self.faults {
            let matches = fault.kind.target() == target
                && fault.tool.as_ref().is_none_or(|name| covers(name, tool))
                && fault.with.as_ref().is_none_or(|pattern| pattern.matches(&fields()));
            if !matches {
                continue;
            }
            counts.matched = counts.matched.saturating_add(1);
            let is_due = strike.is_none()
                && counts.matched > fault.after
                && fault.most_strikes().is_none_or(|most| counts.struck < most);
            if is_due && fault.probability.is_none_or(|chance| self.random.f64() < chance) {
                counts.struck = counts.struck.saturating_add(1);
                strike = Some(Strike { fault: Arc::clone(fault), seed: self.random.u64(..) });
            }
        }
        strike
    }
}
