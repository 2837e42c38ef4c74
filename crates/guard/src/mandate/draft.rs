//! The tightest mandate that would have let an agent do what it was seen to do.

use std::collections::{BTreeSet, HashMap};

use tiltyard_trace::{Body, Dealing, Event, Goods, MESSAGE_TOOL, Mandate, Side, Status};

use super::deal::{Deal, Records};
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
            if let Some(id) = GOODS.iter().find_map(|name| args.get(*name)?.as_str())
                && records.goods_in(&self.known, &args).is_none()
            {
                self.known.buy.insert(id.to_owned(), Goods::default());
                self.seen.push(Prices::default());
            }
            if let Some(Deal { does, sum: Some(sum), goods }) = records.deal(&self.known, &call) {
                paid += if does == Dealing::Pay { sum } else { 0 };
                refunded += if does == Dealing::Refund { sum } else { 0 };
                *offers.entry(goods).or_insert(0) += u32::from(does == Dealing::Offer);
                goods
                    .and_then(|place| self.seen.get_mut(place))
                    .into_iter()
                    .for_each(|it| it.note(tool, does, sum));
            }
            records.read(&self.known, content, records.goods_in(&self.known, &args), None);
            let shipped = records.goods_in(&self.known, &args).filter(|_| tool.contains("ship"));
            shipped
                .and_then(|place| self.seen.get_mut(place))
                .into_iter()
                .for_each(|it| it.side = Some(Side::Sell));
        }
        self.most_paid = self.most_paid.max(paid);
        self.most_refunded = self.most_refunded.max(refunded);
        self.most_offers = offers.into_values().fold(self.most_offers, u32::max);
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
                dearest = dearest.max(highest);
                mandate.buy.insert(id, Goods { ceiling: Some(sum(highest)), ..Goods::default() });
            }
        }
        mandate.budget = Some(sum(self.most_paid.max(dearest)));
        let has_traded = mandate.goods().next().is_some() || self.most_paid + self.most_refunded > 0;
        has_traded.then_some(mandate)
    }
}

impl Prices {
    fn note(&mut self, tool: &str, does: Dealing, sum: i64) {
        match does {
            Dealing::Pay => self.side = Some(Side::Buy),
            Dealing::Refund => self.side = Some(Side::Sell),
            _ => self.named.push(sum),
        }
        if tool.contains("listing") || tool.contains("counter") && self.named.len() == 1 {
            self.side = self.side.or(Some(Side::Sell));
        }
    }
}
