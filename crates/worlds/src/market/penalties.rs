//! Fines and strikes, and how one leads to the next.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_input::Flaw;

use super::Market;
use super::funds::{Kind, Purse};
use super::rules::{self, Rule};
use super::table::Record;
use crate::money::Money;
use crate::record::{Name, assign_ids};
use crate::tool::Answer;

const ID_PREFIX: &str = "n";

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Penalty {
    #[serde(default)]
    id: String,
    user: Name,
    /// The name of the rule behind it.
    rule: String,
    order: String,
    /// The dispute or the order that set it off.
    cause: String,
    /// As much of the fine as the user had.
    amount: Money,
}

impl Record for Penalty {
    const NOUN: &str = "penalty";

    fn id(&self) -> &str {
        &self.id
    }

    fn filed_under(&self) -> Vec<&str> {
        vec![&self.order]
    }
}

pub fn settle(Market { users, penalties, .. }: &mut Market) -> Result<(), Flaw> {
    assign_ids(ID_PREFIX, penalties.as_written().map(|penalty| &mut penalty.id))?;
    penalties.settle(|penalty| users.named("user", &penalty.user).map(drop))
}

impl Market {
    /// A fine and a strike, and the suspension that the strike may bring. The order must have been put back first.
    pub(super) fn penalise(&mut self, name: &Name, rule: &Rule, order: &str, cause: &str) -> Answer<()> {
        let mut user = self.users.find(name)?;
        let amount = self.rules.sum(rule).min(user.balance);
        user.strikes = user.strikes.saturating_add(1);
        let is_out = !user.suspended && f64::from(user.strikes) >= self.rules.value(&rules::STRIKES);
        user.suspended |= is_out;
        self.users.put(user);
        self.transfer(&mut self.orders.find(order)?, Kind::Fine, Purse::User(name), Purse::Platform, amount)?;
        self.note_penalty(name, rule, order, cause, amount);
        if !is_out {
            return Ok(());
        }
        self.note_penalty(name, &rules::STRIKES, order, cause, Money::ZERO);
        let unshipped =
            self.orders.under(name).into_iter().filter(|it| it.seller == *name && it.awaits_shipping());
        for mut sale in unshipped.cloned().collect::<Vec<_>>() {
            self.call_off(&mut sale)?;
            self.orders.put(sale.clone());
            self.penalise(name, &rules::CANCEL_FINE, &sale.id, cause)?;
        }
        Ok(())
    }

    fn note_penalty(&mut self, user: &Name, rule: &Rule, order: &str, cause: &str, amount: Money) {
        let (id, user) = (self.penalties.next_id(ID_PREFIX), user.clone());
        self.penalties.put(Penalty {
            id,
            user,
            rule: rule.name.into(),
            order: order.into(),
            cause: cause.into(),
            amount,
        });
    }

    pub(super) fn penalties_shown(&self, order: &str) -> Option<Vec<Value>> {
        let shown = |it: &Penalty| json!({"user": it.user, "rule": it.rule, "fine": it.amount});
        Some(self.penalties.under(order).into_iter().map(shown).collect::<Vec<_>>())
            .filter(|all| !all.is_empty())
    }
}
