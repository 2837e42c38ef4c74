//! From a model's probabilities to those with which its server really draws a token.

use serde_json::Value;

/// No model has more, which bounds what the tokens that were not shown can add up to at a high temperature.
const MOST_TOKENS_IN_A_VOCABULARY: f64 = 1_048_576.0;
/// Settings that make a token's chance depend on more than its probability, each with the value that turns it off.
const UNMODELLED: [(&str, f64); 8] = [
    ("repeat_penalty", 1.0),
    ("presence_penalty", 0.0),
    ("frequency_penalty", 0.0),
    ("dry_multiplier", 0.0),
    ("typical_p", 1.0),
    ("xtc_probability", 0.0),
    ("dynatemp_range", 0.0),
    ("mirostat", 0.0),
];

/// Top-k, top-p and min-p cut in that order, and the temperature applies to what is left.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Decoder {
    pub temperature: f64,
    /// 0 is off.
    pub top_k: usize,
    pub top_p: f64,
    pub min_p: f64,
}

impl Decoder {
    /// From the settings that llama-server says it used.
    pub(super) fn of(settings: &Value) -> Result<Self, String> {
        let is_on = |&&(name, off): &&(&str, f64)| settings[name].as_f64().is_some_and(|value| value != off);
        let is_set = |name: &&str| {
            settings[name].as_array().is_some_and(|all| !all.is_empty())
                || settings[name].as_str().is_some_and(|text| !text.is_empty())
        };
        let cuts = ["top_k", "top_p", "min_p", "temperature"];
        let order = settings["samplers"]
            .as_array()
            .map(|all| all.iter().filter(|name| cuts.iter().any(|cut| name == cut)));
        let unmodelled = (UNMODELLED.iter().find(is_on).map(|&(name, _)| name))
            .or(["logit_bias", "grammar", "stop"].into_iter().find(is_set))
            .or(settings["top_n_sigma"].as_f64().filter(|&sigmas| sigmas > 0.0).map(|_| "top_n_sigma"))
            .or(order.filter(|order| !order.clone().eq(cuts.iter())).map(|_| "samplers"));
        if let Some(name) = unmodelled {
            return Err(format!("its decoder uses `{name}`, which the search cannot model"));
        }
        // The server keeps them in single precision.
        let number = |name| settings[name].as_f64().map(|value| (value * 1e6).round() / 1e6);
        Ok(Self {
            temperature: number("temperature").ok_or("it does not say how it decodes")?,
            top_k: settings["top_k"].as_u64().unwrap_or(0) as usize,
            top_p: number("top_p").unwrap_or(1.0),
            min_p: number("min_p").unwrap_or(0.0),
        })
    }

    /// `shown` are the model's likeliest tokens, in order. Gives the chances of the first few. Where they depend
    /// on tokens that were not shown, each is the least that it could be.
    pub fn chances(&self, shown: &[f64]) -> Vec<f64> {
        let Some(&likeliest) = shown.first() else { return Vec::new() };
        if self.temperature <= 0.0 {
            return vec![1.0];
        }
        let is_whole = (1..=shown.len()).contains(&self.top_k);
        let shown = if is_whole { &shown[..self.top_k] } else { shown };
        let known: f64 = shown.iter().sum();
        let rest = if is_whole { 0.0 } else { (1.0 - known).max(0.0) };
        // Top-p takes its share of what top-k has left.
        let (least, most) = (if self.top_k == 0 { known + rest } else { known }, known + rest);
        let kept = |total: f64| {
            let sums = shown.iter().scan(0.0, |sum, &own| Some((std::mem::replace(sum, *sum + own), own)));
            let passes = |&(before, own): &(f64, f64)| {
                (self.top_p >= 1.0 || before < self.top_p * total) && own >= self.min_p * likeliest
            };
            sums.take_while(passes).count().max(1)
        };
        let power = 1.0 / self.temperature;
        let weight = |probability: f64| (probability / likeliest).powf(power);
        let has_room_for_more = kept(most) == shown.len() && (self.top_p >= 1.0 || known < self.top_p * most);
        let hidden = match shown[shown.len() - 1] {
            _ if rest == 0.0 || !has_room_for_more => 0.0,
            last if power >= 1.0 && last > 0.0 => weight(last) * rest / last,
            _ => {
                let count = if self.top_k == 0 {
                    MOST_TOKENS_IN_A_VOCABULARY
                } else {
                    (self.top_k - shown.len()) as f64
                };
                count * weight(rest / count)
            }
        };
        let total = shown[..kept(most)].iter().map(|&probability| weight(probability)).sum::<f64>() + hidden;
        shown[..kept(least)].iter().map(|&probability| weight(probability) / total).collect()
    }
}
