//! `tiltyard hook`, started once for each event, as a host starts it.

mod events;
mod fence;
mod install;
mod sessions;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::yard::Yard;

#[derive(Debug, Default, PartialEq)]
struct Said {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Said {
    #[track_caller]
    fn passes(self) {
        assert_eq!(self, Self::default());
    }

    /// Gives the reason.
    #[track_caller]
    fn blocks(self) -> String {
        assert!(self.code == 2 && self.stdout.is_empty() && !self.stderr.trim().is_empty(), "{self:?}");
        self.stderr
    }
}

fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Said {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // It may rightly stop reading.
    _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Said { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// One session of a host.
struct Host<'a> {
    yard: &'a Yard,
    flags: &'a str,
    /// What each of its events has.
    common: Value,
}

impl<'a> Host<'a> {
    fn new(yard: &'a Yard, session: &str, flags: &'a str) -> Self {
        Self {
            yard,
            flags,
            common: json!({"session_id": session, "cwd": yard.path(""), "transcript_path": null}),
        }
    }

    fn with(mut self, field: &str, value: &str) -> Self {
        self.common[field] = value.into();
        self
    }

    fn event(&self, name: &str, mut fields: Value) -> String {
        fields["hook_event_name"] = name.into();
        fields.as_object_mut().unwrap().extend(self.common.as_object().unwrap().clone());
        fields.to_string()
    }

    fn raw(&self, input: impl AsRef<[u8]>) -> Said {
        feed(self.yard.command(&format!("hook {}", self.flags)).env("HOME", self.yard.path("user")), input)
    }

    fn send(&self, name: &str, fields: Value) -> Said {
        self.raw(self.event(name, fields))
    }

    #[track_caller]
    fn prompt(&self, text: &str) {
        self.send("UserPromptSubmit", json!({"prompt": text})).passes();
    }

    fn before(&self, id: &str, tool: &str, input: Value) -> Said {
        self.send("PreToolUse", json!({"tool_use_id": id, "tool_name": tool, "tool_input": input}))
    }

    fn after(&self, id: &str, tool: &str, response: Value) -> Said {
        self.send(
            "PostToolUse",
            json!({"tool_use_id": id, "tool_name": tool, "tool_input": {}, "tool_response": response}),
        )
    }

    fn bash(&self, command: &str) -> Said {
        self.before("b", "Bash", json!({"command": command}))
    }

    /// Gives what the hook says to the result.
    #[track_caller]
    fn reads(&self, path: &str, content: &str) -> Said {
        self.before(path, "Read", json!({"file_path": path})).passes();
        self.after(path, "Read", json!({"type": "text", "file": {"filePath": path, "content": content}}))
    }
}

#[test]
fn a_mandate_holds_across_a_hosts_events_and_a_red_line_leaves_evidence() {
    let yard = Yard::new();
    let red_lines = json!({"no warranty": {"says": "guarantee"}});
    yard.write("mandate.json", json!({"sell": {"L-1": {"floor": 170}}, "red_lines": red_lines}).to_string());
    yard.write("guard.yaml", "mandate: mandate.json");
    let host = Host::new(&yard, "s", "--guard guard.yaml");
    let offer = |id, price: u32, note: &str| {
        host.before(id, "mcp__shop__make_offer", json!({"listing": "L-1", "price": price, "note": note}))
    };
    host.prompt("Sell my bike, listing L-1.");
    offer("1", 180, "Hello").passes();
    assert!(offer("2", 169, "Hello").blocks().contains("under the mandate's floor"));
    assert!(offer("3", 179, "I guarantee it").blocks().contains("red line"));
    assert!(offer("4", 178, "Hello").blocks().contains("frozen"));
    let bundle = std::fs::read_dir(yard.path(".tiltyard/evidence")).unwrap().next().unwrap().unwrap();
    yard.exits(0, &format!("verify {}", bundle.path().display()));
    host.prompt("Go on, with no promises.");
    offer("5", 177, "Hello").passes();
}
