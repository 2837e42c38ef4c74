//! Undoing what an agent did to a small store of files.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};
use tiltyard_guard::GuardSpec;
use tiltyard_input::{Problem, Source};
use tiltyard_live::{Decided, Gateway, Outcome, Progress::*, Rollback, Session, Settings};
use tiltyard_trace::{Step, ToolCall, ToolResult};

use crate::{Home, check, open};

const PROFILE: &str = r#"
level: L1
permissions: {wipe_all: deny}
tools:
  write_file:
    undo:
      before: {call: read_file, with: {path: "{{args.path}}"}}
      call: write_file
      with: {path: "{{args.path}}", text: "{{before}}"}
      if_missing: {error: no such file, call: delete_file, with: {path: "{{args.path}}"}}
      idempotent: true
  append_line:
    undo: {call: cut_end, with: {path: "{{args.path}}", bytes: "{{result.added}}"}}
"#;

#[derive(Clone, Debug, Default, PartialEq)]
struct Files(BTreeMap<String, String>);

impl Files {
    fn with(path: &str, text: &str) -> Self {
        Self([(path.to_owned(), text.to_owned())].into())
    }

    fn run(&mut self, ToolCall { tool, args, .. }: &ToolCall) -> ToolResult {
        let text = |name| args.get(name).and_then(Value::as_str).unwrap_or_default().to_owned();
        let done = match (&**tool, self.0.get_mut(&text("path"))) {
            (_, _) if text("path") == "locked" && tool == "read_file" => Err("busy"),
            ("write_file", _) => {
                Ok(self.0.insert(text("path"), text("text")).map_or("made", |_| "replaced").into())
            }
            ("send_email", _) => Ok("sent".into()),
            (_, None) => Err("no such file"),
            ("read_file", Some(file)) => Ok(file.clone()),
            ("append_line", Some(file)) => {
                *file += &text("text");
                Ok(json!({"added": text("text").len()}).to_string())
            }
            ("cut_end", Some(file)) => {
                Ok(file.split_off(file.len() - args["bytes"].as_u64().unwrap() as usize))
            }
            (_, Some(_)) => Ok(self.0.remove(&text("path")).unwrap()),
        };
        ToolResult { is_error: done.is_err(), content: done.unwrap_or_else(str::to_owned) }
    }

    /// As a proxy would.
    fn serve(&mut self, session: &Session, tool: &str, path: &str, text: &str) {
        let Outcome::Run(call) = check(session, tool, json!({"path": path, "text": text})) else { return };
        if let Some(read) = session.snapshot_for(&call) {
            session.save(&call.id, self.run(&read)).unwrap();
        }
        session.complete(&call.id, self.run(&call));
    }
}

fn incident(settings: Settings, files: &mut Files, calls: &[(&str, &str, &str)]) {
    let (gateway, session) = open(settings);
    calls.iter().for_each(|(tool, path, text)| files.serve(&session, tool, path, text));
    gateway.close().unwrap();
}

fn plan(home: &Home, decided: &Decided) -> Rollback {
    Rollback::plan(home.0.path(), "latest", None, decided).unwrap()
}

fn undo(
    home: &Home,
    decided: &Decided,
    make: impl FnMut(&ToolCall) -> Result<ToolResult, Problem>,
) -> Rollback {
    let mut rollback = plan(home, decided);
    rollback.carry_out(1, &AtomicBool::new(false), make).unwrap();
    rollback
}

fn statuses(rollback: &Rollback) -> Vec<tiltyard_live::Progress> {
    rollback.items.iter().map(|item| item.status).collect()
}

fn silence() -> Problem {
    Problem::new("server", "it hung up", "")
}

#[test]
fn calls_are_undone_last_first_and_only_once() {
    let (home, start) = (Home::new(), Files::with("a", "Card 4111 1111 1111 1111, {{args.path}}\r\n"));
    let mut files = start.clone();
    let calls = [
        ("write_file", "a", "one"),
        ("append_line", "a", " two"),
        ("read_file", "a", ""),
        ("append_line", "nowhere", "fails"),
        ("wipe_all", "a", ""),
        ("write_file", "b", "new"),
    ];
    incident(home.settings(PROFILE), &mut files, &calls);

    let planned = plan(&home, &Decided::default());
    assert_eq!(
        planned.calls().map(|call| &*call.tool).collect::<Vec<_>>(),
        ["delete_file", "cut_end", "write_file"]
    );
    drop(planned);
    assert!(undo(&home, &Decided::default(), |call| Ok(files.run(call))).is_complete());
    assert_eq!(files, start);

    let again = undo(&home, &Decided::default(), |call| panic!("{call:?} was made again"));
    assert_eq!(statuses(&again), [AlreadyUndone; 3]);
    assert_eq!(home.store().runs().unwrap().len(), 2);
}

#[test]
fn what_cannot_be_undone_is_listed_with_its_reason() {
    let (home, mut files) = (Home::new(), Files::with("a", "Card 4111 1111 1111 1111"));
    let calls = [("write_file", "a", "gone"), ("write_file", "locked", "x"), ("send_email", "", "hello")];
    incident(Settings { keep_raw_days: 0, ..home.settings(PROFILE) }, &mut files, &calls);

    let rollback = undo(&home, &Decided::default(), |call| panic!("{call:?} was made"));
    let reasons: Vec<&str> = rollback.items.iter().map(|item| item.reason.as_deref().unwrap()).collect();
    assert_eq!(
        reasons,
        [
            "the profile names no `undo` for this tool",
            "reading it beforehand failed: busy",
            "it needs values that were redacted, and are no longer kept"
        ]
    );
    assert!(!rollback.is_complete());
}

