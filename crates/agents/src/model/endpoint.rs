//! Where requests go. Credentials and a query may be secret, so they live only in the environment.

use std::fmt;

use serde::{Deserialize, Serialize};
use tiltyard_input::{Flaw, Problem};
use url::{Host, Position, Url};

use super::Provider;
use crate::Environment;
use crate::spec::variable;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Endpoint {
    /// Without credentials or a query.
    url: String,
    /// It had some, and they must be read again from the provider's base URL variable.
    has_private_parts: bool,
}

impl Endpoint {
    pub fn from_file(provider: Provider, base_url: &str) -> Result<Self, Flaw> {
        let endpoint = Self::of(&complete(provider, base_url)?);
        if endpoint.has_private_parts {
            return Err(Flaw::new(
                "`base_url` holds credentials or a query, which are kept out of a run's record",
                format!("remove `base_url`, and put the whole URL in {}", provider.facts().url_variable),
            ));
        }
        Ok(endpoint)
    }

    pub fn from_environment(provider: Provider, environment: Environment) -> Result<Self, Problem> {
        configured_url(provider, environment).map(|url| Self::of(&url))
    }

    fn of(url: &Url) -> Self {
        Self {
            url: format!("{}://{}", url.scheme(), &url[Position::BeforeHost..Position::AfterPath]),
            has_private_parts: !url.username().is_empty()
                || url.password().is_some()
                || url.query().is_some(),
        }
    }

    /// The URL with its private parts put back.
    pub fn full_url(&self, provider: Provider, environment: Environment) -> Result<Url, Problem> {
        let url = if self.has_private_parts {
            Some(configured_url(provider, environment)?)
        } else {
            Url::parse(&self.url).ok()
        };
        url.filter(|url| Self::of(url) == *self).ok_or_else(|| {
            Problem::new(
                provider.facts().url_variable,
                format!("the run used {self} with credentials or a query, which were not recorded"),
                "set this variable as it was when the run started",
            )
        })
    }

    /// Whether this is the provider's own service.
    pub fn is_hosted_by(&self, provider: Provider) -> bool {
        Url::parse(&self.url).is_ok_and(|url| url.host_str() == Some(provider.facts().host))
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.url)
    }
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name.trim_end_matches('.').rsplit('.').next() == Some("localhost"),
        // Servers often print the unspecified address as theirs, and connecting to it stays on this machine.
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.to_canonical().is_loopback() || address.is_unspecified(),
        None => false,
    }
}

fn configured_url(provider: Provider, environment: Environment) -> Result<Url, Problem> {
    let facts = provider.facts();
    let base = variable(environment, facts.url_variable).unwrap_or_else(|| format!("https://{}", facts.host));
    complete(provider, &base).map_err(|flaw| Problem::new(facts.url_variable, flaw.cause, flaw.fix))
}

/// Adds the route to a base URL, after `/v1` if its path names no version.
fn complete(provider: Provider, base: &str) -> Result<Url, Flaw> {
    let mut url =
        Url::parse(base).ok().filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(|| {
            Flaw::new("the base URL is not an http or https URL", "write it like http://127.0.0.1:8080/v1")
        })?;
    let is_version = |segment: &str| matches!(segment.as_bytes(), [b'v', b'0'..=b'9', ..]);
    let (path, route) = (url.path().trim_end_matches('/'), provider.facts().route);
    let path = if path.ends_with(route) {
        path.to_owned()
    } else if path.split('/').any(is_version) {
        format!("{path}{route}")
    } else {
        format!("{path}/v1{route}")
    };
    url.set_path(&path);
    Ok(url)
}
