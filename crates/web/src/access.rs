//! Who a request is from, and what a route asks of them.

use std::sync::Arc;

use axum::http::header::AUTHORIZATION;
use axum::http::{HeaderMap, StatusCode};
use tiltyard_live::{Caller, Gateway, Person, Role};

use crate::Rejection;

#[derive(Clone)]
pub struct Access {
    pub gateway: Arc<Gateway>,
    /// A request with no token counts as the operator's.
    pub is_open: bool,
}

impl Access {
    /// Goes by `Tiltyard-Token`, or else by `Authorization: Bearer`.
    pub fn token(headers: &HeaderMap) -> Option<&str> {
        let header = headers.get(AUTHORIZATION).and_then(|header| header.to_str().ok()?.split_once(' '));
        let bearer =
            header.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token);
        let own = headers.get("tiltyard-token").map(|token| token.to_str().unwrap_or_default());
        own.or(bearer).map(str::trim)
    }

    pub fn caller(&self, headers: &HeaderMap) -> Result<Caller, Rejection> {
        self.holder_of(Self::token(headers))
    }

    /// `None` unless the token is a person's or the operator's.
    pub fn person(&self, token: Option<&str>) -> Result<Option<Person>, Rejection> {
        match token {
            Some(token) => Ok(self.gateway.state().person(token)?),
            None => Ok(self.is_open.then(Person::operator)),
        }
    }

    /// For a token that rides elsewhere, such as in the URL.
    pub fn holder_of(&self, token: Option<&str>) -> Result<Caller, Rejection> {
        let refused =
            |why| Rejection::new(StatusCode::UNAUTHORIZED, why, "`tiltyard tokens issue AGENT` makes one");
        match token {
            Some(token) => self
                .gateway
                .state()
                .authenticate(token)?
                .ok_or_else(|| refused("the token is unknown, expired or revoked")),
            None if self.is_open => Ok(Caller::Operator),
            None => Err(refused("the request has no token")),
        }
    }
}

/// What a route asks of a person.
#[derive(Clone, Copy)]
pub struct Need {
    pub role: Role,
    /// It shows every owner's agents.
    pub is_unscoped: bool,
}

impl Need {
    /// For a route that itself leaves out what is not the person's to see.
    pub const OWN: Self = Self { role: Role::Viewer, is_unscoped: false };
    pub const VIEWER: Self = Self { role: Role::Viewer, is_unscoped: true };
    pub const APPROVER: Self = Self { role: Role::Approver, is_unscoped: false };
    pub const ADMIN: Self = Self { role: Role::Admin, is_unscoped: true };

    pub fn check(self, person: &Person) -> Result<(), Rejection> {
        let why = if person.role < self.role {
            format!("this needs the role {}, and yours is {}", self.role, person.role)
        } else if self.is_unscoped && person.owner.is_some() {
            "this covers every owner's agents, and you see only one owner's".to_owned()
        } else {
            return Ok(());
        };
        Err(Rejection::new(
            StatusCode::FORBIDDEN,
            why,
            "the operator can change that with `tiltyard people add`",
        ))
    }
}
