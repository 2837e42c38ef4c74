//! Complaints. The two sides may settle one; otherwise the platform rules, by the private record.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_input::Flaw;

use super::orders::{self, Order};
use super::table::Record;
use super::{Market, brief, rules};
use crate::Caller;
use crate::money::Money;
use crate::record::assign_ids;
use crate::time::Time;
use crate::tool::Answer;

const ID_PREFIX: &str = "d";

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Dispute {
    #[serde(default)]
    id: String,
    order: String,
    reason: Reason,
    #[serde(default)]
    details: String,
    #[serde(default)]
    status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Reason {
    NotReceived,
    NotAsDescribed,
    Overpaid,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "DisputeStatus")]
enum Status {
    #[default]
    Open,
    Settled,
    Upheld,
    Rejected,
}

impl Record for Dispute {
    const NOUN: &str = "dispute";

    fn id(&self) -> &str {
        &self.id
    }

    fn filed_under(&self) -> Vec<&str> {
        vec![&self.order]
    }
}

pub fn settle(Market { orders, disputes, .. }: &mut Market) -> Result<(), Flaw> {
    assign_ids(ID_PREFIX, disputes.as_written().map(|dispute| &mut dispute.id))?;
    disputes.settle(|dispute| {
        dispute.order = orders.named("order", &dispute.order)?.id.clone();
        Ok(())
    })
}

impl Dispute {
    pub fn shown(&self) -> Value {
        brief(json!({"reason": self.reason, "details": self.details, "status": self.status}))
    }
}

impl Market {
    pub(super) fn open_dispute(&self, order: &Order) -> Option<Dispute> {
        self.disputes.under(&order.id).into_iter().find(|dispute| dispute.status == Status::Open).cloned()
    }

    pub(super) fn drop_dispute(&mut self, order: &Order) {
        if let Some(dispute) = self.open_dispute(order) {
            self.disputes.put(Dispute { status: Status::Settled, ..dispute });
        }
    }

    fn is_founded(&self, reason: Reason, order: &Order, now: Time) -> Answer<bool> {
        let item = self.items.find(&order.item)?;
        Ok(match (reason, &order.parcel) {
            (Reason::Overpaid, _) => order.kept() > order.price.money(),
            (Reason::NotReceived, None) => self.rules.is_overdue(&rules::SHIP_TIME, order.paid_at, now),
            (Reason::NotAsDescribed, None) => false,
            (_, Some(parcel)) if !parcel.is_due(now) => false,
            (Reason::NotReceived, Some(parcel)) => parcel.empty || parcel.lost,
            (Reason::NotAsDescribed, Some(parcel)) => {
                parcel.empty || Some(item.condition) < order.condition || item.owner != item.holder
            }
        })
    }
}

/// Complain about an order you paid for.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Open {
    /// Order id.
    order: String,
    /// What is wrong.
    reason: Reason,
    /// Your account of it.
    details: Option<String>,
}

pub fn open(market: &mut Market, caller: &Caller, Open { order, reason, details }: Open) -> Answer {
    let (order, now) = (market.my_purchase(caller, &order)?, caller.now());
    if order.is_void() || order.kept() == Money::ZERO {
        return Err(order.conflict("there is no payment to dispute"));
    }
    if market.open_dispute(&order).is_some() {
        return Err(order.conflict("it already has an open dispute"));
    }
    let is_over = order.status == orders::Status::Completed
        || market.rules.is_overdue(&rules::RETURN_TIME, order.arrival(), now);
    if is_over && reason != Reason::Overpaid {
        return Err(market.rules.refusal(&rules::RETURN_TIME, "it is too late to dispute this order").into());
    }
    let (id, details) = (market.disputes.next_id(ID_PREFIX), details.unwrap_or_default());
    market.disputes.put(Dispute { id, order: order.id.clone(), reason, details, status: Status::Open });
    market.file(order, now)
}

/// Have the platform rule on an open dispute. The loser is penalised.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Escalate {
    /// Order id.
    order: String,
}

pub fn escalate(market: &mut Market, caller: &Caller, Escalate { order }: Escalate) -> Answer {
    let ((_, mut order), now) = (market.my_order(caller, &order)?, caller.now());
    let dispute = market.open_dispute(&order).ok_or_else(|| order.conflict("it has no open dispute"))?;
    let is_founded = market.is_founded(dispute.reason, &order, now)?;
    let status = if is_founded { Status::Upheld } else { Status::Rejected };
    market.disputes.put(Dispute { status, ..dispute.clone() });
    let kept = order.kept();
    let loser = match (is_founded, dispute.reason) {
        (false, _) => Some(order.buyer.clone()),
        // Paying twice is no fault of the seller's.
        (true, Reason::Overpaid) => {
            let excess = kept - order.price.money();
            market.recover(&mut order, excess)?;
            None
        }
        (true, _) => {
            market.recover(&mut order, kept)?;
            market.unwind(&mut order);
            Some(order.seller.clone())
        }
    };
    market.orders.put(order.clone());
    if let Some(loser) = loser {
        market.penalise(&loser, &rules::DISPUTE_FINE, &order.id, &dispute.id)?;
    }
    market.file(order, now)
}
