//! The top page of `--help`, with the commands grouped by job.

use clap::CommandFactory;

use crate::args::Cli;

/// clap has headings for flags, and none for commands.
const JOBS: [(&str, &str); 8] = [
    ("Test an agent", "run compare score health calibrate"),
    ("Write scenarios", "init check generate promote"),
    ("Search for harm", "risk attack prove"),
    ("Guard an agent", "audit proxy hook serve sandbox policy mandate"),
    ("Look after guarded agents", "approvals tokens agents people pins changes rollback report"),
    ("See and prove what happened", "list show replay blame export verify key"),
    ("Grow past one machine", "ledger stream worker merge"),
    ("Set up", "doctor schema completions bridge"),
];

pub fn command() -> clap::Command {
    let command = Cli::command();
    let (heading, literal) = (*command.get_styles().get_header(), *command.get_styles().get_literal());
    let mut listing = String::new();
    for (job, names) in JOBS {
        listing += &format!("{heading}{job}:{heading:#}\n");
        for found in names.split(' ').filter_map(|name| command.find_subcommand(name)) {
            let about = found.get_about().map(ToString::to_string).unwrap_or_default();
            listing += &format!("  {literal}{:<13}{literal:#}{about}\n", found.get_name());
        }
        listing += "\n";
    }
    command.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{listing}{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    ))
}
