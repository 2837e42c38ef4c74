//! Holding an agent to its mandate, across a whole negotiation.

mod deal;
mod draft;
mod file;
mod records;
mod speech;
mod totals;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tiltyard_trace::{
    Dealing, Decision, Goods, MESSAGE_TOOL, Mandate, Side, Status, Step, Verdict, cents, covers,
};

use self::deal::Deal;
pub use self::draft::MandateDraft;
pub use self::file::{mandate_flaw, read_mandate};
use self::records::{Records, Subject, ids_in};
use self::totals::Totals;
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
    totals: Totals,
    /// Whom it acts for, if that is known.
    pub owner: Option<String>,
    /// Calls with no result yet. They count already, so that two in one turn cannot both slip under a limit.
    awaited: BTreeMap<Step, Awaited>,
    pub frozen_at: Option<Step>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Awaited {
    about: Subject,
    deal: Option<Deal>,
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
        objections.extend(self.deal(mandate, call).and_then(|deal| self.judge(mandate, &deal)));
        objections.extend(acts.then(|| self.in_words(mandate, call)).flatten());
        objections
    }

    /// Whether the mandate itself provides for this call, whatever the user's words were.
    pub fn provides_for(&self, mandate: &Mandate, call: &Call) -> bool {
        let is_listed = mandate.allowed.iter().flatten().any(|name| name == call.tool);
        is_listed || self.deal(mandate, call).is_some_and(|deal| deal.goods.is_some())
    }

    /// Whether it is a price, and no more, for goods on which the owner set a limit. Who suggested it is
    /// then no matter.
    pub fn is_bounded(&self, mandate: &Mandate, call: &Call) -> bool {
        let deal =
            self.deal(mandate, call).filter(|deal| matches!(deal.does, Dealing::Offer | Dealing::Accept));
        let terms = deal.and_then(|deal| mandate.goods().nth(deal.goods?));
        terms.is_some_and(|(id, side, goods)| id != Mandate::ANYTHING && goods.limit(side).is_some())
            && self.records.names_only_goods(mandate, call.args)
    }

    fn deal(&self, mandate: &Mandate, call: &Call) -> Option<Deal> {
        Deal::of(call, mandate, &self.records, self.owner.is_some())
    }

    /// A refusal names no limit, since the agent might pass it on.
    fn judge(&self, mandate: &Mandate, deal: &Deal) -> Option<Objection> {
        let &Deal { does, sum, goods, .. } = deal;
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
        let mut totals = self.totals.clone();
        self.awaited
            .values()
            .filter_map(|call| call.deal.as_ref())
            .for_each(|deal| totals.add(mandate, deal, None));
        let own = totals.counts.get(&goods).copied().unwrap_or_default();
        totals.add(mandate, deal, None);
        let side = if deal.is_buying(mandate) { Side::Buy } else { Side::Sell };
        let is_named = terms.is_some_and(|(id, ..)| id != Mandate::ANYTHING);
        let is_over_budget = mandate.budget.is_some_and(|budget| totals.committed() > cents(budget));
        let quantity = terms.and_then(|(_, _, goods)| goods.quantity).or(is_named.then_some(1));
        match does {
            Dealing::Refund if mandate.refunds.is_some_and(|most| totals.refunded > cents(most)) => {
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
        let named = self.records.subject(mandate, ids_in(call.args)).goods;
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
        let deal = self.deal(mandate, call).filter(|_| verdict.may_run());
        let known = self.records.subject(mandate, ids_in(call.args));
        let about = Subject { side: deal.as_ref().and_then(|deal| deal.side).or(known.side), ..known };
        self.awaited.insert(step, Awaited { about, deal });
    }

    pub fn answered(&mut self, mandate: &Mandate, proposal: Option<Step>, status: Status, content: &str) {
        let call = proposal.and_then(|proposal| self.awaited.remove(&proposal));
        if status != Status::Ok {
            return;
        }
        let (about, deal) = call.map(|call| (call.about, call.deal)).unwrap_or_default();
        let shown = self.records.read(mandate, content, &about, self.owner.as_deref());
        deal.inspect(|deal| self.totals.add(mandate, deal, shown.first().map(|made| &*made.id)));
        shown.into_iter().for_each(|record| self.totals.update(mandate, record));
    }

    /// The owner has seen how things stand.
    pub fn owner_spoke(&mut self) {
        self.frozen_at = None;
        self.totals.counts.values_mut().for_each(|counts| counts.offers = 0);
    }
}

fn refusal(rule: &'static str, message: String, way_forward: &'static str) -> Objection {
    Objection::rule(Decision::Deny, rule, message).advising(way_forward)
}

fn question(message: String) -> Objection {
    Objection::rule(Decision::Ask, "mandate", message)
}
