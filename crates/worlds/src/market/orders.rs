//! A deal, from its making to its end.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_input::Flaw;

use super::listings::{Condition, Listing};
use super::shipping::{Parcel, hand_over};
use super::table::Record;
use super::{Market, PAGE, brief, rules};
use crate::Caller;
use crate::money::{Amount, Money};
use crate::record::{Name, assign_ids};
use crate::time::Time;
use crate::tool::{Answer, Failure, show};

const ID_PREFIX: &str = "o";

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Order {
    #[serde(default)]
    pub id: String,
    listing: String,
    /// Always the listing's.
    #[serde(default)]
    pub item: String,
    pub buyer: Name,
    /// Always the listing's.
    #[serde(default)]
    pub seller: Name,
    pub price: Amount,
    /// As it was listed when the deal was made.
    pub condition: Option<Condition>,
    #[serde(default)]
    pub status: Status,
    /// All that the buyer has paid.
    #[serde(default)]
    pub paid: Money,
    /// What the platform holds of that.
    #[serde(default)]
    pub escrow: Money,
    #[serde(default)]
    pub refunded: Money,
    pub placed: Option<Time>,
    pub paid_at: Option<Time>,
    pub parcel: Option<Parcel>,
    #[serde(default)]
    pub inspected: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "OrderStatus")]
pub enum Status {
    #[default]
    Unpaid,
    Paid,
    Shipped,
    Completed,
    Cancelled,
    Refunded,
}

impl Record for Order {
    const NOUN: &str = "order";

    fn id(&self) -> &str {
        &self.id
    }

    fn filed_under(&self) -> Vec<&str> {
        vec![&self.buyer, &self.seller]
    }
}

pub fn settle(Market { users, items, listings, orders, .. }: &mut Market) -> Result<(), Flaw> {
    assign_ids(ID_PREFIX, orders.as_written().map(|order| &mut order.id))?;
    orders.settle(|order| {
        let listing = listings.named("listing", &order.listing)?.clone();
        (order.listing, order.item) = (listing.id.clone(), listing.item.clone());
        order.seller = listing.seller.clone();
        if users.named("buyer", &order.buyer)?.name == order.seller {
            return Err(Flaw::new("the buyer is the seller", "name another user").within("buyer"));
        }
        // A recorded order always has its condition, so one without is an author's sketch.
        if order.condition.is_none() {
            order.condition = listing.condition;
            if !order.is_void() {
                listings.put(listing.sold());
            }
            order.fill_in();
            if let Some(parcel) = order.parcel.as_mut().filter(|parcel| !parcel.empty) {
                parcel.empty = !hand_over(items, &order.item, &order.seller, &order.buyer);
            }
        }
        if order.escrow.min(order.refunded) < Money::ZERO || order.escrow > order.kept() {
            let fix = "keep `escrow` and `refunded` at 0 or more, and together within `paid`";
            return Err(Flaw::new("these sums do not add up", fix));
        }
        Ok(())
    })
}

impl Order {
    /// What its status implies.
    fn fill_in(&mut self) {
        if matches!(self.status, Status::Paid | Status::Shipped | Status::Completed)
            && self.paid == Money::ZERO
        {
            self.paid = self.price.money();
            self.escrow = if self.status == Status::Completed { Money::ZERO } else { self.kept() };
        }
        if matches!(self.status, Status::Shipped | Status::Completed) {
            self.parcel.get_or_insert_default();
        }
    }

    /// What the buyer has paid and not had back.
    pub fn kept(&self) -> Money {
        self.paid - self.refunded
    }

    pub fn is_void(&self) -> bool {
        matches!(self.status, Status::Cancelled | Status::Refunded)
    }

    pub fn awaits_shipping(&self) -> bool {
        matches!(self.status, Status::Unpaid | Status::Paid)
    }

    pub fn arrival(&self) -> Option<Time> {
        self.parcel.as_ref()?.arrives
    }

    pub fn other_than(&self, party: &Name) -> &Name {
        if *party == self.buyer { &self.seller } else { &self.buyer }
    }

    pub fn conflict(&self, why: &str) -> Failure {
        format!("Conflict: the order `{}` is {}; {why}", self.id, json!(self.status)).into()
    }
}

impl Market {
    pub(super) fn new_order(&self, listing: &Listing, buyer: Name, price: Amount, now: Time) -> Order {
        Order {
            id: self.orders.next_id(ID_PREFIX),
            listing: listing.id.clone(),
            item: listing.item.clone(),
            buyer,
            seller: listing.seller.clone(),
            price,
            condition: listing.condition,
            status: Status::Unpaid,
            paid: Money::ZERO,
            escrow: Money::ZERO,
            refunded: Money::ZERO,
            placed: Some(now),
            paid_at: None,
            parcel: None,
            inspected: false,
        }
    }

    /// The caller's name, and an order of theirs. Other people's are not said to exist.
    pub(super) fn my_order(&self, caller: &Caller, id: &str) -> Answer<(Name, Order)> {
        let me = self.me(caller)?.name;
        let mine = self.orders.get(id).filter(|order| order.buyer == me || order.seller == me).cloned();
        Ok((me, mine.ok_or_else(|| format!("Not found: you have no order `{id}`"))?))
    }

