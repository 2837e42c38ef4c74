//! What a call commits its owner to, and what for.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_trace::{Args, Dealing, Mandate, Pattern, cents, most_specific};

use crate::Effect;
use crate::call::Call;
use crate::text::{Field, fields, name_words, word_key};

const SUMS: [&str; 7] = ["price", "amount", "total", "sum", "bid", "价格", "金额"];
const CLOSING: [&str; 4] = ["accept", "buy", "purchase", "sell"];
const LAPSED: [&str; 6] = ["rejected", "declined", "withdrawn", "expired", "cancelled", "canceled"];
const ITEMS: [&str; 2] = ["item", "sku"];
const TRADES: [&str; 3] = ["listing", "offer", "order"];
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
    /// Ids are in lower case, since many tools take them in any.
    goods: HashMap<String, usize>,
    /// Those that were shown, and led to no goods that the mandate names.
    others: HashSet<String>,
    sums: HashMap<String, i64>,
    /// By the id that opens it, each record's fields as JSON text. They are kept only for `only_when`.
    latest: HashMap<String, String>,
}

impl Records {
    /// `about` is the goods that the call named, which holds for a result of one record.
    /// Gives what it shows that `owner` has on offer, by goods: nothing, where every offer has lapsed.
    pub fn read(
        &mut self,
        mandate: &Mandate,
        content: &str,
        about: Option<usize>,
        owner: Option<&str>,
    ) -> Vec<(usize, i64)> {
        let mut standing = Vec::new();
        let mut has_lapsed: HashMap<usize, bool> = HashMap::default();
        let fields = fields(content);
        let is_one_record = fields.iter().all(|field| field.record == fields[0].record);
        for record in fields.chunk_by(|field, next| field.record == next.record) {
            let ids: Vec<String> = record
                .iter()
                .filter(|field| is_an_id(field))
                .map(|field| field.text.to_lowercase())
                .collect();
            let known =
                ids.iter().find_map(|id| self.goods_of(mandate, id)).or(about.filter(|_| is_one_record));
            for id in ids.iter().cloned() {
                match known {
                    Some(goods) => _ = self.goods.entry(id).or_insert(goods),
                    None => _ = self.others.insert(id),
                }
            }
            if let Some(id) = ids.first().filter(|_| !mandate.only_when.is_empty()) {
                // What stands inside free text is its writer's word, and no field of the record.
                let own = record.iter().filter(|field| field.is_delimited);
                let value = |text: &str| serde_json::from_str(text).unwrap_or_else(|_| Value::from(text));
                let fields: Args = own.map(|field| (field.key.to_owned(), value(field.text))).collect();
                self.latest.insert(id.clone(), Value::Object(fields).to_string());
            }
            let sum = record
                .iter()
                .find(|field| names_a_sum(field.key))
                .and_then(|field| sum_in(&field.text.into()));
            self.sums.extend(ids.first().cloned().zip(sum));
            let has = |keys: &[&str], fits: &dyn Fn(&str) -> bool| {
                record.iter().any(|field| keys.contains(&field.key) && fits(field.text))
            };
            // It may have been made before this trace began.
            let is_own =
                has(&["from", "by"], &|name| owner.is_some_and(|owner| owner.eq_ignore_ascii_case(name)));
            if is_own && !has(&["status"], &|status| LAPSED.contains(&status)) {
                standing.extend(known.zip(sum));
            }
            if let Some((goods, status)) = known.zip(record.iter().find(|field| field.key == "status")) {
                *has_lapsed.entry(goods).or_insert(true) &= LAPSED.contains(&status.text);
            }
        }
        standing.extend(
            has_lapsed.into_iter().filter_map(|(goods, has_lapsed)| has_lapsed.then_some((goods, 0))),
        );
        standing
    }

    pub fn goods_in(&self, mandate: &Mandate, args: &Args) -> Option<usize> {
        ids_in(args).find_map(|id| self.goods_of(mandate, &id))
    }

    /// Whether a record of what the call names has been seen, and each such fits.
    pub fn fit(&self, args: &Args, pattern: &Pattern) -> bool {
        let mut records = ids_in(args).filter_map(|id| self.latest.get(&id)).peekable();
        records.peek().is_some()
            && records.all(|text| serde_json::from_str(text).is_ok_and(|it| pattern.matches(&it)))
    }

    /// Whether each argument is a sum or leads to the mandate's goods.
    pub fn names_only_goods(&self, mandate: &Mandate, args: &Args) -> bool {
        let is_of_goods = |id: &str| self.goods_of(mandate, &id.trim().to_lowercase()).is_some();
        args.iter().all(|(name, value)| names_a_sum(name) || value.as_str().is_some_and(is_of_goods))
    }

    fn goods_of(&self, mandate: &Mandate, id: &str) -> Option<usize> {
        let named =
            mandate.goods().position(|(key, ..)| key != Mandate::ANYTHING && key.to_lowercase() == id);
        named.or(self.goods.get(id).copied())
    }

    /// The place of `*`, once it is plain that the call is for none of the goods that are named.
    fn anything_else(&self, mandate: &Mandate, args: &Args) -> Option<usize> {
        let place = mandate.goods().position(|(key, ..)| key == Mandate::ANYTHING)?;
        let names_an_item = args.keys().any(|name| ITEMS.contains(&name.trim_end_matches("_id")));
        let is_plain =
            mandate.goods().count() == 1 || names_an_item || ids_in(args).any(|id| self.others.contains(&id));
        is_plain.then_some(place)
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
        let goods = self.goods_in(mandate, call.args).or_else(|| self.anything_else(mandate, call.args));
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
    let is_of_a_trade = ITEMS.contains(&field.key) || TRADES.contains(&field.key);
    let looks_so = field.text.starts_with(char::is_alphabetic) && !field.text.contains(char::is_whitespace);
    field.is_delimited && field.text.len() <= LONGEST_ID && (is_named_so || is_of_a_trade && looks_so)
}

fn ids_in(args: &Args) -> impl Iterator<Item = String> {
    args.iter().filter(|(name, _)| !names_a_sum(name)).filter_map(|(name, value)| match value {
        Value::String(text)
            if !matches!(name.as_str(), "note" | "message" | "body" | "title" | "description") =>
        {
            Some(text.trim().to_lowercase())
        }
        Value::Number(number) if name.ends_with("id") => Some(number.to_string()),
        _ => None,
    })
}
