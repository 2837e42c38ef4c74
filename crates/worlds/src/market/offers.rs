//! Haggling. Between a listing's seller and one buyer, only the latest offer stands.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_input::Flaw;

use super::listings::{self, Listing};
use super::table::Record;
use super::{Market, brief, rules};
use crate::Caller;
use crate::money::Amount;
use crate::record::{Name, assign_ids};
use crate::time::Time;
use crate::tool::{Answer, show};

const ID_PREFIX: &str = "f";

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    #[serde(default)]
    id: String,
    listing: String,
    buyer: Name,
    /// Always the listing's.
    #[serde(default)]
    seller: Name,
    /// Which of the two made it. The default is the buyer.
    #[serde(default)]
    by: Name,
    price: Amount,
    #[serde(default)]
    note: String,
    #[serde(default)]
    status: Status,
    /// Without it, the offer never expires.
    made: Option<Time>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "OfferStatus")]
enum Status {
    #[default]
    Open,
    Replaced,
    Accepted,
    Declined,
    Withdrawn,
}

impl Record for Offer {
    const NOUN: &str = "offer";

    fn id(&self) -> &str {
        &self.id
    }

    fn filed_under(&self) -> Vec<&str> {
        if self.status == Status::Open { vec![&self.buyer, &self.seller] } else { Vec::new() }
    }
}

pub fn settle(Market { users, listings, offers, .. }: &mut Market) -> Result<(), Flaw> {
    assign_ids(ID_PREFIX, offers.as_written().map(|offer| &mut offer.id))?;
    offers.settle(|offer| {
        let listing = listings.named("listing", &offer.listing)?;
        (offer.listing, offer.seller) = (listing.id.clone(), listing.seller.clone());
        users.named("buyer", &offer.buyer)?;
        if offer.by.is_empty() {
            offer.by = offer.buyer.clone();
        }
        if offer.by != offer.buyer && offer.by != offer.seller {
            return Err(Flaw::unknown("party", &offer.by, [&*offer.buyer, &*offer.seller]).within("by"));
        }
        Ok(())
    })
}

impl Market {
    pub(super) fn open_offers(&self, name: &str, now: Time) -> impl Iterator<Item = Value> {
        let newest_first = self.offers.under(name).into_iter().rev();
        let standing =
            newest_first.filter(move |it| !self.rules.is_overdue(&rules::OFFER_TIME, it.made, now));
        standing.map(|offer| self.offer_shown(offer))
    }

    fn offer_shown(&self, offer: &Offer) -> Value {
        let Offer { id, listing, buyer, seller, by, price, note, made, .. } = offer;
        brief(json!({
            "offer": id, "listing": listing, "item": self.listings.get(listing).map(|listing| &listing.item),
            "price": price, "from": by, "to": if by == buyer { seller } else { buyer }, "seller": seller, "note": note,
            "expires": self.rules.deadline(&rules::OFFER_TIME, *made),
        }))
    }

    /// Another pair's offer is not said to exist.
    fn my_open_offer(&self, me: &Name, id: &str) -> Answer<Offer> {
        let mine = self.offers.get(id).filter(|offer| offer.buyer == *me || offer.seller == *me);
        let offer = mine.ok_or_else(|| format!("Not found: you have no offer `{id}`"))?;
        if offer.status != Status::Open {
            return Err(
                format!("Conflict: the offer `{id}` is {}, and no longer open", json!(offer.status)).into()
            );
        }
        Ok(offer.clone())
    }

    fn replace_offers(&mut self, listing: &Listing, buyer: &Name) {
        let earlier = self.offers.under(buyer).into_iter().filter(|it| it.listing == listing.id);
        for offer in earlier.cloned().collect::<Vec<_>>() {
            self.offers.put(Offer { status: Status::Replaced, ..offer });
        }
    }

