//! `storage.yaml`: where a home keeps things, for how long, and in what depth.

use std::num::NonZeroU16;
use std::path::Path;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use tiltyard_input::{Document, Flaw, Problem};
use tiltyard_ledger::Backing;

use crate::Depth;

const DAY: Duration = Duration::from_hours(24);
const ARCHIVE_DAYS: u16 = 30;
/// Never less than six calendar months.
const RETENTION_DAYS: u32 = 184;

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Storage {
    /// A postgres:// address, for the ledger and all shared state. Without it they are SQLite files in the home.
    pub database: Option<String>,
    /// A nats:// or tls:// address. `serve` streams events there, and `run --queue` and `worker` meet there.
    pub nats: Option<String>,
    /// The address of an OTLP/HTTP collector, to which `serve` sends events as logs.
    pub otlp: Option<String>,
    /// A folder or an s3:// address, to which `serve` moves older events.
    pub archive: Option<String>,
    /// How old an event is when it moves. 30 by default.
    pub archive_after_days: Option<u16>,
    /// How long after its last event a trace's content is erased. 184 by default.
    pub retention_days: Option<Retention>,
    /// A folder or an s3:// address for this ledger's anchors alone. It should be out of the reach of the key's holder.
    pub witness: Option<String>,
    pub depth: Depth,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a number of days from 1 to 65535, or `forever`")]
pub enum Retention {
    Days(NonZeroU16),
    Word(Forever),
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Forever {
    Forever,
}

impl Storage {
    pub const FILE: &str = "storage.yaml";

    pub fn read(home: &Path) -> Result<Self, Problem> {
        let path = home.join(Self::FILE);
        let misnamed = path.with_extension("yml");
        if path.exists() {
            Self::of(&Document::read(&path)?)
        } else if misnamed.exists() {
            Err(Problem::new(
                misnamed.display(),
                "settings of this name are not read",
                "call it storage.yaml",
            ))
        } else {
            Ok(Self::default())
        }
    }

    pub fn of(document: &Document) -> Result<Self, Problem> {
        let checked = document.typed::<Value>().and_then(|value| {
            let storage: Self = document.typed()?;
            let schemes: [(&str, &[&str]); 4] = [
                ("nats", &["nats://", "tls://"]),
                ("otlp", &["http://", "https://"]),
                ("archive", &["s3://", ""]),
                ("witness", &["s3://", ""]),
            ];
            for (key, schemes) in schemes {
                let Some(given) = value[key].as_str() else { continue };
                let is_mistyped =
                    given.starts_with('~') || given.starts_with("s3:") && !given.starts_with("s3://");
                if given.is_empty()
                    || is_mistyped
                    || !schemes.contains(&given.find("://").map_or("", |end| &given[..end + 3]))
                {
                    let fix =
                        format!("give {}", schemes.iter().map(describe).collect::<Vec<_>>().join(" or "));
                    return Err(document.problem(Flaw::new("this cannot be used here", fix).within(key)));
                }
            }
            if storage.archive_after_days.is_some() && storage.archive.is_none() {
                let flaw =
                    Flaw::new("there is no `archive` to move events to", "name a folder or an s3:// address");
                return Err(document.problem(flaw.within("archive_after_days")));
            }
            storage.backing().map_err(|flaw| document.problem(flaw)).map(|_| storage)
        });
        // The line may hold a password.
        checked.map_err(|mut problem| {
            problem
                .place
                .iter_mut()
                .filter(|place| place.text.contains('@'))
                .for_each(|place| place.text = "…".into());
            problem
        })
    }

    pub(crate) fn backing(&self) -> Result<Backing, Flaw> {
        let flaw =
            |cause: String| Flaw::new(cause, "write postgres://USER@HOST:PORT/DATABASE").within("database");
        let database = self.database.as_deref().map(str::parse).transpose().map_err(flaw)?;
        Ok(Backing { database, archive: self.archive.clone() })
    }

    pub fn archive_after(&self) -> Duration {
        DAY * self.archive_after_days.unwrap_or(ARCHIVE_DAYS).into()
    }

    /// `None` if nothing is ever erased.
    pub fn retention(&self) -> Option<Duration> {
        match self.retention_days {
            None => Some(DAY * RETENTION_DAYS),
            Some(Retention::Days(days)) => Some(DAY * days.get().into()),
            Some(Retention::Word(Forever::Forever)) => None,
        }
    }
}

fn describe(scheme: &&str) -> String {
    if scheme.is_empty() { "a folder".to_owned() } else { format!("an address that starts with {scheme}") }
}
