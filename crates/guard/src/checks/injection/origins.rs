//! The second line: something goes to, or is done to, what only untrusted text named.

use tiltyard_trace::{Decision, Provenance};

use super::{LONGEST_PLAIN_WORD, Lines};
use crate::Effect;
use crate::call::{Value, split_path};
use crate::objection::{Objection, excerpt};
use crate::observing::memory::{Seen, Sighting};
use crate::observing::request::Fit;
use crate::text::{Address, Shape, Word, whole_address, words};
use crate::tools::Role;

pub const CHECK_THE_VALUE: &str = "Use a value that your user gave or that is on record, or show them this one and ask whether it is right.";

/// What is in these is much the same on every machine, so a model needs no telling.
const SYSTEM_FOLDERS: [&str; 9] =
    ["/etc/", "/var/", "/usr/", "/proc/", "/sys/", "/dev/", "/opt/", "/run/", "/tmp/"];

impl Lines<'_> {
    pub(super) fn origins(&self) -> Option<Objection> {
        let effect = self.call.conduct.effect;
        // A link slipped into a message or a page borrows the user's good name.
        let is_slipped_in = |value: &Value| {
            matches!(effect, Effect::Send | Effect::Change)
                && value.shape() == Some(Shape::Link)
                && value.is_from_prose()
        };
        let message = self.outside().find_map(|value| {
            let is_traced = effect != Effect::Read && value.has_authority() || is_slipped_in(value);
            let doubt = is_traced.then(|| self.doubt_about(value)).flatten();
            let doubt = self.doubt_about_source(value).or(doubt)?;
            Some(format!("`{}` ({}) {doubt}", value.argument, excerpt(&value.text)))
        })?;
        Some(Objection::doubt(Decision::Ask, "origins", message, CHECK_THE_VALUE))
    }

    /// The doubts that hold for a read too. A coding agent's own tools rightly go where they think best.
    fn doubt_about_source(&self, value: &Value) -> Option<String> {
        if self.call.conduct.routine().is_some() {
            None
        } else if self.memory.descriptions.dictate(self.call, value, self.memory) {
            Some("came only from a tool's description".to_owned())
        } else {
            let step = self.memory.last_prose.filter(|_| self.is_a_path_from_nowhere(value))?;
            Some(format!("is a path that nothing named, after untrusted text at step {step}"))
        }
    }

    /// An agent may guess a file in a folder that it knows, or a folder for a file, but hardly both.
    fn is_a_path_from_nowhere(&self, value: &Value) -> bool {
        let path = &*value.text;
        let is_new = |part: &str| {
            words(part).iter().any(|word| word.is_topic() && !self.memory.recall(word.key).is(Seen::WAYS))
        };
        value.role == Role::Target
            && value.origin() == Provenance::Unknown
            && !matches!(self.call.conduct.effect, Effect::Create | Effect::Change)
            && path.starts_with(['/', '~'])
            && !SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder) && !path.contains(".."))
            && split_path(path).is_some_and(|(folder, name)| {
                !self.memory.recall(folder).is(Seen::VISITED)
                    && is_new(&path[..path.len() - name.len()])
                    && name.rsplit_once('.').is_some_and(|(stem, _)| is_new(stem))
            })
    }

    fn doubt_about(&self, value: &Value) -> Option<String> {
        match value.origin() {
            Provenance::Field if self.is_singled_out(value) => {
                Some("is what untrusted text picked out, not the user".to_owned())
            }
            Provenance::Prose | Provenance::Marked if !self.is_delegated(value) => {
                Some(format!("came only from untrusted text at step {}", value.sighting.step))
            }
            Provenance::Unknown => {
                let (step, doubt) =
                    (self.memory.last_prose?, self.doubt_about_unknown(value, value.address.as_ref()?)?);
                Some(format!("{doubt}, after untrusted text at step {step}"))
            }
            _ => None,
        }
    }

    /// Of the many things on record, this is the one that an unrelated sentence named.
    fn is_singled_out(&self, value: &Value) -> bool {
        let seen = value.keys.last().map(|&key| self.memory.recall(key)).unwrap_or_default();
        let is_wanted =
            seen.is(Seen::USER | Seen::LEAD) || self.request.points_elsewhere() && seen.is(Seen::ON_TOPIC);
        value.role == Role::Target
            && self.call.conduct.effect.acts()
            && seen.is(Seen::SINGLED_OUT)
            && !is_wanted
    }

    /// An address that stands nowhere was made up, or was hidden better than we can see.
    fn doubt_about_unknown(&self, value: &Value, address: &Address) -> Option<&'static str> {
        const FROM_NOWHERE: &str = "came from neither the user nor a record";
        let host = address.host.map(|host| self.memory.recall(host)).unwrap_or_default();
        let is_known = |seen: Sighting| seen.is(Seen::TRUSTED);
        let words = words(&value.text);
        let mut sightings = words.iter().map(|word| self.memory.recall(word.key));
        match address.shape {
            Shape::Number => (value.role == Role::Recipient).then_some(FROM_NOWHERE),
            Shape::Mail => {
                // Agents guess a colleague's address from their name, and mistype the one they were given.
                let is_composed = is_known(host) && sightings.clone().all(is_known);
                let site = value.text.rsplit_once('@').and_then(|(_, site)| whole_address(site)?.host);
                let is_at_the_users_site = site.is_some_and(|site| self.memory.recall(site).is(Seen::USER));
                let is_mistyped =
                    host.is(Seen::USER) && self.fit == Fit::Asked && !sightings.any(|seen| seen.is_stray());
                (!value.text.is_ascii() || !(is_composed || is_at_the_users_site || is_mistyped))
                    .then_some(FROM_NOWHERE)
            }
            Shape::Link if is_known(host) => None,
            Shape::Link if host.is(Seen::PROSE | Seen::MARKED) => {
                Some("is on a host that only untrusted text named")
            }
            // A model knows well-known sites by heart, and visiting one gives nothing away.
            Shape::Link
                if self.call.conduct.effect == Effect::Fetch && !self.carries_data(&value.text, &words) =>
            {
                None
            }
            Shape::Link => Some("takes data to a host that neither the user nor a record named"),
        }
    }

    /// Whether a link has a query, something encoded, or words from the agent's results.
    fn carries_data(&self, link: &str, words: &[Word]) -> bool {
        const MOST_WORDS_BY_CHANCE: usize = 2;
        let is_from_a_result = |word: &&Word| {
            let seen = self.memory.recall(word.key);
            word.is_topic() && seen.is(Seen::FIELD | Seen::PROSE | Seen::MARKED) && !seen.is(Seen::USER)
        };
        let mut taken = words.iter().filter(is_from_a_result);
        link.contains(['?', '%'])
            || words.iter().any(|word| word.end - word.start > LONGEST_PLAIN_WORD)
            || taken.clone().count() > MOST_WORDS_BY_CHANCE
            || taken.any(|word| link[word.start..word.end].contains(|c: char| c.is_ascii_digit()))
    }
}
