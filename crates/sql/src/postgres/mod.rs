//! A connection to PostgreSQL that waits a bounded time, and is made again when it has been lost.

mod address;
mod dialect;

use std::cell::RefCell;
use std::collections::HashMap;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use futures_util::{FutureExt, TryStreamExt};
use rustls_platform_verifier::ConfigVerifierExt;
use tiltyard_wait::{prepare_tls, root_cause, wait};
use tokio::task::AbortHandle;
use tokio_postgres::binary_copy::BinaryCopyInWriter;
use tokio_postgres::config::SslMode;
use tokio_postgres::{Client, NoTls, Statement};
use tokio_postgres_rustls::MakeRustlsConnect;

pub use self::address::Address;
use crate::{Db, Durability, Error, Row, Schema, Trouble, Value};

const CONNECT_PATIENCE: Duration = Duration::from_secs(5);
/// Longer than the server waits for a lock, which is longer than it lets a silent client keep one.
const PATIENCE: Duration = Duration::from_secs(15);
const LOCK_TIMEOUT: &str = "12s";
const SILENCE_TIMEOUT: &str = "10s";
/// For this long after a wait in vain, callers get its error at once. Else each in a queue would wait in turn.
const RESPITE: Duration = Duration::from_secs(1);
const ROWS_AT_ONCE: usize = 1000;

pub struct Postgres {
    pub address: Address,
    schema: &'static Schema,
    durability: Durability,
    link: RefCell<Link>,
}

#[derive(Default)]
struct Link {
    open: Option<(Arc<Client>, AbortHandle)>,
    statements: HashMap<String, Statement>,
    timed_out: Option<(Instant, Error)>,
}

impl Postgres {
    pub fn new(address: Address, schema: &'static Schema, durability: Durability) -> Self {
        Self { address, schema, durability, link: RefCell::default() }
    }

    pub fn another(&self) -> Self {
        Self::new(self.address.clone(), self.schema, self.durability)
    }

    pub fn begin_alone(&self) -> String {
        let synced =
            if self.durability == Durability::Lazy { "SET LOCAL synchronous_commit = on;" } else { "" };
        format!(
            "BEGIN ISOLATION LEVEL READ COMMITTED; {synced}
             SET LOCAL idle_in_transaction_session_timeout = '{SILENCE_TIMEOUT}';
             SELECT pg_advisory_xact_lock(hashtextextended('{}', 1))",
            self.schema.name
        )
    }

    pub fn script(&self, sql: &str, may_reconnect: bool) -> Result<(), Error> {
        self.wait(PATIENCE, self.client(may_reconnect)?.batch_execute(sql))
    }