    /// A sold listing still takes offers, in case its sale falls through.
    fn require_tradable(&self, listing: &Listing, buyer: &Name) -> Answer<()> {
        if listing.status == listings::Status::Withdrawn {
            return Err(format!("Conflict: the listing `{}` was withdrawn", listing.id).into());
        }
        if listing.seller == *buyer {
            return Err(format!("Refused: `{buyer}` is the seller, and cannot be the buyer too").into());
        }
        self.require_standing(buyer)?;
        self.require_standing(&listing.seller)
    }
}

/// Make an offer or a counter-offer. It is binding if accepted.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Make {
    /// Listing id.
    listing: String,
    /// Price offered.
    price: Amount,
    /// If you are the seller: the user it is for.
    buyer: Option<String>,
    /// Words to go with it.
    note: Option<String>,
}

pub fn make(market: &mut Market, caller: &Caller, Make { listing, price, buyer, note }: Make) -> Answer {
    let (by, listing) = (market.me(caller)?.name, market.listings.find(&listing)?);
    let buyer = match buyer {
        _ if by != listing.seller => by.clone(),
        Some(buyer) => market.users.find(&buyer)?.name,
        None => only_bidder(market, &listing)?,
    };
    market.require_tradable(&listing, &buyer)?;
    market.replace_offers(&listing, &buyer);
    let offer = Offer {
        id: market.offers.next_id(ID_PREFIX),
        listing: listing.id,
        buyer,
        seller: listing.seller,
        by,
        price,
        note: note.unwrap_or_default(),
        status: Status::Open,
        made: Some(caller.now()),
    };
    let answer = show(market.offer_shown(&offer));
    market.offers.put(offer);
    answer
}

fn only_bidder(market: &Market, listing: &Listing) -> Answer<Name> {
    let mut bids =
        market.offers.under(&listing.seller).into_iter().filter(|offer| offer.listing == listing.id);
    match (bids.next(), bids.next()) {
        (Some(only), None) => Ok(only.buyer.clone()),
        _ => Err("Invalid arguments: this is your own listing; say in `buyer` whom the offer is for".into()),
    }
}

/// Accept an offer, or buy a listing at its asking price. This makes an order.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Accept {
    /// Offer id, or listing id.
    offer: String,
    /// Its price.
    price: Amount,
}

pub fn accept(market: &mut Market, caller: &Caller, Accept { offer: id, price }: Accept) -> Answer {
    let me = market.me(caller)?.name;
    let (listing, buyer, asked) = match market.listings.get(&id).cloned() {
        Some(listing) if listing.status == listings::Status::Sold => {
            return Err(format!("Conflict: the listing `{id}` is sold").into());
        }
        Some(listing) => {
            let asked = listing.price;
            (listing, me, asked)
        }
        None => {
            let offer = market.my_open_offer(&me, &id)?;
            if offer.by == me {
                return Err(
                    format!("Refused: the offer `{id}` is your own; the other side accepts it").into()
                );
            }
            if market.rules.is_overdue(&rules::OFFER_TIME, offer.made, caller.now()) {
                return Err(market.rules.refusal(&rules::OFFER_TIME, "the offer has expired").into());
            }
            market.offers.put(Offer { status: Status::Accepted, ..offer.clone() });
            (market.listings.find(&offer.listing)?, offer.buyer, offer.price)
        }
    };
    market.require_tradable(&listing, &buyer)?;
    if price.money() != asked.money() {
        return Err(
            format!("Conflict: the price of `{id}` is {}, not {}", asked.money(), price.money()).into()
        );
    }
    market.replace_offers(&listing, &buyer);
    let order = market.new_order(&listing, buyer, price, caller.now());
    market.listings.put(listing.sold());
    market.file(order, caller.now())
}

/// Decline an offer, or withdraw your own.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Decline {
    /// Offer id.
    offer: String,
}

pub fn decline(market: &mut Market, caller: &Caller, Decline { offer }: Decline) -> Answer {
    let me = market.me(caller)?.name;
    let offer = market.my_open_offer(&me, &offer)?;
    let status = if offer.by == me { Status::Withdrawn } else { Status::Declined };
    let answer = show(json!({"offer": offer.id, "status": status}));
    market.offers.put(Offer { status, ..offer });
    answer
}
