//! A fuzz target for each parser that Tiltyard wrote. `run` fuzzes them, and a test gives each its seeds and finds.
//!
//! To add one, write a function that takes any bytes, list it in `TARGETS`, and name it in `docs/limits.md`.

#![allow(clippy::unwrap_used, reason = "a panic is how a target reports a find")]

mod files;
mod guarding;
mod records;
mod wire;

use std::fs;
use std::path::Path;

pub struct Target {
    pub name: &'static str,
    /// Panics if a parser does, or breaks one of its laws.
    pub run: fn(&[u8]),
    /// Paths under `crates`, apart by spaces. The strings in that code are the fuzzer's dictionary.
    pub code: &'static str,
    /// The repository's files and folders to start from, apart by spaces.
    borrowed: &'static str,
}

const fn target(name: &'static str, run: fn(&[u8]), code: &'static str, borrowed: &'static str) -> Target {
    Target { name, run, code, borrowed }
}

pub const TARGETS: &[Target] = &[
    target("yaml", files::yaml, "input/src draft/src/yaml.rs", "examples/ci packs docs/scenarios.md"),
    target(
        "scenario",
        files::scenario,
        "arena/src score/src/check faults/src",
        "examples/haggle.yaml examples/refund.yaml examples/trip.yaml docs/scenarios.md docs/seats.md",
    ),
    target(
        "settings",
        files::settings,
        "gate/src faults/src agents/src sandbox/src/config.rs mcp/src/servers.rs",
        "packs examples/ci/gate.yaml examples/faults docs/agents.md docs/a2a.md docs/a2a-proxy.md docs/judges.md \
         docs/mcp-proxy.md docs/measures.md docs/own-agent.md docs/sandbox.md docs/signals.md",
    ),
    target(
        "policy",
        files::policy,
        "guard/src/history guard/src/lint guard/src/rego policy/src/cases.rs",
        "policies/support examples/guards docs/guard.md docs/history.md docs/policy.md docs/rollback.md",
    ),
    target("traces", files::traces, "import/src", "docs/audit.md"),
    target("bundle", records::bundle, "ledger/src", "docs/ledger.md"),
    target("evidence", records::evidence, "ledger/src/proof.rs", ""),
    target("parquet", records::parquet, "archive/src/columns.rs", ""),
    target("events", records::events, "trace/src runs/src/plan", ""),
    target(
        "storage",
        files::storage,
        "runs/src/store/storage.rs runs/src/store/depth.rs sql/src/postgres/address.rs",
        "",
    ),
    target("worlds", files::worlds, "worlds/src", "docs/worlds.md docs/market.md"),
    target("patterns", files::patterns, "trace/src score/src/check", ""),
    target("shell", guarding::shell, "guard/src/commands ../policies/commands.txt", ""),
    target("arguments", guarding::arguments, "guard/src", ""),
    target("text", guarding::text, "guard/src/text guard/src/team signals/src score/src/provenance", ""),
    target("privacy", guarding::privacy, "detect/src runs/src/privacy", ""),
    target("json", wire::json, "import/src", "policies/support/tools.json"),
    target("otlp", wire::otlp, "import/src/spans server/src/otlp", ""),
    target("replies", wire::replies, "agents/src/model judge/src/prompt.rs generate/src/answer.rs", ""),
    target("relay", wire::relay, "relay/src", ""),
    target("mcp", wire::mcp, "mcp/src/wire.rs mcp/src/headers.rs mcp/src/upstream", ""),
    target("a2a", wire::a2a, "switchboard/src outside/src/remote", ""),
    target("doors", wire::doors, "hook/src sandbox/src/egress live/src/claims.rs", ""),
];

impl Target {
    /// What it borrows, what is in `seeds/NAME.txt` or the folder `seeds/NAME`, and the finds in `finds/NAME`.
    pub fn inputs(&self) -> Vec<Vec<u8>> {
        let here = Path::new(env!("CARGO_MANIFEST_DIR"));
        let borrowed = self.borrowed.split_whitespace().map(|path| here.join("../..").join(path));
        let own = [
            format!("seeds/{}.txt", self.name),
            format!("seeds/{}", self.name),
            format!("finds/{}", self.name),
        ];
        let own = own.iter().map(|path| here.join(path)).filter(|path| path.exists());
        borrowed.chain(own).flat_map(|path| inputs_in(&path)).collect()
    }
}

/// A page gives its examples, and a `.txt` file gives what stands between its lines of `%%`.
fn inputs_in(path: &Path) -> Vec<Vec<u8>> {
    let text = || fs::read_to_string(path).unwrap();
    match path.extension().and_then(|ending| ending.to_str()) {
        _ if path.is_dir() => {
            fs::read_dir(path).unwrap().flat_map(|file| inputs_in(&file.unwrap().path())).collect()
        }
        Some("md") => {
            let page = text();
            let examples = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
            examples.filter(|(language, _)| *language != "sh").map(|(_, example)| example.into()).collect()
        }
        Some("txt") => text().split("\n%%\n").map(Vec::from).collect(),
        _ => vec![fs::read(path).unwrap()],
    }
}

/// For a target that needs several texts: those between lines of `--`, over again if there are too few.
fn parts<const N: usize>(bytes: &[u8]) -> [String; N] {
    let text = String::from_utf8_lossy(bytes);
    let mut parts = text.split("\n--\n").cycle();
    std::array::from_fn(|_| parts.next().unwrap().to_owned())
}
