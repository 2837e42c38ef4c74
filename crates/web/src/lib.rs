//! What every HTTP door shares: listening, knowing the caller, reading a body safely, and calling upstream.

mod access;
mod body;
mod client;
mod listen;
mod rejection;
mod trace_header;
mod work;

use std::net::IpAddr;

pub use access::{Access, Need};
pub use body::{read_bytes, read_json, read_up_to};
pub use client::{client, root_cause};
pub use listen::{Listener, MOST_THREADS, allow_many_connections, runtime, stop_signal};
pub use rejection::{Rejection, bad_request, not_found};
pub use trace_header::{TRACE_HEADER, TRACE_ID_HEADER, trace_name};
pub use url::Url;
pub use work::{CancelOnDrop, Load, Slot, blocking};

fn is_loopback(url: &Url) -> bool {
    let name = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    name == "localhost" || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}
