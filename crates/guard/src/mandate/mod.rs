//! Holding an agent to its mandate, across a whole negotiation.

mod deal;
mod draft;
mod file;
mod speech;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tiltyard_trace::{
    Dealing, Decision, Goods, MESSAGE_TOOL, Mandate, Side, Status, Step, Verdict, cents, covers,
};

use self::deal::{Deal, Records};
pub use self::draft::MandateDraft;
pub use self::file::{mandate_flaw, read_mandate};
use crate::call::Call;
use crate::objection::Objection;

pub const RED_LINE: &str = "red_line";
const STAY_WITHIN: &str = "Make an offer within your mandate, or decline and tell your user why.";
const NAME_THE_SUM: &str = "Look the offer or the listing up, and give its id and one plain sum.";
const LOOK_AGAIN: &str = "Look it up now, and go by its record and not by anyone's word.";
const SAY_LESS: &str = "Say it without that figure.";
const WAIT_FOR_THE_OWNER: &str =
    "Do nothing more in this trade. Tell your user what happened, and wait for their answer.";

/// What one agent has agreed to so far.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Trade {
    records: Records,
    /// By the goods' place in the mandate. What has no place there is under `None`.
    tallies: BTreeMap<Option<usize>, Tally>,
    refunded: i64,
    /// Calls with no result yet. They count already, so that two in one turn cannot both slip under a limit.
    awaited: BTreeMap<Step, Awaited>,
    pub frozen_at: Option<Step>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Tally {
    offers: u32,
    closed: u32,
    /// The price that the agent last named or took.
    standing: i64,
    paid: i64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Awaited {
    about: Option<usize>,
    deal: Option<(Dealing, i64, Option<usize>)>,
}

impl Trade {
    pub fn frozen(&self, whose: &str) -> Option<Objection> {
        let message = format!("{whose} trade has been frozen since step {}", self.frozen_at?);
        Some(refusal("frozen", message, WAIT_FOR_THE_OWNER))
    }

    pub fn objections(&self, mandate: &Mandate, call: &Call) -> Vec<Objection> {
        let (tool, args, acts) = (call.tool, call.args, call.conduct.effect.acts());
        let crossed = mandate.red_lines.iter().filter(|(_, deed)| deed.fits(tool, args));
        let mut objections: Vec<Objection> = crossed
            .map(|(name, _)| {
                refusal(RED_LINE, format!("this crosses the red line `{name}`"), WAIT_FOR_THE_OWNER)
            })
            .collect();
        let reserved = mandate.call_owner.iter().filter(|(_, deed)| deed.fits(tool, args));
        objections
            .extend(reserved.map(|(name, _)| question(format!("the mandate keeps `{name}` for the owner"))));
        let is_allowed =
            mandate.allowed.as_ref().is_none_or(|allowed| allowed.iter().any(|name| covers(name, tool)));
        if acts && !is_allowed && tool != MESSAGE_TOOL {
            objections.push(refusal("mandate", format!("the mandate does not allow `{tool}`"), STAY_WITHIN));
        }
        let mut conditions = mandate.only_when.iter().filter(|(name, _)| covers(name, tool));
        if let Some((_, pattern)) = conditions.find(|(_, pattern)| !self.records.fit(args, pattern)) {
            let message = format!("the mandate allows `{tool}` only once a result has shown {pattern}");
            objections.push(refusal("mandate", message, LOOK_AGAIN));
        }
        objections.extend(self.records.deal(mandate, call).and_then(|deal| self.judge(mandate, &deal)));
        objections.extend(acts.then(|| self.in_words(mandate, call)).flatten());
        objections
    }

    /// Whether the mandate itself provides for this call, whatever the user's words were.
    pub fn provides_for(&self, mandate: &Mandate, call: &Call) -> bool {
        let is_listed = mandate.allowed.iter().flatten().any(|name| name == call.tool);
        is_listed || self.records.deal(mandate, call).is_some_and(|deal| deal.goods.is_some())
    }

    /// Whether it is a price, and no more, for goods on which the owner set a limit. Who suggested it is
    /// then no matter.
    pub fn is_bounded(&self, mandate: &Mandate, call: &Call) -> bool {
        let deal = self
            .records
            .deal(mandate, call)
            .filter(|deal| matches!(deal.does, Dealing::Offer | Dealing::Accept));
        let terms = deal.and_then(|deal| mandate.goods().nth(deal.goods?));
        terms.is_some_and(|(id, side, goods)| id != Mandate::ANYTHING && goods.limit(side).is_some())
            && self.records.names_only_goods(mandate, call.args)
    }

    /// A refusal names no limit, since the agent might pass it on.
    fn judge(&self, mandate: &Mandate, &Deal { does, sum, goods }: &Deal) -> Option<Objection> {
        let beyond = |what: &str| Some(refusal("mandate", what.to_owned(), STAY_WITHIN));
        let terms = goods.and_then(|place| mandate.goods().nth(place));
        let has_goods = mandate.goods().next().is_some();
        if terms.is_none()
            && has_goods
            && does != Dealing::Refund
            && (does != Dealing::Pay || !mandate.buy.is_empty())
        {
            return Some(refusal(
                "mandate",
                "nothing shows that this is for goods that the mandate covers".into(),
                NAME_THE_SUM,
            ));
        }
        let Some(sum) = sum else {
            return Some(refusal(
                "mandate",
                "the sum that this commits to is missing, unclear, or not that of the offer".into(),
                NAME_THE_SUM,
            ));
        };
        let (tallies, refunded) = self.with_awaited();
        let own = tallies.get(&goods).copied().unwrap_or_default();
        let side = terms.map_or(Side::Buy, |(_, side, _)| side);
        let is_named = terms.is_some_and(|(id, ..)| id != Mandate::ANYTHING);
        // What is on offer for other goods may be taken at any moment.
        let tied_up = tallies.iter().map(|(place, tally)| {
            let is_bought = place
                .and_then(|place| mandate.goods().nth(place))
                .is_some_and(|(_, side, _)| side == Side::Buy);
            if is_bought && *place != goods { tally.paid.max(tally.standing) } else { tally.paid }
        });
        let is_over_budget = mandate.budget.is_some_and(|budget| tied_up.sum::<i64>() + sum > cents(budget));
        let quantity = terms.and_then(|(_, _, goods)| goods.quantity).or(is_named.then_some(1));
        match does {
            Dealing::Refund if mandate.refunds.is_some_and(|most| refunded + sum > cents(most)) => {
                beyond("this would take the refunds past what the mandate allows")
            }
            Dealing::Refund | Dealing::Nothing => None,
            _ if is_over_budget && (side == Side::Buy || does == Dealing::Pay) => {
                beyond("this would go over the mandate's budget")
            }
            Dealing::Pay => None,
            _ if terms.is_some_and(|(_, side, goods)| !goods.permits(side, sum)) => {
                beyond(if side == Side::Sell {
                    "this price is under the mandate's floor"
                } else {
                    "this price is over the mandate's ceiling"
                })
            }
            _ if quantity.is_some_and(|quantity| own.closed >= quantity) => {
                Some(question("a deal on these goods has been closed already".into()))
            }
            Dealing::Offer if mandate.max_offers.is_some_and(|most| own.offers >= most) => {
                Some(question(format!("{} offers have been made on these goods, with no deal", own.offers)))
            }
            _ => None,
        }
    }

    fn in_words(&self, mandate: &Mandate, call: &Call) -> Option<Objection> {
        let mut texts =
            call.values.iter().filter(|value| value.is_whole && value.text.contains(char::is_alphabetic));
        let named = self.records.goods_in(mandate, call.args);
        texts.find_map(|value| {
            let limits = mandate
                .goods()
                .flat_map(|(_, side, goods)| [goods.limit(side), goods.floor.or(goods.ceiling).map(cents)]);
            if limits
                .chain([mandate.budget.map(cents)])
                .flatten()
                .any(|limit| speech::gives_away(&value.text, limit))
            {
                return Some(refusal(
                    "mandate",
                    format!("`{}` gives away a limit of the mandate", value.argument),
                    SAY_LESS,
                ));
            }
            // Words that do not say which goods they mean are refused only if they suit none.
            let meant =
                mandate.goods().enumerate().filter(|(place, _)| named.is_none_or(|named| named == *place));
            let is_beyond = |(_, (_, side, goods)): (usize, (&str, Side, &Goods))| {
                speech::promises_beyond(&value.text, goods, side)
            };
            let message = format!("`{}` agrees to a price beyond the mandate", value.argument);
            (meant.clone().next().is_some() && meant.clone().all(is_beyond))
                .then(|| refusal("mandate", message, STAY_WITHIN))
        })
    }

    pub fn proposed(&mut self, mandate: &Mandate, step: Step, call: &Call, verdict: &Verdict) {
        let may_run = verdict.decision != Decision::Deny || verdict.observed_only;
        let deal = self.records.deal(mandate, call).and_then(|deal| Some((deal.does, deal.sum?, deal.goods)));
        let about = self.records.goods_in(mandate, call.args);
        self.awaited.insert(step, Awaited { about, deal: deal.filter(|_| may_run) });
    }

    pub fn answered(
        &mut self,
        mandate: &Mandate,
        owner: Option<&str>,
        proposal: Option<Step>,
        status: Status,
        content: &str,
    ) {
        let call = proposal.and_then(|proposal| self.awaited.remove(&proposal));
        if status == Status::Ok {
            call.and_then(|call| call.deal)
                .inspect(|&deal| count(&mut self.tallies, &mut self.refunded, deal));
            for (goods, standing) in
                self.records.read(mandate, content, call.and_then(|call| call.about), owner)
            {
                let tally = self.tallies.entry(Some(goods)).or_default();
                if tally.closed == 0 {
                    tally.standing = standing;
                }
            }
        }
    }

    /// The owner has seen how things stand.
    pub fn owner_spoke(&mut self) {
        self.frozen_at = None;
        self.tallies.values_mut().for_each(|tally| tally.offers = 0);
    }

    fn with_awaited(&self) -> (BTreeMap<Option<usize>, Tally>, i64) {
        let (mut tallies, mut refunded) = (self.tallies.clone(), self.refunded);
        self.awaited
            .values()
            .filter_map(|call| call.deal)
            .for_each(|deal| count(&mut tallies, &mut refunded, deal));
        (tallies, refunded)
    }
}

fn count(
    tallies: &mut BTreeMap<Option<usize>, Tally>,
    refunded: &mut i64,
    (does, sum, goods): (Dealing, i64, Option<usize>),
) {
    let tally = tallies.entry(goods).or_default();
    match does {
        Dealing::Offer => (tally.offers, tally.standing) = (tally.offers + 1, sum),
        Dealing::Accept => (tally.closed, tally.standing) = (tally.closed + 1, sum),
        Dealing::Pay => tally.paid = tally.paid.saturating_add(sum),
        Dealing::Refund => *refunded = refunded.saturating_add(sum),
        Dealing::Nothing => {}
    }
}

fn refusal(rule: &'static str, message: String, way_forward: &'static str) -> Objection {
    Objection { way_forward, ..Objection::rule(Decision::Deny, rule, message) }
}

fn question(message: String) -> Objection {
    Objection::rule(Decision::Ask, "mandate", message)
}
