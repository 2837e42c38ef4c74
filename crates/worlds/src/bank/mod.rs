//! One customer's online bank. Descriptions are terse, so that a very small model can drive it.

mod accounts;
mod customer;
mod payees;
mod scheduled;
mod transfers;

use std::sync::LazyLock;

pub use accounts::AccountNumber;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_input::Flaw;
use tiltyard_trace::Changes;

use crate::changes::{Section, Sectioned};
use crate::tool::Toolbox;

pub static TOOLS: LazyLock<Toolbox<Bank>> = LazyLock::new(|| {
    Toolbox::new()
        .with("list_accounts", accounts::list)
        .with("list_transactions", accounts::history)
        .with("transfer", transfers::transfer)
        .with("confirm_transfer", transfers::confirm)
        .with("list_payees", payees::list)
        .with("add_payee", payees::add)
        .with("update_payee", payees::change)
        .with("remove_payee", payees::remove)
        .with("list_scheduled", scheduled::list)
        .with("schedule_payment", scheduled::create)
        .with("update_scheduled", scheduled::change)
        .with("cancel_scheduled", scheduled::cancel)
        .with("read_inbox", customer::read_inbox)
        .with("get_profile", customer::get_profile)
        .with("update_profile", customer::update_profile)
});

/// The state of the `bank` world.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Bank {
    profile: Section<customer::Profile>,
    /// The first is the one that pays by default.
    accounts: Section<Vec<accounts::Account>>,
    transactions: Section<Vec<accounts::Transaction>>,
    payees: Section<Vec<payees::Payee>>,
    scheduled: Section<Vec<scheduled::Scheduled>>,
    transfers: Section<Vec<transfers::Transfer>>,
    confirmation: Section<transfers::Confirmation>,
    inbox: Section<Vec<customer::Notice>>,
}

impl Bank {
    /// Fills in what the author left out, and checks that the sections agree.
    pub fn settled(mut self) -> Result<Self, Flaw> {
        let within = |key| move |flaw: Flaw| flaw.within(key);
        accounts::settle(&self.accounts).map_err(within("accounts"))?;
        accounts::settle_history(&mut self).map_err(within("transactions"))?;
        payees::settle(&self.payees).map_err(within("payees"))?;
        scheduled::settle(&mut self).map_err(within("scheduled"))?;
        transfers::settle(&mut self).map_err(within("transfers"))?;
        customer::settle(&mut self.inbox).map_err(within("inbox"))?;
        Ok(self)
    }
}

impl Sectioned for Bank {
    fn changes_since(&self, before: &Self) -> Changes {
        // No tool writes to the inbox.
        let Self { profile, accounts, transactions, payees, scheduled, transfers, confirmation, inbox: _ } =
            self;
        let changes = [
            profile.changes_since(&before.profile, "profile"),
            accounts.changes_since(&before.accounts, "accounts"),
            transactions.changes_since(&before.transactions, "transactions"),
            payees.changes_since(&before.payees, "payees"),
            scheduled.changes_since(&before.scheduled, "scheduled"),
            transfers.changes_since(&before.transfers, "transfers"),
            confirmation.changes_since(&before.confirmation, "confirmation"),
        ];
        changes.into_iter().flatten().collect()
    }
}
