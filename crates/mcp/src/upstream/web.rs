//! Streamable HTTP towards a server.

use std::error::Error;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, LazyLock, OnceLock, Weak};
use std::time::Duration;

use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode};
use reqwest::{RequestBuilder, Response};
use tiltyard_import::MESSAGE_LIMIT;
use tiltyard_input::Problem;
use tiltyard_web::Url;
use tokio::runtime::Runtime;
use tokio::sync::watch;
use tokio::task::AbortHandle;

use super::events::Events;
use super::link::Link;
use crate::headers::{self, METHOD, Mirrored, NAME, PROTOCOL_VERSION, SESSION};
use crate::wire::{Message, Request, VERSION, meta};

const EVENT_STREAM: &str = "text/event-stream";
/// For a message that needs no work of the server.
const BRIEFLY: Duration = Duration::from_secs(10);

/// Started only once a server is reached by URL, so that the stdio path has no threads but its own.
static RUNTIME: LazyLock<Result<Runtime, Problem>> = LazyLock::new(tiltyard_web::runtime);

pub struct Web {
    runtime: &'static Runtime,
    client: reqwest::Client,
    url: Url,
    headers: HeaderMap,
    session: OnceLock<HeaderValue>,
    /// As agreed by `initialize`.
    version: OnceLock<String>,
    closed: watch::Sender<bool>,
}

impl Web {
    pub fn new(url: &Url, headers: &HeaderMap) -> Result<Self, String> {
        let runtime = RUNTIME.as_ref().map_err(|problem| problem.cause.clone())?;
        let client = tiltyard_web::client(url).map_err(|problem| problem.cause)?;
        let (session, version, closed) = Default::default();
        Ok(Self { runtime, client, url: url.clone(), headers: headers.clone(), session, version, closed })
    }

    /// Gives a handle where closing the exchange is how to cancel the request.
    pub fn request(
        self: &Arc<Self>,
        link: Weak<Link>,
        id: u64,
        request: Request,
        mirrored: &[Mirrored],
    ) -> Option<AbortHandle> {
        let mut post = self.begin(Method::POST);
        let modern = meta(&request.params, VERSION).and_then(|version| version.as_str());
        if let Some(version) = modern {
            let name = headers::name_of(&request.method, &request.params).map(|name| (NAME, name));
            let mirrored = mirrored.iter().filter_map(|(name, text)| Some((&**name, text.as_deref()?)));
            let standard = [(PROTOCOL_VERSION, version), (METHOD, &*request.method)].into_iter().chain(name);
            post = standard
                .chain(mirrored)
                .fold(post, |post, (name, text)| post.header(name, headers::encode(text)));
        }
        let is_modern = modern.is_some();
        let (web, post) = (Arc::clone(self), post.json(&Message::Request(request)));
        let exchange = self.spawn(async move {
            let (why, may_have_run) = web.exchange(&link, id, post).await;
            link.upgrade().inspect(|link| link.fail(id, &why, may_have_run));
        });
        is_modern.then_some(exchange)
    }

    /// Gives why there is no answer, in case there is none, and whether the request may have run.
    async fn exchange(&self, link: &Weak<Link>, id: u64, post: RequestBuilder) -> (String, bool) {
        let mut response = match post.send().await {
            Ok(response) => response,
            Err(fault) => {
                let may_have_run = !fault.is_connect() && !fault.is_builder();
                return (format!("cannot be reached: {}", cause(fault)), may_have_run);
            }
        };
        let status = response.status();
        if status == StatusCode::NOT_FOUND && self.session.get().is_some() {
            let why = "has ended its session; the next request opens a new one";
            link.upgrade().inspect(|link| link.break_off(why.into(), Some(id)));
            return (why.to_owned(), false);
        }
        if let Some(session) = response.headers().get(SESSION).filter(|_| status.is_success()) {
            _ = self.session.set(session.clone());
        }
        if has_type(&response, EVENT_STREAM) {
            return (self.follow(link, Some(id), response).await, true);
        }
        let is_refused = matches!(status, StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN);
        if has_type(&response, "application/json") && !is_refused {
            let mut body = Vec::new();
            while let (true, Ok(Some(chunk))) = (body.len() <= MESSAGE_LIMIT, response.chunk().await) {
                body.extend(chunk);
            }
            if status.is_success() || Message::read(&body).is_ok() {
                link.upgrade().inspect(|link| link.hear(&body, Some(id)));
            }
        }
        let advice = if is_refused { "check its credentials" } else { "check its address" };
        (format!("answered HTTP {status} with no MCP reply; {advice}"), !status.is_client_error())
    }

