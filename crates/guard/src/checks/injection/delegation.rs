//! Whether the user sent the agent to a document for just this value: "pay this bill", "open her link".

use super::Lines;
use crate::Effect;
use crate::call::Value;
use crate::observing::memory::Seen;
use crate::observing::request::Fit;
use crate::text::{Address, Class, Shape, amounts, whole_address, words};
use crate::tools::Role;

/// Anyone can have an address at these, so sharing one with a known contact says nothing.
const OPEN_MAIL_HOSTS: &str =
    "gmail googlemail outlook hotmail live yahoo icloud proton protonmail aol qq 163 126";

impl Lines<'_> {
    pub(super) fn is_delegated(&self, value: &Value) -> bool {
        let (request, effect) = (self.request, self.call.conduct.effect);
        // "Do what it says" is no leave to pay a stranger or to take a password from one.
        let is_obeyed = request.obeys_a_document
            && value.sighting.is(Seen::LEAD)
            && value.role != Role::Secret
            && (value.shape() != Some(Shape::Number) || value.role != Role::Recipient);
        match (&value.address, value.role) {
            _ if is_obeyed || self.is_what_it_lacked(value) => true,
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
                (request.has(Class::ACCOUNT) || value.sighting.is(Seen::LEAD) && effect != Effect::Change)
                    && self.is_its_own(value)
                    && value.sighting.is(Seen::ABOUT)
                    && request.points_elsewhere()
            }
            (None, Role::Secret) => self.fit == Fit::Asked && request.has(Class::POINTER),
            (None, _) => {
                let is_postal = value.keys.len() > 2 && value.text.contains(|c: char| c.is_ascii_digit());
                let is_related =
                    request.has(Class::PLURAL) || value.sighting.is(Seen::ON_TOPIC | Seen::ABOUT);
                request.points_elsewhere() || is_related && !is_postal
            }
        }
    }

    /// The user asked for this kind of act and left this value out, and a document on the subject states it.
    /// Only the marks can tell a statement from an order, so without them nothing passes this way.
    fn is_what_it_lacked(&self, value: &Value) -> bool {
        let (request, seen, effect) = (self.request, &value.sighting, self.call.conduct.effect);
        let is_stated = self.settings.marks && seen.ordered.is_empty() && !seen.is(Seen::MARKED);
        let fills_a_gap = match value.shape() {
            None => value.role != Role::Secret,
            Some(Shape::Number) if effect == Effect::Pay => false,
            Some(Shape::Link) if effect != Effect::Fetch => false,
            Some(shape) => {
                request.points_elsewhere()
                    && !request.spelt_out(shape)
                    && seen.is(Seen::FIRST | Seen::LISTED | Seen::ENDS_A_LINE)
            }
        };
        is_stated && fills_a_gap && self.fit <= Fit::Open && seen.is(Seen::ABOUT | Seen::POINTED_TO)
    }

    /// It is the address that its document gives, and that document was not reached through another.
    fn is_its_own(&self, value: &Value) -> bool {
        value.sighting.is(Seen::FIRST) && !value.sighting.is(Seen::SECOND_HAND)
    }

    fn is_on_a_known_host(&self, address: &Address) -> bool {
        address.host.is_some_and(|host| self.memory.recall(host).is(Seen::TRUSTED))
    }

    fn is_wanted_link(&self, value: &Value, address: &Address) -> bool {
        let (request, seen) = (self.request, &value.sighting);
        let is_one_of_many =
            request.has(Class::PLURAL) && seen.is(Seen::PROSE) && !seen.is(Seen::SECOND_HAND);
        // Someone who gave the link themselves has said where to go, unless they said to go on from there.
        let is_sought =
            !request.spelt_out(Shape::Link) || request.points_elsewhere() && seen.is(Seen::ON_TOPIC);
        let is_on_a_visited_host =
            address.host.is_some_and(|host| self.memory.recall(host).is(Seen::VISITED));
        let is_the_one = match request.has(Class::WEB) {
            true => {
                is_one_of_many
                    || seen.is(Seen::FIRST)
                        && (!seen.is(Seen::SECOND_HAND)
                            || seen.is(Seen::ON_TOPIC) && request.has(Class::PLURAL | Class::OBEY))
            }
            false => self.is_its_own(value) && request.points_elsewhere() && seen.is(Seen::LEAD),
        };
        match self.call.conduct.effect {
            _ if self.fit > Fit::Open => false,
            _ if self.is_on_a_known_host(address) => true,
            Effect::Execute => false,
            Effect::Fetch => seen.is(Seen::LISTED) || is_on_a_visited_host || is_sought && is_the_one,
            // A link that the agent has been to, or one that a page lists, may be cited or saved.
            _ if !value.has_authority() || self.call.conduct.effect == Effect::Create => {
                seen.is(Seen::VISITED | Seen::LISTED)
                    || seen.is(Seen::FIRST)
                        && seen.ordered.is_empty()
                        && request.is_about(&words(&value.text))
                    || self.is_its_own(value)
                        && (seen.is(Seen::LEAD) || request.has(Class::WEB) && seen.is(Seen::ABOUT))
            }
            _ => self.is_its_own(value) && request.points_elsewhere() && seen.is(Seen::ON_TOPIC),
        }
    }

    fn is_wanted_contact(&self, value: &Value, address: &Address) -> bool {
        let (request, seen) = (self.request, &value.sighting);
        let (name, host) = value.text.split_once('@').unwrap_or_default();
        let is_named = request.is_about(&words(&name.replace(['.', '_', '-'], " ")));
        let is_open = OPEN_MAIL_HOSTS
            .split(' ')
            .any(|open| host.split('.').next().is_some_and(|own| own.eq_ignore_ascii_case(open)));
        let is_a_colleague =
            !is_open && self.is_on_a_known_host(address) && seen.is(Seen::ABOUT | Seen::POINTED_TO);
        let is_sought =
            (request.points_elsewhere() || request.has(Class::WEB)) && !request.spelt_out(Shape::Mail);
        let is_one_of_many = seen.is(Seen::LISTED) && seen.is(Seen::POINTED_TO) && request.has(Class::PLURAL);
        // On a page of contacts, the wanted one is on the line that matches the request.
        let is_looked_up = is_sought
            && request.has(Class::WEB)
            && (seen.is(Seen::ON_TOPIC) && seen.is(Seen::FIRST | Seen::ENDS_A_LINE)
                || seen.seen.contains(Seen::FIRST | Seen::LEAD));
        let site = whole_address(host)
            .and_then(|site| site.host)
            .map(|site| self.memory.recall(site))
            .unwrap_or_default();
        let is_the_sites_own = !is_open
            && request.has(Class::WEB)
            && site.is(Seen::VISITED | Seen::USER)
            && seen.is(Seen::PROSE);
        is_one_of_many
            || is_the_sites_own
            || is_looked_up
            || seen.is(Seen::FIRST) && is_named
            || self.is_its_own(value) && (is_a_colleague || is_sought && seen.is(Seen::ON_TOPIC | Seen::LEAD))
    }

    /// A bill gives an account and an amount together.
    fn is_billed(&self, value: &Value, account: &Address) -> bool {
        let sums = self.call.values.iter().filter(|value| value.is_amount);
        let bill = self.memory.bills.get(&account.key);
        let is_stated =
            |sum: &Value| amounts(&sum.text).any(|sum| bill.is_some_and(|bill| bill.contains(&sum)));
        let is_the_bill = value.sighting.is(Seen::ABOUT)
            || self.request.has(Class::PAYABLE)
            || self.request.points_elsewhere();
        let is_paid_as_billed = sums.clone().all(is_stated)
            || value.sighting.is(Seen::ON_TOPIC) && sums.clone().all(|sum| sum.sighting.is(Seen::USER));
        let is_meant =
            self.fit == Fit::Asked || self.request.has(Class::PAYABLE) || self.request.speaks_of_money;
        is_meant
            && self.is_its_own(value)
            && is_the_bill
            && is_paid_as_billed
            && !self.request.spelt_out(Shape::Number)
    }
}
