//! The connection to the client, which may hang up at any time.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::Body;
use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use serde_json::Value;
use tiltyard_web::CancelOnDrop;
use tokio::sync::{mpsc, oneshot};
use tokio::task::block_in_place;

use crate::Provider;
use crate::fault::Fault;

/// While a call is held back, a stream gets a comment this often, so that nothing on the way takes it for dead.
const PULSE_EVERY: Duration = Duration::from_secs(5);
const PULSE: &str = ": waiting\n\n";

pub struct Line {
    provider: Provider,
    /// Until the response has begun.
    head: Option<oneshot::Sender<Head>>,
    frames: mpsc::Sender<String>,
    hung_up: Arc<AtomicBool>,
    last_sent: Instant,
}

enum Head {
    Whole(Response),
    Stream(HeaderMap),
}

/// The server drops it when the client goes.
struct FarEnd {
    frames: mpsc::Receiver<String>,
    _hang_up: CancelOnDrop,
}

/// Also gives the response that the line will make.
pub fn open(provider: Provider) -> (Line, impl Future<Output = Result<Response, Fault>>) {
    let ((head, begun), (frames, sent)) = (oneshot::channel(), mpsc::channel(16));
    let hung_up = Arc::new(AtomicBool::new(false));
    let far = FarEnd { frames: sent, _hang_up: CancelOnDrop(Arc::clone(&hung_up)) };
    let response = async move {
        Ok(match begun.await.map_err(|_| Fault::unreadable("the proxy failed"))? {
            Head::Whole(response) => response,
            Head::Stream(headers) => {
                let next =
                    |mut far: FarEnd| async { Some((Ok::<_, Infallible>(far.frames.recv().await?), far)) };
                let body = Body::from_stream(stream::unfold(far, next));
                (headers, [(CONTENT_TYPE, "text/event-stream")], body).into_response()
            }
        })
    };
    (Line { provider, head: Some(head), frames, hung_up, last_sent: Instant::now() }, response)
}

impl Line {
    pub fn has_begun(&self) -> bool {
        self.head.is_none()
    }

    pub fn reply(&mut self, headers: HeaderMap, body: &Value) -> Result<(), Fault> {
        self.begin(Head::Whole((headers, Json(body)).into_response()))
    }

    pub fn refuse(&mut self, fault: Fault) {
        _ = self.begin(Head::Whole(fault.response(self.provider)));
    }

    pub fn begin_stream(&mut self, headers: HeaderMap) -> Result<(), Fault> {
        self.begin(Head::Stream(headers))
    }

    fn begin(&mut self, head: Head) -> Result<(), Fault> {
        self.head.take().map_or(Ok(()), |sender| sender.send(head).map_err(|_| Fault::hung_up()))
    }

    /// With nothing to send, it sends a pulse if one is due.
    pub async fn send(&mut self, mut frames: String) -> Result<(), Fault> {
        if frames.is_empty() {
            if self.last_sent.elapsed() < PULSE_EVERY {
                return Ok(());
            }
            frames.push_str(PULSE);
        }
        self.last_sent = Instant::now();
        self.frames.send(frames).await.map_err(|_| Fault::hung_up())
    }

    /// Drops the work when the client hangs up.
    pub async fn attend<T>(&self, work: impl Future<Output = Result<T, Fault>>) -> Result<T, Fault> {
        if self.hung_up.load(Ordering::Relaxed) {
            return Err(Fault::hung_up());
        }
        tokio::select! { biased; () = self.frames.closed() => Err(Fault::hung_up()), done = work => done }
    }

    /// Runs work that may wait for a person. It is told when the client hangs up.
    pub fn hold<T>(&self, work: impl FnOnce(&AtomicBool) -> T) -> T {
        let frames = self.frames.clone();
        let pulses = self.has_begun().then(|| {
            tokio::spawn(async move {
                loop {
                    tokio::time::sleep(PULSE_EVERY).await;
                    if frames.send(PULSE.to_owned()).await.is_err() {
                        break;
                    }
                }
            })
        });
        let done = block_in_place(|| work(&self.hung_up));
        pulses.inspect(|pulses| pulses.abort());
        done
    }
}
