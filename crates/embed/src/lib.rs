//! Sentence embeddings: from a model run in this process, or from an OpenAI-compatible endpoint.

mod bert;
mod download;
mod local;

use std::path::Path;
use std::sync::Arc;

use tiltyard_agents::{AgentSpec, Embeddings};
use tiltyard_input::Problem;
use tiltyard_signals::Embedder;

use crate::local::Local;

const FLAG: &str = "--embedder";
const DEFAULT_MODEL: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

/// Reads the value of `--embedder`, downloads the model if it must, and tries it once. `log` hears of downloads.
pub fn connect(given: &str, home: &Path, log: &dyn Fn(String)) -> Result<Arc<dyn Embedder>, Problem> {
    let named = if given == "local" { Some(DEFAULT_MODEL) } else { given.strip_prefix("hf:") };
    let path = Path::new(given);
    let embedder: Arc<dyn Embedder> = match named {
        Some(name) => Arc::new(Local::load(name, &download::fetch(name, &home.join("models"), log)?)?),
        None if path.is_dir() => {
            Arc::new(Local::load(&path.file_name().unwrap_or_default().to_string_lossy(), path)?)
        }
        None if given.starts_with("openai:") || path.is_file() => Arc::new(Remote::connect(given)?),
        None => {
            let fix =
                "use local, hf:OWNER/NAME, a model's folder, openai:MODEL, or the path of an agent file";
            return Err(Problem::new(FLAG, format!("unknown embedder `{given}`"), fix));
        }
    };
    let fix = "mend that, or leave the flag out and drift unmeasured";
    embedder.embed(&["A first try."]).map_err(|cause| Problem::new(FLAG, cause, fix))?;
    Ok(embedder)
}

struct Remote {
    name: String,
    endpoint: Embeddings,
}

impl Remote {
    fn connect(given: &str) -> Result<Self, Problem> {
        let spec = AgentSpec::parse(given).map_err(|problem| match problem.location().as_str() {
            "--agent" => Problem::new(FLAG, problem.cause, problem.fix),
            _ => problem,
        })?;
        Ok(Self { name: spec.label(), endpoint: Embeddings::connect(&spec)? })
    }
}

impl Embedder for Remote {
    fn name(&self) -> &str {
        &self.name
    }

    fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, String> {
        self.endpoint.embed(texts).map_err(|fault| fault.to_string())
    }
}
