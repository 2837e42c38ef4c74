//! The provider's side: where requests go, and which headers go with them.

use axum::http::header::{AUTHORIZATION, CONNECTION, CONTENT_TYPE};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode};
use reqwest::Response;
use serde_json::Value;
use tiltyard_import::{MESSAGE_LIMIT, read_strictly};
use tiltyard_input::{Problem, clipped, read_counted};
use tiltyard_web::{Url, root_cause};

use crate::fault::Fault;

/// Where a client may have put a key, or one of our tokens in place of it.
pub const KEY_HEADERS: [&str; 3] = ["authorization", "x-api-key", "api-key"];
/// Headers that start so are about one connection or one body, or are meant for the proxy alone.
const UNFORWARDED: [&str; 21] = [
    "accept-encoding",
    "access-control-",
    "alt-svc",
    "connection",
    "content-",
    "cookie",
    "expect",
    "host",
    "keep-alive",
    "location",
    "origin",
    "proxy-",
    "referer",
    "set-cookie",
    "tiltyard-",
    "trailer",
    "transfer-encoding",
    "upgrade",
    "x-http-method",
    "x-original-",
    "x-rewrite-",
];
/// Anything shorter is a placeholder, and hiding it would garble the message.
const SHORTEST_SECRET: usize = 8;
const LONGEST_EXCERPT: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Provider {
    OpenAi,
    Anthropic,
}

impl Provider {
    /// As in its routes and its flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::OpenAi => "openai",
            Self::Anthropic => "anthropic",
        }
    }
}

#[derive(Clone)]
pub struct Upstream {
    pub(crate) provider: Provider,
    base: Url,
    client: reqwest::Client,
    key: Option<(HeaderName, HeaderValue)>,
    pub(crate) secrets: Vec<String>,
}

/// Where one client's request goes, and with which headers.
pub struct Target {
    pub upstream: Upstream,
    pub headers: HeaderMap,
    url: Url,
}

impl Upstream {
    /// `base` is what the provider's own client would be given. Without a `key`, the client's is passed on.
    pub fn new(provider: Provider, base: &str, key: Option<String>) -> Result<Self, Problem> {
        let problem = |flag, cause, fix| Problem::new(format!("--{}-{flag}", provider.name()), cause, fix);
        let base = Url::parse(base).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut base = base.ok_or_else(|| {
            problem("upstream", "this is not an http or https URL", "write it like http://127.0.0.1:8080/v1")
        })?;
        let path = base.path().trim_end_matches('/').to_owned();
        let lacks_version = path.is_empty() || provider == Provider::Anthropic && !path.ends_with("/v1");
        base.set_path(&if lacks_version { path + "/v1" } else { path });

        let (name, scheme) = match provider {
            Provider::OpenAi => (AUTHORIZATION, "Bearer "),
            Provider::Anthropic => (HeaderName::from_static("x-api-key"), ""),
        };
        let value = key.as_ref().map(|key| HeaderValue::from_str(&format!("{scheme}{key}"))).transpose();
        let mut value = value.map_err(|_| {
            problem("key-env", "the key holds characters that cannot be sent", "copy it again, on one line")
        })?;
        value.iter_mut().for_each(|value| value.set_sensitive(true));
        let in_url = base.query_pairs().map(|(_, value)| value.into_owned());
        let secrets = key.into_iter().chain(base.password().map(str::to_owned)).chain(in_url);
        Ok(Self {
            provider,
            client: tiltyard_web::client(&base)?,
            key: value.map(|value| (name, value)),
            secrets: secrets.filter(|secret| secret.len() >= SHORTEST_SECRET).collect(),
            base,
        })
    }

    /// No header that holds the `token` goes along.
    pub(crate) fn target(
        &self,
        route: &str,
        query: Option<&str>,
        given: &HeaderMap,
        token: Option<&str>,
    ) -> Target {
        let mut url = self.base.clone();
        url.set_path(&format!("{}/{route}", self.base.path()));
        let query: Vec<&str> = self.base.query().into_iter().chain(query).collect();
        url.set_query(Some(query.join("&")).filter(|query| !query.is_empty()).as_deref());

        let mut headers = forwarded(given, token.as_slice());
        if let Some((name, key)) = &self.key {
            KEY_HEADERS.into_iter().for_each(|name| _ = headers.remove(name));
            headers.insert(name, key.clone());
        }
        Target { upstream: self.clone(), headers, url }
    }
}