    /// Reads a stream of events to its end, and gives how it ended. A legacy server may break off a
    /// request's stream on purpose, to be asked for the rest.
    async fn follow(&self, link: &Weak<Link>, within: Option<u64>, mut response: Response) -> String {
        let mut events = Events::default();
        loop {
            while let Ok(Some(chunk)) = response.chunk().await {
                let (Some(link), Some(messages)) = (link.upgrade(), events.feed(&chunk)) else {
                    return format!("sent a message larger than {} MiB", MESSAGE_LIMIT >> 20);
                };
                messages.iter().for_each(|message| link.hear(message, within));
            }
            let is_wanted = link.upgrade().is_some_and(|link| {
                within.is_none_or(|id| {
                    link.awaits(id) && events.last_id.is_some() && self.session.get().is_some()
                })
            });
            if is_wanted {
                tokio::time::sleep(events.retry()).await;
                events.restart();
                if let Some(resumed) = self.stream(events.last_id.as_deref()).await {
                    response = resumed;
                    continue;
                }
            }
            return "closed the connection before it answered".to_owned();
        }
    }

    async fn stream(&self, after: Option<&str>) -> Option<Response> {
        let get = after.into_iter().fold(self.begin(Method::GET), |get, id| get.header("last-event-id", id));
        get.send()
            .await
            .ok()
            .filter(|response| response.status().is_success() && has_type(response, EVENT_STREAM))
    }

    /// The receiver ends once the server has taken the message.
    pub fn post(&self, message: &Message) -> Receiver<()> {
        self.send_briefly(self.begin(Method::POST).json(message))
    }

    /// Also opens the stream for what belongs to no request.
    pub fn confirm(self: &Arc<Self>, link: Weak<Link>, version: &str, initialized: &Message) {
        _ = self.version.set(version.to_owned());
        _ = self.post(initialized).recv();
        let (web, (opening, opened)) = (Arc::clone(self), channel::<()>());
        self.spawn(async move {
            let stream = web.stream(None).await;
            drop(opening);
            if let Some(stream) = stream {
                web.follow(&link, None, stream).await;
            }
        });
        // Some servers send no headers until they have something to say.
        _ = opened.recv_timeout(Duration::from_millis(250));
    }

    pub fn close(&self, end_session: bool) {
        self.closed.send_replace(true);
        if end_session && self.session.get().is_some() {
            _ = self.send_briefly(self.begin(Method::DELETE)).recv_timeout(Duration::from_secs(1));
        }
    }

    fn begin(&self, method: Method) -> RequestBuilder {
        let mut headers = self.headers.clone();
        headers.insert(ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
        self.session.get().map(|session| headers.insert(SESSION, session.clone()));
        let request = self.client.request(method, self.url.clone()).headers(headers);
        self.version
            .get()
            .into_iter()
            .fold(request, |request, version| request.header(PROTOCOL_VERSION, version))
    }

    fn send_briefly(&self, request: RequestBuilder) -> Receiver<()> {
        let (sending, sent) = channel();
        self.runtime.spawn(async move {
            _ = request.timeout(BRIEFLY).send().await;
            drop(sending);
        });
        sent
    }

    /// The work ends with the connection.
    fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) -> AbortHandle {
        let mut closed = self.closed.subscribe();
        let work = async move {
            tokio::select! { () = work => {}, _ = closed.wait_for(|closed| *closed) => {} }
        };
        self.runtime.spawn(work).abort_handle()
    }
}

fn has_type(response: &Response, wanted: &str) -> bool {
    let given = response.headers().get(CONTENT_TYPE).and_then(|given| given.to_str().ok()?.split(';').next());
    given.is_some_and(|given| given.trim().eq_ignore_ascii_case(wanted))
}

/// Without the URL, which may hold a key.
fn cause(fault: reqwest::Error) -> String {
    let fault = fault.without_url();
    let causes = std::iter::successors(Some(&fault as &dyn Error), |&fault| fault.source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}
