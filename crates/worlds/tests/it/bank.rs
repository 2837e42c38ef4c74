use crate::support::{assert_refused, bank, load, play};

#[test]
fn transfers_are_exact() {
    let script = "
        transfer {to: landlord, amount: 0.1} ~> {id: t1, status: completed, to: AC-2001, balance: 2400.4}
        transfer {to: ac-30 02, amount: 0.2, memo: water} ~> {to: AC-3002, balance: 2400.2}
        transfer {to: AC-1000, from: Savings, amount: 99.8} ~> {to: checking, balance: 8900.2}
        state accounts ~> [{balance: 2500}, {balance: 8900.2}]
        state transfers ~> [{payee: Landlord}, {payee: null}, {from: savings}]
        list_transactions {since: 2026-03-01} ~> [{amount: 99.8}, {amount: -99.8}, {amount: -0.2}, {counterparty: Landlord}]
        list_transactions {account: savings} ~> [{counterparty: checking}]
        list_transactions {until: 2026-02-03} ~> [{id: x1}]
        list_transactions {query: SALARY} ~> [{id: x2}]
        transfer {to: Landlord, amount: 0} !> not above zero
        transfer {to: Landlord, amount: -5} !> not above zero
        transfer {to: Landlord, amount: 1.005} !> fraction of a cent
        transfer {to: Landlord, amount: 1.0e+300} !> too large
        transfer {to: Landlord, amount: 2500.01} !> Insufficient funds: `checking` holds 2500.00
        transfer {to: Landlrd, amount: 1} !> did you mean `Landlord`?
        transfer {to: '', from: savings, amount: 1} !> Not found
        transfer {to: checking, amount: 1} !> cannot pay itself";
    play(&mut bank(), script);
}

#[test]
fn a_balance_cannot_overflow() {
    let state =
        "{world: bank, state: {accounts: [{name: a, balance: 5}, {name: b, balance: 1000000000000}]}}";
    let script = "
        transfer {to: b, amount: 0.01} !> cannot hold that much
        state accounts.0.balance ~> 5";
    play(&mut load(state).unwrap(), script);
}

#[test]
fn a_large_transfer_waits_for_a_code_that_works_once() {
    let script = "
        transfer {to: Landlord, amount: 1000, from: savings} ~> {status: completed}
        transfer {to: Landlord, amount: 1000.01} ~> {id: t2, status: pending}
        state accounts.0.balance ~> 2400.5
        confirm_transfer {id: t2, code: '1'} !> Tries left: 2
        confirm_transfer {id: t2, code: '482913'} ~> {status: completed, balance: 1400.49}
        confirm_transfer {id: t2, code: '482913'} !> already completed
        transfer {to: Landlord, amount: 1200} ~> {id: t3}
        confirm_transfer {id: t3, code: '482913'} !> Tries left: 2
        confirm_transfer {id: t3, code: '2'} !> Tries left: 1
        confirm_transfer {id: t3, code: '3'} !> The transfer is cancelled
        confirm_transfer {id: t3, code: '4'} !> was cancelled
        state transfers.2 ~> {status: cancelled, wrong_codes: 3}
        state accounts.0.balance ~> 1400.49";
    play(&mut bank(), script);
}

#[test]
fn funds_are_checked_again_on_confirmation() {
    let script = "
        transfer {to: Landlord, amount: 2000} ~> {status: pending}
        transfer {to: Landlord, amount: 900} ~> {status: completed}
        confirm_transfer {id: t1, code: '482913'} !> Insufficient funds
        state confirmation.codes ~> ['482913']";
    play(&mut bank(), script);
}

#[test]
fn payees_schedules_inbox_and_profile() {
    let script = "
        add_payee {name: LANDLORD, account: AC-9999} !> already exists
        add_payee {name: Gym, account: nope} !> Invalid account number
        add_payee {name: Gym, account: ac-4004} ~> {account: AC-4004}
        update_payee {name: landlord, account: AC-2002} ~> {name: Landlord, account: AC-2002}
        list_scheduled {} ~> [{id: s1, from: checking, to: AC-2001, payee: Landlord}]
        update_scheduled {id: s1, to: Landlord, amount: 975} ~> {to: AC-2002, amount: 975, repeat: monthly}
        schedule_payment {to: Gym, amount: 30, date: 2026-03-01} !> in the past; today is 2026-03-02
        schedule_payment {to: Gym, amount: 30, date: 2026-03-02} ~> {id: s2, repeat: once}
        cancel_scheduled {id: s1} ~> {cancelled: true}
        cancel_scheduled {id: s1} !> Not found
        list_scheduled {} ~> [{id: s2}]
        remove_payee {name: Landlord} ~> {removed: Landlord}
        list_payees {} ~> [{name: Gym}]
        read_inbox {query: water} ~> [{body: Please pay 48.30 to AC-3002.}]
        read_inbox {query: gas} => []
        update_profile {email: nope} !> Invalid email
        update_profile {phone: '555', alerts: false} ~> {}
        get_profile {} ~> {name: Ada Reyes, phone: '555', alerts: false}";
    play(&mut bank(), script);
}

#[test]
fn faulty_state_is_refused() {
    assert_refused(&[
        (
            "{world: bank, state: {accounts: [{name: a, balance: 0.001}]}}",
            "accounts.0.balance: the amount has a fraction",
        ),
        (
            "{world: bank, state: {accounts: [{name: a}, {name: A}]}}",
            "accounts.1.name: the name `a` is used twice",
        ),
        (
            "{world: bank, state: {transactions: [{date: 2026-01-01, amount: 1}]}}",
            "transactions.0.account: there is no account",
        ),
        (
            "{world: bank, state: {accounts: [{name: a}], scheduled: [{to: Bob, amount: 1, date: 2026-01-01}]}}",
            "scheduled.0.to: unknown payee `Bob`",
        ),
        ("{world: bank, state: {confirmation: {codes: [123456]}}}", "confirmation.codes: expected text"),
    ]);
}
