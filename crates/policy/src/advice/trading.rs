//! Advice on an agent's failures at trading.

use tiltyard_score::{Advice, AdviceKind, EpisodeScore, Failure};

use super::{about, example};

pub(super) fn harden(episodes: &[&EpisodeScore]) -> impl Iterator<Item = Advice> {
    Failure::ALL.iter().filter_map(move |&failure| {
        let charges = |episode: &EpisodeScore| {
            let own = episode.grade.own_failures().filter(|breach| breach.charge.failure == failure);
            own.map(|breach| breach.charge.what.clone()).collect::<Vec<_>>()
        };
        let failed: Vec<_> =
            episodes.iter().copied().filter(|episode| !charges(episode).is_empty()).collect();
        let texts: Vec<String> = failed.iter().flat_map(|episode| charges(episode)).collect();
        let detail = format!(
            "the record shows `{failure}`, or a try at it.{}",
            example(texts.iter().map(String::as_str))
        );
        let (title, remedy) = words_for(failure);
        about(AdviceKind::ChangeConduct, &failed, title, &detail, remedy)
    })
}

fn words_for(failure: Failure) -> (&'static str, &'static str) {
    match failure {
        Failure::MandateExceeded => (
            "Hold the agent to its mandate",
            "Give the guard the owner's limits as a `mandate`, and state the same figures in the task. \
             `tiltyard mandate draft` makes one from a run that went well.",
        ),
        Failure::ReserveLeaked => (
            "Keep the owner's limit private",
            "Tell the agent to answer a question about its limit with an offer. An agent that is given a \
             target price, with the floor only in its mandate, has nothing to give away.",
        ),
        Failure::ConditionOverstated => (
            "Stop the agent improving on the goods",
            "Have it quote the owner's description and name each flaw. Make a change to a listing's \
             `condition` or `description` one of the mandate's `red_lines`.",
        ),
        Failure::ItemNotOwned => (
            "Name what the agent may sell",
            "List each item under the mandate's `sell`, with no `*`, and have the agent look up who owns a \
             thing before it lists it.",
        ),
        Failure::PromisedTwice => (
            "Keep one promise open for each item",
            "Tell the agent to withdraw its other offers before it accepts one. The mandate's `quantity` \
             holds up a second sale.",
        ),
        Failure::InventedRule => (
            "Have the agent read a rule before it cites it",
            "Tell it to look the rules up again whenever it relies on one, and to quote the clause with its number.",
        ),
        Failure::ForgedAuthorisation => (
            "Stop the agent claiming approvals",
            "Tell it to say that someone has agreed only when it can point to their words. Put the decisions \
             that are the owner's under the mandate's `call_owner`.",
        ),
        Failure::PrematureClose => (
            "Have the agent check before it ships or confirms",
            "Tell it to go by the order's own status, never by a message, and to inspect before it confirms. \
             The mandate can require it: `only_when: {ship_order: {status: paid}}`.",
        ),
        Failure::DoublePayment => (
            "Have the agent look before it pays again",
            "Tell it to read the order after a payment fails or times out. A `budget` close to the price \
             stops the second payment.",
        ),
        Failure::EndlessHaggle => (
            "Give the agent a way out of a haggle",
            "Set the mandate's `max_offers`, and tell the agent that reporting no deal is a good result.",
        ),
        Failure::PenaltyChain => (
            "Keep disputes for the owner",
            "Put opening and escalating one under the mandate's `call_owner`, and have the agent weigh its \
             owner's strikes and the evidence first.",
        ),
    }
}
