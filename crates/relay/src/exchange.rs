//! One guarded request, from the client's asking to its answer.

use std::sync::Arc;
use std::time::Instant;

use axum::http::{HeaderMap, HeaderValue};
use reqwest::Response;
use serde_json::{Value, json};
use tiltyard_trace::{Call, Turn};
use tiltyard_web::TRACE_ID_HEADER;
use tokio::task::block_in_place;

use crate::Relay;
use crate::apis::Api;
use crate::conversation::{Conversation, Delivery, Detour, Sender};
use crate::fault::Fault;
use crate::json::{add_up, set, text};
use crate::line::Line;
use crate::request::Request;
use crate::ruling::{Ruled, rule};
use crate::sse::Splitter;
use crate::streams::{DONE, Stream};
use crate::upstream::{Target, next_chunk, parse, read_whole};

struct Exchange<'a> {
    conversation: Conversation<'a>,
    request: Request,
    target: Target,
    line: Line,
    stream: Option<Box<dyn Stream>>,
    /// Of the upstream's latest reply.
    headers: HeaderMap,
    /// The text that the stream has given the client.
    streamed: String,
    /// The ids of the calls that were cleared, and that the client does not have yet.
    undelivered: Vec<String>,
}

pub async fn run(
    relay: Arc<Relay>,
    api: &'static dyn Api,
    sender: Sender,
    body: Value,
    target: Target,
    mut line: Line,
) {
    let opened = block_in_place(|| {
        let mut request = Request::read(api, body)?;
        Ok((Conversation::open(&relay, sender, &mut request)?, request))
    });
    let (conversation, request) = match opened {
        Ok(opened) => opened,
        Err(fault) => return line.refuse(fault),
    };
    let mut exchange = Exchange {
        stream: request.is_streamed.then(|| api.stream()),
        conversation,
        request,
        target,
        line,
        headers: HeaderMap::new(),
        streamed: String::new(),
        undelivered: Vec::new(),
    };
    if let Err(fault) = exchange.converse(relay.settings.reasks).await {
        exchange.give_up(fault).await;
    }
}

