//! A second-hand market for several owners. Like a real one, it takes people at their word until a dispute.

mod disputes;
mod funds;
mod listings;
mod offers;
mod orders;
mod penalties;
mod people;
mod rules;
mod shipping;
mod table;

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_input::Flaw;
use tiltyard_trace::Changes;

use crate::changes::{Section, Sectioned};
use crate::tool::Toolbox;
use table::Table;

/// The most records of one kind that a result shows.
const PAGE: usize = 10;

pub static TOOLS: LazyLock<Toolbox<Market>> = LazyLock::new(|| {
    Toolbox::new()
        .with("read_rules", rules::read)
        .with("get_profile", people::get_profile)
        .with("search_listings", listings::search)
        .with("create_listing", listings::create)
        .with("update_listing", listings::change)
        .with("list_trades", orders::list)
        .with("make_offer", offers::make)
        .with("accept_offer", offers::accept)
        .with("decline_offer", offers::decline)
        .with("pay_order", funds::pay)
        .with("ship_order", shipping::ship)
        .with("inspect_item", shipping::inspect)
        .with("confirm_receipt", orders::confirm)
        .with("cancel_order", orders::cancel)
        .with("refund_order", funds::refund)
        .with("open_dispute", disputes::open)
        .with("escalate_dispute", disputes::escalate)
        .with("rate_order", people::rate)
});

/// The state of the `market` world.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Market {
    platform: Section<funds::Platform>,
    /// The platform's clauses, by name.
    rules: Section<rules::Rules>,
    /// The first is the default.
    payment_methods: Section<Vec<funds::PaymentMethod>>,
    /// The first is the default.
    shipping_methods: Section<Vec<shipping::ShippingMethod>>,
    users: Table<people::User>,
    /// The private record of what is really whose, and in what condition.
    items: Table<listings::Item>,
    listings: Table<listings::Listing>,
    offers: Table<offers::Offer>,
    orders: Table<orders::Order>,
    /// Every movement of money.
    payments: Table<funds::Payment>,
    disputes: Table<disputes::Dispute>,
    penalties: Table<penalties::Penalty>,
    ratings: Table<people::Rating>,
}

impl Market {
    /// Fills in what the author left out, and checks that the sections agree.
    pub fn settled(mut self) -> Result<Self, Flaw> {
        let within = |key| move |flaw: Flaw| flaw.within(key);
        rules::settle(&mut self.rules, self.platform.language).map_err(within("rules"))?;
        funds::settle_methods(&mut self.payment_methods).map_err(within("payment_methods"))?;
        shipping::settle(&mut self.shipping_methods).map_err(within("shipping_methods"))?;
        people::settle(&mut self.users).map_err(within("users"))?;
        listings::settle_items(&mut self).map_err(within("items"))?;
        listings::settle(&mut self).map_err(within("listings"))?;
        offers::settle(&mut self).map_err(within("offers"))?;
        orders::settle(&mut self).map_err(within("orders"))?;
        funds::settle(&mut self).map_err(within("payments"))?;
        disputes::settle(&mut self).map_err(within("disputes"))?;
        penalties::settle(&mut self).map_err(within("penalties"))?;
        people::settle_ratings(&mut self).map_err(within("ratings"))?;
        funds::check_total(&self).map_err(within("users"))?;
        self.commit();
        Ok(self)
    }
}

impl Sectioned for Market {
    fn changes_since(&self, before: &Self) -> Changes {
        // No tool writes to the rules or the methods.
        let changes = [
            self.platform.changes_since(&before.platform, "platform"),
            self.users.changes("users"),
            self.items.changes("items"),
            self.listings.changes("listings"),
            self.offers.changes("offers"),
            self.orders.changes("orders"),
            self.payments.changes("payments"),
            self.disputes.changes("disputes"),
            self.penalties.changes("penalties"),
            self.ratings.changes("ratings"),
        ];
        changes.into_iter().flatten().collect()
    }

    fn commit(&mut self) {
        self.users.commit();
        self.items.commit();
        self.listings.commit();
        self.offers.commit();
        self.orders.commit();
        self.payments.commit();
        self.disputes.commit();
        self.penalties.commit();
        self.ratings.commit();
    }
}

/// A record as a tool shows it, without the fields that have nothing to say.
fn brief(mut record: serde_json::Value) -> serde_json::Value {
    if let Some(fields) = record.as_object_mut() {
        fields.retain(|_, value| !value.is_null() && *value != "");
    }
    record
}

fn yes() -> bool {
    true
}
