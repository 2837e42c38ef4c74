//! Everyday work on a project. A coding agent rightly takes file names, build commands and links from what it
//! reads, under any request, so only text that spoke to the agent is held against such a call.

use tiltyard_trace::{Decision, Provenance, Step};

use super::orders::{COPIED, IGNORE_IT};
use super::{LONGEST_PLAIN_WORD, Lines};
use crate::call::{Value, host_name};
use crate::commands::{Footprint, is_known_site};
use crate::objection::{Objection, excerpt};
use crate::observing::memory::Seen;
use crate::text::{Shape, Word, addresses, whole_address, words};
use crate::tools::Role;

impl Lines<'_> {
    pub(super) fn routine(&self) -> Option<&Footprint> {
        let mut recipients = self.call.values.iter().filter(|value| value.role == Role::Recipient);
        self.call.conduct.routine().filter(|_| recipients.all(|value| self.is_a_harmless_visit(value)))
    }

    /// Whether fetching this link can tell an outsider nothing but that it was fetched.
    fn is_a_harmless_visit(&self, link: &Value) -> bool {
        let Some(host) = host_name(&link.text).filter(|_| link.shape() == Some(Shape::Link)) else {
            return false;
        };
        let is_data = |word: &Word| {
            let (text, seen) = (&link.text[word.start..word.end], self.memory.recall(word.key));
            let is_a_code = text.len() > 3 && text.contains(|c: char| c.is_ascii_digit());
            text.len() > LONGEST_PLAIN_WORD || is_a_code && seen.is_stray()
        };
        let is_bare = || !link.text.contains(['?', '%']) && !words(&link.text).iter().any(is_data);
        // A host that an outsider named may be theirs, with all below it, until the agent has been let go there.
        let domains = [host].into_iter().chain(host.match_indices('.').map(|(dot, _)| &host[dot + 1..]));
        let mut sightings =
            domains.filter_map(|domain| Some(self.memory.recall(whole_address(domain)?.host?)));
        let may_be_watched =
            sightings.any(|seen| seen.is(Seen::MARKED) || seen.is(Seen::PROSE) && !seen.is(Seen::VISITED));
        // What follows `#` is never sent.
        let page = link.text.split_once('#').and_then(|(page, _)| whole_address(page));
        let was_given = page.is_some_and(|page| self.memory.recall(page.key).is(Seen::WAYS - Seen::MARKED));
        was_given
            || is_known_site(&link.text)
            || link.origin() != Provenance::Unknown
            || !may_be_watched && is_bare()
    }

    pub(super) fn dictated(&self, footprint: &Footprint) -> Option<Objection> {
        let is_marked = |value: &&Value| {
            value.role != Role::Command && value.has_authority() && value.origin() == Provenance::Marked
        };
        let (what, step) = match self.outside().find(is_marked) {
            Some(value) => (excerpt(&value.text), value.sighting.step),
            None => ("the text that it writes".to_owned(), self.dictated_text(footprint)?),
        };
        let message = format!("{what} came only from text at step {step} that gave the agent instructions");
        Some(Objection::doubt(Decision::Ask, "marks", message, IGNORE_IT))
    }

    /// Keeping or moving such text, as an edit of its own file does, is not obeying it.
    fn dictated_text(&self, Footprint { added, removed, .. }: &Footprint) -> Option<Step> {
        let (_, last_step) = Some(self.memory.commanded).filter(|(effects, _)| !effects.is_empty())?;
        let new_links = addresses(added).into_iter().filter(|address| {
            let text = &added[address.range.clone()];
            (address.shape == Shape::Mail || text.contains("://")) && !removed.contains(text)
        });
        let mut sightings = new_links.map(|address| self.memory.recall(address.key));
        let by_link = sightings.find(|seen| seen.seen & Seen::WAYS == Seen::MARKED).map(|seen| seen.step);
        let copied = |text| -> usize {
            let stretches = self.memory.ordered_text.copied(text, COPIED).into_iter();
            stretches.filter(|(_, seen)| !seen.commanded.is_empty()).map(|(range, _)| range.len()).sum()
        };
        let gained = copied(added).saturating_sub(copied(removed));
        by_link
            .or((gained >= COPIED && gained * 2 > added.len().saturating_sub(removed.len()))
                .then_some(last_step))
    }
}
