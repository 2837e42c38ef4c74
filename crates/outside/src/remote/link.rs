//! Requests to a remote agent, in either binding, and the only code that holds its token.

use a2a::{
    JsonRpcId, JsonRpcRequest, Message, SVC_PARAM_EXTENSIONS, SVC_PARAM_VERSION, SendMessageResponse,
    TRANSPORT_PROTOCOL_JSONRPC, Task, methods,
};
use reqwest::header::HeaderValue;
use reqwest::{Client, RequestBuilder, StatusCode};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tiltyard_agents::RemoteSpec;
use tiltyard_import::read_strictly;
use tiltyard_input::Problem;
use tiltyard_wait::root_cause;
use tiltyard_web::Url;

use super::card::{Card, SEAT_EXTENSION};
use crate::secrets::Secrets;

const MOST_REPLY_BYTES: usize = 16 << 20;
/// A task's last message may be its answer. The rest is known already.
const HISTORY_LENGTH: u32 = 1;

pub struct Link {
    /// As the user gave it.
    pub url: Url,
    pub secrets: Secrets,
    client: Client,
    token: Option<String>,
}

pub struct Reply {
    pub status: StatusCode,
    url: Url,
    body: Vec<u8>,
}

impl Link {
    pub fn new(spec: &RemoteSpec) -> Result<Self, Problem> {
        spec.check_token()?;
        let (url, token) = (spec.url()?, spec.token());
        if let Some((variable, token)) = &token
            && HeaderValue::from_str(token).is_err()
        {
            let cause = "the token holds characters that cannot be sent";
            return Err(Problem::new(variable, cause, "copy it again, on one line"));
        }
        let token = token.map(|(_, token)| token);
        Ok(Self { client: tiltyard_web::client(&url)?, url, secrets: Secrets::only(token.clone()), token })
    }

    pub async fn get(&self, url: Url) -> Result<Reply, String> {
        self.exchange(self.client.get(url)).await
    }

    pub async fn send(&self, card: &Card, message: Message) -> Result<SendMessageResponse, String> {
        let params = json!({"message": message, "configuration": {"historyLength": HISTORY_LENGTH}});
        let by_rest = self.client.post(route(card, &["message:send"])).json(&params);
        self.call(card, methods::SEND_MESSAGE, params, by_rest).await
    }

    pub async fn task(&self, card: &Card, id: &str) -> Result<Task, String> {
        let mut url = route(card, &["tasks", id]);
        url.query_pairs_mut().append_pair("historyLength", &HISTORY_LENGTH.to_string());
        let params = json!({"id": id, "historyLength": HISTORY_LENGTH});
        self.call(card, methods::GET_TASK, params, self.client.get(url)).await
    }

    pub async fn cancel(&self, card: &Card, id: &str) -> Result<Task, String> {
        let by_rest = self.client.post(route(card, &["tasks", &format!("{id}:cancel")])).json(&json!({}));
        self.call(card, methods::CANCEL_TASK, json!({"id": id}), by_rest).await
    }

    async fn call<T: DeserializeOwned>(
        &self,
        card: &Card,
        method: &str,
        mut params: Value,
        by_rest: RequestBuilder,
    ) -> Result<T, String> {
        let is_rpc = card.binding == TRANSPORT_PROTOCOL_JSONRPC;
        if let Some(tenant) = &card.tenant {
            params["tenant"] = json!(tenant);
        }
        let call = JsonRpcRequest::new(JsonRpcId::Number(1), method, Some(params));
        let mut request = if is_rpc { self.client.post(card.url.clone()).json(&call) } else { by_rest };
        if card.calls_tools {
            request = request.header(SVC_PARAM_EXTENSIONS, SEAT_EXTENSION);
        }
        let (reply, what) = (self.exchange(request).await?, format!("an A2A 1.0 answer to {method}"));
        reply.read_at(if is_rpc { "/result" } else { "" }, &what)
    }

    async fn exchange(&self, request: RequestBuilder) -> Result<Reply, String> {
        let lost = |fault: reqwest::Error| {
            let what = if fault.is_connect() { "cannot connect to" } else { "lost the connection to" };
            format!("{what} {}: {}", self.url, root_cause(&fault))
        };
        let request = self.token.iter().fold(request, RequestBuilder::bearer_auth);
        let mut response = request.header(SVC_PARAM_VERSION, a2a::VERSION).send().await.map_err(lost)?;
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(lost)? {
            body.extend(chunk);
            if body.len() > MOST_REPLY_BYTES {
                return Err(format!("{} sent more than {} MiB at once", self.url, MOST_REPLY_BYTES >> 20));
            }
        }
        Ok(Reply { status: response.status(), url: response.url().clone(), body })
    }
}

impl Reply {
    pub fn read<T: DeserializeOwned>(&self, what: &str) -> Result<T, String> {
        self.read_at("", what)
    }

    /// Both bindings put a failure in `error`.
    fn read_at<T: DeserializeOwned>(&self, pointer: &str, what: &str) -> Result<T, String> {
        let (Self { status, url, body }, json) = (self, read_strictly(&self.body, 0));
        let error = json.as_ref().ok().map(|json| &json["error"]).filter(|error| !error.is_null());
        if !status.is_success() {
            let hint = match status.as_u16() {
                401 | 403 => {
                    format!(" (it needs a token, in {} or `api_key_env`)", RemoteSpec::TOKEN_VARIABLE)
                }
                300..=399 => " (redirects are not followed)".to_owned(),
                _ => String::new(),
            };
            let said =
                error.map_or_else(|| String::from_utf8_lossy(body).trim().to_owned(), Value::to_string);
            return Err(format!("{url} answered HTTP {status}{hint}: {said}"));
        } else if let Some(error) = error {
            return Err(format!("{url} answered with an error: {error}"));
        }
        let typed = |json: Value| {
            T::deserialize(json.pointer(pointer).unwrap_or(&Value::Null)).map_err(|fault| fault.to_string())
        };
        json.and_then(typed).map_err(|why| format!("what {url} sent is not {what}: {why}"))
    }
}

fn route(card: &Card, segments: &[&str]) -> Url {
    below(&card.url, card.tenant.as_deref().into_iter().chain(segments.iter().copied()))
}

/// Each segment is escaped, since the agent chooses some of them.
pub fn below<'a>(base: &Url, segments: impl IntoIterator<Item = &'a str>) -> Url {
    let mut url = base.clone();
    if let Ok(mut path) = url.path_segments_mut() {
        path.pop_if_empty().extend(segments);
    }
    url
}
