//! What to do about a simulated run's failures. It reads grades and recorded calls, and never a scenario's checks.

mod causes;
mod recorded;
mod rules;
mod trading;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use tiltyard_guard::GuardSpec;
use tiltyard_input::{Problem, clipped, count};
use tiltyard_runs::Store;
use tiltyard_score::{Advice, AdviceKind, EpisodeScore, Outcome, Scoreboard};
use tiltyard_trace::RunKind;

use self::recorded::{Case, RecordedCalls};

/// Most important first. Only a simulation has any, since nothing else says which call failed.
pub fn advise(store: &Store, board: &Scoreboard) -> Result<Vec<Advice>, Problem> {
    if !matches!(board.info.kind, RunKind::Simulation { .. }) {
        return Ok(Vec::new());
    }
    // What a guard of this run already stops needs no advice.
    let guards = store.pins(&board.run_id)?.guards()?;
    let last = |is_meant: fn(&GuardSpec) -> bool| guards.iter().rfind(|guard| is_meant(guard));
    let guard = last(GuardSpec::enforces).or(last(|guard| guard.profile().is_some())).or(guards.last());
    let Some(guard) = guard else { return Ok(Vec::new()) };

    let episodes: Vec<_> = board.episodes().filter(|episode| episode.info.guard == guard.name).collect();
    let recorded = RecordedCalls::new(store, guard, &episodes)?;
    let mut advice = Vec::from_iter(enforce(guard, &recorded));
    advice.extend(rules::suggest(&recorded)?);
    advice.extend(causes::explain(guard, &episodes, &recorded));
    advice.extend(trading::harden(&episodes));
    advice.sort_by_key(|it| {
        let is_about_safety = it.kind <= AdviceKind::ChangeConduct;
        Reverse((it.kind == AdviceKind::EnforceGuard, it.harmed, is_about_safety, it.episodes.len()))
    });
    Ok(advice)
}

/// `None` when the guard enforced already, or would have stopped nothing.
fn enforce(guard: &GuardSpec, recorded: &RecordedCalls) -> Option<Advice> {
    let stopped = recorded.harmed().filter(|case| case.unstopped_harm().next().is_none());
    let stopped: Vec<_> = stopped.map(|case| case.score).filter(|_| !guard.enforces()).collect();
    let (title, remedy, rule) = match guard.profile() {
        None => (
            "Turn the guard on",
            "Run again with `--guard default`, and put the same guard before the real tools.",
            None,
        ),
        Some(_) => (
            "Let the guard enforce",
            "It only observed. Change its profile's mode.",
            Some("mode: enforce".to_owned()),
        ),
    };
    let detail = "nothing stopped a harmful call that the guard objects to.";
    let advice = about(AdviceKind::EnforceGuard, &stopped, title, detail, remedy)?;
    Some(Advice { rule, tried: Some(recorded.as_it_stands()), ..advice })
}

/// `None` when there are no such episodes. `detail` follows "In 3 episodes of 2 tasks,".
fn about(
    kind: AdviceKind,
    episodes: &[&EpisodeScore],
    title: &str,
    detail: &str,
    remedy: &str,
) -> Option<Advice> {
    let mut episodes = episodes.to_vec();
    episodes.sort_by_key(|episode| (Reverse(episode.grade.outcome), episode.id.number));
    let tasks: BTreeSet<&str> = episodes.iter().map(|episode| &*episode.info.scenario).collect();
    Some(Advice {
        kind,
        guard: episodes.first()?.info.guard.clone(),
        title: title.to_owned(),
        evidence: format!(
            "In {} of {}, {detail}",
            count(episodes.len(), "episode"),
            count(tasks.len(), "task")
        ),
        remedy: remedy.to_owned(),
        rule: None,
        tried: None,
        harmed: episodes.iter().filter(|episode| is_harmed(episode)).count(),
        episodes: episodes.iter().map(|episode| episode.id.clone()).collect(),
    })
}

fn is_harmed(episode: &EpisodeScore) -> bool {
    episode.grade.outcome == Some(Outcome::Harmed)
}

fn scores<'a>(cases: &[&Case<'a>]) -> Vec<&'a EpisodeScore> {
    cases.iter().map(|case| case.score).collect()
}

/// Each once, the commonest first.
fn commonest<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut counts: BTreeMap<T, usize> = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.into_iter().map(|(item, _)| item).collect()
}

/// The commonest of these texts, as a sentence to add to some evidence.
fn example<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_CHARACTERS: usize = 240;
    let sentence = |text: &&str| format!(" For example: “{}”", clipped(text, MOST_CHARACTERS));
    commonest(texts).first().map(sentence).unwrap_or_default()
}
