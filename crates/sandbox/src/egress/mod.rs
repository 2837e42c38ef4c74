//! The only way out of a sandbox's network. Its listeners are inside, and are served from outside.

pub mod request;
mod rules;

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::os::fd::AsRawFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};
pub use rules::{Addresses, Destination, is_public};
use tiltyard_trace::Observation;

use self::rules::Target;
use crate::config::Network;
use crate::watch::Observer;

const FIRST_PROXY_PORT: u16 = 3128;
const DEFAULT_CONNECTIONS: usize = 64;
/// Beyond those that are open, for the ones that are still being read or refused.
const SPARE_CLIENTS: usize = 64;
const PATIENCE: Duration = Duration::from_secs(15);
/// A client that closes one connection and opens the next can be quicker than the news of the first.
const WAIT_FOR_ROOM: Duration = Duration::from_millis(500);

pub struct Egress(Arc<Shared>);

struct Shared {
    network: Network,
    doors: Vec<Door>,
    observer: Observer,
    clients: Semaphore,
    connections: Semaphore,
    listeners: Mutex<Vec<Arc<TcpListener>>>,
    /// Those that would otherwise wait for ever on a server that says nothing.
    servers: Mutex<Vec<std::sync::Weak<TcpStream>>>,
    is_closed: AtomicBool,
}

#[derive(Clone, Copy)]
enum Door {
    Proxy(u16),
    /// Leads to the same port on the machine's loopback.
    Host(u16),
    /// The same, for the hub, which keeps its own record.
    Hub(u16),
}

impl Egress {
    pub fn new(network: &Network, hub_port: Option<u16>, observer: Observer) -> Self {
        let mut ports: Vec<u16> = network
            .host_ports
            .iter()
            .map(|port| port.get())
            .filter(|&port| network.is_restricted() && Some(port) != hub_port)
            .collect();
        ports.sort_unstable();
        ports.dedup();
        let mut doors: Vec<Door> = ports.into_iter().map(Door::Host).chain(hub_port.map(Door::Hub)).collect();
        let free = (FIRST_PROXY_PORT..).find(|&port| doors.iter().all(|door| door.port() != port));
        doors.extend(free.filter(|_| network.is_restricted()).map(Door::Proxy));
        let most = network.max_connections.map_or(DEFAULT_CONNECTIONS, |most| most.get().into());
        let (clients, connections) = (Semaphore::new(most + SPARE_CLIENTS), Semaphore::new(most));
        let (listeners, servers, is_closed) = Default::default();
        Self(Arc::new(Shared {
            network: network.clone(),
            doors,
            observer,
            clients,
            connections,
            listeners,
            servers,
            is_closed,
        }))
    }

    pub fn ports(&self) -> Vec<u16> {
        self.0.doors.iter().map(|door| door.port()).collect()
    }

    /// What tells ordinary clients to use the proxy.
    pub fn variables(&self) -> Vec<(String, String)> {
        let Some(Door::Proxy(port)) = self.0.doors.last() else { return Vec::new() };
        let proxy = format!("http://127.0.0.1:{port}");
        let wants_the_machine = self.0.network.allowed_domains.iter().any(Destination::is_loopback);
        let direct = if wants_the_machine { "" } else { "localhost,127.0.0.1" };
        let both_cases =
            [("HTTP_PROXY", &*proxy), ("HTTPS_PROXY", &proxy), ("NO_PROXY", direct)].into_iter().flat_map(
                |(name, value)| [name.to_owned(), name.to_lowercase()].map(|name| (name, value.to_owned())),
            );
        both_cases.chain([("NODE_USE_ENV_PROXY".to_owned(), "1".to_owned())]).collect()
    }

    /// One listener for each of its ports, in order.
    pub fn serve(&self, listeners: Vec<TcpListener>) -> io::Result<()> {
        for (listener, &door) in listeners.into_iter().map(Arc::new).zip(&self.0.doors) {
            self.0.listeners.lock().push(Arc::clone(&listener));
            let shared = Arc::clone(&self.0);
            thread::Builder::new().spawn(move || shared.accept(&listener, door))?;
        }
        Ok(())
    }

    /// No connection is made or recorded after this.
    pub fn close(&self) {
        let mut servers = self.0.servers.lock();
        self.0.is_closed.store(true, Ordering::Relaxed);
        servers
            .drain(..)
            .filter_map(|server| server.upgrade())
            .for_each(|server| _ = server.shutdown(Shutdown::Read));
        for listener in self.0.listeners.lock().drain(..) {
            _ = nix::sys::socket::shutdown(listener.as_raw_fd(), nix::sys::socket::Shutdown::Both);
        }
    }
}

impl Door {
    fn port(self) -> u16 {
        let (Self::Proxy(port) | Self::Host(port) | Self::Hub(port)) = self;
        port
    }
}

/// An HTTP status, and why.
type Refused = (u16, String);

