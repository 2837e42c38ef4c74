//! Doing a request's work once, however often it is sent.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_input::typed;
use tiltyard_live::{Caller, Opening, Session};
use tiltyard_web::{CancelOnDrop, Rejection, blocking};
use utoipa::IntoParams;

use crate::Api;
use crate::load::Slot;
use crate::request::{Anyone, Named, check_name};

const TOPIC: &str = "replies";
const KEPT_FOR: Duration = Duration::from_hours(24);

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
#[expect(dead_code, reason = "it only describes the header")]
pub struct RetryKey {
    /// A retry with the same key and body gets the first reply, and nothing is done twice.
    #[param(rename = "Idempotency-Key", min_length = 1, max_length = 200, nullable = false)]
    key: Option<String>,
}

/// A request that adds to one of the caller's traces.
pub struct OnTrace {
    pub caller: Caller,
    api: Arc<Api>,
    headers: HeaderMap,
    name: String,
    placing: Placing,
    key: Option<String>,
    _slot: Slot,
}

/// How a request finds its trace while its agent serves another's.
#[derive(Clone, Copy)]
pub enum Placing {
    /// It is part of the job that is being served.
    Now,
    /// It follows from an earlier request under the same name, if there was one.
    Following,
    /// It may have happened long ago, so what is being served says nothing of it.
    Late,
}

/// What a request's work has to hand.
pub struct Work {
    request: OnTrace,
    pub session: Arc<Session>,
    /// Set once the client has gone.
    pub cancelled: Arc<AtomicBool>,
}

pub enum Done<T> {
    Kept(T),
    /// Its client went away and nothing was let through, so a retry is to be decided afresh.
    Void(T),
}

/// The keys whose requests are under way, and the replies whose events are not on disk yet.
#[derive(Default)]
pub struct Retries(Mutex<HashMap<String, Arc<Mutex<Option<Unsaved>>>>>);

type Unsaved = (Arc<Session>, First);

#[derive(Clone, Serialize, Deserialize)]
struct First {
    request: [u8; 32],
    reply: Value,
}

impl FromRequestParts<Arc<Api>> for OnTrace {
    type Rejection = Rejection;

    async fn from_request_parts(parts: &mut Parts, api: &Arc<Api>) -> Result<Self, Rejection> {
        let Anyone(caller) = Anyone::from_request_parts(parts, api).await?;
        let Named(name) = Named::from_request_parts(parts, api).await?;
        let opening = Opening::of(&caller, &name);
        let key = parts.headers.get("idempotency-key").map(|key| String::from_utf8_lossy(key.as_bytes()));
        if let Some(key) = &key {
            check_name(key).map_err(|flaw| flaw.within("Idempotency-Key"))?;
        }
        Ok(Self {
            _slot: api.load.admit(&caller)?,
            caller,
            api: Arc::clone(api),
            headers: parts.headers.clone(),
            name,
            placing: Placing::Now,
            key: key.map(|key| json!([opening.key, key]).to_string()),
        })
    }
}

impl OnTrace {
    pub fn placed(self, placing: Placing) -> Self {
        Self { placing, ..self }
    }

    fn session(&self) -> Result<Arc<Session>, Rejection> {
        let (gateway, Self { caller, name, placing, .. }) = (&self.api.access.gateway, self);
        let earlier = if let Placing::Now = placing { None } else { gateway.job_so_far(caller, name)? };
        let job = match (earlier, placing) {
            (Some(job), _) => job,
            (None, Placing::Late) => gateway.own_job(caller, name),
            (None, _) => gateway.job_for(caller, Some(name))?,
        };
        Ok(gateway.enter(&job, caller)?)
    }

    /// What tells a retry from another request.
    pub fn digest(&self, body: &impl Serialize) -> [u8; 32] {
        self.key.as_ref().map(|_| self.api.key.digest(TOPIC, &json!(body).to_string())).unwrap_or_default()
    }

    /// Gives the trace's id and what the work gave, once all that it recorded is on disk.
    pub async fn once<T: Serialize + DeserializeOwned + Send + 'static>(
        self,
        digest: [u8; 32],
        task: impl FnOnce(&Work) -> Result<Done<T>, Rejection> + Send + 'static,
    ) -> Result<(String, T), Rejection> {
        // The server drops this future when the client hangs up.
        let hang_up = CancelOnDrop(Arc::default());
        let cancelled = Arc::clone(&hang_up.0);
        blocking(move || {
            let work = Work { session: self.session()?, request: self, cancelled };
            let reply = match &work.request.key {
                Some(key) => {
                    work.request.api.retries.alone(key, |unsaved| work.keyed(key, digest, unsaved, task))?
                }
                None => {
                    let (Done::Kept(reply) | Done::Void(reply)) = task(&work)?;
                    work.session.commit().map(|()| reply)?
                }
            };
            Ok((work.session.id().to_string(), reply))
        })
        .await
    }
}

impl Work {
    /// A token may end while its call waits.
    pub fn check_token(&self) -> Result<(), Rejection> {
        self.request.api.access.caller(&self.request.headers).map(drop)
    }

    /// A reply is noted only once its events are on disk, so that no retry is told of events that a crash lost.
    fn keyed<T: Serialize + DeserializeOwned>(
        &self,
        key: &str,
        request: [u8; 32],
        unsaved: &mut Option<Unsaved>,
        task: impl FnOnce(&Self) -> Result<Done<T>, Rejection>,
    ) -> Result<T, Rejection> {
        let state = self.request.api.state();
        // A trace that was read back from disk has lost what was unsaved.
        unsaved.take_if(|(session, _)| !session.shares_trace_with(&self.session));
        let first = match (&*unsaved, state.noted::<First>(TOPIC, key)?) {
            (Some((_, first)), _) => first.clone(),
            (None, Some(first)) => first,
            (None, None) => match task(self)? {
                Done::Void(reply) => return Ok(reply),
                Done::Kept(reply) => {
                    let first = First { request, reply: json!(reply) };
                    *unsaved = Some((Arc::clone(&self.session), first.clone()));
                    first
                }
            },
        };
        if first.request != request {
            let message = "this Idempotency-Key was used for another request";
            return Err(Rejection::new(StatusCode::CONFLICT, message, "give each request a key of its own"));
        }
        if unsaved.is_some() {
            self.session.commit()?;
            state.note(TOPIC, key, &first, Some(KEPT_FOR))?;
            *unsaved = None;
        }
        Ok(typed(&first.reply)?)
    }
}

impl Retries {
    /// A retry that overtakes its first attempt waits for it.
    fn alone<T>(&self, key: &str, work: impl FnOnce(&mut Option<Unsaved>) -> T) -> T {
        let slot = Arc::clone(self.0.lock().entry(key.to_owned()).or_default());
        let done = work(&mut slot.lock());
        drop(slot);
        self.0.lock().retain(|_, slot| Arc::strong_count(slot) > 1 || slot.lock().is_some());
        done
    }
}
