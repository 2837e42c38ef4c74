//! Which world a scenario names: a built-in one, or one that it declares.

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema, schema_for};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use tiltyard_input::suggest;

use crate::{Declared, Shape, bank, market, workspace};

const WORKSPACE: &str = "workspace";
const BANK: &str = "bank";
const MARKET: &str = "market";

/// A built-in world by its name, or a map that declares one.
#[derive(Clone, Debug)]
pub enum WorldKind {
    Workspace,
    Bank,
    Market,
    Declared(Declared),
}

impl WorldKind {
    /// The JSON Schema of a built-in world's state, as an author may write it.
    pub fn state_schema(&self) -> Option<Schema> {
        match self {
            Self::Workspace => Some(schema_for!(workspace::Written)),
            Self::Bank => Some(schema_for!(bank::Bank)),
            Self::Market => Some(schema_for!(market::Market)),
            Self::Declared(_) => None,
        }
    }

    /// What its state can ever hold, once it starts from this one.
    pub fn shape(&self, state: &Value) -> Cow<'static, Shape> {
        static BUILT_IN: [OnceLock<Shape>; 3] = [const { OnceLock::new() }; 3];
        let cached = match self {
            Self::Workspace => &BUILT_IN[0],
            Self::Bank => &BUILT_IN[1],
            Self::Market => &BUILT_IN[2],
            Self::Declared(declared) => return Cow::Owned(declared.shape(state)),
        };
        Cow::Borrowed(
            cached.get_or_init(|| Shape::of_state(self.state_schema().unwrap_or_default().as_value())),
        )
    }
}

impl Serialize for WorldKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Workspace => serializer.serialize_str(WORKSPACE),
            Self::Bank => serializer.serialize_str(BANK),
            Self::Market => serializer.serialize_str(MARKET),
            Self::Declared(declared) => declared.serialize(serializer),
        }
    }
}

// By hand, because an untagged enum would lose the path to an error inside a declared tool.
impl<'de> Deserialize<'de> for WorldKind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NameOrMap)
    }
}

struct NameOrMap;

impl<'de> Visitor<'de> for NameOrMap {
    type Value = WorldKind;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{WORKSPACE}`, `{BANK}`, `{MARKET}` or a map with `tools`")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<WorldKind, E> {
        match name {
            WORKSPACE => Ok(WorldKind::Workspace),
            BANK => Ok(WorldKind::Bank),
            MARKET => Ok(WorldKind::Market),
            _ => Err(E::custom(format!(
                "unknown world `{name}`; {}",
                suggest(name, [WORKSPACE, BANK, MARKET])
            ))),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<WorldKind, A::Error> {
        Declared::deserialize(MapAccessDeserializer::new(map)).map(WorldKind::Declared)
    }
}

impl JsonSchema for WorldKind {
    fn schema_name() -> Cow<'static, str> {
        "World".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A built-in world, or the tools of one of your own.",
            "anyOf": [{"enum": [WORKSPACE, BANK, MARKET]}, generator.subschema_for::<Declared>()],
        })
    }
}
