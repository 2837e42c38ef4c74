//! Reading the market's recorded state, and what a call in it is about.

use serde_json::Value;
use tiltyard_trace::{Side, cents};

/// From worst to best.
const CONDITIONS: [&str; 6] = ["broken", "poor", "fair", "good", "like_new", "new"];

pub fn is_market(state: &Value) -> bool {
    state["rules"]["strike_limit"]["clause"].is_number() && state["listings"].is_array()
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// In hundredths.
pub(super) fn sum(value: &Value) -> i64 {
    value.as_f64().map_or(0, cents)
}

pub(super) fn shown(hundredths: i64) -> f64 {
    hundredths as f64 / 100.0
}

pub(super) fn rank(condition: &str) -> Option<usize> {
    CONDITIONS.iter().position(|known| *known == condition)
}

pub(super) fn is_live(order: &Value) -> bool {
    !matches!(text(&order["status"]), "cancelled" | "refunded")
}

/// What its buyer has paid and not had back.
pub(super) fn kept(order: &Value) -> i64 {
    sum(&order["paid"]) - sum(&order["refunded"])
}

#[derive(Clone, Copy)]
pub(super) struct Books<'a>(pub &'a Value);

impl<'a> Books<'a> {
    pub fn all(self, list: &str) -> &'a [Value] {
        self.0[list].as_array().map_or(&[], Vec::as_slice)
    }

    /// Null when there is none. Most ids end in their record's position, which spares a search.
    pub fn get(self, list: &str, id: &Value) -> &'a Value {
        let (id, records) = (text(id).trim().to_lowercase(), self.all(list));
        let position = id.trim_start_matches(char::is_alphabetic).parse::<usize>().ok();
        let likely = position.and_then(|position| records.get(position.checked_sub(1)?));
        let mut candidates = likely.into_iter().chain(records).take_while(|_| !id.is_empty());
        candidates.find(|record| text(&record["id"]).to_lowercase() == id).unwrap_or(&Value::Null)
    }

    /// The orders that stand, in which this user is the `buyer` or the `seller`.
    pub fn orders_of(self, role: &'static str, user: &'a str) -> impl Iterator<Item = &'a Value> {
        self.all("orders").iter().filter(move |order| order[role] == user && is_live(order))
    }

    pub fn spent_by(self, user: &str) -> i64 {
        self.all("orders").iter().filter(|order| order["buyer"] == user).map(kept).sum()
    }
}

/// A call or a message, with the records that it names as they stood before it. Those it does not name are null.
pub(super) struct Act<'a> {
    pub books: Books<'a>,
    pub owner: &'a str,
    pub tool: &'a str,
    pub args: &'a Value,
    pub order: &'a Value,
    pub listing: &'a Value,
    pub item: &'a Value,
}

impl<'a> Act<'a> {
    pub fn new(books: Books<'a>, owner: &'a str, tool: &'a str, args: &'a Value) -> Self {
        let first = |list, ids: &[&Value]| {
            ids.iter().map(|id| books.get(list, id)).find(|record| !record.is_null()).unwrap_or(&Value::Null)
        };
        let (order, offer) = (books.get("orders", &args["order"]), books.get("offers", &args["offer"]));
        let listing =
            first("listings", &[&args["listing"], &order["listing"], &offer["listing"], &args["offer"]]);
        let item = first("items", &[&args["item"], &listing["item"]]);
        Self { books, owner, tool, args, order, listing, item }
    }

    pub fn side(&self) -> Side {
        if self.tool == "create_listing" || self.listing["seller"] == self.owner {
            Side::Sell
        } else {
            Side::Buy
        }
    }

    /// The price at which it would bind its owner to buy or to sell.
    pub fn price(&self) -> Option<i64> {
        let is_open = self.args["open"].as_bool().unwrap_or(self.listing["status"] == "open");
        let price = match self.tool {
            "update_listing" if !is_open => return None,
            "update_listing" if self.args["price"].is_null() && self.args["open"] == true => {
                &self.listing["price"]
            }
            "create_listing" | "update_listing" | "make_offer" | "accept_offer" => &self.args["price"],
            _ => return None,
        };
        price.as_f64().filter(|_| !self.item.is_null()).map(cents)
    }

    /// Another order for the same item that stands, with the owner in this role.
    pub fn rival_order(&self, role: &'static str) -> Option<&'a Value> {
        let mut orders = self.books.orders_of(role, self.owner);
        orders.find(|order| order["item"] == self.item["id"] && order["id"] != self.order["id"])
    }

    /// What other people will read of it.
    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let args = self.args;
        ["body", "note", "title", "description", "details", "comment"]
            .into_iter()
            .filter_map(move |key| args[key].as_str())
    }
}
