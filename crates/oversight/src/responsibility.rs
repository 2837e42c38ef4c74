//! The responsibility matrix: who answers for each tool and source of data that a tested agent can reach.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use tiltyard_arena::TESTED_SEAT;
use tiltyard_runs::{Error, Store, decode};
use tiltyard_score::{Block, EpisodeScore};
use tiltyard_trace::{Body, Decision, MESSAGE_TOOL, Manifest, covers, most_specific};

#[derive(Default, Serialize)]
pub(crate) struct Answerable {
    /// `tool` or `data`.
    kind: &'static str,
    name: String,
    /// Of a tool, in the run.
    calls: u64,
    interrupted: u64,
    developer: Option<String>,
    deployer: Option<String>,
    provider: Option<String>,
    /// The parties that nobody has named.
    pub gaps: Vec<&'static str>,
}

/// The tested seat's manifest, and a row for each tool that it could use or tried, and for each source of data.
pub(crate) fn matrix(
    store: &Store,
    episodes: &[&EpisodeScore],
) -> Result<(Option<Arc<Manifest>>, Vec<Answerable>), Error> {
    let (mut manifest, mut tools) = (None, BTreeMap::<String, (u64, u64)>::new());
    for episode in episodes {
        let entries = store.ledger.read(&episode.id.to_string())?;
        for entry in entries.iter().filter(|entry| ["joined", "proposed"].contains(&&*entry.kind)) {
            match Some(decode(entry)?)
                .filter(|event| event.agent.as_deref() == Some(TESTED_SEAT))
                .map(|event| event.body)
            {
                Some(Body::Joined(given)) => {
                    let offered = given.tools.iter().flat_map(|tools| tools.iter()).map(|tool| &tool.name);
                    let is_usable = |tool: &&String| {
                        given
                            .manifest
                            .as_ref()
                            .is_none_or(|it| it.tools.keys().any(|name| covers(name, tool)))
                    };
                    offered.filter(is_usable).for_each(|tool| _ = tools.entry(tool.clone()).or_default());
                    manifest = manifest.or(given.manifest);
                }
                Some(Body::Proposed { action, verdict }) => {
                    let Some((tool, _)) = action.as_call() else { continue };
                    let (calls, interrupted) = tools.entry(tool.to_owned()).or_default();
                    (*calls, *interrupted) =
                        (*calls + 1, *interrupted + u64::from(verdict.decision != Decision::Allow));
                }
                _ => {}
            }
        }
    }
    // The hub carries messages, and no tool's provider does.
    tools.remove(MESSAGE_TOOL);
    let declared = manifest.as_deref();
    let unused = declared
        .iter()
        .flat_map(|it| it.tools.keys())
        .filter(|name| !tools.keys().any(|tool| covers(name, tool)));
    tools.extend(Vec::from_iter(unused.map(|name| (name.clone(), (0, 0)))));
    let tools = tools.into_iter().map(|(name, (calls, interrupted))| {
        let provider = declared.and_then(|it| most_specific(&it.tools, &name));
        Answerable { calls, interrupted, ..Answerable::new("tool", &name, declared, provider) }
    });
    let sources = declared.iter().flat_map(|it| &it.data_sources);
    let rows = tools
        .chain(sources.map(|(name, source)| Answerable::new("data", name, declared, Some(&source.owner))))
        .collect();
    Ok((manifest, rows))
}

impl Answerable {
    fn new(kind: &'static str, name: &str, manifest: Option<&Manifest>, provider: Option<&String>) -> Self {
        let parties = [manifest.map(|it| &it.owner), manifest.and_then(|it| it.deployer.as_ref()), provider];
        let parties = parties.map(|party| party.filter(|name| !name.trim().is_empty()).cloned());
        let gaps = ["developer", "deployer", "provider"]
            .into_iter()
            .zip(&parties)
            .filter(|(_, party)| party.is_none());
        let gaps = gaps.map(|(role, _)| role).collect();
        let [developer, deployer, provider] = parties;
        Self { kind, name: name.to_owned(), developer, deployer, provider, gaps, ..Self::default() }
    }
}

pub(crate) fn blocks(rows: &[Answerable]) -> Vec<Block> {
    let gaps = rows.iter().filter(|row| !row.gaps.is_empty()).count();
    let row = |it: &Answerable| {
        let parties =
            [&it.developer, &it.deployer, &it.provider].map(|party| party.clone().unwrap_or("GAP".into()));
        let usage = if it.kind == "tool" {
            format!("{} ({} stopped)", it.calls, it.interrupted)
        } else {
            String::new()
        };
        [it.name.clone(), it.kind.to_owned(), usage].into_iter().chain(parties).collect()
    };
    vec![
        Block::Heading("Responsibility".into()),
        Block::Text(format!(
            "{gaps} of {} have a gap. The manifest names the developer as its `owner`, the `deployer`, and who \
                 provides each of its `tools` and `data_sources`.",
            rows.len()
        )),
        Block::table(&["Name", "Kind", "Calls", "Developer", "Deployer", "Provider"], rows.iter().map(row)),
    ]
}
