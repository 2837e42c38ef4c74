//! An episode's endpoint as a stdio server, for programs that can start no other kind.

use std::io::{self, Write};

use axum::http::header::CONTENT_TYPE;
use tiltyard_input::Problem;
use tiltyard_mcp::wire::read_line;
use tiltyard_web::{Url, client, runtime};

use super::URL_VARIABLE;

const FIX: &str = "start `tiltyard bridge` from a program that `tiltyard run --agent exec:…` has started";

/// Passes each line on as it is, so that the endpoint alone decides what it means.
pub fn bridge(url: &str) -> Result<(), Problem> {
    let url =
        Url::parse(url).ok().filter(|url| url.scheme() == "http" && url.host_str() == Some("127.0.0.1"));
    let url = url.ok_or_else(|| Problem::new(URL_VARIABLE, "this is not an episode's endpoint", FIX))?;
    let (client, runtime) = (client(&url)?, runtime()?);
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    while let Ok(Some(line)) = read_line(&mut input) {
        let request = client.post(url.clone()).header(CONTENT_TYPE, "application/json").body(line);
        let reply = runtime.block_on(async { request.send().await?.bytes().await });
        let reply =
            reply.map_err(|_| Problem::new(URL_VARIABLE, "the episode's endpoint does not answer", FIX))?;
        if !reply.is_empty() && output.write_all(&reply).and_then(|()| writeln!(output)).is_err() {
            break;
        }
    }
    Ok(())
}
