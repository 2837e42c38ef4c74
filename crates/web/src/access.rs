use std::sync::Arc;

use axum::http::header::AUTHORIZATION;
use axum::http::{HeaderMap, StatusCode};
use tiltyard_live::{Caller, Gateway};

use crate::Rejection;

#[derive(Clone)]
pub struct Access {
    pub gateway: Arc<Gateway>,
    /// A request with no token counts as the operator's.
    pub is_open: bool,
}

impl Access {
    /// Goes by `Tiltyard-Token`, or else by `Authorization: Bearer`.
    pub fn caller(&self, headers: &HeaderMap) -> Result<Caller, Rejection> {
        let header = headers.get(AUTHORIZATION).and_then(|header| header.to_str().ok()?.split_once(' '));
        let bearer =
            header.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token);
        let own = headers.get("tiltyard-token").map(|token| token.to_str().unwrap_or_default());
        self.holder_of(own.or(bearer).map(str::trim))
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
