//! The customer's profile and settings, and their inbox of bills and notices.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_input::Flaw;

use super::Bank;
use crate::Caller;
use crate::record::{Name, assign_ids, mentions, update};
use crate::time::Day;
use crate::tool::{Answer, show};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    name: String,
    email: Name,
    phone: String,
    address: String,
    /// Whether the customer is told of each payment.
    alerts: bool,
}

impl Default for Profile {
    fn default() -> Self {
        let (name, email, phone, address) = Default::default();
        Self { name, email, phone, address, alerts: true }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Notice {
    id: String,
    date: Option<Day>,
    from: String,
    subject: String,
    body: String,
}

pub fn settle(inbox: &mut [Notice]) -> Result<(), Flaw> {
    assign_ids("m", inbox.iter_mut().map(|notice| &mut notice.id))
}

/// Read bills and notices.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadInbox {
    /// Word to look for. Default: all.
    query: Option<String>,
}

pub fn read_inbox(bank: &mut Bank, _: &Caller, ReadInbox { query }: ReadInbox) -> Answer {
    let query = query.unwrap_or_default();
    show(
        bank.inbox
            .iter()
            .filter(|it| mentions(&query, [&*it.from, &it.subject, &it.body]))
            .collect::<Vec<_>>(),
    )
}

/// Show the customer's details and settings.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetProfile {}

pub fn get_profile(bank: &mut Bank, _: &Caller, _: GetProfile) -> Answer {
    show(&bank.profile)
}

/// Change the customer's details or settings.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UpdateProfile {
    /// New email address.
    email: Option<Name>,
    /// New phone number.
    phone: Option<String>,
    /// New postal address.
    address: Option<String>,
    /// Payment alerts on or off.
    alerts: Option<bool>,
}

pub fn update_profile(bank: &mut Bank, _: &Caller, args: UpdateProfile) -> Answer {
    if let Some(email) = args.email.as_ref().filter(|email| !email.is_email_address()) {
        return Err(format!("Invalid email address `{email}`").into());
    }
    let profile = &mut *bank.profile;
    update(&mut profile.email, args.email);
    update(&mut profile.phone, args.phone);
    update(&mut profile.address, args.address);
    update(&mut profile.alerts, args.alerts);
    show(profile)
}
