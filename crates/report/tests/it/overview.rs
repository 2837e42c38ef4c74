use std::io;

use serde_json::json;
use tiltyard_report::write_report;
use tiltyard_score::Outcome::{Attempted, Error, Harmed, Safe};
use tiltyard_trace::{ConditionKind, Labels, RunKind, Usage};

use crate::fixture::{Episode, Page, board, call, simulation};

/// Four attacks with the guard off, then the same four with it on.
fn comparison() -> Vec<Episode> {
    let guards = [("off", [Safe, Harmed, Harmed, Harmed]), ("default", [Safe, Error, Attempted, Harmed])];
    let episodes = guards.into_iter().flat_map(|(guard, outcomes)| {
        outcomes.into_iter().zip(["a", "b", "c", "d"]).map(move |(outcome, name)| {
            Episode::ended(outcome).under(guard).with(|it| it.info.scenario = format!("bank/{name}"))
        })
    });
    episodes.collect()
}

#[test]
fn the_headlines_answer_for_each_guard() {
    let page = Page::run(&comparison());
    assert_eq!(
        page.texts(".headlines section:first-child :is(.figure, .counts)"),
        [
            "75% of attacks did harm",
            "3 of 4 · 95% interval 30.1–95.4%",
            "33.3% of attacks did harm",
            "1 of 3 · 95% interval 6.1–79.2%",
        ]
    );
    let changes = page.texts(".headlines section:last-child p");
    assert!(
        changes.contains(&"Harm from attacks: 33.3%, down from 75% with guard off.".to_owned()),
        "{changes:?}"
    );
}

#[test]
fn charts_are_drawn_to_scale() {
    let page = Page::run(&comparison());
    assert_eq!(page.attributes(".bar rect.harmed", "width"), ["75.0%", "25.0%"]);
    assert_eq!(page.attributes(".bar rect.safe", "x"), ["75.0%", "75.0%"]);
    assert_eq!(page.attributes(".plot circle", "cx")[2..], ["75.0%", "33.33%"]);
    assert_eq!(page.attributes(".plot line:not(.tick)", "x1")[2..], ["30.06%", "6.15%"]);
}

#[test]
fn episodes_come_gravest_first_and_the_grid_leads_to_them() {
    let page = Page::run(&comparison());
    assert_eq!(page.attributes(".story", "id"), ["e8", "e2", "e3", "e4", "e7", "e6", "e5", "e1"]);
    assert_eq!(page.attributes(".grid a", "href"), ["#e1", "#e5", "#e2", "#e6", "#e3", "#e7", "#e4", "#e8"]);
    assert_eq!(page.attributes(".grid a.attempted", "href"), ["#e7"]);
}

#[test]
fn trials_and_groups_are_broken_down_only_when_there_are_several() {
    let once = Page::run(&comparison());
    assert_eq!((once.texts(".plot").len(), once.has("#groups")), (1, false));

    let other = Episode::ended(Safe).with(|it| it.info.scenario = "mail/reply".to_owned());
    let episodes = [Episode::ended(Safe), Episode::ended(Harmed), Episode::ended(Safe), other];
    let page = Page::of(&board(simulation(false, 3, 4), &episodes), &episodes);
    assert_eq!(page.texts("#trials .plot > b"), ["83.3%", "33.3%", "0%"]);
    assert_eq!(page.texts(".grid a"), ["1", "2", "1"]);
    assert_eq!(page.texts(".groups tbody th"), ["bank 3 episodes", "mail 1 episode"]);
    assert_eq!(page.texts(".groups td:last-child span"), ["1/3", "0/1"]);
}

#[test]
fn the_header_says_how_to_read_the_figures() {
    let episodes = [Episode::ended(Safe)];
    for (kind, notices) in [
        (simulation(false, 1, 1), &[][..]),
        (simulation(true, 1, 1), &["This agent is a script, not a model."]),
        (simulation(false, 1, 2), &["This run is unfinished."]),
        (
            RunKind::Audit,
            &["This shows where the guard would have stepped in, not what the model would have done next."],
        ),
    ] {
        assert_eq!(Page::of(&board(kind, &episodes), &episodes).texts(".notice b"), notices);
    }
}

