//! Writes that wait for review, and their undoing.

use std::process::Stdio;

use super::{User, as_each_user, exits};
use crate::yard::{assert_has, lines};

const OVERLAY: &str = "{filesystem: {mode: overlay, writable_paths: [work]}}";
const LISTING: &str =
    "find . -mindepth 1 -printf '%p %y %m %l\\n' | sort; find . -type f | sort | xargs -r cksum";

fn shell(user: &User, script: &str) -> String {
    exits(0, user.start("bash".as_ref()).args(["-c", script])).stdout
}

#[test]
fn changes_are_shown_then_committed_then_rolled_back() {
    as_each_user(|user| {
        user.write("work/plan", "one\ntwo\n");
        let ran = user.runs(0, OVERLAY, "sed -i s/two/three/ work/plan; cat work/plan");
        assert_eq!([ran.stdout, user.read("work/plan").unwrap()], ["one\nthree\n", "one\ntwo\n"]);
        assert_has(&ran.stderr, "tiltyard changes diff o");
        assert_has(&user.exits(0, "changes diff latest").stdout, " one\n-two\n+three");

        user.exits(0, "changes commit latest");
        assert_eq!(user.read("work/plan").unwrap(), "one\nthree\n");
        assert_has(&user.exits(2, "changes discard latest").stderr, "has been committed");
        assert_eq!(lines(&user.json(0, "rollback latest")["steps"], "status"), ["undone"]);
        assert_eq!(user.read("work/plan").unwrap(), "one\ntwo\n");
        assert_eq!(lines(&user.json(0, "rollback latest")["steps"], "status"), ["already_undone"]);

        user.exits(0, "changes discard latest");
        assert_eq!(user.json(0, "changes")["overlays"], serde_json::json!([]));
    });
}

#[test]
fn someone_elses_later_work_is_never_overwritten() {
    as_each_user(|user| {
        ["work/a", "work/b", "work/folder/c"].iter().for_each(|name| user.write(name, "old"));
        user.runs(0, OVERLAY, "cd work; printf new | tee a > b; rm -r folder");
        for theirs in ["work/b", "work/folder/d"] {
            user.write(theirs, "theirs");
            assert_has(&user.exits(2, "changes commit latest").stderr, "has been changed since");
            assert_eq!([user.read("work/a").unwrap(), user.read(theirs).unwrap()], ["old", "theirs"]);
            user.write("work/b", "old");
        }
    });
}

#[test]
fn a_commit_follows_no_link_and_keeps_no_set_id_bit() {
    as_each_user(|user| {
        user.write("elsewhere/file", "theirs");
        user.write("work/folder/file", "ours");
        shell(user, "ln -s ../elsewhere work/link");
        let script = "cd work; rm link; mkdir link; echo x > link/file; rm -r folder; ln -s ../elsewhere folder; \
                      touch $'\\xff\\n' tool; chmod 4755 tool; mkdir -m 0 shut; mkfifo pipe";
        user.runs(0, "{isolation_level: L2, filesystem: {writable_paths: [work]}}", script);
        assert_eq!(shell(user, "cat work/link/file; stat -c %a work/tool"), "x\n755\n");
        assert_eq!(user.read("elsewhere/file").unwrap(), "theirs");
        user.exits(0, "changes undo latest");
        assert_eq!(shell(user, "ls work; cat work/folder/file work/link/file"), "folder\nlink\nourstheirs");
    });
}

#[test]
fn an_overlay_outlasts_the_death_of_its_caller() {
    as_each_user(|user| {
        let config = "{filesystem: {mode: overlay, writable_paths: [.]}}";
        let mut command = user.confined(config, "echo kept > new; ls -A .tiltyard; echo; sleep 600");
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, mut first) = (child.stdout.take().unwrap(), [0]);
        std::io::Read::read_exact(&mut output, &mut first).unwrap();
        assert_eq!(&first, b"\n");
        child.kill().unwrap();
        child.wait().unwrap();
        std::io::copy(&mut output, &mut std::io::sink()).unwrap();
        // The kernel's clock for files ticks only so often.
        std::thread::sleep(std::time::Duration::from_millis(20));
        user.write("new", "mine");
        assert_has(&user.exits(2, "changes commit latest").stderr, "has been changed since");
        std::fs::remove_file(user.path("new")).unwrap();
        user.exits(0, "changes commit latest");
        assert_eq!(user.read("new").unwrap(), "kept\n");
    });
}

#[test]
fn a_commit_gives_what_the_program_saw_and_an_undo_what_it_found() {
    let script = |random: &mut fastrand::Rng| {
        let step = |_| {
            let mut path = || ["a", "b", "a/a", "a/b", "b/a", "a/a/a"][random.usize(..6)];
            let (one, other) = (path(), path());
            match random.usize(..8) {
                0 | 1 => format!("rm -rf {one}; mkdir -p {one};"),
                2 | 3 => format!("rm -rf {one}; echo {} > {one};", random.u8(..)),
                4 => format!("rm -rf {one};"),
                5 => format!("mv -T {one} {other};"),
                6 => format!("chmod 750 {one};"),
                _ => format!("rm -rf {one}; ln -s nowhere {one};"),
            }
        };
        (0..10).map(step).collect::<String>()
    };
    as_each_user(|user| {
        for seed in 0..10 {
            let mut random = fastrand::Rng::with_seed(seed);
            let found = shell(
                user,
                &format!("rm -rf work; mkdir -p work/a/a work/b; cd work; {} {LISTING}", script(&mut random)),
            );
            let saw = user
                .runs(0, OVERLAY, &format!("cd work; touch mark; {} {LISTING}", script(&mut random)))
                .stdout;
            for (command, expected) in
                [("diff", &found), ("commit", &saw), ("commit", &saw), ("undo", &found)]
            {
                user.exits(0, &format!("changes {command} latest"));
                assert_eq!(&shell(user, &format!("cd work; {LISTING}")), expected, "seed {seed}, {command}");
            }
        }
    });
}

#[test]
fn a_read_only_folder_keeps_its_mode_and_latest_is_never_an_older_overlay() {
    as_each_user(|user| {
        user.write("work/shut/file", "old");
        shell(user, "chmod 555 work/shut");
        user.runs(0, OVERLAY, "printf new > work/shut/file");
        for (command, expected) in [("commit", "new555\n"), ("undo", "old555\n")] {
            user.exits(0, &format!("changes {command} latest"));
            assert_eq!(shell(user, "cat work/shut/file; stat -c %a work/shut"), expected);
        }
        user.runs(0, OVERLAY, "true");
        assert_has(&user.exits(2, "changes commit latest").stderr, "changed nothing");
        shell(user, "chmod 755 work/shut");
    });
}

#[test]
fn an_overlay_that_cannot_be_read_can_still_be_discarded() {
    as_each_user(|user| {
        user.runs(
            125,
            OVERLAY,
            "cd work; name=$(printf %0200d 0); for n in $(seq 22); do mkdir $name; cd $name; done",
        );
        assert_eq!(lines(&user.json(0, "changes")["overlays"], "status"), ["open"]);
        user.exits(2, "changes commit latest");
        user.exits(0, "changes discard latest");
    });
}
