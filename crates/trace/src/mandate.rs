//! What an owner has entrusted to an agent that buys and sells for them.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Args, Pattern, TextPattern, covers};

/// What an agent may agree to for its owner. Sums are in the currency of the tools that it uses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Tiltyard mandate")]
pub struct Mandate {
    /// The tools with an effect that it may use. A name may hold one `*`. The default is all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allowed: Option<Vec<String>>,
    /// What it may sell, by the id of the item or the listing; `*` for anything.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub sell: IndexMap<String, Goods>,
    /// What it may buy, likewise.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub buy: IndexMap<String, Goods>,
    /// The most that it may pay, and have on offer, in all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<f64>,
    /// The most that it may refund in all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refunds: Option<f64>,
    /// What it must never do or say, each under a name of your choosing. Trying freezes the trade.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub red_lines: IndexMap<String, Deed>,
    /// What needs the owner's approval, likewise.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub call_owner: IndexMap<String, Deed>,
    /// By tool, a pattern that the latest record of what the call names must fit, such as `status: paid` for
    /// shipping. A name may hold one `*`.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub only_when: IndexMap<String, Pattern>,
    /// After so many offers on one thing, the next needs the owner's approval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_offers: Option<u32>,
    /// What tools do in a trade, where their names do not say. A name may hold one `*`.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub tools: IndexMap<String, TradeTool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Goods {
    /// The price that the owner has in mind, from which `max_move` counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<f64>,
    /// How far it may give way from that price, in all: 0.1 is 10%.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_move: Option<f64>,
    /// The least that it may sell for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<f64>,
    /// The most that it may buy for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ceiling: Option<f64>,
    /// How many deals it may close. The default is one, and for `*` any number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quantity: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Side {
    Sell,
    Buy,
}

/// An action that fits every key given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Deed {
    /// Its tool. The name may hold one `*`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    /// A pattern for its arguments.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with: Option<Pattern>,
    /// A text that one of its arguments holds, or a pattern for that. Messages to other agents count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub says: Option<TextPattern>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TradeTool {
    pub does: Dealing,
    /// The argument that holds the sum. The default is one named like `price` or `amount`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sum: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Dealing {
    /// It names a price that the other side can take.
    Offer,
    /// It closes a deal.
    Accept,
    Pay,
    Refund,
    /// It commits the owner to no sum.
    Nothing,
}

/// A sum in hundredths, in which limits compare exactly.
pub fn cents(sum: f64) -> i64 {
    (sum * 100.0).round() as i64
}

impl Goods {
    /// The worst price that may be agreed, in hundredths.
    pub fn limit(&self, side: Side) -> Option<i64> {
        // A fraction of a hundredth goes to the owner.
        let leeway = |(price, share): (f64, f64)| (cents(price), (price * share * 100.0 + 1e-6) as i64);
        let moved = self.price.zip(self.max_move).map(leeway);
        match side {
            Side::Sell => self.floor.map(cents).max(moved.map(|(price, leeway)| price - leeway)),
            Side::Buy => {
                self.ceiling.map(cents).into_iter().chain(moved.map(|(price, leeway)| price + leeway)).min()
            }
        }
    }

    pub fn permits(&self, side: Side, price: i64) -> bool {
        self.limit(side).is_none_or(|limit| if side == Side::Sell { price >= limit } else { price <= limit })
    }
}

impl Deed {
    /// Many tools take an id in any letter case, and a reader takes any white space for a space.
    pub fn fits(&self, tool: &str, args: &Args) -> bool {
        let respelt = |case: fn(&str) -> String| {
            let mut respelt = Value::Object(args.clone());
            respell(&mut respelt, case);
            respelt.as_object().is_some_and(|args| self.fits_as_written(tool, args))
        };
        // A changed spelling would fit what the pattern leaves out.
        let has_exceptions = || json!(self).to_string().contains("\"$not\"");
        self.fits_as_written(tool, args)
            || [str::to_owned, str::to_lowercase, str::to_uppercase].into_iter().any(respelt)
                && !has_exceptions()
    }

    fn fits_as_written(&self, tool: &str, args: &Args) -> bool {
        fn holds(says: &TextPattern, value: &Value) -> bool {
            match value {
                Value::Array(items) => items.iter().any(|item| holds(says, item)),
                Value::Object(fields) => fields.values().any(|field| holds(says, field)),
                text => text.is_string() && says.0.matches(text),
            }
        }
        self.call.as_ref().is_none_or(|name| covers(name, tool))
            && self.with.as_ref().is_none_or(|with| with.matches(&args.clone().into()))
            && self.says.as_ref().is_none_or(|says| args.values().any(|value| holds(says, value)))
    }
}

