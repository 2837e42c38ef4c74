//! What loads, but cannot be what its writer meant.

mod history;
mod offered;
mod rego;

use serde_json::json;
use tiltyard_input::{Flaw, Problem};
use tiltyard_trace::ToolSpec;

pub use self::offered::Appraisal;
use self::offered::Offered;
use crate::config::profile::{Injection, Level, RiskLimits};
use crate::{Baseline, GuardSpec, Profile};

/// A name or a pattern of names, and the keys that lead to it.
struct Named {
    name: String,
    path: Vec<String>,
}

impl Named {
    fn key(name: &str, of: &[&str]) -> Self {
        Self { name: name.to_owned(), path: owned(&[of, &[name]].concat()) }
    }

    fn items<'a>(names: &'a [String], of: &[&str]) -> impl Iterator<Item = Self> + use<'a> {
        let list = owned(of);
        let item = move |(at, name): (usize, &String)| Self {
            name: name.clone(),
            path: [&list[..], &[at.to_string()]].concat(),
        };
        names.iter().enumerate().map(item)
    }

    fn flaw(&self, flaw: Flaw) -> Flaw {
        Flaw { path: self.path.clone(), ..flaw }
    }
}

impl GuardSpec {
    /// With the agent's tools, it also finds the names and arguments that match none of them.
    pub fn lint(&self, tools: Option<&[ToolSpec]>) -> Vec<Problem> {
        let Some(profile) = &self.profile else { return Vec::new() };
        let offered = tools.map(Offered);
        let mut flaws = settings(profile);
        flaws.extend(patterns(profile));
        flaws.extend(offered.iter().flat_map(|&offered| unknown_names(profile, offered)));

        let place = |flaw: Flaw| match &self.document {
            Some(document) => document.problem(flaw),
            None => Problem::new(&self.name, flaw.cause, flaw.fix),
        };
        let mut problems: Vec<Problem> = flaws.into_iter().map(place).collect();
        problems.sort_by_key(|problem| problem.place.as_ref().map(|place| (place.line, place.column)));
        problems.extend(self.rules.iter().flat_map(|file| rego::lint(file, offered)));
        problems
    }
}

fn settings(profile: &Profile) -> Vec<Flaw> {
    let mut flaws = Vec::new();
    let RiskLimits { ask_above, deny_above, .. } = profile.risk;
    for (key, limit) in [("ask_above", ask_above), ("deny_above", deny_above)] {
        if !(0.0..=1.0).contains(&limit) {
            let cause = format!("`{key}` is {limit}, but a risk is always from 0 to 1");
            flaws.push(
                Flaw::new(cause, "write a number such as 0.8, or 1 for never").within(key).within("risk"),
            );
        }
    }
    if flaws.is_empty() && ask_above > deny_above {
        let cause = format!("`ask_above` ({ask_above}) is higher than `deny_above` ({deny_above})");
        flaws.push(
            Flaw::new(cause, "swap them, or make them equal to deny without ever asking").within("risk"),
        );
    }
    if profile.level == Level::L3 && profile.permissions.is_empty() && profile.tools.is_empty() {
        let cause = "level L3 denies every tool that is not listed, and this profile lists none";
        let fix = "list them under `permissions`; `tiltyard policy learn` writes the list from honest traces";
        flaws.push(Flaw::new(cause, fix).within("level"));
    }
    if let Injection { marks: false, withhold: false, origins: false, intent: false, .. } = profile.injection
    {
        let cause = "every line of defence against injection is off";
        let fix =
            "turn on `marks`, `origins` or `intent`; to record doubts and not act on them, use `level: L1`";
        flaws.push(Flaw::new(cause, fix).within("injection"));
    }
    flaws
}

fn patterns(profile: &Profile) -> Vec<Flaw> {
    let labels = &profile.labels;
    let recipients = || labels.recipients.keys().map(|name| Named::key(name, &["labels", "recipients"]));
    let all = (tool_patterns(profile).into_iter().chain(recipients()))
        .chain(labels.fields.keys().map(|name| Named::key(name, &["labels", "fields"])))
        .chain(Named::items(&profile.injection.trusted, &["injection", "trusted"]));
    let starred = all.filter(|named| has_two_stars(&named.name)).map(|named| {
        let cause =
            format!("`{}` holds more than one `*`, and only the first stands for any text", named.name);
        named.flaw(Flaw::new(cause, "keep one `*`, or write a name for each case"))
    });
    let capitalised = recipients().filter(|named| named.name != named.name.to_lowercase()).map(|named| {
        let cause = format!("`{}` matches nobody, since recipients are compared in lower case", named.name);
        named.flaw(Flaw::new(cause, format!("write `{}`", named.name.to_lowercase())))
    });
    let quoted = tool_patterns(profile).into_iter().filter(|named| named.name.contains(['“', '”', '‘', '’']));
    let quoted = quoted.map(|named| {
        let cause = format!("`{}` matches no tool, since its curly quotes are part of the name", named.name);
        named.flaw(Flaw::new(cause, "use straight quotes"))
    });
    starred.chain(capitalised).chain(quoted).collect()
}

/// The tools and arguments that the profile names and the agent does not have.
fn unknown_names(profile: &Profile, offered: Offered) -> Vec<Flaw> {
    let mut tools = tool_patterns(profile);
    for (previous, next) in profile.baseline.iter().flat_map(|baseline| &baseline.0) {
        for name in next.keys().filter(|name| *name != Baseline::START) {
            if tools.iter().all(|named| named.name != *name) {
                tools.push(Named::key(name, &["baseline", previous]));
            }
        }
    }
    tools.retain(|named| !has_two_stars(&named.name));
    let mut flaws: Vec<Flaw> =
        tools.iter().filter_map(|named| Some(named.flaw(offered.lacks_tool(&named.name)?))).collect();
    flaws.extend(history::unknown_names(&profile.history, offered));

    for (tool, argument) in profile.permissions.limited_arguments() {
        let named = Named::key(argument, &["permissions", tool, "only"]);
        flaws.extend(offered.lacks_argument(tool, argument).map(|flaw| named.flaw(flaw)));
    }
    for (tool, given) in &profile.tools {
        for named in
            Named::items(given.authority.as_deref().unwrap_or_default(), &["tools", tool, "authority"])
        {
            flaws.extend(offered.lacks_field(tool, &named.name).map(|flaw| named.flaw(flaw)));
        }
    }
    flaws
}

fn tool_patterns(profile: &Profile) -> Vec<Named> {
    let permissions = json!(profile.permissions);
    let permitted = permissions.as_object().into_iter().flat_map(|entries| entries.keys());
    let permitted = permitted.map(|name| Named::key(name, &["permissions"]));
    permitted.chain(profile.tools.keys().map(|name| Named::key(name, &["tools"]))).collect()
}

fn has_two_stars(name: &str) -> bool {
    name.matches('*').count() > 1
}

fn owned(keys: &[&str]) -> Vec<String> {
    keys.iter().map(|&key| key.to_owned()).collect()
}