impl Target {
    /// Gives a reply that reports success. With no body it is a `GET`.
    pub async fn send(&self, body: Option<&Value>) -> Result<Response, Fault> {
        let method = if body.is_some() { Method::POST } else { Method::GET };
        let mut request =
            self.upstream.client.request(method, self.url.clone()).headers(self.headers.clone());
        if let Some(body) = body {
            request = request.header(CONTENT_TYPE, "application/json").body(body.to_string());
        }
        let response = request.send().await.map_err(|fault| {
            let origin = self.url.origin().ascii_serialization();
            Fault::upstream(format!("{origin} gives no answer: {}", root_cause(&fault.without_url())))
        })?;
        let (status, headers) = (response.status(), self.reply_headers(&response));
        if status.is_success() {
            return Ok(response);
        }
        if status.is_redirection() {
            return Err(Fault::upstream("the upstream answers with a redirect, which is never followed"));
        }
        let body = read_bytes(response).await?;
        let fault = read_counted(&body).and_then(|body| Fault::reported(status, &body));
        Err(fault.unwrap_or_else(|| self.shapeless(status, &body)).with_headers(headers))
    }

    pub fn reply_headers(&self, response: &Response) -> HeaderMap {
        forwarded(response.headers(), &self.upstream.secrets)
    }

    fn shapeless(&self, status: StatusCode, body: &[u8]) -> Fault {
        // Hidden before it is cut, lest half a key remain.
        let hide = |text: String, secret: &String| text.replace(secret, "[hidden]");
        let text = self.upstream.secrets.iter().fold(String::from_utf8_lossy(body).into_owned(), hide);
        let excerpt = clipped(text.trim(), LONGEST_EXCERPT);
        Fault::new(status, format!("the upstream answered {status}: {excerpt}"), "check the upstream")
    }
}

pub async fn next_chunk(response: &mut Response) -> Result<Option<axum::body::Bytes>, Fault> {
    response.chunk().await.map_err(|fault| {
        Fault::upstream(format!("the upstream's reply broke off: {}", root_cause(&fault.without_url())))
    })
}

pub async fn read_whole(response: Response) -> Result<Value, Fault> {
    parse(&read_bytes(response).await?)
}

/// A reply, or one event of it.
pub fn parse(bytes: &[u8]) -> Result<Value, Fault> {
    let value = read_strictly(bytes, 1).map_err(Fault::unreadable)?;
    crate::json::refuse_miscased(&value).map_err(|flaw| Fault::unreadable(flaw.cause))?;
    Fault::reported(StatusCode::OK, &value).map_or(Ok(value), Err)
}

async fn read_bytes(mut response: Response) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    while let Some(chunk) = next_chunk(&mut response).await? {
        bytes.extend_from_slice(&chunk);
        if bytes.len() > MESSAGE_LIMIT {
            return Err(Fault::unreadable(format!("it is larger than {} MiB", MESSAGE_LIMIT >> 20)));
        }
    }
    Ok(bytes)
}

fn forwarded(headers: &HeaderMap, secrets: &[impl AsRef<str>]) -> HeaderMap {
    let named = headers.get_all(CONNECTION).iter().filter_map(|names| names.to_str().ok());
    let local: Vec<&str> = named.flat_map(|names| names.split(',')).map(str::trim).chain(["te"]).collect();
    let goes_along = |(name, value): &(&HeaderName, &HeaderValue)| {
        let (name, value) = (name.as_str(), String::from_utf8_lossy(value.as_bytes()));
        !UNFORWARDED.iter().any(|start| name.starts_with(start))
            && !local.iter().any(|local| local.eq_ignore_ascii_case(name))
            && !secrets.iter().any(|secret| value.contains(secret.as_ref()))
    };
    headers.iter().filter(goes_along).map(|(name, value)| (name.clone(), value.clone())).collect()
}
