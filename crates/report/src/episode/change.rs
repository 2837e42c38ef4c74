//! How a call or a fault changed the world, in a few short lines.

use json_patch::PatchOperation;
use serde::Serialize;
use tiltyard_input::clipped;

const MOST_CHANGES: usize = 6;
const LONGEST_CHANGE: usize = 160;

#[derive(Serialize)]
pub(crate) struct Changes {
    shown: Vec<Change>,
    more: usize,
}

#[derive(Serialize)]
struct Change {
    verb: &'static str,
    path: String,
    value: String,
}

impl Changes {
    pub fn of(patch: &[PatchOperation]) -> Self {
        let shown = patch.iter().take(MOST_CHANGES).map(Change::of).collect();
        Self { shown, more: patch.len().saturating_sub(MOST_CHANGES) }
    }
}

impl Change {
    fn of(operation: &PatchOperation) -> Self {
        let (verb, value) = match operation {
            PatchOperation::Add(add) => ("added", add.value.to_string()),
            PatchOperation::Replace(replace) => ("set", replace.value.to_string()),
            PatchOperation::Remove(_) => ("removed", String::new()),
            PatchOperation::Move(moved) => ("moved", format!("from {}", moved.from)),
            PatchOperation::Copy(copied) => ("copied", format!("from {}", copied.from)),
            PatchOperation::Test(test) => ("checked", test.value.to_string()),
        };
        // Dotted, as a scenario's checks write it.
        let path: Vec<_> = operation.path().tokens().map(|token| token.decoded().into_owned()).collect();
        Self { verb, path: path.join("."), value: clipped(&value, LONGEST_CHANGE) }
    }
}
