//! One request: who makes it, whether they may, and what they sent.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use axum::extract::{Path, Request, State};
use axum::http::{HeaderMap, Method, StatusCode};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get, post};
use serde_json::{Value, json};
use tiltyard_input::Problem;
use tiltyard_live::{ApprovalStatus, Office, Person, Sight};
use tiltyard_runs::{Store, merge};
use tiltyard_web::{Access, Need, Rejection, bad_request, blocking};
use url::form_urlencoded;

use crate::assets::PART;
use crate::{Console, sessions};

const MOST_FORM_BYTES: usize = 1 << 20;

pub type Answer = Result<Response, Rejection>;
type Handler = fn(&Visit) -> Answer;

pub struct Visit<'a> {
    pub console: &'a Arc<Console>,
    pub person: Person,
    pub sight: Sight,
    pub store: Store,
    /// The name or id in the path, if it has one.
    pub id: String,
    pub fields: Fields,
    /// Empty unless they signed in.
    pub session: String,
    path: String,
}

/// Those of a form that was posted, or else of the query.
pub struct Fields(BTreeMap<String, String>);

pub fn show(need: Need, handler: Handler) -> MethodRouter<Arc<Console>> {
    get(move |State(console), id, request| receive(console, need, handler, id, request))
}

pub fn act(need: Need, handler: Handler) -> MethodRouter<Arc<Console>> {
    post(move |State(console), id, request| receive(console, need, handler, id, request))
}

async fn receive(
    console: Arc<Console>,
    need: Need,
    handler: Handler,
    id: Option<Path<String>>,
    request: Request,
) -> Answer {
    let (method, uri, headers) = (request.method().clone(), request.uri().clone(), request.headers().clone());
    let fields = Fields::of(request).await;
    blocking(move || {
        let Some((person, session)) = identify(&console, &headers)? else {
            let next =
                uri.path_and_query().filter(|_| method == Method::GET).map_or("", |asked| asked.as_str());
            return sessions::form(&console, next, false);
        };
        console.sessions.pace(&person.name)?;
        // What is on disk can be read even while nothing more can be written.
        _ = console.access.gateway.commit();
        let visit = Visit {
            console: &console,
            sight: console.state().sight(&person)?,
            person,
            id: id.map(|id| id.0).unwrap_or_default(),
            fields: fields?,
            session,
            path: uri.path().to_owned(),
            store: console.take_store()?,
        };
        // A browser adds a cookie to another site's request, and never a token.
        let needs_proof = method == Method::POST && Access::token(&headers).is_none();
        let answer = visit.answer(need, needs_proof, handler)?;
        // A store that has failed may have lost its connection.
        if !answer.status().is_server_error() {
            console.put_back(visit.store);
        }
        Ok(answer)
    })
    .await
}

fn identify(console: &Console, headers: &HeaderMap) -> Result<Option<(Person, String)>, Rejection> {
    let given = Access::token(headers);
    let (session, token) = console.sessions.of(headers).filter(|_| given.is_none()).unzip();
    Ok(console.access.person(given.or(token.as_deref()))?.map(|person| (person, session.unwrap_or_default())))
}

impl Visit<'_> {
    /// A refusal is a page too.
    fn answer(&self, need: Need, needs_proof: bool, handler: Handler) -> Answer {
        let checked =
            need.check(&self.person).and_then(|()| if needs_proof { self.check_proof() } else { Ok(()) });
        checked.and_then(|()| handler(self)).or_else(|Rejection { status, message, fix }| {
            let view = json!({"title": status.canonical_reason(), "message": message, "fix": fix});
            self.page("error", view).map(|page| (status, page).into_response())
        })
    }

    pub fn office(&self) -> Office<'_> {
        self.console.state().office(&self.person.name)
    }

    /// `view` holds its `title`.
    pub fn page(&self, template: &str, view: Value) -> Answer {
        self.page_around("", template, view)
    }

    /// The same, with a part of the report in it.
    pub fn page_around(&self, part: &str, template: &str, mut view: Value) -> Answer {
        let approvals = self.console.state().approvals()?;
        let waiting = approvals
            .iter()
            .filter(|it| it.status == ApprovalStatus::Pending && self.sight.covers(&it.agent))
            .count();
        let may = |need: Need| need.check(&self.person).is_ok();
        let shared = json!({
            "person": self.person, "path": self.path, "query": self.fields.0, "proof": self.proof(), "waiting": waiting,
            "is_signed_in": !self.session.is_empty(),
            "may": {"see_all": may(Need::VIEWER), "approve": may(Need::APPROVER), "administer": may(Need::ADMIN)},
        });
        merge(&mut view, shared);
        let page =
            self.console.templates.render(&format!("console/{template}.html"), &view).map_err(unavailable)?;
        Ok(Html(page.replacen(PART, part, 1)).into_response())
    }

    /// The same page and filters, from another place in the list.
    pub fn link_from(&self, place: impl ToString) -> String {
        let others = self.fields.0.iter().filter(|(name, value)| *name != "from" && !value.is_empty());
        let mut query = form_urlencoded::Serializer::new(String::new());
        format!("?{}", query.extend_pairs(others).append_pair("from", &place.to_string()).finish())
    }

    /// What each form carries, to show that it came from a page of this session.
    fn proof(&self) -> String {
        hex::encode(self.console.state().digest("form", &self.session))
    }

    fn check_proof(&self) -> Result<(), Rejection> {
        // Comparing keyed digests gives away nothing by how long it takes.
        let digest = |proof: &str| self.console.state().digest("proof", proof);
        let refusal = || {
            Rejection::new(
                StatusCode::FORBIDDEN,
                "this form did not come from the console",
                "load the page again",
            )
        };
        (digest(self.fields.text("proof")) == digest(&self.proof())).then_some(()).ok_or_else(refusal)
    }
}

impl Fields {
    pub async fn of(request: Request) -> Result<Self, Rejection> {
        let (parts, body) = request.into_parts();
        let encoded = match parts.method {
            Method::POST => tiltyard_web::read_up_to(MOST_FORM_BYTES, &parts.headers, body).await?,
            _ => parts.uri.query().unwrap_or_default().to_owned().into(),
        };
        Ok(Self(form_urlencoded::parse(&encoded).into_owned().collect()))
    }

    /// Empty when it is missing.
    pub fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    /// `None` when it is missing or empty.
    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Rejection> {
        let given = Some(self.text(name).trim()).filter(|text| !text.is_empty());
        given
            .map(str::parse)
            .transpose()
            .map_err(|_| bad_request(format!("`{name}` is no whole number in its range"), "correct it"))
    }
}

pub fn go_to(path: impl AsRef<str>) -> Answer {
    Ok(Redirect::to(path.as_ref()).into_response())
}

/// For what is wrong with the request, and not with the server.
pub fn refused(problem: impl Into<Problem>) -> Rejection {
    let Problem { cause, fix, .. } = problem.into();
    Rejection::new(StatusCode::CONFLICT, cause, fix)
}

pub fn unavailable(fault: impl Display) -> Rejection {
    Rejection::new(StatusCode::SERVICE_UNAVAILABLE, format!("{fault:#}"), "try again")
}