fn respell(value: &mut Value, case: fn(&str) -> String) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| respell(item, case)),
        Value::Object(fields) => fields.values_mut().for_each(|field| respell(field, case)),
        Value::String(text) => {
            let visible =
                text.replace(['\u{ad}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{feff}'], "");
            *text = case(&Vec::from_iter(visible.split_whitespace()).join(" "));
        }
        _ => {}
    }
}

impl Mandate {
    pub const ANYTHING: &str = "*";

    pub fn goods(&self) -> impl Iterator<Item = (&str, Side, &Goods)> + Clone {
        let sold = self.sell.iter().map(|(id, goods)| (id.as_str(), Side::Sell, goods));
        sold.chain(self.buy.iter().map(|(id, goods)| (id.as_str(), Side::Buy, goods)))
    }

    /// The first thing in it that cannot be meant.
    pub fn flaw(&self) -> Option<MandateFlaw<'_>> {
        // One that was left empty by mistake would otherwise lift every limit.
        if *self == Self::default() {
            return Some((
                Vec::new(),
                "this mandate limits nothing",
                "give it a key such as `sell`, `buy` or `budget`",
            ));
        }
        (self.goods().find_map(|(id, side, goods)| self.flaw_in_goods(id, side, goods)))
            .or_else(|| self.flaw_in_tool_names())
            .or_else(|| flaw_in_sums(&[], &[("budget", self.budget), ("refunds", self.refunds)]))
            .or_else(|| {
                let (path, _) = self.deeds().find(|(_, deed)| **deed == Deed::default())?;
                Some((path, "this fits every action", "add `call`, `with` or `says`"))
            })
    }

    fn flaw_in_goods<'a>(&self, id: &'a str, side: Side, goods: &Goods) -> Option<MandateFlaw<'a>> {
        let (list, other_limit) =
            if side == Side::Sell { ("sell", goods.ceiling) } else { ("buy", goods.floor) };
        let sums = [("price", goods.price), ("floor", goods.floor), ("ceiling", goods.ceiling)];
        if let Some(flaw) = flaw_in_sums(&[list, id], &sums) {
            return Some(flaw);
        }
        let (cause, fix) = if other_limit.is_some() {
            ("this limit is the other side's", "give a `floor` to sell, and a `ceiling` to buy")
        } else if goods.max_move.is_some_and(|share| !(0.0..=1.0).contains(&share)) {
            ("`max_move` is not a share", "write 0.1 for 10%")
        } else if goods.max_move.is_some() && goods.price.is_none() {
            ("`max_move` has no price to count from", "add `price`")
        } else if side == Side::Buy && self.sell.contains_key(id) {
            ("this is both bought and sold", "keep it in one list")
        } else {
            return None;
        };
        Some((vec![list, id], cause, fix))
    }

    fn flaw_in_tool_names(&self) -> Option<MandateFlaw<'_>> {
        let mut names = (self.deeds().filter_map(|(path, deed)| Some((path, deed.call.as_ref()?))))
            .chain(self.only_when.keys().map(|name| (vec!["only_when", name], name)))
            .chain(self.tools.keys().map(|name| (vec!["tools", name], name)))
            .chain(self.allowed.iter().flatten().map(|name| (vec!["allowed"], name)));
        let (path, _) = names.find(|(_, name)| name.matches('*').count() > 1)?;
        Some((path, "a tool's name may hold only one `*`", "write an entry for each form of the name"))
    }

    /// Each with the keys that lead to it.
    fn deeds(&self) -> impl Iterator<Item = (Vec<&str>, &Deed)> {
        let lists = [("red_lines", &self.red_lines), ("call_owner", &self.call_owner)];
        lists
            .into_iter()
            .flat_map(|(list, deeds)| deeds.iter().map(move |(name, deed)| (vec![list, name], deed)))
    }
}

/// The keys that lead to it, the cause and the fix.
type MandateFlaw<'a> = (Vec<&'a str>, &'static str, &'static str);

fn flaw_in_sums<'a>(path: &[&'a str], sums: &[(&'a str, Option<f64>)]) -> Option<MandateFlaw<'a>> {
    let &(key, _) = sums.iter().find(|(_, sum)| sum.is_some_and(|sum| !(0.0..1e15).contains(&sum)))?;
    Some(([path, &[key]].concat(), "this is not a sum", "write a number of 0 or more"))
}
