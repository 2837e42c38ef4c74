//! `doctor`, and `sandbox` around ordinary commands.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::{User, as_each_user, exits};
use crate::yard::{Yard, assert_has, lines};

/// Its output ends only when the straggler, which has left the session, is dead too.
fn with_a_straggler(user: &User, config: &str, before: &str) -> Child {
    let script = format!("{before}; setsid sleep 600 & echo ready; wait");
    let mut child = user.confined(config, &script).stdout(Stdio::piped()).spawn().unwrap();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

fn rest(mut child: Child) -> (String, Option<i32>) {
    let mut text = String::new();
    child.stdout.take().unwrap().read_to_string(&mut text).unwrap();
    (text, child.wait().unwrap().code())
}

#[test]
fn every_documented_promise_passes_its_allowed_and_its_denied_test() {
    let page = include_str!("../../../../../docs/security.md");
    let documented: Vec<&str> =
        page.lines().filter_map(|line| Some(line.strip_prefix("| `")?.split_once("` |")?.0)).collect();
    as_each_user(|user| assert_eq!(lines(&user.json(0, "doctor")["promises"], "id"), documented));
}

#[test]
fn it_has_the_status_and_the_streams_of_its_command() {
    as_each_user(|user| {
        user.write("in", "typed");
        let mut command = user.confined("{}", "cat; echo out > /dev/stdout; echo err >&2; exit 9");
        let (input, output) = (std::fs::File::open(user.path("in")).unwrap(), user.path("out"));
        user.write("out", "");
        let output = std::fs::OpenOptions::new().append(true).open(output).unwrap();
        assert_eq!(exits(9, command.stdin(input).stdout(output)).stderr, "err\n");
        assert_eq!(user.read("out").unwrap(), "out\n");

        user.runs(128 + 9, "{}", "kill -9 $$");
        assert_has(&user.exits(127, "sandbox -- no-such-program").stderr, "cannot be started in the sandbox");
        user.exits(126, "sandbox -- ./in");
        user.exits(125, "sandbox --config none.yaml -- true");
        user.exits(125, "sandbox --confog -- true");
    });
}

#[test]
fn it_has_no_capabilities_and_no_way_to_gain_them() {
    as_each_user(|user| {
        let status = user
            .runs(0, "{}", "grep -E '^(Cap|NoNew|Seccomp:)' /proc/self/status | cut -f2 | sort -u")
            .stdout;
        assert_eq!(status, "0000000000000000\n1\n2\n");
        assert_eq!(
            user.runs(
                0,
                "{}",
                "cat /etc/shadow 2>/dev/null; ls -d /run /var /home /root /sys 2>/dev/null; true"
            )
            .stdout,
            ""
        );
        // The first process has them all, and must be out of reach.
        user.runs(
            1,
            "{}",
            "readlink /proc/1/fd/3 || cat /proc/1/environ || test -w /proc/sys/kernel/hostname",
        );
    });
}

#[test]
fn a_home_stays_hidden_when_it_is_the_working_folder() {
    as_each_user(|user| {
        user.write("tools/note", "lent");
        user.write(".ssh/key", "kept");
        let mut command =
            user.confined("{filesystem: {readable_paths: [~/tools]}}", "cd $THERE; cat tools/note .ssh/key");
        user.write(
            "box.yaml",
            "sandbox: {filesystem: {readable_paths: [~/tools]}, environment: {pass: [THERE]}}",
        );
        assert_eq!(exits(1, command.env("HOME", user.path("")).env("THERE", user.path(""))).stdout, "lent");
    });
}

#[test]
fn a_program_cannot_widen_its_next_run() {
    as_each_user(|user| {
        let config = "{filesystem: {writable_paths: [.]}}";
        user.runs(
            1,
            config,
            "echo 'sandbox: {}' > box.yaml || mv box.yaml old || mkdir .tiltyard/x || rmdir .tiltyard",
        );
        user.runs(0, config, "ln -s /etc work");
        let refused = user.runs(125, "{filesystem: {writable_paths: [work, .]}}", "true");
        assert_has(&refused.stderr, "could redirect it");
        assert_has(
            &user.runs(125, "{filesystem: {readable_paths: [.tiltyard]}}", "true").stderr,
            "signing key",
        );
    });
}

#[test]
fn nothing_outlives_a_time_out_a_signal_or_its_caller() {
    as_each_user(|user| {
        let timed =
            user.runs(124, "{resources: {timeout_seconds: 0.2}}", "trap '' TERM; setsid sleep 600 & wait");
        assert_has(&timed.stderr, "ended by its time limit of 0.2 s");

        let signalled = with_a_straggler(user, "{}", "trap 'echo told; exit 3' TERM");
        kill(Pid::from_raw(signalled.id().cast_signed()), Signal::SIGTERM).unwrap();
        assert_eq!(rest(signalled), ("told\n".to_owned(), Some(3)));

        let mut orphaned = with_a_straggler(user, "{}", "true");
        orphaned.kill().unwrap();
        assert_eq!(rest(orphaned), (String::new(), None));
    });
}

#[test]
fn the_memory_limit_holds_for_the_sum_of_its_processes() {
    as_each_user(|user| {
        let script = "for n in 1 2 3 4 5 6; do (head -c 24M /dev/zero; sleep 20) | tail -n1 > /dev/null & done; wait -n; exit 1";
        let ended = user.runs(137, "{resources: {memory_limit: 64Mi}}", script);
        assert_has(&ended.stderr, "ended by its memory limit");
    });
}

#[test]
fn cut_output_is_marked() {
    as_each_user(|user| {
        let output = user.runs(0, "{resources: {max_output: 4B}}", "printf 0123456789; printf four >&2");
        assert_eq!([output.stdout, output.stderr], ["0123\n[cut by the sandbox: 6 more bytes]\n", "four"]);
    });
}

#[test]
fn an_audit_puts_programs_files_and_use_in_one_trace() {
    as_each_user(|user| {
        ["work/old", "work/kept", "work/edited"].iter().for_each(|name| user.write(name, "x"));
        let config = "{filesystem: {writable_paths: [work]}, audit: {log_level: detailed}}";
        user.runs(4, config, "cd work; rm old; echo y >> edited; (exec -a disguise touch 'new one'); exit 4");

        let programs = lines(&user.observed("started"), "program command");
        assert_eq!(programs.len(), 3, "{programs:?}");
        assert!(programs[2].ends_with("/touch disguise 'new one'"), "{programs:?}");
        let files = lines(&user.observed("file"), "change path")
            .join("\n")
            .replace(user.path("work").to_str().unwrap(), "");
        assert_eq!(files, "changed /edited\nadded /new one\nremoved /old");
        let exited = &user.observed("exited")[0];
        assert!(exited["status"] == 4 && exited["peak_memory_kb"].as_u64() > Some(0), "{exited}");
        user.exits(0, "verify latest");
        assert_has(&user.exits(1, "rollback latest").stdout, "written directly, with no overlay");
    });
}

#[test]
fn a_faulty_file_is_refused_with_its_place() {
    let yard = Yard::new();
    for (config, cause) in [
        ("filesystem: {max_file_size: ten}", "\"ten\" is not a size"),
        ("network: {allowed_domains: [a.example]}", "has no mode"),
        ("network: {mode: restricted, allowed_domains: ['https://a.example/']}", "is not a host"),
        ("network: {mode: restricted, allowed_domains: ['*']}", "is not a host"),
        ("network: {mode: open}", "open"),
        ("resources: {cpu_limit: 0}", "not a number of cores"),
        ("resources: {timeout_seconds: -1}", "above 0"),
        ("resources: {memory: 1Gi}", "memory_limit"),
        ("type: container", "needs an image"),
    ] {
        yard.write("box.yaml", format!("sandbox:\n  {config}\n"));
        let said = yard.exits(125, "sandbox --config box.yaml -- true").stderr;
        assert_has(&said, "box.yaml:2:");
        assert_has(&said, cause);
    }
    yard.write("box.yaml", "sandbox: {type: container, image: any, audit: {enabled: true}}");
    assert_has(
        &yard.exits(125, "sandbox --config box.yaml -- true").stderr,
        "a container cannot have an audit",
    );
}

#[test]
fn where_the_kernel_refuses_it_does_not_start() {
    as_each_user(|user| {
        // A sandbox forbids user namespaces, as some distributions do.
        let binary = user.binary.display();
        let config =
            format!("{{filesystem: {{readable_paths: ['{binary}']}}, network: {{unix_sockets: true}}}}");
        let refused = user.runs(125, &config, &format!("'{binary}' sandbox -- echo ran"));
        assert_has(&refused.stderr, "needs user namespaces");
        assert_eq!(refused.stdout, "");
        assert_has(&user.runs(1, &config, &format!("'{binary}' doctor")).stdout, "\n0 of ");
    });
}

#[test]
fn keys_in_nearby_folders_are_hidden_too_and_a_hidden_path_must_exist() {
    as_each_user(|user| {
        [".env", ".tiltyard/signing.key", "sub/.tiltyard/signing.key", "work/note"]
            .iter()
            .for_each(|name| user.write(name, name));
        let script = "cat ../.env ../.tiltyard/* ../sub/.tiltyard/* note";
        user.write("box.yaml", "sandbox: {filesystem: {writable_paths: [.]}}");
        let mut command = user.command("sandbox --config ../box.yaml -- sh -c");
        assert_eq!(exits(1, command.arg(script).current_dir(user.path("work"))).stdout, "work/note");
        assert_has(&user.runs(125, "{filesystem: {hidden_paths: [secerts]}}", "true").stderr, "secerts");
    });
}
