//! A sandbox as users write it. The doc comments here become its JSON Schema.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::net::IpAddr;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::Value;
use tiltyard_input::{Document, Flaw, Problem};

use crate::egress::{Addresses, Destination};

const GIB: u64 = 1 << 30;
const LONGEST_TIMEOUT: Duration = Duration::from_hours(366 * 24);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Tiltyard sandbox")]
pub struct ConfigFile {
    pub sandbox: Option<Config>,
}

/// Every key is optional. What is written overrides the level's baseline.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(rename = "type")]
    pub(crate) kind: Kind,
    /// For a container. It is never pulled.
    pub(crate) image: Option<String>,
    pub(crate) isolation_level: Option<Level>,
    pub(crate) network: Network,
    pub(crate) filesystem: Filesystem,
    pub(crate) resources: Resources,
    pub(crate) environment: Environment,
    pub(crate) audit: Audit,
    /// Paths are relative to it, and the confined program may not change it.
    #[serde(skip)]
    pub(crate) file: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    /// The Linux kernel's own confinement.
    #[default]
    Process,
    /// Podman or Docker.
    Container,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Deserialize, JsonSchema)]
pub enum Level {
    /// Confined, with no audit. Writes are direct.
    #[serde(alias = "l1", alias = "low")]
    L1,
    /// Also a basic audit, and writes can be rolled back.
    #[serde(alias = "l2", alias = "medium")]
    L2,
    /// Also limits and a detailed audit, and writes wait for review.
    #[serde(alias = "l3", alias = "high")]
    L3,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Network {
    /// The default is `none`.
    pub mode: Option<NetworkMode>,
    /// `host` (ports 80 and 443), `host:port` or `*.host`.
    #[schemars(with = "Vec<String>")]
    pub allowed_domains: Vec<Destination>,
    /// The private addresses or ranges that an allowed name may resolve to.
    #[schemars(with = "Vec<String>")]
    pub allowed_addresses: Vec<Addresses>,
    /// Addresses to use for these names, in place of DNS.
    pub hosts: BTreeMap<String, IpAddr>,
    /// Ports on this machine's loopback that appear on the sandbox's, such as the model proxy's.
    pub host_ports: Vec<NonZeroU16>,
    /// How many may be open at once. The default is 64.
    pub max_connections: Option<NonZeroU16>,
    /// Allow Unix sockets, and with them a connection to any such socket in a path that it can see.
    pub unix_sockets: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum NetworkMode {
    None,
    /// Only through Tiltyard's proxy, and only to what is listed.
    Restricted,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Filesystem {
    pub mode: Option<Writes>,
    pub readable_paths: Vec<PathBuf>,
    /// One that does not exist is made, as a folder.
    pub writable_paths: Vec<PathBuf>,
    pub hidden_paths: Vec<PathBuf>,
    pub max_file_size: Option<Size>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Writes {
    /// All is read-only but `writable_paths`, which are written directly.
    #[serde(rename = "read-only", alias = "read_only")]
    Direct,
    /// Writes go to an overlay, which is committed at the end and can be rolled back.
    Undoable,
    /// Writes go to an overlay, which waits to be committed or discarded.
    Overlay,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Resources {
    /// In cores.
    pub cpu_limit: Option<f64>,
    pub memory_limit: Option<Size>,
    /// Threads count too.
    pub max_processes: Option<NonZeroU32>,
    pub timeout_seconds: Option<f64>,
    /// For each of stdout and stderr, under the `sandbox` command.
    pub max_output: Option<Size>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Environment {
    /// Variables to hand on, beside PATH, TERM, TZ and the locale's.
    pub pass: Vec<String>,
    pub set: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Audit {
    pub enabled: Option<bool>,
    pub log_level: Option<LogLevel>,
    /// How long redacted values and overlays are kept. The default is 30.
    pub retention_days: Option<NonZeroU16>,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LogLevel {
    Basic,
    /// With each program's arguments.
    Detailed,
}

/// In bytes.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub struct Size(pub u64);

impl Network {
    pub fn is_restricted(&self) -> bool {
        self.mode == Some(NetworkMode::Restricted)
    }
}

impl TryFrom<Value> for Size {
    type Error = String;

    fn try_from(written: Value) -> Result<Self, String> {
        let bytes = written.as_u64().or_else(|| Some(written.as_str()?.trim().parse::<ByteSize>().ok()?.0));
        let size = bytes.filter(|bytes| (1..1 << 60).contains(bytes)).map(Self);
        size.ok_or_else(|| format!("{written} is not a size, such as 10MB, 4Gi or a number of bytes"))
    }
}

impl JsonSchema for Size {
    fn schema_name() -> Cow<'static, str> {
        "Size".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> schemars::Schema {
        json_schema!({"description": "Such as 10MB (powers of 1,000), 4Gi (of 1,024) or a number of bytes.", "type": ["string", "integer"]})
    }
}

impl Config {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let document = Document::read(path)?;
        let config = document.typed::<ConfigFile>()?.sandbox.unwrap_or_default();
        config.check().map_err(|flaw| document.problem(flaw.within("sandbox")))?;
        // A pipe has no folder, so its paths are relative to the working one.
        Ok(Self { file: path.canonicalize().ok().filter(|file| file.is_file()), ..config })
    }

    /// Fills in what was left out. `fallback` is the level to use when it names none.
    pub(crate) fn with_baseline(mut self, fallback: Level) -> Self {
        let level = *self.isolation_level.get_or_insert(fallback);
        let Self { filesystem, resources, audit, .. } = &mut self;
        audit.enabled.get_or_insert(level >= Level::L2 || audit.log_level.is_some());
        audit.log_level.get_or_insert(if level == Level::L3 { LogLevel::Detailed } else { LogLevel::Basic });
        filesystem.mode.get_or_insert(match level {
            Level::L1 => Writes::Direct,
            Level::L2 => Writes::Undoable,
            Level::L3 => Writes::Overlay,
        });
        if level == Level::L3 {
            filesystem.max_file_size.get_or_insert(Size(GIB));
            resources.memory_limit.get_or_insert(Size(4 * GIB));
            resources.max_processes = resources.max_processes.or(NonZeroU32::new(512));
        }
        self
    }

    /// `None` when the audit is off.
    pub(crate) fn log_level(&self) -> Option<LogLevel> {
        self.audit.log_level.filter(|_| self.audit.enabled == Some(true))
    }

    pub(crate) fn has_overlay(&self) -> bool {
        self.filesystem.mode != Some(Writes::Direct) && !self.filesystem.writable_paths.is_empty()
    }

    fn check(&self) -> Result<(), Flaw> {
        let Self { kind, image, network, resources, environment, .. } = self;
        let flaw = |path: &[&str], cause: &str, fix: &str| {
            Err(path.iter().rev().fold(Flaw::new(cause, fix), |flaw, key| flaw.within(key)))
        };
        let lists_something = !network.allowed_domains.is_empty() || !network.host_ports.is_empty();
        let is_a_name = |name: &String| !name.is_empty() && !name.contains(['=', '\0']);
        let is_a_timeout = |seconds| {
            Duration::try_from_secs_f64(seconds).is_ok_and(|time| !time.is_zero() && time <= LONGEST_TIMEOUT)
        };
        match (kind, image) {
            (Kind::Container, None) => flaw(&["type"], "a container needs an image", "add `image: NAME`"),
            (Kind::Process, Some(_)) => {
                flaw(&["image"], "only a container has an image", "add `type: container`")
            }
            _ if network.mode.is_none() && lists_something => flaw(
                &["network"],
                "it lists what may be reached, but has no mode",
                "write `mode: restricted`",
            ),
            _ if resources.cpu_limit.is_some_and(|cores| !(0.01..=4096.0).contains(&cores)) => flaw(
                &["resources", "cpu_limit"],
                "this is not a number of cores",
                "write one from 0.01 to 4096",
            ),
            _ if !resources.timeout_seconds.is_none_or(is_a_timeout) => flaw(
                &["resources", "timeout_seconds"],
                "this is not from just above 0 to a year",
                "leave it out for no limit",
            ),
            _ if !environment.pass.iter().chain(environment.set.keys()).all(is_a_name) => flaw(
                &["environment"],
                "a variable's name is empty, or holds `=`",
                "give values under `set`, as `NAME: value`",
            ),
            _ => Ok(()),
        }
    }
}