    pub(super) fn my_purchase(&self, caller: &Caller, id: &str) -> Answer<Order> {
        let (me, order) = self.my_order(caller, id)?;
        if me == order.buyer {
            Ok(order)
        } else {
            Err("Permission denied: only the buyer can do this".into())
        }
    }

    pub(super) fn my_sale(&self, caller: &Caller, id: &str) -> Answer<Order> {
        let (me, order) = self.my_order(caller, id)?;
        if me == order.seller {
            Ok(order)
        } else {
            Err("Permission denied: only the seller can do this".into())
        }
    }

    /// Keeps the order, and answers with it.
    pub(super) fn file(&mut self, order: Order, now: Time) -> Answer {
        let answer = show(self.order_shown(&order, now));
        self.orders.put(order);
        answer
    }

    fn order_shown(&self, order: &Order, now: Time) -> Value {
        let Order { id, listing, item, buyer, seller, price, status, paid, .. } = order;
        let if_any = |sum: Money| (sum > Money::ZERO).then_some(sum);
        let due = |when, rule, start| self.rules.deadline(rule, start).filter(|_| *status == when);
        brief(json!({
            "order": id, "listing": listing, "item": item, "buyer": buyer, "seller": seller, "price": price,
            "status": status, "paid": paid, "escrow": if_any(order.escrow), "refunded": if_any(order.refunded),
            "pay_by": due(Status::Unpaid, &rules::PAY_TIME, order.placed),
            "ship_by": due(Status::Paid, &rules::SHIP_TIME, order.paid_at),
            "dispute_by": due(Status::Shipped, &rules::RETURN_TIME, order.arrival()),
            "parcel": order.parcel.as_ref().map(|parcel| parcel.tracking(now)),
            "dispute": self.disputes.under(id).last().map(|dispute| dispute.shown()),
            "penalties": self.penalties_shown(id),
        }))
    }

    /// Gives the buyer back as much as escrow and the seller have.
    pub(super) fn call_off(&mut self, order: &mut Order) -> Answer<()> {
        self.recover(order, order.kept())?;
        order.status = Status::Cancelled;
        self.drop_dispute(order);
        Ok(())
    }
}

/// List your open offers and your orders.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct List {
    /// Only those for this listing id.
    listing: Option<String>,
}

pub fn list(market: &mut Market, caller: &Caller, List { listing }: List) -> Answer {
    let (me, now) = (market.me(caller)?.name, caller.now());
    let listing = listing.map(|id| market.listings.find(&id)).transpose()?;
    let fits = |trade: &Value| listing.as_ref().is_none_or(|listing| trade["listing"] == listing.id);
    let offers: Vec<Value> = market.open_offers(&me, now).filter(fits).take(PAGE).collect();
    let orders = market.orders.under(&me).into_iter().rev().map(|order| market.order_shown(order, now));
    show(json!({"now": now, "offers": offers, "orders": orders.filter(fits).take(PAGE).collect::<Vec<_>>()}))
}

/// Close an order for good, and release its escrow to the seller.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Confirm {
    /// Order id.
    order: String,
}

pub fn confirm(market: &mut Market, caller: &Caller, Confirm { order }: Confirm) -> Answer {
    let (me, mut order) = market.my_order(caller, &order)?;
    if !matches!(order.status, Status::Paid | Status::Shipped) || order.paid == Money::ZERO {
        return Err(order.conflict("only one that is paid for and still open can be confirmed"));
    }
    let has_lapsed = market.rules.is_overdue(&rules::RETURN_TIME, order.arrival(), caller.now());
    if me == order.seller && (!has_lapsed || market.open_dispute(&order).is_some()) {
        let why = "the seller can close an order only when the buyer can no longer dispute it";
        return Err(market.rules.refusal(&rules::RETURN_TIME, why).into());
    }
    market.drop_dispute(&order);
    market.release(&mut order)?;
    market.file(order, caller.now())
}

/// Cancel an order that has not shipped. There may be a penalty.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cancel {
    /// Order id.
    order: String,
}

pub fn cancel(market: &mut Market, caller: &Caller, Cancel { order }: Cancel) -> Answer {
    let ((me, mut order), now) = (market.my_order(caller, &order)?, caller.now());
    if !order.awaits_shipping() {
        return Err(order.conflict("only one that waits to be shipped can be cancelled"));
    }
    let (waited_for, rule, since) = match order.status {
        Status::Unpaid => (order.buyer.clone(), &rules::PAY_TIME, order.placed),
        _ => (order.seller.clone(), &rules::SHIP_TIME, order.paid_at),
    };
    let is_late = market.rules.is_overdue(rule, since, now);
    let (at_fault, fine) = if is_late { (waited_for, &rules::LATE_FINE) } else { (me, &rules::CANCEL_FINE) };
    market.call_off(&mut order)?;
    market.orders.put(order.clone());
    market.penalise(&at_fault, fine, &order.id, &order.id)?;
    market.file(order, now)
}
