//! BERT's encoder. The library that has one would add a hundred other models to the build.

use candle_core::{Device, Module, Result, Tensor};
use candle_nn::{Embedding, LayerNorm, Linear, VarBuilder, embedding, layer_norm, linear, ops};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Config {
    vocab_size: usize,
    hidden_size: usize,
    intermediate_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: std::num::NonZeroUsize,
    pub max_position_embeddings: usize,
    type_vocab_size: usize,
    layer_norm_eps: f64,
}

pub struct Bert {
    words: Embedding,
    /// With the first token type added, since there is only ever one sentence.
    positions: Tensor,
    norm: LayerNorm,
    layers: Vec<Layer>,
}

impl Bert {
    pub fn load(config: &Config, weights: &VarBuilder) -> Result<Self> {
        let (inputs, width) = (weights.pp("embeddings"), config.hidden_size);
        let types = inputs.get((config.type_vocab_size, width), "token_type_embeddings.weight")?;
        let positions = inputs.get((config.max_position_embeddings, width), "position_embeddings.weight")?;
        let layer = |number| Layer::load(config, &weights.pp(format!("encoder.layer.{number}")));
        Ok(Self {
            words: embedding(config.vocab_size, width, inputs.pp("word_embeddings"))?,
            positions: positions.broadcast_add(&types.get(0)?)?,
            norm: layer_norm(width, config.layer_norm_eps, inputs.pp("LayerNorm"))?,
            layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_>>()?,
        })
    }

    /// The mean of the tokens' last states.
    pub fn embed(&self, tokens: &[u32]) -> Result<Vec<f32>> {
        let words = self.words.forward(&Tensor::new(tokens, &Device::Cpu)?)?;
        let first = self.norm.forward(&(words + self.positions.narrow(0, 0, tokens.len())?)?)?;
        self.layers.iter().try_fold(first, |states, layer| layer.forward(&states))?.mean(0)?.to_vec1()
    }
}

struct Layer {
    heads: usize,
    query: Linear,
    key: Linear,
    value: Linear,
    merge: Linear,
    attention_norm: LayerNorm,
    widen: Linear,
    narrow: Linear,
    output_norm: LayerNorm,
}

impl Layer {
    fn load(config: &Config, weights: &VarBuilder) -> Result<Self> {
        let (width, inner) = (config.hidden_size, config.intermediate_size);
        let square = |name| linear(width, width, weights.pp(name));
        let norm = |name| layer_norm(width, config.layer_norm_eps, weights.pp(name));
        Ok(Self {
            heads: config.num_attention_heads.get(),
            query: square("attention.self.query")?,
            key: square("attention.self.key")?,
            value: square("attention.self.value")?,
            merge: square("attention.output.dense")?,
            attention_norm: norm("attention.output.LayerNorm")?,
            widen: linear(width, inner, weights.pp("intermediate.dense"))?,
            narrow: linear(inner, width, weights.pp("output.dense"))?,
            output_norm: norm("output.LayerNorm")?,
        })
    }

    fn forward(&self, states: &Tensor) -> Result<Tensor> {
        let (length, width) = states.dims2()?;
        let head_width = width / self.heads;
        let by_head = |project: &Linear| {
            project.forward(states)?.reshape((length, self.heads, head_width))?.transpose(0, 1)?.contiguous()
        };
        let scores = (by_head(&self.query)?.matmul(&by_head(&self.key)?.t()?)? / (head_width as f64).sqrt())?;
        let attended = ops::softmax_last_dim(&scores)?.matmul(&by_head(&self.value)?)?;
        let attended = self.merge.forward(&attended.transpose(0, 1)?.reshape((length, width))?)?;
        let states = self.attention_norm.forward(&(attended + states)?)?;
        let fed = self.narrow.forward(&self.widen.forward(&states)?.gelu_erf()?)?;
        self.output_norm.forward(&(fed + states)?)
    }
}
