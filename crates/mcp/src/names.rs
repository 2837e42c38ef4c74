//! One list of names over several servers.

use crate::servers::plain_name;

/// A name that only its own server has stays as it is, and any other becomes `SERVER__NAME`. So does one that
/// looks like that already, since it could otherwise pass for another server's.
pub fn shown(name: &str, server: &str, servers: &[&str], is_shared: bool) -> String {
    let is_lookalike =
        || servers.len() > 1 && servers.iter().any(|any| name.starts_with(&qualified(any, "")));
    if is_shared || is_lookalike() { qualified(server, name) } else { name.to_owned() }
}

pub fn qualified(server: &str, name: &str) -> String {
    format!("{}__{name}", plain_name(server))
}
