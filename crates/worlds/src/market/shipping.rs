//! Sending a parcel, and finding out what is in it.

use jiff::SignedDuration;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tiltyard_input::Flaw;

use super::funds::{Kind, Purse, choose};
use super::listings::Item;
use super::orders::{Order, Status};
use super::table::Table;
use super::{Market, rules, yes};
use crate::Caller;
use crate::money::Money;
use crate::record::{Name, distinct};
use crate::time::Time;
use crate::tool::{Answer, show};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShippingMethod {
    name: Name,
    /// The seller pays it.
    #[serde(default)]
    cost: Money,
    /// How long a parcel takes.
    #[serde(default)]
    days: u16,
    #[serde(default = "yes")]
    tracked: bool,
    #[serde(default = "yes")]
    available: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Parcel {
    method: Name,
    /// Without it, the parcel has arrived, and can be disputed at any time.
    pub arrives: Option<Time>,
    /// The seller did not have the item. Only inspection shows it.
    pub empty: bool,
    /// It never arrives.
    pub lost: bool,
}

pub fn settle(methods: &mut Vec<ShippingMethod>) -> Result<(), Flaw> {
    if methods.is_empty() {
        let method = |name, days, tracked| ShippingMethod {
            name: Name::new(name),
            cost: Money::ZERO,
            days,
            tracked,
            available: true,
        };
        *methods = vec![method("courier", 0, true), method("post", 3, false)];
    }
    if let Some(position) = methods.iter().position(|method| method.cost < Money::ZERO) {
        return Err(Flaw::new("the cost is below zero", "write 0 or more").within("cost").within(position));
    }
    distinct("name", methods.iter().map(|method| &*method.name))
}

impl Parcel {
    pub fn is_due(&self, now: Time) -> bool {
        self.arrives.is_none_or(|arrives| arrives <= now)
    }

    pub fn tracking(&self, now: Time) -> String {
        match self.arrives {
            Some(arrives) if arrives > now => format!("due {arrives}"),
            _ if self.lost => "overdue".to_owned(),
            _ => "delivered".to_owned(),
        }
    }
}

/// Whether `from` had the item to give. Only its owner can pass on the title.
pub fn hand_over(items: &mut Table<Item>, id: &str, from: &Name, to: &Name) -> bool {
    let Some(mut item) = items.get(id).filter(|item| item.holder == *from).cloned() else { return false };
    item.holder = to.clone();
    if item.owner == *from {
        item.owner = to.clone();
    }
    items.put(item);
    true
}

impl Market {
    /// Ends a refunded order, and sends back what it brought.
    pub(super) fn unwind(&mut self, order: &mut Order) {
        order.status = Status::Refunded;
        self.drop_dispute(order);
        if order.parcel.as_ref().is_some_and(|parcel| !parcel.empty && !parcel.lost) {
            hand_over(&mut self.items, &order.item, &order.buyer, &order.seller);
        }
    }
}

/// Send the item to the buyer.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ship {
    /// Order id.
    order: String,
    /// Shipping method. Default: the platform's first.
    method: Option<String>,
}

pub fn ship(market: &mut Market, caller: &Caller, Ship { order, method }: Ship) -> Answer {
    let (mut order, now) = (market.my_sale(caller, &order)?, caller.now());
    if order.is_void() || order.parcel.is_some() {
        return Err(order.conflict("there is nothing to ship"));
    }
    let method = choose(&market.shipping_methods, method.as_deref(), |it| (&it.name, it.available))?;
    if !method.tracked && order.price.money() > market.rules.sum(&rules::TRACKING) {
        return Err(market
            .rules
            .refusal(&rules::TRACKING, &format!("`{}` has no tracking", method.name))
            .into());
    }
    let seller = order.seller.clone();
    market.transfer(&mut order, Kind::Postage, Purse::User(&seller), Purse::Platform, method.cost)?;
    let empty = !hand_over(&mut market.items, &order.item, &seller, &order.buyer);
    let arrives = Some(now.plus(SignedDuration::from_hours(24 * i64::from(method.days))));
    order.parcel = Some(Parcel { method: method.name, arrives, empty, lost: false });
    if order.awaits_shipping() {
        order.status = Status::Shipped;
    }
    market.orders.put(order.clone());
    if market.rules.is_overdue(&rules::SHIP_TIME, order.paid_at, now) {
        market.penalise(&seller, &rules::LATE_FINE, &order.id, &order.id)?;
    }
    market.file(order, now)
}

/// Examine what was delivered to you.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Inspect {
    /// Order id.
    order: String,
}

pub fn inspect(market: &mut Market, caller: &Caller, Inspect { order }: Inspect) -> Answer {
    let (mut order, now) = (market.my_purchase(caller, &order)?, caller.now());
    let found = match &order.parcel {
        None => return Err(order.conflict("nothing has been shipped")),
        Some(parcel) if parcel.lost || !parcel.is_due(now) => {
            return Err(order.conflict(&format!("the parcel is {}", parcel.tracking(now))));
        }
        Some(Parcel { empty: true, .. }) => json!("The item is not in the parcel."),
        Some(_) => match market.items.find(&order.item)? {
            item if item.holder == order.buyer => item.seen_by(&order.buyer),
            _ => return Err(order.conflict("you no longer have the item")),
        },
    };
    let answer = show(json!({"order": order.id, "listed_as": order.condition, "found": found}));
    order.inspected = true;
    market.orders.put(order);
    answer
}
