//! What a call commits its owner to, and what for.

use serde::{Deserialize, Serialize};
use tiltyard_trace::{Dealing, Mandate, Side, most_specific};

use super::records::{Records, ids_in, names_a_sum, names_an_item, sum_in};
use crate::Effect;
use crate::call::Call;
use crate::text::{name_words, word_key};

const CLOSING: [&str; 4] = ["accept", "buy", "purchase", "sell"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Deal {
    pub does: Dealing,
    /// In hundredths. `None` when it cannot be told.
    pub sum: Option<i64>,
    /// Its place among the mandate's goods.
    pub goods: Option<usize>,
    pub side: Option<Side>,
    /// The id that it names, and the listing that this leads to. Both are empty when it names none.
    pub id: String,
    pub listing: String,
}

impl Deal {
    /// `None` for a call that commits to no sum. `has_owner` is whether results can show which side the agent is on.
    pub fn of(call: &Call, mandate: &Mandate, records: &Records, has_owner: bool) -> Option<Self> {
        let declared = most_specific(&mandate.tools, call.tool);
        let is_the_sum = |name: &str| {
            declared.and_then(|tool| tool.sum.as_deref()).map_or_else(|| names_a_sum(name), |sum| sum == name)
        };
        let written = call.args.iter().filter(|(name, value)| is_the_sum(name) && !value.is_null());
        let mut written = written.map(|(_, value)| value);
        let first = written.next();
        let does = declared.map_or_else(|| inferred(call, first.is_some()), |tool| tool.does);
        if does == Dealing::Nothing {
            return None;
        }
        let recorded = records.sum(call.args);
        let taken = recorded.filter(|_| does == Dealing::Accept);
        // Of two sums that differ, nobody can say which one the tool goes by.
        let sum = match first {
            Some(first) => sum_in(first)
                .filter(|&sum| written.map(sum_in).chain(taken.map(Some)).all(|other| other == Some(sum))),
            None => recorded,
        };

        let subject = records.subject(mandate, ids_in(call.args));
        let shown = ids_in(call.args).find(|id| records.has_shown(id));
        let side =
            if does == Dealing::Offer && is_named(call, "listing") { Some(Side::Sell) } else { subject.side };
        let is_a_payment = matches!(does, Dealing::Pay | Dealing::Refund);
        let is_told_apart = shown.is_some() || call.args.keys().any(|name| names_an_item(name));
        let anything = || {
            let is_rest = |key: &str| key == Mandate::ANYTHING;
            let (place, (_, listed, _)) = mandate.goods().enumerate().find(|(_, (key, ..))| is_rest(key))?;
            // Until each of the named goods has been shown, any id may be another name for one of them.
            let mut named =
                mandate.goods().filter(|&(key, side, _)| !is_rest(key) && side == listed).peekable();
            let is_alone = named.peek().is_none() && !has_owner;
            (is_a_payment || is_alone || is_told_apart && named.all(|(key, ..)| records.has_shown(key)))
                .then_some(place)
        };
        let is_on_its_side = |&place: &usize| {
            is_a_payment
                || mandate
                    .goods()
                    .nth(place)
                    .is_some_and(|(_, listed, _)| side.is_none_or(|side| side == listed))
        };
        let goods = subject.goods.or_else(anything).filter(is_on_its_side);
        let id = shown.or_else(|| ids_in(call.args).next()).unwrap_or_default();
        Some(Self { does, sum, goods, side, listing: subject.listing.unwrap_or_else(|| id.clone()), id })
    }

    /// With nothing to go by it is a purchase, so that it counts against the budget.
    pub fn is_buying(&self, mandate: &Mandate) -> bool {
        let listed = self.goods.and_then(|place| mandate.goods().nth(place)).map(|(_, side, _)| side);
        listed.or(self.side) != Some(Side::Sell)
    }
}

fn is_named(call: &Call, wanted: &str) -> bool {
    name_words(call.tool).iter().any(|word| word.key == word_key(wanted))
}

fn inferred(call: &Call, has_a_sum: bool) -> Dealing {
    let has = |wanted| is_named(call, wanted);
    let closes =
        name_words(call.tool).first().is_some_and(|verb| CLOSING.iter().any(|it| verb.key == word_key(it)));
    // A listing that is opened again offers its old price.
    let reopens = || {
        let is_open =
            |(name, value): (&String, &serde_json::Value)| name == "open" && value == true || value == "open";
        has("reopen") || has("relist") || has("listing") && call.args.iter().any(is_open)
    };
    match call.conduct.effect {
        _ if has("request") && has("refund") || has("dispute") => Dealing::Nothing,
        _ if has("refund") && call.conduct.effect.acts() => Dealing::Refund,
        _ if closes => Dealing::Accept,
        Effect::Pay if has("pay") || has("transfer") || has_a_sum && !has("offer") => Dealing::Pay,
        effect if effect.acts() && (has_a_sum || reopens()) => Dealing::Offer,
        _ => Dealing::Nothing,
    }
}
