//! Pages as they are sent: their templates, their assets and their headers.

use std::io;

use axum::http::HeaderValue;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::response::Response;
use tiltyard_report::{STYLE, Templates};

pub const SCRIPT: &str = include_str!("../assets/console.js");
/// Where a part of the report goes in a page. No text can pose as this, since its `<` would be escaped.
pub const PART: &str = "<!-- part -->";

const POLICY: &str = "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; \
                      form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

macro_rules! named {
    ($($name:literal),*) => {
        [$((concat!("console/", $name, ".html"), include_str!(concat!("../templates/", $name, ".html")))),*]
    };
}

pub fn templates() -> io::Result<Templates> {
    Templates::new()?.with(&named!(
        "acts",
        "agent",
        "agents",
        "appeals",
        "approvals",
        "bits",
        "document",
        "episode",
        "error",
        "job",
        "layout",
        "new",
        "pair",
        "policy",
        "run",
        "runs",
        "sign-in",
        "traffic"
    ))
}

pub fn style() -> String {
    [STYLE, include_str!("../assets/console.css")].concat()
}

pub async fn protected(mut response: Response) -> Response {
    // With no referrer at all, a browser would send its forms with no Origin either.
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "same-origin"),
        (CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
