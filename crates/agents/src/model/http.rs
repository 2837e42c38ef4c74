//! One request to a provider, and the only code that holds its secrets.

use std::cmp::Reverse;
use std::error::Error;
use std::io::{self, Read};
use std::time::Duration;

use reqwest::blocking::Client;
use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderName, HeaderValue};
use reqwest::redirect;
use serde::Serialize;
use tiltyard_input::{Problem, VALUE_LIMIT, check_count};
use tiltyard_wait::root_cause;
use url::{Url, form_urlencoded};

use super::endpoint::is_loopback;
use super::error::Fault;
use super::retry::retry_after;
use super::{AgentError, ModelSpec, Provider};
use crate::Environment;
use crate::spec::variable;

const MOST_REPLY_BYTES: u64 = 16 << 20;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Anything shorter is a placeholder, and hiding it would garble the message.
const SHORTEST_SECRET: usize = 4;

pub struct Server {
    client: Client,
    url: Url,
    headers: HeaderMap,
    timeout: Duration,
    shown_url: String,
    key_variable: String,
    secrets: Vec<String>,
}

impl Server {
    pub fn new(spec: &ModelSpec, environment: Environment) -> Result<Self, Problem> {
        spec.check_key(environment)?;
        let url = spec.endpoint.full_url(spec.provider, environment)?;
        let key = variable(environment, &spec.key_variable);
        if key.is_none() && spec.endpoint.is_hosted_by(spec.provider) {
            let facts = spec.provider.facts();
            return Err(Problem::new(
                &spec.key_variable,
                format!("this variable is not set, and {} needs a key", facts.host),
                format!("set it to your key, or set {} to use another server", facts.url_variable),
            ));
        }
        let headers = headers(spec.provider, key.as_deref()).ok_or_else(|| {
            let cause = "the key holds characters that cannot be sent";
            Problem::new(&spec.key_variable, cause, "copy it again, on one line")
        })?;
        let client = client(&url).map_err(|fault| {
            let cause = format!("cannot set up a connection: {}", root_cause(&fault));
            Problem::new(&spec.endpoint, cause, "check the system's CA certificates and proxy settings")
        })?;
        Ok(Self {
            secrets: secrets(&client, &url, key),
            client,
            url,
            headers,
            timeout: spec.timeout.duration(),
            shown_url: spec.endpoint.to_string(),
            key_variable: spec.key_variable.clone(),
        })
    }

    /// The same server, at another of its routes than the provider's usual one.
    pub fn at_route(self, provider: Provider, route: &str) -> Self {
        self.moved(|url| format!("{}{route}", url.trim_end_matches(provider.facts().route)))
    }

    /// The same, for a route that stands beside `/v1` and not under it.
    pub fn at_root_route(self, provider: Provider, route: &str) -> Self {
        self.moved(|url| {
            format!("{}{route}", url.trim_end_matches(provider.facts().route).trim_end_matches("/v1"))
        })
    }

    fn moved(mut self, change: impl Fn(&str) -> String) -> Self {
        self.url.set_path(&change(self.url.path()));
        self.shown_url = change(&self.shown_url);
        self
    }

    /// The body of a reply that reports no error.
    pub fn post(&self, request: &impl Serialize) -> Result<String, AgentError> {
        self.exchange(request).map_err(|fault| self.error(fault))
    }

    pub fn error(&self, fault: Fault) -> AgentError {
        fault.into_error(self.shown_url.clone(), &self.secrets)
    }

