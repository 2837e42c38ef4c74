//! Signing in. The cookie holds a random id, and never the token, since every port of a host gets its cookies.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{Request, State};
use axum::http::header::{COOKIE, SET_COOKIE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Redirect};
use parking_lot::Mutex;
use serde_json::json;
use tiltyard_web::{Rejection, blocking};

use crate::Console;
use crate::visit::{Answer, Fields, Visit, unavailable};

const LIFETIME: Duration = Duration::from_secs(12 * 60 * 60);
const MOST_FOR_A_TOKEN: usize = 20;
const WINDOW: Duration = Duration::from_secs(60);
const MOST_IN_A_WINDOW: u32 = 1200;

pub struct Sessions {
    cookie: String,
    /// By id, the token that opened it, and when.
    open: Mutex<HashMap<String, (String, Instant)>>,
    /// By person, when their window began, and their requests since.
    paces: Mutex<HashMap<String, (Instant, u32)>>,
}

impl Sessions {
    pub fn new(port: u16) -> Self {
        Self { cookie: format!("tiltyard_{port}"), open: Mutex::default(), paces: Mutex::default() }
    }

    /// The id of the request's session, and its token.
    pub fn of(&self, headers: &HeaderMap) -> Option<(String, String)> {
        let cookies = headers
            .get_all(COOKIE)
            .iter()
            .filter_map(|line| line.to_str().ok())
            .flat_map(|line| line.split(';'));
        let mut ids =
            cookies.filter_map(|cookie| cookie.trim().strip_prefix(&self.cookie)?.strip_prefix('='));
        ids.find_map(|id| {
            let open = self.open.lock();
            open.get(id)
                .filter(|(_, since)| since.elapsed() < LIFETIME)
                .map(|(token, _)| (id.to_owned(), token.clone()))
        })
    }

    /// Those with no valid token share the empty name.
    pub fn pace(&self, person: &str) -> Result<(), Rejection> {
        let mut paces = self.paces.lock();
        paces.retain(|_, (began, _)| began.elapsed() < WINDOW);
        let (_, count) = paces.entry(person.to_owned()).or_insert((Instant::now(), 0));
        *count = count.saturating_add(1);
        if *count <= MOST_IN_A_WINDOW {
            return Ok(());
        }
        let why = format!("that is over {MOST_IN_A_WINDOW} requests in a minute");
        Err(Rejection::new(StatusCode::TOO_MANY_REQUESTS, why, "wait a minute"))
    }

    fn begin(&self, token: &str) -> Result<String, Rejection> {
        let (id, mut open) = (tiltyard_live::random_hex::<24>()?, self.open.lock());
        let mut earlier =
            Vec::from_iter(open.values().filter(|(own, _)| own == token).map(|&(_, since)| since));
        earlier.sort();
        let oldest = earlier.first().filter(|_| earlier.len() >= MOST_FOR_A_TOKEN);
        open.retain(|_, (_, since)| since.elapsed() < LIFETIME && Some(&*since) != oldest);
        open.insert(id.clone(), (token.to_owned(), Instant::now()));
        Ok(format!("{}={id}; Path=/ui; HttpOnly; SameSite=Strict", self.cookie))
    }
}

pub async fn sign_in(State(console): State<Arc<Console>>, request: Request) -> Answer {
    let fields = Fields::of(request).await;
    blocking(move || {
        let fields = fields?;
        let (token, next) = (fields.text("token").trim(), fields.text("next"));
        if console.access.person(Some(token))?.is_none() {
            return form(&console, next, true);
        }
        let is_own =
            next.starts_with("/ui/") && next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
        Ok(([(SET_COOKIE, console.sessions.begin(token)?)], Redirect::to(if is_own { next } else { "/ui" }))
            .into_response())
    })
    .await
}

/// `next` is the page that was asked for.
pub fn form(console: &Console, next: &str, has_failed: bool) -> Answer {
    console.sessions.pace("")?;
    let view = json!({"title": "Sign in", "person": null, "next": next, "has_failed": has_failed});
    let page = console.templates.render("console/sign-in.html", &view).map_err(unavailable)?;
    Ok((StatusCode::UNAUTHORIZED, [("www-authenticate", "Bearer")], Html(page)).into_response())
}

pub fn sign_out(visit: &Visit) -> Answer {
    visit.console.sessions.open.lock().remove(&visit.session);
    Ok(Redirect::to("/ui").into_response())
}
