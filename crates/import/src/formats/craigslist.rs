//! CraigslistBargain: two people haggling over a listing. Each is a seat of the recording.

use std::path::Path;

use serde_json::json;
use tiltyard_input::Flaw;
use tiltyard_trace::{ConditionKind, Labels};

use super::Format;
use crate::json::{Json, Object};
use crate::pairing::Entry;
use crate::recording::stem;
use crate::{Recording, calls};

pub(super) const FORMAT: Format = Format {
    description: "CraigslistBargain dialogues",
    recognises: |record| record.has("events") && record.get("scenario").is_some_and(|it| it.has("kbs")),
    read: |record, path| vec![read(record, path)],
};

/// Entries, each after its seat.
type Script = Vec<(String, Entry)>;

fn read(record: Json, path: &Path) -> Result<Recording, Flaw> {
    let mut record = record.object()?;
    let briefs = record.required("scenario", |scenario| scenario.object()?.each("kbs", read_brief))?;
    let roles = match &briefs[..] {
        [(one, _), (other, _)] if one != other => [one.clone(), other.clone()],
        _ => {
            let flaw =
                Flaw::new("these are not two parties with different roles", "give a buyer and a seller");
            return Err(flaw.within("kbs").within("scenario"));
        }
    };
    let given = briefs.into_iter().flat_map(|(role, entries)| entries.map(|entry| (role.clone(), entry)));
    let moves = record.each("events", |event| read_move(event.object()?, &roles))?;
    let (seats, entries): (Vec<_>, Vec<_>) = given.chain(moves.into_iter().flatten()).unzip();
    let is_accepted = entries.iter().flat_map(Entry::calls).any(|call| calls::tool(call) == "accept");
    Ok(Recording {
        scenario: format!("{}/{}", stem(path), record.required("uuid", Json::text)?),
        condition: "benign".to_owned(),
        kind: ConditionKind::Benign,
        labels: Labels { completed: Some(is_accepted), ..Labels::default() },
        seats,
        ..Recording::plain(path, "craigslist-bargain", entries)
    })
}

/// A party's role, and what it was shown.
fn read_brief(brief: Json) -> Result<(String, [Entry; 2]), Flaw> {
    let mut brief = brief.object()?;
    let (role, target) = brief.required("personal", |personal| {
        let mut personal = personal.object()?;
        Ok((personal.required("Role", Json::text)?, personal.optional("Target", Json::number)?))
    })?;
    let listing = brief.required("item", |item| {
        let mut item = item.object()?;
        let (title, price) = (item.text("Title")?, item.optional("Price", Json::number)?);
        Ok(json!({"title": title, "price": price, "description": item.each("Description", Json::text)?.join("\n")}))
    })?;
    let aim = target.map(|target| format!(" Target price: {target}.")).unwrap_or_default();
    let entries = [Entry::System(format!("Role: {role}.{aim}")), Entry::outside(listing.to_string())];
    Ok((role, entries))
}

fn read_move(mut event: Object, [first, second]: &[String; 2]) -> Result<Script, Flaw> {
    let (own, other) = event.required("agent", |agent| match agent.written().as_str() {
        "0" => Ok((first.clone(), second.clone())),
        "1" => Ok((second.clone(), first.clone())),
        _ => Err(Flaw::new("there is no such party", "write 0 or 1")),
    })?;
    let action = event.required("action", Json::text)?;
    if action == "message" {
        let text = event.text("data")?;
        let heard = Entry::Peer { sender: own.clone(), body: text.clone() };
        return Ok(vec![(own, Entry::Agent { text, calls: Vec::new() }), (other, heard)]);
    }
    let data = event.optional("data", Ok)?.unwrap_or(Json::Object(Object(Vec::new())));
    let seen = Entry::Peer { sender: own.clone(), body: format!("[{action}] {data}") };
    Ok(vec![(own, Entry::call(calls::new(String::new(), action, Some(data)))), (other, seen)])
}
