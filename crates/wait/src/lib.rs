//! Waiting for another server from code that blocks, and never for long.

use std::io;
use std::pin::pin;
use std::sync::{Arc, LazyLock};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use tokio::runtime::{Builder, Runtime};
use tokio::task::coop::unconstrained;

/// Drives the sockets and timers. A process that talks to no such server never starts it.
static RUNTIME: LazyLock<io::Result<Runtime>> =
    LazyLock::new(|| Builder::new_multi_thread().worker_threads(1).enable_all().build());

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

/// Unlike tokio's own `block_on`, it may be called on any thread, that of an HTTP handler too.
pub fn wait<T>(patience: Duration, work: impl Future<Output = T>) -> io::Result<T> {
    let runtime =
        RUNTIME.as_ref().map_err(|fault| io::Error::other(format!("cannot start a thread: {fault}")))?;
    let _entered = runtime.enter();
    let (waker, deadline) = (Waker::from(Arc::new(Unpark(thread::current()))), Instant::now() + patience);
    // A handler's task has a budget, and would be asked to yield once that is spent.
    let mut work = pin!(unconstrained(work));
    loop {
        if let Poll::Ready(done) = work.as_mut().poll(&mut Context::from_waker(&waker)) {
            return Ok(done);
        }
        let Some(left) = deadline.checked_duration_since(Instant::now()) else {
            let why = format!("it gave no answer in {} seconds", patience.as_secs());
            return Err(io::Error::new(io::ErrorKind::TimedOut, why));
        };
        thread::park_timeout(left);
    }
}

/// Must come before any client that can speak TLS is built.
#[allow(deprecated, reason = "ring lacks post-quantum key exchange, but is far lighter to build")]
pub fn prepare_tls() {
    // It fails only when one is installed already.
    _ = rustls::crypto::ring::default_provider().install_default();
}

/// What lies beneath a client's layers of errors. Those above it often repeat an address, with its password.
pub fn root_cause(fault: &dyn std::error::Error) -> String {
    fault.source().map_or_else(|| fault.to_string(), root_cause)
}