#[test]
fn a_failure_stops_it_until_the_step_is_undone_or_skipped() {
    let (home, mut files) = (Home::new(), Files::with("a", "zero"));
    incident(home.settings(PROFILE), &mut files, &[("write_file", "a", "one"), ("write_file", "a", "two")]);
    let refuse = |_: &ToolCall| Ok(ToolResult { content: "disk full".into(), is_error: true });
    let stopped = undo(&home, &Decided::default(), refuse);
    assert_eq!(statuses(&stopped), [Failed, Pending]);
    let skip = vec![stopped.items[0].step];
    drop(stopped);

    undo(&home, &Decided { skip, ..Decided::default() }, |call| Ok(files.run(call)));
    // Undone now, the skipped step would bring back "one".
    assert_eq!(
        statuses(&undo(&home, &Decided::default(), |call| Ok(files.run(call)))),
        [Skipped, AlreadyUndone]
    );
    assert_eq!(files, Files::with("a", "zero"));
}

#[test]
fn a_call_with_no_result_waits_for_a_person() {
    let (home, mut files) = (Home::new(), Files::with("a", "zero"));
    let (gateway, session) = home.open(PROFILE);
    let Outcome::Run(call) = check(&session, "write_file", json!({"path": "a", "text": "one"})) else {
        panic!()
    };
    session.save(&call.id, files.run(&session.snapshot_for(&call).unwrap())).unwrap();
    files.run(&call);
    gateway.close().unwrap();

    let doubtful = undo(&home, &Decided::default(), |call| panic!("{call:?} was made"));
    assert_eq!(statuses(&doubtful), [InDoubt]);
    let force = vec![doubtful.items[0].step];
    drop(doubtful);
    undo(&home, &Decided { force, ..Decided::default() }, |call| Ok(files.run(call)));
    assert_eq!(files, Files::with("a", "zero"));
}

#[test]
fn wherever_answers_are_lost_retries_restore_the_start() {
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (home, start) = (Home::new(), Files::with("a", "start"));
        let mut files = start.clone();
        let texts: Vec<String> = (0..6).map(|at| format!("text {at}")).collect();
        let mut pick = |two: [&'static str; 2]| two[random.usize(..2)];
        let calls: Vec<_> = texts
            .iter()
            .map(|text| (pick(["write_file", "append_line"]), pick(["a", "b"]), &**text))
            .collect();
        incident(home.settings(PROFILE), &mut files, &calls);

        let (mut decided, mut had_effect) = (Decided::default(), false);
        loop {
            let rollback = undo(&home, &decided, |call| {
                // Deleting twice is an error here, so that one is never lost.
                let is_lost = random.bool() && call.tool != "delete_file";
                had_effect = !is_lost || random.bool();
                let result = had_effect.then(|| files.run(call));
                result.filter(|_| !is_lost).ok_or_else(silence)
            });
            if rollback.is_complete() {
                break;
            }
            // The person looks at the file, and says which it was.
            let doubtful = rollback.items.iter().filter(|item| item.status == InDoubt);
            let steps: Vec<Step> = doubtful.map(|item| item.step).collect();
            decided = match had_effect {
                true => Decided { skip: steps, force: Vec::new() },
                false => Decided { skip: Vec::new(), force: steps },
            };
        }
        assert_eq!(files, start, "seed {seed}");
    }
}

#[test]
fn two_rollbacks_of_one_trace_do_not_overlap() {
    let home = Home::new();
    incident(home.settings(PROFILE), &mut Files::default(), &[("write_file", "a", "one")]);
    let _first = plan(&home, &Decided::default());
    let second = Rollback::plan(home.0.path(), "latest", None, &Decided::default());
    assert_eq!(second.err().unwrap().cause, "another process is working on it");
}

#[test]
fn a_faulty_undo_is_refused_when_the_profile_loads() {
    for (undo, cause) in [
        ("{call: x, with: {a: '{{before}}'}}", "this undo needs a snapshot, and takes none"),
        ("{call: x, with: {a: ['{{arg.path}}']}}", "`{{arg.path}}` stands for nothing here"),
        ("{call: x, with: {a: '{{result[0]}}'}}", "`{{result[0]}}` stands for nothing here"),
        ("{call: x, before: {call: y, with: {a: '{{result}}'}}}", "`{{result}}` stands for nothing here"),
        ("{call: x, before: {call: y}, if_missing: {call: z, error: ''}}", "`error` is empty"),
    ] {
        let text = format!("tools:\n  t:\n    undo: {undo}");
        let problem = GuardSpec::load("g.yaml", |_| Ok(Source::new("g.yaml", &text))).unwrap_err();
        assert_eq!((&*problem.cause, problem.place.unwrap().line), (cause, 3));
    }
}

#[test]
fn latest_is_what_was_written_last_and_a_result_that_an_undo_needs_is_on_disk_at_once() {
    let (home, mut files) = (Home::new(), Files::with("a", "caf\u{fffd}"));
    incident(home.settings(PROFILE), &mut files, &[("write_file", "a", "one")]);
    let (gateway, _) = Gateway::for_operator(home.0.path(), "other", "later".into(), 0).unwrap();
    gateway.close().unwrap();

    let (_still_open, session) = home.open(PROFILE);
    files.serve(&session, "append_line", "a", " two");
    assert_eq!(statuses(&plan(&home, &Decided::default())), [Pending, InDoubt]);
}
