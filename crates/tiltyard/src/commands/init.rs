use std::fs::{self, File};
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};
use tiltyard_draft::{Draft, Material};
use tiltyard_input::{Problem, count};
use tiltyard_mcp::{Client, Server};

use crate::args::Common;
use crate::args::upstream::UpstreamArgs;
use crate::args::values::above_zero;
use crate::exit::{Exit, Failure};
use crate::terminal::{log, one_line, print, print_json};

const EXAMPLE: &str = include_str!("../../../../examples/refund.yaml");

#[derive(Args)]
pub struct InitArgs {
    /// The file to write, or a folder to write it in
    #[arg(default_value = "scenarios")]
    path: PathBuf,
    /// Draft from a saved tools/list answer, a trace file or a trace's id; alone, from the MCP servers named
    #[arg(long, value_name = "FILE|TRACE", num_args = 0..=1)]
    from: Option<Option<String>>,
    #[command(flatten)]
    trace: TraceArgs,
    #[command(flatten)]
    upstream: UpstreamArgs,
}

#[derive(Args)]
pub struct TraceArgs {
    /// Which of a file's traces to take [default: 1]
    #[arg(long, value_name = "N", value_parser = above_zero::<NonZeroUsize>)]
    record: Option<NonZeroUsize>,
    /// Write personal data and secrets as they were, not as tokens
    #[arg(long)]
    reveal: bool,
}

impl TraceArgs {
    pub fn find(&self, common: &Common, target: &str) -> Result<Material, Problem> {
        Material::find(&common.home, target, self.record.map(Into::into), self.reveal)
    }
}

pub fn init(common: &Common, args: &InitArgs) -> Result<Exit, Failure> {
    let of_servers = |servers: &[Server]| Draft::of_tools("an MCP server", Client::connect(servers)?.tools());
    let (name, draft) = match (&args.from, &args.upstream.given()?[..]) {
        (None, []) => return announce(common, &create(&args.path, "refund", EXAMPLE)?, "", json!({})),
        (None | Some(None), _) => ("tools".to_owned(), of_servers(&args.upstream.required()?)?),
        (Some(Some(_)), [_, ..]) => {
            return Err(Problem::new(
                "--from",
                "both a source and a server are named",
                "keep one of the two",
            )
            .into());
        }
        (Some(Some(url)), []) if url.starts_with("http://") || url.starts_with("https://") => {
            ("tools".to_owned(), of_servers(&[Server::web(url, &[])?])?)
        }
        (Some(Some(target)), []) => match args.trace.find(common, target)? {
            Material::Tools(tools) => {
                let file = Path::new(target).file_name().unwrap_or_default().to_string_lossy();
                (file_stem(&file), Draft::of_tools(&file, tools)?)
            }
            Material::Trace(trace) => (file_stem(&trace.name), Draft::of_trace(&trace)?),
        },
    };
    save(common, &args.path, &format!("{name}-draft"), &draft, json!({}))
}

/// From a trace's id or a file's name.
pub fn file_stem(name: &str) -> String {
    let is_extension = |part: &&str| ["json", "jsonl", "eval"].contains(part);
    let parts = name.split(|c: char| !c.is_alphanumeric() && c != '_');
    parts.filter(|part| !part.is_empty() && !is_extension(part)).collect::<Vec<_>>().join("-")
}

/// `more` adds to the JSON result.
pub fn save(
    common: &Common,
    path: &Path,
    name: &str,
    draft: &Draft,
    mut more: Value,
) -> Result<Exit, Failure> {
    let file = create(path, name, &draft.text)?;
    draft.warnings.iter().for_each(|warning| log(format!("warning: {}", one_line(warning))));
    (more["todo"], more["warnings"]) = (json!(draft.open_points()), json!(draft.warnings));
    announce(common, &file, &format!(", with {} marked TODO", count(draft.open_points(), "place")), more)
}

/// `path` is the file, or a folder for one called `name`. Nothing is ever replaced.
fn create(path: &Path, name: &str, text: &str) -> Result<String, Problem> {
    let is_file = !path.is_dir() && path.extension().is_some();
    let file = if is_file { path.to_owned() } else { path.join(format!("{name}.yaml")) };
    let write = || {
        fs::create_dir_all(file.with_file_name(""))?;
        File::create_new(&file)?.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(&file))
    };
    write().map_err(|fault| match fault.kind() {
        io::ErrorKind::AlreadyExists => {
            Problem::new(file.display(), "it exists, and was left as it is", "give another path")
        }
        _ => Problem::new(
            file.display(),
            format!("cannot be written: {fault}"),
            "give a path that you may write to",
        ),
    })?;
    Ok(file.display().to_string())
}

fn announce(common: &Common, file: &str, remark: &str, mut more: Value) -> Result<Exit, Failure> {
    if common.json {
        more["file"] = file.into();
        print_json(&more)?;
    } else {
        let file = if file.contains(' ') { format!("'{file}'") } else { file.to_owned() };
        print(format!("Wrote {file}{remark}. Next:\n  tiltyard check {file}\n  tiltyard run {file}"))?;
    }
    Ok(Exit::Done)
}
