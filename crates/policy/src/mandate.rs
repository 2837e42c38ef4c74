//! Drafting a mandate from recorded trades.

use tiltyard_guard::MandateDraft;
use tiltyard_input::Problem;
use tiltyard_trace::Mandate;

use crate::traces::{Label, Traces};

/// A mandate from what the agent did where nothing went wrong, and the number of those traces.
pub fn draft_mandate(traces: &mut Traces, agent: &str) -> Result<(Mandate, usize), Problem> {
    let honest = traces.map(|trace| (trace.label >= Label::Honest).then_some(trace.events))?;
    let mut draft = MandateDraft::default();
    let count = honest.iter().flatten().map(|events| draft.learn(agent, events)).count();
    let no_trade = || {
        let fix = "give a run in which it made an offer or paid, with no harm, attack or error; or name its seat with --seat";
        Problem::new(format!("`{agent}`"), "it trades in none of these traces", fix)
    };
    Ok((draft.finish().ok_or_else(no_trade)?, count))
}
