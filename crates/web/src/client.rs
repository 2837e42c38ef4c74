//! Calling another server.

use std::error::Error;
use std::time::Duration;

use tiltyard_input::Problem;
use url::Url;

use crate::is_loopback;

/// It follows no redirect, since that would take a key to a host that nobody configured.
pub fn client(upstream: &Url) -> Result<reqwest::Client, Problem> {
    tiltyard_wait::prepare_tls();
    let builder = reqwest::Client::builder()
        .redirect(reqwest::redirect::Policy::none())
        .connect_timeout(Duration::from_secs(10));
    if is_loopback(upstream) { builder.no_proxy() } else { builder }.build().map_err(|fault| {
        Problem::new(
            "",
            format!("cannot make an HTTP client: {fault}"),
            "check the system's certificates and proxy settings",
        )
    })
}

/// The outer errors of an HTTP client say only that the request failed.
pub fn root_cause(fault: &dyn Error) -> String {
    fault.source().map_or_else(|| fault.to_string(), root_cause)
}
