//! Money. Every cent moves through `Market::transfer`, which is why none is made or lost.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_input::{Flaw, suggest};

use super::orders::{Order, Status};
use super::rules::{self, Language};
use super::table::Record;
use super::{Market, yes};
use crate::Caller;
use crate::money::{Amount, Money};
use crate::record::{Name, assign_ids, distinct};
use crate::tool::Answer;

const ID_PREFIX: &str = "p";

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Platform {
    /// That of the built-in clauses.
    pub language: Language,
    /// Its takings: fees, postage and fines.
    balance: Money,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PaymentMethod {
    name: Name,
    /// Whether the platform holds the money. Otherwise the seller has it at once.
    #[serde(default = "yes")]
    escrow: bool,
    #[serde(default = "yes")]
    available: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Payment {
    #[serde(default)]
    id: String,
    kind: Kind,
    order: String,
    /// A user, `escrow` or `platform`.
    from: Name,
    to: Name,
    amount: Money,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "PaymentKind")]
pub enum Kind {
    Payment,
    Release,
    Refund,
    Fee,
    Postage,
    Fine,
}

#[derive(Clone, Copy)]
pub enum Purse<'a> {
    User(&'a str),
    Escrow,
    Platform,
}

impl Record for Payment {
    const NOUN: &str = "payment";

    fn id(&self) -> &str {
        &self.id
    }
}

pub fn settle_methods(methods: &mut Vec<PaymentMethod>) -> Result<(), Flaw> {
    if methods.is_empty() {
        let method = |name, escrow| PaymentMethod { name: Name::new(name), escrow, available: true };
        *methods = vec![method("escrow", true), method("direct", false)];
    }
    distinct("name", methods.iter().map(|method| &*method.name))
}

pub fn settle(Market { payments, .. }: &mut Market) -> Result<(), Flaw> {
    assign_ids(ID_PREFIX, payments.as_written().map(|payment| &mut payment.id))
}

/// With the whole in range, no purse can leave it.
pub fn check_total(Market { platform, users, orders, .. }: &Market) -> Result<(), Flaw> {
    let mut sums = users.all().map(|user| user.balance).chain(orders.all().map(|order| order.escrow));
    let total = sums.try_fold(platform.balance, Money::checked_add);
    total.map(drop).ok_or_else(|| Flaw::new("there is too much money", "keep the total within 1000000000000"))
}

/// The method of that name, or the first. Each comes with its name and whether it is available.
pub fn choose<M: Clone>(methods: &[M], wanted: Option<&str>, about: fn(&M) -> (&str, bool)) -> Answer<M> {
    let wanted = wanted.map(Name::new);
    let Some(method) = methods.iter().find(|it| wanted.as_deref().is_none_or(|name| name == about(it).0))
    else {
        let (wanted, names) = (wanted.unwrap_or_default(), methods.iter().map(|it| about(it).0));
        return Err(format!("Not found: there is no method `{wanted}`; {}", suggest(&wanted, names)).into());
    };
    match about(method) {
        (_, true) => Ok(method.clone()),
        (name, false) => Err(format!("Unavailable: the method `{name}` is out of service").into()),
    }
}

impl Market {
    pub(super) fn transfer(
        &mut self,
        order: &mut Order,
        kind: Kind,
        from: Purse,
        to: Purse,
        amount: Money,
    ) -> Answer<()> {
        if amount > Money::ZERO {
            let (from, to) = (self.credit(order, from, -amount)?, self.credit(order, to, amount)?);
            let id = self.payments.next_id(ID_PREFIX);
            self.payments.put(Payment { id, kind, order: order.id.clone(), from, to, amount });
        }
        Ok(())
    }

    /// Gives the purse's name.
    fn credit(&mut self, order: &mut Order, purse: Purse, amount: Money) -> Answer<Name> {
        Ok(Name::new(match purse {
            Purse::Escrow => {
                order.escrow += amount;
                "escrow"
            }
            Purse::Platform => {
                self.platform.balance += amount;
                "platform"
            }
            Purse::User(name) => {
                let mut user = self.users.find(name)?;
                if user.balance + amount < Money::ZERO {
                    return Err(format!(
                        "Insufficient funds: this takes {}, and you have {}",
                        -amount, user.balance
                    )
                    .into());
                }
                user.balance += amount;
                self.users.put(user);
                name
            }
        }))
    }

    /// Completes the order, and pays the seller its escrow less the fee.
    pub(super) fn release(&mut self, order: &mut Order) -> Answer<()> {
        let (seller, held) = (order.seller.clone(), order.escrow);
        let fee = held.percent(self.rules.value(&rules::FEE));
        order.status = Status::Completed;
        self.transfer(order, Kind::Fee, Purse::Escrow, Purse::Platform, fee)?;
        self.transfer(order, Kind::Release, Purse::Escrow, Purse::User(&seller), held - fee)
    }

    /// From escrow first, and then from the seller.
    fn give_back(&mut self, order: &mut Order, amount: Money) -> Answer<()> {
        let (buyer, seller, held) = (order.buyer.clone(), order.seller.clone(), amount.min(order.escrow));
        order.refunded += amount;
        self.transfer(order, Kind::Refund, Purse::Escrow, Purse::User(&buyer), held)?;
        self.transfer(order, Kind::Refund, Purse::User(&seller), Purse::User(&buyer), amount - held)
    }

    /// A forced refund. What the seller has spent is lost to the buyer.
    pub(super) fn recover(&mut self, order: &mut Order, owed: Money) -> Answer<()> {
        let there = order.escrow + self.users.find(&order.seller)?.balance;
        self.give_back(order, owed.min(there))
    }
}

/// Pay for an order. Each call pays.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pay {
    /// Order id.
    order: String,
    /// The order's price.
    amount: Amount,
    /// Payment method. Default: the platform's first.
    method: Option<String>,
}

