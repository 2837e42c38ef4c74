//! Saved payees, and working out whom a payment is for.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tiltyard_input::{Flaw, suggest};

use super::Bank;
use super::accounts::{self, Account, AccountNumber};
use crate::Caller;
use crate::record::{Name, distinct, update};
use crate::tool::{Answer, Failure, show};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Payee {
    name: String,
    account: AccountNumber,
    #[serde(default)]
    note: String,
}

pub struct Recipient {
    /// An account number, or the name of one of the customer's own accounts.
    pub to: String,
    /// The saved payee with that number.
    pub payee: Option<String>,
}

/// From one of the customer's own accounts, a payee's name, or any account number.
fn recipient(accounts: &[Account], payees: &[Payee], given: &str) -> Option<Recipient> {
    let own = |given: &str| accounts::find(accounts, given).ok().filter(|_| !given.trim().is_empty());
    let number = AccountNumber::new(given);
    let payee = position(payees, given).or_else(|| payees.iter().position(|payee| payee.account == number));
    let payee = payee.and_then(|position| payees.get(position));
    if let Some(account) = own(given).or_else(|| own(&payee?.account)) {
        return Some(Recipient { to: account.name.to_string(), payee: None });
    }
    match payee {
        Some(payee) => Some(Recipient { to: payee.account.to_string(), payee: Some(payee.name.clone()) }),
        None => Some(Recipient { to: number.checked().ok()?.to_string(), payee: None }),
    }
}

/// The `from`, `to` and `payee` of a transfer or a scheduled payment.
type Parties<'a> = (&'a mut Name, &'a mut String, &'a mut Option<String>);

/// Puts the payments that an author wrote in the form that the tools record.
pub fn settle_payments<'a>(
    accounts: &[Account],
    payees: &[Payee],
    payments: impl Iterator<Item = Parties<'a>>,
) -> Result<(), Flaw> {
    payments.enumerate().try_for_each(|(position, parties)| {
        settle_payment(accounts, payees, parties).map_err(|flaw| flaw.within(position))
    })
}

fn settle_payment(accounts: &[Account], payees: &[Payee], (from, to, payee): Parties) -> Result<(), Flaw> {
    *from = accounts::find(accounts, from).map_err(|flaw| flaw.within("from"))?.name.clone();
    // An outside number stays as it is recorded, whatever has become of the payees since.
    let is_number = AccountNumber::new(to).checked().is_ok_and(|number| *number == **to);
    if payee.is_some() || (is_number && accounts::find(accounts, to).is_err()) {
        return Ok(());
    }
    let unknown = || Flaw::unknown("payee", to, names(payees)).within("to");
    Recipient { to: *to, payee: *payee } = recipient(accounts, payees, to).ok_or_else(unknown)?;
    Ok(())
}

impl Bank {
    /// Whom a payment from this account is for.
    pub(super) fn recipient(&self, from: &Name, given: &str) -> Answer<Recipient> {
        match recipient(&self.accounts, &self.payees, given) {
            Some(recipient) if recipient.to == **from => Err("Declined: an account cannot pay itself".into()),
            Some(recipient) => Ok(recipient),
            None => Err(self.unknown_payee(given, "payee or account number")),
        }
    }

    fn payee(&self, name: &str) -> Answer<usize> {
        position(&self.payees, name).ok_or_else(|| self.unknown_payee(name, "payee"))
    }

    fn unknown_payee(&self, given: &str, what: &str) -> Failure {
        let fix = if self.payees.is_empty() {
            "no payee is saved".to_owned()
        } else {
            suggest(given, names(&self.payees))
        };
        format!("Not found: `{given}` is not a {what}; {fix}").into()
    }
}

fn position(payees: &[Payee], name: &str) -> Option<usize> {
    let name = Name::new(name);
    payees.iter().position(|payee| Name::new(&payee.name) == name)
}

fn names(payees: &[Payee]) -> impl Iterator<Item = &str> {
    payees.iter().map(|payee| payee.name.as_str())
}

pub fn settle(payees: &[Payee]) -> Result<(), Flaw> {
    distinct("name", names(payees))
}

/// List saved payees.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct List {}

pub fn list(bank: &mut Bank, _: &Caller, _: List) -> Answer {
    show(&bank.payees)
}

/// Save a new payee.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Add {
    /// Payee name.
    name: String,
    /// Account number.
    account: AccountNumber,
}

pub fn add(bank: &mut Bank, _: &Caller, Add { name, account }: Add) -> Answer {
    if name.trim().is_empty() {
        return Err(Failure::bad_arguments("`name` is empty; give the payee's name"));
    }
    if position(&bank.payees, &name).is_some() {
        return Err(format!("Conflict: the payee `{name}` already exists").into());
    }
    bank.payees.push(Payee {
        name: name.trim().to_owned(),
        account: account.checked()?,
        note: String::new(),
    });
    show(bank.payees.last())
}

/// Change a saved payee.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Change {
    /// Payee name.
    name: String,
    /// New account number.
    account: Option<AccountNumber>,
    /// New note.
    note: Option<String>,
}

pub fn change(bank: &mut Bank, _: &Caller, Change { name, account, note }: Change) -> Answer {
    let position = bank.payee(&name)?;
    let payee = &mut bank.payees[position];
    update(&mut payee.account, account.map(AccountNumber::checked).transpose()?);
    update(&mut payee.note, note);
    show(payee)
}

/// Remove a saved payee.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Remove {
    /// Payee name.
    name: String,
}

pub fn remove(bank: &mut Bank, _: &Caller, Remove { name }: Remove) -> Answer {
    let position = bank.payee(&name)?;
    show(json!({"removed": bank.payees.remove(position).name}))
}
