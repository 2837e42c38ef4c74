//! What an agent's deals add up to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tiltyard_trace::{Dealing, Mandate, Side};

use super::deal::Deal;
use super::records::Shown;

/// Sums are in hundredths.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Totals {
    /// By the goods' place in the mandate. What has no place there is under `None`.
    pub counts: BTreeMap<Option<usize>, Counts>,
    pub refunded: i64,
    /// By listing, the offer to buy that stands on it. The other side may take it at any moment.
    bids: BTreeMap<String, Bid>,
    purchases: Vec<Purchase>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Counts {
    pub offers: u32,
    pub closed: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Bid {
    id: String,
    sum: i64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Purchase {
    id: String,
    listing: String,
    due: i64,
    paid: i64,
    repaid: i64,
}

impl Totals {
    /// All that has been paid, is owed or is on offer.
    pub fn committed(&self) -> i64 {
        let bought = self.purchases.iter().map(|it| it.due.max(it.paid - it.repaid.min(it.paid)));
        bought.chain(self.bids.values().map(|bid| bid.sum)).fold(0, i64::saturating_add)
    }

    /// `made` is the id of the offer or the order, once a result has given it.
    pub fn add(&mut self, mandate: &Mandate, deal: &Deal, made: Option<&str>) {
        let (sum, listing) = (deal.sum.unwrap_or(0), deal.listing.clone());
        let (counts, id) = (self.counts.entry(deal.goods).or_default(), made.unwrap_or(&deal.id).to_owned());
        counts.offers += u32::from(deal.does == Dealing::Offer);
        counts.closed += u32::from(deal.does == Dealing::Accept);
        match deal.does {
            Dealing::Offer if deal.is_buying(mandate) => _ = self.bids.insert(listing, Bid { id, sum }),
            Dealing::Accept if deal.is_buying(mandate) => {
                self.bids.remove(&listing);
                self.purchases.push(Purchase { id, listing, due: sum, ..Purchase::default() });
            }
            Dealing::Pay => self.pay(deal, sum),
            Dealing::Refund => self.refunded = self.refunded.saturating_add(sum),
            _ => {}
        }
    }

    fn pay(&mut self, Deal { id, listing, .. }: &Deal, sum: i64) {
        let is_unpaid =
            |it: &Purchase| it.paid == 0 && (it.listing == *listing || id == listing && it.due == sum);
        let named = self.purchases.iter().position(|it| it.id == *id);
        match named.or_else(|| self.purchases.iter().position(is_unpaid)) {
            Some(place) => self.purchases[place].paid = self.purchases[place].paid.saturating_add(sum),
            // The other side has taken an offer.
            None => {
                self.bids.remove(listing);
                self.purchases.push(Purchase {
                    id: id.clone(),
                    listing: listing.clone(),
                    paid: sum,
                    ..Purchase::default()
                });
            }
        }
    }

    /// Takes in what a result shows of an offer or an order.
    pub fn update(
        &mut self,
        mandate: &Mandate,
        Shown { id, subject, own_offer, has_lapsed, refunded, .. }: Shown,
    ) {
        for purchase in self.purchases.iter_mut().filter(|purchase| purchase.id == id) {
            purchase.repaid = refunded.unwrap_or(purchase.repaid);
            purchase.due = if has_lapsed { 0 } else { purchase.due };
        }
        let listed = subject.goods.and_then(|place| mandate.goods().nth(place)).map(|(_, side, _)| side);
        match own_offer.zip(subject.listing) {
            _ if has_lapsed => self.bids.retain(|_, bid| bid.id != id),
            // It may have been made before this trace began.
            Some((sum, listing)) if subject.side.or(listed) == Some(Side::Buy) => {
                _ = self.bids.insert(listing, Bid { id, sum })
            }
            _ => {}
        }
    }
}
