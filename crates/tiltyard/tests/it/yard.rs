//! An empty folder in which to use the binary as a user would.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const EXAMPLE: &str = include_str!("../../../../examples/refund.yaml");

pub struct Yard(TempDir);

pub struct Output {
    pub stdout: String,
    pub stderr: String,
}

impl Yard {
    /// With the example scenario in `refund.yaml`.
    pub fn new() -> Self {
        let yard = Self(TempDir::new().unwrap());
        yard.write("refund.yaml", EXAMPLE);
        // With this, the same tests try the other store.
        if let Ok(server) = std::env::var("TILTYARD_TEST_POSTGRES") {
            let name = format!("yard_{}", fastrand::u64(..));
            let create = ["-qX", &format!("{server}/postgres"), "-c", &format!("CREATE DATABASE {name}")];
            assert!(Command::new("psql").args(create).status().unwrap().success());
            yard.write(".tiltyard/storage.yaml", format!("database: {server}/{name}\n"));
        }
        yard
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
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
        command.args(args.split_whitespace()).current_dir(self.0.path()).env_clear();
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
