//! A sentence-transformers model in a folder.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use candle_core::{DType, Device};
use candle_nn::VarBuilder;
use serde::Deserialize;
use serde_json::Value;
use sha2::{Digest, Sha256};
use tiltyard_input::{Problem, Source};
use tiltyard_signals::Embedder;
use tokenizers::{Tokenizer, TruncationParams};

use crate::bert::{Bert, Config};

pub const CONFIG: &str = "config.json";
pub const POOLING: &str = "1_Pooling/config.json";
pub const TOKENIZER: &str = "tokenizer.json";
pub const WEIGHTS: &str = "model.safetensors";
const MOST_TOKENIZER_BYTES: u64 = 64 << 20;

pub struct Local {
    /// With the start of its weights' SHA-256, since a name can come to mean other weights.
    name: String,
    tokenizer: Tokenizer,
    bert: Bert,
}

impl Local {
    pub fn load(name: &str, folder: &Path) -> Result<Self, Problem> {
        let config = read_config(folder)?;
        let path = folder.join(TOKENIZER);
        let text = Source::read(&path, MOST_TOKENIZER_BYTES)?.text;
        let mut tokenizer: Tokenizer = text.parse().map_err(|fault| damaged(&path, fault))?;
        let own_limit = tokenizer.get_truncation().map_or(usize::MAX, |truncation| truncation.max_length);
        let max_length = own_limit.min(config.max_position_embeddings);
        let truncation = TruncationParams { max_length, ..TruncationParams::default() };
        tokenizer
            .with_padding(None)
            .with_truncation(Some(truncation))
            .map_err(|fault| damaged(&path, fault))?;

        let path = folder.join(WEIGHTS);
        let bytes = fs::read(&path).map_err(|fault| damaged(&path, fault))?;
        let name = format!("{name}@{}", hex::encode(&Sha256::digest(&bytes)[..6]));
        let bert = VarBuilder::from_buffered_safetensors(bytes, DType::F32, &Device::Cpu)
            .and_then(|weights| Bert::load(&config, &weights))
            .map_err(|fault| damaged(&path, fault))?;
        Ok(Self { name, tokenizer, bert })
    }
}

impl Embedder for Local {
    fn name(&self) -> &str {
        &self.name
    }

    fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, String> {
        let embed = |text: &&str| {
            let tokens = self.tokenizer.encode(*text, true).map_err(|fault| fault.to_string())?;
            self.bert.embed(tokens.get_ids()).map_err(|fault| fault.to_string())
        };
        texts.iter().map(embed).collect()
    }
}

/// Refuses a model whose vectors would come out wrong.
pub fn read_config(folder: &Path) -> Result<Config, Problem> {
    let read = |file: &str| {
        let path = folder.join(file);
        let text = Source::read(&path, Source::CONFIG_LIMIT)?.text;
        serde_json::from_str::<Value>(&text).map_err(|fault| damaged(&path, fault))
    };
    let (config, pooling) = (read(CONFIG)?, read(POOLING)?);
    let is_plain_bert = config["model_type"] == "bert"
        && config["hidden_act"] == "gelu"
        && config.get("position_embedding_type").is_none_or(|kind| kind == "absolute");
    if !is_plain_bert || pooling["pooling_mode_mean_tokens"] != true {
        let fix = "use `--embedder local`, or serve this model and give its endpoint";
        return Err(Problem::new(folder.display(), "this is not a BERT model with mean pooling", fix));
    }
    Config::deserialize(config).map_err(|fault| damaged(&folder.join(CONFIG), fault))
}

fn damaged(path: &Path, fault: impl Display) -> Problem {
    Problem::new(path.display(), format!("cannot be read: {fault}"), "delete the file, and download it again")
}
