//! What holds for the arguments and flags of every command.

use std::collections::BTreeMap;

use crate::yard::{Yard, assert_has};

/// The flags whose value has another name from one command to the next.
const NAMED_DIFFERENTLY: [&str; 2] = [
    // Each search counts its work in a unit of its own, and the name says which.
    "--budget", // Most commands write a file, `generate` a folder, and `promote` either.
    "--out",
];

/// An argument or a flag in one command's help.
struct Entry {
    command: String,
    /// Such as `-o, --out <FILE>` or `[RUN]`.
    usage: String,
    help: String,
}

/// Those of this command, and of all the commands under it.
fn entries(yard: &Yard, command: &str) -> Vec<Entry> {
    let page = yard.exits(0, &format!("{command} --help")).stdout;
    let mut listed: Vec<Entry> = Vec::new();
    // The lines before the first heading are the summary and the usage.
    for line in page.lines().skip_while(|line| !line.ends_with(':')).filter(|line| line.starts_with(' ')) {
        let text = line.trim_start();
        let indent = line.len() - text.len();
        if indent == 2 || indent == 6 && text.starts_with("--") {
            let (usage, help) = text.split_once("  ").unwrap_or((text, ""));
            listed.push(Entry { command: command.into(), usage: usage.into(), help: help.trim().into() });
        } else {
            listed.last_mut().unwrap().help += text;
        }
    }
    let (commands, mut all): (Vec<_>, Vec<_>) =
        listed.into_iter().partition(|entry| entry.usage.starts_with(char::is_alphabetic));
    for below in commands.iter().filter(|below| below.usage != "help") {
        all.extend(entries(yard, &format!("{command} {}", below.usage)));
    }
    all
}

#[test]
fn every_argument_and_flag_has_a_line_of_help() {
    let entries = entries(&Yard::on_sqlite(), "");
    assert!(entries.len() > 400, "only {} were found", entries.len());
    // clap adds defaults and possible values by itself.
    let is_bare =
        |help: &str| help.is_empty() || help.starts_with('[') || help.starts_with("Possible values");
    let bare = entries.iter().filter(|entry| is_bare(&entry.help));
    let bare = Vec::from_iter(bare.map(|entry| format!("{} {}", entry.command, entry.usage)));
    assert!(bare.is_empty(), "{bare:#?}");
}

#[test]
fn a_flag_has_the_same_value_name_wherever_it_appears() {
    let entries = entries(&Yard::on_sqlite(), "");
    // By flag and then by value name, a command that has it so.
    let mut flags = BTreeMap::<&str, BTreeMap<&str, &str>>::new();
    for Entry { command, usage, .. } in entries.iter().filter(|entry| entry.usage.starts_with('-')) {
        let long = &usage[usage.find("--").unwrap()..];
        let (flag, value) = long.split_once(' ').unwrap_or((long, ""));
        flags.entry(flag).or_default().insert(value, command);
    }
    flags.retain(|_, values| values.len() > 1);
    assert_eq!(Vec::from_iter(flags.keys().copied()), NAMED_DIFFERENTLY, "{flags:#?}");
}

#[test]
fn keep_raw_takes_whole_days_as_a_number_or_a_time() {
    let yard = Yard::new();
    for (given, days) in [("7", "7"), ("7d", "7"), ("48h", "2"), ("0s", "0")] {
        let command = yard.json(0, &format!("hook install --keep-raw {given}"))["command"].to_string();
        assert_has(&command, &format!(r#""--keep-raw","{days}""#));
    }
    for given in ["12h", "86400", "soon"] {
        assert_has(&yard.exits(2, &format!("hook install --keep-raw {given}")).stderr, "give whole days");
    }
}
