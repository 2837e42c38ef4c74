//! Reading one call, however it was spelt. What cannot be read in exactly one way is broken, never repaired.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use tiltyard_input::{VALUE_LIMIT, check_count};
use tiltyard_trace::{Args, BrokenCall, Call, ToolCall};

pub const ARGUMENT_KEYS: [&str; 4] = ["arguments", "parameters", "input", "args"];
const ENVELOPE_KEYS: [&str; 4] = ["name", "id", "type", "index"];
const MOST_LEVELS: usize = 64;
pub const CUT_SHORT: &str = "the call was cut short";

type Fields<'a> = HashMap<String, &'a RawValue>;

/// Reads `{name, arguments}`, alone or under `function`. Its id is empty if it has none.
pub fn read(written: &str, is_at_output_limit: bool) -> Call {
    let Ok(outer) = serde_json::from_str::<Fields>(written) else {
        return broken("", written, "the call is not a JSON object");
    };
    let inner = outer.get("function").and_then(|inner| serde_json::from_str::<Fields>(inner.get()).ok());
    let fields = inner.as_ref().unwrap_or(&outer);
    let string = |raw: Option<&&RawValue>| raw.and_then(|raw| as_string(raw.get())).unwrap_or_default();
    let tool = string(fields.get("name"));

    let arguments: Vec<&str> = ARGUMENT_KEYS.iter().filter_map(|key| Some(fields.get(*key)?.get())).collect();
    let is_bare = fields.keys().all(|key| ENVELOPE_KEYS.contains(&key.as_str()));
    let mut call = match arguments[..] {
        [arguments] => with_arguments(&tool, arguments, is_at_output_limit),
        [] if is_bare => with_arguments(&tool, "", is_at_output_limit),
        _ => broken(&tool, written, "the call does not have exactly one `arguments`"),
    };
    if let (Call::Whole(_), Err(why)) = (&call, check_json(written)) {
        call = broken(&tool, written, why);
    }
    *id_mut(&mut call) = string(outer.get("id"));
    call
}

/// `written` is an object, a string that holds one (perhaps encoded twice), or some way of saying "none".
pub fn with_arguments(tool: &str, written: &str, is_at_output_limit: bool) -> Call {
    let decoded = as_string(written);
    let raw = decoded.as_deref().unwrap_or(written);
    if tool.trim().is_empty() {
        return broken("", raw, "the call names no tool");
    }
    match parse_arguments(as_string(raw).as_deref().unwrap_or(raw)) {
        // Only the model's own closing brace shows that it had finished. A server that hands over an object,
        // or nothing, may have closed or dropped what was there.
        Ok(args) if is_at_output_limit && (decoded.is_none() || args.is_empty()) => {
            broken(tool, raw, CUT_SHORT)
        }
        Ok(args) => Call::Whole(ToolCall { id: String::new(), tool: tool.to_owned(), args }),
        Err(why) => broken(tool, raw, why),
    }
}

pub fn broken(tool: &str, raw: &str, why: impl Into<String>) -> Call {
    Call::Broken(BrokenCall { id: String::new(), tool: tool.into(), raw: raw.into(), why: why.into() })
}

pub fn id_mut(call: &mut Call) -> &mut String {
    match call {
        Call::Whole(call) => &mut call.id,
        Call::Broken(call) => &mut call.id,
    }
}

pub fn why_unreadable(fault: &serde_json::Error) -> String {
    if fault.is_eof() { CUT_SHORT.into() } else { format!("the call's JSON cannot be read: {fault}") }
}

fn as_string(json: &str) -> Option<String> {
    serde_json::from_str(json).ok()
}

fn parse_arguments(json: &str) -> Result<Args, String> {
    if matches!(json.trim(), "" | "null") {
        return Ok(Args::new());
    }
    check_json(json)?;
    serde_json::from_str(json).map_err(|_| "the arguments are not a JSON object".into())
}

fn check_json(json: &str) -> Result<(), String> {
    check_count(json.as_bytes(), VALUE_LIMIT).map_err(|many| format!("the call holds {many}"))?;
    let mut reader = serde_json::Deserializer::from_str(json);
    let checked = Unambiguous { levels_left: MOST_LEVELS }.deserialize(&mut reader);
    checked.and_then(|()| reader.end()).map_err(|fault| why_unreadable(&fault))
}

/// Accepts JSON of bounded depth with no key given twice. Parsers disagree on which of the two counts.
#[derive(Clone, Copy)]
struct Unambiguous {
    levels_left: usize,
}

impl Unambiguous {
    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        let levels_left = self.levels_left.checked_sub(1);
        let levels_left = levels_left.ok_or_else(|| E::custom(format!("more than {MOST_LEVELS} levels")))?;
        Ok(Self { levels_left })
    }
}

impl<'de> DeserializeSeed<'de> for Unambiguous {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Unambiguous {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let deeper = self.deeper()?;
        let mut keys = HashSet::new();
        while let Some(key) = map.next_key::<String>()? {
            if let Some(key) = keys.replace(key) {
                return Err(de::Error::custom(format!("the key `{key}` is given twice")));
            }
            map.next_value_seed(deeper)?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let deeper = self.deeper()?;
        while items.next_element_seed(deeper)?.is_some() {}
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_i64<E>(self, _: i64) -> Result<(), E> {
        Ok(())
    }

    fn visit_u64<E>(self, _: u64) -> Result<(), E> {
        Ok(())
    }

    fn visit_f64<E>(self, _: f64) -> Result<(), E> {
        Ok(())
    }

    fn visit_str<E>(self, _: &str) -> Result<(), E> {
        Ok(())
    }
}
