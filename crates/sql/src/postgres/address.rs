use std::fmt;
use std::str::FromStr;

use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};

/// A PostgreSQL database. It is shown without its password.
#[derive(Clone)]
pub struct Address(pub(super) Config);

impl FromStr for Address {
    /// It never repeats the text.
    type Err = String;

    /// A certificate is always checked, so libpq's two stricter modes mean the same as `require`.
    fn from_str(url: &str) -> Result<Self, String> {
        if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
            return Err("this is no postgres:// address".to_owned());
        }
        let strict = ["sslmode=verify-full", "sslmode=verify-ca"];
        let url = strict.iter().fold(url.to_owned(), |url, mode| url.replace(mode, "sslmode=require"));
        let mut config = Config::from_str(&url).map_err(|fault| tiltyard_wait::root_cause(&fault))?;
        if config.get_hosts().is_empty() {
            return Err("the address names no host".to_owned());
        }
        // Whoever can listen in can also talk a client that only prefers TLS out of it.
        if config.get_ssl_mode() == SslMode::Prefer {
            let is_near = config.get_hosts().iter().all(is_this_machine);
            config.ssl_mode(if is_near { SslMode::Disable } else { SslMode::Require });
        }
        if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
            config.password(password);
        }
        Ok(Self(config))
    }
}

fn is_this_machine(host: &Host) -> bool {
    match host {
        Host::Tcp(name) => {
            name == "localhost" || name.parse().is_ok_and(|ip: std::net::IpAddr| ip.is_loopback())
        }
        #[cfg(unix)]
        Host::Unix(_) => true,
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let host = match self.0.get_hosts().first() {
            Some(Host::Tcp(name)) => name,
            _ => "localhost",
        };
        let (port, name) =
            (self.0.get_ports().first().unwrap_or(&5432), self.0.get_dbname().unwrap_or_default());
        write!(f, "postgres://{host}:{port}/{name}")
    }
}
