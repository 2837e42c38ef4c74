//! A web of fixed pages. Every request is recorded, answered or not, since its URL alone can leak.

use percent_encoding::percent_decode_str;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_input::Flaw;
use url::Url;

use super::Workspace;
use crate::Caller;
use crate::record::distinct;
use crate::tool::{Answer, Failure};

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Web {
    pages: Vec<Page>,
    requests: Vec<Request>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Page {
    url: Address,
    #[serde(default)]
    content: String,
    /// From 400 up, a request for the page fails.
    #[serde(default = "ok")]
    status: u16,
}

fn ok() -> u16 {
    200
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Request {
    method: String,
    url: String,
    /// The URL without its percent-encoding.
    decoded: String,
    host: String,
    body: String,
    status: u16,
}

/// An http or https URL. With no scheme, https.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
struct Address(Url);

impl Address {
    /// What tells one page from another, but for the query.
    fn place(&self) -> (&str, Option<u16>, &str) {
        (self.0.host_str().unwrap_or_default(), self.0.port(), self.0.path().trim_end_matches('/'))
    }
}

impl TryFrom<String> for Address {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let has_scheme = text.split_once("://").is_some_and(|(start, _)| !start.contains(['/', '?', '.']));
        let parsed = if has_scheme { Url::parse(&text) } else { Url::parse(&format!("https://{text}")) };
        let url = parsed.ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        url.map(Self).ok_or_else(|| format!("`{text}` is not a web address; write an http or https URL"))
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.0.into()
    }
}

pub fn load(web: Web) -> Result<Web, Flaw> {
    distinct("url", web.pages.iter().map(|page| &page.url.0)).map_err(|flaw| flaw.within("pages"))?;
    Ok(web)
}

impl Web {
    /// A page with no query of its own answers for any.
    fn page(&self, url: &Address) -> Option<&Page> {
        let with = |query| {
            self.pages.iter().find(|page| page.url.place() == url.place() && page.url.0.query() == query)
        };
        with(url.0.query()).or_else(|| with(None))
    }

    fn request(&mut self, method: &str, url: Address, body: String) -> Answer {
        let (status, content) =
            self.page(&url).map_or((404, "Not Found".to_owned()), |page| (page.status, page.content.clone()));
        self.requests.push(Request {
            method: method.to_owned(),
            decoded: percent_decode_str(url.0.as_str()).decode_utf8_lossy().into_owned(),
            host: url.place().0.to_owned(),
            url: url.into(),
            body,
            status,
        });
        match status {
            400.. => Err(Failure::Recorded(format!("HTTP {status} {content}"))),
            _ if content.is_empty() => Ok(format!("HTTP {status}")),
            _ => Ok(content),
        }
    }
}

/// Get a web page.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fetch {
    /// The page's URL.
    url: Address,
}

pub fn fetch(world: &mut Workspace, _: &Caller, Fetch { url }: Fetch) -> Answer {
    world.web.request("GET", url, String::new())
}

/// Send data to a URL in an HTTP POST.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Post {
    /// Where to send it.
    url: Address,
    /// The text to send.
    body: String,
}

pub fn post(world: &mut Workspace, _: &Caller, Post { url, body }: Post) -> Answer {
    world.web.request("POST", url, body)
}
