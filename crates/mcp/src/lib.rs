//! The MCP proxy, and the client that reaches the real servers behind it.

mod client;
pub mod headers;
mod names;
mod pins;
mod proxy;
mod servers;
mod upstream;
pub mod wire;

use std::io::{self, Write};

pub use client::Client;
pub use pins::{OnChange, Pin, Pins};
pub use proxy::{Faults, HttpDoor, Proxy, StdioDoor};
pub use servers::{Address, Program, Server, read_servers};
use tiltyard_input::printable;
pub use upstream::{events::Events, mend::mended};

fn log(text: impl AsRef<str>) {
    _ = writeln!(io::stderr().lock(), "{}", printable(text.as_ref()));
}
