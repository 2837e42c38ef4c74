//! Reading what a client asks of an HTTP proxy.

use std::io::Read;

use url::{Position, Url};

use super::rules::Target;

const LONGEST_HEAD: usize = 64 * 1024;
const MOST_HEADERS: usize = 128;
const FOR_THE_PROXY: [&str; 5] =
    ["host", "connection", "keep-alive", "proxy-connection", "proxy-authorization"];

pub struct Request {
    pub target: Target,
    pub is_tunnel: bool,
    /// What to send on first.
    pub opening: Vec<u8>,
}

pub fn read(mut client: impl Read) -> Option<Request> {
    let (mut bytes, mut chunk) = (Vec::new(), [0; 4096]);
    while bytes.len() < LONGEST_HEAD {
        let length = client.read(&mut chunk).ok().filter(|&length| length > 0)?;
        bytes.extend(&chunk[..length]);
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut head = httparse::Request::new(&mut headers);
        if let httparse::Status::Complete(end) = head.parse(&bytes).ok()? {
            return understand(&head, &bytes[end..]);
        }
    }
    None
}

fn understand(head: &httparse::Request, rest: &[u8]) -> Option<Request> {
    let (method, address) = (head.method?, head.path?);
    if method == "CONNECT" {
        return Some(Request {
            target: Target::parse(address, None)?,
            is_tunnel: true,
            opening: rest.to_vec(),
        });
    }
    let url = Url::parse(address).ok().filter(|url| url.scheme() == "http")?;
    let (authority, path) =
        (&url[Position::BeforeHost..Position::AfterPort], &url[Position::BeforePath..Position::AfterQuery]);
    // One request a connection, so that each is checked; and the host that was checked is the one named.
    let mut opening =
        format!("{method} {path} HTTP/1.{}\r\nHost: {authority}\r\nConnection: close\r\n", head.version?)
            .into_bytes();
    for header in head
        .headers
        .iter()
        .filter(|header| !FOR_THE_PROXY.iter().any(|name| name.eq_ignore_ascii_case(header.name)))
    {
        opening.extend([header.name.as_bytes(), b": ", header.value, b"\r\n"].concat());
    }
    opening.extend([b"\r\n", rest].concat());
    Some(Request { target: Target::parse(authority, Some(80))?, is_tunnel: false, opening })
}
