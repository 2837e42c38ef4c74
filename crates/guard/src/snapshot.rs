//! Carrying a guard's state to another process, for a door whose process lasts one call.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use foldhash::SharedSeed;
use foldhash::fast::RandomState;

static SEED: OnceLock<(u64, SharedSeed)> = OnceLock::new();

/// The guard keeps words and calls as keyed hashes, so a snapshot serves only where the key is the same.
/// This sets it, if nothing has needed it yet. It must be secret, or collisions could be crafted.
pub fn seed_keys(secret: [u8; 32]) {
    let (parts, _) = secret.as_chunks();
    SEED.get_or_init(|| (u64::from_le_bytes(parts[0]), SharedSeed::from_u64(u64::from_le_bytes(parts[1]))));
}

pub(crate) fn seed() -> &'static (u64, SharedSeed) {
    let random = RandomState::default();
    SEED.get_or_init(|| (random.hash_one(0), SharedSeed::from_u64(random.hash_one(1))))
}

/// Lets sets of flags be stored as their bits.
macro_rules! stored_as_bits {
    ($flags:ty) => {
        impl serde::Serialize for $flags {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.bits().serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $flags {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                serde::Deserialize::deserialize(deserializer).map(Self::from_bits_retain)
            }
        }
    };
}

stored_as_bits!(crate::effect::Effects);
stored_as_bits!(crate::observing::memory::Seen);
stored_as_bits!(crate::text::Class);

/// For what holds JSON of its own, which a format with no field names cannot read back.
pub(crate) mod as_json {
    use serde::de::DeserializeOwned;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

    pub fn serialize<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::to_string(value).map_err(ser::Error::custom)?.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: DeserializeOwned>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        serde_json::from_str(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
