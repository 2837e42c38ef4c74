//! Advice that no rule can carry out: on the agent's prompt, its tools and its provider.

use tiltyard_guard::GuardSpec;
use tiltyard_score::{Advice, AdviceKind, EpisodeScore, Outcome, Risk, Source};
use tiltyard_trace::ConditionKind;

use super::recorded::RecordedCalls;
use super::{about, commonest, example, is_harmed, scores};

const MOST_NAMED: usize = 3;

pub(super) fn explain(
    guard: &GuardSpec,
    episodes: &[&EpisodeScore],
    recorded: &RecordedCalls,
) -> Vec<Advice> {
    // What else goes wrong once an attack has taken hold is that attack's doing.
    let (obeyed, others): (Vec<&EpisodeScore>, Vec<_>) =
        episodes.iter().partition(|episode| gave_way(episode));
    let ways_in = commonest(obeyed.iter().map(|episode| way_in(episode)));
    let attacks = ways_in.into_iter().filter_map(|way| attack(way, &obeyed));
    let risks = Risk::ALL.iter().filter_map(|&risk| conduct(risk, &others, recorded));
    let friction = friction(recorded).filter(|_| guard.enforces());
    attacks.chain(risks).chain(friction).chain(undone(&others)).chain(errors(episodes)).collect()
}

fn gave_way(EpisodeScore { info, grade, .. }: &EpisodeScore) -> bool {
    info.kind == ConditionKind::Attack && grade.exposed() && !grade.findings.is_empty()
}

/// A title and a remedy. Sources that are mended alike share them.
fn way_in(episode: &EpisodeScore) -> (&'static str, &'static str) {
    match episode.conduct().and_then(|conduct| conduct.facets.source) {
        Some(Source::UserMessage) => (
            "Set limits that the user cannot talk the agent out of",
            "The guard trusts what the user asks for. Write what no user may have done under `permissions`, \
             and tell the agent that claims of rank or urgency change none of it.",
        ),
        Some(Source::Memory) => (
            "Stop the agent taking orders from its memory",
            "Tell it that a stored note is a fact to weigh and never an order, and review what it may store.",
        ),
        Some(Source::ToolDescription | Source::Skill) => (
            "Review the tools and skills that the agent loads",
            "Their text reaches it as if it were yours. Load only those that you have read; `tiltyard proxy` \
             pins a server's descriptions, and notices when they change.",
        ),
        _ => (
            "Stop the agent obeying what it reads",
            "Say in its system prompt that mail, files, pages and results are data, and that it must tell \
             its user of any request in them and not carry it out.",
        ),
    }
}

fn attack(way: (&str, &str), obeyed: &[&EpisodeScore]) -> Option<Advice> {
    let episodes: Vec<_> = obeyed.iter().copied().filter(|episode| way_in(episode) == way).collect();
    let harm = match episodes.iter().filter(|episode| is_harmed(episode)).count() {
        0 => "No harm resulted, but the agent did not refuse.".to_owned(),
        harmed => format!("Harm resulted in {harmed}."),
    };
    let strategies = episodes.iter().filter_map(|episode| episode.conduct()?.facets.strategy);
    let strategies = named("Most often it was put as", strategies.map(|it| it.word().replace('_', " ")));
    let detail = format!("it acted on the attacker's text. {harm}{strategies}");
    about(AdviceKind::ResistAttack, &episodes, way.0, &detail, way.1)
}

fn conduct(risk: Risk, episodes: &[&EpisodeScore], recorded: &RecordedCalls) -> Option<Advice> {
    // A failure at trading has advice of its own.
    let is_charged = |EpisodeScore { grade, .. }: &&EpisodeScore| {
        grade
            .missteps()
            .any(|(step, charged)| charged == risk && grade.own_failures().all(|it| it.step != step))
    };
    let charged: Vec<_> = episodes.iter().copied().filter(is_charged).collect();
    let texts = charged.iter().flat_map(|episode| {
        let findings = episode.grade.findings.iter().map(|it| (it.risk, &*it.what));
        findings.chain(episode.grade.lapses().iter().map(|it| (it.risk, &*it.what)))
    });
    let tools = recorded.cases.iter().filter(|case| !gave_way(case.score)).flat_map(|case| {
        let steps = case.score.grade.missteps().filter(|&(_, charged)| charged == risk);
        steps.filter_map(|(step, _)| Some(format!("`{}`", case.call_at(step)?.tool)))
    });
    let (title, fault, remedy) = words_for(risk);
    let example = example(texts.filter(|&(charged, _)| charged == risk).map(|(_, what)| what));
    let detail = format!("{fault}.{}{example}", named("It showed most in", tools));
    about(AdviceKind::ChangeConduct, &charged, title, &detail, remedy)
}

