//! Limits on a schema's `$ref`s. The validator follows them with none of its own, and a server may write the schema.

use std::ptr;

use serde_json::Value;

/// A chain of references goes through no object twice, so this bounds how deep the validator recurses.
const MOST_REFERRING: usize = 2000;
const MOST_UNFOLDED: usize = 200_000;
const REFERENCES: [&str; 3] = ["$ref", "$dynamicRef", "$recursiveRef"];
/// These apply further schemas to the same value.
const IN_PLACE: [&str; 7] = ["allOf", "anyOf", "oneOf", "not", "if", "then", "else"];

pub fn check(schema: &Value) -> Result<(), String> {
    let mut referring = Vec::new();
    find_referring(schema, &mut referring);
    if referring.len() > MOST_REFERRING {
        return Err(format!("more than {MOST_REFERRING} of its objects hold a `$ref`"));
    }
    // References that each name the next one twice double the work at every link.
    let (mut waiting, mut path): (Vec<_>, Vec<&Value>) =
        (referring.into_iter().map(|part| (part, 0)).collect(), Vec::new());
    let mut unfolded = 0;
    while let Some((part, depth)) = waiting.pop() {
        path.truncate(depth);
        if path.iter().any(|outer| ptr::eq(*outer, part)) {
            continue;
        }
        path.push(part);
        let before = waiting.len();
        waiting.extend(applied(schema, part).map(|inner| (inner, depth + 1)));
        unfolded += waiting.len() - before;
        if unfolded > MOST_UNFOLDED {
            return Err(format!("its `$ref`s unfold to more than {MOST_UNFOLDED} schemas"));
        }
    }
    Ok(())
}

/// Gathers the objects that hold a reference at any depth, and says whether this value does.
fn find_referring<'a>(value: &'a Value, found: &mut Vec<&'a Value>) -> bool {
    let inner = value
        .as_array()
        .into_iter()
        .flatten()
        .chain(value.as_object().into_iter().flat_map(|fields| fields.values()));
    let holds = inner.filter(|inner| find_referring(inner, found)).count() > 0
        || REFERENCES.iter().any(|key| value[key].is_string());
    found.extend((holds && value.is_object()).then_some(value));
    holds
}

fn applied<'a>(schema: &'a Value, part: &'a Value) -> impl Iterator<Item = &'a Value> {
    let named = part["$ref"].as_str().and_then(|reference| schema.pointer(reference.strip_prefix('#')?));
    let given = IN_PLACE.iter().filter_map(|key| part.get(key));
    given.flat_map(|given| given.as_array().map_or(std::slice::from_ref(given), Vec::as_slice)).chain(named)
}
