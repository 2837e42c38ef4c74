//! An episode's endpoint as a stdio server, for programs that can start no other kind.

use reqwest::header::{ACCEPT, CONTENT_TYPE};
use tiltyard_import::MESSAGE_LIMIT;
use tiltyard_input::Problem;
use tiltyard_web::{Url, client, runtime};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, stdin, stdout};

const PLACE: &str = "TILTYARD_MCP_URL";
const FIX: &str = "start `tiltyard bridge` from a program that `tiltyard run --agent exec:…` has started";

/// Passes each line on as it is, so that the endpoint alone decides what it means.
pub fn bridge(url: &str) -> Result<(), Problem> {
    let url =
        Url::parse(url).ok().filter(|url| url.scheme() == "http" && url.host_str() == Some("127.0.0.1"));
    let url = url.ok_or_else(|| Problem::new(PLACE, "this is not an episode's endpoint", FIX))?;
    let gone = |_| Problem::new(PLACE, "the episode's endpoint does not answer", FIX);
    let client = client(&url)?;
    runtime()?.block_on(async {
        let (mut input, mut output) = (BufReader::new(stdin()), stdout());
        loop {
            let mut line = Vec::new();
            match (&mut input).take(MESSAGE_LIMIT as u64 + 1).read_until(b'\n', &mut line).await {
                Ok(0) | Err(_) => return Ok(()),
                Ok(length) if length > MESSAGE_LIMIT => {
                    let cause = format!("a message is larger than {} MiB", MESSAGE_LIMIT >> 20);
                    return Err(Problem::new("standard input", cause, "send less at once"));
                }
                Ok(_) if line.trim_ascii().is_empty() => continue,
                Ok(_) => {}
            }
            let request = client.post(url.clone()).header(CONTENT_TYPE, "application/json");
            let response =
                request.header(ACCEPT, "application/json").body(line).send().await.map_err(gone)?;
            let reply = response.bytes().await.map_err(gone)?;
            let is_sent = reply.is_empty()
                || output.write_all(&[&reply[..], b"\n"].concat()).await.and(output.flush().await).is_ok();
            if !is_sent {
                return Ok(());
            }
        }
    })
}