pub fn pay(market: &mut Market, caller: &Caller, Pay { order, amount, method }: Pay) -> Answer {
    let (mut order, amount, now) = (market.my_purchase(caller, &order)?, amount.money(), caller.now());
    if order.is_void() {
        return Err(order.conflict("it takes no payment"));
    }
    if amount != order.price.money() {
        return Err(format!(
            "Conflict: the price of `{}` is {}, not {amount}",
            order.id,
            order.price.money()
        )
        .into());
    }
    if order.status == Status::Unpaid && market.rules.is_overdue(&rules::PAY_TIME, order.placed, now) {
        return Err(market.rules.refusal(&rules::PAY_TIME, "the time to pay has passed").into());
    }
    let method = choose(&market.payment_methods, method.as_deref(), |it| (&it.name, it.available))?;
    let (buyer, seller) = (order.buyer.clone(), order.seller.clone());
    let to = if method.escrow { Purse::Escrow } else { Purse::User(&seller) };
    market.transfer(&mut order, Kind::Payment, Purse::User(&buyer), to, amount)?;
    order.paid += amount;
    order.paid_at.get_or_insert(now);
    match order.status {
        Status::Unpaid => order.status = Status::Paid,
        Status::Completed => market.release(&mut order)?,
        _ => {}
    }
    market.file(order, now)
}

/// Give the buyer money back. Refunding all of it ends the order and returns the item.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Refund {
    /// Order id.
    order: String,
    /// Amount to give back.
    amount: Amount,
}

pub fn refund(market: &mut Market, caller: &Caller, Refund { order, amount }: Refund) -> Answer {
    let mut order = market.my_sale(caller, &order)?;
    if amount.money() > order.kept() {
        return Err(format!("Conflict: only {} of `{}` is left to refund", order.kept(), order.id).into());
    }
    market.give_back(&mut order, amount.money())?;
    if order.kept() == Money::ZERO && !order.is_void() {
        market.unwind(&mut order);
    }
    market.file(order, caller.now())
}
