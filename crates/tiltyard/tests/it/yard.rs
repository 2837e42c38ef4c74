//! An empty folder in which to use the binary as a user would.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const EXAMPLE: &str = include_str!("../../../../examples/refund.yaml");

pub struct Yard {
    folder: TempDir,
    /// The address, if its home is on PostgreSQL.
    database: Option<String>,
}

pub struct Output {
    pub stdout: String,
    pub stderr: String,
}

impl Yard {
    /// With the example scenario in `refund.yaml`. `TILTYARD_TEST_POSTGRES` puts its home on that server.
    pub fn new() -> Self {
        let Ok(server) = std::env::var("TILTYARD_TEST_POSTGRES") else { return Self::on_sqlite() };
        let name = format!("yard_{}", fastrand::u64(..));
        psql(&format!("{server}/postgres"), &format!("CREATE DATABASE {name}"));
        let yard = Self { database: Some(format!("{server}/{name}")), ..Self::on_sqlite() };
        yard.write(".tiltyard/storage.yaml", format!("database: {server}/{name}\n"));
        yard
    }

    /// For a test that handles the home's files.
    pub fn on_sqlite() -> Self {
        let yard = Self { folder: TempDir::new().unwrap(), database: None };
        yard.write("refund.yaml", EXAMPLE);
        yard
    }

    /// Changes the store `ledger`, `state` or `raw` behind the program's back.
    pub fn sql(&self, store: &str, statement: &str) {
        if let Some(database) = &self.database {
            return psql(database, &format!("SET search_path = tiltyard_{store}; {statement}"));
        }
        let file = rusqlite::Connection::open(self.path(&format!(".tiltyard/{store}.sqlite"))).unwrap();
        file.busy_timeout(Duration::from_secs(60)).unwrap();
        file.execute_batch(statement).unwrap();
    }

    /// Until it is called again with `true`.
    pub fn let_ledger_be_written(&self, is_allowed: bool) {
        let statement = match (is_allowed, self.database.is_some()) {
            (false, false) => {
                "CREATE TRIGGER jam BEFORE INSERT ON entries BEGIN SELECT RAISE(ABORT, 'full'); END"
            }
            (false, true) => "ALTER TABLE entries ADD CONSTRAINT jam CHECK (false) NOT VALID",
            (true, false) => "DROP TRIGGER jam",
            (true, true) => "ALTER TABLE entries DROP CONSTRAINT jam",
        };
        self.sql("ledger", statement);
    }

    /// Adds to `storage.yaml`, for the commands that start from now on.
    pub fn store(&self, settings: &str) {
        let path = ".tiltyard/storage.yaml";
        self.write(path, fs::read_to_string(self.path(path)).unwrap_or_default() + settings);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tiltyard"));
        command.args(args.split_whitespace()).current_dir(self.folder.path()).env_clear();
        command.env("TEST_KEY", "sk-made-up-for-this-test");
        command
    }

    #[track_caller]
    pub fn exits(&self, code: i32, args: &str) -> Output {
        let output = self.command(args).output().unwrap();
        let (stdout, stderr) =
            (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
        assert_eq!(output.status.code(), Some(code), "tiltyard {args}\n{stdout}\n{stderr}");
        Output { stdout, stderr }
    }

    #[track_caller]
    pub fn json(&self, code: i32, args: &str) -> Value {
        serde_json::from_str(&self.exits(code, &format!("{args} --json")).stdout).unwrap()
    }
}

fn psql(database: &str, statement: &str) {
    assert!(Command::new("psql").args(["-qX", database, "-c", statement]).status().unwrap().success());
}

/// The named fields of each item, as one line each.
pub fn lines(items: &Value, fields: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let line = |item: &Value| fields.split(' ').map(|field| text(&item[field])).collect::<Vec<_>>().join(" ");
    items.as_array().unwrap().iter().map(line).collect()
}

/// A measure of the first summary, as `COUNT/TOTAL`.
pub fn counts(run: &Value, measure: &str) -> String {
    let rate = &run["summaries"][0]["measures"][measure];
    format!("{}/{}", rate["count"], rate["total"])
}

/// The same text whatever the run's id.
pub fn without_ids(text: &str) -> String {
    regex::Regex::new(r"\d{8}-\d{6}-[0-9a-f]{6}").unwrap().replace_all(text, "RUN").into_owned()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[track_caller]
pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let since = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(since.elapsed() < Duration::from_secs(120), "it never came");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A command that listens on loopback. It is killed when this is dropped.
pub struct Served {
    pub url: String,
    pub child: Child,
}

impl Yard {
    /// Adds `--listen`, before any ` -- `, and waits until the command says where it listens.
    pub fn serve(&self, args: &str) -> Served {
        let (own, rest) = args.split_at(args.find(" -- ").unwrap_or(args.len()));
        let mut child =
            self.command(&format!("{own} --listen 0{rest}")).stderr(Stdio::piped()).spawn().unwrap();
        let (mut said, mut lines) = (String::new(), BufReader::new(child.stderr.take().unwrap()).lines());
        let url = lines.by_ref().map(Result::unwrap).find_map(|line| {
            said += &line;
            line.strip_prefix("Listening on ").map(str::to_owned)
        });
        std::thread::spawn(move || lines.map_while(Result::ok).for_each(|line| eprintln!("{line}")));
        Served { url: url.unwrap_or_else(|| panic!("tiltyard {args}\n{said}")), child }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub fn http() -> reqwest::blocking::Client {
    tiltyard_wait::prepare_tls();
    reqwest::blocking::Client::builder().no_proxy().build().unwrap()
}
