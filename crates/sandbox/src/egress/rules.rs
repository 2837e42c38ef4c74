//! Where a confined program may connect to.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

use ipnet::IpNet;
use serde::Deserialize;
use url::Host;

use crate::config::Network;

const WEB_PORTS: [u16; 2] = [80, 443];
/// This machine, its networks, clouds' metadata, and all else that the public internet does not route.
const NOT_PUBLIC: [&str; 17] = [
    "0.0.0.0/8",
    "10.0.0.0/8",
    "100.64.0.0/10",
    "127.0.0.0/8",
    "169.254.0.0/16",
    "172.16.0.0/12",
    "192.0.0.0/24",
    "192.0.2.0/24",
    "192.88.99.0/24",
    "192.168.0.0/16",
    "198.18.0.0/15",
    "198.51.100.0/24",
    "203.0.113.0/24",
    "224.0.0.0/3",
    "2001::/23",
    "2001:db8::/32",
    "2002::/16",
];

/// One entry of `allowed_domains`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Destination {
    host: Host,
    covers_subdomains: bool,
    port: Option<u16>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Addresses(IpNet);

/// A host in its one spelling, and a port.
pub struct Target {
    pub host: Host,
    pub port: u16,
}

impl TryFrom<String> for Destination {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let named = written.trim();
        let (covers_subdomains, named) = named.strip_prefix("*.").map_or((false, named), |rest| (true, rest));
        let is_sound = |(host, _): &(Host, _)| {
            matches!(host, Host::Domain(name) if !name.contains('*'))
                || !covers_subdomains && !named.contains('*')
        };
        let (host, port) = split(named).filter(is_sound).ok_or_else(|| {
            format!(
                "`{written}` is not a host; write it like api.example.com, *.example.com or example.com:8443"
            )
        })?;
        Ok(Self { host, covers_subdomains, port })
    }
}

impl TryFrom<String> for Addresses {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let range = written.parse().or_else(|_| written.parse::<IpAddr>().map(IpNet::from));
        range.map(Self).map_err(|_| format!("`{written}` is not an address, or a range such as 10.1.0.0/16"))
    }
}

impl Destination {
    pub fn is_loopback(&self) -> bool {
        is_loopback(&self.host)
    }

    fn covers(&self, Target { host, port }: &Target) -> bool {
        let is_named = match (&self.host, host) {
            (Host::Domain(parent), Host::Domain(name)) if self.covers_subdomains => {
                name.strip_suffix(parent).is_some_and(|start| start.ends_with('.'))
            }
            (listed, host) => listed == host,
        };
        is_named && self.port.map_or(WEB_PORTS.contains(port), |listed| listed == *port)
    }
}

impl Target {
    pub fn parse(authority: &str, usual_port: Option<u16>) -> Option<Self> {
        let (host, port) = split(authority)?;
        Some(Self { host, port: port.or(usual_port)? })
    }

    pub fn is_loopback(&self) -> bool {
        is_loopback(&self.host)
    }

    /// The addresses to connect to, or why it may not. A name is looked up once, and only when it is allowed,
    /// so that neither the question nor a changed answer is a way out.
    pub(crate) fn addresses(&self, network: &Network) -> Result<Vec<SocketAddr>, String> {
        if !network.allowed_domains.iter().any(|allowed| allowed.covers(self)) {
            return Err("it is not in `allowed_domains`".to_owned());
        }
        let name = match &self.host {
            Host::Domain(name) => name,
            Host::Ipv4(address) => return Ok(vec![(*address, self.port).into()]),
            Host::Ipv6(address) => return Ok(vec![(*address, self.port).into()]),
        };
        let given =
            network.hosts.iter().find(|(listed, _)| split(listed).is_some_and(|(host, _)| host == self.host));
        let found: Vec<SocketAddr> = match given {
            Some((_, address)) => vec![(*address, self.port).into()],
            None => {
                (&**name, self.port).to_socket_addrs().map_err(|_| "its name does not resolve")?.collect()
            }
        };
        let is_allowed = |address: IpAddr| {
            is_public(address) || network.allowed_addresses.iter().any(|range| range.0.contains(&address))
        };
        let (usable, private): (Vec<SocketAddr>, _) =
            found.into_iter().partition(|address| is_allowed(address.ip().to_canonical()));
        match private.first() {
            Some(address) if usable.is_empty() => Err(format!(
                "it resolves to {}, which is private and not in `allowed_addresses`",
                address.ip()
            )),
            _ => Ok(usable),
        }
    }
}

pub fn is_public(address: IpAddr) -> bool {
    let address = match address.to_canonical() {
        // NAT64 carries an IPv4 address in its last bits.
        IpAddr::V6(wide) if wide.segments()[..6] == [0x64, 0xff9b, 0, 0, 0, 0] => {
            Ipv4Addr::from_bits(wide.to_bits() as u32).into()
        }
        IpAddr::V6(wide) if wide.segments()[0] >> 13 != 1 => return false,
        other => other,
    };
    NOT_PUBLIC.iter().all(|range| range.parse::<IpNet>().is_ok_and(|range| !range.contains(&address)))
}

fn is_loopback(host: &Host) -> bool {
    match host {
        Host::Domain(name) => name == "localhost",
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.is_loopback(),
    }
}

fn split(authority: &str) -> Option<(Host, Option<u16>)> {
    let (host, port) = match authority.rsplit_once(':').filter(|_| !authority.ends_with(']')) {
        Some((host, port)) => (host, Some(port.parse().ok()?)),
        None => (authority, None),
    };
    Some((Host::parse(host.strip_suffix('.').unwrap_or(host)).ok()?, port))
}