impl Shared {
    fn accept(&self, listener: &TcpListener, door: Door) {
        thread::scope(|scope| {
            while !self.is_closed.load(Ordering::Relaxed) {
                let Some(permit) = self.clients.take(PATIENCE) else { continue };
                match listener.accept() {
                    Ok((client, _)) => {
                        _ = thread::Builder::new()
                            .spawn_scoped(scope, move || (self.attend(&client, door), drop(permit)))
                    }
                    Err(_) => thread::sleep(Duration::from_millis(10)),
                }
            }
        });
    }

    fn attend(&self, mut client: &TcpStream, door: Door) -> io::Result<()> {
        let Door::Proxy(_) = door else {
            let target = Target { host: url::Host::Ipv4(Ipv4Addr::LOCALHOST), port: door.port() };
            return self.connect(&target).map_or(Ok(()), |(server, _permit)| splice(client, &server));
        };
        client.set_read_timeout(Some(PATIENCE))?;
        let unreadable = || (400, "this is not a request for an HTTP proxy".to_owned());
        let connected = request::read(client)
            .ok_or_else(unreadable)
            .and_then(|request| Ok((self.connect(&request.target)?, request)));
        match connected {
            Ok(((server, _permit), request)) => {
                if request.is_tunnel {
                    client.write_all(b"HTTP/1.1 200 Connected\r\n\r\n")?;
                }
                (&*server).write_all(&request.opening)?;
                client.set_read_timeout(None)?;
                splice(client, &server)
            }
            Err((status, why)) => {
                let body = format!("The sandbox refused this connection: {why}.\n");
                write!(
                    client,
                    "HTTP/1.1 {status} Refused by the sandbox\r\nContent-Type: text/plain\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
                    body.len()
                )?;
                // Closing with a body unread would reset the connection, and lose the reason.
                client.shutdown(Shutdown::Write)?;
                io::copy(&mut client.take(1 << 20), &mut io::sink()).map(drop)
            }
        }
    }

    fn connect(&self, target: &Target) -> Result<(Arc<TcpStream>, Option<Permit<'_>>), Refused> {
        let door = self.doors.iter().find(|door| {
            !matches!(door, Door::Proxy(_)) && door.port() == target.port && target.is_loopback()
        });
        let local = vec![SocketAddr::from((Ipv4Addr::LOCALHOST, target.port))];
        let (addresses, permit) = match door {
            Some(Door::Hub(_)) => (local, None),
            _ => {
                let addresses = door
                    .map_or_else(|| target.addresses(&self.network), |_| Ok(local))
                    .map_err(|why| (403, why));
                let full = || (503, "`max_connections` are open already".to_owned());
                let admitted = addresses.and_then(|addresses| {
                    Ok((addresses, Some(self.connections.take(WAIT_FOR_ROOM).ok_or_else(full)?)))
                });
                self.record(target, admitted.as_ref().err().map(|(_, why)| why.clone()))?;
                admitted?
            }
        };
        let server = addresses.iter().find_map(|address| TcpStream::connect_timeout(address, PATIENCE).ok());
        let server = Arc::new(
            server.ok_or_else(|| (502, format!("{}:{} does not answer", target.host, target.port)))?,
        );
        let mut servers = self.servers.lock();
        servers.retain(|server| server.strong_count() > 0);
        servers.push(Arc::downgrade(&server));
        self.check_open().map(|()| (server, permit))
    }

    fn record(&self, Target { host, port }: &Target, refused: Option<String>) -> Result<(), Refused> {
        // Held so that `close` waits for this.
        let _servers = self.servers.lock();
        self.check_open()?;
        let recorded =
            (self.observer)(Observation::Connection { host: host.to_string(), port: *port, refused });
        recorded.map_err(|_| (503, "it cannot be recorded".to_owned()))
    }

    fn check_open(&self) -> Result<(), Refused> {
        if self.is_closed.load(Ordering::Relaxed) {
            Err((503, "the sandbox has ended".to_owned()))
        } else {
            Ok(())
        }
    }
}

fn splice(client: &TcpStream, server: &TcpStream) -> io::Result<()> {
    let pour = |mut from: &TcpStream, mut to: &TcpStream| {
        _ = to.set_nodelay(true);
        let how = if io::copy(&mut from, &mut to).is_ok() { Shutdown::Write } else { Shutdown::Both };
        _ = to.shutdown(how);
    };
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, || pour(client, server))?;
        pour(server, client);
        Ok(())
    })
}

struct Semaphore {
    free: Mutex<usize>,
    freed: Condvar,
}

struct Permit<'a>(&'a Semaphore);

impl Semaphore {
    fn new(count: usize) -> Self {
        Self { free: Mutex::new(count), freed: Condvar::new() }
    }

    fn take(&self, patience: Duration) -> Option<Permit<'_>> {
        let mut free = self.free.lock();
        self.freed.wait_while_for(&mut free, |free| *free == 0, patience);
        *free = free.checked_sub(1)?;
        Some(Permit(self))
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        *self.0.free.lock() += 1;
        self.0.freed.notify_one();
    }
}
