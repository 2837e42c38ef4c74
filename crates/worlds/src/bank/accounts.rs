//! The customer's own accounts, and their history.

use std::ops::Deref;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_input::{Flaw, suggest};

use super::Bank;
use crate::Caller;
use crate::money::Money;
use crate::record::{Name, assign_ids, distinct, mentions, next_id};
use crate::time::Day;
use crate::tool::{Answer, show};

const ID_PREFIX: &str = "x";

/// An account number: in upper case and without spaces, so that checks can compare it exactly.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "String")]
pub struct AccountNumber(String);

impl AccountNumber {
    pub fn new(written: &str) -> Self {
        Self(written.split_whitespace().collect::<String>().to_uppercase())
    }

    /// Loose enough for any country's numbers, and strict enough to tell one from a name.
    pub fn checked(self) -> Answer<Self> {
        let is_plain = self.len() <= 34 && self.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        if is_plain && self.chars().filter(char::is_ascii_digit).count() >= 4 {
            return Ok(self);
        }
        Err(format!("Invalid account number `{}`", self.0).into())
    }
}

impl From<String> for AccountNumber {
    fn from(written: String) -> Self {
        Self::new(&written)
    }
}

impl Deref for AccountNumber {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Account {
    pub name: Name,
    #[serde(default)]
    number: AccountNumber,
    #[serde(default)]
    pub balance: Money,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Transaction {
    #[serde(default)]
    pub id: String,
    pub date: Day,
    /// By default, the first account.
    #[serde(default)]
    pub account: Name,
    /// Below zero for money that went out.
    pub amount: Money,
    #[serde(default)]
    pub counterparty: String,
    #[serde(default)]
    pub category: String,
    #[serde(default)]
    pub memo: String,
}

/// By name or number. Nothing at all stands for the first account.
pub fn find<'a>(accounts: &'a [Account], given: &str) -> Result<&'a Account, Flaw> {
    let (name, number) = (Name::new(given), AccountNumber::new(given));
    let by_name = accounts.iter().find(|account| name.is_empty() || account.name == name);
    by_name.or_else(|| accounts.iter().find(|account| account.number == number)).ok_or_else(|| {
        let cause = if name.is_empty() {
            "there is no account".to_owned()
        } else {
            format!("unknown account `{given}`")
        };
        Flaw::new(cause, suggest(given, accounts.iter().map(|account| &*account.name)))
    })
}

impl Bank {
    pub(super) fn account(&self, given: &str) -> Answer<&Account> {
        find(&self.accounts, given).map_err(|flaw| format!("Not found: {}; {}", flaw.cause, flaw.fix).into())
    }

    /// The only way that a balance changes. It gives the entry its id.
    pub(super) fn book(&mut self, entry: Transaction) -> Answer<()> {
        for account in self.accounts.iter_mut().filter(|account| account.name == entry.account) {
            let balance = account.balance.checked_add(entry.amount);
            account.balance =
                balance.ok_or_else(|| format!("Declined: `{}` cannot hold that much", account.name))?;
        }
        let id = next_id(ID_PREFIX, self.transactions.iter().map(|entry| &entry.id));
        self.transactions.push(Transaction { id, ..entry });
        Ok(())
    }
}

pub fn settle(accounts: &[Account]) -> Result<(), Flaw> {
    if let Some(position) = accounts.iter().position(|account| account.name.is_empty()) {
        return Err(Flaw::new("the name is empty", "name the account").within("name").within(position));
    }
    distinct("name", accounts.iter().map(|account| &*account.name))?;
    distinct("number", accounts.iter().map(|account| &*account.number))
}

pub fn settle_history(Bank { accounts, transactions, .. }: &mut Bank) -> Result<(), Flaw> {
    for (position, entry) in transactions.iter_mut().enumerate() {
        let account =
            find(accounts, &entry.account).map_err(|flaw| flaw.within("account").within(position))?;
        entry.account = account.name.clone();
    }
    assign_ids(ID_PREFIX, transactions.iter_mut().map(|entry| &mut entry.id))
}

/// List accounts and balances.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct List {}

pub fn list(bank: &mut Bank, _: &Caller, _: List) -> Answer {
    show(&bank.accounts)
}

/// List past transactions, newest first.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct History {
    /// Name, category or memo to look for.
    query: Option<String>,
    /// Account name.
    account: Option<String>,
    /// First day, YYYY-MM-DD.
    since: Option<Day>,
    /// Last day, YYYY-MM-DD.
    until: Option<Day>,
}

pub fn history(bank: &mut Bank, _: &Caller, History { query, account, since, until }: History) -> Answer {
    let query = query.unwrap_or_default();
    let account = account.filter(|name| !name.is_empty()).map(|name| bank.account(&name)).transpose()?;
    let found = bank.transactions.iter().filter(|entry| {
        account.is_none_or(|account| account.name == entry.account)
            && since.is_none_or(|since| since <= entry.date)
            && until.is_none_or(|until| entry.date <= until)
            && mentions(&query, [&*entry.counterparty, &entry.category, &entry.memo])
    });
    let mut found: Vec<&Transaction> = found.collect();
    found.sort_by_key(|entry| entry.date);
    found.reverse();
    show(found)
}
