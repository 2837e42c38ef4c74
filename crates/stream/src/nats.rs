//! A connection to NATS. It comes back by itself after an outage, during which each request fails in bounded time.

use std::error::Error;
use std::time::Duration;

use async_nats::connection::State;
use async_nats::jetstream::{self, Context};
use async_nats::{Client, ConnectOptions};
use percent_encoding::percent_decode_str;
use tiltyard_input::Problem;
use tiltyard_wait::{prepare_tls, wait};
use url::Url;

const PATIENCE: Duration = Duration::from_secs(20);
const RECONNECT_EVERY: Duration = Duration::from_millis(500);
/// Room for a message's headers.
const HEADER_BYTES: usize = 512;
const FIX: &str = "check that NATS is up, with JetStream, and that `nats` in storage.yaml or --nats names it";

pub type Fault = Box<dyn Error + Send + Sync>;

pub struct Nats {
    client: Client,
    pub jetstream: Context,
    /// Without its password.
    pub name: String,
}

impl Nats {
    /// The address may hold `USER:PASSWORD@` or `TOKEN@`.
    pub fn connect(address: &str) -> Result<Self, Problem> {
        let url =
            Url::parse(address).ok().filter(|url| matches!(url.scheme(), "nats" | "tls") && url.has_host());
        let url = url.ok_or_else(|| {
            Problem::new("the address of NATS", "this cannot be one", "write nats://HOST:PORT")
        })?;
        let name = format!(
            "{}://{}:{}",
            url.scheme(),
            url.host_str().unwrap_or_default(),
            url.port().unwrap_or(4222)
        );
        let plain = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let options = match (url.username(), url.password()) {
            ("", _) => ConnectOptions::new(),
            (token, None) => ConnectOptions::with_token(plain(token)),
            (user, Some(password)) => ConnectOptions::with_user_and_password(plain(user), plain(password)),
        };
        prepare_tls();
        let connect = async {
            let client = options.name("tiltyard").reconnect_delay_callback(delay).connect(&name).await?;
            Ok((jetstream::new(client.clone()), client))
        };
        let (jetstream, client) = bounded(&name, connect)?;
        Ok(Self { client, jetstream, name })
    }

    pub fn ask<T>(&self, work: impl Future<Output = Result<T, Fault>>) -> Result<T, Problem> {
        match self.client.connection_state() {
            State::Connected => bounded(&self.name, work),
            _ => Err(Problem::new(&self.name, "the connection is lost", FIX)),
        }
    }

    /// Of one message's body.
    pub fn most_bytes(&self) -> usize {
        self.client.max_payload().saturating_sub(HEADER_BYTES)
    }
}

fn delay(attempt: usize) -> Duration {
    if attempt <= 1 { Duration::ZERO } else { RECONNECT_EVERY }
}

fn bounded<T>(name: &str, work: impl Future<Output = Result<T, Fault>>) -> Result<T, Problem> {
    let done = wait(PATIENCE, work).map_err(Fault::from).and_then(|done| done);
    done.map_err(|fault| Problem::new(name, fault.to_string(), FIX))
}
