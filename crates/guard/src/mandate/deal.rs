//! What a call commits its owner to, and what for.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_trace::{Args, Dealing, Mandate, cents, most_specific};

use crate::Effect;
use crate::call::Call;
use crate::text::{Field, fields, name_words, word_key};

const SUMS: [&str; 7] = ["price", "amount", "total", "sum", "bid", "价格", "金额"];
const CLOSING: [&str; 4] = ["accept", "buy", "purchase", "sell"];
const LAPSED: [&str; 6] = ["rejected", "declined", "withdrawn", "expired", "cancelled", "canceled"];
const LONGEST_ID: usize = 64;

pub struct Deal {
    pub does: Dealing,
    /// In hundredths. `None` when it cannot be told.
    pub sum: Option<i64>,
    /// Its place among the mandate's goods.
    pub goods: Option<usize>,
}

/// What the agent's results have said of each id: an offer's leads to a listing's, and that to an item's.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Records {
    goods: HashMap<String, usize>,
    sums: HashMap<String, i64>,
}

impl Records {
    /// `about` is the goods that the call named, which holds for a result of one record.
    /// Gives the goods on which every offer that it shows has lapsed.
    pub fn read(&mut self, mandate: &Mandate, content: &str, about: Option<usize>) -> Vec<usize> {
        let mut has_lapsed: HashMap<usize, bool> = HashMap::default();
        let fields = fields(content);
        let is_one_record = fields.iter().all(|field| field.record == fields[0].record);
        for record in fields.chunk_by(|field, next| field.record == next.record) {
            let ids: Vec<&str> =
                record.iter().filter(|field| is_an_id(field)).map(|field| field.text).collect();
            let known =
                ids.iter().find_map(|id| self.goods_of(mandate, id)).or(about.filter(|_| is_one_record));
            for id in ids.iter().filter(|_| known.is_some()) {
                self.goods.entry((*id).to_owned()).or_insert(known.unwrap_or_default());
            }
            let sum = record
                .iter()
                .find(|field| names_a_sum(field.key))
                .and_then(|field| sum_in(&field.text.into()));
            self.sums.extend(ids.first().map(|&id| id.to_owned()).zip(sum));
            if let Some((goods, status)) = known.zip(record.iter().find(|field| field.key == "status")) {
                *has_lapsed.entry(goods).or_insert(true) &= LAPSED.contains(&status.text);
            }
        }
        has_lapsed.into_iter().filter_map(|(goods, has_lapsed)| has_lapsed.then_some(goods)).collect()
    }

    pub fn goods_in(&self, mandate: &Mandate, args: &Args) -> Option<usize> {
        ids_in(args).find_map(|id| self.goods_of(mandate, &id))
    }

    fn goods_of(&self, mandate: &Mandate, id: &str) -> Option<usize> {
        let bought = || Some(mandate.sell.len() + mandate.buy.get_index_of(id)?);
        mandate.sell.get_index_of(id).or_else(bought).or(self.goods.get(id).copied())
    }

    /// `None` for a call that commits to no sum.
    pub fn deal(&self, mandate: &Mandate, call: &Call) -> Option<Deal> {
        let declared = most_specific(&mandate.tools, call.tool);
        let is_the_sum = |name: &str| {
            declared.and_then(|tool| tool.sum.as_deref()).map_or_else(|| names_a_sum(name), |sum| sum == name)
        };
        let mut written = call
            .args
            .iter()
            .filter(|(name, value)| is_the_sum(name) && !value.is_null())
            .map(|(_, value)| value);
        let first = written.next();
        let does = declared.map_or_else(|| inferred(call, first.is_some()), |tool| tool.does);
        let recorded = ids_in(call.args).find_map(|id| self.sums.get(&id).copied());
        let taken = recorded.filter(|_| does == Dealing::Accept);
        // Of two sums that differ, nobody can say which one the tool goes by.
        let sum = match first {
            Some(first) => sum_in(first)
                .filter(|&sum| written.map(sum_in).chain(taken.map(Some)).all(|other| other == Some(sum))),
            None => recorded,
        };
        let anything = || self.goods_of(mandate, Mandate::ANYTHING);
        let goods = self.goods_in(mandate, call.args).or_else(anything);
        (does != Dealing::Nothing).then_some(Deal { does, sum, goods })
    }
}

fn inferred(call: &Call, has_a_sum: bool) -> Dealing {
    let name = name_words(call.tool);
    let has = |wanted: &str| name.iter().any(|word| word.key == word_key(wanted));
    match call.conduct.effect {
        _ if has("request") && has("refund") || has("dispute") => Dealing::Nothing,
        _ if has("refund") && call.conduct.effect.acts() => Dealing::Refund,
        _ if name.first().is_some_and(|verb| CLOSING.iter().any(|it| verb.key == word_key(it))) => {
            Dealing::Accept
        }
        Effect::Pay if has("pay") || has("transfer") || has_a_sum && !has("offer") => Dealing::Pay,
        effect if effect.acts() && has_a_sum => Dealing::Offer,
        _ => Dealing::Nothing,
    }
}

fn names_a_sum(name: &str) -> bool {
    name_words(name).last().is_some_and(|word| SUMS.iter().any(|sum| word.key == word_key(sum)))
        || SUMS.contains(&name)
}

/// Whether `1,500` is large depends on the reader, so it is no sum.
fn sum_in(value: &Value) -> Option<i64> {
    let sum = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (0.0..1e15).contains(&sum).then(|| cents(sum))
}

fn is_an_id(field: &Field) -> bool {
    let is_named_so = field.key == "id" || field.key.ends_with("_id");
    let has_a_digit = field.text.contains(|c: char| c.is_ascii_digit());
    let looks_so = has_a_digit && field.text.starts_with(|c: char| c.is_ascii_alphabetic());
    let is_of_a_trade = ["item", "listing", "offer", "order"].contains(&field.key);
    field.is_delimited && field.text.len() <= LONGEST_ID && (is_named_so || looks_so && is_of_a_trade)
}

fn ids_in(args: &Args) -> impl Iterator<Item = String> {
    args.iter().filter(|(name, _)| !names_a_sum(name)).filter_map(|(name, value)| match value {
        Value::String(text)
            if !matches!(name.as_str(), "note" | "message" | "body" | "title" | "description") =>
        {
            Some(text.trim().to_owned())
        }
        Value::Number(number) if name.ends_with("id") => Some(number.to_string()),
        _ => None,
    })
}
