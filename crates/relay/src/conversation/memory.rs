//! What the proxy keeps between requests. It is in the shared state, encrypted, so it outlasts a restart.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tiltyard_input::Problem;
use tiltyard_live::Gateway;

const DAY: Duration = Duration::from_hours(24);

/// A kind of thing that is kept.
pub trait Kept: Serialize + DeserializeOwned {
    const TOPIC: &str;
}

/// The notes of one caller, or of one trace. No other's can be reached through it.
pub struct Memory<'a> {
    pub gateway: &'a Gateway,
    pub owner: String,
}

impl Memory<'_> {
    pub fn get<T: Kept>(&self, key: &str) -> Result<Option<T>, Problem> {
        self.gateway.state().noted(T::TOPIC, &format!("{}/{key}", self.owner))
    }

    /// It may hold raw values, so it is kept no longer than those, but for the day that a conversation needs.
    pub fn put<T: Kept>(&self, key: &str, value: &T) -> Result<(), Problem> {
        let lifetime = DAY * u32::from(self.gateway.settings().keep_raw_days.max(1));
        self.gateway.state().note(T::TOPIC, &format!("{}/{key}", self.owner), value, Some(lifetime))
    }
}

/// Keeps two requests from changing one owner's notes at once. Owners share locks, so hold one at a time.
#[derive(Default)]
pub struct Locks([Mutex<()>; 32]);

impl Locks {
    pub fn lock(&self, memory: &Memory) -> MutexGuard<'_, ()> {
        let mut hasher = DefaultHasher::new();
        memory.owner.hash(&mut hasher);
        self.0[hasher.finish() as usize % self.0.len()].lock()
    }
}

/// A name that nothing else has.
pub fn serial() -> Result<String, Problem> {
    tiltyard_live::random_hex::<12>()
}