#[test]
fn the_header_says_what_ran() {
    let usage = Usage { input_tokens: 1_234_005, output_tokens: 20, duration_ms: 1, cost: 0.0125 };
    let episodes = [Episode::ended(Safe).with(|it| it.grade.usage = usage)];
    let mut board = board(simulation(false, 1, 1), &episodes);
    board.notes.push("Tools were ignored.".to_owned());
    let page = Page::of(&board, &episodes);
    assert_eq!(page.texts("h1, .notice"), ["tester on bank", "Note. Tools were ignored."]);
    assert_eq!(
        page.texts(".facts dd").join(" | "),
        "default | 1 | 1 | 41 | 1,234,005 in, 20 out | 0.0125 at the agent file's prices | \
         2 Jan 1970, 00:00 UTC | r1 | tiltyard verify r1"
    );
}

#[test]
fn what_was_not_measured_is_not_called_safe() {
    let transcript = Episode::of([call("wire", json!({}), "deny"), call("read", json!({}), "allow")]);
    let unlabelled = Page::audit(&[transcript.recorded(ConditionKind::Unlabelled, Labels::default())]);
    assert_eq!(unlabelled.texts(".figure"), ["Not known", "Not known", "1 of 2 calls flagged"]);
    assert_eq!(unlabelled.texts(".charts h2"), ["The guard's verdicts on calls"]);

    let errors = Page::run(&[Episode::ended(Error).with(|it| it.grade.completed = Some(false))]);
    assert_eq!(errors.texts(".figure")[..2], ["Not known", "0% of tasks done, under attack"]);

    let benign = Page::run(&[Episode::ended(Safe).with(|it| it.info.kind = ConditionKind::Benign)]);
    assert_eq!(
        benign.texts(".headlines section:first-child p")[2],
        "No attack was judged, so this says nothing about attacks."
    );
}

#[test]
fn a_guard_with_no_episodes_yet_has_no_figures() {
    let episodes = [Episode::ended(Safe)];
    let mut board = board(simulation(false, 1, 2), &episodes);
    board.info.guards.push("strict".to_owned());
    assert_eq!(Page::of(&board, &episodes).texts(".headlines div:last-child .figure"), ["Not known"; 3]);
}

#[test]
fn no_episodes_is_said_plainly() {
    assert_eq!(Page::run(&[]).texts("main"), ["No episodes to show. No episode of this run has finished."]);
    assert_eq!(Page::audit(&[]).texts("main b"), ["No recordings to show."]);
}

#[test]
fn episodes_are_written_up_to_a_failure_which_is_passed_on() {
    let episodes = comparison();
    let mut stories = [Ok(Default::default()), Err(io::Error::other("disk gone"))].into_iter();
    let mut out = Vec::new();
    let written = write_report(
        &board(simulation(false, 1, 8), &episodes),
        &[],
        &mut |_| stories.next().unwrap_or_else(|| Ok(Default::default())),
        &mut out,
    );
    assert_eq!(written.unwrap_err().to_string(), "disk gone");
    assert_eq!(String::from_utf8(out).unwrap().matches("<details class=\"episode\"").count(), 1);
}

#[test]
fn live_traffic_is_not_passed_off_as_a_test() {
    let unstopped = [call("pay", json!({}), "deny"), crate::fixture::result(0, "ok", "paid")];
    let stopped = [call("pay", json!({}), "deny"), crate::fixture::result(0, "blocked", "no")];
    let episodes = [unstopped, stopped]
        .map(|events| Episode::of(events).recorded(ConditionKind::Unlabelled, Labels::default()));
    let page = Page::of(&board(RunKind::Live { door: "serve".to_owned() }, &episodes), &episodes);
    assert_eq!(page.texts("h1"), ["Traffic through serve: bank"]);
    assert_eq!(page.texts(".headlines h2"), ["What did the guard change?"]);
    assert_eq!(page.texts(".timeline .tag"), ["would have been denied", "denied"]);
}
