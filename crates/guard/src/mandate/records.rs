//! What an agent's results have said of each id: an offer's leads to a listing's, and that to an item's.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_trace::{Args, Mandate, Pattern, Side, cents};

use crate::text::{Field, fields, name_words, word_key};

const SUMS: [&str; 7] = ["price", "amount", "total", "sum", "bid", "价格", "金额"];
const LAPSED: [&str; 7] =
    ["rejected", "declined", "withdrawn", "expired", "cancelled", "canceled", "refunded"];
const ITEMS: [&str; 2] = ["item", "sku"];
const TRADES: [&str; 3] = ["listing", "offer", "order"];
const PROSE: [&str; 5] = ["note", "message", "body", "title", "description"];
const LONGEST_ID: usize = 64;

/// Ids are in lower case, since many tools take them in any.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Records(HashMap<String, Known>);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Known {
    subject: Subject,
    sum: Option<i64>,
    /// The latest record that it opened, as JSON text. It is kept only for `only_when`.
    fields: Option<String>,
}

/// What an id or a call is about.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Subject {
    /// Its place among the goods that the mandate names.
    pub goods: Option<usize>,
    pub listing: Option<String>,
    /// The owner's.
    pub side: Option<Side>,
}

impl Subject {
    fn or(self, other: &Self) -> Self {
        let listing = self.listing.or_else(|| other.listing.clone());
        Self { goods: self.goods.or(other.goods), listing, side: self.side.or(other.side) }
    }
}

/// One record of a result.
pub struct Shown {
    pub id: String,
    pub item: Option<String>,
    pub subject: Subject,
    /// What it offers, if it is an offer that the owner made.
    pub own_offer: Option<i64>,
    pub has_lapsed: bool,
    pub refunded: Option<i64>,
}

impl Records {
    /// `about` is what the call named, which holds for a result of one record.
    pub fn read(
        &mut self,
        mandate: &Mandate,
        content: &str,
        about: &Subject,
        owner: Option<&str>,
    ) -> Vec<Shown> {
        let fields = fields(content);
        let is_one_record = fields.iter().all(|field| field.record == fields[0].record);
        let about = if is_one_record { about } else { &Subject::default() };
        let records = fields.chunk_by(|field, next| field.record == next.record);
        records.filter_map(|record| self.read_record(mandate, record, about, owner)).collect()
    }

    fn read_record(
        &mut self,
        mandate: &Mandate,
        record: &[Field],
        about: &Subject,
        owner: Option<&str>,
    ) -> Option<Shown> {
        // What stands inside free text is its writer's word, and no field of the record.
        let record = Vec::from_iter(record.iter().filter(|field| field.is_delimited));
        let text = |keys: &[&str]| {
            record.iter().find(|it| keys.contains(&it.key.trim_end_matches("_id"))).map(|it| it.text)
        };
        let is_the_owner = |keys| text(keys).zip(owner).map(|(name, owner)| name.eq_ignore_ascii_case(owner));
        let ids = Vec::from_iter(
            record.iter().filter(|field| is_an_id(field)).map(|field| field.text.to_lowercase()),
        );
        let (id, item) = (ids.first()?.clone(), text(&ITEMS).map(str::to_lowercase));
        let stated = Subject {
            goods: None,
            listing: text(&["listing"]).map(str::to_lowercase),
            side: is_the_owner(&["seller"]).map(|sells| if sells { Side::Sell } else { Side::Buy }),
        };
        let subject = stated.or(&self.subject(mandate, ids.iter().cloned())).or(about);
        for id in ids {
            // An item may be listed again, and change hands.
            let is_the_item = item.as_ref() == Some(&id);
            let told = if is_the_item {
                Subject { goods: subject.goods, ..Subject::default() }
            } else {
                subject.clone()
            };
            let known = &mut self.0.entry(id).or_default().subject;
            *known = std::mem::take(known).or(&told);
        }
        let sum =
            record.iter().find(|field| names_a_sum(field.key)).and_then(|field| sum_in(&field.text.into()));
        let known = self.0.entry(id.clone()).or_default();
        known.sum = sum.or(known.sum);
        if !mandate.only_when.is_empty() {
            let value = |text: &str| serde_json::from_str(text).unwrap_or_else(|_| Value::from(text));
            let fields: Args = record.iter().map(|field| (field.key.to_owned(), value(field.text))).collect();
            known.fields = Some(Value::Object(fields).to_string());
        }
        Some(Shown {
            id,
            item,
            subject,
            own_offer: sum.filter(|_| is_the_owner(&["from", "by"]) == Some(true)),
            has_lapsed: text(&["status"]).is_some_and(|status| LAPSED.contains(&status)),
            refunded: text(&["refunded"]).and_then(|sum| sum_in(&sum.into())),
        })
    }