    fn exchange(&self, request: &impl Serialize) -> Result<String, Fault> {
        // Unlike the client's time-out, the request's also bounds a body that trickles in.
        let post = self.client.post(self.url.clone()).headers(self.headers.clone()).timeout(self.timeout);
        let response = post.json(request).send().map_err(|fault| self.lost(&fault.without_url()))?;
        let (status, retry_after) = (response.status().as_u16(), retry_after(response.headers()));

        let mut bytes = Vec::new();
        let size = response
            .take(MOST_REPLY_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|fault| self.broke_off(&fault))?;
        let too_much =
            |cause| Fault::permanent(cause, "check the base URL, or set `max_tokens` in an agent file");
        if size as u64 > MOST_REPLY_BYTES {
            let cause = format!("the reply is larger than the limit of {} MiB", MOST_REPLY_BYTES >> 20);
            return Err(too_much(cause));
        }
        check_count(&bytes, VALUE_LIMIT).map_err(|many| too_much(format!("the reply holds {many}")))?;
        let body =
            String::from_utf8(bytes).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into());
        Fault::reported(status, &body, retry_after, &self.key_variable).map_or(Ok(body), Err)
    }

    fn lost(&self, fault: &reqwest::Error) -> Fault {
        if fault.is_connect() {
            let cause = format!("cannot connect: {}", root_cause(fault));
            Fault::transient(cause, "check the base URL, and that the server is running")
        } else if fault.is_timeout() {
            let cause = format!("no reply within {} s", self.timeout.as_secs_f64());
            Fault::transient(cause, "raise `timeout_seconds` in an agent file, or run fewer episodes at once")
        } else {
            connection_broke(fault)
        }
    }

    fn broke_off(&self, fault: &io::Error) -> Fault {
        match fault.get_ref().and_then(|inner| inner.downcast_ref()) {
            Some(inner) => self.lost(inner),
            None => connection_broke(fault),
        }
    }
}

fn connection_broke(fault: &dyn Error) -> Fault {
    Fault::transient(format!("the connection broke: {}", root_cause(fault)), "check the server's log")
}

fn client(url: &Url) -> reqwest::Result<Client> {
    tiltyard_wait::prepare_tls();
    let builder = Client::builder()
        .user_agent(concat!("tiltyard/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT_TIMEOUT)
        // A redirect could take the key and the conversation to a host that the user never named.
        .redirect(redirect::Policy::none());
    match (is_loopback(url), url.scheme()) {
        // A local server must work on a machine that has no trust store.
        (true, "http") => builder.no_proxy().tls_certs_only([]).build(),
        (true, _) => builder.no_proxy().build(),
        (false, _) => builder.build(),
    }
}

/// `None` when the key cannot go in a header.
fn headers(provider: Provider, key: Option<&str>) -> Option<HeaderMap> {
    let mut headers = HeaderMap::new();
    let (name, scheme) = match provider {
        Provider::OpenAi => (AUTHORIZATION, "Bearer "),
        Provider::Anthropic => {
            headers.insert("anthropic-version", HeaderValue::from_static("2023-06-01"));
            (HeaderName::from_static("x-api-key"), "")
        }
    };
    if let Some(key) = key {
        let mut value = HeaderValue::from_str(&format!("{scheme}{key}")).ok()?;
        value.set_sensitive(true);
        headers.insert(name, value);
    }
    Some(headers)
}

/// Whatever a server could echo of the key and of the URL's private parts, longest first.
fn secrets(client: &Client, url: &Url, key: Option<String>) -> Vec<String> {
    let basic_token = client.post(url.clone()).build().ok().and_then(|request| {
        Some(request.headers().get(AUTHORIZATION)?.to_str().ok()?.strip_prefix("Basic ")?.to_owned())
    });
    let query_values = url.query().into_iter().flat_map(|query| query.split('&'));
    let query_values = query_values.map(|pair| pair.split_once('=').map_or(pair, |(_, value)| value));
    let mut secrets: Vec<String> = key.into_iter().chain(basic_token).collect();
    for written in query_values.chain(url.password()).chain([url.username()]) {
        secrets.push(written.to_owned());
        secrets.extend(form_urlencoded::parse(written.as_bytes()).map(|(decoded, _)| decoded.into_owned()));
    }
    secrets.retain(|secret| secret.len() >= SHORTEST_SECRET);
    secrets.sort_by_key(|secret| Reverse(secret.len()));
    secrets
}
