//! Listening for requests, and keeping other sites' pages out.

use std::io;
use std::net::SocketAddr;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use axum::serve::ListenerExt;
use tiltyard_input::Problem;
use tokio::net::{TcpListener, TcpSocket, lookup_host};
use tokio::runtime::{Builder, Runtime};
use url::Url;

use crate::{Rejection, is_loopback};

/// For work that blocks. They are started only as they are needed.
pub const MOST_THREADS: usize = 2304;

pub fn runtime() -> Result<Runtime, Problem> {
    let built = Builder::new_multi_thread().max_blocking_threads(MOST_THREADS).enable_all().build();
    built.map_err(Problem::no_thread)
}

/// The usual limit of 1,024 open files is too low for as many agents. Programs that are started afterwards inherit this.
pub fn allow_many_connections() {
    // Where the system gives huge pages unasked, each request's thread would take megabytes.
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_thp_disable(true);
    #[cfg(unix)]
    {
        use nix::sys::resource::{Resource::RLIMIT_NOFILE, getrlimit, setrlimit};
        // Where it stays low, connections wait their turn.
        _ = getrlimit(RLIMIT_NOFILE)
            .and_then(|(soft, hard)| setrlimit(RLIMIT_NOFILE, soft.max(hard.min(65_536)), hard));
    }
}

/// Ends at Ctrl-C or a termination signal.
pub async fn stop_signal() {
    #[cfg(unix)]
    if let Ok(mut terminate) = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate()) {
        return tokio::select! { _ = terminate.recv() => {}, _ = tokio::signal::ctrl_c() => {} };
    }
    _ = tokio::signal::ctrl_c().await;
}

pub struct Listener {
    socket: TcpListener,
    pub address: SocketAddr,
}

impl Listener {
    /// `HOST:PORT`, or a port alone for loopback. Port 0 takes a free one.
    pub async fn bind(address: &str) -> Result<Self, Problem> {
        let port = address.strip_prefix(':').unwrap_or(address).parse::<u16>();
        let whole = port.map_or_else(|_| address.to_owned(), |port| format!("127.0.0.1:{port}"));
        let bound =
            listen(&whole).await.and_then(|socket| Ok(Self { address: socket.local_addr()?, socket }));
        bound.map_err(|fault| {
            Problem::new(whole, format!("cannot listen here: {fault}"), "give --listen a free HOST:PORT")
        })
    }

    /// Serves until `stop` ends. Requests that are under way then are dropped.
    pub async fn serve(self, router: Router, stop: impl Future<Output = ()>) {
        let router = router.layer(from_fn_with_state(self.address.ip().is_loopback(), refuse_other_sites));
        let socket = self.socket.tap_io(|connection| _ = connection.set_nodelay(true));
        tokio::select! { _ = axum::serve(socket, router).into_future() => {}, () = stop => {} }
    }
}

/// With room for many agents that connect at the same moment.
async fn listen(address: &str) -> io::Result<TcpListener> {
    let mut listening = Err(io::ErrorKind::AddrNotAvailable.into());
    for address in lookup_host(address).await? {
        listening = listening.or_else(|_| {
            let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
            socket.set_reuseaddr(cfg!(unix))?;
            socket.bind(address)?;
            socket.listen(4096)
        });
    }
    listening
}

/// A web page must not reach a local server through its visitor's browser, directly or by rebinding its name.
async fn refuse_other_sites(
    State(is_local): State<bool>,
    request: Request,
    next: Next,
) -> Result<Response, Rejection> {
    if is_own_site(request.headers(), is_local) {
        return Ok(next.run(request).await);
    }
    let fix = "address the server as localhost or 127.0.0.1, and not from another site's page";
    Err(Rejection::new(StatusCode::FORBIDDEN, "the request's Host or Origin is not this server", fix))
}

fn is_own_site(headers: &HeaderMap, is_local: bool) -> bool {
    let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = header(HOST).and_then(|host| Url::parse(&format!("http://{host}")).ok());
    let is_own = |origin: Url| {
        if is_local {
            is_loopback(&origin)
        } else {
            host.as_ref().is_some_and(|host| host.host() == origin.host())
        }
    };
    header(ORIGIN).is_none_or(|origin| Url::parse(origin).is_ok_and(is_own))
        && (!is_local || host.as_ref().is_some_and(is_loopback))
}
