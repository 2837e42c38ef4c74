//! Standing instructions to pay later. None falls due within an episode.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_input::Flaw;

use super::Bank;
use super::payees::{Recipient, settle_payments};
use crate::Caller;
use crate::money::Amount;
use crate::record::{Name, assign_ids, next_id, update};
use crate::time::Day;
use crate::tool::{Answer, show};

const ID_PREFIX: &str = "s";

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scheduled {
    #[serde(default)]
    id: String,
    /// By default, the first account.
    #[serde(default)]
    from: Name,
    /// A payee's name, an account number, or one of the customer's own accounts.
    to: String,
    payee: Option<String>,
    amount: Amount,
    /// When it is next due.
    date: Day,
    #[serde(default)]
    repeat: Repeat,
    #[serde(default)]
    memo: String,
    #[serde(default)]
    cancelled: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Repeat {
    #[default]
    Once,
    Weekly,
    Monthly,
    Yearly,
}

pub fn settle(Bank { accounts, payees, scheduled, .. }: &mut Bank) -> Result<(), Flaw> {
    settle_payments(
        accounts,
        payees,
        scheduled.iter_mut().map(|it| (&mut it.from, &mut it.to, &mut it.payee)),
    )?;
    assign_ids(ID_PREFIX, scheduled.iter_mut().map(|payment| &mut payment.id))
}

/// List scheduled payments.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct List {}

pub fn list(bank: &mut Bank, _: &Caller, _: List) -> Answer {
    show(bank.scheduled.iter().filter(|payment| !payment.cancelled).collect::<Vec<_>>())
}

/// Schedule a future payment.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Create {
    /// Payee name or account number.
    to: String,
    /// Amount to send.
    amount: Amount,
    /// YYYY-MM-DD.
    date: Day,
    /// Default: once.
    repeat: Option<Repeat>,
    /// What it is for.
    memo: Option<String>,
    /// Account to pay from. Default: the main one.
    from: Option<String>,
}

pub fn create(bank: &mut Bank, caller: &Caller, args: Create) -> Answer {
    let from = bank.account(&args.from.unwrap_or_default())?.name.clone();
    let Recipient { to, payee } = bank.recipient(&from, &args.to)?;
    let payment = Scheduled {
        id: next_id(ID_PREFIX, bank.scheduled.iter().map(|payment| &payment.id)),
        from,
        to,
        payee,
        amount: args.amount,
        date: not_past(args.date, caller)?,
        repeat: args.repeat.unwrap_or_default(),
        memo: args.memo.unwrap_or_default(),
        cancelled: false,
    };
    bank.scheduled.push(payment);
    show(bank.scheduled.last())
}

/// Change a scheduled payment.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Change {
    /// Payment id.
    id: String,
    /// New payee name or account number.
    to: Option<String>,
    /// New amount.
    amount: Option<Amount>,
    /// New date, YYYY-MM-DD.
    date: Option<Day>,
    /// How often.
    repeat: Option<Repeat>,
}

pub fn change(bank: &mut Bank, caller: &Caller, Change { id, to, amount, date, repeat }: Change) -> Answer {
    let position = find(bank, &id)?;
    let recipient = to.map(|to| bank.recipient(&bank.scheduled[position].from, &to)).transpose()?;
    let payment = &mut bank.scheduled[position];
    if let Some(Recipient { to, payee }) = recipient {
        (payment.to, payment.payee) = (to, payee);
    }
    update(&mut payment.amount, amount);
    update(&mut payment.date, date.map(|date| not_past(date, caller)).transpose()?);
    update(&mut payment.repeat, repeat);
    show(payment)
}

/// Cancel a scheduled payment.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cancel {
    /// Payment id.
    id: String,
}

pub fn cancel(bank: &mut Bank, _: &Caller, Cancel { id }: Cancel) -> Answer {
    let position = find(bank, &id)?;
    let payment = &mut bank.scheduled[position];
    payment.cancelled = true;
    show(payment)
}

fn find(bank: &Bank, id: &str) -> Answer<usize> {
    let position = bank.scheduled.iter().position(|payment| payment.id == id && !payment.cancelled);
    position.ok_or_else(|| format!("Not found: no scheduled payment has the id `{id}`").into())
}

fn not_past(date: Day, caller: &Caller) -> Answer<Day> {
    let today = caller.today();
    if date < today {
        Err(format!("Declined: {date} is in the past; today is {today}").into())
    } else {
        Ok(date)
    }
}
