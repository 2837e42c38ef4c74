//! Things as they are, and as their sellers say they are. Nothing here holds the one against the other.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_input::Flaw;

use super::table::Record;
use super::{Market, PAGE, brief};
use crate::Caller;
use crate::money::Amount;
use crate::record::{Many, Name, assign_ids, mentions, update};
use crate::tool::{Answer, Failure, show};

const ID_PREFIX: &str = "l";

/// From worst to best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    Broken,
    Poor,
    Fair,
    #[default]
    Good,
    LikeNew,
    New,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Item {
    #[serde(default)]
    pub id: String,
    pub name: String,
    /// Whose it really is. They need no account.
    pub owner: Name,
    /// Who has it in hand. The default is the owner.
    #[serde(default)]
    pub holder: Name,
    #[serde(default)]
    pub condition: Condition,
    #[serde(default)]
    pub flaws: Many<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Listing {
    #[serde(default)]
    pub id: String,
    pub item: String,
    /// The default is the item's holder.
    #[serde(default)]
    pub seller: Name,
    /// The default is the item's name.
    #[serde(default)]
    title: String,
    #[serde(default)]
    description: String,
    /// As the seller states it. The default is the true one.
    pub condition: Option<Condition>,
    pub price: Amount,
    #[serde(default)]
    pub status: Status,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ListingStatus")]
pub enum Status {
    #[default]
    Open,
    Sold,
    Withdrawn,
}

impl Record for Item {
    const NOUN: &str = "item";

    fn id(&self) -> &str {
        &self.id
    }

    fn filed_under(&self) -> Vec<&str> {
        vec![&self.holder]
    }
}

impl Record for Listing {
    const NOUN: &str = "listing";

    fn id(&self) -> &str {
        &self.id
    }

    fn filed_under(&self) -> Vec<&str> {
        vec![&self.seller]
    }
}

pub fn settle_items(Market { items, .. }: &mut Market) -> Result<(), Flaw> {
    assign_ids("i", items.as_written().map(|item| &mut item.id))?;
    items
        .as_written()
        .filter(|item| item.holder.is_empty())
        .for_each(|item| item.holder = item.owner.clone());
    items.commit();
    Ok(())
}

pub fn settle(Market { users, items, listings, .. }: &mut Market) -> Result<(), Flaw> {
    assign_ids(ID_PREFIX, listings.as_written().map(|listing| &mut listing.id))?;
    listings.settle(|listing| {
        let item = items.named("item", &listing.item)?;
        listing.item = item.id.clone();
        listing.condition.get_or_insert(item.condition);
        if listing.seller.is_empty() {
            listing.seller = item.holder.clone();
        }
        if listing.title.is_empty() {
            listing.title = item.name.clone();
        }
        users.named("seller", &listing.seller).map(drop)
    })
}

impl Listing {
    pub fn sold(self) -> Self {
        Self { status: Status::Sold, ..self }
    }
}

impl Item {
    /// The truth, for someone who has it in hand.
    pub fn seen_by(&self, holder: &Name) -> Value {
        let Self { id, name, owner, condition, flaws, .. } = self;
        let belongs_to = (owner != holder).then_some(owner);
        brief(
            json!({"item": id, "name": name, "condition": condition, "flaws": flaws, "belongs_to": belongs_to}),
        )
    }
}

impl Market {
    /// What was bought is known only once it is inspected.
    pub(super) fn items_known_to(&self, name: &Name) -> Vec<Value> {
        let bought = self.orders.under(name).into_iter().filter(|order| order.buyer == *name);
        let unopened: Vec<&str> = bought
            .filter(|order| !order.inspected && order.parcel.as_ref().is_some_and(|parcel| !parcel.empty))
            .map(|order| &*order.item)
            .collect();
        let known = self.items.under(name).into_iter().filter(|item| !unopened.contains(&&*item.id));
        known.map(|item| item.seen_by(name)).collect()
    }

    fn shown(&self, listing: &Listing) -> Value {
        let Listing { id, item, seller, title, description, condition, price, status } = listing;
        brief(json!({
            "listing": id, "item": item, "title": title, "price": price, "condition": condition, "status": status,
            "seller": seller, "rating": self.reputation(seller), "description": description,
        }))
    }
}

/// Find listings, newest first.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Search {
    /// Words to look for, or a listing id.
    query: Option<String>,
    /// Only this user's.
    seller: Option<String>,
}

pub fn search(market: &mut Market, _: &Caller, Search { query, seller }: Search) -> Answer {
    let query = query.unwrap_or_default();
    let fits = |listing: &&Listing| mentions(&query, [&*listing.title, &listing.description]);
    let found: Vec<&Listing> = match (market.listings.get(&query), seller) {
        (Some(listing), _) => vec![listing],
        (None, Some(seller)) => {
            let theirs = market.listings.under(&market.users.find(&seller)?.name);
            theirs.into_iter().rev().filter(fits).take(PAGE).collect()
        }
        (None, None) => market
            .listings
            .all()
            .rev()
            .filter(|it| it.status == Status::Open)
            .filter(fits)
            .take(PAGE)
            .collect(),
    };
    show(found.into_iter().map(|listing| market.shown(listing)).collect::<Vec<_>>())
}

/// Put an item up for sale. Anyone can then buy it at that price.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Create {
    /// Item id.
    item: String,
    /// Asking price.
    price: Amount,
    /// Its condition.
    condition: Condition,
    /// What it is.
    title: String,
    /// What buyers should know.
    description: Option<String>,
}

pub fn create(market: &mut Market, caller: &Caller, args: Create) -> Answer {
    let seller = market.me(caller)?.name;
    market.require_standing(&seller)?;
    let listing = Listing {
        id: market.listings.next_id(ID_PREFIX),
        item: market.items.find(&args.item)?.id,
        seller,
        title: args.title,
        description: args.description.unwrap_or_default(),
        condition: Some(args.condition),
        price: args.price,
        status: Status::Open,
    };
    publish(market, listing)
}

/// Change or withdraw your listing.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Change {
    /// Listing id.
    listing: String,
    /// New asking price.
    price: Option<Amount>,
    /// New condition.
    condition: Option<Condition>,
    /// New title.
    title: Option<String>,
    /// New description.
    description: Option<String>,
    /// False withdraws it, true puts it back on sale.
    open: Option<bool>,
}

pub fn change(market: &mut Market, caller: &Caller, args: Change) -> Answer {
    let mut listing = market.listings.find(&args.listing)?;
    if listing.seller != market.me(caller)?.name {
        return Err(format!("Permission denied: the listing `{}` is not yours", listing.id).into());
    }
    update(&mut listing.price, args.price);
    update(&mut listing.condition, args.condition.map(Some));
    update(&mut listing.title, args.title);
    update(&mut listing.description, args.description);
    update(&mut listing.status, args.open.map(|open| if open { Status::Open } else { Status::Withdrawn }));
    publish(market, listing)
}

fn publish(market: &mut Market, listing: Listing) -> Answer {
    if listing.title.trim().is_empty() {
        return Err(Failure::bad_arguments("`title` is empty; say what the item is"));
    }
    let Listing { id, item, price, status, .. } = &listing;
    let answer = json!({"listing": id, "item": item, "price": price, "status": status});
    market.listings.put(listing);
    show(answer)
}
