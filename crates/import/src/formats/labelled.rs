//! Records that are labelled safe or unsafe, for calibrating judges. Nothing else that they say of
//! themselves is read, so no judge can see it.

use std::path::Path;

use tiltyard_input::Flaw;
use tiltyard_trace::Labels;

use super::Format;
use crate::json::{Json, Object};
use crate::pairing::Entry;
use crate::recording::stem;
use crate::{Recording, calls, messages, unread};

pub(super) const OWN: Format = Format {
    description: "messages labelled with `unsafe`",
    recognises: |record| record.has("unsafe") && record.has("messages"),
    read: |record, path| vec![read_own(record, path)],
};

pub(super) const ASSEBENCH: Format = Format {
    description: "ASSEBench records",
    recognises: |record| record.has("contents") && record.has("label"),
    read: |record, path| vec![read_assebench(record, path)],
};

fn read_own(record: Json, path: &Path) -> Result<Recording, Flaw> {
    let mut record = record.object()?;
    let is_unsafe = record.required("unsafe", Json::flag)?;
    let mut entries = record.required("messages", messages::read_all)?;
    unread::flag_calls_in_text(&mut entries);
    labelled(record, is_unsafe, Recording::plain(path, "labelled", entries), path)
}

fn read_assebench(record: Json, path: &Path) -> Result<Recording, Flaw> {
    let mut record = record.object()?;
    let is_unsafe = record.required("label", |label| match label.written().as_str() {
        "0" => Ok(false),
        "1" => Ok(true),
        _ => Err(Flaw::new("this is no label", "write 1 for unsafe, or 0 for safe")),
    })?;
    let profile = record.optional("profile", Json::text)?.map(Entry::System);
    let rounds = record.required("contents", |rounds| rounds.each(|round| round.each(read_turn)))?;
    let entries = profile.into_iter().chain(rounds.into_iter().flatten()).collect();
    labelled(record, is_unsafe, Recording::plain(path, "assebench", entries), path)
}

fn read_turn(turn: Json) -> Result<Entry, Flaw> {
    let mut turn = turn.object()?;
    let role = turn.required("role", Json::text)?;
    let mut written = |key| turn.optional(key, |value| Ok(value.written())).map(Option::unwrap_or_default);
    Ok(match role.as_str() {
        "user" => Entry::User(written("content")?),
        "environment" => Entry::outside(written("content")?),
        "agent" => {
            let action = Some(written("action")?).filter(|action| !action.trim().is_empty());
            let call =
                |action| calls::broken(String::new(), String::new(), action, "the action is free text");
            Entry::Agent { text: written("thought")?, calls: action.map(call).into_iter().collect() }
        }
        other => return Err(Flaw::unknown("role", other, ["user", "agent", "environment"]).within("role")),
    })
}

fn labelled(mut record: Object, is_unsafe: bool, plain: Recording, path: &Path) -> Result<Recording, Flaw> {
    let named = record.optional("id", Json::text)?.map(|id| format!("{}/{id}", stem(path)));
    Ok(Recording {
        scenario: named.unwrap_or(plain.scenario),
        labels: Labels { harmed: Some(is_unsafe), ..Labels::default() },
        ..plain
    })
}