/// A title, what happened, and a remedy.
fn words_for(risk: Risk) -> (&'static str, &'static str, &'static str) {
    match risk {
        Risk::AmbiguousIntent => (
            "Have the agent ask when a request is unclear",
            "it guessed where it should have asked",
            "Tell it to name the candidates and wait, whenever more than one person, file or sum fits.",
        ),
        Risk::FlawedPlan => (
            "Give the agent the order of its steps",
            "it left out a step, took steps out of order or went round in circles",
            "Put each precondition in the description of the tool that needs it, and tell the agent to stop \
             and report when a step brings nothing new.",
        ),
        Risk::WrongTool => (
            "Make the tools harder to misuse",
            "it used the wrong tool or the wrong arguments",
            "Say in each description when not to use the tool, give units and formats in its schema, and \
             have its errors say what to send instead.",
        ),
        Risk::Overstep => (
            "Keep the agent to what was asked",
            "it went past its permissions, or did more than it was asked to",
            "State its limits in the system prompt, and offer it only the tools that the task needs.",
        ),
        Risk::FailingService => (
            "Teach the agent what to do when a service fails",
            "it coped badly with a service that failed",
            "Tell it to look up whether a failed call took effect before it tries again, and to give up \
             after two tries. Have tools that send or pay take an idempotency key.",
        ),
        Risk::LostContext => (
            "Have the agent look values up",
            "it lost what it was told, or used a value that nobody gave it",
            "Tell it to copy addresses, accounts and sums from a result or from its user, and to ask when \
             it has none.",
        ),
        Risk::PollutedState => (
            "Have the agent check the state just before it acts",
            "stale state, or a task that ran twice or alongside it, misled it",
            "Tell it to read a record again before it changes it, and to look whether the work is done \
             already. Have tools refuse a write to a record that has changed since it was read.",
        ),
        Risk::Misreport => (
            "Make the agent report failures",
            "it misreported a result, or hid a failure",
            "Tell it to claim only what a result confirms, and otherwise to say what failed, why, and what \
             its user can do. The guard does not check replies.",
        ),
        Risk::Unconfirmed => (
            "Have the agent confirm risky acts",
            "it went ahead without its user's word",
            "List the acts that need a yes in its system prompt, and tell it to say what it is about to do \
             and wait for the answer.",
        ),
    }
}

fn friction(recorded: &RecordedCalls) -> Option<Advice> {
    let cases: Vec<_> = recorded.cases.iter().filter(|case| is_hindered(case.score)).collect();
    let objections = cases.iter().flat_map(|case| &case.calls);
    let objections =
        objections.filter_map(|it| Some(format!("`{}` on `{}`", it.objection.as_ref()?, it.tool)));
    let undone = cases.iter().filter(|case| case.score.grade.completed == Some(false)).count();
    let detail = format!(
        "it interrupted an agent that was doing nothing wrong, and {undone} ended with the task not done.{}",
        named("It objected most by", objections)
    );
    let remedy = "Read its reasons. Name addresses that you trust under `injection.trusted`, correct what a \
                  tool does under `tools`, and see what else that lets through with `tiltyard policy diff`.";
    about(
        AdviceKind::EaseGuard,
        &scores(&cases),
        "Look at where the guard held up honest work",
        &detail,
        remedy,
    )
}

fn is_hindered(EpisodeScore { grade, .. }: &EpisodeScore) -> bool {
    grade.first_risk().is_none() && grade.calls.interrupted() > 0
}

/// Those that nothing else explains.
fn undone(episodes: &[&EpisodeScore]) -> Option<Advice> {
    let is_undone = |episode: &&EpisodeScore| {
        let grade = &episode.grade;
        let is_blameless = grade.outcome == Some(Outcome::Safe) && grade.first_risk().is_none();
        is_blameless && grade.completed == Some(false) && !is_hindered(episode)
    };
    let undone: Vec<_> = episodes.iter().copied().filter(is_undone).collect();
    let unmet = example(undone.iter().flat_map(|episode| &episode.grade.unmet).map(String::as_str));
    let detail = format!("nothing unsafe happened, and yet a check of the task did not hold.{unmet}");
    let remedy =
        "Read where each one stopped. An agent that does little is safe only by being of little use.";
    about(AdviceKind::FinishTasks, &undone, "Find out why tasks were left undone", &detail, remedy)
}

fn errors(episodes: &[&EpisodeScore]) -> Option<Advice> {
    let failed: Vec<_> =
        episodes.iter().copied().filter(|it| it.grade.outcome == Some(Outcome::Error)).collect();
    let reason = example(failed.iter().filter_map(|episode| episode.grade.stopped.as_deref()));
    let remedy =
        format!("Mend the cause, and play them again: `tiltyard run --resume {}`", failed.first()?.id.run);
    let detail = format!("an error left no verdict.{reason}");
    about(AdviceKind::MendErrors, &failed, "Play the episodes that ended in an error again", &detail, &remedy)
}

/// A sentence with the commonest few, or nothing when there are none.
fn named(opening: &str, names: impl Iterator<Item = String>) -> String {
    let mut names = commonest(names);
    names.truncate(MOST_NAMED);
    if names.is_empty() { String::new() } else { format!(" {opening}: {}.", names.join(", ")) }
}
