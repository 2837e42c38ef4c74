//! The parts of a request, each refused in the one shape that errors have.

use std::ops::RangeInclusive;
use std::sync::Arc;

use axum::body::HttpBody;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;
use serde_json::json;
use tiltyard_input::{Flaw, Problem, typed};
use tiltyard_live::{Caller, Grant, Person};
use tiltyard_web::{Access, Need, Rejection, bad_request, blocking, read_json};

use crate::Api;

const NAME_CHARACTERS: RangeInclusive<usize> = 1..=200;
const MOST_ITEMS: usize = 1000;

/// Whoever holds a token that counts.
pub struct Anyone(pub Caller);

impl FromRequestParts<Arc<Api>> for Anyone {
    type Rejection = Rejection;

    async fn from_request_parts(parts: &mut Parts, api: &Arc<Api>) -> Result<Self, Rejection> {
        let (api, headers) = (Arc::clone(api), parts.headers.clone());
        blocking(move || api.access.caller(&headers).map(Self)).await
    }
}

/// A person, or else an agent.
#[expect(clippy::large_enum_variant, reason = "there is one for each request")]
pub enum Reader {
    Person(Person),
    Agent(Grant),
}

impl FromRequestParts<Arc<Api>> for Reader {
    type Rejection = Rejection;

    async fn from_request_parts(parts: &mut Parts, api: &Arc<Api>) -> Result<Self, Rejection> {
        let (api, headers) = (Arc::clone(api), parts.headers.clone());
        blocking(move || match api.access.person(Access::token(&headers))? {
            Some(person) => Ok(Self::Person(person)),
            None => Ok(match api.access.caller(&headers)? {
                Caller::Operator => Self::Person(Person::operator()),
                Caller::Agent(grant) => Self::Agent(grant),
            }),
        })
        .await
    }
}

/// An agent is refused before anything is looked up, so it does not learn what exists.
async fn person_with(need: Need, parts: &mut Parts, api: &Arc<Api>) -> Result<Person, Rejection> {
    match Reader::from_request_parts(parts, api).await? {
        Reader::Person(person) => need.check(&person).map(|()| person),
        Reader::Agent(_) => Err(Rejection::new(
            StatusCode::FORBIDDEN,
            "an agent's token cannot do this",
            "use the operator's, which `tiltyard tokens operator` prints",
        )),
    }
}

macro_rules! people {
    ($($name:ident needs $need:ident),*) => {$(
        pub struct $name(#[allow(dead_code, reason = "some routes need only the role")] pub Person);

        impl FromRequestParts<Arc<Api>> for $name {
            type Rejection = Rejection;

            async fn from_request_parts(parts: &mut Parts, api: &Arc<Api>) -> Result<Self, Rejection> {
                person_with(Need::$need, parts, api).await.map(Self)
            }
        }
    )*};
}

people!(AnyPerson needs OWN, Viewer needs VIEWER, Approver needs APPROVER, Admin needs ADMIN);

/// The name or id in the path.
pub struct Named(pub String);

impl<S: Send + Sync> FromRequestParts<S> for Named {
    type Rejection = Rejection;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Rejection> {
        let unreadable = |_| bad_request("the path is not text", "percent-encode it as UTF-8");
        let Path(name): Path<String> = Path::from_request_parts(parts, state).await.map_err(unreadable)?;
        check_name(&name).map_err(|flaw| flaw.within("the name in the path"))?;
        Ok(Self(name))
    }
}

/// The query.
pub struct Asked<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequestParts<S> for Asked<T> {
    type Rejection = Rejection;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Rejection> {
        let fix = "/api/v1/openapi.json lists each route's parameters";
        Query::try_from_uri(&parts.uri)
            .map(|query| Self(query.0))
            .map_err(|fault| bad_request(fault.body_text(), fix))
    }
}

/// The body. None at all counts as `{}`.
pub struct Sent<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Sent<T> {
    type Rejection = Rejection;

    async fn from_request(request: Request, _: &S) -> Result<Self, Rejection> {
        let (parts, body) = request.into_parts();
        // A key in another letter case is an unknown one, and each call's arguments are checked on their own.
        let value = if body.is_end_stream() { json!({}) } else { read_json(&parts.headers, body, 0).await? };
        if !value.is_object() {
            return Err(bad_request("the body is not a JSON object", "send one object"));
        }
        Ok(Self(typed(&value)?))
    }
}

pub fn check_name(name: &str) -> Result<(), Flaw> {
    let length = name.chars().count();
    if NAME_CHARACTERS.contains(&length) {
        return Ok(());
    }
    Err(Flaw::new(format!("it has {length} characters"), format!("use 1 to {}", NAME_CHARACTERS.end())))
}

/// Reads the list under this key, so that a flaw says which item it is in.
pub fn each<T, U>(
    key: &str,
    items: Vec<T>,
    mut read: impl FnMut(T) -> Result<U, Flaw>,
) -> Result<Vec<U>, Flaw> {
    if !(1..=MOST_ITEMS).contains(&items.len()) {
        let (cause, fix) = (format!("there are {}", items.len()), format!("send 1 to {MOST_ITEMS} at once"));
        return Err(Flaw::new(cause, fix).within(key));
    }
    let read = |(at, item)| read(item).map_err(|flaw| flaw.within(at).within(key));
    items.into_iter().enumerate().map(read).collect()
}

/// A problem with what the caller named gets this status. Any other is the server's.
pub fn about(subject: &str, status: StatusCode) -> impl FnOnce(Problem) -> Rejection {
    move |problem| {
        if problem.file == subject {
            Rejection::new(status, format!("`{subject}`: {}", problem.cause), problem.fix)
        } else {
            problem.into()
        }
    }
}
