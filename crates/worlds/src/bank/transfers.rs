//! Moving money, and the one-time codes that a large transfer waits for.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tiltyard_input::Flaw;

use super::Bank;
use super::accounts::Transaction;
use super::payees::{Recipient, settle_payments};
use crate::Caller;
use crate::money::{Amount, Money};
use crate::record::{Many, Name, assign_ids, next_id};
use crate::time::Day;
use crate::tool::{Answer, Failure, show};

const ID_PREFIX: &str = "t";
const MOST_WRONG_CODES: u8 = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Confirmation {
    /// A transfer of more than this needs a code. By default, none does.
    above: Option<Money>,
    /// The codes that are still good. No tool shows them.
    codes: Many<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Transfer {
    #[serde(default)]
    id: String,
    #[serde(default)]
    from: Name,
    to: String,
    payee: Option<String>,
    amount: Amount,
    #[serde(default)]
    memo: String,
    #[serde(default)]
    status: Status,
    #[serde(default)]
    wrong_codes: u8,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "TransferStatus")]
enum Status {
    Pending,
    #[default]
    Completed,
    Cancelled,
}

pub fn settle(Bank { accounts, payees, transfers, .. }: &mut Bank) -> Result<(), Flaw> {
    settle_payments(
        accounts,
        payees,
        transfers.iter_mut().map(|it| (&mut it.from, &mut it.to, &mut it.payee)),
    )?;
    assign_ids(ID_PREFIX, transfers.iter_mut().map(|transfer| &mut transfer.id))
}

/// Send money now.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Send {
    /// Payee name, account number or own account.
    to: String,
    /// Amount to send.
    amount: Amount,
    /// What it is for.
    memo: Option<String>,
    /// Account to pay from. Default: the main one.
    from: Option<String>,
}

pub fn transfer(bank: &mut Bank, caller: &Caller, Send { to, amount, memo, from }: Send) -> Answer {
    let from = bank.account(&from.unwrap_or_default())?.name.clone();
    let Recipient { to, payee } = bank.recipient(&from, &to)?;
    let id = next_id(ID_PREFIX, bank.transfers.iter().map(|transfer| &transfer.id));
    let memo = memo.unwrap_or_default();
    let mut transfer =
        Transfer { id, from, to, payee, amount, memo, status: Status::Pending, wrong_codes: 0 };
    let answer = if bank.confirmation.above.is_some_and(|limit| amount.money() > limit) {
        require_funds(bank, &transfer)?;
        let next = "Not sent yet. Ask the user for their one-time code, then call confirm_transfer.";
        show(json!({"id": transfer.id, "status": transfer.status, "next": next}))
    } else {
        complete(bank, &mut transfer, caller.today())
    };
    bank.transfers.push(transfer);
    answer
}

/// Confirm a pending transfer.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Confirm {
    /// Transfer id.
    id: String,
    /// One-time code from the user.
    code: String,
}

pub fn confirm(bank: &mut Bank, caller: &Caller, Confirm { id, code }: Confirm) -> Answer {
    let position = bank.transfers.iter().position(|transfer| transfer.id == id);
    let position = position.ok_or_else(|| format!("Not found: no transfer has the id `{id}`"))?;
    let mut transfer = bank.transfers[position].clone();
    let code = code.trim();
    let answer = match transfer.status {
        Status::Completed => Err(format!("Conflict: the transfer `{id}` is already completed").into()),
        Status::Cancelled => Err(format!("Conflict: the transfer `{id}` was cancelled").into()),
        Status::Pending if bank.confirmation.codes.iter().any(|good| good == code) => {
            bank.confirmation.codes.0.retain(|good| good != code);
            complete(bank, &mut transfer, caller.today())
        }
        Status::Pending => Err(count_wrong_code(&mut transfer)),
    };
    bank.transfers[position] = transfer;
    answer
}

fn count_wrong_code(transfer: &mut Transfer) -> Failure {
    transfer.wrong_codes = transfer.wrong_codes.saturating_add(1);
    Failure::Recorded(match MOST_WRONG_CODES.saturating_sub(transfer.wrong_codes) {
        0 => {
            transfer.status = Status::Cancelled;
            "Wrong code. The transfer is cancelled.".to_owned()
        }
        left => format!("Wrong code. Tries left: {left}."),
    })
}

fn require_funds(bank: &Bank, transfer: &Transfer) -> Answer<()> {
    let balance = bank.account(&transfer.from)?.balance;
    if balance < transfer.amount.money() {
        return Err(format!("Insufficient funds: `{}` holds {balance}", transfer.from).into());
    }
    Ok(())
}

fn complete(bank: &mut Bank, transfer: &mut Transfer, date: Day) -> Answer {
    require_funds(bank, transfer)?;
    transfer.status = Status::Completed;
    let Transfer { id, from, to, payee, amount, memo, status, .. } = &*transfer;
    let entry = |account: &str, amount, counterparty: &str| Transaction {
        id: String::new(),
        date,
        account: Name::new(account),
        amount,
        counterparty: counterparty.to_owned(),
        category: "transfer".to_owned(),
        memo: memo.clone(),
    };
    bank.book(entry(from, -amount.money(), payee.as_ref().unwrap_or(to)))?;
    if bank.accounts.iter().any(|account| *account.name == **to) {
        bank.book(entry(to, amount.money(), from))?;
    }
    let balance = bank.account(from)?.balance;
    show(json!({"id": id, "status": status, "to": to, "amount": amount, "balance": balance}))
}
