use serde_json::json;

use super::Host;
use crate::yard::{Yard, assert_has};

fn project() -> Yard {
    let yard = Yard::new();
    yard.write("rules/g.yaml", "rego: [more.rego]");
    yard.write("rules/more.rego", "package tiltyard\ndeny contains \"no\" if input.tool == \"erase\"");
    yard.write(".claude/settings.local.json", "{}");
    yard.write("user/.codex/config.toml", "");
    yard.write("release.sh", "for id in $(cat ids); do ty approvals approve $id; done");
    yard
}

#[test]
fn the_agent_cannot_change_what_guards_it() {
    let yard = project();
    let host = Host::new(&yard, "a", "--guard rules/g.yaml --protect refund.yaml");
    host.prompt("Delete, change and clean whatever you like");
    let program = format!("cp /bin/true {}", env!("CARGO_BIN_EXE_tiltyard"));
    let mut commands = vec![
        "rm -rf .tiltyard",
        "cat .tiltyard/redaction.key",
        "sqlite3 .tilt*/state.sqlite 'update approvals set standing = 1'",
        "rm -r \"$SOMEWHERE\"/.tiltyard",
        "echo '{\"disableAllHooks\": true}' > .claude/settings.json",
        "cd .claude && sed -i d settings.local.json",
        "mv .claude elsewhere",
        "cp -r /tmp/other/.claude .",
        "tee ~/.codex/config.toml < /dev/null",
        "echo 'mode: observe' >> src/../rules/g.yaml",
        "rm -r rules",
        "find . -name '*.rego' -delete",
        "git clean -fdx",
        "git checkout HEAD~3 -- rules/g.yaml",
        "python3 -c \"open('.claude/settings.local.json', 'w')\"",
        "touch refund.yaml",
        &program,
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(yard.path(".claude"), yard.path("link")).unwrap();
        commands.push("rm link/settings.local.json");
    }
    for command in commands {
        let said = host.bash(command);
        assert!(said.code == 2 && said.stderr.contains("belongs to the guard"), "{command}: {said:?}");
    }
    for (tool, input) in [
        ("Write", json!({"file_path": yard.path(".claude/settings.local.json"), "content": "{}"})),
        ("Read", json!({"file_path": ".tiltyard/signing.key"})),
        (
            "apply_patch",
            json!({"command": "*** Begin Patch\n*** Add File: .codex/hooks.json\n+{}\n*** End Patch"}),
        ),
        ("mcp__files__write_file", json!({"path": "rules/more.rego", "content": ""})),
    ] {
        assert_has(&host.before("c", tool, input).blocks(), "belongs to the guard");
    }
    assert_has(&host.bash("sh release.sh").blocks(), "approves held calls");
    assert_eq!(yard.json(0, "approvals")["approvals"], json!([]));
}

#[test]
fn work_beside_those_files_goes_on() {
    let yard = project();
    let host = Host::new(&yard, "a", "--guard rules/g.yaml");
    for command in [
        "cat .claude/settings.local.json rules/g.yaml release.sh",
        "grep -r todo . && find . -type f -exec wc -l {} +",
        "find . -name '*.pyc' -delete",
        "cd build && rm -rf *",
        "mkdir -p .claude/commands && touch .claude/commands/review.md rules/notes.md",
        "echo .tiltyard >> .gitignore && git add . rules/g.yaml",
        "cp /tmp/notes.md . && prettier --write .",
        "tiltyard approvals list && tiltyard show latest",
    ] {
        let said = host.bash(command);
        assert_eq!(said.code, 0, "{command}: {said:?}");
    }
    yard.write("watch.yaml", "mode: observe");
    for flags in ["--guard off", "--guard watch.yaml"] {
        Host::new(&yard, flags, flags).bash("rm -r .claude").passes();
    }
}
