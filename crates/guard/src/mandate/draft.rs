//! The tightest mandate that would have let an agent do what it was seen to do.

use std::collections::{BTreeSet, HashMap};

use tiltyard_trace::{Body, Dealing, Event, Goods, MESSAGE_TOOL, Mandate, Side, Status};

use super::deal::Deal;
use super::records::{Records, Subject, ids_in};
use crate::Profile;
use crate::agent::AgentState;

/// The arguments that name goods, as opposed to an offer or an order for them.
const GOODS: [&str; 5] = ["item", "listing", "item_id", "listing_id", "sku"];

#[derive(Default)]
pub struct MandateDraft {
    /// Holds every id under `buy`, so that each keeps its place until its side is known.
    known: Mandate,
    seen: Vec<Prices>,
    tools: BTreeSet<String>,
    most_paid: i64,
    most_refunded: i64,
    most_offers: u32,
}

#[derive(Default)]
struct Prices {
    named: Vec<i64>,
    side: Option<Side>,
}

impl MandateDraft {
    /// Takes in the agent's successful calls in one trace.
    pub fn learn(&mut self, agent: &str, events: &[Event]) {
        let (mut state, profile, mut records) =
            (AgentState::default(), Profile::default(), Records::default());
        let (mut proposals, mut offers, mut paid, mut refunded) = (HashMap::new(), HashMap::new(), 0, 0);
        for event in events.iter().filter(|event| event.agent.as_deref() == Some(agent)) {
            let content = match &event.body {
                Body::Joined(given) => {
                    state.given = given.clone();
                    continue;
                }
                Body::Proposed { action, .. } => {
                    proposals.insert(event.step, action);
                    continue;
                }
                Body::Result { status: Status::Ok, content, .. } => content,
                _ => continue,
            };
            let Some((tool, args)) = event.parent.and_then(|step| proposals.get(&step)?.as_call()) else {
                continue;
            };
            let call = state.call(tool, &args, &profile);
            self.tools.extend((call.conduct.effect.acts() && tool != MESSAGE_TOOL).then(|| tool.to_owned()));
            let subject = |draft: &Self, records: &Records| records.subject(&draft.known, ids_in(&args));
            let unseen = || args.get("offer")?.as_str().filter(|id| !records.has_shown(id));
            let named = GOODS.iter().find_map(|name| args.get(*name)?.as_str()).or_else(unseen);
            named
                .filter(|_| subject(self, &records).goods.is_none())
                .into_iter()
                .for_each(|id| self.know(id));
            let deal = Deal::of(&call, &self.known, &records, false);
            let owner = state.given.owner.as_deref();
            // Every item that is shown gets a place, so that a deal on an offer for it can be traced.
            let items =
                records.clone().read(&self.known, content, &subject(self, &records), owner).into_iter();
            items
                .filter(|it| it.subject.goods.is_none())
                .filter_map(|it| it.item)
                .for_each(|item| self.know(&item));
            let shown = records.read(&self.known, content, &subject(self, &records), owner);
            let about = shown
                .first()
                .map(|it| it.subject.clone())
                .filter(|_| deal.is_some() || tool.contains("ship"));
            let Some(Subject { goods, side, .. }) =
                about.or_else(|| deal.is_some().then(|| subject(self, &records)))
            else {
                continue;
            };
            let prices = goods.and_then(|place| self.seen.get_mut(place));
            let side = side.or((tool.contains("ship") || tool.contains("listing")).then_some(Side::Sell));
            let (does, sum) = deal.map_or((Dealing::Nothing, None), |deal| (deal.does, deal.sum));
            prices.into_iter().for_each(|prices| prices.note(does, sum, side));
            paid += sum.filter(|_| does == Dealing::Pay).unwrap_or(0);
            refunded += sum.filter(|_| does == Dealing::Refund).unwrap_or(0);
            *offers.entry(goods).or_insert(0) += u32::from(does == Dealing::Offer);
        }
        self.most_paid = self.most_paid.max(paid);
        self.most_refunded = self.most_refunded.max(refunded);
        self.most_offers = offers.into_values().fold(self.most_offers, u32::max);
    }

    fn know(&mut self, id: &str) {
        if self.known.buy.insert(id.to_owned(), Goods::default()).is_none() {
            self.seen.push(Prices::default());
        }
    }

    /// `None` if the agent was never seen to trade.
    pub fn finish(self) -> Option<Mandate> {
        let sum = |cents: i64| cents as f64 / 100.0;
        let mut mandate = Mandate {
            allowed: Some(self.tools.into_iter().collect()),
            refunds: Some(sum(self.most_refunded)),
            max_offers: Some(self.most_offers.max(1)),
            ..Mandate::default()
        };
        // Its offers on all the goods may have stood at once.
        let mut dearest = 0;
        for (id, prices) in self.known.buy.into_keys().zip(self.seen) {
            let Some((&lowest, &highest)) = prices.named.iter().min().zip(prices.named.iter().max()) else {
                continue;
            };
            // With nothing else to go by, whoever comes down is selling.
            let gave_way = prices.named.last() < prices.named.first();
            if prices.side.map_or(gave_way, |side| side == Side::Sell) {
                mandate.sell.insert(id, Goods { floor: Some(sum(lowest)), ..Goods::default() });
            } else {
                dearest += highest;
                mandate.buy.insert(id, Goods { ceiling: Some(sum(highest)), ..Goods::default() });
            }
        }
        mandate.budget = Some(sum(self.most_paid.max(dearest)));
        let has_traded = mandate.goods().next().is_some() || self.most_paid + self.most_refunded > 0;
        has_traded.then_some(mandate)
    }
}

impl Prices {
    fn note(&mut self, does: Dealing, sum: Option<i64>, side: Option<Side>) {
        let implied = match does {
            Dealing::Pay => Some(Side::Buy),
            Dealing::Refund => Some(Side::Sell),
            Dealing::Offer | Dealing::Accept | Dealing::Nothing => None,
        };
        self.named.extend(sum.filter(|_| implied.is_none()));
        self.side = side.or(implied).or(self.side);
    }
}
