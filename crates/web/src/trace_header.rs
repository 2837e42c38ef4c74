//! The headers by which a proxy's client names its trace, and learns the trace's id.

use axum::http::HeaderMap;
use tiltyard_input::Flaw;

pub const TRACE_HEADER: &str = "tiltyard-trace";
pub const TRACE_ID_HEADER: &str = "tiltyard-trace-id";
const LONGEST_TRACE_NAME: usize = 200;

pub fn trace_name(headers: &HeaderMap) -> Result<Option<String>, Flaw> {
    let names: Vec<_> =
        headers.get_all(TRACE_HEADER).iter().map(|name| str::from_utf8(name.as_bytes())).collect();
    match names[..] {
        [] => Ok(None),
        [Ok(name)] if (1..=LONGEST_TRACE_NAME).contains(&name.chars().count()) => Ok(Some(name.to_owned())),
        _ => {
            let fix = format!("send it once, with 1 to {LONGEST_TRACE_NAME} characters");
            Err(Flaw::new("the Tiltyard-Trace header cannot name a trace", fix))
        }
    }
}
