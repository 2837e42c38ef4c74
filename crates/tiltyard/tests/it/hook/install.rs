use serde_json::{Value, json};

use crate::yard::{Yard, assert_has};

const SETTINGS: &str = ".claude/settings.local.json";

fn settings(yard: &Yard, file: &str) -> Value {
    serde_json::from_str(&yard.read(file)).unwrap()
}

#[test]
fn it_keeps_all_else_and_can_be_repeated_and_undone() {
    let yard = Yard::new();
    let theirs = json!({"matcher": "Edit", "hooks": [{"type": "command", "command": "lint"}]});
    let before = json!({"model": "m", "hooks": {"PreToolUse": [theirs], "Notification": []}, "env": {"Z": "1", "A": "é"}});
    let as_windows_saves_it = format!("\u{feff}{before:#}").replace('\n', "\r\n");
    yard.write(SETTINGS, as_windows_saves_it.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());

    assert_eq!(yard.json(0, "hook install")["changed"], true);
    let once = yard.read(SETTINGS);
    assert_eq!(yard.json(0, "hook install claude-code")["changed"], false);
    assert_eq!(yard.read(SETTINGS), once);

    yard.exits(0, "hook install --guard off --approval-wait 5m");
    let hooks = &settings(&yard, SETTINGS)["hooks"];
    assert_eq!((hooks["PreToolUse"].as_array().unwrap().len(), &hooks["PreToolUse"][0]), (2, &theirs));
    let ours = &hooks["PreToolUse"][1]["hooks"][0];
    assert_has(ours["command"].as_str().unwrap(), "--guard off");
    assert_eq!((&ours["onFailure"], &ours["timeout"]), (&json!("block"), &json!(360)));
    assert_eq!(hooks["Stop"][0]["hooks"][0].get("onFailure"), None);

    yard.exits(0, "hook uninstall");
    assert_eq!(settings(&yard, SETTINGS).to_string(), before.to_string());
}

#[test]
fn each_host_has_its_own_file_and_events() {
    let yard = Yard::new();
    let for_user = |host| {
        yard.command(&format!("hook install {host} --global")).env("HOME", yard.path("u")).output().unwrap()
    };
    assert!(for_user("codex").status.success() && for_user("claude-code").status.success());
    assert_has(&yard.exits(0, "hook install codex").stdout, "/hooks");
    for (file, events) in
        [(".codex/hooks.json", 4), ("u/.codex/hooks.json", 4), ("u/.claude/settings.json", 5)]
    {
        assert_eq!(settings(&yard, file)["hooks"].as_object().unwrap().len(), events, "{file}");
    }
}

#[test]
fn a_file_or_a_guard_that_is_wrong_changes_nothing() {
    let yard = Yard::new();
    for (text, cause) in [
        ("{\n  \"model\": ,\n}", "settings.local.json:2:12"),
        ("[]", "JSON object"),
        (r#"{"env": 1, "env": 2}"#, "env"),
        (r#"{"hooks": []}"#, "`hooks` is not an object"),
        (r#"{"hooks": {"Stop": {}}}"#, "`hooks.Stop` is not a list"),
    ] {
        yard.write(SETTINGS, text);
        assert_has(&yard.exits(2, "hook install").stderr, cause);
        assert_eq!(yard.read(SETTINGS), text);
    }
    yard.exits(2, "hook install codex --guard gone.yaml");
    yard.exits(2, "hook --guard off install codex");
    yard.exits(0, "hook uninstall codex");
    assert!(!yard.path(".codex").exists());
}

#[test]
#[cfg(unix)]
fn the_command_works_from_any_folder_whatever_its_paths_and_fails_closed() {
    use std::process::Command;

    use super::{Host, feed};

    let yard = Yard::new();
    let odd = "it's a \"$(touch hit)\" `touch hit`; #";
    yard.write(&format!("{odd}/g.yaml"), "permissions: {Bash: deny}");
    let mut install = yard.command("hook install --settings c.json --guard");
    assert!(
        install
            .arg(format!("{odd}/g.yaml"))
            .arg("--home")
            .arg(format!("{odd}/home"))
            .output()
            .unwrap()
            .status
            .success()
    );
    let line = settings(&yard, "c.json")["hooks"]["PreToolUse"][0]["hooks"][0]["command"]
        .as_str()
        .unwrap()
        .to_owned();

    yard.write("deep/er", "");
    let run = |line: &str, tool: &str, path: &str| {
        let event = Host::new(&yard, "a", "")
            .event("PreToolUse", json!({"tool_name": tool, "tool_input": {"file_path": path}}));
        feed(Command::new("/bin/sh").args(["-c", line]).current_dir(yard.path("deep")).env_clear(), event)
    };
    run(&line, "Read", "a").passes();
    assert_has(&run(&line, "Bash", "a").blocks(), "not permitted");
    assert_has(&run(&line, "Write", "c.json").blocks(), "belongs to the guard");
    assert!(yard.path(&format!("{odd}/home/ledger.sqlite")).exists() && !yard.path("deep/hit").exists());
    run(&format!("/gone{line}"), "Read", "a").blocks();
}
