//! The receiver's own server. Nothing is asked of any host but the one that was registered.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use a2a::{AgentInterface, JsonRpcId, JsonRpcRequest, JsonRpcResponse, SendMessageResponse, methods};
use parking_lot::Mutex;
use percent_encoding::{CONTROLS, utf8_percent_encode};
use reqwest::{Client, RequestBuilder};
use serde_json::Value;
use tiltyard_import::read_strictly;
use tiltyard_input::{Flaw, typed};
use tiltyard_live::Endpoint;
use tiltyard_web::{TRACE_HEADER, Url, client, root_cause};

use crate::MOST_BYTES;
use crate::content::Answer;
use crate::fault::described;

pub const CARD_PATH: &str = ".well-known/agent-card.json";
const CARD_LIFETIME: Duration = Duration::from_secs(60);
const CARD_TIMEOUT: Duration = Duration::from_secs(10);

/// Why an agent gave no answer that can be passed on.
pub struct Failure {
    /// Follows the agent's name. It is in our own words, so the sender may be told.
    pub cause: String,
    /// It may quote the agent, so it is only recorded.
    pub detail: String,
    /// The agent may be at work on the request even so.
    pub is_unsettled: bool,
}

impl Failure {
    pub fn new(cause: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { cause: cause.into(), detail: detail.into(), is_unsettled: false }
    }
}

pub struct Peer {
    /// As the agent gave it. None of it has been checked.
    pub card: Value,
    client: Client,
    url: Url,
    tenant: Option<String>,
    credential: Option<String>,
    found: Instant,
}

/// The cards that were fetched lately.
#[derive(Default)]
pub struct Directory(Mutex<HashMap<Endpoint, Arc<Peer>>>);

impl Directory {
    pub async fn find(&self, endpoint: &Endpoint, timeout: Duration) -> Result<Arc<Peer>, Failure> {
        if let Some(known) = self.0.lock().get(endpoint).filter(|known| known.found.elapsed() < CARD_LIFETIME)
        {
            return Ok(Arc::clone(known));
        }
        let peer = Arc::new(Peer::discover(endpoint, timeout.min(CARD_TIMEOUT)).await?);
        self.0.lock().insert(endpoint.clone(), Arc::clone(&peer));
        Ok(peer)
    }

    pub fn forget(&self, endpoint: &Endpoint) {
        self.0.lock().remove(endpoint);
    }
}

impl Peer {
    async fn discover(endpoint: &Endpoint, timeout: Duration) -> Result<Self, Failure> {
        let unreachable = |detail: String| Failure::new("cannot be reached", detail);
        let address = format!("{}/{CARD_PATH}", endpoint.url.trim_end_matches('/'));
        let mut url = Url::parse(&address).map_err(|fault| unreachable(fault.to_string()))?;
        let client = client(&url).map_err(|problem| unreachable(problem.cause))?;
        let card = fetch(client.get(url.clone()), endpoint.token.as_deref(), timeout).await?;

        let offered = card["supportedInterfaces"].as_array().into_iter().flatten();
        let mut interfaces = offered.filter_map(|interface| typed::<AgentInterface>(interface).ok());
        let fitting = interfaces.find(|interface| {
            interface.protocol_binding == a2a::TRANSPORT_PROTOCOL_JSONRPC
                && interface.protocol_version.starts_with("1.")
        });
        let (named, tenant) = fitting
            .and_then(|interface| Some((url.join(&interface.url).ok()?, interface.tenant)))
            .ok_or_else(|| Failure::new("has no card that offers A2A 1.0 over JSON-RPC", address))?;
        // A card must not send the credential, or anyone's message, to another host.
        url.set_path(named.path());
        Ok(Self { card, client, url, tenant, credential: endpoint.token.clone(), found: Instant::now() })
    }

    pub async fn ask(
        &self,
        (sender, job): (&str, &str),
        method: &str,
        mut params: Value,
        timeout: Duration,
    ) -> Result<Answer, Failure> {
        if let Some(tenant) = &self.tenant {
            params["tenant"] = tenant.as_str().into();
        }
        let request = (self.client.post(self.url.clone()))
            .header("tiltyard-sender", utf8_percent_encode(sender, CONTROLS).to_string())
            .header(TRACE_HEADER, job)
            .json(&JsonRpcRequest::new(JsonRpcId::Number(1), method, Some(params)));
        let reply = fetch(request, self.credential.as_deref(), timeout).await?;
        read_answer(method, &reply)
            .map_err(|flaw| Failure::new("answered with what is not A2A 1.0", described(flaw)))
    }
}

fn read_answer(method: &str, reply: &Value) -> Result<Answer, Flaw> {
    let JsonRpcResponse { result, error, .. } = typed(reply)?;
    Ok(match (error, result.unwrap_or_default()) {
        (Some(error), _) => Answer::Error { code: error.code, message: error.message },
        (None, result) if method == methods::SEND_MESSAGE => match typed(&result)? {
            SendMessageResponse::Task(task) => Answer::Task(task.into()),
            SendMessageResponse::Message(message) => Answer::Message(message.into()),
        },
        (None, task) => Answer::Task(typed(&task)?),
    })
}

async fn fetch(
    request: RequestBuilder,
    credential: Option<&str>,
    timeout: Duration,
) -> Result<Value, Failure> {
    let lost = |fault: reqwest::Error| {
        let is_unsettled = fault.is_timeout() && !fault.is_connect();
        let cause = if fault.is_connect() {
            "cannot be reached".to_owned()
        } else if fault.is_timeout() {
            format!("did not answer within {} s", timeout.as_secs_f64())
        } else {
            "broke off".to_owned()
        };
        Failure { cause, detail: root_cause(&fault), is_unsettled }
    };
    let request = credential.into_iter().fold(request, RequestBuilder::bearer_auth);
    let mut response =
        request.header(a2a::SVC_PARAM_VERSION, a2a::VERSION).timeout(timeout).send().await.map_err(lost)?;
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(lost)? {
        bytes.extend(chunk);
        if bytes.len() > MOST_BYTES {
            return Err(Failure::new(format!("answered with more than {} MiB", MOST_BYTES >> 20), ""));
        }
    }
    let status = response.status();
    let read = read_strictly(&bytes, 0).map(|json| without(credential, json));
    match read {
        Ok(json) if status.is_success() || json.get("jsonrpc").is_some() => Ok(json),
        Err(_) if status.is_success() => Err(Failure::new("answered with what is not plain JSON", "")),
        _ => Err(Failure::new(format!("answered with the HTTP status {}", status.as_u16()), "")),
    }
}

/// An agent that repeats its credential must not hand it to the sender, or to the ledger.
fn without(credential: Option<&str>, json: Value) -> Value {
    let Some(credential) = credential else { return json };
    serde_json::from_str(&json.to_string().replace(credential, "[credential]")).unwrap_or_default()
}
