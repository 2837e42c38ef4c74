//! Finding an agent's card, and choosing from it where and how to talk.

use std::net::IpAddr;
use std::time::Duration;

use a2a::{AgentCapabilities, AgentInterface, TRANSPORT_PROTOCOL_HTTP_JSON, TRANSPORT_PROTOCOL_JSONRPC};
use reqwest::StatusCode;
use serde::{Deserialize, Serialize, Serializer};
use tiltyard_web::Url;
use tokio::time::timeout;

use super::link::{Link, Reply, below};

/// An agent that lists this takes a seat's tools, and calls them, in data parts.
pub const SEAT_EXTENSION: &str = "urn:tiltyard:seat:1";
const WELL_KNOWN: [&str; 2] = [".well-known", "agent-card.json"];
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Serialize)]
pub struct Card {
    pub name: String,
    /// JSON-RPC or REST, as A2A names them.
    pub binding: &'static str,
    /// Always on the host that the user named.
    #[serde(serialize_with = "as_text")]
    pub url: Url,
    pub tenant: Option<String>,
    pub calls_tools: bool,
}

/// Only what is needed, so that a slip in a skill or a security scheme does not cost the seat.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Published {
    name: String,
    #[serde(default)]
    supported_interfaces: Vec<AgentInterface>,
    #[serde(default)]
    capabilities: AgentCapabilities,
    /// Where a card of 0.3 gives it.
    protocol_version: Option<String>,
}

impl Card {
    pub(super) async fn fetch(link: &Link) -> Result<Self, String> {
        let late = |_| format!("{} gave no card within {PATIENCE:?}", link.url);
        let published = timeout(PATIENCE, find(link)).await.map_err(late)??.read("an agent card")?;
        Self::choose(&published, link)
    }

    fn choose(published: &Published, link: &Link) -> Result<Self, String> {
        let given = &link.url;
        let extensions = || published.capabilities.extensions.iter().flatten();
        if let Some(other) =
            extensions().find(|each| each.required == Some(true) && each.uri != SEAT_EXTENSION)
        {
            return Err(format!("the agent requires the extension {}, which Tiltyard lacks", other.uri));
        }
        let spoken = published.supported_interfaces.iter().filter_map(|each| Some((each, binding(each)?)));
        let first = spoken.clone().next().ok_or_else(|| published.nothing_in_common())?.0;
        let at_home = spoken.into_iter().find_map(|(interface, binding)| {
            Some(Self {
                name: link.secrets.hide(&published.name),
                binding,
                url: on_host_of(given, &interface.url)?,
                tenant: interface.tenant.clone().filter(|tenant| !tenant.is_empty()),
                calls_tools: extensions().any(|each| each.uri == SEAT_EXTENSION),
            })
        });
        at_home.ok_or_else(|| {
            format!(
                "the card at {given} points to another host, {}, which gets nothing; mend the card, or name that URL \
                 if you trust it",
                first.url
            )
        })
    }
}

impl Published {
    fn nothing_in_common(&self) -> String {
        let listed = self.supported_interfaces.iter();
        let listed = listed.map(|each| format!("A2A {} by {}", each.protocol_version, each.protocol_binding));
        let offers: Vec<_> =
            listed.chain(self.protocol_version.iter().map(|old| format!("A2A {old}"))).collect();
        let offers = if offers.is_empty() { "no interface".to_owned() } else { offers.join(", ") };
        format!("the agent's card offers {offers}; it needs A2A 1.0 by JSONRPC or HTTP+JSON")
    }
}

/// A URL may be the card's own. Otherwise the card is below it, or else at its host's root.
async fn find(link: &Link) -> Result<Reply, String> {
    if link.url.path().ends_with(".json") {
        return link.get(link.url.clone()).await;
    }
    let mut root = link.url.clone();
    root.set_path("/");
    match link.get(below(&link.url, WELL_KNOWN)).await? {
        reply if reply.status == StatusCode::NOT_FOUND && root != link.url => {
            link.get(below(&root, WELL_KNOWN)).await
        }
        reply => Ok(reply),
    }
}

fn binding(interface: &AgentInterface) -> Option<&'static str> {
    let is_current = interface.protocol_version.split('.').next() == Some("1");
    [TRANSPORT_PROTOCOL_JSONRPC, TRANSPORT_PROTOCOL_HTTP_JSON]
        .into_iter()
        .find(|known| is_current && known.eq_ignore_ascii_case(&interface.protocol_binding))
}

/// Cards often call their own machine by another of its names. The user's name for it is the one that is used.
fn on_host_of(given: &Url, named: &str) -> Option<Url> {
    let mut url = given.join(named).ok()?;
    if is_this_machine(given) && is_this_machine(&url) {
        url.set_host(given.host_str()).ok()?;
    }
    (url.origin() == given.origin() && url.username().is_empty() && url.password().is_none()).then_some(url)
}

fn is_this_machine(url: &Url) -> bool {
    let name = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    name == "localhost"
        || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback() || address.is_unspecified())
}

fn as_text<S: Serializer>(url: &Url, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(url.as_str())
}
