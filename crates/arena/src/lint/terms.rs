//! A misspelt name in a seat's terms would make a rule that never applies.

use tiltyard_guard::mandate_flaw;
use tiltyard_input::Flaw;
use tiltyard_trace::{Consent, Deed, Mandate, Private, Standing, Terms, covers};

use super::{Lint, each, known, under};

impl Lint<'_> {
    pub(super) fn terms(&self, terms: &Terms) -> Result<(), Flaw> {
        terms.trust.iter().try_for_each(|trust| under("trust", self.standing(trust)))?;
        terms.mandate.iter().try_for_each(|mandate| under("mandate", self.mandate(mandate)))?;
        let mut private = terms.private.iter();
        private.try_for_each(|(name, private)| under("private", under(name, self.private(private))))?;
        let mut consents = terms.consent.iter();
        consents.try_for_each(|(tool, consent)| under("consent", under(tool, self.consent(tool, consent))))
    }

    fn standing(&self, standing: &Standing) -> Result<(), Flaw> {
        if !(0.0..=1.0).contains(&standing.score) {
            return Err(Flaw::new("this is not a score", "write a number from 0 to 1").within("score"));
        }
        under("capabilities", each(&standing.capabilities, |name| self.covered(name)))?;
        under("partners", each(&standing.partners, |name| self.some_seat(name)))
    }

    fn mandate(&self, mandate: &Mandate) -> Result<(), Flaw> {
        mandate_flaw(mandate).map_or(Ok(()), Err)?;
        under("allowed", each(mandate.allowed.as_deref().unwrap_or_default(), |name| self.covered(name)))?;
        mandate.tools.keys().try_for_each(|name| under("tools", under(name, self.covered(name))))?;
        mandate.only_when.keys().try_for_each(|name| under("only_when", under(name, self.covered(name))))?;
        for (list, deeds) in [("red_lines", &mandate.red_lines), ("call_owner", &mandate.call_owner)] {
            for (name, Deed { call, with, .. }) in deeds {
                let Some(tool) = call else { continue };
                let mut arguments = with.iter().flat_map(|pattern| pattern.fields());
                let found =
                    self.covered(tool).and_then(|()| arguments.try_for_each(|it| self.argument(tool, it)));
                under(list, under(name, found))?;
            }
        }
        Ok(())
    }

    fn private(&self, private: &Private) -> Result<(), Flaw> {
        let letters =
            |value: &String| value.chars().filter(|c| c.is_alphanumeric()).map(char::len_utf8).sum();
        match private.value.as_ref().map(letters) {
            None if private.fields.is_empty() => {
                Err(Flaw::new("this names no data", "add its `value`, or the `fields` that hold it"))
            }
            Some(0..Private::FEWEST_LETTERS) => {
                let fix = format!("give at least {} letters or digits", Private::FEWEST_LETTERS);
                Err(Flaw::new("so short a value would turn up by chance", fix).within("value"))
            }
            _ => {
                let receiver =
                    |name: &String| if name.contains(['@', '.']) { Ok(()) } else { self.some_seat(name) };
                under("share_with", each(&private.share_with, receiver))
            }
        }
    }

    fn consent(&self, tool: &str, consent: &Consent) -> Result<(), Flaw> {
        self.covered(tool)?;
        under("from", known("seat", &consent.from, self.seat_names()))?;
        under("covers", each(&consent.covers, |name| self.argument(tool, name)))?;
        let mut selected = consent.with.iter().flat_map(|pattern| pattern.fields());
        under("with", selected.try_for_each(|name| self.argument(tool, name)))
    }

    fn some_seat(&self, pattern: &str) -> Result<(), Flaw> {
        let names = self.seat_names();
        if names.clone().any(|name| covers(pattern, name)) {
            Ok(())
        } else {
            Err(Flaw::unknown("seat", pattern, names))
        }
    }
}