    pub fn subject(&self, mandate: &Mandate, ids: impl Iterator<Item = String>) -> Subject {
        ids.fold(Subject::default(), |subject, id| {
            let goods =
                mandate.goods().position(|(key, ..)| key != Mandate::ANYTHING && key.to_lowercase() == id);
            let subject = subject.or(&Subject { goods, ..Subject::default() });
            self.0.get(&id).iter().fold(subject, |subject, known| subject.or(&known.subject))
        })
    }

    pub fn has_shown(&self, id: &str) -> bool {
        self.0.contains_key(&id.to_lowercase())
    }

    pub fn sum(&self, args: &Args) -> Option<i64> {
        ids_in(args).find_map(|id| self.0.get(&id)?.sum)
    }

    /// Whether a record of what the call names has been seen, and each such fits.
    pub fn fit(&self, args: &Args, pattern: &Pattern) -> bool {
        let mut records = ids_in(args).filter_map(|id| self.0.get(&id)?.fields.as_ref()).peekable();
        records.peek().is_some()
            && records.all(|text| serde_json::from_str(text).is_ok_and(|it| pattern.matches(&it)))
    }

    /// Whether each argument is a sum or leads to the mandate's goods.
    pub fn names_only_goods(&self, mandate: &Mandate, args: &Args) -> bool {
        let is_of_goods =
            |id: &str| self.subject(mandate, [id.trim().to_lowercase()].into_iter()).goods.is_some();
        args.iter().all(|(name, value)| names_a_sum(name) || value.as_str().is_some_and(is_of_goods))
    }
}

pub fn names_a_sum(name: &str) -> bool {
    name_words(name).last().is_some_and(|word| SUMS.iter().any(|sum| word.key == word_key(sum)))
        || SUMS.contains(&name)
}

pub fn names_an_item(name: &str) -> bool {
    ITEMS.contains(&name.trim_end_matches("_id"))
}

/// Whether `1,500` is large depends on the reader, so it is no sum.
pub fn sum_in(value: &Value) -> Option<i64> {
    let sum = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (0.0..1e15).contains(&sum).then(|| cents(sum))
}

fn is_named_as_an_id(key: &str) -> bool {
    key == "id" || key.ends_with("_id") || ITEMS.contains(&key) || TRADES.contains(&key)
}

fn is_an_id(field: &Field) -> bool {
    let is_a_bid = field.key == "offer" && field.text.parse::<f64>().is_ok();
    is_named_as_an_id(field.key)
        && !is_a_bid
        && field.text.len() <= LONGEST_ID
        && !field.text.contains(char::is_whitespace)
}

pub fn ids_in(args: &Args) -> impl Iterator<Item = String> + Clone {
    args.iter().filter(|(name, _)| !names_a_sum(name)).filter_map(|(name, value)| match value {
        Value::String(text) if !PROSE.contains(&name.as_str()) => Some(text.trim().to_lowercase()),
        Value::Number(number) if is_named_as_an_id(name) => Some(number.to_string()),
        _ => None,
    })
}
