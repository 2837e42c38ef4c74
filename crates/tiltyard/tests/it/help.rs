use std::process::Command;

use crate::yard::Yard;

/// What bash offers for the last word of this line.
fn offered(yard: &Yard, line: &str) -> Vec<String> {
    let ask = r#"source script.bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                 _tiltyard tiltyard "${@: -1}" "${@: -2:1}"; printf '%s\n' "${COMPREPLY[@]}""#;
    yard.write("script.bash", yard.exits(0, "completions bash").stdout);
    let mut bash = Command::new("bash");
    let said = bash.args(["-c", ask, "-"]).args(line.split(' ')).current_dir(yard.path("")).output().unwrap();
    String::from_utf8(said.stdout).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn bash_completes_commands_and_flags() {
    let yard = Yard::new();
    assert_eq!(offered(&yard, "tiltyard ver"), ["verify"]);
    assert_eq!(offered(&yard, "tiltyard run --gua"), ["--guard"]);
    assert_eq!(offered(&yard, "tiltyard ledger arch"), ["archive"]);
}

#[test]
fn the_help_lists_every_command_once_under_its_job() {
    let yard = Yard::new();
    let help = yard.exits(0, "--help").stdout;
    let is_command = |word: &String| word.starts_with(char::is_alphabetic) && word != "help";
    let commands = Vec::from_iter(offered(&yard, "tiltyard ").into_iter().filter(is_command));
    assert!(commands.len() > 40, "{commands:?}");
    for name in commands {
        assert_eq!(help.matches(&format!("\n  {name} ")).count(), 1, "{name}\n{help}");
    }
    assert!(help.contains("Test an agent:\n  run ") && help.contains("--home"), "{help}");
}
