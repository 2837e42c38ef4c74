//! The proxy, spoken to through Bash's own sockets. `hosts` stands in for DNS.

use std::sync::Arc;
use std::thread;

use tiny_http::{Response, Server};

use super::as_each_user;
use crate::yard::{assert_has, lines};

/// Answers with the path and the headers that it got.
fn echo() -> (Arc<Server>, u16) {
    let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
    let (serving, port) = (Arc::clone(&server), server.server_addr().to_ip().unwrap().port());
    thread::spawn(move || {
        for request in serving.incoming_requests() {
            let headers: Vec<String> = request.headers().iter().map(ToString::to_string).collect();
            let text = format!("got {} with {}", request.url(), headers.join(", "));
            _ = request.respond(Response::from_string(text));
        }
    });
    (server, port)
}

fn ask(port: &str, request: &str) -> String {
    format!("exec 5<>/dev/tcp/127.0.0.1/{port}; printf '{request}' >&5; cat <&5; exec 5>&-;")
}

#[test]
fn only_listed_names_are_reached_and_each_connection_is_recorded() {
    let (server, port) = echo();
    as_each_user(|user| {
        let config = format!(
            "{{network: {{mode: restricted, allowed_domains: ['*.api.test:{port}'], allowed_addresses: [127.0.0.0/8],
              hosts: {{eu.api.test: 127.0.0.1, api.test: 127.0.0.1, euapi.test: 127.0.0.1}}}}}}"
        );
        let get = |host: &str| {
            ask(
                "${HTTP_PROXY##*:}",
                &format!(r"GET http://{host}:{port}/a?b HTTP/1.1\r\nHost: other.test\r\nX-Own: 1\r\n\r\n"),
            )
        };
        let script = ["eu.api.test", "api.test", "euapi.test", "eu.api.test@euapi.test", "2130706433"]
            .map(get)
            .concat();
        let said = user.runs(0, &config, &(script + &ask("${HTTP_PROXY##*:}", r"hello\r\n\r\n"))).stdout;
        assert_has(&said, &format!("got /a?b with Host: eu.api.test:{port}, Connection: close, X-Own: 1"));
        assert_eq!([said.matches("HTTP/1.1 403").count(), said.matches("HTTP/1.1 400").count()], [4, 1]);

        let refused = |host| format!("{host} it is not in `allowed_domains`");
        let expected = [
            "eu.api.test null".to_owned(),
            refused("api.test"),
            refused("euapi.test"),
            refused("euapi.test"),
            refused("127.0.0.1"),
        ];
        assert_eq!(lines(&user.observed("connection"), "host refused"), expected);
    });
    server.unblock();
}

#[test]
fn a_host_port_appears_on_its_loopback_and_no_other_does() {
    let [(lent, open), (kept, closed)] = [echo(), echo()];
    as_each_user(|user| {
        let config = format!("{{network: {{mode: restricted, host_ports: [{open}]}}}}");
        let script = ask(&open.to_string(), r"GET /v1 HTTP/1.0\r\n\r\n")
            + &format!("echo > /dev/tcp/127.0.0.1/{closed}");
        assert_has(&user.runs(1, &config, &script).stdout, "got /v1");
        assert_eq!(lines(&user.observed("connection"), "port"), [open.to_string()]);
    });
    lent.unblock();
    kept.unblock();
}