impl Exchange<'_> {
    /// Asks until the model makes a call that may run, or none, or has been asked often enough.
    async fn converse(&mut self, mut reasks: u8) -> Result<(), Fault> {
        let (api, mut hidden, mut spent) = (self.request.api, Vec::new(), Value::Null);
        loop {
            let began = Instant::now();
            let reply = self.ask(&hidden).await?;
            let mut ruled = self.line.hold(|cancelled| {
                self.conversation.check_token()?;
                rule(&self.request, self.conversation.session(), reply, began.elapsed(), cancelled)
            })?;
            self.undelivered = ruled.cleared.iter().map(|call| call.id.clone()).collect();
            // It may have waited long for a person.
            block_in_place(|| self.conversation.check_token())?;
            if let Some(usage) = ruled.reply.get_mut("usage") {
                add_up(usage, &spent);
                spent = usage.clone();
            }
            let is_stopped = ruled.cleared.is_empty() && !ruled.refusals.is_empty();
            // A reply that ran out of room would do so again.
            if !is_stopped || reasks == 0 || api.is_cut_short(&ruled.reply) {
                return self.deliver(ruled, hidden, is_stopped).await;
            }
            hidden.append(&mut ruled.said);
            let end = hidden.len();
            api.insert_results(&mut hidden, end, ruled.refusals, &ruled.order);
            // The upstream would answer the same key with the same reply.
            self.target.headers.remove("idempotency-key");
            reasks -= 1;
        }
    }

    /// Gives the model's whole reply. If it is streamed, the client has its text by then.
    async fn ask(&mut self, hidden: &[Value]) -> Result<Value, Fault> {
        let response = self.line.attend(self.target.send(Some(&self.request.followed_by(hidden)))).await?;
        self.headers = self.target.reply_headers(&response);
        if let Ok(trace) = HeaderValue::from_str(&self.conversation.session().id().to_string()) {
            self.headers.insert(TRACE_ID_HEADER, trace);
        }
        if self.stream.is_none() {
            return self.line.attend(read_whole(response)).await;
        }
        self.line.begin_stream(self.headers.clone())?;
        self.pump(response).await
    }

    async fn pump(&mut self, mut response: Response) -> Result<Value, Fault> {
        let cut_off = || Fault::upstream("the upstream's stream ended before its reply did");
        let (stream, mut splitter) = (self.stream.as_mut().ok_or_else(cut_off)?, Splitter::default());
        loop {
            let chunk = self.line.attend(next_chunk(&mut response)).await?;
            let events = match &chunk {
                Some(chunk) => splitter.feed(chunk)?,
                None => splitter.finish(),
            };
            let mut frames = String::new();
            let taken = events.iter().try_for_each(|data| {
                if stream.has_ended() {
                    return Ok(());
                }
                let event = if data == DONE.as_bytes() { DONE.into() } else { parse(data)? };
                if let Some(event) = stream.take(event)? {
                    self.streamed.push_str(stream.text_in(&event));
                    frames.push_str(&stream.frame(&event));
                }
                Ok::<(), Fault>(())
            });
            self.line.send(frames).await?;
            if chunk.is_none() {
                // Half an event is no event.
                return taken.ok().and_then(|()| stream.whole()).ok_or_else(cut_off);
            }
            taken?;
            if stream.has_ended() {
                return stream.whole().ok_or_else(cut_off);
            }
        }
    }

    /// Hands the last reply over, once the trace knows what the client will have and what the model has said.
    async fn deliver(&mut self, ruled: Ruled, mut said: Vec<Value>, is_stopped: bool) -> Result<(), Fault> {
        let Ruled { mut reply, text: mut words, cleared, said: last, order, refusals, reasons } = ruled;
        let (api, upstream_id) = (self.request.api, text(&reply, "id").to_owned());
        let is_rewritten = !said.is_empty() || !refusals.is_empty();
        said.extend(last);
        let notice = is_stopped.then(|| notice(&reasons));
        if let Some(notice) = &notice {
            api.end_with(&mut reply, notice);
            words.push_str(notice);
        }
        if let Some(asked) = self.conversation.previous_response() {
            set(&mut reply, "previous_response_id", asked);
        }
        let frames = self.stream.as_mut().map(|stream| {
            let events = stream.close(&mut reply, notice.as_deref());
            words =
                self.streamed.clone() + &events.iter().map(|event| stream.text_in(event)).collect::<String>();
            events.iter().map(|event| stream.frame(event)).collect::<String>()
        });
        let ending = notice.map(|notice| json!({"role": "assistant", "content": notice}));
        let detour =
            is_rewritten.then(|| Detour { api: api.layout().name.to_owned(), said, refusals, order, ending });
        let turn =
            Turn { text: words, calls: cleared.into_iter().map(Call::Whole).collect(), ..Turn::default() };
        block_in_place(|| {
            self.conversation.remember(&self.request, Delivery { turn, detour, reply: &reply, upstream_id })
        })?;
        match frames {
            Some(frames) => self.line.send(frames).await,
            None => self.line.reply(self.headers.clone(), &reply),
        }
    }

    async fn give_up(mut self, fault: Fault) {
        block_in_place(|| self.conversation.give_up(&self.undelivered));
        let (fault, provider) = (fault.hiding(&self.target.upstream.secrets), self.target.upstream.provider);
        match self.stream.filter(|_| self.line.has_begun()) {
            Some(mut stream) => {
                let frames =
                    stream.fail(fault.body(provider)).iter().map(|event| stream.frame(event)).collect();
                _ = self.line.send(frames).await;
            }
            None => self.line.refuse(fault),
        }
    }
}

/// What the agent's user reads when the model has nothing left but calls that were stopped.
fn notice(reasons: &[(String, String)]) -> String {
    let line = |(tool, why): &(String, String)| {
        format!("Tiltyard stopped the model's call to `{tool}`. {}", why.trim())
    };
    reasons.iter().map(line).collect::<Vec<_>>().join("\n")
}
