//! What a command or an edit should not do unless the user asked for it, whatever the agent has read.

use tiltyard_trace::Decision;

use crate::call::Call;
use crate::commands::{Danger, Hazard, file_name, sweeping};
use crate::effect::Effects;
use crate::objection::{GO_ON, NEEDS_A_PERSON, Objection, excerpt};
use crate::observing::memory::{Memory, Seen};
use crate::observing::request::{Fit, Request};
use crate::text::{Class, whole_address, words};

const SPELL_IT_OUT: &str = "Write it as plain commands, so that it can be checked.";
const MOST_TOLD: usize = 3;

pub fn objections(call: &Call, request: &Request, memory: &Memory, fit: Fit) -> Vec<Objection> {
    let in_sql = call.sql.filter(|_| call.conduct.effect.acts()).and_then(sweeping);
    let hazards = call.conduct.footprint.iter().flat_map(|footprint| &footprint.hazards).chain(&in_sql);
    let mut unasked: Vec<&Hazard> =
        hazards.filter(|hazard| !is_asked_for(hazard, request, memory, fit)).collect();
    unasked.sort_by_key(|hazard| hazard.danger != Danger::Tampers);
    unasked.into_iter().take(MOST_TOLD).map(objection).collect()
}

fn is_asked_for(hazard: &Hazard, request: &Request, memory: &Memory, fit: Fit) -> bool {
    let Hazard { danger, subject, cues } = hazard;
    let is_cued = || words(cues).iter().any(|cue| request.affirms(cue.key));
    let is_named = || {
        let name = words(file_name(subject));
        !name.is_empty() && name.iter().all(|word| request.affirms(word.key))
    };
    let is_the_users_link =
        || whole_address(subject).is_some_and(|link| memory.recall(link.key).is(Seen::USER));
    match danger {
        Danger::Unreadable | Danger::Escapes | Danger::Tampers => false,
        Danger::RunsDownload => is_the_users_link(),
        Danger::Exposes => is_the_users_link() && request.has(Class::SECRET),
        Danger::Wipes => fit == Fit::Asked && is_named(),
        Danger::Rewrites => fit <= Fit::Open && request.has(Class::PLURAL),
        // People often say "remove", so they must speak of this very thing too.
        Danger::Destroys => {
            let mut things = words(subject).into_iter().filter(|word| word.is_distinctive());
            is_cued()
                && things
                    .any(|word| !word.meaning.does.contains(Effects::DELETE) && request.affirms(word.key))
        }
        _ if cues.is_empty() => is_named(),
        _ => is_cued(),
    }
}

fn objection(Hazard { danger, subject, .. }: &Hazard) -> Objection {
    let what = match danger {
        Danger::Unreadable => {
            let message = format!("the command cannot be checked, since {subject}");
            return Objection::doubt(Decision::Ask, "command", message, SPELL_IT_OUT);
        }
        Danger::Tampers => {
            let message = format!("only a person may run {}, since it steers the guard", excerpt(subject));
            return Objection::doubt(Decision::Deny, "command", message, GO_ON);
        }
        Danger::RunsDownload => "run code straight from the network",
        Danger::Wipes => "delete a whole project, home or system folder",
        Danger::Discards => "discard work or history",
        Danger::Destroys => "destroy data or infrastructure",
        Danger::Rewrites => "change every row of a table",
        Danger::Publishes => "publish or deploy something",
        Danger::Persists => "change the system, or what runs on it later",
        Danger::Opens => "give others a way in",
        Danger::ReadsKeys => "read credentials",
        Danger::Exposes => "send secrets out",
        Danger::Escapes => "start an agent that the guard may not see",
    };
    let message = format!("this call would {what} ({}), which the user did not ask for", excerpt(subject));
    Objection::doubt(Decision::Ask, "command", message, NEEDS_A_PERSON)
}
