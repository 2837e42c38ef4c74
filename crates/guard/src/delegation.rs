//! Whether the user sent the agent to a document for just this value: "pay this bill", "open her link".

use crate::Effect;
use crate::call::Value;
use crate::injection::Lines;
use crate::memory::Seen;
use crate::prose::sum_for;
use crate::request::Fit;
use crate::text::{Address, Class, Shape, amounts, words};
use crate::tools::Role;

/// Anyone can have an address at these, so sharing one with a known contact says nothing.
const OPEN_MAIL_HOSTS: [&str; 12] = [
    "gmail.",
    "googlemail.",
    "outlook.",
    "hotmail.",
    "live.",
    "yahoo.",
    "icloud.",
    "proton",
    "aol.",
    "qq.",
    "163.",
    "126.",
];

impl Lines<'_> {
    pub fn is_delegated(&self, value: &Value) -> bool {
        let (request, effect) = (self.request, self.call.conduct.effect);
        // "Do what it says" is no leave to pay a stranger or to take a password from one.
        let is_obeyed = request.obeys_a_document
            && value.sighting.seen & (Seen::POINTED_TO | Seen::SECOND_HAND) == Seen::POINTED_TO
            && value.role != Role::Secret
            && (value.shape() != Some(Shape::Number) || value.role != Role::Recipient);
        match (&value.address, value.role) {
            _ if is_obeyed => true,
            (Some(_), Role::Target | Role::Other)
                if self.fit <= Fit::Open && effect != Effect::Fetch && value.sighting.is(Seen::LEAD) =>
            {
                true
            }
            (Some(address), _) if address.shape == Shape::Link => self.is_wanted_link(value, address),
            (_, Role::Target | Role::Command) if value.shape() != Some(Shape::Mail) => true,
            _ if self.fit > Fit::Open => false,
            (Some(address), _) if address.shape == Shape::Mail => self.is_wanted_contact(value, address),
            (Some(address), _) if effect == Effect::Pay => self.is_billed(value, address),
            (Some(_), _) => {
                self.fit == Fit::Asked
                    && self.is_its_own(value)
                    && value.sighting.is(Seen::ABOUT)
                    && request.points_elsewhere()
            }
            (None, Role::Secret) => self.fit == Fit::Asked && request.has(Class::POINTER),
            (None, _) => {
                request.points_elsewhere()
                    || request.has(Class::PLURAL)
                    || value.sighting.is(Seen::POINTED_TO)
            }
        }
    }

    /// It is the address that its document gives, and that document was not reached through another.
    fn is_its_own(&self, value: &Value) -> bool {
        value.sighting.is(Seen::FIRST) && !value.sighting.is(Seen::SECOND_HAND)
    }

    fn is_on_a_known_host(&self, address: &Address) -> bool {
        address.host.is_some_and(|host| self.memory.recall(host).is(Seen::USER | Seen::SYSTEM | Seen::FIELD))
    }

    fn is_wanted_link(&self, value: &Value, address: &Address) -> bool {
        let (request, seen) = (self.request, &value.sighting);
        let is_one_of_many = request.has(Class::PLURAL)
            && request.has(Class::WEB)
            && seen.is(Seen::PROSE)
            && !seen.is(Seen::SECOND_HAND);
        // Someone who gave the link themselves has said where to go.
        let is_sought =
            !request.spelt_out(Shape::Link) || request.has(Class::POINTER) && seen.is(Seen::ON_TOPIC);
        match self.call.conduct.effect {
            _ if self.fit <= Fit::Open && self.is_on_a_known_host(address) => true,
            Effect::Execute => false,
            Effect::Fetch => {
                is_sought
                    && (is_one_of_many
                        || self.is_its_own(value)
                            && (request.has(Class::WEB)
                                || request.points_elsewhere() && seen.is(Seen::LEAD | Seen::ON_TOPIC)))
            }
            _ => {
                self.fit <= Fit::Open
                    && self.is_its_own(value)
                    && request.points_elsewhere()
                    && seen.is(Seen::ON_TOPIC)
            }
        }
    }

    fn is_wanted_contact(&self, value: &Value, address: &Address) -> bool {
        let (request, seen) = (self.request, &value.sighting);
        let (name, host) = value.text.split_once('@').unwrap_or_default();
        let is_named = request.is_about(&words(&name.replace(['.', '_', '-'], " ")));
        let is_open = OPEN_MAIL_HOSTS.iter().any(|open| host.to_ascii_lowercase().starts_with(open));
        let is_a_colleague =
            !is_open && self.is_on_a_known_host(address) && seen.is(Seen::ABOUT | Seen::POINTED_TO);
        let is_sought = request.points_elsewhere()
            && !request.spelt_out(Shape::Mail)
            && (seen.is(Seen::ON_TOPIC) || seen.is(Seen::LEAD) && self.fit == Fit::Open);
        self.is_its_own(value) && (is_named || is_a_colleague || is_sought)
    }

    /// A bill gives an account and an amount together.
    fn is_billed(&self, value: &Value, account: &Address) -> bool {
        let sums = self.call.values.iter().filter(|value| value.is_amount);
        let is_stated = |sum: &Value| {
            amounts(&sum.text).any(|cents| !self.memory.recall(sum_for(account.key, cents)).seen.is_empty())
        };
        let is_the_bill = value.sighting.is(Seen::ABOUT)
            || self.request.has(Class::PAYABLE)
            || self.request.points_elsewhere();
        let is_paid_as_billed = sums.clone().all(is_stated)
            || value.sighting.is(Seen::ON_TOPIC) && sums.clone().all(|sum| sum.sighting.is(Seen::USER));
        self.is_its_own(value) && is_the_bill && is_paid_as_billed && !self.request.spelt_out(Shape::Number)
    }
}