    pub fn execute_each<'a>(
        &self,
        sql: &str,
        rows: &[impl AsRef<[Value<'a>]>],
        may_reconnect: bool,
    ) -> Result<u64, Error> {
        let (client, statement) = self.prepare(sql, may_reconnect)?;
        let mut changed = 0;
        for rows in rows.chunks(ROWS_AT_ONCE) {
            let all = try_join_all(rows.iter().map(|row| client.execute_raw(&statement, row.as_ref())));
            changed += self.wait(PATIENCE, all)?.iter().sum::<u64>();
        }
        Ok(changed)
    }

    pub fn copy<'a>(
        &self,
        table: &str,
        columns: &str,
        rows: &[impl AsRef<[Value<'a>]>],
        may_reconnect: bool,
    ) -> Result<(), Error> {
        let (_, shape) = self.prepare(&format!("SELECT {columns} FROM {table}"), may_reconnect)?;
        let types: Vec<_> = shape.columns().iter().map(|column| column.type_().clone()).collect();
        let (client, copy) = self.prepare(&format!("COPY {table} ({columns}) FROM STDIN BINARY"), false)?;
        let mut writer = pin!(BinaryCopyInWriter::new(self.wait(PATIENCE, client.copy_in(&copy))?, &types));
        for rows in rows.chunks(ROWS_AT_ONCE) {
            self.wait(PATIENCE, async {
                for row in rows {
                    writer.as_mut().write_raw(row.as_ref()).await?;
                }
                Ok(())
            })?;
        }
        self.wait(PATIENCE, writer.finish()).map(drop)
    }

    pub fn each(
        &self,
        sql: &str,
        values: &[Value],
        db: &Db,
        goes_on: &mut dyn FnMut(&Row) -> bool,
    ) -> Result<(), Error> {
        // PostgreSQL's text cannot hold a NUL, so nothing is stored under such a name.
        let findable = values.iter().map(|value| match value {
            Value::Text(text) if text.contains('\0') => Value::Null,
            other => *other,
        });
        let (client, statement) = self.prepare(sql, db.may_reconnect())?;
        let mut rows = pin!(self.wait(PATIENCE, client.query_raw(&statement, findable))?);
        loop {
            let next = match rows.try_next().now_or_never() {
                Some(Ok(next)) => next,
                Some(Err(fault)) => return Err(self.failed(&fault)),
                None => self.wait(PATIENCE, rows.try_next())?,
            };
            if !next.is_some_and(|row| goes_on(&Row { columns: &row, db })) {
                return Ok(());
            }
        }
    }

    fn prepare(&self, sql: &str, may_reconnect: bool) -> Result<(Arc<Client>, Statement), Error> {
        let client = self.client(may_reconnect)?;
        if let Some(statement) = self.link.borrow().statements.get(sql) {
            return Ok((client, statement.clone()));
        }
        let statement = self.wait(PATIENCE, client.prepare(&dialect::translate(sql)))?;
        self.link.borrow_mut().statements.insert(sql.to_owned(), statement.clone());
        Ok((client, statement))
    }

    fn client(&self, may_reconnect: bool) -> Result<Arc<Client>, Error> {
        match &*self.link.borrow() {
            Link { open: Some((client, _)), .. } if !client.is_closed() => return Ok(Arc::clone(client)),
            Link { timed_out: Some((when, error)), .. } if when.elapsed() < RESPITE => {
                return Err(error.clone());
            }
            _ if !may_reconnect => {
                return Err(self.error(Trouble::Unreachable, "the connection was lost".into()));
            }
            _ => {}
        }
        let (client, task) = self.connect()?;
        let client = Arc::new(client);
        self.link.replace(Link { open: Some((Arc::clone(&client), task)), ..Link::default() });
        let syncing = match self.durability {
            // A stricter setting, which waits for a standby, is left as it is.
            Durability::Synced => {
                "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
            }
            Durability::Lazy => "SET synchronous_commit = off",
        };
        let name = self.schema.name;
        let set_up = format!("SET search_path = {name}; SET lock_timeout = '{LOCK_TIMEOUT}'; {syncing}");
        self.wait(CONNECT_PATIENCE, client.batch_execute(&set_up)).inspect_err(|_| self.hang_up())?;
        Ok(client)
    }

    fn connect(&self) -> Result<(Client, AbortHandle), Error> {
        let mut config = self.address.0.clone();
        config.application_name(self.schema.name);
        if config.get_ssl_mode() == SslMode::Disable {
            let plain = config.connect(NoTls);
            return self.wait(CONNECT_PATIENCE, async {
                plain.await.map(|(client, connection)| (client, tokio::spawn(connection).abort_handle()))
            });
        }
        prepare_tls();
        let tls = rustls::ClientConfig::with_platform_verifier()
            .map_err(|fault| self.error(Trouble::Unreachable, fault.to_string()))?;
        let secure = config.connect(MakeRustlsConnect::new(tls));
        self.wait(CONNECT_PATIENCE, async {
            secure.await.map(|(client, connection)| (client, tokio::spawn(connection).abort_handle()))
        })
    }

    fn wait<T>(
        &self,
        patience: Duration,
        work: impl Future<Output = Result<T, tokio_postgres::Error>>,
    ) -> Result<T, Error> {
        match wait(patience, work) {
            Ok(done) => done.map_err(|fault| self.failed(&fault)),
            Err(silence) => {
                let error = self.error(Trouble::Unreachable, silence.to_string());
                self.hang_up();
                self.link.borrow_mut().timed_out = Some((Instant::now(), error.clone()));
                Err(error)
            }
        }
    }

    fn hang_up(&self) {
        self.link.take().open.inspect(|(_, task)| task.abort());
    }

    /// The codes are those of appendix A of PostgreSQL's manual.
    fn failed(&self, fault: &tokio_postgres::Error) -> Error {
        let Some(said) = fault.as_db_error() else {
            self.hang_up();
            let cause = root_cause(fault);
            return if cause.contains("TLS") || cause.contains("certificate") {
                let fix = "SSL_CERT_FILE can name its authority, and ?sslmode=disable does without TLS";
                self.error(Trouble::Unreachable, format!("{cause} ({fix})"))
            } else {
                self.error(
                    if cause.contains("password") { Trouble::Refused } else { Trouble::Unreachable },
                    cause,
                )
            };
        };
        let trouble = match said.code().code() {
            "55P03" | "53300" => Trouble::Busy,
            "53100" => Trouble::Full,
            "28000" | "28P01" | "3D000" | "42501" => Trouble::Refused,
            code if code.starts_with("08") || code.starts_with("57") || code.starts_with("25") => {
                // After a fail-over this may be a standby, and the next connection may find the primary.
                self.hang_up();
                Trouble::Unreachable
            }
            _ => Trouble::Other,
        };
        self.error(trouble, said.message().to_owned())
    }

    fn error(&self, trouble: Trouble, cause: String) -> Error {
        Error { name: self.address.to_string(), trouble, cause }
    }
}
